"""The longest waits and the slowest games, beside a release from this repository's history."""

import subprocess
from collections.abc import Callable, Iterator
from compileall import compile_dir
from functools import partial
from pathlib import Path
from statistics import fmean

from learning import QUICK_BUDGET, lead
from scipy.stats import sem, t
from timing import Bench, Measure, Row, Run, print_table, rounded

import cardrules

RELEASE = "8a29199"
BLACK_RAT = "compare", "black_rat", "--vary", "unwon_pot=rollover,merge"
KUHN = "compare", "kuhn_poker", "--vary", "bet_size=1,2"
SMALL = "simulate", "black_rat", "--bots", "steady", "--hands", "1000", "--json"
SLOWEST = "scarto", "rummy", "gin_rummy"
Package = Path | None
"""The release's, or `None` for this one."""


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


def rows(bench: Bench, release: Path) -> Iterator[Row]:
    def row(what: str, measure: Callable[[Package], float], rounds: int) -> Row:
        return what, *map(rounded, bench.paired(partial(measure, None), partial(measure, release), rounds))

    def compare(asked: tuple[str, ...], package: Package) -> float:
        return bench.study(*asked, *["--learn"] * bool(package), package=package).seconds

    for asked, rounds in (BLACK_RAT, 3), (KUHN, 5):
        yield row(f"`rules {' '.join(asked)}`, seconds", partial(compare, asked), rounds)

    bots: dict[Package, list[Path]] = {None: [], release: []}

    def learn(package: Package) -> float:
        seed, budget = len(bots[package]) + 1, ["--decisions", str(QUICK_BUDGET)] * bench.quick
        bots[package].append(out := bench.folder / f"rat_{seed}_{bool(package)}.bot")
        return bench.rules(
            "learn", "black_rat", f"--seed={seed}", "--out", out, *budget, package=package
        ).seconds

    yield row("`rules learn black_rat`, seconds", learn, 5)
    leads = (mean_lead(bench, each) for each in bots.values())
    yield "those bots' lead among `steady`, chips a hand", *leads, ""

    playouts: dict[Package, dict[str, int]] = {}

    def validate(package: Package) -> float:
        folder = package / "cardrules" / "rulesets" if package else Path(__file__).parents[1] / "rulesets"
        run = bench.rules(
            "validate", folder / ("kuhn_poker.yaml" * bench.quick), "--format=json", package=package
        )
        playouts[package] = {Path(file["file"]).name: file["playouts"] for file in run.data["files"]}
        return run.seconds / len(run.data["files"])

    yield row("`rules validate rulesets`, seconds a file", validate, 3)
    both = playouts[None].keys() & playouts[release].keys()
    yield row("its playouts in the files that both have", lambda at: sum(playouts[at][n] for n in both), 1)

    def again(*args: str, package: Package) -> Run:
        bench.rules(*args, package=package)
        return bench.rules(*args, cached=True, package=package)

    yield row(
        f"a second `rules {' '.join(SMALL[:-1])}`, seconds until it is ready",
        lambda package: again(*SMALL, package=package).data["compile_seconds"],
        9,
    )
    yield row("the same, seconds in all", lambda package: again(*SMALL, package=package).seconds, 9)
    one_hand = "run", "black_rat", "--seed=1", "--hands=1"
    yield row(
        "`rules run black_rat`, seconds for one hand", lambda p: again(*one_hand, package=p).seconds, 15
    )

    def rate(name: str, package: Package) -> float:
        words = "--bots", cardrules.load(name).bots[0], "--hands", str(bench.sized(20_000)), "--workers=1"
        played = bench.rules("simulate", name, *words, "--seed=1", "--json", package=package).data
        return played["hands"] / played["seconds"]

    for name in SLOWEST:
        yield row(f"{name} with its default bot, hands a second", partial(rate, name), 5)


def mean_lead(bench: Bench, bots: list[Path]) -> str:
    """The interval is from how the bots differ."""
    leads = [float(lead(bench, "black_rat", f"learned:{bot}", "steady").split()[0]) for bot in bots]
    margin = f" ± {t.ppf(0.975, len(leads) - 1) * sem(leads):.2f}" if leads[1:] else ""
    return f"{fmean(leads):+.2f}{margin}"


def caching(bench: Bench) -> Iterator[Row]:
    def row(what: str, first: Measure, then: Measure, rounds: int) -> Row:
        before, after, ratio = bench.paired(first, then, rounds)
        return what, *map(rounded, (before, after, 1 / ratio))

    def ready(cached: bool) -> float:
        return bench.rules(*SMALL, cached=cached).data["compile_seconds"]

    yield row(
        f"`rules {' '.join(SMALL[:-1])}`, until it is ready", lambda: ready(False), lambda: ready(True), 9
    )
    (mine := bench.folder / "mine.yaml").write_text(
        "extends: black_rat\nset: {unwon_pot: merge, bet_size: 3}\n"
    )
    yield row(
        "`rules compare black_rat` with a variant, and then with another",
        lambda: bench.study(*BLACK_RAT).seconds,
        lambda: bench.study("compare", "black_rat", mine, cached=True).seconds,
        3,
    )


def run(bench: Bench) -> None:
    print_table(("", "now", RELEASE, "ratio"), rows(bench, unpacked(bench)))
    print_table(("seconds", "with nothing cached", "the next time", "ratio"), caching(bench))
