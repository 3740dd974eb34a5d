"""The commands that read tables or games, as whole processes, for docs/performance.md."""

import random

from .runs import Bench, Steps, report


def command(bench: Bench, *arguments: str, text: str = "") -> None:
    label = " ".join(arguments) + f" on {len(text):,} bytes" * bool(text)
    bench.measure(label, lambda program: program.run(*arguments, text=text))


def positions(bench: Bench, count: int, *flags: str) -> list[str]:
    rows = bench.current.output("export", "--sample", str(count), "--seed", "1", *flags)
    return [row.partition(",")[0] for row in rows[1:]]


def games(bench: Bench, player: str, plies: int, count: int) -> list[str]:
    """Different games that `player` plays with itself, cut off at `plies`. Shorter ones are left out."""
    file = bench.current.root.parent / "games.pgn"
    found: set[str] = set()
    for skip in range(0, 10**7, 2000):
        file.unlink(missing_ok=True)
        flags = f"--max-plies {plies} --seed 1 --games 2000 --skip {skip}".split()
        bench.current.run("match", player, player, *flags, "--save", file)
        lines = bench.current.output("convert", "--to", "moves", file)
        found |= {line for line in lines if len(line.split()) == plies}
        if len(found) >= count:
            break
    return random.Random(1).sample(sorted(found), count)


def probe(bench: Bench) -> None:
    report("probe", (bench.current.run("probe", text) for text in positions(bench, 100)))
    played = positions(bench, 300, "--by-play", "0.2", "--balance", "phase")
    report("probe --traps", (bench.current.run("probe", "--traps", text) for text in played))
    command(bench, "probe", "--batch", text="\n".join(positions(bench, 10**6)))


def records(bench: Bench) -> None:
    """Many moves of a random game are errors, which makes it the costliest kind to review."""
    erratic = games(bench, "random", 100, 20)
    report("review", (bench.current.run("review", "--to", "html", "-", text=it) for it in erratic))
    for count in (10_000, 100_000):
        text = "".join(f'[Round "{n}"]\n\n{erratic[n % 20]} *\n\n' for n in range(count))
        command(bench, "convert", "-", text=text)


def season(bench: Bench) -> None:
    played = [
        f'[White "Player {n % 40}"]\n[Black "Player {n % 37 + 40}"]\n\n{moves} 1/2-1/2\n\n'
        for n, moves in enumerate(games(bench, "hard:depth=2", 60, 200))
    ]
    report("review", (bench.current.run("review", "-", text=it) for it in played[:50]))
    command(bench, "review", "--summary", "-", text="".join(played))


def count(bench: Bench) -> None:
    for condition in ["--zugzwang", "--pattern=W.W/?B?/???/??????/???/???/???"]:
        command(bench, "export", "--sector", "8,8", "--count", condition)


STEPS: Steps = {
    "probe": probe,
    "records": records,
    "season": season,
    "export": lambda bench: command(bench, "export", "--sample", "1000000", "--seed", "2"),
    "count": count,
    "stats": lambda bench: command(bench, "stats"),
    "classes": lambda bench: command(bench, "stats", "--classes"),
}
