import pickle
import random

import pyspiel
import pytest

import merels
from merels.openspiel import MAX_PLIES, Bot, to_game, to_position, to_state

GAME = pyspiel.load_game("nine_mens_morris")
RETURNS = {"white": [1, -1], "black": [-1, 1], None: [0, 0]}


def test_a_thousand_random_games_agree_move_by_move():
    dice, winners = random.Random(0), set()
    for _ in range(1000):
        state = GAME.new_initial_state()
        game = to_game(state)
        while not state.is_terminal():
            assert game.legal_actions() == state.legal_actions()
            assert game.position.turn == ["white", "black"][state.current_player()]
            action = dice.choice(state.legal_actions())
            state.apply_action(action)
            game.play(action)
        assert state.returns() == RETURNS[game.winner]
        # Only OpenSpiel lets a capture on the last ply end the game.
        assert game.ending or (len(game.moves) == MAX_PLIES and "x" in game.moves[-1])
        winners.add(game.winner)
    assert winners == set(RETURNS)


@pytest.mark.parametrize("text", ["start", "1. a7 b6 2. d7 d6 3. g7", "1. a7 b6 2. d7 d6 3. g7xb6"])
def test_states_convert_both_ways(text):
    state = to_state(merels.Game(text))
    assert to_position(state) == merels.Position(text, draw_limit=None)
    assert state.legal_actions() == merels.Position(text).legal_actions()


def test_other_games_are_refused(three):
    with pytest.raises(merels.RulesError, match="tic_tac_toe"):
        to_game(pyspiel.load_game("tic_tac_toe").new_initial_state())
    with pytest.raises(merels.RulesError):
        to_state(merels.Game(variant="twelve"))
    with pytest.raises(merels.RulesError):
        Bot(merels.Engine("perfect", three))


def test_the_bot_never_trusts_tables_that_have_a_draw_limit(tmp_path):
    merels.solve(tmp_path, up_to=3, progress=False)
    engine = merels.Engine("perfect", merels.Database(tmp_path))
    with pytest.raises(merels.MissingTablesError, match="draw_limit=None"):
        Bot(engine)
    merels.solve(tmp_path, up_to=3, progress=False, draw_limit=None)
    assert Bot(engine).engine.tables.rules.draw_limit is None


def test_the_bot_beats_a_random_one_in_openspiels_own_loop():
    bot = pickle.loads(pickle.dumps(Bot(merels.Engine("hard", nodes=300))))
    bots = [pyspiel.make_uniform_random_bot(0, 1), bot]
    assert pyspiel.evaluate_bots(GAME.new_initial_state(), bots, 1) == [-1, 1]
