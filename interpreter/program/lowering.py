"""The state that the lowering of one game shares, and the table of how each term is lowered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from .. import limits
from ..errors import Span, problem
from ..language.rules import Rules
from ..language.terms import Function, Local, Term
from ..language.types import Type
from .builder import Builder
from .instructions import Block, Checked, Const, Expr, Fail, Loop, Op, Routine, Var, blocks
from .layout import Layout

NARRATION, PAUSES, TALLIES, COVERAGE = "narration", "pauses", "tallies", "coverage"
"""Features of a build. Each strategy is one too, by `bot_feature`."""

_DEEPEST_EXPRESSION = 12
_MOST_TERMS = 15 * limits.INSTRUCTIONS
"""Terms that fold to constants leave no instructions, but still take time."""
_T = TypeVar("_T")


def bot_feature(strategy: str) -> str:
    return f"bot {strategy}"


@dataclass(frozen=True)
class Site:
    """A place in the rules that can fail, be told of, or pause. `types` are those of its arguments."""

    kind: str
    span: Span
    types: tuple[Type, ...] = ()
    data: Any = None


@dataclass(frozen=True)
class Failure:
    code: str
    message: str
    """With {0}, {1} and {2} for the site's arguments."""
    hint: str


Lowerer = Callable[["Lowering", Term], Expr | None]
_LOWERERS: dict[str, Lowerer] = {}


def lowers(*ops: str) -> Callable[[Lowerer], Lowerer]:
    def register(lowerer: Lowerer) -> Lowerer:
        _LOWERERS.update(dict.fromkeys(ops, lowerer))
        return lowerer

    return register


class _NotConstant(Exception):
    pass


class Lowering:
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
        self.names_winners = False
        self.most_answers = 1
        self._layout: Layout | None = None
        self._memo: dict[Hashable, Any] = {}
        self._size = self._terms = 0
        self._numbers = count()

    @property
    def layout(self) -> Layout:
        if self._layout is None or self.folding:
            raise _NotConstant
        return self._layout

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout

    def value(self, term: Term) -> Expr:
        value = _LOWERERS[term.op](self, term)
        assert value is not None
        self._check_size(term.span)
        return self.b.let(value) if isinstance(value, Op) and value.depth > _DEEPEST_EXPRESSION else value

    def pinned(self, term: Term) -> Expr:
        return self.b.let(self.value(term))

    def step(self, term: Term) -> None:
        _LOWERERS[term.op](self, term)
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

    def site(self, kind: str, span: Span, *types: Type, data: Any = None) -> int:
        self.sites.append(Site(kind, span, types, data))
        return len(self.sites) - 1

    def failure(self, span: Span, code: str, message: str, hint: str, *types: Type) -> int:
        key = (span, code, message, types)
        return self.once(key, lambda: self.site("failure", span, *types, data=Failure(code, message, hint)))

    def fail_when(
        self, test: Expr, span: Span, code: str, message: str, hint: str, *args: tuple[Expr, Type]
    ) -> None:
        site = self.failure(span, code, message, hint, *(type for _, type in args))
        self.b.branch(test, [Fail(site, tuple(value for value, _ in args))], [])

    def checked(self, name: str, a: Expr, b: Expr, span: Span) -> Expr:
        message, hint = "this number grows too large to hold", "keep it under 18 digits, decimals included"
        return self.b.checked(name, a, b, self.failure(span, "overflow", message, hint))

    def step_limit(self, span: Span) -> int:
        message = f"this is still going after the limit of {limits.STEPS:,} steps in a hand"
        return self.failure(span, "endless", message, "make sure that it ends whatever the players choose")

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
        span = span or self.rules.names.document.root.span
        with self._fresh_builder(folding=False):
            params = tuple(self.b.fresh() for _ in range(arity))
            yield params
            self._size += self.b.size
            loops, nesting = _depths(self.b.block)
            if loops > limits.LOOP_NESTING or nesting > limits.BLOCK_NESTING:
                most = f"{limits.LOOP_NESTING} loops or {limits.BLOCK_NESTING} blocks"
                message = f"this passes the limit of {most} inside one another"
                raise problem(
                    "too-deep", span, message, "move the inner ones into a step or value of their own"
                )
            self.routines[name] = Routine(name, params, [*self.b.block])

    def reset_size(self) -> None:
        """What is added to a finished program, such as a query, is measured by itself."""
        self._size = self._terms = 0

    def new_name(self) -> str:
        """No text from a rule file goes into generated code, so its routines are numbered."""
        return f"r{next(self._numbers)}"

    def function(
        self, function: Function, flavour: str = "", write: Callable[[Term], None] | None = None
    ) -> str:
        """The name of the routine for `function`, which `write` writes from its body the first time."""

        def make() -> str:
            name = self.new_name()
            with self.routine(name, len(function.params), function.body.span) as params:
                self.locals.update(zip(function.params, params, strict=True))
                if write:
                    write(function.body)
                else:
                    self.b.give(self.value(function.body))
            return name

        return self.once((function, flavour), make)

    def inline(self, call: Term) -> Term:
        """The body of the function called, with its parameters standing for the call's arguments."""
        function: Function = call.data
        self.locals.update(zip(function.params, [self.pinned(arg) for arg in call.args], strict=True))
        return function.body

    def constant(self, term: Term, given: dict[Local, int] | None = None) -> int:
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
                    raise problem(site.data.code, site.span, site.data.message, site.data.hint)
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
