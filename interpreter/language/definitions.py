"""Values, card tables, rankings, steps and phases to functions.

Nobody writes types, so a definition is checked afresh for each combination of argument types that
it is called with. That is also how a ranking can be passed to a step.
"""

from functools import partial

from .. import limits
from ..errors import Finding, RulesError, Span, problem
from ..reading.nodes import Mapping, Scalar, Sequence
from ..wording import counted, did_you_mean, suggestion
from . import expressions, literals, statements
from .conversions import fit, kept, mismatch, numeric, plain
from .scope import Definition, Scope
from .syntax import parse
from .terms import Function, Local, Term, absent, const, unknown
from .types import CARD, FLAG, STEP, TEXT, UNKNOWN, Type, number


def call(scope: Scope, definition: Definition, args: list[Term], span: Span) -> Term:
    names = scope.names
    if len(args) != len(definition.params):
        raise _wrong_count(scope, definition, len(args), span)
    if definition in names.calling:
        circle = " -> ".join(d.name for d in (*names.calling[names.calling.index(definition) :], definition))
        message = f"'{definition.name}' is defined in terms of itself: {circle}"
        raise problem("circular", span, message, "break the circle; to do something again, use 'repeat'")
    args = [kept(arg if definition.kind == "step" else plain(arg)) for arg in args]
    if definition.kind == "value" and isinstance(definition.node, Mapping):
        args = [fit(arg, CARD) for arg in args]
    key = (definition, tuple(arg.type for arg in args))
    if key not in names.functions:
        if len(names.functions) > limits.INSTRUCTIONS:
            message = f"these rules pass the limit of {limits.INSTRUCTIONS:,} instructions"
            raise problem("too-large", span, message, "call values with fewer different kinds of argument")
        params = tuple(
            Local(name, arg.type, given=arg.origin) for name, arg in zip(definition.params, args, strict=True)
        )
        caller = span if span.builds_on(definition.key.span) else scope.caller
        inner = Scope(names, caller=caller if args else None).having(*params)
        names.calling.append(definition)
        body = expressions.guarded(inner, definition.key, lambda: _body(inner, definition))
        names.calling.pop()
        names.functions[key] = Function(definition.name, params, body)
    function = names.functions[key]
    return Term("call", function.body.type, span, tuple(args), function)


def _wrong_count(scope: Scope, definition: Definition, given: int, call: Span) -> RulesError:
    """A definition that replaces a base's is blamed itself, once, for not fitting the base's calls."""
    key, document = definition.key, scope.names.document
    message = f"'{definition.name}' takes {counted(len(definition.params), 'argument')}, but is given {given}"
    if document.age(call) < document.age(key.span):
        hint = "head it as the one that it replaces"
        return problem("wrong-arguments", key.span, message, hint, called=call)
    return problem("wrong-arguments", call, message, f"write it as '{key.text}'")


def _body(scope: Scope, definition: Definition) -> Term:
    match definition.kind, definition.node:
        case "value", Scalar() as scalar:
            return expressions.check_scalar(scope, scalar)
        case "value", Sequence(span, items):
            pieces = [piece for item in items if isinstance(item, Scalar) for piece in item.pieces(r"\S+")]
            return literals.listed(scope, pieces, span)
        case "value", Mapping() as table:
            return _table(scope, definition, table)
        case "ranking", Mapping() as ranking:
            return _ranking(scope, definition, ranking)
        case _, Mapping() as step if step.scalar("do"):
            parts = [part for name in ("at_start", "do", "at_end") for part in step.scalars(name)]
            steps = tuple(statements.check_scalar(scope, part) for part in parts)
            return Term("block", STEP, definition.key.span, steps)
    kind, name = definition.kind, definition.name
    known = scope.names.document.root.section(f"{kind}s").entries.keys() - {name}
    hint = suggestion(name, sorted(known), f"write '{name}: |' with its steps under it")
    raise problem("missing-key", definition.key.span, f"the {kind} '{name}' has no steps of its own", hint)


def _table(scope: Scope, definition: Definition, table: Mapping) -> Term:
    """A card takes the row from the latest file, and within a file the row that covers fewest cards."""
    names, span = scope.names, definition.key.span
    if len(definition.params) != 1:
        hint = f"write '{definition.name}(card)'; if this is no table, quote the text that has ': ' in it"
        raise problem("wrong-arguments", span, "a card table takes one card", hint)
    rows: list[tuple[bool, int, int, int, Term]] = []
    for name, (key, _) in table.entries.items():
        row = expressions.guarded(scope, key, partial(_row, scope, key, table.scalar(name) or key))
        rows.append((name == "other", -names.document.age(key.span), len(row.data or ()), len(rows), row))
    if any(row.unknown for *_, row in rows):
        return unknown(span)
    ordered = [row for *_, row in sorted(rows)]
    if missing := names.deck.covered_by("other").difference(*(row.data for row in ordered)):
        message = f"'{definition.name}' does not say what {names.deck.faces[min(missing)].name} counts"
        raise problem("missing-key", span, message, "add a row for it, or an 'other:' row for all the rest")
    _warn_of_extras(scope, definition, ordered)
    type = number(max((row.type.places for row in ordered), default=0))
    ordered = [Term(r.op, type, r.span, tuple(fit(arg, type) for arg in r.args), r.data) for r in ordered]
    result = Term("table", type, span, tuple(ordered), scope.locals[definition.params[0]])
    if any(row.op != "one_value" for row in ordered):
        result.type = Type("many", type.places, of=result)
    return result


