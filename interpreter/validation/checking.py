"""Files and folders to everything that is wrong with the rules in them.

A file goes through the levels in turn: reading and checking, its examples, playouts, coverage, and aims.
Static errors stop it there, since whatever followed would only be their echo.
"""

import gc
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..errors import Findings, SetupError, Source, Span, need_flags, problem
from ..language.checking import check_leniently
from ..language.model.rules import Rules
from ..language.warnings import misspelt, unused
from ..language.words import Words
from ..program.dropped_cards import dropped_cards
from ..program.early_refusal import refuse_if_far_too_long
from ..reading.document import read
from ..table.compiled import CompiledGame, pick_seed
from . import playouts
from .coverage import own_probes, reached_by, unreached
from .examples import Games, check_examples, run_examples
from .folders import files_to_check
from .results import CheckedFile, Validation
from .workers import in_advance

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def validate(paths: Paths, *, strict: bool = False, coverage: bool = False, seed: int = 1) -> dict[str, Any]:
    """Check a rule file, a folder, or several, and give what `rules validate --format json` prints.

    Mistakes in the rules are returned as `findings`, not raised. `ok` is false if there is an error,
    or with `strict` a warning. `coverage` adds a warning for each rule that no hand reached. `seed` is
    for the hands by which aims are checked.
    """
    need_flags(strict=strict, coverage=coverage)
    return check_paths(_as_names(paths), strict, coverage, seed=pick_seed(seed)).as_dict()


def _as_names(paths: object) -> list[str]:
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str | bytes) else [paths]
    if not given:
        raise SetupError("there is nothing to validate; name a rule file or a folder")
    names = [os.fspath(path) if isinstance(path, os.PathLike) else path for path in given]
    for name in names:
        if not isinstance(name, str) or "\0" in name:
            raise SetupError(f"'paths' must be a path or a list of paths, not {name!r}")
    return list(map(str, names))


def check_paths(
    paths: Sequence[str],
    strict: bool,
    coverage: bool,
    begin: Callable[[str], None] = lambda name: None,
    skip_others: bool = False,
    seed: int = 1,
    may_spawn: bool = False,
) -> Validation:
    """`begin` is told of each file as its turn comes. `may_spawn` says that `__main__` has a guard."""
    names, skipped = files_to_check(paths, skip_others)
    validation = Validation(strict, skipped)
    with in_advance(partial(_check_elsewhere, coverage=coverage), names, may_spawn) as results:
        for name, result in zip(names, results, strict=True):
            begin(name)
            file, game = result() or _check(name, coverage)
            validation.files.append(file)
            if game:  # Its aims take every core, so files take turns at them.
                begin(f"the aims of {name}")
                with file.findings.collecting():
                    _check_aims(file, game, seed)
    return validation


def _check(name: str, coverage: bool) -> tuple[CheckedFile, CompiledGame | None]:
    """Every level but the last, and the game if it is to go on to that."""
    file, game = CheckedFile(name), None
    with file.findings.collecting():
        game = _check_file(file, coverage)
    return file, game if game and game.rules.aims else None


def _check_elsewhere(name: str, coverage: bool) -> tuple[CheckedFile, CompiledGame | None] | None:
    """The hand of a failed example cannot be sent back, so its file is left to the caller."""
    gc.set_threshold(100_000)  # As the command does in its own process.
    file, game = _check(name, coverage)
    return None if file.example_runs else (file, game)


def _check_file(file: CheckedFile, coverage: bool) -> CompiledGame | None:
    """Gives the game, if it can be played without an error."""
    if os.path.isdir(file.name):
        message = f"the folder '{file.name}' holds no rule files, whose names end in .yaml, .yml or .json"
        if not os.access(file.name, os.R_OK):
            message = f"the folder '{file.name}' cannot be read"
        raise problem("missing-file", Span(Source(file.name, "")), message)
    refuse_if_far_too_long(document := read(file.name), None, None)
    rules = check_leniently(document)
    file.findings += static_findings(rules)
    if any(finding.severity == "error" for finding in file.findings):
        return None
    games, seen = Games(rules.document, rules), set[Span]()
    for run in run_examples(games):
        file.examples += 1
        file.findings += run.findings
        seen |= reached_by(run) if coverage else set()
        if run.findings and run.hand:
            file.example_runs[run.findings[-1]] = run
        if playouts.is_hopeless(file.findings):
            return None
    if not games.document.is_library:
        file.findings += dropped_cards(program := games.default.program)
        file.cards = len(program.deck) if any(face.title for face in rules.deck.faces) else 0
        played = playouts.play(games, file.name)
        file.playouts = played.hands
        file.findings += played.findings
        if coverage and not any(finding.severity == "error" for finding in file.findings):
            probes, seen = own_probes(rules), seen | played.reached
            file.coverage = (len(seen & probes.keys()), len(probes))
            file.findings += unreached(rules, seen)
    file.findings += unused(rules, games.used)
    is_sound = not any(finding.severity == "error" for finding in file.findings)
    return games.default if is_sound and not games.document.is_library else None


def _check_aims(file: CheckedFile, game: CompiledGame, seed: int) -> None:
    from ..lab.aims import check_aims, finding_of  # A file without aims does not wait for these to load.
    from ..lab.reporting.aims import aims_data
    from ..lab.running.dispatch import Watcher
    from ..lab.running.plan import Request

    outcomes = check_aims(game, Request(seed=seed), Watcher())
    file.aims = aims_data(outcomes)
    file.findings += filter(None, (finding_of(each, game) for each in outcomes.values()))


def static_findings(rules: Rules) -> Findings:
    findings = Findings(rules.findings)
    findings += check_examples(rules) if not findings.full else []
    findings += Words(rules).check() if all(finding.severity != "error" for finding in findings) else []
    return Findings([*findings, *misspelt(rules)])
