"""The typed tree that the checker makes and the lowering reads, for expressions and steps alike."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..errors import Span
from .types import STEP, UNKNOWN, Type


@dataclass(frozen=True, eq=False)
class Local:
    name: str
    type: Type
    assignable: bool = False
    given: Span | None = None
    """For a parameter, the argument that gave it its type."""


@dataclass(eq=False)
class Term:
    """`op` names a case in the lowering. An optional argument that was left out tests false."""

    op: str
    type: Type
    span: Span
    args: tuple[Term, ...] = ()
    data: Any = None
    size: int = field(init=False)
    depth: int = field(init=False)
    """Both count in the bodies of the functions called."""

    def __post_init__(self) -> None:
        inner = [*self.args, *([self.data.body] if self.op == "call" else [])]
        self.size = 1 + sum(term.size for term in inner)
        self.depth = 1 + max((term.depth for term in inner), default=0)

    def __bool__(self) -> bool:
        return self.op != "absent"

    @property
    def unknown(self) -> bool:
        return self.type == UNKNOWN

    @property
    def given(self) -> Span | None:
        """For a parameter, where its argument stands."""
        return self.data.given if self.op == "local" else None

    @property
    def origin(self) -> Span:
        """A parameter of a base or a library stands for what a variant or a game put into it."""
        return self.given if self.given and self.given.builds_on(self.span) else self.span


@dataclass(frozen=True, eq=False)
class Function:
    """A value, ranking, step or phase, checked for one combination of argument types."""

    name: str
    params: tuple[Local, ...]
    body: Term


def const(value: int, type: Type, span: Span) -> Term:
    return Term("const", type, span, data=value)


def absent(span: Span) -> Term:
    return Term("absent", STEP, span)


def unknown(span: Span) -> Term:
    return Term("unknown", UNKNOWN, span)
