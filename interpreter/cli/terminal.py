"""The console, and how cards and players look on it. Text from a rule file is never taken as markup."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ..table.events import Card
from ..table.game import Game

_WIDEST = 100


def new_console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    console.width = max(40, min(console.width, _WIDEST))
    return console


def can_print(console: Console, text: str) -> bool:
    return text.encode(console.encoding, "ignore").decode(console.encoding) == text


def heading(console: Console, title: str) -> None:
    line = "─" if can_print(console, "─") else "-"
    console.print()
    console.print(
        Text.assemble(
            (line * 2, "dim"), (f" {title} ", "bold"), (line * (console.width - len(title) - 4), "dim")
        )
    )


def hanging(console: Console, label: Text | str, text: Text | str, indent: int) -> None:
    """`text`, wrapped to the right of a label."""
    label = Text(label, style="dim") if isinstance(label, str) else label.copy()
    if len(label) >= indent:
        console.print(label)
        label = Text()
    for line in Text.assemble(text).wrap(console, console.width - indent):
        line.rstrip()
        console.print(Text.assemble(label, " " * (indent - len(label)), line), soft_wrap=True)
        label = Text()


def player(seat: int) -> Text:
    return Text(f"P{seat + 1}", style="bold")


def signed(amount: int) -> Text:
    return Text(f"{amount:+}" if amount else "0", style="green" if amount > 0 else "red" if amount else "")


class Faces:
    """Prints a game's cards with their symbols and colours, or by name where symbols cannot be shown."""

    def __init__(self, console: Console, game: Game) -> None:
        faces = game._rules.names.deck.faces
        pretty = can_print(console, "".join(face.pretty for face in faces))
        self._texts = {f.name: (f.pretty if pretty else f.name, f"bold {f.color}".strip()) for f in faces}

    def cards(self, names: Iterable[str | None]) -> Text:
        return Text(" ").join(Text(*self._texts[name]) if name else Text("??", style="dim") for name in names)

    def text(self, parts: Iterable[str]) -> Text:
        return Text().join(self.cards([part]) if isinstance(part, Card) else Text(part) for part in parts)

    def argument(self, text: str) -> Text:
        return self.cards([text]) if text in self._texts else Text(text)
