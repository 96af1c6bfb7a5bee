"""Decks that list their cards by name: their keys, ranges, effects, and what variants do to them."""

from itertools import pairwise
from pathlib import Path

import pytest
from simulating import simulate

import cardrules
from cardrules.table.game import behind

MARKET = """
players: 2
goal: high_score
options: {spies: 2}
deck:
  cards:
    Copper Coin: {copies: 3, kind: money, coins: 1, weight: 0.5}
    spy: {copies: spies * count(players), kind: agent, cost: 4, effect: spy, sly: yes, about: Look at a hand}
    twin: {kind: agent, cost: 5, effect: do twice}
    medal: {cost: 2, effect: honour}
    blank: 2
zones: {hand: {per: player}}
steps:
  spy(p): show left_of(p).hand to p
  honour(p, card): p.score += card.cost
  do_twice(p): |
    ask p:
      double other in p.hand:
        repeat 2 times: do other.effect(p, other)
phases:
  play: |
    for p in players: deal 3 to p.hand
    ask dealer:
      play card in dealer.hand: do card.effect(dealer, card)
"""
TAROT = """
players: 3
deck:
  traits:
    rank: [1 to 10, J, C, Q, K]
    suit: [swords, batons, cups, coins]
  written: "{rank}{suit}"
  letters: {swords: s, batons: b, cups: c, coins: d}
  cards:
    T1 to T21: {suit: trumps, rank: 1 to 21}
    fool: {points: 3}
    T20: {points: 4}
    Ks: {points: 4}
phases: {play: win dealer}
"""


def deck_of(text):
    return f"players: 2\ndeck: {text}\nphases: {{play: win dealer}}"


@pytest.mark.parametrize(
    ("text", "expression", "gives"),
    [
        (MARKET, "count(stock)", "11"),
        (MARKET, "sum(card.cost for card in stock)", "23"),
        (MARKET, "sum(card.weight for card in stock)", "1.5"),
        (MARKET, "count(card in stock where card.kind == agent and not card.sly)", "1"),
        (MARKET, "count(card in stock where card == copper_coin or card == [blank])", "5"),
        (MARKET, "stock has spy and spy.effect == spy and stock.cost has medal.cost", "true"),
        (MARKET, '"{spy}: {spy.about}; {blank.kind} {blank.cost}"', "spy: Look at a hand; none 0"),
        (TAROT, "count(stock)", "78"),
        (TAROT, "count(card in stock where card.suit == trumps)", "21"),
        (TAROT, "sum(card.points for card in stock)", "11"),
        (TAROT, "[T21].rank > [T14].rank and [Ks].rank > [Cs].rank and fool.suit == none", "true"),
        (deck_of("{cards: 1 to 104}"), "sum(card.number for card in stock)", "5460"),
        (deck_of("{traits: {number: 1 to 104}}"), "sum(card.number for card in stock)", "5460"),
        (deck_of("{cards: [ace, 3 to 1], copies: 2}"), "stock", "ace ace 3 3 2 2 1 1"),
        (
            deck_of("{cards: {1 to 5: {ox: 1}, 5: {ox: 7}}, only: card.number > 2}"),
            "sum(c.ox for c in stock)",
            "9",
        ),
        (deck_of("{traits: {n: [1 to 5, 6]}, letters: {1 to 5: low}}"), "stock", "low 6"),
    ],
)
def test_what_the_cards_come_to(write, text, expression, gives):
    assert cardrules.load(write(text)).evaluate(expression) == gives


def test_a_card_has_a_title_a_text_and_figures_to_show(write):
    deck = behind(cardrules.load(write(MARKET))).rules.deck
    coin, spy = (deck.faces[deck.find(name)] for name in ("copper coin", "Spy"))
    assert (coin.name, coin.title, deck.figures(coin)) == (
        "Copper_Coin",
        "Copper Coin",
        {"coins": "1", "weight": "0.5"},
    )
    assert spy.about == "Look at a hand"


@pytest.mark.parametrize(
    ("moves", "score", "sees"),
    [
        (["play medal"], 2, False),
        (["play spy"], 0, True),
        (["play twin", "double medal"], 4, False),
        (["play twin", "double spy"], 0, True),
    ],
)
def test_a_card_does_its_own_effect(write, moves, score, sees):
    hand = cardrules.load(write(MARKET)).new_table(1).deal("blank blank spy medal spy twin")
    for move in moves:
        hand.play(move)
    assert (hand.payoffs[1], all(hand.view(1).zones["P1.hand"])) == (score, sees)


