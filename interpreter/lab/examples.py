"""Runs the `examples` of a rule file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import Findings, IllegalMove, SetupError, problem, suggestion
from ..language.conversions import fit, plain
from ..language.options import apply_settings
from ..language.rules import check
from ..language.terms import Term
from ..language.types import FLAG
from ..program.lowering import Lowering
from ..program.values import place_cell
from ..reading.document import Document
from ..reading.nodes import Mapping, Scalar
from ..table.game import Game
from ..table.hand import FixedCards, Hand
from ..table.moves import read_move
from ..table.table import Table
from .session import checked_actor, need_playable

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "has")


@dataclass
class Outcome:
    name: str
    findings: Findings = field(default_factory=Findings)
    game: Game | None = None
    table: Table | None = None
    expression: Term | None = None

    @property
    def hand(self) -> Hand | None:
        """The hand as far as it got, if one was dealt."""
        return self.table._hand if self.table else None


class Games:
    """A document's games, each made once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._made: dict[object, Game] = {}

    def get(self, players: int | None = None, options: dict[str, str] | None = None) -> Game:
        key = (players, frozenset((options or {}).items()))
        if key not in self._made:
            game = self._made[key] = Game(check(self.document, players, options))
            self._made.setdefault((game.players, key[1]), game)
        return self._made[key]

    @property
    def used(self) -> set[str]:
        """The names that the rules, and the examples run so far, refer to."""
        return {name for game in self._made.values() for name in game._rules.names.used}


def run_examples(games: Games) -> Iterator[Outcome]:
    for name, key, example in games.document.root.section("examples").sections():
        outcome = Outcome(name)
        with outcome.findings.collecting():
            try:
                _run(games, key, example, outcome)
            except SetupError as error:
                raise problem("bad-example", key.span, str(error), "correct the example") from None
        yield outcome


def _run(games: Games, key: Scalar, example: Mapping, outcome: Outcome) -> None:
    players = int(example.text("players", "0")) or None
    game = outcome.game = games.get(players, _options(games.get(), example.section("options")))
    if (expression := example.scalar("expression")) or example.scalar("gives"):
        outcome.expression = _gives(game, key, expression, example.scalar("gives"))
        return
    expected = [(line, game._rules.query(line, FLAG)) for line in example.scalars("expect")]
    moves = [move for text in example.scalars("moves") for move in text.pieces(r"[^,\s]([^,\n]*[^,\s])?")]
    if not expected and not any("cannot" in move.text.split() for move in moves):
        hint = "add 'expect:' with what should hold after the moves"
        raise problem("bad-example", key.span, "this example expects nothing", hint)
    table = outcome.table = game.new_table(0, [int(stack.text) for stack in example.scalars("chips")] or None)
    _give(game, table, example.section("given"))
    need_playable(game, table)
    hand = table._deal(_cards(game, table, example))
    for move in moves:
        _play(game, hand, move)
    for line, term in expected:
        if game._machine.spell(term, hand._memory) != "true":
            sides = [s for s in term.args if term.op in _COMPARISONS and re.search(r"[^\d.\s]", s.span.text)]
            facts = [f"{side.span.text} is {game._machine.spell(side, hand._memory)}" for side in sides]
            facts = [fact for fact in facts if len(set(fact.split(" is ", 1))) > 1] or ["that is not so"]
            message = f"'{key.text}' expects {line.text.strip()}, but {' and '.join(facts)}"
            hint = "correct the rule or the example"
            if hand.actor is not None:
                hint = f"the hand is not over: P{hand.actor + 1} may {hand.legal_moves()._described()}"
            outcome.findings.add(problem("example-failed", line.span, message, hint))


def _options(game: Game, node: Mapping) -> dict[str, str]:
    for name, (key, value) in node.entries.items():
        try:
            apply_settings(dict(game._rules.options), {name: node.text(name)})
        except SetupError as error:
            code, span = ("bad-option", value.span) if name in game.options else ("unknown-name", key.span)
            raise problem(code, span, *str(error).split("; ", 1)) from None
    return {name: node.text(name) for name in node.entries}


