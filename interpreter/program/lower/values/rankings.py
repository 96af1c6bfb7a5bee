"""Lowers a ranking to one integer, and text to calls on the event recorder."""

from collections.abc import Sequence

from msgspec.structs import replace

from ....errors import problem
from ....language.model import expressions as ex
from ....language.model.declarations import Ranking
from ....language.model.types import CLASS_SHIFT, TEXT, ListType, ManyType, RankType, SetType, Type, item_of
from ...ir.instructions import ZERO, Expr, Var, op
from ...ir.sites import ItemSite, ListSite, Packing, RankSite, TextSite, Told
from ..context import NARRATION, Lowering
from .loops import each, width

Keys = tuple[ex.Expression, ...]
_BESIDE_A_RANK, _NARROWEST = 14, 2
_FEWER = "rank by smaller numbers, or by fewer"


def rank(cx: Lowering, term: ex.Ranked, label: Var | None = None) -> Expr:
    """The best rank among the alternatives. If `label` is given, it gets that rank's description."""
    for let in term.lets:
        cx.step(let)
    assert isinstance(term.type, RankType)
    cx.rank_classes[term.type.ranking], best = term.classes, cx.b.var(0)
    if term.local and term.alternatives:
        with each(cx, term.alternatives, may_repeat=True) as cx.locals[term.local]:
            _classify(cx, term.classes, best, label)
    else:
        _classify(cx, term.classes, best, label)
    return best


def _classify(cx: Lowering, classes: tuple[ex.RankClass, ...], best: Var, label: Var | None) -> None:
    """The classes stand one after another, not inside one another, in a loop that runs once."""
    b = cx.b
    with b.loop(1):
        for i, class_ in enumerate(classes):
            with b.when(cx.value(class_.condition)):
                cx.probe(class_.span)
                rank = b.let(_keys(cx, class_.keys) + ((len(classes) - i) << CLASS_SHIFT))
                if label:
                    with b.when(rank > best):
                        b.set(label, cx.value(class_.says))
                b.set(best, op("max", best, rank))
                b.leave_unless(ZERO)
        b.leave_unless(ZERO)


