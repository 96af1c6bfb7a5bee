import json
import random
import re
import shlex
import sys
from fractions import Fraction
from statistics import mean, stdev

import pytest
from marks import mostly_slow
from simulating import HIGH_CARD, QUICK_FLAGS, figures, holds, loaded, simulate

import cardrules
from cardrules.lab.measuring.estimates import Ratio, combine, critical_value
from cardrules.lab.reporting.json_data import as_data
from cardrules.lab.running.dispatch import Watcher
from cardrules.lab.running.plan import Request, plan_simulation
from cardrules.lab.running.totals import Totals
from cardrules.lab.studies import carry_out
from cardrules.reading.bundle import bundled


def quick(rules, hands, **keywords):
    """For a few hands, the Python engine is done before the native one has compiled."""
    return simulate(rules, hands, **{"seed": 1, "engine": "python", "workers": 1} | keywords)


def assert_engines_agree(game, bots, hands):
    keywords = {"bots": bots[: game.players], "seed": 3, "hands_per_table": 10, "workers": 1}
    native, python = (simulate(game, hands, engine=e, **keywords) for e in ("native", "python"))
    assert (native["engine"], python["engine"]) == ("native", "python")
    assert figures(native) == figures(python)


@pytest.mark.ci
@pytest.mark.parametrize(
    "name", mostly_slow(bundled(""), "black_rat", "blackjack", "no_limit_holdem", "scopa", "goofspiel")
)
def test_engines_agree_on_every_game(name):
    assert_engines_agree(loaded(name), ["search:1", loaded(name).bots[0], "random"], 12)


@pytest.mark.ci
@pytest.mark.parametrize("name", mostly_slow(bundled("variants"), "black_rat_two_decks", "bruise_rat_blind"))
def test_engines_agree_on_every_variant(name):
    assert_engines_agree(loaded(name), ["random", loaded(name).bots[0]], 60)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled("", "variants"))
def test_engines_agree_at_length(name):
    game = cardrules.load(name)
    for first in range(0, len(bots := game.bots[:-1]), game.players):
        assert_engines_agree(game, bots[first:], 500)


def test_figures_are_those_of_the_hands_that_run_plays(rules):
    result = quick(loaded("leduc_poker"), 60, hands_per_table=12, bots="steady,random")
    tables = [
        json.loads(
            rules(
                *f"run leduc_poker --seed 1 --bots steady,random --hands 12 --json --table {k}".split()
            ).stdout
        )["hands"]
        for k in range(1, 6)
    ]
    means = [mean(hand["payoffs"][0] for hand in hands) for hands in tables]
    margin = 2.776445 * stdev(means) / 5**0.5
    assert result["seats"][0]["payoff"]["ci95"] == pytest.approx([mean(means) - margin, mean(means) + margin])
    assert result["by_bot"]["steady"]["payoff"] == result["seats"][0]["payoff"]
    hands = [hand for hands in tables for hand in hands]
    assert result["positions"][0]["payoff"]["mean"] == mean(h["payoffs"][i % 2] for i, h in enumerate(hands))
    assert result["decisions_per_hand"]["mean"] == mean(len(hand["moves"]) for hand in hands)


