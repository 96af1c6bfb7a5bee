"""Positions in rule files, the findings that point at them, and every exception that users see."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from .strings import one_line, visible

_EXCERPT_WIDTH = 100
_MOST_FINDINGS = 100

CODES = {
    "missing-file": "A file cannot be found or read.",
    "not-a-rule-file": "A file is not one YAML document of keys.",
    "not-a-game": "A library is played by itself.",
    "yaml-syntax": "YAML cannot read the text.",
    "unknown-key": "A key does not belong where it stands.",
    "missing-key": "Something that the rules need is not given.",
    "wrong-shape": "A key holds the wrong kind of thing.",
    "duplicate": "Something is written twice.",
    "conflict": "Two files change one thing in different ways.",
    "syntax": "An expression or a step is not written as the language has it.",
    "unknown-name": "A name is used but not defined.",
    "unknown-card": "A card is not in the deck.",
    "bad-name": "A name is malformed, or taken by the language.",
    "bad-option": "An option's value is not one that it allows.",
    "bad-deck": "The deck has no cards, or cards that cannot be told apart.",
    "wrong-type": "One kind of thing is used where another is needed.",
    "wrong-arguments": "A value, step or move is given too much or too little.",
    "read-only": "A step changes something that cannot be set.",
    "circular": "Something is defined in terms of itself.",
    "hidden": "A rule would give a hidden card away.",
    "not-fixed": "Something must be known before the deal, and is not.",
    "too-large": "A limit on size is passed.",
    "too-deep": "A limit on nesting is passed.",
    "bad-example": "An example cannot be run.",
    "example-failed": "An example does not go as it says.",
    "bad-aim": "An aim has no sound range, or its figure cannot be measured.",
    "aim-missed": "A figure lies outside the range that an aim gives it.",
    "no-hand": "No hand can be dealt.",
    "empty-stock": "A card is dealt when the stock has none.",
    "zone-full": "A zone gets more cards than it holds.",
    "missing-card": "A card is moved from where it is not.",
    "nobody": "A rule needs a player or a spot, and has none.",
    "no-legal-move": "A player is asked, and no move is legal.",
    "cannot-pay": "A payment cannot be made.",
    "chips-left": "A hand ends with chips in a pot.",
    "divide-by-zero": "A rule divides by zero.",
    "overflow": "A number grows too large.",
    "endless": "A hand does not end.",
    "unused": "Something is declared and never used, or never can be.",
    "misspelt": "An entry is new, but nearly has the name of one that it may be meant to replace.",
    "ambiguous": "A file does not tell how its letters or numbers are to be read.",
    "announced": "Everyone learns of a card or an answer that seems meant to be hidden.",
    "no-trait": "A card table counts a card by a trait that the card lacks.",
    "aim-close": "A figure lies too near the end of an aim's range to tell if it is met.",
    "not-reached": "No example and no playout reached a rule.",
}
"""Every kind of finding. Programs rely on these codes, and docs/findings.md explains each."""


@dataclass(frozen=True, eq=False)
class Source:
    """The text of one file. `via` is the `extends` or `use` entry through which it was reached."""

    name: str
    text: str = field(repr=False)
    via: Span | None = field(default=None, repr=False)
    bundled: bool = False
    """Whether it came with cardrules, and is used by a file that did not."""
    cells: tuple[tuple[int, int, int], ...] = field(default=(), repr=False)
    """Where each cell of a spreadsheet starts in the text, and its row and column."""

    @property
    def depth(self) -> int:
        return 1 + self.via.source.depth if self.via else 0

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]


@dataclass(frozen=True)
class Span:
    """A stretch of a source, as character offsets."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, min(self.start, len(self.source.text)))

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def cell(self) -> str:
        """`row 4, column C`, as a spreadsheet counts them; nothing in any other text."""
        if not self.source.cells or not self.end:
            return ""
        index = bisect_right(self.source.cells, self.start, key=lambda cell: cell[0]) - 1
        (_, row, column), letters = self.source.cells[index], ""
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"row {row}, column {letters}"

    def holds(self, other: Span) -> bool:
        return other.source is self.source and self.start <= other.start < self.end

    def builds_on(self, other: Span) -> bool:
        """Whether this is in another text than `other`, and no further from the file that was asked for."""
        return self.source is not other.source and self.source.depth <= other.source.depth

    def first_line(self) -> Span:
        return Span(self.source, self.start, self.start + len(self.text.partition("\n")[0].rstrip()))

    def __str__(self) -> str:
        return f"{one_line(self.source.name)}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The line with this span underlined; nothing for a span that stands for the whole file."""
        from rich.cells import cell_len  # A wide character takes two columns, and an accent none.

        if self.end == 0:
            return ""
        starts = self.source.line_starts
        line = self.source.text[starts[self.line - 1] : starts[self.line] - 1]
        skip = 0 if self.column < _EXCERPT_WIDTH else self.column - _EXCERPT_WIDTH // 2
        line = "".join(c if c.isprintable() else " " for c in line[skip : skip + _EXCERPT_WIDTH + 20])
        first = self.column - 1 - skip
        indent, width = cell_len(line[:first]), max(1, cell_len(line[first : first + self.end - self.start]))
        return f"{self.line:5} | {line}".rstrip() + f"\n      | {' ' * indent}{'^' * width}"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with a rule file: where, what, and what to do."""

    code: str
    span: Span
    message: str
    hint: str = ""
    severity: str = "error"
    related: tuple[tuple[str, Span], ...] = ()

    def __post_init__(self) -> None:
        if (cell := self.span.cell) and not self.message.startswith(cell):
            object.__setattr__(self, "message", f"{cell}: {self.message}")

    @property
    def place(self) -> Span:
        """Where to point first: the user cannot mend a bundled file, so their own line that led there."""
        return next((at for _, at in self.places() if not at.source.bundled), self.span)

    @property
    def file(self) -> str:
        return self.place.source.name

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def column(self) -> int:
        return self.place.column

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.severity}: {self.message} [{self.code}]", self.place.excerpt()]
        shown, route = {self.span, *(span for _, span in self.related)}, []
        for label, span in self.elsewhere():
            if span in shown:
                lines += [f"  {label} at {span}", span.excerpt()]
            else:
                route.append(f"  {label} at {span}")
        lines += [f"  {line}" for line in self.hint.splitlines()]
        return visible("\n".join(filter(None, [*lines, *route])))

    def elsewhere(self) -> list[tuple[str, Span]]:
        """The other places that have a part in it, and then how its file was reached."""
        places = self.places()
        del places[[span for _, span in places].index(self.place)]
        return places

    def places(self) -> list[tuple[str, Span]]:
        places, via = [("in the bundled rules", self.span), *self.related], self.span.source.via
        while via:
            places.append((f"reached through '{via.text}'", via))
            via = via.source.via
        return places


class Error(Exception):
    """The root of every error that cardrules raises."""

    def __str__(self) -> str:
        return visible(super().__str__())


class RulesError(Error):
    """The rule file is wrong, as found on loading it or in the middle of a hand."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.findings))


