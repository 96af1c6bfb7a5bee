"""What a library or a built-in might assume of a game: it is right in the other case too, or says so."""

import json
import random
import warnings
from collections import Counter
from itertools import combinations, pairwise, product
from pathlib import Path

import pytest
from simulating import compare, simulate

import cardrules
from cardrules.reading.bundle import bundled
from cardrules.table.game import behind
from cardrules.table.queries import ranker

RANKS = "23456789TJQKA"
SOLO = "use: [standard_deck]\nplayers: 1\nzones:\n  pile:\nphases:\n  play: |\n"

pytestmark = pytest.mark.usefixtures("few_playouts")


def findings(path):
    return cardrules.validate(path)["findings"]


def five_cards(cards):
    """A poker hand's strength, from the rules of the game alone."""
    held = Counter(RANKS.index(card[0]) for card in cards)
    ranks, shape = sorted(held, key=lambda r: (held[r], r), reverse=True), sorted(held.values(), reverse=True)
    ranks = [3, 2, 1, 0, -1] if ranks == [12, 3, 2, 1, 0] else ranks
    straight, flush = len(ranks) == 5 and ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
    if shape == [5] or (straight and flush) or shape in ([4, 1], [3, 2]):
        return [9 if shape == [5] else 8 if straight else 3 + shape[0], *ranks]
    if flush:
        return [5, *(ranks if straight else sorted(held.elements(), reverse=True))]
    return [4 if straight else {3: 3, 2: 5 - len(ranks), 1: 0}[shape[0]], *ranks]


def test_poker_hands_from_several_decks_rank_as_their_best_five(write):
    game = behind(cardrules.load(write("extends: five_card_draw\ndeck: {copies: 3}")))
    rank, chance = ranker(game, game.rules.names.globals["poker"]), random.Random(1)
    deck = [r + s for r in "2345679A" for s in "sh"] * 3
    hands = [chance.sample(deck, chance.choice([5, 6, 7, 7, 10])) for _ in range(400)]
    hands += [chance.sample(["As", "Ah", "2s", "2h"] * 3, 9) for _ in range(10)]
    ranked = sorted(
        (
            max(map(five_cards, combinations(hand, 5))),
            rank(list(map(game.rules.deck.find, hand))).strength,
            hand,
        )
        for hand in hands
    )
    assert {strength[0] for strength, _, _ in ranked} == set(range(10))
    for (a, ours_a, hand_a), (b, ours_b, hand_b) in pairwise(ranked):
        assert (a < b, a == b) == (ours_a < ours_b, ours_a == ours_b), (hand_a, hand_b)


def test_two_flushes_make_no_straight_flush_between_them():
    cards = "[5s 6s 7s Js Ks 8h 9h 2h 3h Ah]"
    assert cardrules.load("five_card_draw").evaluate(f"poker({cards})") == "a flush, A high"


def test_a_joker_that_poker_knows_nothing_of_is_warned_of(write):
    text = "extends: five_card_draw\ndeck: {extras: {joker: 2}}\n"
    assert [(f["code"], f["line"]) for f in findings(write(text))] == [("no-trait", 2)]
    text += "rankings:\n  poker(cards):\n    classes:\n      lucky:\n        before: flush\n"
    assert findings(write(text + "        when: cards has [joker]")) == []


def test_an_ace_is_kept_when_its_twin_is_discarded(write):
    path = write("""
        extends: five_card_draw
        deck: {copies: 2}
        examples:
          twins:
            players: 2
            options: {four_with_an_ace: true}
            cards: {P1: As As 2c 7d 9h}
            moves: check, check, discard 2c, discard 7d, discard 9h, discard As
            expect: count(muck) == 4
    """)
    assert findings(path) == []


@pytest.mark.parametrize(
    "by",
    ["lowest poker(cards)", "lowest made", 'lowest made as "lower", then highest count(cards) as "more"'],
)
def test_a_rank_can_be_ranked_by(write, by):
    text = "extends: five_card_draw\nrankings:\n  low(cards):\n    with: {made: poker(cards)}\n"
    text += f"    by: {by}\n"
    game = cardrules.load(write(text + "phases:\n  showdown: award(low)"))
    hands = [
        "7s 5h 4d 3c 2c",
        "7s 6h 4d 3c 2c",
        "2s 2h Ad Kc Qc",
        "As Ks Qs Js 8s",
        "As Ks Qs Js 9s",
        "2s 2h 2d 3c 3s",
    ]
    pairs = pairwise(hands)
    assert game.evaluate(" and ".join(f"low([{a}]) > low([{b}])" for a, b in pairs)) == "true"
    if "then" in by:
        assert game.evaluate(f"why(low([{hands[3]}]), low([{hands[4]}]))") == "lower"
        assert game.evaluate(f"why(low([{hands[3]}]), low([{hands[3]} 2c]))") == "more"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sum(count(runs([2s 3s 4s 5s].rank, n)) for n from 3 to 5)", "3"),
        ("sum(count(runs([As 2s 3s].rank, n, A)) for n from 3 to 70)", "1"),
        ("sum(count(shared([2s 2h 2d 3s 3h 4s].rank, n)) * n for n from 1 to 20)", "10"),
        ("count(m from 1 to 31 where m mod 2 == 0)", "15"),
        ("highest(m from 1 to 31 where m mod 7 == 0)", "28"),
        ("place(4, [2s 4s 9s].rank) + 10 * place(5, [2s 4s 9s].rank)", "42"),
        ("closest([Ks Kd Qd 3c]) == bust", "false"),
    ],
)
def test_a_value(expression, value):
    assert cardrules.load("black_rat").evaluate(expression) == value


