"""What each card and each move is worth to the bots of a study: what a player loses by being barred from it.

This is restricted play, after Jaffe et al., "Evaluating Competitive Game Balance with Restricted Play".
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...language.model.goals import Goal
from ...program.simulation.restriction import bars
from ..running.batches import Barred, team_unit
from ..running.dispatch import Played, Watcher, play, pooled, steps_a_hand
from ..running.plan import round_down
from .estimates import Kind, Ratio, across_seeds, bounded, combine
from .figures import Choice, Figure, Study

_STEPS, _STEPS_A_DECISION = 100 * 10**9, 600
"""The work that all the bars share by default, and the least that a decision is taken to cost."""


def with_balance(study: Study, default_hands: bool, watcher: Watcher) -> Study:
    """The study's bots play again under each bar: as many hands, or by default those that the work buys."""
    if study.learned:
        study = replace(study, learned=with_balance(study.learned, default_hands, watcher))
    if not study.plan.lineups[0].game.rules.moves:
        return replace(study, barred=study.played)
    plans, played, length = study.played.parts, list[Played](), study.plan.hands_per_table
    least = _STEPS_A_DECISION * study.figures[0]["decisions_per_hand",].mean
    hands = _STEPS / max(least, steps_a_hand(study.plan, study.played.totals, 0)) / len(plans)
    most = max(1, round_down(hands / (1 + len(bars(plans[0].lineups[0].game.rules)))) // length) * length
    try:
        for number, plan in enumerate(() if watcher.stopped else plans, 1):
            plan = replace(plan, hands=min(plan.hands, most) if default_hands else plan.hands, barring=True)
            task = "Barring each choice" + f", bot {number} of {len(plans)}" * (len(plans) > 1)
            played.append(play(replace(plan, longest_run=1), watcher, task))
    except KeyboardInterrupt:
        if not watcher.stopped:
            raise
    if not played:
        return study
    barred = pooled(played)
    return replace(study, barred=barred, choices=tuple(_choices(barred, played * bool(study.decisions))))


def _choices(whole: Played, seeds: Sequence[Played]) -> Iterator[Choice]:
    (lineup,), totals = whole.plan.lineups, whole.totals
    game, per_team = lineup.game, team_unit(lineup)
    unit = whole.plan.simulator(lineup).columns["seats", 0, "payoff"] * per_team

    def figure(bar: int, column: Barred, unit: int, kind: Kind) -> Figure:
        ratio = Ratio({column: 1}, Barred.HANDS, unit)
        found = bounded(combine(totals, [(1, bar, ratio)]), totals, bar, ratio, kind)
        means = [seed.totals.total(bar, column) / seed.hands / unit for seed in seeds]
        found = across_seeds(found, means, kind) if found and seeds else found
        return Figure("", kind == "amount" and game.goal is Goal.WINS, found, kind=kind)

    for bar, (word, face) in enumerate(bars(game.rules)):
        if face in game.program.deck if face else word:
            offered, chosen = (figure(bar, c, game.players, "count") for c in (Barred.OFFERED, Barred.CHOSEN))
            own, everyone, failed = (totals.total(bar, column) for column in list(Barred)[Barred.LOSS :])
            worth = Figure("", False, None) if failed else figure(bar, Barred.LOSS, unit, "amount")
            card = game.rules.deck.faces[face] if face else None
            yield Choice(word, card, offered, chosen, worth, own * game.players > everyone * per_team)
