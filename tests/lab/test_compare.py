import csv
import json

import pytest
from simulating import HIGH_CARD, QUICK, QUICK_FLAGS, compare, figures, holds, loaded, simulate

import cardrules


def every_figure(tree):
    if isinstance(tree, dict) and "ci95" in tree:
        return [tree]
    return [f for branch in (tree.values() if isinstance(tree, dict) else tree) for f in every_figure(branch)]


def width(figure):
    return figure["ci95"][1] - figure["ci95"][0]


def test_blackjack_at_6_to_5_costs_what_is_published():
    six_to_five = cardrules.load("blackjack", options={"blackjack_pays": 1.2})
    result = compare(loaded("blackjack"), six_to_five, hands=10**6, seed=1)
    cost = result["differences"][0]["seats"][0]["payoff"]
    assert cost["mean"] / 10 == pytest.approx(-0.0136, abs=0.0002)
    assert all(5 * width(cost) < width(v["seats"][0]["payoff"]) for v in result["variants"])
    assert result["differences"][0]["decisions_per_hand"] == {"mean": 0, "ci95": [0, 0]}
    assert "payoff" in [finding["figure"] for finding in result["findings"]]


@pytest.mark.parametrize(
    ("hands", "near"), [(4 * 10**6, 0.0015), pytest.param(2 * 10**8, 0.0003, marks=pytest.mark.slow)]
)
def test_blackjack_loses_what_is_published_and_more_if_the_dealer_hits_soft_17(hands, near):
    hitting = cardrules.load("blackjack", options={"dealer_hits_soft_17": True})
    result = compare(loaded("blackjack"), hitting, hands=hands, seed=1)
    assert result["variants"][0]["payoff"]["mean"] / 10 == pytest.approx(-0.0042, abs=near)
    assert result["differences"][0]["payoff"]["mean"] / 10 == pytest.approx(-0.002, abs=0.0004)


def test_a_game_differs_from_itself_by_exactly_nothing():
    result = compare("black_rat", "black_rat", hands=430, hands_per_table=20, **QUICK)
    found = every_figure(result["differences"][0])
    assert len(found) > 40 and all(figure == {"mean": 0, "ci95": [0, 0]} for figure in found)
    assert result["findings"] == [] and result["rule_differences"] == [[]]
    assert result["labels"] == ["Black Rat", "Black Rat (2)"]


def test_each_variant_is_its_own_simulation_and_a_grid_has_every_combination():
    game, vary = loaded("kuhn_poker"), {"players": range(2, 4), "bet-size": "1,3"}
    result = cardrules.compare([game], vary=vary, bots="balanced", hands=250, **QUICK)
    assert result["labels"] == [f"players={n}, bet_size={b}" for n in (2, 3) for b in (1, 3)]
    alone = simulate(game, 250, players=3, options={"bet_size": 3}, **QUICK)
    first, *_, last = result["variants"]
    assert figures(last) == figures(alone)
    change = result["differences"][-1]
    assert len(change["positions"]) == 2
    expected = last["decisions_per_hand"]["mean"] - first["decisions_per_hand"]["mean"]
    assert change["decisions_per_hand"]["mean"] == pytest.approx(expected)


def test_noise_is_seldom_a_finding_and_paired_intervals_are_honest(write):
    """Burning a card changes every hand and no figure."""
    plain = cardrules.load(write(HIGH_CARD), 4)
    burning = HIGH_CARD.replace("deal: |", "burn: deal 1 to burnt\n      deal: |")
    burnt = cardrules.load(
        write(burning.replace("zones:", "zones:\n      burnt: {seen_by: nobody}"), "b.yaml"), 4
    )
    results = [
        compare(plain, burnt, hands=400, hands_per_table=8, seed=seed, workers=1) for seed in range(100)
    ]
    assert sum(bool(result["findings"]) for result in results) <= 5
    shares = [position["win_share"] for r in results for position in r["differences"][0]["positions"]]
    assert 0.92 <= sum(holds(share, 0) for share in shares) / len(shares) <= 0.98


def test_a_finding_is_checked_against_other_bots(write):
    path = write("""
        format: 1
        name: Gifts
        use: [standard_deck]
        players: {min: 1, max: 1}
        goal: high_score
        options: {prize: {default: 1}}
        phases:
          offer: |
            ask dealer:
              take: dealer.score += prize
              give: dealer.score -= prize
              ignore: say "no"
        strategies:
          taker: [take]
          grabber: [take]
          giver: [give]
          idler: [ignore]
    """)
    vary = {"prize": [1, 5], "bots": ["taker", "grabber", "giver", "idler"]}
    finding = compare(path, vary=vary, hands=20, hands_per_table=1, **QUICK)["findings"][0]
    assert finding == {
        "variant": 4,
        "against": 0,
        "figure": "payoff",
        "difference": {"mean": 4, "ci95": [4, 4]},
        "text": "The payoff: up from 1 to 5 (+4). "
        "Holds with grabber (+4). Reversed with giver (-4). Not seen with idler (0).",
    }


