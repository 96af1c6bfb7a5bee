"""Checked rules to what is allowed but probably not meant. Only the file's own entries are warned of."""

from collections.abc import Iterable, Iterator, Set
from itertools import islice

from ..errors import Finding, Findings, Span
from ..reading.nodes import Mapping
from ..strings import closest, one_slip_apart, suggestion
from .model.expressions import Apply, CardList, Compare, Constant, NumberOf, Ranked, Shared, TraitOf, within
from .model.options import option_named
from .model.rules import Rules
from .model.types import CARD

_MOST = 100
_NAMED = ("options", "zones", "pots", "state", "values", "rankings", "steps")
_SELF_STANDING = ("phases", "strategies", "metrics")


def on_loading(rules: Rules) -> list[Finding]:
    """Signs that a rule does not do what it says. Only a run of the examples tells what they use."""
    own = rules.document.files[-1].root
    idle = unused(rules, rules.names.used) if own.get("extends") and not own.get("examples") else []
    return Findings([*rules.findings, *misspelt(rules), *idle]).in_order()


def idle_settings(rules: Rules, settings: Iterable[object]) -> Iterator[str]:
    """A message for each option that is set from outside the file, and changes nothing."""
    for name in filter(None, (option_named(given, rules.options) for given in settings)):
        if name not in rules.names.read:
            yield f"nothing in these rules reads the option '{name}', so setting it changes nothing"


def false_assumptions(rules: Rules) -> Iterator[Finding]:
    """What a file expects of its base or its libraries, in vain."""
    if not rules.names.incomplete and not rules.document.is_library:
        yield from _idle_defaults(rules)
        yield from _blank_extras(rules)
        yield from _idle_tests(rules)


def _idle_defaults(rules: Rules) -> Iterator[Finding]:
    for given, (key, _) in rules.document.files[-1].root.section("set").entries.items():
        for message in idle_settings(rules, [given]):
            yield Finding("unused", key.span, message, "delete this, or use the option in a rule", "warning")


def _blank_extras(rules: Rules) -> Iterator[Finding]:
    """A library's ranking knows of no joker, which has no traits and so is as good as no card."""
    document = rules.document
    if not (extras := document.root.section("deck").section("extras").entries):
        return
    terms = within(*rules.phases.values())
    named = {face for term in terms if isinstance(term, CardList) for face in term.faces}
    named |= {term.value for term in terms if isinstance(term, Constant) and term.type == CARD}
    for term in terms:
        if not isinstance(term, Ranked) or not document.files[document.age(term.span)].is_library:
            continue
        tests = [part for part in within(term) if isinstance(part, Compare)]
        sought = {test.right.span.text for test in tests if isinstance(test.left, TraitOf)}
        if any(isinstance(part, Shared) for part in within(term)) and "none" not in sought:
            for extra in (extra for extra in extras if rules.deck.find(extra) not in named):
                message = (
                    f"'{term.span.text}' goes by traits, and {extra} has none: it is not wild, but a blank"
                )
                hint = f"use 'wild_cards', with an 'is_wild' for it; or add a class for 'cards has [{extra}]'"
                yield Finding(
                    "no-trait", extras[extra][0].span, message, hint, "warning", (("ranked", term.span),)
                )


def _idle_tests(rules: Rules) -> Iterator[Finding]:
    """A library asks which cards are of some kind, and the play never does, or no card is."""
    document, values = rules.document, rules.document.root.section("values").entries
    played = {
        t.function.name: t.function.body for t in within(*rules.phases.values()) if isinstance(t, Apply)
    }
    for name, (key, _) in document.root.section("needs").entries.items():
        if name not in values or not values[name][0].text.endswith("(card)"):
            continue
        at, test = key.span.source.via or key.span, played.get(name)
        if test is None:
            hint = "rank hands by this library's ranking, with any cards that they share; or drop the library"
            yield Finding("unused", at, f"nothing in the play of this game goes by '{name}'", hint, "warning")
        else:
            yield from _heedless_rankings(rules, name, key.span)
        match test:
            case Compare(op="==", left=TraitOf() | NumberOf() as left, right=Constant(value=wanted)):
                held = [face.traits.get(left.trait.name, -1) for face in rules.deck.faces[1:]]
                if wanted not in (held if isinstance(left, TraitOf) else left.trait.numbers or ()):
                    hint = f"say which are meant with '{name}(card)' under 'values', or add some to the deck"
                    yield Finding("unused", at, f"'{name}' holds for no card of this deck", hint, "warning")


