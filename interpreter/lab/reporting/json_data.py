"""A study to what `--json` prints, and `simulate` and `compare` give."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from ...language.checking import setting_of
from ...language.model.options import Value
from ...table.compiled import CompiledGame
from ...telling.differences import between_games
from ..measuring.figures import Figures, Study
from ..measuring.measures import FigurePath
from .aims import aims_data, of_one_lineup
from .balance import FIGURES
from .conclusions import conclusions
from .effects import Effect, VariantEffects, effects
from .numbers import figure_data
from .players import warnings_about

_LISTS = ("positions", "seats", "edges")
_GROUPS = (*_LISTS, "by_bot", "metrics", "carried", "moves", "classes", "after_hands", "evenings")


def as_data(study: Study) -> dict[str, Any]:
    data = _study(study, study.written)
    data |= {"written": _study(study.written, study)} if study.written else {}
    return data | {"learned": _study(study.learned, study)} if study.learned else data


def _study(study: Study, other: Study | None) -> dict[str, Any]:
    return _comparison(study, other) if study.plan.variants else _lineup(study, 0, other)


def _lineup(study: Study, index: int, other: Study | None) -> dict[str, Any]:
    plan, played = study.plan, study.played
    lineup, aims = plan.lineups[index], study.aims[index] if study.aims else {}
    return {
        "game": lineup.game.name,
        "players": lineup.game.players,
        "options": options_data(lineup.game),
        "bots": list(lineup.bots),
        "chips": list(lineup.chips),
        "seed": plan.seed,
        "hands": played.hands,
        "hands_per_table": plan.hands_per_table,
        "tables": played.tables,
        "engine": played.engine,
        "workers": played.workers,
        "compile_seconds": played.compile_seconds,
        "seconds": played.seconds,
        **({"aims": aims_data(aims)} if aims else {}),
        **_nested(study.figures[index]),
        **(_choices(study) | {"barred_hands": study.barred.hands} if study.barred else {}),
        **({"learning": _learning(study, index)} if study.decisions and lineup.learns else {}),
        "conclusions": [
            *warnings_about(study, index),
            *of_one_lineup(aims, plan.hands_per_table),
            *conclusions(study, index, other),
        ],
    }


def _choices(study: Study) -> dict[str, Any]:
    cards, moves, both = (dict[str, Any]() for _ in range(3))
    for each in study.choices:  # A card's figures for any word come last, and stay.
        figures = {key: figure_data(getattr(each, key).estimate) for key in FIGURES}
        (cards if each.card else moves)[each.name if each.card else each.word] = figures
        if each.card and each.word:
            both.setdefault(each.word, {})[each.name] = figures
    return {"by_card": cards, "by_move": moves, "by_move_and_card": both}


def _learning(study: Study, index: int) -> dict[str, Any]:
    gains = {gain.rival: figure_data(gain.figure.estimate) for gain in study.gains if gain.lineup == index}
    return {"decisions": study.decisions, "gain_over": gains}


def _comparison(study: Study, other: Study | None) -> dict[str, Any]:
    variants = study.plan.variants
    games, others = [lineup.game for lineup in study.plan.lineups], range(1, len(variants))
    changes = effects(study, other)

    def listed(each: VariantEffects, effect: Effect) -> dict[str, Any]:
        return {
            "variant": each.variant,
            "against": each.against,
            "figure": dotted(effect.path),
            "difference": figure_data(study.differences[each.against, each.variant][effect.path].estimate),
            "text": effect.text,
        }

    return {
        "labels": [variant.label for variant in variants],
        "variants": [_lineup(study, index, other) for index in range(len(variants))],
        "differences": [_nested(study.differences[0, index]) for index in others],
        "rule_differences": [[asdict(d) for d in between_games(games[0], games[index])] for index in others],
        "findings": [listed(each, effect) for each in changes for effect in each.found],
        "unsettled": [listed(each, effect) for each in changes for effect in each.unsettled],
    }


def options_data(game: CompiledGame) -> dict[str, Any]:
    return values_data(dict(setting_of(game.rules, name) for name in game.as_set))


def values_data(values: Mapping[str, Value]) -> dict[str, Any]:
    return {name: v if isinstance(v, int | str) else float(v) for name, v in values.items()}


def _nested(figures: Figures) -> dict[str, Any]:
    tree: dict[Any, Any] = {"decisions_per_hand": None} | {group: {} for group in _GROUPS}
    for (*keys, last), figure in figures.items():
        branch = tree
        for key in keys:
            branch = branch.setdefault(key, {})
        branch[last] = figure_data(figure.estimate) | ({"unsettled": True} if figure.unsettled else {})
    return tree | {group: list(tree[group].values()) for group in (*_LISTS, "teams") if group in tree}


def dotted(path: FigurePath) -> str:
    return ".".join(map(str, path))
