"""`simulate` and `compare` are played by bots that learn each set of rules, unless others are named."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from simulating import figures, holds, loaded

import cardrules
from cardrules.lab.learning import checkpoints
from cardrules.lab.learning.budget import checkpoints as marks
from cardrules.lab.learning.budget import default_decisions
from cardrules.lab.learning.cache import file_for
from cardrules.lab.learning.features.selection import Selection
from cardrules.lab.learning.tables import Environment
from cardrules.lab.measuring.estimates import Estimate, across_seeds
from cardrules.lab.reporting.write_up import write_up_of
from cardrules.lab.running.dispatch import Watcher
from cardrules.lab.running.plan import SEEDS, Request, plan_simulation
from cardrules.lab.studies import carry_out
from cardrules.table.game import behind

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
DOORS = """
    use: [standard_deck]
    players: 1
    goal: high_score
    options: {prize: {default: 0}}
    phases:
      choose: |
        ask dealer:
          safe: dealer.score += 2
          bold: dealer.score += prize
    metrics: {points: dealer.score / hand_number}
    strategies:
      timid: [safe]
"""
SMALL = ("--decisions", 16_000, "--hands", 1030, "--hands-per-table", 5, "--workers", 1)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def trainings(monkeypatch):
    """The options and the decisions of each stretch of training."""
    taken, train = [], checkpoints.train

    def noting(env, found, decisions, *more, **named):
        taken.append((*env.game.options.values(), decisions))
        return train(env, found, decisions, *more, **named)

    monkeypatch.setattr(checkpoints, "train", noting)
    return taken


def test_learned_players_notice_a_rule_that_written_ones_do_not(rules, write, trainings, monkeypatch):
    from cardrules.engines import native

    compiled, code = [], native.MachineCode
    monkeypatch.setattr(native, "MachineCode", lambda *given: compiled.append(1) or code(*given))
    result = json.loads(rules("compare", write(DOORS), "--vary", "prize=0,9", *SMALL, "--json").stdout)
    written = result.pop("written")
    assert written["findings"] == [] and written.keys() == result.keys()
    assert result["differences"][0]["payoff"]["mean"] == pytest.approx(7, abs=0.3)
    assert result["findings"][0]["text"].endswith("Not seen with timid (0).") and result["unsettled"] == []
    assert [(each["bots"], each["hands"]) for each in (result["variants"][1], written["variants"][1])] == [
        (["learned"], 1030),
        (["timid"], 1030),
    ]
    assert result["variants"][1]["learning"]["gain_over"]["timid"]["mean"] == pytest.approx(7, abs=0.3)
    assert sum(decisions for _, decisions in trainings) == 2 * SEEDS * 16_000
    assert len(compiled) <= 2 * 4  # To find features, to train, and to play short tables; not for each bot.


def test_a_disagreement_between_kinds_of_player_is_told_first(rules, write):
    printed = rules("simulate", write(DOORS), "--set", "prize=9", *SMALL).stdout
    first = " ".join(printed.split("\n- ")[1].split())
    assert first.startswith("Points: 9") and first.endswith("But with timid: 2.")
    assert "They beat random and timid" in " ".join(printed.split())


def test_players_who_are_no_better_than_random_settle_nothing(rules, write):
    same = DOORS.replace("dealer.score += 2", "dealer.score += prize").partition("strategies")[0]
    words = "compare", write(same), "--vary", "prize=1,9", *SMALL
    result, printed = json.loads(rules(*words, "--json").stdout), rules(*words).stdout
    assert result["findings"] == [] and "written" not in result
    assert {each["figure"] for each in result["unsettled"]} == {"payoff", "metrics.points"}
    assert printed.splitlines()[1].startswith("The learned players do no better than random moves")
    further = shlex.split(printed.partition("To settle more: ")[2].splitlines()[0])
    assert (
        further[:2] + further[-2:] == ["rules", "compare", "--decisions", "128000"] and "beat" not in printed
    )


def test_players_who_are_worse_than_the_strategy_are_said_to_be(rules):
    printed = rules("simulate", "leduc_poker", "--decisions", 8, "--hands", 2000).stdout
    assert "learned players" in printed.splitlines()[1] and "nothing below is settled" in " ".join(
        printed.split()
    )


@pytest.mark.ci
@pytest.mark.slow
def test_named_bots_learn_nothing_unless_asked(write, trainings):
    game, keywords = cardrules.load(write(DOORS), options={"prize": 9}), {"hands": 1000, "decisions": 16_000}
    plain = cardrules.simulate(game, 1000, bots="timid", seed=1)
    assert not trainings and not {"learned", "written", "learning", "skill"} & plain.keys()
    both, skilled = (
        cardrules.simulate(game, bots="timid", **keywords, **{x: True}) for x in ("learn", "skill")
    )
    assert both.pop("learned")["payoff"]["mean"] == pytest.approx(9, abs=0.3) and figures(both) == figures(
        plain
    )
    assert skilled["skill"]["mean"] == pytest.approx(7, abs=0.3) and skilled["payoff"] == plain["payoff"]
    varied = cardrules.compare(game, vary="bots=timid,learned", **keywords)
    assert varied["differences"][0]["payoff"]["mean"] == pytest.approx(7, abs=0.3) and varied["findings"]
    assert sum(decisions for _, decisions in trainings) == SEEDS * 16_000


@pytest.mark.ci
@pytest.mark.slow
def test_a_bot_is_learned_once_unless_its_file_is_damaged(rules, write, trainings, tmp_path):
    path = write(DOORS)
    first = rules("simulate", path, *SMALL, "--report", tmp_path / "r.html", "--json").stdout
    assert "not perfect" in (tmp_path / "r.html").read_text("utf-8")
    trainings.clear()
    next((tmp_path / "cache").rglob("*.bot")).write_text("{")
    again = rules("simulate", path, *SMALL, "--workers", 3, "--engine", "python", "--json").stdout
    before, after = (figures(json.loads(each) | {"written": None}) for each in (first, again))
    assert before == after and len(trainings) == 1
    printed = rules("compare", path, "--vary", "prize=0,9", *SMALL, "--full").stdout
    assert {prize for prize, _ in trainings[1:]} == {9}
    assert printed.index("Figures with learned players") < printed.index("Figures with timid")


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        ("    use:", "    name: Doors\n    about: Pick one.\n    use:", True),
        ("+= 2", "+= 2   # a sure thing", True),
        ("    metrics:", "    words: {phases.choose: Pick a door.}\n    metrics:", True),
        ("    metrics:", "    examples: {x: {moves: safe, expect: P1.score == 2}}\n    metrics:", True),
        ("{points:", "{gain: dealer.score, points:", True),
        ("{default: 0}", "{default: 0, about: Behind the door}", True),
        ("+= 2", "+= 3", False),
        ("default: 0", "default: 1", False),
        ("[safe]", "[bold]", False),
        ("    metrics:", "    zones: {pile: {note: '{cards}'}}\n    metrics:", False),
        ("    metrics:", "    deck: {copies: 2}\n    metrics:", False),
    ],
)
def test_only_an_edit_that_bears_on_learning_loses_the_cached_bots(write, before, after, is_kept):
    assert DOORS.count(before) == 1
    games = (behind(cardrules.load(write(text))) for text in (DOORS, DOORS.replace(before, after)))
    one, other = (file_for(Environment(game, (0,), 100), ".bot") for game in games)
    assert (one == other) == is_kept


def test_an_edit_to_a_list_of_cards_loses_the_cached_bots(write):
    def file(cost):
        write(f"name,cost\nfox,1\nowl,{cost}", "cards.csv")
        game = cardrules.load(write(DOORS.replace("use: [standard_deck]", "deck: {cards: cards.csv}")))
        return file_for(Environment(behind(game), (0,), 100), ".bot")

    assert file(2) != file(3)


def test_the_default_budget_is_bounded_in_work_and_a_longer_one_goes_on_from_it():
    cheap, dear = (Selection((), (), 4, False, False, work) for work in (8000, 8_000_000))
    assert default_decisions(cheap) == 1_400_000
    assert 0.5 < default_decisions(dear) * dear.work / (48 * 10**9) <= 1
    usual, longer = marks(cheap, 1_400_000), marks(cheap, 11_200_000)
    assert longer[: len(usual)] == usual and usual[-4] == 175_000


def test_nothing_is_learned_where_nobody_has_a_decision(write, trainings):
    forced = DOORS.replace("          bold: dealer.score += prize\n", "").replace(
        "dealer.score += 2", "dealer.score += prize"
    )
    for game in loaded("baccarat"), cardrules.load(write(forced)):
        result = cardrules.simulate(game, 100, engine="python", workers=1)
        assert (
            "Nobody has a decision." in result["conclusions"] and not {"learning", "written"} & result.keys()
        )
    assert not trainings


@pytest.mark.filterwarnings("ignore:llvmlite")
def test_without_machine_code_it_says_who_played_instead(rules, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "cardrules.engines.native", None)
    printed = " ".join(rules("simulate", write(DOORS), "--hands=100", "--workers=1").stdout.split())
    assert "no bot could learn the rules, and timid played instead." in printed


def test_stopping_gives_the_findings_so_far_and_calls_none_settled(write):
    class Impatient(Watcher):
        def tell(self, so_far):
            self.stopped, self.so_far = True, so_far

    request = Request(
        None, None, {"prize": 9}, 1, None, None, 100, 1, "native", None, False, decisions=32_000
    )
    study = carry_out(plan_simulation(write(DOORS), request), watcher := Impatient())
    assert watcher.so_far[0].startswith("Points: ") and study.figures[0]["payoff",].unsettled
    assert write_up_of(study).summary.warnings == [
        "Learning was stopped after 4,000 decisions, so nothing is settled."
    ]


def test_the_luck_of_learning_widens_an_interval_and_can_undo_a_finding():
    whole = Estimate(1.0, 0.01, 1000, (0.98, 1.02))
    agreed, split = (across_seeds(whole, means, "amount") for means in ([1.0] * 5, [0.0, 2.0, 1.0, 0.0, 2.0]))
    assert agreed.is_real(50) and not split.is_real(1)
    assert split.interval == pytest.approx((1 - 2.776 / 5**0.5, 1 + 2.776 / 5**0.5), abs=0.001)
    assert across_seeds(whole, [0.0, 2.0, 1.0, 0.0, 2.0], "count").interval[0] == 0


@pytest.mark.parametrize(
    ("keywords", "told"),
    [
        ({"decisions": 5, "bots": "honest"}, "these bots do not learn"),
        ({"learn": "yes"}, "'learn'"),
        ({"learn": True, "decisions": 0}, "from 1"),
    ],
)
def test_wrong_arguments(keywords, told):
    with pytest.raises(cardrules.SetupError, match=told):
        cardrules.simulate("kuhn_poker", **keywords)


@pytest.mark.slow
def test_a_cluster_learns_the_same_bots(write, monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    path, keywords = write(DOORS), {"hands": 500, "decisions": 5000}
    here = cardrules.simulate(path, **keywords)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    monkeypatch.delattr(checkpoints, "train")  # Only the workers' processes can learn.
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        there = cardrules.simulate(path, **keywords, cluster=cluster.scheduler_address)
    assert figures(there | {"written": None}) == figures(here | {"written": None})


@pytest.mark.ci
@pytest.mark.slow
def test_a_larger_bet_helps_the_first_player_in_kuhn_poker(rules):
    """With perfect play they go from -1/18 to 0. The written bot has them lose as much."""
    result = cardrules.compare("kuhn_poker", vary="bet_size=1,2")
    written, learned = (each["differences"][0]["edges"][0] for each in (result["written"], result))
    assert (
        learned["mean"] == pytest.approx(1 / 18, abs=0.02) and written["mean"] < 0 and not holds(learned, 0)
    )
    assert result["variants"][0]["learning"]["decisions"] <= 800_000
    printed = rules("compare", "kuhn_poker", "--vary", "bet_size=1,2", env={"COLUMNS": "80"}).stdout
    first = " ".join(printed.split("\n- ")[1].split())
    assert (
        first.startswith("The first player (dealer's left) gains 0.05") and "Reversed with balanced" in first
    )
    assert len(printed.splitlines()) <= 24


@pytest.mark.slow
@pytest.mark.parametrize(("name", "exact"), [("plain_leduc", -0.0856), ("liars_dice", 0.0625)])
def test_a_small_game_with_no_strategy_gets_its_exact_value(name, exact):
    """benchmarks/answers.py has OpenSpiel work these values out."""
    assert cardrules.simulate(BENCHMARKS / f"{name}.yaml")["edges"][0]["mean"] == pytest.approx(
        exact, abs=0.02
    )
