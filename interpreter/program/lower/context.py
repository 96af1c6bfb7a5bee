"""The state that the lowering of one game shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Any, Self, TypeVar

from ... import limits
from ...errors import Span, problem
from ...language.model.declarations import Ranking
from ...language.model.expressions import Apply, Body, Expression, Function, Local, RankClass
from ...language.model.rules import Rules
from ...language.model.statements import Probe, Statement, Steps
from ...language.model.types import Type
from ..ir.builder import Builder
from ..ir.instructions import Block, Checked, Const, Expr, Fail, Loop, Op, Routine, Var, blocks
from ..ir.layout import FAILURE_CELLS, Layout
from ..ir.metering import BOOKKEEPING
from ..ir.sites import DisclosureSite, FailureSite, Site, StepLimitSite, Told

NARRATION, PAUSES, TALLIES, COVERAGE = "narration", "pauses", "tallies", "coverage"
"""Features of a build. Each strategy is one too, by `bot_feature`."""
HISTORY, AGENTS = "history", "agents"
"""The features that learned bots need. With `AGENTS`, a fork must have written the routine `agent`."""
REMEMBERING = "remembering"
"""A build that keeps what values came to, as remembering.py tells."""
UNWATCHED = "unwatched"
"""A build in which nothing asks who knows a card, so that it need not keep that right."""

TOO_LARGE = "this number grows too large to hold, past the limit of 18 digits", "keep it smaller"

_DEEPEST_EXPRESSION = 12
_OWN_BLOCKS = 10
"""Room for the blocks that the innermost step is lowered to. Python allows 100 in all."""
_MOST_TERMS = 15 * limits.INSTRUCTIONS
"""Terms that fold to constants leave no instructions, but still take time."""
_T = TypeVar("_T")


def bot_feature(strategy: str) -> str:
    return f"bot {strategy}"


class _NotConstant(Exception):
    pass


class Lowering(ABC):
    def __init__(self, rules: Rules) -> None:
        self.rules, self.players = rules, rules.players
        self.everyone = (1 << rules.players) - 1
        self.routines: dict[str, Routine] = {}
        self.spans: dict[str, Span] = {}
        """Where each routine that stands for a value or step of the rules is written."""
        self.sites: list[Site] = []
        self.b = Builder()
        self.locals: dict[Local, Expr] = {}
        self.folding = False
        """Whether a constant is being worked out, so that every call is inlined."""
        self.names_winners = self.names_losers = self.sells_chips = self.asks_who_knows = False
        self.most_answers, self.values_remembered = 1, 0
        self.rank_classes: dict[Ranking, tuple[RankClass, ...]] = {}
        """The classes of each ranking that has been lowered."""
        self._layout: Layout | None = None
        self._memo: dict[Hashable, Any] = {}
        self._size = self._terms = 0
        self._names = 0

    def fork(self) -> Self:
        """A lowering that goes on from this one, which stays as it is. What it adds is measured alone."""
        fork = copy(self)
        state = {name: copy(part) for name, part in vars(self).items() if isinstance(part, dict | list)}
        vars(fork).update(state, b=Builder())
        fork.measure_afresh()
        fork.lay_out(self.layout.fork())
        return fork

    def measure_afresh(self) -> None:
        """What has been written so far does not count toward the limit on instructions."""
        self._size = self._terms = 0

    @abstractmethod
    def lower_value(self, term: Expression) -> Expr: ...

    @abstractmethod
    def lower_list(self, term: Expression) -> AbstractContextManager[Expr]:
        """The loop over a list that is made from the loops over others."""

    @abstractmethod
    def lower_step(self, term: Statement) -> None: ...

    @property
    def layout(self) -> Layout:
        if self._layout is None or self.folding:
            raise _NotConstant
        return self._layout

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout

    def value(self, term: Expression) -> Expr:
        value = self.lower_value(term)
        self._check_size(term.span)
        return self.b.let(value) if isinstance(value, Op) and value.depth > _DEEPEST_EXPRESSION else value

    def pinned(self, term: Expression) -> Expr:
        return self.b.let(self.value(term))

    def step(self, term: Statement) -> None:
        self.note_disclosure(term)
        self.lower_step(term)
        self._check_size(term.span)

    def _check_size(self, span: Span) -> None:
        self._terms += 1
        if self._size + self.b.size > limits.INSTRUCTIONS or self._terms > _MOST_TERMS:
            message = f"these rules pass the limit of {limits.INSTRUCTIONS:,} instructions"
            raise problem("too-large", span, message, "put what is repeated into one step or value")
        if self._layout:
            self._layout.check_size(span)

    def once(self, key: Hashable, make: Callable[[], _T]) -> _T:
        if key not in self._memo:
            self._memo[key] = make()
        return self._memo[key]  # type: ignore[no-any-return]

    def site(self, site: Site) -> int:
        self.sites.append(site)
        return len(self.sites) - 1

    def announce(self, site: Told, *args: Expr | int) -> None:
        with self.b.only(NARRATION):
            self.b.emit(self.site(site), *args)

    def note_disclosure(self, term: Statement) -> None:
        """Counts the step if it is a disclosure. A block of one step has that step's span, and is not."""
        if term.span in self.rules.privacy.disclosures and not isinstance(term, Steps | Probe):
            with self.b.only(BOOKKEEPING):
                self.b.emit(self.site(DisclosureSite(term.span)))

    def watched(self) -> AbstractContextManager[None]:
        """Encloses instructions that change only who knows a card."""
        is_watched = self.b.var(1)
        with self.b.only(UNWATCHED):
            self.b.set(is_watched, 0)
        return self.b.when(is_watched)

    def probe(self, span: Span) -> None:
        """Notes that this place has been reached."""
        if (index := self.layout.probes.get(span)) is not None:
            with self.b.only(COVERAGE):
                self.b.set(self.layout.reached[index], 1)

    def failure(self, span: Span, code: str, message: str, hint: str, *types: Type) -> int:
        key = (span, code, message, types)
        return self.once(key, lambda: self.site(FailureSite(span, code, message, hint, types)))

    def fail_when(
        self, test: Expr, span: Span, code: str, message: str, hint: str, *args: tuple[Expr, Type]
    ) -> None:
        assert len(args) < FAILURE_CELLS
        site = self.failure(span, code, message, hint, *(type for _, type in args))
        self.b.branch(test, [Fail(site, tuple(value for value, _ in args))], [])

    def checked(self, name: str, a: Expr, b: Expr, span: Span) -> Expr:
        return self.b.checked(name, a, b, self.failure(span, "overflow", *TOO_LARGE))

    def step_limit(self, span: Span, ends: bool | None = True) -> int:
        return self.once((span, ends, StepLimitSite), lambda: self.site(StepLimitSite(span, ends)))

    @contextmanager
    def _fresh_builder(self, folding: bool) -> Iterator[None]:
        outer = self.b, self.locals, self.folding
        self.b, self.locals, self.folding = Builder(), {}, folding
        try:
            yield
        finally:
            self.b, self.locals, self.folding = outer

    @contextmanager
    def routine(self, name: str, arity: int = 0, span: Span | None = None) -> Iterator[tuple[Var, ...]]:
        """Writes a routine, which joins `routines` after all that it calls."""
        if span:
            self.spans[name] = span
        span = span or self.rules.document.root.span
        with self._fresh_builder(folding=False):
            params = tuple(self.b.fresh() for _ in range(arity))
            yield params
            self._size += self.b.size
            loops, nesting = _depths(self.b.block)
            if loops > limits.LOOP_NESTING or nesting > limits.BLOCK_NESTING + _OWN_BLOCKS:
                most = f"{limits.LOOP_NESTING} loops or {limits.BLOCK_NESTING} blocks"
                message = f"this passes the limit of {most} inside one another"
                raise problem(
                    "too-deep", span, message, "move the inner ones into a step or value of their own"
                )
            self.routines[name] = Routine(name, params, [*self.b.block])

    def new_name(self) -> str:
        """No text from a rule file goes into generated code, so its routines are numbered."""
        self._names += 1
        return f"r{self._names - 1}"

    def function(self, function: Function[Body], write: Callable[[Body], None], flavour: str = "") -> str:
        """The name of the routine for `function`, which `write` writes from its body the first time."""

        def make() -> str:
            name = self.new_name()
            with self.routine(name, len(function.params), function.body.span) as params:
                self.locals.update(zip(function.params, params, strict=True))
                write(function.body)
            return name

        return self.once((function, flavour), make)

    def value_routine(self, value: Function[Expression]) -> str:
        def write(body: Expression) -> None:
            with self.b.reading():
                self.b.give(self.value(body))

        return self.function(value, write)

    def inline(self, call: Apply) -> Expression:
        """The body of the function called, with its parameters standing for the call's arguments."""
        function = call.function
        self.locals.update(zip(function.params, [self.pinned(arg) for arg in call.args], strict=True))
        return function.body

    def constant(self, term: Expression, given: dict[Local, int] | None = None) -> int:
        """The value of a term that must be known before any hand is played."""
        with self._fresh_builder(folding=True):
            self.locals.update({local: Const(value) for local, value in (given or {}).items()})
            try:
                value = self.value(term)
            except _NotConstant:
                value = None
            for instruction in self.b.block:
                if isinstance(instruction, Fail | Checked):
                    site = self.sites[instruction.site]
                    assert isinstance(site, FailureSite)
                    raise problem(site.code, site.span, site.message, site.hint)
            if not isinstance(value, Const):
                hint = "use only numbers, options, the card's traits and count(players)"
                raise problem("not-fixed", term.span, "this must be known before the cards are dealt", hint)
            return value.value


def _depths(block: Block) -> tuple[int, int]:
    """How deep loops go, and how deep all blocks go."""
    loops = nesting = 0
    for instruction in block:
        for inner in blocks(instruction):
            inner_loops, inner_nesting = _depths(inner)
            loops = max(loops, inner_loops + isinstance(instruction, Loop))
            nesting = max(nesting, inner_nesting + 1)
    return loops, nesting
