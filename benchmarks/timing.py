"""What a benchmark is made of."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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
    """A fresh Python process as a `Case.run`."""

    def __init__(self, *arguments: object) -> None:
        self.arguments = [sys.executable, *map(str, arguments)]

    def __call__(self) -> None:
        if subprocess.run(self.arguments, capture_output=True, check=False).returncode not in (0, 1):
            raise RuntimeError(f"failed: {self.arguments}")

    def megabytes(self) -> int:
        """Its peak memory. A child's peak starts at its parent's, so a small process runs it."""
        peak = int(subprocess.check_output([sys.executable, "-S", "-c", PEAK, *self.arguments]))
        return peak // (2**20 if sys.platform == "darwin" else 2**10)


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
