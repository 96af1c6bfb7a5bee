"""Who deals: seats that are dealt in, or whom the rules name."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from simulating import QUICK, holds, simulate

import cardrules

FROZEN = Path(__file__).parents[1] / "frozen"

HIGH_CARD = """
    use: [standard_deck]
    players:
      min: 2
      max: 5
      default: 4
      dealt_in_when: {dealt_in}
      next_dealer: {next_dealer}
    chips: 3
    goal: {goal}
    zones:
      hand: {{per: player}}
    pots:
      pot:
    state:
      first_dealer: {{start: dealer, carries_over: true}}
    phases:
      play: |
        for p in active:
          pay min(1, p.chips) from p to pot
          deal 1 to p.hand
        win p in active with highest 4 * first(p.hand).rank + place(first(p.hand).suit, suit)
        split pot among winners
"""


@pytest.fixture
def high_card(write):
    def make(dealt_in="p.chips > 0", next_dealer="none", goal="chips"):
        return cardrules.load(write(HIGH_CARD.format(dealt_in=dealt_in, next_dealer=next_dealer, goal=goal)))

    return make


def hands_at(table, count):
    return [table.deal() for _ in range(count)]


def dealers(hands):
    return [hand.view(0).dealer for hand in hands]


def test_the_deal_skips_seats_that_are_not_dealt_in(high_card):
    hands = hands_at(high_card().new_table(1, [50, 0, 50, 0]), 4)
    assert dealers(hands) == [2, 0, 2, 0]
    assert {hand.view(0).state["first_dealer"] for hand in hands} == {"P3"}


def test_a_dealer_who_always_sits_out_passes_the_deal_left(high_card):
    assert dealers(hands_at(high_card("p != dealer").new_table(1, 50), 5)) == [3, 0, 1, 2, 3]


def test_the_winner_can_deal_next(high_card):
    hands = hands_at(high_card(next_dealer="winners").new_table(1, 50), 20)
    assert dealers(hands[1:]) == [hand.winners[0] for hand in hands[:-1]]


def test_a_named_dealer_who_is_not_dealt_in_is_passed_over(high_card):
    game = high_card(next_dealer="p in players with lowest p.chips")
    assert dealers(hands_at(game.new_table(1, [50, 0, 50, 50]), 4)) == [3, 0, 2, 3]


@pytest.mark.parametrize("name", ["limit_holdem", "no_limit_holdem"])
def test_nobody_posts_the_big_blind_twice_running(name):
    game, came_down_to_two = cardrules.load(name, 4), 0
    for seed in range(25):
        table, blinds = game.new_table(seed, [3, 6, 4, 5]), []
        while not table.over:
            playing, hand = sum(map(bool, table.chips)), table.deal()
            blinds.append((hand.view(0).state["big_blind_player"], playing))
            while not hand.over:
                hand.play(hand.bot_move("calling_station"))
        assert all(a != b for (a, _), (b, _) in pairwise(blinds))
        came_down_to_two += any(playing == 2 for _, playing in blinds)
    assert came_down_to_two > 15


@pytest.mark.parametrize("goal", ["chips", "wins"])
def test_no_position_has_an_edge_in_a_game_of_chance_with_eliminations(high_card, goal):
    result = simulate(high_card(goal=goal), 12_000, **QUICK)
    shares = [position["win_share"]["mean"] for position in result["positions"]]
    assert shares == pytest.approx([0.25] * 4, abs=0.012)
    assert sum(shares) == pytest.approx(1)
    assert holds(result["edges"][-1], 0)


def test_a_true_edge_shows_past_empty_seats(write):
    text = HIGH_CARD.format(dealt_in="p.chips > 0", next_dealer="none", goal="chips")
    path = write(text.replace("win p in active with", "win first(active)  # not"))
    result = simulate(path, 60, chips=[50, 0, 0, 50], **QUICK)
    assert [position["payoff"]["mean"] for position in result["positions"]] == [1, 0, 0, -1]


def test_a_record_of_format_1_keeps_its_deal_when_replayed_and_resumed(rules, tmp_path):
    """The first release wrote it, at a table where P3 has no chips."""
    record = shutil.copy(FROZEN / "record_with_an_empty_seat.jsonl", tmp_path)
    assert rules("play", "--resume", record, "--hands=1", input="fold\n" * 5).exit_code == 0
    told = [line for line in rules("replay", record).stdout.splitlines() if "dealt by" in line]
    assert [line.split("dealt by ")[1][:2] for line in told] == ["P3", "P1", "P2", "P3"]
    assert json.loads(Path(record).read_text().partition("\n")[0])["every_seat_deals"] is True


def test_a_new_record_is_of_format_3_and_replays(rules, tmp_path):
    record = tmp_path / "r.jsonl"
    ran = rules("run", "limit_holdem", "--players=3", "--chips=9,9,0", "--hands=3", "--record", record)
    assert json.loads(record.read_text().partition("\n")[0])["record"] == 3
    assert "dealt by P3" not in ran.stdout
    assert rules("replay", record).stdout == ran.stdout
