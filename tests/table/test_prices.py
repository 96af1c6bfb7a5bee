"""What a move is sure to cost is worked out from the rules, and gives nothing away."""

import random

import pytest
from hiding import with_other_secrets
from simulating import loaded

import cardrules
from cardrules.table.game import behind
from cardrules.table.prices import prices_of

GAME = """
use: [standard_deck]
players: 3
chips: 20
zones: {{hand: {{per: player}}, pile: {{}}}}
pots: {{pot: {{carries_over: true}}}}
state: {{votes: 0}}
values: {{high(q): "first(q.hand).rank > 9"}}
phases:
  play: |
    for q in players: deal 2 to q.hand
    let p = left_of(dealer)
    ask p:
      wait
      {move}
"""
FEE = "pay 2 from p to pot"
VOTE = "go:\n  for q in players - p:\n    ask q:\n      yes: votes += 1\n      no\n  "


def priced(hand):
    prices = prices_of(behind(hand))
    return prices.fixed, prices.paid_already


def after(name, *moves, players=None, chips=None):
    hand = loaded(name, players).new_table(1, chips).deal()
    for move in moves:
        hand.play(move)
    return priced(hand)


@pytest.mark.parametrize(
    ("move", "price"),
    [
        (f"go: {FEE}", 2),
        ("go: pay 2 from dealer to p", None),
        (f"go card in p.hand:\n  move card from p.hand to pile\n  {FEE}", 2),
        ("go card in p.hand: pay card.rank - 1 from p to pot", None),
        (f"go n from 1 to 9: {FEE}", 2),
        ("go n from 1 to 9: pay 2 * n from p to pot", None),
        # Nothing counts once something hidden does.
        (f"go: {FEE} when high(dealer)", None),
        (f"go:\n  {FEE}\n  {FEE} when high(dealer)", 2),
        (f"go:\n  show dealer.hand\n  {FEE} when high(dealer)", None),
        (f"go:\n  move all from dealer.hand to pile\n  {FEE} when first(pile).rank > 9", None),
        (f"go:\n  deal 1 to pile\n  {FEE} when top(pile).rank > 2", None),
        (f"go:\n  ask dealer:\n    yes when high(dealer): {FEE}\n    no when not high(dealer)", None),
        # A payment after the others have answered counts if their answers do not matter.
        (VOTE + FEE, 2),
        (VOTE + FEE + " when votes > 0", None),
        (VOTE + FEE + " when votes != 1", None),
        (f"go:\n  ask each q in players - p at once:\n    yes\n    no\n  {FEE}", None),
        ("go:\n  ask dealer:\n    demand n from 1 to 3: pay n from p to pot", None),
        (f"go:\n  ask p:\n    yes: {FEE}\n    no", None),
    ],
)
def test_the_price_of_a_move(write, move, price):
    game = cardrules.load(write(GAME.format(move=move.replace("\n", "\n      "))))
    hand = game.new_table(1).deal("3c 4c 5c 6c As Ks")
    events = hand.events
    assert priced(hand) == ({"go": price} if price else {}, {})
    assert hand.events == events


def test_a_hit_in_black_rat_costs_the_ante_that_it_commits_to():
    for before in ([], ["stand"], ["hit", "stand", "fold"], ["fold", "fold"]):
        assert after("black_rat", *before) == ({"hit": 1}, {})
    assert after("black_rat", chips=[10, 50, 50, 50]) == ({}, {})


def test_bets_cost_what_is_not_in_already():
    assert after("limit_holdem", "call", players=3) == ({"call": 1, "raise": 3}, {})
    assert after("no_limit_holdem", players=3) == ({"call": 2}, {"raise": 0})
    assert after("no_limit_holdem", "raise 10", "raise 30", "fold", players=3) == (
        {"call": 20},
        {"raise": 10},
    )


def test_a_sealed_answer_has_no_price(write):
    sealed = GAME.format(move=f"go: {FEE}").replace("ask p:", "ask each p in players at once:")
    assert priced(cardrules.load(write(sealed)).new_table(1).deal()) == ({}, {})


@pytest.mark.parametrize("name", ["black_rat", "black_rat_no_bust_hits", "blackjack", "five_card_draw"])
def test_prices_do_not_depend_on_what_the_mover_cannot_see(name):
    table, chance = loaded(name).new_table(1), random.Random(1)
    for _ in range(4):
        hand = table.deal()
        while not hand.over:
            assert priced(hand) == priced(with_other_secrets(hand, chance))
            hand.play(hand.bot_move("random"))


def test_the_menu_shows_a_price_once(rules):
    shown = rules("play", "black_rat", "--seed", 1, input="quit\n").stdout
    assert "Costs 1. Take a card" in shown
    shown = rules("play", "no_limit_holdem", "--players", 2, "--seat", 2, "--seed", 1, input="quit\n").stdout
    assert (shown.count("osts 1"), "Costs the amount less 1" in shown) == (1, True)
