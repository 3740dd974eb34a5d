"""Positions as arrays, their labels, and the board's symmetries."""

from __future__ import annotations

import dataclasses
import functools
import operator
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Batch, Position, Rules
from .errors import ImpossiblePositionError, RulesError

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from ._types import RuleKeywords

Scalar = TypeVar("Scalar", bound=np.generic)
Rows: TypeAlias = "Positions | Iterable[str | Position] | ArrayLike"
_Arrays: TypeAlias = tuple[
    NDArray[np.int8], NDArray[np.uint8], NDArray[np.uint32], NDArray[Any], NDArray[np.int16]
]


class Values(NamedTuple):
    """Outcomes for the mover (1, 0 or -1), and distances in plies (-1 where there is none)."""

    outcomes: NDArray[np.int8]
    dtc: NDArray[np.int16]
    dtm: NDArray[np.int16]


class Successors(NamedTuple):
    """The position after each legal action of some rows, by row and then by action."""

    positions: Positions
    rows: NDArray[np.intp]
    actions: NDArray[np.int16]
    same_mover: NDArray[np.bool_]
    """Whether the player acts again, to take a man. If not, values there are the opponent's."""


class Symmetries(NamedTuple):
    """The 16 symmetries, the identity first.

    `boards[:, points[s]]` is an image of `boards`, and `mask[:, actions[s]]` is that image's mask.
    The image's action `a` is the original's action `actions[s, a]`.
    """

    points: NDArray[np.intp]
    actions: NDArray[np.intp]


def symmetries(**rules: Unpack[RuleKeywords]) -> Symmetries:
    """The board's symmetries, as permutations of its points and of the actions."""
    return Symmetries(*(array.copy() for array in _symmetries(Rules(**rules))))


@functools.cache
def _symmetries(rules: Rules) -> Symmetries:
    points = np.array(rules._symmetries(), dtype=np.intp)
    slides = points.shape[1] * (1 + points[:, :, None]) + points[:, None, :]
    return Symmetries(points, np.hstack([points, slides.reshape(len(points), -1)]))


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Many positions, each as its mover sees it. `encode` makes them.

    An integer index gives a `Position`. A slice, a mask or an array of indices gives those rows.
    """

    rules: Rules
    boards: NDArray[np.int8]
    """(n, points): 1 for the mover's men, -1 for the opponent's, in the order of `rules.points`."""
    hands: NDArray[np.uint8]
    """(n, 2): the mover's men in hand, then the opponent's."""
    quiet_plies: NDArray[np.uint32]
    """(n,): plies in a row without a capture or a placement."""
    owes_capture: NDArray[np.bool_ | np.uint8]
    """(n,): whether the mover has closed a mill, so that its actions are captures. Where each
    mill takes a man, it is the number still to take."""
    barred: NDArray[np.int16]
    """(n, 2): the slide that the mover is barred from, then the opponent, as an action or -1."""

    @functools.cached_property
    def legal(self) -> NDArray[np.bool_]:
        """(n, actions): the legal actions. A finished game has none."""
        return self._batch().legal()

    @functools.cached_property
    def phases(self) -> NDArray[np.uint8]:
        """(n,): the mover's phase, 0 for placing, 1 for moving and 2 for flying."""
        return self._batch().phases()

    def features(self) -> NDArray[np.float32]:
        """(n, 2 * points + 4), from 0 to 1: all that the value depends on, as a network's input.

        The mover's men, the opponent's men, the two hands as shares of the men, the quiet plies
        as a share of the draw limit (0 if there is none), and whether a capture is owed, or a
        third for each. With the shuttle barred, the men are followed by 2 * points more: the
        points of the mover's barred slide, and of the opponent's.
        """
        limit = self.rules.draw_limit
        quiet = np.minimum(self.quiet_plies / limit, 1) if limit else np.zeros(len(self))
        owed = self.owes_capture / (3 if self.rules.double_mill == "each" else 1)
        planes = [self.boards == 1, self.boards == -1]
        if self.rules.shuttle == "barred":
            points = np.arange(self.boards.shape[1])
            for action in self.barred.T[:, :, None]:
                start, end = np.divmod(action, len(points))
                planes.append((action >= 0) & ((points == start - 1) | (points == end)))
        counts = np.column_stack([self.hands / self.rules.men, quiet, owed])
        return np.concatenate([*planes, counts], 1, dtype=np.float32)

    def image(self, symmetry: int) -> Self:
        """These rows under one of the 16 `symmetries`, with any labels."""
        points, actions = _symmetries(self.rules)
        barred = np.append(np.argsort(actions[symmetry]), -1).astype(np.int16)[self.barred]
        boards = self.boards.take(points[symmetry], axis=1)
        return dataclasses.replace(self, boards=boards, barred=barred)

    def successors(self) -> Successors:
        """What each legal action leads to. That may be a finished game."""
        batch, rows, actions, same_mover = self._batch().successors()
        positions = Positions(self.rules, *arrays_of(self.rules, batch))
        return Successors(positions, rows, actions, same_mover)

    def _batch(self) -> Batch:
        return _from_arrays(
            self.rules, self.boards, self.hands, self.quiet_plies, self.owes_capture, self.barred
        )

    def __len__(self) -> int:
        return len(self.boards)

    def __iter__(self) -> Iterator[Position]:
        return iter(self._batch().positions())

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, rows: Any) -> Position | Self:
        if not isinstance(rows, slice) and np.ndim(rows) == 0:
            return next(iter(self[[operator.index(rows)]]))
        arrays = {name: getattr(self, name)[rows] for name in _array_names(self)}
        return dataclasses.replace(self, **arrays)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} rows ({self.rules})>"


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Sample(Positions):
    """Positions with their exact labels. `Database.sample` and `Database.label` make them."""

    outcomes: NDArray[np.int8]
    """(n,): 1, 0 or -1 for the mover."""
    dtc: NDArray[np.int16]
    """(n,): plies to the next capture or a block, or -1."""
    dtm: NDArray[np.int16]
    """(n,): plies to the end of the game, or -1."""
    optimal: NDArray[np.bool_]
    """(n, actions): the actions that keep the outcome. In a lost position all legal ones do."""
    progress: NDArray[np.bool_]
    """(n, actions): the same, without the slides that keep a win and bring its dtc no nearer."""

    def image(self, symmetry: int) -> Self:
        _, actions = _symmetries(self.rules)
        optimal, progress = (it.take(actions[symmetry], 1) for it in (self.optimal, self.progress))
        return dataclasses.replace(super().image(symmetry), optimal=optimal, progress=progress)


