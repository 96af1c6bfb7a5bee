"""A ranking of cards as a ladder, found by ranking a fixed sample of hands."""

import random
from contextlib import suppress

from ..engines import Failed
from ..engines.python import compile_python
from ..language.scope import Definition
from ..language.terms import Local, Term
from ..language.types import CARDS, CLASS_SHIFT, TEXT
from ..program.groups import scratch
from ..program.instructions import Const
from ..program.lowering import NARRATION, Lowering
from ..table.game import Game
from ..table.narrator import Narrator
from ..table.reader import Reader

_SAMPLES, _MOST_CARDS = 6000, 7


def ladder(game: Game, ranking: Definition) -> dict[str, list[str]]:
    """For each class, how its hands are described, best first. Empty unless the game ranks cards with it."""
    function = game._rules.names.functions.get((ranking, (CARDS,)))
    if function is None:
        return {}
    program, span, local = game._program, ranking.key.span, Local("cards", CARDS)
    rank = Term("call", function.body.type, span, (Term("local", CARDS, span, data=local),), function)
    cards = scratch(program.cx)
    assert isinstance(cards, Const)

    def routine(term: Term) -> str:
        def write(cx: Lowering) -> None:
            cx.locals[local] = cards
            cx.b.give(cx.value(term))

        return program.add(write)

    entries = [routine(rank), routine(Term("describe", TEXT, span, (rank,)))]
    routines = compile_python(program.build(entries, {NARRATION}))
    memory = game._machine.padded(game.new_table(0)._memory)
    narrator, chance, rungs = Narrator(Reader(program, memory), routines), random.Random(0), dict[int, str]()
    for _ in range(_SAMPLES):
        hand = chance.sample(program.deck, min(len(program.deck), chance.randint(1, _MOST_CARDS)))
        memory[cards.value : cards.value + len(hand) + 1] = [len(hand), *hand]
        with suppress(Failed):  # A sample may be a hand that the game never has to rank.
            if (strength := routines[entries[0]](memory, narrator)) not in rungs:
                rungs[strength] = "".join(narrator.evaluate(entries[1]))
    classes: dict[str, dict[str, None]] = {}
    for strength in sorted(rungs, reverse=True):
        classes.setdefault(rank.type.of.classes.words[strength >> CLASS_SHIFT], {})[rungs[strength]] = None
    return {name: list(labels) for name, labels in classes.items()}
