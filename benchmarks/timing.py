"""What the sections share: how things are timed, and how tables are printed."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A child's peak memory starts from its parent's, so commands are started from a small process.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
printed = subprocess.check_output(sys.argv[1:], stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, flush=True)
sys.stdout.buffer.write(printed)
"""
Rate = Callable[[], float]
Row = tuple[str, ...]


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

    def side_by_side(self, what: str, first: Rate, peer: str, second: Rate) -> Row:
        """The best of alternating rounds, so that a busy machine slows both alike."""
        a, b = map(max, zip(*((first(), second()) for _ in range(self.rounds)), strict=True))
        return what, rounded(a), peer, rounded(b), rounded(a / b)

    def python(self, *args: str | Path, runs: int = 3) -> tuple[float, float]:
        """The least seconds, and the megabytes, of some runs from start to exit."""
        return min(_measured(args)[:2] for _ in range(min(runs, self.rounds)))

    def rules(self, *args: str | Path, runs: int = 3) -> tuple[float, float]:
        return self.python("-m", "cardrules", *args, runs=runs)

    def study(
        self, *args: str | Path, cached: bool = False, package: Path | None = None
    ) -> tuple[dict[str, Any], float, float]:
        """The JSON, seconds and megabytes of `simulate` or `compare`. It starts afresh unless `cached`."""
        if not cached:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        small = ["--decisions", "20000", "--hands", "5000"] * self.quick
        env = os.environ | ({"PYTHONPATH": str(package)} if package else {})
        seconds, megabytes, printed = _measured(["-m", "cardrules", *args, *small, "--json"], env)
        return json.loads(printed), seconds, megabytes


def _measured(args: Iterable[str | Path], env: dict[str, str] | None = None) -> tuple[float, float, bytes]:
    command = [sys.executable, "-c", MEASURE, sys.executable, *args]
    first, _, printed = subprocess.check_output(command, env=env).partition(b"\n")
    seconds, memory = map(float, first.split())
    return seconds, memory / (2**20 if sys.platform == "darwin" else 2**10), printed


def rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.12g}"


def print_table(heads: Row, rows: Iterable[Row]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
