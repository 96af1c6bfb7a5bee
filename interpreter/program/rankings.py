"""Lowers a ranking to one integer, and text to calls on the narrator."""

from ..language.terms import Term
from ..language.types import CLASS_SHIFT, TEXT
from .instructions import ZERO, Expr, Var, op
from .loops import each
from .lowering import NARRATION, Lowering, lowers


def _rank(cx: Lowering, term: Term, label: Var | None) -> Expr:
    """The best rank among the alternatives. If `label` is given, it gets that rank's description."""
    lets, alternatives, *classes = term.args
    cx.step(lets)
    best = cx.b.var(0)
    if alternatives:
        with each(cx, alternatives) as cx.locals[term.data]:
            _classify(cx, classes, best, label)
    else:
        _classify(cx, classes, best, label)
    return best


def _classify(cx: Lowering, classes: list[Term], best: Var, label: Var | None) -> None:
    """The classes stand one after another, not inside one another, in a loop that runs once."""
    b = cx.b
    with b.loop(1):
        for i, class_ in enumerate(classes):
            condition, says, *keys = class_.args
            with b.when(cx.value(condition)):
                cx.step(Term("probe", class_.type, class_.span))
                rank = b.let(_packed(cx, keys) + ((len(classes) - i) << CLASS_SHIFT))
                if label:
                    with b.when(rank > best):
                        b.set(label, cx.value(says))
                b.set(best, op("max", best, rank))
                b.leave_unless(ZERO)
        b.leave_unless(ZERO)


def _packed(cx: Lowering, keys: list[Term]) -> Expr:
    packed: Expr = ZERO
    for key in keys:
        bits = CLASS_SHIFT // len(keys)
        half, value = 1 << (bits - 1), cx.pinned(key)
        if key.type.kind != "set" or len(key.type.of.of.words) >= bits:
            message = f"this is too large to rank by: as one of {len(keys)} keys, it must be under {half:,}"
            outside = op("or", value < -half, value >= half)
            cx.fail_when(outside, key.span, "overflow", message, "rank by smaller numbers, or by fewer")
        packed = (packed << bits) + (value + half)
    return packed


@lowers("ranking")
def _ranking(cx: Lowering, term: Term) -> Expr:
    return _rank(cx, term, None)


@lowers("class_of")
def _class_of(cx: Lowering, term: Term) -> Expr:
    return cx.value(term.args[0]) >> CLASS_SHIFT


@lowers("describe")
def _describe(cx: Lowering, term: Term) -> Expr:
    """A rank straight from its ranking has its class's `says`; one that was kept has just its class."""
    rank = term.args[0]
    while rank.op == "call" and rank.data.body.op != "ranking":
        rank = cx.inline(rank)
    if rank.op != "call":
        return tell(cx, cx.site("text", term.span, rank.type, data=("", "")), cx.value(rank))

    def write(ranking: Term) -> None:
        label = cx.b.var(tell(cx, cx.site("text", term.span, data=("unranked",))))
        _rank(cx, ranking, label)
        cx.b.give(label)

    return cx.b.call(cx.function(rank.data, "describe", write), *[cx.pinned(arg) for arg in rank.args])


def tell(cx: Lowering, site: int, *args: Expr) -> Expr:
    """A handle to some text, which is 0 in a build without narration."""
    handle = cx.b.var(0)
    with cx.b.only(NARRATION):
        cx.b.set(handle, cx.b.emit(site, *args))
    return handle


@lowers("text")
def _text(cx: Lowering, term: Term) -> Expr:
    holes = [_hole(cx, hole) for hole in term.args]
    types = [TEXT if hole.type.kind in ("many", "list") else hole.type for hole in term.args]
    return tell(cx, cx.site("text", term.span, *types, data=term.data), *holes)


def _hole(cx: Lowering, term: Term) -> Expr:
    if term.type.kind not in ("many", "list"):
        return cx.pinned(term)
    source = term
    while source.op in ("filter", "best"):  # Some of a number's ways are still alternatives.
        source = source.args[0]
    items = tell(
        cx, cx.site("list", term.span, data=source.type if source.type.item == term.type.item else term.type)
    )
    with each(cx, term) as item:
        tell(cx, cx.site("item", term.span), items, item)
    return items


@lowers("why")
def _why(cx: Lowering, term: Term) -> Expr:
    return tell(
        cx, cx.site("why", term.span, data=term.args[0].type.of), *[cx.pinned(arg) for arg in term.args]
    )
