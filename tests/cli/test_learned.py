"""The bot `learned` at the terminal: in its seat, in records, and behind the hints."""

import json
import re
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from learners import GIFTS, Lab, sharp

from cardrules.errors import RulesError
from cardrules.table.compiled import load_game

PLAY = ("play", "game.yaml", "--seed=1")
STRATEGY = "strategies: {mean: [keep]}\n"


@pytest.fixture(autouse=True)
def lab(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(GIFTS)
    return Lab(monkeypatch)


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def words(text):
    return " ".join(text.split())


def test_with_no_strategy_the_opponents_learn_first(rules, lab):
    lab.bot = sharp()
    result = rules(*PLAY, "--chips=70", "--hands=3", input="keep\n" * 12)
    assert result.stderr.startswith("Waiting for a bot to learn these rules")
    assert "P2 is played by a bot that learned these rules" in result.stdout
    assert re.search(r"P2 +learned +70 chips", result.stdout)
    assert [chips for _, chips in lab.lessons] == [(70, 70)]


@pytest.mark.parametrize(
    ("more", "flags", "told"),
    [
        ("", ["--bots=random", "--players=3"], "P2 and P3 move at random"),
        ("", ["--seat=1,2"], "seed 1) You are P1 and P2"),
        (STRATEGY, [], "P2 follows the strategy 'mean'"),
        (
            "strategies: {mean: [keep], learned: [give]}",
            ["--bots=learned"],
            "P2 follows the strategy 'learned'",
        ),
    ],
)
def test_play_says_who_plays_and_learns_only_for_a_seat_that_needs_it(rules, write, lab, more, flags, told):
    write(GIFTS + more)
    assert told in words(rules(*PLAY, *flags).stdout)
    assert not lab.lessons


def test_nothing_is_learned_where_nobody_has_a_decision(rules, lab):
    result = rules("run", "baccarat", "--bots=learned")
    assert (result.exit_code, result.stderr, lab.lessons) == (0, "", [])


def test_run_moves_at_random_and_says_so_unless_it_is_told_to_learn(rules, lab):
    assert "The players move at random" in rules("run", "game.yaml").stdout
    assert not lab.lessons
    lab.bot = sharp()
    ran = rules("run", "game.yaml", "--bots=random,learned", "--seed=1", "--record=r.jsonl")
    assert "at random" not in ran.stdout
    assert {line["seat"] for line in lines_of("r.jsonl") if line.get("move") == "give"} == {0}


def test_where_nothing_can_be_learned_the_person_and_the_record_are_told_who_plays(rules):
    result = rules(*PLAY, "--record=r.jsonl")
    assert "so 'random' plays instead" in result.stderr
    assert "P2 moves at random" in result.stdout
    assert lines_of("r.jsonl")[1] == {"seats": ["(person)", "random"]}


def test_rules_that_fail_while_it_learns_are_shown_and_can_still_be_played(rules, write, lab):
    with pytest.raises(RulesError) as failure:
        load_game(write(GIFTS.replace("pay gift", "pay gifft"), "wrong.yaml"))
    lab.bot = failure.value
    result = rules(*PLAY, "--hands=1", input="keep\n" * 4)
    assert re.search("failed while it was learning.*gifft.*'random' plays", result.stderr, re.DOTALL)
    assert "Standings after 1 hand" in result.stdout


def test_a_record_replays_without_learning_and_resumes_as_if_it_had_never_stopped(rules, lab):
    lab.bot = sharp()
    rules(*PLAY, "--record=whole", input="keep\n" * 12)
    rules(*PLAY, "--record=parts", input="keep\n")
    lab.lessons.clear()
    assert rules("replay", "parts").exit_code == 0
    assert rules("play", "--resume=parts", "--bots=random", "--record=other").exit_code == 0
    assert not lab.lessons
    for typed in ("keep\nhold\nundo\n", "keep\n" * 4, "keep\n" * 6):
        rules("play", "--resume=parts", input=typed)
    assert lines_of("parts") == lines_of("whole")
    assert lines_of("parts")[0]["seats"] == ["(person)", "learned"]


def hints(rules, asked, *flags):
    """What the first question's hint is. It must come again, and change nothing."""
    game, moves = (*PLAY, "--bots=random", "--force", *flags), "keep\n" * 8
    _, first, second, *_ = rules(*game, "--record=a", input=f"{asked}\n" * 2 + moves).stdout.split("P1> ")
    rules(*game, "--record=b", input=moves)
    assert (first, lines_of("a")) == (second, lines_of("b"))
    return words(first.removeprefix(asked))


def test_a_learned_hint_says_whom_it_assumes_and_what_it_gains(rules, lab):
    lab.bot, lab.gain = sharp(), "6.7 chips a hand"
    hint = hints(rules, "hint")
    assert re.search(r"each move: \d+% (keep|hold) \(best\)", hint)
    assert "give" not in hint
    assert "play as it does. It was measured to gain 6.7 chips a hand over the bot 'random'" in hint
    assert len(lab.lessons) == 1
    assert hint.startswith(hints(rules, "hint learned"))


def test_a_hint_does_not_depend_on_a_hidden_card(rules, lab):
    lab.bot = sharp()
    assert hints(rules, "hint", "--cards=9s 2c") == hints(rules, "hint", "--cards=9s Ah")


def test_a_strategy_that_was_not_beaten_gives_the_hints(rules, write):
    write(GIFTS + "strategies: {mean: [keep when chance(0.5), hold]}")
    assert re.match(r"(keep|hold) \(best\) That is the advice of the strategy 'mean'", hints(rules, "hint"))


def test_with_no_strategy_and_no_learned_bot_a_hint_is_the_searchs(rules):
    assert re.search(r"Your mean .*\(best\).* everyone then moves at random", hints(rules, "hint"))
    assert "No bot could learn these rules" in hints(rules, "hint learned")


def test_ctrl_c_gives_up_a_hint_but_leaves_a_table_whose_bots_are_learning(rules, lab):
    lab.ready = SimpleNamespace(wait=lambda _: signal.raise_signal(signal.SIGINT))
    result = rules(*PLAY, "--bots=random", "--hands=1", input="hint\n" + "keep\n" * 4)
    assert re.search("Stopped, with no hint.*Standings after 1 hand", result.stdout, re.DOTALL)
    assert rules(*PLAY).exit_code == 130
