"""What only the host is shown: the settings, who is waiting, and the rule file as it was last saved."""

from functools import lru_cache

from ...errors import Error
from ...language.model.goals import Goal
from ...language.model.options import Option, spell
from ...strings import capital, humanize
from ...table.compiled import CompiledGame
from ...telling.changes import rule_changes
from ...telling.differences import between_games
from ...telling.rules import changes
from ...telling.styled import Paragraph
from ..next_rules import without_secrets
from ..room import Room
from ..roster import PACES
from .text import Json, passages


def host_panel(room: Room, unsaved: Error | None) -> Json:
    sitting, game, revision = room.sitting, room.next_rules.game, room.next_rules.revision
    own_first = sorted(game.rules.options, key=lambda name: game.rules.names.declared[name][1].source.depth)
    return {
        "players": {"least": game.rules.seats.min, "most": game.rules.seats.max},
        "chips": sitting.setup.chips[0] if game.goal is Goal.CHIPS else None,
        "bots": list(room.bots.bots(sitting.game)),
        "options": [_option(game.rules.options[name]) for name in own_first],
        "paces": list(PACES),
        "pace": room.roster.pace,
        "record": sitting.file and sitting.file.path,
        "unsaved": unsaved and capital(str(unsaved)),
        "failure": sitting.failure and without_secrets(sitting.failure, sitting.game),
        "isStuck": room.is_stuck,
        "misfit": room.misfit and {"why": capital(room.misfit.why), "option": room.misfit.option},
        "waiting": room.seating.waiting
        if room.seating.bots_seats or game.players < game.rules.seats.max
        else [],
        "claims": list(room.roster.claims.values()),
        "coming": [] if game is sitting.game else _in_words(sitting.game, game),
        "saved": revision
        and {
            "changes": revision.game and _in_words(game, revision.game),
            "lines": _line_by_line(game, revision.game) if revision.game else [],
            "findings": revision.findings,
        },
    }


@lru_cache(maxsize=2)
def _in_words(before: CompiledGame, after: CompiledGame) -> list[Json]:
    return passages(map(Paragraph, rule_changes(before, after)))


@lru_cache(maxsize=1)
def _line_by_line(before: CompiledGame, after: CompiledGame) -> list[Json]:
    return passages(changes(between_games(before, after, wording=True)))


def _option(option: Option) -> Json:
    return {
        "name": option.name,
        "label": capital(humanize(option.name)),
        "about": option.about,
        "value": spell(option.value),
        "isFlag": isinstance(option.value, bool),
        "choices": list(map(spell, option.choices)),
    }
