"""A YAML scalar to a syntax tree, by grammar/rules.lark."""

from __future__ import annotations

import re
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import lark
from lark import Lark, Token, Tree, UnexpectedInput
from lark.common import LexerConf
from lark.exceptions import UnexpectedToken
from lark.indenter import Indenter
from lark.lexer import BasicLexer, LexerThread, PatternRE, TerminalDef

from ... import limits
from ...cache import cache_file, cached
from ...errors import Findings, RulesError, Span, problem
from ...reading.nodes import Scalar
from .errors import explain
from .tree import Syntax

STARTS = ["steps", "expression", "header", "table_row", "best_of", "keys", "sort_keys", "metric", "advice"]

_BLOCK = r"(\n+(?P=indent)([ \t]|#|else\b).*)*"
_STEP = re.compile(rf"(?P<indent>[ \t]*)(let \w+ *= *(?=\S))?(?P<rest>\S.*{_BLOCK})")
"""A `let` keeps its name, so that the uses of that are not reported too."""
_WORD = re.compile(r"\w+|[^\w ]")
_CHAINS = "arithmetic", "and", "or"
_NESTING = {*_CHAINS, "choose", "negation", "minus", "call", "member", "in_row", "selection", "exists"}
_UNREAD = "_"
_MOST_REREAD = 50_000
_PARSING = threading.Lock()
"""The parser's indenter holds the state of the text being read."""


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
        for token in super().process(stream):  # type: ignore[no-untyped-call]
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
    """Building the tables takes longer than playing a game, so they are kept in the user's cache."""

    def tables() -> bytes:
        parser = Lark(grammar, parser="lalr", start=STARTS, postlex=_Blocks(), propagate_positions=True)
        parser.save(saved := BytesIO())
        return saved.getvalue()

    file = cache_file(".parser", grammar := grammar_text(), lark.__version__, sys.version)
    return Lark.load(BytesIO(cached(file, tables)))


@cache
def _lexer() -> BasicLexer:
    """The grammar's lexer without `_NL`, which would swallow the comments that follow a line break."""
    terminals = [terminal for terminal in _parser().terminals if terminal.name != "_NL"]
    stray = TerminalDef("STRAY", PatternRE(r"[\s\S]"), priority=-1)
    spaces = [name for name in _parser().lexer_conf.ignore if name != "COMMENT"]
    return BasicLexer(LexerConf([*terminals, stray], re, spaces, skip_validation=True))


def tokens(text: str) -> Iterator[Token]:
    """The words, signs, texts, lists and comments of any text, right or wrong, by the grammar's terminals.

    A line break, or a character that the grammar has no use for, is a STRAY. Only the parser knows whether
    a word is a keyword where it stands, so a name may have a keyword's type.
    """
    return LexerThread.from_text(_lexer(), text).lex(None)  # type: ignore[no-any-return,no-untyped-call]


def without_comments(text: str) -> str:
    """Each comment becomes spaces, so that no offset changes."""
    return _filled(text, {"COMMENT": " "}) if "#" in text else text


def _filled(text: str, fillings: dict[str, str]) -> str:
    characters = list(text)
    for token in tokens(text):
        if filling := fillings.get(token.type):
            characters[token.start_pos : token.end_pos] = filling * len(token)
    return "".join(characters)


def _on_one_line(text: str) -> str:
    """Outside steps a list may have comments too, if it runs over several lines. `[C#]` is a card."""
    for token in tokens(text) if "#" in text else ():
        if token.type == "LIST" and "\n" in token:
            text = f"{text[: token.start_pos]}[{without_comments(token[1:-1])}]{text[token.end_pos :]}"
    return without_comments(text).replace("\n", " ")


def _explained(error: UnexpectedInput, text: str, reading: _Reading) -> tuple[RulesError, int | None]:
    code = _filled(text, {"COMMENT": " ", "TEXT": "x"})
    return explain(error, text, code, reading.scalar, _parser(), reading.span)


def _fresh_tree(text: str, start: str) -> Tree[Token]:
    with _PARSING:
        return _parser().parse(text, start)


_tree = lru_cache(maxsize=4096)(_fresh_tree)


def parse(scalar: Scalar, start: str) -> Syntax:
    """A file is checked again and again, so its parts are kept. An expression that stands alone is not."""
    is_alone = scalar.text == scalar.span.source.text
    return _read(scalar, start, _fresh_tree) if is_alone else _kept(scalar, start, _tree)


def _read(scalar: Scalar, start: str, tree: Callable[[str, str], Tree[Token]]) -> Syntax:
    reading, text = _Reading(scalar), _on_one_line(scalar.text)
    reading.check_size(text)
    try:
        return reading.convert(tree(text, start), scalar.span, 0)
    except UnexpectedInput as error:
        raise _explained(error, text, reading)[0] from None


_kept = lru_cache(maxsize=4096)(_read)


