"""Partners, what a team owns, shared wins, and losing."""

import json
import re
from fractions import Fraction

import pytest
from simulating import simulate

import cardrules

PARTNERS = """
use: [standard_deck]
players: {min: 2, max: 6, default: 4}
teams: [P1 P3 P5, P2 P4 P6]
goal: high_score
zones: {hand: {per: player}, kitty: {per: team}}
state:
  makers: {type: team}
  last_makers: {type: team, carries_over: true}
  leads: {per: team, start: 0, carries_over: true}
phases:
  play: |
    for t in teams: deal 1 to t.kitty
    let p = left_of(dealer)
    makers = p.team
    last_makers = makers
    makers.leads += 1
    ask p:
      make when any p.team.kitty: makers.score += 2
      leave: dealer.score += 1
"""


def with_steps(steps, goal="high_score", more=""):
    head = f"use: [standard_deck]\nplayers: 4\ngoal: {goal}\n{more}\nphases:\n  play: |\n"
    return head + "".join(f"    {line}\n" for line in steps.splitlines())


@pytest.mark.parametrize(
    ("expression", "gives"),
    [
        ("P1.partner", "P3"),
        ("P4.partner", "P2"),
        ("P3.team", "P1 & P3"),
        ("players - P1.team", "P2 and P4"),
        ("P2.team - P2", "P4"),
        ("first(teams - P1.team).players", "P2 and P4"),
        ("P1.team has P3 and P1.team == P3.team and P1.team != P2.team", "true"),
        ("count(teams) * 10 + count(P1.team)", "22"),
        ("makers", "none"),
    ],
)
def test_what_can_be_asked_of_teams(write, expression, gives):
    assert cardrules.load(write(PARTNERS)).evaluate(expression) == gives


def test_teams_fit_the_number_of_players(write):
    assert cardrules.load(write(PARTNERS), players=3).teams == ((0, 2), (1,))
    assert cardrules.load(write(PARTNERS), players=3).evaluate("P2.partner") == "none"
    assert cardrules.load(write(PARTNERS), players=6).evaluate("P3.partner") == "P5"
    by_count = write(
        PARTNERS.replace("[P1 P3 P5, P2 P4 P6]", "{4: [P1 P3, P2 P4], 6: [P1 P4, P2 P5, P3 P6]}")
    )
    assert cardrules.load(by_count, players=6).teams == ((0, 3), (1, 4), (2, 5))
    assert cardrules.load(by_count, players=3).teams == ((0,), (1,), (2,))


@pytest.mark.parametrize("teams", [((0, 2), (1, 3)), ((0, 1), (2, 3)), ((1,), (0, 2, 3))])
def test_teams_keep_their_seats_and_what_they_own_as_the_deal_goes_round(write, teams):
    written = ", ".join(" ".join(f"P{seat + 1}" for seat in team) for team in teams)
    game = cardrules.load(write(PARTNERS.replace("[P1 P3 P5, P2 P4 P6]", f"{{4: [{written}]}}")))
    table, leads = game.new_table(1), dict.fromkeys(teams, 0)
    for number in range(6):
        hand, leader = table.deal(), number % 4
        own = next(team for team in teams if leader in team)
        leads[own] += 1
        name = f"P{own[0] + 1}.team"
        assert [bool(hand.view(s).zones[f"{name}.kitty"][0]) for s in range(4)] == [
            s in own for s in range(4)
        ]
        assert hand.view(0).state[f"{name}.leads"] == str(leads[own])
        hand.play("make")
        assert (hand.winners, hand.payoffs) == (own, tuple(2 * (seat in own) for seat in range(4)))


def test_scores_results_and_standings_are_told_by_team(write, rules):
    told = rules("run", write(PARTNERS + "strategies: {keen: [make]}"), "--hands=3", "--seed=1").stdout
    assert "P1 & P3 score 2" in told and "each" not in told
    assert "P1 & P3 +2 (now 4)   P2 & P4 0 (now 2)" in told
    assert [" ".join(line.split()) for line in told.splitlines()[-5:-3]] == [
        "P1 & P3 keen, keen 4 points",
        "P2 & P4 keen, keen 2 points",
    ]


