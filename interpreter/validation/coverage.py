"""Which of a file's own moves, branches and ranking classes were reached, and which were not.

Each is known by its place in the file, so hands with different players and options add up.
"""

from collections.abc import Collection, Sequence

from ..engines.python import compile_python
from ..errors import Finding, Span
from ..language.check.values.conversions import printable
from ..language.model.rules import Rules
from ..program.lower.context import COVERAGE, NARRATION
from ..program.program import UNHEARD
from ..table.compiled import CompiledGame
from ..table.live_table import LiveTable
from .examples import ExampleRun


def reached(game: CompiledGame, memory: Sequence[int]) -> set[Span]:
    layout = game.layout
    return {span for span, index in layout.probes.items() if memory[layout.reached.at(index)]}


def reached_by(example: ExampleRun) -> set[Span]:
    game, term = example.game, example.expression
    if not game or not term:
        return reached(game, example.hand.memory) if game and example.hand else set()
    program, name = game.program.with_routine(lambda cx: cx.value(printable(term)))
    memory = program.memory_from(LiveTable(game).memory)
    compile_python(program.build([name], {COVERAGE, NARRATION, UNHEARD}))[name](memory, None)
    return reached(game, memory)


def own_probes(rules: Rules) -> dict[Span, str]:
    """What a library or a base brings is covered when that file is validated."""
    return {span: what for span, what in rules.probes.items() if span.source is rules.document.source}


def unreached(rules: Rules, seen: Collection[Span]) -> list[Finding]:
    missed = {span: what for span, what in own_probes(rules).items() if span not in seen}
    hint = "add an example that gets here, or delete it if nothing can"
    return [
        Finding("not-reached", span, f"no example and no playout reached {what}", hint, "warning")
        for span, what in missed.items()
    ]
