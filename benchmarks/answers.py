"""The default answer, with nothing cached, beside the exact one that OpenSpiel's CFR+ finds."""

from pathlib import Path

import pyspiel
from timing import Bench, Row, print_table

HERE = Path(__file__).parent
GAMES = {
    "Leduc poker": ("leduc_poker", HERE / "plain_leduc.yaml"),
    "liar's dice, three faces": ("liars_dice(dice_sides=3)", HERE / "liars_dice.yaml", "--set", "sides=3"),
    "liar's dice, four faces": ("liars_dice(dice_sides=4)", HERE / "liars_dice.yaml"),
}


def value(name: str, rounds: int) -> float:
    """What the first player wins a hand in equilibrium."""
    solver = pyspiel.CFRPlusSolver(game := pyspiel.load_game(name))
    for _ in range(rounds):
        solver.evaluate_and_update_policy()
    return float(pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)[0])


def kuhn(bench: Bench) -> Row:
    """The first player loses an eighteenth of a chip at a bet of 1, and nothing at a bet of 2."""
    run = bench.study("compare", "kuhn_poker", "--vary", "bet_size=1,2")
    gain = run.data["differences"][0]["edges"][0]["mean"]
    return "Kuhn poker, the gain from a bet of 2", f"{gain:+.3f}", f"{1 / 18:+.3f}", f"{run.seconds:.0f}"


def row(bench: Bench, title: str, peer: str, *rules: str | Path) -> Row:
    run = bench.study("simulate", *rules)
    exact = value(peer, 10 if bench.quick else 500)
    return title, f"{run.data['edges'][0]['mean']:+.3f}", f"{exact:+.3f}", f"{run.seconds:.0f}"


def run(bench: Bench) -> None:
    rows = [kuhn(bench), *(row(bench, title, *game) for title, game in GAMES.items())]
    print_table(("the first player's edge in", "by default", "exact", "seconds"), rows)
