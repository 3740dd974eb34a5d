"""Replays the tasks of a solve on one thread, as `src/solve/schedule.rs` would run them on more.

A task is its leader's work and its passes, in turn. The threads that lead no task share the open
passes evenly, and each pass ends with its longest item on one thread. Memory is as quick for all
cores as it was for one, and the default budget is free.
"""

from dataclasses import dataclass
from math import ceil
from typing import TypedDict

# As in `schedule.rs` and `plan.rs`.
LOOKAHEAD, THREADS_FOR_A_TASK = 256, 4


class Task(TypedDict):
    number: int
    waits_for: list[int]
    memory: int
    passes: list[list[float]]


@dataclass
class Stretch:
    seconds: float
    is_shared: bool


def stretches(task: Task) -> list[Stretch]:
    """Its work, the last first."""
    return [
        Stretch(seconds, is_shared)
        for before, whole, longest in reversed(task["passes"])
        for seconds, is_shared in ((longest, False), (whole - longest, True), (before, False))
    ]


def replay(tasks: list[Task], cores: int) -> float:
    """The seconds that they would take."""
    waiting = {task["number"]: task for task in sorted(tasks, key=lambda task: task["number"])}
    budget = max(task["memory"] for task in tasks) * (5 + cores) / 4
    most = min(cores, ceil(cores / THREADS_FOR_A_TASK) + 1)
    running: dict[int, tuple[Task, list[Stretch]]] = {}
    now = 0.0
    while waiting or running:
        first = min([*waiting, *running])
        for number, task in list(waiting.items()):
            room = budget - sum(other["memory"] for other, _ in running.values())
            is_ready = not any(child in waiting or child in running for child in task["waits_for"])
            is_wanted = number < first + LOOKAHEAD and len(running) < most
            if is_ready and is_wanted and task["memory"] <= room:
                running[number] = waiting.pop(number), stretches(task)
        while all(left for _, left in running.values()):
            current = [left[-1] for _, left in running.values()]
            helpers = (cores - len(current)) / max(1, sum(it.is_shared for it in current))
            rates = [1 + helpers * it.is_shared for it in current]
            step = min(it.seconds / rate for it, rate in zip(current, rates))
            now += step
            for (_, left), rate in zip(running.values(), rates):
                left[-1].seconds -= step * rate
                if left[-1].seconds < 1e-12:
                    left.pop()
        running = {number: it for number, it in running.items() if it[1]}
    return now
