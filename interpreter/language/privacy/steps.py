"""Works out which values come from hidden cards, and refuses rules that would give them away.

The typed rules are walked as if run, with a `Sight` in place of each value. A sight lists the
secrets that the value depends on: each is a hidden place and the player, if any, who may see it.
So `p.hand` is fine in a question put to `p`, and in narration once it has been shown.

A step that the table can watch (a payment, a card moving, a question) is public by its nature, and
so is the branch that leads to it. State that is set from hidden cards in any other way is marked
secret, and the walk is repeated until no more is. A step by which the table may learn something of
hidden cards is noted as a disclosure, and one that tells of a private answer is warned of.
"""

import dataclasses
from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from ...errors import Findings, Span
from ..model import expressions as ex
from ..model import statements as st
from ..model.declarations import Per, SeenBy
from ..model.rules import Privacy, Rules
from ..model.types import CARD, CARDS, PLAYER, SPOT, TEAM, UNKNOWN, PlacedType, is_in_row, item_of
from .cards import CardSteps
from .effects import ASKS, SHOWS
from .paths import NOTHING
from .sights import (
    ACTIVE,
    Announced,
    Earlier,
    Exit,
    Moment,
    OnShow,
    Revealed,
    Secret,
    Secrets,
    Sight,
)
from .values import PRIVATE_ANSWER, Values, Walk


def check_privacy(rules: Rules) -> tuple[Privacy, Findings]:
    """A rule that reads hidden state which carries over is only warned of, as the standings give it too."""
    walk = _walked(Walk(rules, hides_carried=not rules.document.bundle.release))
    if walk.findings and any(place.carries_over and place.span in walk.state for place in rules.starts):
        refused = {(each.code, each.span) for each in _walked(Walk(rules, hides_carried=False)).findings}
        walk.findings = Findings(
            each
            if each.code != "hidden" or (each.code, each.span) in refused
            else dataclasses.replace(each, severity="warning")
            for each in walk.findings
        )
    sets = ("picks", "disclosures", "hidden_offers", "hidden_keys", "maybe_me")
    return Privacy(
        walk.state, walk.depths, **{name: frozenset(getattr(walk, name)) for name in sets}
    ), walk.findings


def _walked(walk: Walk) -> Walk:
    before = None
    with walk.findings.collecting():
        while walk.state != before:
            before = dict(walk.state)
            _everything(walk)
    return walk


def may_read(rules: Rules, function: ex.Function[ex.Expression], move: str) -> bool:
    """Whether its first argument, a player, can see all that it depends on. Any others are the move's."""
    walk = Walk(rules, state=dict(rules.privacy.state), maybe_me=set(rules.privacy.maybe_me))
    with walk.findings.collecting():
        me, *given = function.params
        locals = {me: Sight(who=me)} | {
            each: walk.argument(move, at, each, me) for at, each in enumerate(given)
        }
        Values(walk, locals=locals).require(function.body, me, "a strategy")
    return not walk.findings


def _everything(walk: Walk) -> None:
    rules, shown = walk.rules, Revealed()
    walk.results.clear()
    walk.outcomes.clear()
    walk.telling.clear()
    walk.carried.clear()
    walk.on_show = frozenset()
    for phase in rules.phases.values():
        steps = _Steps(walk, shown)
        steps.step(phase)
        steps.land(st.Extent.PHASE)
        shown = steps.shown
    Values(walk).all(
        rules.ends_when,
        rules.won_by,
        rules.dealt_in.body,
        rules.next_dealer.body if rules.next_dealer else None,
    )
    for metric in rules.metrics.values():
        Values(walk).all(metric.value, metric.condition)
    for zone, note in rules.zone_notes.items():  # Whoever reads a note sees all of its zone.
        owners = {owner: Sight(who=owner) for owner in note.params[1:] if not zone.row}
        Values(walk, frozenset((owner, zone) for owner in owners), owners).require(
            note.body, None, "a zone's note"
        )
    for note in rules.state_notes.values():
        Values(walk).require(note.body, None, "a note on state")
    for zone, key in ((zone, key.body) for zone, keys in rules.sort_keys.items() for key in keys):
        if key.span.source is rules.document.source:
            Values(walk).require(key, None, "a zone's order")
        elif Values(walk).value(key).secrets:
            walk.hidden_keys.add(zone.span)
    for note in rules.move_notes.values():
        holes = note.body.holes if isinstance(note.body, ex.Template) else ()
        _for_me(walk, note.params[0], holes, "a move's note")
    walk.in_strategy = True
    for strategy in rules.strategies.values():
        for line in strategy.body.lines:
            me = strategy.params[0]
            values = Values(walk, locals={me: Sight(who=me)})
            for pick in line.picks:
                for at, local in enumerate(pick.locals):
                    other = pick.wanted and values.left_out(pick.wanted, local)
                    values.locals[local] = walk.argument(pick.word, at, local, me).besides(other)
            read = filter(None, (term for pick in line.picks for term in (pick.wanted, pick.key)))
            values.require(ex.Listed(line.span, UNKNOWN, (line.condition, *read)), me, "a strategy")
    walk.in_strategy = False


