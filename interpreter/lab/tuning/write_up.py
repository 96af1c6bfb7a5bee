"""A search's trials to its answer: in sentences, as rows, as data, and as a variant."""

from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from ...language.model.options import spell
from ...reading.bundle import reference_to
from ...strings import counted, humanize, listing
from ..measuring.verdicts import Outcome
from ..reporting.aims import aims_data, players
from ..reporting.grids import Grid
from ..reporting.json_data import values_data
from ..reporting.numbers import Spelled, bare, decimals, sentence, spelled
from .grid import label
from .search import Tuning
from .trials import Trial, gap

_MARKS = {"met": "", "close": " ?", "missed": " !"}
_KEY = {"missed": "a ! marks an aim that is missed", "close": "a ? marks one that is too close to call"}


def conclusions(tuning: Tuning) -> list[str]:
    best, told = tuning.candidates[0], []
    changes = [
        f"{humanize(axis.name)} from {spell(axis.own)} to {spell(now)}"
        for axis, now in tuning.grid.changed(best.setting)
    ]
    if best.is_met:
        meets = "meets every aim" if best.is_clear and best.confirmed else "seems to meet every aim"
        told.append(
            f"the smallest change found that {meets}: {listing(changes)}"
            if changes
            else f"as it stands, the game {meets}"
        )
        close = [each.figure.name for each in best.outcomes.values() if each.verdict == "close"]
        if close and best.confirmed:
            told.append(f"it is too close to call for {listing(close)}, so 'rules validate' will warn")
    else:
        told += _conflicts(tuning)
        told.append(f"the nearest setting changes {listing(changes) if changes else 'nothing'}")
    if not best.is_met and (
        left := [f"{a.name}={spell(a.own)}" for a in tuning.grid.axes if a.own not in a.texts]
    ):
        told.append(f"the game's own {listing(left)} was not among the values to try")
    if failed := [trial for trial in tuning.trials if trial.failure]:
        example = f"with {label(tuning.grid, failed[0].setting)}: {failed[0].failure}"
        told.append(f"{counted(len(failed), 'setting')} could not be played; {example}")
    return list(map(sentence, told))


def _conflicts(tuning: Tuning) -> Iterator[str]:
    """Each aim that no setting met; and of the rest, a group that none met together, with none to spare."""
    trials, aims = [trial for trial in tuning.trials if trial.outcomes], tuning.grid.game.rules.aims
    none = "no setting" if len(tuning.trials) == tuning.grid.size else "no setting that was tried"

    def meeting(names: Sequence[str]) -> list[Trial]:
        return [trial for trial in trials if all(trial.outcomes[name].is_in_range for name in names)]

    def nearest(name: str, among: list[Trial]) -> str:
        trial = min(among, key=lambda trial: gap(trial.outcomes[name]))
        if not (figure := trial.outcomes[name].figure).estimate:
            return "could never be measured"
        size = spelled(figure) if trial.confirmed else f"about {bare(figure, max(0, decimals([figure]) - 1))}"
        return f"got no nearer than {size} ({label(tuning.grid, trial.setting)})"

    def wanted(name: str) -> str:
        return f"{humanize(name)} ({aims[name].text})"

    for name in (name for name in aims if not meeting([name])):
        yield f"{none} meets the aim for {wanted(name)}: it {nearest(name, trials)}"
    group = [name for name in aims if meeting([name])]
    if not meeting(group):
        for name in group[:]:
            if not meeting(rest := [other for other in group if other != name]):
                group = rest
        *others, last = group
        both, other = ("them all", "others") if others[1:] else ("both", "other")
        yield f"the aims for {listing(map(wanted, group))} cannot be had together: {none} meets {both}"
        yield f"with the {other} met, {humanize(last)} {nearest(last, meeting(others))}"
    elif len(group) == len(aims):
        yield "some settings seemed to meet every aim, but none was borne out by more hands"


