"""The seconds and the memory that commands take, from start to exit."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timing import Bench, Row, print_table

from cardrules.reading.bundle import bundled


def enlarged(times: int, folder: Path) -> Path:
    """Black Rat, with steps that bring it to so many times the size of the largest bundled game."""
    size = times * max(path.stat().st_size for path in bundled("").values())
    step = (
        "  bonus_for_a_long_hand_number_{0}(player): |\n"
        "    # A house rule that pays one chip from the rat pot for a hand of just this many cards.\n"
        "    if count(player.hand) == {0} and rat_pot > large_ante:\n"
        "      pay 1 from rat_pot to player\n"
    )
    call = "      bonus_for_a_long_hand_number_{0}(player)\n"
    numbers = range(size // len((step + call).format(100)))
    path = folder / f"times_{times}.yaml"
    steps, calls = ("".join(map(text.format, numbers)) for text in (step, call))
    path.write_text(
        f"extends: black_rat\nsteps:\n{steps}phases:\n  bonus: |\n    for player in active:\n{calls}"
    )
    return path


def commands(bench: Bench) -> Iterator[Row]:
    libraries = bench.middle(lambda: bench.python("-c", "import click, lark, rich.console, yaml"))

    def row(what: str, *args: str | Path) -> Row:
        cold, warm = (bench.middle(partial(bench.rules, *args, cached=each)) for each in (False, True))
        times = (f"{x.seconds:.2f} ({x.seconds / libraries.seconds:.0f})" for x in (cold, warm))
        return what, *times, f"{cold.megabytes:.0f} ({cold.megabytes / libraries.megabytes:.1f})"

    yield "Python, importing the libraries", *[f"{libraries.seconds:.2f}"] * 2, f"{libraries.megabytes:.0f}"
    for line in (
        "run black_rat --seed 1",
        "simulate black_rat --bots steady",
        "simulate black_rat --bots steady --hands 10000000",
        "compare black_rat --vary unwon_pot=rollover,merge --bots steady",
        "validate black_rat",
    ):
        yield row(f"`rules {line}`", *line.split())
    slowest = max(bundled(""), key=lambda name: bench.rules("validate", name).seconds)
    yield row(f"`rules validate {slowest}`, the slowest game", "validate", slowest)
    for times in (1, 10):
        path = enlarged(times, bench.folder)
        yield row(f"`rules validate`, Black Rat and {path.stat().st_size // 1024} KB more", "validate", path)


def run(bench: Bench) -> None:
    print_table(("command", "seconds with nothing cached", "seconds again", "MB"), commands(bench))
