"""`--set Thunderhead.miles=5`: a listed card's key, wherever an option can be set."""

import json
import pickle
from decimal import Decimal

import pytest

import cardrules
from cardrules.lab.learning.cache import file_for
from cardrules.lab.learning.tables import Environment
from cardrules.language.checking import setting_of
from cardrules.table.compiled import load_game
from cardrules.web.next_rules import NextRules

CARDS = """\
Name,Copies,Cost,Victory points,Chance,Sly,Kind
Jet Stream,2,8,,25%,no,wind
Mr. Fox,count(players),3,1,50%,yes,beast
Knight (red),,1,,,,beast
-2,1,0,,,,
2,1,0,,,,
"""
GAME = """
    players: 2
    goal: high_score
    options: {bonus: 0}
    deck: {cards: cards.csv}
    phases:
      play: |
        ask dealer:
          go: dealer.score += jet_stream.cost + bonus + 0 * round_down(1 / (jet_stream.cost - 1))
          stay
    strategies: {keen: [go]}
    metrics: {cost: jet_stream.cost}
"""
RANGE = """
    players: 2
    goal: high_score
    deck:
      cards:
        1 to 60: {oxen: 1}
        55: {about: The worst}
        11 22 55: {oxen: 5}
    phases: {play: dealer.score += 1}
"""


@pytest.fixture
def path(write):
    write(CARDS, "cards.csv")
    return write(GAME)


@pytest.mark.parametrize(
    ("typed", "value", "name", "before", "after"),
    [
        ("Jet Stream.cost", 5, "Jet Stream.cost", 8, 5),
        ("jet_stream.Cost", "-5", "Jet Stream.cost", 8, -5),
        ("JET-STREAM.Victory points", 2, "Jet Stream.victory_points", 0, 2),
        ("Jet_Stream.chance", "30%", "Jet Stream.chance", Decimal("0.25"), Decimal("0.3")),
        ("Jet_Stream.chance", 0.125, "Jet Stream.chance", Decimal("0.25"), Decimal("0.125")),
        ("mr. fox.sly", False, "Mr. Fox.sly", True, False),
        ("mr_fox.kind", "wind", "Mr. Fox.kind", "beast", "wind"),
        ("Mr. Fox.copies", 0, "Mr. Fox.copies", "count(players)", 0),
        ("Knight (red).copies", 3, "Knight (red).copies", 1, 3),
        ("-2.cost", 4, "-2.cost", 0, 4),
        ("Mr. Fox.cost", "", "Mr. Fox.cost", 3, 0),
    ],
)
def test_a_setting_is_what_a_variant_makes_of_it(path, write, typed, value, name, before, after):
    game = load_game(path, options={typed: value})
    assert setting_of(load_game(path).rules, typed) == (name, before)
    assert setting_of(game.rules, typed) == (name, after)
    assert (list(game.rules.settings), game.options) == ([name], {"bonus": 0})
    card, _, key = name.rpartition(".")
    for change in {"set": {typed: value}}, {"deck": {"cards": {card: {key: value}}}}:
        variant = load_game(write(json.dumps({"extends": "game.yaml", **change}), "variant.yaml"))
        assert (variant.rules.deck.faces, variant.program.deck) == (game.rules.deck.faces, game.program.deck)
        assert (setting_of(variant.rules, typed), variant.rules.settings) == ((name, after), {})


def test_an_option_has_a_name_and_a_value_too(path):
    assert setting_of(load_game(path, options={"bonus": 2}).rules, "Bonus") == ("bonus", 2)


def test_the_value_that_the_file_has_is_no_setting(path):
    assert load_game(path, options={"jet_stream.chance": 0.25, "mr_fox.sly": "on"}).rules.settings == {}


@pytest.mark.parametrize(("card", "total"), [(7, 78), (11, 74), (55, 74)])
def test_a_card_of_a_range_changes_alone_whatever_names_it_later(write, card, total):
    game = cardrules.load(write(RANGE), options={f"{card}.oxen": 7})
    assert game.evaluate("sum(card.oxen for card in stock)") == str(total)


def test_a_name_of_two_words_is_one_card_though_each_word_is_another(write):
    path = write(RANGE.replace("1 to 60", "Gold: 1\n        Mine: 1\n        Gold Mine: 1\n        1 to 60"))
    assert cardrules.load(path, options={"Gold Mine.copies": 3}).evaluate("count(stock)") == "65"


