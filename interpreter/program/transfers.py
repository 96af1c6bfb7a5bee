"""Lowers the steps that move cards and chips. None of them makes or destroys either."""

from ..language.terms import Term
from ..language.types import CARD, CLASS_SHIFT, NUMBER, PLAYER, TEXT, Place, Type
from .chance import below
from .instructions import ONE, ZERO, Const, Expr, Load, Pause, op
from .layout import FACE_MASK, KNOWN_SHIFT, cell
from .loops import each, entries
from .lowering import NARRATION, PAUSES, TALLIES, Lowering, lowers
from .steps import announce
from .values import present, zone_address


def _knowers(cx: Lowering, place: Place, owner: Expr, face_up: bool) -> Expr:
    """The bits of an entry that say who sees a card arrive in this zone."""
    if face_up or place.seen_by == "everyone":
        return Const(cx.everyone << KNOWN_SHIFT)
    player = owner // cx.rules.names.spots if place.per == "spot" else owner
    return (1 << KNOWN_SHIFT) << player if place.seen_by == "owner" else ZERO


def _arrive(cx: Lowering, term: Term, entry: Expr, source: Place, giver: Expr, owner: Expr) -> None:
    """Put a card in the zone that is the term's last argument."""
    b, place = cx.b, term.args[-1].type.of
    zone, room = zone_address(cx, place, owner), cx.layout.places[place].stride - 1
    count = b.let(cell(zone) + 1)
    if room < cx.layout.deck_size:
        message = f"{{0}} holds only {room}, and is full"
        cx.fail_when(
            count > room, term.span, "zone-full", message, "raise its 'holds'", (owner, term.args[-1].type)
        )
    entry = b.let(entry | _knowers(cx, place, owner, term.data))
    b.set(cell(zone + count), entry & FACE_MASK if place.name == "stock" else entry)
    b.set(cell(zone), count)
    announce(cx, "cards", term, entry, giver, owner, data=(source, place))


@lowers("deal")
def _deal(cx: Lowering, term: Term) -> None:
    count, owner = map(cx.pinned, term.args)
    if count == ONE:
        _draw(cx, term, owner)
    else:
        with cx.b.counting(0, count, cx.layout.room):
            _draw(cx, term, owner)


def _draw(cx: Lowering, term: Term, owner: Expr) -> None:
    b, layout = cx.b, cx.layout
    stock = layout.stock.address()
    hint = "test 'any stock' first, or refill it with 'move all from ... to stock'"
    cx.fail_when(cell(stock).eq(0), term.span, "empty-stock", "the stock has run out", hint)
    index = b.var(below(cx, cell(stock)))
    with b.only(PAUSES), b.when(layout.stop_at_draws[0]):
        b.set(layout.site[0], cx.site("draw", term.span, data=term.args[1].type.of))
        b.set(layout.actor[0], owner)
        b.set(layout.answer[0], index)
        b.add(Pause())
        b.set(index, layout.answer[0])
    face, left = b.let(cell(stock + index + 1)), b.let(cell(stock))
    b.set(cell(stock + index + 1), cell(stock + left))
    b.set(cell(stock), left - 1)
    _arrive(cx, term, face, cx.rules.places[0], ZERO, owner)


@lowers("move")
def _move(cx: Lowering, term: Term) -> None:
    b, (cards, source, target) = cx.b, term.args
    giver, owner = cx.pinned(source), cx.pinned(target)
    zone = zone_address(cx, source.type.of, giver)
    if not cards:
        count = b.let(cell(zone))
        b.set(cell(zone), 0)
        with b.counting(zone + 1, zone + 1 + count, cx.layout.room) as address:
            _arrive(cx, term, cell(address), source.type.of, giver, owner)
    elif cards.type == CARD:
        _arrive(cx, term, _take(cx, term, zone, giver, cx.pinned(cards)), source.type.of, giver, owner)
    else:
        with each(cx, cards, moving=True) as face:
            _arrive(cx, term, _take(cx, term, zone, giver, face), source.type.of, giver, owner)


