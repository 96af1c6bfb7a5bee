"""The document tree. Every scalar stays text: what it means depends on where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import field

from ..errors import Source, Span
from ..frozen import Frozen

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ESCAPE = re.compile(r"\\(x..|u[dD][89abAB]..\\u.{4}|r\\n|u.{4}|U.{8}|[^\n])")


class Scalar(Frozen):
    span: Span
    text: str
    style: str = ""
    """The quote or block mark; empty for plain text."""
    in_flow: bool = False
    """Whether it stands inside YAML's `[...]` or `{...}`, where a comma ends it."""

    @staticmethod
    def alone(name: str, text: str) -> Scalar:
        """Text that comes from no file, such as an expression on the command line."""
        return Scalar(Span(Source(name, text), 0, len(text)), text)

    def offsets(self) -> list[int]:
        """For each character of the text, and for its end, the offset in the file.

        YAML drops and folds white space, and undoes quoting, but keeps the order of everything
        else. So each visible character is the next such character in the file.
        """
        raw, at, found = self.span.source.text, self.span.start, []
        if self.style in ("|", ">"):
            at = raw.find("\n", at) + 1
        elif self.style:
            at += 1
        if raw.startswith(self.text, at) and not self._escape(at + len(self.text) - 1):
            return list(range(at, at + len(self.text) + 1))
        for character in self.text:
            if character.isspace():
                found.append(min(at, self.span.end))
                at += self._escape(at) or raw[at : at + 1] == " "
                continue
            while at < self.span.end and raw[at] != character and not self._escape(at):
                at += 1
            found.append(at)
            at += self._escape(at) or (2 if self.style == "'" == character else 1)
        return [*found, min(at, self.span.end)]

    def _escape(self, at: int) -> int:
        escape = self.style == '"' and _ESCAPE.match(self.span.source.text, at)
        return len(escape[0]) if escape else 0

    def pieces(self, pattern: str) -> Iterator[Scalar]:
        """Each match of `pattern`, as a scalar with its own position."""
        offsets = self.offsets()
        for match in re.finditer(pattern, self.text):
            span = Span(self.span.source, offsets[match.start()], offsets[match.end() - 1] + 1)
            yield Scalar(span, match[0])


class Sequence(Frozen):
    span: Span
    items: tuple[Node, ...]


class Mapping(Frozen):
    """Entries go by name: the key `total(cards)` has the name `total`."""

    span: Span
    entries: dict[str, tuple[Scalar, Node]] = field(default_factory=dict)

    def get(self, name: str) -> Node | None:
        return self.entries[name][1] if name in self.entries else None

    def scalar(self, name: str) -> Scalar | None:
        node = self.get(name)
        return node if isinstance(node, Scalar) and node.text else None

    def text(self, name: str, default: str = "") -> str:
        node = self.scalar(name)
        return node.text.strip() if node else default

    def flag(self, name: str) -> bool:
        return FLAGS.get(self.text(name).lower(), False)

    def section(self, name: str) -> Mapping:
        node = self.get(name)
        return node if isinstance(node, Mapping) else Mapping(node.span if node else self.span)

    def sections(self) -> Iterator[tuple[str, Scalar, Mapping]]:
        return ((name, key, self.section(name)) for name, (key, _) in self.entries.items())

    def scalars(self, name: str) -> list[Scalar]:
        """The entry as a list, whether it is written as a list or as a single item."""
        node = self.get(name)
        items = node.items if isinstance(node, Sequence) else [node]
        return [item for item in items if isinstance(item, Scalar) and item.text]


class WholeMapping(Mapping):
    """A mapping that was written as a list or a spreadsheet, and so replaces a base's instead of merging."""


class Broken(Frozen):
    """Stands for an entry that has been reported as wrong, so that its uses are not reported too."""

    span: Span


Node = Scalar | Sequence | Mapping | Broken


def name_of(key: str) -> str:
    header = re.fullmatch(r"(\w+) *\((?!.*\)\.\w[^()]*$).*", key)  # Not the setting `Knight (red).cost`.
    return header[1] if header else key


KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a node."""


def walk(
    node: Node, keys: KeyPath = (), key: Scalar | None = None
) -> Iterator[tuple[KeyPath, Scalar | None, Node]]:
    """A node and each under it, with its path and its own key, which an item of a list does not have."""
    yield keys, key, node
    if isinstance(node, Mapping):
        for name, (key, value) in node.entries.items():
            yield from walk(value, (*keys, name), key)
    elif isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            yield from walk(item, (*keys, index))


def scalars_in(*nodes: Node | None) -> Iterator[Scalar]:
    """The values under these nodes, at any depth."""
    return (each for node in nodes if node for _, _, each in walk(node) if isinstance(each, Scalar))