def test_seats_within_a_varied_value():
    vary = ["bots=honest,honest+random", "chips=50+9"]
    result = compare(loaded("kuhn_poker"), vary=vary, hands=20, skill=False, **QUICK)
    assert (result["variants"][1]["bots"], result["variants"][1]["chips"]) == (["honest", "random"], [50, 9])


def test_the_answer_fits_one_screen_and_the_figures_are_behind_a_flag(rules):
    flags = ("--vary", "unwon_pot=rollover,merge", "--hands", 1000, "--hands-per-table", 20, *QUICK_FLAGS)
    words = "compare", "black_rat", *flags, "--bots=steady"
    brief, full = (rules(*words, *more, env={"COLUMNS": "80"}).stdout for more in ((), ("--full",)))
    assert len(brief.splitlines()) <= 24 and "This rests on how steady plays" in " ".join(brief.split())
    assert brief.split("\n- ")[1].startswith("Rat pot when won: down from")
    parts = ("played by steady", "- rollover\n+ merge", "rat pot when won", "All findings", "In short")
    places = [full.replace("by\n", "by ").index(part) for part in parts]
    assert places == sorted(places)
    assert max(map(len, (brief + full).splitlines())) <= 80


def test_many_lineups_of_bots_get_a_row_each(rules):
    bots = "balanced", "honest", "random"
    lineups = [f"{one}+{other}" for one in bots for other in bots]
    words = "compare", "kuhn_poker", "--vary", f"bots={','.join(lineups)}", "--hands=300", "--engine=python"
    brief = rules(*words, "--workers=1", env={"COLUMNS": "80"}).stdout
    assert [line.split()[0] for line in brief.splitlines() if line.startswith("  ") and "+" in line][
        :9
    ] == lineups
    assert len(brief.splitlines()) <= 24 and "n/a" not in rules(*words, "--workers=1", "--full").stdout


def test_many_variants_fit_a_terminal(rules, write):
    flags = ("--vary", "players=2..13", "--hands", 100, "--hands-per-table", 5, "--full", *QUICK_FLAGS)
    printed = rules("compare", write(HIGH_CARD), *flags, env={"COLUMNS": "80"}).stdout
    assert max(map(len, printed.splitlines())) <= 80 and "position 13" in printed


def test_a_figure_that_one_variant_lacks(rules, write, tmp_path):
    base = write(HIGH_CARD)
    other = write(
        "extends: game.yaml\nname: '=1+1 [bold]'\nmetrics: {held: count(dealer.hand)}", "other.yaml"
    )
    words = ("compare", base, other, "--hands", 300, *QUICK_FLAGS)
    printed = rules(*words, "--full").stdout
    assert "n/a" in printed and "Only =1+1 [bold] has held." in printed
    result = json.loads(rules(*words, "--json", "--csv", tmp_path / "out.csv").stdout)
    assert result["differences"][0]["metrics"] == {}
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["variant"], row["figure"]): row for row in csv.DictReader(file)}
    held = rows["'=1+1 [bold]", "metrics.held"]
    assert float(held["mean"]) == result["variants"][1]["metrics"]["held"]["mean"]
    assert (held["game"], held["difference"]) == ("'=1+1 [bold]", "")
    assert rows["'=1+1 [bold]", "moves.swap"]["difference"] == "0.0"


def test_a_failure_names_the_variant(rules, write):
    path = write(HIGH_CARD + "      more: deal extra to dealer.hand\n    options: {extra: {default: 0}}")
    result = rules("compare", path, "--vary", "extra=0,50", *QUICK_FLAGS)
    assert result.exit_code == 1 and "[empty-stock]" in result.stderr and "--set extra=50" in result.stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("", "nothing to compare"),
        ("--vary ante=1", "nothing to compare"),
        ("--vary ante", "a value is missing"),
        ("--vary ante=1,,2", "a value is missing"),
        ("--vary anet=1,2", "did you mean 'ante'"),
        ("--vary ante=1,-1", "at least 0"),
        ("--vary ante=5..1", "is empty"),
        ("--vary ante=1..999999999999", "limit of 100"),
        ("--vary ante=1..1e99", "not a range"),
        ("--vary ante=1..20 --vary bet_size=1..20", "400 variants"),
        ("--vary ante=1,2 --vary ante=3,4", "varied twice"),
        ("--vary ante=1,2 --set ante=3", "both set and varied"),
        ("--vary players=2,9", "not 9"),
        ("--vary players=2,few", "whole number"),
        ("--vary bots=honest,liar", "no bot 'liar'"),
        ("--vary ante=1,2 --csv missing/out.csv", "cannot be written"),
        ("--vary ante=1,2 --report .", "cannot be written"),
        ("--vary ante=1,2 --report game.yaml", "is a rule file"),
        ("--vary ante=1,2 --report out --csv out", "another output"),
    ],
)
def test_bad_input_is_refused_before_any_hand_is_played(rules, flags, told, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("cardrules.lab.studies.play")
    result = rules("compare", "kuhn_poker", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "") and told in result.stderr
    assert not list(tmp_path.iterdir())
