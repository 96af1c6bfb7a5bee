"""Validation does not pass without having looked, and points at a line that its user can mend."""

import json
import re
from pathlib import Path

import pytest
import yaml

import cardrules
from cardrules.language.syntax import parser

LIBRARY, BROKEN = "library: true", "extends: no_such_game"
NO_CARDS_LEFT = "extends: kuhn_poker\ndeck: {only: card.suit == spades and card.rank == K}"
OTHERS = {
    "mkdocs.yml": "site_name: Games\nnav: [index.md]",
    "compose.yaml": "name: games\nservices: {web: {image: x}}",
    "tsconfig.json": '{"extends": "@tsconfig/node", "compilerOptions": {}}',
    "results.json": "[1, 2]",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


@pytest.mark.parametrize(
    ("step", "code"),
    [("deal 52 to pile", "empty-stock"), ('say "{1 mod (count(pile) - 1)}"', "divide-by-zero")],
)
def test_a_game_of_long_hands_is_still_played_often(step, code, write, monkeypatch):
    monkeypatch.setattr("cardrules.validation.playouts._STEPS", 100_000)
    game = """
        use: [standard_deck]
        players: 1
        zones: {pile: }
        phases:
          play: |
            repeat 3000 times: dealer.score += 1
            deal 1 to pile
            STEP when top(pile).rank == 2 and top(pile).suit == clubs
        """
    findings = cardrules.validate(write(game.replace("STEP", step)))["findings"]
    assert [finding["code"] for finding in findings] == [code]


def test_links_are_followed_but_not_round_a_circle(write):
    write(LIBRARY, "games/good.yaml"), write(BROKEN, "elsewhere/bad.yaml")
    Path("games/shared").symlink_to("../elsewhere")
    Path("games/again").symlink_to(".")
    files = cardrules.validate("games")["files"]
    assert {f["file"]: f["ok"] for f in files} == {"games/good.yaml": True, "games/shared/bad.yaml": False}


def test_a_link_that_leads_nowhere_is_no_pass(write):
    write(LIBRARY, "games/good.yaml")
    Path("games/shared").symlink_to("../gone")
    assert [finding["code"] for finding in cardrules.validate("games")["findings"]] == ["missing-file"]


def test_the_hook_checks_every_rule_file_and_nothing_else(rules, write):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    ours = {"a.YAML": LIBRARY, "b.json": '{"extends": "no_such_game"}', "c.yml": "phases: [\nplayers: 2"}
    for name, text in (ours | OTHERS).items():
        write(text, name)
    picked = [name for name in ours | OTHERS if re.search(hook["files"], name)]
    result = json.loads(rules(*hook["entry"].split()[1:], *picked, "--format", "json").stdout)
    assert [file["file"] for file in result["files"]] == list(ours) and result["skipped"] == list(OTHERS)
    assert rules(*hook["entry"].split()[1:], *OTHERS).exit_code == 0
    assert rules("validate", "mkdocs.yml").exit_code == 1


def test_the_hook_checks_the_game_when_only_its_cards_have_changed(rules, write):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    write("players: 2\ndeck: {cards: decks/Cards.CSV}\nphases: {a: win dealer}", "games/mine.yaml")
    changed = {"games/decks/Cards.CSV": "name\nspy\nspy", "games/Cards.CSV": "who,score\nAnn,3"}
    for name, text in changed.items():
        write(text, name)
    picked = [name for name in changed if re.search(hook["files"], name)]
    result = json.loads(rules(*hook["entry"].split()[1:], *picked, "--format", "json").stdout)
    assert [(f["file"], f["line"], f["code"]) for f in result["findings"]] == [(picked[0], 3, "duplicate")]
    assert result["skipped"] == ["games/Cards.CSV"]


def test_a_failure_in_a_bundled_line_is_shown_on_the_variant(rules, write):
    write(NO_CARDS_LEFT, "games/mine.yaml")
    annotation = rules("validate", "./games/../games/mine.yaml", "--format", "github").stdout
    assert annotation.startswith("::error file=games/mine.yaml,line=2,col=14,title=empty-stock::")
    (result,) = json.loads(rules("validate", "games", "--format", "sarif").stdout)["runs"][0]["results"]
    first, related = (result[key][0]["physicalLocation"] for key in ("locations", "relatedLocations"))
    assert first["artifactLocation"]["uri"] == "games/mine.yaml" and first["region"]["startLine"] == 2
    assert related["artifactLocation"]["uri"].endswith("/kuhn_poker.yaml")


def test_sarif_doubles_braces_and_describes_its_rules(rules, write):
    write("extends: kuhn_poker\nbet_size: 2")
    (run,) = json.loads(rules("validate", "game.yaml", "--format", "sarif").stdout)["runs"]
    (result,) = run["results"]
    assert "{{bet_size: " in result["message"]["text"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] and rule["fullDescription"]["text"] and rule["help"]["text"]


def test_the_caret_stands_under_its_word_after_wide_characters(rules, write):
    write('extends: kuhn_poker\nphases:\n  more: say "大老鼠🐀 {anet}"')
    line, caret = rules("validate", "game.yaml").stdout.splitlines()[1:3]
    assert caret.index("^") == line.index("anet") + 4


def test_rules_that_are_far_too_long_are_refused_from_their_beginning(write, monkeypatch):
    monkeypatch.setattr("cardrules.program.early_refusal._TRIED", 50)
    monkeypatch.setattr("cardrules.limits.INSTRUCTIONS", 500)
    parsed, parse = [], parser.Lark.parse
    monkeypatch.setattr(parser.Lark, "parse", lambda *args: parsed.append(args[1]) or parse(*args))
    steps = "    deal 1 to dealer.hand when any stock\n" * 4000
    path = write(
        f"use: standard_deck\nplayers: 2\nzones: {{hand: {{per: player}}}}\nphases:\n  a: |\n{steps}"
    )
    assert [finding["code"] for finding in cardrules.validate(path)["findings"]] == ["too-large"]
    with pytest.raises(cardrules.RulesError, match="500 instructions"):
        cardrules.load(path)
    assert max(text.count("\n") for text in parsed) < 60


@pytest.mark.parametrize(
    ("name", "given"),
    [("paths", 5), ("paths", None), ("paths", [b"a.yaml"]), ("strict", "no"), ("coverage", [])],
)
def test_a_wrong_argument_is_named(name, given):
    with pytest.raises(cardrules.SetupError, match=name):
        cardrules.validate(**{"paths": "kuhn_poker", name: given})
