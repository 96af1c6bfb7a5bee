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

from ..errors import Finding
from .sight_of_values import Values, Walk
from .sights import (
    ACTIVE,
    EVERYONE,
    WINNERS,
    Announced,
    Earlier,
    Exit,
    Moment,
    Name,
    Privacy,
    Secret,
    Secrets,
    Shown,
    Sight,
    blend,
    effects,
    mentions,
    watched,
)
from .terms import Function, Local, Term
from .types import CARD, STEP, Place

if TYPE_CHECKING:
    from .rules import Rules

_NOTHING: Secrets = frozenset()


def check_visibility(rules: Rules) -> Privacy:
    walk, before = Walk(rules), None
    with rules.names.findings.collecting():
        while walk.privacy.state != before:
            before = dict(walk.privacy.state)
            _everything(walk)
    effects.cache_clear()
    watched.cache_clear()
    return walk.privacy


def _everything(walk: Walk) -> None:
    rules, shown = walk.rules, Shown()
    walk.results.clear()
    walk.outcomes.clear()
    for phase in rules.phases.values():
        steps = _Steps(walk, shown)
        steps.step(phase)
        steps.land("phase")
        shown = steps.shown
    for term in (rules.ends_when, rules.dealt_in.body, *rules.metrics.values()):
        Values(walk).value(term)
    for note in rules.zone_notes.values():
        Values(walk).require(note.body, None, "a zone's note")
    for note in rules.move_notes.values():
        _for_me(walk, note, "a move's note")
    walk.in_strategy = True
    for strategy in rules.strategies.values():
        _for_me(walk, strategy, "a strategy")
    walk.in_strategy = False


def _for_me(walk: Walk, function: Function, reader: str) -> None:
    (me,) = function.params
    for part in function.body.args:
        Values(walk, locals={me: Sight(who=me)}).require(part, me, reader)


@dataclass
class _Steps(Values):
    """Walks one call of a step or a phase."""

    branch: Secrets = _NOTHING
    """The secrets that decided whether the current step runs at all."""
    exits: list[Exit] = field(default_factory=list)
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
                self.exits.append(Exit(term.data or "loop", self.now(), self.branch))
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
            outcomes[key] = [*inner.exits, *(Exit("step", moment, _NOTHING) for moment in inner.here())]
        self.rename(effects(term))
        if "ask" in effects(term):
            self.question_passes()
        # What was shown under the step's own locals means nothing out here.
        ours = {*self.locals, *(name for name, _ in self.shown)}.union(*(arg.names for arg in args))
        returns: list[Moment] = []
        for exit in outcomes[key]:
            shown = frozenset(f for f in exit.moment.shown if f[0] in ours or not isinstance(f[0], Local))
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
        """A `show` of a zone, whoever's it was, is undone by mixing it, or by cards that come face down."""
        cards, _, owner = map(self.value, term.args)
        source, place = (zone.type.of for zone in term.args[1:])
        if not term.data and place and place.seen_by != "everyone":
            others = (Earlier(owner.who), Earlier(owner.holder))
            self.shown = frozenset(fact for fact in self.shown if fact[1] is not place or fact[0] in others)
            if term.op == "move" and term.args[0] and source and source.seen_by != "everyone":
                self.pick_unseen(term, cards, source)
        elif term.op == "move":
            self.publish(term.args[0])
        if term.op == "deal" or term.span in self.walk.privacy.picks:
            self.shown = frozenset(fact for fact in self.shown if fact[1] is not source)

    def pick_unseen(self, move: Term, cards: Sight, source: Place) -> None:
        """Some cards go face down from one hidden zone to another."""
        if any(secret.place != f"'{source.name}'" for secret in cards.secrets | self.branch):
            self.walk.privacy.picks.add(move.span)
        elif isinstance(cards.who, Announced):
            message = "this card moves face down, but the move has named it to everyone"
            hint = "to keep it hidden, write 'ask ... privately:'; if all may know it, add 'face up' here"
            finding = Finding("announced", move.span, message, hint, "warning", (("asked", cards.who.ask),))
            self.walk.rules.names.findings.append(finding)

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
                named = Announced(term.span.first_line()) if local.type == CARD and not private else None
                self.define(local, Sight(private, private, named))
        if answers:
            self.either(private, [answer.args[2] for answer in answers])

    def assign(self, place: Term, value: Term) -> None:
        sight, owner = self.value(value), self.value(place.args[0]) if place.args else Sight()
        if place.op == "local":
            sight = replace(sight, secrets=sight.secrets | self.branch, size=sight.size | self.branch)
            self.define(place.data, sight)
        elif place.op == "state":
            if not place.args:
                self.change(place.data)
            secrets = sight.secrets | owner.secrets | self.branch
            if secrets and not place.data.carries_over:
                own = owner.player is not None and all(secret.owner == owner.player for secret in secrets)
                state, declared = self.walk.privacy.state, place.data.span
                state[declared] = state.get(declared, "owner") if own else "nobody"


def _merged(exits: list[Exit]) -> list[Exit]:
    """One for each extent, so that a long step does not collect more and more."""
    merged: dict[str, Exit] = {}
    for exit in exits:
        if (other := merged.setdefault(exit.extent, exit)) is not exit:
            moment = other.moment.either(exit.moment)
            merged[exit.extent] = Exit(exit.extent, moment, other.secrets | exit.secrets)
    return list(merged.values())
