"""Runs a sitting for the people at the keyboard: tells them what happens, asks for moves, and hides cards."""

import io
import sys
from contextlib import suppress
from importlib import import_module

from rich.console import Console

from ..errors import Error, IllegalMove
from ..table.hand import Hand
from ..table.moves import Offer
from ..table.sitting import Sitting
from ..wording import listing
from .answers import read_command, read_moves
from .display import Display
from .narration import Narration

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
"""The last of these also clears what has scrolled off the screen."""
_PATIENCE = 20
"""Hands in a row that may pass with no question, when the input is not from a terminal."""


class _Undone(Exception):
    """A move was taken back, so the sitting has new hands."""


class Host:
    def __init__(self, console: Console, sitting: Sitting, cards: str | None) -> None:
        self.console, self.sitting, self.people = console, sitting, sitting.people
        self.narration, self.display = Narration(console, sitting.game), Display(console, sitting.game)
        self.typed = bool(sys.stdin) and sys.stdin.isatty()
        self.viewers: list[int] = []
        """Whose eyes the screen is for. It shows nothing that any of them may not see."""
        self.told = 0
        """How many of this hand's events are on the screen."""
        self.unasked = 0
        """Hands since a person last had a decision."""
        self.cards, self.notice = cards, ""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.typed:
            with suppress(ImportError):  # Where it exists, it gives `input` line editing and history.
                import_module("readline")

    def play(self, hands: int | None) -> None:
        """Until the game is over, `hands` more are played, or the people leave."""
        sitting = self.sitting
        last = hands and hands + len(sitting.hands) - bool(sitting.unfinished)
        you = listing(f"P{seat + 1}" for seat in self.people)
        self.console.print(f"You are {you}. Type a move or its number, or help, hint, undo or quit.")
        with suppress(EOFError):
            while sitting.unfinished or not sitting.table.over:
                with suppress(_Undone):
                    self._hand()
                    if sitting.table.over or len(sitting.hands) == last:
                        return
                    self._between_hands()

    def _hand(self) -> None:
        sitting = self.sitting
        self.told, self.unasked = 0, self.unasked + 1
        try:
            if not (hand := sitting.unfinished):
                hand, self.cards = sitting.deal(self.cards), None
            while (seat := hand.actor) is not None:
                if seat in self.people:
                    self._turn(hand, seat)
                else:
                    sitting.play(hand.bot_move(sitting.seats[seat]))
        except Error:
            if sitting.unfinished:
                self._catch_up(sitting.unfinished, self.people)
            raise
        self._catch_up(hand, self.people)
        self.narration.result(hand)

    def _catch_up(self, hand: Hand, viewers: list[int]) -> None:
        """Tell what has happened since the last turn; to other eyes, on a clear screen and from the deal."""
        if viewers != self.viewers and len(self.people) > 1:
            if len(self.viewers) == 1 and self.console.is_terminal:
                self.console.file.write(_CLEAR)
            self.viewers, self.told = [], 0
            while len(viewers) == 1 and self.typed and self._other(self._read(_handing(viewers[0]))):
                pass
        if not self.told:
            self.narration.begin(hand)
        self.viewers, events = viewers, hand._seen_by(viewers, self.told)
        self.told += len(events)
        self.narration.tell(events)

    def _turn(self, hand: Hand, seat: int) -> None:
        self.unasked = 0
        self._catch_up(hand, [seat])
        view = hand.view(seat)
        offers = self.display.offers(view)
        self.display.table(view)
        self.display.moves(offers, view.notes)
        if self.notice:
            self.console.print(self.notice, style="yellow")
            self.notice = ""
        moves = self._ask(hand, seat, offers)
        self.console.print()
        for move in moves:
            if hand.actor == seat and move in hand.legal_moves():
                self.sitting.play(move)

    def _ask(self, hand: Hand, seat: int, offers: list[Offer]) -> list[str]:
        while True:
            text = self._read(f"P{seat + 1}> ")
            try:
                return read_moves(text, offers, self.sitting.game._rules.names.deck)
            except IllegalMove as error:
                if read_command(text) == "hint":
                    self.display.hint(hand)
                elif not self._other(text):
                    self.console.print(str(error), style="yellow")

    def _between_hands(self) -> None:
        """A script's moves are not used up on this pause, unless nothing else would ever stop the dealing."""
        if self.typed or self.unasked >= _PATIENCE or not self.sitting.game._rules.names.moves:
            self.console.print()
            while self._other(self._read("Press Enter for the next hand, or type quit: ")):
                pass

    def _other(self, text: str) -> bool:
        """Carry out a command, and tell whether the text was one."""
        match command := read_command(text):
            case "quit":
                raise EOFError
            case "help":
                self.display.rules()
            case "hint":
                self.console.print("There is no move to make just now")
            case "undo":
                if line := self.sitting.undo():
                    self.notice = f"Took back P{line['seat'] + 1}'s last move"
                    raise _Undone
                self.console.print("There is no move to take back")
        return command is not None

    def _read(self, prompt: str) -> str:
        try:
            if not sys.stdin:
                raise EOFError
            text = input(prompt)
        except EOFError:
            self.console.print()
            raise
        text = "".join(c if c.isprintable() else " " for c in text)
        if not self.typed:
            self.console.print(text, soft_wrap=True)
        return text


def _handing(seat: int) -> str:
    return f"P{seat + 1}, take the keyboard and press Enter: "
