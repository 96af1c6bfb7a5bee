"""`rules learn` with its default budget: how good its bots are, and how fast they play."""

from collections.abc import Iterator
from pathlib import Path

from timing import Bench, Row, print_table, rounded

import cardrules
from cardrules.reading.bundle import bundled

NASTY = Path(__file__).with_name("nasty_black_rat.yaml")
QUICK_BUDGET = 20_000


def learned(bench: Bench, rules: str | Path, against: str | None = None) -> str:
    out = bench.folder / f"{Path(rules).stem}{'_hunter' * bool(against)}.bot"
    decisions = QUICK_BUDGET if bench.quick else None
    cardrules.learn(rules, out, decisions=decisions, against=against, seed=1, force=True)
    return f"learned:{out}"


def lead(bench: Bench, rules: str | Path, bot: str, among: str) -> str:
    """A bot's mean payoff in P1's team less that of the other seats, which `among` plays. With no other
    seats, its payoff less what `among` gets from the same cards."""
    game, hands = cardrules.load(rules), bench.sized(200_000)
    if len(game.teams) == 1:
        found = cardrules.compare(game, vary={"bots": [among, bot]}, hands=20 * hands, seed=1)
        figure = found["differences"][0]["seats"][0]["payoff"]
        return f"{figure['mean']:+.4f} ± {figure['ci95'][1] - figure['mean']:.4f}"
    own = game.teams[0]
    bots = [bot if seat in own else among for seat in range(game.players)]
    payoffs = [seat["payoff"] for seat in cardrules.simulate(game, hands, bots=bots, seed=1)["seats"]]
    others = [payoff for seat, payoff in enumerate(payoffs) if seat not in own]
    mean = payoffs[0]["mean"] - sum(payoff["mean"] for payoff in others) / len(others)
    at_most = sum(payoff["ci95"][1] - payoff["mean"] for payoff in (payoffs[0], others[0]))
    return f"{mean:+.3f} ± {at_most:.3f}"


def black_rat(bench: Bench) -> Iterator[Row]:
    bot = learned(bench, "black_rat")
    yield "its lead among `first_steady`", lead(bench, NASTY, bot, "first_steady")
    hunter = learned(bench, NASTY, against="first_steady")
    yield "the same, learned `--against` it", lead(bench, NASTY, hunter, "first_steady")
    for name in cardrules.load(NASTY).bots[:-1]:
        yield f"the lead of `{name}` among learned bots", lead(bench, NASTY, name, bot)
    hunter = learned(bench, "black_rat", against=bot)
    yield "the lead of a bot learned `--against` it", lead(bench, "black_rat", hunter, bot)
    times = _rate(bot, bench.sized(200_000)) / _rate("search", 200)
    yield "hands a second, beside a table of `search`", f"{rounded(times)} times as many"


def _rate(bot: str, hands: int) -> float:
    played = cardrules.simulate("black_rat", hands, bots=bot, workers=1, seed=1)
    return float(played["hands"] / played["seconds"])


def other_games(bench: Bench) -> Iterator[Row]:
    for name in list(bundled(""))[: 3 if bench.quick else None]:
        try:
            bot, usual = learned(bench, name), cardrules.load(name).bots[0]
        except cardrules.SetupError:  # Nobody has a decision.
            continue
        yield f"{name}, the lead over `{usual}`", lead(bench, name, bot, usual)


def run(bench: Bench) -> None:
    for rows in black_rat, other_games:
        print_table(("learned bots", "measured"), rows(bench))