def test_figures_go_by_team(write, rules):
    path = write(PARTNERS + "strategies: {keen: [make], meek: [leave]}")
    result = cardrules.simulate(path, 400, seed=1, bots="keen,meek", workers=1)
    # The first team scores 2 when it leads, and is left 1 when it deals.
    assert [(team["payoff"]["mean"], team["win_share"]["mean"]) for team in result["teams"]] == [
        (1.5, 1),
        (0, 0),
    ]
    told = rules("simulate", path, "--hands=400", "--bots=keen,meek", "--workers=1", "--full").stdout
    assert re.search(r"By team.*\n(.*\n)? *P1 & P3 +\+?1.5", told)


def test_a_hand_of_a_record_becomes_an_example_whoever_dealt(write, rules, tmp_path):
    text = PARTNERS.replace("[P1 P3 P5, P2 P4 P6]", "{4: [P1 P2, P3 P4]}")
    rules("run", write(text), "--hands=4", "--seed=1", "--record", record := tmp_path / "game.jsonl")
    example = rules("replay", record, "--hand=4", "--as-example").stdout
    assert "dealer: P3" in example and "last_makers: P3.team" in example
    assert rules("validate", write(f"{text}examples:\n{example}", "tested.yaml")).exit_code == 0


@pytest.mark.parametrize(
    ("steps", "goal", "winners"),
    [
        ("win dealer", "wins", (1, 3)),
        ("win t in teams where t != dealer.team", "wins", (0, 2)),
        ("lose dealer", "wins", (0, 2)),
        ("pay 3 from dealer to left_of(dealer)\npay 4 from dealer.partner to dealer", "chips", (0, 2)),
    ],
)
def test_partners_win_and_lose_together(write, steps, goal, winners):
    game = cardrules.load(write(with_steps(steps, goal, "chips: 9\nteams: [P1 P3, P2 P4]")))
    assert game.new_table(1).deal().winners == winners


@pytest.mark.parametrize(
    ("steps", "goal", "payoffs", "winners"),
    [
        ("for p in players: p.score -= 1\nlose", "high_score", (-1,) * 4, ()),
        ("lose players", "wins", (0,) * 4, ()),
        ("lose when hand_number == 2", "wins", (Fraction(1, 4),) * 4, (0, 1, 2, 3)),
        ("lose (players - dealer)", "wins", (0, 0, 0, 1), (3,)),
        ("win players\nlose p in players where p != dealer", "wins", (0, 0, 0, 1), (3,)),
        ("dealer.score += 1\nlose dealer", "high_score", (0, 0, 0, 1), (0, 1, 2)),
    ],
)
def test_whoever_loses_is_no_winner(write, steps, goal, payoffs, winners):
    hand = cardrules.load(write(with_steps(steps, goal))).new_table(1).deal()
    assert (hand.payoffs, hand.winners) == (payoffs, winners)


def test_a_loss_by_all_is_told_and_counted_hand_by_hand(write, rules):
    path = write(with_steps("lose when hand_number mod 2 == 1", "wins"))
    assert "P1, P2, P3 and P4 lose" in rules("run", path, "--seed=1").stdout
    events = json.loads(rules("run", path, "--json").stdout)["hands"][0]["events"]
    assert [event["seat"] for event in events if event["kind"] == "lose"] == [0, 1, 2, 3]
    assert simulate(path, 200, seed=1, workers=1)["seats"][0]["win_share"]["mean"] == 1 / 8


def test_the_words_give_way_to_a_files_own(write):
    steps = "lose\nlose when true\nteams += 1\ndealer.team = 7\ndealer.partner = dealer\n"
    steps += "ask dealer:\n  stay: lose\n  lose n from 1 to 2:\n    lose\n  quit"
    state = "{teams: 1, team: {per: player, start: 0}, partner: {per: player, type: player}}"
    more = f"state: {state}\nsteps: {{lose: dealer.score -= dealer.team + 1}}"
    hand = cardrules.load(write(with_steps(steps, more=more))).new_table(1).deal()
    state = hand.view(0).state
    assert (state["teams"], state["P4.team"], state["P4.partner"]) == ("2", "7", "P4")
    hand.play("lose 2")
    assert hand.payoffs == (0, 0, 0, -10)
    as_state = with_steps("lose += 2\ndealer.score = lose", more="state: {lose: 0}")
    assert cardrules.load(write(as_state)).new_table(1).deal().payoffs[3] == 2
