"""Hands played by a network as it stands, which fill a buffer with its activations and rewards.

The network plays by the same routines as a saved bot does. In some hands one of its seats explores, making
some moves at random. Only that seat then enters the buffer, so that nobody learns to expect such play.
"""

from array import array
from collections.abc import Sequence
from enum import IntEnum
from math import lcm

from ....language.model.types import NUMBER
from ....program.bots.kinds import Bot
from ....program.bots.learned.extractors import extractor_for
from ....program.bots.learned.network import first_rows
from ....program.bots.learned.policy import Activations, Choice, Policy, buffer
from ....program.ir.instructions import ZERO, Expr, lookup, op
from ....program.lower.chance import below
from ....program.simulation.table_statistics import leaders_of, winners_of_game
from ..features.candidates import lasting
from ..features.selection import Selection
from ..tables import Environment, Matchup, Tables

MILLE = 1000
EXTRA_ROWS = 2
"""The rows that follow a bot's own in training: the value head, and the bias of a state between hands."""
REFERENCE_SAMPLING = 5
"""The reference policy is worked out in one hand of so many, and there counts so many times."""
_BUFFER_CELLS, _MOST_HANDS = 2**19, 2000


class Entry(IntEnum):
    """The cells of an entry in the rollout buffer. `CHOSEN` and `EXPERT` hold a choice's address, or 0."""

    EARLIER, SEAT, VALUE, CHOSEN, EXPERT, EPSILON, HAS_REFERENCE = range(7)
    ENDS, LEAD, GAME_LEAD, ACTIVATIONS = range(7, 11)


