"""The yardstick: how often a policy's move keeps the value."""

from __future__ import annotations

import dataclasses
import math
import typing
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Positions, Sample
from ._types import Phase


@dataclasses.dataclass(frozen=True)
class Tally:
    """A policy's moves in some positions. A share of no positions is NaN."""

    positions: int
    kept: float
    """The share of its moves that keep the value."""
    chance: float
    """What `kept` would be on average for a random legal move."""
    critical: int
    """The positions in which some legal move gives value away."""
    kept_critical: float
    """`kept` among those."""
    illegal: int
    """Its actions that were not legal. They count as giving value away."""
    won: int
    """The positions that are won."""
    progress: float
    """The share of its moves in those that keep the win and bring it nearer."""


@dataclasses.dataclass(frozen=True, repr=False)
class Score:
    """A `Tally` of all the positions, and one for each phase of the mover. It prints as a table."""

    overall: Tally
    by_phase: dict[Phase, Tally]

    def __repr__(self) -> str:
        lines = ["phase    positions    kept  chance  critical    kept  illegal     won  progress"]
        for name, it in [*self.by_phase.items(), ("overall", self.overall)]:
            lines.append(
                f"{name:8}{it.positions:10}{it.kept:8.1%}{it.chance:8.1%}"
                f"{it.critical:10}{it.kept_critical:8.1%}{it.illegal:9}"
                f"{it.won:8}{it.progress:10.1%}"
            )
        return "\n".join(lines)


def score(
    policy: Callable[[Positions], ArrayLike], sample: Sample, *, batch_size: int = 4096
) -> Score:
    """Scores `policy` on the rows of `sample` in which the game goes on.

    The policy is given `Positions` without their labels, `batch_size` at a time. It returns an
    action for each row, or a number for each action, of which the highest legal one is played.
    """
    if batch_size < 1:
        raise ValueError(f"batch_size cannot be {batch_size}")
    tallies = [np.zeros((0, 6))]
    for start in range(0, len(sample), batch_size):
        part = sample[start : start + batch_size]
        rows = np.flatnonzero(part.optimal.any(axis=1))
        if len(rows) == 0:
            continue
        part = part[rows]
        asked = Positions(
            part.rules, part.boards, part.hands, part.quiet_plies, part.owes_capture, part.barred
        )
        legal, phases = part.legal, part.phases
        actions = _actions(np.asarray(policy(asked)), legal, start + rows)
        played = actions[:, None] == np.arange(legal.shape[1])
        kept, allowed = (played & part.optimal).any(axis=1), (played & legal).any(axis=1)
        chance = part.optimal.sum(axis=1) / legal.sum(axis=1)
        nearer = (played & part.progress).any(axis=1)
        tallies.append(np.column_stack([phases, kept, allowed, chance, part.outcomes == 1, nearer]))
    table = np.vstack(tallies)
    by_phase = {name: table[table[:, 0] == i] for i, name in enumerate(typing.get_args(Phase))}
    return Score(
        _tally(table), {name: _tally(rows) for name, rows in by_phase.items() if len(rows)}
    )


def _actions(
    answer: NDArray[np.generic], legal: NDArray[np.bool_], rows: NDArray[np.intp]
) -> NDArray[np.generic]:
    if answer.shape == legal.shape[:1] and answer.dtype.kind in "iu":
        return answer
    if answer.shape != legal.shape:
        raise ValueError(
            f"a policy must return integers of the shape {legal.shape[:1]} or numbers of the "
            f"shape {legal.shape}, not {answer.dtype} of the shape {answer.shape}"
        )
    # A legal action of minus infinity must still beat the illegal ones.
    worth = np.where(legal, np.maximum(answer.astype(float), np.finfo(float).min), -np.inf)
    if len(wrong := rows[np.isnan(worth).any(axis=1)]):
        raise ValueError(f"row {wrong[0]}: the policy gave NaN for a legal action")
    return np.asarray(worth.argmax(axis=1))


def _tally(table: NDArray[np.float64]) -> Tally:
    _, kept, allowed, chance, won, nearer = table.T
    critical = chance < 1
    return Tally(
        positions=len(table),
        kept=_mean(kept),
        chance=_mean(chance),
        critical=int(critical.sum()),
        kept_critical=_mean(kept[critical]),
        illegal=int((allowed == 0).sum()),
        won=int(won.sum()),
        progress=_mean(nearer[won == 1]),
    )


def _mean(values: NDArray[np.float64]) -> float:
    return float(values.mean()) if len(values) else math.nan
