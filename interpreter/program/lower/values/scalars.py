"""Lowers names, arithmetic, logic, calls and traits."""

from typing import assert_never

from ....language.model import expressions as ex
from ....language.model.declarations import Place, Vocabulary, Zone
from ....language.model.types import CARDS, ListType, PotType, WordType, ZoneType
from ...ir.instructions import LOWEST, ONE, Const, Expr, Load, Var, lookup, op
from ...ir.layout import cell
from ..context import TOO_LARGE, Lowering
from .remembering import once_a_card, passes_a_zone_on, recalling

_INLINE_SIZE = 24


def present(cx: Lowering, term: ex.Expression) -> Expr:
    """A player, a spot, a word or a zone of a row, with a check that it is not none."""
    value = cx.pinned(term)
    if value not in cx.b.present:
        hint = "give it a value first, or test it with '!= none'"
        cx.fail_when(value < 0, term.span, "nobody", f"this is none, where {term.type} is needed", hint)
        cx.b.present.add(value)
    return Const(0) if value == Const(-1) else value  # What follows a certain failure must still lower.


def state_index(cx: Lowering, term: ex.ReadState) -> Expr:
    """Which of the state's cells. With no key, it is the first of the owner's."""
    owner = present(cx, term.owner) if term.owner else Const(0)
    return owner * term.state.width + (present(cx, term.key) if term.key else 0)


def place_cell(cx: Lowering, term: ex.Expression) -> Load:
    """The cell of a piece of state, a pot, a fact of the table, or a player's chips or score."""
    layout = cx.layout
    match term:
        case ex.Typed(type=PotType(pot)):
            return layout.places[pot][cx.pinned(term)]
        case ex.ReadState():
            return layout.places[term.state][state_index(cx, term)]
        case ex.TableFact():
            groups = {"dealt_in": layout.dealt_in, "active": layout.active, "winners": layout.winners}
            return groups.get(term.name, layout.hand_number)[0]
    assert isinstance(term, ex.OwnFact)
    return (layout.chips if term.name == "chips" else layout.score)[present(cx, term.of)]


def store(cx: Lowering, place: ex.Expression, value: Expr) -> None:
    target = place_cell(cx, place)
    if place.type == CARDS:
        cx.b.copy(target.address, value, cell(value) + 1)
    else:
        cx.b.set(target, value)


def zone_of(term: ex.Expression) -> Zone:
    assert isinstance(term.type, ZoneType)
    return term.type.zone


def zone_address(cx: Lowering, place: Place, owner: Expr) -> Expr:
    return cx.b.let(cx.layout.places[place].address(owner))


def inlines(cx: Lowering, function: ex.Function[ex.Expression]) -> bool:
    """Cards and lists are made where they are used, which fuses loops and keeps results apart."""
    body = function.body
    if isinstance(body, ex.TableValue) or body.type == CARDS or isinstance(body.type, ListType):
        return True
    return (cx.folding or body.size <= _INLINE_SIZE) and not isinstance(body, ex.Ranked)


def apply(cx: Lowering, term: ex.Apply) -> Expr:
    function, args = term.function, [cx.pinned(arg) for arg in term.args]
    if recall := recalling(cx, function, args):
        return cx.b.at_most_once(function, args, lambda: [recall()])[0]

    def work() -> Expr:
        if inlines(cx, function) or passes_a_zone_on(cx, function, args):
            cx.locals.update(zip(function.params, args, strict=True))
            return cx.value(function.body)
        return cx.b.call(cx.value_routine(function), *args)

    return once_a_card(cx, function, args, work)


def own_fact(cx: Lowering, term: ex.OwnFact) -> Expr:
    spots = cx.rules.spots
    match term.name:
        case "chips" | "score":
            return place_cell(cx, term)
        case "gain":
            player = present(cx, term.of)
            return cx.layout.chips[player] - cx.layout.chips_before[player]
        case "starting_chips":
            return cx.layout.first_chips[(cx.layout.first_seat[0] + present(cx, term.of)) % cx.players]
        case "spots":
            return ((1 << spots) - 1) << (present(cx, term.of) * spots)
        case "owner":
            return present(cx, term.of) // spots
    assert_never(term.name)


