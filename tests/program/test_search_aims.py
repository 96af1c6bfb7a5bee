"""What the search bot plays for, and how it spends its effort."""

import pytest

import cardrules
from cardrules.table.game import behind

GRAB = """
    use: [standard_deck]
    players: {players}
    {teams}
    goal: high_score
    phases:
      play: |
        ask first(players):
          grab:
            first(players).score += 2
            {other}.score += 5
          block: first(players).score += 1
"""


@pytest.mark.parametrize(
    ("players", "teams", "other", "best"),
    [
        (2, "", "dealer", "block"),
        (4, "teams: [P1 P3, P2 P4]", "dealer", "block"),
        (4, "teams: [P1 P3, P2 P4]", "first(players).partner", "grab"),
        (1, "", "dealer", "grab"),
    ],
)
def test_search_plays_for_its_lead_over_its_opponents(write, players, teams, other, best):
    hand = cardrules.load(write(GRAB.format(players=players, teams=teams, other=other))).new_table(1).deal()
    assert hand.bot_move("search") == best


def test_a_hint_gives_the_lead_where_that_decides(write, rules):
    path = write(GRAB.format(players=2, teams="", other="dealer"))
    shown = rules("play", path, "--bots=random", input="hint search\nquit\n").stdout
    assert "1.00  block, for a lead of +1.00 over the others  (best)" in shown


ONE_QUESTION = "use: [standard_deck]\nplayers: 2\nzones:\n  hand: {per: player}\nphases:\n  play: |\n"


def test_where_all_win_or_lose_together_search_plays_for_its_own_payoff(write):
    steps = "    ask dealer:\n      dawdle when no dealer.hand\n      escape: win players\n"
    path = write(ONE_QUESTION + steps + "strategies:\n  idle: [dawdle]")
    assert cardrules.load(path).new_table(1).deal().bot_move("search") == "escape"


def test_search_finds_the_best_of_thousands_of_moves(write):
    path = write(f"""{ONE_QUESTION}    deal 13 to dealer.hand
    ask dealer:
      lay some in subsets(dealer.hand, 5 to 6): dealer.score += sum(card.rank for card in some)
goal: high_score""")
    hand = cardrules.load(path).new_table(1).deal("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As")
    assert (len(hand.legal_moves()), hand.bot_move("search")) == (3003, "lay 9s Ts Js Qs Ks As")


def test_search_stops_when_one_move_is_left(write):
    game = cardrules.load(write(GRAB.format(players=2, teams="", other="dealer")))
    (outlook,) = behind(game.new_table(1).deal()).outlooks(100_000, 1)
    assert outlook.deals < 50


def test_a_hand_that_search_cannot_end_is_endless_at_once(write):
    path = write(
        f"{ONE_QUESTION}    repeat:\n      ask dealer:\n        agree when no dealer.hand\n        object"
    )
    with pytest.raises(cardrules.RulesError, match=r"game.yaml:7:5.*\[endless\]"):
        cardrules.simulate(path, bots="search", workers=1)


def test_search_ends_a_hand_that_the_default_bot_never_would(write):
    steps = "    repeat:\n      ask dealer:\n        again when no dealer.hand\n        finish: stop\n"
    game = cardrules.load(write(f"{ONE_QUESTION}{steps}strategies:\n  stubborn: [again]"))
    assert game.new_table(1).deal().bot_move("search") == "finish"
