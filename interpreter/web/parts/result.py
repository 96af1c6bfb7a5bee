"""A hand that is over to who won what and why."""

from ...language.model.goals import Goal
from ...telling.seat.view import SeatView
from ..room import Room
from .text import Json, passages


def hand_result(room: Room, view: SeatView) -> Json | None:
    if not (result := view.result):
        return None
    goal = view.game.goal
    return {
        "winners": result.winners,
        "isHouseAhead": view.game.has_house and sum(result.payoffs) < 0,
        "gains": None if goal is Goal.WINS else [goal.sign * int(payoff) for payoff in result.payoffs],
        "sign": goal.sign,
        "why": passages(result.why),
        "awaited": room.awaited,
        "isLast": room.sitting.table.over,
    }
