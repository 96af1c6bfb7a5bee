"""Cards by their places in a zone, and what players have been shown of those that they cannot see.

A card that comes into a zone which goes by place gets a number, which tells it from its copies. Its entry
holds that above the bits of those who know it, until the card is shuffled or goes into the stock. A card with
its place is its face, where its entry lay among all owners' cells of the zone, and that number.

The number picks a row of `layout.ruled_out`, which has the set of faces that the card cannot be for each
seat, and then for everyone. Row 0 rules nothing out.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_

from ...language.model import expressions as ex
from ...language.model.declarations import Zone
from ...language.model.statements import ShowTrait
from ...language.model.types import PlacedType, Type
from ..ir.instructions import ONE, Expr, Load, lookup, op
from ..ir.layout import FACE_MASK, FACES_A_CELL, KNOWN_SHIFT, NUMBER_MASK, NUMBER_SHIFT, PLACE_MASK, cell
from ..ir.sites import ShowTraitSite
from .context import NARRATION, PAUSES, Lowering
from .values.loops import entries, scratch, unmoved
from .values.scalars import present, trait_table, zone_address, zone_of

THAT_COPY = 1 << 60
"""Marks a card in a list as the one with its number, where any copy would otherwise do."""


def number_of(card: Expr) -> Expr:
    return (card & NUMBER_MASK) >> NUMBER_SHIFT


def _zone(type: Type) -> Zone:
    assert isinstance(type, PlacedType)
    return type.zone


def place_of(cx: Lowering, type: Type, card: Expr) -> Expr:
    return ((card & PLACE_MASK) >> KNOWN_SHIFT) % cx.layout.places[_zone(type)].stride


def _origin(cx: Lowering, type: Type, card: Expr) -> Expr:
    """The address of the zone from which a card was taken by place."""
    cells = cx.layout.places[_zone(type)]
    return cx.b.let(cells.address(((card & PLACE_MASK) >> KNOWN_SHIFT) // cells.stride))


def find(cx: Lowering, zone: Expr, card: Expr) -> Expr:
    """The address of the entry with this card's number, or 0."""
    number, found = cx.b.let(card & NUMBER_MASK), cx.b.var(0)
    with entries(cx, zone) as entry:
        cx.b.set(found, op("select", (entry & NUMBER_MASK).eq(number), entry.address, found))
    return cx.b.let(found)


def _entry(cx: Lowering, type: Type, card: Expr) -> Expr:
    """0 if the card has left its zone. Only a strategy meets cards without numbers, and they lie still."""
    zone = _origin(cx, type, card)
    address = cx.b.var(((card & PLACE_MASK) >> KNOWN_SHIFT) + cx.layout.places[_zone(type)].base)
    if _zone(type) in cx.rules.by_place:
        with cx.b.when(op("or", address > zone + cell(zone), ((cell(address) ^ card) & NUMBER_MASK).ne(0))):
            cx.b.set(address, find(cx, zone, card))
    return cx.b.let(op("select", address > zone, cell(address), 0))


def picked(cx: Lowering, type: Type, place: Expr) -> Expr:
    """A move on offer holds no face for a bot to read. It gets that of its card as it is made."""
    return place | (_entry(cx, type, place) & FACE_MASK)


def face_of(cx: Lowering, card: Expr) -> Expr:
    """In a deal that the search bot imagines, a card that was picked before may have become another."""
    b, card, layout = cx.b, cx.b.let(card), cx.layout
    face = b.var(card & FACE_MASK)
    with b.only(PAUSES):
        number = b.let(number_of(card))
        b.set(face, op("select", layout.true_faces[number].eq(face), layout.imagined_faces[number], face))
    return face


def card_at(cx: Lowering, term: ex.CardAt) -> Expr:
    card = cx.pinned(term.of)
    return face_of(cx, card) | (
        op("select", card, card & NUMBER_MASK | THAT_COPY, 0) if term.that_copy else 0
    )


