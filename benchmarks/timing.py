"""What a benchmark is made of."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"


@dataclass(frozen=True)
class Case:
    """`run` is timed as a whole, unless it returns its own figure in seconds."""

    name: str
    run: Callable[[], float | None]
    floors: float | None = None
    """The target, as a multiple of the floor."""
    seconds: float | None = None
    """The target, where it is absolute."""
    repeats: int = 5


class Process:
    """A fresh Python process as a `Case.run`. It notes its peak memory."""

    def __init__(self, *arguments: object) -> None:
        self.arguments = [sys.executable, *map(str, arguments)]
        self.megabytes = 0

    def __call__(self) -> None:
        with subprocess.Popen(
            self.arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"failed: {self.arguments}")
        self.megabytes = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def command(*words: object) -> Process:
    """A cold run of a shipyard command."""
    return Process("-m", "shipyard", *words)


def measure(case: Case) -> float:
    """The median, in seconds."""
    times = []
    for _ in range(case.repeats):
        start = time.perf_counter()
        own = case.run()
        times.append(own if isinstance(own, float) else time.perf_counter() - start)
    return statistics.median(times)
