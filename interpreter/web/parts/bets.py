"""A hand's payments to the bets that lie before the seats, who is all-in, and the side pots."""

from collections import Counter
from collections.abc import Sequence

from ...table.events import Dealt, HandEvent, Moved, Paid, PhaseBegun
from ...table.names import Location
from ...telling.narration.pots import layers, pots_in_layers, staked_in
from ...telling.seat.view import SeatView
from ...telling.seat.zones import own_name
from .text import Json


class Bets:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._stakes = [each for each in view.events if type(each) is Paid and self._is_stake(each)]
        chips = view.holdings.get("chip", ())
        stakers = {each.source.seat for each in self._stakes}
        self.all_in = [seat for seat in view.active if seat in stakers and chips and not chips[seat]]
        self.in_round = self._in_round(view.events) if self._stakes and not view.result else Counter()

    def _is_stake(self, paid: Paid) -> bool:
        return not paid.source.place and paid.target.seat is None and paid.target in self._view.pots

    def side_pots(self, pot: Location) -> list[Json]:
        if not self.all_in or pot not in pots_in_layers(self._view.game):
            return []
        cut = layers(self._view.pots[pot], staked_in(pot, self._stakes), self.all_in)
        return [{"name": own_name(layer.name), "chips": layer.chips} for layer in cut]

    def _in_round(self, events: Sequence[HandEvent]) -> Counter[int]:
        """A round ends at a deal, a phase or another question. Blinds outlast those, and antes do not."""
        bets, words, has_moves = Counter[int](), set[str](), False
        last: HandEvent | None = None
        for event in events:
            if isinstance(event, Dealt | PhaseBegun):
                is_over = has_moves or (bool(bets) and self._are_antes(bets))
            elif isinstance(event, Moved) and event.move and words:
                is_over = not any(words | {event.move.word} <= asked for asked in self._view.game.questions)
            else:
                is_over = isinstance(event, Paid) and not has_moves and event.source.seat in bets
            if is_over:
                bets, words, has_moves = Counter(), set(), False
            if isinstance(event, Paid) and self._is_stake(event) and event.source.seat is not None:
                bets[event.source.seat] += event.amount
                words |= {last.move.word} if isinstance(last, Moved) and last.move else set()
            has_moves, last = has_moves or isinstance(event, Moved), event
        return bets

    def _are_antes(self, bets: Counter[int]) -> bool:
        """Whether everyone has paid alike, but for those who had no more."""
        paid = Counter(each.source.seat for each in self._stakes)
        full = {chips for seat, chips in bets.items() if seat not in self.all_in or paid[seat] > 1}
        return len(full) <= 1 and bets.keys() >= set(self._view.active)
