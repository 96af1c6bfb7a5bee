"""The half of the visibility check that walks expressions: a typed term to its `Sight`."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from .. import limits
from ..errors import Span, problem
from .sights import (
    ACTIVE,
    EVERYONE,
    WINNERS,
    Exit,
    Name,
    OwnerOf,
    Privacy,
    Secret,
    Shown,
    Sight,
    blend,
    same,
)
from .terms import Function, Local, Term
from .types import Place

if TYPE_CHECKING:
    from .rules import Rules

_CURES = {
    "narration": "'show' the cards to everyone first, or tell only of face_up(...) cards",
    "a move's condition": "offer moves by what that player can see: their own cards, and what is public",
    "a move's note": "read only what 'me' holds, face_up(...) cards, counts and public state",
    "a strategy": "read only what 'me' holds, face_up(...) cards, counts and public state",
    "a zone's note": "use only 'cards' and what is public",
}


@dataclass
class Walk:
    """What all the values and steps of a game share."""

    rules: Rules
    privacy: Privacy = field(default_factory=Privacy)
    results: dict[Name, Sight] = field(default_factory=dict)
    outcomes: dict[Name, list[Exit]] = field(default_factory=dict)
    groups: dict[Term, Local] = field(default_factory=dict)
    """A name for the group that each loop took at its start."""
    in_strategy: bool = False
    unsure: bool = False
    """Whether a step has been passed that was reported as wrong, and might have shown anything."""
    work: int = 0

    def spend(self, work: int, term: Term) -> None:
        self.work += work
        if self.work > limits.VISIBILITY_WORK:
            message = f"following the hidden cards passes the limit of {limits.VISIBILITY_WORK:,} steps here"
            raise problem("too-large", term.span.first_line(), message, "use fewer loops inside one another")

    def refuse(self, span: Span, message: str, hint: str, **related: Span) -> None:
        self.rules.names.findings.add(problem("hidden", span, message, hint, **related))


@dataclass
class Values:
    """Walks the expressions of one value or step."""

    walk: Walk
    shown: Shown = frozenset()
    locals: dict[Local, Sight] = field(default_factory=dict)
    subject: Term | None = None
    """Who is being asked or shown, if they have no name. The same expression means them again."""

    def require(self, term: Term, viewer: Name, reader: str) -> None:
        hidden = [s for s in self.value(term).secrets if s.owner is None or s.owner != viewer]
        if not hidden or (self.walk.unsure and reader == "narration"):
            return
        secret = min(hidden, key=lambda s: (s.span.source.name, s.span.start, s.place))
        whom = "its player" if viewer else "some players"
        message = f"{reader} may not read {secret.place} here, which is hidden from {whom}"
        hint = _CURES[reader]
        if term.span.holds(secret.span):
            self.walk.refuse(secret.span, message, hint)
        else:
            self.walk.refuse(term.span, message, hint, it_is_read=secret.span)

    def value(self, term: Term) -> Sight:
        self.walk.spend(1, term)
        if self.subject and same(term, self.subject):
            return Sight(who=self.subject)
        match term.op:
            case "local":
                return self.local(term)
            case "call":
                return self.result(term)
            case "filter" | "best" | "map":
                source = self.value(term.args[0])
                self.locals[term.data] = source.member()
                inner = self.value(term.args[1]).secrets
                del self.locals[term.data]
                if term.op == "map":
                    return Sight(source.size | inner, source.size)
                return replace(source.member(), secrets=source.secrets | inner, size=source.size | inner)
            case "let":
                self.locals[term.data] = self.value(term.args[0])
                return Sight()
            case "ranking":
                _, alternatives = map(self.value, term.args[:2])
                self.locals[term.data] = alternatives.member()
                return blend([alternatives, *map(self.value, term.args[2:])])
            case "table":
                return blend([self.locals[term.data], *map(self.value, term.args)])
        return self.operation(term, [self.value(arg) for arg in term.args])

    def operation(self, term: Term, args: list[Sight]) -> Sight:
        first = args[0] if args else Sight()
        match term.op:
            case "contents":
                place = term.args[0].type.of
                if place.seen_by == "everyone" or place in self.shown_of(first):
                    return blend(args)
                return Sight(first.secrets | {_secret(place, place.seen_by, first, term)}, first.secrets)
            case "state" if seen_by := self.walk.privacy.state.get(term.data.span):
                secrets = first.secrets | {_secret(term.data, seen_by, first, term)}
                return Sight(secrets, secrets)
            case "state" if not args:
                return Sight(who=term.data, holder=OwnerOf(term.data) if term.type.kind == "spot" else None)
            case "active" | "winners":
                return Sight(who=ACTIVE if term.op == "active" else WINNERS)
            case "const" if term.type.kind in ("player", "set"):
                everyone = term.type.kind == "set" and term.data == (1 << self.walk.rules.players) - 1
                return Sight(who=EVERYONE if everyone else (term.type, term.data))
            case "zone":
                return first
            case "spots":
                return replace(first, holder=first.who)
            case "owner":
                return replace(blend(args), who=first.holder)
            case "count" | "any":
                return Sight(first.size, first.size)
            case "union" if term.type.kind == "cards":
                return replace(blend(args), size=first.size | args[1].size)
            case "rotate" | "single":
                return replace(first, secrets=blend(args).secrets)
            case "without" | "first" | "gather":
                return replace(blend(args), within=first.names, holder=first.holder)
            case "chance" if not self.walk.in_strategy:
                message, hint = "only a strategy may use 'chance'", "in the rules, luck comes from the cards"
                self.walk.rules.names.findings.add(problem("wrong-type", term.span, message, hint))
        return blend(args)

    def shown_of(self, owner: Sight) -> set[Place]:
        names = owner.names | {EVERYONE}
        return {place for name, place in self.shown if name in names}

    def local(self, term: Term) -> Sight:
        sight = self.locals.get(term.data, Sight())
        if not sight.stale:
            return sight
        message = f"'{term.data.name}' was worked out from hidden cards before the last question"
        hint = "work it out after the question, or make it a value: the search bot deals hidden cards afresh"
        self.walk.refuse(term.span, message, hint)
        return sight.made_public()

    def result(self, call: Term) -> Sight:
        function: Function = call.data
        args, results = tuple(map(self.value, call.args)), self.walk.results
        key = (function, args, self.shown, self.subject, self.walk.in_strategy)
        if key not in results:
            params = dict(zip(function.params, args, strict=True))
            inner = Values(self.walk, self.shown, params, self.subject)
            results[key] = inner.value(function.body)
        # A secret that was found through another call of this value is blamed on this call's arguments.
        given = {secret: secret for secret in blend(args).secrets}
        return replace(results[key], secrets=frozenset(given.get(s, s) for s in results[key].secrets))


def _secret(place: Place, seen_by: str, owner: Sight, term: Term) -> Secret:
    return Secret(owner.player if seen_by == "owner" else None, f"'{place.name}'", term.span)
