"""The conditions that choose positions, as the native module takes them."""

from __future__ import annotations

import operator
from collections.abc import Mapping

from ._native import Rules
from ._types import Conditions, Features, Range
from .errors import SampleError

_ANY = 2**32 - 1


def native(rules: Rules, given: Conditions) -> dict[str, object]:
    """`given`, for tables of `rules`."""
    for name in given.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    sector, differs = given.get("sector"), given.get("differs")
    if sector is not None and (len(sector) not in (2, 4) or not all(0 <= n < 256 for n in sector)):
        raise SampleError(f"sector must be two or four counts of men, as (4, 3), not {sector!r}")
    other = rules.keywords
    other.update(differs or {})
    return {
        "sector": sector if sector is None else (sector[:2], [*sector[2:], 0, 0][:2]),
        "phase": given.get("phase"),
        "men": (_ends(given.get("mover_men")), _ends(given.get("opponent_men"))),
        "pattern": given.get("pattern"),
        "features": (_features(given.get("mover")), _features(given.get("opponent"))),
        "outcome": given.get("outcome"),
        "dtc": _ends(given.get("dtc")),
        "dtm": _ends(given.get("dtm")),
        "zugzwang": given.get("zugzwang", False),
        "differs": differs if differs is None else Rules(**other),
    }


def _ends(given: Range | None) -> tuple[int, int] | None:
    if given is None:
        return None
    if isinstance(given, range):
        if given.step != 1:
            raise SampleError(f"a range must have no gaps, as {given!r} has")
        given = (given.start, given.stop - 1)
    least, most = given if isinstance(given, tuple | list) else (given, given)
    ends = operator.index(least), _ANY if most is None else operator.index(most)
    if not 0 <= ends[0] <= ends[1] <= _ANY:
        raise SampleError(f"expected a count, (least, most) or (least, None), not {given!r}")
    return ends


def _features(given: Features | None) -> list[tuple[str, tuple[int, int] | None]]:
    if not isinstance(given, Mapping):
        given = dict.fromkeys([given] if isinstance(given, str) else given or [], True)
    return [(name, (1, _ANY) if count is True else _ends(count)) for name, count in given.items()]
