"""Feature selection: reads every candidate at some thousands of decisions, and keeps those that tell.

The hands are played at random and by the file's strategies, with one seed, so that a game always gets the
same features.
"""

import numpy as np
from numpy.typing import NDArray

from ....frozen import Frozen
from ....language.model.types import RankType, places_of
from ....program.bots.learned.extractors import Extractor
from ....program.bots.learned.network import Feature, Origin
from ..tables import Environment
from .candidates import candidates, is_minor
from .sampler import COUNT_BITS, MISSING, MOST_WORK, FeatureSampler

Column = NDArray[np.int64]
_FEW_NUMBERS, _ALL_NUMBERS, _BUCKETS, _RANK_BUCKETS = 24, 48, 12, 40
_MOST_ROWS, _MOST_KEYS, _LEAST_SIGHTINGS = 30_000, 1023, 3
_COVERED = 0.62
"""The share of decisions that a feature's keys must cover. With less it is slow, and was measured to add
nothing."""
_REPEATED = 0.12
"""A game is small if its different situations are no more than this share of those sampled."""
_LITTLE_WORK = 250
"""Features of more instructions a decision are kept, in order, until they take `MOST_WORK` together."""


_LAYERS_WORK, _ROW_WORK = 3200, 36
"""How many instructions take as long as a pass through the net and back, and as each row that it picks."""
SAMPLES = 20_000


class Selection(Frozen):
    features: tuple[Feature, ...]
    readings: tuple[float, ...]
    """How many readings each feature gives at a decision, on average."""
    decisions_a_hand: float
    """How many decisions one player makes in a hand, on average."""
    co_operative: bool
    """Whether the players always get the same payoff."""
    small: bool
    """Whether nearly every situation comes up again and again."""
    work: int
    """About how many instructions it takes to make one decision and learn from it."""


def select_features(env: Environment, samples: int = SAMPLES) -> Selection | None:
    """`None` if nobody has a decision."""
    game, extractors = env.game, candidates(env.game.rules)
    sampler, cells = FeatureSampler(env, extractors), samples * len(extractors)
    memory = sampler.tables.memory(0, [(None,) * game.players], cells)
    if not (taken := sampler.run(memory, None, len(memory) - cells, samples)):
        return None
    rows = np.frombuffer(memory, np.int64)[-cells:].reshape(samples, -1)[:taken]
    kept, spent, room = dict[object, tuple[Feature, float, int]](), 0, _MOST_ROWS
    for extractor, column, work in zip(extractors, rows.T.copy(), sampler.work.read(memory), strict=True):
        cost = work // taken if work > _LITTLE_WORK * taken else 0
        if spent + cost > MOST_WORK or not (feature := _feature(extractor, column)) or feature.rows > room:
            continue
        readings = float((column[column != MISSING] % 2**COUNT_BITS).mean()) if extractor.several else 1.0
        picked = np.searchsorted(feature.cuts, column, "right") if feature.cuts else column
        if (key := (extractor.spec.move, readings > 1, _pattern(picked))) not in kept:
            kept[key], spent, room = (feature, readings, work // taken), spent + cost, room - feature.rows
    features, counts, works = zip(*kept.values(), strict=True) if kept else ((), (), ())
    decisions, differed = memory[sampler.decisions.base], memory[sampler.differed.base]
    a_hand = decisions / memory[sampler.tables.hands.base] / game.players
    situations = (rows[:, i] for i, each in enumerate(extractors) if each.spec.origin == Origin.SITUATION)
    small = all(len(np.unique(column)) < _REPEATED * taken for column in situations)
    choices = {"": taken, **dict(zip(game.layout.words, sampler.choices.read(memory), strict=True))}
    picked_rows = sum(n * choices[f.spec.move] for f, n in zip(features, counts, strict=True)) / taken
    work = memory[sampler.clock.base] // decisions + sum(works) + _LAYERS_WORK + int(_ROW_WORK * picked_rows)
    return Selection(features, counts, a_hand, not differed, small, work)


def _pattern(column: Column) -> bytes:
    """A key that two features share if either's reading always tells the other's."""
    _, firsts, inverse = np.unique(column, return_index=True, return_inverse=True)
    return firsts[inverse].tobytes()


def _feature(extractor: Extractor, column: Column) -> Feature | None:
    values, counts = np.unique(column[column != MISSING], return_counts=True)
    if len(values) < 2 or (is_minor(extractor.spec) and 5 * counts.max() > 4 * counts.sum()):
        return None
    if extractor.keyed:
        commonest = np.argsort(-counts, kind="stable")[:_MOST_KEYS]
        common = commonest[counts[commonest] >= _LEAST_SIGHTINGS]
        covers = counts[common].sum() >= _COVERED * counts.sum()
        return Feature(extractor.spec, keys=tuple(np.sort(values[common]).tolist())) if covers else None
    has_usual = 2 * counts.max() > counts.sum() and not extractor.several
    commonest_value = int(values[counts.argmax()])
    if extractor.labels:
        labels = tuple(dict.fromkeys(extractor.labels))
        usual = labels.index(extractor.labels[commonest_value]) if has_usual else None
        is_of_zone = extractor.spec.origin == Origin.CARDS_SEEN  # Its first label is for an unknown card.
        return Feature(extractor.spec, labels=labels, usual=0 if is_of_zone else usual)
    if not len(cuts := _cuts(values, counts, extractor)):
        return None
    usual = int(np.searchsorted(cuts, commonest_value, "right")) if has_usual else None
    return Feature(extractor.spec, tuple(cuts.tolist()), places_of(extractor.type), usual=usual)


def _cuts(values: Column, counts: Column, extractor: Extractor) -> Column:
    """Each of a few numbers has a row, rare ones aside. Many share rows evenly, but finely at both ends.

    Many numbers that are all alike, such as deep stacks, are not told apart. A bot would only take them for
    a signal, and play differently for no reason.
    """
    are_ranks, is_of_move = isinstance(extractor.type, RankType), bool(extractor.spec.move)
    if len(values) > _FEW_NUMBERS and values[0] > values[-1] // 2 and not (are_ranks or is_of_move):
        return values[:0]
    if len(values) <= _ALL_NUMBERS * (3 if is_of_move else 1):  # Choices often differ by little.
        return values[1:]
    common = 200 * counts >= counts.sum()
    around = np.compress(common[1:] | common[:-1], values[1:])
    if len(around) <= _ALL_NUMBERS and counts[common].sum() > 0.9 * counts.sum():
        return around
    buckets = _RANK_BUCKETS if are_ranks or is_of_move else _BUCKETS
    ends = np.array([1 / 2, 1 / 6]) / buckets
    shares = np.concatenate([np.arange(1, buckets) / buckets, ends, 1 - ends])
    places = np.searchsorted(np.cumsum(counts), shares * counts.sum()) + 1
    cuts = [int(values[1])]
    for cut in np.unique(values.take(np.clip(places, 1, len(values) - 1))).tolist():
        if cut - cuts[-1] > (0 if are_ranks or is_of_move else abs(cut) // 10):
            cuts.append(cut)
    return np.array(cuts)
