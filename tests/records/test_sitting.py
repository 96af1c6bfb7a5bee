"""The driver that the terminal and the browser share, and the view that it gives each seat."""

import pytest

from cardrules import IllegalMove
from cardrules.program.bots.kinds import PERSON
from cardrules.records.format import Setup
from cardrules.records.sitting import Sitting
from cardrules.table.compiled import load_game
from cardrules.table.moves import Move
from cardrules.table.names import Card, Player
from cardrules.telling.narration.hand import Narration
from cardrules.telling.seat.view import seat_view

PUBLIC = ()
FORCED = """
    use: [standard_deck]
    players: 2
    zones: {hand: {per: player}}
    phases:
      play: |
        ask left_of(dealer):
          lead
          duck
        ask dealer:
          draw: deal 1 to dealer.hand
        ask left_of(dealer):
          stay
          go: win dealer
"""
SEALED = """
    use: [standard_deck]
    players: 3
    state: {bid: {per: player, start: 0}}
    phases:
      play: |
        ask each p in players at once:
          bid n from 0 to 9: p.bid = n
        ask dealer:
          accept
          grumble
"""


@pytest.fixture(scope="module")
def game():
    return load_game("kuhn_poker")


def seated(game, *others, waits=False):
    seats = [*[PERSON] * (game.players - len(others)), *others]
    return Sitting(Setup(game, 1, game.stacks(None), seats), waits, waits)


def dealt(game, cards=None, *others, waits=False):
    sitting = seated(game, *others, waits=waits)
    sitting.deal(cards)
    return sitting


def news(sitting, eyes):
    return Narration(sitting.hands[-1], eyes).news()


def about(passages, kind):
    return {piece.about for passage in passages for piece in passage.text if isinstance(piece.about, kind)}


def test_each_seat_is_told_its_own_card_and_the_public_none(game):
    hand = dealt(game, "Ks Js").hands[-1]
    narrations = [Narration(hand, eyes) for eyes in ((0,), (1,), PUBLIC)]
    told = [narration.news() for narration in narrations]
    assert [about(each, Card) for each in told] == [{"Ks"}, {"Js"}, set()]
    assert about(told[2], Player) == {Player(0), Player(1)}
    assert narrations[0].news() == []


def test_what_a_seat_is_told_does_not_depend_on_a_hidden_card(game):
    one, other = dealt(game, "Ks Js"), dealt(game, "Ks Qs")
    assert [seat_view(one, seat) == seat_view(other, seat) for seat in (0, 1)] == [True, False]
    assert [news(one, eyes) == news(other, eyes) for eyes in ((0,), PUBLIC, (1,))] == [True, True, False]


def test_a_bot_moves_only_when_it_is_let(game):
    sitting = dealt(game, "Js Ks", game.bot())
    assert (sitting.asked, sitting.is_automatic) == ([0], False)
    sitting.play(0, Move("bet"))
    assert (sitting.is_automatic, sitting.hands[-1].over) == (True, False)
    sitting.play_automatic()
    assert sitting.hands[-1].winners == (1,)


@pytest.mark.parametrize(("seat", "move"), [(1, Move("bet")), (0, Move("call")), (0, Move("bet", (5,)))])
def test_a_move_that_is_not_due_changes_nothing(seat, move, game):
    sitting = dealt(game, "Ks Js")
    with pytest.raises(IllegalMove):
        sitting.play(seat, move)
    assert (sitting.asked, len(sitting.lines)) == ([0], 1)


def test_only_the_seat_that_is_asked_gets_a_question(game):
    sitting = dealt(game, "Ks Js")
    assert seat_view(sitting, 1).question is None
    with pytest.raises(IllegalMove, match="not P2's decision"):
        sitting.question(1)


def test_after_an_undo_the_hand_is_told_from_its_deal(game):
    sitting = dealt(game, "Ks Js")
    first = news(sitting, (0,))
    sitting.play(0, Move("bet"))
    assert sitting.undo(0, is_alone=False) == Player(0)
    assert news(sitting, (0,)) == first


def test_a_forced_move_is_waited_for_in_the_one_hand_and_recorded(write):
    sitting = dealt(load_game(write(FORCED)), "Ks", waits=True)
    sitting.play(0, Move("lead"))
    assert (sitting.asked, sitting.is_automatic) == ([1], False)
    assert "deal" not in [event.kind for event in sitting.hands[-1].events]
    sitting.play(1, Move("draw"))
    assert sitting.lines[1:] == [
        {"seat": 0, "move": "lead", "waits": True},
        {"seat": 1, "move": "draw", "forced": True, "cards": ["Ks"]},
    ]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("waits", [False, True])
def test_a_record_that_waited_goes_on_alike_with_or_without_waiting(write, count, waits):
    first = dealt(game := load_game(write(FORCED)), waits=True)
    for seat, word in ((0, "lead"), (1, "draw"), (0, "go")):
        first.play(seat, Move(word))
    second = seated(game, waits=waits)
    second.resume(first.lines[:count], "")
    if count == 2:
        assert (second.asked, second.is_automatic) == ([1], not waits)
        second.play_automatic()
    second.play(0, Move("go"))
    assert second.lines == first.lines


def test_a_record_that_did_not_wait_can_go_on_with_waiting(write):
    first = dealt(game := load_game(write(FORCED)))
    second = seated(game, waits=True)
    second.resume(first.lines, "")
    second.play(0, Move("lead"))
    assert second.asked == [1]


def test_undo_goes_back_past_a_forced_move_to_a_decision(write):
    game = load_game(write(FORCED.replace("ask dealer", "ask left_of(dealer)")))
    sitting = dealt(game, None, game.bot(), waits=True)
    sitting.play(0, Move("lead"))
    sitting.play(0, Move("draw"))
    sitting.undo(0, is_alone=True)
    assert len(sitting.lines) == 1


def test_a_sealed_answer_can_be_taken_back_until_all_are_in(write):
    sitting = dealt(load_game(write(SEALED)), waits=True)
    sitting.answer(2, "bid 3")
    sitting.answer(0, "bid 7")
    sitting.undo(0, is_alone=False)
    assert sitting.asked == [0, 1]
    for seat in (0, 1):
        sitting.answer(seat, f"bid {seat}")
    assert [line["move"] for line in sitting.lines if "move" in line] == ["bid 0", "bid 1", "bid 3"]
    with pytest.raises(IllegalMove):
        sitting.undo(1, is_alone=False)


def test_an_early_answer_that_is_not_legal_is_not_held(write):
    sitting = dealt(load_game(write(SEALED)), waits=True)
    with pytest.raises(IllegalMove):
        sitting.answer(2, "bid 10")
    assert sitting.asked == [0, 1, 2]


def test_a_move_and_a_zone_of_one_name_have_each_their_own_note(write):
    text = FORCED.replace("{hand:", "{lead: {note: the zone's}, hand:")
    text += "    moves: {lead: {note: the move's}}"
    view = seat_view(dealt(load_game(write(text))), 0)
    assert view.question.notes == {"lead": ("the move's",)}
    assert [zone.note for zone in view.zones if zone.note] == [("the zone's",)]
