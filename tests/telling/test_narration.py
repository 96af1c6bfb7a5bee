import subprocess
import sys

import pytest
from marks import mostly_slow

from cardrules.reading.bundle import bundled
from cardrules.telling.narration.phrases import third_person

GAME = """
format: 1
name: "[bold]Plain"
use: [standard_deck]
players: 3
chips: 10
goal: chips
zones:
  hand: {per: player, seen_by: owner}
  middle: {seen_by: everyone}
pots:
  pot: {carries_over: true}
  side_pot: {carries_over: true}
phases:
  play: |
"""


@pytest.fixture
def told(rules):
    """The sentences of one hand at 80 columns, without the names of the phases."""

    def tell(*args):
        result = rules("run", *args, "--seed=1", "--hands=1", env={"COLUMNS": "80"})
        assert result.exit_code == 0, result.stderr
        lines = result.stdout.split("\n\n")[1].splitlines()[1:]
        indent = len(lines[-1]) - len(lines[-1].removeprefix("Result").lstrip())
        return [line[indent:] for line in lines]

    return tell


@pytest.mark.parametrize(
    ("verb", "said"),
    [("hit", "hits"), ("pass", "passes"), ("try", "tries"), ("play", "plays"), ("go out", "goes out")],
)
def test_a_moves_word_becomes_a_verb(verb, said):
    assert third_person(verb) == said


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ("for p in players: pay 2 from p to pot", ["P1, P2 and P3 pay 2 each into the pot"]),
        ("repeat 2 times: pay 1 from dealer to pot", ["P3 pays 1 into the pot"] * 2),
        ("pay 1 from dealer to left_of(dealer)", ["P3 pays 1 to P1"]),
        (
            "deal 2 to middle; move [Kd] from middle to stock; deal 1 from middle to dealer.hand",
            ["The middle gets A♠ K♦", "K♦ goes from the middle to the stock", "P3 gets A♠ from the middle"],
        ),
        (
            "deal 1 to dealer.hand; show dealer.hand to players - dealer",
            ["P3 gets A♠", "P3 shows A♠ to P1 and P2"],
        ),
        (
            "pay 4 from dealer to pot; pay 1 from pot to side_pot; split pot among players",
            [
                "P3 pays 4 into the pot",
                "1 goes from the pot to the side pot",
                "P1, P2 and P3 take 1 each from the pot",
            ],
        ),
        (
            "pay 2 from dealer to pot; win dealer; repeat 2 times: pay 1 from pot to dealer",
            ["P3 pays 2 into the pot", "P3 wins 1 from the pot", "P3 wins 1 from the pot"],
        ),
        (
            "deal 2 to middle; move top(middle) from middle to dealer.hand; move all from middle to stock",
            ["The middle gets A♠ K♦", "P3 takes K♦ from the middle", "A♠ goes from the middle to the stock"],
        ),
        ("repeat 2 times:;   ask dealer:;     knock;     wait when false", ["P3 knocks twice"]),
        ("show dealer.hand; out players - dealer", ["P3 shows no cards", "P1 and P2 are out of the hand"]),
    ],
)
def test_steps_are_told_as_sentences(steps, lines, told, write):
    path = write(GAME + "".join(f"    {step}\n" for step in steps.split("; ")))
    assert told(path, "--cards=As Kd")[:-1] == lines


def test_a_round_of_antes_is_one_line(told):
    moves = "stand,stand,hit,stand, ante,fold,ante, stand,stand,stand, bet,call,raise,call,call"
    lines = told("black_rat", "--cards=Ks Kd 2c Kh Qs Qd 3c Qh 4c", "--moves", moves)
    assert lines[5:9] == [
        "P1 and P2 stand, P3 hits, P4 stands",
        "P1, P3 and P4 pay 1 each into the table pot",
        "P2 folds",
        "P3 gets 4♣ (9)",
    ]
    assert "P3 bets (2), P4 calls (2), P1 raises (4), P3 and P4 call (2 each)" in lines


def test_a_verdict_is_given_once_for_all_the_layers_of_a_pot(told):
    moves = "--moves=stand,stand,stand,bet,call"
    lines = told("black_rat", "--players=3", "--chips=10,200,200", "--cards=9s Kc Kd 9h Ac Qd", moves)
    assert lines[1] == "P1 is all-in"
    assert lines[-3:-1] == ["P2 beats P3: nearer to a target", "P2 wins 4 from the table pot"]
    moves = "--moves=stand,stand,stand,bet,call,call"
    lines = told("black_rat", "--players=3", "--chips=11,200,200", "--cards=9s Kc Kd 9h Ac Qd", moves)
    assert lines[-3:-1] == [
        "P2 beats P3: nearer to a target",
        "P2 wins 3 from the main pot and 2 from the side pot",
    ]
    assert not lines[-4].startswith("P2")


