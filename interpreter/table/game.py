"""The public `Game`, with its `Table` and `Hand`: thin faces that take and give plain text and numbers.

The rest of the package works on what is `behind` them.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

from ..errors import SetupError
from ..language.checking import query
from ..language.model.options import Value
from ..program.bots.kinds import Bot, Learner
from ..reading.nodes import Scalar
from .compiled import Chips, CompiledGame, load_game, pick_seed, wrong_kind
from .live_hand import LiveHand
from .live_table import LiveTable
from .moves import LegalMoves
from .public_event import Event
from .view import View

_T = TypeVar("_T")


class _Public(Generic[_T]):
    def __init__(self, inner: _T) -> None:
        self._inner = inner


def behind(face: _Public[_T]) -> _T:
    return face._inner  # noqa: SLF001 (this is the one door)


def load(
    rules: str | os.PathLike[str], players: int | None = None, options: Mapping[str, object] | None = None
) -> Game:
    """The game in a rule file, given its path or the name of a bundled game."""
    return Game(load_game(rules, players, options))


class Game(_Public[CompiledGame]):
    """A game, from `cardrules.load`. It never changes, and can be pickled."""

    @property
    def name(self) -> str:
        return self._inner.name

    @property
    def players(self) -> int:
        return self._inner.players

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team. Whoever has no partner is a team of one."""
        return self._inner.rules.teams

    @property
    def options(self) -> dict[str, Value]:
        return self._inner.options

    @property
    def bots(self) -> tuple[str, ...]:
        """The bots that can play this game at once; the first is the default. `learned` must learn first."""
        return self._inner.bot_names

    def new_table(self, seed: int | None = None, chips: Chips = None) -> Table:
        """`chips` is one number for everyone, or one a seat. Without a seed, one is picked."""
        return Table(LiveTable(self._inner, pick_seed(seed), chips))

    def evaluate(self, expression: str) -> str:
        """The value of an expression at a fresh table, as `rules eval` prints it."""
        if not isinstance(expression, str):
            raise wrong_kind("expression", "text", expression)
        term = query(self._inner.rules, Scalar.alone("expression", expression))
        return self._inner.spell(term, LiveTable(self._inner).memory)

    def __repr__(self) -> str:
        return f"<Game {self.name!r} for {self.players}>"


class Table(_Public[LiveTable]):
    """A table, from `Game.new_table`. Pickled together with its unfinished hand, the two stay linked."""

    @property
    def seed(self) -> int:
        return self._inner.seed

    @property
    def over(self) -> bool:
        """Whether the rules allow no further hand."""
        return self._inner.over

    @property
    def chips(self) -> tuple[int, ...]:
        return self._inner.chips

    @property
    def scores(self) -> tuple[int, ...]:
        return self._inner.scores

    @property
    def pots(self) -> dict[str, int]:
        return self._inner.pots

    def deal(self, cards: Iterable[str] | str | None = None) -> Hand:
        """Start the next hand. `cards` fixes the first cards drawn."""
        if isinstance(cards, bytes | Mapping) or not isinstance(cards, Iterable | None):
            raise wrong_kind("cards", "the names of cards, in a text or a list", cards)
        return Hand(self._inner.deal(self._inner.fixed_cards({"": () if cards is None else cards})))


class Hand(_Public[LiveHand]):
    """A hand, from `Table.deal`. It plays on by itself until a player has a decision, or it is over."""

    @property
    def over(self) -> bool:
        return self._inner.over

    @property
    def actor(self) -> int | None:
        """The seat that has a decision, or `None` once the hand is over."""
        return self._inner.actor

    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self._inner.offers())

    def play(self, move: str) -> None:
        self._inner.play(self._inner.read_move(move))

    def bot_move(self, bot: str | None = None) -> str:
        """The move that a bot, by default the file's first, would make. It may differ if asked again."""
        return str(self._inner.bot_move(self._bot(str(bot) if bot else None)))

    def bot_policy(self, bot: str) -> dict[str, float]:
        """How likely `random` or a learned bot is to make each legal move. `bot_move` draws from this."""
        policy = self._inner.bot_policy(self._bot(str(bot)))
        return {str(move): probability for move, probability in policy.items()}

    def _bot(self, name: str | None) -> Bot:
        game = self._inner.game
        if isinstance(bot := game.bot(name), Learner):
            return _learned(game, tuple(game.layout.first_chips.read(self._inner.memory)))
        return bot

    def view(self, seat: int) -> View:
        if seat not in range(players := self._inner.game.players):
            raise SetupError(f"there is no seat {seat!r}; seats count from 0 to {players - 1}")
        return self._inner.view(int(seat))

    def copy(self) -> Hand:
        """A hand that is independent of this one and of its table, and would be dealt the same cards."""
        return Hand(self._inner.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Hand:
        return self.copy()

    @property
    def payoffs(self) -> tuple[int | Fraction, ...]:
        """One number a seat, and more is better: chips won, the share of the win, or points."""
        return self._inner.payoffs

    @property
    def winners(self) -> tuple[int, ...]:
        return self._inner.winners

    @property
    def moves(self) -> tuple[str, ...]:
        """The decisions so far, hidden ones included."""
        return tuple(str(decision.move) for decision in self._inner.log.decisions)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything so far, with every card shown. A player gets `view(seat).events`."""
        return self._inner.events


@lru_cache(maxsize=16)
def _learned(game: CompiledGame, chips: tuple[int, ...]) -> Bot:
    # The lab is built on this package, and is slow to import.
    from ..lab.learning.learned_bot import learned_bot
    from ..lab.running.dispatch import Watcher

    if bot := learned_bot(game, chips, Watcher()):
        return bot
    warnings.warn(f"no bot can learn these rules here, so '{game.bot()}' plays instead", stacklevel=4)
    return game.bot()
