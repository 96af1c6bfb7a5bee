"""What a person is shown in order to decide: the table from their seat, their moves, hints and the rules."""

from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from ..table.game import Game
from ..table.hand import Hand
from ..table.moves import Offer
from ..table.view import View
from ..wording import capital, counted, words
from .answers import COMMANDS, is_numbered, menu
from .phrases import own_name, owner, packed, spot
from .show import print_options, print_rankings, print_summary
from .terminal import hanging, heading, player
from .zones import Cards

_HINT_EFFORT = 1000
_TOP_OF_PILE = 5
_LONGEST_MOVE = 24
_FIGURES = {
    "chips": ("gain in chips", "+.2f"),
    "wins": ("share of the win", ".1%"),
    "high_score": ("points", ".2f"),
    "low_score": ("points", ".2f"),
}


class Display:
    def __init__(self, console: Console, game: Game) -> None:
        self.console, self.game, self.faces = console, game, Cards(console, game)

    def table(self, view: View) -> None:
        phase = next((event.text for event in reversed(view.events) if event.kind == "phase"), None)
        heading(self.console, f"{capital(words(phase or ''))}: P{view.seat + 1} to move")
        labels = [self._label(view, seat) for seat in range(self.game.players)]
        indent = 2 + max(len("  Table"), *map(len, labels))
        for seat, label in enumerate(labels):
            playing = seat in view.active
            self._row(label, self._places(view, f"P{seat + 1}") if playing else [Text("out", "dim")], indent)
        if shared := self._places(view, None):
            self._row(Text("  Table", "dim"), shared, indent)

    def _label(self, view: View, seat: int) -> Text:
        label = Text.assemble("> " if seat == view.seat else "  ", player(seat))
        label.align("left", len(f"  P{self.game.players}"))
        for figures, unit, goal in ((view.chips, "chip", "chips"), (view.scores, "point", "score")):
            if goal in self.game._rules.goal or any(figures):
                padding = max(len(f"{figure:,}") for figure in figures) - len(f"{figures[seat]:,}")
                label.append(" " * (2 + padding) + counted(figures[seat], unit))
        return label

    def _row(self, label: Text, pieces: list[Text], indent: int) -> None:
        for line in packed(pieces, self.console.width - indent, "   ") or [Text()]:
            hanging(self.console, label, line, indent)
            label = Text()

    def _places(self, view: View, whose: str | None) -> list[Text]:
        """A player's zones and pots, or the table's, that hold anything: spot by spot, and the stock last."""
        houses = {place.name for place in self.game._rules.places if place.house}
        pieces = {name: self._zone(view, name) for name, cards in view.zones.items() if cards}
        for name, chips in view.pots.items():
            if chips and name not in houses:
                pieces[name] = Text.assemble((f"{own_name(name)}: ", "dim"), str(chips))
        names = sorted(pieces, key=lambda name: (name == "stock", int(spot(name) or 1)))
        return [pieces[name] for name in names if owner(name) == whose]

    def _zone(self, view: View, name: str) -> Text:
        cards, place, note = view.zones[name], self.faces.zone(name), view.notes.get(name)
        shown = self.faces.held(name, cards)
        if place.seen_by == "everyone" and not place.holds and place.name != "hand":
            # A public heap with no bound: its note, or else its top, is what matters.
            if note and owner(name):
                shown = Text(counted(len(cards), "card"))
            elif len(cards) > _TOP_OF_PILE:
                shown = Text.assemble(("... ", "dim"), self.faces.cards(cards[-_TOP_OF_PILE:]))
        label = "" if owner(name) and own_name(name) == "hand" else f"{own_name(name)}: "
        return Text.assemble((label, "dim"), shown, f" ({note})" if note else "")

    def offers(self, view: View) -> list[Offer]:
        """The legal moves in the order in which they are numbered, which sorts their cards."""
        return [
            Offer(o.word, tuple(self.faces.in_order(o.arguments))) if isinstance(o.arguments, tuple) else o
            for o in view.legal_moves._offers
        ]

    def moves(self, offers: Sequence[Offer], notes: Mapping[str, str]) -> None:
        """A line for each word. One that takes any of several cards or choices has them numbered under it."""
        numbers = {entry: n for n, entry in enumerate(menu(offers), 1) if is_numbered(offers)}
        names = {offer: self._move_name(offer, numbers.get(offer)) for offer in offers}
        indent = 2 + min(_LONGEST_MOVE, max(map(len, names.values())))
        self.console.print()
        for offer, name in names.items():
            note, about = capital(notes.get(offer.word, "")), self._about(offer.word)
            remark = Text.assemble(note, ". " if note and about else "", (about, "dim"))
            hanging(self.console, name, remark, indent)
            entries = [
                Text.assemble((f"{numbers[entry]:>2} ", "cyan"), self._argument(entry))
                for entry in menu([offer])
                if entry != offer
            ]
            if entries:
                self._row(Text(), entries, len("  1  "))

    def _move_name(self, offer: Offer, number: int | None) -> Text:
        name = Text.assemble((f"{number or '':>3}  ", "cyan"), (offer.word, "bold"))
        if menu([offer]) == [offer] and offer.arguments != ("",):
            name = Text.assemble(name, " ", self._argument(offer))
        return name

    def _argument(self, move: Offer | str) -> Text:
        return self.faces.argument(str(move).partition(" ")[2])

    def _about(self, word: str) -> str:
        return " ".join(self.game._document.root.section("moves").section(word).text("about").split())

    def hint(self, hand: Hand) -> None:
        """The search works on a copy, so asking changes nothing that follows."""
        goal, outlooks = self.game._rules.goal, self.game._machine.search(hand._memory[:], _HINT_EFFORT)
        measure, spelling = _FIGURES[goal]
        title = f"Your mean {measure} this hand, over {_HINT_EFFORT:,} deals that fit what you see:"
        self.console.print(title if outlooks else "The search bot could not play any deal to its end")
        for place, outlook in enumerate(sorted(outlooks, key=lambda outlook: -outlook.payoff)):
            figure = 0 - outlook.payoff if goal == "low_score" else outlook.payoff
            line = Text(f"{format(figure, spelling):>9}  {outlook.move.partition(' ')[0]} ")
            line.append(self._argument(outlook.move)).rstrip()
            self.console.print(line if place else line.append("  (best)", "green"))

    def rules(self) -> None:
        console, game = self.console, self.game
        console.print()
        print_summary(console, game)
        hanging(console, "", f"A hand goes: {', '.join(map(words, game._rules.phases))}.", 1)
        section = game._document.root.section("deck").section("traits")
        values = {
            name: ", ".join(f"{word} = {n}" for word, n in zip(trait.words, trait.numbers or (), strict=True))
            for name, trait in game._rules.names.deck.traits.items()
            if section.section(name).entries  # The deck sets this trait's values one by one.
        }
        self._glossary("What cards count", values)
        print_options(console, game)
        print_rankings(console, game)
        self._glossary("Moves", {word: self._about(word) for word in game._rules.names.moves})
        self._glossary("Commands", COMMANDS)
        console.print("The start of a name will do, or a move's number, or just a card.")

    def _glossary(self, title: str, entries: Mapping[str, str]) -> None:
        if entries:
            heading(self.console, title)
        for name, text in entries.items():
            hanging(self.console, Text(name, "bold"), text, 2 + max(map(len, entries)))
