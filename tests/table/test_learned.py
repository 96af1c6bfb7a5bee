"""The bot `learned`, as a program asks a hand for it."""

import pytest
from learners import GIFTS, Lab, sharp

import cardrules


def test_it_learns_once_for_the_tables_chips_and_then_plays_well(write, monkeypatch):
    lab, game = Lab(monkeypatch), cardrules.load(write(GIFTS))
    lab.bot, hand = sharp(), game.new_table(1, chips=[50, 60]).deal()
    assert hand.bot_policy("learned")["give"] < 0.01
    while not hand.over:
        hand.play(hand.bot_move("learned"))
    assert "give" not in hand.moves
    assert [chips for _, chips in lab.lessons] == [(50, 60)]
    assert game.bots[0] == "random"


def test_the_files_own_strategy_of_that_name_comes_first(write):
    game = cardrules.load(write(GIFTS + "strategies: {mean: [keep], learned: [give]}"))
    assert game.new_table(1).deal().bot_move("learned") == "give"


def test_where_it_cannot_learn_a_warning_names_who_plays(write, monkeypatch):
    Lab(monkeypatch)
    hand = cardrules.load(write(GIFTS + "strategies: {kind: [give]}")).new_table(1).deal()
    with pytest.warns(UserWarning, match="'kind' plays instead"):
        assert hand.bot_move("learned") == "give"