Part = TypeVar("Part", bound=Positions)


def concatenate(parts: Iterable[Part]) -> Part:
    """The rows of all `parts`, which have the same rules, and all have labels or all lack them."""
    parts = list(parts)
    if not parts or not isinstance(parts[0], Positions) or len(set(map(type, parts))) > 1:
        raise TypeError("expected one or more `Sample`s, or one or more `Positions`")
    for part in parts:
        if part.rules != parts[0].rules:
            raise RulesError(f"some rows are for {parts[0].rules}, and some for {part.rules}")
    names = _array_names(parts[0])
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in names
    }
    return dataclasses.replace(parts[0], **arrays)


def _array_names(positions: Positions) -> list[str]:
    return [field.name for field in dataclasses.fields(positions) if field.name != "rules"]


def encode(
    positions: Rows,
    *counts: ArrayLike | None,
    quiet_plies: ArrayLike | None = None,
    owes_capture: ArrayLike | None = None,
    **rules: Unpack[RuleKeywords],
) -> Positions:
    """Checked `Positions`, from texts and `Position`s, or from an array of boards with `hands`.

    With no keywords, the rules are those of the first `Position`, or else the standard ones.
    The keyword `hands` is a handicap if it is one pair, and else the array that goes with boards.
    """
    given = rules.get("hands")
    is_array = given is not None and not isinstance(given, str) and np.ndim(given) != 1
    named = [rules.pop("hands") if is_array else None, quiet_plies, owes_capture]
    if len(counts) > len(named) or any(array is not None for array in named[: len(counts)]):
        raise TypeError("give each of `hands`, `quiet_plies` and `owes_capture` at most once")
    if isinstance(positions, Iterator):
        positions = list(positions)
    first = positions[0] if isinstance(positions, list | tuple) and positions else positions
    is_known = isinstance(first, Position | Positions) and not rules
    chosen = first.rules if is_known else Rules(**rules)  # type: ignore[union-attr]
    batch = to_batch(chosen, positions, *counts, *named[len(counts) :])
    return Positions(chosen, *arrays_of(chosen, batch))


def arrays_of(rules: Rules, batch: Batch) -> _Arrays:
    """The fields of `Positions`."""
    boards, hands, quiet, owed, barred = batch.arrays()
    return boards, hands, quiet, owed if rules.double_mill == "each" else owed != 0, barred


def to_batch(rules: Rules, positions: Any, hands: Any, quiet: Any, owes: Any) -> Batch:
    """What the arguments of `encode` mean."""
    if hands is not None:
        return _from_arrays(rules, positions, hands, quiet, owes)
    if isinstance(positions, str | bytes | Position):
        raise TypeError("expected many positions; put a single one in a list")
    if getattr(positions, "ndim", 1) > 1 or quiet is not None or owes is not None:
        raise TypeError("an array of boards needs `hands`, and only such an array takes counts")
    if not isinstance(positions, Positions):
        return Batch.read(positions, rules)
    limits = {"draw_limit": 0, "endgame_limit": 0}
    if {**positions.rules.keywords, **limits} != {**rules.keywords, **limits}:
        raise RulesError(f"the positions are for {positions.rules}, not for {rules}")
    return dataclasses.replace(positions, rules=rules)._batch()


def _from_arrays(
    rules: Rules, boards: Any, hands: Any, quiet: Any, owes: Any, barred: Any = -1
) -> Batch:
    if np.ndim(boards) < 2:
        raise ValueError(
            f"boards must have the shape (n, {len(rules.points)}), not {np.shape(boards)}; "
            "put a single board, and its hands, in a list"
        )
    rows = len(boards)
    return Batch.from_arrays(
        _exactly("boards", boards, np.int8, (rows, len(rules.points))),
        _exactly("hands", hands, np.uint8, (rows, 2)),
        _exactly("quiet_plies", 0 if quiet is None else quiet, np.uint32, (rows,)),
        _exactly("owes_capture", False if owes is None else owes, np.uint8, (rows,)),
        _exactly("barred", barred, np.int16, (rows, 2)),
        rules,
    )


def _exactly(name: str, given: Any, dtype: type[Scalar], shape: tuple[int, ...]) -> NDArray[Scalar]:
    """`given` as an array of that type, if no number changes. One number stands for every row."""
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    if array.shape not in [shape, ()]:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    with np.errstate(invalid="ignore"):
        cast = array.astype(dtype, copy=False)
    if cast is not array and len(wrong := np.argwhere(np.atleast_1d(cast != array))):
        row, found = int(wrong[0, 0]), np.atleast_1d(array)[tuple(wrong[0])]
        error = ImpossiblePositionError(f"row {row}: {name} cannot hold {found}")
        error.row = row
        raise error
    return np.broadcast_to(cast, shape)
