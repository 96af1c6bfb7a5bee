"""Records of formats 2 and 3. Like all of frozen/, they must never be made again."""

import json
import shutil
from pathlib import Path

import pytest

from cardrules.web import roster

FROZEN = Path(__file__).parents[1] / "frozen"
NIGHT = FROZEN / "night.jsonl"


def test_a_night_replays_with_its_names_its_change_of_rules_and_its_called_off_hand(rules):
    result = json.loads(rules("replay", NIGHT, "--json").stdout)
    assert [hand["payoffs"] for hand in result["hands"]] == [[-1, -1], None, [-3, -3], None]
    assert (result["names"], result["pots"]) == (["Host", "Guest"], {"kitty": 11})
    assert "Host gives (3)" in rules("replay", NIGHT, "--hand", 3).stdout


def test_a_night_resumes_by_the_changed_rules(rules, tmp_path):
    copy = shutil.copy(NIGHT, tmp_path)
    assert "The kitty carries 14" in rules("play", "--resume", copy, input="give\n").stdout


def test_its_tokens_open():
    people = roster.load(str(NIGHT))
    assert list(people.names.values()) == ["Host", "Guest"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ({"seats": ["random", "random"], "names": ["one"]}, "a name for each of the 2 seats"),
        ({"rules": {}}, "a change of rules comes between hands"),
        ({"called_off": 1}, "no deal and no move"),
    ],
)
def test_a_wrong_line_is_named(rules, tmp_path, line, why):
    (record := tmp_path / "night.jsonl").write_text(NIGHT.read_text() + json.dumps(line) + "\n")
    result = rules("replay", record)
    assert (result.exit_code, why in result.stderr) == (1, True)


def test_a_name_cannot_steer_the_terminal(rules, tmp_path):
    (record := tmp_path / "night.jsonl").write_text(NIGHT.read_text().replace("Guest", r"\u001b[2JGuest"))
    assert "\x1b" not in rules("replay", record, color=True).stdout


def payoffs(rules, record):
    return [hand["payoffs"] for hand in json.loads(rules("replay", record, "--json").stdout)["hands"]]


def test_a_record_of_rules_that_gave_way_replays_and_resumes_as_it_was_played(rules, tmp_path):
    """Its variant has a `tip` and a `bonus` of its own, which did not replace the base's."""
    copy = shutil.copy(FROZEN / "gives_way.jsonl", tmp_path)
    assert payoffs(rules, copy) == [[120, 1], [10, 120]]
    rules("play", "--resume", copy, "--seat", "1,2", "--hands", 1, input="keep\n")
    assert payoffs(rules, copy) == [[120, 1], [10, 120], [120, 10]]


def test_a_record_of_forced_moves_that_waited_replays(rules):
    hands = json.loads(rules("replay", FROZEN / "forced_moves.jsonl", "--json").stdout)["hands"]
    assert [(hand["moves"], hand["payoffs"]) for hand in hands] == [([], [0, 0]), (["claim"], [0, 1])]
