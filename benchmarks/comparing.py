"""How long the default answer takes, beside `--learn` in a release from this repository's history."""

import subprocess
from collections.abc import Iterator
from compileall import compile_dir
from pathlib import Path

from timing import Bench, Row, print_table

RELEASE = "8a29199"
BLACK_RAT = "compare", "black_rat", "--vary", "unwon_pot=rollover,merge"
KUHN = "compare", "kuhn_poker", "--vary", "bet_size=1,2"


def unpacked(bench: Bench) -> Path:
    """A folder in which `cardrules` is that release."""
    package = bench.folder / "release" / "cardrules"
    for source, place in ("interpreter", ""), ("grammar", "grammar"), ("rulesets", "rulesets"):
        (package / place).mkdir(parents=True)
        files = subprocess.check_output(
            ["git", "archive", f"{RELEASE}:{source}"], cwd=Path(__file__).parents[1]
        )
        subprocess.run(["tar", "-xC", package / place], input=files, check=True)
    compile_dir(package, quiet=1)  # As an installed package is.
    return package.parent


def rows(bench: Bench) -> Iterator[Row]:
    release = unpacked(bench)
    for asked in KUHN, BLACK_RAT:
        before, now = bench.study(*asked, "--learn", package=release)[1], bench.study(*asked)[1]
        yield f"`rules {' '.join(asked)}`", f"{now:.0f}", f"{now / before:.2f} of {RELEASE} with `--learn`"
    (mine := bench.folder / "mine.yaml").write_text(
        "extends: black_rat\nset: {unwon_pot: merge, bet_size: 3}\n"
    )
    edited = bench.study("compare", "black_rat", mine, cached=True)[1]
    yield "the same after an edit to the variant", f"{edited:.0f}", f"{edited / now:.2f} of the row above"


def run(bench: Bench) -> None:
    print_table(("with nothing cached", "seconds", "ratio"), rows(bench))
