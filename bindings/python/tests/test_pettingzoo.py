import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import merels
from merels.pettingzoo import env


# PettingZoo exempts its own board games from this advice by their names.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("variant", ["nine", "twelve", "lasker", "six"])
def test_api(variant):
    api_test(env(variant=variant), num_cycles=200)
    seed_test(lambda: env(variant=variant), num_cycles=20)


def test_a_mill_acts_twice_and_a_win_is_rewarded():
    game = env("ansi", men=3)
    game.reset(options={"start": "1. a7 b6 2. d7 d6"})
    game.step(2)
    game = pickle.loads(pickle.dumps(game))
    assert game.agent_selection == "player_0"
    ours, theirs = (game.observe(agent) for agent in game.agents)
    assert np.flatnonzero(ours["action_mask"]).tolist() == [3, 4]
    assert np.flatnonzero(theirs["observation"]).tolist() == [3, 4, 24, 25, 26, 48, 51]
    assert not theirs["action_mask"].any()
    with pytest.raises(merels.IllegalMoveError):
        game.step(0)
    game.step(3)
    assert game.render().startswith("7 W     W     W\n6   .   B   .")
    rewards = {}
    for agent in game.agent_iter():
        _, rewards[agent], is_over, _, _ = game.last()
        assert is_over
        game.step(None)
    assert rewards == {"player_0": 1, "player_1": -1}
