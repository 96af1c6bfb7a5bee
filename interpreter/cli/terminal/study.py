"""Prints the write-up of a study: its summary on one screen, or before that every finding and figure."""

from rich.console import Console
from rich.text import Text

from ...lab.reporting.write_up import VariantNote, WriteUp
from ...strings import some
from ...telling.differences import CardDifference, Difference
from ...telling.rules import changes
from .console import heading
from .figures import print_paragraph, print_sentence, print_table
from .screen import Screen

_MOST_DIFFERENCES = 12


def print_study(console: Console, write_up: WriteUp, further: str, full: bool) -> None:
    """`further` is the command that has the bots learn for longer, if something has not settled."""
    summary = write_up.summary
    console.print(Text.assemble((write_up.title, "bold"), f" ({write_up.setting})"))
    for warning in summary.warnings:
        print_paragraph(console, Text(warning, style="bold yellow"))
    if summary.aims:
        _print_groups(console, [("Aims", summary.aims)])
    if full:
        _print_in_full(console, write_up)
        heading(console, "In short")
    unsaid = [d for each in write_up.variants for d in each.differences if not full and _is_unsaid(each, d)]
    if entries := [d.entry for d in unsaid if not isinstance(d, CardDifference)]:
        print_sentence(console, f"The rules differ in {some(dict.fromkeys(entries))}.")
    if cards := list(dict.fromkeys(f"{d.text}." for d in unsaid if isinstance(d, CardDifference))):
        print_sentence(console, " ".join(cards[:6]) + f" And {len(cards) - 6} more." * (len(cards) > 6))
    if summary.grid:
        console.print()
        print_table(console, [summary.grid])
    _print_groups(console, summary.groups)
    if further:
        console.print(Text.assemble("To settle more: ", further), soft_wrap=True)
    console.print()
    print_sentence(console, summary.basis + " For every figure, add --full." * (not full))


def _is_unsaid(variant: VariantNote, difference: Difference) -> bool:
    """A variant's label names the values that were varied."""
    return f"{difference.entry.removeprefix('options.').removeprefix('deck.cards.')}=" not in variant.title


def _print_in_full(console: Console, write_up: WriteUp) -> None:
    print_paragraph(console, Text(write_up.method, style="dim"))
    print_paragraph(console, Text(write_up.stakes, style="dim"))
    if write_up.variants:
        heading(console, "What differs in the rules")
    for index, column in enumerate(write_up.variants):
        name = (column.title, "bold underline")
        console.print(Text.assemble("\n" * bool(index), name, f" {column.note}".rstrip()))
        Screen(console).show(changes(column.differences[:_MOST_DIFFERENCES]))
        if more := column.differences[_MOST_DIFFERENCES:]:
            console.print(Text(f"and {len(more)} more, which --report and --json list", style="dim"))
    for title, grids in write_up.figures:
        heading(console, title)
        print_table(console, grids, bool(write_up.variants))
    if write_up.verdicts:
        heading(console, "All findings")
        _print_groups(console, write_up.verdicts)


def _print_groups(console: Console, groups: list[tuple[str, list[str]]]) -> None:
    for index, (about, sentences) in enumerate(groups):
        if about or not index:
            console.print()
        if about:
            print_paragraph(console, Text(about, style="bold"))
        for sentence in sentences:
            print_sentence(console, sentence, "- ")
