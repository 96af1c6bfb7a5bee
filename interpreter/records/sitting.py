"""The one driver of a table, for bots, the terminal and the browser: it deals, asks, undoes and records.

It never blocks. Its caller deals, lets the bots move one at a time, and passes on the moves of those who
are `asked`. Each step becomes a line of the record, and undo plays the earlier lines again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..errors import Error, IllegalMove, RulesError
from ..program.bots.kinds import Bot, LearnedBot, Learner, Occupant, Person, RecordedBot
from ..table.compiled import CompiledGame
from ..table.live_hand import LiveHand
from ..table.moves import Move
from ..table.names import Player
from . import outcome
from .format import Line, Setup, rules_line, seats_line
from .history import History, Seated, Start, start_of
from .undo import need_harmless
from .writing import RecordFile


class Sitting(History):
    def __init__(self, setup: Setup, waits: bool = False) -> None:
        """A sitting that `waits` asks for forced moves too, or their speed would give a card away. It also
        takes the answers to a question that is put to several at once in any order."""
        super().__init__(setup)
        self.waits = waits
        self.file: RecordFile | None = None
        self.last_mover: int | None = None
        """The person who has just made a decision, if only bots have moved since."""
        self._early: dict[int, Move] = {}
        """By seat, answers that are held until the hand comes to that seat."""
        self._fixed: dict[int, tuple[int, ...]] = {}
        """The cards that were fixed for a hand, which must still come after a move is taken back."""
        self._learned: dict[tuple[CompiledGame, tuple[int, ...]], LearnedBot] = {}
        """Who moves for `learned`, under the `lesson` that it was taught."""

    def set_up(self, setup: Setup) -> None:
        """Start afresh, and the record too. If either cannot be done, nothing changes."""
        start = start_of(setup)
        if self.file:
            self.file.write(setup, [])
        self.setup = setup
        self._start_from(start)

    def resume(self, lines: Sequence[Line], path: str) -> None:
        """Follow a record's lines, so that play goes on from them as if it had never stopped.

        The bots think again in the last hand, which brings their random streams to where they were.
        """
        last_deal = max((index for index, line in enumerate(lines) if "hand" in line), default=0)
        for index, line in enumerate(lines):
            if index > last_deal and "move" in line:
                with suppress(Error):  # A bot may have yet to learn, or be about to be replaced.
                    self._bot_move()
            self._follow(line, path, index + 2)
        self.table.stop_when_forced(self.waits)
        if hand := self.unfinished:
            hand.fixed = {"": self._fixed.get(hand.number, ())[len(outcome.dealt(hand)) :]}

    def think_again(self) -> None:
        """Resumes afresh, for bots that have been taught since."""
        if self.unfinished:
            self._go_through(self.lines)

    def _go_through(self, lines: Sequence[Line]) -> None:
        self._start_from(self._start)
        self.resume(lines, "")

    @property
    def lesson(self) -> tuple[CompiledGame, tuple[int, ...]]:
        """What a bot learns in order to play here: the rules of the moment, and the starting chips."""
        return self.game, tuple(self.setup.chips)

    @property
    def learners(self) -> list[int]:
        """The seats of `learned`, until the caller has had it learn the `lesson` and calls `teach`."""
        seats = [] if self.lesson in self._learned else self.seats
        return [seat for seat, occupant in enumerate(seats) if isinstance(occupant, Learner)]

    def teach(self, bot: Bot) -> None:
        """Any but a learned bot takes the learners' seats under its own name, so that the record is true."""
        if isinstance(bot, LearnedBot):
            self._learned = {self.lesson: bot}
        else:
            self.seat([bot if isinstance(each, Learner) else each for each in self.seats])

    def record_to(self, file: RecordFile) -> None:
        file.write(self.setup, self.lines)
        self.file = file

    @property
    def asked(self) -> list[int]:
        """The seats that have a question to answer."""
        if (hand := self.unfinished) is None or hand.actor is None:
            return []
        return [seat for seat in (self.waits and hand.choosing) or [hand.actor] if seat not in self._early]

    def question(self, seat: int) -> LiveHand:
        """The hand at a seat's question. Of several who are asked at once, all but the first get a copy."""
        if seat not in self.asked:
            raise IllegalMove(f"it is not {Player(seat)}'s decision")
        hand = self.hands[-1]
        while hand.actor != seat:
            hand = hand.copy()
            hand.play(hand.offers()[0].move(0))  # No answer counts until all are in, so any will do.
        return hand

    def deal(self, cards: str | None = None) -> LiveHand:
        """A table that is over starts again with fresh chips, as it does in a simulation."""
        fixed, number = self.table.fixed_cards({"": cards or ()}), self.table.next_number
        if cards:
            self._fixed[number] = fixed[""]
        self.last_mover, self._early = None, {}
        self._step({"hand": number}, 0, lambda: self._deal(fixed))
        return self.hands[-1]

    def play(self, seat: int, move: Move) -> None:
        """A seat's answer to its `question`."""
        question, hand = self.question(seat), self.hands[-1]
        is_decision = question is hand and not hand.is_forced
        if question is hand:
            self._move(hand, move)
        else:
            self._early[seat] = question.read_move(str(move))
        if seat in self.people:
            self.last_mover = seat if is_decision else None
        while hand.actor in self._early:
            self.last_mover = None
            self._move(hand, self._early.pop(hand.actor))

    @property
    def is_automatic(self) -> bool:
        """Whether the next move is a bot's, or a forced one that nobody is asked for."""
        if (hand := self.unfinished) is None or hand.actor is None:
            return False
        return hand.actor not in self.people or (not self.waits and hand.is_forced)

    def play_automatic(self) -> None:
        hand = self.hands[-1]
        assert hand.actor is not None
        self.play(hand.actor, self._bot_move() or hand.offers()[0].move(0))

    def _bot_move(self) -> Move | None:
        """The choice of the bot that has a decision, if one has."""
        if (hand := self.unfinished) is None or hand.actor is None or hand.is_forced:
            return None
        if hand.actor in self.learners:
            raise Error("the bots have yet to learn these rules")
        if isinstance(occupant := self.seats[hand.actor], Learner):
            occupant = self._learned[self.lesson]
        return None if isinstance(occupant, Person) else hand.bot_move(self._loaded(occupant))

    def _loaded(self, bot: Bot | RecordedBot) -> Bot:
        return self.game.bot(bot.name) if isinstance(bot, RecordedBot) else bot

    def undo(self, seat: int | None) -> Player:
        """Take back a person's last decision, and all that followed, and give whose it was.

        `seat` is who asks, if that is known. One person may go back as far as they like.
        """
        if self.people[1:]:
            need_harmless(self.unfinished, self.people, seat)
        for index, line in reversed(list(enumerate(self.lines))):
            if "seats" in line or "called_off" in line:
                break
            if line.get("seat") in self.people and not line.get("forced"):
                lines, undone, self.last_mover = self.lines[:index], self.lines[index:], None
                self._go_through(lines)
                if self.file:
                    self.file.take_back(undone)
                return Player(line["seat"])
        raise IllegalMove("There is no move to take back")

    def forget(self) -> None:
        """Lets go of the hands that were played, between two. They stay in the record, and in the totals."""
        self._start_from(Start(self.table.copy(), self.seated, self.played, self.totals))

    def skip(self) -> None:
        """The hand just played counts toward the chips, but is not to be shown."""
        self._keep({"skip": self.hands.pop().number})

    def seat(self, seats: list[Occupant], names: list[str] | None = None) -> None:
        seats = [each if isinstance(each, Person) else self._loaded(each) for each in seats]
        seated = Seated(seats, self.names if names is None else names)
        if (line := seats_line(seated.seats, seated.names)) != seats_line(self.seats, self.names):
            self.seated = seated
            self._keep(line)

    def change_rules(self, game: CompiledGame, seats: list[Occupant]) -> None:
        """Changes the rules between hands. If the table does not fit them, a `SetupError` says why."""
        self._change_rules(game, Seated(seats, self.names))
        self._keep(rules_line(game) | seats_line(seats, self.names))

    def call_off(self) -> None:
        """The last hand counts for nothing, and the table goes back to what it was before that deal."""
        if self.hands:
            self._keep({"called_off": self.hands[-1].number})
        self._call_off()

    def _move(self, hand: LiveHand, move: Move) -> None:
        line = {"seat": hand.actor, "move": str(move)} | ({"forced": True} if hand.is_forced else {})
        self._step(line, len(hand.log.entries), lambda: hand.play(move))

    def _step(self, line: Line, told: int, work: Callable[[], None]) -> None:
        """A step at which the rules fail is kept too, since that is the one that people need to send."""
        self.table.stop_when_forced(self.waits)
        try:
            work()
        except RulesError as error:
            self.failure = error
            if self.hands:
                self._keep(line | outcome.of(self.hands[-1], told) | {"failed": True})
            raise
        self._keep(line | outcome.of(self.hands[-1], told))

    def _keep(self, line: Line) -> None:
        self._note(line)
        if self.file:
            self.file.append(line)
