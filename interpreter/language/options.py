"""The `options` key, and the values that a user sets, to constants."""

import re
from collections.abc import Mapping as Settings
from dataclasses import dataclass, replace
from decimal import Decimal

from .. import limits
from ..errors import SetupError, listing, problem, suggestion
from ..reading.nodes import FLAGS, Mapping, Scalar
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
            value, allowed = FLAGS.get(text.lower()), "true or false"
        elif isinstance(self.default, str):
            loose = {_loosely(str(choice)): choice for choice in self.choices}
            value, allowed = text if text in self.choices else loose.get(_loosely(text)), ""
        else:
            value, whole = _number(text), isinstance(self.default, int)
            if value is None or (whole and value % 1) or not self._within_bounds(value):
                value = None
            else:
                value = int(value) if whole else Decimal(value)
            bounds = [
                f"{word} {n}" for word, n in (("at least", self.min), ("at most", self.max)) if n is not None
            ]
            allowed = ", ".join(["a whole number" if whole else "a number", *bounds])
        if self.choices and not isinstance(self.default, bool):
            allowed = listing(self.choices, "or")
        if value is None or (self.choices and value not in self.choices):
            hint = suggestion(text, [c for c in self.choices if isinstance(c, str)], " ").strip()
            raise ValueError(f"the option '{self.name}' takes {allowed}, not '{text}'", hint)
        return value

    def _within_bounds(self, value: int | Decimal) -> bool:
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)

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
    declared = (node.scalar("declared") or written).text
    words = [choice.text for choice in node.scalars("choices")]
    numbers = [n for word in words or [declared] if (n := _number(word)) is not None]
    default: Value
    choices: tuple[Value, ...] = tuple(words)
    if len(numbers) == len(words or [declared]):
        default, choices = sum(numbers), tuple(numbers) if words else ()
    elif words:
        default = ""
    elif declared.lower() in FLAGS:
        default, choices = False, (False, True)
    else:
        message = f"'{written.text}' is not a plain number, true or false"
        raise problem(
            "bad-option",
            written.span,
            message,
            "write it in digits, or list the words allowed under 'choices'",
        )
    for bound in (node.scalar("min"), node.scalar("max")):
        if bound and _number(bound.text) is None:
            raise problem(
                "bad-option", bound.span, f"'{bound.text}' is not a plain number", "write it in digits"
            )
    about = " ".join(node.text("about").split())
    option = Option(
        key.text, default, default, about, choices, _number(node.text("min")), _number(node.text("max"))
    )
    try:
        default = option.read(written.text.strip())
    except ValueError as error:
        raise problem("bad-option", written.span, *error.args) from None
    return replace(option, default=default, value=default)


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
