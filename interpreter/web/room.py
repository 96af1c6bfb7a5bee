"""A sitting and the people at it, from the lobby to the standings. It knows nothing of sockets."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..errors import Error, RulesError, SetupError
from ..program.bots.kinds import LearnedBot, Learner
from ..records.format import RecordError
from ..records.sitting import Sitting
from ..table.names import Player
from ..table.view import ONLOOKER
from ..telling.seat.hints import hint
from ..telling.seat.view import SeatView, seat_view
from ..telling.styled import Paragraph, Passage, Row, Styled, strong, styled
from .bots import Bots
from .learning import Learning
from .next_rules import NextRules
from .roster import Refused, Roster, save
from .seating import Seating
from .transcript import Transcript


class Room:
    def __init__(
        self,
        sitting: Sitting,
        roster: Roster,
        rules: str | None,
        bots: Bots,
        report: Callable[[Error | str], None],
    ) -> None:
        """`rules` names the file to watch. `report` tells the host's terminal the news, secrets and all."""
        self.sitting, self.roster, self.bots, self._report = sitting, roster, bots, report
        self.next_rules = NextRules(sitting.game, rules)
        self.seating = Seating(roster, sitting, bots, self._announce)
        self.learning = Learning(sitting, report)
        self._unlearned: set[int] = set()
        """The seats that `learned` gave up because it could not learn. It tries again with new rules."""
        self.views: dict[int, SeatView] = {}
        """What each seat and an onlooker saw last. Empty while no hand is on the table."""
        self.transcripts: dict[int, Transcript] = {}
        self.finished = False
        """Whether the standings are up. The night can go on from there."""
        self.unrecorded: RecordError | None = None
        self._ready: set[int] = set()
        self._hands_shown, self._moves_made = 0, Counter[int]()
        self._hints: dict[int, tuple[str, list[Passage]]] = {}
        with self._guard():
            if sitting.failure:
                raise sitting.failure
            if sitting.hands and sitting.hands[-1].number not in sitting.called_off:
                self._show_hand()

    @property
    def hand_number(self) -> int:
        """The number of the last hand to be dealt, or 0."""
        return self.sitting.table.next_number - (not self.sitting.unfinished)

    @property
    def _is_live(self) -> bool:
        """Whether a hand is on the table, and play has not stopped."""
        return bool(self.views) and not (self.sitting.failure or self.finished)

    @property
    def _is_in_play(self) -> bool:
        return bool(self.sitting.unfinished) and not self.sitting.failure

    @property
    def bot_is_due(self) -> bool:
        sitting = self.sitting
        return self._is_live and sitting.is_automatic and sitting.asked[0] not in sitting.learners

    @property
    def bots_must_learn(self) -> bool:
        """It does not depend on whose turn it is, or the wait would tell that a bot has a choice."""
        sitting = self.sitting
        return self._is_live and self._is_in_play and bool(sitting.learners and sitting.game.questions)

    @property
    def awaited(self) -> list[int]:
        """The people who have still to see how the hand ended. Nobody waits for one who sat it out."""
        people, reader = self.sitting.people, self.sitting.before
        dealt_in = reader.seats(reader.get(reader.program.layout.dealt_in))
        return [seat for seat in [s for s in people if s in dealt_in] or people if seat not in self._ready]

    def turn(self, seat: int) -> str:
        """Names a seat's next move. A page must give it back, so that none is made twice or too late."""
        return f"{self.roster.openings}.{self._hands_shown}.{self._moves_made[seat]}"

    def is_asked(self, seat: int) -> bool:
        return self._is_live and seat in self.sitting.asked and seat in self.sitting.people

    def may_undo(self, seat: int) -> bool:
        sitting = self.sitting
        is_allowed = self._is_live and self.roster.allows_undo and seat in sitting.people
        return (
            is_allowed and sitting.last_mover == seat and bool(sitting.unfinished or not sitting.people[1:])
        )

    def play(self, seat: int, turn: str, text: str) -> None:
        if turn != self.turn(seat) or not self.is_asked(seat):
            raise Refused("the table has moved on, so that was not played")
        with self._guard():
            move = self.sitting.question(seat).read_move(text)
            self._moves_made[seat] += 1
            self.sitting.play(seat, move)
            self._look()

    def let_bot_move(self) -> None:
        if self.bot_is_due:
            with self._guard():
                self._moves_made[self.sitting.asked[0]] += 1
                self.sitting.play_automatic()
                self._look()

    def let_bots_learn(self) -> None:
        """Starts the learning, or seats the bot if that is over. It never waits."""
        if self.bots_must_learn and (bot := self.learning.opponent()):
            if not isinstance(bot, LearnedBot):
                self._unlearned.update(self.sitting.learners)
                self._report(news := f"No bot could learn these rules, so '{bot}' plays instead.")
                self._announce(styled(news))
            with self._guard():
                self.sitting.teach(bot)

    def undo(self, seat: int, turn: str) -> None:
        if turn != self.turn(seat) or not self.may_undo(seat):
            raise Refused("there is no move of yours to take back")
        with self._guard():
            self.sitting.undo(seat)
            self._show_hand()
            self._announce(styled(strong(Player(seat)), " takes a move back"))

    def hint(self, seat: int) -> list[Passage] | None:
        """`None` while the bot that gives hints is learning."""
        if not (self.roster.allows_hints and self.is_asked(seat)):
            raise Refused("there is no hint for you just now")
        if (hand := self.sitting.question(seat)).is_forced:
            return [Paragraph(styled("You have only one move."))]
        if seat not in self._hints or self._hints[seat][0] != self.turn(seat):
            if not (adviser := self.learning.adviser()):
                return None
            self._hints[seat] = self.turn(seat), hint(hand, adviser.bot, adviser.gain)
        return self._hints[seat][1]

    def be_ready(self, seat: int, number: int) -> None:
        if self._is_live and not self._is_in_play and number == self.hand_number:
            self._ready.add(seat)
            self.deal_if_ready()

    def deal_if_ready(self) -> None:
        if self._is_live and not self._is_in_play and self._ready and not self.awaited:
            if self.sitting.table.over:
                self.finished = True
            else:
                self.deal(self.hand_number)

    def deal(self, after: int) -> None:
        """The next hand, by the rules that the host has chosen. One that failed is first called off."""
        sitting = self.sitting
        if after != self.hand_number or self._is_in_play:
            raise Refused("that hand has been dealt already")
        if not sitting.has_begun:
            sitting.table.need_playable()
        with self._guard():
            if sitting.failure:
                self.views = {}
                sitting.call_off()
            self.finished, changed = False, self.next_rules.game is not sitting.game
            if changed:
                self._change_rules()
            sitting.forget()
            sitting.deal()
            self._show_hand()
            if changed:
                self._announce(strong("The rules have changed"))

    def _change_rules(self) -> None:
        game, sitting = self.next_rules.game, self.sitting
        seats = [
            Learner() if seat in self._unlearned and each == sitting.game.bot() else each
            for seat, each in enumerate(sitting.seats)
        ]
        try:
            sitting.change_rules(game, [self.bots.fitting(game, each) for each in seats])
            self._unlearned.clear()
        except (SetupError, RulesError) as error:
            self.next_rules.decline(sitting.game, error)
            self._ready.clear()
            raise Refused("the new rules do not fit this table; the host has been told why") from None

    def name(self, token: str | None, name: str) -> str:
        """Before the first deal a new guest is seated, at a bigger table if the game allows one."""
        roster, game = self.roster, self.sitting.game
        before, named = roster.names.get(token or "", ""), roster.name(token, name)
        if token:
            self.seating.keep(self.sitting.seats, styled(f"{before} is now ", strong(roster.names[token])))
        elif not self.sitting.has_begun:
            if None not in roster.holders and game.players < game.rules.seats.max:
                with suppress(Error):
                    self.set_players(game.players + 1)
            if None in roster.holders:
                self.seating.give(roster.holders.index(None), named)
        return named

    def save_roster(self) -> None:
        if self.sitting.file:
            save(self.roster, self.sitting.file.path)

    def set_players(self, count: int) -> None:
        self._need_lobby()
        self._revise(lambda: self.next_rules.set_players(count))

    def set_chips(self, text: str) -> None:
        self._need_lobby()
        if not re.fullmatch("[0-9]{1,15}", digits := re.sub(r"[\s,]", "", text)):
            raise Refused("chips must be a whole number")
        self.seating.lay(self.sitting.game, int(digits))

    def set_option(self, name: str, value: str) -> None:
        self._revise(lambda: self.next_rules.set_option(name, value))

    def adopt_rules(self) -> None:
        self._revise(self.next_rules.adopt)

    def _revise(self, change: Callable[[], None]) -> None:
        """In the lobby a change of rules takes effect at once, and otherwise at the next deal."""
        setup, before = self.sitting.setup, self.next_rules.game
        change()
        if not self.sitting.has_begun:
            game = self.next_rules.game
            stacks = (setup.chips * game.players)[: game.players]
            try:
                self.seating.lay(game, None if set(stacks) == {before.rules.chips} else stacks)
            except Error:
                self.next_rules.game = before
                raise

    def _need_lobby(self) -> None:
        if self.sitting.has_begun:
            raise Refused("that cannot be changed once a hand has been dealt")

    def _show_hand(self) -> None:
        """Tell the last hand afresh, as far as it has got."""
        hand, seats = self.sitting.hands[-1], (ONLOOKER, *range(self.sitting.game.players))
        self._hands_shown += 1
        self._ready, self._moves_made = set(), Counter()
        self.views, self.transcripts = {}, {seat: Transcript(hand, seat) for seat in seats}
        self._look()

    def _look(self) -> None:
        self.views = {seat: seat_view(self.sitting, seat) for seat in self.transcripts}
        for seat, view in self.views.items():
            self.transcripts[seat].catch_up(view)

    def _announce(self, text: Styled) -> None:
        for transcript in self.transcripts.values() if text else ():
            transcript.told.append(Row(text))

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Rules that fail stop the hand. A record that cannot be written does not: it catches up later."""
        try:
            yield
        except RulesError as error:
            self.sitting.failure = error
            self._report(error)
        trouble = self.sitting.file.trouble if self.sitting.file else None
        if trouble and not self.unrecorded:
            self._report(trouble)
        self.unrecorded = trouble
        self.seating.note_cards_seen(self._is_in_play)
