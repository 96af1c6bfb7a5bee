"""How long `rules simulate` takes by default for each bundled game with nothing cached, and who plays."""

from collections.abc import Iterator

from timing import Bench, Row, print_table

from cardrules.reading.bundle import bundled


def games(bench: Bench) -> Iterator[Row]:
    for name in list(bundled(""))[: 3 if bench.quick else None]:
        result = (run := bench.study("simulate", name)).data
        learning = result.get("learning", {"decisions": 0, "gain_over": {}})
        gains = (f"{f['mean']:+.3f} ± {f['ci95'][1] - f['mean']:.3f}" for f in learning["gain_over"].values())
        gain = ["no decisions", *gains][-1]
        yield (
            name,
            f"{run.seconds:.0f}",
            f"{run.megabytes:.0f}",
            f"{learning['decisions']:,}",
            f"{result['hands']:,}",
            gain,
        )


def run(bench: Bench) -> None:
    heads = "`rules simulate`", "seconds", "MB", "decisions a bot", "hands", "its gain over the default bot"
    print_table(heads, games(bench))
