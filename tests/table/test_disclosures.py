"""A hand counts the times that its rules go by something hidden where the table can tell."""

import pickle

import pytest
from msgspec.structs import replace

import cardrules
from cardrules.program.program import lower
from cardrules.table.game import behind

GAME = """
use: [standard_deck]
players: 2
chips: 20
zones: {{hand: {{per: player}}, aside: {{per: player}}}}
pots: {{pot: {{carries_over: true}}}}
state: {{secret: 0, kept: {{start: 0, carries_over: true}}}}
values: {{high(q): "first(q.hand).rank > 9"}}
steps:
  act(p, q): |
    {step}
phases:
  play: |
    for p in players: deal 2 to p.hand
    secret = 1 if high(dealer) else 0
    for p in players:
      ask p:
        go card in p.hand: act(p, left_of(p))
        wait when high(p)
"""


def made_by(hand, move):
    before = behind(hand).disclosures
    hand.play(move)
    return behind(hand).disclosures - before


def made_with_a_high_and_a_low_card(write, step):
    game = cardrules.load(write(GAME.format(step=step.replace("\n", "\n    "))))
    deals = (f"3c 4c {card} 5c" for card in ("As", "2s"))
    return [made_by(game.new_table(1).deal(cards=cards), "go 3c") for cards in deals]


@pytest.mark.parametrize(
    "step",
    [
        "pay 1 from p to pot when high(q)",
        "pay secret from p to pot",
        "if high(q):\n  pay 1 from p to pot when p.chips > 99",
        'end step when high(q)\nsay "low"',
        "let lucky = false\nlucky = true when high(q)\nout q when lucky",
        "for r in players where high(r): win r",
        "p.score += secret",
        "kept = secret",
        "kept = 1 when high(q)",
        "buy secret for p",
        "deal secret to p.hand",
        "move card in q.hand where card.rank == A from q.hand to q.aside",
        "show card in q.hand where card.rank == A from q.hand",
        "ask (p if high(q) else q):\n  yes\n  no",
    ],
)
def test_going_by_a_hidden_card_counts_whichever_way_it_comes_out(write, step):
    assert all(made_with_a_high_and_a_low_card(write, step))


@pytest.mark.parametrize(
    "step",
    [
        "pay count(q.hand) from p to pot",
        "secret = 2 when high(q)",
        "pay secret from p to pot when p.chips > 99",
        "show q.hand\npay 1 from p to pot when high(q)",
    ],
)
def test_what_is_public_or_stays_hidden_does_not_count(write, step):
    assert made_with_a_high_and_a_low_card(write, step) == [0, 0]


def test_a_loop_that_passes_someone_over_counts_as_it_goes_on(write):
    step = "for r in players where high(r):\n      ask r:\n        yes\n        no"
    hand = cardrules.load(write(GAME.format(step=step))).new_table(1).deal(cards="As Ks 2s")
    hand.play("go As")
    assert made_by(hand, "yes")


def test_a_private_answer_counts_only_once_another_has_answered_after_it(write):
    step = """let chosen = p
    ask p privately:
      pick r in players: chosen = r
    ask q:
      guess r in players: out q when r != chosen"""
    hand = cardrules.load(write(GAME.format(step=step))).new_table(1).deal(cards="As")
    assert [made_by(hand, move) for move in ("go As", "pick P1", "guess P1")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("black_rat", ["stand", "hit", "fold"]),
        ("limit_holdem", ["raise", "call"]),
        ("no_limit_holdem", ["raise 10", "call"]),
        ("kuhn_poker", ["check", "bet"]),
    ],
)
def test_ordinary_moves_do_not_count(name, moves):
    hand = cardrules.load(name).new_table(1).deal()
    assert not any(made_by(hand, move) for move in moves)


@pytest.mark.parametrize("name", ["hearts", "cribbage"])
def test_nor_does_putting_cards_aside_in_private(name):
    hand = cardrules.load(name).new_table(1).deal()
    assert not made_by(hand, hand.legal_moves()[0])


def test_sealed_answers_count_as_they_are_opened():
    hand = cardrules.load("goofspiel", players=2).new_table(1).deal()
    assert [made_by(hand, hand.legal_moves()[0]) for _ in range(2)] == [0, 1]


def test_counting_them_takes_no_steps():
    game = behind(cardrules.load("go_fish"))
    without = replace(game.rules, privacy=replace(game.rules.privacy, disclosures=frozenset()))
    assert game.program.costs == lower(without).costs


def test_the_count_goes_with_a_copy_and_starts_again_with_each_hand():
    table = cardrules.load("go_fish").new_table(1)
    hand = table.deal()
    assert made_by(hand, hand.legal_moves()[0])
    count = behind(hand).disclosures
    assert [behind(other).disclosures for other in (hand.copy(), pickle.loads(pickle.dumps(hand)))] == [
        count
    ] * 2
    while not hand.over:
        hand.play(hand.bot_move())
    assert behind(table.deal()).disclosures < count < behind(hand).disclosures
