"""A worked hand: the engine plays a few, and the one that shows most in little room is told."""

from collections.abc import Iterator
from contextlib import suppress

from ...errors import RulesError
from ...language.checking import check_again
from ...table.compiled import CompiledGame
from ...table.events import Moved, Shown
from ...table.live_hand import LiveHand
from ...table.live_table import LiveTable
from ..narration.hand import Narration
from ..styled import Row, plain, styled
from .english import Item

_SEED, _HANDS, _MOST_MOVES, _MOST_PLAYERS = 0x5EED_CA2D5, 16, 400, 4
_MOST_EVENTS, _ROWS, _LAST_ROWS = 3000, 20, 5


def sample_hands(game: CompiledGame) -> list[LiveHand]:
    """Always the same ones. There may be none, if the rules fail or hands are very long."""
    hands, happened = [], 0
    with suppress(RulesError):
        if game.players > _MOST_PLAYERS >= game.rules.seats.min and not game.rules.has_partners:
            game = CompiledGame(check_again(game.rules, _MOST_PLAYERS, game.as_set))
        for number in range(_HANDS):
            if (table := LiveTable(game, _SEED, number=number)).over or happened > _MOST_EVENTS // 2:
                break
            hand = table.deal({})
            while not hand.over and len(hand.log.decisions) < _MOST_MOVES:
                hand.play(hand.bot_move(game.bot()))
            happened += len(hand.log.entries)
            hands += [hand] if hand.over and len(hand.log.entries) <= _MOST_EVENTS else []
    return hands


def hand_sizes(hands: list[LiveHand]) -> range:
    """The sizes to rank: from the fewest cards that were shown to a few more than the most."""
    shown = [len(each.cards) for hand in hands for each in hand.seen_by(None) if isinstance(each, Shown)]
    least, most = max(1, min(shown, default=1)), max(shown, default=5)
    return range(least, least + 1) if least == most else range(min(least, 2), most + 3)


def worked_hand(hands: list[LiveHand]) -> Iterator[Item]:
    told = {hand: [row for row in Narration(hand, None).news() if isinstance(row, Row)] for hand in hands}
    if not told:
        return
    hand = max(told, key=lambda hand: (-max(_ROWS, len(told[hand])), _variety(hand), -len(told[hand])))
    rows, game = told[hand], hand.game
    if len(rows) > _ROWS + 2:
        rows = [*rows[: _ROWS - _LAST_ROWS - 1], Row(styled("... and so on, until ...")), *rows[-_LAST_ROWS:]]
    if game.players > 1:
        players = f"P1 {'to' if game.players > 2 else 'and'} P{game.players}"
        dealer = hand.reader.player(game.players - 1)
        yield Item(styled(f"The players are {players}. ", dealer, " deals. Hidden cards are named too."))
    yield from (Item(row.text, plain(row.label) or " ") for row in rows)


def _variety(hand: LiveHand) -> int:
    events = hand.seen_by(None)
    words = {each.move.word for each in events if isinstance(each, Moved) and each.move}
    return len(words) + 2 * len(set(map(type, events))) + min(3, sum(isinstance(h, Shown) for h in events))