@pytest.mark.parametrize(("last", "note"), [("3c", "33: Black Rat!"), ("9c", "39: bust"), ("2c", "32")])
def test_a_black_rat_hands_note(last, note):
    hand = cardrules.load("black_rat", 3).new_table(1).deal(f"Ks 2s 2h Kd 3s 3h Qd {last}")
    for move in ["hit", "stand", "stand", "ante", "ante"] * 2:
        hand.play(move)
    assert hand.view(0).notes["P1.hand"] == note


IDLE = "extends: black_rat\nvalues:\n  merging: false\n  never_called: unwon_pot == merge\nexamples:\n"


def test_setting_an_option_that_nothing_reads_is_warned_of(write):
    path = write(IDLE + "  x: {expression: never_called, gives: false}")
    game, quick = cardrules.load(path), {"hands": 1, "engine": "python", "workers": 1}
    for call in (
        lambda: cardrules.load(path, options={"unwon-pot": "merge"}),
        lambda: simulate(game, options={"unwon_pot": "merge"}, **quick),
        lambda: compare(game, vary={"unwon_pot": ["merge", "rollover"]}, **quick),
    ):
        with pytest.warns(UserWarning, match="nothing in these rules reads the option 'unwon_pot'"):
            call()
    path = write(IDLE + "  x: {expression: never_called, gives: true}\nset: {unwon_pot: merge}")
    assert [(f["code"], f["line"]) for f in findings(path)] == [("unused", 7)]


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled("", "variants"))
def test_every_option_of_a_bundled_game_is_read(name):
    with warnings.catch_warnings(record=True, action="always") as warned:
        cardrules.load(name, options=cardrules.load(name).options)
    assert [str(warning.message) for warning in warned] == []


@pytest.mark.parametrize(
    ("game", "expression", "wanted"),
    [
        ("bruise_rat", "score([black-blob-? blue-square-4])", "a player"),
        ("five_card_draw", "poker(dealer)", "cards"),
    ],
)
def test_a_wrong_argument_to_a_bundled_value_is_one_error_at_the_argument(game, expression, wanted):
    with pytest.raises(cardrules.RulesError) as raised:
        cardrules.load(game).evaluate(expression)
    (finding,) = raised.value.findings
    assert (finding.span.text, finding.hint.partition(" here")[0]) == (
        expression[6:-1],
        f"'{expression[:5]}' takes {wanted}",
    )


def test_a_counted_loop_is_too_long_and_not_endless(write):
    (finding,) = findings(write(SOLO + "    repeat 200000 times:\n      dealer.score += count(pile) + 1"))
    assert (finding["code"], finding["line"]) == ("too-large", 7)
    assert "too long" in finding["message"] and "a round of a loop is a step" in finding["hint"]


def test_eighty_blocks_fit_inside_one_another_with_a_question_after_each(write):
    ifs = "".join(f"    {' ' * i}if hand_number > 0:\n" for i in range(80))
    rest = "".join(f"    {' ' * i}wait\n" for i in range(80, 0, -1))
    path = write(
        f"{SOLO}{ifs}{' ' * 84}deal 1 to pile\n{rest}steps:\n  wait: |\n    ask dealer:\n      a\n      b"
    )
    hand = cardrules.load(path).new_table(1).deal()
    while not hand.over:
        hand.play("a")
    assert (len(hand.moves), len(hand.view(0).zones["pile"])) == (80, 1)


def test_a_note_may_read_its_own_zone_by_name_and_no_other_hidden_one(write):
    def note(text):
        return write(f'extends: five_card_draw\nzones: {{hand: {{note: "{{count(({text}).rank)}}"}}}}')

    hand = (
        cardrules.load(note("owner.hand"), 2)
        .new_table(0)
        .deal(["As", "2c", "Ah", "3c", "Ad", "4c", "Ac", "5c"])
    )
    assert (hand.view(0).notes["P1.hand"], "P1.hand" in hand.view(1).notes) == ("2", False)
    for hidden in ("left_of(owner).hand", "dealer.hand", "owner.discards"):
        assert [f["code"] for f in findings(note(hidden))] == ["hidden"]


