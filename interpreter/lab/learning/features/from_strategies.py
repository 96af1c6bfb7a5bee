"""What the file's strategies look at, since whoever wrote them thought that it mattered.

Only the questions that they put are borrowed, and not their answers. A bot names each as an expression of its
own, so it needs no strategy in order to play.
"""

import re
from collections.abc import Iterator, Mapping

from ....language.model import expressions as ex
from ....language.model.rules import Rules
from ....language.model.statements import Pick
from ....language.model.types import FLAG, NUMBER
from ....program.bots.learned.extractors import arguments
from ....program.bots.learned.network import FeatureSpec, Origin

_NAME = re.compile(r"(?<![.\w])\w+")


def from_strategies(rules: Rules) -> Iterator[FeatureSpec]:
    for line in (line for strategy in rules.strategies.values() for line in strategy.body.lines):
        yield from (FeatureSpec(Origin.VALUE, text) for text in _texts(line.condition, {}))
        for pick in line.picks:
            yield from _of_pick(rules, pick)


def _of_pick(rules: Rules, pick: Pick) -> Iterator[FeatureSpec]:
    if not (type := rules.moves[pick.word].argument):
        return
    names, wanted = list(arguments(type)), pick.wanted
    if type == NUMBER:
        texts = [f"amount / max(1, {_text(wanted, {})})"] if wanted else []
    elif pick.locals:
        renamed = {local.name: name for local, name in zip(pick.locals, names, strict=True)}
        texts = [text for term in (wanted, pick.key) if term for text in _texts(term, renamed)]
    else:
        texts = []
        while isinstance(wanted, ex.Filter | ex.Best):
            texts += _texts(wanted.inside, {wanted.local.name: names[0]})
            wanted = wanted.source
    for text in texts:
        is_of_argument = any(name in _NAME.findall(text) for name in names)
        yield FeatureSpec(Origin.VALUE, text, move=pick.word if is_of_argument else "")


def _texts(term: ex.Expression, renamed: Mapping[str, str]) -> Iterator[str]:
    """The parts of a condition. Where it holds something against a fixed number, the bot finds its own."""
    match term:
        case ex.Constant():
            return
        case ex.Apply(type=type, args=args) if type == FLAG and args and all(map(_is_fixed, args)):
            return
        case ex.Not():
            yield from _texts(term.of, renamed)
            return
        case ex.Logic() | ex.Compare():
            yield from _texts(term.left, renamed)
            yield from _texts(term.right, renamed)
            if isinstance(term, ex.Logic) or _is_fixed(term.left) or _is_fixed(term.right):
                return
    yield _text(term, renamed)


def _is_fixed(term: ex.Expression) -> bool:
    return isinstance(term, ex.Constant)


def _text(term: ex.Expression, renamed: Mapping[str, str]) -> str:
    return with_names(" ".join(term.span.text.split()), renamed)


def with_names(text: str, renamed: Mapping[str, str]) -> str:
    """An expression with its arguments renamed. What had one of the new names gets another."""
    names = {new: f"other_{new}" for new in renamed.values()} | dict(renamed)
    return _NAME.sub(lambda word: names.get(word[0], word[0]), text)