@pytest.mark.parametrize(("hands", "per_table"), [(30_050, 100), (5000, 1), (60_000, 25_000)])
def test_any_number_of_workers_gives_the_same_figures(hands, per_table):
    one, *others = (
        cardrules.simulate(
            loaded("leduc_poker"), hands, hands_per_table=per_table, seed=5, workers=n, bots="random"
        )
        for n in (1, 2, 7)
    )
    assert (one["hands"], one["tables"]) == (hands, -(-hands // per_table))
    assert all(figures(other) == figures(one) for other in others)


def test_processes_give_the_same_figures():
    game = loaded("kuhn_poker")
    assert figures(quick(game, 730, workers=2)) == figures(quick(game, 730))


def test_intervals_hold_the_exact_value_of_leduc_95_times_in_100():
    results = [
        cardrules.simulate(loaded("leduc_poker"), 80, hands_per_table=8, bots="random", seed=seed, workers=1)
        for seed in range(400)
    ]
    assert 0.925 <= mean(holds(result["positions"][0]["payoff"], -5 / 64) for result in results) <= 0.975


def test_the_deal_is_uniform(write):
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "shdc"]
    metrics = {
        f"{zone}_{i}": f"{zone} has first([{c}])" for zone in ("one", "last") for i, c in enumerate(cards)
    }
    rules = {
        "format": 1,
        "name": "Deal",
        "use": ["standard_deck"],
        "players": {"min": 1, "max": 1},
        "zones": {zone: {"seen_by": "everyone"} for zone in ("one", "between", "last")},
        "phases": {"deal": "deal 1 to one\ndeal 50 to between\ndeal 1 to last"},
        "metrics": metrics | {"pair": "first(one).rank == first(between).rank"},
    }
    found = simulate(write(json.dumps(rules), "deal.json"), 260_000, seed=1)["metrics"]
    for zone in ("one", "last"):
        chi_squared = sum((found[f"{zone}_{i}"]["mean"] * 260_000 - 5000) ** 2 / 5000 for i in range(52))
        assert 24 < chi_squared < 92  # 51 degrees of freedom stay within these 999 times in 1,000.
    assert found["pair"]["mean"] == pytest.approx(3 / 51, abs=0.0015)


def test_baccarat_gives_the_published_figures():
    found = simulate(loaded("baccarat"), 2_000_000, seed=1)["metrics"]
    for name, published in {"banker_won": 0.4586, "player_won": 0.4462, "tied": 0.0952}.items():
        assert found[name]["mean"] == pytest.approx(published, abs=0.001)


def test_chips_are_all_accounted_for_and_tables_have_a_life():
    result = quick(loaded("black_rat"), 600, hands_per_table=40, chips=60)
    paid = sum(position["payoff"]["mean"] for position in result["positions"])
    assert paid == pytest.approx(-result["carried"]["rat_pot"]["mean"]) and paid < 0
    assert list(result["after_hands"]) == ["4", "10", "20", "40"]
    ended = [stage["ended"]["mean"] for stage in result["after_hands"].values()]
    assert ended == sorted(ended) and ended[0] == 0 and ended[-1] == 1


def test_the_life_of_a_table_is_counted_exactly(write):
    path = write("""
        format: 1
        name: Toll
        use: [standard_deck]
        players: {min: 2, max: 2, dealt_in_when: p.chips > 0}
        chips: 10
        pots: {box: {carries_over: true}}
        phases:
          toll: |
            for p in active: pay 1 from p to box
    """)
    result = quick(path, 200, hands_per_table=20, chips=[7, 30])
    stages = {n: [figure["mean"] for figure in stage.values()] for n, stage in result["after_hands"].items()}
    assert stages == {"2": [0, 0, 23], "5": [0, 0, 23], "10": [1, 0.5, 23], "20": [1, 0.5, 23]}
    assert result["game_length"] == {"mean": 7, "ci95": [7, 7]}
    assert result["carried"]["box"]["mean"] == 2


def test_rare_and_conditional_metrics(write):
    metrics = """
    metrics:
      never: count(active) > 5
      always: count(active) == 2
      rare: dealer.hand has first([As]) and count(dealer.hand) == 2 and left_of(dealer).hand has first([Ks])
      cards_if_swapped: count(dealer.hand) when count(dealer.hand) > 1
      if_never: 1 when count(active) > 5
      negative: -1.5
    """
    found = quick(write(HIGH_CARD + metrics), 5000, seed=2)["metrics"]
    assert found["never"]["mean"] == found["never"]["ci95"][0] == 0 < found["never"]["ci95"][1] < 0.001
    assert 0.999 < found["always"]["ci95"][0] < found["always"]["ci95"][1] == 1
    low, high = found["rare"]["ci95"]
    assert 0 < low < found["rare"]["mean"] < (low + high) / 2 and low < 1 / 52 / 51 < high
    assert found["cards_if_swapped"] == {"mean": 2, "ci95": [2, 2]}
    assert found["if_never"] == {"mean": None, "ci95": [None, None]}
    assert found["negative"] == {"mean": -1.5, "ci95": [-1.5, -1.5]}


def test_ties_among_many_players_are_shared_exactly(write):
    result = quick(write(HIGH_CARD), 40, players=32, hands_per_table=4)
    assert result["payoff"] == {"mean": 1 / 32, "ci95": [1 / 32, 1 / 32]}


def test_totals_are_exact_for_the_largest_numbers():
    chance, totals = random.Random(0), Totals()
    rows = [[1, chance.randint(1, 9), chance.randint(-(2**63), 2**63 - 1)] for _ in range(900)]
    for first in range(0, 900, 300):
        (part := Totals()).add(300, [[cell for row in rows[first : first + 300] for cell in row]], [])
        totals.merge(part)
    assert totals.product(0, 2, 0, 2) == sum(row[2] ** 2 for row in rows)
    ratio = Ratio({2: 1}, per=1)
    assert combine(totals, [(1, 0, ratio)]).mean == float(
        Fraction(*(sum(r[c] for r in rows) for c in (2, 1)))
    )
    assert combine(totals, [(1, 0, ratio), (-1, 0, ratio)]).interval == (0, 0)


@pytest.mark.parametrize(
    ("risk", "freedom", "tabled"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 9, 2.262), (0.05, 30, 2.042), (0.001, 120, 3.373)],
)
def test_critical_values(risk, freedom, tabled):
    assert critical_value(risk, freedom) == pytest.approx(tabled, abs=0.001)