def _for_me(walk: Walk, me: ex.Local, terms: Iterable[ex.Expression], reader: str) -> None:
    for term in terms:
        Values(walk, locals={me: Sight(who=me)}).require(term, me, reader)


class _Steps(CardSteps):
    """Walks one call of a step or a phase."""

    caller: Span | None = None
    """The call that led here from a file that builds on this one."""

    def step(self, term: st.Statement) -> None:
        self.walk.spend(2 + len(self.locals) // 4, term)
        if isinstance(term, st.ShowState | st.ForEach | st.While):
            self.walk.on_show |= {name for name in self.changes(term) if isinstance(name, OnShow)}
        match term:
            case st.Steps():
                self.block(term.steps)
            case st.Probe() | st.Quietly():
                self.block((term.body,))
            case st.Branch():
                secrets, branches = self.value(term.test).secrets, (term.then, term.otherwise)
                self.goes_by(term, secrets, secrets if self.told_apart(branches) else NOTHING)
                self.either(NOTHING if any(map(self.watched, branches)) else secrets, branches)
            case st.AskAtOnce():
                self.ask_at_once(term)
            case st.ForEach():
                self.loop(term, term.source, term.local)
            case st.While():
                self.loop(term, term.test, None)
            case st.Leave():
                self.exits.append(Exit(term.extent, self.now(), self.branch))
                self.reached = False
            case st.Reentry():
                self.reached = False
            case st.AskAny():
                self.ask_any(term)
            case st.Roll():
                self.goes_by(term, self.value(term.sides).secrets)
                self.walk.disclosures.add(term.span)
            case st.Insert():
                self.insert(term)
            case st.Ask():
                self.ask(term)
            case ex.Let():
                self.define(term.local, self.value(term.value))
            case st.Assign():
                self.assign(term)
            case st.Run():
                self.call(term)
            case st.Say():
                self.require(term.text, None, "narration")
            case st.Show():
                self.show(term)
            case st.ShowState():
                self.show_state(term)
            case st.ShowTrait():
                self.show_trait(term)
            case st.Deal() | st.MoveCards():
                self.transfer(term)
            case st.PassRound():
                players = self.value(term.players)
                self.goes_by(term, players.secrets)
                self.define(term.local, players.member().made_public())
                self.transfer(term.move)
            case st.Pay() | st.Split():
                self.goes_by(term, self.all(term.amount, term.source, term.target).secrets)
            case st.Buy():
                self.goes_by(term, self.all(term.amount, term.player).secrets)
            case st.Out() | st.Win() | st.Lose():
                self.goes_by(term, self.value(term.players).secrets)
                self.rename(self.changes(term))
            case ex.Unknown():
                self.walk.unsure = True
            case _:
                assert_never(term)

    # Branches, loops and calls.

    def either(self, secrets: Secrets, branches: Iterable[st.Statement]) -> None:
        before, after = self.here(), list[Moment]()
        for branch in branches:
            self.resume(before)
            with self.under(secrets):
                self.step(branch)
            after += self.here()
        self.resume(after)

    def block(self, steps: tuple[st.Statement, ...]) -> None:
        """A step runs only if no earlier one left, which the table can tell if it watches a later one."""
        last_watched = max((i for i, step in enumerate(steps) if self.watched(step)), default=-1)
        with self.under(NOTHING):
            for i, step in enumerate(steps):
                if i <= last_watched:
                    self.tells(steps[last_watched], self.leaving())
                    self.exits = [replace(exit, secrets=NOTHING) for exit in self.exits]
                if self.reached:
                    with self.under(self.leaving()):
                        self.step(step)

    def loop(self, term: st.ForEach | st.While, source: ex.Expression, local: ex.Local | None) -> None:
        group, body = self.value(source), term.body
        taken = self.walk.groups.setdefault(term, ex.Local("", source.type))
        self.define(taken, group.made_public())
        self.rename(self.changes(body))  # As the second round would, which saves walking one.
        if SHOWS in self.changes(body):
            self.shown |= {(Earlier(local), place) for place in self.walk.rules.places}
        with self.under(NOTHING):
            head, leaving = None, NOTHING
            while (self.now(), self.leaving()) != (head, leaving):
                head, leaving = self.now(), self.leaving()
                sight = self.value(source)
                by_place = isinstance(item_of(source.type), PlacedType)
                seen = sight.size if source.type == CARDS else None
                self.goes_by(term, sight.size if by_place else sight.secrets, seen)
                self.tells(term, leaving if self.watched(body) else NOTHING)
                if isinstance(term, st.ForEach):
                    member = replace(self.locals[taken].member(), secrets=sight.secrets)
                    self.take_turn(term, replace(member, size=sight.size if by_place else sight.secrets))
                with self.under(NOTHING if self.watched(body) else sight.size | leaving):
                    self.step(body)
                if ASKS in self.changes(body):
                    self.warn()
                by_each = {p for name, p in self.shown if name is local and (Earlier(local), p) in self.shown}
                self.resume([head, *self.here()])
            self.shown = frozenset(fact for fact in self.shown if fact[0] != Earlier(local))
            if by_each:  # Those who are left in `active` are among those who were.
                self.reveal(ACTIVE if group.who == ACTIVE else self.locals[taken].who, by_each)
                self.publish(source)
            self.reached = bool(local) or not isinstance(source, ex.Constant) or not source.value
            self.land(st.Extent.LOOP)

    def take_turn(self, loop: st.ForEach, sight: Sight) -> None:
        source, body = loop.source, loop.body
        are_places = loop.local.type in (PLAYER, TEAM, SPOT) or is_in_row(loop.local.type)
        if are_places or isinstance(source, ex.Range):  # Turns can be seen.
            sight = sight.made_public()
        elif sight.size and ASKS in self.changes(body):
            hint = "let the question offer them, as in 'discard card in p.hand'"
            self.walk.refuse(source.span, "this loop would carry hidden cards past a question", hint)
            sight = sight.made_public()
        self.define(loop.local, sight)

    def call(self, term: st.Run) -> None:
        function = term.function
        args, outcomes = tuple(map(self.value, term.args)), self.walk.outcomes
        key = (function, args, self.shown, self.branch, self.walk.on_show, self.in_private)
        if ASKS in self.changes(term):
            self.warn()
        if key not in outcomes:
            caller = self.caller or (term.span if term.span.builds_on(function.body.span) else None)
            inner = _Steps(
                self.walk, self.shown, branch=self.branch, caller=caller, in_private=self.in_private
            )
            for param, arg in zip(function.params, args, strict=True):
                inner.define(param, arg)
            inner.step(function.body)
            inner.land(st.Extent.STEP)
            outcomes[key] = [
                *inner.exits,
                *(Exit(st.Extent.STEP, moment, NOTHING) for moment in inner.here()),
            ]
        self.rename(self.changes(term))
        if ASKS in self.changes(term):
            self.question_passes()
        # What was shown under the step's own locals means nothing out here.
        ours = {*self.locals, *(name for name, _ in self.shown)}.union(*(arg.names for arg in args))
        returns: list[Moment] = []
        for exit in outcomes[key]:
            shown = frozenset(f for f in exit.moment.shown if f[0] in ours or not isinstance(f[0], ex.Local))
            if exit.extent == st.Extent.STEP:
                returns.append(Moment(shown, self.locals))
            else:
                self.exits.append(replace(exit, moment=Moment(shown, {})))
        self.resume(returns)
        self.spread()

    # Questions, and what is set.

    def ask(self, term: st.Ask) -> None:
        asked = term.player
        sight, offers, unseen = self.value(asked), NOTHING, dict[ex.Local, Secrets]()
        self.goes_by(term, sight.secrets)
        self.warn()
        player, who = sight.who, asked.span.text
        self.subject = None if player else asked
        for answer in () if asked.unknown else term.answers:
            offers |= self.require(answer.condition, player or asked, "a move's condition", who)
            for local, source in zip(answer.locals, answer.sources, strict=True):
                among = self.value(source)
                if not player or among.stranger != player:
                    self.walk.maybe_me.add((answer.word, answer.locals.index(local)))
                if isinstance(local.type, PlacedType):  # The card need not be seen, but only its place.
                    unseen[local] = among.secrets
                    source = ex.Count(source.span, UNKNOWN, source)
                offers |= self.require(source, player or asked, "a move's condition", who)
                self.define(local, replace(among.member().made_public(), secrets=unseen.get(local, NOTHING)))
        if offers:
            self.walk.hidden_offers.add(term.span)
        self.subject = None
        self.publish(asked)
        self.question_passes()
        private = frozenset({Secret(player, PRIVATE_ANSWER, asked.span)} if term.private else ())
        evident = frozenset(Secret(player, PRIVATE_ANSWER, asked.span, is_evident=True) for _ in private)
        arguments = [local for answer in term.answers for local in answer.locals]
        for local in arguments:
            named = Announced(term.span.first_line()) if local.type in (CARD, CARDS) and not private else None
            among = self.locals.get(local, Sight())
            size = evident if local.type == CARDS else private
            secrets = private | size | unseen.get(local, NOTHING)
            self.define(local, Sight(secrets, size, named, among.within - {local}, among.holder))
        branches = [answer.steps for answer in term.answers]
        if unseen or any(local.type in (CARD, CARDS) for local in arguments):
            private = evident
        elif private and (telling := self.told_apart(branches, in_secret=True)):
            self.tells(telling, private)
            self.warn()
        outside, shows = self.in_private, any(isinstance(name, OnShow) for name in self.changes(term))
        self.in_private = (outside or term.private) and not shows
        if term.answers:
            self.either(private, branches)
        self.in_private = outside

    def ask_any(self, term: st.AskAny) -> None:
        among = self.value(term.among)
        for secret in among.secrets:
            hint = "ask them all, and test this on the move: 'object when q.hand has veto'"
            self.walk.refuse(term.among.span, f"who is asked would give away {secret.place}", hint)
        self.walk.disclosures.add(term.span)  # Or undo would tell whether anyone has begun to answer.
        self.define(term.local, among.member().made_public())
        self.ask(term)

    def ask_at_once(self, term: st.AskAtOnce) -> None:
        for answer in (answer for answer in term.body.answers if ASKS in self.changes(answer.steps)):
            message = f"'{answer.word}' leads to another question, while others' answers are still sealed"
            hint = "have it only set state or move cards, and ask the next question in a 'for' after this one"
            self.walk.refuse(answer.span, message, hint)
        self.loop(term, term.source, term.local)

    def assign(self, term: st.Assign) -> None:
        place, sight = term.place, self.value(term.value)
        if term.reason:
            self.require(term.reason, None, "narration")
        if isinstance(place, ex.ReadLocal):
            sight = replace(sight, secrets=sight.secrets | self.branch, size=sight.size | self.branch)
            self.define(place.local, sight)
        elif isinstance(place, ex.OwnFact):
            self.goes_by(term, sight.secrets | self.value(place.of).secrets)
        else:
            owner = self.value(place.owner) if place.owner else Sight()
            if not place.owner:
                self.change(place.state)
            self.cover(place.state, owner)
            if self.branch and not self.in_private and OnShow(place.state) in self.walk.on_show:
                message = f"whoever was shown '{place.state.name}' would see whether this step runs"
                hint = f"set it either way, as in '{place.span.text} = 1 if ... else {place.span.text}'"
                self.walk.refuse(term.span, message, hint)
            secrets = sight.secrets | owner.secrets | self.all(place.key).secrets
            self.goes_by(term, secrets)
            secrets |= self.branch
            if secrets and (self.walk.hides_carried or not place.state.carries_over):
                alone = owner.player is not None and place.state.per != Per.TEAM
                own = alone and all(secret.owner == owner.player for secret in secrets)
                declared, hidden = place.state.span, self.walk.state
                state = self.walk.carried if place.state.carries_over else hidden
                so_far = state.get(declared, hidden.get(declared, SeenBy.OWNER))
                state[declared] = so_far if own else SeenBy.NOBODY
                cause = min(
                    secrets, key=lambda each: (each.place != PRIVATE_ANSWER, each.place, each.is_evident)
                )
                first = self.walk.causes.get(cause.place, (self.caller or term.span, cause))
                self.walk.causes.setdefault(f"'{place.state.name}'", first)
