"""Finds rule files, and keeps the ones that a game is made of so that it can be rebuilt anywhere."""

import os
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from .. import limits
from ..errors import Span, problem, suggestion

SUFFIXES = (".yaml", ".yml", ".json")
_FOLDERS = ("", "variants", "lib")


@dataclass(frozen=True)
class Bundle:
    """`links[file][reference]` is the file that an `extends` or `use` entry led to."""

    root: str
    files: dict[str, bytes] = field(default_factory=dict)
    links: dict[str, dict[str, str]] = field(default_factory=dict)


def _home() -> Path:
    return Path(str(files("cardrules.rulesets")))


def bundled(*folders: str) -> dict[str, Path]:
    """The bundled files by name, in the given folders of rulesets/ or in all of them."""
    return {p.stem: p for folder in folders or _FOLDERS for p in sorted((_home() / folder).glob("*.yaml"))}


def locate(reference: str, beside: str | None, at: Span) -> str:
    """The name of the file that a path or a bare name refers to.

    From inside a file, a bare name is looked for nearby before it is looked for among the bundled
    files, so that edits to a copy of rulesets/ take effect throughout that copy.
    """
    folder = Path(beside).parent if beside else Path()
    path = folder / reference
    if not path.suffix and reference == Path(reference).name:
        roots = [folder, *([folder / ".."] if folder.resolve().name in _FOLDERS else [])] if beside else []
        nearby = [root / sub / f"{reference}.yaml" for root in roots for sub in _FOLDERS]
        nearby = [p for p in nearby if os.path.isfile(p) and not p.samefile(beside or "")]  # noqa: PTH113
        known = bundled()
        if not nearby and reference not in known:
            hint = suggestion(reference, known, "give a path that ends in .yaml, or see 'rules list'")
            raise problem("missing-file", at, f"there is no bundled rule file named '{reference}'", hint)
        path = nearby[0] if nearby else known[reference]
    elif path.suffix.lower() not in SUFFIXES:
        message = f"'{reference}' is not a rule file: only .yaml, .yml and .json files are"
        raise problem("not-a-rule-file", at, message)
    elif beside is None:
        return reference
    return _short_name(path)


def _short_name(path: Path) -> str:
    full = Path(os.path.realpath(path))
    return (full.relative_to(Path.cwd()) if full.is_relative_to(Path.cwd()) else full).as_posix()


def read_bytes(name: str, at: Span) -> bytes:
    path = Path(name)
    try:
        if not path.is_file():
            nearby = [p.name for p in path.parent.glob("*") if p.suffix in SUFFIXES]
            hint = suggestion(path.name, nearby, " ").strip()
            raise problem("missing-file", at, f"there is no file '{name}'", hint)
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise problem("missing-file", at, f"'{name}' cannot be read: {error.strerror}") from None
