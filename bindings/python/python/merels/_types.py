"""Names for type checkers."""

import os
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

Folder: TypeAlias = str | os.PathLike[str]
Outcome: TypeAlias = Literal["win", "draw", "loss"]
Phase: TypeAlias = Literal["placing", "moving", "flying"]
Side: TypeAlias = Literal["white", "black"]
Level: TypeAlias = Literal["easy", "normal", "hard", "unbeatable", "perfect"]
Balance: TypeAlias = Literal["outcome", "phase"]


class RuleKeywords(TypedDict, total=False):
    """What `**rules` takes: the program's flags of the same names."""

    variant: str
    men: int | None
    hands: ArrayLike | None
    flying: bool | Literal["on", "off"] | None
    full_board: str | None
    protection: str | None
    double_mill: str | None
    shuttle: str | None
    draw_limit: int | Literal["none"] | None
    endgame_limit: int | Literal["none"] | None


class SampleKeywords(TypedDict, total=False):
    """The keywords of `Database.positions`."""

    seed: int
    by_play: float | None
    captures: bool
    balance: Balance | Sequence[Balance]
    split: Literal["train", "test"] | None
    test_share: float
    phase: Phase | None
    outcome: Outcome | None
    patience: int | None
