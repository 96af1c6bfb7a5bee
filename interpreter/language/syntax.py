"""A YAML scalar to a syntax tree, by grammar/rules.lark. Every node keeps its place in the file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import UnexpectedToken
from lark.indenter import Indenter

from .. import limits
from ..errors import Span, problem
from ..reading.nodes import Scalar
from .syntax_errors import explain

STARTS = ["steps", "expression", "header", "table_row", "best_of", "keys", "metric", "advice"]


@dataclass(frozen=True)
class Syntax:
    """A grammar rule or a token. An optional part that was left out is a node that tests false."""

    kind: str
    span: Span
    parts: tuple[Syntax, ...] = ()
    text: str = ""

    def __bool__(self) -> bool:
        return self.kind != "absent"

    def __iter__(self) -> Iterator[Syntax]:
        return iter(self.parts)

    def __getitem__(self, index: int) -> Syntax:
        return self.parts[index]


class _Blocks(Indenter):
    NL_type, INDENT_type, DEDENT_type = "_NL", "_INDENT", "_DEDENT"
    OPEN_PAREN_types, CLOSE_PAREN_types = ["LPAR"], ["RPAR"]
    tab_len = 8

    @property
    def always_accept(self) -> tuple[str, ...]:  # type: ignore[override]
        # Reading NAME everywhere gives keywords their word boundaries: `top` is never `to p`.
        return ("_NL", "NAME")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        """The first word of each line under an `ask` is a move, even if it is spelt like a keyword."""
        openers, first, at_line_start = [""], "", True
        for token in super().process(stream):
            if token.type == "_INDENT":
                openers.append(first)
            elif token.type == "_DEDENT":
                openers.pop()
            elif at_line_start and token.type != "_NL":
                token.type = "NAME" if openers[-1] == "ASK" and token.isidentifier() else token.type
                first = token.type
            at_line_start = token.type in ("_NL", "_INDENT", "_DEDENT")
            yield token

    def handle_NL(self, token: Token) -> Iterator[Token]:
        indent = len(token.rsplit("\n", 1)[1].expandtabs(self.tab_len))
        if not self.paren_level and indent < self.indent_level[-1] and indent not in self.indent_level:
            raise UnexpectedToken(Token.new_borrow_pos("_MISALIGNED", token, token), set())  # type: ignore[no-untyped-call]
        return super().handle_NL(token)


def grammar_text() -> str:
    return files("cardrules.grammar").joinpath("rules.lark").read_text("utf-8")


@cache
def _parser() -> Lark:
    """Building the tables takes longer than playing a game, so Lark keeps them in the user's own cache."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cardrules"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        kept: str | bool = str(folder / "parser") if os.access(folder, os.W_OK) else False
    except (OSError, RuntimeError):
        kept = False
    return Lark(
        grammar_text(), parser="lalr", start=STARTS, postlex=_Blocks(), propagate_positions=True, cache=kept
    )


@lru_cache(maxsize=4096)
def _tree(text: str, start: str) -> Tree[Token]:
    return _parser().parse(text, start)


def parse(scalar: Scalar, start: str) -> Syntax:
    offsets = scalar.offsets()

    def span(begin: int, end: int) -> Span:
        first = offsets[min(begin, len(offsets) - 1)]
        return Span(scalar.span.source, first, max(first, offsets[min(end, len(offsets)) - 1]) + 1)

    def convert(item: Tree[Token] | Token | None, outer: Span, depth: int) -> Syntax:
        if item is None:
            return Syntax("absent", outer)
        if isinstance(item, Token):
            return Syntax(item.type, span(item.start_pos or 0, item.end_pos or 0), text=str(item))
        here = outer if item.meta.empty else span(item.meta.start_pos, item.meta.end_pos)
        if depth > limits.NESTING:
            message = f"this passes the limit of nesting {limits.NESTING} deep"
            raise problem("too-deep", here, message, "give part of it a name under 'values' or 'steps'")
        parts = tuple(convert(child, here, depth + 1) for child in item.children)
        return Syntax(str(item.data), here, parts, parts[0].text if len(parts) == 1 else "")

    text = scalar.text
    if start == "steps":
        text += "\n"
    else:
        text = re.sub(r'"[^"\n]*"|#.*|\n', lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    try:
        return convert(_tree(text, start), scalar.span, 0)
    except UnexpectedInput as error:
        raise explain(error, text, scalar, _parser(), span) from None
