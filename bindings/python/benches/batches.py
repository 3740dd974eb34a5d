"""Times a million rows of nine men, each task in a process of its own. It needs Linux.

python batches.py FOLDER [--draw-limit N|none] [--rows N]
"""

import argparse
import multiprocessing
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

import merels

Work = Callable[[], list[NDArray[Any]]]


def outcomes_of_arrays(tables: merels.Database, rows: int) -> Work:
    positions = tables.positions(rows, seed=7)
    return lambda: [tables.outcomes(positions.boards, positions.hands)]


def outcomes_of_texts(tables: merels.Database, rows: int) -> Work:
    texts = [str(position) for position in tables.positions(rows, seed=7)]
    return lambda: [tables.outcomes(texts)]


def even_sample(tables: merels.Database, rows: int) -> Work:
    return lambda: arrays(tables.sample(rows, seed=7))


def sample_by_play(tables: merels.Database, rows: int) -> Work:
    return lambda: arrays(tables.sample(rows, seed=7, by_play=0.2))


def balanced_by_play(tables: merels.Database, rows: int) -> Work:
    return lambda: arrays(
        tables.sample(rows, seed=7, by_play=0.2, balance="outcome", split="train")
    )


def arrays(sample: merels.Sample) -> list[NDArray[Any]]:
    stored = [array for name, array in vars(sample).items() if name != "rules"]
    return [*stored, sample.legal]


def own_bytes() -> int:
    """The process's memory, without its code."""
    [kilobytes] = re.findall(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) << 10


def measure(task: Callable[[merels.Database, int], Work], args: argparse.Namespace) -> None:
    work = task(merels.Database(args.folder, draw_limit=args.draw_limit), args.rows)
    sizes, done = [own_bytes()], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(own_bytes())

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    results = work()
    seconds = time.perf_counter() - start
    done.set()
    held, peak = sum(array.nbytes for array in results), max(*sizes, own_bytes())
    print(
        f"{task.__name__:20}{seconds:6.1f} s, arrays {held >> 20:5} MiB, "
        f"process {sizes[0] >> 20:4} MiB before and {peak >> 20:5} MiB at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--draw-limit", default="50")
    parser.add_argument("--rows", type=int, default=1_000_000)
    args = parser.parse_args()
    tasks = [outcomes_of_arrays, outcomes_of_texts, even_sample, sample_by_play, balanced_by_play]
    for task in tasks:
        process = multiprocessing.Process(target=measure, args=(task, args))
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(1)


if __name__ == "__main__":
    main()
