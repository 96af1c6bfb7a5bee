import json
import os
import re
import sys
from pathlib import Path

import pytest
from marks import mostly_slow

import cardrules
from cardrules.cli.terminal.answers import read_command, read_moves
from cardrules.reading.bundle import bundled
from cardrules.table.game import behind
from cardrules.table.moves import Offer

KUHN = ("play", "kuhn_poker", "--seed=1", "--cards=Ks Js")
PLAIN = [Offer(word) for word in ("hit", "stand", "split", "surrender")]
BETS = [Offer("call"), Offer("raise", range(4, 201)), Offer("fold")]
CARDS = [Offer("discard", ("2c", "Td", "Qs")), Offer("draw")]
SUITS = [Offer("name", ("clubs", "hearts"))]
BIDS = [Offer("bid", range(14))]
SOME_BIDS = [Offer("bid", (0, 1, 2, 4, 10)), Offer("pass")]
AUCTION = [Offer("bid", range(1, 8)), Offer("pass")]
RANKS = [Offer("wish", ("2", "9", "10", "K"))]
PLAYERS = [Offer("rob", ("P2", "P3", "P10"))]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """It has the words that a shorter one could be taken for."""
    path = tmp_path_factory.mktemp("typing") / "game.yaml"
    path.write_text("""
use: [standard_deck]
players: 1
options: {paint: {default: red, choices: [red, reddish]}}
phases:
  all: |
    ask dealer:
      call
      dye c in [red, reddish]
""")
    return behind(cardrules.load(path)).rules


@pytest.fixture
def terminal():
    """Starts `rules` in a pseudo-terminal of 80 columns."""
    pexpect, children = pytest.importorskip("pexpect"), []
    if not hasattr(pexpect, "spawn"):
        pytest.skip("there are no pseudo-terminals here")

    def start(*args):
        env = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
        command = ["-m", "cardrules", *args]
        children.append(pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=30))
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()[1:]]


def rest_and_status(child):
    rest = child.read()
    child.close()
    return rest, child.exitstatus


@pytest.mark.parametrize(
    ("offers", "text", "moves"),
    [
        (PLAIN, " HIT ", "hit"),
        (PLAIN, "h", "hit"),
        (PLAIN, "sp", "split"),
        (PLAIN, "2", "stand"),
        (BETS, "r 10", "raise 10"),
        (BETS, "2 10", "raise 10"),
        (BETS, "raise to 10", "raise 10"),
        (BETS, "raise min", "raise 4"),
        (BETS, "raise all in", "raise 200"),
        (CARDS, "di 10D", "discard Td"),
        (CARDS, "Q♠", "discard Qs"),
        (CARDS, "2c", "discard 2c"),
        (CARDS, "2", "discard Td"),
        (CARDS, "4", "draw"),
        (CARDS, "qs, 2c", "discard Qs,discard 2c"),
        (CARDS, "1 3", "discard 2c,discard Qs"),
        (SUITS, "name h", "name hearts"),
        (SUITS, "hearts", "name hearts"),
        (BIDS, "3", "bid 3"),
        (SOME_BIDS, "2", "bid 2"),
        (SOME_BIDS, "b 4", "bid 4"),
        (SOME_BIDS, "bid max", "bid 10"),
        (SOME_BIDS, "p", "pass"),
        (RANKS, "2", "wish 2"),
        (PLAYERS, "rob 3", "rob P3"),
        (PLAYERS, "1", "rob P2"),
        (CARDS, "discard 3", "discard Qs"),
        ([Offer("bet", range(5000))], "bet 1,000", "bet 1000"),
        ([Offer("ask"), Offer("play", ("As", "2c"))], "as", "play As"),
    ],
)
def test_ways_to_type_a_move(offers, text, moves, game):
    assert list(map(str, read_moves(text, offers, game))) == moves.split(",")


