"""A game's program, compiled as each use needs it: narrated play, outside expressions, and search."""

from collections.abc import Callable, MutableSequence
from dataclasses import dataclass
from functools import cached_property

from ..engines import Failed, Routines
from ..engines.choice import Engine, engine_named
from ..engines.python import compile_python
from ..errors import RulesError, SetupError
from ..language.literals import printable
from ..language.rules import BUILT_IN_BOTS
from ..language.terms import Term
from ..language.types import TEXT
from ..program.layout import CALLER, RANDOM_BOT
from ..program.lowering import COVERAGE, NARRATION, PAUSES, Lowering, bot_feature
from ..program.program import Program
from ..program.search import WIN, write_search
from ..wording import suggestion
from .moves import spell_move
from .narrator import Narrator
from .reader import Reader

DEFAULT_EFFORT, MOST_EFFORT = 200, 100_000


@dataclass(frozen=True)
class Outlook:
    """What the search bot expects of one move: its mean payoff over the playouts."""

    move: str
    payoff: float
    playouts: int


class Machine:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.strategies = list(program.rules.strategies)

    @cached_property
    def narrated(self) -> Routines:
        program = self.program
        entries = [
            "new_table",
            "ready",
            "hand",
            "next_hand",
            "advise",
            *program.zone_notes.values(),
            *program.move_notes.values(),
        ]
        return compile_python(
            program.build(entries, {NARRATION, PAUSES, COVERAGE, *map(bot_feature, self.strategies)})
        )

    def bot_number(self, bot: str) -> int:
        if bot in self.strategies:
            return self.strategies.index(bot) + 1
        if bot == "random":
            return RANDOM_BOT
        name, _, effort = str(bot).partition(":")
        if name != "search":
            raise SetupError(
                f"there is no bot '{bot}'; {suggestion(name, [*self.strategies, *BUILT_IN_BOTS])}"
            )
        if bot != name and not (effort.isdecimal() and len(effort) < 9 and 1 <= int(effort) <= MOST_EFFORT):
            raise SetupError(
                f"the effort in '{bot}' must be a whole number from 1 to {MOST_EFFORT}, as in search:1000"
            )
        return CALLER - int(effort or DEFAULT_EFFORT)

    def padded(self, memory: MutableSequence[int]) -> list[int]:
        """A copy of a hand's memory, with room for routines that were added later."""
        size = self.program.state_size
        return [*memory[:size], *self.program.layout.image[size:]]

    def run_once(self, memory: list[int], write: Callable[[Lowering], object]) -> tuple[int, Narrator]:
        """Compile one more routine, and run it on a copy of `memory`, which the narrator then reads."""
        name = self.program.add(write)
        routines = compile_python(self.program.build([name], {NARRATION}))
        narrator = Narrator(Reader(self.program, self.padded(memory)), routines)
        try:
            return routines[name](narrator.reader.memory, narrator), narrator
        except Failed:
            raise RulesError(narrator.reader.failure()) from None

    def spell(self, term: Term, memory: list[int]) -> str:
        text = Term("text", TEXT, term.span, (printable(term),), ("", ""))
        handle, narrator = self.run_once(memory, lambda cx: cx.b.give(cx.value(text)))
        return "".join(narrator.parts(handle))

    @cached_property
    def _searching(self) -> tuple[Engine, Callable[..., int]]:
        entry, engine = write_search(self.program).entry, engine_named()
        return engine, engine.compile(
            self.program.build([entry], {PAUSES, *map(bot_feature, self.strategies[:1])})
        )[entry]

    def search(self, memory: list[int], effort: int) -> list[Outlook]:
        """Leaves the best answer in `memory`, and gives the outlook for each move tried."""
        (engine, run), search = self._searching, write_search(self.program)
        reader = Reader(self.program, engine.memory(self.padded(memory)))
        tried = run(reader.memory, None, effort)
        memory[: self.program.state_size] = reader.memory[: self.program.state_size]
        unit = WIN if self.program.rules.goal == "wins" else 1
        columns = (
            cells.read(reader.memory)[:tried]
            for cells in (search.words, search.arguments, search.totals, search.playouts)
        )
        return [
            Outlook(spell_move(reader, w, a), total / unit / n, n)
            for w, a, total, n in zip(*columns, strict=True)
            if n
        ]
