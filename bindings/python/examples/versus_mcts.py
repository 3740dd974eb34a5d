"""Plays the bot against OpenSpiel's MCTS, and fails if it loses a game.

python versus_mcts.py FOLDER [--games N] [--simulations N]
"""

import argparse
import collections
import sys

import pyspiel

import merels
from merels.openspiel import Bot

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder")
parser.add_argument("--games", type=int, default=100)
parser.add_argument("--simulations", type=int, default=1000)
args = parser.parse_args()

merels.solve(args.folder, draw_limit=None)
tables = merels.Database(args.folder, draw_limit=None)
game = pyspiel.load_game("nine_mens_morris")
results: collections.Counter[float] = collections.Counter()
for seed in range(args.games):
    rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    bots = [pyspiel.MCTSBot(game, rollouts, 2, args.simulations, 1000, True, seed, False)]
    side = seed % 2
    # With a node limit in place of the clock, the games are the same on any machine.
    bots.insert(side, Bot(merels.Engine("perfect", tables, seed=seed, nodes=10_000)))
    results[pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[side]] += 1

print(f"Against MCTS: {results[1]} won, {results[0]} drawn, {results[-1]} lost.")
sys.exit(results[-1] > 0)
