"""No fault and nothing slow holds up the table, and what is called saved is."""

import asyncio
import json
from pathlib import Path
from threading import Event

import pytest
from learners import Lab
from serving import Night, Page

from cardrules.errors import Error
from cardrules.table.compiled import load_game
from cardrules.web.room import BotTurn


@pytest.fixture(scope="module")
def kuhn():
    return load_game("kuhn_poker")


@pytest.fixture
def night(kuhn, tmp_path):
    night = Night(kuhn, tmp_path / "night.jsonl")
    night.ann = night.join("Ann")
    night.start()
    return night


def fail_once(name):
    """The next call raises, and later ones work."""

    def fail(*_, **__):
        patch.undo()
        raise ZeroDivisionError

    (patch := pytest.MonkeyPatch()).setattr(f"cardrules.{name}", fail)


@pytest.mark.parametrize(
    "where", ["records.sitting.outcome.of", "web.room.seat_view", "web.parts.state.hand_result"]
)
def test_a_fault_in_a_move_changes_nothing_and_the_table_goes_on(where, night):
    record, table = Path(night.record).read_bytes(), night.ann["table"]
    fail_once(where)
    assert (
        "nothing was changed" in night.host.ask("move", turn=night.host["turn"]["id"], move="bet")["refused"]
    )
    assert (Path(night.record).read_bytes(), night.ann["table"]) == (record, table)
    assert "ZeroDivisionError" in night.reported[0]
    night.play_out()
    assert night.host["result"]


def test_a_fault_in_a_deal_or_a_join_leaves_no_half_of_it(night):
    night.play_out()
    night.host.must("option", name="bet_size", value="2")
    night.host.must("seat", seat=0, guest="Ann")
    files = [Path(night.record + ending).read_bytes() for ending in ("", ".tokens")]
    page = Page(night, None)
    for asker, request in ((night.host, {"do": "deal", "after": 1}), (page, {"do": "name", "name": "Bo"})):
        fail_once("web.parts.state.hand_result")
        assert "refused" in asker.ask(**request)
        assert [Path(night.record + ending).read_bytes() for ending in ("", ".tokens")] == files
    page.must("name", name="Bo")
    night.start()
    assert (night.sitting.names, night.sitting.game.options["bet_size"]) == (["Ann", "Host"], 2)


def test_a_hand_that_a_fault_has_stopped_can_be_called_off(night):
    fail_once("web.room.seat_view")
    night.host.ask("move", turn=night.host["turn"]["id"], move="bet")
    assert night.host["hostPanel"]["isStuck"]
    night.start()
    assert (night.host["table"]["hand"], night.sitting.played) == (2, 0)


def test_a_slow_hint_holds_up_nobody(night, monkeypatch):
    Lab(monkeypatch)
    thought, begun = Event(), Event()
    monkeypatch.setattr("cardrules.web.hints.hint", lambda *_: begun.set() or (thought.wait() and []))
    night.host.must("allow", hints=True)
    while not begun.is_set():
        night.host.must("hint")
    assert night.host.must("hint") == {"learning": None}
    night.play_out()
    assert night.ann["result"]
    thought.set()


def test_a_slow_bot_holds_up_nobody_and_its_move_is_dropped_if_the_seat_is_taken_back(night, monkeypatch):
    thought, begun, think = Event(), Event(), BotTurn.think
    monkeypatch.setattr(BotTurn, "think", lambda turn: begun.set() or (thought.wait() and think(turn)))
    night.host.must("pace", pace="instant")
    night.host.must("away", seat=0, away=True)

    async def meanwhile():
        moving = asyncio.create_task(night.hub.move_bot())
        await asyncio.to_thread(begun.wait)
        await night.hub.answer(night.host.client, {"do": "away", "seat": 0, "away": False})
        thought.set()
        await moving

    night.run(meanwhile())
    assert night.host.moves
    assert not night.sitting.hands[-1].log.decisions


def test_a_watcher_is_nobody_whatever_token_its_browser_has(night):
    for token in (night.ann.client.token, night.host.client.token):
        screen = Page(night, token, watches=True)
        assert (screen["table"], screen["hostPanel"]) == (Page(night, None)["table"], None)
        assert "refused" in screen.ask("name", name="Bo")


def hands_in(record, rules):
    return len(json.loads(rules("replay", record, "--json").stdout)["hands"])


def play(night, hands):
    for _ in range(hands):
        night.play_out()
        night.start()
    night.play_out()


@pytest.fixture
def disk(monkeypatch):
    """Nothing can be written until it is `set`."""
    works, opening = Event(), Path.open

    def open_file(path, mode="r", *rest, **keywords):
        if mode not in ("r", "rb") and not works.is_set():
            raise OSError(28, "No space left on device")
        return opening(path, mode, *rest, **keywords)

    monkeypatch.setattr(Path, "open", open_file)
    return works


def test_writes_that_failed_catch_up_with_no_further_move(night, disk, rules):
    play(night, 5)
    bo = night.join("Bo")
    assert "No space left" in night.host["hostPanel"]["unsaved"]
    disk.set()
    night.hub.saving.need_whole()
    assert hands_in(night.record, rules) == 6
    night.restart()
    assert (bo["you"]["name"], night.host["hostPanel"]["unsaved"]) == ("Bo", None)


def test_a_record_that_is_still_behind_says_what_it_lacks_and_where_that_is(night, disk, rules, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(Path(night.record).parent))
    play(night, 4)
    with pytest.raises(Error, match="It lacks its last 5 hands") as raised:
        night.hub.saving.need_whole()
    assert hands_in(str(raised.value).split("'")[-2], rules) == 5


@pytest.mark.parametrize("damage", ["older", "deleted", "longer"])
def test_a_record_that_was_meddled_with_is_written_afresh(damage, night, rules):
    older = (path := Path(night.record)).read_bytes()
    play(night, 2)
    path.unlink()
    if damage != "deleted":
        path.write_bytes(older + b"\0" * 9000 * (damage == "longer"))
    night.start()
    assert hands_in(path, rules) == 4


@pytest.mark.parametrize("ending", ["", ".tokens"])
def test_another_file_in_its_place_is_left_alone(ending, night):
    (path := Path(night.record + ending)).write_text("my notes")
    night.join("Bo")
    night.play_out()
    assert (path.read_text(), "away" in night.host["hostPanel"]["unsaved"]) == ("my notes", True)


def test_what_waits_for_the_next_deal_and_the_end_of_the_night_outlast_a_restart(night):
    night.host.must("option", name="bet_size", value="2")
    night.host.must("seat", seat=0, guest="Ann")
    night.host.must("finish", finished=True)
    night.restart()
    assert night.ann["standings"]
    night.host.must("finish", finished=False)
    night.play_out()
    night.start()
    assert night.sitting.names == ["Ann", "Host"]
    assert "Bet size is now 2; it was 1." in night.ann.story


def test_another_games_record_with_the_same_seed_is_left_alone(night, rules):
    rules("run", "kuhn_poker", "--seed=1", "--record", other := f"{night.record}2")
    kept = Path(other).replace(night.record).read_bytes()
    night.play_out()
    assert Path(night.record).read_bytes() == kept
