"""Plain rules as a variant of their game: the text of its file, and the game that it makes."""

import os
from pathlib import Path

import yaml

from ....reading.bundle import Bundle, bundled, reference_to
from ....table.compiled import CompiledGame, compile_bundle

HEADING = "# Written by `rules learn`."
"""A file that begins so may be written over."""


def variant_text(game: CompiledGame, lines: tuple[str, ...], file: str) -> str:
    """The variant's text, with the players and options that were learned."""
    name, changed = game.free_bot_name("plain"), game.rules.settings
    stem = Path(os.path.realpath(base := game.document.bundle.root)).stem
    is_usual = game.players == game.rules.seats.default
    entries = {
        "extends": reference_to(base, file, stem if stem in bundled() else ""),
        "name": f"{game.name}, with plain rules",
        "keep_examples": is_usual and not changed,
        "players": None if is_usual else {"default": game.players},
        "set": changed,
        "strategies": {name: list(lines)},
    }
    text = yaml.safe_dump(
        {k: v for k, v in entries.items() if v}, sort_keys=False, allow_unicode=True, width=1000
    )
    return f"{HEADING} Its strategy imitates the bot: try it with --bots {name}.\n{text}"


def with_plain_rules(game: CompiledGame, lines: tuple[str, ...]) -> CompiledGame:
    bundle, file = game.document.bundle, "(plain rules).yaml"
    text = yaml.safe_dump(
        {"extends": "base", "strategies": {game.free_bot_name("plain"): list(lines)}}, width=1000
    )
    bundle = Bundle(file, bundle.files | {file: text.encode()}, bundle.links | {file: {"base": bundle.root}})
    return compile_bundle(bundle, game.players, game.as_set)