class IllegalMove(Error):
    """A move that the rules do not allow now. Nothing has changed."""


class SetupError(Error):
    """The rules are fine, but the players, options, chips, cards or bots asked for do not fit them."""


def need_flags(**given: object) -> None:
    """Refuses anything but true and false, or `strict="no"` would pass for true."""
    for name, value in given.items():
        if value not in (None, True, False):
            raise SetupError(f"'{name}' must be True or False, not {value!r}")


def problem(code: str, span: Span, message: str, hint: str = "", **related: Span) -> RulesError:
    """An error with one finding. Each keyword labels another place to show."""
    places = tuple((label.replace("_", " "), place) for label, place in related.items())
    # Both may quote the file, whose text must not start a line of a log.
    return RulesError(Finding(code, span, " ".join(message.split()), " ".join(hint.split()), "error", places))


class Findings(list[Finding]):
    """Collects findings, so that one run can report them all."""

    def add(self, error: RulesError) -> None:
        self.extend(error.findings)

    @property
    def full(self) -> bool:
        """Whether looking for more is pointless: they are many, or the rest would be as deep as the last."""
        many = len(self) >= _MOST_FINDINGS and self[-1].severity == "error"
        return many or (bool(self) and self[-1].code == "too-deep")

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self.add(error)

    def in_order(self) -> list[Finding]:
        """The findings, one of a kind a place, with likely causes first: errors, and the file asked for."""

        def rank(finding: Finding) -> tuple[bool, int, str, int]:
            minor = finding.severity != "error" and finding.code != "misspelt"
            return minor, finding.span.source.depth, finding.span.source.name, finding.span.start

        return sorted({(f.span, f.code): f for f in reversed(self)}.values(), key=rank)

    def raise_errors(self) -> None:
        """What may have been misread goes with the errors, as it may be their cause."""
        if any(finding.severity == "error" for finding in self):
            raise RulesError(*(f for f in self.in_order() if f.severity == "error" or f.code == "ambiguous"))
