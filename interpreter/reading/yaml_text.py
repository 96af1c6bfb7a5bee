"""One file's bytes to a tree of nodes.

The tree is built from PyYAML's parser events, so none of YAML's guesses about types apply, and
the limits on size and depth hold before anything is expanded.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from .. import limits
from ..errors import Findings, RulesError, Source, Span, problem
from .nodes import Mapping, Node, Scalar, Sequence, name_of

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200b\u2028\u2029\u202f\ufeff]")
_ANCHOR = re.compile(r"&\S+(\s|#.*)+")
_QUOTE_IT = "put the whole value in quotes, or write it on the next line under a '|'"
_SLIPS = {
    r"^ *\t": ("this line is indented with a tab", "YAML indents with spaces only: replace the tab"),
    r"\s\?\s.*\s:\s": ("this language has no 'a ? b : c'", "write 'b if a else c'"),
    r"[\[,]\s*\?\s*[\],]": ("YAML gives a bare '?' a meaning of its own", 'quote it: "?"'),
    r":\s+!": ("this language has no '!'", "write 'not'"),
    r":\s+&&|^\s*&&": ("this language has no '&&'", "write 'and'"),
    r"[“”‘’]": ("YAML does not take curly quotes for quotes", "retype them as straight quotes: \" or '"),
    r"^[^#:]*:\s+[^\s\"'{\[][^#]*:(\s|$)": ("YAML takes a second ': ' on a line for a key", _QUOTE_IT),
    r":\s+(\[.*\]|\{.*\}|\".*\")\s*[^\s#,\]}]": ("YAML ends this value at its closing mark", _QUOTE_IT),
}


def decode(data: bytes) -> str:
    """Text as editors save it, with line ends and invisible spaces made plain."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_decode_line, lines))
    return _ODD_SPACE.sub(" ", re.sub("\r\n?", "\n", text))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def describe_character(character: str) -> str:
    name = unicodedata.name(character, "control character").lower()
    return f"'{character}'" if "!" <= character <= "~" else f"U+{ord(character):04X} ({name})"


def parse_yaml(source: Source, findings: Findings) -> Mapping:
    if control := _CONTROL.search(source.text):
        raise _control_character(Span(source, *control.span()), control[0])
    try:
        root = _Composer(source, findings).document()
    except yaml.MarkedYAMLError as error:
        raise _explain(source, error) from None
    if isinstance(root, Mapping) and root.entries:
        return root
    found = "is a list" if isinstance(root, Sequence) else "has no keys"
    found = found if source.text.strip() else "is empty"
    message = f"this file {found}, but a rule file has keys such as 'name:' and 'phases:'"
    raise problem("not-a-rule-file", Span(source), message)


def _control_character(span: Span, character: str) -> RulesError:
    return problem(
        "yaml-syntax", span, f"a rule file cannot hold {describe_character(character)}", "delete it"
    )


def _offset(source: Source, mark: Any) -> int:
    starts = source.line_starts
    return min(int(starts[min(mark.line, len(starts) - 1)] + mark.column), len(source.text))


def _explain(source: Source, error: yaml.MarkedYAMLError) -> RulesError:
    """YAML's complaint in a rule author's terms, by the look of the line that caused it."""
    context = error.context or ""
    unclosed = "quoted scalar" in context or "simple key" in context
    mark = error.context_mark if unclosed else error.problem_mark
    at = _offset(source, mark)
    span = Span(source, at, at + 1)
    line = source.text.split("\n")[span.line - 1]
    for pattern, (message, hint) in _SLIPS.items():
        if re.search(pattern, line):
            return problem("yaml-syntax", span, message, hint)
    if "flow" in context and error.context_mark:
        at = _offset(source, error.context_mark)
        hint = "close it; if an item holds a comma, a bracket or a '?', quote that item"
        return problem(
            "yaml-syntax", Span(source, at, at + 1), "YAML cannot find the end of this bracket", hint
        )
    if "quoted scalar" in context:
        return problem(
            "yaml-syntax", span, "YAML cannot read this quoted text", "check its closing quote and any '\\'"
        )
    hint = (
        "line it up with the lines that it belongs with, write keys as 'key: value', and start steps with '|'"
    )
    return problem("yaml-syntax", span, "YAML cannot fit this into the lines around it", hint)


class _Composer:
    def __init__(self, source: Source, findings: Findings) -> None:
        self.source, self.findings = source, findings
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=_LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = self.deepest = 0

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 1, False)
                if root is None:
                    root = node
                elif not isinstance(node, Scalar) or node.text:
                    message = "a second document starts here; give each game a file of its own"
                    raise problem("not-a-rule-file", self.span(event), message)
        return root

    def span(self, event: Any) -> Span:
        start, end = _offset(self.source, event.start_mark), _offset(self.source, event.end_mark)
        anchor = isinstance(event, yaml.ScalarEvent) and _ANCHOR.match(self.source.text, start, end)
        return Span(self.source, anchor.end() if anchor else start, end)

    def grow(self, span: Span, nodes: int, depth: int) -> None:
        self.count += nodes
        self.deepest = max(self.deepest, depth)
        if self.count > limits.YAML_NODES:
            message = f"this file passes the limit of {limits.YAML_NODES:,} YAML nodes, with aliases expanded"
            raise problem("too-large", span, message, "shorten it, or use fewer aliases")
        if depth > limits.NESTING:
            raise problem(
                "too-deep", span, f"this passes the limit of nesting {limits.NESTING} deep", "flatten it"
            )

    def node(self, event: Any, depth: int, in_flow: bool) -> Node:
        span = self.span(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"'*{event.anchor}' is inside its own anchor, or has none before it"
                raise problem(
                    "yaml-syntax", span, message, f"define '&{event.anchor}' in full before using it"
                )
            node, size, height = self.anchors[event.anchor or ""]
            self.grow(span, size, depth + height)
            return node
        if event.tag:
            raise problem(
                "yaml-syntax", span, "YAML takes '!' for a tag, which rule files do not use", "write 'not'"
            )
        count, deepest, self.deepest = self.count, self.deepest, 0
        self.grow(span, 1, depth)
        if isinstance(event, yaml.ScalarEvent):
            if control := _CONTROL.search(event.value):
                raise _control_character(span, control[0])
            node = Scalar(span, event.value, event.style or "", in_flow)
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1, bool(event.flow_style)))
            span = Span(self.source, span.start, max(span.start + 1, self.span(child).end))
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Sequence(span, tuple(children)) if is_list else self.mapping(span, children)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.count - count, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def mapping(self, span: Span, children: list[Node]) -> Mapping:
        merged: dict[str, tuple[Scalar, Node]] = {}
        own: dict[str, tuple[Scalar, Node]] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar) or not key.text:
                hint = 'quote the text that starts here; a bare ? is written "?"'
                raise problem("yaml-syntax", span, "YAML reads this as a key without a name", hint)
            name = name_of(key.text)
            if name == "<<":
                for other in value.items if isinstance(value, Sequence) else [value]:
                    if not isinstance(other, Mapping):
                        raise problem(
                            "yaml-syntax", other.span, "'<<' takes keys and values", "name an anchor"
                        )
                    merged = other.entries | merged
            elif name in own:
                message, hint = f"'{name}' is written twice", "keep one of the two"
                self.findings.add(
                    problem("duplicate", key.span, message, hint, first_written=own[name][0].span)
                )
            else:
                own[name] = (key, value)
        return Mapping(span, merged | own)
