"""Bots that learn at the browser table, while the table goes on."""

import time

import pytest
from learners import GIFTS, Lab, sharp
from serving import Night, text_of

from cardrules.errors import Error


@pytest.fixture
def lab(monkeypatch):
    yield (lab := Lab(monkeypatch))
    lab.ready.set()


@pytest.fixture
def night(write):
    return Night(str(write(GIFTS)), bots="learned")


def wait_for(lab, lessons):
    while len(lab.lessons) < lessons:
        time.sleep(0.01)


def look_in(night):
    night.run(night.hub.change(night.room.let_bots_learn))


def at_random(page):
    return text_of([{"text": page["bots"]["atRandom"]}], page)


def test_nothing_is_learned_until_a_deal_and_the_table_goes_on_meanwhile(night, lab):
    lab.bot = sharp()
    lab.ready.clear()
    night.host.must("players", count=3)
    night.host.must("players", count=2)
    night.host.must("chips", chips="70")
    look_in(night)
    assert night.host["bots"] == {"learning": None, "atRandom": []}
    assert "learned" in night.host["hostPanel"]["bots"]
    night.start()
    look_in(night)
    wait_for(lab, 1)
    night.host.play("keep")
    assert (night.join("Ann")["bots"]["learning"], night.room.bot_is_due) == (40, False)
    lab.ready.set()
    night.let_bots_learn()
    for _ in range(2):
        night.play_out(lambda _: "keep")
        assert night.host["result"]["gains"] == [0, 0]
        night.start()
    assert night.host["bots"]["learning"] is None
    assert [chips for _, chips in lab.lessons] == [(70, 70)]


def test_a_stand_in_learns_only_once_it_has_a_seat(night, lab):
    lab.bot, ann = sharp(), night.join("Ann")
    night.start()
    assert not night.room.bots_must_learn
    ann.must("away", seat=1, away=True)
    night.let_bots_learn()
    night.play_out()
    assert (len(lab.lessons), ann["room"]["seats"][1]["bot"]) == (1, "learned")


def test_everyone_is_told_if_it_cannot_learn_and_it_tries_again_with_new_rules(night, lab):
    lab.bot = Error("the rules failed")
    night.start()
    night.let_bots_learn()
    assert lab.bot in night.reported
    assert "so 'random' plays instead" in night.host.story
    assert at_random(night.join("Ann")) == "Bot 2 moves at random."
    night.play_out()
    lab.bot = sharp()
    night.host.must("option", name="gift", value="6")
    night.start()
    night.let_bots_learn()
    assert (at_random(night.host), night.host["room"]["seats"][1]["bot"]) == ("", "learned")
    assert [game.options["gift"] for game, _ in lab.lessons] == [5, 6]


def test_a_bot_whose_strategy_is_taken_out_learns(write):
    night = Night(str(write(GIFTS + "strategies: {mean: [keep]}")), bots="mean")
    write(GIFTS)
    night.read_rules()
    night.host.must("adopt")
    assert night.host["room"]["seats"][1]["bot"] == "learned"


def test_a_hint_is_learned_while_the_table_goes_on_and_others_are_sent_nothing(night, lab):
    lab.bot, ann = sharp(), night.join("Ann")
    lab.ready.clear()
    night.host.must("allow", hints=True)
    night.start()
    heard = len(ann.heard)
    night.host.must("hint")
    wait_for(lab, 1)
    assert (night.host.must("hint"), len(ann.heard)) == ({"learning": 40}, heard)
    night.host.play("keep")
    lab.ready.set()
    assert "(best)" in ann.hint()
    assert "give" not in ann.hint()
    assert "refused" in night.host.ask("hint")
    assert len(lab.lessons) == 1


def test_learning_stops_with_the_table(night, lab):
    lab.ready.clear()
    night.start()
    look_in(night)
    wait_for(lab, 1)
    assert night.room.learning.stop()
