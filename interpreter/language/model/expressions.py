"""The typed tree of an expression, which the checker makes and the privacy walk and the lowering read.

Every walk is a `match` over `Expression` that ends in `assert_never`, so mypy lists what a new kind needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Generic, Literal, TypeVar

from msgspec.structs import astuple

from ...errors import Span
from ...frozen import Frozen
from .declarations import Pot, State, Vocabulary, Zone
from .types import UNKNOWN, Type


class Term(Frozen, eq=False):
    """Any node of the tree."""

    span: Span

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        """The terms just inside this one."""
        fields: list[object] = []
        for field in astuple(self):
            fields += field if type(field) is tuple else (field,)
        return tuple([part for part in fields if isinstance(part, Term)])

    def inner(self) -> Iterator[Term]:
        """The term's parts, and the body of a function that it calls."""
        function = getattr(self, "function", None)
        return iter((*self.parts, function.body) if function else self.parts)

    @cached_property
    def size(self) -> int:
        return 1 + sum(term.size for term in self.inner())

    @cached_property
    def depth(self) -> int:
        return 1 + max([0] + [term.depth for term in self.inner()])


def within(*terms: Term) -> list[Term]:
    """These terms, and all that is inside them or that they call, each once."""
    found, ahead = dict[Term, None](), list(terms)
    while ahead:
        if (term := ahead.pop()) not in found:
            found[term] = None
            ahead += [*term.inner()][::-1]
    return list(found)


def written_in(term: Term) -> Iterator[Term]:
    """A term and all that is inside it, but not what it calls."""
    yield term
    for part in term.parts:
        yield from written_in(part)


class Local(Frozen, eq=False):
    name: str
    type: Type
    assignable: bool = False
    given: Span | None = None
    """For a parameter, the argument that gave it its type."""
    declared: Span | None = None
    """Where a file brings the local in. The language's own, such as `me`, have no place."""


Body = TypeVar("Body", bound=Term, covariant=True)


class Function(Frozen, Generic[Body], eq=False):
    """A value, ranking, step or phase, checked for one combination of argument types."""

    name: str
    params: tuple[Local, ...]
    body: Body


class Typed(Term):
    type: Type

    @property
    def unknown(self) -> bool:
        return self.type == UNKNOWN


class Unary(Typed):
    of: Expression


class Binary(Typed):
    left: Expression
    right: Expression


class OverItems(Typed):
    """Works `inside` out with `local` standing for each item of `source`."""

    source: Expression
    local: Local
    inside: Expression


# ---------------------------------------------------------------- names


class Unknown(Typed):
    """An expression or a step that has been reported as wrong, or that a library leaves to its game."""

    type: Type = UNKNOWN


class Constant(Typed):
    value: int


class ReadLocal(Typed):
    local: Local


class ReadState(Typed):
    state: State
    owner: Expression | None = None
    key: Expression | None = None
    """The word in square brackets, for state with a `for_each`. Only a `show` of all of it has none."""


class PlaceName(Typed):
    place: Zone | Pot
    owner: Expression | None = None


class Row(Typed):
    """The set of an owner's zones of this name."""

    zone: Zone
    owner: Expression | None = None


class InRow(Unary):
    """The zone at this place, from 1, in the row `of`."""

    number: Expression


class Somewhere(Unary):
    """A zone of a row, which may not be none here."""


class TableFact(Typed):
    name: Literal["dealt_in", "active", "winners", "hand_number"]


class OwnFact(Unary):
    """A built-in member of a player; or, for `owner`, of a spot."""

    name: Literal["chips", "score", "gain", "starting_chips", "spots", "owner"]


class TeamFact(Unary):
    """A player's team or partner; or the `players` of a team, or of several."""

    name: Literal["team", "partner", "players"]


class SeatName(Typed):
    """P1, P2 and so on, which only examples have."""

    seat: int


class Apply(Typed):
    function: Function[Expression]
    args: tuple[Expression, ...]


class Contents(Unary):
    """A zone's cards, or a pot's chips."""


# ---------------------------------------------------------------- numbers, conditions, players and traits


class Arithmetic(Binary):
    op: Literal["+", "-", "*", "//", "mod", "^", "min", "max"]


class Quotient(Binary):
    """`left // right`, with `left` scaled up to leave decimals."""

    as_written: tuple[Expression, Expression]

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        return self.left, self.right


class Absolute(Unary): ...


class Compare(Binary):
    op: str


class Logic(Binary):
    op: Literal["and", "or"]


class Not(Unary): ...


class Choose(Typed):
    test: Expression
    then: Expression
    otherwise: Expression


class Chance(Unary): ...


class LeftOf(Unary):
    seats: Expression


class TraitOf(Unary):
    trait: Vocabulary


class NumberOf(Unary):
    """The number that a trait's value stands for."""

    trait: Vocabulary


class SameWord(Unary):
    """The word that is spelt alike among the words of this type, or none."""


# ---------------------------------------------------------------- making groups


class CardList(Typed):
    faces: tuple[int, ...]


