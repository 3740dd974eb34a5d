"""Solving, proving and packing, for docs/performance.md."""

import json
import os
import shutil
import time
from collections.abc import Callable
from statistics import median

from .replay import replay
from .runs import Bench, Program, Run, Steps, size

NINE = "men9-limit-50"


def afresh(folder: str, *flags: str) -> Callable[[Program], Run]:
    def run(program: Program) -> Run:
        program.remove(f"{folder}/*")
        return program.run("solve", *flags)

    return run


def threads(bench: Bench) -> None:
    cores = os.cpu_count() or 1
    for count in (count for count in (1, 2, 4, 8, 16, 32, 64) if count <= cores):
        label = f"--threads {count}"
        run = bench.measure(label, afresh(NINE, *label.split()), paired=False)
        print(f"idle for {1 - run.cpu_seconds / run.seconds / count:.1%}", flush=True)


def scaling(bench: Bench) -> None:
    bench.current.remove(f"{NINE}/*")
    solved = json.loads("".join(bench.current.output("solve", "--threads=1", "--trace", "--json")))
    times = {cores: replay(solved["tasks"], cores) for cores in (1, 2, 4, 8, 16, 64)}
    outside = solved["seconds"] - times[1]
    for cores, seconds in times.items():
        print(f"{cores} cores would give {solved['seconds'] / (outside + seconds):.2f} times one")


def memory(bench: Bench) -> None:
    for most in ("1.9GiB", "2.5GiB", "4GiB"):
        bench.measure(f"--memory {most}", afresh(NINE, "--memory", most), paired=False)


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
    "scaling": scaling,
    "memory": memory,
    "dtm": dtm,
    "verify": lambda it: it.measure(
        "verify", lambda each: each.run("verify", "--all", "--restart")
    ),
    "games": games,
    "packs": packs,
    "textbook": lambda bench: bench.cargo_bench("solver"),
    "bandwidth": bandwidth,
}
