"""A game's moves to a fixed range of action numbers, and back.

Each word has a block of actions, in the order in which the rules first offer the words: one action,
or one for each card, player or choice that the word could ever take. A word that takes an amount
has a block of a chosen size, which counts up from the least amount that is legal at the time.
"""

from dataclasses import dataclass
from operator import index
from typing import Any

from ..errors import IllegalMove
from ..language.types import CARD, NUMBER, Type
from ..program.loops import width
from ..table.game import Game, whole_number
from ..table.hand import Hand
from ..table.moves import Offer

_FEWEST_AMOUNTS, _MOST_AMOUNTS = 100, 20_000
"""Bounds on the size that a block of amounts gets by default."""


@dataclass(frozen=True)
class _Block:
    word: str
    actions: range
    arguments: dict[str, int]
    """Each argument's action. Empty for amounts."""


class Actions:
    def __init__(self, game: Game, stacks: list[int], amounts: int | None) -> None:
        if amounts is None:
            amounts = min(max(*stacks, _FEWEST_AMOUNTS), _MOST_AMOUNTS)
        self.amounts = whole_number(amounts, "amounts", 2, 1_000_000)
        self.count = 0
        self._blocks: dict[str, _Block] = {}
        for word, move in game._rules.names.moves.items():
            arguments = _arguments(game, move.argument)
            actions = range(self.count, self.count + (len(arguments) or self.amounts))
            self._blocks[word] = _Block(word, actions, dict(zip(arguments, actions, strict=False)))
            self.count = actions.stop

    def legal(self, hand: Hand) -> list[int]:
        """In ascending order."""
        return sorted(action for offer in hand.legal_moves()._offers for action in self._of(offer))

    def move(self, hand: Hand, action: Any) -> str:
        """The move that a legal action makes now."""
        try:
            number = index(action)
        except TypeError:
            raise IllegalMove(f"an action is a whole number, not {action!r}") from None
        for offer in hand.legal_moves()._offers:
            if number in (actions := self._of(offer)):
                # With more amounts than actions, this spreads them evenly from the least to the most.
                at = actions.index(number) * (len(offer.arguments) - 1) // max(1, len(actions) - 1)
                return offer.move(offer.arguments[at])
        raise IllegalMove(
            f"action {number} ({self.name(number)}) is not legal now; "
            f"the legal moves are {hand.legal_moves()._described()}"
        )

    def name(self, action: int) -> str:
        """What an action is called whether or not it is legal: `hit`, `play Qs`, or `raise #3`."""
        for block in self._blocks.values():
            if action in block.actions:
                at = action - block.actions.start
                return f"{block.word} {list(block.arguments)[at] if block.arguments else f'#{at}'}".rstrip()
        return "no move"

    def _of(self, offer: Offer) -> range | list[int]:
        block = self._blocks[offer.word]
        if not block.arguments:
            return block.actions[: len(offer.arguments)]
        return [block.arguments[str(argument)] for argument in offer.arguments]


def _arguments(game: Game, type: Type | None) -> list[str]:
    if type is None:
        return [""]
    if type == NUMBER:
        return []
    reader = game.new_table(0)._reader
    if type == CARD:
        return [reader.card(face) for face in sorted(set(game._program.deck))]
    return ["".join(reader.spell(type, value)) for value in range(width(game._program.cx, type))]