def _gives(game: Game, key: Scalar, expression: Scalar | None, gives: Scalar | None) -> Term:
    if not expression or not gives:
        message = "an example of an expression needs both 'expression' and 'gives'"
        raise problem("bad-example", key.span, message, "add the one that is missing")
    term = game._rules.query(expression)
    actual = game._machine.spell(term, game.new_table(0)._memory)
    if actual.split() != gives.text.split():
        message = f"'{key.text}' expects {gives.text.strip()}, but {expression.text.strip()} gives {actual}"
        raise problem("example-failed", gives.span, message, "correct the rule or the example")
    return term


def _give(game: Game, table: Table, given: Mapping) -> None:
    """Set before the hand is readied, which may depend on them, and again after, which may clear them."""
    settings = []
    for name, (key, _) in given.entries.items():
        place = game._rules.query(key)
        if place.op not in ("state", "score", "pot", "hand_number"):
            hint = "give a pot, a score, state or hand_number; 'chips' and 'cards' have keys of their own"
            raise problem("bad-example", key.span, f"'{name}' cannot be given", hint)
        value = game._rules.query(given.scalar(name) or key)
        settings.append((place, fit(value, plain(place).type)))

    def write(cx: Lowering) -> None:
        for place, value in settings:
            cx.b.set(place_cell(cx, place), cx.value(value))

    for ready in (True, False) if settings else ():
        memory = game._machine.run_once(table._memory, write)[1].reader.memory
        table._memory = list(memory[: game._program.state_size])
        if ready:
            table._prepare("ready")


def _cards(game: Game, table: Table, example: Mapping) -> FixedCards:
    by_place, deck = example.section("cards"), game._rules.names.deck
    known = [
        *(f"P{seat + 1}" for seat in range(game.players)),
        *(n for n, *_ in table._reader.places("zone")),
    ]
    lists = {name: by_place.scalars(name) for name in by_place.entries} or {"": example.scalars("cards")}
    cards: dict[str, list[str]] = {}
    for name, texts in lists.items():
        if name and name not in known:
            span = by_place.entries[name][0].span
            raise problem(
                "unknown-name", span, f"there is no player or zone '{name}'", suggestion(name, known)
            )
        for card in (card for text in texts for card in text.pieces(r"[^\s,]+")):
            cards.setdefault(name, []).append(card.text)
            try:
                table._fixed(dict(cards))
            except SetupError as error:
                hint = "name each card once, and only cards of this deck"
                message = str(error).partition("; ")[0]
                raise problem(
                    "unknown-card", card.span, message, hint if deck.find(card.text) else deck.hint(card.text)
                ) from None
    return table._fixed(dict(cards))


def _play(game: Game, hand: Hand, move: Scalar) -> None:
    """`hit`, `P2 hit`, or `P2 cannot hit`; without its argument, the last forbids the word altogether."""
    words = list(move.pieces(r"\S+"))
    named = len(words) > 1 and re.fullmatch(r"P[0-9]+", words[0].text) is not None
    forbidden = len(words) > named + 1 and words[named].text == "cannot"
    word, known = words[named + forbidden], game._rules.names.moves
    if word.text not in known:
        hint = suggestion(word.text, [*known, "cannot", *(f"P{seat + 1}" for seat in range(game.players))])
        raise problem("unknown-name", word.span, f"no question offers the move '{word.text}'", hint)
    try:
        text = checked_actor(hand, " ".join(w.text for w in words if w.text != "cannot"))
        if not forbidden:
            hand.play(text)
        elif hand.over:
            raise IllegalMove("the hand is over before this")
        elif _is_legal(hand, text):
            raise IllegalMove(f"'{text}' should not be legal here, but it is")
    except IllegalMove as error:
        raise problem("example-failed", move.span, str(error), "correct the rule or the example") from None


def _is_legal(hand: Hand, move: str) -> bool:
    try:
        read_move(hand._reader, move)
    except IllegalMove:
        return any(offer.word == move for offer in hand.legal_moves()._offers)
    return True
