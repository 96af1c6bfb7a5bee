"""Works out which values come from hidden cards, and refuses rules that would give them away.

The typed rules are walked as if run, with a `Sight` in place of each value. A sight lists the
secrets that the value depends on: each is a hidden place and the player, if any, who may see it.
So `p.hand` is fine in a question put to `p`, and in narration once it has been shown.

A step that the table can watch (a payment, a card moving, a question) is public by its nature, and
so is the branch that leads to it. State that is set from hidden cards in any other way is marked
secret, and the walk is repeated until no more is.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TYPE_CHECKING

from .. import limits
from ..errors import Span, problem
from .sights import (
    ACTIVE,
    EVERYONE,
    WINNERS,
    Earlier,
    Moment,
    Name,
    OwnerOf,
    Secret,
    Secrets,
    Shown,
    Sight,
    blend,
    effects,
    mentions,
    same,
    watched,
)
from .terms import Function, Local, Term
from .types import STEP, Place

if TYPE_CHECKING:
    from .rules import Rules

_NOTHING: Secrets = frozenset()
_CURES = {
    "narration": "'show' the cards to everyone first, or tell only of face_up(...) cards",
    "a move's condition": "offer moves by what that player can see: their own cards, and what is public",
    "a move's note": "read only what 'me' holds, face_up(...) cards, counts and public state",
    "a strategy": "read only what 'me' holds, face_up(...) cards, counts and public state",
    "a zone's note": "use only 'cards' and what is public",
}


def check_visibility(rules: Rules) -> dict[Place, str]:
    """The secret state, each piece with who may know it: its `owner`, or `nobody`."""
    walk, before = _Walk(rules), None
    with rules.names.findings.collecting():
        while walk.secret_state != before:
            before = dict(walk.secret_state)
            walk.everything()
    effects.cache_clear()
    watched.cache_clear()
    return walk.secret_state


@dataclass(frozen=True)
class _Exit:
    """A `stop` or an `end`: how far it reaches, what held there, and the secrets that led to it."""

    extent: str
    moment: Moment
    secrets: Secrets


@dataclass
class _Walk:
    """What all the values and steps of a game share."""

    rules: Rules
    secret_state: dict[Place, str] = field(default_factory=dict)
    results: dict[Name, Sight] = field(default_factory=dict)
    outcomes: dict[Name, list[_Exit]] = field(default_factory=dict)
    groups: dict[Term, Local] = field(default_factory=dict)
    """A name for the group that each loop took at its start."""
    in_strategy: bool = False
    unsure: bool = False
    """Whether a step has been passed that was reported as wrong, and might have shown anything."""
    work: int = 0

    def everything(self) -> None:
        rules, shown = self.rules, Shown()
        self.results.clear()
        self.outcomes.clear()
        for phase in rules.phases.values():
            steps = _Steps(self, shown)
            steps.step(phase)
            steps.land("phase")
            shown = steps.shown
        for term in (rules.ends_when, rules.dealt_in.body, *rules.metrics.values()):
            _Values(self).value(term)
        for note in rules.zone_notes.values():
            _Values(self).require(note.body, None, "a zone's note")
        for note in rules.move_notes.values():
            self.for_me(note, "a move's note")
        self.in_strategy = True
        for strategy in rules.strategies.values():
            self.for_me(strategy, "a strategy")
        self.in_strategy = False

    def for_me(self, function: Function, reader: str) -> None:
        (me,) = function.params
        for part in function.body.args:
            _Values(self, locals={me: Sight(who=me)}).require(part, me, reader)

    def spend(self, work: int, term: Term) -> None:
        self.work += work
        if self.work > limits.VISIBILITY_WORK:
            message = f"following the hidden cards passes the limit of {limits.VISIBILITY_WORK:,} steps here"
            raise problem("too-large", term.span.first_line(), message, "use fewer loops inside one another")

    def refuse(self, span: Span, message: str, hint: str, **related: Span) -> None:
        self.rules.names.findings.add(problem("hidden", span, message, hint, **related))


@dataclass
class _Values:
    """Walks the expressions of one value or step."""

    walk: _Walk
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
        message, hint = (
            f"{reader} may not read {secret.place} here, which is hidden from {whom}",
            _CURES[reader],
        )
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
            case "state" if seen_by := self.walk.secret_state.get(term.data):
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
            inner = _Values(
                self.walk, self.shown, dict(zip(function.params, args, strict=True)), self.subject
            )
            results[key] = inner.value(function.body)
        # A secret that was found through another call of this value is blamed on this call's arguments.
        given = {secret: secret for secret in blend(args).secrets}
        return replace(results[key], secrets=frozenset(given.get(s, s) for s in results[key].secrets))


def _secret(place: Place, seen_by: str, owner: Sight, term: Term) -> Secret:
    return Secret(owner.player if seen_by == "owner" else None, f"'{place.name}'", term.span)


@dataclass
class _Steps(_Values):
    """Walks one call of a step or a phase."""

    branch: Secrets = _NOTHING
    """The secrets that decided whether the current step runs at all."""
    exits: list[_Exit] = field(default_factory=list)
    """Those that have been passed, and whose end has not come yet."""
    reached: bool = True

    def step(self, term: Term) -> None:
        self.walk.spend(2 + len(self.locals) // 4, term)
        args = term.args
        match term.op:
            case "block" | "probe":
                self.block(args)
            case "if":
                secrets = self.value(args[0]).secrets
                self.either(_NOTHING if any(map(watched, args[1:])) else secrets, args[1:])
            case "for" | "while":
                self.loop(term)
            case "stop" | "end":
                self.exits.append(_Exit(term.data or "loop", self.now(), self.branch))
                self.reached = False
            case "ask":
                self.ask(term)
            case "let":
                self.define(term.data, self.value(args[0]))
            case "assign":
                self.assign(*args)
            case "call":
                self.call(term)
            case "say":
                self.require(args[0], None, "narration")
            case "show":
                self.show(*args)
            case "deal" | "move":
                self.transfer(term)
            case "unknown":
                self.walk.unsure = True
            case _:
                blend(map(self.value, args))
                self.rename(effects(term))

    # Where paths part and meet.

    def now(self) -> Moment:
        return Moment(self.shown, dict(self.locals))

    def here(self) -> list[Moment]:
        return [self.now()] if self.reached else []

    def resume(self, moments: list[Moment]) -> None:
        self.reached = bool(moments)
        if moments:
            moment = reduce(Moment.either, moments)
            self.shown, self.locals = moment.shown, dict(moment.locals)

    def land(self, extent: str) -> None:
        self.resume([*self.here(), *(exit.moment for exit in self.exits if exit.extent == extent)])
        self.exits = [exit for exit in self.exits if exit.extent != extent]

    def leaving(self) -> Secrets:
        return _NOTHING.union(*(exit.secrets for exit in self.exits))

    @contextmanager
    def under(self, secrets: Secrets) -> Iterator[None]:
        """For steps that run or not according to `secrets`. Inside, `exits` are just their own."""
        branch, exits = self.branch, self.exits
        self.branch, self.exits = branch | secrets, []
        yield
        self.branch, self.exits = branch, _merged([*exits, *self.exits])

    def either(self, secrets: Secrets, branches: Iterable[Term]) -> None:
        before, after = self.here(), list[Moment]()
        for branch in branches:
            self.resume(before)
            with self.under(secrets):
                self.step(branch)
            after += self.here()
        self.resume(after)

    def block(self, steps: tuple[Term, ...]) -> None:
        """A step runs only if no earlier one left, which the table can tell if it watches a later one."""
        last_watched = max((i for i, step in enumerate(steps) if watched(step)), default=-1)
        with self.under(_NOTHING):
            for i, step in enumerate(steps):
                if i <= last_watched:
                    self.exits = [replace(exit, secrets=_NOTHING) for exit in self.exits]
                if self.reached:
                    with self.under(self.leaving()):
                        self.step(step)

    def loop(self, term: Term) -> None:
        source, body = term.args
        group, local = self.value(source), term.data
        taken = self.walk.groups.setdefault(term, Local("", source.type))
        self.define(taken, group.made_public())
        self.rename(effects(body))  # As the second round would, which saves walking one.
        if "show" in effects(body):
            self.shown |= {(Earlier(local), place) for place in self.walk.rules.places}
        with self.under(_NOTHING):
            head, leaving = None, _NOTHING
            while (self.now(), self.leaving()) != (head, leaving):
                head, leaving = self.now(), self.leaving()
                sight = self.value(source)
                if local:
                    self.take_turn(term, replace(self.locals[taken].member(), secrets=sight.secrets))
                with self.under(_NOTHING if watched(body) else sight.size | leaving):
                    self.step(body)
                by_each = {p for name, p in self.shown if name is local and (Earlier(local), p) in self.shown}
                self.resume([head, *self.here()])
            self.shown = frozenset(fact for fact in self.shown if fact[0] != Earlier(local))
            if by_each:  # Those who are left in `active` are among those who were.
                self.reveal(ACTIVE if group.who == ACTIVE else self.locals[taken].who, by_each)
                self.publish(source)
            self.reached = term.op == "for" or source.op != "const" or not source.data
            self.land("loop")

    def take_turn(self, loop: Term, sight: Sight) -> None:
        source, body = loop.args
        if loop.data.type.kind in ("player", "spot") or source.op == "range":  # Turns can be seen.
            sight = sight.made_public()
        elif sight.secrets and "ask" in effects(body):
            hint = "let the question offer them, as in 'discard card in p.hand'"
            self.walk.refuse(source.span, "this loop would carry hidden cards past a question", hint)
            sight = sight.made_public()
        self.define(loop.data, replace(sight, size=sight.secrets))

    def call(self, term: Term) -> None:
        function: Function = term.data
        args, outcomes = tuple(map(self.value, term.args)), self.walk.outcomes
        key = (function, args, self.shown, self.branch)
        if key not in outcomes:
            inner = _Steps(self.walk, self.shown, branch=self.branch)
            for param, arg in zip(function.params, args, strict=True):
                inner.define(param, arg)
            inner.step(function.body)
            inner.land("step")
            outcomes[key] = [*inner.exits, *(_Exit("step", moment, _NOTHING) for moment in inner.here())]
        self.rename(effects(term))
        if "ask" in effects(term):
            self.question_passes()
        # What was shown under the step's own locals means nothing out here.
        ours, returns = set(self.locals).union(*(arg.names for arg in args)), list[Moment]()
        for exit in outcomes[key]:
            shown = frozenset(
                f for f in exit.moment.shown if f[0] in ours or not isinstance(f[0], Local) or f in self.shown
            )
            if exit.extent == "step":
                returns.append(Moment(shown, self.locals))
            else:
                self.exits.append(replace(exit, moment=Moment(shown, {})))
        self.resume(returns)
        self.spread()

    # Names, and what has been shown.

    def define(self, local: Local, sight: Sight) -> None:
        shown = self.shown_of(sight)
        self.locals[local] = sight.held_in(local)
        if self.locals[local].who:
            self.change(local)
            self.shown |= {(local, place) for place in shown}

    def change(self, name: Name) -> None:
        """`name` now means someone else."""
        self.shown = frozenset(fact for fact in self.shown if not mentions(fact[0], name))
        self.rename([name])

    def rename(self, changed: Iterable[Name]) -> None:
        """Locals can no longer be known by these names."""
        for name in set(changed) - {"ask", "show"}:
            named = [(local, sight) for local, sight in self.locals.items() if sight.involves(name)]
            self.locals |= {local: sight.without(name).held_in(local) for local, sight in named}
            if name == WINNERS:
                self.shown = frozenset(fact for fact in self.shown if fact[0] != WINNERS)

    def reveal(self, name: Name, places: Iterable[Place]) -> None:
        self.shown |= {(name, place) for place in places}
        self.spread()

    def spread(self) -> None:
        """Note what has been shown under each local's own name too, which outlasts its other names."""
        named = [(local, sight) for local, sight in self.locals.items() if sight.who]
        self.shown |= {(local, place) for local, sight in named for place in self.shown_of(sight)}

    def publish(self, term: Term) -> None:
        """The table has seen what this is."""
        if term.op == "local" and term.data in self.locals:
            self.locals[term.data] = self.locals[term.data].made_public()

    def question_passes(self) -> None:
        for local, sight in self.locals.items():
            if sight.secrets and local.type.kind not in ("player", "spot", "zone", "pot"):
                self.locals[local] = replace(sight, stale=True)

    # The steps that matter.

    def show(self, zone: Term, viewers: Term, label: Term) -> None:
        owner = self.value(zone)
        if zone.unknown:
            self.walk.unsure = True
        elif not viewers:
            self.subject = zone.args[0] if zone.op == "zone" and zone.args and not owner.who else None
            if name := EVERYONE if zone.type.of.per == "table" else owner.who or self.subject:
                self.reveal(name, [zone.type.of])
        self.value(viewers)
        self.require(label, None, "narration")
        self.subject = None

    def transfer(self, term: Term) -> None:
        """Cards that arrive face down undo a `show` of that zone, whoever's it was."""
        *_, owner = map(self.value, term.args)
        place = term.args[-1].type.of
        if not term.data and place and place.seen_by != "everyone":
            others = (Earlier(owner.who), Earlier(owner.holder))
            self.shown = frozenset(fact for fact in self.shown if fact[1] is not place or fact[0] in others)
        elif term.op == "move":
            self.publish(term.args[0])

    def ask(self, term: Term) -> None:
        asked, *answers = term.args
        answers = [answer for answer in answers if answer.type == STEP]
        player = self.value(asked).who
        self.subject = None if player else asked
        for answer in answers:
            for part in answer.args[:2] if not asked.unknown else ():
                self.require(part, player or asked, "a move's condition")
        self.subject = None
        self.publish(asked)
        self.question_passes()
        private = frozenset({Secret(player, "a private answer", asked.span)} if term.data else ())
        for answer in answers:
            if local := answer.data[1]:
                self.define(local, Sight(private, private))
        if answers:
            self.either(private, [answer.args[2] for answer in answers])

    def assign(self, place: Term, value: Term) -> None:
        sight, owner = self.value(value), self.value(place.args[0]) if place.args else Sight()
        if place.op == "local":
            self.define(
                place.data, replace(sight, secrets=sight.secrets | self.branch, size=sight.size | self.branch)
            )
        elif place.op == "state":
            if not place.args:
                self.change(place.data)
            secrets = sight.secrets | owner.secrets | self.branch
            if secrets and not place.data.carries_over:
                own = owner.player is not None and all(secret.owner == owner.player for secret in secrets)
                known = self.walk.secret_state.get(place.data, "owner")
                self.walk.secret_state[place.data] = known if own else "nobody"


def _merged(exits: list[_Exit]) -> list[_Exit]:
    """One for each extent, so that a long step does not collect more and more."""
    merged: dict[str, _Exit] = {}
    for exit in exits:
        if (other := merged.setdefault(exit.extent, exit)) is not exit:
            merged[exit.extent] = _Exit(
                exit.extent, other.moment.either(exit.moment), other.secrets | exit.secrets
            )
    return list(merged.values())
