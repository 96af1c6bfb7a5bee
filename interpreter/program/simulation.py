"""The loop over hands and tables, with the bots and the counting compiled in.

Everything counted is an integer sum, so figures depend on neither the engine nor how tables are
shared among workers. Each finished table leaves one row of sums.
"""

from dataclasses import dataclass
from math import lcm

from ..language.terms import Term
from .hands import fill, payoff
from .instructions import ONE, Const, Expr, lookup, op
from .layout import Cells
from .lowering import Lowering
from .program import Program
from .search import write_search

Column = tuple[str | int, ...]
ROWS = 2048
"""The most tables that one call can finish."""


@dataclass(frozen=True)
class Simulator:
    entries: tuple[str, str]
    """The second takes hands per table and a number of hands, plays that many from where it left
    off, and gives how many rows it filled. The first starts a table without playing."""
    columns: dict[Column, int]
    """In the order of a row, each with what its sum must be divided by."""
    rows: Cells


def share_unit(players: int) -> int:
    """A whole win, in units that a tie of any size shares exactly."""
    return lcm(*range(1, players + 1))


class _Sums:
    def __init__(self, cx: Lowering) -> None:
        self.cx = cx
        self.columns: dict[Column, int] = {}
        self.groups: list[Cells] = []

    def group(self, columns: list[Column], unit: int = 1, cells: Cells | None = None) -> Cells:
        self.columns |= dict.fromkeys(columns, unit)
        self.groups.append(cells or self.cx.layout.new(len(columns)))
        return self.groups[-1]

    def one(self, *column: str, unit: int = 1) -> Expr:
        return self.group([column], unit)[0]

    def by_player(self, kind: str, figure: str, unit: int = 1) -> Cells:
        return self.group([(kind, player, figure) for player in range(self.cx.players)], unit)

    def add(self, cell: Expr, amount: Expr, term: Term | None = None) -> None:
        span = term.span if term else self.cx.rules.names.document.root.span
        self.cx.b.set(cell, self.cx.checked("+", cell, amount, span))


def write_simulator(program: Program, searching: bool) -> Simulator:
    cx, layout = program.cx, program.layout
    sums = _Sums(cx)
    sums.group([("moves", word) for word in layout.words], cells=layout.move_counts)
    for ranking, counts in layout.class_counts.items():
        sums.group([("classes", ranking.name, name) for name in ranking.classes.words], cells=counts)
    search = write_search(program).entry if searching else None
    count_hand = program.add(lambda _: _count_hand(cx, sums))
    close_table = program.add(lambda _: _count_table(cx, sums))
    rows = layout.new(ROWS, len(sums.columns))
    playable = layout.new()[0]
    start = program.add(lambda _: cx.b.give(cx.b.call("new_table")))

    with cx.routine(name := cx.new_name(), 2) as (hands_per_table, hands):
        b = cx.b
        filled = b.var(0)
        with b.counting(0, hands, None):
            with b.when(op("not", playable)):
                b.call("new_table")
            with b.loop(None):
                b.set(layout.paused[0], 0)
                b.call("hand")
                b.leave_unless(layout.paused[0] if search else op("not", ONE))
                if search:
                    b.call(search, -1 - layout.bots[layout.actor[0]])
            b.call(count_hand)
            with b.apart() as go_on:
                b.set(playable, b.call("next_hand"))
            with b.apart() as stop:
                b.set(playable, 0)
                b.bump(layout.serial[0])
            b.branch(layout.serial[0] + 1 < hands_per_table, go_on, stop)
            with b.when(op("not", playable)):
                b.call(close_table)
            with b.when(layout.serial[0].eq(hands_per_table)):
                offset = 0
                for cells in sums.groups:
                    b.copy(rows.address(filled) + offset, cells.base, cells.count)
                    fill(cx, cells, 0)
                    offset += cells.count
                b.bump(filled)
                b.bump(layout.table_number[0])
                b.set(layout.serial[0], 0)
        b.give(filled)
    return Simulator((start, name), sums.columns, rows)


def _count_hand(cx: Lowering, sums: _Sums) -> None:
    b, layout, n = cx.b, cx.layout, cx.players
    unit, by_wins = share_unit(n), cx.rules.goal == "wins"
    winners, first = b.let(layout.winners[0]), b.let(layout.first_seat[0])
    share = b.let(lookup((0, *(unit // k for k in range(1, n + 1))), op("bit_count", winners)))
    cells = [
        (sums.by_player(kind, "payoff", unit if by_wins else 1), sums.by_player(kind, "win_share", unit))
        for kind in ("positions", "seats")
    ]
    for position in range(n):
        seat = b.let(op("select", first < n - position, first + position, first + (position - n)))
        won = b.let(share * ((winners >> position) & 1))
        gained = won if by_wins else b.let(payoff(cx, position))
        for (payoffs, shares), index in zip(cells, (Const(position), seat), strict=True):
            sums.add(payoffs[index], gained)
            sums.add(shares[index], won)
    for name, metric in cx.rules.metrics.items():
        value, condition = metric.args
        total = sums.one("metrics", name, unit=10**metric.type.places)
        with b.when(cx.value(condition) if condition else ONE):
            sums.add(total, cx.value(value), metric)
            if condition:
                b.bump(sums.one("metric_hands", name))


def _count_table(cx: Lowering, sums: _Sums) -> None:
    """What is counted when a table ends, whether by its own rules or because its hands are played."""
    b, layout = cx.b, cx.layout
    b.bump(sums.one("tables"))
    for place, cells in layout.places.items():
        if place.kind == "pot" and place.carries_over:
            carried = sums.one("carried", place.name)
            with b.counting(0, cells.count, cells.count) as owner:
                sums.add(carried, cells[owner])
    if cx.rules.goal == "chips":
        broke, spread = sums.one("broke", unit=cx.players), sums.one("spread")
        least, most = b.var(layout.chips[0]), b.var(layout.chips[0])
        with b.counting(0, cx.players, cx.players) as player:
            cx.locals[cx.rules.dealt_in.params[0]] = player
            b.bump(broke, op("not", op("and", layout.chips[player] > 0, cx.value(cx.rules.dealt_in.body))))
            b.set(least, op("min", least, layout.chips[player]))
            b.set(most, op("max", most, layout.chips[player]))
        sums.add(spread, most - least)
