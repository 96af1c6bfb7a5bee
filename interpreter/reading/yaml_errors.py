"""What YAML cannot read, in a rule author's terms."""

import re
from typing import Any

import yaml

from .. import limits
from ..errors import RulesError, Source, Span, problem
from .characters import describe_character
from .nodes import Node, Scalar

_QUOTE_IT = "put the whole value in quotes, or write it on the next line under a '|'"
_NO_SPACE = ("YAML needs a space after a key's ':'", "add one")
_LONGEST_LINE = 300
_SLIPS = {
    r"^```": ("this line is Markdown, not YAML", "delete it, and the ``` at the end"),
    r"^ *\t": ("this line is indented with a tab", "YAML indents with spaces only: replace the tab"),
    r"^ *\w+:[^\s/:][^:]*$": _NO_SPACE,
    r"\s\?\s.*\s:\s": ("this language has no 'a ? b : c'", "write 'b if a else c'"),
    r"[\[,]\s*\?\s*[\],]": ("YAML gives a bare '?' a meaning of its own", 'quote it: "?"'),
    r":\s+>=?\s*[-+.]?\d": (
        "YAML gives a leading '>' a meaning of its own",
        "for an aim, write 'at least 4'",
    ),
    r":\s+!": ("this language has no '!'", "write 'not'"),
    r":\s+&&|^\s*&&": ("this language has no '&&'", "write 'and'"),
    r"[“”‘’]": ("YAML does not take curly quotes for quotes", "retype them as straight quotes: \" or '"),
    r"^[^#:]*:\s+[^\s\"'{\[][^#]*:(\s|$)": ("YAML takes a second ': ' on a line for a key", _QUOTE_IT),
    r":\s+(\[.*\]|\{.*\}|\".*\")\s*[^\s#,\]}]": ("YAML ends this value at its closing mark", _QUOTE_IT),
}


def control_character(span: Span, character: str) -> RulesError:
    message = f"a rule file cannot hold {describe_character(character)}"
    return problem("yaml-syntax", span, message, "delete it")


def too_deep(span: Span) -> RulesError:
    return problem("too-deep", span, f"this passes the limit of nesting {limits.NESTING} deep", "flatten it")


def offset(source: Source, mark: Any) -> int:
    starts = source.line_starts
    return min(int(starts[min(mark.line, len(starts) - 1)] + mark.column), len(source.text))


def explain(source: Source, error: yaml.MarkedYAMLError) -> RulesError:
    """YAML's complaint in a rule author's terms, by the look of the line that caused it."""
    context = error.context or ""
    unclosed = "quoted scalar" in context or "simple key" in context
    mark = error.context_mark if unclosed else error.problem_mark
    at = offset(source, mark)
    span = Span(source, at, at + 1)
    lines = source.text.split("\n")
    for pattern, (message, hint) in _SLIPS.items():
        if re.search(pattern, lines[span.line - 1][:_LONGEST_LINE]):
            return problem("yaml-syntax", span, message, hint)
    if span.line > 1 and (joined := re.match(r" *\w+:(?=\w)", lines[span.line - 2])):
        at = source.line_starts[span.line - 2] + joined.end()
        return problem("yaml-syntax", Span(source, at - 1, at), *_NO_SPACE)
    if "flow" in context and error.context_mark:
        at = offset(source, error.context_mark)
        span, message = Span(source, at, at + 1), "YAML cannot find the end of this bracket"
        hint = "close it; if an item holds a comma, a bracket or a '?', quote that item"
    elif "quoted scalar" in context:
        message, hint = "YAML cannot read this quoted text", "check its closing quote and any '\\'"
    elif "next token" in context:
        message, hint = f"YAML cannot start a value with {describe_character(span.text or ' ')}", _QUOTE_IT
    else:
        message = "YAML cannot fit this into the lines around it"
        hint = "line it up with those it belongs with, write keys as 'key: value', and start steps with '|'"
    return problem("yaml-syntax", span, message, hint)


def nameless_key(key: Node, mapping: Span) -> RulesError:
    if isinstance(key, Scalar):
        message = "YAML reads this as a key without a name"
        return problem("yaml-syntax", mapping, message, 'if it is a bare ?, quote it: "?"')
    return problem("yaml-syntax", key.span, "YAML cannot take brackets for a key", "put it in quotes")
