"""A checked game, for one number of players and one setting of its options."""

from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import field

from ...errors import Finding, Span
from ...frozen import Frozen
from ...reading.document import Document
from .aims import Aim
from .deck import Deck
from .declarations import Definition, Place, SeenBy, State, Vocabulary, Zone
from .entries import Entry
from .expressions import ByPlace, Expression, Function, within
from .goals import Goal
from .options import Option, spell
from .statements import AdviceList, Metric, ShowTrait, Statement
from .types import Type, ZoneType

BUILT_IN_BOTS = ("random", "search")
Signature = tuple[Definition, tuple[Type, ...]]
Teams = tuple[tuple[int, ...], ...]
"""The seats of each. Whoever has no partner is a team of one."""


class PlayerCounts(Frozen):
    min: int
    default: int
    max: int


class MoveWord(Frozen):
    """A word that some `ask` offers, and the type of its argument if it has one."""

    word: str
    argument: Type | None
    span: Span
    listed: bool = False
    """Whether its amounts are anywhere other than a plain range, and so are kept one by one."""
    names: tuple[str, ...] = ()
    """What its arguments are called where it is first offered."""
    says: str = ""
    """The move's wording in the narration, if the file gives one."""
    about: str = ""


class Privacy(Frozen):
    """What the privacy walk finds. It goes by place in the file, so it holds for any players and options."""

    state: Mapping[Span, SeenBy] = field(default_factory=dict)
    """State that comes from hidden cards, and who may know it."""
    depths: Mapping[Span, int] = field(default_factory=dict)
    """Each `Insert` at a secret depth, and which of its `players` knows that, or -1."""
    picks: frozenset[Span] = frozenset()
    """Each `move` of cards that were picked in secret, which must not show in where a known card goes."""
    disclosures: frozenset[Span] = frozenset()
    """Each step that goes by something hidden, in a way that the table may be able to tell."""
    hidden_offers: frozenset[Span] = frozenset()
    """Each question whose legal moves depend on something hidden."""
    hidden_keys: frozenset[Span] = frozenset()
    """Each zone that a base sorts by what is hidden in this variant, and that is therefore not sorted."""
    maybe_me: frozenset[tuple[str, int]] = frozenset()
    """The word and the place of each argument of a move that is not plainly another than who is asked."""


class Names(Frozen):
    """What the names of a game mean, so that an expression from outside can be checked later."""

    globals: Mapping[str, Expression | Definition]
    members: Mapping[str, Place | None]
    """What each player or spot has; `None` for an entry that was reported as wrong."""
    declared: Mapping[str, tuple[str, Span]]
    """The kind and the place of each declaration. A member's name has a dot before it, as in `used`."""
    used: frozenset[str]
    read: frozenset[str]
    """The names that are used, leaving out uses in values and steps that nothing calls."""
    vocabularies: tuple[Vocabulary, ...]
    values: Mapping[Signature, Function[Expression]]
    incomplete: bool
    """Whether some steps could not be read, so that what they use or offer is not known."""


class Rules(Frozen, eq=False):
    document: Document
    findings: tuple[Finding, ...]
    read_entries: Callable[[], Entry]
    names: Names
    seats: PlayerCounts
    players: int
    teams: Teams
    spots: int
    chips: int
    goal: Goal
    options: Mapping[str, Option]
    card_settings: Mapping[str, str]
    """The keys of listed cards that are set to differ from the file, such as `Thunderhead.miles`."""
    deck: Deck
    copies: Function[Expression]
    """How many of a card the deck has, unless the card has a number of its own."""
    own_copies: Mapping[str, Expression]
    places: tuple[Place, ...]
    """The stock first."""
    starts: Mapping[State, Expression]
    dealt_in: Function[Expression]
    next_dealer: Function[Expression] | None
    """The players who should deal next, given those who can be dealt in as a hand ends."""
    ends_when: Expression
    won_by: Expression | None
    """The players who have won the game, if the table is over after this hand."""
    phases: Mapping[str, Statement]
    moves: Mapping[str, MoveWord]
    strategies: Mapping[str, Function[AdviceList]]
    metrics: Mapping[str, Metric]
    hands_per_table: int
    aims: Mapping[str, Aim]
    zone_notes: Mapping[Zone, Function[Expression]]
    state_notes: Mapping[State, Function[Expression]]
    sort_keys: Mapping[Zone, tuple[Function[Expression], ...]]
    """Each takes a card, the zone's cards and any owner. One that gives groups of cards ignores the card."""
    move_notes: Mapping[str, Function[Expression]]
    probes: Mapping[Span, str]
    """The moves, branches and classes that coverage is about."""
    privacy: Privacy = field(default_factory=Privacy)

    @cached_property
    def entries(self) -> Entry:
        return self.read_entries()

    @property
    def has_partners(self) -> bool:
        return len(self.teams) < self.players

    @cached_property
    def by_place(self) -> frozenset[Zone]:
        """The zones whose cards the rules tell apart by their places, which everyone therefore follows."""
        terms = within(*self.phases.values())
        zones = [term.of for term in terms if isinstance(term, ByPlace)]
        zones += [term.zone for term in terms if isinstance(term, ShowTrait) and term.zone]
        return frozenset(each.type.zone for each in zones if isinstance(each.type, ZoneType))

    @property
    def settings(self) -> dict[str, str]:
        """The options and cards' keys that differ from the file, spelt as `--set` takes them."""
        options = {name: spell(o.value) for name, o in self.options.items() if o.value != o.default}
        return {**options, **self.card_settings}

    def team_of(self, seat: int) -> int:
        return next(number for number, team in enumerate(self.teams) if seat in team)

    def known_to(self, state: State) -> SeenBy:
        return self.privacy.state.get(state.span, SeenBy.EVERYONE)
