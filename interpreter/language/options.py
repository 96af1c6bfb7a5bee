"""The `options` key, and the values that a user sets, to constants."""

import re
from collections.abc import Mapping as Settings
from dataclasses import dataclass, replace
from decimal import Decimal

from .. import limits
from ..errors import SetupError, problem
from ..reading.nodes import FLAGS, Mapping, Scalar
from ..wording import did_you_mean, listing, suggestion
from .types import FLAG, Type, Words, number

Value = bool | int | Decimal | str
_NUMBER = re.compile(rf"[-+]?([0-9]{{1,12}}(\.[0-9]{{0,{limits.PLACES}}})?|\.[0-9]{{1,{limits.PLACES}}})")


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    value: Value
    about: str = ""
    choices: tuple[Value, ...] = ()
    """Every value that it can have; empty for a number with no list of choices."""
    min: int | Decimal | None = None
    max: int | Decimal | None = None

    def read(self, text: str) -> Value:
        """The value that `text` spells, or a `ValueError` that says what would be allowed."""
        value: Value | None
        if isinstance(self.default, bool):
            value = FLAGS.get(text.lower())
        elif isinstance(self.default, str):
            loose = {_loosely(str(choice)): choice for choice in self.choices}
            value = text if text in self.choices else loose.get(_loosely(text))
        else:
            value = self._number(text)
        if value is None or (self.choices and value not in self.choices):
            hint = did_you_mean(text, [choice for choice in self.choices if isinstance(choice, str)])
            raise ValueError(f"the option '{self.name}' takes {self._allowed()}, not '{text}'", hint)
        return value

    def _number(self, text: str) -> int | Decimal | None:
        value = _number(text)
        if value is None or (self.min is not None and value < self.min):
            return None
        if self.max is not None and value > self.max:
            return None
        if isinstance(self.default, int):
            return None if value % 1 else int(value)
        return Decimal(value)

    def _allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if self.choices:
            return listing(self.choices, "or")
        ends = {"at least": self.min, "at most": self.max}
        bounds = [f"{words} {end}" for words, end in ends.items() if end is not None]
        return ", ".join(["a whole number" if isinstance(self.default, int) else "a number", *bounds])

    def constant(self) -> tuple[int, Type]:
        if isinstance(self.value, bool):
            return int(self.value), FLAG
        if isinstance(self.value, str):
            return self.choices.index(self.value), Words(self.name, tuple(map(str, self.choices))).type
        places = max(len(str(n).partition(".")[2]) for n in (self.value, self.default))
        return int(self.value * 10**places), number(places)


def spell(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _loosely(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def _number(text: str) -> int | Decimal | None:
    if not _NUMBER.fullmatch(text):
        return None
    return Decimal(text) if "." in text else int(text)


def read_option(key: Scalar, node: Mapping) -> Option:
    written = node.scalar("default")
    if not written:
        raise problem("missing-key", key.span, f"the option '{key.text}' has no default", "add 'default:'")
    # The first default is the declaration's, which gives the type; a later one is a variant's `set`.
    kind, choices = _kind(node.scalar("declared") or written, node.scalars("choices"))
    least, most = (_bound(node.scalar(name), kind) for name in ("min", "max"))
    option = Option(key.text, kind, kind, " ".join(node.text("about").split()), choices, least, most)
    for text in (*node.scalars("choices"), written):
        try:
            default = option.read(text.text.strip())  # The default comes last.
        except ValueError as error:
            message, hint = error.args
            hint = hint or "change this, or what the option allows"
            raise problem("bad-option", text.span, message, hint) from None
    return replace(option, default=default, value=default)


def _kind(default: Scalar, choices: list[Scalar]) -> tuple[Value, tuple[Value, ...]]:
    """Some value of the option's type, and its choices."""
    words: dict[str, Scalar] = {}
    for choice in choices:
        if words.setdefault(choice.text, choice) is not choice:
            raise problem("duplicate", choice.span, f"'{choice.text}' is written twice", "keep one")
    if len(words) > limits.SET_MEMBERS:
        message = f"this passes the limit of {limits.SET_MEMBERS} choices"
        hint = "make it a number, with 'min' and 'max'"
        raise problem("too-large", choices[limits.SET_MEMBERS].span, message, hint)
    texts = list(words) or [default.text]
    numbers = [n for text in texts if (n := _number(text)) is not None]
    if len(numbers) == len(texts):
        return sum(numbers), tuple(numbers) if words else ()
    if set(words) == {"true", "false"} or (not words and default.text.lower() in FLAGS):
        return False, (False, True)
    if words:
        return "", tuple(words)
    message = f"'{default.text}' is not a plain number, true or false"
    hint = "write it in digits, or list the words under 'choices'"
    raise problem("bad-option", default.span, message, hint)


def _bound(bound: Scalar | None, kind: Value) -> int | Decimal | None:
    if bound and isinstance(kind, bool | str):
        raise problem("bad-option", bound.span, "only a number has a 'min' or a 'max'", "delete this")
    value = _number(bound.text) if bound else None
    if bound and (value is None or (isinstance(kind, int) and value % 1)):
        hint = "write it in digits, with decimals only if the default has any"
        raise problem("bad-option", bound.span, f"'{bound.text}' does not fit this option", hint)
    return value


def apply_settings(options: dict[str, Option], settings: Settings[str, object]) -> None:
    by_spelling = {_loosely(name): name for name in options}
    for given, value in settings.items():
        name = given if given in options else by_spelling.get(_loosely(str(given)))
        if name is None:
            hint = suggestion(str(given), options) or "this game has no options"
            raise SetupError(f"there is no option named '{given}'; {hint}")
        try:
            options[name] = replace(options[name], value=options[name].read(str(value).strip()))
        except ValueError as error:
            raise SetupError("; ".join(filter(None, error.args))) from None
