"""Checks one file's shape against the JSON Schema, and mends the tree so that checking can go on."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import yaml
from msgspec.structs import replace

from ..errors import Findings, problem
from ..strings import closest, did_you_mean, listing, suggestion
from .nodes import Broken, Mapping, Node, Scalar, Sequence

if TYPE_CHECKING:
    from jsonschema import ValidationError

IGNORED_KEY = "gives_way"
"""A stored file may have it at its top level. It means nothing, and the schema does not offer it."""
_ESSENTIAL = ("players", "deck", "set")
"""Sections with entries that the rest of the file cannot be checked without."""
_TYPES = {
    dict: {"object"},
    list: {"array"},
    str: {"string"},
    int: {"integer", "number"},
    bool: {"boolean"},
    type(None): {"null"},
}


def schema_text() -> str:
    return files("cardrules.grammar").joinpath("schema.json").read_text("utf-8")


@cache
def _schema() -> Any:
    return json.loads(schema_text())


def _plain(node: Node) -> Any:
    """The node as an editor's YAML reader would hand it to the schema."""
    match node:
        case Mapping():
            return {name: _plain(value) for name, (_, value) in node.entries.items()}
        case Sequence():
            return [_plain(item) for item in node.items]
        case Scalar(text=text, style="") if re.fullmatch(r"[-+]?[0-9]{1,30}", text):
            return int(text)
        case Scalar(text=text, style="") if re.fullmatch("[Tt]rue|TRUE|[Ff]alse|FALSE", text):
            return text.lower() == "true"
        case Scalar(text=text, style=style) if text or style:
            return text
    return None


def fits(value: Any, shape: Any) -> bool:
    """What jsonschema would say, for the keywords that our schema has. Only a misfit waits for it to load."""
    if not shape:
        return shape is not False
    types = shape.get("type")
    if types and _TYPES[type(value)].isdisjoint([types] if isinstance(types, str) else types):
        return False
    if "enum" in shape and value not in shape["enum"]:
        return False
    match value:
        case dict():
            every = shape.get("patternProperties", {}).get("")
            named, others = shape.get("properties", {}), every or shape.get("additionalProperties")
            return all(
                fits(part, named.get(key, others)) and fits(part, every) for key, part in value.items()
            )
        case list():
            return len(value) >= shape.get("minItems", 0) and all(fits(v, shape.get("items")) for v in value)
        case str():
            return bool(re.search(shape.get("pattern", ""), value))
    return type(value) is not int or bool(shape.get("minimum", value) <= value <= shape.get("maximum", value))


def _respelt(node: Node) -> Scalar | None:
    """YAML's other ways to write a whole number or nothing, such as `200.0` and `NULL`, in the plain way.

    They count only where text does not fit, so that a game can still be named `1e3`.
    """
    if not isinstance(node, Scalar) or node.style:
        return None
    if node.text in ("Null", "NULL"):
        return replace(node, text="")
    if re.fullmatch(r"0x[0-9a-fA-F]{1,20}|0o[0-7]{1,20}", node.text):
        return replace(node, text=str(int(node.text, 0)))
    if re.fullmatch(r"[-+]?[0-9]{1,20}(\.[0-9]*)?([eE][-+]?[0-9]+)?", node.text):
        return replace(node, text=f"{float(node.text):.0f}") if float(node.text).is_integer() else None
    return None


def _put(root: Mapping, path: list[str | int], new: Node) -> None:
    *way, last = path
    parent = _follow(root, way)[1]
    if isinstance(parent, Mapping):
        parent.entries[str(last)] = (parent.entries[str(last)][0], new)
    elif isinstance(parent, Sequence):
        items = (*parent.items[: int(last)], new, *parent.items[int(last) + 1 :])
        _put(root, way, replace(parent, items=items))


def check_shape(root: Mapping, findings: Findings) -> bool:
    """Report what does not fit. True if the rest of the file is still worth checking.

    In place, a misspelt key is renamed and a misshapen entry becomes `Broken`.
    """
    if fits(_plain(root), _schema()):
        return True
    from jsonschema import Draft7Validator

    broken: set[tuple[str, str]] = set()
    usable, no_goal, renames = True, False, list[tuple[Mapping, str, str | None]]()
    for error in Draft7Validator(_schema()).iter_errors(_plain(root)):
        path = list(error.absolute_path)
        key, node = _follow(root, path)
        if error.validator == "additionalProperties" and isinstance(node, Mapping):
            meant = _unknown_keys(key, node, error, findings)
            renames += [(node, old, new) for old, new in meant.items()]
            mended = all(meant.values())
        elif (plain := _respelt(node)) and fits(_plain(plain), error.schema):
            _put(root, path, plain)
            continue
        else:
            mended, no_goal = _misshapen(key, node, error, findings), no_goal or path == ["goal"]
        if findings.full:
            return False
        if not mended and len(path) >= 2 and path[0] not in _ESSENTIAL and isinstance(path[1], str):
            broken.add((str(path[0]), path[1]))
        else:
            usable &= mended
    for mapping, old, new in renames:
        if (entry := mapping.entries.pop(old, None)) and new:
            mapping.entries[new] = (replace(entry[0], text=new), entry[1])
    if no_goal:
        del root.entries["goal"]
    if renames:  # What stands under the renamed keys has not been looked at yet.
        usable &= check_shape(root, findings)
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
            key, node = None, node.items[int(step)]
    return key, node


