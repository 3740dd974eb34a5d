"""Names for type checkers."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

Folder: TypeAlias = str | os.PathLike[str]
Outcome: TypeAlias = Literal["win", "draw", "loss"]
Phase: TypeAlias = Literal["placing", "moving", "flying"]
Side: TypeAlias = Literal["white", "black"]
Level: TypeAlias = Literal["easy", "normal", "hard", "unbeatable", "perfect"]
Balance: TypeAlias = Literal["outcome", "phase"]
Range: TypeAlias = int | tuple[int, int | None] | range
Features: TypeAlias = str | Sequence[str] | Mapping[str, Range]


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


class Conditions(TypedDict, total=False):
    """What `**conditions` takes: the flags of `merels export` of the same names."""

    sector: Sequence[int] | None
    phase: Phase | None
    mover_men: Range | None
    opponent_men: Range | None
    pattern: str | None
    mover: Features | None
    opponent: Features | None
    outcome: Outcome | None
    dtc: Range | None
    dtm: Range | None
    zugzwang: bool
    differs: RuleKeywords | None


class SampleKeywords(Conditions, total=False):
    """The keywords of `Database.positions`."""

    seed: int
    by_play: float | None
    captures: bool
    balance: Balance | Sequence[Balance]
    split: Literal["train", "test"] | None
    test_share: float
    patience: int | None