def _warn_of_extras(scope: Scope, definition: Definition, rows: list[Term]) -> None:
    """A joker has no rank, so `other: card.rank` makes it 0."""
    names, card = scope.names, scope.locals[definition.params[0]]
    for extra, (key, _) in names.document.root.section("deck").section("extras").entries.items():
        row = next((row for row in rows if names.deck.find(extra) in row.data), None)
        if row and any(_counts_by_trait(value, card) for value in row.args):
            message = f"'{definition.name}' counts {extra} by a trait, but it has none, so that gives 0"
            hint = f"under '{definition.name}({card.name})' in 'values', add a row such as '{extra}: 0'"
            finding = Finding("no-trait", key.span, message, hint, "warning", (("counted", row.span),))
            names.findings.append(finding)


def _counts_by_trait(term: Term, card: Local) -> bool:
    if term.op == "number_of":
        return term.args[0].op == "trait" and term.args[0].args[0].data is card
    return (
        term.type.kind == "number"
        and term.op != "choose"
        and any(_counts_by_trait(a, card) for a in term.args)
    )


def _row(scope: Scope, key: Scalar, value: Scalar) -> Term:
    deck, faces = scope.names.deck, frozenset[int]()
    for word in key.pieces(r"[^\s,]+"):
        if covered := deck.covered_by(word.text):
            faces = faces | covered if faces else covered
        elif deck.faces[1:] and not scope.names.document.is_outdated(key):
            message = f"'{word.text}' is not a card or the value of a trait"
            spelt = word.text[0].upper() if word.text.isalpha() else ""  # As in Ace and king.
            hint = suggestion(word.text, deck.words, did_you_mean(spelt, deck.words))
            raise problem("unknown-card", word.span, message, hint)
    row = parse(value, "table_row")
    values = [numeric(expressions.check(scope, part)) for part in row]
    type = UNKNOWN if any(v.unknown for v in values) else number(max(v.type.places for v in values))
    return Term(row.kind, type, value.span, tuple(values), faces)


def _ranking(scope: Scope, definition: Definition, node: Mapping) -> Term:
    """Its arguments are the `with` names, what `best_of` runs through, and the classes, best first."""
    ranking, span = definition.ranking, definition.key.span
    assert ranking
    lets = []
    for name, (key, _) in node.section("with").entries.items():
        value = kept(plain(expressions.check_scalar(scope, node.section("with").scalar(name) or key)))
        lets.append(Term("let", STEP, key.span, (value,), Local(name, value.type)))
        scope = scope.having(lets[-1].data)
    local, source = None, absent(span)
    if best_of := node.scalar("best_of"):
        local, source = expressions.loop(scope, parse(best_of, "best_of")[0])
        scope = scope.having(local)
    sections = list(node.section("classes").sections()) or [(definition.name, definition.key, Mapping(span))]
    classes = [
        expressions.guarded(scope, key, partial(_class, scope, definition, name, key, section, node))
        for name, key, section in sections
    ]
    args = (Term("block", STEP, span, tuple(lets)), source, *classes)
    return Term("ranking", Type("rank", of=ranking), span, args, local)


def _class(
    scope: Scope, definition: Definition, name: str, key: Scalar, node: Mapping, outer: Mapping
) -> Term:
    """Its arguments are its condition, its description and its keys. The ranking's own serve as defaults."""
    assert definition.ranking
    span = key.span
    when = node.scalar("when")
    says, by = (node.scalar(key) or outer.scalar(key) for key in ("says", "by"))
    condition = expressions.check_scalar(scope, when, FLAG) if when else const(1, FLAG, span)
    text = Term("text", TEXT, span, data=(name.replace("_", " "),))
    if says:
        text = expressions.guarded(scope, says, lambda: literals.template(scope, says))
    written = parse(by, "keys").parts if by else ()
    keys = [expressions.sort_key(scope, direction, value) for direction, value, _ in written]
    for term in keys:
        if term.type.kind == "rank":
            raise mismatch(term, "a number")
    if len(keys) > limits.RANKING_KEYS:
        message = f"this passes the limit of {limits.RANKING_KEYS} things to rank by"
        raise problem("too-large", keys[-1].span, message, "combine two of them into one number")
    definition.ranking.reasons[name] = tuple(reason.text[1:-1] for _, _, reason in written)
    scope.names.probes[span] = f"the class '{name}' of '{definition.name}'"
    return Term("class", STEP, span, (condition, text, *keys), name)
