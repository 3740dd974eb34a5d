"""The opponent."""

from __future__ import annotations

import dataclasses
import typing
import warnings

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Positions
from ._database import Database
from ._native import Game, Position
from ._pocket import Pocket
from ._types import Level


@dataclasses.dataclass(frozen=True)
class Engine:
    """A player of one level. It holds only settings, so one serves any number of games.

    A level has a name, or is a step from "skill:0" to "skill:30". Those above 20 need `tables`.
    "perfect" needs them too, and warns if they are not exact for the game. With a `Pocket` as
    the tables it is "unbeatable", which needs either kind. `traps` makes it choose the drawing
    moves that are hardest to answer. `time` is in seconds. With `nodes` or `depth` and no `time`,
    the same seed and game always give the same move.
    """

    level: Level | str = "perfect"
    tables: Database | Pocket | None = None
    _: dataclasses.KW_ONLY
    seed: int = 0
    traps: bool = True
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        names, steps = typing.get_args(Level), [f"skill:{step}" for step in range(31)]
        if self.level not in (*names, *steps):
            raise ValueError(f"level must be one of {names} or 'skill:N', not {self.level!r}")
        if self.level in ("unbeatable", "perfect", *steps[21:]) and self.tables is None:
            raise ValueError(f"the level {self.level!r} needs `tables`")
        if self.level == "perfect" and isinstance(self.tables, Pocket):
            object.__setattr__(self, "level", "unbeatable")

    def choose(self, game: Game | Position | str) -> str | None:
        """The move to play, with its capture, or None if the game is over."""
        if isinstance(game, str) and self.tables:
            game = Game(game, **self.tables.rules.keywords)
        elif not isinstance(game, Game):
            game = Game(game)
        move, notice = _native.choose(self, self.tables._backings if self.tables else None, game)
        if notice:
            warnings.warn(notice, stacklevel=2)
        return move

    def action(self, game: Game | Position) -> int | None:
        """`choose` as the next action. After one that closes a mill, ask again for the capture."""
        move = self.choose(game)
        return None if move is None else game.rules.actions(move)[0]

    def __call__(self, positions: Positions) -> NDArray[np.int64]:
        """The engine as a policy for `score`: an action for each row, or -1 if there is none."""
        actions = (self.action(position) for position in positions)
        return np.fromiter((-1 if action is None else action for action in actions), np.int64)