def rows(tuning: Tuning) -> Grid:
    """What is not confirmed has no margin, since one learned bot does not show the luck of learning."""
    aims = tuning.grid.game.rules.aims

    def cell(outcome: Outcome, confirmed: bool) -> Spelled:
        figure = spelled(outcome.figure)
        return Spelled(figure.value, figure.margin + _MARKS[outcome.verdict] if confirmed else "?")

    found = [
        (label(tuning.grid, trial.setting), [cell(each, trial.confirmed) for each in trial.outcomes.values()])
        for trial in tuning.candidates
    ]
    return Grid("", [f"{humanize(name)}\n{aim.text}" for name, aim in aims.items()], found)


def basis(tuning: Tuning) -> str:
    grid, shown = tuning.grid, tuning.candidates
    outcomes = [each for trial in shown if trial.confirmed for each in trial.outcomes.values()]
    told = [words for verdict, words in _KEY.items() if any(each.verdict == verdict for each in outcomes)]
    told.append(f"{len(tuning.trials):,} of {counted(grid.size, 'setting')} tried")
    if tuning.stopped:
        told[-1] += ", before the search was stopped"
    elif len(tuning.trials) < grid.size:
        told[-1] += ", the most promising first" + "; to go further, raise --tries" * (not shown[0].is_met)
    if outcomes:
        hands = min(each.hands for each in outcomes)
        which = "each row was" if all(trial.confirmed for trial in shown) else "some rows were"
        told.append(f"{which} confirmed on {hands:,} fresh hands or more")
        told.append("the ± is how far a figure may be off, 19 times in 20")
    if not all(trial.confirmed for trial in shown):
        told.append("a ? with no margin marks a first look, which is not to be relied on")
    return " ".join(map(sentence, [*told, *_players(tuning)]))


def _players(tuning: Tuning) -> Iterator[str]:
    by_bots: dict[str, list[str]] = {}
    for name, outcome in tuning.candidates[0].outcomes.items():
        by_bots.setdefault(outcome.bots, []).append(humanize(name))
    if "" not in by_bots:
        who = (
            players(bots) + f" (for {listing(names)})" * (len(by_bots) > 1) for bots, names in by_bots.items()
        )
        yield f"the players were {listing(who)}"
        if tuning.grid.request.bots and not all(aim.bots for aim in tuning.grid.game.rules.aims.values()):
            yield "'rules validate' uses learned bots, unless an aim names its 'bots', and may not agree"


def as_data(tuning: Tuning) -> dict[str, Any]:
    def candidate(trial: Trial) -> dict[str, Any]:
        return {
            "settings": values_data(tuning.grid.values(trial.setting)),
            "met": trial.is_met,
            "confirmed": trial.confirmed,
            "aims": aims_data(trial.outcomes),
        }

    return {
        "game": tuning.grid.game.name,
        "seed": tuning.grid.request.seed,
        "grid_size": tuning.grid.size,
        "tried": len(tuning.trials),
        "candidates": list(map(candidate, tuning.candidates)),
        "conclusions": conclusions(tuning),
    }


def as_variant(tuning: Tuning, source: str, out: str) -> str:
    """The best setting, with whatever else the command changed. `source` names the base on a command line."""
    game, request = tuning.grid.at(tuning.candidates[0].setting)
    rules, (chips, *_) = game.rules, game.stacks(request.chips)
    evening = request.hands_per_table or rules.hands_per_table
    entries = {
        "format": "1",
        "extends": reference_to(game.document.source.name, out, source),
        "name": game.name,
        **({"players": {"default": str(game.players)}} if game.players != rules.seats.default else {}),
        **({"chips": str(chips)} if chips != rules.chips else {}),
        **({"hands_per_table": str(evening)} if evening != rules.hands_per_table else {}),
        **({"set": rules.settings} if rules.settings else {}),
    }
    return yaml.dump(entries, Dumper=_AsTyped, sort_keys=False, allow_unicode=True, width=1000)


class _AsTyped(yaml.SafeDumper):
    """A rule file reads every value as text, so `2` and `true` need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012
