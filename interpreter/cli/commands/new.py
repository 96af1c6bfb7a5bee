"""`rules new`: a commented starter game, or a variant of a game."""

import re
import textwrap
from importlib.resources import files
from pathlib import Path

import click
import yaml

from ...errors import SetupError
from ...language.model.options import Option, spell
from ...outputs import write_new
from ...reading.bundle import reference_to
from ...reading.copying import copy_entry
from ...reading.document import Document
from ...strings import for_shell, suggestion, visible
from ...table.compiled import CompiledGame, load_game

_CHANGEABLE = ("values", "rankings", "steps", "phases", "strategies", "metrics", "zones", "pots", "state")
_NOTHING_COPIED = """\
# Replace a value, step or phase by writing it here under the same keys; `rules show` lists them.
# `rules new FILE --from RULES --change NAME` starts a variant with one copied in.
"""
_EXAMPLES = """\
examples:                        # the base's run too if you add `keep_examples: true`
  # what is different:
  #   cards: the first cards dealt
  #   moves: the decisions, parted by commas
  #   expect: a condition, such as winners == P1
"""


@click.command("new")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--from", "base", metavar="RULES", help="Make a variant of this game.")
@click.option(
    "--change",
    "changes",
    multiple=True,
    metavar="NAME",
    help="Copy in a value, ranking, step or phase of that game, to edit. Repeatable.",
)
def command(file: Path, base: str | None, changes: tuple[str, ...]) -> None:
    """Write a small game, or a variant of one, to start from."""
    if file.suffix.lower() not in (".yaml", ".yml"):
        if file.suffix or not file.name:
            raise SetupError(f"'{file}' is no name for a new rule file; end it in .yaml")
        file = file.with_suffix(".yaml")
    if changes and not base:
        raise SetupError("--change copies from a game; name it with --from")
    title = " ".join(re.split(r"[\W_]+", file.stem)).strip()
    name = _entry("name", title[:1].upper() + title[1:] or "My game")
    text = _variant(file, name, base, changes) if base else _game(name)
    write_new(file, text)
    path = for_shell(file.as_posix())
    click.echo(visible(f"Wrote {file.as_posix()}. Next:\n  rules run {path}\n  rules validate {path}"))


def _game(name: str) -> str:
    starter = files(__package__).joinpath("starter.yaml").read_text("utf-8")
    return re.sub(r"(?m)^name: .*\n", lambda _: name, starter, count=1)


def _entry(key: str, text: str) -> str:
    return yaml.safe_dump({key: text}, allow_unicode=True, width=1000)


def _variant(file: Path, name: str, base: str, changes: tuple[str, ...]) -> str:
    game = load_game(base)
    extends = _entry("extends", reference_to(game.document.source.name, str(file), base))
    head = f"format: 1\n{extends}{name}{_entry('about', f'A variant of {game.name}.')}"
    copies = _copies(game.document, changes) or _NOTHING_COPIED
    return "\n".join(filter(None, [head, _settings(game), copies, _EXAMPLES]))


def _settings(game: CompiledGame) -> str:
    def line(option: Option) -> str:
        words = f" ({', '.join(map(str, option.choices))})" if isinstance(option.default, str) else ""
        setting, about = f"  # {option.name}: {spell(option.default)}", f"{option.about}{words}".strip()
        return f"{setting:32} # {about}\n" if about else f"{setting}\n"

    options = game.rules.options.values()
    return f"{'set:':32} # uncomment an option to change it\n{''.join(map(line, options))}" if options else ""


def _copies(document: Document, changes: tuple[str, ...]) -> str:
    """A name that two sections share means the first, unless it is written like `phases.deal`."""
    entries = [(section, name) for section in _CHANGEABLE for name in document.root.section(section).entries]
    known = {name: (section, name) for section, name in reversed(entries)}
    known |= {f"{section}.{name}": (section, name) for section, name in entries}
    for change in changes:
        if change in document.root.section("options").entries and change not in known:
            raise SetupError(f"'{change}' is an option; leave out --change, and uncomment it under 'set'")
        if change not in known:
            hint = suggestion(change, known, "'rules show' lists what there is")
            raise SetupError(f"there is no value, ranking, step or phase named '{change}'; {hint}")
    sections: dict[str, list[str]] = {}
    for section, name in sorted({known[change] for change in changes}, key=entries.index):
        sections.setdefault(section, []).append(textwrap.indent(copy_entry(document, section, name), "  "))
    return "\n".join("\n".join([f"{section}:", *texts, ""]) for section, texts in sections.items())
