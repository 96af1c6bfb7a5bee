"""Files that commands write: each whole or not at all, and never unasked over one that is not ours."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path

from .errors import Error, SetupError
from .reading.characters import decode
from .reading.recognition import holds_rules

_HEAD_BYTES = 4096
_DRAFT_SECONDS = 60
"""A draft that has not changed for so long was left by a writer that was killed."""


class Stored(Enum):
    """What cannot be made again by repeating a command."""

    RULES = "a rule file"
    RECORD = "a record"
    BOT = "a saved bot"
    TOKENS = "the guest list of a record"


class Output(Enum):
    """What a command can make again, and so replaces unasked."""

    REPORT = "a report"
    SHEET = "a rules sheet"
    CARDS = "a deck to print"
    FIGURES = "a spreadsheet of figures"


# Pages from 0.2.0 and before do not name their generator, and are known by how their style begins.
_PAGE = r'(?s)\s*<!doctype html>.*(<meta name="generator" content="cardrules {}">|</title>\n<style>\n  {})'
_BEGINNINGS = {
    Output.REPORT: _PAGE.format("report", ":root { color-scheme: light; --ink: #1d2630; --soft: #5a6572;"),
    Output.SHEET: _PAGE.format("sheet", r"@page { margin: 12mm; }\n  html { font: 16px/1.4 Charter,"),
    Output.CARDS: r'(?s)\s*<!doctype html>.*<meta name="generator" content="cardrules cards">',
    Output.FIGURES: "variant,game,players,bots,seed,hands,figure,mean,low,high,difference,difference_low,"
    "difference_high,real(,few_sightings,difference_few_sightings)?\n",
    Stored.RECORD: r'\s*\{.*"record"\s*:',
    Stored.BOT: r'\s*\{\s*"cardrules_bot"\s*:',
    Stored.TOKENS: r'\s*\{\s*"tokens"\s*:\s*\d+,\s*"host"\s*:',
}


def output_name(out: object) -> str | None:
    """What a Python caller gave as `out`."""
    if not isinstance(out, str | os.PathLike | None):
        raise SetupError(f"'out' must be the name of a file, not {out!r}")
    return None if out is None else os.fspath(out)


def check_outputs(*names: str | None, inputs: Iterable[str] = (), replaces: Stored | None = None) -> None:
    """Refuses a path that not even force makes good, before any work is done, and changes nothing.

    `inputs` are the files that the command reads. `replaces` is the kind that it writes, which it may
    therefore write over.
    """
    read, written = list(inputs), list[str]()
    for name in (name for name in names if name is not None):
        try:
            if _is_stream(Path(name)):
                continue
            if (stored := _stored_in(Path(name))) and stored is not replaces:
                raise SetupError(f"'{name}' is {stored.value}; choose another name")
            if any(_same_file(name, other) for other in read):
                raise SetupError(f"'{name}' is read by this command; choose another name")
            if any(_same_file(name, other) for other in written):
                raise SetupError(f"'{name}' is given for another output too; choose another name")
            written.append(name)
            _new_draft(name).unlink()
        except (OSError, ValueError) as error:
            raise SetupError(_unwritable(name, error)) from None


def refuse_to_replace(name: str | None, unless: Output | None = None, force: str = "--force") -> None:
    """Where force is not given, follows `check_outputs`: a file must be empty, or an earlier output."""
    if name is None or not Path(name).is_file() or not Path(name).stat().st_size:
        return
    if not (unless and re.match(_BEGINNINGS[unless], _head(Path(name)))):
        foreign = f", and is not {unless.value} that cardrules wrote" if unless else ""
        raise SetupError(f"'{name}' exists{foreign}; choose another name, or add {force} to replace it")


def write_whole(name: str, data: bytes) -> None:
    """What the file held stays until the new one is whole. A link and the file's permissions are kept."""
    try:
        if _is_stream(Path(name)):
            Path(name).write_bytes(data)
            return
        path = Path(os.path.realpath(name))
        _clear_drafts(path.parent)
        draft = _new_draft(name)
        try:
            with draft.open("wb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except FileNotFoundError:
            if draft.exists():
                raise
            write_whole(name, data)  # This writer was suspended for so long that its draft was cleared away.
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(_unwritable(name, error)) from None


def write_new(file: Path, text: str) -> None:
    """For a rule file, which never takes the place of another file."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as output:
            output.write(text)
    except OSError as error:
        why = "it exists already; choose another name" if os.path.lexists(file) else error.strerror
        raise SetupError(f"'{file}' cannot be written: {why}") from None


def _clear_drafts(folder: Path) -> None:
    for draft in folder.glob(f".cardrules-{'[0-9a-f]' * 16}.tmp"):
        with suppress(OSError):
            if draft.lstat().st_mtime < time.time() - _DRAFT_SECONDS:
                draft.unlink()


def _is_stream(path: Path) -> bool:
    """A pipe or a terminal, which holds nothing to lose and must not be replaced."""
    return path.is_fifo() or path.is_char_device()


def _stored_in(path: Path) -> Stored | None:
    suffixes = {path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()}
    if suffixes & {".yaml", ".yml"}:
        return Stored.RULES
    if not path.is_file():
        return None
    head = _head(path)
    begun = (kind for kind in Stored if kind in _BEGINNINGS and re.match(_BEGINNINGS[kind], head))
    return next(begun, Stored.RULES if ".json" in suffixes and holds_rules(path) else None)


def _head(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(_HEAD_BYTES))


def _same_file(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _new_draft(name: str) -> Path:
    """An empty file beside the one named, since only a rename within a folder is all or nothing."""
    path = Path(os.path.realpath(name))
    with suppress(FileNotFoundError):  # A rename would not heed a file that is read-only.
        path.open("r+b").close()
    draft = path.with_name(f".cardrules-{secrets.token_hex(8)}.tmp")
    draft.touch(exist_ok=False)
    return draft


def _unwritable(name: str, error: Exception) -> str:
    return f"'{name}' cannot be written: {str(getattr(error, 'strerror', None) or error).lower()}"
