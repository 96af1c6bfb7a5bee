"""Poker's house rules against a referee that tries every hand, alone and in every combination."""

import random
import warnings
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations

import pytest
from marks import mostly_slow
from simulating import simulate

import cardrules
from cardrules.table.game import behind
from cardrules.table.queries import ranker

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
CLASSES = "high_card pair two_pair three_of_a_kind straight flush full_house four_of_a_kind".split()  # noqa: SIM905
CLASSES += ["straight_flush", "five_of_a_kind"]
SHAPES = {(2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7, (5,): 9}


# ---------------------------------------------------------------- the referee


def by_shape(values):
    held = Counter(values)
    shape = tuple(sorted((n for n in held.values() if n > 1), reverse=True))
    return SHAPES.get(shape, 0), sorted(held, key=lambda value: (held[value], value), reverse=True)


def high(ranks, is_suited, order):
    kind, values = by_shape(order.index(rank) for rank in ranks)
    if len(values) == 5:
        values = [3, 2, 1, 0, -1] if values == [len(order) - 1, 3, 2, 1, 0] else values
        is_straight = values[0] - values[4] == 4
        kind = 8 if is_straight and is_suited else 5 if is_suited else 4 if is_straight else 0
    return {5: 6, 6: 5}.get(kind, kind) if order != RANKS else kind, values


def low(ranks, is_suited, order):
    kind, values = by_shape(("A" + RANKS).index(rank) + 1 for rank in ranks)
    return -kind, [-value for value in values]


@cache
def with_stand_ins(judge, ranks, is_suited, wilds, order):
    """Suits matter only to a flush, so each stand-in takes the suit that helps."""
    return max(judge(ranks + more, is_suited, order) for more in combinations_with_replacement(order, wilds))


def best(judge, hands, wild, order=RANKS):
    def rank(five):
        own = [card for card in five if card not in wild]
        ranks, is_suited = tuple(sorted(card[0] for card in own)), len({card[1] for card in own}) < 2
        return with_stand_ins(judge, ranks, is_suited, len(five) - len(own), order)

    return max(map(rank, hands))


def any_five(cards):
    return list(combinations(cards, min(5, len(cards))))


def qualifies(rank, order):
    return rank[0] == 0 and len(rank[1]) == 5 and -rank[1][0] <= (8 if order == RANKS else 9)


def shares(amount, ranks):
    winners = [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
    return Counter({seat: (amount + len(winners) - 1 - n) // len(winners) for n, seat in enumerate(winners)})


def payoffs(stakes, hands, wild, order, libraries):
    won, below = Counter(), 0
    highs, lows = ([best(judge, own, wild, order) for own in hands] for judge in (high, low))
    for level in sorted(set(stakes)):
        seats = [seat for seat, stake in enumerate(stakes) if stake >= level]
        layer, below = (level - below) * len(seats), level
        able = {s: lows[s] for s in seats if "lowball" in libraries or qualifies(lows[s], order)}
        half = layer if "lowball" in libraries else layer // 2 if "high_low" in libraries and able else 0
        won += shares(half, able) + shares(layer - half, {seat: highs[seat] for seat in seats})
    return [won[seat] - stake for seat, stake in enumerate(stakes)]


# ---------------------------------------------------------------- rankings

WILD = {
    "jokers": ("deck: {extras: {joker: 7}}", ["joker"] * 7),
    "deuces": ("values: {is_wild(card): card.rank == 2}", DECK[:4]),
    "threes_and_nines": ('values: {is_wild(card): "[3 9] has card.rank"}', DECK[4:8] + DECK[28:32]),
    "one_eyed_jacks": ('values: {is_wild(card): "[Js Jh] has card"}', ["Js", "Jh"]),
}


def ranking(path, name):
    game = behind(cardrules.load(path))
    rank = ranker(game, game.rules.names.globals[name])
    return lambda cards: rank([game.rules.deck.find(card) for card in cards])


def sample(chance, deck, wild, size, hands):
    """Few ranks and few suits make the rare classes common."""
    deck = [card for card in deck if card not in wild]
    pools = [deck, deck[:16] + deck[-4:], deck[::2], deck[-20:], deck[:4] + deck[-8:], deck[::4]]
    for _ in range(hands):
        wilds = min(chance.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6]), len(wild), size)
        cards = chance.sample(wild, wilds) + chance.sample(chance.choice(pools), size - wilds)
        yield chance.sample(cards, size)


def assert_same_order(ours, theirs):
    pairs = {
        (rank.strength, (kind, tuple(values))) for rank, (kind, values) in zip(ours, theirs, strict=True)
    }
    assert [other for _, other in sorted(pairs)] == sorted({other for _, other in pairs})
    assert len(pairs) == len({own for own, _ in pairs})


@pytest.mark.parametrize("hands", [40, pytest.param(2500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", WILD)
def test_wild_cards_agree_with_trying_every_stand_in(write, kind, hands):
    path = write(
        f"extends: limit_holdem\nuse: [wild_cards, high_low]\nset: {{qualifier: 0}}\n{WILD[kind][0]}"
    )
    poker, low_hand, wild = ranking(path, "poker"), ranking(path, "low_hand"), WILD[kind][1]
    chance, classes = random.Random(1), set()
    for sizes in ([1], [2], [3], [4], [5, 6, 7, 8, 9]):
        cards = [each for size in sizes for each in sample(chance, DECK, wild, size, hands)]
        ours, theirs = list(map(poker, cards)), [best(high, any_five(each), wild) for each in cards]
        assert [rank.class_name for rank in ours] == [CLASSES[number] for number, _ in theirs]
        assert_same_order(ours, theirs)
        assert_same_order(map(low_hand, cards), [best(low, any_five(each), wild) for each in cards])
        classes |= {rank.class_name for rank in ours}
    assert classes == set(CLASSES)


@pytest.mark.parametrize("hands", [150, pytest.param(5000, marks=pytest.mark.slow)])
def test_wild_cards_keep_the_order_of_a_short_deck(write, hands):
    poker = ranking(write(f"extends: short_deck_holdem\nuse: [wild_cards]\n{WILD['jokers'][0]}"), "poker")
    cards = list(sample(random.Random(2), DECK[16:], WILD["jokers"][1], 7, hands))
    assert_same_order(map(poker, cards), [best(high, any_five(each), ["joker"], RANKS[4:]) for each in cards])


def test_a_hand_is_told_with_its_wild_cards(write):
    game = cardrules.load(write(f"extends: five_card_draw\nuse: [wild_cards]\n{WILD['deuces'][0]}"))
    told = {
        "Ah Kh 9h 4h 2c": "a flush, A high, with 2c wild",
        "2c 2d 2h 2s": "four aces, with 2c 2d 2h 2s wild",
        "As 3d 4d 5c 2h": "a straight, 5 high, with 2h wild",
        "9s 9h Kd Kc 2h": "a full house, kings over nines, with 2h wild",
        "9s 9h Kd Kc 3h": "two pair, kings and nines",
    }
    assert {cards: game.evaluate(f"poker([{cards}])") for cards in told} == told


def test_a_low_is_told_from_its_top_card_down(write):
    game = cardrules.load(write("extends: five_card_draw\nuse: [lowball]\ndeck: {extras: {joker: 1}}"))
    told = {
        "joker 2c 3d 7h 4s": "7-4-3-2-A low",
        "Ac": "A low",
        "Ac Ad Kc Kd 5s": "two pair, kings and aces, for low",
        "Ac Ad Ah 5d 5s": "a full house, aces over fives, for low",
    }
    assert {cards: game.evaluate(f"low_hand([{cards}])") for cards in told} == told


# ---------------------------------------------------------------- whole hands

BASES = ["limit_holdem", "no_limit_holdem", "short_deck_holdem", "five_card_draw", "seven_card_stud"]
BASES += ["omaha_hi_lo", "baseball", "follow_the_queen"]
ALL = ["holdem", "wild_cards", "high_low", "two_from_hand"]
BUILT_IN = {"omaha_hi_lo": ["high_low", "two_from_hand"]}


def combinations_for(base):
    for split in [[]] if base == "omaha_hi_lo" else ([], ["high_low"], ["lowball"]):
        for two in [[]] if base in ("omaha_hi_lo", "five_card_draw") else ([], ["two_from_hand"]):
            for wild in [[]] if base in BASES[-2:] else ([], ["wild_cards"]):
                for limit in ([], ["pot_limit"]):
                    yield "+".join([base, *split, *two, *wild, *limit])


def variant(write, base, libraries):
    wild = "values: {is_wild(card): card.rank == 7}" * ("wild_cards" in libraries)
    return write(f"extends: {base}\nuse: [{', '.join(libraries)}]\n{wild}")


def wild_cards_in(base, libraries, up_cards):
    ranks = {"baseball": "39", "follow_the_queen": "Q"}.get(base, "7" * ("wild_cards" in libraries))
    if base == "follow_the_queen":
        ranks += "".join([after[0] for card, after in pairwise([*up_cards, "Q"]) if card[0] == "Q"][-1:])
    return [card for card in DECK if card[0] in ranks]


def assert_pays_as_the_referee(game, base, libraries, chance):
    """Everyone calls to the end, and the short stacks make side pots."""
    stacks = [chance.choice([1, 2, 3, 5, 200]) for _ in range(game.players - 2)] + [200, 200]
    hand = game.new_table(chance.randrange(10**6), chance.sample(stacks, len(stacks))).deal()
    while not hand.over:
        legal = hand.legal_moves()
        seen = [
            hand.view((seat + 1) % game.players).zones[f"P{seat + 1}.hand"] for seat in range(game.players)
        ]
        hand.play(next(m for m in ("post", "draw", "bet 2", "bet", "call", "check") if m in legal))
    zones, stakes = hand.view(0).zones, [0] * game.players
    for event in (event for event in hand.events if event.kind == "pay" and event.target == "table_pot"):
        stakes[int(event.source[1:]) - 1] += event.amount
    board, hands = zones.get("board", ()), []
    for seat, known in enumerate(seen):
        cards, ups = zones[f"P{seat + 1}.hand"], tuple(filter(None, known))
        twos = combinations([card for card in cards if card not in ups], 2)
        by_twos = [two + three for two in twos for three in combinations((*ups, *board), 3)]
        hands.append(by_twos if "two_from_hand" in libraries else any_five((*cards, *board)))
    dealt = (card for event in hand.events if event.kind == "deal" for card in event.cards)
    wild = wild_cards_in(base, libraries, [card for card in dealt if any(card in known for known in seen)])
    order = RANKS[4:] if base == "short_deck_holdem" else RANKS
    assert list(hand.payoffs) == payoffs(stakes, hands, wild, order, libraries)


QUICK = [
    "limit_holdem+wild_cards",
    "no_limit_holdem+high_low",
    "short_deck_holdem+high_low+two_from_hand+wild_cards",
    "five_card_draw+lowball+wild_cards",
    "seven_card_stud+high_low+two_from_hand+wild_cards+pot_limit",
    "omaha_hi_lo+wild_cards",
    "baseball",
    "follow_the_queen+high_low",
]


@pytest.mark.parametrize(
    "name", mostly_slow([name for base in BASES for name in combinations_for(base)], *QUICK)
)
def test_the_libraries_combine(write, name, request):
    (base, *libraries), chance = name.split("+"), random.Random(name)
    path = variant(write, base, chance.sample(libraries, len(libraries)))
    game = cardrules.load(path, {"seven_card_stud": 8, "baseball": 7}.get(base, 5))
    for _ in range(10 if request.node.get_closest_marker("slow") else 3):
        assert_pays_as_the_referee(game, base, libraries + BUILT_IN.get(base, []), chance)
    assert simulate(game, 2, seed=1, engine="python", workers=1)["hands"] == 2


@pytest.mark.parametrize(
    "order", mostly_slow(list(map("+".join, permutations(ALL))), "+".join(ALL), "+".join(ALL[::-1]))
)
def test_the_order_of_use_does_not_matter(write, order):
    game = cardrules.load(
        write(f"""
            use: [{order.replace("+", ", ")}]
            chips: 200
            values: {{early_bet: 2, late_bet: 4, is_wild(card): card.rank == 7}}
        """)
    )
    hand = game.new_table(0).deal(["As", "Kd", "7h", "Kc", "2d", "3d", "8d"])
    hand.play("call")
    hand.play("check")
    assert hand.view(0).notes["P1.hand"] == "a pair of aces, with 7h wild; 8-4-3-2-A low"
    assert_pays_as_the_referee(game, "limit_holdem", ALL, random.Random(1))


def test_in_stud_a_joker_in_the_hole_plays_beside_its_twin(write):
    path = write("extends: seven_card_stud\nuse: [two_from_hand, wild_cards]\ndeck: {extras: {joker: 2}}")
    hand = cardrules.load(path, 2).new_table(0).deal(["joker", "3c", "Ks", "4c", "joker", "9d"])
    assert hand.view(0).notes["P1.hand"].startswith("three kings")


def test_omaha_with_ten_side_pots_stays_within_the_limit_on_steps(write):
    game = cardrules.load(variant(write, "omaha_hi_lo", ["wild_cards"]), 10)
    hand = game.new_table(1, list(range(10, 70, 6))).deal()
    while not hand.over:
        hand.bot_move()
        hand.play(next(move for move in ("raise", "bet", "call", "check") if move in hand.legal_moves()))
    assert sum(event.kind == "show" for event in hand.events) == 10


@pytest.mark.parametrize(("base", "cards"), [("kuhn_poker", "Js Ks"), ("leduc_poker", "Js Qs Kh")])
def test_the_model_games_play_low_and_split(write, base, cards):
    def result(text):
        hand = (
            cardrules.load(write(f"extends: {base}\n{text}"), options={"ante": 2})
            .new_table(0)
            .deal(cards.split())
        )
        while not hand.over:
            hand.play("check")
        return list(hand.payoffs)

    assert result("use: [high_low]") == [-2, 2]
    assert result("use: [high_low]\nset: {qualifier: 0}") == [0, 0]
    assert result("use: [lowball]") == [2, -2]
    ranked = "phases: {showdown: award(poker)}\nvalues:\n  is_wild(card): card.rank == J\n"
    assert result(
        f"use: [wild_cards]\n{ranked}" + "  playing_cards(p): p.hand + board" * ("leduc" in base)
    ) == [2, -2]


@pytest.mark.parametrize(
    ("base", "libraries", "more", "said"),
    [
        ("leduc_poker", "wild_cards", "values: {is_wild(card): card.rank == J}", "nothing in the play"),
        ("kuhn_poker", "wild_cards", "values: {is_wild(card): card.rank == J}", "nothing in the play"),
        ("leduc_poker", "wild_cards, high_low", "values: {is_wild(card): card.rank == J}", "by 'leduc'"),
        ("kuhn_poker", "high_low, wild_cards", "values: {is_wild(card): card.rank == J}", "by 'high_card'"),
        ("limit_holdem", "wild_cards", "", "'is_wild' holds for no card"),
        ("short_deck_holdem", "wild_cards", WILD["deuces"][0], "'is_wild' holds for no card"),
        (
            "five_card_draw",
            "wild_cards",
            f"{WILD['deuces'][0]}\n{WILD['jokers'][0]}",
            "not wild, but a blank",
        ),
        ("five_card_draw", "high_low", WILD["jokers"][0], "not wild, but a blank"),
        ("five_card_draw", "two_from_hand", "", "needs the game to define 'board'"),
        ("omaha_hi_lo", "lowball", "", "'high_low' and 'lowball' both change"),
    ],
)
def test_a_combination_that_would_do_nothing_says_so(write, base, libraries, more, said):
    with (
        pytest.raises((UserWarning, cardrules.RulesError), match=said),
        warnings.catch_warnings(action="error"),
    ):
        cardrules.load(write(f"extends: {base}\nuse: [{libraries}]\n{more}"))


def test_the_bots_hold_on_to_wild_cards(write):
    draw = cardrules.load(variant(write, "five_card_draw", ["wild_cards"]), 2)
    hand = draw.new_table(0).deal(["7c", "2c", "9d", "3c", "Jh", "4c", "Qs", "5c", "3d", "Kc"])
    for move in ("check", "check", None, None, None):
        hand.play(move or hand.bot_move())
    assert hand.moves[2:] == ("discard 3d", "discard 9d", "discard Jh")
    holdem = cardrules.load(variant(write, "limit_holdem", ["wild_cards"]), 2)
    assert holdem.new_table(0).deal(["2c", "7d", "3c", "Kh"]).bot_move() == "raise"


def test_the_sheet_names_the_wild_cards_and_no_rule_that_is_as_usual(rules, write):
    sheet = " ".join(rules("sheet", variant(write, "limit_holdem", ["wild_cards"])).output.split())
    house_rules, rest = sheet.split("What you need")
    assert "A card is wild if it is 7♣, 7♦, 7♥ or 7♠." in house_rules
    assert "Full house" not in house_rules
    assert "Five of a kind Five of one rank." in rest
    assert "rule file" not in sheet