def test_a_card_without_an_effect_does_nothing_and_none_can_do_its_own(write):
    game = cardrules.load(write(MARKET))
    hand = game.new_table(1).deal("spy spy spy medal blank twin")
    plain = hand.copy()
    plain.play("play blank")
    assert plain.payoffs == (0, 0)
    hand.play("play twin")
    with pytest.raises(cardrules.RulesError, match="'do_twice', which is running already"):
        hand.play("double twin")


def test_hundreds_of_effects_are_each_their_own(write):
    cards = ", ".join(f"c{n}: {{effect: e{n}}}" for n in range(200))
    steps = ", ".join(f"e{n}: dealer.score += {n}" for n in range(200))
    play = "deal 1 to pile\\ndo top(pile).effect"
    text = (
        f"players: 1\ngoal: high_score\nzones: {{pile: }}\ndeck: {{cards: {{{cards}}}}}\nsteps: {{{steps}}}\n"
    )
    game = cardrules.load(write(f'{text}phases: {{play: "{play}"}}'))
    assert [game.new_table(0).deal(f"c{n}").payoffs[0] for n in range(200)] == list(range(200))


def test_a_variant_changes_adds_and_removes_cards_and_a_list_replaces_them(write):
    write(MARKET, "market.yaml")
    changed = (
        "extends: market\nremove: [deck.cards.blank]\ndeck: {cards: {medal: {cost: 9}, gem: 2, twin: 0}}"
    )
    assert (
        cardrules.load(write(changed)).evaluate('"{count(stock)} {medal.cost} {medal.effect}"')
        == "10 9 honour"
    )
    write(deck_of("{cards: 1 to 9}"), "nine.yaml")
    assert cardrules.load(write("extends: nine\ndeck: {cards: [1 to 3]}")).evaluate("stock") == "1 2 3"


def test_do_gives_way_to_a_files_own(write):
    steps = "do\n    do when true\n    ask dealer:\n      stay: do\n      do n from 1 to 2: dealer.score += n"
    text = "use: standard_deck\nplayers: 1\ngoal: high_score\nsteps: {do: dealer.score += 5}\n"
    hand = cardrules.load(write(f"{text}phases:\n  play: |\n    {steps}")).new_table(1).deal()
    hand.play("do 2")
    assert hand.payoffs == (12,)


def test_play_shows_what_cards_say_and_counts_a_supply(write, rules):
    text = """
        players: 1
        deck: {cards: {Trade Wind: {copies: 20, cost: 5, about: Three miles}, penny: {copies: 30, coins: 1}}}
        zones: {supply: , bought: }
        phases:
          play: |
            move all from stock to supply
            ask dealer:
              buy card in supply: move card from supply to bought
    """
    told = " ".join(rules("play", write(text), "--hands=1", input="help\nbuy tra\n").stdout.split())
    assert "supply: Trade_Wind ×20 penny ×30" in told
    assert "1 Trade_Wind Cost 5. Three miles 2 penny Coins 1" in told
    assert "Trade Wind (20 cards): Cost 5. Three miles" in told and "P1 buys Trade_Wind" in told


def test_a_long_game_with_a_large_supply_stays_within_the_limit_of_steps(write):
    text = """
        players: 4
        goal: high_score
        deck: {cards: {k1 to k30: {copies: 20}}}
        zones: {supply: , bought: {per: player}}
        phases:
          play: |
            move all from stock to supply
            repeat 600 times:
              for p in players:
                ask p:
                  look card in supply where card.number > 1: p.score += 1
    """
    assert simulate(write(text), 1, seed=1, workers=1, engine="native")["payoff"]["mean"] == 600


def test_the_sheet_gives_each_cards_effect_or_its_text(write, rules):
    told = " ".join(rules("sheet", write(MARKET)).stdout.split())
    assert "Medal (1 card): Cost 2, effect: honour." in told
    assert "Spy (4 cards): Cost 4, kind: agent, sly. Look at a hand." in told
    assert "| honour(p, card): p.score += card.cost" in told


def test_a_stored_file_with_teams_and_a_spreadsheet_still_passes_its_example():
    result = cardrules.validate(Path(__file__).parents[1] / "frozen" / "listed" / "rules.yaml", strict=True)
    assert result["findings"] == []


@pytest.mark.parametrize(
    ("cards", "expression", "gives"),
    [
        ("{1 to 30: {oxen: 1}, '5, 15 25': {oxen: 2}}", "sum(card.oxen for card in stock)", "33"),
        ("{Gold: 1, Mine: 1, Gold Mine: 1}", "count(stock)", "3"),
        ("[0-0, 0-1, 1-1]", "count(stock)", "3"),
        ("1 to 104", "stock has [55] and stock has [3 4]", "true"),
    ],
)
def test_names_that_are_numbers_or_have_spaces(write, cards, expression, gives):
    assert cardrules.load(write(deck_of(f"{{cards: {cards}}}"))).evaluate(expression) == gives