@pytest.mark.parametrize(
    ("offers", "text", "message"),
    [
        (PLAIN, "", "you may hit, stand, split or surrender"),
        (PLAIN, "s", "could be stand, split or surrender"),
        (PLAIN, "stnad", "did you mean 'stand'"),
        (PLAIN, "0", "numbered from 1 to 4"),
        (PLAIN, "9" * 5000, "numbered from 1 to 4"),
        (PLAIN, "hit me", "takes nothing after it"),
        (BETS, "raise", "from 4 to 200"),
        (BETS, "raise 201", "from 4 to 200"),
        (BETS, "raise 4.5", "from 4 to 200"),
        (BETS, "raise 1 0", "from 4 to 200"),
        (BETS, "raise -5", "from 4 to 200"),
        (CARDS, "discard As", "takes 2c, Td or Qs"),
        (CARDS, "q", "not a legal move"),
        (CARDS, "As", "you may discard 2c/Td/Qs or draw"),
        *((SOME_BIDS, text, "'bid' takes 0, 1, 2, 4 or 10") for text in ("3", "bid 3", "6", "bid 1 2")),
        ([Offer("bid", (10, 20))], "bid 1", "takes 10 or 20"),
        (AUCTION, "2", "type 'bid 2' for the amount, or 'pass'"),
        (BETS, "40", "type 'raise 40' for the amount"),
        (RANKS, "wish 1", "takes 2, 9, 10 or K"),
        (RANKS, "3", "takes 2, 9, 10 or K"),
        (PLAYERS, "rob P1", "takes P2, P3 or P10"),
        (PLAYERS, "rob 1", "takes P2, P3 or P10"),
        (CARDS, "discard 2", "takes 2c, Td or Qs"),
        ([Offer("call_bluff"), Offer("fold")], "call", "'call' is not a legal move"),
        ([Offer("dye", ("reddish", "blue"))], "dye red", "takes reddish or blue"),
        ([Offer("throw"), Offer("play", ("As", "2c"))], "th", "'th' is not a legal move"),
    ],
)
def test_what_is_no_move_gets_a_reason(offers, text, message, game):
    with pytest.raises(cardrules.IllegalMove, match=message):
        read_moves(text, offers, game)


def test_a_menu_of_amounts_has_no_other_numbers(rules, write):
    text = """
        use: [standard_deck]
        players: 1
        phases:
          bidding: |
            ask dealer:
              bid n from 0 to 4 where n != 3
    """
    shown = rules("play", write(text), "--hands=1", input="3\nbid 3\n4\n").stdout
    assert re.search(r"\n +bid *\n +0 +1 +2 +4\n", shown)
    assert (shown.count("'bid' takes 0, 1, 2 or 4"), re.findall("bids .", shown)) == (2, ["bids 4"])


def test_commands_can_be_shortened_and_marked():
    texts = ["q", "?", "HIN", "/undo", "h", "", "hit"]
    assert list(map(read_command, texts)) == ["quit", "help", "hint", "undo", None, None, None]


@pytest.mark.parametrize(
    "name", mostly_slow(bundled(""), "baccarat", "bruise_rat", "hearts", "no_limit_holdem")
)
def test_every_game_can_be_played_within_80_columns(name, rules):
    game, typed = cardrules.load(name), "help\n"
    hand = game.new_table(2).deal()
    while not hand.over:
        move = hand.bot_move(game.bots[0])
        typed += f"{move}\n" * (hand.actor == 0)
        hand.play(move)
    result = rules(
        "play", name, "--seed=2", "--hands=1", "--record=r.jsonl", input=typed, env={"COLUMNS": "80"}
    )
    assert result.exit_code == 0
    assert "Standings after 1 hand" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert "Standings after 1 hand" in rules("replay", "r.jsonl").stdout


def test_the_table_is_shown_as_the_seat_sees_it(rules):
    shown = rules(*KUHN, "--seat=2", "--chips=20", "--bots=random", input="").stdout
    assert re.search(r"  P1  1[89] chips  \?\?\n> P2  19 chips  J♠", shown)
    assert "table pot: " in shown
    assert "K♠" not in shown


def test_totals_and_the_cost_of_a_call_are_shown(rules):
    assert (
        "A♠ 9♦ (10 or 20)" in rules("play", "black_rat", "--cards=As 2c 3c 4c 9d").stdout.split("to move")[1]
    )
    assert re.search(r"1  call +Costs 2", rules("play", "limit_holdem", "--seat=3").stdout)


def test_bruise_rat_shows_what_each_card_counts_toward(rules):
    cards = "--cards=red-circle-1 red-circle-2 red-circle-3 red-circle-4 black-blob-?"
    shown = rules("play", "bruise_rat", "--players=2", cards, "--seat=1,2", input="hit\nsuit\nhelp\n").stdout
    assert "suit card: black-blob-?" in shown
    assert "blue = 4" in shown


