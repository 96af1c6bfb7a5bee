"""`rules tune`, in games whose odds are known."""

import json
from itertools import product

import pytest

import cardrules
from cardrules.lab.running.dispatch import Watcher
from cardrules.lab.running.plan import Request
from cardrules.lab.tuning.api import plan_tuning
from cardrules.lab.tuning.search import search
from cardrules.lab.tuning.write_up import as_data, basis

pytestmark = pytest.mark.usefixtures("few_playouts")
URN = """
name: Urn
goal: wins
players: {min: 2, max: 4}
options: {reds: {default: 10, min: 0}, blues: 10}
deck:
  cards:
    Red Ball: {copies: reds, prize: 1}
    blue: blues
    green: {copies: 10, prize: 2}
zones: {drawn: }
phases:
  draw: deal count(players) - 1 to drawn
metrics:
  red: first(drawn) == red_ball
  is_blue: first(drawn) == blue
  prize: sum(card.prize for card in drawn)
  stack: dealer.starting_chips
aims:
"""


@pytest.fixture
def urn(write):
    return lambda *aims: write(URN + "".join(f"  {aim}\n" for aim in aims), "urn.yaml")


@pytest.mark.ci
@pytest.mark.slow
def test_it_finds_the_one_right_setting_among_thousands(urn):
    grid = product(range(1, 21), range(1, 21), range(1, 8))
    right = [
        (r, b, g) for r, b, g in grid if 0.39 <= r / (r + b + g) <= 0.397 and 0.51 <= b / (r + b + g) <= 0.52
    ]
    assert right == [(13, 17, 3)]
    vary = ["reds=1..20", "blues=1..20", "green.copies=1..7"]
    result = cardrules.tune(urn("red: 39% to 39.7%", "is_blue: 51% to 52%"), vary, hands=500_000)
    assert result["candidates"][0]["settings"] == {"reds": 13, "blues": 17, "green.copies": 3}
    assert result["candidates"][0]["met"] and result["tried"] < result["grid_size"] / 4


def test_it_changes_as_few_things_as_it_can_and_by_the_least_on_any_number_of_workers(urn):
    path, vary = urn("red: at least 39%"), {"reds": [10, 12, 14, 16], "blues": [9, 10]}
    one, two = (cardrules.tune(path, vary, hands=50_000, workers=workers) for workers in (1, 2))
    assert [each["settings"] for each in one["candidates"][:2]] == [
        {"reds": n, "blues": 10} for n in (14, 16)
    ]
    assert one == two


def test_the_variant_that_it_writes_meets_the_aims_and_keeps_what_was_set(urn, rules, tmp_path):
    path, out = urn("prize: 3.1 to 3.3", "stack: at least 7\nchips: 5"), tmp_path / "sub" / "best.yaml"
    out.parent.mkdir()
    flags = [f"--vary={each}" for each in ("players=2,3", "red_ball.prize=1,2", "chips=5,8")]
    flags += ["--set=blues=5", "--hands=20000"]
    result = rules("tune", path, *flags, "--out", out, "--hands-per-table", 20, "--json")
    best = json.loads(result.stdout)["candidates"][0]
    assert result.exit_code == 0 and best["settings"] == {"players": 3, "Red Ball.prize": 2, "chips": 8}
    assert best["aims"]["prize"]["mean"] == pytest.approx(3.2, abs=0.03)
    assert cardrules.validate(out, strict=True)["ok"]
    assert "hands_per_table: 20\n" in out.read_text() and cardrules.load(out).options["blues"] == 5


def test_it_says_which_aims_cannot_be_had_together(urn, rules):
    path = urn("prize: at most 9", "red: at least 45%", "is_blue: at least 40%", "stack: at least 1")
    result = rules("tune", path, "--vary", "reds=2,20", "--hands", 20_000)
    said = " ".join(result.output.split())
    assert result.exit_code == 1 and "No setting meets the aim for stack (at least 1)" in said
    assert "The aims for red (at least 45%) and is blue (at least 40%) cannot be had together" in said


def test_a_leap_at_one_setting_is_found_where_few_smaller_changes_are_left(write, monkeypatch):
    monkeypatch.setattr("cardrules.lab.tuning.search._FEWEST_ROUNDS", 1)
    path = write(
        URN.replace("metrics:", "metrics:\n  m: 99 if reds == 13 and blues == 10 else reds + blues")
        + "  m: at least 31"
    )
    result = cardrules.tune(path, ["reds=10..17", "blues=10..17"], hands=1000, engine="python")
    assert result["candidates"][0]["settings"] == {"reds": 13, "blues": 10}


def test_a_setting_that_cannot_be_played_is_passed_over(urn):
    options = {"blues": 0, "green.copies": 0}
    result = cardrules.tune(urn("red: at least 90%"), "reds=0,1", options=options, hands=2000)
    assert [each["settings"] for each in result["candidates"]] == [{"reds": 1}]
    assert "1 setting could not be played; with reds=0: " in result["conclusions"][-1]


def test_stopping_gives_the_best_so_far_as_unconfirmed(urn):
    class Impatient(Watcher):
        def tell(self, so_far):
            self.stopped = True

    grid = plan_tuning(urn("red: at least 39%"), "reds=10,20", Request(hands=20_000, workers=1), None)
    tuning = search(grid, None, Impatient())
    best = as_data(tuning)["candidates"][0]
    assert (best["settings"], best["confirmed"]) == ({"reds": 20}, False)
    assert "not to be relied on" in basis(tuning)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "things that may change"),
        ("--vary redz=1..3", "did you mean 'reds'"),
        ("--vary reds=-1..3", "at least 0"),
        ("--vary players=2..9", "for 2 to 4 players"),
        ("--vary green.prize=1,lots", "takes a number"),
        ("--vary reds=1..99999999", "the limit of 1,000"),
        ("--vary bots=random", "no rule to tune"),
        ("--vary reds=1,2 --set reds=3", "both set and varied"),
        ("--vary reds=1,2 --bots nobody", "there is no bot"),
        ("--vary reds=1,2 --tries 0", "tries must be"),
        ("--vary chips=1,2", "not played with chips"),
        ("--vary reds=1,2 --out best.txt", "end it in .yaml"),
        ("--vary reds=1,2 --out urn.yaml", "never replaced"),
    ],
)
def test_a_wrong_request_is_refused_before_any_play(urn, rules, flags, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardrules.lab.tuning.search.worker_pool", None)
    result = rules("tune", urn("red: at least 39%"), *flags.split())
    assert result.exit_code == 2 and message in result.output


@pytest.mark.parametrize(
    ("keywords", "message"),
    [({"out": "kuhn_poker.yaml"}, "build on"), ({"hands_per_table": 5}, "10 hands or more")],
)
def test_a_name_that_hides_a_base_and_too_short_an_evening_are_refused(write, keywords, message):
    with pytest.raises(cardrules.SetupError, match=message):
        cardrules.tune(
            write("extends: kuhn_poker\naims: {nobody_broke: at least 80%}"), "ante=1,2", **keywords
        )


def test_a_file_without_aims_is_told_how_to_add_some():
    with pytest.raises(cardrules.SetupError, match="has no aims"):
        cardrules.tune("kuhn_poker", "ante=1,2")


@pytest.mark.slow
def test_learned_players_find_the_bet_that_takes_the_edge_out_of_kuhn_poker(write):
    path = write("extends: kuhn_poker\naims: {largest_edge: at most 0.025}")
    best = cardrules.tune(path, "bet_size=1..3")["candidates"][0]
    assert (best["settings"], best["met"]) == ({"bet_size": 2}, True)
