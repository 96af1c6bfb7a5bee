"""The routines that run a table: starting it, readying and playing a hand, and passing the deal."""

from ...language.model.declarations import Per, Place, Pot, State
from ...language.model.goals import Goal
from ...language.model.statements import Extent, Run
from ...language.model.types import CARDS, NUMBER, PLAYER, PLAYERS, PotType
from ..ir.instructions import LOWEST, Const, Expr, op
from ..ir.layout import CARD_REGION, Cells
from ..ir.metering import BOOKKEEPING
from ..ir.sites import PhaseSite
from .carried import fill_the_stock, turn_cards
from .chance import hand_key, key_streams, table_key
from .context import HISTORY, Lowering
from .history import note_phase
from .values.loops import bit
from .values.remembering import add_up
from .values.teams import members, team_of, with_partners

_UNROLLED = 12


def fill(cx: Lowering, cells: Cells, value: int) -> None:
    if cells.count <= _UNROLLED:
        for index in range(cells.count):
            cx.b.set(cells[index], value)
    else:
        with cx.b.counting(0, cells.count, cells.count) as position:
            cx.b.set(cells[position], value)


def start_of(cx: Lowering, place: Place) -> int:
    """What its first cell starts as, which for cards is their count."""
    start = cx.rules.starts[place] if isinstance(place, State) else None
    return cx.constant(start) if start and start.type != CARDS else 0


def payoff(cx: Lowering, player: Expr | int) -> Expr:
    """What a player has gained in this hand, for any goal but `wins`."""
    layout = cx.layout
    if cx.rules.goal == Goal.CHIPS:
        return layout.chips[player] - layout.chips_before[player]
    gained = layout.score[player] - layout.score_before[player]
    return gained if cx.rules.goal.sign > 0 else 0 - gained


def write_phases(cx: Lowering) -> None:
    routines = {
        name: cx.function(phase.function, cx.step)
        for name, phase in cx.rules.phases.items()
        if isinstance(phase, Run)
    }
    with cx.routine("phases"):
        for name, routine in routines.items():
            note_phase(cx, name)
            cx.announce(PhaseSite(cx.rules.phases[name].span, name))
            with cx.b.when(cx.b.call(routine).eq(Extent.HAND)):
                cx.b.give(0)


def write_table(cx: Lowering) -> None:
    _write_ready(cx)
    _write_new_table(cx)
    _write_next_hand(cx)
    with cx.routine("hand"):
        cx.b.call("phases")
        _settle(cx)


def _write_new_table(cx: Lowering) -> None:
    """The seats are tried as the dealer from the last one back."""
    layout, n = cx.layout, cx.players
    with cx.routine("new_table"):
        b = cx.b
        b.set(layout.table_key[0], table_key(cx))
        b.set(layout.hand_number[0], 1)
        with b.counting(0, n + 1, n + 1) as tried:
            first = b.let((n - tried) % n)
            b.set(layout.first_seat[0], first)
            with b.counting(0, n, n) as position:
                seat = b.let((first + position) % n)
                b.set(layout.chips[position], layout.first_chips[seat])
                b.set(layout.bots[position], layout.seat_bots[seat])
            fill(cx, layout.score, 0)
            fill(cx, layout.bought, 0)
            for place, cells in layout.places.items():
                if place.carries_over:
                    fill(cx, cells, start_of(cx, place))
            _try_dealer(cx, tried.eq(n))


def _write_next_hand(cx: Lowering) -> None:
    """The deal goes round once among those whom the rules name, and then once among everyone."""
    layout, n, rule = cx.layout, cx.players, cx.rules.next_dealer
    with cx.routine("next_hand"):
        b = cx.b
        if cx.rules.won_by:
            won, first = b.let(with_partners(cx, cx.value(cx.rules.won_by))), layout.first_seat[0]
            b.set(layout.won_by[0], ((won << first) | (won >> (n - first))) & cx.everyone)
        named = b.var(0)
        if rule:
            with b.when(op("not", layout.every_seat_deals[0])):
                cx.locals[rule.params[0]] = _dealt_in(cx)
                b.set(named, cx.value(rule.body))
        b.bump(layout.hand_number[0])
        b.bump(layout.serial[0])
        with b.counting(op("select", named, 0, n), 2 * n + 1, 2 * n + 1) as tried:
            _pass_the_deal(cx)
            with b.when(op("or", tried >= n, (named >> op("min", tried, n)) & 1)):
                _try_dealer(cx, tried.eq(2 * n))


def _try_dealer(cx: Lowering, come_round: Expr) -> None:
    """Readies the hand, and returns if its dealer is dealt in.

    Who is dealt in may depend on who deals. Rules in which the dealer always sits out fail every try, and
    so `come_round` to the first again.
    """
    playable, layout = cx.b.call("ready"), cx.layout
    with cx.b.when((layout.dealt_in[0] >> (cx.players - 1)) | layout.every_seat_deals[0] | come_round):
        cx.b.give(playable)


