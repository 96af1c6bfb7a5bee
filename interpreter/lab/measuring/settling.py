"""Which figures of learned bots have settled, going by how the same bots played earlier in their learning.

Bots of all seeds go wrong together, so their agreeing proves little, and neither do two budgets that lie
close. A finding is held against each earlier checkpoint, back to an eighth of the way.
"""

from collections.abc import Sequence
from math import hypot

from msgspec.structs import replace

from .figures import Figure, Gain, Study, is_claim, is_of_trial, luck
from .measures import FigurePath

_DRIFT = 0.5
"""A finding has settled if it was never further from where it is now than this share of its size, and
one standard error: a single bot may go astray for a while."""
_LEVEL_DRIFT = 0.1
"""The same for a figure that is told for its own sake, and not for how far it lies from 0."""
_NOISE = 3.5
"""Standard errors by which a figure may seem to move through luck alone."""
_SLIGHT = 0.005
"""A gain or loss a hand that nobody would feel, as a share of the standard deviation of a hand's payoff."""
_MAIN = ("edges", "payoff", "metrics", "game_length")


def falls_short(gain: Gain) -> bool:
    """Whether learned bots do no better than random moves, or clearly worse than the file's strategy."""
    figure = gain.figure
    if gain.rival == "random":
        return not (figure.real and figure.mean > 0)
    return figure.real and figure.mean < -_SLIGHT * gain.luck


def settled(study: Study, earlier: Sequence[Study] | None) -> Study:
    """Marks what has not settled. With `None` for the earlier checkpoints, nothing has."""
    learns, looks = [lineup.learns for lineup in study.plan.lineups], earlier or ()
    is_trusted = earlier is not None and not any(map(falls_short, study.gains))

    def levels(index: int, path: FigurePath) -> list[Figure]:
        return [each.figures[index][path] for each in looks if path in each.figures[index]]

    def level(index: int, path: FigurePath, figure: Figure) -> Figure:
        if not learns[index] or is_of_trial(path):  # What that bot gains is so, whatever a better one would.
            return figure
        if is_claim(path):
            return _as_finding(figure, levels(index, path), is_trusted)
        moves = _has_moved(figure, levels(index, path), _LEVEL_DRIFT * abs(figure.mean))
        return replace(figure, unsettled=moves)

    def change(pair: tuple[int, int], path: FigurePath, figure: Figure) -> Figure:
        """Where either side has itself moved by more than the change, one may only have learned sooner."""
        if not any(learns[index] for index in pair) and not is_of_trial(path):
            return figure
        before = [each.differences[pair][path] for each in looks if path in each.differences[pair]]
        if is_of_trial(path) and not study.plan.skill:
            return replace(figure, real=False)
        size = abs(figure.mean)
        sides = any(_has_moved(study.figures[i][path], levels(i, path)[-1:], size) for i in pair)
        return _as_finding(figure, before, is_trusted and len(before) == len(looks) and not sides)

    figures = [{path: level(i, path, f) for path, f in own.items()} for i, own in enumerate(study.figures)]
    changes = {at: {p: change(at, p, f) for p, f in own.items()} for at, own in study.differences.items()}
    return replace(study, figures=figures, differences=changes)


def is_at_rest(study: Study, earlier: Sequence[Study]) -> bool:
    """Whether the main figures have all but stopped moving, so that more learning would tell nothing new.

    No allowance is made for luck in a payoff, since bots that still disagree would then pass the most easily.
    """
    for index, figures in enumerate(study.figures):
        slight = _SLIGHT * luck(study.played, index)
        for path, figure in figures.items():
            if path[0] not in _MAIN or not study.plan.lineups[index].learns:
                continue
            before = [each.figures[index][path] for each in earlier]
            if is_claim(path):
                if figure.error > slight or any(abs(then.mean - figure.mean) > 2 * slight for then in before):
                    return False
            elif _has_moved(figure, before, _LEVEL_DRIFT * abs(figure.mean)):
                return False
    changes = (each.items() for each in settled(study, earlier).differences.values())
    return not any(figure.unsettled for each in changes for path, figure in each if path[0] in _MAIN)


def _as_finding(figure: Figure, before: Sequence[Figure], is_trusted: bool) -> Figure:
    """One that does not stand out now is unsettled too, if it has only just come to nothing."""
    allowed = _DRIFT * abs(figure.mean)
    if not figure.real:
        return replace(figure, unsettled=_has_moved(figure, before, allowed))
    has_held = is_trusted and all(abs(then.mean - figure.mean) <= allowed + then.error for then in before)
    return replace(figure, real=has_held, unsettled=not has_held)


def _has_moved(figure: Figure, before: Sequence[Figure], allowed: float) -> bool:
    gaps = (
        (abs(then.mean - figure.mean), hypot(then.error, figure.error)) for then in before if then.estimate
    )
    return any(gap > max(allowed, _NOISE * error) for gap, error in gaps)
