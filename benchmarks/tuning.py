"""How long `rules tune` takes over a host's question, and whether it finds what trying everything does."""

from collections.abc import Iterator

from release import BLACK_RAT
from timing import Bench, Row, print_table

HOST = """
extends: black_rat
players: {default: 6}
hands_per_table: 40
aims: {nobody_broke: at least 80%, rat_won: 20% to 30%}
"""
LARGE = "large_ante=1..10", "small_ante=1..10", "chips=100,200,300,500,1000"
SMALL = "large_ante=1..4", "small_ante=1..5"


def rows(bench: Bench) -> Iterator[Row]:
    (host := bench.folder / "host.yaml").write_text(HOST)
    usual = bench.study(*BLACK_RAT).seconds

    def row(what: str, tried: int, seconds: float, met: str) -> Row:
        return what, str(tried), f"{seconds:.0f}", f"{seconds / usual:.1f}", met

    yield row(f"`rules {' '.join(BLACK_RAT)}`", 2, usual, "")
    for grid in LARGE, SMALL:
        vary = [f"--vary={axis}" for axis in grid]
        found = (run := bench.study("tune", host, *vary)).data
        best = ", ".join(f"{name}={value}" for name, value in found["candidates"][0]["settings"].items())
        yield row(f"`rules tune`, {found['grid_size']} settings", found["tried"], run.seconds, best)
    whole = (run := bench.study("compare", host, *vary)).data
    verdicts = ({aim["verdict"] for aim in each["aims"].values()} for each in whole["variants"])
    met = [label for label, found in zip(whole["labels"], verdicts, strict=True) if found == {"met"}]
    yield row("`rules compare`, the same settings", len(whole["labels"]), run.seconds, "; ".join(met))


def run(bench: Bench) -> None:
    if not bench.quick:  # Bots that have hardly learned meet no aim.
        print_table(("with nothing cached", "tried", "seconds", "ratio", "meets the aims"), rows(bench))
