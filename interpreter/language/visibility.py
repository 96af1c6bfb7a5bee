"""Works out which values come from hidden cards, and refuses rules that would give them away.

The typed rules are walked as if run, with a `Sight` in place of each value. A sight lists the
secrets that the value depends on: each is a hidden place and the player, if any, who may see it.
Players are told apart by the name that holds them, so `p.hand` is fine in a question put to `p`.

A step that the table can watch (a payment, a card moving, a question) is public by its nature, and
so is the branch that leads to it. State that is set from hidden cards in any other way is marked
secret, and the walk is repeated until no more is.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from ..errors import Span, problem
from .terms import Function, Local, Term
from .types import Place

if TYPE_CHECKING:
    from .rules import Rules

_PUBLIC_STEPS = {"ask", "deal", "move", "show", "pay", "split", "out", "win", "say", "score"}
_ALL = "players"


@dataclass(frozen=True)
class Secret:
    owner: object
    name: str
    span: Span = field(compare=False)


Secrets = frozenset[Secret]
Shown = frozenset[tuple[object, Place]]
"""Zones that have been shown to all, by the player or the group that they belong to."""


@dataclass(frozen=True)
class Sight:
    secrets: Secrets = frozenset()
    size: Secrets = frozenset()
    """The secrets that just the number of its members depends on."""
    who: object = None
    """The name by which this player, or exactly this group, is known."""
    within: frozenset[object] = frozenset()
    """The groups that it is known to be part of."""
    stale: bool = False
    """Whether a question has been asked since this was worked out from hidden cards."""


def _blend(*sights: Sight) -> Sight:
    secrets = frozenset[Secret]().union(*(sight.secrets for sight in sights))
    return Sight(secrets, secrets)


@cache
def _contains(term: Term, ops: frozenset[str]) -> bool:
    inner = [*term.args, *([term.data.body] if term.op == "call" else [])]
    return term.op in ops or any(_contains(part, ops) for part in inner)


def check_visibility(rules: Rules) -> dict[Place, str]:
    walk = _Walk(rules)
    while True:
        before = dict(walk.secret_state)
        walk.everything()
        if walk.secret_state == before:
            _contains.cache_clear()
            return before


class _Walk:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.secret_state: dict[Place, str] = {}
        self.shown: Shown = frozenset()
        self.branch: Secrets = frozenset()
        """The secrets that decided whether the current step runs at all."""
        self.locals: dict[Local, Sight] = {}
        self.in_strategy = False
        self.calls: dict[object, tuple[Sight, Shown]] = {}

    def everything(self) -> None:
        rules = self.rules
        self.calls.clear()
        for phase in rules.phases.values():
            self.step(phase)
        self.shown = frozenset()
        for term in (rules.ends_when, rules.dealt_in.body, *rules.metrics.values()):
            self.value(term)
        for note in rules.zone_notes.values():
            self.require(note.body, None, "a zone's note", "use only 'cards' and what is public")
        for kind, functions in (("a move's note", rules.move_notes), ("a strategy", rules.strategies)):
            self.in_strategy = functions is rules.strategies
            for function in functions.values():
                me = function.params[0]
                self.locals = {me: Sight(who=me)}
                for part in function.body.args:
                    self.require(
                        part,
                        me,
                        kind,
                        "read only what 'me' holds, face_up(...) cards, counts and public state",
                    )
        self.in_strategy = False

    def require(self, term: Term, viewer: object, reader: str, hint: str) -> None:
        hidden = [s for s in self.value(term).secrets if s.owner is None or s.owner != viewer]
        if hidden:
            secret = min(hidden, key=lambda s: (s.span.source.name, s.span.start))
            inside = (
                secret.span.source is term.span.source
                and term.span.start <= secret.span.start < term.span.end
            )
            whom = "its player" if viewer else "some players"
            message = f"{reader} may not read '{secret.name}' here, which is hidden from {whom}"
            related = {} if inside else {"it_is_read": secret.span}
            self.rules.names.findings.add(
                problem("hidden", secret.span if inside else term.span, message, hint, **related)
            )

    def value(self, term: Term) -> Sight:
        match term.op:
            case "local":
                return self.local(term)
            case "call":
                return self.call(term)
            case "filter" | "best" | "map":
                source = self.value(term.args[0])
                self.bind(term.data, source)
                inner = self.value(term.args[1])
                if term.op == "map":
                    return Sight(source.size | inner.secrets, source.size)
                return Sight(
                    source.secrets | inner.secrets, source.size | inner.secrets, within=source.within
                )
            case "let":
                self.step(term)
                return Sight()
            case "ranking" | "table":
                parts = [self.value(arg) for arg in term.args[:2]]
                if term.op == "ranking" and term.data:
                    self.bind(term.data, parts[1])
                return _blend(*parts, *map(self.value, term.args[2:]), self.locals.get(term.data, Sight()))
        args = [self.value(arg) for arg in term.args]
        match term.op:
            case "contents":
                place, zone = term.args[0].type.of, args[0]
                groups = {zone.who, *zone.within, _ALL}
                if place.seen_by == "everyone" or any((group, place) in self.shown for group in groups):
                    return _blend(zone)
                return Sight(zone.secrets | {self.secret(place.seen_by, place, zone, term)}, zone.secrets)
            case "state" if term.data in self.secret_state:
                owner = args[0] if args else Sight()
                return _blend(
                    owner,
                    Sight(frozenset({self.secret(self.secret_state[term.data], term.data, owner, term)})),
                )
            case "state" if not args:
                return Sight(who=term.data)
            case "active":
                return Sight(who="active", within=frozenset({"active"}))
            case "const" if term.type.kind in ("player", "set"):
                everyone = term.type.kind == "set" and term.data == (1 << self.rules.players) - 1
                return Sight(who=_ALL if everyone else (term.type, term.data))
            case "zone" | "owner" | "spots" if args:
                return args[0]
            case "count" | "any":
                return Sight(args[0].size, args[0].size)
            case "union" if term.type.kind == "cards":
                return Sight(_blend(*args).secrets, args[0].size | args[1].size)
            case "without" | "rotate" | "first" | "gather":
                return replace(_blend(*args), within=args[0].within)
            case "chance" if not self.in_strategy:
                hint = "in the rules themselves, luck comes from the cards"
                self.rules.names.findings.add(
                    problem("wrong-type", term.span, "only a strategy may use 'chance'", hint)
                )
        return _blend(*args)

    def secret(self, seen_by: str, place: Place, owner: Sight, term: Term) -> Secret:
        return Secret(owner.who if seen_by == "owner" else None, place.name, term.span)

    def bind(self, local: Local, source: Sight) -> None:
        """Name the members of a group. One of a player's spots counts as that player."""
        spots_of_one = local.type.kind == "spot" and source.who is not None
        self.locals[local] = Sight(
            source.secrets, source.secrets, source.who if spots_of_one else local, source.within
        )

    def hold(self, local: Local, sight: Sight) -> Sight:
        """`sight` as held under a name, by which it is known if it has no other."""
        if local.type.kind not in ("player", "spot", "set") or (sight.who and not local.assignable):
            return sight
        return replace(sight, who=local, within=sight.within | {local})

    def local(self, term: Term) -> Sight:
        sight = self.locals.get(term.data, Sight())
        if sight.stale:
            message = f"'{term.data.name}' was worked out from hidden cards before the last question"
            hint = (
                "work it out again after the question, or make it a value: a search bot redeals hidden cards"
            )
            self.rules.names.findings.add(problem("hidden", term.span, message, hint))
        return replace(sight, stale=False)

    def call(self, term: Term) -> Sight:
        function: Function = term.data
        args = tuple(self.hold(p, self.value(arg)) for p, arg in zip(function.params, term.args, strict=True))
        key = (function, args, self.shown, self.branch, self.in_strategy)
        if key not in self.calls:
            outer, self.locals = self.locals, dict(zip(function.params, args, strict=True))
            result = Sight()
            if function.body.type.kind == "step":
                self.step(function.body)
            else:
                result = self.value(function.body)
            self.calls[key], self.locals = (result, self.shown), outer
        result, self.shown = self.calls[key]
        # A secret found through another call of the same function is blamed on this call's arguments.
        fresh = {secret: secret for arg in args for secret in arg.secrets}
        return replace(result, secrets=frozenset(fresh.get(secret, secret) for secret in result.secrets))

    def under(self, secrets: Secrets, *steps: Term) -> None:
        """Walk steps that run or not according to `secrets`."""
        outer = self.branch
        public = any(_contains(step, frozenset(_PUBLIC_STEPS)) for step in steps)
        self.branch = outer if public else outer | secrets
        for step in steps:
            self.step(step)
        self.branch = outer

    def either(self, secrets: Secrets, branches: list[Term]) -> None:
        before, after = self.shown, []
        for branch in branches:
            self.shown = before
            self.under(secrets, branch)
            after.append(self.shown)
        self.shown = frozenset.intersection(*after)

    def step(self, term: Term) -> None:
        args = term.args
        match term.op:
            case "block" | "probe":
                self.block(args)
            case "if":
                secrets = self.value(args[0]).secrets
                public = _contains(term, frozenset(_PUBLIC_STEPS))
                self.either(frozenset() if public else secrets, list(args[1:]))
            case "for" | "while":
                self.loop(term)
            case "ask":
                self.ask(term)
            case "let":
                self.locals[term.data] = self.hold(term.data, self.value(args[0]))
            case "assign":
                self.assign(*args)
            case "call":
                self.call(term)
                if _contains(term, frozenset({"ask"})):
                    self.question_passes()
            case "say":
                self.require(args[0], None, "narration", "'show' the cards first")
            case "show":
                zone = self.value(args[0])
                if not args[1] and not args[0].unknown and (zone.who or args[0].type.of.per == "table"):
                    self.shown |= {(zone.who, args[0].type.of)}
                self.require(args[2], None, "narration", "'show' the cards first, to everyone")
            case _:
                for arg in args:
                    self.value(arg)
                if term.op in ("deal", "move") and not term.data:
                    self.shown = frozenset(fact for fact in self.shown if fact[1] is not args[-1].type.of)

    def block(self, steps: tuple[Term, ...]) -> None:
        outer = self.branch
        for i, step in enumerate(steps):
            self.step(step)
            may_leave = step.op == "if" and _contains(step, frozenset({"stop", "end"}))
            if may_leave and not any(_contains(s, frozenset(_PUBLIC_STEPS)) for s in steps[i:]):
                self.branch |= self.value(step.args[0]).secrets
        self.branch = outer

    def loop(self, term: Term) -> None:
        source, body = term.args
        before = self.shown
        while True:
            locals, shown = dict(self.locals), self.shown
            sight = self.value(source)
            if term.op == "for":
                self.bind(term.data, sight)
                if term.data.type.kind != "card":  # Whose turn it is can be seen.
                    self.locals[term.data] = replace(
                        self.locals[term.data], secrets=frozenset(), size=frozenset()
                    )
                elif sight.secrets and _contains(body, frozenset({"ask"})):
                    message = "this loop would carry hidden cards past a question"
                    hint = "let the question offer them, as in 'discard card in p.hand'"
                    self.rules.names.findings.add(problem("hidden", source.span, message, hint))
            self.under(sight.size, body)
            for_each = {place for who, place in self.shown if who is term.data and who}
            self.shown &= shown
            self.locals = {local: self.locals[local] for local in locals}
            if (self.locals, self.shown) == (locals, shown):
                break
        if sight.who and not _contains(body, frozenset({"stop", "end"})):
            self.shown = self.shown & before | {(sight.who, place) for place in for_each}
            if for_each and source.op == "local":  # Having all shown, they are known to all.
                self.locals[source.data] = Sight(who=sight.who, within=sight.within)

    def ask(self, term: Term) -> None:
        player, answers = self.value(term.args[0]), [answer for answer in term.args[1:] if not answer.unknown]
        hint = "offer moves by what the player can see; name the player with 'let' if it is worked out here"
        for answer in answers:
            for part in answer.args[:2]:
                self.require(part, player.who, "a move's condition", hint)
        self.question_passes()
        private = frozenset({Secret(player.who, "a private answer", term.span)} if term.data else ())
        for answer in answers:
            if local := answer.data[1]:
                self.locals[local] = self.hold(local, Sight(private, private))
        outer, self.branch = self.branch, self.branch | private
        self.either(private, [answer.args[2] for answer in answers] or [term.args[0]])
        self.branch = outer

    def question_passes(self) -> None:
        for local, sight in self.locals.items():
            if sight.secrets and local.type.kind not in ("player", "spot", "zone", "pot"):
                self.locals[local] = replace(sight, stale=True)

    def assign(self, place: Term, value: Term) -> None:
        sight = self.value(value)
        secrets = sight.secrets | self.branch
        if place.op == "local":
            old = self.locals.get(place.data, Sight())
            held = Sight(
                old.secrets | secrets, old.size | sight.size | self.branch, within=old.within & sight.within
            )
            self.locals[place.data] = self.hold(place.data, held)
            self.shown = frozenset(
                f for f in self.shown if f[0] is not place.data or place.data in sight.within
            )
        elif place.op == "state" and not place.data.carries_over:
            owner = self.value(place.args[0]) if place.args else Sight()
            if secrets := secrets | owner.secrets:
                own = owner.who is not None and all(secret.owner == owner.who for secret in secrets)
                known = self.secret_state.get(place.data, "owner")
                self.secret_state[place.data] = known if own else "nobody"