def test_nonsense_is_asked_again_and_the_end_of_input_leaves(rules):
    result = rules(*KUHN, "--record=r.jsonl", input=b"\n[bold]\n\xff\x1b[2J\n7\nfold\nbet\n")
    assert result.exit_code == 0
    assert result.stdout.split("Hand 2")[0].count("P1> ") == 6
    assert "\x1b" not in result.stdout
    assert lines_of("r.jsonl")[1] == {"seat": 0, "move": "bet"}
    assert "Standings after 1 hand" in result.stdout


def test_standings_leave_out_a_hand_that_was_not_finished(rules):
    shown = rules(*KUHN, "--seat=1,2", "--chips=10", input="bet\ncall\nbet\nquit\n").stdout
    assert re.search(r"P1  person +12 chips  \+2\nP2  person +8 chips  -2\n$", shown)


def test_help_gives_the_sheet(rules):
    shown = rules("play", "black_rat", "--set=large_ante=7", input="help\n").stdout
    assert rules("sheet", "black_rat", "--set=large_ante=7").stdout in shown
    assert "Take back" in shown


def test_a_hint_has_a_figure_for_each_move_and_changes_nothing(rules):
    kuhn = ("play", "kuhn_poker", "--seed=1", "--cards=Js Ks", "--seat=1,2")
    shown = rules(*kuhn, "--record=a", input="bet\nhint search\n" + "1\n" * 9).stdout
    assert re.search(
        r"\+2\.00  call  \(best\)\n +-1\.00  fold\nIt assumes that everyone then plays as", shown
    )
    rules(*kuhn, "--record=b", input="bet\n" + "1\n" * 9)
    assert lines_of("a") == lines_of("b")


@pytest.mark.parametrize("name", ["black_rat", "blackjack"])
@pytest.mark.parametrize("before", [0, 5])
def test_a_move_that_is_undone_leaves_no_trace(name, before, rules):
    game = ("play", name, "--seed=5", "--bots=random", "--players=3", "--cards=2s 3s 4s 5s 6s 7s 8s 9s 2d 3d")
    rules(*game, "--record=straight", input="1\n" * 9)
    result = rules(
        *game, "--record=undone", input="1\n" * before + "2\n1\nundo\nundo\n" + "1\n" * (9 - before)
    )
    assert result.stdout.count("Took back P1's last move") == 2
    assert lines_of("undone") == lines_of("straight")


@pytest.mark.parametrize(
    ("game", "typed", "answer"),
    [
        ("black_rat", "stand\nundo", "only your own move"),
        ("black_rat", "hit\nfold\nundo", "only your own move"),
        ("black_rat", "fold\nhit\nundo", "cannot be taken back"),
        ("kuhn_poker", "bet\ncall\nundo", "only your own move"),
        ("hearts", "1\nundo", "Took back P1's last move"),
    ],
)
def test_one_of_several_people_cannot_reach_anothers_cards_by_undoing(game, typed, answer, rules):
    shown = rules("play", game, "--seat=1,2", "--seed=3", input=typed).stdout
    assert answer in shown.partition("> undo")[2]


def test_every_bit_of_a_seed_changes_the_deal():
    game = cardrules.load("hearts")
    seeds = [0, *(1 << bit for bit in range(63))]
    assert len({game.new_table(seed).deal().view(0).zones["P1.hand"] for seed in seeds}) == 64


def test_there_is_nothing_to_undo_at_first(rules):
    assert "There is no move to take back" in rules(*KUHN, input="undo\n").stdout


@pytest.mark.parametrize("name", ["black_rat", "blackjack"])
def test_a_resumed_game_goes_on_as_if_it_had_never_stopped(name, rules):
    game = ("play", name, "--seed=5", "--bots=random", "--seat=2", "--players=4")
    rules(*game, "--record=straight", input="1\n" * 12)
    rules(*game, "--record=stopped", input="1\n" * 5)
    assert rules("play", "--resume=stopped", input="1\n" * 4).exit_code == 0
    assert rules(*game, "--resume=stopped", input="1\n" * 3).exit_code == 0
    assert lines_of("stopped") == lines_of("straight")


