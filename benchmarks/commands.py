"""The seconds and the memory that commands take, from start to exit."""

from collections.abc import Iterator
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
    libraries = bench.python("-c", "import click, jsonschema, lark, rich.console, yaml")

    def row(what: str, seconds: float, megabytes: float) -> Row:
        return (
            what,
            f"{seconds:.2f}",
            f"{seconds / libraries[0]:.1f}",
            f"{megabytes:.0f}",
            f"{megabytes / libraries[1]:.1f}",
        )

    yield row("Python, importing the libraries", *libraries)
    for line in (
        "run black_rat --seed 1",
        "simulate black_rat --bots steady",
        "simulate black_rat --bots steady --hands 10000000",
        "compare black_rat --vary unwon_pot=rollover,merge --bots steady",
    ):
        yield row(f"`rules {line}`", *bench.rules(*line.split()))
    slowest = max((bench.rules("validate", path, runs=1), name) for name, path in bundled("").items())
    yield row(f"`rules validate`, the slowest game ({slowest[1]})", *slowest[0])
    for times in (1, 10):
        path = enlarged(times, bench.folder)
        yield row(
            f"`rules validate`, Black Rat and {path.stat().st_size // 1024} KB more",
            *bench.rules("validate", path),
        )


def run(bench: Bench) -> None:
    print_table(("command", "seconds", "ratio", "MB", "ratio"), commands(bench))
