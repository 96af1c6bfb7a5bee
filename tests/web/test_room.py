"""A night at the table, through the messages that its pages send and get."""

import json
import random

import pytest
from marks import mostly_slow
from serving import Night, Page, text_of

from cardrules.reading.bundle import bundled
from cardrules.records.history import History
from cardrules.strings import counted
from cardrules.table.compiled import load_game


@pytest.fixture(scope="module")
def kuhn():
    return load_game("kuhn_poker")


@pytest.fixture(scope="module")
def rat():
    return load_game("black_rat", 3)


def names(page):
    return [seat["name"] for seat in page["room"]["seats"]]


def checking(moves):
    return next(move for move in moves if move in ("stand", "check", "call", "ante"))


@pytest.mark.ci
@pytest.mark.parametrize("name", mostly_slow(bundled("", "variants"), "blackjack", "scopa"))
def test_every_bundled_game_is_played_to_the_end_of_a_hand(name):
    night = Night(name)
    if night.sitting.game.players > 1:
        night.join("Ann")
    night.start()
    night.play_out(random.Random(1).choice)
    assert night.host["result"] is not None
    assert not night.reported
    assert night.room.views[0].events == night.sitting.hands[-1].seen_by([0])
    replayed = History(night.sitting.setup)
    replayed.follow(night.sitting.lines, "")
    assert replayed.hands[-1].events == night.sitting.hands[-1].events


def test_guests_fill_the_seats_and_then_the_table_grows(kuhn):
    night = Night(kuhn)
    assert names(night.host) == ["Host", "Bot 2"]
    for name in ("Ann", "Bo", "Cy"):
        last = night.join(name)
    assert names(last) == ["Host", "Ann", "Bo"]
    assert (last["you"]["seat"], last["room"]["standing"]) == (None, ["Cy"])
    night.host.must("seat", seat=0, guest="Cy")
    night.host.must("remove", guest="Ann")
    night.host.must("players", count=2)
    assert names(last) == ["Cy", "Bo"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [("  Zoë\t Q ", "Zoë Q"), ("<b>x</b>", "<b>x</b>"), ("a\x1b[2Jb\u202e", "a [2Jb"), ("e\u0301", "é")],
)
def test_a_name_is_tidied(kuhn, given, kept):
    assert Night(kuhn).join(given)["you"]["name"] == kept


@pytest.mark.parametrize("name", ["", " \u200d ", "x" * 21, "host", "Bot 2"])
def test_a_name_that_is_empty_long_or_taken_is_refused(kuhn, name):
    assert "refused" in Page(Night(kuhn), None).ask("name", name=name)


def test_only_the_host_arranges_the_table(kuhn):
    night = Night(kuhn)
    for page in (night.join("Ann"), Page(night, None), Page(night, "made-up")):
        for request in (
            {"do": "deal", "after": 0},
            {"do": "allow", "undo": True},
            {"do": "seat", "seat": 0, "guest": "Ann"},
            {"do": "away", "seat": 0, "away": True},
            {"do": "remove", "guest": "Ann"},
        ):
            assert "refused" in page.ask(**request)
        assert page["hostPanel"] is None