def test_an_edge_is_announced_only_where_there_is_one(write):
    fair = quick(write(HIGH_CARD), 3000)
    assert fair["conclusions"][0].startswith("No position has an edge that stands out from chance;")
    unfair = cardrules.simulate(loaded("leduc_poker"), 100_000, bots="random", seed=1)
    assert unfair["conclusions"][0].startswith("Position matters: the first player (dealer's left) loses 0.")


def test_the_command_prints_what_the_function_gives(rules):
    flags = "--hands 250 --seed 1 --players 3 --set bet_size=2 --chips 9,20,30 --engine python --workers 1"
    printed = json.loads(rules("simulate", "kuhn_poker", *flags.split(), "--bots=balanced", "--json").stdout)
    given = quick(loaded("kuhn_poker"), 250, players=3, options={"bet_size": 2}, chips=[9, 20, 30])
    assert figures(printed) == figures(given)
    assert {"engine", "workers", "compile_seconds", "seconds", "metrics", "carried"} < set(printed)


def test_one_table_has_no_intervals(rules):
    assert quick(loaded("kuhn_poker"), 30)["decisions_per_hand"]["ci95"] == [None, None]
    printed = rules(
        *["simulate", "kuhn_poker", "--hands=1", "--engine=python", "--bots=balanced", "--full"]
    ).stdout
    assert "One table gives no intervals" in printed and re.search(r"seed \d+", printed)


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
def test_the_figures_fit_a_terminal(charset):
    from click.testing import CliRunner

    from cardrules.cli import rules

    flags = (
        "simulate black_rat --hands 200 --hands-per-table 20 --bots steady,random --engine python --workers 1"
    )
    printed = (
        CliRunner(charset, {"COLUMNS": "80"}).invoke(rules, [*flags.split(), "--seed=1", "--full"]).stdout
    )
    assert max(map(len, printed.splitlines())) <= 80
    assert all(text in printed for text in ("dealer's left", "steady", "rat pot when won", "bust", "broke"))
    assert ("±" if charset == "utf-8" else "+/-") in printed


