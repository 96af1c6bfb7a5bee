"""The players of some loops may all choose at the same time, and pick several cards in one go."""

import pytest

import cardrules
from cardrules.table.game import behind

GAME = """
use: [standard_deck]
players: 3
zones: {hand: {per: player}, aside: {per: player}, crib: {seen_by: nobody}, pile: {}}
state: {passes: 0}
phases:
  play: |
    for p in players: deal 4 to p.hand
    for p in players:
      repeat 2 times:
        ask p privately:
          pass card in p.hand: move card from p.hand to p.aside
    ask dealer:
      play card in dealer.hand
"""


def questions(hand, count):
    found = []
    for _ in range(count):
        found.append((behind(hand).choosing, behind(hand).picks_left))
        hand.play(hand.legal_moves()[0])
    return found


def test_hearts_are_passed_three_at_a_time_by_everyone():
    passing = [(tuple(range(seat, 4)), picks) for seat in range(4) for picks in (3, 2, 1)]
    assert questions(cardrules.load("hearts").new_table(1).deal(), 13) == [*passing, ((), 1)]


def test_both_players_discard_to_the_crib_together():
    assert questions(cardrules.load("cribbage").new_table(1).deal(), 3) == [((0, 1), 1), ((1,), 1), ((), 1)]


@pytest.mark.parametrize(
    ("old", "new", "choosing", "picks"),
    [
        ("to p.aside", "to crib", (0, 1, 2), 2),
        ("in players:\n", "in players starting with dealer where any p.hand:\n", (0, 1, 2), 2),
        ("in players:\n", "in players where p != dealer:\n", (0, 1), 2),
        ("card in p.hand:", "card in p.hand where card != [As]:", (0, 1, 2), 2),
        # One pick changes what else may be picked.
        ("card in p.hand:", "card in p.hand with lowest card.suit:", (0, 1, 2), 1),
        ("card in p.hand:", "card in p.hand where not p.aside.suit has card.suit:", (0, 1, 2), 1),
        ("to p.aside", "to p.aside\n          keep", (0, 1, 2), 1),
        ("players: 3", "players: 3\ndeck: {copies: 2}", (0, 1, 2), 1),
        # One player's answer may matter to another.
        (" privately:\n          pass card in p.hand: move card from p.hand to p.aside",
         ":\n          pass\n          keep", (), 1),
        ("to p.aside", "to p.aside face up", (), 1),
        ("to p.aside", "to pile", (), 1),
        ("to p.aside", "to left_of(p).aside", (), 1),
        ("move card from p.hand to p.aside", "passes += 1", (), 1),
        ("card in p.hand:", "card in p.hand when count(right_of(p).hand) > 0:", (), 1),
        ("card in p.hand: move card from p.hand to p.aside",
         "card in p.hand when count(crib) < 9: move card from p.hand to crib", (), 1),
        ("in players:\n", "in players where no right_of(p).aside:\n", (), 1),
        ("in players:\n", "in players where count(p.hand.suit) > 0:\n", (), 1),
        ("players: 3", 'players: 3\nmoves: {pass: {note: "{count(dealer.aside)}"}}', (), 1),
        ("ask p privately:\n          pass card in p.hand: move card from p.hand to p.aside",
         "ask dealer privately:\n          pass\n          keep", (), 1),
    ],
)  # fmt: skip
def test_which_loops_are_chosen_together(write, old, new, choosing, picks):
    assert GAME.count(old) == 1
    hand = behind(cardrules.load(write(GAME.replace(old, new))).new_table(1).deal())
    assert (hand.choosing, hand.picks_left) == (choosing, picks)
