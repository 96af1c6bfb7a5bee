"""Policy distillation: a sample of a bot's decisions to a decision list, written as a short strategy.

Two ways of playing agree by as much as their probabilities overlap. First come lines without conditions,
for the usual moves. Then the line that adds the most agreement is put before them, again and again; each line
is tried afresh now that the others are known; and more are added. A line is found by choosing each of
its tests in turn, given the rest. Only the first half of the sample is used; the second is held out.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from ....frozen import Frozen
from ....language.model.rules import Rules
from ...measuring.estimates import Estimate, batch_means
from .picks import Pick, picks
from .predictors import Flags, Test, tests
from .sampling import Sample, Shares

_MOST_LINES, _MOST_TESTS, _PICKS_TRIED = 12, 3, 8
_LINE_COST, _TEST_COST, _LETTER_COST, _CHANCE_COST = 0.001, 0.0003, 0.00004, 0.003
"""The share of all decisions that a line, a test, a letter or a chance must win over, to be worth reading."""
_CHANCES = (1.0, 0.4, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9)
"""The chances with which a line may be played. Tests are sought with the first two."""
_LENIENCIES = (0.7, 0.2, 0.03)
"""What a wrong move at first counts beside a right one. A narrow case shows only if it counts for little."""
_PARTS = 20


class PlainRules(Frozen):
    lines: tuple[str, ...]
    agreement: Estimate
    decisions: int
    """How many held-out decisions the lines were judged on."""


class _Line(Frozen, eq=False):
    pick: Pick
    chance: float = 1.0
    tests: tuple[int, ...] = ()


def plain_rules(rules: Rules, sample: Sample) -> PlainRules:
    distiller = _Distiller(rules, sample)
    draft = distiller.revised(distiller.extended(distiller.completed([])))
    lines = distiller.extended(distiller.completed(draft))
    judged = distiller.agreement(distiller.play(*lines)[0])[distiller.size :]
    runs = np.array_split(judged, min(_PARTS, len(judged)))  # The decisions of one hand are alike.
    return PlainRules(
        tuple(distiller.texts(distiller.by_question(lines))),
        batch_means([float(run.mean()) for run in runs]),
        len(judged),
    )


class _Distiller:
    """Tests have numbers: first one that always holds, then those found, and then the opposite of each."""

    def __init__(self, rules: Rules, sample: Sample) -> None:
        self.sample, self.size = sample, len(sample) // 2
        self.picks = {pick: sample.total(pick.shares) > 0 for pick in picks(rules, sample)}
        """Each pick, with whether it finds a move at each decision."""
        every = [
            test for predictor, column in sample.of_table.items() for test in tests(rules, predictor, column)
        ]
        every.sort(key=lambda test: (-len(test.text), "==" in test.text))  # Of those alike, the last stays.
        alike = {np.packbits(test.holds ^ test.holds[0]).tobytes(): test for test in every}
        self.tests = [Test("", "false", np.ones(len(sample), bool)), *alike.values()]
        self.names = [test.text for test in self.tests] + [test.opposite for test in self.tests]
        self.matrix = np.array([test.holds[: self.size] for test in self.tests], np.float32).T
        self.costs = np.array([bool(name) * _TEST_COST + _LETTER_COST * len(name) for name in self.names])
        by_word = sum(sample.evenly(sample.words == word) for word in np.unique(sample.words)) + np.zeros(1)
        self.at_random = by_word / sample.total(by_word)[sample.decisions]
        self.holds, self.play = lru_cache(512)(self._holds), lru_cache(16)(self._play)

    def _holds(self, numbers: tuple[int, ...]) -> Flags:
        holds = self.tests[0].holds
        for negated, index in (divmod(number, len(self.tests)) for number in numbers):
            holds = holds & (self.tests[index].holds != negated)
        return holds

    def _play(self, *lines: _Line) -> tuple[Shares, Shares]:
        """How likely each choice is to be made; and each choice's decision, to be left to chance."""
        taken, left = dict[Pick, Shares](), np.ones(len(self.sample))
        for line in lines:
            share = left * (self.holds(line.tests) & self.picks[line.pick]) * line.chance
            taken[line.pick], left = taken.get(line.pick, 0) + share, left - share
        made = sum(share[self.sample.decisions] * pick.shares for pick, share in taken.items())
        return made + (left := left[self.sample.decisions]) * self.at_random, left

    def agreement(self, made: Shares) -> Shares:
        return self.sample.total(np.minimum(made, self.sample.probabilities))

    def cost(self, line: _Line) -> float:
        reading = _LINE_COST + _LETTER_COST * len(line.pick.text) + _CHANCE_COST * (line.chance < 1)
        is_bare = not line.tests and line.chance == 1 and " " not in line.pick.text
        return 0.0 if is_bare else reading + float(self.costs[list(line.tests)].sum())

    def score(self, lines: Sequence[_Line]) -> float:
        return float(self.agreement(self.play(*lines)[0])[: self.size].mean()) - sum(map(self.cost, lines))

    def gains(self, lines: Sequence[_Line], at: int, tried: Sequence[_Line]) -> Shares:
        """For each line that is tried at that place, the agreement that it adds at each decision."""
        now, reaching, otherwise = self.play(*lines)[0], self.play(*lines[:at])[1], self.play(*lines[at:])[0]
        before, gains = self.agreement(now), []
        for pick, alike in groupby(tried, lambda line: line.pick):
            change = reaching * (pick.shares - self.picks[pick][self.sample.decisions] * otherwise)
            gains += [(self.agreement(now + line.chance * change) - before)[: self.size] for line in alike]
        return np.array(gains) / self.size

    def completed(self, lines: list[_Line]) -> list[_Line]:
        """Whatever is still left to chance gets a line, even if chance would agree as well."""
        left = self.sample.total(self.play(*lines)[1])
        if not (tried := [_Line(pick) for pick, found in self.picks.items() if (left * found).any()]):
            return lines
        scores = self.gains(lines, len(lines), tried).sum(1) - list(map(self.cost, tried))
        return self.completed([*lines, tried[np.argmax(scores)]])

    def extended(self, lines: list[_Line]) -> list[_Line]:
        """A new line goes first, or after the last that has a condition."""
        while len(places := [at for at, line in enumerate(lines, 1) if line.tests]) < _MOST_LINES:
            better = max((self.with_a_line(lines, at) for at in {0, *places[-1:]}), key=self.score)
            if self.score(better) <= self.score(lines):
                break
            lines = better
        return lines

    def revised(self, lines: list[_Line]) -> list[_Line]:
        for at in reversed(range(len(lines))):
            rest = lines[:at] + lines[at + 1 :]
            lines = max(rest, lines, self.with_a_line(rest, at), key=self.score)
        return lines

    def with_a_line(self, lines: list[_Line], at: int) -> list[_Line]:
        tried = [_Line(pick, chance) for pick in self.picks for chance in self.chances(pick)[:2]]
        gains = self.gains(lines, at, tried)
        promising = np.argsort(-np.maximum(gains, 0).sum(1), kind="stable")[:_PICKS_TRIED]
        starts, scores = promising.repeat(len(_LENIENCIES)), {}
        for i, chosen in zip(starts, self.best_tests(gains[starts]), strict=True):
            line = replace(tried[i], tests=chosen)
            scores[line] = gains[i, self.holds(chosen)[: self.size]].sum() - self.cost(line)
        best = max(scores, key=scores.__getitem__)
        ways = ([*lines[:at], replace(best, chance=c), *lines[at:]] for c in self.chances(best.pick))
        return max(ways, key=self.score)

    def chances(self, pick: Pick) -> tuple[float, ...]:
        return _CHANCES[:1] if " " in pick.text else _CHANCES

    def best_tests(self, gains: Shares) -> list[tuple[int, ...]]:
        """For each row, the tests that together cover the most gain."""
        leniency, chosen = np.resize(_LENIENCIES, (len(gains), 1)), np.zeros((len(gains), _MOST_TESTS), int)
        won, lost = np.maximum(gains, 0, dtype=np.float32), np.minimum(gains, 0, dtype=np.float32)
        for step in range(_MOST_TESTS + 2):
            chosen[:, step % _MOST_TESTS] = 0
            weights = won + lost * (leniency ** max(0, 1 - step / 2)).astype(np.float32)
            sums = (weights * [self.holds(tuple(row))[: self.size] for row in chosen.tolist()]) @ self.matrix
            chosen[:, step % _MOST_TESTS] = np.argmax(np.hstack([sums, sums[:, :1] - sums]) - self.costs, 1)
        return [tuple(sorted(set(row) - {0})) for row in chosen.tolist()]

    def by_question(self, lines: Sequence[_Line]) -> list[_Line]:
        """Each line moves up past those whose moves are never on offer with its own, to no effect."""
        ordered = list[_Line]()
        for line in lines:
            found = self.picks[line.pick]
            rivals = [at for at, other in enumerate(ordered, 1) if (self.picks[other.pick] & found).any()]
            ordered.insert(max(rivals, default=len(ordered)), line)
        return ordered

    def texts(self, lines: Sequence[_Line]) -> list[str]:
        """Neighbours with one condition share a line, unless a comma would be taken for an argument's."""

        def condition(line: _Line) -> str:
            parts = sorted((self.names[n] for n in line.tests), key=lambda text: text.replace(" >= ", " "))
            parts += [f"chance({line.chance})"] * (line.chance < 1)
            return " when " * bool(parts) + " and ".join(parts)

        runs = groupby(lines, lambda x: (condition(x), (x.chance < 1 or " " in x.pick.text) and x))
        return [", ".join(line.pick.text for line in run) + when for (when, _), run in runs]
