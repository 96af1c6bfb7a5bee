"""Where one type may stand for another: a zone for its cards, a rank of card for its number, and so on."""

import re

from .. import limits
from ..errors import RulesError, problem
from .terms import Term, const, unknown
from .types import CARD, CARDS, FLAG, NONE, NUMBER, PLAYER, TEXT, UNKNOWN, Type, number, set_of


def plain(term: Term) -> Term:
    """A zone as its cards, and a pot as its chips."""
    match term.type.kind:
        case "zone":
            return Term("contents", CARDS, term.span, (term,))
        case "pot":
            return Term("amount", NUMBER, term.span, (term,))
    return term


def is_stock(term: Term) -> bool:
    return term.type.kind == "zone" and term.type.of.name == "stock"


def convert(term: Term, want: Type) -> Term | None:
    if term.type == want or UNKNOWN in (term.type, want):
        return term
    term = plain(term)
    have, span = term.type, term.span
    if have == want:
        return term
    match have.kind, want.kind:
        case "none", "card" | "set":
            return const(0, want, span)
        case "none", "player" | "spot" | "word":
            return const(-1, want, span)
        case "number", "number" if have.places < want.places:
            return Term("*", want, span, (term, const(10 ** (want.places - have.places), NUMBER, span)))
        case "word", "number" if have.of.numbers:
            return convert(Term("number_of", NUMBER, span, (term,)), want)
        case "number", "word" if (
            term.op == "const" and have == NUMBER and term.data in (want.of.numbers or ())
        ):
            return const(want.of.numbers.index(term.data), want, span)
        case "rank", "word" if have.of.classes is want.of:
            return Term("class_of", want, span, (term,))
        case "cards", "card" if term.op == "cards" and len(term.data) == 1:
            return const(term.data[0], CARD, span)
        case "card", "cards":
            return Term("gather", CARDS, span, (Term("list", Type("list", of=CARD), span, (term,)),))
        case "list", "cards" | "set" if have.item == want.item:
            return Term("gather", want, span, (term,))
        case "list", "set" if term.op == "list" and all(items := [convert(i, want.of) for i in term.args]):
            members = Term("list", Type("list", of=want.of), span, tuple(filter(None, items)))
            return Term("gather", want, span, (members,))
        case _, "set" if member := convert(term, want.of):
            return Term("single", want, span, (member,))
        case "rank", "text":
            return Term("describe", TEXT, span, (term,))
    return None


def fit(term: Term, want: Type) -> Term:
    if (converted := convert(term, want)) is None:
        raise mismatch(term, "a whole number" if want == NUMBER and term.type.places else str(want), want)
    return converted


def mismatch(term: Term, wanted: str, want: Type = NONE, hint: str = "") -> RulesError:
    """A base or a library is taken to be right, so a parameter of theirs is blamed on what it was given."""
    span, related = term.origin, {"given": term.given} if term.given else {}
    if span != term.span:
        related = {"needed": term.span}
    text = " ".join(span.text.split())
    subject, text = (f"'{text}'", text) if len(text) < 40 else ("this", "...")
    hint = hint or _cure(text, plain(term).type, want) or f"put {wanted} here"
    return problem("wrong-type", span, f"{subject} is {term.type}, where {wanted} is needed", hint, **related)


def _cure(text: str, have: Type, want: Type) -> str:
    if want == FLAG and (test := re.fullmatch(r"(\w+) in ([\w.]+)", text)):
        return f"write '{test[2]} has {test[1]}'"
    if have.kind == "many":
        return f"say which way it counts: 'highest({text})', 'lowest({text})' or '{text} can be ...'"
    if have.kind == "rule":
        return f"write it as '{have.of.key.text}'" if have.of.params else "put the step on a line of its own"
    if want == TEXT:
        return f'put it in text: "{{{text}}}"'
    if have.kind == want.kind == "number":
        return f"write 'round_down({text})', or start the state with as many decimals, such as 0.0"
    if have.item and want.kind in ("flag", "number"):
        return f"write 'any {text}' or 'no {text}'" if want == FLAG else f"write 'count({text})'"
    if have == CARDS and want == CARD and text.startswith("["):
        return "take one card at a time, as in 'cards has [As] and cards has [Ah]'"
    if have.kind == "word" and have.of.numbers and want == CARD:
        return f"to look for {have} among cards, write 'cards.{have.of.name} has {text}'"
    if have == FLAG and want == CARDS:
        return "pick out what passes a test, as in 'card in cards where card.rank == 7'"
    if want == FLAG and text.isdecimal():
        return f"write each test in full, as in 'n == 1 or n == {text}'"
    if have.item == want:
        return f"pick one with 'first({text})', or go through them with 'for'"
    if want == FLAG:
        return f"compare it with something, as in '{text} {'> 0' if have.kind == 'number' else '!= none'}'"
    if have == FLAG and want.kind == "number":
        return f"write '1 if {text} else 0'"
    if have == CARD and want.kind in ("number", "word"):
        return f"name one of its traits, as in '{text}.rank'"
    if have == PLAYER:
        return f"name something that the player has, such as '{text}.{'hand' if want == CARDS else 'chips'}'"
    return ""


def numeric(term: Term) -> Term:
    return fit(term, number(plain(term).type.places))


def rounded_down(term: Term, places: int = 0) -> Term:
    term = numeric(term)
    if term.type.places <= places:
        return term
    divisor = const(10 ** (term.type.places - places), NUMBER, term.span)
    return Term("//", number(places), term.span, (term, divisor))


def alike(a: Term, b: Term) -> tuple[Term, Term]:
    """The two as one type."""
    if a.unknown or b.unknown:
        return unknown(a.span), unknown(b.span)
    x, y = (plain(term).type for term in (a, b))
    wants = [a.type, b.type, x, y, number(max(x.places, y.places))]
    if a.type != b.type and {x.kind, y.kind} == {"word", "number"}:
        wants = wants[-1:]
    if {x, y} == {CARD, CARDS}:
        wants = [CARD, CARDS]
    for want in wants:
        if (first := convert(a, want)) and (second := convert(b, want)):
            return first, second
    raise mismatch(b, str(x), x)


def group(term: Term) -> Term:
    """Something to loop over. A plain number is one that counts in just one way."""
    term = plain(term)
    if term.type.kind == "number":
        return Term("list", Type("list", of=term.type), term.span, (term,))
    if not term.type.item:
        raise mismatch(term, "a group of cards or players", CARDS)
    return term


def kept(term: Term) -> Term:
    """A value that can be held in a name, which a list cannot."""
    if term.type.kind != "list":
        return term
    if term.type.of == CARD:
        return fit(term, CARDS)
    if term.type.of.kind in ("player", "spot", "word"):
        return fit(term, checked_set(term.type.of, term))
    hint = "loop over it here, or take its count, sum, highest or lowest"
    raise problem("wrong-type", term.span, f"this is {term.type}, which cannot be kept or passed on", hint)


def checked_set(item: Type, at: Term) -> Type:
    if item.kind == "word" and len(item.of.words) > limits.SET_MEMBERS:
        message = f"'{item.of.name}' has more values than the limit of {limits.SET_MEMBERS} in a group"
        raise problem("too-large", at.span, message, "loop over the cards instead")
    return set_of(item)
