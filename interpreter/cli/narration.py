"""Events to the sentences that a player would use for them.

Events that belong together are told together: a move with its payment and its cards, a round of
betting or a trick on one line, the cards of a deal by player. The wording of a move comes from the
rule file if it has any. Each kind of event has a method of its name, which takes that event and
those that go with it from the front of the queue, and gives lines.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from ..table.events import Event
from ..table.game import Game
from ..table.hand import Hand
from ..wording import capital, counted, listing, words
from .payments import is_stake, payee, payouts, staking
from .phrases import EACH, PLAYER, Clause, Turn, own_name, owner, packed, phrases, place_name, spot
from .terminal import hanging, heading, player, signed
from .zones import Cards

_LONGEST_LABEL = 14
_MOST_NAMED = 13
"""More cards than this, moving at once from anywhere but the stock, are just counted."""
_K = TypeVar("_K")
_T = TypeVar("_T")


@dataclass
class _Act:
    """A move, or several of one word in a row, with what follows directly from it."""

    word: str
    """Empty if the move is hidden."""
    arguments: list[str]
    paid: list[Event]
    moved: list[Event]
    dealt: list[Event] = field(default_factory=list)
    times: int = 1


class Narration:
    """Prints a hand's events, which may come in several batches."""

    def __init__(self, console: Console, game: Game) -> None:
        self.console, self.game, self.faces = console, game, Cards(console, game)
        self.indent = 2 + min(_LONGEST_LABEL, max(map(len, [*game._rules.phases, "result"])))
        self._wording = game._document.root.section("moves")
        self._questions = [set(site.data) for site in game._program.sites if site.kind == "question"]
        self._label = ""
        self._ahead: deque[Event] = deque()
        self._sizes: Counter[str | None] = Counter()
        self._notes: dict[str | None, str | None] = {}
        self._spots: dict[str | None, str] = {}
        """The spot that each player last got a card for."""
        self._set_aside: set[str | None] = set()
        """Players' own zones that they have put cards in by their moves."""

    def whole(self, hand: Hand, seats: Sequence[int] = ()) -> None:
        """A hand as far as it has got, as `seats` saw it; by default with every card shown."""
        if not self.console.quiet:
            self.begin(hand)
            self.tell(hand._seen_by(seats))
            if hand.over:
                self.result(hand)

    def begin(self, hand: Hand) -> None:
        for memory in (self._sizes, self._notes, self._spots, self._set_aside):
            memory.clear()
        reader, players = hand._reader, self.game.players
        heading(self.console, f"Hand {hand._number}, dealt by P{reader.seat(players - 1) + 1}")
        absent = reader.seats(~reader.get(hand._layout.dealt_in))
        self._label = ""
        self._print(list(phrases((f"P{seat + 1}", [Clause("sit out")]) for seat in absent)))

    def tell(self, events: Iterable[Event]) -> None:
        self._ahead.extend(events)
        while self._ahead:
            self._print(getattr(self, f"_{self._ahead[0].kind}")())

    def result(self, hand: Hand) -> None:
        goal, changes = self.game._rules.goal, []
        scores = hand._reader.by_seat(hand._layout.score)
        for seat, payoff in enumerate(hand.payoffs if goal != "wins" else ()):
            gain = -int(payoff) if goal == "low_score" else int(payoff)
            total = f" (now {scores[seat]})" if goal != "chips" and scores[seat] != gain else ""
            change = Text(signed(gain).plain) if goal == "low_score" else signed(gain)
            changes.append(Text.assemble(player(seat), " ", change, (total, "dim")))
        self._label = "Result"
        self._print(self._packed(changes, "   "))
        self._label = ""

    def _print(self, lines: list[Text]) -> None:
        for line in lines:
            line.highlight_regex(PLAYER.pattern, "bold")
            hanging(self.console, Text(self._label, style="cyan"), line, self.indent)
            self._label = ""

    def _packed(self, pieces: Iterable[Text], gap: str = ", ") -> list[Text]:
        return packed(list(pieces), self.console.width - self.indent, gap)

    def _next(self) -> Event:
        event = self._ahead.popleft()
        if event.kind in ("deal", "cards"):
            self._sizes[event.source] -= 1
            self._sizes[event.target] += 1
        return event

    def _is_next(self, test: Callable[[Event], object]) -> bool:
        return bool(self._ahead and test(self._ahead[0]))

    def _take(self, belongs: Callable[[Event], object]) -> list[Event]:
        taken = []
        while self._is_next(belongs):
            taken.append(self._next())
        return taken

    def _names(self, kind: str) -> list[str]:
        return [_name(event) for event in self._take(lambda event: event.kind == kind)]

    def _phase(self) -> list[Text]:
        self._label = words(self._next().text or "").capitalize()
        return []

    def _say(self) -> list[Text]:
        return [self.faces.text(self._next()._parts)]

    def _out(self) -> list[Text]:
        names = self._names("out")
        return [Text(f"{listing(names)} {'are' if names[1:] else 'is'} out of the hand")]

    def _score(self) -> list[Text]:
        scores = self._take(lambda event: event.kind == "score")
        return self._packed(
            phrases((_name(e), [Clause("score", Text(f" {e.amount}{EACH}"))]) for e in scores)
        )

    # Cards

    def _cards_of(self, events: Sequence[Event]) -> Text:
        cards = [card for event in events for card in event.cards]
        if not any(cards) or (len(cards) > _MOST_NAMED and not _is_from_stock(events[0])):
            return Text("a card" if len(cards) == 1 else counted(len(cards), "card"))
        return self.faces.held(events[0].target, cards)

    def _received(self, events: list[Event], naming_zones: bool = True) -> Text:
        """One player's or one zone's new cards, with the note on what they come to."""
        pieces = []
        for target, dealt in _grouped(events, lambda event: event.target).items():
            self._spots[owner(target)] = spot(target)
            named = naming_zones and owner(target) and own_name(target) != "hand"
            remarks = [Text(own_name(target))] if named or spot(target) else []
            remarks += [self.faces.text(dealt[-1]._parts)] if dealt[-1].text else []
            remark = Text.assemble(" (", Text(": ").join(remarks), ")", style="dim") if remarks else ""
            pieces.append(Text.assemble(self._cards_of(dealt), remark))
        return Text(", ").join(pieces)

    def _deal(self) -> list[Text]:
        if not _is_from_stock(self._ahead[0]):
            return self._cards()
        groups = _grouped(self._take(_is_from_stock), lambda e: owner(e.target) or e.target)
        turns: list[Turn] = []
        for to, dealt in groups.items():
            # Only cards that nobody can tell apart are said of several players at once.
            hidden = owner(to) and not any(event.cards[0] for event in dealt)
            rest = Text.assemble(" ", self._received(dealt), EACH)
            turns.append(
                (capital(place_name(to)), [Clause("get", rest) if hidden else Clause("gets", rest, True)])
            )
        return list(phrases(turns))

    def _cards(self) -> list[Text]:
        first = self._ahead[0]
        source, target, giver, taker = first.source, first.target, owner(first.source), owner(first.target)
        moved = self._take(lambda e: (e.kind, e.source, e.target) == (first.kind, source, target))
        cards, note = self._cards_of(moved), self._changed_note(moved[-1])
        if source == target:
            done = "is shuffled" if first.kind == "deal" else Text.assemble("now has ", cards, " on top")
            return [Text.assemble(capital(place_name(source)), " ", done)]
        if first.kind == "deal":
            return [
                Text.assemble(
                    capital(place_name(taker or target)), " gets ", cards, f" from {place_name(source)}", note
                )
            ]
        if giver and taker and giver != taker:
            return [Text.assemble(f"{giver} gives ", cards, f" to {taker}", note)]
        if taker and not giver:
            if moved[1:] and not self._sizes[source] and self.faces.zone(source).seen_by == "everyone":
                return [Text.assemble(f"{taker} takes {place_name(source)}", note)]
            return [Text.assemble(f"{taker} takes ", cards, f" from {place_name(source)}", note)]
        if source in self._set_aside and self.faces.zone(target).seen_by == "nobody":
            return []
        way = f" {'go' if moved[1:] else 'goes'} from {place_name(source)} to {place_name(target)}"
        return [Text.assemble("A card" if cards.plain == "a card" else cards, way, note)]

    def _changed_note(self, event: Event) -> Text:
        before, self._notes[event.target] = self._notes.get(event.target), event.text
        if not event.text or event.text == before:
            return Text()
        return Text.assemble(" (", self.faces.text(event._parts), ")", style="dim")

    def _show(self) -> list[Text]:
        event = self._next()
        who = capital(place_name(event.source if spot(event.source) else owner(event.source) or event.source))
        label = Text.assemble(": ", self.faces.text(event._parts)) if event.text else ""
        cards = self.faces.held(event.source, event.cards) if event.cards else "no cards"
        again = self._take(
            lambda e: event.target and e.kind == "show" and e.target and e.source == event.source
        )
        to = f" to {listing(dict.fromkeys(e.target for e in (event, *again)))}" if event.target else ""
        return [Text.assemble(who, " shows ", cards, to, label)]

    # Chips

    def _pay(self) -> list[Text]:
        if is_stake(self._ahead[0]):
            return self._move()
        if paid_out := self._take(payee):
            return list(phrases(payouts(paid_out)))
        paid = self._next()
        verb = "goes" if paid.amount == 1 else "go"
        return [Text(f"{paid.amount} {verb} from {place_name(paid.source)} to {place_name(paid.target)}")]

    def _win(self) -> list[Text]:
        names = self._names("win")
        prizes = self._take(lambda event: payee(event) and event.target in names)
        lines = list(phrases(payouts(prizes, "win")))
        together = "share the win" if self.game._rules.goal == "wins" else "win"
        lines = lines or [Text(f"{listing(names)} {together if names[1:] else 'wins'}")]
        for line in lines:
            line.stylize("green")
        return lines

    # Moves

    def _move(self) -> list[Text]:
        """A round of moves and stakes. A long turn gets a line of its own."""
        turns: list[Turn] = []
        stakes: dict[str, Event] = {}
        starts: list[Event] = []
        while self._is_next(lambda event: self._is_same_round(event, starts)):
            starts.append(self._ahead[0])
            name = _name(starts[-1])
            if is_stake(starts[-1]):
                stakes[name] = self._next()
                turns.append((name, [staking(stakes[name])]))
                continue
            acts = self._acts(name)
            clauses = [self._clause(act) for act in acts]
            if acts[1:] or acts[0].dealt or (acts[0].word and acts[0].moved[1:]):
                return [*self._round(turns, stakes), *self._long_turn(name, clauses)]
            turns.append((name, clauses))
            if len(acts[0].paid) == 1 and not acts[0].arguments:
                stakes[name] = acts[0].paid[0]
        lines = self._round(turns, stakes)
        if self._is_next(lambda e: e.kind == "cards" and owner(e.target) and not owner(e.source)):
            return [*lines[:-1], *self._packed([lines[-1], *self._cards()], "; ")]  # A trick and its taker.
        return lines

    def _is_same_round(self, event: Event, earlier: list[Event]) -> bool:
        """A round ends at another question, or when a player who has acted pays, or plays a card again."""
        again = [_word(each) for each in earlier if _name(each) == _name(event)]
        if event.kind != "move":
            return is_stake(event) and not again
        said = set(filter(None, map(_word, [*earlier, event])))
        repeats = _word(event) in again and " " in (event.move or "")
        return not earlier or (not repeats and any(said <= asked for asked in self._questions))

    def _long_turn(self, name: str, clauses: list[Clause]) -> list[Text]:
        (line,) = phrases([(name, clauses)])
        if line.cell_len <= self.console.width - self.indent:
            return [line]
        return [Text.assemble(name, " ", clause.said()) for clause in clauses]

    def _round(self, turns: list[Turn], stakes: dict[str, Event]) -> list[Text]:
        """When some pay by a move and others just pay, but all pay alike, the amount is said once."""
        by_verb = _grouped([turn for turn in turns if turn[0] in stakes], lambda turn: turn[1][0].verb)
        equal = len({(e.amount, e.target) for e in stakes.values()}) == 1 and len(dict(turns)) == len(turns)
        if not (equal and "pay" in by_verb and len(by_verb) > 1):
            return self._packed(phrases(turns))
        alike = [
            (name, [Clause(c.verb, worded=c.worded)]) for group in by_verb.values() for name, (c,) in group
        ]
        *most, last = phrases(alike)
        stake = next(iter(stakes.values()))
        last.append(f": {stake.amount} each into {place_name(stake.target)}")
        return self._packed([*most, last]) + self._packed(phrases(t for t in turns if t[0] not in stakes))

    def _acts(self, name: str) -> list[_Act]:
        """One player's moves in a row."""
        acts: list[_Act] = []
        while self._is_next(lambda event: event.kind == "move" and _name(event) == name):
            act, last = self._act(name), acts[-1] if acts else None
            if (
                last
                and last.word == act.word
                and not (last.paid or act.paid)
                and (act.moved or not act.arguments)
            ):
                last.times += 1
                last.arguments += act.arguments
                last.moved += act.moved
                last.dealt += act.dealt
            else:
                acts.append(act)
        return acts

    def _act(self, name: str) -> _Act:
        word, _, argument = (self._next().move or "").partition(" ")
        self._take(lambda event: event.kind == "out" and _name(event) == name)
        paid = self._take(lambda event: is_stake(event) and event.source == name)
        says = self._wording.section(word).text("says")

        def is_told(event: Event) -> bool:
            """Whether the move's own words say enough of a card that it shifts."""
            within = owner(event.target) == name and (says or not word or spot(event.target))
            return (
                event.kind == "cards"
                and owner(event.source) == name
                and (event.cards == (argument,) or bool(within))
            )

        act = _Act(word, [argument] if argument else [], paid, self._take(is_told))
        self._set_aside.update(event.target for event in act.moved if owner(event.target))
        # Cards for another player too, or for another of this player's spots, are not this move's doing.
        deals = list(takewhile(_is_from_stock, self._ahead))
        if all(owner(event.target) == name for event in deals):
            act.dealt = self._take(
                lambda e: _is_from_stock(e) and spot(e.target) == self._spots.get(name, "")
            )
        return act

    def _clause(self, act: _Act) -> Clause:
        says, rest = self._wording.section(act.word).text("says"), Text()
        if act.arguments:
            rest = Text.assemble(" ", Text(" ").join(map(self.faces.argument, act.arguments)))
        elif not act.word:
            rest = Text.assemble(" ", self._cards_of(act.moved), EACH) if act.moved else Text(" in secret")
        if act.times > 1 and not (act.arguments or act.moved):
            rest.append(" twice" if act.times == 2 else f" {act.times} times")
        amount = sum(event.amount or 0 for event in act.paid)
        if amount and not (act.arguments and act.arguments[0].isdecimal()):
            rest.append(f" ({'paying ' if act.dealt else ''}{amount}{EACH})", style="dim")
        if act.dealt:
            rest = Text.assemble(rest, " and gets ", self._received(act.dealt, naming_zones=False))
        hidden = "set aside" if act.moved else "decide"
        return Clause(says or words(act.word) or hidden, rest, worded=bool(says))


def _name(event: Event) -> str:
    return event.source or "" if event.kind == "pay" else f"P{(event.seat or 0) + 1}"


def _is_from_stock(event: Event) -> bool:
    return event.kind == "deal" and event.source == "stock"


def _word(event: Event) -> str:
    return (event.move or "").partition(" ")[0]


def _grouped(items: list[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups: dict[_K, list[_T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
