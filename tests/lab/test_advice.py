"""`rules learn` offers plain rules, and praises a bot, only as far as it has measured them."""

import json
from pathlib import Path

import pytest

import cardrules
from cardrules.lab.learning.evaluation.evaluate import loses_most
from cardrules.lab.learning.evaluation.predictors import predictors
from cardrules.lab.measuring.estimates import batch_means
from cardrules.lab.measuring.figures import Figure
from cardrules.program.bots.learned.network import Feature, FeatureSpec, Origin
from cardrules.table.game import behind

HEAD = "players: 1\ngoal: high_score\ndeck: {cards: {bomb: 1, blank: 1}}\nzones: {pile: {seen_by: nobody}}\n"
RECALL = """
phases:
  play: |
    deal 1 to pile
    show pile
    let was_there = pile has bomb
    move all from pile to stock
    ask dealer:
      there: dealer.score += 1 when was_there
      gone: dealer.score += 1 when not was_there
"""
PAIR = """
phases:
  play: |
    ask dealer:
      pick wide from 1 to 3, tall from 1 to 3: dealer.score += wide - tall
"""
BLIND = """
phases:
  play: |
    deal 1 to pile
    ask dealer:
      there: dealer.score += 1 when pile has bomb
      gone: dealer.score += 1 when not pile has bomb
"""
LOCK = """
phases:
  play: |
    ask dealer:
      try n from 1 to 1000: dealer.score += 1 when n == 777
strategies:
  insider: [try 777]
"""
PRAISE = "This is a good player"


@pytest.fixture
def learn(rules, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        flags = ("--out=b.bot", "--force", "--decisions=30000", "--seed=1", "--workers=1", *flags)
        return rules("learn", str(write(HEAD + text)), *flags)

    return run


def said(result):
    return " ".join(result.stdout.split())


def test_rules_that_lose_most_of_what_the_bot_wins_are_not_offered(learn):
    result, sentence = learn(RECALL, "--as-strategy=b.yaml", "--report=b.html"), "were found that keep most"
    page = Path("b.html").read_text("utf-8")
    assert [sentence in text for text in (said(result), result.stderr, page)] == [True] * 3
    assert ("\n- " in result.stdout, Path("b.yaml").exists(), PRAISE in said(result)) == (False, False, True)


@pytest.mark.slow
def test_rules_that_are_not_offered_are_null(learn):
    assert json.loads(learn(RECALL, "--json").stdout)["plain_rules"] is None


@pytest.mark.parametrize(
    ("loss", "won", "withheld"),
    [
        ((6, True), (10, True), True),
        ((4, True), (10, True), False),
        ((6, False), (10, False), False),
        ((6, True), (1, False), True),
        ((-1, True), (-10, True), False),
    ],
)
def test_a_loss_is_weighed_against_what_the_bot_wins(loss, won, withheld):
    figures = (Figure("", False, batch_means([mean - 1, mean + 1]), real) for mean, real in (loss, won))
    assert loses_most(*figures) == withheld


def test_arguments_keep_the_names_that_the_file_gives_them(learn):
    (line, *_) = json.loads(learn(PAIR, "--json").stdout)["plain_rules"]["lines"]
    assert (line.startswith("pick wide tall "), "amount" in line) == (True, False)


@pytest.mark.parametrize(
    ("text", "matters"),
    [
        (PAIR, False),
        (PAIR + "ends_when: hand_number > 3\n", True),
        (PAIR.replace("wide - tall", "wide when dealer.score < tall"), True),
    ],
)
def test_scores_are_tested_only_where_they_bear_on_the_game(write, text, matters):
    rules = behind(cardrules.load(write(HEAD + text))).rules
    found = predictors(rules, [Feature(FeatureSpec(Origin.VALUE, "me.score"), cuts=(1,))])
    assert ("me.score" in [each.text for each in found]) == matters


@pytest.mark.parametrize(
    ("text", "told"),
    [(BLIND, "cannot tell whether the bot is any better"), (LOCK, "not yet as good as insider")],
)
def test_a_bot_is_not_praised_unless_it_was_measured_to_be_good(learn, text, told):
    printed = said(learn(text))
    assert (told in printed, PRAISE in printed) == (True, False)