def _widths(cx: Lowering, keys: Keys, bits: int = CLASS_SHIFT) -> tuple[int, ...]:
    """How keys share the bits: equally, unless a rank is among them or they are narrowed to be one key."""
    has_rank = any(isinstance(key.type, RankType) for key in keys)

    def fixed(type: Type) -> int:
        if isinstance(type, SetType):
            return width(cx.rules, type.item) + 1
        return _BESIDE_A_RANK if has_rank and not isinstance(type, RankType) else 0

    widths = [fixed(key.type) for key in keys]
    share = (bits - sum(widths)) // max(1, widths.count(0))
    if (has_rank or bits < CLASS_SHIFT) and share >= (_NARROWEST if 0 in widths else 0):
        return tuple(own or share for own in widths)
    return tuple(bits // len(keys) for _ in keys)


def _keys(cx: Lowering, keys: Keys) -> Expr:
    widths = _widths(cx, keys)
    values = [_key(cx, key, cx.pinned(key), bits) for key, bits in zip(keys, widths, strict=True)]
    return _packed(cx, keys, values, widths)


def _sign(key: ex.Expression) -> int:
    return -1 if isinstance(key, ex.Arithmetic) else 1  # `lowest` takes a rank from 0.


def _shift(cx: Lowering, key: ex.Expression, bits: int) -> int:
    """Where the class of a rank lies, once that is a key of so many bits."""
    classes = cx.rank_classes[key.type.ranking] if isinstance(key.type, RankType) else ()
    return bits - 1 - len(classes).bit_length()


def _key(cx: Lowering, key: ex.Expression, value: Expr, bits: int, shift: int = CLASS_SHIFT) -> Expr:
    """A rank fills a whole integer, so to serve as a key it is packed again more tightly."""
    if not isinstance(key.type, RankType):
        return value
    b, rank = cx.b, cx.b.let(value * _sign(key))
    classes, room = cx.rank_classes[key.type.ranking], _shift(cx, key, bits)
    if any(room < max(1, len(class_.keys)) * _NARROWEST for class_ in classes):
        raise problem("too-large", key.span, "this rank is too large to be one of so many keys", _FEWER)
    narrow = b.var((rank >> shift) << room)
    for i, class_ in enumerate(classes):
        with b.when((rank >> shift).eq(len(classes) - i)):
            inner = tuple(replace(each_key, span=key.span) for each_key in class_.keys)
            wide, tight, values = _widths(cx, inner, shift), _widths(cx, inner, room), []
            for k, own in enumerate(wide):
                was = b.let(((rank >> sum(wide[k + 1 :])) & ((1 << own) - 1)) - (1 << (own - 1)))
                values.append(_key(cx, inner[k], was, tight[k], _shift(cx, inner[k], own)))
            b.bump(narrow, _packed(cx, inner, values, tight))
    return b.let(narrow * _sign(key))


def _packing(cx: Lowering, ranking: Ranking, shift: int = CLASS_SHIFT) -> Packing:
    def packed(key: ex.Expression, bits: int) -> tuple[int, int, Packing | None]:
        ranked = key.type.ranking if isinstance(key.type, RankType) else None
        return bits, _sign(key), _packing(cx, ranked, _shift(cx, key, bits)) if ranked else None

    keys = ((), *(class_.keys for class_ in reversed(cx.rank_classes.get(ranking, ()))))
    return Packing(ranking, shift, tuple(tuple(map(packed, each, _widths(cx, each, shift))) for each in keys))


def _packed(cx: Lowering, keys: Keys, values: Sequence[Expr], widths: Sequence[int]) -> Expr:
    packed: Expr = ZERO
    for key, value, bits in zip(keys, values, widths, strict=True):
        half = 1 << (bits - 1)
        if not isinstance(key.type, SetType) or width(cx.rules, key.type.item) >= bits:
            message = f"this is too large to rank by: as one of {len(keys)} keys, it must be under {half:,}"
            cx.fail_when(op("or", value < -half, value >= half), key.span, "overflow", message, _FEWER)
        packed = (packed << bits) + (value + half)
    return packed


def describe(cx: Lowering, term: ex.Describe) -> Expr:
    """A rank straight from its ranking has its class's `says`; one that was kept has just its class."""
    ranked = term.of
    while isinstance(ranked, ex.Apply) and not isinstance(ranked.function.body, ex.Ranked):
        ranked = cx.inline(ranked)
    if isinstance(ranked, ex.Extreme) and isinstance(among := ranked.of, ex.Each):
        best, label = cx.pinned(ranked), cx.b.var(_tell(cx, TextSite(term.span, ("unranked",))))
        with each(cx, among.source) as cx.locals[among.local], cx.b.when(cx.value(among.inside).eq(best)):
            cx.b.set(label, describe(cx, replace(term, of=among.inside)))
            cx.b.leave_unless(ZERO)
        return label
    if not isinstance(ranked, ex.Apply):
        return _tell_ranks(cx, term, ranked)

    def write(ranking: ex.Expression) -> None:
        assert isinstance(ranking, ex.Ranked)
        label = cx.b.var(_tell(cx, TextSite(term.span, ("unranked",))))
        rank(cx, ranking, label)
        cx.b.give(label)

    return cx.b.call(
        cx.function(ranked.function, write, "describe"), *[cx.pinned(arg) for arg in ranked.args]
    )


def _tell(cx: Lowering, site: Told, *args: Expr) -> Expr:
    """A handle to some text, which is 0 in a build without narration."""
    handle = cx.b.var(0)
    with cx.b.only(NARRATION):
        cx.b.set(handle, cx.b.emit(cx.site(site), *args))
    return handle


def text(cx: Lowering, term: ex.Template) -> Expr:
    holes = [_hole(cx, hole) for hole in term.holes]
    types = tuple(TEXT if isinstance(hole.type, ManyType | ListType) else hole.type for hole in term.holes)
    return _tell(cx, TextSite(term.span, term.around, types), *holes)


def _hole(cx: Lowering, term: ex.Expression) -> Expr:
    if not isinstance(term.type, ManyType | ListType):
        return cx.pinned(term)
    source = term
    while isinstance(source, ex.Filter | ex.Best):  # Some of a number's ways are still alternatives.
        source = source.source
    items = _tell(
        cx, ListSite(term.span, source.type if item_of(source.type) == item_of(term.type) else term.type)
    )
    with each(cx, term) as item:
        _tell(cx, ItemSite(term.span), items, item)
    return items


def why(cx: Lowering, term: ex.Why) -> Expr:
    return _tell_ranks(cx, term, term.left, term.right)


def _tell_ranks(cx: Lowering, term: ex.Expression, *ranks: ex.Expression) -> Expr:
    assert isinstance(ranks[0].type, RankType)
    values = list(map(cx.pinned, ranks))
    return _tell(cx, RankSite(term.span, _packing(cx, ranks[0].type.ranking)), *values)
