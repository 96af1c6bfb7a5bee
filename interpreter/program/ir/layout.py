"""Where everything lies in the array.

Players are kept by position, 0 being the dealer's left, so that "in order" is the order of bits in
a set; what outlasts a hand is shifted round when the deal moves on. A zone is its count and then
its entries, and an entry is a face with, above it, a bit for each player who knows the card.
"""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Self

from ... import limits
from ...errors import Span, problem
from ...frozen import Frozen
from ...language.model.declarations import Per, Place, Ranking, SeenBy, State, Zone
from ...language.model.expressions import CardTable, within
from ...language.model.rules import Rules
from ...language.model.statements import Insert
from ...language.model.types import CARDS, ArgumentsType, ZoneType
from .instructions import Expr, Load, expr

KNOWN_SHIFT = 16
FACE_UP = 1 << (KNOWN_SHIFT - 1)
"""Marks an entry that lies open in a hidden zone. Without it, those who know the card only remember it."""
FACE_MASK = FACE_UP - 1
NUMBER_SHIFT, FACES_A_CELL = KNOWN_SHIFT + limits.PLAYERS, 32
PLACE_MASK, NUMBER_MASK = (1 << NUMBER_SHIFT) - (1 << KNOWN_SHIFT), (2 * limits.CARDS - 1) << NUMBER_SHIFT
"""For cards that go by place, as lower/places.py tells."""
FAILURE_CELLS = 4
_MOST_LOST = 64
CARD_REGION = "cards"
"""The region of every zone and list of cards."""

RANDOM_BOT, CALLER = 0, -1
"""Who answers for a player. Strategies count up from 1, and any number beyond them is a learned bot's.
`CALLER - n` is the search bot with an effort of n. The hand pauses for a negative one."""


class Cells(Frozen):
    region: str
    base: int
    count: int
    stride: int = 1

    def address(self, index: Expr | int = 0) -> Expr:
        return expr(index) * self.stride + self.base

    def __getitem__(self, index: Expr | int) -> Load:
        return Load(self.region, self.address(index))

    def at(self, index: int = 0) -> int:
        return self.base + index * self.stride

    def read(self, state: Sequence[int]) -> list[int]:
        return [int(state[self.at(index)]) for index in range(self.count)]


def cell(address: Expr) -> Load:
    """A cell of a zone or of a list of cards."""
    return Load(CARD_REGION, address)