def test_the_first_failure_is_told_with_a_command_that_shows_it(rules, write):
    trap = """
      trap: |
        if dealer.hand has first([As]) and left_of(dealer).hand has first([Ks]):
          deal 60 to dealer.hand
    chips: 5
    options: {unused: {default: 1}}
    """
    game = cardrules.load(write(HIGH_CARD + trap, "my game.yaml"), 3, {"unused": 2})
    told = set()
    for engine, workers in (("native", 1), ("native", 5), ("python", 2)):
        with pytest.raises(cardrules.RulesError) as error:
            simulate(game, 10**9, seed=4, chips=[1, 2, 3], engine=engine, workers=workers)
        told.add(str(error.value))
    (text,) = told
    replayed = rules(*shlex.split(text.splitlines()[-1])[1:])
    assert replayed.exit_code == 1 and replayed.stderr.splitlines()[0] == text.splitlines()[0]
    assert "[empty-stock]" in text and "--set unused=2 --chips 1,2,3" in text
    assert re.search(r"in hand \d+", text)[0] in replayed.stderr


@pytest.mark.parametrize("per_table", [100, 10**12])
def test_play_that_is_stopped_gives_the_figures_so_far(per_table):
    class Impatient(Watcher):
        def advance(self, hands):
            self.stopped |= hands > 1000

    request = Request(10**12, None, None, 1, None, "random", per_table, 2, "native", None, skill=True)
    result = as_data(carry_out(plan_simulation(loaded("leduc_poker"), request), Impatient()))
    assert 1000 < result["hands"] < 10**9
    assert result["decisions_per_hand"]["mean"] == pytest.approx(4.05, abs=0.2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_under_the_progress_bar():
    import os

    import pexpect

    words = f"-m cardrules simulate kuhn_poker --bots balanced --hands {10**12}".split()
    child = pexpect.spawn(
        sys.executable, words, env=os.environ | {"TERM": "xterm"}, encoding="utf-8", timeout=60
    )
    child.expect(r"Playing[^\r]*[1-9]\d*:\d\d:\d\d")  # The hours left, known once tables are in.
    child.sendintr()
    printed = child.read()
    assert child.wait() == 130
    assert "stopped early" in printed and "dealer" in printed and "Traceback" not in printed


def test_without_llvmlite_the_python_engine_plays(monkeypatch):
    monkeypatch.setitem(sys.modules, "cardrules.engines.native", None)
    with pytest.warns(UserWarning, match="llvmlite") as warned:
        assert simulate(loaded("kuhn_poker"), 10)["engine"] == "python"
    assert len(warned) == 1


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--hands 0", "hands must be from 1 to"),
        ("--hands 99999999999999999999", "hands must be from 1 to"),
        ("--hands-per-table -1", "hands per table must be"),
        ("--workers 0", "workers must be"),
        ("--bots balansed", "did you mean 'balanced'"),
        ("--chips 0", "no hand can be dealt"),
        ("--workers 2 --cluster somewhere", "either 'workers' or 'cluster'"),
    ],
)
def test_a_wrong_command_line(rules, flags, told):
    result = rules("simulate", "kuhn_poker", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "") and told in result.stderr


@pytest.mark.parametrize("wrong", [{"hands": 1e3}, {"engine": "fast"}, {"cluster": ""}, {"rules": 3}])
def test_a_wrong_argument(wrong):
    with pytest.raises(cardrules.SetupError):
        cardrules.simulate(**{"rules": loaded("kuhn_poker")} | wrong)


def test_a_slow_game_plays_fewer_hands_by_default(write, monkeypatch):
    monkeypatch.setattr("cardrules.lab.running.dispatch._STEPS", 10**7)
    game = "      count: |\n        for n from 1 to rounds: dealer.score += n"
    game += "\n    options: {rounds: {default: 1}}"
    light, heavy = (quick(write(HIGH_CARD + game), None, options={"rounds": n})["hands"] for n in (500, 5000))
    assert light >= 5 * heavy >= 500
    assert simulate(write(HIGH_CARD + game), options={"rounds": 5000}, seed=1)["hands"] == heavy


def test_tables_that_say_nothing_are_left_out(rules):
    words = "simulate", "kuhn_poker", "--hands=2000", "--full", *QUICK_FLAGS
    alike, mixed = rules(*words).stdout, rules(*words, "--bots=honest,random").stdout
    assert all(title in mixed and title not in alike for title in ("By seat", "By bot"))
    assert "100%" in alike and "100.0" not in alike
