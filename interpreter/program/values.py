"""Lowers names, arithmetic, logic, calls and traits."""

from ..errors import problem
from ..language.terms import Function, Term
from ..language.types import Place, Words
from .instructions import LOWEST, ONE, Const, Expr, Load, Var, lookup, op
from .layout import FACE_MASK, cell
from .lowering import Lowering, lowers

_INLINE_SIZE = 24


def present(cx: Lowering, term: Term) -> Expr:
    """A player or spot, with a check that it is not none."""
    value = cx.pinned(term)
    if value not in cx.b.present:
        hint = "give it a value first, or test it with '!= none'"
        cx.fail_when(value < 0, term.span, "nobody", f"this is none, where {term.type} is needed", hint)
        cx.b.present.add(value)
    return Const(0) if value == Const(-1) else value  # What follows a certain failure must still lower.


def place_cell(cx: Lowering, term: Term) -> Load:
    """The cell of a piece of state, a pot, or a player's chips or score."""
    layout = cx.layout
    if term.type.kind == "pot":
        return layout.places[term.type.of][cx.pinned(term)]
    owner = present(cx, term.args[0]) if term.args else 0
    return (layout.places[term.data] if term.op == "state" else getattr(layout, term.op))[owner]


def zone_address(cx: Lowering, place: Place, owner: Expr) -> Expr:
    return cx.b.let(cx.layout.places[place].address(owner))


def inlines(cx: Lowering, function: Function) -> bool:
    """Cards and lists are made where they are used, which fuses loops and keeps results apart."""
    body = function.body
    small = cx.folding or body.size <= _INLINE_SIZE
    return body.op == "table" or body.type.kind in ("cards", "list") or (small and body.op != "ranking")


@lowers("unknown")
def _unknown(cx: Lowering, term: Term) -> Expr:
    message = "this cannot be worked out without what the library needs from a game"
    raise problem("not-a-game", term.span, message, "try it in a game that uses the library")


@lowers("const")
def _const(cx: Lowering, term: Term) -> Expr:
    return Const(int(term.data))


@lowers("local")
def _local(cx: Lowering, term: Term) -> Expr:
    return cx.locals[term.data]


@lowers("state", "chips", "score", "active", "winners", "hand_number")
def _stored(cx: Lowering, term: Term) -> Expr:
    return place_cell(cx, term)


@lowers("amount")
def _amount(cx: Lowering, term: Term) -> Expr:
    return place_cell(cx, term.args[0])


@lowers("zone", "pot")
def _owner_of_place(cx: Lowering, term: Term) -> Expr:
    return present(cx, term.args[0]) if term.args else Const(0)


@lowers("gain")
def _gain(cx: Lowering, term: Term) -> Expr:
    player = present(cx, term.args[0])
    return cx.layout.chips[player] - cx.layout.chips_before[player]


@lowers("seat")
def _seat(cx: Lowering, term: Term) -> Expr:
    return (term.data - cx.layout.first_seat[0]) % cx.players  # type: ignore[no-any-return]


@lowers("spots")
def _spots(cx: Lowering, term: Term) -> Expr:
    spots = cx.rules.names.spots
    return ((1 << spots) - 1) << (present(cx, term.args[0]) * spots)


@lowers("owner")
def _owner(cx: Lowering, term: Term) -> Expr:
    return present(cx, term.args[0]) // cx.rules.names.spots


@lowers("left_of")
def _left_of(cx: Lowering, term: Term) -> Expr:
    player, seats = present(cx, term.args[0]), cx.value(term.args[1]) % cx.players
    beyond = cx.b.let(player + seats)
    return op("select", beyond < cx.players, beyond, beyond - cx.players)


@lowers("trait")
def _trait(cx: Lowering, term: Term) -> Expr:
    return lookup(trait_table(cx, term.type.of), cx.value(term.args[0]))


