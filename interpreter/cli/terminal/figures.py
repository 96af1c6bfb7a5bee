"""Prints sentences, and grids of figures that fit the terminal."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ...lab.reporting.grids import CHANGE, Grid
from ...lab.reporting.numbers import Spelled
from .console import can_print

_Column = list[Text]
"""A head, and then a cell for each row."""
_GAP = 2
_WIDEST_LABEL, _WIDEST_HEAD = 28, 15


def print_sentence(console: Console, sentence: str, bullet: str = "") -> None:
    """A figure is not parted from its margin."""
    joined, indent = _printable(console, sentence.replace(" ± ", "\xa0±\xa0")), " " * len(bullet)
    lines = textwrap.fill(
        joined, console.width, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    )
    console.print(lines.replace("\xa0", " "), soft_wrap=True)


def print_table(
    console: Console, every: list[Grid], compared: bool = False, widest: int = _WIDEST_LABEL
) -> None:
    """Grids that follow one another with the same heads are set as one table."""
    labels = [text for grid in every for text in (grid.title, *(f"  {r[0]}" for r in grid.rows))]
    indent = min(widest, max(map(cell_len, labels)))
    lines: list[Text] = []
    for _, alike in groupby(every, lambda grid: grid.heads):
        pages = _pages(console, grids := list(alike), console.width - indent)
        if compared and (pages[1:] or _width(pages[0]) > console.width - indent):
            pages = _pages(console, list(map(_without_margins, grids)), console.width - indent)
            lines.append(Text("For the intervals that do not fit here, use --report or --csv.", style="dim"))
        for columns in pages:
            heads, rows = _laid_out(console, columns)
            for grid in grids:
                *above, last = heads or [Text()]
                lines += [Text()] * bool(lines) + [Text(" " * indent) + line for line in above]
                lines += _labelled(Text(grid.title, style="bold"), last, indent)
                for label, _ in grid.rows:
                    lines += _labelled(Text(f"  {label}"), rows.pop(0), indent)
                heads = []
    _print_lines(console, lines)


def _without_margins(grid: Grid) -> Grid:
    """A change keeps its margin, which is the one that matters."""

    def cell(head: str, figure: Spelled) -> Spelled:
        return figure if head == CHANGE else replace(figure, margin="")

    return replace(grid, rows=[(label, list(map(cell, grid.heads, row))) for label, row in grid.rows])


def _pages(console: Console, grids: list[Grid], room: int) -> list[list[_Column]]:
    """The grids' columns, as many at a time as there is room for."""
    pages: list[list[_Column]] = [[]]
    for index, head in enumerate(grids[0].heads or [""]):
        column = _column(console, head, [row[index] for grid in grids for _, row in grid.rows])
        if pages[-1] and _width([*pages[-1], column]) > room:
            pages.append([])
        pages[-1].append(column)
    return pages


def _column(console: Console, head: str, figures: list[Spelled]) -> _Column:
    """Values end at one place. A word of the head is broken only if it is far too long, as a path can be."""
    end = max(len(figure.value) for figure in figures)
    width = min(max(_WIDEST_HEAD, *map(len, head.split()), 0), 2 * _WIDEST_HEAD)
    lines = [line for part in head.split("\n") for line in textwrap.wrap(part, width)]
    column = [Text("\n").join(Text(" " * (end - cell_len(line)) + line, style="bold") for line in lines)]
    for figure in figures:
        margin = _printable(console, f" {figure.margin}".rstrip())
        value, tail = figure.value.rjust(end), (f"{margin} *", "") if figure.real else (margin, "dim")
        column.append(Text.assemble((value, "bold" if figure.real else ""), tail))
    return column


def _width(columns: list[_Column]) -> int:
    return sum(_GAP + max(line.cell_len for text in column for line in text.split()) for column in columns)


def _laid_out(console: Console, columns: list[_Column]) -> tuple[list[Text], list[Text]]:
    """The lines of the heads, and those of the rows. A table that is too wide is not squeezed."""
    heads, *rows = zip(*columns, strict=True)
    table = Table(*map(Column, heads), box=None, padding=(0, 0, 0, _GAP), header_style="")
    for row in rows:
        table.add_row(*row)
    drawn = console.render_lines(table, console.options.update_width(_width(columns)))
    lines = [Text.assemble(*((part.text, part.style or "") for part in line)) for line in drawn]
    return lines[: -len(rows)], lines[-len(rows) :]


def _labelled(label: Text, line: Text, indent: int) -> list[Text]:
    """A label that is too long gets a line of its own, since no cell of a table can span columns."""
    if label.cell_len > indent:
        return [label, *[Text(" " * indent) + line] * bool(line)]
    return [Text.assemble(label, " " * (indent - label.cell_len), line)]


def print_paragraph(console: Console, text: Text) -> None:
    _print_lines(console, text.wrap(console, console.width))


def _print_lines(console: Console, lines: Iterable[Text]) -> None:
    for line in lines:
        line.rstrip()
        console.print(line, soft_wrap=True)


def _printable(console: Console, text: str) -> str:
    return text if can_print(console, "±") else text.replace("±", "+/-")
