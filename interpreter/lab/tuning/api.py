"""`cardrules.tune`: a request is checked, its grid is searched, and the best setting is written."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...errors import SetupError
from ...outputs import Stored, check_outputs, output_name, write_new
from ...table.compiled import BotNames, Chips
from ..running.dispatch import Watcher
from ..running.plan import GivenRules, Request, game_for, source_of
from ..running.variants import Vary
from .grid import Grid, grid_of
from .search import Tuning, search
from .write_up import as_data, as_variant


def plan_tuning(rules: GivenRules, vary: Vary, request: Request, out: str | None) -> Grid:
    grid = grid_of(game_for(rules, request.players, request.options), vary, request)
    if out is not None:
        if Path(out).suffix.lower() not in (".yaml", ".yml"):
            raise SetupError(f"'{out}' is no name for a new rule file; end it in .yaml")
        if os.path.lexists(out):
            raise SetupError(f"'{out}' exists, and a rule file is never replaced; choose another name")
        if Path(out).stem in (Path(file.source.name).stem for file in grid.game.document.files[:-1]):
            raise SetupError(
                f"'{out}' would be taken for a file that these rules build on; choose another name"
            )
        if len(set(grid.game.stacks(request.chips))) > 1:
            raise SetupError("a rule file gives every seat the same chips, so this cannot be written as one")
        check_outputs(out, replaces=Stored.RULES)
    return grid


def save(tuning: Tuning, rules: GivenRules, out: str | None) -> None:
    if out is not None:
        write_new(Path(out), as_variant(tuning, Path(source_of(rules, tuning.grid.game)).stem, out))


def tune(
    rules: GivenRules,
    vary: Vary = None,
    *,
    out: str | os.PathLike[str] | None = None,
    tries: int | None = None,
    hands: int | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    chips: Chips = None,
    bots: BotNames = None,
    hands_per_table: int | None = None,
    workers: int | None = None,
    engine: str = "native",
    cluster: str | None = None,
    decisions: int | None = None,
) -> dict[str, Any]:
    """Look for the smallest change that meets the file's aims, and give what `rules tune --json` prints.

    `vary` is as for `compare`. The best setting is written as a variant at `out`, which must be a new file.
    The other arguments are those of `simulate`, and `tries` is named after the command's flag.
    """
    request = Request.of(locals())
    out = output_name(out)
    tuning = search(plan_tuning(rules, vary, request, out), tries, Watcher())
    save(tuning, rules, out)
    return as_data(tuning)
