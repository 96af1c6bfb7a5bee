"""Lowers the steps that move cards and chips. None of them makes or destroys either."""

from contextlib import nullcontext

from ..language.conversions import fit, is_stock
from ..language.terms import Term
from ..language.types import CARD, CARDS, CLASS_SHIFT, NUMBER, PLAYER, TEXT, Place, Type
from .chance import below
from .instructions import ONE, ZERO, Const, Expr, Load, Pause, op
from .layout import FACE_MASK, KNOWN_SHIFT, cell
from .loops import entries, snapshot
from .lowering import NARRATION, PAUSES, TALLIES, Lowering, lowers
from .steps import announce
from .values import present, zone_address


def _knowers(cx: Lowering, place: Place, owner: Expr, face_up: bool) -> Expr:
    """The bits of an entry that say who sees a card arrive in this zone."""
    if face_up or place.seen_by == "everyone":
        return Const(cx.everyone << KNOWN_SHIFT)
    player = owner // cx.rules.names.spots if place.per == "spot" else owner
    return (1 << KNOWN_SHIFT) << player if place.seen_by == "owner" else ZERO


def _mix(cx: Lowering, place: Place, owner: Expr) -> None:
    """Whoever cannot see the zone loses track of its cards, and so cannot tell which of them leaves."""
    with entries(cx, zone_address(cx, place, owner)) as entry:
        cx.b.set(entry, (entry & FACE_MASK) | _knowers(cx, place, owner, face_up=False))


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
    announce(cx, "deal" if term.op == "deal" else "cards", term, entry, giver, owner, data=(source, place))


@lowers("deal")
def _deal(cx: Lowering, term: Term) -> None:
    """Cards are drawn from a pool: the stock itself, or else a copy of those that may be dealt."""
    b, (what, source, target) = cx.b, term.args
    place, giver, owner = source.type.of, cx.pinned(source), cx.pinned(target)
    pool = zone = zone_address(cx, place, giver)
    if what.type in (CARD, CARDS):
        pool = snapshot(cx, cx.value(fit(what, CARDS)))
    elif not is_stock(source):
        _mix(cx, place, giver)
        pool = snapshot(cx, zone)
    count = cx.pinned(what) if what.type == NUMBER else b.let(cell(pool))
    most = count.value if isinstance(count, Const) else cx.layout.room
    with nullcontext() if count == ONE else b.counting(0, count, most, cx.step_limit(term.span)):
        if is_stock(source):
            hint = "test 'any stock' first, or refill it with 'move all from ... to stock'"
            cx.fail_when(cell(pool).eq(0), term.span, "empty-stock", "the stock has run out", hint)
        else:
            message, hint = "{0} has no card left to deal", "test it with 'any' first"
            cx.fail_when(cell(pool).eq(0), term.span, "missing-card", message, hint, (giver, source.type))
        card = _draw(cx, term, pool, owner)
        _arrive(cx, term, card if pool is zone else _take(cx, term, zone, giver, card), place, giver, owner)


def _draw(cx: Lowering, term: Term, pool: Expr, owner: Expr) -> Expr:
    """Take one of the pool's cards by chance, and give its face. The last card fills the gap."""
    b, layout = cx.b, cx.layout
    index = b.var(below(cx, cell(pool)))
    with b.only(PAUSES), b.when(layout.stop_at_draws[0]):
        b.set(layout.site[0], cx.site("draw", term.span, data=term.args[-1].type.of))
        b.set(layout.pool[0], pool)
        b.set(layout.actor[0], owner)
        b.set(layout.answer[0], index)
        b.add(Pause())
        b.set(index, layout.answer[0])
    face, left = b.let(cell(pool + index + 1) & FACE_MASK), b.let(cell(pool))
    b.set(cell(pool + index + 1), cell(pool + left))
    b.set(cell(pool), left - 1)
    return face


@lowers("move")
def _move(cx: Lowering, term: Term) -> None:
    b, (cards, source, target) = cx.b, term.args
    giver, owner = cx.pinned(source), cx.pinned(target)
    zone = zone_address(cx, source.type.of, giver)
    if not cards:
        count = b.let(cell(zone))
        b.set(cell(zone), 0)
        with b.counting(zone + 1, zone + 1 + count, cx.layout.room, cx.step_limit(term.span)) as address:
            _arrive(cx, term, cell(address), source.type.of, giver, owner)
        return
    picked = cx.pinned(cards) if cards.type == CARD else snapshot(cx, cx.value(cards))
    if term.span in cx.rules.privacy.picks:
        _mix(cx, source.type.of, giver)
    with nullcontext(picked) if cards.type == CARD else entries(cx, picked, term.span) as entry:
        card = _take(cx, term, zone, giver, b.let(entry & FACE_MASK))
        _arrive(cx, term, card, source.type.of, giver, owner)


def _take(cx: Lowering, term: Term, zone: Expr, giver: Expr, face: Expr) -> Expr:
    """Remove a card with this face, keeping the order of the rest.

    Of several, a move takes the topmost. A deal takes the lowest, which it cannot have put there itself.
    """
    b = cx.b
    kept, taken = b.var(zone + 1), b.var(0)
    if cx.layout.has_twins:
        copy = b.var(0)
        with entries(cx, zone) as entry:
            wanted = op("and", (entry & FACE_MASK).eq(face), copy.eq(0) if term.op == "deal" else ONE)
            b.set(copy, op("select", wanted, entry.address, copy))
    # One pass without branches: a search and then a shift would each end unpredictably.
    with entries(cx, zone) as entry:
        value = b.let(entry)
        is_it = b.let(entry.address.eq(copy) if cx.layout.has_twins else (value & FACE_MASK).eq(face))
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
