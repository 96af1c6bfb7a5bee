"""Whole games and evenings, and runs of short tables."""

import pytest
from simulating import HIGH_CARD, QUICK, compare, figures, loaded, simulate

import cardrules

GIFTS = """
    use: [standard_deck]
    players: 3
    chips: 100
    ends_when: hand_number > 4
    phases:
      give: |
        for p in active:
          ask p:
            keep
            give: pay 3 from p to left_of(p)
    strategies:
      miser: [keep]
      giver: [give]
"""


def means(group, *keys):
    return [each[keys[0]]["mean"] for each in group] if keys else {k: f["mean"] for k, f in group.items()}


def test_games_and_evenings_of_a_game_without_chance(write):
    """P1 gives P2 three chips a hand."""
    result = cardrules.simulate(write(GIFTS), 400, bots="giver,miser,miser", hands_per_table=40, **QUICK)
    assert means(result["seats"], "games_won") == [0, 1, 0]
    assert means(result["by_bot"].values(), "games_won") == [0, 0.5]
    assert list(result["evenings"]) == ["10", "30", "40"]
    evening = result["evenings"]["30"]
    assert [evening[name]["mean"] for name in ("swing", "biggest_win", "biggest_loss")] == [60, 90, 90]
    assert means(evening["ahead"]) == means(evening["in_profit"]) == {"giver": 0, "miser": 0.5}
    assert any(text.startswith("One miser player at this table is ahead") for text in result["conclusions"])


def test_a_game_is_won_by_the_best_standing_and_ties_are_shared(write):
    result = cardrules.simulate(write(GIFTS), 8, bots="giver,miser,miser", chips=[100, 8, 88], **QUICK)
    assert means(result["seats"], "games_won") == [0.5, 0, 0.5]


@pytest.mark.parametrize(("goal", "won"), [("low_score", [0, 1]), ("high_score", [1, 0])])
def test_the_goal_decides_who_wins_a_game(goal, won, write):
    game = f"use: standard_deck\nplayers: 2\ngoal: {goal}\nphases: {{a: dealer.score += hand_number}}"
    result = simulate(write(game), 2, **QUICK)
    assert means(result["seats"], "games_won") == won


def test_nobody_wins_a_game_that_all_have_lost(write):
    game = write("use: standard_deck\nplayers: 2\nends_when: hand_number > 1\nphases: {a: lose}")
    assert means(simulate(game, 4, **QUICK)["seats"], "games_won") == [0, 0]


def test_too_few_hands_are_called_that():
    said = cardrules.simulate(loaded("kuhn_poker"), 100, hands_per_table=5, bots="honest,honest", **QUICK)
    assert said["conclusions"][0].startswith("100 hands are too few to tell whether position matters")


def test_the_output_ends_with_what_it_rests_on(rules):
    printed = rules("simulate", "kuhn_poker", "--hands=10", "--engine=python", "--bots=balanced").stdout
    assert "This rests on how balanced plays." in printed.split("\n\n")[-1]


def test_runs_of_short_tables_give_the_figures_of_single_tables(write, monkeypatch):
    game, keywords = cardrules.load(write(HIGH_CARD)), {"hands": 4001, "hands_per_table": 2, "seed": 1}
    single = simulate(game, **keywords)
    monkeypatch.setattr("cardrules.lab.running.plan._FEWEST_ROWS", 600)
    runs = simulate(game, **keywords, workers=3)
    assert figures(runs) == figures(simulate(game, **keywords, engine="python", workers=1))
    assert (runs["hands"], runs["tables"]) == (4001, 2001)
    for before, after in zip(single["seats"], runs["seats"], strict=True):
        assert after["games_won"]["mean"] == before["games_won"]["mean"]
        (low, high), (then_low, then_high) = after["payoff"]["ci95"], before["payoff"]["ci95"]
        assert high - low == pytest.approx(then_high - then_low, rel=0.1) and low != then_low


def test_sums_too_large_for_a_run_are_kept_by_the_table(write, monkeypatch):
    monkeypatch.setattr("cardrules.lab.running.plan._FEWEST_ROWS", 1)
    game = write(HIGH_CARD + f"    metrics: {{huge: {9 * 10**17}}}")
    assert simulate(game, 20, hands_per_table=1, **QUICK)["metrics"]["huge"]["mean"] == 9e17


def test_bots_that_always_tie_are_not_said_to_need_more_hands(write):
    path = write("""
        use: [standard_deck]
        players: 2
        goal: high_score
        phases:
          play: |
            for p in players:
              ask p:
                left: p.score += 1
                right: p.score += 1
        strategies: {a: [left], b: [right]}
        """)
    said = cardrules.simulate(path, 2000, bots="a,b", seed=1, engine="python", workers=1)
    assert "The bots a and b did exactly as well as each other at every table." in said["conclusions"]


def test_a_class_that_no_showdown_sees_is_not_said_never_to_happen(rules):
    printed = rules(
        "simulate",
        "black_rat",
        "--hands=200",
        "--engine=python",
        "--workers=1",
        "--seed=1",
        "--bots=steady",
        "--full",
    ).stdout
    assert [name for name in ("rat won", "bust", "black rat") if f"\n  {name} " in printed] == [
        "rat won",
        "bust",
    ]


def test_an_evening_counts_as_one_with_nobody_broke_only_if_nobody_ever_was(write):
    """The giver has 2 chips after the ninth hand, none after the tenth, and more than that afterwards."""
    game = """
        use: [standard_deck]
        players: 2
        chips: 20
        state: {giver: {type: player, carries_over: true}}
        phases:
          give: |
            giver = dealer when hand_number == 1
            if hand_number <= last: pay 2 from giver to left_of(giver)
            else: pay 1 from left_of(giver) to giver when hand_number == last + 1
        options: {last: {default: 10}}
    """
    result = compare(write(game), vary="last=9,10", hands=60, hands_per_table=20, **QUICK)
    assert [each["evenings"]["20"]["nobody_broke"]["mean"] for each in result["variants"]] == [1, 0]
