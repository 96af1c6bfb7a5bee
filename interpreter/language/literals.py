"""Numbers, bracketed lists and text with {expressions} in it, to typed terms."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .. import limits
from ..errors import Span, problem
from ..reading.nodes import Scalar
from ..wording import did_you_mean
from . import expressions
from .conversions import fit, mismatch, plain
from .scope import Scope
from .syntax import Syntax
from .terms import Term, const, unknown
from .types import CARDS, NONE, TEXT, Type, number

NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def digits(text: str, span: Span) -> Term:
    whole, _, decimals = text.partition(".")
    if len(whole) + len(decimals) > 18 or len(decimals) > limits.PLACES:
        message = f"this number passes the limit of 18 digits, {limits.PLACES} of them decimals"
        raise problem("too-large", span, message, "shorten it")
    return const(int(whole + decimals), number(len(decimals)), span)


def _inside(node: Syntax) -> Scalar:
    """What stands between a token's brackets or quotes."""
    return Scalar(Span(node.span.source, node.span.start + 1, node.span.end), node.text[1:-1])


def bracketed(scope: Scope, node: Syntax, near: Type | None) -> Term:
    return listed(scope, list(_inside(node).pieces(r"[^\s,]+")), node.span, near)


def listed(scope: Scope, items: Sequence[Scalar], span: Span, near: Type | None = None) -> Term:
    """Cards, numbers, or the words of one trait or option."""
    names, texts = scope.names, [item.text for item in items]
    faces = [names.deck.find(text) for text in texts]
    near = (near.item or near) if near else NONE
    vocabularies = [*([near.of] if near.kind == "word" else []), *names.vocabularies]
    words = next((v for v in vocabularies if set(texts) <= set(v.words)), None)
    numerals = all(NUMERAL.fullmatch(text) for text in texts)
    if not texts or (all(faces) and (near.kind == "card" or (not numerals and near.kind != "word"))):
        return Term("cards", CARDS, span, data=tuple(faces))
    if numerals:
        numbers = [digits(item.text, item.span) for item in items]
        type = number(max(term.type.places for term in numbers))
        return Term("list", Type("list", of=type), span, tuple(fit(term, type) for term in numbers))
    if words:
        terms = tuple(const(words.words.index(item.text), words.type, item.span) for item in items)
        return Term("list", Type("list", of=words.type), span, terms)
    if not names.deck.faces[1:] and names.document.is_library:
        return unknown(span)
    known = dict.fromkeys(word for vocabulary in names.vocabularies for word in vocabulary.words)
    for item, face in zip(items, faces, strict=True):
        if not face and re.search(r"[()]|^[-+*/<>=]+$", item.text):
            hint = "to work something out, drop the square brackets"
            raise problem("syntax", span, "a list holds only cards, numbers or words", hint)
        if not face and item.text not in known and not NUMERAL.fullmatch(item.text):
            is_a_word = len(item.text) > 3 or any(text in known for text in texts)
            hint = did_you_mean(item.text, known) if is_a_word else ""
            message = f"'{item.text}' is not a card, a number or a word of this game"
            raise problem("unknown-card", item.span, message, hint or names.deck.hint(item.text))
    message = "this list mixes different kinds of thing"
    raise problem("wrong-type", span, message, "list only cards, or only ranks")


def quoted(scope: Scope, node: Syntax) -> Term:
    return replace(template(scope, _inside(node)), span=node.span)


def template(scope: Scope, scalar: Scalar) -> Term:
    holes = []
    for piece in scalar.pieces(r"\{[^{}]+\}|[{}]"):
        if len(piece.text) == 1:
            hint = "write an expression as {total(cards)}"
            raise problem("syntax", piece.span, "this brace has no partner", hint)
        inner = Span(piece.span.source, piece.span.start + 1, piece.span.end)
        holes.append(printable(expressions.check_scalar(scope, Scalar(inner, piece.text[1:-1]))))
    parts = tuple(re.split(r"\{[^{}]+\}", scalar.text.strip().replace("\n", " ")))
    return Term("text", TEXT, scalar.span, tuple(holes), parts)


def printable(term: Term) -> Term:
    if term.type.kind == "rule":
        raise mismatch(term, "a value")
    return fit(term, TEXT) if term.type.kind == "rank" else plain(term)
