"""What `rules show` and `rules compare` say that a variant changes."""

import json

import pytest

from cardrules.table.compiled import load_game
from cardrules.telling.differences import Difference, between_games, from_base

BASE = """
    players: 4
    deck: {cards: [ace, king]}
    values: {NAME: 1}
    phases: {one: dealer.score += NAME}
"""


def differences(write, variant, name="worth"):
    base = load_game(write(BASE.replace("NAME", name), "base.yaml"))
    game = load_game(write(f"extends: base.yaml\n{variant}"))
    assert from_base(game.rules) == ("base", between_games(base, game))
    return between_games(base, game)


@pytest.mark.parametrize("name", ["declared", "about", "needs", "examples", "default", "classes"])
def test_an_entry_may_have_the_name_of_a_key(write, name):
    assert differences(write, f"values: {{{name}: 5}}", name) == [Difference(f"values.{name}", "1", "5")]


def test_another_card_is_a_difference(write):
    assert [each.entry for each in differences(write, "deck: {cards: [ace, king, fool]}")] == [
        "deck.cards.fool"
    ]


def test_what_only_describes_a_game_is_none(write):
    assert differences(write, "name: Ours\nabout: Ours.\nwords: {values.worth: the worth}") == []


LISTS = {
    "old": "name,copies,miles,chance\nThunderhead,4,4,25%\nGeese,3,,\nJet Stream,1,6,\n",
    "new": "Chance,Miles,Name,Copies\n,6.0,jet stream,1\n0.25,5,Thunderhead,4\n,1,Kite,2\n",
}
CHANGES = ["Thunderhead: miles from 4 to 5", "Geese is gone", "Kite is new"]


def test_two_card_lists_are_told_apart_card_by_card_wherever_differences_are_shown(write, rules, tmp_path):
    for name, cards in LISTS.items():
        write(cards, f"{name}.csv")
    old = write(BASE.replace("[ace, king]", "old.csv"), "old.yaml")
    new, report = write("extends: old.yaml\ndeck: {cards: new.csv}", "new.yaml"), tmp_path / "report.html"
    compare = ["compare", old, new, "--hands", 20, "--engine", "python"]
    shown = [rules(*compare, "--report", report), rules(*compare, "--full"), rules("show", new)]
    for text in (*(" ".join(each.stdout.split()) for each in shown), report.read_text(encoding="utf-8")):
        assert all(change in text for change in CHANGES)
        assert "deck.cards" not in text
    assert "Cards left out Geese." in " ".join(rules("sheet", new).stdout.split())
    assert json.loads(rules(*compare, "--json").stdout)["rule_differences"][0] == [
        {"entry": "deck.cards.Thunderhead.miles", "before": "4", "after": "5", "text": CHANGES[0]},
        {"entry": "deck.cards.Geese", "before": "copies: 3", "after": None, "text": CHANGES[1]},
        {"entry": "deck.cards.Kite", "before": None, "after": "miles: 1, copies: 2", "text": CHANGES[2]},
    ]


def test_a_card_of_a_range_or_of_the_traits_is_not_new_for_being_named(write):
    deck = "{traits: {rank: [A, K]}, cards: {1 to 60: {oxen: 1}}}"
    base = load_game(write(BASE.replace("{cards: [ace, king]}", deck), "base.yaml"))
    game = load_game(write("extends: base.yaml\nset: {55.oxen: 7}\ndeck: {cards: {K: {oxen: 2}}}"))
    assert [each.text for each in between_games(base, game)] == [
        "55: oxen from 1 to 7",
        "K: oxen from blank to 2",
    ]
