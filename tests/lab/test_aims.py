"""Aims, in games whose odds are known."""

import json
from pathlib import Path

import pytest
from simulating import holds

import cardrules
from cardrules.lab.aims import check_aims
from cardrules.lab.running.dispatch import Watcher
from cardrules.lab.running.plan import Request
from cardrules.table.compiled import load_game

pytestmark = pytest.mark.usefixtures("few_playouts")
HEARTS = """
use: standard_deck
players: 3
zones: {drawn: }
phases:
  draw: |
    deal 1 to drawn
    win players - dealer
metrics:
  heart: top(drawn).suit == hearts
  spade: top(drawn).suit == spades
  joker: count(drawn) > 1
"""
KUHN = "extends: kuhn_poker\naims:\n  "


def test_over_100_seeds_a_narrow_success_never_fails_and_a_clear_miss_always_does(write):
    game = load_game(write(HEARTS + "aims: {heart: at most 25.05%, spade: at least 28%}"))
    found = [check_aims(game, Request(hands=5000, seed=seed), Watcher()) for seed in range(100)]
    assert {each["heart"].verdict for each in found} == {"met", "close"}
    assert {each["spade"].verdict for each in found} == {"missed"}
    assert {each["heart"].hands for each in found if each["heart"].verdict == "close"} == {80_000}


@pytest.mark.parametrize(
    "written", ["20% to 30%", "20 to 30%", "0.2 to .3", "From 20 % to 30 %", "at least 20%", "AT MOST 0.3"]
)
def test_a_range_is_read_as_people_type_it(write, written):
    aim = load_game(write(f"{HEARTS}aims:\n  heart: {written}")).rules.aims["heart"]
    assert [aim.low <= share <= aim.high for share in (0.2, 0.3)] == [True, True]
    assert aim.low == 0.2 or aim.high == 0.3


def test_an_end_that_is_never_left_is_met_and_a_loss_is_an_edge(write):
    result = cardrules.simulate(write(HEARTS + "aims: {joker: at most 0%, largest_edge: at most 20%}"), 5000)
    assert result["aims"]["joker"]["verdict"] == "met"
    assert result["aims"]["largest_edge"]["verdict"] == "missed"
    assert result["aims"]["largest_edge"]["mean"] == pytest.approx(1 / 3)


def test_a_miss_is_on_the_aims_line_with_its_figure_in_every_format(write, rules):
    path = write(KUHN + "decisions_per_hand: {is: at least 3, bots: random}")
    text, github, sarif = (rules("validate", path, "--format", form) for form in ("text", "github", "sarif"))
    assert text.exit_code == github.exit_code == sarif.exit_code == 1
    assert "should be at least 3, but is 2.25" in text.output and "played by random" in text.output
    assert "line=3" in github.output and " ± " in github.output
    (result,) = json.loads(sarif.stdout)["runs"][0]["results"]
    assert result["ruleId"] == "aim-missed"
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 3


def test_aims_are_inherited_replaced_and_removed_and_each_variant_that_misses_is_named(write, tmp_path):
    write(HEARTS + "aims: {heart: 20% to 30%}", "base.yaml")
    write("extends: base\naims: {heart: at most 60%}\ndeck: {only: card.suit != clubs}", "wider.yaml")
    write("extends: base\nremove: [aims.heart]\ndeck: {only: card.suit == hearts}", "free.yaml")
    for suit in "clubs", "diamonds":
        write(f"extends: base\ndeck: {{only: card.suit != {suit}}}", f"no_{suit}.yaml")
    result = cardrules.validate(tmp_path)
    assert [Path(each["file"]).stem for each in result["files"] if not each["ok"]] == [
        "no_clubs",
        "no_diamonds",
    ]
    assert [(Path(f["file"]).stem, f["code"]) for f in result["findings"]] == [("base", "aim-missed")] * 2
    assert "no_diamonds.yaml" in result["findings"][1]["message"]


def test_a_file_without_aims_plays_nothing_for_them(monkeypatch):
    monkeypatch.setattr("cardrules.lab.aims.check_aims", None)
    assert "aims" not in cardrules.validate("kuhn_poker")["files"][0]


def test_the_stored_sample_meets_every_kind_of_aim():
    result = cardrules.validate(Path(__file__).parents[1] / "frozen" / "aims.yaml", strict=True)
    assert [aim["verdict"] for aim in result["files"][0]["aims"].values()] == ["met"] * 7
    assert result["findings"] == []


def test_a_files_own_metric_takes_the_name_of_a_figure(write):
    result = cardrules.simulate(write(HEARTS + "  leader_wins: 7\naims: {leader_wins: 6 to 8}"), 2000)
    assert (result["aims"]["leader_wins"]["mean"], result["aims"]["leader_wins"]["verdict"]) == (7, "met")


def test_an_aims_own_bots_play_it_whoever_plays_the_rest(write, rules):
    path = write(KUHN + "decisions_per_hand: {is: 2 to 2.5, bots: random}\n  showdown: at most 5%")
    result = cardrules.simulate(path, 20_000, bots="honest", seed=1)
    assert holds(result["aims"]["decisions_per_hand"], 2.25) and not holds(result["decisions_per_hand"], 2.25)
    assert [aim["bots"] for aim in result["aims"].values()] == ["random", "honest"]
    lines = rules("simulate", path, "--bots", "honest", "--hands", 20_000).output.splitlines()
    assert lines[2] == "Aims" and lines[3].startswith("- Missed: showdown should be at most 5%, but is ")


def test_named_bots_do_not_learn_for_an_aim(write, rules):
    path = write(KUHN + "showdown: {is: at most 5%, bots: learned}")
    assert "Not checked" in rules("simulate", path, "--bots", "honest", "--hands", 2000).output


def test_a_comparison_leads_with_the_variants_that_meet_each_aim(write, rules):
    path = write(KUHN + "nobody_broke: at least 80%\nhands_per_table: 20")
    result = rules("compare", path, "--vary", "chips=3,1000", "--bots", "random", "--hands", 20_000)
    assert "at least 80%. Met with chips=1000 (100%). Missed with chips=3 (" in " ".join(
        result.output.split()
    )


def test_the_files_evening_is_the_default(write):
    short, long = (write(f"extends: kuhn_poker\nhands_per_table: {n}", f"{n}.yaml") for n in (20, 50))
    quick = {"hands": 200, "bots": "random", "engine": "python", "workers": 1}
    assert cardrules.simulate(short, **quick)["tables"] == 10
    assert cardrules.simulate(short, hands_per_table=100, **quick)["tables"] == 2
    assert cardrules.compare("kuhn_poker", short, **quick)["variants"][0]["hands_per_table"] == 20
    with pytest.raises(cardrules.SetupError, match="evenings of 20 and 50 hands"):
        cardrules.compare(short, long, **quick)


@pytest.mark.slow
def test_learned_players_check_an_aim_that_names_nobody(write):
    (file,) = cardrules.validate(write(KUHN + "largest_edge: 0.04 to 0.07"), strict=True)["files"]
    assert file["ok"] and file["aims"]["largest_edge"]["bots"] == "learned"
