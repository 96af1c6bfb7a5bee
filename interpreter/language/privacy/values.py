"""The half of the privacy walk that walks expressions: a typed term to its `Sight`."""

from typing import assert_never, cast

from msgspec import Struct, field
from msgspec.structs import replace

from ... import limits
from ...errors import Finding, Findings, Span, problem
from ..model import expressions as ex
from ..model.declarations import Place, SeenBy, Zone
from ..model.rules import Rules
from ..model.statements import Statement, Transfer
from ..model.types import CARDS, PLAYER, SPOT, TEAMS, PlacedType, SetType, ZoneType
from .effects import Effects
from .sights import ACTIVE, DEALT_IN, EVERYONE, Exit, Name, OwnerOf, Revealed, Secret, Secrets, Sight, blend

PRIVATE_ANSWER, EARLIER_ANSWER = "a private answer", "an earlier private answer"
PICKED = "the card at this place"
_CURES = {
    "what is shown of a card": "besides the card, use only what those who are shown it know already",
    "a zone's note": "use only 'cards' and what is public",
    "a note on state": "use only what is public, or delete the note",
    "a zone's order": "use only 'card', 'cards' and what is public",
}
_FROM_ITS_PARTS = (
    ex.Unknown, ex.SeatName, ex.CardList, ex.Offered, ex.Absolute, ex.Not, ex.TraitOf, ex.NumberOf, ex.FaceUp,
    ex.Sum, ex.Product, ex.Extreme, ex.Top, ex.AsMany, ex.ClassOf, ex.Describe, ex.Has, ex.HasAll, ex.Why,
    ex.Leftovers, ex.Chained, ex.Arithmetic, ex.Quotient, ex.Compare, ex.Logic, ex.Range, ex.PlaceIn, ex.Runs,
    ex.Shared, ex.HighestFew, ex.EndCards, ex.Foremost, ex.Subsets, ex.Choose, ex.Listed, ex.Template,
    ex.CardAt, ex.CardKinds, ex.SameWord,
)  # fmt: skip
"""These terms read nothing themselves, and have all the secrets of their parts."""


class Walk(Struct):
    """What all the values and steps of a game share."""

    rules: Rules
    findings: Findings = field(default_factory=Findings)
    state: dict[Span, SeenBy] = field(default_factory=dict)
    picks: set[Span] = field(default_factory=set)
    disclosures: set[Span] = field(default_factory=set)
    hidden_offers: set[Span] = field(default_factory=set)
    hidden_keys: set[Span] = field(default_factory=set)
    maybe_me: set[tuple[str, int]] = field(default_factory=set)
    depths: dict[Span, int] = field(default_factory=dict)
    """These become the game's `Privacy`."""
    causes: dict[str, tuple[Span, Secret]] = field(default_factory=dict)
    """For hidden state, by a secret's name for it: the step that first set it, and from what."""
    telling: list[Finding] = field(default_factory=list)
    """Warnings of steps that tell of a private answer, which count if a question follows."""
    hides_carried: bool = True
    carried: dict[Span, SeenBy] = field(default_factory=dict)
    """State that carries over and has been set from something hidden. It is hidden if a question follows."""
    effects: dict[Statement, Effects] = field(default_factory=dict)
    results: dict[Name, Sight] = field(default_factory=dict)
    outcomes: dict[Name, list[Exit]] = field(default_factory=dict)
    groups: dict[ex.Term, ex.Local] = field(default_factory=dict)
    """A name for the group that each loop took at its start."""
    on_show: frozenset[Name] = frozenset()
    """An `OnShow` for each piece of state that the hand may have shown by now."""
    in_strategy: bool = False
    unsure: bool = False
    """Whether a step has been passed that was reported as wrong, and might have shown anything."""
    work: int = 0

    def spend(self, work: int, term: ex.Term) -> None:
        self.work += work
        if self.work > limits.VISIBILITY_WORK:
            message = f"following the hidden cards passes the limit of {limits.VISIBILITY_WORK:,} steps here"
            raise problem("too-large", term.span.first_line(), message, "use fewer loops inside one another")

    def argument(self, word: str, at: int, local: ex.Local, me: ex.Local) -> Sight:
        """A move's argument as its player weighs it. Of a card by its place, they know just the place."""
        if isinstance(local.type, PlacedType):
            return Sight(frozenset({Secret(None, PICKED, local.declared or self.rules.moves[word].span)}))
        return Sight() if (word, at) in self.maybe_me or local.type != PLAYER else Sight().besides(me)

    def refuse(self, span: Span, message: str, hint: str, **related: Span) -> None:
        self.findings.add(problem("hidden", span, message, hint, **related))