def _take(cx: Lowering, term: Term, zone: Expr, giver: Expr, face: Expr) -> Expr:
    """Remove the topmost card with this face, keeping the order of the rest."""
    b = cx.b
    kept, taken = b.var(zone + 1), b.var(0)
    if cx.layout.has_twins:
        topmost = b.var(0)
        with entries(cx, zone) as entry:
            b.set(topmost, op("select", (entry & FACE_MASK).eq(face), entry.address, topmost))
    # One pass without branches: a search and then a shift would each end unpredictably.
    with entries(cx, zone) as entry:
        value = b.let(entry)
        is_it = b.let(entry.address.eq(topmost) if cx.layout.has_twins else (value & FACE_MASK).eq(face))
        b.set(cell(kept), value)
        b.bump(kept, 1 - is_it)
        b.set(taken, op("select", is_it, value, taken))
    # The card is not named, since it may be hidden from whoever reads the error.
    message, hint = "this card is not in {0}", "test for it first with 'has'"
    cx.fail_when(taken.eq(0), term.span, "missing-card", message, hint, (giver, term.args[1].type))
    b.bump(cell(zone), -1)
    return taken


@lowers("show")
def _show(cx: Lowering, term: Term) -> None:
    b, (zone, to, label) = cx.b, term.args
    owner, viewers = cx.pinned(zone), cx.pinned(to) if to else Const(cx.everyone)
    with entries(cx, zone_address(cx, zone.type.of, owner)) as entry:
        b.set(entry, entry | (viewers << KNOWN_SHIFT))
    if label.type.kind == "rank":
        ranking, layout = label.type.of, cx.layout
        counts = layout.class_counts.get(ranking) or layout.new(len(ranking.classes.words))
        layout.class_counts[ranking] = counts
        with b.only(TALLIES):
            b.bump(counts[b.let(cx.value(label) >> CLASS_SHIFT)])
        label = Term("describe", TEXT, label.span, (label,))
    with b.only(NARRATION):
        announce(cx, "show", term, owner, viewers, cx.value(label) if label else -1, data=zone.type.of)


class _Purse:
    """A player's chips, or a pot."""

    def __init__(self, cx: Lowering, term: Term, owner: Expr | None = None) -> None:
        self.type: Type = term.type
        self.place: Place | None = term.type.of
        self.owner = owner or (cx.pinned(term) if self.place else present(cx, term))
        self.cell: Load = (cx.layout.places[self.place] if self.place else cx.layout.chips)[self.owner]


def _withdraw(cx: Lowering, term: Term, purse: _Purse) -> Expr:
    """The amount that is the term's first argument, once it is known that the purse can pay it."""
    if not term.args[0]:
        amount = cx.b.let(op("max", purse.cell, 0))
    else:
        amount = cx.pinned(term.args[0])
        hint = "swap 'from' and 'to', or write 'max(0, ...)'"
        cx.fail_when(
            amount < 0, term.span, "cannot-pay", "this pays {0}, less than nothing", hint, (amount, NUMBER)
        )
        if purse.place and purse.place.house:
            message, hint = "this puts the house too far in debt to count", "pay smaller amounts"
            cx.fail_when(amount > purse.cell + _DEEPEST_DEBT, term.span, "overflow", message, hint)
        else:
            hint = "pay at most what there is, as in 'min(amount, p.chips)', or use 'dealt_in_when'"
            args = (purse.owner, purse.type), (amount, NUMBER), (purse.cell, NUMBER)
            cx.fail_when(
                amount > purse.cell,
                term.span,
                "cannot-pay",
                "{0} cannot pay {1}, having only {2}",
                hint,
                *args,
            )
    cx.b.set(purse.cell, purse.cell - amount)
    return amount


_DEEPEST_DEBT = 10**15
"""With this bound on each house, no sum of chips can overflow."""


def _deposit(cx: Lowering, term: Term, amount: Expr, source: _Purse, target: _Purse) -> None:
    cx.b.bump(target.cell, amount)
    announce(cx, "pay", term, amount, source.owner, target.owner, data=(source.place, target.place))


@lowers("pay")
def _pay(cx: Lowering, term: Term) -> None:
    source, target = _Purse(cx, term.args[1]), _Purse(cx, term.args[2])
    _deposit(cx, term, _withdraw(cx, term, source), source, target)


@lowers("split")
def _split(cx: Lowering, term: Term) -> None:
    """Equal shares, and the odd chips one each, in order."""
    b, source, among = cx.b, _Purse(cx, term.args[1]), cx.pinned(term.args[2])
    amount = _withdraw(cx, term, source)
    message, hint = "there is nobody to split {0} among", "test the players with 'any' first"
    cx.fail_when(op("and", among.eq(0), amount > 0), term.span, "cannot-pay", message, hint, (amount, NUMBER))
    count = b.let(op("max", op("bit_count", among), 1))
    share = b.let(amount // count)
    odd = b.var(amount - share * count)
    with b.bits(among, cx.players) as player:
        _deposit(cx, term, b.let(share + (odd > 0)), source, _Purse(cx, Term("", PLAYER, term.span), player))
        b.bump(odd, -1)
