"""Lowers the steps that move cards. None of them makes or destroys one."""

from contextlib import nullcontext

from msgspec.structs import replace

from ....language.model.declarations import Per, SeenBy, Zone
from ....language.model.statements import (
    Deal,
    MoveCards,
    PassRound,
    Transfer,
    is_from_the_bottom,
)
from ....language.model.types import CARD, CARDS, NUMBER
from ...ir.instructions import ONE, ZERO, Const, Expr, op
from ...ir.layout import FACE_MASK, FACE_UP, KNOWN_SHIFT, NUMBER_MASK, cell
from ...ir.sites import CardSite, DrawSite
from ..chance import draw
from ..context import Lowering
from ..history import lose_track, note_lost
from ..places import THAT_COPY, find, number_the_cards
from ..stacking import note_transfer
from ..values.loops import entries, scratch, snapshot
from ..values.remembering import note_card, note_empty
from ..values.scalars import zone_address, zone_of
from ..values.teams import members


def knowers(cx: Lowering, place: Zone, owner: Expr, face_up: bool) -> Expr:
    """The bits of an entry that say who sees a card arrive in this zone."""
    if face_up or place.seen_by == SeenBy.EVERYONE:
        return Const(cx.everyone << KNOWN_SHIFT | FACE_UP)
    if place.seen_by == SeenBy.OTHERS:
        return knowers(cx, replace(place, seen_by=SeenBy.OWNER), owner, face_up) ^ cx.everyone << KNOWN_SHIFT
    if place.per == Per.TEAM and place.seen_by == SeenBy.OWNER:
        return members(cx, owner) << KNOWN_SHIFT
    player = owner // cx.rules.spots if place.per == Per.SPOT else owner // (place.row or 1)
    return (1 << KNOWN_SHIFT) << player if place.seen_by == SeenBy.OWNER else ZERO


def _watchers(cx: Lowering, term: Transfer, owner: Expr) -> Expr:
    return knowers(cx, zone_of(term.target), owner, term.face_up)


def _mix(cx: Lowering, term: Transfer, giver: Expr, owner: Expr) -> None:
    """Whoever sees neither the zone nor what comes out of it loses track of its cards."""
    place = zone_of(term.source)
    zone, seers = zone_address(cx, place, giver), knowers(cx, place, giver, face_up=False)
    kept = cx.b.let(op("select", cell(zone) > 1, _watchers(cx, term, owner) | seers | FACE_MASK, -1))
    with cx.watched(), entries(cx, zone) as entry:
        lose_track(cx, zone, entry, kept)


def _arrive(cx: Lowering, term: Transfer, entry: Expr, giver: Expr, owner: Expr) -> None:
    b, place = cx.b, zone_of(term.target)
    zone, room = zone_address(cx, place, owner), cx.layout.places[place].stride - 1
    count = b.let(cell(zone) + 1)
    if room < cx.layout.deck_size:
        message = f"{{0}} holds only {room}, and is full"
        cx.fail_when(
            count > room, term.span, "zone-full", message, "raise its 'holds'", (owner, term.target.type)
        )
    entry = b.let(entry & ~FACE_UP | _watchers(cx, term, owner))
    if place.is_stock:
        note_lost(cx, zone_address(cx, zone_of(term.source), giver), entry, 0)
    b.set(cell(zone + count), entry & FACE_MASK if place.is_stock else entry)
    b.set(cell(zone), count)
    note_card(cx, place, owner, entry, 1)
    note_transfer(cx, zone_of(term.source), giver, place, owner, entry)
    cx.announce(CardSite(term.span, zone_of(term.source), place, isinstance(term, Deal)), entry, giver, owner)


def deal(cx: Lowering, term: Deal) -> None:
    """Cards are drawn from a pool: the stock itself, or else a copy of those that may be dealt."""
    b, what, place = cx.b, term.cards, zone_of(term.source)
    giver, owner = cx.pinned(term.source), cx.pinned(term.target)
    pool = zone = zone_address(cx, place, giver)
    if what and what.type == CARDS:
        pool = snapshot(cx, cx.value(what))
    elif not place.is_stock:
        _mix(cx, term, giver, owner)
        pool = snapshot(cx, zone)
    count = cx.pinned(what) if what and what.type == NUMBER else b.let(cell(pool))
    most = count.value if isinstance(count, Const) else cx.layout.room
    # Several cards go as one shuffled packet, if they are all that there is or nobody sees where they go.
    shuffled = op("and", count > 1, op("or", count.eq(cell(pool)), _watchers(cx, term, owner).eq(0)))
    kept = Const(-1) if pool is zone else b.let(op("select", shuffled, FACE_MASK, -1))
    with nullcontext() if count == ONE else b.counting(0, count, most, cx.step_limit(term.span)):
        if place.is_stock:
            hint = "test 'any stock' first, or refill it with 'move all from ... to stock'"
            cx.fail_when(cell(pool).eq(0), term.span, "empty-stock", "the stock has run out", hint)
        else:
            message, hint = "{0} has no card left to deal", "test it with 'any' first"
            cx.fail_when(
                cell(pool).eq(0), term.span, "missing-card", message, hint, (giver, term.source.type)
            )
        card = _draw(cx, term, pool, owner)
        if pool is not zone:
            card = _take(cx, term, giver, owner, card)
            note_lost(cx, zone, card, kept | _watchers(cx, term, owner))
            card = card & kept
        _arrive(cx, term, card, giver, owner)
    number_the_cards(cx, zone_of(term.target))


