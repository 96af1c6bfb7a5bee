"""Chips that are bought are no winnings, wherever a result is told."""

import json

import pytest
from simulating import simulate

import cardrules

GAME = """
use: [standard_deck]
players: 2
chips: 10
phases:
  lose_it_all: pay all from dealer to left_of(dealer) when hand_number == 1
  rebuy: |
    for p in players where p.chips == 0: buy 100 for p
"""


def test_buying_is_no_payoff_and_no_win(write):
    table = cardrules.load(write(GAME)).new_table(1)
    first, second = table.deal(), table.deal()
    assert (first.payoffs, first.winners, second.payoffs, second.winners) == ((10, -10), (0,), (0, 0), ())
    assert table.chips == (20, 100)
    assert first.events[-1].as_dict() == {"kind": "buy", "seat": 1, "amount": 100}


def test_the_standings_and_the_record_tell_what_was_bought(write, rules, tmp_path):
    record = tmp_path / "night.jsonl"
    told = rules("run", write(GAME), "--hands=2", "--record", record).stdout
    assert "P2 buys 100 chips" in told
    assert [line.split() for line in told.splitlines()[-2:]] == [
        ["P1", "random", "20", "chips", "+10"],
        ["P2", "random", "100", "chips", "-10", "bought", "100"],
    ]
    assert json.loads(record.read_text().splitlines()[-1])["result"]["bought"] == [0, 100]
    assert json.loads(rules("replay", record, "--json").stdout)["bought"] == [0, 100]


def test_a_simulation_counts_only_what_was_won(write):
    found = simulate(write(GAME), 100, seed=1, hands_per_table=10, workers=1, engine="python")
    assert [seat["payoff"]["mean"] for seat in found["seats"]] == [1, -1]
    assert [seat["games_won"]["mean"] for seat in found["seats"]] == [1, 0]
    assert found["after_hands"]["10"]["spread"]["mean"] == 20


@pytest.mark.parametrize(("amount", "complaint"), [("0 - 1", "less than nothing"), ("10 ^ 13", "limit of")])
def test_an_amount_that_cannot_be_bought_is_refused(write, amount, complaint):
    with pytest.raises(cardrules.RulesError, match=complaint):
        cardrules.load(write(GAME.replace("buy 100", f"buy {amount}"))).new_table(1).deal()
