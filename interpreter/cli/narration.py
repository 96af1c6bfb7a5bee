"""Events to the sentences that a player would use for them.

Events that belong together are told together: a move with its payment, a round of equal antes, the
cards of a deal by player. The wording of a move comes from the rule file if it has any.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from ..errors import listing
from ..table.events import Event
from ..table.game import Game
from ..table.hand import Hand
from ..table.table import Table
from .terminal import Faces, hanging, heading, player, signed, words

_PLAYER = re.compile(r"P[0-9]+")
_LONGEST_LABEL = 14
_K = TypeVar("_K")


def _owner(place: str | None) -> str | None:
    first = (place or "").partition(".")[0]
    return first if _PLAYER.fullmatch(first) else None


def place_name(place: str | None) -> str:
    """`P1`, `the rat pot`, `P1's hand` or `P1's hand 2`."""
    owner, _, rest = (place or "").partition(".")
    if not _owner(place):
        return f"the {words(owner)}"
    return f"{owner}'s {words(rest).replace('.', ' ')}" if rest else owner


def _third_person(word: str) -> str:
    verb, *rest = word.split("_")
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    return " ".join([verb + ("es" if re.search(r"(s|x|z|ch|sh|o)$", verb) else "s"), *rest])


class Narration:
    """Prints a hand's events, which may come in several batches."""

    def __init__(self, console: Console, game: Game) -> None:
        self.console, self.game, self.faces = console, game, Faces(console, game)
        self.indent = 2 + min(_LONGEST_LABEL, max(map(len, [*game._rules.phases, "result"])))
        self._wording = game._document.root.section("moves")
        self._label = ""
        self._ahead: deque[Event] = deque()

    def begin(self, number: int, dealer: int) -> None:
        heading(self.console, f"Hand {number}, dealt by P{dealer + 1}")

    def tell(self, events: Iterable[Event]) -> None:
        self._ahead.extend(events)
        while self._ahead:
            for line in getattr(self, f"_{self._ahead[0].kind}")():
                line.highlight_regex(rf"\b{_PLAYER.pattern}\b", "bold")
                self._print(line)

    def result(self, hand: Hand) -> None:
        goal, self._label = self.game._rules.goal, "Result"
        if goal != "wins":
            sign = -1 if goal == "low_score" else 1
            changes = (
                Text.assemble(player(seat), " ", signed(int(payoff)) if sign > 0 else f"{-payoff:+}")
                for seat, payoff in enumerate(hand.payoffs)
            )
            self._print(Text("   ").join(changes))
        self._label = ""

    def _print(self, line: Text) -> None:
        hanging(self.console, Text(self._label, style="cyan"), line, self.indent)
        self._label = ""

    def _take(self, belongs: Callable[[Event], object]) -> list[Event]:
        taken = []
        while self._ahead and belongs(self._ahead[0]):
            taken.append(self._ahead.popleft())
        return taken

    def _phase(self) -> list[Text]:
        self._label = words(self._ahead.popleft().text or "").capitalize()
        return []

    def _say(self) -> list[Text]:
        return [self.faces.text(self._ahead.popleft()._parts)]

    def _cards_of(self, events: Sequence[Event]) -> Text:
        return self.faces.cards(card for event in events for card in event.cards)

    def _received(self, events: list[Event]) -> Text:
        """One player's or one zone's new cards, with the note on what they come to."""
        pieces = []
        for target, dealt in _grouped(events, lambda event: event.target).items():
            zone = (target or "").partition(".")[2]
            remarks = [Text(words(zone).replace(".", " "))] if zone not in ("", "hand") else []
            remarks += [self.faces.text(dealt[-1]._parts)] if dealt[-1].text else []
            remark = Text.assemble(" (", Text(": ").join(remarks), ")", style="dim") if remarks else ""
            pieces.append(Text.assemble(self._cards_of(dealt), remark))
        return Text(", ").join(pieces)

    def _deal(self) -> list[Text]:
        groups = _grouped(
            self._take(lambda event: event.kind == "deal"), lambda e: _owner(e.target) or e.target
        )
        return [
            Text.assemble(_capital(place_name(to)), " gets ", self._received(dealt))
            for to, dealt in groups.items()
        ]

    def _cards(self) -> list[Text]:
        groups = _grouped(
            self._take(lambda event: event.kind == "cards"), lambda event: (event.source, event.target)
        )
        return [
            Text.assemble(
                self._cards_of(moved) if len(moved) <= 13 else f"{len(moved)} cards",
                f" {'go' if moved[1:] else 'goes'} from {place_name(source)} to {place_name(target)}",
            )
            for (source, target), moved in groups.items()
        ]

    def _show(self) -> list[Text]:
        event = self._ahead.popleft()
        who = _capital(
            place_name(event.source if (event.source or "").count(".") != 1 else _owner(event.source))
        )
        label = Text.assemble(": ", self.faces.text(event._parts)) if event.text else ""
        return [Text.assemble(who, " shows ", self.faces.cards(event.cards), label)]

    def _pay(self) -> list[Text]:
        first = self._ahead[0]
        paying = bool(_PLAYER.fullmatch(first.source or ""))
        if not paying and not _PLAYER.fullmatch(first.target or ""):
            self._ahead.popleft()
            verb = "goes" if first.amount == 1 else "go"
            return [
                Text(f"{first.amount} {verb} from {place_name(first.source)} to {place_name(first.target)}")
            ]
        return [self._payments(paying, "pay" if paying else "take")]

    def _payments(self, paying: bool, verb: str) -> Text:
        """Equal payments by several players into one pot, or to them out of it."""

        def sides(event: Event) -> tuple[str | None, str | None]:
            return (event.source, event.target) if paying else (event.target, event.source)

        first, names = self._ahead[0], list[str | None]()
        other = sides(first)[1]
        while self._ahead and (event := self._ahead[0]).kind == "pay" and event.amount == first.amount:
            name, pot = sides(event)
            if pot != other or name in names or not _PLAYER.fullmatch(name or ""):
                break
            names.append(sides(self._ahead.popleft())[0])
        way = "from" if not paying else "to" if _PLAYER.fullmatch(other or "") else "into"
        amount = f"{verb} {first.amount} each" if names[1:] else f"{verb}s {first.amount}"
        return Text(f"{listing(names)} {amount} {way} {place_name(other)}")

    def _win(self) -> list[Text]:
        names = [f"P{(event.seat or 0) + 1}" for event in self._take(lambda event: event.kind == "win")]
        lines = []
        while self._ahead and self._ahead[0].kind == "pay" and self._ahead[0].target in names:
            lines.append(self._payments(False, "win"))
        lines = lines or [Text(f"{listing(names)} {'share the win' if names[1:] else 'wins'}")]
        for line in lines:
            line.stylize("green")
        return lines

    def _out(self) -> list[Text]:
        names = [f"P{(event.seat or 0) + 1}" for event in self._take(lambda event: event.kind == "out")]
        return [Text(f"{listing(names)} {'are' if names[1:] else 'is'} out of the hand")]

    def _score(self) -> list[Text]:
        scores = self._take(lambda event: event.kind == "score")
        return [Text(", ".join(f"P{(event.seat or 0) + 1} scores {event.amount}" for event in scores))]

    def _move(self) -> list[Text]:
        """Moves with nothing to add share a line, until a player moves again."""
        phrases: list[Text] = []
        seats: list[int | None] = []
        while self._ahead and self._ahead[0].kind == "move" and self._ahead[0].seat not in seats:
            seats.append(self._ahead[0].seat)
            phrase, sequel = self._one_move(self._ahead.popleft())
            if sequel:
                return [*([Text(", ").join(phrases)] if phrases else []), Text.assemble(phrase, sequel)]
            phrases.append(phrase)
        return [Text(", ").join(phrases)]

    def _one_move(self, event: Event) -> tuple[Text, Text]:
        name = f"P{(event.seat or 0) + 1}"
        word, _, argument = (event.move or "").partition(" ")
        says = self._wording.section(word).text("says")
        phrase = Text(f"{name} {says or (_third_person(word) if word else 'decides')}")
        if argument:
            phrase = Text.assemble(phrase, " ", self.faces.argument(argument))
        self._take(lambda e: e.kind == "out" and e.seat == event.seat)
        self._take(
            lambda e: (
                e.kind == "cards"
                and _owner(e.source) == name
                and (e.cards == (argument or None,) or (says and _owner(e.target) == name))
            )
        )
        sequel = Text()
        for paid in self._take(lambda e: e.kind == "pay" and e.source == name):
            sequel.append(f": {paid.amount} into {place_name(paid.target)}")
        if dealt := self._take(lambda e: e.kind == "deal" and _owner(e.target) == name):
            sequel = Text.assemble(sequel, " and gets ", self._received(dealt))
        return phrase, sequel


