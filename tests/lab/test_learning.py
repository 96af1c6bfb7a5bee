"""`rules learn` on games that are small enough to know the answer to."""

import json
import random
from pathlib import Path

import pytest
from hiding import faces, with_other_secrets
from marks import mostly_slow

import cardrules
from cardrules.lab.learning.jobs import plan_job, run_job
from cardrules.lab.running.dispatch import Watcher
from cardrules.reading.bundle import bundled
from cardrules.table.game import behind

HEAD = "use: [standard_deck]\ngoal: high_score\n"
SOWING = """
players: 1
state:
  sown: {start: false, carries_over: true}
phases:
  farm: |
    dealer.score += 3 when sown
    ask dealer:
      eat:
        dealer.score += 1
        sown = false
      sow: sown = true
"""
RACE = """
players: 2
ends_when: hand_number > 2
phases:
  run: |
    left_of(dealer).score += 12 when hand_number == 1
    end hand when hand_number == 1
    ask left_of(dealer):
      walk: left_of(dealer).score += 8
      leap:
        deal 1 to pile
        left_of(dealer).score += 14 when top(pile).rank > 8
zones: {pile: }
"""
PARTNERS = """
players: 4
teams: [P1 P3, P2 P4]
phases:
  give: |
    for p in active:
      ask p:
        help amount from 0 to 3: p.partner.score += amount
        hinder:
          left_of(p).score -= 2
"""
TOGETHER = """
players: 2
phases:
  lift: |
    ask dealer:
      rest
      lift:
        for p in players: p.score += 1
"""
THROWS = """
players: 2
state:
  thrown: {per: player, start: 0}
phases:
  throw: |
    ask each p in active at once:
      rock: p.thrown = 0
      paper: p.thrown = 1
      scissors: p.thrown = 2
    for p in active where (p.thrown - left_of(p).thrown) mod 3 == 1:
      p.score += 2 if p.thrown == 0 else 1
strategies:
  stubborn: [rock]
"""
PAIRS = """
players: 1
zones:
  hand: {per: player}
  row: {count: 2}
phases:
  lay: |
    deal 5 to dealer.hand
    deal 1 to row[1]
    ask dealer:
      lay some in subsets(dealer.hand, 2), r in row:
        dealer.score += count(card in some where card.suit == hearts) + count(r)
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def learned(write, text, decisions=150_000, against=None):
    """A table of the game, whose bot is `learned:b.bot`."""
    game = cardrules.load(write(HEAD + text))
    run_job(plan_job(game, "b.bot", decisions, against, None, None, 1, None, 1), Watcher())
    return game.new_table(1)


def test_it_mixes_its_moves_as_the_equilibrium_does(write):
    policy = learned(write, THROWS, 400_000).deal().bot_policy("learned:b.bot")
    assert policy == pytest.approx({"rock": 1 / 4, "paper": 1 / 2, "scissors": 1 / 4}, abs=0.06)


@pytest.mark.slow
def test_it_gives_up_a_point_now_for_more_in_the_next_hand(write):
    assert learned(write, SOWING).deal().bot_policy("learned:b.bot")["sow"] > 0.95


@pytest.mark.slow
def test_it_takes_the_worse_odds_when_only_they_can_win_the_match(write):
    table = learned(write, RACE)
    table.deal()
    assert table.deal().bot_policy("learned:b.bot")["leap"] > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("text", "best"), [(PARTNERS, "help 3"), (TOGETHER, "lift")])
def test_it_plays_for_its_side(write, text, best):
    assert learned(write, text).deal().bot_policy("learned:b.bot")[best] > 0.95


@pytest.mark.slow
def test_against_a_bot_it_plays_the_best_answer(write):
    assert learned(write, THROWS, against="stubborn").deal().bot_policy("learned:b.bot")["paper"] > 0.95


@pytest.mark.slow
def test_it_weighs_each_part_of_a_move(write):
    policy = learned(write, PAIRS).deal("2h 9s Kc Jh 4d").bot_policy("learned:b.bot")
    assert policy["lay 2h Jh row.1"] > 0.9


@pytest.mark.slow
def test_a_bot_that_would_rather_never_end_a_hand_ends_it(write):
    rules = (
        "players: 1\nphases:\n  wait: |\n    repeat:\n      ask dealer:\n        dawdle\n        go: stop\n"
    )
    rules += "    dealer.score -= 1\nstrategies: {slow: [dawdle when chance(0.99), go]}"
    hand = learned(write, rules, 20_000).deal()
    for _ in range(1001):
        hand.play("dawdle")
    assert hand.bot_policy("learned:b.bot")["go"] >= 0.2


@pytest.mark.slow
def test_it_ends_a_hand_of_costly_moves_before_the_step_limit(write):
    rules = """
        use: [standard_deck]
        players: 1
        goal: high_score
        state: {sums: 0}
        phases:
          wait: |
            repeat:
              for n from 1 to 1200: sums += n
              ask dealer:
                dawdle: dealer.score += 1
                go: stop
        strategies: {slow: [dawdle when chance(0.5), go]}
    """
    result = cardrules.simulate(write(rules), 200, decisions=4000)
    assert result["decisions_per_hand"]["mean"] > 20


def test_a_seed_gives_one_bot_on_any_workers_and_a_file_is_not_replaced_unasked(rules):
    command = ("learn", "kuhn_poker", "--decisions=20000", "--seed=4", "--out=k.bot", "--json")
    assert json.loads(rules(*command, "--workers=1").stdout)["decisions"] == 20_000
    first = Path("k.bot").read_bytes()
    refused = rules(*command)
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert rules(*command, "--workers=3", "--force").exit_code == 0
    assert Path("k.bot").read_bytes() == first


@pytest.mark.slow
def test_stopping_keeps_the_bot_so_far():
    class Impatient(Watcher):
        def advance(self, done):
            self.stopped = True

    job = plan_job("kuhn_poker", "k.bot", 10**11, None, None, None, 1, None, 1)
    assert run_job(job, Impatient()).decisions < 10**6
    assert cardrules.load("kuhn_poker").new_table(1).deal().bot_move("learned:k.bot") in ("check", "bet")


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (("kuhn_poker", "--decisions=0"), "decisions must be from 1"),
        (("kuhn_poker", "--against=search"), "search is too slow to learn against"),
        (("kuhn_poker", "--against=learned"), "name the learned bot's file"),
        (("kuhn_poker", "--chips=0"), "no hand can be dealt"),
        (("kuhn_poker", "--out=k.yaml"), "is a rule file"),
        (("kuhn_poker", "--out=no/k.bot"), "cannot be written"),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(rules, args, told):
    result = rules("learn", "--out=k.bot", *args)
    assert (result.exit_code, told in result.stderr, list(Path().iterdir())) == (2, True, []), result.stderr


@pytest.mark.slow
def test_rules_with_no_decision_or_that_fail_are_told_as_such(write):
    with pytest.raises(cardrules.SetupError, match="nothing to learn"):
        learned(write, "players: 2\nphases: {one: dealer.score += 1}")
    with pytest.raises(cardrules.RulesError, match=r"(?s)divides by zero.*while a bot was learning"):
        learned(write, TOGETHER.replace("p.score += 1", "p.score += round_down(1 / p.score)"))


@pytest.mark.ci
@pytest.mark.parametrize("name", mostly_slow(bundled("")))
def test_every_bundled_game_is_learned_from_what_a_seat_may_see(name):
    game, chance = cardrules.load(name), random.Random(1)
    if not behind(game).rules.moves:
        pytest.skip("nobody has a decision")
    cardrules.learn(game, "b.bot", decisions=20_000, seed=1, workers=1)
    hands = (game.new_table(seed).deal() for seed in range(1000))
    hand, changed = next(hands), 0
    for _ in range(150):
        while hand.over:
            hand = next(hands)
        other = with_other_secrets(hand, chance)
        changed += faces(other) != faces(hand)
        assert other.bot_policy("learned:b.bot") == hand.bot_policy("learned:b.bot")
        hand.play(hand.bot_move("learned:b.bot"))
    assert changed
