"""The ways in which a line of a strategy might name each move, with the choices that each would make."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import product

import numpy as np

from ....frozen import Frozen
from ....language.model.rules import Rules
from ....language.model.types import NUMBER
from ....program.ir.instructions import LOWEST
from .predictors import Flags, Numbers, tests
from .sampling import Sample, Shares

_SHORTLIST = 5


class Pick(Frozen, eq=False):
    text: str
    shares: Shares
    """Each choice's probability. Those of a decision add up to 1, or to 0 where the pick finds nothing."""


def picks(rules: Rules, sample: Sample) -> Iterator[Pick]:
    for word, move in rules.moves.items():
        if not (offered := sample.words == word).any():
            continue
        if move.argument == NUMBER:
            yield from _amounts(sample, word, offered)
            continue
        yield Pick(word, sample.evenly(offered))
        if move.argument:
            yield from _narrowed(rules, sample, word, " ".join(move.names), offered)


def _best(sample: Sample, among: Flags, key: Numbers) -> Flags:
    highest = np.maximum.reduceat(np.where(among, key, LOWEST), sample.starts)
    best: Flags = among & (key == highest[sample.decisions])
    return best


def _shortlist(sample: Sample, ways: Iterable[tuple[str, Flags]]) -> dict[str, Flags]:
    """The ways whose choices the bot favours most, over the others of their decisions."""
    surprise = sample.probabilities - sample.evenly(sample.words != "")
    distinct = {np.packbits(chosen).tobytes(): (text, chosen) for text, chosen in reversed(list(ways))}
    return dict(nlargest(_SHORTLIST, distinct.values(), lambda way: (sample.evenly(way[1]) * surprise).sum()))


def _amounts(sample: Sample, word: str, offered: Flags) -> Iterator[Pick]:
    """A strategy's amount is lowered to one that is on offer, or else is the least."""
    amounts = next(
        column
        for g, column in sample.of_arguments.items()
        if (g.move, g.extractor.spec.text) == (word, "amount")
    )
    least = _best(sample, offered, -amounts)

    def up_to(wanted: Numbers | int) -> Flags:
        return _best(sample, least | (offered & (amounts <= wanted)), amounts)

    values, places = np.unique(amounts[offered], return_inverse=True)
    usual = values[np.argsort(-np.bincount(places, sample.probabilities[offered]))[:_SHORTLIST]].tolist()
    numbers = {g.text: column for g, column in sample.of_table.items() if g.extractor.type == NUMBER}
    ways = [(str(amount), up_to(amount)) for amount in usual]
    ways += [(text, up_to(column[sample.decisions])) for text, column in numbers.items()]
    yield Pick(word, sample.evenly(least))
    yield from (
        Pick(f"{word} {text}", sample.evenly(chosen)) for text, chosen in _shortlist(sample, ways).items()
    )


def _narrowed(rules: Rules, sample: Sample, word: str, names: str, offered: Flags) -> Iterator[Pick]:
    filters, keys = dict[str, Flags](), dict[str, Numbers]()
    for predictor, column in sample.of_arguments.items():
        if predictor.move != word:
            continue
        if predictor.is_ordered:
            keys |= {f" with highest {predictor.text}": column, f" with lowest {predictor.text}": -column}
        for test in tests(rules, predictor, column[offered]):
            for text, holds in (test.text, test.holds), (test.opposite, ~test.holds):
                filters[f" where {text}"] = np.zeros_like(offered)
                filters[f" where {text}"][offered] = holds
    preferences = _shortlist(sample, ((text, _best(sample, offered, key)) for text, key in keys.items()))
    for (test, among), preference in product(
        {"": offered, **_shortlist(sample, filters.items())}.items(), ["", *preferences]
    ):
        if test or preference:
            chosen = _best(sample, among, keys[preference]) if preference else among
            yield Pick(f"{word} {names}{test}{preference}", sample.evenly(chosen))
