"""What a player of the bundled games reads."""

import pytest


@pytest.mark.parametrize(
    ("game", "typed", "lines"),
    [
        ("euchre", "", ["The upcard is K♣", "P3  0 points  5 cards   your partner\n"]),
        ("cribbage", "2s 6s\n", ["P2 puts 2 cards in the crib"]),
        ("golf", "turn 1\n", ["P1 turns up grid 1 (J♦)\n", "P1's grid 2, 3, 4, 5, 6\n"]),
        ("cuckoo --seat=6", "", ["P5 gives 2♠ to P6 for 3♦"]),
        ("schwimmen", "Swap all\n", ["P1 swaps all three"]),
        (
            "president",
            "pair\nplay q\nplay q Q\n",
            ["(as in 'play Qd')", "'play Qd' or 'play Qs'", "plays Q♦ Q♠"],
        ),
        ("goofspiel", "1\n" * 3, ["spent: 9 cards   stock"]),
    ],
)
def test_the_screen_reads_well(rules, game, typed, lines):
    screen = rules("play", *game.split(), "--seed=5", input=typed).stdout
    assert [line for line in lines if line not in screen] == []


def test_a_long_meld_is_shown_whole_and_in_order(rules):
    cards = "3s 2h 4s 4h 5s 6h 6s 8h 7s Th 2s Qh Kd Ad Kc 3d 9c 5d Jc 7d"
    screen = rules("play", "rummy", f"--cards={cards}", input="take\nlay 3s 4s 5s 6s 7s\nadd 2s 1\n").stdout
    assert "meld 1: 2♠ 3♠ 4♠ 5♠ 6♠ 7♠" in screen


def test_a_home_game_of_rows_and_counters(rules, write):
    path = write("""
        players: 3
        teams: [P1 & P2 & P3]
        deck: {cards: {1 to 30: {oxen: 1}}}
        zones:
          hand: {per: player}
          slot: {per: player, count: 2, holds: 1, seen_by: others}
          row: {count: 3}
        state: {hints: 8, fuses: 0}
        phases:
          play: |
            for r in row: deal 1 to r
            let p = left_of(dealer)
            for z in p.slot: deal 1 to z
            deal 2 to p.hand
            show p.slot[2] to p
            ask p:
              play card in p.hand: hints -= fuses
    """)
    screen = rules("play", path, "--bots=random", "--cards=1 2 3 4 5 6 7").stdout
    lines = [
        "The row gets 1 2 3",
        "P1 looks at 5 (slot 2)",
        "slot: 1 ??    2 (5)\n",
        "on your team",
        "hints: 8   stock",
        "play  Oxen 1",
    ]
    assert [line for line in lines if line not in screen] == []