def test_only_a_library_that_needs_a_zone_may_replace_its_note(write):
    library = "library: true\nzones: {hand: {note: mine}}\n"
    path = write("extends: five_card_draw\nuse: [notes]")
    write(library, "notes.yaml")
    assert [f["code"] for f in findings(path)] == ["conflict"]
    write(library + "needs: {hand: a zone}", "notes.yaml")
    assert cardrules.load(path).new_table(0).deal().view(0).notes["P1.hand"] == "mine"
    path = write("extends: five_card_draw\nuse: [notes]\nzones: {hand: {note: ours}}")
    assert cardrules.load(path).new_table(0).deal().view(0).notes["P1.hand"] == "ours"


@pytest.mark.parametrize(
    "ways",
    [
        {"A": [1, 11], "K": range(1, 12)},
        {"A": [0, 4, 8], "K": [1, 7]},
        {"A": [1, 11], "K": [0, 2, 4], "Q": [-1, 2]},
        {"A": [1, 11], "K": [1, 2, 3], "Q": [0, 5], "J": [2, 4]},
    ],
)
def test_each_total_is_met_once(write, ways):
    rows = ", ".join(f"{rank}: {' or '.join(map(str, values))}" for rank, values in ways.items())
    values = f"values:\n  points(card): {{{rows}, other: 0}}\n  total(cards): sum(points(c) for c in cards)"
    game = cardrules.load(write(f"{SOLO}    deal 1 to pile\n{values}"))
    for cards in ("As Ks", "2s", "As Ah Qs", "As Ah Ad Ks Kh Qs Qh Js"):
        totals = set(map(sum, product(*(ways.get(card[0], [0]) for card in cards.split()))))
        told = game.evaluate(f'"{{count(total([{cards}]))}} {{sum(t for t in total([{cards}]))}}"')
        assert told == f"{len(totals)} {sum(totals)}"


@pytest.mark.parametrize(
    ("cards", "left"),
    [
        ("pile - top(pile)", "As Kd As Kd"),
        ("pile - top(pile, 2)", "As Kd As"),
        ("pile - [As]", "Kd Kd"),
        ("pile - top(pile, 9)", ""),
        ("pile - one copy of [As]", "Kd As Kd As"),
        ("pile - one copy of [As Kd As Qh]", "Kd As"),
        ("pile - one copy of [Kd Kd Kd] + [Kd]", "As As As Kd"),
        ("pile - one copy of none", "As Kd As Kd As"),
    ],
)
def test_copies_stay_unless_their_kind_is_taken_out(write, cards, left):
    steps = f"    deal 5 to pile\n    for card in {cards}: move card from pile to out_of_play\n"
    text = SOLO.replace("  pile:", "  pile:\n  out_of_play:") + steps + "deck: {copies: 3}"
    hand = cardrules.load(write(text)).new_table(1).deal("As Kd As Kd As")
    assert " ".join(hand.view(0).zones["out_of_play"]) == left


def test_one_copy_of_takes_no_name_from_a_file():
    game = cardrules.load(Path(__file__).parents[1] / "frozen" / "one_copy.yaml")
    assert game.new_table(1).deal("As Kd As Kd As").payoffs == (431,)


@pytest.mark.parametrize(
    ("game", "example"),
    [
        (
            "gin_rummy",
            "cards: {P1: As 2s 3s 7h 8h 9h Jh 6c 6c 5d, pile: Th}, moves: 'take Th, cannot knock 6c'",
        ),
        (
            "gin_rummy",
            "cards: {P1: As 2s 3s 3s 7h 8h 9h Qc Qd Kd, P2: 4d 5d 6d 6d Kc Ks 2h 2c 9c 9d, pile: Qh}, "
            "moves: 'take Qh, knock Kd', expect: [pips(P1.hand) == 3, pips(P2.hand) == 48]",
        ),
        (
            "rummy",
            "cards: {P1: As 2s 3s 4s 5s 6s 7s 8s 9s Kd, pile: Kd}, "
            "moves: 'take Kd, lay As 2s 3s 4s 5s 6s 7s 8s 9s', expect: [pips(P1.hand) == 10]",
        ),
    ],
)
def test_the_rummies_keep_a_cards_copy_in_hand(write, game, example):
    assert not findings(write(f"extends: {game}\ndeck: {{copies: 2}}\nexamples: {{twins: {{{example}}}}}"))


def test_a_refill_leaves_one_card_but_an_old_record_replays_as_it_was_played(rules, write):
    steps = (
        "    deal 3 to pile\n    move pile - top(pile) from pile to stock\n    dealer.score += count(pile)\n"
    )
    text = SOLO.replace("use: [standard_deck]", "goal: high_score\ndeck: {cards: {a: 3}}") + steps
    assert cardrules.load(write(text)).new_table(1).deal().payoffs == (1,)
    start = json.loads(
        (Path(__file__).parents[1] / "frozen" / "topmost_copy.jsonl").read_text().splitlines()[0]
    )
    start["rules"]["files"]["rules.yaml"] = text
    hand = {"hand": 1, "cards": ["a"] * 3, "result": {"winners": [0], "scores": [3]}}
    assert (
        "scores 3" in rules("replay", write(f"{json.dumps(start)}\n{json.dumps(hand)}\n", "old.jsonl")).stdout
    )