class CardKinds(Typed):
    """Each card that the deck has, once."""


class Listed(Typed):
    items: tuple[Expression, ...]


class Range(Binary): ...


class Rotated(Unary):
    start: Expression


class Filter(OverItems): ...


class Best(OverItems):
    """All the items for which `inside` is highest."""


class Each(OverItems): ...


class Gather(Unary):
    """A list's items, as cards or as a set. Of a list of groups, all their cards."""


class Single(Unary):
    """The set of one member."""


class Joined(Binary): ...


class Without(Binary):
    one_copy: bool = False
    """Whether each card on the right takes out one card, and not all of its kind."""


class FaceUp(Unary): ...


class KnownTo(Binary):
    """What the player `left` knows of `right`, which is a zone or a piece of state."""


class ByPlace(Unary):
    """Each card of the zone `of`, with its place."""


class CardAt(Unary):
    """A card that has a place, as a card like any other."""

    that_copy: bool = False
    """Whether it is on its way to be moved or shown, and so must still be told from its copies."""


class PlaceOf(Unary): ...


class CouldBe(Unary):
    """Each kind that the card `of` may be, for all that a player has been shown, or else all have."""

    player: Expression | None


class Offered(Typed):
    """In a strategy, the arguments that the waiting question offers for a move."""

    word: str


class Shared(Unary):
    """The values of a trait that at least `count` of the cards have, or else any."""

    trait: Vocabulary
    count: Expression | None = None


class HighestFew(Unary):
    count: Expression


class Runs(Unary):
    length: Expression
    also_lowest: Expression | None


class EndCards(Unary):
    """The first or the last `count` of the cards."""

    count: Expression
    last: bool


class Foremost(Unary):
    """The `count` highest, or lowest, of a list of numbers."""

    count: Expression
    highest: bool


class Subsets(Unary):
    """Each group of `least` to `most` of the cards.

    With a `trait`, they share its value, or else it is `rising` by one at each card while they share `alike`.
    It may be `of` sets of one size instead, and then takes them whole, no two with one value of their trait.
    """

    least: Expression
    most: Expression
    trait: Vocabulary | None = None
    rising: bool = False
    alike: Vocabulary | None = None
    distinct: bool = False
    """Whether copies of a card make no groups of their own. The lowering sets it, for what a move offers."""


class Leftovers(Binary):
    """What is left of the cards on the `left` by each way of taking out some of the groups on the `right`."""


class Chained(Binary):
    """One list of groups, and then another."""


# ---------------------------------------------------------------- making something of a group


class Has(Binary): ...


class HasAll(Binary):
    """A card that is on the `right` twice is needed twice."""


class Count(Unary): ...


class Exists(Unary): ...


class Sum(Unary): ...


class Product(Unary): ...


class Extreme(Unary):
    highest: bool


class First(Unary): ...


class Top(Unary): ...


class PlaceIn(Binary):
    """Where `left` stands in `right`."""


# ---------------------------------------------------------------- card tables, rankings and text


class TableRow(Term):
    faces: frozenset[int]
    form: str
    """`one_value`, `either` or `through`, as the grammar has it."""
    values: tuple[Expression, ...]


class CardTable(Term):
    """A card takes the first row that has it."""

    card: Local
    places: int
    rows: tuple[TableRow, ...]


class TableValue(Typed):
    table: CardTable


class AsMany(Unary):
    """A plain number, packed as one that counts several ways."""


class Let(Term):
    """A statement, and also what a ranking's `with` names."""

    local: Local
    value: Expression


class RankClass(Term):
    condition: Expression
    says: Expression
    keys: tuple[Expression, ...]


class Ranked(Typed):
    """The best rank with `local` standing for each alternative, if there are any. Best classes first."""

    lets: tuple[Let, ...]
    local: Local | None
    alternatives: Expression | None
    classes: tuple[RankClass, ...]


class ClassOf(Unary): ...


class Describe(Unary):
    """A rank in words."""


class Why(Binary): ...


class Template(Typed):
    holes: tuple[Expression, ...]
    around: tuple[str, ...]
    """The text before, between and after the holes."""


Expression = (
    Unknown | Constant | ReadLocal | ReadState | PlaceName | TableFact | OwnFact | SeatName | Apply | Contents
    | Arithmetic | Quotient | Absolute | Compare | Logic | Not | Choose | Chance | LeftOf | TraitOf | NumberOf
    | CardList | Listed | Range | Rotated | Filter | Best | Each | Gather | Single | Joined | Without | FaceUp
    | Offered | Shared | HighestFew | Runs | Has | Count | Exists | Sum | Extreme | First | Top | PlaceIn
    | Row | InRow | Somewhere | EndCards | Foremost | Subsets | Leftovers | Chained | HasAll | Product
    | TableValue | AsMany | Ranked | ClassOf | Describe | Why | Template | SameWord
    | KnownTo | TeamFact | ByPlace | CardAt | PlaceOf | CouldBe | CardKinds
)  # fmt: skip
