"""OpenSpiel's `nine_mens_morris`: its states as games, and a bot. It needs the extra `openspiel`.

Its actions have the same numbers as ours, so `Rules.actions` and `Position.move_of` convert them.
Its only draw is at 200 plies. `docs/python.md` says what that changes.
"""

from __future__ import annotations

import dataclasses
import sys
from typing import Any

if sys.version_info < (3, 11):
    raise ImportError("merels.openspiel needs Python 3.11 or later, as OpenSpiel 2 does")

import pyspiel

from . import Database, Engine, Game, IllegalMoveError, Position, Rules, RulesError

__all__ = ["MAX_PLIES", "Bot", "to_game", "to_position", "to_state"]

NAME = "nine_mens_morris"
MAX_PLIES = 200
RULES = Rules(draw_limit=None)


def to_game(state: pyspiel.State) -> Game:
    """The game that led to `state`, with no draw by repetition or for lack of captures."""
    if (name := state.get_game().get_type().short_name) != NAME:
        raise RulesError(f"expected a state of {NAME}, not of {name}")
    game = Game(repetition=False, max_plies=MAX_PLIES, **RULES.keywords)
    for action in state.history():
        game.play(action)
    return game


def to_position(state: pyspiel.State) -> Position:
    """The position of `state`, with no quiet plies, since OpenSpiel does not count them."""
    return to_game(state).position.with_quiet_plies(0)


def to_state(game: Game) -> pyspiel.State:
    """The state after the moves of `game`. OpenSpiel cannot set up a position."""
    if game.positions[0] != Position(draw_limit=game.rules.draw_limit):
        raise RulesError("OpenSpiel has only Nine Men's Morris, from the empty board")
    state = pyspiel.load_game(NAME).new_initial_state()
    actions = [action for move in game.moves for action in RULES.actions(move)]
    if game.position.owes_capture:
        last = game.positions[-1]
        actions += [a for a in last.legal_actions() if last.play(a) == game.position]
    for action in actions:
        if state.is_terminal():
            raise IllegalMoveError(f"OpenSpiel draws the game after {MAX_PLIES} plies")
        state.apply_action(action)
    return state


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """An `Engine` as a player of either side.

    OpenSpiel has no draw limit, and tables that have one may call a lost position drawn. So it
    opens those of `draw_limit=None` in the same root instead, or raises `MissingTablesError`.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        tables = engine.tables
        if tables and tables.rules != Rules(draw_limit=tables.rules.draw_limit):
            raise RulesError(f"the tables are for {tables.rules}, not for OpenSpiel's game")
        if isinstance(tables, Database) and tables.rules != RULES:
            engine = dataclasses.replace(engine, tables=Database(tables.root, draw_limit=None))
        self.engine = engine

    def step(self, state: pyspiel.State) -> int:
        """The action to play in `state`."""
        game = to_game(state)
        start, left = game.position.with_quiet_plies(0), MAX_PLIES - len(game.moves)
        ahead = Game(start, repetition=False, max_plies=left, draw_limit=None)
        action = None if state.is_terminal() else self.engine.action(ahead)
        if action is None:
            raise IllegalMoveError("the game is over")
        return action

    def restart_at(self, state: pyspiel.State) -> None:
        """The bot keeps nothing between moves."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self.engine,)