def test_a_seat_in_a_run_can_be_taken_over_in_a_copy(rules):
    rules("run", "kuhn_poker", "--seed=1", "--hands=1", "--record=run")
    before = Path("run").read_text()
    shown = rules(
        "play", "--resume=run", "--seat=2", "--record=copy", "--hands=1", input="undo\n1\n1\n"
    ).stdout
    assert "There is no move to take back" in shown
    assert Path("run").read_text() == before
    assert re.search(r"after 2 hands.*P2  person", rules("replay", "copy").stdout, re.DOTALL)


@pytest.mark.parametrize("change", ["--seed=2", "--players=3", "--chips=5", "--set=max_raises=2"])
def test_resuming_cannot_change_the_game(change, rules):
    rules(*KUHN, "--record=r.jsonl")
    result = rules("play", "--resume=r.jsonl", change)
    assert result.exit_code == 2
    assert f"{change.partition('=')[0]} differs from the record's" in result.stderr


@pytest.mark.parametrize(
    "arguments", [[], *(["kuhn_poker", f"--seat={seat}"] for seat in ("0", "3", "x", "1,"))]
)
def test_a_wrong_command_line(arguments, rules):
    result = rules("play", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_play_ends_when_the_game_does(rules):
    shown = rules(*KUHN, "--seat=1,2", "--chips=2", input="bet\ncall\n1\n").stdout
    assert shown.endswith("The game is over\n")


def test_a_game_with_no_decisions_does_not_deal_for_ever(rules):
    assert "Standings after 2 hands" in rules("play", "baccarat", input="\n").stdout


def test_several_cards_can_be_named_at_once(rules):
    cards = "--cards=Qs 2d 3d 4d Ks 5d 6d 7d As"
    assert "P1 passes Q♠ K♠ A♠" in rules("play", "hearts", cards, input="qs ks as\n").stdout


def test_a_hand_in_a_real_terminal(terminal):
    child = terminal("play", "black_rat", "--seed=3", "--cards=Ks 2c 3c 4c Qs")
    child.expect("K♠.*Q♠.*20")
    child.expect_exact("P1> ")
    child.sendline("nonsense")
    child.expect_exact("you may hit, stand or fold")
    child.expect_exact("P1> ")
    child.sendline("f")
    child.expect_exact("Press Enter for the next hand")
    assert "Result" in child.before
    child.sendline("undo")
    child.expect_exact("Took back")
    child.expect_exact("P1> ")
    child.sendline("3")
    child.expect_exact("Press Enter for the next hand")
    child.sendline("")
    child.expect_exact("Hand 2")
    child.expect_exact("P1> ")
    child.sendeof()
    rest, status = rest_and_status(child)
    assert ("Standings after 1 hand" in rest, status) == (True, 0)


def test_the_screen_is_cleared_between_people_and_ctrl_c_leaves(terminal, rules):
    child = terminal(*KUHN, "--seat=1,2", "--record=r.jsonl")
    for seat, own, other, move in ((1, "K♠", "J♠", "bet"), (2, "J♠", "K♠", "fold")):
        child.expect_exact(f"P{seat}, take the keyboard")
        assert "♠" not in child.before
        child.sendline("")
        child.expect_exact(f"P{seat}> ")
        assert (own in child.before, other in child.before) == (True, False)
        child.sendline(move)
        child.expect_exact("\x1b[2J\x1b[3J")
    child.expect_exact("Press Enter for the next hand")
    assert ("Result" in child.before, "♠" in child.before) == (True, False)
    child.sendintr()
    rest, status = rest_and_status(child)
    assert ("rules play --resume r.jsonl" in rest, "Traceback" in rest, status) == (True, False, 130)


def test_a_killed_game_resumes_after_its_last_move(terminal, rules):
    child = terminal("play", "black_rat", "--seed=3", "--cards=2s 2c 3c 4c 3s", "--record=r.jsonl")
    child.expect_exact("P1> ")
    child.sendline("hit")
    child.expect_exact("P1> ")
    child.kill(9)
    child.wait()
    assert re.search(r"> P1 +189 chips  2♠ 3♠ \S+ \(", rules("play", "--resume=r.jsonl").stdout)


def test_at_the_handover_a_move_can_be_taken_back_but_not_recalled_with_the_up_key(terminal):
    child = terminal(*KUHN, "--seat=1,2")
    for typed in ("", "check", "undo", "", "chec", ""):
        child.expect(["press Enter: ", "P1> "])
        child.sendline(typed)
    child.expect_exact("P2> ")
    child.sendline("\x1b[A")
    child.expect_exact("type a move or its number")