class Layout:
    def __init__(self, rules: Rules, deck: list[int], room: int) -> None:
        n = rules.players
        self.image = [0] * FAILURE_CELLS
        """The array as a table starts."""
        self.deck_size, self.has_twins = len(deck), len(set(deck)) < len(deck)
        self.most_copies = max(Counter(deck).values(), default=0)
        self.most_steps = max(limits.STEPS, limits.STEPS_A_CARD * len(deck))
        self.room = room
        """The most cards that any list can hold."""
        self.words = list(rules.moves)

        # Set from outside.
        self.seed, self.table_number, self.stop_at_draws = self.new(), self.new(), self.new()
        self.first_chips, self.seat_bots = self.new(n), self.new(n)
        self.every_seat_deals = self.new()
        """Whether the deal passes to the next seat whoever is there, as in a record of format 1."""
        self.stop_when_forced = self.new()
        """Whether a narrated hand also waits at a question that has just one answer."""
        self.is_forced = self.new()
        """Set by a narrated hand: whether the question that it has come to has just one answer."""

        # The table. `serial` goes on counting hands when a simulated table starts again.
        self.first_seat, self.hand_number, self.serial = self.new(), self.new(), self.new()
        self.table_key = self.new()
        self.bought = self.new(n)
        """The chips that each has bought, which are among their `chips`."""
        self.chips, self.score, self.bots = self.new(n), self.new(n), self.new(n)

        # The hand. Stream 0 is for the cards, and the rest are the players'.
        self.dealt_in, self.active, self.winners, self.steps = self.new(), self.new(), self.new(), self.new()
        self.losers = self.new()
        self.chips_before, self.score_before, self.streams = self.new(n), self.new(n), self.new(n + 1)
        self.next_draws = self.new(n + 1)

        # A question or a draw that is waiting, and its answer. A move that takes an argument keeps
        # what it offers in two cells: the ends of a range, or a set or the address of some cards.
        self.paused, self.site, self.actor, self.legal = self.new(), self.new(), self.new(), self.new()
        self.answer, self.argument = self.new(), self.new()
        self.asked_at_once, self.choosing = self.new(), self.new()
        """The players of a question that is put to several, and those of them who have not yet answered."""
        self.pool = self.new()
        """The address of the cards that a waiting draw picks from."""
        self.offers = {word: self.new(2) for word, move in rules.moves.items() if move.argument}

        # The hand so far, as lower/history.py notes it.
        self.phase, self.history, self.own_history = self.new(), self.new(), self.new(n)
        self.last_move, self.moves_made = self.new(n), self.new(n * len(rules.phases))
        self.move_number = self.new()
        self.last_private_move, self.private_moves = self.new(n), self.new(n)
        self.arguments = {
            (word, at): (self.new(2 * n), self.new(2 * n))
            for word, move in rules.moves.items()
            if (type := move.argument)
            for at in range(len(type.parts) if isinstance(type, ArgumentsType) else 1)
        }
        """Each player's last argument, and the set of them all: as others know them, and then as they do."""
        self.lost = self.new(n, 1 + min(len(deck), _MOST_LOST), CARD_REGION)
        """Each player's list of the cards that they lost track of, each below the address of its zone."""

        owners = {Per.TABLE: 1, Per.PLAYER: n, Per.TEAM: len(rules.teams), Per.SPOT: n * rules.spots}
        self.places: dict[Place, Cells] = {}
        for place in rules.places:
            if isinstance(place, Zone):
                cards = min(place.holds or room, len(deck))
                self.places[place] = self.new(owners[place.per] * (place.row or 1), 1 + cards, CARD_REGION)
            elif isinstance(place, State):
                stride, region = (1 + room, CARD_REGION) if rules.starts[place].type == CARDS else (1, "")
                self.places[place] = self.new(owners[place.per] * place.width, stride, region)
            else:
                self.places[place] = self.new(owners[place.per])
            self.check_size(place.span)
        hidden = (place for place in rules.starts if rules.known_to(place) != SeenBy.EVERYONE)
        self.shown = {state: self.new(self.places[state].count) for state in hidden}
        """For each piece of hidden state, the set of players who have been shown it as it is."""
        in_deck, cells = set(deck), len(rules.deck.faces) // FACES_A_CELL + 1
        self.every_face = [
            sum(1 << bit for bit in range(FACES_A_CELL) if index * FACES_A_CELL + bit in in_deck)
            for index in range(cells)
        ]
        self.ruled_out = self.new(len(deck) * bool(rules.by_place) + 1, (n + 1) * cells)
        self.true_faces, self.imagined_faces = (self.new(self.ruled_out.count) for _ in range(2))
        self.last_number = self.new()
        terms = within(*rules.phases.values()) if (depths := rules.privacy.depths) else ()
        piles = [t.move.target.type for t in terms if isinstance(t, Insert) and t.span in depths]
        stacked = [zone for zone in rules.places if isinstance(zone, Zone) and ZoneType(zone) in piles]
        self.somewhere = {z: self.new(self.places[z].count * n * len(rules.deck.faces)) for z in stacked}
        """By owner, player and face, how many a pile is known to hold, as lower/stacking.py tells."""
        self.sums: dict[Zone, dict[CardTable, Cells]] = {}
        self.remembered = self.new()
        """The running sums of lower/values/remembering.py, and the address of its table."""
        self.stock = self.places[rules.places[0]]
        self.full_stock = self.constant_cards(deck)

        # Counted for simulation and coverage.
        self.move_counts = self.new(len(self.words))
        self.class_counts: dict[Ranking, Cells] = {}
        self.probes = {span: index for index, span in enumerate(rules.probes)}
        self.reached = self.new(len(self.probes))
        self.won_by = self.new()
        """The set of seats, not of positions, that `won_by` named as the last hand ended."""
        self.together, self.picks_left = self.new(), self.new()
        """Where a loop's players may choose together: who is not done, and the actor's picks to come."""
        self.costliest = self.new(2)
        """The site that has lately taken most of the steps, or -1, and its lead, as metering.py tells."""
        self.greedy = self.new()
        """Whether a learned bot is to take its favourite move, in restricted play."""
        self.state_size = 0
        """How many cells from the first hold a hand. It is set once the rules are lowered."""

    def fork(self) -> Self:
        """A layout to add to, while this one stays as it is."""
        fork = copy(self)
        fork.image = self.image[:]
        return fork

    def new(self, count: int = 1, stride: int = 1, region: str = "") -> Cells:
        cells = Cells(region or f"at{len(self.image)}", len(self.image), count, stride)
        self.image += [0] * (count * stride)
        return cells

    def check_size(self, span: Span) -> None:
        if len(self.image) > limits.MEMORY_CELLS:
            message = f"these rules pass the limit of {limits.MEMORY_CELLS:,} numbers to describe a hand"
            raise problem("too-large", span, message, "give zones a 'holds', or use fewer of them")

    def new_cards(self) -> Cells:
        """Room for any list of cards, and for the one too many by which an overflow is noticed."""
        return self.new(1, self.room + 2, CARD_REGION)

    def constant_cards(self, faces: Sequence[int]) -> int:
        self.image += [len(faces), *faces]
        return len(self.image) - len(faces) - 1
