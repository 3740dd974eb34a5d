"""Open tables."""

from __future__ import annotations

import dataclasses
import functools
import json
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Positions, Rows, Sample, Values, arrays_of, to_batch
from ._build import root
from ._conditions import native
from ._native import Backings, Game, Position, Record, Rules, Tables
from ._records import Review
from ._types import Balance, Conditions, Folder, Outcome, RuleKeywords, SampleKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True)
class Value:
    """What a position is worth to the side to move. Distances are in plies, or None."""

    outcome: Outcome
    dtc: int | None
    dtm: int | None


@dataclasses.dataclass(frozen=True)
class RankedMove:
    """A move with its worth to the player who makes it. Distances include the move."""

    move: str
    outcome: Outcome
    dtc: int | None
    dtm: int | None

    def __str__(self) -> str:
        return self.move


@dataclasses.dataclass(frozen=True)
class SectorStats:
    """A sector's arrangements, with no symmetry removed. Pairs hold the mover's count first."""

    men: tuple[int, int]
    hands: tuple[int, int]
    wins: int
    draws: int
    losses: int
    by_dtc: list[int]
    """Those that are won or lost, by their dtc from 0. It is empty if they have none."""
    by_dtm: list[int]


class Database:
    """The tables, or the pack, of one rule set under the root `db`.

    `db` defaults to `$MERELS_DB`, else the platform's data folder. `cache_size` bounds the decoded
    blocks that are kept, in bytes, in place of 32 MiB. Threads may share a database, and it is
    pickled as its path.
    """

    def __init__(
        self,
        db: Folder | None = None,
        *,
        cache_size: int | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> None:
        self.root = root(db)
        self.rules = Rules(**rules)
        self._cache_size = cache_size
        self._tables = Tables(self.root, self.rules, cache_size)
        self._backings = Backings(self.root, self.rules)
        self.is_complete, self.has_dtc, self.has_dtm = self._tables.contents()

    def probe(self, position: str | Position) -> Value:
        """The value for the side to move, given the position's quiet plies."""
        return Value(*self._tables.probe(position))

    def moves(self, position: str | Position) -> list[RankedMove]:
        """Every legal move with its value, best first."""
        return [RankedMove(move, *value) for move, value in self._tables.moves(position)]

    def outcomes(
        self,
        positions: Rows,
        hands: ArrayLike | None = None,
        quiet_plies: ArrayLike | None = None,
        owes_capture: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """1, 0 or -1 for the mover of each position.

        `positions` holds texts and `Position`s, or is `Positions`, or is an array of boards. Boards
        need `hands`, and all four arrays mean what those of `Positions` do.
        """
        batch = to_batch(self.rules, positions, hands, quiet_plies, owes_capture)
        return self._tables.outcomes(batch)

    def values(
        self,
        positions: Rows,
        hands: ArrayLike | None = None,
        quiet_plies: ArrayLike | None = None,
        owes_capture: ArrayLike | None = None,
    ) -> Values:
        """`outcomes` with the distances."""
        batch = to_batch(self.rules, positions, hands, quiet_plies, owes_capture)
        return Values(*self._tables.values(batch))

    def label(
        self,
        positions: Rows,
        hands: ArrayLike | None = None,
        quiet_plies: ArrayLike | None = None,
        owes_capture: ArrayLike | None = None,
    ) -> Sample:
        """The positions as arrays, with their `values` and the actions that keep them."""
        batch = to_batch(self.rules, positions, hands, quiet_plies, owes_capture)
        values, *masks = self._tables.labels(batch)
        return Sample(self.rules, *arrays_of(self.rules, batch), *values, *masks)

    def positions(
        self,
        count: int,
        *,
        seed: int = 0,
        by_play: float | None = None,
        captures: bool = True,
        balance: Balance | Sequence[Balance] = (),
        split: Literal["train", "test"] | None = None,
        test_share: float = 0.1,
        patience: int | None = None,
        **conditions: Unpack[Conditions],
    ) -> Positions:
        """`count` different positions, without labels. A seed gives the same on any machine.

        They are drawn evenly from all arrangements. With `by_play` they come from games in which
        that share of the moves is random and the others keep the value, and `captures` includes
        the positions that owe one. `balance` takes rows from each outcome or phase in turn. The
        parts of a `split` share no position and no image of one, whatever their seeds. The search
        gives up after `patience` positions in a row are of no use, 5 million by default.
        `conditions` are those of `count`.
        """
        if count < 0:
            raise ValueError(f"count cannot be {count}")
        how: dict[str, object] = {
            "seed": seed,
            "by_play": by_play,
            "captures": captures,
            "balance": [balance] if isinstance(balance, str) else list(balance),
            "split": split,
            "test_share": test_share,
            "patience": patience,
        }
        if isinstance(by_play, bool):
            raise TypeError("by_play is the share of random moves, such as 0.1")
        batch = self._tables.sample(count, how, native(self.rules, conditions))
        found = Positions(self.rules, *arrays_of(self.rules, batch))
        if len(found) < count:
            warnings.warn(f"only {len(found)} positions meet the conditions", stacklevel=2)
        return found

    def sample(self, count: int, **how: Unpack[SampleKeywords]) -> Sample:
        """`positions` with their labels."""
        return self.label(self.positions(count, **how))

    def count(self, **conditions: Unpack[Conditions]) -> int:
        """How many arrangements meet the conditions, exactly. It reads their sectors through.

        `sector` is `(4, 3)`, or with the hands `(2, 2, 7, 7)`. A range is a count, `(least, most)`
        or `(least, None)`. `mover` and `opponent` take features that the side has, as in
        `"running_mills"` or `{"mills": 2, "moves": (0, 3)}`. `differs` takes rules under which the
        outcome is another, as in `{"draw_limit": None}`.
        """
        return self._tables.count(native(self.rules, conditions))

    def stats(self) -> list[SectorStats]:
        """The counts of every sector that is built."""
        return [SectorStats(*row) for row in self._tables.stats()]

    def review(self, game: str | Game | Record) -> Review:
        """Judges each ply of a game, which may be a text in any notation."""
        if not isinstance(game, str | Game | Record):
            raise TypeError(f"expected a str, a Game or a Record, not {type(game).__name__}")
        data, page, remarks = self._tables.review(
            game.pgn() if isinstance(game, Game) else str(game)
        )
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        return Review(json.loads(data), page)

    def pack(self, out: Folder, *, outcomes_only: bool = False) -> Database:
        """Writes a compact copy under the root `out`, and opens it."""
        self._tables.pack(root(out), outcomes_only)
        return Database(out, **self.rules.keywords)

    def __reduce__(self) -> tuple[Any, ...]:
        reopen = functools.partial(Database, cache_size=self._cache_size, **self.rules.keywords)
        return reopen, (self.root,)

    def __repr__(self) -> str:
        return f"<Database in {self.root} ({self.rules})>"
