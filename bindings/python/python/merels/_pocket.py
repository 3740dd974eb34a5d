"""The least that never loses."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from . import _native
from ._build import root
from ._native import Position, Rules
from ._types import Folder, RuleKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Pocket:
    """The pocket of one game under the root `db`, which `solve(db, pocket=True)` writes.

    It knows no values. As the `tables` of an `Engine` it plays "unbeatable", under any draw limit.
    """

    def __init__(self, db: Folder | None = None, **rules: Unpack[RuleKeywords]) -> None:
        self.root = root(db)
        self.rules = Rules(**rules)
        self._pocket = _native.Pocket(self.root, self.rules)
        self._backings = _native.Backings(self.root, self.rules)

    def safe_moves(self, position: str | Position) -> list[str]:
        """The moves that it knows never lose. Others may be as good."""
        return self._pocket.safe_moves(position)

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Pocket, **self.rules.keywords), (self.root,)

    def __repr__(self) -> str:
        return f"<Pocket in {self.root} ({self.rules})>"
