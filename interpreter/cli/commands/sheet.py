"""`rules sheet`: the rules for players, in words, and the deck to print."""

import re
from pathlib import Path

import click

from ...errors import SetupError
from ...language.words import Words
from ...outputs import Output, check_outputs, refuse_to_replace, write_whole
from ...strings import counted, one_line, some
from ...table.compiled import load_game
from ...telling.sheet import sheet
from ...telling.sheet.page import page
from ...web.printed_deck import printed_deck
from .. import arguments
from ..terminal.console import new_console
from ..terminal.screen import Screen

_WANTED = """Where the sheet has no sound sentence for a rule, it quotes the rule file.
To tell those rules as you would to a guest, add these to your file:"""


@click.command("sheet")
@arguments.rules
@arguments.players
@arguments.settings
@arguments.chips
@click.option("--out", metavar="FILE.html", help="Write the rules on a page to print.")
@click.option("--cards", metavar="FILE.html", help="Write the deck, to print and cut out.")
@click.option("--force", is_flag=True, help="Replace a file that is not an earlier output.")
def command(
    rules: str,
    players: int | None,
    options: dict[str, str],
    chips: list[int] | None,
    out: str | None,
    cards: str | None,
    force: bool,
) -> None:
    """Tell the rules in words, as they are set tonight, or lay the deck out to print."""
    game = load_game(rules, players, options)
    Words(game.rules).check().raise_errors()
    if cards and (re.fullmatch(r"[^./]*[ ,][^./]*", cards) or game.rules.deck.find(cards)):  # As for `run`.
        raise SetupError("here --cards prints the whole deck, so give it a file's name: --cards deck.html")
    check_outputs(out, cards, inputs=game.document.bundle.files)
    for flag, name, kind in (("--out", out, Output.SHEET), ("--cards", cards, Output.CARDS)):
        if name is not None and Path(name).suffix.lower() not in ("", ".html", ".htm"):
            raise SetupError(
                f"{flag} writes a web page, so end '{name}' in .html; a browser can save that as PDF"
            )
        if not force:
            refuse_to_replace(name, unless=kind)
    if cards is not None:
        (html, cramped), count = printed_deck(game), len(game.program.deck)
        write_whole(cards, html.encode(errors="replace"))
        size = f"{counted(count, 'card')} on {counted((count + 8) // 9, 'page')}"
        click.echo(f"Wrote {one_line(cards)}: {size}. Open it in a browser, and print at 100% (actual size).")
        if cramped:
            click.echo(f"Hard to read, with so much text: {one_line(some(cramped))}. Shorten it.", err=True)
        if out is None:
            return
    told = sheet(game, chips)
    if out is None:
        Screen(new_console(), game).show(told.passages())
    else:
        write_whole(out, page(told, game.rules.deck).encode(errors="replace"))
        click.echo(f"Wrote {one_line(out)}")
    if told.wanted:
        keys = "".join(f"\n  {one_line(key)}: ..." for key in told.wanted)
        click.echo(f"\n{_WANTED}\n\nwords:{keys}", err=True)
