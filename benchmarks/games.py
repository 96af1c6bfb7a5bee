"""Each bundled game with its default bot: the seconds to compile it, and its hands a second."""

from collections.abc import Iterator

from timing import Bench, Row, print_table

import cardrules
from cardrules.reading.bundle import bundled


def compiling(bench: Bench) -> Iterator[Row]:
    for name in bundled(""):
        runs, rate, bot = [], 2_000.0, cardrules.load(name).bots[0]
        for _ in range(3):  # The later runs take about a second.
            runs.append(cardrules.simulate(name, bench.sized(int(rate)), bots=bot, workers=1, seed=1))
            rate = max(run["hands"] / run["seconds"] for run in runs)
        yield (
            name,
            bot,
            f"{min(run['compile_seconds'] for run in runs):.2f}",
            f"{float(f'{rate:.2g}'):,.0f}",
        )


def run(bench: Bench) -> None:
    print_table(("game", "default bot", "seconds to compile", "hands a second"), compiling(bench))