class Rollouts:
    """For each seat that learns, a hand has an entry for each decision and then one that `ENDS` it, with
    the seat's lead and the value of the table as it then stands. One seat also has an entry before the deal,
    from which that value is learned.
    """

    def __init__(self, env: Environment, found: Selection, rival: Bot | None, quick: bool) -> None:
        self.cx = cx = env.game.program.lowering.fork()
        self.tables, self.selection, layout = Tables(cx, env), found, cx.layout
        self.trim, self.exploring_hands, self.epsilon = layout.new(), layout.new(), layout.new()
        """The caller sets these, in thousandths."""
        self.net, self.reference = layout.new(), layout.new()
        """The first rows of the net that plays, and of the reference policy's, or -1 for none."""
        self.expert = layout.new()
        """The number of the strategy that is imitated, or 0."""
        self.decisions, self.leads, self.seats_played = layout.new(), layout.new(), layout.new()
        """Sums over the learner's seats."""
        self._has_opponents = len(cx.rules.teams) > 1 and not found.co_operative
        self.is_one_team = found.co_operative and cx.players > 1
        sizes = [len(team) for team in cx.rules.teams] if self._has_opponents else []
        self.side_unit = lcm(*sizes, *(cx.players - size for size in sizes))
        """What a lead has been multiplied by, so that the means in it are whole."""
        self._next, self._last, self._full, self._logged, self._explorer = (layout.new()[0] for _ in range(5))
        self._asks_reference = layout.new()[0]
        self.value_row = first_rows(layout.words, found.features)[-1]
        self._value_rows = ZERO + layout.constant_cards([self.value_row])
        extractors = [extractor_for(cx.rules, feature.spec) for feature in found.features]
        self.policy = Policy(cx, layout.words, found.features, extractors)
        self._cells = _BUFFER_CELLS + 3 * self.policy.room + (cx.players + 3) * Entry.ACTIVATIONS
        between = lasting(cx.rules)
        features = [f for f in found.features if f.spec.text in between and not f.spec.move]
        lasts = not quick or any(feature.spec.text != "dealer" for feature in features)
        self._between_hands = self.policy.write_hidden(features, bias=self.value_row + 1) if lasts else ""
        """The routine that values a table. If `quick`, there is none where no hand bears on the next."""
        self.tables.write_dispatch(self._write_learner(), rival)
        self.run = self.tables.compile(self._write_hands())
        """Takes the buffer's address and a number of decisions. It plays whole hands, until so many are made
        or the buffer is full, and gives its last entry."""

    def memory(self, net: int, seed: int, matchups: Sequence[Matchup]) -> "array[int]":
        """`net` is the first row of the net that plays."""
        memory = self.tables.memory(seed, matchups, self._cells)
        memory[self.net.base], memory[self.reference.base] = net, -1
        return memory

    def buffer_in(self, memory: "array[int]") -> int:
        return len(memory) - self._cells

    def _log(self, at: Expr, end: Expr, seat: Expr, cells: dict[Entry, Expr]) -> None:
        b = self.cx.b
        for part, value in ({Entry.EARLIER: self._last, Entry.SEAT: seat} | cells).items():
            b.set(buffer(at + part), value)
        b.set(self._last, at)
        b.set(self._next, end)

    def _value(self, at: Expr) -> Expr:
        return self.policy.head(at + Entry.ACTIVATIONS, self._value_rows, self.net[0])

    def _write_learner(self) -> str:
        cx, forward = self.cx, self.policy.write_forward(self.trim[0])
        with cx.routine(name := cx.new_name(), 1) as (me,):
            b = cx.b
            at, epsilon = b.let(self._next), b.let(self.epsilon[0] * me.eq(self._explorer))
            end = b.call(forward, me, at + Entry.ACTIVATIONS, self.net[0])
            chosen = self.policy.draw(at + Entry.ACTIVATIONS, me, b.let(below(cx, MILLE, me) < epsilon))
            b.bump(self.decisions[0])
            seat = b.let(self.tables.seat(me))
            with b.when((self._logged >> seat) & (at < self._full)):
                cells = {Entry.VALUE: self._value(at), Entry.CHOSEN: chosen, Entry.EPSILON: epsilon}
                cells |= {Entry.EXPERT: self._experts(at, me), Entry.HAS_REFERENCE: self._asks_reference}
                self._log(at, end, seat, cells | {Entry.ENDS: ZERO})
                with b.when(self._asks_reference):
                    self._reference_logits(at + Entry.ACTIVATIONS, self.reference[0])
            self.policy.answer(chosen)
        return name

    def _experts(self, at: Expr, me: Expr) -> Expr:
        """The choice that the expert would make; among amounts, the last that is not above the expert's."""
        b, layout, moves = self.cx.b, self.cx.layout, self.cx.rules.moves.values()
        found, amounts = b.var(0), sum(1 << layout.words.index(m.word) for m in moves if m.argument == NUMBER)
        with b.when(self.expert[0]):
            b.set(layout.argument[0], 0)
            word = b.call("bot", self.expert[0], me, layout.legal[0])
            with self.policy.choices(at + Entry.ACTIVATIONS) as choice:
                own, wanted = buffer(choice + Choice.ARGUMENT), layout.argument[0]
                matches = own.eq(wanted) | ((amounts >> word) & (own < wanted))
                b.set(found, op("select", buffer(choice + Choice.WORD).eq(word) & matches, choice, found))
        return found

    def _reference_logits(self, at: Expr, net: Expr) -> None:
        second = self.cx.layout.new(Activations.ROWS).address()
        self.policy.layers(second, at + Activations.ROWS, net)
        with self.policy.choices(at) as choice:
            logit = self.policy.head(second, choice + Choice.ROWS, net)
            self.cx.b.set(buffer(choice + Choice.REFERENCE_LOGIT), logit)

    def _write_hands(self) -> str:
        cx = self.cx
        with cx.routine(name := cx.new_name(), 2) as (start, wanted):
            b, goal = cx.b, cx.b.let(self.decisions[0] + wanted)
            b.set(self._next, start)
            b.set(self._last, 0)
            b.set(self._full, start + _BUFFER_CELLS)
            with b.counting(0, _MOST_HANDS, None):
                b.leave_unless(op("and", self.decisions[0] < goal, self._next < self._full))
                with self.tables.turn():
                    self._before_hand()
                    self.tables.play()
                    self._after_hand()
            b.give(self._last)
        return name

    def _before_hand(self) -> None:
        cx, b, learner = self.cx, self.cx.b, self.tables.env.learner
        learners, count, one = b.var(0), b.var(0), b.var(0)
        with b.counting(0, cx.players, None) as position, b.when(cx.layout.bots[position].eq(learner)):
            b.set(learners, learners | (1 << self.tables.seat(position)))
            b.bump(count)
            b.set(one, op("select", below(cx, count, ZERO).eq(0), position, one))
        b.bump(self.seats_played[0], count)
        lot, seat = below(cx, MILLE, ZERO), b.let(self.tables.seat(one))
        explores = b.let(lot < self.exploring_hands[0])
        b.set(self._asks_reference, op("and", self.reference[0] >= 0, (lot % REFERENCE_SAMPLING).eq(0)))
        b.set(self._explorer, op("select", explores, one, -1))
        b.set(self._logged, op("select", explores, 1 << seat, learners))
        if self._between_hands:
            at = b.let(self._next)
            end = b.call(self._between_hands, one, at + Entry.ACTIVATIONS, self.net[0])
            self._log(at, end, seat, {Entry.VALUE: self._value(at), Entry.CHOSEN: ZERO, Entry.ENDS: ZERO})

    def _after_hand(self) -> None:
        b, tables, champions = self.cx.b, self.tables, self._champions()
        with b.bits(self._logged, None) as seat:
            at, value = b.let(self._next), b.var(0)
            if self._between_hands:
                with b.when(tables.playable):
                    b.call(self._between_hands, tables.position(seat), at + Entry.ACTIVATIONS, self.net[0])
                    b.set(value, self._value(at))
            lead = self._lead(seat, [tables.payoffs[other] for other in range(self.cx.players)])
            shares = [(champions >> other) & 1 for other in range(self.cx.players)]
            cells = {Entry.VALUE: value, Entry.LEAD: lead, Entry.GAME_LEAD: self._lead(seat, shares)}
            self._log(at, at + Entry.ACTIVATIONS, seat, cells | {Entry.ENDS: ZERO + 1})
            b.bump(self.leads[0], lead)

    def _champions(self) -> Expr:
        """The seats that have won the game, if it has just ended by its own rule."""
        cx, b = self.cx, self.cx.b
        champions, enough = b.var(0), op("bit_count", cx.layout.dealt_in[0]) >= cx.rules.seats.min
        with b.when(op("and", op("not", self.tables.playable), op("and", enough, self._has_opponents))):
            leaders = leaders_of(cx, [self.tables.won[seat] for seat in range(cx.players)])
            b.set(champions, winners_of_game(cx, leaders))
        return champions

    def _lead(self, seat: Expr, amounts: Sequence[Expr]) -> Expr:
        """The mean of a seat's team less the mean of its opponents. With no opponents, the seat's own."""
        rules, n = self.cx.rules, self.cx.players

        def factor(own: int, other: int) -> int:
            team = rules.teams[rules.team_of(own)]
            if not self._has_opponents:
                return int(own == other)
            return self.side_unit // (len(team) if other in team else len(team) - n)

        lead = self.cx.b.var(0)
        for other, amount in enumerate(amounts):
            self.cx.b.bump(lead, amount * lookup(tuple(factor(own, other) for own in range(n)), seat))
        return lead
