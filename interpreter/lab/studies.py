"""`cardrules.simulate` and `cardrules.compare`: a request is planned, played, measured and told."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ..engines.choice import has_machine_code
from ..errors import need_flags
from ..language.model.aims import Aim
from ..language.model.rules import Rules
from ..program.bots.kinds import Learner
from ..table.compiled import BotNames, Chips
from .measuring.balance import with_balance
from .measuring.figures import Study, measure, with_skill_of
from .measuring.verdicts import Outcome, outcome_of
from .reporting.json_data import as_data
from .running.dispatch import Watcher, play
from .running.plan import SEARCHED_HANDS, GivenRules, Lineup, Plan, Request, nothing_to_learn, plan_simulation
from .running.variants import Vary, plan_comparison


def carry_out(plan: Plan, watcher: Watcher) -> Study:
    """Raises `KeyboardInterrupt` if play is stopped before it has any figures."""
    return _with_aims(study_of(plan, watcher), watcher)


def _with_aims(study: Study, watcher: Watcher) -> Study:
    """Bots that an aim names play as many hands again. None is made to learn for an aim alone."""
    lineups = study.plan.lineups
    if not any(lineup.game.rules.aims for lineup in lineups):
        return study

    def outcomes(index: int, lineup: Lineup) -> Iterator[Outcome]:
        for bots, aims in by_bots(lineup.game.rules).items():
            named = replace(lineup, seats=tuple(lineup.game.seat_bots(bots))) if bots else lineup
            if named.bots == lineup.bots:
                yield from (outcome_of(aim, study, index) for aim in aims)
            elif not (named.learns or watcher.stopped):
                hands = min(study.plan.hands, SEARCHED_HANDS) if named.searching else study.plan.hands
                alone = replace(study.plan, lineups=(named,), pairs=(), variants=(), hands=hands)
                with _unless_stopped(watcher):
                    apart = _as_seated(alone, watcher)
                    yield from (outcome_of(aim, apart, 0) for aim in aims)

    aims = tuple({each.aim.name: each for each in outcomes(*at)} for at in enumerate(lineups))
    written, learned = (each and _with_aims(each, watcher) for each in (study.written, study.learned))
    return replace(study, aims=aims, written=written, learned=learned)


def by_bots(rules: Rules) -> dict[str, list[Aim]]:
    """The aims, under the bots that they name."""
    groups: dict[str, list[Aim]] = {}
    for aim in rules.aims.values():
        groups.setdefault(aim.bots, []).append(aim)
    return groups


def study_of(plan: Plan, watcher: Watcher) -> Study:
    """Every figure, but no aims."""
    if plan.default_bots:
        return _by_default(plan, watcher)
    if any(lineup.learns for lineup in plan.lineups):
        study = _learned(plan, watcher) or _as_seated(without_learning(plan), watcher)
        plan = replace(plan, skill=False)
    else:
        study = _as_seated(plan, watcher)
    if not (plan.learn or plan.skill) or watcher.stopped:
        return study
    if not (plan.learn or has_machine_code()):
        return replace(study, could_not_learn=True)
    with _unless_stopped(watcher):
        if learned := _learned(all_learning(plan), watcher):
            study = with_skill_of(study, learned) if plan.skill else study
        elif plan.learn:
            raise nothing_to_learn(plan.lineups[0].game)
        return replace(study, learned=learned if plan.learn else None)
    return study


def _by_default(plan: Plan, watcher: Watcher) -> Study:
    """Learned bots, and beside them the file's first strategy in as many hands."""
    if any(lineup.game.rules.moves for lineup in plan.lineups) and not has_machine_code():
        return replace(_as_seated(plan, watcher), could_not_learn=True)
    if not (study := _learned(all_learning(plan), watcher)):
        return _as_seated(plan, watcher)
    if all(lineup.game.rules.strategies for lineup in plan.lineups) and not watcher.stopped:
        lineups = tuple(lineup.seating(lineup.game.bot()) for lineup in study.plan.lineups)
        with _unless_stopped(watcher):
            written = replace(study.plan, lineups=lineups)
            return replace(study, written=_as_seated(written, watcher))
    return study


def all_learning(plan: Plan) -> Plan:
    alone = plan.apart_from_bots()
    lineups = (lineup.seating(Learner(lineup.game.free_bot_name("learned"))) for lineup in alone.lineups)
    return replace(alone, lineups=tuple(lineups))


def without_learning(plan: Plan) -> Plan:
    """Where nobody has a decision, it is all one who plays."""
    lineups = (each.seating(each.game.bot()) if each.learns else each for each in plan.lineups)
    return replace(plan, lineups=tuple(lineups))


def _learned(plan: Plan, watcher: Watcher) -> Study | None:
    if not any(lineup.game.rules.moves for lineup in plan.lineups):
        return None
    from .learning.study import learn_and_play  # It is slow to load.

    return learn_and_play(plan, watcher)


def _as_seated(plan: Plan, watcher: Watcher) -> Study:
    return measure([play(plan, watcher, "Playing")])


@contextmanager
def _unless_stopped(watcher: Watcher) -> Iterator[None]:
    """What is cut short by stopping is done without."""
    try:
        yield
    except KeyboardInterrupt:
        if not watcher.stopped:
            raise


def simulate(
    rules: GivenRules,
    hands: int | None = None,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    chips: Chips = None,
    bots: BotNames = None,
    hands_per_table: int | None = None,
    workers: int | None = None,
    engine: str = "native",
    cluster: str | None = None,
    skill: bool = False,
    learn: bool = False,
    decisions: int | None = None,
    by_card: bool = False,
) -> dict[str, Any]:
    """Have bots play many hands, and give what `rules simulate --json` prints.

    `rules` is a `Game`, a path, or the name of a bundled game. Unless `bots` are named, it is played
    by bots that first learn it. The other arguments are named after the command's flags.
    """
    request = Request.of(locals())
    need_flags(by_card=by_card)
    study = carry_out(plan_simulation(rules, request), Watcher())
    return as_data(with_balance(study, hands is None, Watcher()) if by_card else study)


def compare(
    *rules: GivenRules | Iterable[GivenRules],
    vary: Vary = None,
    hands: int | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    chips: Chips = None,
    bots: BotNames = None,
    hands_per_table: int | None = None,
    workers: int | None = None,
    engine: str = "native",
    cluster: str | None = None,
    skill: bool = False,
    learn: bool = False,
    decisions: int | None = None,
) -> dict[str, Any]:
    """Play variants with the same cards, and give what `rules compare --json` prints.

    Each of `rules` is a `Game`, a path, the name of a bundled game, or a list of those. `vary` gives
    the values to try for options, or for `players`, `chips` or `bots`: `{"players": [3, 4]}`. The
    first variant is the baseline. The other arguments are those of `simulate`.
    """
    files = [f for r in rules for f in (r if isinstance(r, Iterable) and not isinstance(r, str) else [r])]
    request = Request.of(locals())
    return as_data(carry_out(plan_comparison(files, vary, request), Watcher()))