def _dealt_in(cx: Lowering) -> Expr:
    b, rule, dealt_in = cx.b, cx.rules.dealt_in, cx.b.var(0)
    with b.counting(0, cx.players, cx.players) as position:
        cx.locals[rule.params[0]] = position
        b.present.add(position)
        b.set(dealt_in, dealt_in | (cx.value(rule.body) << position))
    return b.let(dealt_in)


def _write_ready(cx: Lowering) -> None:
    """`ready` clears the table for a hand, and gives whether there is one to play."""
    layout, rules = cx.layout, cx.rules
    with cx.routine("ready"):
        b = cx.b
        for place, cells in list(layout.places.items())[1:]:
            if not place.carries_over:
                fill(cx, cells, start_of(cx, place))
        for shown in (*layout.shown.values(), *layout.somewhere.values()):
            fill(cx, shown, 0)
        fill_the_stock(cx)
        add_up(cx, cleared=True)
        for player in range(cx.players):
            b.set(layout.chips_before[player], layout.chips[player])
            if rules.goal.by_score:
                b.set(layout.score_before[player], layout.score[player])
        with b.only(HISTORY):
            b.set(layout.move_number[0], 0)
            for cells in (layout.history, layout.own_history, layout.last_move, layout.moves_made):
                fill(cx, cells, 0)
            for cells in (layout.last_private_move, layout.private_moves, layout.lost):
                fill(cx, cells, 0)
            for last, given in layout.arguments.values():
                fill(cx, last, -1)
                fill(cx, given, 0)
        with b.only(BOOKKEEPING):
            for cells in (layout.together, layout.picks_left):
                b.set(cells[0], 0)
        b.set(layout.winners[0], 0)
        if cx.names_losers:
            b.set(layout.losers[0], 0)
        b.set(layout.steps[0], 0)
        b.set(layout.costliest[1], 0)
        b.set(layout.active[0], cx.everyone)
        key_streams(cx, hand_key(cx))
        dealt_in = _dealt_in(cx)
        b.set(layout.dealt_in[0], dealt_in)
        b.set(layout.active[0], dealt_in)
        with b.when(op("bit_count", dealt_in) >= rules.seats.min):
            b.give(op("not", cx.value(rules.ends_when)))


def _settle(cx: Lowering) -> None:
    b, layout = cx.b, cx.layout
    for place, cells in layout.places.items():
        if isinstance(place, Pot) and not place.carries_over:
            with b.counting(0, cells.count, cells.count) as owner:
                hint = "pay them out on every path through the hand, or give the pot 'carries_over: true'"
                args = (owner, PotType(place)), (cells[owner], NUMBER)
                cx.fail_when(
                    cells[owner], place.span, "chips-left", "the hand ends with {1} left in {0}", hint, *args
                )
    if not cx.names_winners and (cx.names_losers or cx.rules.goal != Goal.WINS):
        left = layout.dealt_in[0] & (layout.losers[0] ^ -1) if cx.names_losers else layout.dealt_in[0]
        b.set(
            layout.winners[0], with_partners(cx, left if cx.rules.goal == Goal.WINS else _best_paid(cx, left))
        )


def _best_paid(cx: Lowering, players: Expr) -> Expr:
    """Rules that never say `win` are won by the best payoff. In chips it is a team's, and a gain."""
    b, by_chips = cx.b, cx.rules.goal == Goal.CHIPS
    best, winners = b.var(1 if by_chips else LOWEST), b.var(0)
    with b.bits(players, cx.players) as player:
        gained = b.var(payoff(cx, player))
        if by_chips and cx.rules.has_partners:
            with b.bits(members(cx, team_of(cx, player)) ^ (1 << player), cx.players) as partner:
                b.bump(gained, payoff(cx, partner))
        b.set(winners, op("select", gained > best, 0, winners) | ((gained >= best) << player))
        b.set(best, op("max", best, gained))
    return winners


def _pass_the_deal(cx: Lowering) -> None:
    """Everyone's position drops by one, and whatever outlasts the hand moves with its owner."""
    b, layout, n = cx.b, cx.layout, cx.players
    b.set(layout.first_seat[0], op("select", layout.first_seat[0].eq(n - 1), 0, layout.first_seat[0] + 1))
    turn_cards(cx)
    kept = {p: cells for p, cells in layout.places.items() if p.carries_over and cells.region != CARD_REGION}
    for cells in (
        layout.chips,
        layout.score,
        layout.bots,
        *([layout.bought] if cx.sells_chips else []),
        *(c for p, c in kept.items() if p.per in (Per.PLAYER, Per.SPOT)),
    ):
        values, each = [b.let(cells[i]) for i in range(cells.count)], cells.count // n
        for i, value in enumerate(values[each:] + values[:each]):
            b.set(cells[i], value)
    for place, cells in kept.items():
        type = cx.rules.starts[place].type if isinstance(place, State) else NUMBER
        for i in range(cells.count if type in (PLAYER, PLAYERS) else 0):
            mask = b.let(cells[i] if type == PLAYERS else bit(cx, cells[i]))
            turned = (mask >> 1) | ((mask & 1) << Const(n - 1))
            b.set(cells[i], turned if type == PLAYERS else op("low_bit", turned))
