"""A bot's features to the predictors that a strategy could test, and the tests that it could put to them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ....frozen import Frozen
from ....language.model import types as ty
from ....language.model.expressions import within
from ....language.model.rules import MoveWord, Rules
from ....program.bots.learned.extractors import Extractor, arguments, expression, extractor_for
from ....program.bots.learned.network import Feature, FeatureSpec, Origin
from ..features.abstraction import is_score, reads_scores
from ..features.from_strategies import with_names

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
_LONGEST_TEXT, _MOST_PREDICTORS = 64, 160
_THRESHOLDS, _FEW_VALUES = 32, 24
_INNERMOST = re.compile(r"\([^()]*\)")


class Predictor(Frozen):
    """One thing that a player can tell: a number, a rank, or one of the extractor's `labels`."""

    extractor: Extractor
    renamed: tuple[tuple[str, str], ...] = ()
    """Each argument's name in the extractor's spec, and in the rule file."""

    @property
    def text(self) -> str:
        """An expression that can stand beside any operator."""
        text = bare = with_names(self.extractor.spec.text, dict(self.renamed))
        while (shorter := _INNERMOST.sub("", bare)) != bare:
            bare = shorter
        return f"({text})" if " " in bare else text

    @property
    def move(self) -> str:
        """The move whose argument the predictor is about, if it is not about the table."""
        return self.extractor.spec.move

    @property
    def is_flag(self) -> bool:
        return self.extractor.type == ty.FLAG

    @property
    def is_ordered(self) -> bool:
        """Whether the readings have an order: ranks of cards do, and suits do not."""
        labels, is_word = self.extractor.labels, isinstance(self.extractor.type, ty.WordType)
        is_class = self.extractor.spec.origin == Origin.CLASS
        return not labels or is_class or (is_word and any(map(str.isdecimal, labels)))

    @property
    def has_literals(self) -> bool:
        return bool(self.extractor.labels) or not isinstance(self.extractor.type, ty.RankType)

    def literal(self, reading: int) -> str:
        if labels := self.extractor.labels:
            return f"[{labels[reading]}]" if self.extractor.type == ty.CARD else labels[reading]
        return f"{Decimal(reading).scaleb(-ty.places_of(self.extractor.type)).normalize():f}"


class Test(Frozen):
    text: str
    opposite: str
    holds: Flags
    """Whether the test holds, for each of the readings."""


def argument_names(move: MoveWord) -> dict[str, str]:
    """What the rule file calls each argument that a spec names."""
    return dict(zip(arguments(move.argument) if move.argument else (), move.names, strict=True))


def predictors(rules: Rules, features: Sequence[Feature]) -> list[Predictor]:
    """A card's trait is a predictor of its own. An amount is one even if the bot goes by its share alone."""
    specs = [FeatureSpec(Origin.VALUE, "amount", move=word) for word in rules.moves]
    for spec in (feature.spec for feature in features):
        if spec.origin in (Origin.VALUE, Origin.CLASS) and len(spec.text) <= _LONGEST_TEXT:
            text = f"{spec.text}.{spec.by}" if spec.by else spec.text
            specs.append(FeatureSpec(spec.origin, text, move=spec.move))
    extractors = (extractor_for(rules, spec) for spec in dict.fromkeys(specs))
    found = [each for each in extractors if each and not each.several]
    if not reads_scores(rules):
        found = [
            each for each in found if not (each.function and any(map(is_score, within(each.function.body))))
        ]
    names = {word: tuple(argument_names(move).items()) for word, move in rules.moves.items()}
    return [Predictor(each, names.get(each.spec.move, ())) for each in found[:_MOST_PREDICTORS]]


def thresholds(readings: Numbers, most: int) -> list[int]:
    """Where to part the readings into groups: at every value if they are few, or else at round ones."""
    values: list[int] = np.unique(readings).tolist()
    if len(values) <= most:
        return values[1:]
    marks = np.quantile(readings, np.linspace(0, 1, most // 2 + 1)[1:-1], method="higher").tolist()
    return sorted({at for mark in marks if values[0] < (at := int(float(f"{mark:.2g}"))) <= values[-1]})


def tests(rules: Rules, predictor: Predictor, readings: Numbers) -> Iterator[Test]:
    """The tests that tell these readings apart."""
    text, values = predictor.text, np.unique(readings).tolist()
    if len(values) < 2 or not predictor.has_literals:
        return
    if predictor.is_flag:
        yield Test(text, f"not {text}", readings > 0)
        return

    splits = [("==", "!=", at) for at in values if len(values) <= _FEW_VALUES or not predictor.is_ordered]
    splits += [(">=", "<", at) for at in thresholds(readings, _THRESHOLDS)] if predictor.is_ordered else []
    for sign, opposite, at in splits:
        literal = predictor.literal(at)
        spec = predictor.extractor.spec
        if not predictor.extractor.labels or expression(rules, f"({spec.text}) == {literal}", spec.move):
            holds = readings == at if sign == "==" else readings >= at
            yield Test(f"{text} {sign} {literal}", f"{text} {opposite} {literal}", holds)
