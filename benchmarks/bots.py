"""`search` beside a game's default bot: how much slower it plays, and how much it gains."""

from statistics import median

from timing import Bench, Row, print_table, rounded

import cardrules

SEARCHED = {"black_rat": 3_000, "hearts": 300, "limit_holdem": 6_000}


def row(bench: Bench, name: str, hands: int) -> Row:
    """The medians of alternating rounds."""
    game = cardrules.load(name)
    tables = (["search", *[game.bots[0]] * (game.players - 1)], hands), ([game.bots[0]], 200 * hands)
    rounds = [
        [cardrules.simulate(game, n, bots=bots, hands_per_table=20, seed=1, workers=1) for bots, n in tables]
        for _ in range(min(3, bench.rounds))
    ]
    searched, usual = (median(r["hands"] / r["seconds"] for r in each) for each in zip(*rounds, strict=True))
    lead = rounds[0][0]["by_bot"]["search"]["lead"]
    margin = lead["ci95"][1] - lead["mean"]
    return name, *map(rounded, (searched, usual, usual / searched)), f"{lead['mean']:+.2f} ± {margin:.2f}"


def run(bench: Bench) -> None:
    heads = ("one `search` among default bots in", "hands a second", "without it", "times slower", "its lead")
    print_table(heads, (row(bench, name, bench.sized(hands)) for name, hands in SEARCHED.items()))