def _unknown_keys(
    parent: Scalar | None, node: Mapping, error: ValidationError, findings: Findings
) -> dict[str, str | None]:
    """Each key that does not belong, with the key that was probably meant."""
    assert isinstance(error.schema, dict)
    known = [name for name in error.schema["properties"] if name != "$schema"]
    meant: dict[str, str | None] = {}
    for name, (key, value) in node.entries.items():
        if name in error.schema["properties"] or (name == IGNORED_KEY and not parent) or findings.full:
            continue
        message, hint = f"'{name}' is not a key that belongs here", suggestion(name, known)
        meant[name] = closest(name, [k for k in known if k not in node.entries and k not in meant.values()])
        if key.in_flow and isinstance(value, Scalar) and not value.text and not meant[name]:
            hint = "inside {...} YAML ends a value at each comma: put the value before this in quotes"
        elif parent and "do" in known and " " in name and not meant[name]:
            message, hint = "YAML takes this step for a key", f"start the steps with '{parent.text}: |'"
        elif parent and "do" in known and parent.text in top_level_keys() and not meant[name]:
            hint = f"'{parent.text}' belongs at the top level: take out the spaces before it"
        elif name in top_level_keys() and not meant[name]:
            hint = "it belongs at the top level: take out the spaces before it"
        elif not parent and isinstance(value, Scalar) and value.text and not meant[name]:
            hint = f"an option is declared under 'options', and changed with 'set: {{{name}: ...}}'"
        findings.add(problem("unknown-key", key.span, message, hint))
    return meant


def shape_at(path: Iterable[str | int]) -> dict[str, Any]:
    """The part of the schema for what stands under these keys and list positions; empty if nothing may."""
    shape: dict[str, Any] = _schema()
    for step in path:
        named = shape.get("properties", {}).get(step, shape.get("additionalProperties"))
        if every := shape.get("patternProperties", {}).get(""):
            named = every | (named or {})
        shape = (shape.get("items") if isinstance(step, int) else named) or {}
    return shape


def top_level_keys() -> list[str]:
    return list(_schema()["properties"])


def _misshapen(key: Scalar | None, node: Node, error: ValidationError, findings: Findings) -> bool:
    """True if the checker can pass over it."""
    schema = error.schema
    assert isinstance(schema, dict)
    words = [word for word in schema.get("enum", []) if isinstance(word, str)]
    expected = schema.get("errorMessage", "").removeprefix("This takes ")[:-1] or listing(words, "or")
    hint = did_you_mean(node.text, words) if isinstance(node, Scalar) else ""
    if key and "do" in schema.get("properties", ()):
        hint = f"write '{key.text}: |', and under it one step a line, with no '-'"
    elif isinstance(node, Sequence) and len(error.absolute_path) == 3 and error.absolute_path[0] == "values":
        hint = "a card that counts several ways is written '1 or 11', or '1 to 11'"
    elif (
        isinstance(node, Mapping | Sequence)
        and "string" in schema.get("type", "")
        and "pattern" not in schema
    ):
        hint = "YAML gives '[', '{', '?' and ': ' meanings of its own: if this is one piece of text, quote it"
    elif key and "examples" in schema:
        example = yaml.safe_dump(schema["examples"][:1], default_flow_style=True, sort_keys=False, width=200)
        hint = f"for example, {key.text}: {example.strip()[1:-1]}"
    hint = hint or f"what goes here: {schema['description'][0].lower()}{schema['description'][1:-1]}"
    span = key.span if key and isinstance(node, Scalar) and not node.text else node.span
    message = f"'{key.text}' takes {expected}" if key else f"this must be {expected}"
    findings.add(problem("wrong-shape", span, message, hint))
    return list(error.absolute_path) in (["name"], ["about"], ["goal"], ["keep_examples"])
