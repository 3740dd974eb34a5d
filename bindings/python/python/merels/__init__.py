"""Exact labels and a perfect opponent for Nine Men's Morris and its family.

>>> import merels
>>> merels.solve("tables", men=4)
>>> merels.Database("tables", men=4).probe("1. d6 f4").outcome
'draw'

`merels.pettingzoo` and `merels.openspiel` need the extras of those names.
"""

from ._arrays import (
    Positions,
    Sample,
    Successors,
    Symmetries,
    Values,
    concatenate,
    encode,
    symmetries,
)
from ._build import solve, verify
from ._database import Database, RankedMove, SectorStats, Value
from ._engine import Engine
from ._native import VERSION, Game, Position, Record, Rules
from ._pocket import Pocket
from ._records import Review, read_games
from ._score import Score, Tally, score
from .errors import (
    DamagedTablesError,
    Error,
    IllegalMoveError,
    ImpossiblePositionError,
    MissingTablesError,
    NotationError,
    RulesError,
    SampleError,
    SolveError,
    TablesError,
)

__version__ = VERSION
__all__ = [
    "DamagedTablesError",
    "Database",
    "Engine",
    "Error",
    "Game",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "MissingTablesError",
    "NotationError",
    "Pocket",
    "Position",
    "Positions",
    "RankedMove",
    "Record",
    "Review",
    "Rules",
    "RulesError",
    "Sample",
    "SampleError",
    "Score",
    "SectorStats",
    "SolveError",
    "Successors",
    "Symmetries",
    "TablesError",
    "Tally",
    "Value",
    "Values",
    "concatenate",
    "encode",
    "read_games",
    "score",
    "solve",
    "symmetries",
    "verify",
]
