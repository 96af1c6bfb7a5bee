"""What a simulation counts over more than one hand: who wins whole games, how long the first one lasts,
and how an evening at the table leaves each player."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import add, or_

from ...language.model.goals import Goal
from ..ir.instructions import ONE, ZERO, Expr, lookup, op
from ..ir.layout import Cells
from ..lower.context import Lowering
from .sums import Sums, share_unit

STAGES = 4
"""How many times in a table's life it is looked at."""
_BITS = 9
"""Standings are kept by so many leading bits of the hand's number: each of the first 511, and then fewer."""


def shares_of(cx: Lowering, winners: Expr) -> list[Expr]:
    """What each player has of a win that a set of them share."""
    n, winners = cx.players, cx.b.let(winners)
    share = cx.b.let(lookup((0, *(share_unit(n) // k for k in range(1, n + 1))), op("bit_count", winners)))
    return [cx.b.let(share * ((winners >> player) & 1)) for player in range(n)]


def leaders_of(cx: Lowering, by_seat: Sequence[Expr]) -> Expr:
    """The set of seats whose team holds the most. Partners have one score between them."""
    teams, by_score = cx.rules.teams, cx.rules.goal.by_score
    held = [
        cx.b.let(reduce(add, (by_seat[seat] for seat in team[: 1 if by_score else None]))) for team in teams
    ]
    best = cx.b.let(reduce(partial(op, "max"), held))
    sets = (each.eq(best) * sum(1 << seat for seat in team) for each, team in zip(held, teams, strict=True))
    return cx.b.let(reduce(or_, sets))


def winners_of_game(cx: Lowering, leaders: Expr) -> Expr:
    """The seats that the rules name as having won a game that is over, or else these."""
    named = cx.layout.won_by[0]
    return op("select", named, named, leaders) if cx.rules.won_by else leaders


class GamesWon:
    """Who wins each game, and who led the first half way. A game ends by its rules, or with its table."""

    def __init__(self, cx: Lowering, sums: Sums) -> None:
        self.cx, self.sums, self.games = cx, sums, sums.one("games")
        self.won = sums.by_player("seats", "games_won", share_unit(cx.players))
        self.gained, self.all_lost = cx.layout.new(cx.players), cx.layout.new()[0]
        self.led, self.leader_wins = sums.one("led"), sums.one("leader_wins", unit=share_unit(cx.players))
        self.past, self.first_length = cx.layout.new(cx.players << _BITS), cx.layout.new()[0]

    def after_hand(self, gains: Sequence[tuple[Expr, Expr]]) -> None:
        """`gains` has each seat with its payoff."""
        b, layout = self.cx.b, self.cx.layout
        for seat, gain in gains:
            b.bump(self.gained[seat], gain)
        b.set(self.all_lost, layout.losers[0].eq(self.cx.everyone))
        with b.when(layout.hand_number[0] > layout.serial[0]):  # Later games than the first are cut short.
            b.set(self.first_length, layout.hand_number[0])
            for i, cell in enumerate(self._after(self.first_length)):
                b.set(cell, self.gained[i])

    def _after(self, hands: Expr) -> list[Expr]:
        """Each seat's gains after so many hands. The cells are a ring, which reaches back past half way."""
        shift = self.cx.b.let(op("max", 0, op("high_bit", hands) - (_BITS - 1)))
        at = self.cx.b.let(((shift << (_BITS - 1)) + (hands >> shift)) & ((1 << _BITS) - 1))
        return [self.past[at * self.cx.players + seat] for seat in range(self.cx.players)]

    def _leaders(self, gained: Cells | list[Expr]) -> Expr:
        cx, stake = self.cx, self.cx.rules.goal is Goal.CHIPS
        return leaders_of(cx, [gained[i] + cx.layout.first_chips[i] * stake for i in range(cx.players)])

    def after_game(self) -> None:
        cx, b, leaders = self.cx, self.cx.b, self._leaders(self.gained)
        none = op("and", self.all_lost, leaders.eq(cx.everyone))
        b.bump(self.games)
        shares = shares_of(cx, winners_of_game(cx, op("select", none, 0, leaders)))
        for seat, share in enumerate(shares):
            self.sums.add(self.won[seat], share)
            b.set(self.gained[seat], 0)
        with b.when(self.first_length > 1):
            led = self._leaders(self._after(b.let(self.first_length >> 1)))
            with b.when(reduce(or_, (led.eq(sum(1 << seat for seat in team)) for team in cx.rules.teams))):
                b.bump(self.led)
                b.bump(self.leader_wins, reduce(add, (s * ((led >> i) & 1) for i, s in enumerate(shares))))
        b.set(self.first_length, 0)


class Evenings:
    """Each player's result so far at a table, through all its games, after some numbers of hands."""

    def __init__(self, cx: Lowering, sums: Sums, payoffs: Cells, stages: int) -> None:
        self.cx, self.marks, self.next = cx, cx.layout.new(stages + 1), cx.layout.new()[0]
        self.look, self.any_broke = "", cx.layout.new()[0]
        if not stages:
            return
        with cx.routine(name := cx.new_name()):
            b, n, stage = cx.b, cx.players, cx.b.let(self.next)

            def note(value: Expr, *figure: str | int, unit: int = 1) -> None:
                b.set(sums.group([("evenings", i, *figure) for i in range(stages)], unit)[stage], value)

            results = [b.let(payoffs[seat]) for seat in range(n)]
            note(ONE, "tables")
            for seat, share in enumerate(shares_of(cx, leaders_of(cx, results))):
                note(share, "ahead", seat, unit=share_unit(n))
            if cx.rules.goal is Goal.CHIPS:
                for seat, result in enumerate(results):
                    note(result > 0, "in_profit", seat)
                note(self.any_broke.eq(0), "nobody_broke")
                note(_most(cx, results), "biggest_win")
                note(_most(cx, [0 - result for result in results]), "biggest_loss")
                note(reduce(add, (op("max", result, 0 - result) for result in results)), "swing", unit=n)
            b.bump(self.next)
        self.look = name

    def after_hand(self) -> None:
        if self.look:
            if self.cx.rules.goal is Goal.CHIPS:
                self.cx.b.set(self.any_broke, self.any_broke | _broke(self.cx))
            with self.cx.b.when((self.cx.layout.serial[0] + 1).eq(self.marks[self.next])):
                self.cx.b.call(self.look)

    def after_table(self) -> None:
        if self.look:
            self.cx.b.set(self.next, 0)
            self.cx.b.set(self.any_broke, 0)


def _most(cx: Lowering, amounts: Sequence[Expr]) -> Expr:
    return cx.b.let(reduce(partial(op, "max"), [ZERO, *amounts]))


class FirstGame:
    """Follows the first game at each table, since later ones are cut short by the table's end.

    A game that is over before a stage counts there as it ended, so that the figures for late stages
    are not those of the survivors alone.
    """

    def __init__(self, cx: Lowering, sums: Sums, stages: int) -> None:
        self.cx, self.stages = cx, cx.layout.new(stages + 1)
        self.look = ""
        if not stages:
            return
        self.next_stage, self.length = cx.layout.new()[0], sums.one("game_length")

        def by_stage(figure: str, unit: int = 1) -> Cells:
            return sums.group([("stages", stage, figure) for stage in range(stages)], unit)

        with cx.routine(name := cx.new_name(), 1) as (ended,):
            stage = cx.b.let(self.next_stage)
            cx.b.set(by_stage("tables")[stage], 1)
            cx.b.set(by_stage("ended")[stage], ended)
            if cx.rules.goal == Goal.CHIPS:
                cx.b.set(by_stage("broke", cx.players)[stage], _broke(cx))
                cx.b.set(by_stage("spread")[stage], _gap(cx))
            cx.b.bump(self.next_stage)
        self.look = name

    def after_hand(self) -> None:
        if self.look:
            b, layout = self.cx.b, self.cx.layout
            with b.when(layout.hand_number[0].eq(self.stages[self.next_stage])), b.when(self.length.eq(0)):
                b.call(self.look, 0)

    def after_game(self, hands_per_table: Expr) -> None:
        if self.look:
            b = self.cx.b
            with b.when(self.length.eq(0)):
                b.set(self.length, self.cx.layout.serial[0])
                with b.counting(self.next_stage, STAGES, None) as stage:
                    b.leave_unless(self.stages[stage] <= hands_per_table)
                    b.call(self.look, 1)
                b.set(self.next_stage, 0)


def _broke(cx: Lowering) -> Expr:
    """How many players have no chips, or too few to be dealt in."""
    b, broke = cx.b, cx.b.var(0)
    with b.counting(0, cx.players, cx.players) as player:
        cx.locals[cx.rules.dealt_in.params[0]] = player
        b.bump(broke, op("not", op("and", cx.layout.chips[player] > 0, cx.value(cx.rules.dealt_in.body))))
    return broke


def _gap(cx: Lowering) -> Expr:
    """From the richest to the poorest, in chips that were not bought."""
    own = [cx.b.let(cx.layout.chips[player] - cx.layout.bought[player]) for player in range(cx.players)]
    return cx.b.let(reduce(partial(op, "max"), own)) - cx.b.let(reduce(partial(op, "min"), own))