@lru_cache(maxsize=4096)
def parse_steps(scalar: Scalar) -> tuple[Syntax, Findings]:
    """A line that cannot be read becomes an `unread` node, so that the lines around it are still checked."""
    reading, text, findings = _Reading(scalar), scalar.text + "\n", Findings()
    reading.check_size(text)
    while True:
        try:
            return reading.convert(_tree(text, "steps"), scalar.span, 0), findings
        except UnexpectedInput as error:
            complaint, at = _explained(error, text, reading)
        findings.add(complaint)
        rest = text if at is None else _without_step(text, at)
        if rest == text or len(findings) * len(text) > _MOST_REREAD:
            return Syntax("block", scalar.span, (Syntax("unread", scalar.span),)), findings
        text = rest


@cache
def _spellings() -> dict[str, str]:
    """Each token's spelling. A keyword that yields to a file's names is a pattern, named as it is spelt."""
    patterns = {terminal.name: terminal.pattern for terminal in _parser().terminals}
    fixed = {name: pattern.value for name, pattern in patterns.items() if pattern.type == "str"}
    words = {name: name.strip("_").lower().partition("_")[0] for name in patterns}
    return {name: word for name, word in words.items() if word in patterns[name].value} | fixed


def keywords() -> set[str]:
    return {word for word in _spellings().values() if word.isalpha()}


def following(text: str, start: str) -> set[str]:
    """What may come after `text`: keywords and signs as they are spelt, other tokens as NAME, _NL or $END.

    Nothing may, if the text is wrong already. Of steps, only the last line has to be right.
    """
    while True:
        try:
            _tree(text + "\0", start)
            return set()  # It ends in a comment.
        except UnexpectedInput as error:
            at = error.pos_in_stream or 0
            if at == len(text):
                return {_spellings().get(name, name) for name in error.interactive_parser.accepts()}  # type: ignore[no-untyped-call]
        earlier, _, last = text.rpartition("\n")
        rest = _without_step(earlier, at) if start == "steps" and at <= len(earlier) else earlier
        if rest == earlier or len(text) > _MOST_REREAD // 10:
            return set()
        text = f"{rest}\n{last}"


def _without_step(text: str, at: int) -> str:
    """Blanks the step at `at` with its block and its `else`, and leaves a mark. No offset changes."""
    start = text.rfind("\n", 0, at) + 1
    step = _STEP.match(text, start)
    if not step or step["rest"].startswith(_UNREAD):
        return text
    return text[: step.start("rest")] + _UNREAD.ljust(len(step["rest"])) + text[step.end() :]


def _too_deep(span: Span) -> RulesError:
    message = f"this passes the limit of nesting {limits.NESTING} deep"
    return problem("too-deep", span, message, "give part of it a name under 'values' or 'steps'")


class _Reading:
    def __init__(self, scalar: Scalar) -> None:
        self.scalar, self.offsets = scalar, scalar.offsets()

    def span(self, begin: int, end: int) -> Span:
        last = len(self.offsets) - 1
        first = self.offsets[max(0, min(begin, last))]
        return Span(self.scalar.span.source, first, max(first, self.offsets[max(0, min(end - 1, last))]) + 1)

    def check_size(self, text: str) -> None:
        """Refuses at a glance what would take the parser long, and what it would not count as nesting."""
        words = depth = 0
        for word in _WORD.finditer(text) if len(text) > limits.NESTING else ():
            words = 0 if word[0] == "\n" else words + 1
            depth = 0 if word[0] == "\n" else depth + (word[0] == "(") - (word[0] == ")")
            if depth > limits.NESTING:
                raise _too_deep(self.span(*word.span()))
            if words > limits.LINE_WORDS:
                message = f"this passes the limit of {limits.LINE_WORDS:,} words and symbols in a line"
                raise problem("too-large", self.span(*word.span()), message, "name its parts under 'values'")

    def convert(self, item: Tree[Token] | Token | None, outer: Span, depth: int, blocks: int = 0) -> Syntax:
        """`depth` counts afresh in each block of steps, and once for all of `a + b + c`."""
        if item is None:
            return Syntax("absent", outer)
        if isinstance(item, Token):
            start = item.start_pos or 0
            kind = "unread" if item == _UNREAD != self.scalar.text[start : start + 1] else item.type
            return Syntax(kind, self.span(start, item.end_pos or 0), text=str(item))
        here = outer if item.meta.empty else self.span(item.meta.start_pos, item.meta.end_pos)
        if (depth := depth + (item.data in _NESTING)) > limits.NESTING:
            raise _too_deep(here)
        if item.data in ("block", "else") and getattr(item.children[0], "data", "") != "block":
            depth, blocks = 0, blocks + 1
            if blocks > limits.BLOCK_NESTING:
                message = f"this passes the limit of {limits.BLOCK_NESTING} blocks inside one another"
                hint = "move the inner ones into a step of their own; each 'else if' is inside the one before"
                raise problem("too-deep", here.first_line(), message, hint)
        link = item.children[0] if item.data in _CHAINS else None
        link = link if getattr(link, "data", "") == item.data else None
        parts = (*[self.convert(child, here, depth - (child is link), blocks) for child in item.children],)
        if item.data in ("name", "run", "move") and parts[0].kind == "unread":
            return parts[0]
        return Syntax(str(item.data), here, parts, parts[0].text if len(parts) == 1 else "")
