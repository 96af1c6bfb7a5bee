"""What the tests that simulate have in common."""

from functools import cache

import cardrules

QUICK = {"seed": 1, "engine": "python", "workers": 1}
QUICK_FLAGS = ("--seed", 1, "--engine", "python", "--workers", 1, "--bots", "random")

loaded = cache(cardrules.load)
"""A game keeps its compiled code, so tests that share one save a compilation."""

HIGH_CARD = """
    format: 1
    name: High card
    use: [standard_deck]
    players: {min: 2, max: 32, default: 2}
    zones:
      hand: {per: player, seen_by: owner}
    phases:
      deal: |
        for p in active: deal 1 to p.hand
        ask dealer:
          keep: say "kept"
          swap: deal 1 to dealer.hand
        win p in active where top(p.hand).rank == highest(top(q.hand).rank for q in active)
"""


def figures(result):
    """What must not depend on how the hands were played."""
    return {k: v for k, v in result.items() if k not in ("engine", "workers", "compile_seconds", "seconds")}


def holds(figure, value):
    return figure["ci95"][0] <= value <= figure["ci95"][1]


def _first_bot(rules):
    return (rules if isinstance(rules, cardrules.Game) else cardrules.load(rules)).bots[0]


def simulate(rules, *hands, **keywords):
    """Unless others are named, the file's first bot plays, and so nothing is learned."""
    return cardrules.simulate(rules, *hands, **{"bots": _first_bot(rules)} | keywords)


def compare(first, *others, **keywords):
    bots = {} if "bots" in str(keywords.get("vary")) else {"bots": _first_bot(first)}
    return cardrules.compare(first, *others, **bots | keywords)
