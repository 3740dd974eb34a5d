"""Runs a program, and reports what it took."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import PROJECT

# A process's peak memory starts from its parent's, so a small one stands between.
TIMER = """
import os, sys, time
started, quiet = time.monotonic(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    gibibytes: float
    gigabytes: float

    def __str__(self) -> str:
        return "{:8.3f} s {:7.1f} CPU s {:6.3f} GiB {:7.3f} GB".format(*self)


class Program(NamedTuple):
    path: str
    root: Path

    def command(self, *arguments: str | Path) -> list[str | Path]:
        return [self.path, "--db", self.root, *arguments]

    def output(self, *arguments: str | Path) -> list[str]:
        return subprocess.check_output(self.command(*arguments), text=True).splitlines()

    def run(self, *arguments: str | Path, text: str = "") -> Run:
        """Its times, its peak memory, and by how much its root has grown."""
        before = size(self.root)
        command = [sys.executable, "-S", "-c", TIMER, *self.command(*arguments)]
        with tempfile.TemporaryFile() as given:
            given.write(text.encode())
            given.seek(0)
            ran = subprocess.run(command, stdin=given, capture_output=True, text=True, check=False)
        if ran.returncode:
            sys.exit(ran.stderr)
        seconds, cpu, peak = map(float, ran.stdout.split())
        memory = peak * (1 if sys.platform == "darwin" else 1024) / 2**30
        return Run(seconds, cpu, memory, (size(self.root) - before) / 1e9)

    def remove(self, pattern: str) -> None:
        for file in self.root.glob(pattern):
            file.unlink()


def size(root: Path) -> int:
    return sum(file.stat().st_size for file in root.glob("*/*"))


class Bench(NamedTuple):
    current: Program
    baseline: Program | None
    runs: int

    def measure(self, label: str, run: Callable[[Program], Run], paired: bool = True) -> Run:
        """Prints the medians of its runs, and the median ratio to the baseline's just before them."""
        old, new = [], []
        for _ in range(self.runs):
            old += [run(self.baseline)] if self.baseline and paired else []
            new.append(run(self.current))
        if old:
            ratio = median(ours.cpu_seconds / theirs.cpu_seconds for ours, theirs in zip(new, old))
            label += f" ({ratio:.3f} of the baseline's CPU time)"
        return report(label, new)

    def cargo_bench(self, name: str, *arguments: str | Path) -> None:
        command: list[str | Path] = ["cargo", "bench", "-q", "--bench", name, "--", *arguments]
        environment = os.environ | {"MERELS_DB": str(self.current.root)}
        subprocess.run(command, cwd=PROJECT, env=environment, check=True)


def report(label: str, runs: Iterable[Run]) -> Run:
    runs = list(runs)
    medians, worst = Run(*map(median, zip(*runs))), max(run.seconds for run in runs)
    print(f"{medians}, at worst {worst:.3f} s of {len(runs)}: {label}", flush=True)
    return medians


Steps = dict[str, Callable[[Bench], object]]
