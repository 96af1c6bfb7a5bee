"""`leader_wins`, against games whose odds can be counted."""

from fractions import Fraction
from itertools import product

import pytest

import cardrules

COIN = """
    players: 2
    deck: {cards: [heads, tails]}
    zones: {coin: {}}
    values: {lucky: dealer if coin has heads else left_of(dealer)}
    phases:
      flip: |
        deal 1 to coin
        STEP
"""


def game(write, step, *more):
    return write(COIN.replace("STEP", step) + "".join(f"    {line}\n" for line in more))


def figure(path, hands_per_table, tables=4000, **more):
    hands = tables * hands_per_table
    return cardrules.simulate(
        path, hands=hands, hands_per_table=hands_per_table, bots="random", seed=1, **more
    )


def counted(hands, target=None, head_start=0):
    """Over every run of flips. A game ends early once either side has won `target` of them."""
    led = won = Fraction(0)
    for flips in product((1, -1), repeat=hands):
        ends = (n for n in range(hands) if target in (flips[:n].count(1), flips[:n].count(-1)))
        length = next(ends, hands)
        if half := head_start + sum(flips[: length // 2]):
            end = head_start + sum(flips[:length])
            led, won = led + 1, won + (Fraction(1, 2) if end == 0 else half * end > 0)
    return won / led


@pytest.mark.parametrize(
    ("step", "more", "hands", "chips", "exact"),
    [
        ("win lucky", ["goal: wins"], 2, None, Fraction(3, 4)),
        ("lucky.score += 1", ["goal: low_score"], 11, None, counted(11)),
        (
            "lucky.score += 1",
            ["goal: high_score", "ends_when: any p in players where p.score == 4"],
            12,
            None,
            counted(7, 4),
        ),
        ("pay 1 from left_of(lucky) to lucky", ["chips: 20"], 8, [26, 20], counted(8, head_start=3)),
    ],
)
def test_it_is_what_counting_gives(write, step, more, hands, chips, exact):
    found = figure(game(write, step, *more), hands, 40_000, chips=chips)["leader_wins"]
    assert found["mean"] == pytest.approx(float(exact), abs=0.008)


@pytest.mark.parametrize(
    ("length", "turn"), [(7, 3), (1000, 500), (1022, 511), (300_000, 148_000), (300_000, 152_000)]
)
def test_half_way_is_by_the_games_own_length(write, length, turn):
    """One team leads up to hand `turn`, and the other from then on."""
    text = """
        players: 4
        teams: [P1 P3, P2 P4]
        goal: high_score
        options: {length: 1, turn: 1}
        deck: {cards: [coin]}
        ends_when: hand_number > length
        phases:
          play: |
            dealer.score += 1 when hand_number == 1
            if hand_number == turn + 1:
              let behind = first(p in players where p.score == 0)
              behind.score += 2
    """
    path = write(text)
    for last in (turn, turn - 1) if length < 1024 else (turn,):
        found = figure(path, length + 5, 2, options={"length": length, "turn": last})
        assert found["leader_wins"]["mean"] == (last < length // 2)


def test_the_winner_that_the_rules_name_counts(write):
    more = "goal: high_score", "ends_when: hand_number > 3", "won_by: p in players with lowest p.score"
    assert figure(game(write, "lucky.score += 1", *more), 10)["leader_wins"]["mean"] == pytest.approx(
        0.25, abs=0.03
    )


def test_it_needs_two_hands_and_a_sole_leader(write, rules):
    path = game(write, "win players", "goal: wins")
    assert "leader_wins" not in figure(path, 1, 10, engine="python")
    assert figure(path, 4, 10, engine="python")["leader_wins"]["mean"] is None
    shown = rules("simulate", path, "--hands", 200, "--engine", "python", "--full").stdout
    assert "the leader wins" in shown
