"""Rule files and the values to vary, to the variants of a comparison and the plan that plays them."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from ...errors import SetupError
from ...language.checking import setting_of
from ...language.model.options import Value, spell
from ...strings import folded, one_line
from ...table.compiled import CompiledGame
from .plan import GivenRules, Lineup, Plan, Request, Variant, game_for, line_up, make_plan

Vary = Mapping[str, object] | str | Iterable[str] | None
MOST_VARIANTS = 100
_RANGE = re.compile(r"([-+]?[0-9]{1,18})\s*\.\.\s*([-+]?[0-9]{1,18})")
NOT_OPTIONS = ("players", "chips", "bots")


def plan_comparison(files: Sequence[GivenRules], vary: Vary, request: Request) -> Plan:
    """A variant for each file and each combination of values, with the last thing varied changing fastest."""
    axes = axes_of(vary, request, MOST_VARIANTS)
    _check_size(len(files), axes)
    places = list(product(range(len(files)), *(range(len(values)) for values in axes.values())))
    bots_axis = 1 + [*axes, "bots"].index("bots")
    games: dict[tuple[int, ...], CompiledGame] = {}
    lineups, variants = [], []
    for place in places:
        chosen = {name: values[i] for (name, values), i in zip(axes.items(), place[1:], strict=True)}
        file, rules = files[place[0]], place[:bots_axis] + place[bots_axis + 1 :]
        varied = with_values(request, chosen)
        if rules not in games:
            games[rules] = game_for(file, varied.players, varied.options)
        lineups.append(line_up(file, games[rules], varied.chips, varied.bots))
        found = settings_named(games[rules], varied.options or ())
        label = ", ".join(f"{n}={spell(v)}" for n, v in (found.get(e[0], e) for e in chosen.items()))
        same_bots = places.index(tuple(i if axis == bots_axis else 0 for axis, i in enumerate(place)))
        variants.append(Variant(label, rules, same_bots if any(rules) else 0))
    pairs = {(first, i) for i, variant in enumerate(variants) for first in (0, variant.against) if i}
    plan = make_plan(lineups, sorted(pairs), request, "bots" in axes)
    return replace(plan, variants=tuple(_told_apart(variants, lineups, len(files) > 1)))


def settings_named(game: CompiledGame, typed: Iterable[str]) -> dict[str, tuple[str, Value]]:
    """The proper name and the value of each. Two spellings of one are refused."""
    found = {name: setting_of(game.rules, name) for name in typed}
    for name in (name for name, count in Counter(n for n, _ in found.values()).items() if count > 1):
        raise SetupError(f"'{name}' is given twice; drop one or the other")
    return found


def axes_of(vary: Vary, request: Request, most: int) -> dict[str, list[str]]:
    """Each thing that is varied, with its values, of which it may have `most`."""
    given: list[tuple[object, object]] = [(vary, None)]
    if isinstance(vary, Mapping):
        given = list(vary.items())
    elif isinstance(vary, Iterable | None):
        items = [vary] if isinstance(vary, str) else () if vary is None else vary
        given = [item.partition("=")[::2] if isinstance(item, str) else (item, None) for item in items]
    axes: dict[str, list[str]] = {}
    for name, values in given:
        if not isinstance(name, str) or values is None:
            raise SetupError(f"'vary' must give names their values, like {{'players': [3, 4]}}, not {vary!r}")
        if (axis := name.strip() if "." in name else folded(name)) in axes:  # A card may be called `-2`.
            raise SetupError(f"'{name}' is varied twice; give all its values at once")
        axes[axis] = _values(name, values, most)
    fixed = {spelt for name in request.options or () for spelt in (name, folded(str(name)))}
    fixed |= {name for name in NOT_OPTIONS if vars(request)[name] is not None}
    for name in sorted(fixed & set(axes)):
        raise SetupError(f"'{name}' is both set and varied; drop one or the other")
    return axes


def _values(name: str, given: object, most: int) -> list[str]:
    values: list[str] = []
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else str(given).split(",")
    for item in items:
        text = "+".join(map(str, item)) if isinstance(item, list | tuple) else str(item).strip()
        if ends := _RANGE.fullmatch(text):
            if not (numbers := range(int(ends[1]), int(ends[2]) + 1)):
                raise SetupError(f"the range {text} is empty; put the lower number first")
            values += map(str, numbers[: most + 1])
        elif ".." in text:
            raise SetupError(f"'{text}' is not a range of whole numbers such as 1..5; list other values")
        else:
            values.append(text)
        if len(values) > most:
            raise SetupError(f"'{name}' is given more values than the limit of {most:,}")
    if not (values and all(values)):
        raise SetupError(f"a value is missing for '{name}'; write {name}=a,b,c or {name}=1..5")
    return values


def _check_size(files: int, axes: dict[str, list[str]]) -> None:
    count = files * prod(map(len, axes.values()))
    if count < 2:
        raise SetupError(
            "there is nothing to compare; name two rule files, or vary an option over two values"
        )
    if count > MOST_VARIANTS:
        raise SetupError(
            f"that makes {count:,} variants, and the limit is {MOST_VARIANTS}; 'rules tune' searches more"
        )


def with_values(request: Request, chosen: dict[str, str]) -> Request:
    """Since commas part the values, `+` parts the seats within one."""
    options = {name: text for name, text in chosen.items() if name not in NOT_OPTIONS}
    changes: dict[str, Any] = {"options": {**(request.options or {}), **options}}
    if "players" in chosen:
        changes["players"] = _whole(chosen["players"], "players")
    if "chips" in chosen:
        changes["chips"] = [_whole(stack, "chips") for stack in chosen["chips"].split("+")]
    if "bots" in chosen:
        changes["bots"] = chosen["bots"].replace("+", ",")
    return dataclasses.replace(request, **changes)


def _whole(text: str, name: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise SetupError(f"{name} must be a whole number, not '{text}'") from None


def _told_apart(variants: list[Variant], lineups: list[Lineup], several_files: bool) -> list[Variant]:
    """Files go by their games' names, or by their paths if two names are alike; twins are numbered."""
    by_name = len({lineup.game.name for lineup in lineups}) == len({lineup.source for lineup in lineups})
    seen, result = Counter[str](), []
    for variant, lineup in zip(variants, lineups, strict=True):
        file = (lineup.game.name if by_name else lineup.source) if several_files else ""
        label = one_line(", ".join(filter(None, (file, variant.label))))
        seen[label] += 1
        result.append(replace(variant, label=f"{label} ({seen[label]})" if seen[label] > 1 else label))
    return result
