"""A table: its players' chips and scores, and the hands dealt at it one after another."""

from collections import Counter
from collections.abc import Iterable

from ..engines import Failed
from ..errors import Error, RulesError, SetupError
from .hand import FixedCards, Hand
from .machine import Machine
from .reader import Reader


class Table:
    """Made by `Game.new_table`."""

    def __init__(self, machine: Machine, memory: list[int], seed: int) -> None:
        self._machine, self._layout, self._seed = machine, machine.program.layout, seed
        self._memory = memory
        self._hand: Hand | None = None
        """The hand that was dealt last."""
        self._prepare("new_table")

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def over(self) -> bool:
        """Whether the rules allow no further hand."""
        return not self._playable

    @property
    def chips(self) -> tuple[int, ...]:
        return self._reader.by_seat(self._layout.chips)

    @property
    def scores(self) -> tuple[int, ...]:
        return self._reader.by_seat(self._layout.score)

    @property
    def pots(self) -> dict[str, int]:
        return self._reader.pots()

    def deal(self, cards: Iterable[str] | str | None = None) -> Hand:
        """Start the next hand. `cards` fixes the first cards drawn."""
        return self._deal(self._fixed({"": cards or ()}))

    @property
    def _reader(self) -> Reader:
        return Reader(self._machine.program, self._memory)

    def _fixed(self, cards: dict[str, Iterable[str] | str]) -> FixedCards:
        program, fixed = self._machine.program, {}
        deck, left = program.rules.names.deck, Counter(program.deck)
        # A card can be dealt twice if any returns to the stock, or is dealt from elsewhere.
        redeals = any(
            site.data[1].name == "stock" or (site.kind == "deal" and site.data[0].name != "stock")
            for site in program.sites
            if site.kind in ("cards", "deal")
        )
        for target, names in cards.items():
            faces = []
            for name in names.replace(",", " ").split() if isinstance(names, str) else map(str, names):
                face = deck.find(name)
                if face is None or face not in left:
                    raise SetupError(
                        f"there is no card '{name}' in this deck" + ("" if face else f"; {deck.hint(name)}")
                    )
                if left[face] < 1 and not redeals:
                    raise SetupError(f"the card '{name}' is named more often than the deck has it")
                left[face] -= 1
                faces.append(face)
            fixed[target] = tuple(faces)
        return fixed

    def _deal(self, fixed: FixedCards | None) -> Hand:
        if self._hand and not self._hand.over:
            raise Error("the last hand is not over; play it out before dealing another")
        if self.over:
            raise Error("this table is over; start another with new_table()")
        self._hand = Hand(self._machine, self._memory, self._occasion(), fixed)
        self._hand._when_over = self._pass_the_deal
        self._hand._go_on()
        return self._hand

    def _occasion(self) -> str:
        return f"this happened in hand {self._reader.get(self._layout.serial) + 1} with seed {self._seed}"

    def _pass_the_deal(self) -> None:
        self._memory = self._memory[:]  # The hand that is over keeps the old one.
        self._prepare("next_hand")

    def _prepare(self, routine: str) -> None:
        """Ready a hand by one of the routines `new_table`, `next_hand` and `ready`."""
        try:
            self._playable = bool(self._machine.narrated[routine](self._memory, None))
        except Failed:
            self._playable = False
            raise RulesError(self._reader.failure(self._occasion())) from None
