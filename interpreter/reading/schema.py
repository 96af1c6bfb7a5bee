"""Checks one file's shape against the JSON Schema, and mends the tree so that checking can go on."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from ..errors import Findings, closest, listing, problem, suggestion
from .nodes import Broken, Mapping, Node, Scalar, Sequence

_MOST_FINDINGS = 100


def schema_text() -> str:
    return files("cardrules.grammar").joinpath("schema.json").read_text("utf-8")


@cache
def _validator() -> Draft7Validator:
    return Draft7Validator(json.loads(schema_text()))


def _plain(node: Node) -> Any:
    """The node as an editor's YAML reader would hand it to the schema."""
    match node:
        case Mapping():
            return {name: _plain(value) for name, (_, value) in node.entries.items()}
        case Sequence():
            return [_plain(item) for item in node.items]
        case Scalar(text=text, style="") if re.fullmatch(r"[-+]?[0-9]{1,30}", text):
            return int(text)
        case Scalar(text=text, style=""):
            return {"": None, "true": True, "false": False}.get(text.lower(), text)
    return node.text if isinstance(node, Scalar) else None


def check_shape(root: Mapping, findings: Findings) -> bool:
    """Report what does not fit. True if the rest of the file is still worth checking.

    A misspelt key is renamed and a misshapen entry becomes `Broken`, in place.
    """
    broken: set[tuple[str, str]] = set()
    usable = again = True
    while again:
        again = False
        renames = []
        for count, error in enumerate(_validator().iter_errors(_plain(root))):
            if count == _MOST_FINDINGS:
                return False
            path = list(error.absolute_path)
            key, node = _follow(root, path)
            if error.validator == "additionalProperties" and isinstance(node, Mapping):
                unknown = _unknown_keys(node, error, findings)
                renames += [(node, old, new) for old, new in unknown.items()]
                if all(unknown.values()):
                    continue
            else:
                _misshapen(key, node, error, findings)
            if len(path) >= 2 and path[0] not in ("players", "deck", "set") and isinstance(path[1], str):
                broken.add((str(path[0]), path[1]))
            else:
                usable = False
        for mapping, old, new in renames:
            if entry := mapping.entries.pop(old, None):
                again = True
                if new:
                    mapping.entries[new] = entry
    for section, name in broken:
        entries = root.section(section).entries
        entries[name] = (entries[name][0], Broken(entries[name][1].span))
    return usable


def _follow(root: Mapping, path: list[str | int]) -> tuple[Scalar | None, Node]:
    key: Scalar | None = None
    node: Node = root
    for step in path:
        if isinstance(node, Mapping):
            key, node = node.entries[str(step)]
        elif isinstance(node, Sequence):
            node = node.items[int(step)]
    return key, node


def _unknown_keys(node: Mapping, error: ValidationError, findings: Findings) -> dict[str, str | None]:
    """Each key that does not belong, with the key that was probably meant."""
    assert isinstance(error.schema, dict)
    known = list(error.schema["properties"])
    meant: dict[str, str | None] = {}
    for name in [name for name in node.entries if name not in known][:_MOST_FINDINGS]:
        key, value = node.entries[name]
        unused = [k for k in known if k not in node.entries and k not in meant.values()]
        hint = suggestion(name, known)
        if key.in_flow and isinstance(value, Scalar) and not value.text:
            hint = "inside {...} YAML ends a value at each comma: put the value before this in quotes"
        findings.add(problem("unknown-key", key.span, f"'{name}' is not a key that belongs here", hint))
        meant[name] = closest(name, unused)
    return meant


def _misshapen(key: Scalar | None, node: Node, error: ValidationError, findings: Findings) -> None:
    assert isinstance(error.schema, dict)
    words = [word for word in error.schema.get("enum", []) if isinstance(word, str)]
    expected = error.schema.get("errorMessage") or listing(words, "or")
    empty = isinstance(node, Scalar) and not node.text
    hint = ""
    if isinstance(node, Scalar) and words:
        hint = suggestion(node.text, words, " ").strip()
    elif isinstance(node, Mapping | Sequence) and "string" in error.schema.get("type", ""):
        hint = "YAML gives '[', '{', '?' and ': ' meanings of its own: if this is one piece of text, quote it"
    subject = f"'{key.text}'" if key else "this"
    span = key.span if empty and key else node.span
    findings.add(
        problem("wrong-shape", span, f"{subject} takes {expected}", hint or f"write {expected} here")
    )