@pytest.mark.parametrize(
    "request_",
    [
        {"do": "seat", "seat": -1, "bot": "random"},
        {"do": "seat", "seat": 1, "bot": "learned:elsewhere.bot"},
        {"do": "seat", "seat": 1, "guest": "Nobody"},
        {"do": "players", "count": 10**30},
        {"do": "chips", "chips": "1e9"},
        {"do": "option", "name": "nothing", "value": "1"},
        {"do": "pace", "pace": []},
        {"do": "move", "turn": "1.0.0", "move": "bet"},
        {"do": "finish", "finished": True},
        {"do": None},
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(kuhn, request_):
    host = Night(kuhn).host
    assert "refused" in host.ask(**request_)
    assert list(json.loads(host.heard[-1])) == ["reply"]


def test_a_double_tap_or_a_stale_page_plays_once(kuhn):
    night = Night(kuhn)
    ann = night.join("Ann")
    night.start()
    assert "refused" in night.host.ask("deal", after=0)
    turn = night.host["turn"]["id"]
    assert "not a legal move" in night.host.ask("move", turn=turn, move="fly")["refused"]
    night.host.play("check")
    ann.play("bet")
    assert "moved on" in night.host.ask("move", turn=turn, move="call")["refused"]
    assert len(night.sitting.hands[0].log.decisions) == 2


def test_the_showdown_says_why_and_stays_until_all_are_ready(kuhn):
    night = Night(kuhn)
    ann = night.join("Ann")
    night.start()
    night.play_out(checking)
    assert "the higher card" in text_of(ann["result"]["why"], ann)
    night.host.must("ready", hand=1)
    assert (ann["table"]["hand"], ann["result"]["awaited"]) == (1, [1])
    ann.must("ready", hand=1)
    ann.must("ready", hand=1)
    assert (ann["table"]["hand"], ann["result"]) == (2, None)


def test_a_raise_is_to_its_amount_and_a_win_by_folding_says_so():
    night = Night("no_limit_holdem", players=2)
    pages = night.fill()
    night.start()
    first, second = pages if night.host.moves else pages[::-1]
    assert "Raise to" in [word["label"] for word in first["turn"]["question"]["words"]]
    first.play("raise 6")
    assert "".join(second["table"]["players"][first["you"]["seat"]]["did"]) == "raise to 6"
    second.play("fold")
    assert text_of(second["result"]["why"], second).startswith("Everyone else is out of the hand\n")


@pytest.mark.parametrize(("payment", "is_ahead"), [("dealer to bank", True), ("bank to dealer", False)])
def test_the_house_can_win(payment, is_ahead, write):
    pots = "{bank: {house: true}}"
    text = f"use: [standard_deck]\nplayers: 1\nchips: 5\npots: {pots}\nphases: {{pay: pay 1 from {payment}}}"
    night = Night(str(write(text)))
    night.start()
    assert night.host["result"]["isHouseAhead"] is is_ahead


def test_nobody_waits_for_one_who_sat_the_hand_out():
    night = Night("black_rat", chips=[200, 200, 200, 0])
    night.fill()
    night.start()
    night.play_out(lambda moves: "fold")
    assert night.host["result"]["awaited"] == [0, 1, 2]


def test_a_seat_is_handed_to_a_bot_and_back(kuhn):
    night = Night(kuhn)
    ann = night.join("Ann")
    night.start()
    night.host.must("away", seat=0, away=True)
    assert not night.host.moves
    night.let_bots_move()
    assert ann.moves
    night.host.must("away", seat=0, away=False)
    assert "A bot plays for Host" in ann.story
    assert night.sitting.people == [0, 1]


def test_undo_and_hints_are_the_hosts_to_allow(rat, tmp_path):
    night = Night(rat, tmp_path / "night.jsonl")
    ann = night.join("Ann")
    night.start()
    dealt = (tmp_path / "night.jsonl").read_bytes()
    assert "refused" in night.host.ask("hint")
    night.host.play("stand")
    assert "refused" in night.host.ask("undo", turn=night.host["turn"]["id"])
    night.host.must("allow", undo=True)
    assert "refused" in ann.ask("undo", turn=ann["turn"]["id"])
    night.host.must("undo", turn=night.host["turn"]["id"])
    assert "hit" in night.host.moves
    assert "Host takes a move back" in ann.story
    assert (tmp_path / "night.jsonl").read_bytes() == dealt


def test_people_who_choose_at_once_do_not_wait_for_each_other():
    night = Night("goofspiel", players=2)
    ann = night.join("Ann")
    night.start()
    assert ann["table"]["waiting"] == [0, 1]
    move, turn, before = ann.moves[3], night.host["turn"], night.host["table"]
    ann.play(move)
    assert (night.host["turn"], night.host["table"]) == (turn, before | {"waiting": [0]})
    night.host.play(night.host.moves[0])
    assert night.sitting.lines[-1]["move"] == move
    assert ann["table"]["waiting"] == [0, 1]


def test_the_night_ends_with_who_owes_whom(rat):
    night = Night(rat)
    night.fill()
    night.start()
    night.play_out(lambda moves: "fold")
    night.host.must("finish", finished=True)
    standings = night.host["standings"]
    assert standings["title"] == "Standings after 1 hand"
    assert text_of(standings["remarks"], night.host) == "The rat pot carries 30"
    assert text_of(standings["debts"], night.host).splitlines() == [
        "Nobody won 30 chips, so everyone first takes back 10 chips.",
        "Nobody owes anything.",
    ]
    night.host.must("finish", finished=False)
    assert night.host["standings"] is None


def test_a_night_that_ends_in_mid_hand_says_that_the_hand_does_not_count(kuhn):
    night = Night(kuhn)
    night.start()
    night.host.must("finish", finished=True)
    assert text_of(night.host["standings"]["remarks"], night.host).endswith("does not count.")
    night.host.must("finish", finished=False)
    night.play_out(checking)
    night.host.must("finish", finished=True)
    assert not night.host["standings"]["remarks"]


def test_old_hands_are_let_go_but_still_count(kuhn):
    night = Night(kuhn)
    night.join("Ann")
    for _ in range(5):
        night.start()
        night.play_out(checking)
    night.host.must("finish", finished=True)
    gain = night.sitting.table.chips[0] - kuhn.rules.chips
    assert (len(night.sitting.hands), night.sitting.played, night.sitting.totals) == (1, 5, [gain, -gain])
    debtor, creditor = ("Ann", "Host") if gain > 0 else ("Host", "Ann")
    assert (
        text_of(night.host["standings"]["debts"], night.host)
        == f"{debtor} owes {counted(abs(gain), 'chip')} to {creditor}"
    )


@pytest.mark.ci
@pytest.mark.slow
def test_a_learned_bot_beside_the_host_is_offered(kuhn, rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules("learn", "kuhn_poker", "--out", "sharp.bot", "--decisions", 20_000, "--workers", 1)
    (tmp_path / "broken.bot").write_text("{")
    night = Night(kuhn)
    assert [name for name in night.host["hostPanel"]["bots"] if "learned:" in name] == ["learned:sharp.bot"]
    night.host.must("seat", seat=1, bot="learned:sharp.bot")
    night.start()
    night.play_out()
    assert night.host["result"]
