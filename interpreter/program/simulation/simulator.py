"""The loop over hands and tables, with the bots and the counting compiled in.

Everything counted is an integer sum, so figures depend on neither the engine nor how tables are
shared among workers. Each table, or run of short tables, leaves one row of sums.
"""

from ...frozen import Frozen
from ...language.model.declarations import Pot
from ...language.model.goals import Goal
from ...language.model.types import places_of
from ..bots.search import write_search
from ..ir.instructions import ONE, op
from ..ir.layout import Cells
from ..lower.between_hands import fill, payoff
from ..lower.context import Lowering
from ..lower.values.remembering import set_up
from ..program import Program
from .positions import count_positions, payoff_unit
from .restriction import write_restriction
from .sums import Column, Sums, share_unit
from .table_statistics import STAGES, Evenings, FirstGame, GamesWon, shares_of


class Simulator(Frozen):
    program: Program
    """The game's program, with these routines and their memory added."""
    entry: str
    """The routine that takes hands per table, hands per row, a number of hands, and an address for rows. It
    plays that many hands from where it left off, and gives how many rows it filled."""
    columns: dict[Column, int]
    """The columns in the order of a row, each with what its sum must be divided by."""
    stages: Cells
    """The caller sets these: the rising numbers of hands after which a table's first game is looked at."""
    evenings: Cells
    """The caller sets these too: the numbers of hands after which the players' results are looked at."""
    bar: Cells
    """And these, for restricted play."""


def write_simulator(program: Program, searching: bool, staged: bool, barring: bool = False) -> Simulator:
    """`searching` lets the search bot play, and `staged` looks at each table as it goes on."""
    kind = searching, staged, barring
    return program.derived(("simulator", *kind), lambda: _write(program, *kind))


def _write(program: Program, searching: bool, staged: bool, barring: bool) -> Simulator:
    cx = program.lowering.fork()
    layout = cx.layout
    sums = Sums(cx)
    row_count, hand_count, table_count = sums.one("rows"), sums.one("hands"), sums.one("tables")
    sums.group([("moves", word) for word in layout.words], cells=layout.move_counts)
    for ranking, counts in layout.class_counts.items():
        sums.group([("classes", ranking.name, name) for name in ranking.classes.words], cells=counts)
    bar = write_restriction(cx, sums, searching) if barring else layout.new(0)
    search = write_search(cx).entry if searching else None
    games = GamesWon(cx, sums)
    with cx.routine(count_hand := cx.new_name()):
        payoffs = _count_hand(cx, sums, games)
    with cx.routine(count_game := cx.new_name()):
        _count_carried(cx, sums)
        games.after_game()
    first_game, evenings = FirstGame(cx, sums, STAGES * staged), Evenings(cx, sums, payoffs, STAGES * staged)
    playable = layout.new()[0]

    # Only numbered routines count steps. This one must not, or a hand's count would depend on the batch.
    with cx.routine(name := f"simulate_{cx.new_name()}", 4) as (hands_per_table, hands_per_row, hands, rows):
        b = cx.b
        filled = b.var(0)
        set_up(cx)
        with b.counting(0, hands, None):
            with b.when(op("not", playable)):
                b.call("new_table")
            with b.loop(None):
                b.set(layout.paused[0], 0)
                b.call("hand")
                b.leave_unless(layout.paused[0] if search else op("not", ONE))
                if search:
                    b.call(search, -1 - layout.bots[layout.actor[0]], 1)
            b.call(count_hand)
            first_game.after_hand()
            evenings.after_hand()
            with b.apart() as go_on:
                b.set(playable, b.call("next_hand"))
                if cx.rules.won_by:
                    # It counts only if the rules end the game, which the last hand may do too.
                    b.set(layout.won_by[0], op("select", playable, 0, layout.won_by[0]))
                    b.set(playable, op("and", playable, layout.serial[0] < hands_per_table))
            with b.apart() as stop:
                b.set(playable, 0)
                b.bump(layout.serial[0])
            b.branch(ONE if cx.rules.won_by else layout.serial[0] + 1 < hands_per_table, go_on, stop)
            with b.when(op("not", playable)):
                b.call(count_game)
                first_game.after_game(hands_per_table)
            with b.when(layout.serial[0].eq(hands_per_table)):
                evenings.after_table()
                b.bump(table_count)
                b.bump(hand_count, hands_per_table)
                b.bump(layout.table_number[0])
                b.set(layout.serial[0], 0)
            with b.when(hand_count.eq(hands_per_row)):
                b.set(row_count, 1)
                row, offset = b.let(rows + filled * len(sums.columns)), 0
                for cells in sums.groups:
                    b.copy(row + offset, cells.base, cells.count)
                    fill(cx, cells, 0)
                    offset += cells.count
                b.bump(filled)
        b.give(filled)
    return Simulator(program.extended(cx), name, sums.columns, first_game.stages, evenings.marks, bar)


def _count_hand(cx: Lowering, sums: Sums, games: GamesWon) -> Cells:
    """Gives the sums of the payoffs by seat."""
    b, layout, n = cx.b, cx.layout, cx.players
    unit, by_wins = share_unit(n), cx.rules.goal == Goal.WINS
    fine = 1 if by_wins else payoff_unit(cx)
    by_position, by_seat = (
        (sums.by_player(kind, "payoff", unit if by_wins else scale), sums.by_player(kind, "win_share", unit))
        for kind, scale in (("positions", fine), ("seats", 1))
    )
    first, shares = b.let(layout.first_seat[0]), shares_of(cx, layout.winners[0])
    gains = shares if by_wins else [b.let(payoff(cx, position)) for position in range(n)]
    seats = [b.let(op("select", first < n - i, first + i, first + (i - n))) for i in range(n)]
    for seat, gain, share in zip(seats, gains, shares, strict=True):
        sums.add(by_seat[0][seat], gain)
        sums.add(by_seat[1][seat], share)
    b.bump(sums.one("steps"), layout.steps[0])
    games.after_hand(list(zip(seats, gains, strict=True)))
    count_positions(cx, sums.add, by_position[0], gains, fine)
    count_positions(cx, sums.add, by_position[1], shares, 1)
    for name, metric in cx.rules.metrics.items():
        value, condition = metric.value, metric.condition
        total = sums.one("metrics", name, unit=10 ** places_of(value.type))
        with b.when(cx.value(condition) if condition else ONE):
            sums.add(total, cx.value(value), metric)
            if condition:
                b.bump(sums.one("metric_hands", name))
    return by_seat[0]


def _count_carried(cx: Lowering, sums: Sums) -> None:
    for place, cells in cx.layout.places.items():
        if isinstance(place, Pot) and place.carries_over:
            carried = sums.one("carried", place.name)
            with cx.b.counting(0, cells.count, cells.count) as owner:
                sums.add(carried, cells[owner])