def trait_table(cx: Lowering, trait: Words) -> tuple[int, ...]:
    return cx.once(
        trait, lambda: tuple(face.traits.get(trait.name, -1) for face in cx.rules.names.deck.faces)
    )


@lowers("number_of")
def _number_of(cx: Lowering, term: Term) -> Expr:
    word = term.args[0]
    numbers = (0, *word.type.of.numbers)
    if word.op == "trait":
        return lookup(tuple(numbers[i + 1] for i in trait_table(cx, word.type.of)), cx.value(word.args[0]))
    return lookup(numbers, cx.value(word) + 1)


@lowers("+", "-", "*")
def _arithmetic(cx: Lowering, term: Term) -> Expr:
    a, b = map(cx.value, term.args)
    return cx.checked(term.op, a, b, term.span)


@lowers("//", "mod")
def _divide(cx: Lowering, term: Term) -> Expr:
    a, b = map(cx.pinned, term.args)
    cx.fail_when(b.eq(0), term.span, "divide-by-zero", "this divides by zero", "test the divisor first")
    if b == Const(0):
        return b
    overflows = op("and", b.eq(-1), a.eq(LOWEST))
    cx.fail_when(
        overflows, term.span, "overflow", "this number grows too large to hold", "keep it under 18 digits"
    )
    # Fixed here, so that it is never worked out ahead of its checks.
    return cx.b.let(a // b if term.op == "//" else a % b)


@lowers("^")
def _power(cx: Lowering, term: Term) -> Expr:
    base, exponent = map(cx.pinned, term.args)
    cx.fail_when(
        exponent < 0, term.span, "overflow", "this raises a number to a negative power", "divide instead"
    )
    # Past 64 a power either overflows or repeats itself.
    exponent = cx.b.let(op("select", exponent > 64, (exponent & 1) + 64, exponent))
    if isinstance(exponent, Const):
        power: Expr = ONE
        for _ in range(exponent.value):
            power = cx.checked("*", power, base, term.span)
        return power
    power = cx.b.var(1)
    with cx.b.counting(0, exponent, 65):
        cx.b.set(power, cx.checked("*", power, base, term.span))
    return power


@lowers("abs")
def _abs(cx: Lowering, term: Term) -> Expr:
    value = cx.pinned(term.args[0])
    return op("max", value, cx.checked("-", Const(0), value, term.span))


@lowers("==", "!=", "<", "<=", ">", ">=", "min", "max", "not")
def _direct(cx: Lowering, term: Term) -> Expr:
    return op(term.op, *map(cx.value, term.args))


@lowers("and", "or")
def _logic(cx: Lowering, term: Term) -> Expr:
    """The right side is worked out only when it matters, since it may fail."""
    left, decided = cx.value(term.args[0]), Const(term.op == "or")
    if isinstance(left, Const):
        return left if left.value == decided.value else cx.value(term.args[1])
    with cx.b.apart() as work:
        right = cx.value(term.args[1])
    if not work:
        return op(term.op, left, right)
    result = cx.b.var(left)
    with cx.b.when(result if term.op == "and" else op("not", result)):
        cx.b.block += work
        cx.b.set(result, right)
    return result


@lowers("choose")
def _choose(cx: Lowering, term: Term) -> Expr:
    test = cx.value(term.args[0])
    if isinstance(test, Const):
        return cx.value(term.args[1 if test.value else 2])
    result: Var = cx.b.fresh(mutable=True)
    branches, values = [], []
    for arg in term.args[1:]:
        with cx.b.apart() as branch:
            values.append(cx.value(arg))
            cx.b.set(result, values[-1])
        branches.append(branch)
    if all(len(branch) == 1 for branch in branches):
        return op("select", test, *values)
    cx.b.branch(test, *branches)
    return result


@lowers("top")
def _top(cx: Lowering, term: Term) -> Expr:
    cards = cx.pinned(term.args[0])
    return cell(cards + cell(cards)) & FACE_MASK  # With no cards this reads the count, 0, which is none.