@contextmanager
def by_place(cx: Lowering, term: ex.ByPlace) -> Iterator[Expr]:
    cells = cx.layout.places[zone_of(term.of)]
    first = cx.b.let(cx.value(term.of) * cells.stride)
    cards = unmoved(cx, first + cells.base)
    with cx.b.counting(1, cell(cards) + 1, cells.stride - 1, cx.step_limit(term.span)) as place:
        yield cx.b.let(((first + place) << KNOWN_SHIFT) | (cell(cards + place) & (FACE_MASK | NUMBER_MASK)))


def _width(cx: Lowering) -> int:
    return cx.layout.ruled_out.stride // (cx.players + 1)


def _ruled_out(cx: Lowering, entry: Expr, player: Expr | None, index: Expr | int) -> Load:
    """It goes by seat and not by position, so that it outlasts the hand with a zone that carries over."""
    cells, seat = (
        cx.layout.ruled_out,
        (player + cx.layout.first_seat[0]) % cx.players if player else cx.players,
    )
    return Load(cells.region, cells.address(number_of(entry)) + seat * _width(cx) + index)


def may_be(cx: Lowering, entry: Expr, player: Expr, face: Expr) -> Expr:
    is_out = (_ruled_out(cx, entry, player, face // FACES_A_CELL) >> (face % FACES_A_CELL)) & 1
    return op("and", face.ne(0), is_out.eq(0))


def is_told_of(cx: Lowering, entry: Expr, player: Expr) -> Expr:
    return reduce(or_, (_ruled_out(cx, entry, player, index) for index in range(_width(cx)))).ne(0)


def possible_faces(cx: Lowering, term: ex.CouldBe) -> list[Expr]:
    """What a card could be, as a set for each `FACES_A_CELL` of the faces."""
    b, card, sets = cx.b, cx.pinned(term.of), []
    cx.asks_who_knows = True
    player = present(cx, term.player) if term.player else None
    entry = _entry(cx, term.of.type, card)
    seers, face = b.let((ONE << player if player else cx.everyone) << KNOWN_SHIFT), b.let(entry & FACE_MASK)
    for index, faces in enumerate(cx.layout.every_face):
        known = (face // FACES_A_CELL).eq(index) << (face % FACES_A_CELL)
        left = op(
            "select", (entry & seers).eq(seers), known, (_ruled_out(cx, entry, player, index) ^ -1) & faces
        )
        sets.append(b.let(op("select", card, left, 0)))
    return sets


def could_be(cx: Lowering, term: ex.CouldBe) -> Expr:
    b, kinds, count = cx.b, scratch(cx), cx.b.var(0)
    for index, faces in enumerate(possible_faces(cx, term)):
        with b.bits(faces, FACES_A_CELL, cx.step_limit(term.span)) as face:
            b.bump(count)
            b.set(cell(kinds + count), face + index * FACES_A_CELL)
    b.set(cell(kinds), count)
    return kinds


def forget(cx: Lowering, entry: Expr, players: Expr, but_what_all_know: bool = False) -> None:
    b = cx.b
    with (
        b.when(entry & NUMBER_MASK),
        b.bits(players, cx.players) as player,
        b.counting(0, _width(cx), None) as i,
    ):
        public = _ruled_out(cx, entry, None, i)
        b.set(public, public * int(but_what_all_know))
        b.set(_ruled_out(cx, entry, player, i), public)


def show_trait(cx: Lowering, term: ShowTrait) -> None:
    """The fact is worked out for every face. Those for which it differs from the card's are ruled out."""
    b, card, truth, type = cx.b, cx.pinned(term.card), cx.pinned(term.fact), term.card.type
    viewers = b.let(cx.value(term.viewers) if term.viewers else cx.everyone)
    zone = zone_of(term.zone) if term.zone else _zone(type)
    cards = zone_address(cx, zone, cx.pinned(term.zone)) if term.zone else _origin(cx, type, card)
    address = find(cx, cards, card) if isinstance(type, PlacedType) else _topmost(cx, cards, card)
    message, hint = (
        "this card is not there",
        "show this before the card moves, or say 'from' where it lies now",
    )
    cx.fail_when(address.eq(0), term.span, "missing-card", message, hint)
    entry, told, held = cell(address), cx.layout.new(_width(cx)), cx.locals[term.card.local]
    with cx.watched():
        for index, alike in enumerate(_alike(cx, term)):
            others = b.var(0)
            with b.counting(0, len(alike), len(alike)) as n:
                faces = b.let(lookup(alike, n))
                cx.locals[term.card.local] = b.let(
                    (card & PLACE_MASK) | (op("low_bit", faces) + index * FACES_A_CELL)
                )
                b.set(others, others | faces * cx.value(term.fact).ne(truth))
            b.set(told[index], others)
            with b.bits(viewers, cx.players) as player:
                b.set(row := _ruled_out(cx, entry, player, index), row | others)
            b.set(row := _ruled_out(cx, entry, None, index), row | others * viewers.eq(cx.everyone))
    cx.locals[term.card.local] = held
    with b.only(NARRATION):
        cx.announce(ShowTraitSite(term.span, zone), address, viewers, told.base)


def _alike(cx: Lowering, term: ShowTrait) -> Iterator[tuple[int, ...]]:
    """For each `FACES_A_CELL` of the faces, the sets of those that a fact cannot tell apart."""
    terms = list(ex.written_in(term.fact))
    uses: set[ex.Term] = {t for t in terms if isinstance(t, ex.ReadLocal) and t.local is term.card.local}
    uses |= {t for t in terms if isinstance(t, ex.CardAt) and t.of in uses}
    readers = [t for t in terms if t not in uses and uses.intersection(t.parts)]
    traits = [trait_table(cx, t.trait) for t in readers if isinstance(t, ex.TraitOf)]
    for index, in_deck in enumerate(cx.layout.every_face):
        sets = Counter[Hashable]()
        for bit in (bit for bit in range(FACES_A_CELL) if in_deck >> bit & 1):
            face = index * FACES_A_CELL + bit
            sets[tuple(trait[face] for trait in traits) if 0 < len(traits) == len(readers) else face] += (
                1 << bit
            )
        yield tuple(sets.values())


def _topmost(cx: Lowering, zone: Expr, face: Expr) -> Expr:
    found = cx.b.var(0)
    with entries(cx, zone) as entry:
        cx.b.set(found, op("select", (entry & FACE_MASK).eq(face), entry.address, found))
    return found


@contextmanager
def every_entry(cx: Lowering, zone: Zone) -> Iterator[Load]:
    cells = cx.layout.places[zone]
    with cx.b.counting(0, cells.count, None) as owner, entries(cx, cells.address(owner)) as entry:
        yield entry


def number_the_cards(cx: Lowering, zone: Zone) -> None:
    """Follows each step that brings cards into a zone. Numbers are used in turn, so each rests for long.

    A number that was found free stays so until it is used, so the zones are searched only now and then.
    """

    def write() -> str:
        layout, last, rows = cx.layout, cx.layout.last_number[0], cx.layout.ruled_out
        is_free = cx.once(number_the_cards, lambda: layout.new(rows.count))
        with cx.routine(name := cx.new_name()):
            b, following = cx.b, last % (rows.count - 1) + 1
            with every_entry(cx, zone) as entry, b.when((entry & NUMBER_MASK).eq(0)):
                with b.when(is_free[following].eq(0)):
                    with b.counting(0, rows.count, None) as number:
                        b.set(is_free[number], 1)
                    for place in (place for place in cx.rules.places[1:] if isinstance(place, Zone)):
                        with every_entry(cx, place) as other:
                            b.set(is_free[number_of(other)], 0)
                with b.loop(None):
                    b.set(last, following)
                    b.leave_unless(is_free[last].eq(0))
                with b.counting(0, rows.stride, None) as i:
                    b.set(Load(rows.region, rows.address(last) + i), 0)
                b.set(is_free[last], 0)
                for cells in (layout.true_faces, layout.imagined_faces):
                    b.set(cells[last], entry & FACE_MASK)
                b.set(entry, entry | last << NUMBER_SHIFT)
        return name

    if zone in cx.rules.by_place:
        cx.b.call(cx.once((zone, number_the_cards), write))
