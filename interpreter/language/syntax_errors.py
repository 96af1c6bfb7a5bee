"""A parser's complaint to a finding that a rule author can act on."""

import re
from collections.abc import Callable

from lark import Lark, UnexpectedInput, UnexpectedToken

from ..errors import RulesError, Span, closest, listing, problem
from ..reading.nodes import Scalar
from ..reading.yaml_text import describe_character

# Spellings from other languages, matched where the parser stopped.
_FOREIGN = {
    r"&&?": "write 'and'",
    r"\|\|?": "write 'or'",
    r"!(?!=)": "write 'not'",
    r"\?": "write 'b if a else c' for 'a ? b : c'",
    r"%": "write 'mod'",
    r"=(?!=)": "write '==' to compare",
    r"is\b": "write '==' to compare, or '!=' for 'is not'",
    r"[≤≥≠×÷−–—]": "write it in plain characters: <= >= != * / -",
    r";": "put each step on a line of its own",
    r"['‘’“”\"]": 'text goes between two straight double quotes on one line: "like this"',
    r"[\[\]]": "a list goes between two square brackets: [As Kd]",
    r"if\b": "to make one step conditional, end it with 'when ...'",
    r"in\b": "to test for a card or a player, write 'hand has card'",
}
_FIRST_WORDS = "ask deal else end for if let move out pay repeat say show split stop while win"
_DESCRIBED = {"NAME": "a name", "NUMBER": "a value", "TEXT": "text in quotes", "_INDENT": "an indented line"}
_OPERATORS = re.compile(r"[-+*/^<>.(]|[=!<>]=|mod|has|can|and|or|if|in")


def explain(
    error: UnexpectedInput, text: str, scalar: Scalar, parser: Lark, span: Callable[[int, int], Span]
) -> RulesError:
    at = max(0, error.pos_in_stream or 0)
    kind, found, expected = "", text[at : at + 1], set[str]()
    if isinstance(error, UnexpectedToken):
        kind, found, expected = error.token.type, str(error.token), error.accepts or set()
    if kind in ("_INDENT", "_MISALIGNED") or (kind in ("_NL", "_DEDENT") and expected == {"_INDENT"}):
        return _indentation(kind, span(at + len(found), at + len(found) + 1))
    ended = kind in ("$END", "_NL", "_DEDENT")
    if ended:
        at = len(text[: len(text) if kind == "$END" else at].rstrip())
    words = _expected_words(expected, parser)
    if slip := _misspelt_keyword(text, at, "" if ended else found, words, span):
        return slip
    hint = f"expected {listing(words, 'or')}" if words else "remove it"
    if ended:
        return problem("syntax", span(at - 1, at), "this ends too soon", _cut_by_yaml(scalar, text) or hint)
    hint = next((cure for pattern, cure in _FOREIGN.items() if re.match(pattern, text[at:])), hint)
    if scalar.style in ("", ">") and "_NL" in expected and "\n" in scalar.span.text.strip():
        hint = "YAML has joined these lines into one: start them with '|' to keep them apart"
    found = re.match(r"&&|\|\||", text[at:])[0] or found  # type: ignore[index]
    shown = describe_character(found) if len(found) == 1 else f"'{found}'"
    return problem("syntax", span(at, at + len(found)), f"{shown} does not fit here", hint)


def _indentation(kind: str, span: Span) -> RulesError:
    if kind in ("_INDENT", "_MISALIGNED"):
        hint = "line it up with the steps that it belongs with; only a line that ends in ':' opens a block"
        return problem("syntax", span, "this line is not indented like those around it", hint)
    return problem(
        "syntax", span, "the line before this ends in ':' but has no steps under it", "indent them"
    )


def _expected_words(expected: set[str], parser: Lark) -> list[str]:
    if "NUMBER" in expected:
        return ["a value"]
    spelt = {t.name: t.pattern.value for t in parser.terminals if t.pattern.type == "str"}
    words = sorted(f"'{spelt[t]}'" for t in expected if t in spelt and not _OPERATORS.fullmatch(spelt[t]))
    words = words or sorted(f"'{spelt[t]}'" for t in expected if t in spelt and len(expected) < 4)
    words += [_DESCRIBED[t] for t in sorted(expected) if t in _DESCRIBED]
    return words + (["the end of the line"] if expected & {"_NL", "$END"} else [])


def _misspelt_keyword(
    text: str, at: int, found: str, expected: list[str], span: Callable[[int, int], Span]
) -> RulesError | None:
    """A misspelt keyword reads as a name, so the parser stops at it or just after it."""
    keywords = [word.strip("'") for word in expected if word.startswith("'")]
    suspects = [(at, found, [*keywords, "and", "has", "can", "mod"])] if found.isalpha() else []
    if before := re.search(r"(?:^|[\n:]) *(\w+) *$", text[:at]):
        suspects.append((before.start(1), before[1], _FIRST_WORDS.split()))
    for start, word, known in suspects:
        meant = "else if" if word == "elif" else closest(word, known)
        if meant and meant != word:
            message = f"'{word}' is not a word of this language"
            return problem("syntax", span(start, start + len(word)), message, f"did you mean '{meant}'?")
    return None


def _cut_by_yaml(scalar: Scalar, text: str) -> str:
    after = scalar.span.source.text[scalar.span.end :].lstrip(" ")[:1]
    if scalar.in_flow and not scalar.style and after == ",":
        return "inside [...] and {...} YAML cuts an expression at each comma: put it in quotes"
    if not scalar.style and after == "#":
        return "finish it before the '#', where YAML starts a comment"
    return "a '(' is never closed" if text.count("(") > text.count(")") else ""
