"""One hand, from the deal to the payoffs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from ..engines import Failed
from ..errors import Error, IllegalMove, RulesError, SetupError
from ..program.layout import CALLER, FACE_MASK, Cells
from .events import Event
from .machine import Machine
from .moves import LegalMoves, legal_moves, read_move, spell_move
from .narrator import Narrator
from .reader import Reader
from .view import View, view_of

_T = TypeVar("_T")
FixedCards = dict[str, tuple[int, ...]]
"""Faces to be dealt, by where they go: a zone's name, a player such as `P1`, or "" for anywhere."""


class Hand:
    """Made by `Table.deal`. It plays on by itself until a player has a decision, or it is over."""

    def __init__(self, machine: Machine, memory: list[int], occasion: str, fixed: FixedCards | None) -> None:
        """With `fixed` as `None`, the hand also waits at each draw, for `_draw`."""
        self._machine, self._layout, self._occasion = machine, machine.program.layout, occasion
        self._memory, self._fixed = memory, fixed
        self._reader = Reader(machine.program, memory)
        self._narrator = Narrator(self._reader, machine.narrated)
        self._failure: RulesError | None = None
        self._when_over: Callable[[], None] | None = None
        self._waiting: str | None = "start"

    @property
    def over(self) -> bool:
        return self._waiting is None

    @property
    def actor(self) -> int | None:
        """The seat that has a decision, or `None` once the hand is over."""
        return (
            self._reader.seat(self._reader.get(self._layout.actor)) if self._waiting == "question" else None
        )

    def legal_moves(self) -> LegalMoves:
        return legal_moves(self._reader) if self._waiting == "question" else LegalMoves()

    def play(self, move: str) -> None:
        self._need_question()
        number, argument = read_move(self._reader, move)
        self._set(self._layout.argument, argument)
        self._go_on(number)

    def bot_move(self, bot: str | None = None) -> str:
        """The move that a bot, by default the file's first, would make. It may differ if asked again."""
        self._need_question()
        machine, reader, layout = self._machine, self._reader, self._layout
        number = machine.bot_number(bot or next(iter(machine.strategies), "random"))
        if number < CALLER:
            machine.search(self._memory, CALLER - number)
        else:
            self._run("advise", number)
        return spell_move(reader, reader.get(layout.answer), reader.get(layout.argument))

    def view(self, seat: int) -> View:
        players = self._machine.program.rules.players
        if seat not in range(players):
            raise SetupError(f"there is no seat {seat!r}; seats count from 0 to {players - 1}")
        return self._guarded(
            lambda: view_of(
                self._narrator,
                int(seat),
                self.actor,
                self.legal_moves() if seat == self.actor else LegalMoves(),
            )
        )

    def copy(self) -> Hand:
        """A hand that is independent of this one and of its table, and would be dealt the same cards."""
        other = object.__new__(Hand)
        vars(other).update(vars(self))
        other._memory, other._when_over = self._memory[:], None
        other._reader = Reader(self._machine.program, other._memory)
        other._narrator = self._narrator.copy_for(other._reader)
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Hand:
        return self.copy()

    @property
    def payoffs(self) -> tuple[int | Fraction, ...]:
        """One number a seat, and more is better: chips won, the share of the win, or points."""
        reader, layout, rules = self._reader, self._layout, self._machine.program.rules
        winners = self.winners
        if rules.goal == "wins":
            share = Fraction(1, len(winners)) if len(winners) > 1 else 1
            return tuple(share if seat in winners else 0 for seat in range(rules.players))
        now, before = (
            (layout.chips, layout.chips_before)
            if rules.goal == "chips"
            else (layout.score, layout.score_before)
        )
        sign = -1 if rules.goal == "low_score" else 1
        return tuple(sign * (a - b) for a, b in zip(reader.by_seat(now), reader.by_seat(before), strict=True))

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            raise Error("the hand is not over, so it has no payoffs or winners yet")
        return tuple(sorted(self._reader.seats(self._reader.get(self._layout.winners))))

    @property
    def moves(self) -> tuple[str, ...]:
        """The decisions so far, hidden ones included."""
        return tuple(self._narrator.decisions)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, with every card shown. A player gets `view(seat).events`."""
        return tuple(happening.event for happening in self._narrator.happenings)

    @property
    def _number(self) -> int:
        """Counts from 1, and goes on counting when a table starts again."""
        return self._reader.get(self._layout.serial) + 1

    def _seen_by(self, seats: Sequence[int], start: int = 0) -> list[Event]:
        """The events from `start` on, with only what all these seats saw. With no seats, everything."""
        return [happening.seen_by(*seats) for happening in self._narrator.happenings[start:]]

    def _set(self, cells: Cells, value: int) -> None:
        self._memory[cells.base] = value

    def _need_question(self) -> None:
        if self._failure:
            raise self._failure
        if self._waiting != "question":
            raise IllegalMove("the hand is over, so there is no move to make")

    def _guarded(self, work: Callable[[], _T]) -> _T:
        try:
            return work()
        except Failed:
            self._failure, self._waiting = RulesError(self._reader.failure(self._occasion)), "failed"
            raise self._failure from None

    def _run(self, routine: str, *args: int) -> None:
        self._guarded(lambda: self._machine.narrated[routine](self._memory, self._narrator, *args))

    def _go_on(self, answer: int = 0) -> None:
        layout = self._layout
        while True:
            self._set(layout.answer, answer)
            self._set(layout.paused, 0)
            self._set(layout.stop_at_draws, self._fixed is None or any(self._fixed.values()))
            self._run("hand")
            site = self._machine.program.sites[self._reader.get(layout.site)]
            self._waiting = site.kind if self._reader.get(layout.paused) else None
            if self._waiting != "draw" or self._fixed is None:
                break
            answer = self._fixed_draw(self._fixed)
        if self.over and self._when_over:
            self._when_over()

    def _pool(self) -> list[int]:
        """The faces that the waiting draw picks from."""
        return [entry & FACE_MASK for entry in self._reader.entries(self._reader.get(self._layout.pool))]

    def _draw(self, face: int | None) -> None:
        """Of several copies this takes the one that chance drew, so that later draws stay as they were."""
        pool, drawn = self._pool(), self._reader.get(self._layout.answer)
        self._go_on(drawn if face is None or pool[drawn] == face else pool.index(face))

    def _fixed_draw(self, fixed: FixedCards) -> int:
        """Where in the pool the next card is. Chance deals none that is promised to somewhere else."""
        reader, pool = self._reader, self._pool()
        place = self._machine.program.sites[reader.get(self._layout.site)].data
        target = reader.name(place, reader.get(self._layout.actor))
        for key in (target, target.partition(".")[0], ""):
            if queue := fixed.get(key):
                if queue[0] not in pool:
                    card = reader.card(queue[0])
                    raise SetupError(f"the card {card} is not there to be dealt when its turn comes")
                self._fixed = fixed | {key: queue[1:]}
                return pool.index(queue[0])
        spare = Counter(pool) - Counter(face for queue in fixed.values() for face in queue)
        drawn = reader.get(self._layout.answer)
        return next((i for i in (*range(drawn, len(pool)), *range(drawn)) if spare[pool[i]]), drawn)