class Values(Struct):
    """Walks the expressions of one value or step."""

    walk: Walk
    shown: Revealed = frozenset()
    locals: dict[ex.Local, Sight] = field(default_factory=dict)
    subject: ex.Expression | None = None
    """Who is being asked or shown, if they have no name. The same expression means them again."""

    def require(self, term: ex.Expression, viewer: Name, reader: str, who: str = "me") -> Secrets:
        """Refuses the term if it has secrets that are not the viewer's, and gives all that it has."""
        secrets = self.value(term).secrets
        hidden = [s for s in secrets if s.owner is None or s.owner != viewer]
        if not hidden or (self.walk.unsure and reader == "narration"):
            return secrets
        secret = min(hidden, key=lambda s: (s.span.source.name, s.span.start, s.place))
        whom = "its player" if viewer else "some players"
        message = f"{reader} may not read {secret.place} here, which is hidden from {whom}"
        hint = _CURES.get(reader) or self.cure(secret, term, who if viewer else "")
        step, cause = self.walk.causes.get(secret.place, (None, None))
        if step and cause and (cause.place == PRIVATE_ANSWER or step.builds_on(term.span)):
            message = f"this sets {secret.place} by {cause.place}, and {reader} would then give that away"
            if cause.place == PRIVATE_ANSWER:
                later = "'show' it before it is told" if reader == "narration" else "read it with 'known_to'"
                hint = f"drop 'privately' from the question, do this in one that is not private, or {later}"
                self.walk.refuse(step, message, hint, asked_privately=cause.span, it_is_read=secret.span)
            else:
                hint = "'show' the cards before this, or let it depend only on what is public"
                self.walk.refuse(step, message, hint, hidden_here=cause.span, it_is_read=secret.span)
        else:
            related = {"it_is_set": step} if step else {}
            if term.span.holds(secret.span):
                self.walk.refuse(secret.span, message, hint, **related)
            else:
                self.walk.refuse(term.span, message, hint, it_is_read=secret.span, **related)
        return secrets

    def cure(self, secret: Secret, term: ex.Expression, who: str) -> str:
        """How the player `who`, or else everyone, may come to read it."""
        rules, text = self.walk.rules, secret.span.text
        if secret.place == PICKED or text.endswith("by place"):
            kinds = f"could_be({who + ', ' if who else ''}card)"
            return f"write '{kinds}' for the kinds that the card may be, or go by its 'place'"
        it = text if term.span.holds(secret.span) and not text.startswith("known_to") else "..."
        place = next((place for place in rules.places[1:] if secret.place == f"'{place.name}'"), None)
        if not place:
            return "read only what is public" + " or that player's own, and counts of cards" * bool(who)
        known, shown = f"'known_to({who}, {it})'", f"'show {it}' before this"
        if not isinstance(place, Zone):
            shown = f"'show {it.rpartition('[')[0]}' before this" if it.endswith("]") else shown
            later = f"'show' it after the step that sets it, and read it as {known}"
            return f"something hidden decides it: {later if who else 'write ' + shown}"
        moves = (step for step in ex.within(*rules.phases.values()) if isinstance(step, Transfer))
        lies_open = any(move.face_up and zone_named(move.target) is place for move in moves)
        first = f"'face_up({it})' for the cards that lie face up, or " * lies_open
        return f"write {first}" + (f"{known} for the cards that this player has seen" if who else shown)

    def all(self, *terms: ex.Expression | None) -> Sight:
        """Stands for something that is worked out from these."""
        return blend(map(self.value, filter(None, terms)))

    def value(self, term: ex.Expression) -> Sight:
        self.walk.spend(1, term)
        if self.subject and same(term, self.subject):
            return Sight(who=self.subject)
        match term:
            case ex.Constant():
                return self.constant(term)
            case ex.ReadLocal():
                return self.local(term)
            case ex.ReadState():
                return self.state(term)
            case ex.PlaceName():
                whose = term.owner
                return self.value(whose) if whose and isinstance(term.place, Zone) else self.all(whose)
            case ex.Contents():
                return self.contents(term)
            case ex.ByPlace():
                cards = self.contents(term)  # Nobody follows the places of a zone that no rule picks from.
                return cards if zone_named(term.of) in self.walk.rules.by_place else blend([cards])
            case ex.PlaceOf() | ex.CouldBe():
                return self.of_a_place(term)
            case ex.Row():
                owner = self.value(term.owner) if term.owner else Sight(who=term.zone)
                return replace(owner, holder=owner.who)
            case ex.InRow():
                return _part_of(self.value(term.of), self.value(term.number))
            case ex.TableFact():
                within = frozenset({DEALT_IN} if term.name == ACTIVE else ())
                return Sight() if term.name == "hand_number" else Sight(who=term.name, within=within)
            case ex.OwnFact():
                return self.own_fact(term)
            case ex.TeamFact():
                of = self.value(term.of)
                return replace(blend([of]), holder=of.who if term.name == "team" else None)
            case ex.Apply():
                return self.result(term)
            case ex.Filter() | ex.Best() | ex.Each():
                return self.over_items(term)
            case ex.Ranked():
                return self.ranked(term)
            case ex.TableValue(table=table):
                return blend([self.locals[table.card], *(self.all(*row.values) for row in table.rows)])
            case ex.Count() | ex.Exists():
                size = self.value(term.of).size
                return Sight(size, size)
            case ex.Joined():
                a, b = self.value(term.left), self.value(term.right)
                return replace(blend([a, b]), size=a.size | b.size) if term.type == CARDS else blend([a, b])
            case ex.Single() | ex.Somewhere():
                return self.value(term.of)
            case ex.Rotated():
                group = self.value(term.of)
                return replace(group, secrets=group.secrets | self.value(term.start).secrets)
            case ex.First(type=PlacedType()):
                return self.value(term.of)
            case ex.First() | ex.Gather():
                return _part_of(self.value(term.of))
            case ex.Without():
                taken = self.value(term.right)
                return _part_of(self.value(term.left), taken).besides(taken.who)
            case ex.KnownTo():
                return self.known_to(term)
            case ex.Chance():
                if not self.walk.in_strategy:
                    hint = "in the rules, luck comes from the cards, or from a die: 'roll(6)'"
                    self.walk.findings.add(
                        problem("wrong-type", term.span, "only a strategy may use 'chance'", hint)
                    )
                return self.all(term.of)
            case ex.LeftOf():
                player = self.value(term.of)
                neighbour = blend([player, self.value(term.seats)])
                return neighbour.besides(player.who) if self.stays_apart(term.seats) else neighbour
            case _ if isinstance(term, _FROM_ITS_PARTS):
                return self.all(*cast("tuple[ex.Expression, ...]", term.parts))
        assert_never(term)

    def constant(self, term: ex.Constant) -> Sight:
        if term.type == TEAMS and term.value:
            return Sight(who=EVERYONE)
        if isinstance(term.type, SetType) and term.value == (1 << self.walk.rules.players) - 1:
            return Sight(who=EVERYONE)
        return Sight(
            who=(term.type, term.value) if term.type == PLAYER or isinstance(term.type, SetType) else None
        )

    def state(self, term: ex.ReadState) -> Sight:
        owner = self.value(term.owner) if term.owner else Sight()
        which = blend([owner, self.all(term.key)])
        if (seen_by := self.walk.state.get(term.state.span)) and term.state not in self.shown_of(owner):
            secrets = which.secrets | {_secret(term.state, seen_by, owner, term)}
            return Sight(secrets, secrets)
        if term.owner or term.key:
            return which
        return Sight(who=term.state, holder=OwnerOf(term.state) if term.type == SPOT else None)

    def contents(self, term: ex.Contents | ex.ByPlace) -> Sight:
        owner, zone = self.value(term.of), zone_named(term.of)
        if not zone or zone.seen_by == SeenBy.EVERYONE or zone in self.shown_of(owner):
            return blend([owner])
        return Sight(owner.secrets | {_secret(zone, zone.seen_by, owner, term)}, owner.secrets)

    def known_to(self, term: ex.KnownTo) -> Sight:
        player, what = self.value(term.left), term.right
        owner = self.all(what.owner, what.key) if isinstance(what, ex.ReadState) else self.all(what)
        place = what.state if isinstance(what, ex.ReadState) else zone_named(what)
        secret = Secret(player.who, f"'{place and place.name}'", term.span)
        secrets = player.secrets | owner.secrets | {secret}
        return Sight(secrets, secrets)

    def of_a_place(self, term: ex.PlaceOf | ex.CouldBe) -> Sight:
        """These go by which place is meant, and not by the card that lies there."""
        secrets = self.value(term.of).size
        if isinstance(term, ex.CouldBe) and term.player:
            player = self.value(term.player)
            secrets |= player.secrets | {Secret(player.who, "what a player has been shown", term.span)}
        return Sight(secrets, secrets)

    def stays_apart(self, seats: ex.Expression) -> bool:
        """Whether so many seats lead to another player, for any number of players and any options."""
        match seats:
            case ex.Arithmetic(op="-", left=ex.Constant(value=0)) if seats.left.span == seats.right.span:
                return self.stays_apart(seats.right)
            case ex.Constant() if seats.span.text not in self.walk.rules.options:
                return 0 < seats.value < self.walk.rules.seats.min
        return False

    def left_out(self, test: ex.Expression, local: ex.Local) -> Name:
        """The player whom a condition rules out from its start, as `q != me and ...` does."""
        match test:
            case ex.Logic(op="and"):
                return self.left_out(test.left, local)
            case ex.Compare(op="!=") if local.type == PLAYER:
                for one, other in ((test.left, test.right), (test.right, test.left)):
                    if isinstance(one, ex.ReadLocal) and one.local is local:
                        return self.value(other).who
        return None

    def own_fact(self, term: ex.OwnFact) -> Sight:
        owner = self.value(term.of)
        if term.name == "spots":
            return replace(owner, holder=owner.who)
        return replace(blend([owner]), who=owner.holder if term.name == "owner" else None)

    def over_items(self, term: ex.Filter | ex.Best | ex.Each) -> Sight:
        source = self.value(term.source)
        self.locals[term.local] = source.member(term.local)
        if isinstance(term, ex.Filter):
            source = source.besides(self.left_out(term.inside, term.local))
            self.locals[term.local] = source.member(term.local)
        inner = self.value(term.inside).secrets
        del self.locals[term.local]
        if isinstance(term, ex.Each):
            return Sight(source.size | inner, source.size)
        return replace(source.member(), secrets=source.secrets | inner, size=source.size | inner)

    def ranked(self, term: ex.Ranked) -> Sight:
        for let in term.lets:
            self.locals[let.local] = self.value(let.value)
        alternatives = self.value(term.alternatives) if term.alternatives else Sight()
        if term.local:
            self.locals[term.local] = alternatives.member()
        return blend([alternatives, *(self.all(c.condition, c.says, *c.keys) for c in term.classes)])

    def shown_of(self, owner: Sight) -> set[Place]:
        names = owner.names | {EVERYONE}
        return {place for name, place in self.shown if name in names}

    def local(self, term: ex.ReadLocal) -> Sight:
        sight = self.locals.get(term.local, Sight())
        if not sight.stale:
            return sight
        message = f"'{term.local.name}' was worked out from hidden cards before the last question"
        hint = "work it out after the question, or make it a value: the search bot deals hidden cards afresh"
        self.walk.refuse(term.span, message, hint)
        return sight.made_public()

    def result(self, call: ex.Apply) -> Sight:
        function = call.function
        args, results = tuple(map(self.value, call.args)), self.walk.results
        key = (function, args, self.shown, self.subject, self.walk.in_strategy)
        if key not in results:
            params = dict(zip(function.params, args, strict=True))
            inner = Values(self.walk, self.shown, params, self.subject)
            results[key] = inner.value(function.body)
        # A secret that was found through another call of this value is blamed on this call's arguments.
        given = {secret: secret for secret in blend(args).secrets}
        return replace(results[key], secrets=frozenset(given.get(s, s) for s in results[key].secrets))


def _secret(place: Place, seen_by: SeenBy, owner: Sight, term: ex.Term) -> Secret:
    seer = {SeenBy.OWNER: owner.player, SeenBy.OTHERS: owner.stranger}.get(seen_by)
    return Secret(seer, f"'{place.name}'", term.span)


def zone_named(term: ex.Expression) -> Zone | None:
    return term.type.zone if isinstance(term.type, ZoneType) else None


def _part_of(group: Sight, *others: Sight) -> Sight:
    return replace(blend([group, *others]), within=group.names, holder=group.holder)


def same(a: object, b: object) -> bool:
    """Whether the two are one expression, written twice."""
    if isinstance(a, ex.Term) and type(a) is type(b):
        return all(same(getattr(a, name), getattr(b, name)) for name in a.__struct_fields__ if name != "span")
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    return a == b
