"""Trains a small policy network and scores it: `python train.py FOLDER [MEN]`."""

import sys

import numpy as np

import merels

folder, men = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 9
merels.solve(folder, men=men)
tables = merels.Database(folder, men=men)
train = tables.sample(20_000, by_play=0.3, split="train")
test = tables.sample(2_000, by_play=0.3, split="test")
train = train[(train.optimal != train.legal).any(axis=1)]  # Only where the move matters.

rng = np.random.default_rng(0)
inner = rng.normal(0, 0.3, (train.features().shape[1], 128)).astype(np.float32)
outer = np.zeros((128, tables.rules.action_count), np.float32)

for step in range(1_000):
    batch = train[rng.integers(len(train), size=128)].image(step % 16)
    features = batch.features()
    hidden = np.maximum(features @ inner, 0)
    logits = np.where(batch.legal, hidden @ outer, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    good = odds * batch.optimal
    # The gradient of -log(the chance of a move that keeps the value).
    error = odds / odds.sum(axis=1, keepdims=True) - good / good.sum(axis=1, keepdims=True)
    inner -= 0.005 * features.T @ (error @ outer.T * (hidden > 0))
    outer -= 0.005 * hidden.T @ error

print(merels.score(lambda rows: np.maximum(rows.features() @ inner, 0) @ outer, test))
