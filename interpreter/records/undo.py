"""Which move an undo takes back, and whether anyone has learned anything since."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..errors import IllegalMove
from ..program.bots.kinds import PERSON, Occupant
from ..table.events import CardMoved, Dealt, HandEvent, Moved, Sealed, Shown, StateShown
from ..table.live_hand import LiveHand
from ..table.names import Card
from ..table.view import View
from .format import Line

_BARRIERS = {"called_off", "new_game", "rules", "from"}


def answers(lines: Sequence[Line], seats: Sequence[Occupant]) -> Iterator[tuple[int, int, bool]]:
    """Of each answer, its place among the lines, its seat, and whether a person gave it.

    `seats` is who played when the lines begin.
    """
    players = list(map(str, seats))
    for at, line in enumerate(lines):
        players, seat = line.get("seats", players), line.get("by", line.get("seat"))
        if isinstance(seat, int) and not line.get("held"):
            yield at, seat, players[seat] == str(PERSON)


def last_decision(
    lines: Sequence[Line], seats: Sequence[Occupant], people: Sequence[int], start: int
) -> tuple[int, int]:
    """The place and the seat of the people's last decision from `start` on, if they made it themselves."""
    start = max([start, *(at for at, line in enumerate(lines) if _BARRIERS & line.keys())])
    made = [each for each in answers(lines, seats) if each[1] in people and not lines[each[0]].get("forced")]
    if not made or made[-1][0] < start or not made[-1][2]:
        raise IllegalMove("There is no move to take back")
    return made[-1][:2]


def need_nothing_learned(before: LiveHand, now: LiveHand, mover: int) -> None:
    """`before` is the hand as it stood at the mover's last decision."""
    start = len(before.log.entries)
    if now.over:
        raise IllegalMove("That move cannot be taken back, since the hand is over")
    if any(_mover(each) not in (None, mover) for each in now.seen_by(None, start)):
        raise IllegalMove("That move cannot be taken back, since another player has moved after it")
    seats = range(now.game.players)
    if now.disclosures != before.disclosures or any(_has_learned(before, now, seat, mover) for seat in seats):
        raise IllegalMove("That move cannot be taken back, since it has shown something that was hidden")


def _mover(event: HandEvent) -> int | None:
    return event.player.seat if isinstance(event, Moved | Sealed) else None


def _has_learned(before: LiveHand, now: LiveHand, seat: int, mover: int) -> bool:
    """A seat may have lost track again of what it saw, so what it was shown on the way counts too."""
    knew, knows = before.view(seat), now.view(seat)
    cards, events = _known_cards(knew), now.seen_by([seat], len(before.log.entries))
    if _known_cards(knows) - cards or knows.state.keys() - knew.state.keys():
        return True
    if any(isinstance(each, Dealt) and each.card for each in events):  # Chance would pick it again.
        return True
    return any(card not in cards for each in events for card in _named(each, seat != mover)) or any(
        isinstance(each, StateShown) and each.value and str(each.source) not in knew.state for each in events
    )


def _known_cards(view: View) -> Counter[str]:
    return Counter(card for cards in view.zones.values() for card in cards if card)


def _named(event: HandEvent, in_moves: bool) -> Iterator[str]:
    match event:
        case CardMoved(card) if card:
            yield card
        case Shown(cards):
            yield from filter(None, cards)
        case Moved(move=move) if move and in_moves:
            yield from (each for each in move.arguments if isinstance(each, Card))
