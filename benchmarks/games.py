"""Each bundled game with its default bot: the seconds to compile it, and its hands a second."""

import shutil
from collections.abc import Iterator
from functools import partial
from statistics import median

from timing import Bench, Row, print_table

import cardrules
from cardrules.reading.bundle import bundled


def compiling(bench: Bench) -> Iterator[Row]:
    for name in bundled(""):
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        game = cardrules.load(name)
        play = partial(cardrules.simulate, game, bots=game.bots[0], workers=1, seed=1)
        first = play(bench.sized(2_000))
        hands = bench.sized(int(first["hands"] / first["seconds"] / 2))
        rate = median(hands / play(hands)["seconds"] for _ in range(3))
        yield name, game.bots[0], f"{first['compile_seconds']:.2f}", f"{float(f'{rate:.2g}'):,.0f}"


def run(bench: Bench) -> None:
    print_table(("game", "default bot", "seconds to compile", "hands a second"), compiling(bench))
