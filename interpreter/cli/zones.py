"""How a zone's cards are laid out for reading."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ..language.types import Place
from ..table.game import Game
from ..wording import counted
from .phrases import owner
from .terminal import Faces


class Cards(Faces):
    def __init__(self, console: Console, game: Game) -> None:
        super().__init__(console, game)
        self._rules, faces = game._rules, game._rules.names.deck.faces
        self._zones = {place.name: place for place in game._rules.places}
        self._by_suit = {face.name: list(face.traits.values())[::-1] for face in faces}

    def zone(self, name: str | None) -> Place:
        return self._zones[(name or "").split(".")[1 if owner(name) else 0]]

    def held(self, zone: str | None, cards: Iterable[str | None]) -> Text:
        """A private hand is sorted, unless it has a note, which is more likely a total than about suits."""
        cards, place = list(cards), self.zone(zone)
        if not any(cards) and len(cards) > 2:
            return Text(counted(len(cards), "card"))
        known = list(filter(None, cards))
        if len(known) > 2 and place.seen_by == "owner" and place not in self._rules.zone_notes:
            cards = [*self.in_order(known), *[None] * cards.count(None)]
        if cards.count(None) > 2:
            return Text.assemble(self.cards(filter(None, cards)), f" and {cards.count(None)} more")
        return self.cards(cards)

    def in_order(self, names: Iterable[str]) -> list[str]:
        """By the deck's last trait first, which puts suits together. Names that are not cards stay put."""
        return sorted(names, key=lambda name: self._by_suit.get(name, []))
