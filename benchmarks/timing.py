"""What the sections share: how things are timed, and how tables are printed."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

# A child's peak memory starts from its parent's, so commands are started from a small process.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
printed = subprocess.check_output(sys.argv[1:], stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss, flush=True)
sys.stdout.buffer.write(printed)
"""
Measure = Callable[[], float]
Row = tuple[str, ...]


class Run(NamedTuple):
    """Of a process, from its start to its exit."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    printed: bytes

    @property
    def data(self) -> Any:
        return json.loads(self.printed)


@dataclass(frozen=True)
class Bench:
    folder: Path
    """For scratch files, and the cache."""
    quick: bool
    """Whether the run only shows that the benchmark works."""
    c_source: Path | None

    @property
    def rounds(self) -> int:
        return 1 if self.quick else 5

    def sized(self, count: int) -> int:
        return max(60, count // 50) if self.quick else count

    def paired(self, first: Measure, second: Measure, rounds: int = 5) -> tuple[float, float, float]:
        """The median of each, and of their ratios. They take turns, so that a busy machine slows both
        alike."""
        pairs = [(first(), second()) for _ in range(1 if self.quick else rounds)]
        return median(a for a, _ in pairs), median(b for _, b in pairs), median(a / b for a, b in pairs)

    def side_by_side(self, what: str, first: Measure, peer: str, second: Measure) -> Row:
        a, b, ratio = map(rounded, self.paired(first, second, rounds=9))
        return what, a, peer, b, ratio

    def python(self, *args: str | Path, cached: bool = False, package: Path | None = None) -> Run:
        """It starts with nothing in the cache, unless `cached`. `package` holds another `cardrules` to
        import."""
        if not cached:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        env = os.environ | ({"PYTHONPATH": str(package)} if package else {})
        command = [sys.executable, "-c", MEASURE, sys.executable, *args]
        first, _, printed = subprocess.check_output(command, env=env).partition(b"\n")
        seconds, cpu_seconds, memory = map(float, first.split())
        return Run(seconds, cpu_seconds, memory / (2**20 if sys.platform == "darwin" else 2**10), printed)

    def rules(self, *args: str | Path, cached: bool = False, package: Path | None = None) -> Run:
        return self.python("-m", "cardrules", *args, cached=cached, package=package)

    def study(self, *args: str | Path, cached: bool = False, package: Path | None = None) -> Run:
        """A run of `simulate`, `compare` or `tune`, which prints JSON."""
        small = ["--decisions", "20000", "--hands", "5000"] * self.quick
        return self.rules(*args, *small, "--json", cached=cached, package=package)

    def middle(self, run: Callable[[], Run]) -> Run:
        """The run of three that takes the median time."""
        return sorted(run() for _ in range(min(3, self.rounds)))[not self.quick]


def rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.12g}"


def print_table(heads: Row, rows: Iterable[Row]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
