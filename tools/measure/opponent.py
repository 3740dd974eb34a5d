"""The rows of docs/engine.md and docs/pocket.md. The trials are those of benches/opponent.rs."""

from functools import partial

from .runs import Bench, Steps

MATCHES = {
    "self": "perfect perfect --games 100 --nodes 20000",
    "random": "perfect random --games 200 --nodes 20000",
    "easy": "perfect easy --games 200 --nodes 20000",
    "normal": "perfect normal --games 400 --depth 4",
    "hard": "perfect hard --games 400 --nodes 20000",
    "hard-plain": "plain hard --games 400 --nodes 20000",
    "deep": "perfect hard --games 60 --nodes 300000",
    "deep-plain": "plain hard --games 60 --nodes 300000",
    "easy-random": "easy random --games 1000",
    "normal-easy": "normal easy --games 1000 --depth 4",
    "hard-normal": "hard:nodes=20000 normal:depth=4 --games 400",
    "full": "perfect normal --games 50",
}
POCKET = [
    "unbeatable:nodes=20000 perfect:nodes=1000 --games 334",
    "unbeatable:nodes=20000 hard:nodes=20000 --games 334",
    "unbeatable:nodes=20000 random --games 332",
    "unbeatable:nodes=20000 normal:depth=4 --games 200",
    "hard:nodes=20000 normal:depth=4 --games 200",
]
# The number of each kind of trial, and how many to skip. All but the first two need dtm tables.
TRIALS = {
    "won": "2000",
    "depth": "30",
    "saved": "2000",
    "short": "2000",
    "late": "300 1000",
    "excess": "120",
}


def play(players: str, bench: Bench) -> None:
    print(*bench.current.output("match", *players.split(), "--seed", "1"), sep="\n")


def pocket(bench: Bench) -> None:
    """Leaves the pocket in the root, beside the tables."""
    print(bench.current.run("pack", bench.current.root, "--pocket"), "pack --pocket")
    for players in POCKET:
        play(players, bench)


def row(name: str, bench: Bench) -> None:
    if name in MATCHES:
        play(MATCHES[name], bench)
    else:
        bench.cargo_bench("opponent", name, *TRIALS[name].split())


STEPS: Steps = {name: partial(row, name) for name in MATCHES | TRIALS} | {"pocket": pocket}
