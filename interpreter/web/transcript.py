"""What one seat has been told of a hand, move by move, with the room's own news in between."""

from ..table.events import Moved, Paid
from ..table.live_hand import LiveHand
from ..telling.narration.hand import Narration
from ..telling.seat.view import SeatView, eyes_of
from .parts.text import Json, passages


class Transcript:
    def __init__(self, hand: LiveHand, seat: int) -> None:
        self.told: list[Json] = []
        """The passages as a page is sent them, so that each is encoded once."""
        self._narration, self._count = Narration(hand, eyes_of(seat)), 0

    def catch_up(self, view: SeatView) -> None:
        match view.events[self._count :]:
            case [Moved(player), Paid(source=payer), *_] if payer.seat != player.seat:
                self.told += passages(self._narration.news(most=1))  # Or others' stakes would run on from it.
        self.told += passages(self._narration.news())
        self._count = len(view.events)
