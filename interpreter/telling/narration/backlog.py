"""The events that are still to be told, and what has been told of the hand so far."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from ...table.compiled import CompiledGame
from ...table.events import CardMoved, HandEvent
from ...table.names import Location
from ..seat.zones import zones_of

_K = TypeVar("_K")
_T = TypeVar("_T")


class Backlog:
    def __init__(self, game: CompiledGame) -> None:
        self.game, self.zones = game, zones_of(game)
        self.ahead: deque[HandEvent] = deque()
        self._untold: deque[list[HandEvent]] = deque()
        """The quiet events that follow each of those."""
        self.sizes: Counter[Location] = Counter()
        self.notes: dict[Location, str] = {}
        self.spots: dict[int | None, int] = {}
        """By seat, the spot that last got a card."""
        self.set_aside: set[Location] = set()
        """Players' own zones that they have put cards in by their moves."""

    def peek(self, kind: type[_T], test: Callable[[_T], object] = bool) -> _T | None:
        """The next event, if it is of this kind and passes the test."""
        first = self.ahead[0] if self.ahead else None
        return first if isinstance(first, kind) and test(first) else None

    def drop(self) -> None:
        self._count(self.ahead.popleft())
        for untold in self._untold.popleft():
            self._count(untold)

    def add(self, event: HandEvent, quiet: bool) -> None:
        if not quiet:
            self.ahead.append(event)
            self._untold.append([])
        elif self.ahead:
            self._untold[-1].append(event)
        else:
            self._count(event)

    def _count(self, event: HandEvent) -> None:
        if isinstance(event, CardMoved):
            self.sizes[event.source] -= 1
            self.sizes[event.target] += 1

    def take(self, kind: type[_T], test: Callable[[_T], object] = bool) -> list[_T]:
        """Takes as many events of this kind in a row as pass the test."""
        taken = []
        while first := self.peek(kind, test):
            taken.append(first)
            self.drop()
        return taken


def grouped(items: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups: dict[_K, list[_T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