def left_of(cx: Lowering, term: ex.LeftOf) -> Expr:
    player, seats = present(cx, term.of), cx.value(term.seats) % cx.players
    beyond = cx.b.let(player + seats)
    return op("select", beyond < cx.players, beyond, beyond - cx.players)


def trait_table(cx: Lowering, trait: Vocabulary) -> tuple[int, ...]:
    return cx.once(trait, lambda: tuple(face.traits.get(trait.name, -1) for face in cx.rules.deck.faces))


def numbers_by_face(cx: Lowering, trait: Vocabulary) -> tuple[int, ...]:
    return tuple((0, *(trait.numbers or ()))[i + 1] for i in trait_table(cx, trait))


def number_of(cx: Lowering, term: ex.NumberOf) -> Expr:
    if isinstance(term.of, ex.TraitOf):
        return lookup(numbers_by_face(cx, term.trait), cx.value(term.of.of))
    return lookup((0, *(term.trait.numbers or ())), cx.value(term.of) + 1)


def same_word(cx: Lowering, term: ex.SameWord) -> Expr:
    assert isinstance(term.of.type, WordType) and isinstance(term.type, WordType)
    places = {word: index for index, word in enumerate(term.type.vocabulary.words)}
    table = (places.get(word, -1) for word in term.of.type.vocabulary.words)
    return lookup((-1, *table), cx.value(term.of) + 1)


def arithmetic(cx: Lowering, term: ex.Arithmetic) -> Expr:
    match term.op:
        case "+" | "-" | "*":
            return cx.checked(term.op, cx.value(term.left), cx.value(term.right), term.span)
        case "min" | "max":
            return op(term.op, cx.value(term.left), cx.value(term.right))
        case "//" | "mod":
            return divide(cx, term, term.op)
        case "^":
            return _power(cx, term)
    assert_never(term.op)


def divide(cx: Lowering, term: ex.Binary, sign: str) -> Expr:
    a, b = cx.pinned(term.left), cx.pinned(term.right)
    cx.fail_when(b.eq(0), term.span, "divide-by-zero", "this divides by zero", "test the divisor first")
    if b == Const(0):
        return b
    overflows = op("and", b.eq(-1), a.eq(LOWEST))
    cx.fail_when(overflows, term.span, "overflow", *TOO_LARGE)
    # Fixed here, so that it is never worked out ahead of its checks.
    return cx.b.let(a // b if sign == "//" else a % b)


def _power(cx: Lowering, term: ex.Arithmetic) -> Expr:
    base, exponent = cx.pinned(term.left), cx.pinned(term.right)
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


def absolute(cx: Lowering, term: ex.Absolute) -> Expr:
    value = cx.pinned(term.of)
    return op("max", value, cx.checked("-", Const(0), value, term.span))


def logic(cx: Lowering, term: ex.Logic) -> Expr:
    """The right side is worked out only when it matters, since it may fail."""
    left, decided = cx.value(term.left), Const(term.op == "or")
    if isinstance(left, Const):
        return left if left.value == decided.value else cx.value(term.right)
    with cx.b.apart() as work:
        right = cx.value(term.right)
    if not work:
        return op(term.op, left, right)
    result = cx.b.var(left)
    with cx.b.when(result if term.op == "and" else op("not", result)):
        cx.b.block += work
        cx.b.set(result, right)
    return result


def choose(cx: Lowering, term: ex.Choose) -> Expr:
    test = cx.value(term.test)
    if isinstance(test, Const):
        return cx.value(term.then if test.value else term.otherwise)
    result: Var = cx.b.fresh(mutable=True)
    branches, values = [], []
    for arg in (term.then, term.otherwise):
        with cx.b.apart() as branch:
            values.append(cx.value(arg))
            cx.b.set(result, values[-1])
        branches.append(branch)
    if all(len(branch) == 1 for branch in branches):
        return op("select", test, *values)
    cx.b.branch(test, *branches)
    return result
