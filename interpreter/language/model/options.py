"""A game's options, and the values that they can be set to."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from ... import limits
from ...errors import SetupError
from ...frozen import Frozen
from ...reading.nodes import FLAGS
from ...strings import did_you_mean, folded, listing, suggestion
from .declarations import Vocabulary
from .types import FLAG, NumberType, Type, WordType

Value = bool | int | Decimal | str
_DIGITS = limits.OPTION_DIGITS
_NUMBER = re.compile(
    rf"[-+]?([0-9]{{1,{_DIGITS}}}(\.[0-9]{{0,{limits.PLACES}}})?|\.[0-9]{{1,{limits.PLACES}}})"
)
_TOO_LONG = re.compile(rf"[-+]?([0-9]{{{_DIGITS + 1}}}|[0-9]*\.[0-9]{{{limits.PLACES + 1}}})")


class Option(Frozen):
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
        if fault := not isinstance(self.default, str) and too_long(text):
            raise ValueError(fault, f"give the option '{self.name}' a shorter number")
        if isinstance(self.default, bool):
            value = FLAGS.get(text.lower())
        elif isinstance(self.default, str):
            loose = {folded(str(choice)): choice for choice in self.choices}
            value = text if text in self.choices else loose.get(folded(text))
        else:
            value = self._number(text)
        if value is None or (self.choices and value not in self.choices):
            hint = did_you_mean(text, [choice for choice in self.choices if isinstance(choice, str)])
            raise ValueError(f"the option '{self.name}' takes {self._allowed()}, not '{text}'", hint)
        return value

    def _number(self, text: str) -> int | Decimal | None:
        value = read_number(text)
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
            return self.choices.index(self.value), WordType(
                Vocabulary(self.name, tuple(map(str, self.choices)))
            )
        places = max(len(str(n).partition(".")[2]) for n in (self.value, self.default))
        return int(self.value * 10**places), NumberType(places)


def spell(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def too_long(text: str) -> str:
    limit = f"at most {_DIGITS} digits, and {limits.PLACES} after the point"
    return f"'{text[:40]}' passes the limit for an option: {limit}" if _TOO_LONG.match(text) else ""


def read_number(text: str) -> int | Decimal | None:
    if not _NUMBER.fullmatch(text):
        return None
    return Decimal(text) if "." in text else int(text)


def option_named(given: object, options: Mapping[str, Option]) -> str | None:
    by_spelling = {folded(name): name for name in options}
    return str(given) if given in options else by_spelling.get(folded(str(given)))


def option_meant(given: object, options: Mapping[str, Option]) -> str:
    if (name := option_named(given, options)) is None:
        hint = suggestion(str(given), options) or "this game has no options"
        raise SetupError(f"there is no option named '{given}'; {hint}")
    return name


def apply_settings(options: dict[str, Option], settings: Mapping[str, object]) -> None:
    for given, value in settings.items():
        name = option_meant(given, options)
        try:
            options[name] = replace(options[name], value=options[name].read(str(value).strip()))
        except ValueError as error:
            raise SetupError("; ".join(filter(None, error.args))) from None
