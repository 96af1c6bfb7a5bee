"""Hands played at one table, kept as the lines of a record; and those lines back to the hands.

A line is a deal or a move, together with every card drawn before the next decision. So any number
of lines from the top is a whole record, and neither the bots nor the generator are needed to play it
again. Taking a move back is playing all the lines before it again.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence

from ..errors import Error, RulesError
from .hand import FixedCards, Hand
from .reader import Reader
from .records import PERSON, Line, RecordFile, Setup, at_line, checked_seats


class Sitting:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.game = setup, setup.game
        self.file: RecordFile | None = None
        self._asked_for: dict[int, tuple[int, ...]] = {}
        """The cards that were fixed for a hand, which must still come after a move is taken back."""
        self._start_over()

    def _start_over(self) -> None:
        setup = self.setup
        self.table, self.seats = self.game._new_table(setup.seed, setup.chips, setup.table - 1), setup.seats
        self.hands: list[Hand] = []
        """Those that were not skipped. Only the last can be unfinished."""
        self.lines: list[Line] = []
        self.before: Reader = self.table._reader
        """The table as it was just before the last deal."""

    @property
    def unfinished(self) -> Hand | None:
        return self.hands[-1] if self.hands and not self.hands[-1].over else None

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name == PERSON]

    def record_to(self, file: RecordFile) -> None:
        file.write(self.lines)
        self.file = file

    def deal(self, cards: str | None = None) -> Hand:
        """A table that is over starts again with fresh chips, as it does in a simulation."""
        fixed = self.table._fixed({"": cards or ()})
        number = self._next_number()
        if cards:
            self._asked_for[number] = fixed[""]
        self._step({"hand": number}, 0, lambda: self._deal(fixed))
        return self.hands[-1]

    def play(self, move: str) -> None:
        hand = self.hands[-1]
        line = {"seat": hand.actor, "move": move}
        self._step(line, len(hand._narrator.happenings), lambda: hand.play(move))

    def skip(self) -> None:
        """The hand just played counts toward the chips, but is not to be shown."""
        self._keep({"skip": self.hands.pop()._number})

    def seat(self, seats: list[str]) -> None:
        if seats != self.seats:
            self.seats = seats
            self._keep({"seats": seats})

    def undo(self) -> Line | None:
        """Take back the last move that a person made, and all that followed. Gives that move's line."""
        for index, line in reversed(list(enumerate(self.lines))):
            if "seats" in line:
                break
            if line.get("seat") in self.people:
                lines = self.lines[:index]
                self._start_over()
                self.follow(lines, "", to_go_on=True)
                if self.file:
                    self.file.write(self.lines)
                return line
        return None

    def follow(self, lines: Sequence[Line], path: str, to_go_on: bool = False) -> None:
        """Play a record's lines again.

        `to_go_on` has the bots think again in the last hand, though what they answer is not used. That
        leaves their random streams as they were, so the hand goes on as if it had never stopped.
        """
        last_deal = max((index for index, line in enumerate(lines) if "hand" in line), default=0)
        for index, line in enumerate(lines):
            with at_line(path, index + 2):
                hand = self.unfinished
                actor = hand.actor if hand and to_go_on and index > last_deal and "move" in line else None
                if hand and actor is not None and self.seats[actor] != PERSON:
                    hand.bot_move(self.seats[actor])
                self._follow(line)
            self.lines.append(line)
        if hand := self.unfinished:
            dealt = sum(event.kind == "deal" for event in hand.events)
            hand._fixed = {"": self._asked_for.get(hand._number, ())[dealt:]}

    def _follow(self, line: Line) -> None:
        hand = self.unfinished
        match line:
            case {"hand": number} if not hand and number == self._next_number():
                self._deal(None)
                self._draw(line)
            case {"hand": _}:
                due = f"hand {hand._number} is not over" if hand else f"hand {self._next_number()} is next"
                raise Error(f"hand {line['hand']!r} is dealt here, but {due}; a line is missing or repeated")
            case {"seat": seat, "move": move} if hand and seat == hand.actor:
                hand.play(move)
                self._draw(line)
            case {"seat": _, "move": move}:
                due = f"it is P{(hand.actor or 0) + 1}'s decision" if hand else "no hand is being played"
                raise Error(f"the move {move!r} is out of turn: {due}")
            case {"skip": number} if self.hands and not hand and number == self.hands[-1]._number:
                self.hands.pop()
            case {"seats": seats}:
                self.seats = checked_seats(self.game, seats)
            case _:
                raise Error("this line is no deal and no move")

    def _draw(self, line: Line) -> None:
        """Deal a line's cards, and see that the hand comes to what it did when it was recorded."""
        hand, cards = self.hands[-1], line.get("cards", [])
        if not isinstance(cards, list):
            raise Error("'cards' must be a list of cards")
        for card in cards:
            if hand._waiting != "draw":
                raise Error(f"the card {card!r} is one more than the rules deal here")
            face = self.game._rules.names.deck.find(str(card))
            if face is None or face not in hand._pool():
                raise Error(f"the card {card!r} is not there to be dealt")
            hand._draw(face)
        if hand._waiting == "draw" and line.get("failed"):
            hand._draw(None)  # The rules failed as this card arrived, before it could be told.
        if hand._waiting == "draw":
            raise Error("the rules deal more cards here than this line has")
        if (result := _result(hand)) != (recorded := line.get("result")):
            ends = f"ends with {json.dumps(result)}" if result else "goes on"
            raise Error(
                f"the hand {ends}, but the record has {json.dumps(recorded) if recorded else 'no result'}"
            )

    def _next_number(self) -> int:
        return self.table._reader.get(self.table._layout.serial) + 1

    def _deal(self, fixed: FixedCards | None) -> None:
        table, last = self.table, self.table._hand
        if table.over:
            table._prepare("new_table")
        self.before = Reader(self.game._program, table._memory[:])
        try:
            table._deal(fixed)
        finally:
            if table._hand and table._hand is not last:
                self.hands.append(table._hand)

    def _step(self, line: Line, told: int, work: Callable[[], None]) -> None:
        """A step at which the rules fail is kept too, since that is the one that people need to send."""
        try:
            work()
        except RulesError:
            if self.hands:
                self._keep(line | _sequel(self.hands[-1], told) | {"failed": True})
            raise
        self._keep(line | _sequel(self.hands[-1], told))

    def _keep(self, line: Line) -> None:
        self.lines.append(line)
        if self.file:
            self.file.append(line)


def _sequel(hand: Hand, told: int) -> Line:
    """What a line says of the events after the first `told`. A move gets its proper spelling."""
    events = [happening.event for happening in hand._narrator.happenings[told:]]
    sequel = {
        "move": next((event.move for event in events if event.kind == "move"), None) if told else None,
        "cards": [event.cards[0] for event in events if event.kind == "deal"],
        "result": _result(hand),
    }
    return {key: value for key, value in sequel.items() if value}


def _result(hand: Hand) -> Line | None:
    if not hand.over:
        return None
    reader, layout = hand._reader, hand._layout
    held = {"chips": reader.by_seat(layout.chips), "scores": reader.by_seat(layout.score)}
    return {"winners": list(hand.winners)} | {key: list(each) for key, each in held.items() if any(each)}


def through_hand(lines: Iterable[Line], number: int) -> list[Line]:
    """The lines up to the end of a hand, which is shown even if it was skipped."""
    kept = []
    for line in lines:
        if number + 1 == line.get("hand") or number == line.get("skip"):
            break
        kept.append(line)
    return kept
