"""The lowering does some common things by a shorter way, which must come to what the long way does."""

import re
from itertools import combinations

import pytest
from simulating import QUICK, figures, simulate

import cardrules

TABLE = """
deck:
  traits: {{suit: [clubs, diamonds, hearts, spades], rank: 1 to 20}}
  written: "{{suit}}{{rank}}"
  letters: {{clubs: C, diamonds: D, hearts: H, spades: S}}
players: 2
goal: high_score
zones:
  hand: {{per: player}}
  row: {{count: 4}}
state:
  low: {{start: 0, quiet: true}}
  high: {{start: 0, quiet: true}}
  nobody_yet: {{type: player}}
values:
  length(cards, card): count(other in cards where other.suit == card.suit and other.rank > card.rank)
  luck(cards, card): count(other in cards where other == card and chance(0.5))
  pips(cards): sum(card.rank for card in cards)
  melds(cards): sets(cards, rank, 2 to 4) + sequences(cards, rank, 2 to 20, suit)
phases:
  play: |
    {steps}
"""


@pytest.fixture
def game(write):
    return lambda *steps, more="": write(TABLE.format(steps="\n    ".join(steps)) + more)


def said(path, cards=()):
    return [e.text for e in cardrules.load(path).new_table(0).deal(cards=cards).events if e.kind == "say"]


@pytest.mark.parametrize(
    "cards", ["S1 S2 S3 S4 S5 H19 H20 C1", "H17 H18 H19 H20 S1 S2 S20 D20", "C1 C2 C3 H20 S1 S3 D1 H1"]
)
def test_sets_and_sequences_of_any_size_are_found_in_a_large_deck(game, cards):
    path = game(
        "deal 8 to dealer.hand",
        "show dealer.hand",
        "for n from 1 to 9:",
        '  say "{count(sets(dealer.hand, rank, n))} {count(sequences(dealer.hand, rank, n, suit))}"',
    )
    held = sorted((card[0], int(card[1:])) for card in cards.split())

    def counts(size):
        groups = list(combinations(held, size))
        runs = (all(card == (g[0][0], g[0][1] + n) for n, card in enumerate(g)) for g in groups)
        return f"{sum(len({rank for _, rank in g}) == 1 for g in groups)} {sum(runs)}"

    assert said(path, cards) == list(map(counts, range(1, 10)))


@pytest.mark.parametrize("end", ["lowest", "highest"])
def test_leftovers_add_up_as_if_they_were_laid_out(game, end):
    each = "for rest in leftovers(dealer.hand, melds))"
    path = game(
        "deal 14 to dealer.hand",
        more=f"metrics:\n  short: {end}(pips(rest) {each}\n  long: {end}(0 + pips(rest) {each}",
    )
    metrics = simulate(path, 20, bots="random", **QUICK)["metrics"]
    assert metrics["short"]["mean"] == metrics["long"]["mean"] > 0


def played(game, key):
    path = game(
        "for p in players: deal 12 to p.hand",
        "repeat 3 times:",
        "  for p in players:",
        "    ask p:",
        "      lay some in subsets(p.hand, 2):",
        "        p.score += pips(some)",
        "        move some from p.hand to row[1]",
        more=f"strategies:\n  bot:\n    - lay some with highest sum({key} for card in some)",
    )
    return {k: v for k, v in figures(simulate(path, 20, **QUICK)).items() if k in ("positions", "moves")}


@pytest.mark.parametrize(
    ("call", "written_out"),
    [
        (
            "3 * length(me.hand, card) - length(row[1], card)",
            "3 * length((c in me.hand where true), card) - length((c in row[1] where true), card)",
        ),
        ("luck(me.hand, card)", "count(other in me.hand where other == card and chance(0.5))"),
    ],
)
def test_what_is_kept_for_a_card_is_never_stale(game, call, written_out):
    assert played(game, call) == played(game, written_out)


def test_a_few_cards_on_offer_are_in_order(game):
    path = game("deal 4 to dealer.hand", "ask dealer:", '  lay some in subsets(dealer.hand, 3): say "{some}"')
    hands = (cardrules.load(path).new_table(0).deal(cards=cards) for cards in ("C1 C2 C3 C4", "C3 C1 C4 C2"))
    first, second = (sorted(map(str, hand.legal_moves())) for hand in hands)
    assert first == second and len(first) == 4


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("held", [0, 2, 4, 6])
def test_a_few_cards_at_a_time_come_in_the_usual_order(game, size, held):
    cards = [f"C{n}" for n in (5, 1, 4, 2, 6, 3)[:held]]
    told = cardrules.load(game("deal 1 to dealer.hand")).evaluate(
        f'"{{subsets([{" ".join(cards)}], {size})}}"'
    )
    assert re.findall(r"C\d", told) == [card for group in combinations(cards, size) for card in group]


def test_zones_in_use_are_found_afresh_at_each_question(game):
    path = game(
        "deal 1 to dealer.hand",
        "for one in row:",
        "  deal 1 to one",
        "  ask dealer:",
        "    add card in dealer.hand, other in row where any other and true",
        "    pass",
    )
    hand = cardrules.load(path).new_table(0).deal()
    for used in range(1, 5):
        assert len(hand.legal_moves()) == used + 1
        hand.play("pass")


def test_steps_without_a_branch_do_only_what_their_side_does(game):
    path = game(
        "for n from 1 to 2:",
        "  if low == 0:",
        "    low = n",
        "    high = low",
        "  else:",
        "    high = 7",
        "  if nobody_yet != none: low = nobody_yet.score",
        "  if low > 5: high = round_down(1 / (low - 1))",
        '  say "{low} {high}"',
    )
    assert said(path) == ["1 1", "1 7"]


def test_one_moves_argument_is_not_read_as_anothers(game):
    path = game(
        "deal 1 to dealer.hand",
        "ask dealer:",
        "  name card in dealer.hand: low = card.rank",
        "  bid n from 5000 to 5001: high = n",
        'say "{low} {high}"',
    )
    hand = cardrules.load(path).new_table(0).deal()
    hand.play("bid 5000")
    assert [e.text for e in hand.events if e.kind == "say"] == ["0 5000"]


@pytest.mark.parametrize(
    ("fact", "kinds"),
    [
        ("card.rank > 18", 8),
        ("card.rank > 18 and card.suit == spades", 2),
        ("card.rank > 19 or card == [C1]", 5),
        ("length([S20], card) == 1", 61),
    ],
)
def test_a_fact_rules_out_all_the_kinds_that_it_tells_apart(game, fact, kinds):
    path = game(
        "deal 1 to dealer.hand",
        "for card in dealer.hand by place:",
        f"  show whether {fact}",
        '  say "{count(could_be(card))} {count(kind in could_be(card) where true)}"',
    )
    assert said(path, "S20") == [f"{kinds} {kinds}"]