def test_a_hand_that_never_ends_is_cut_short(rules, write):
    result = rules("run", write(GAME + '    repeat: say "again"'))
    assert "[endless]" in result.stderr
    assert (result.stdout.count("again"), result.stdout.count("more things happen")) == (39, 1)


def test_a_player_who_is_not_dealt_in_is_named(told):
    assert told("black_rat", "--chips=200,3,200,200")[0] == "P2 sits out"


def test_a_turn_is_told_with_its_cards(told):
    cards = "--cards=red-circle-1 red-circle-2 red-circle-3 red-circle-4 black-blob-?"
    lines = told("bruise_rat", "--players=2", cards, "--moves=hit,suit")
    assert lines[2] == "P1 hits and gets black-blob-?, counts it toward suit"


def test_hearts_has_a_line_for_each_pass_and_each_trick(told):
    cards = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")
    passes = ",".join(f"pass {rank}{suit}" for suit in "cdhs" for rank in "QKA")
    lines = told("hearts", "--cards", cards, "--moves", f"{passes},play Ac")
    assert lines[4] == "P1 passes Q♣ K♣ A♣"
    assert "P4 gives Q♠ K♠ A♠ to P1" in lines
    tricks = [line for line in lines if "takes the trick" in line]
    assert len(tricks) == 13
    assert tricks[0].startswith("P1 plays 2♣, P2 A♣, P3 ")


def test_split_hands_are_told_apart(told):
    lines = told("blackjack", "--cards=8s Tc 8d 9c 3s 9s Td", "--moves=split,double,stand")
    assert lines[3:7] == [
        "P1 splits (paying 10) and gets 3♠ (11)",
        "P1 doubles (paying 10) and gets 9♠ (20)",
        "P1 gets 10♦ (hand 2: 18)",
        "P1 stands",
    ]
    assert "P1 takes 20 from the house, and their wager of 20" in lines
    assert "P1 loses their wager of 10 on hand 2 to the house" in lines


def test_hidden_cards_and_moves_are_counted(rules):
    shown = rules("play", "hearts", "--seed=1", input="1\n1\n1\n").stdout
    assert "P2, P3 and P4 get 13 cards each" in shown
    assert "P2, P3 and P4 set aside 3 cards each" in shown
    assert "P2 gives 3 cards to P3" in shown


@pytest.mark.parametrize(
    "name", mostly_slow(bundled(""), "crazy_eights", "five_card_draw", "seven_twenty_seven")
)
def test_every_game_fits_80_columns_and_names_every_card_dealt(name, rules):
    shown = rules("run", name, "--seed=6", "--bots=random", env={"COLUMNS": "80"}).stdout
    assert max(map(len, shown.splitlines())) <= 80
    assert not any(text in shown for text in ("??", "\0", "None", "a card", " \n"))


def test_run_loads_no_heavy_library_and_does_without_symbols():
    script = (
        "import sys; from cardrules.cli import rules; sys.stdout.reconfigure(encoding='ascii');"
        "rules(['run', 'black_rat', '--cards=As'], standalone_mode=False);"
        "print(sorted({'llvmlite', 'numpy', 'matplotlib'} & set(sys.modules)))"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "P1 gets As " in shown
    assert shown.endswith("[]\n")


ANTES = "for p in players: pay 1 from p to pot"
ALL_PAY = "P1, P2 and P3 pay 1 each into the pot"


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        (f"ask dealer:;  knock;{ANTES}", ["P3 knocks", ALL_PAY]),
        (f"ask first(players):;  knock;{ANTES}", ["P1 knocks", ALL_PAY]),
        (f"ask first(players):;  knock:;    {ANTES}", ["P1 knocks", ALL_PAY]),
        (f"ask dealer:;  knock: pay 1 from dealer to pot;{ANTES}", ["P3 knocks (1)", ALL_PAY]),
        (f"repeat:;  ask first(players):;    knock: stop;{ANTES}", ["P1 knocks", ALL_PAY]),
        ("ask dealer:;  bid n from 2 to 2;pay 5 from dealer to pot", ["P3 bids 2", "P3 pays 5 into the pot"]),
        (
            "ask dealer:;  fold: out dealer;pay 1 from left_of(dealer) to pot",
            ["P3 folds", "P1 pays 1 into the pot"],
        ),
        ("ask dealer:;  bid n from 1 to 1, s in suit where s == hearts", ["P3 bids 1 heart"]),
        ("ask dealer:;  bid n from 2 to 2, s in suit where s == hearts", ["P3 bids 2 hearts"]),
        ("ask dealer:;  knock:;    repeat: stop;    pay 2 from dealer to pot", ["P3 knocks (2)"]),
    ],
)
def test_a_move_is_told_with_its_own_payment_and_no_other(told, write, steps, lines):
    path = write(GAME + "".join(f"    {line}\n" for line in steps.split(";")))
    assert told(path)[:-1] == lines
