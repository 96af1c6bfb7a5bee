"""Wrong arguments, odd machines, and figures that rest on too little."""

import llvmlite.binding
import pytest
from simulating import QUICK, compare, holds, loaded, simulate

import cardrules

JACKPOT = """
    use: [standard_deck]
    players: 1
    zones: {pile: }
    phases:
      deal: deal 2 to pile
    metrics:
      jackpot: 100 if count(card in pile where card.rank == A) == 2 else 0
      red: count(card in pile where card.suit == hearts)
"""
WRONG = {
    "hands": "many",
    "players": "two",
    "options": ["bet_size"],
    "seed": 1.5,
    "chips": "lots",
    "bots": 5,
    "hands_per_table": "all",
    "workers": [],
    "engine": 5,
    "cluster": 5,
    "skill": "no",
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_argument_is_named(name):
    game = loaded("kuhn_poker")
    for call, games in (cardrules.simulate, [game]), (cardrules.compare, [game, game]):
        with pytest.raises(cardrules.SetupError, match=name.replace("_", "[_ ]")):
            call(*games, **{name: WRONG[name]})


@pytest.mark.parametrize("vary", [5, b"ante=1,2", [5], {"ante": None}, {5: [1, 2]}], ids=str)
def test_wrong_things_to_vary_are_named(vary):
    with pytest.raises(cardrules.SetupError, match="vary"):
        compare(loaded("kuhn_poker"), vary=vary)


def test_a_processor_that_cannot_be_asked_for_its_features(write, monkeypatch):
    def refuse():
        raise RuntimeError("failed to get host cpu features.")

    monkeypatch.setattr(llvmlite.binding, "get_host_cpu_features", refuse)
    native, python = (simulate(write(JACKPOT), 50, seed=1, engine=e) for e in ("native", "python"))
    assert native["engine"] == "native" and native["metrics"] == python["metrics"]


def test_a_figure_is_marked_unless_it_was_seen_often(write):
    game, truth = cardrules.load(write(JACKPOT)), 100 * 4 * 3 / (52 * 51)
    for seed in range(12):
        metrics = simulate(game, 100, hands_per_table=1, **QUICK | {"seed": seed})["metrics"]
        assert metrics["jackpot"]["few_sightings"] and "few_sightings" not in metrics["red"]
    often = simulate(game, 8000, hands_per_table=1, **QUICK)["metrics"]["jackpot"]
    assert "few_sightings" not in often and holds(often, truth)