def test_a_later_variant_and_then_the_command_line_win(path, write):
    write(
        "extends: game.yaml\nset: {Knight (red).cost: 2, Knight (red).copies: 2, jet_stream.cost: 5}",
        "a.yaml",
    )
    later = write("extends: a.yaml\ndeck: {cards: {jet_stream: {cost: 6}}}", "b.yaml")
    costs = "sum(card.cost for card in stock)"
    assert cardrules.load(later).evaluate(costs) == "22"
    assert cardrules.load(later, options={"Jet Stream.cost": 7}).evaluate(costs) == "24"


@pytest.mark.parametrize(
    ("name", "value", "told", "code"),
    [
        ("Jet Steam.cost", 5, "did you mean 'Jet Stream'", "unknown-card"),
        ("Jet Stream.cots", 5, "did you mean 'cost'", "unknown-name"),
        ("Jet Stream.cost", "five", "a number", "wrong-type"),
        ("Jet Stream.sly", "perhaps", "yes or no", "wrong-type"),
        ("Jet Stream.copies", "many", "no option or value named 'many'", "unknown-name"),
    ],
)
def test_a_mistake_is_told(path, write, name, value, told, code):
    with pytest.raises(cardrules.SetupError, match=told):
        cardrules.load(path, options={name: value})
    with pytest.raises(cardrules.RulesError, match=told) as caught:
        cardrules.load(write(f"extends: game.yaml\nset:\n  {name}: {value}", "variant.yaml"))
    assert (caught.value.findings[0].code, caught.value.findings[0].line) == (code, 3)


def test_a_value_that_a_rule_cannot_take_is_blamed_and_a_wrong_file_is_not(path, write):
    with pytest.raises(cardrules.SetupError, match=r"with jet_stream.cost=4.5, the rules fail at .*:8:"):
        cardrules.load(path, options={"jet_stream.cost": 4.5})
    with pytest.raises(cardrules.RulesError, match="bonsu"):
        cardrules.load(write(GAME.replace("+ bonus", "+ bonsu")), options={"jet_stream.cost": 4})


def test_it_goes_with_the_game_to_workers_and_into_a_comparison(path):
    game = pickle.loads(pickle.dumps(cardrules.load(path, options={"jet_stream.cost": 5})))
    result = cardrules.compare(game, vary={"-2.Cost": [0, 1]}, bots="keen", hands=20, engine="python")
    assert result["labels"] == ["-2.cost=0", "-2.cost=1"]
    assert result["variants"][1]["options"] == {"bonus": 0, "Jet Stream.cost": 5, "-2.cost": 1}
    assert result["variants"][1]["metrics"]["cost"]["mean"] == 5
    with pytest.raises(cardrules.SetupError, match=r"'Jet Stream\.cost' is given twice"):
        cardrules.compare(path, vary="jet_stream.cost=4,5", options={"Jet Stream.Cost": 3})


def test_a_record_replays_and_resumes_with_it(path, rules, tmp_path):
    record = tmp_path / "night.jsonl"
    rules("run", path, "--set", "jet_stream.cost=5", "--hands", 1, "--record", record)
    assert json.loads(rules("replay", record, "--json").stdout)["scores"] == [0, 5]
    resume = ["play", "--resume", record, "--seat", "1,2", "--hands", 1, "--set"]
    assert "--set differs" in rules(*resume, "jet_stream.cost=8").stderr
    rules(*resume, "Jet Stream.cost=5", input="go\n")
    assert json.loads(rules("replay", record, "--json").stdout)["scores"] == [5, 5]


def test_the_command_that_narrates_a_failure_has_it(path, rules):
    result = rules("simulate", path, "--set", "jet_stream.cost=1", "--bots", "keen", "--engine", "python")
    assert '--set "Jet Stream.cost=1"' in result.stderr


def test_an_example_may_set_it(path, write, few_playouts):
    example = "examples: {cheap: {options: {jet_stream.cost: 2}, moves: go, expect: dealer.score == N}}"
    for score, is_sound in (2, True), (8, False):
        variant = write(f"extends: game.yaml\n{example.replace('N', str(score))}", "variant.yaml")
        assert ("example-failed" in str(cardrules.validate(variant))) != is_sound


def test_bots_that_learned_other_cards_are_not_used(path):
    games = [load_game(path, options={"Mr. Fox.cost": cost}) for cost in (3, 3.0, 4)]
    first, same, other = (file_for(Environment(game, (0, 0), 100), ".bot") for game in games)
    assert first == same != other


def test_at_a_table_it_outlasts_an_edit_of_anything_but_that_key(path, write):
    rules = NextRules(load_game(path, options={"jet_stream.cost": 5, "2.cost": 1, "-2.cost": 1}), str(path))
    write(CARDS.replace("\n2,1,0", "\n2,1,7").replace("-2,1,0,,,,\n", ""), "cards.csv")
    assert rules.read().game.rules.settings == {"Jet Stream.cost": "5"}
