"""Solving, proving and packing, for docs/performance.md."""

import shutil
import time
from collections.abc import Callable
from statistics import median

from .runs import Bench, Program, Run, Steps, size

NINE = "men9-limit-50"


def afresh(folder: str, *flags: str) -> Callable[[Program], Run]:
    def run(program: Program) -> Run:
        program.remove(f"{folder}/*")
        return program.run("solve", *flags)

    return run


def threads(bench: Bench) -> None:
    one, two = (
        bench.measure(f"--threads {count}", afresh(NINE, "--threads", count), paired=False)
        for count in "12"
    )
    idle = 2 * two.seconds - two.cpu_seconds
    print(f"two threads are {one.seconds / two.seconds:.2f} times as fast as one")
    print(f"idle cores bound the serial share at {idle / two.cpu_seconds:.1%}", flush=True)


def dtm(bench: Bench) -> None:
    def add(program: Program) -> Run:
        program.remove("men9-limit-none/*.dtm")
        program.run("solve", "--draw-limit", "none")
        return program.run("solve", "--draw-limit", "none", "--dtm")

    bench.measure("adding dtm", add)
    total = sum(file.stat().st_size for file in bench.current.root.glob("men9-limit-none/*"))
    print(f"the tables with dtm take {total / 1e9:.3f} GB", flush=True)


def games(bench: Bench) -> None:
    for name, men in (("six", 6), ("twelve", 12), ("lasker", 10)):
        bench.measure(name, afresh(f"{name}-men{men}-limit-50", "--variant", name))


def packs(bench: Bench) -> None:
    out = bench.current.root.parent / "pack"

    def pack(program: Program) -> Run:
        shutil.rmtree(out, ignore_errors=True)
        return program.run("pack", out, *flags)._replace(gigabytes=size(out) / 1e9)

    bench.cargo_bench("probe", bench.current.root)
    for flags in ([], ["--outcomes-only"]):
        bench.measure(" ".join(["pack", *flags]), pack, paired=False)
        bench.cargo_bench("probe", out)


def bandwidth(_: Bench) -> None:
    memory, seconds = bytearray(b"x") * 10**9, []
    for _run in range(5):
        started = time.perf_counter()
        memory.find(b"y")
        seconds.append(time.perf_counter() - started)
    print(f"one core reads memory in order at {1 / median(seconds):.1f} GB/s", flush=True)


STEPS: Steps = {
    "solve": lambda bench: bench.measure("nine men", afresh(NINE)),
    "portable": lambda bench: bench.measure("portable", afresh(NINE, "--kernels", "portable")),
    "threads": threads,
    "dtm": dtm,
    "verify": lambda it: it.measure(
        "verify", lambda each: each.run("verify", "--all", "--restart")
    ),
    "games": games,
    "packs": packs,
    "textbook": lambda bench: bench.cargo_bench("solver"),
    "bandwidth": bandwidth,
}