def test_a_card_named_by_a_number_is_moved(write):
    path = write("""
        players: 1
        deck: {cards: 1 to 9}
        zones: {pile: {}}
        phases: {play: "move [7] from stock to pile"}
    """)
    assert cardrules.load(path).new_table(1).deal().view(0).zones["pile"] == ("7",)


STRIPPED = "{traits: {rank: [1, 2, big]}, cards: {joker: {rank: big, %s}}, only: '%s'}"


def test_a_card_that_is_listed_by_name_and_left_out_by_only_is_warned_of(write):
    path = write(deck_of(STRIPPED % ("", "card.rank < big")))
    with pytest.warns(UserWarning, match="'joker' is listed here, but the deck's 'only' leaves it out"):
        assert cardrules.load(path).evaluate("stock") == "1 2"
    assert [finding["code"] for finding in cardrules.validate(path)["findings"]] == ["unused"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("deck", "stock"),
    [
        (STRIPPED % ("", "card.rank < big or card == [joker]"), "1 2 joker"),
        (STRIPPED % ("", "card.rank < big and card != [joker]"), "1 2"),
        (STRIPPED % ("extra: yes", "not card.extra"), "1 2 big"),
        (STRIPPED % ("copies: 0", "card.rank > 1"), "2 big"),
        ("{cards: {a: {seats: 2}, b: {seats: 3}}, only: card.seats <= count(players)}", "a"),
        ("{cards: {1 to 3: , 1: {ox: 2}}, only: card.number > 1}", "2 3"),
    ],
)
def test_an_only_that_is_meant_for_listed_cards_is_not_warned_of(write, deck, stock):
    assert cardrules.load(write(deck_of(deck))).evaluate("stock") == stock


@pytest.mark.parametrize(
    ("deck", "shown"),
    [
        ("traits: {c: [blue], n: [2]}, written: '{c}{n}', letters: {blue: B}", "B2"),
        (
            "traits: {n: [king], c: [spades]}, written: '{n}{c}', letters: {king: K}, symbols: {spades: ♠}",
            "K♠",
        ),
        ("traits: {n: [10], c: [spades]}, written: '{n}{c}', letters: {10: T}, symbols: {spades: ♠}", "10♠"),
        (
            "traits: {a: [one], b: [red], c: [oval], d: [open]}, letters: {red: R}, symbols: {oval: O}",
            "one-R-O-open",
        ),
    ],
)
def test_a_card_is_told_by_a_name_that_can_be_typed(write, rules, deck, shown):
    path = write(f"players: 1\ndeck: {{{deck}}}\nzones: {{pile: }}\nphases: {{play: deal 1 to pile}}")
    assert f"gets {shown}\n" in rules("run", path, "--hands=1").stdout
    assert cardrules.load(path).evaluate(f"stock has [{shown}]") == "true"


def test_a_card_keeps_its_own_name_where_a_value_has_it_too(write):
    cards = "{cards: {Mill: {partner: Baker}, Miller: {partner: Mill}, Old Hand: {partner: Mill}}}"
    faces = behind(cardrules.load(write(deck_of(cards)))).rules.deck.faces[1:]
    assert [(f.title, f.pretty) for f in faces] == [
        ("Mill", "Mill"),
        ("Miller", "Miller"),
        ("Old Hand", "Old_Hand"),
    ]


@pytest.mark.parametrize(
    ("key", "listed", "ranked", "warned"),
    [
        ("cost", "10 2 X Y", "2 10 X Y", []),
        ("cost", "10 X 2.5 Y -1", "-1 X 2.5 Y 10", []),
        ("cost", "$10 $2 X Y", "$2 $10 X Y", []),
        ("bonus", "+10 +2 0 X Y", "0 +2 +10 X Y", []),
        ("sign", "1 9 skip +2 wild", "1 9 skip +2 wild", []),
        ("value", "9 10 J Q K A 2", "9 10 J Q K A 2", []),
        ("rank", "9 10 page knight 1", "9 10 page knight 1", []),
        ("rank", "10 2 J Q", "10 2 J Q", ["ambiguous"]),
    ],
)
@pytest.mark.filterwarnings("ignore:.*go as listed")
def test_numbers_among_words_rank_by_size_unless_they_are_ranks(write, key, listed, ranked, warned):
    write("\n".join([f"name,{key}", *(f"c{n},{cell}" for n, cell in enumerate(listed.split()))]), "cards.csv")
    game = cardrules.load(write(deck_of("{cards: cards.csv}")))
    cards = [f"c{listed.split().index(cell)}.{key}" for cell in ranked.split()]
    assert game.evaluate(" and ".join(f"{a} < {b}" for a, b in pairwise(cards))) == "true"
    assert [finding.code for finding in behind(game).rules.findings] == warned
