"""How aims turned out, as sentences and as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...strings import counted, humanize, some
from ..measuring.figures import Study
from ..measuring.verdicts import Outcome, Verdict
from .numbers import figure_data, sentence, spelled

VERDICTS: dict[Verdict, str] = {"missed": "missed", "close": "too close to call", "met": "met"}


def players(bots: str) -> str:
    return "bots that learned the rules" if bots == "learned" else bots


def figure_of(outcome: Outcome) -> str:
    figure = outcome.figure
    if not figure.estimate:
        return f"not measured by these {counted(outcome.hands, 'hand')}"
    return f"{spelled(figure)}{' (not settled)' * figure.unsettled}"


def _wanted(outcome: Outcome) -> str:
    return f"{outcome.figure.name} should be {outcome.aim.text}"


def told(outcome: Outcome) -> str:
    """`rat won should be 20% to 30%, and is 41% ± 1`."""
    return f"{_wanted(outcome)}, {'but' if outcome.verdict == 'missed' else 'and'} is {figure_of(outcome)}"


def of_one_lineup(outcomes: Mapping[str, Outcome], hands_per_table: int) -> Iterator[str]:
    for verdict, words in VERDICTS.items():
        for outcome in (each for each in outcomes.values() if each.verdict == verdict):
            head = words if outcome.figure.estimate else "unknown"
            why = outcome.aim.unmeasured_in(hands_per_table)
            yield sentence(f"{head}{_with(outcome)}: {why or told(outcome)}")


def of_study(study: Study) -> list[str]:
    """A sentence for each aim, however many variants have it."""
    every = zip(study.plan.lineups, study.aims, strict=False)
    left = dict.fromkeys(
        name for lineup, found in every for name in lineup.game.rules.aims if name not in found
    )
    unchecked = [f"Not checked, as the bots that it names did not play: {humanize(name)}." for name in left]
    if not study.plan.variants:
        return [
            text for outcomes in study.aims for text in of_one_lineup(outcomes, study.plan.hands_per_table)
        ] + unchecked
    by_aim: dict[str, list[tuple[str, Outcome]]] = {}
    for variant, outcomes in zip(study.plan.variants, study.aims, strict=False):
        for outcome in outcomes.values():
            by_aim.setdefault(_wanted(outcome) + _with(outcome), []).append((variant.label, outcome))
    return [
        " ".join(map(sentence, [wanted, *_by_verdict(found)])) for wanted, found in by_aim.items()
    ] + unchecked


def _by_verdict(found: Sequence[tuple[str, Outcome]]) -> Iterator[str]:
    for verdict, words in reversed(VERDICTS.items()):
        labels = [f"{label} ({figure_of(each)})" for label, each in found if each.verdict == verdict]
        if labels:
            yield f"{words} with {'every variant' if len(labels) == len(found) > 3 else some(labels, 3)}"


def _with(outcome: Outcome) -> str:
    return f", with {players(outcome.bots)} playing" * bool(outcome.aim.bots and outcome.bots)


def aims_data(outcomes: Mapping[str, Outcome]) -> dict[str, Any]:
    return {
        name: figure_data(each.figure.estimate)
        | {"is": each.aim.text, "verdict": each.verdict, "bots": each.bots}
        for name, each in outcomes.items()
    }