def _grouped(events: list[Event], key: Callable[[Event], _K]) -> dict[_K, list[Event]]:
    groups: dict[_K, list[Event]] = {}
    for event in events:
        groups.setdefault(key(event), []).append(event)
    return groups


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def print_standings(
    console: Console, game: Game, table: Table, names: Sequence[str], hands: Sequence[Hand]
) -> None:
    """Best first. `names` says who played each seat."""
    goal = game._rules.goal
    heading(console, f"Standings after {len(hands)} hand{'' if len(hands) == 1 else 's'}")
    totals = [sum(hand.payoffs[seat] for hand in hands) for seat in range(game.players)]
    held = table.chips if goal == "chips" else table.scores
    for seat in sorted(range(game.players), key=lambda seat: -totals[seat]):
        if goal == "wins":
            figure = Text(f"{float(totals[seat]):>6.4g} {'win' if totals[seat] == 1 else 'wins'}")
        elif goal == "chips":
            figure = Text.assemble(f"{held[seat]:>6} chips  ", signed(int(totals[seat])))
        else:
            figure = Text(f"{held[seat]:>6} points")
        gap = " " * (3 - len(str(seat + 1)))
        console.print(
            Text.assemble(player(seat), gap, (names[seat].ljust(max(map(len, names))), "dim"), figure)
        )
    for pot, chips in table.pots.items():
        if chips:
            console.print(f"{_capital(place_name(pot))} carries {chips}")
    if table.over:
        console.print("The table is over")