def _draw(cx: Lowering, term: Deal, pool: Expr, owner: Expr) -> Expr:
    """Take one of the pool's cards by chance, and give it for `_take`. The last card fills the gap."""
    b, index = cx.b, draw(cx, DrawSite(term.span, zone_of(term.target)), pool, owner)
    drawn, left = cell(pool + index + 1), b.let(cell(pool))
    is_followed = zone_of(term.source) in cx.rules.by_place
    face = b.let(drawn & (FACE_MASK | NUMBER_MASK) | THAT_COPY if is_followed else drawn & FACE_MASK)
    b.set(cell(pool + index + 1), cell(pool + left))
    b.set(cell(pool), left - 1)
    return face


def move(cx: Lowering, term: MoveCards) -> None:
    b, cards, place = cx.b, term.cards, zone_of(term.source)
    giver, owner = cx.pinned(term.source), cx.pinned(term.target)
    zone = zone_address(cx, place, giver)
    if not cards:
        count = b.let(cell(zone))
        b.set(cell(zone), 0)
        note_empty(cx, place, giver)
        with b.counting(zone + 1, zone + 1 + count, cx.layout.room, cx.step_limit(term.span)) as address:
            _arrive(cx, term, cell(address), giver, owner)
        number_the_cards(cx, zone_of(term.target))
        return
    picked = cx.pinned(cards) if cards.type == CARD else snapshot(cx, cx.value(cards))
    if term.span in cx.rules.privacy.picks:
        _mix(cx, term, giver, owner)
    with nullcontext(picked) if cards.type == CARD else entries(cx, picked, term.span) as entry:
        card = _take(cx, term, giver, owner, b.let(entry))
        _arrive(cx, term, card, giver, owner)
    number_the_cards(cx, zone_of(term.target))


def pass_round(cx: Lowering, term: PassRound) -> None:
    """Who gives to whom is settled before any card is picked up, and all are picked up before any arrives."""
    b, move, site = cx.b, term.move, cx.step_limit(term.span)
    players, lifted, total = cx.pinned(term.players), scratch(cx), b.var(1)
    givers, takers, counts = (cx.layout.new(cx.players) for _ in range(3))
    with b.bits(players, cx.players) as player:
        cx.locals[term.local] = player
        b.set(givers[player], cx.value(move.source))
        b.set(takers[player], cx.value(move.target))
    with b.bits(players, cx.players) as player:
        zone = zone_address(cx, zone_of(move.source), givers[player])
        b.set(counts[player], cell(zone))
        b.copy(lifted + total, zone + 1, cell(zone))
        b.bump(total, cell(zone))
        b.set(cell(zone), 0)
        note_empty(cx, zone_of(move.source), givers[player])
    b.set(total, 1)
    with b.bits(players, cx.players) as player, b.counting(0, counts[player], cx.layout.room, site):
        _arrive(cx, move, cell(lifted + total), b.let(givers[player]), b.let(takers[player]))
        b.bump(total)
    number_the_cards(cx, zone_of(move.target))


def _take(cx: Lowering, term: Transfer, giver: Expr, owner: Expr, card: Expr) -> Expr:
    """Remove a card with this face, keeping the order of the rest.

    Of several, a move takes the topmost, unless it is of the first cards. A deal takes the lowest, which it
    cannot have put there itself. A card that was taken by place is that very one.
    """
    b, place = cx.b, zone_of(term.source)
    zone, face = zone_address(cx, place, giver), b.let(card & FACE_MASK)
    kept, taken = b.var(zone + 1), b.var(0)
    if cx.layout.has_twins:
        copy, is_first = b.var(0), is_from_the_bottom(term.cards) and not cx.rules.document.bundle.release
        with entries(cx, zone) as entry:
            wanted = op(
                "and", (entry & FACE_MASK).eq(face), copy.eq(0) if is_first or isinstance(term, Deal) else ONE
            )
            b.set(copy, op("select", wanted, entry.address, copy))
        if cx.rules.by_place:
            with b.when(card & THAT_COPY):
                found = find(cx, zone, card)
                b.set(copy, op("select", (cell(found) & FACE_MASK).eq(face), found, 0))
    # One pass without branches: a search and then a shift would each end unpredictably.
    with entries(cx, zone) as entry:
        value = b.let(entry)
        is_it = b.let(entry.address.eq(copy) if cx.layout.has_twins else (value & FACE_MASK).eq(face))
        b.set(cell(kept), value)
        b.bump(kept, 1 - is_it)
        b.set(taken, op("select", is_it, value, taken))
    # The card is not named, since it may be hidden from whoever reads the error.
    message, hint = "this card is not in {0}", "test for it first with 'has'"
    cx.fail_when(taken.eq(0), term.span, "missing-card", message, hint, (giver, term.source.type))
    b.bump(cell(zone), -1)
    note_card(cx, place, giver, face, -1)
    is_held = place.seen_by not in (SeenBy.EVERYONE, SeenBy.NOBODY)
    is_followed = place.is_stock or place in cx.rules.by_place
    if cx.layout.has_twins and not is_followed and (is_held or isinstance(term, Deal)):
        with cx.watched():
            _forget_a_twin(cx, zone, face, _watchers(cx, term, owner) & (taken ^ -1))
    return taken


def _forget_a_twin(cx: Lowering, zone: Expr, face: Expr, surprised: Expr) -> None:
    """Those who see a copy leave that they did not know of take it for one that they did."""
    surprised = cx.b.var(surprised)
    with entries(cx, zone) as entry:
        forgetting = cx.b.let(op("select", (entry & FACE_MASK).eq(face), entry & surprised, 0))
        cx.b.set(entry, entry ^ forgetting)
        cx.b.set(surprised, surprised ^ forgetting)
