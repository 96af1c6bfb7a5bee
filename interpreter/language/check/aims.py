"""The entries under `aims` to `Aim`s. One that no game could meet, or none could miss, is a mistake."""

import re
from collections.abc import Mapping as Metrics
from decimal import Decimal
from math import inf

from ...errors import Findings, problem
from ...reading.nodes import Broken, Mapping, Scalar
from ...reading.schema import shape_at
from ...strings import suggestion
from ..model.aims import Aim
from ..model.goals import Goal
from ..model.rules import BUILT_IN_BOTS
from ..model.statements import Metric
from ..model.types import FLAG

_NUMBER = r"([-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18}(?:\.[0-9]{1,18})?|\.[0-9]{1,18})) ?%?"
_RANGE = re.compile(rf"at least {_NUMBER}|at most {_NUMBER}|(?:from )?{_NUMBER} to {_NUMBER}")
_SHARES = ("nobody_broke", "leader_wins")


def read_aims(
    root: Mapping, metrics: Metrics[str, Metric], goal: Goal, hands_per_table: int, findings: Findings
) -> dict[str, Aim]:
    aims = {}
    for name, (key, node) in root.section("aims").entries.items():
        if isinstance(node, Broken) or findings.full:
            continue
        with findings.collecting():
            if name not in metrics:
                _need_figure(key, [*metrics])
            long = node if isinstance(node, Mapping) else Mapping(node.span, {"is": (key, node)})
            if not (written := long.scalar("is")):
                raise problem("missing-key", key.span, f"the aim '{name}' has no range", "add 'is: 20 to 30'")
            aim = Aim(
                name, written.span, *_range(written), _bots(long.scalars("bots"), root), name in metrics
            )
            if not aim.is_metric:
                _need_fit(aim, goal, hands_per_table)
            elif metrics[name].value.type == FLAG:
                _need_share(aim)
            aims[name] = aim
    return aims


def _need_figure(key: Scalar, metrics: list[str]) -> None:
    name, figures = key.text, shape_at(["aims"])["properties"]
    if name not in figures:
        hint = suggestion(name, [*metrics, *figures])
        hint += "; or add it under 'metrics'" * (not hint.endswith("?"))
        raise problem("unknown-name", key.span, f"there is no metric or figure named '{name}'", hint)


def _need_fit(aim: Aim, goal: Goal, hands_per_table: int) -> None:
    if aim.name == "nobody_broke" and goal is not Goal.CHIPS:
        message = "nobody can go broke in a game that is not played for chips"
        raise problem("bad-aim", aim.span, message, "delete this aim")
    if message := aim.unmeasured_in(hands_per_table):
        raise problem("bad-aim", aim.span, message, "give a larger 'hands_per_table'")
    if aim.name in _SHARES or (aim.name == "largest_edge" and goal is Goal.WINS):
        _need_share(aim)
    elif "%" in aim.text:
        raise problem("bad-aim", aim.span, f"'{aim.name}' is an amount, and not a share", "drop the %")
    elif aim.name == "hands_per_game":
        counted = f"counts only the {hands_per_table:,} hands of an evening"
        _need_within(aim, hands_per_table, counted, "give a larger 'hands_per_table'")


def _need_share(aim: Aim) -> None:
    hint = "keep it within those" if "%" in aim.text else "write it with %, as in '20% to 30%'"
    _need_within(aim, 1, "is a share, from 0% to 100%", hint)


def _range(written: Scalar) -> tuple[float, float, str]:
    """A % at one end holds for both."""
    text = " ".join(written.text.lower().replace("−", "-").split())
    if not (found := _RANGE.fullmatch(text)):
        hint = "write it like '20% to 30%', 'at least 80%' or 'at most 0.3'"
        raise problem("bad-aim", written.span, f"'{written.text[:60]}' is not a range", hint)
    unit, ends = 100 if "%" in text else 1, (found[1] or found[3], found[2] or found[4])
    low, high = (float(Decimal(end.replace(",", "")) / unit) if end else None for end in ends)
    if low is not None and high is not None and low > high:
        hint = "put the lower number first" + ", and give both ends in %" * (text.count("%") == 1)
        raise problem("bad-aim", written.span, f"the range '{text}' is empty", hint)
    return -inf if low is None else low, inf if high is None else high, text.removeprefix("from ")


def _need_within(aim: Aim, most: int, why: str, hint: str) -> None:
    if any(abs(end) != inf and not 0 <= end <= most for end in (aim.low, aim.high)):
        raise problem("bad-aim", aim.span, f"'{aim.text}' does not fit '{aim.name}', which {why}", hint)


def _bots(written: list[Scalar], root: Mapping) -> str:
    known = [*root.section("strategies").entries, *BUILT_IN_BOTS, "learned"]
    names = [name for each in written for name in each.pieces(r"[^,\s](?:[^,]*[^,\s])?")]
    for name in names:
        if name.text not in known and not re.fullmatch("search:[1-9][0-9]{0,4}", name.text):
            message = f"there is no bot '{name.text}'"
            raise problem("unknown-name", name.span, message, suggestion(name.text, known))
    return ",".join(name.text for name in names)
