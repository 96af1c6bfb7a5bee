"""The order of the hands under a ranking of cards, found by ranking a fixed sample of hands.

The best and the worst of a class can be too rare for that, so they are also climbed to, a card at a time.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import comb

from ..engines import Failed
from ..language.model.declarations import Definition
from ..table.compiled import CompiledGame
from ..table.queries import Rank, ranker, ranks_cards

_SAMPLES, _MOST_CLIMBED = 3000, 24
Rungs = list[list[str]]
"""The descriptions of the hands that are equal to each other, best first."""


def hand_order(game: CompiledGame, ranking: Definition, sizes: range = range(1, 8)) -> dict[str, Rungs]:
    """Each class's rungs, for hands of these sizes. There are none unless the game ranks cards with it."""
    if not ranks_cards(game, ranking):
        return {}
    rank, deck, chance = ranker(game, ranking), game.program.deck, random.Random(0)
    hands = [chance.sample(deck, min(len(deck), chance.choice(sizes))) for _ in range(_SAMPLES)]
    if comb(len(deck), sizes[0]) < _SAMPLES:  # The worst hands tend to be the smallest, and rare.
        hands += map(list, combinations(deck, sizes[0]))
    found: dict[Rank, Sequence[int]] = {}
    climbed: set[Rank] = set()
    while hands:
        for hand in hands:
            with suppress(Failed):  # A sample may be a hand that the game never has to rank.
                found.setdefault(rank(hand), hand)
        ends = [end for end in _ends(found) if end not in climbed][: _MOST_CLIMBED - len(climbed)]
        climbed.update(ends)
        hands = [hand for end in ends for hand in _neighbours(found[end], deck, sizes)]
    classes: dict[str, dict[int, list[str]]] = {}
    for rung in sorted(found, key=lambda each: (each.strength, len(each.label), each.label), reverse=True):
        classes.setdefault(rung.class_name, {}).setdefault(rung.strength, []).append(rung.label)
    return {name: list(rungs.values()) for name, rungs in classes.items()}


def _ends(ranks: Iterable[Rank]) -> Iterator[Rank]:
    """The worst and the best of each class that has an order of its own."""
    classes: dict[str, list[Rank]] = {}
    for each in sorted(ranks, key=lambda each: each.strength):
        classes.setdefault(each.class_name, []).append(each)
    for rungs in classes.values():
        if rungs[0].strength < rungs[-1].strength:
            yield from (rungs[0], rungs[-1])


def _neighbours(hand: Sequence[int], deck: Sequence[int], sizes: range) -> list[list[int]]:
    """The hands that have one card changed, added or taken away."""
    spare, fewer = Counter(deck) - Counter(hand), [[*hand[:at], *hand[at + 1 :]] for at in range(len(hand))]
    others = [*fewer, *([*rest, face] for rest in (*fewer, hand) for face in spare)]
    return [each for each in others if len(each) in sizes]
