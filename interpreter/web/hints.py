"""Each seat's hint, which is worked out in the background. Whoever wants one asks until it is there."""

from concurrent.futures import Future

from ..errors import RulesError
from ..records.sitting import Sitting
from ..telling.seat.hints import ONLY_MOVE, hint
from ..telling.styled import Passage
from .background import in_background
from .learning import Learning
from .roster import Refused


class Hints:
    def __init__(self, sitting: Sitting, learning: Learning) -> None:
        self._sitting, self._learning = sitting, learning
        self._asked: dict[int, tuple[str, Future[list[Passage]]]] = {}
        """By seat, the turn that a hint was last asked for. A seat has one in the making at a time."""

    def for_turn(self, seat: int, turn: str) -> list[Passage] | int | None:
        """The hint; or the percent that its bot has learned; or `None` while that bot thinks."""
        hand = self._sitting.question(seat)
        if hand.is_forced:
            return [ONLY_MOVE]
        asked_for, coming = self._asked.get(seat, ("", None))
        if coming and not coming.done():
            return None
        if coming and asked_for == turn:
            try:
                return coming.result()
            except RulesError:  # Its finding could name a hidden card.
                raise Refused("the bot that gives hints could not work this one out") from None
        if not (adviser := self._learning.adviser()):
            return self._learning.percent
        hand, picks = hand.copy(), self._sitting.picks(seat)
        self._asked[seat] = turn, in_background(lambda: hint(hand, adviser.bot, adviser.gain, picks))
        return None
