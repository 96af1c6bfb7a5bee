"""What a home table needs told: reasons for scores, state on show, and no housekeeping."""

import textwrap

import pytest

import cardrules

GAME = """
use: [standard_deck]
players: 2
goal: high_score
zones: {hand: {per: player}, pile: {}, burnt: {seen_by: nobody}}
state:
  trumps: {type: suit}
  bid: {per: player, start: 0}
  has_knocked: {per: player, start: false}
  best: {per: player, start: 0}
  lives: {per: player, start: 3, carries_over: true}
  turns: {start: 0, quiet: true}
steps:
  tidy: |
    deal 1 to burnt
    say "All tidy"
    end phase when any pile
phases:
  play: |
"""


@pytest.fixture
def game(write):
    return lambda steps, more="": write(GAME + textwrap.indent(textwrap.dedent(steps), "    ") + more)


def test_a_score_is_told_with_its_reason(game, rules):
    path = game("""
        dealer.score += 2 for "fifteen"
        dealer.score += 1 + 1 for "a pair of {hearts}" when true
        left_of(dealer).score += 1
    """)
    told = rules("run", path).stdout
    assert "P2 scores 2 for fifteen, 2 for a pair of hearts\n" in told
    assert "P1 scores 1\n" in told
    events = cardrules.load(path).new_table(1).deal().view(0).events
    assert [event.text for event in events if event.kind == "score"] == ["fifteen", "a pair of hearts", None]


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ('turns += 1 for "luck"', "only a score is given a reason"),
        ('dealer.score += 1 for "{dealer.hand}"', "narration may not read 'hand'"),
        ("end phase quietly", "'end' has nothing to keep quiet"),
    ],
)
def test_a_misplaced_reason_or_quietly_is_refused(game, step, complaint):
    with pytest.raises(cardrules.RulesError, match=complaint):
        cardrules.load(game(step))


def test_state_is_on_the_screen_of_those_who_may_know_it_and_lives_are_in_the_standings(game, rules):
    path = game("""
        for p in players:
          deal 1 to p.hand
          p.best = top(p.hand).rank + 100
        trumps = hearts
        turns += 1
        dealer.bid = 0
        dealer.has_knocked = true
        dealer.lives -= 1
        ask left_of(dealer):
          stay
          go
    """)
    screen, _, standings = rules("play", path, "--bots=random", "--hands=1", input="stay\n").stdout.partition(
        "Standings"
    )
    mine, theirs, table = screen.partition("P1 to move")[2].splitlines()[1:4]
    assert "lives: 3" in mine and "best: 1" in mine and "bid" not in mine and "knocked" not in mine
    assert "bid: 0   has knocked   lives: 2" in theirs and "best" not in theirs
    assert "trumps: hearts" in table and "turns" not in table
    assert "lives: 3" in standings and "lives: 2" in standings and "bid" not in standings


def test_quiet_steps_are_events_but_are_not_narrated_and_the_quiet_ends_with_them(game, rules):
    path = game("deal 1 to pile quietly when true\ntidy quietly\n", "  last: deal 1 to dealer.hand\n")
    told = rules("run", path).stdout
    assert "pile" not in told and "burnt" not in told
    assert "All tidy" in told and "P2 gets" in told
    events = cardrules.load(path).new_table(1).deal().view(0).events
    assert [event.target for event in events if event.kind == "deal"] == ["pile", "burnt", "P2.hand"]


def test_quietly_is_still_a_name(game):
    path = game("let quietly = 2\nquietly += quietly\ndealer.score += quietly quietly\n")
    assert cardrules.load(path).new_table(1).deal().payoffs == (0, 4)


def test_a_moves_words_place_its_arguments(game, rules):
    path = game(
        """
        deal 2 to dealer.hand
        repeat 2 times:
          ask dealer:
            offer some in subsets(dealer.hand, 2), q in players - dealer
        ask dealer:
          wave
        """,
        "moves: {offer: {says: 'offers {q} {some} for nothing'}, wave: {says: 'waves {hello}'}}",
    )
    told = rules("run", path, "--cards=2c 3c", "--hands=1").stdout
    assert told.count("offers P1 2♣ 3♣ for nothing") == 2
    assert "waves {hello}" in told


def test_a_grid_is_drawn_in_its_columns(write, rules):
    path = write("""
        use: [standard_deck]
        players: 1
        zones:
          grid: {per: player, count: 4, columns: 2, holds: 1, seen_by: nobody}
        phases:
          play: |
            for n from 1 to 3: deal 1 to dealer.grid[n]
            show dealer.grid[1]
            ask dealer:
              stay
              go
    """)
    screen = rules("play", path, "--cards=Tc", input="quit\n").stdout
    assert "> P1     grid: 1 10♣  2 ??\n               3 ??   4 --\n" in screen