def _heedless_rankings(rules: Rules, test: str, need: Span) -> Iterator[Finding]:
    """The play goes by another ranking in place of the library's, and that one never asks."""
    offered = rules.document.files[rules.document.age(need)].root.section("rankings").entries
    calls = (term for term in within(*rules.phases.values()) if isinstance(term, Apply))
    played = {
        call.function.name: call.function.body for call in calls if isinstance(call.function.body, Ranked)
    }
    for name, body in played.items() if offered and played.keys().isdisjoint(offered) else ():
        if not any(isinstance(term, Apply) and term.function.name == test for term in within(body)):
            message = f"the play ranks hands by '{name}', which does not go by '{test}'"
            hint = f"rank them by '{next(iter(offered))}', with any cards that they share"
            yield Finding("unused", need.source.via or need, message, hint, "warning")


def misspelt(rules: Rules) -> list[Finding]:
    """Entries that were meant to replace a base's or a library's, and by a slip are new ones."""
    *others, own = (file.root for file in rules.document.files)
    found: list[Finding] = []
    for name in (*_NAMED, *_SELF_STANDING):
        needed = rules.names.used if name in _NAMED else frozenset()
        found += _slips(own.section(name), [other.section(name) for other in others], needed)
    for name, _, ranking in own.section("rankings").sections():
        inherited = [other.section("rankings").section(name).section("classes") for other in others]
        found += _slips(ranking.section("classes"), inherited, set())
    return found[:_MOST]


def _slips(own: Mapping, others: list[Mapping], used: Set[str]) -> Iterator[Finding]:
    inherited = {name: key for other in others for name, (key, _) in other.entries.items()}
    for name, key, node in islice(own.sections(), _MOST) if inherited else ():
        if name in inherited or used & {name, f".{name}"} or name[-1].isdigit():
            continue
        meant = closest(name, (other for other in inherited if other not in own.entries))
        is_placed = node.get("do") and (node.get("before") or node.get("after"))
        if meant and not is_placed and (one_slip_apart(name, meant) or name.lower() == meant.lower()):
            span = Span(key.span.source, key.offsets()[0], key.offsets()[len(name)])
            message, hint = f"'{name}' is new, and replaces nothing", f"did you mean '{meant}'?"
            yield Finding("misspelt", span, message, hint, "warning", (("defined", inherited[meant].span),))


def unused(rules: Rules, used: Set[str]) -> list[Finding]:
    """What the file declares and nothing uses. A library's entries are for others to use."""
    document, declared = rules.document, rules.names.declared
    own = {name for name, (_, span) in declared.items() if span.source is document.source}
    inherited = [name.lstrip(".") for name in declared if name not in own]
    idle = [name for name in declared if name in own and name not in used]
    told = {finding.span.start for finding in misspelt(rules)}
    warnings = []
    for name in [] if document.is_library else idle[:_MOST]:
        (kind, span), name = declared[name], name.lstrip(".")
        if span.start not in told:
            hint = suggestion(name, inherited, "use it or delete it")
            warnings.append(Finding("unused", span, f"nothing uses the {kind} '{name}'", hint, "warning"))
    return [*warnings, *_shadowed_classes(rules)]


def _shadowed_classes(rules: Rules) -> Iterator[Finding]:
    """A variant's new class goes last unless it is placed, which is often below one that takes every hand."""
    document = rules.document
    for _, _, ranking in document.root.section("rankings").sections():
        catch_all = None
        for name, key, node in ranking.section("classes").sections():
            if catch_all and document.source in (key.span.source, catch_all.span.source):
                message = f"no hand can be '{name}', since '{catch_all.text}' is above it and has no 'when'"
                hint = f"place it with 'before:' and a class's name, or give '{catch_all.text}' a 'when'"
                yield Finding("unused", key.span, message, hint, "warning")
            catch_all = catch_all or (None if node.scalar("when") else key)
