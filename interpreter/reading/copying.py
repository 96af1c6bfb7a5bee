"""An entry of a document back to YAML, for a variant to start from."""

import re
import textwrap
from itertools import takewhile
from typing import Any

import yaml

from .document import Document
from .nodes import Mapping, Node, Scalar, Sequence


def copy_entry(document: Document, section: str, name: str) -> str:
    """An entry as its author wrote it, with comments; or written anew, if several files have a part in it."""
    sections = (file.root.section(section).entries for file in document.files)
    *earlier, (key, node) = (entries[name] for entries in sections if name in entries)
    replaces_whole = not earlier or not isinstance(node, Mapping)
    if replaces_whole and not key.in_flow and not re.search(r"[:-] +&\w", key.span.source.text):
        return _as_written(key)
    key, node = document.root.section(section).entries[name]
    if section in ("steps", "phases") and isinstance(node, Mapping):
        texts = [*node.scalars("at_start"), *node.scalars("do"), *node.scalars("at_end")]
        parts = (text.text.strip("\n") for text in texts)
        node = Scalar(node.span, "\n".join(parts) + "\n")
    entry = _as_yaml(Mapping(node.span, {name: (key, node)}))
    text: str = yaml.serialize(entry, allow_unicode=True, width=100)
    return text.rstrip()


def _as_written(key: Scalar) -> str:
    first, *rest = key.span.source.text.split("\n")[key.span.line - 1 :]
    under = re.compile(rf" {{{key.span.column - 1}}}[ -]|\s*$")
    return textwrap.dedent("\n".join([first, *takewhile(under.match, rest)])).rstrip()


def _as_yaml(node: Node) -> yaml.Node:
    if isinstance(node, Mapping):
        pairs = [(_as_yaml(key), _as_yaml(value)) for key, value in node.entries.values()]
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs)
    if isinstance(node, Sequence):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", list(map(_as_yaml, node.items)))
    text = node.text if isinstance(node, Scalar) else ""
    # With the tag that YAML would guess, a number is written without quotes.
    resolver: Any = yaml.resolver.Resolver()  # Only some versions of the stubs have its types.
    tag = resolver.resolve(yaml.ScalarNode, text, (True, False))
    return yaml.ScalarNode(tag, text, style="|" if "\n" in text else None)
