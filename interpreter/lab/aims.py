"""A game's aims to their outcomes, with as many hands as it takes to be sure of them."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ..errors import Finding, SetupError, problem
from ..language.model.aims import Aim
from ..strings import counted, for_shell
from ..table.compiled import CompiledGame
from .measuring.verdicts import Outcome, Verdict, outcome_of, verdict_on
from .reporting.aims import players, told
from .running.dispatch import Watcher
from .running.plan import Lineup, Plan, Request, make_plan
from .studies import by_bots, study_of

_MORE, _MORE_OF_LEARNED = (4, 4), (8,)
"""How many times the hands a close call plays, each time. They do not remove the luck of learning."""
_FEWEST_TABLES = 30
Enough = Callable[[Sequence[Verdict]], bool]
"""Whether, given the verdicts that are sure, the close calls need not be played out."""


def plans_for(game: CompiledGame, request: Request) -> Iterator[tuple[Plan, list[Aim]]]:
    """A plan for each set of bots that the aims are about. Those that name none take the request's."""
    for bots, aims in by_bots(game.rules).items():
        try:
            seats = game.seat_bots(bots or request.bots)
        except SetupError as error:
            if not bots:
                raise
            raise problem("bad-aim", aims[0].span, str(error), "change this aim's 'bots'") from None
        lineup = Lineup(game.document.bundle.root, game, tuple(seats), tuple(game.stacks(request.chips)))
        learns = lineup.learns or not (bots or request.bots)
        own = dataclasses.replace(
            request, bots=bots or request.bots, decisions=request.decisions if learns else None
        )
        plan = make_plan([lineup], [], own)
        for message in filter(None, (aim.unmeasured_in(plan.hands_per_table) for aim in aims)):
            raise SetupError(f"{message}; give a larger --hands-per-table")
        yield plan, aims


def check_aims(
    game: CompiledGame, request: Request, watcher: Watcher, is_enough: Enough = lambda sure: False
) -> dict[str, Outcome]:
    """Raises `KeyboardInterrupt` if the watcher is stopped."""
    found = {
        each.aim.name: each
        for plan, aims in plans_for(game, request)
        for each in _decide(plan, aims, watcher, is_enough)
    }
    return {name: found[name] for name in game.rules.aims}


def _decide(plan: Plan, aims: list[Aim], watcher: Watcher, is_enough: Enough) -> list[Outcome]:
    """Looking several times gives luck several chances, so verdicts are strict, but for a last `met`."""
    more = None
    while True:
        study = study_of(plan, watcher)
        if watcher.stopped:
            raise KeyboardInterrupt
        outcomes = [outcome_of(aim, study, 0, strict=True) for aim in aims]
        sure = [
            each.verdict for each in outcomes if each.verdict != "close" and not each.figure.few_sightings
        ]
        if len(sure) == len(aims) or is_enough(sure):
            return outcomes
        more = more or iter(_MORE_OF_LEARNED if study.decisions else _MORE)
        if not (times := next(more, 0)):
            return [_at_last(each) for each in outcomes]
        hands = max(study.played.hands * times, _FEWEST_TABLES * plan.hands_per_table)
        plan = replace(plan, hands=hands, default_hands=False)


def _at_last(outcome: Outcome) -> Outcome:
    is_met = verdict_on(outcome.aim, outcome.figure) == "met"
    return replace(outcome, verdict="met") if is_met else outcome


def finding_of(outcome: Outcome, game: CompiledGame) -> Finding | None:
    """Nothing, if the aim is met."""
    aim, file = outcome.aim, game.document.source
    where = f"in {file.name}, " * (aim.span.source is not file)
    basis = counted(outcome.hands, "hand") + f", played by {players(outcome.bots)}" * bool(outcome.bots)
    if not outcome.figure.estimate:
        metric = game.rules.metrics.get(aim.name)
        why = "its condition never held" if metric else "nobody ever led alone half way"
        message = f"{where}'{aim.name}' cannot be measured: {why} in {basis}"
        related = (("the condition is", metric.condition.span),) if metric and metric.condition else ()
        return Finding("bad-aim", aim.span, message, "mend the rules, or delete this aim", "error", related)
    if outcome.verdict == "missed":
        search = f"{for_shell('rules', 'tune', file.name)} --vary NAME=1..10"
        hint = f"change the aim, or look for settings that meet it:\n  {search}"
        return Finding("aim-missed", aim.span, f"{where}{told(outcome)} ({basis})", hint)
    if outcome.verdict == "close":
        is_outside = verdict_on(aim, outcome.figure) == "missed"
        doubt = "probably missed, but not beyond doubt" if is_outside else "too close to call"
        hint = "widen the range, or move the game further into it"
        return Finding(
            "aim-close", aim.span, f"{where}this is {doubt}: {told(outcome)} ({basis})", hint, "warning"
        )
    return None
