"""Gin rummy's deadwood against OpenSpiel's, and cribbage's points against their known mean."""

import random

import pyspiel
import pytest
from simulating import simulate

import cardrules

DEADWOOD = """
extends: gin_rummy
remove: [phases.first_turn, phases.play, phases.lay_down, phases.score, strategies.tidy]
phases:
  deal: |
    deal 10 to pile
    say "{deadwood(pile)}"
"""
EVERY_SHOW = """
extends: cribbage
ends_when: "false"
remove: [phases.crib, phases.play, phases.show, strategies.greedy]
state: {points: 0, cases: 0}
values:
  nth(n): top(first(pack, n))
  pack: card in stock where true
  digit(power): 1 + round_down((hand_number - 1) / 52 ^ power) mod 52
metrics: {points: points, cases: cases}
phases:
  deal: |
    end hand when digit(0) >= digit(1) or digit(1) >= digit(2) or digit(2) >= digit(3)
    let four = nth(digit(0)) + nth(digit(1)) + nth(digit(2)) + nth(digit(3))
    for cut in stock - four:
      points += show_points(four, cut)
      cases += 1
"""


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("hands", [150, pytest.param(100_000, marks=pytest.mark.slow)])
def test_deadwood_is_openspiels(write, hands):
    """Ten cards from four to seven neighbouring ranks, so that most could go in several melds."""
    theirs, chance = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10), random.Random(1)
    table = cardrules.load(write(DEADWOOD)).new_table(0)
    for _ in range(hands):
        start, width = chance.randrange(13), chance.randint(4, 7)
        cards = chance.sample(
            [rank + suit for rank in ("A23456789TJQK" * 2)[start : start + width] for suit in "cdhs"], 10
        )
        (said,) = (event.text for event in table.deal(cards).events if event.kind == "say")
        assert int(said) == theirs.min_deadwood(list(map(theirs.card_int, cards))), cards


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_cribbage_hand_with_every_starter(write):
    hands = 52**4
    metrics = simulate(write(EVERY_SHOW), hands, hands_per_table=hands, workers=1)["metrics"]
    points, cases = (round(metrics[name]["mean"] * hands) for name in ("points", "cases"))
    assert (cases, round(points / cases, 4)) == (12_994_800, 4.7692)
