"""Seeded hands played by bots, to find the faults that only play brings out.

A game is tried in several configurations, and each is played by every bot. The work is measured in hands
and in the program's own steps, never in time, so the same file always gets the same findings.
"""

from bisect import bisect_left
from collections.abc import Iterator, MutableSequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from msgspec import Struct, field

from ..engines import Failed, Optimisation
from ..engines.choice import PYTHON, Engine, engine_named
from ..errors import Finding, Findings, RulesError, Span, problem
from ..frozen import Frozen
from ..language.blame import blamed
from ..language.checking import check
from ..language.model.declarations import Zone
from ..language.model.options import spell
from ..language.model.rules import Rules
from ..program.bots.kinds import RandomBot
from ..program.ir.instructions import ONE
from ..program.lower.context import COVERAGE, NARRATION, Lowering, bot_feature
from ..program.program import UNHEARD
from ..reading.document import Document
from ..strings import for_shell
from ..table.compiled import CompiledGame
from ..table.live_hand import LiveHand
from ..table.live_table import LiveTable
from ..table.reader import Reader
from ..table.sorting import keys_of
from ..telling.seat.state import on_show
from .coverage import reached
from .examples import Games

_HANDS, _STEPS = 4000, 4_000_000
"""The work for one file, which its runs share equally."""
_FEWEST_HANDS = 5
_THIN, _NATIVE_GAIN = 500, 100
"""A run whose hands are so long that the file would get fewer than this goes on in machine code, for
so many times the steps."""
_FIRST_TABLE, _LATER_TABLES, _SHORT_TABLES = 100, 10, 3
"""Hands at a table: one long life, and then many fresh starts. Short stacks do not last."""
_MOST_SETTINGS = 12
_MOVES_FOR_NOTES = 100


class Configuration(Frozen):
    players: int
    options: dict[str, str] = field(default_factory=dict)

    def command(self, path: str) -> list[str]:
        settings = (word for name, value in self.options.items() for word in ("--set", f"{name}={value}"))
        return ["rules", "run", path, "--players", str(self.players), *settings]


class Playouts(Struct):
    hands: int = 0
    reached: set[Span] = field(default_factory=set)
    findings: Findings = field(default_factory=Findings)


def configurations(rules: Rules) -> list[Configuration]:
    """The default, least and greatest numbers of players, and then the default with other options."""
    seats = rules.seats
    counts = dict.fromkeys((seats.default, seats.min, seats.max))
    return [
        *map(Configuration, counts),
        *(Configuration(seats.default, options) for options in _settings(rules)),
    ]


def _settings(rules: Rules) -> list[dict[str, str]]:
    """Each choice of each option, and then every number at its least and at its greatest.

    Each setting costs a lowering, so in a file with many choices several options change at once.
    """
    options = rules.options.values()
    changes = [(o.name, spell(choice)) for o in options for choice in o.choices if choice != o.default]
    size = min(len(changes), max([_MOST_SETTINGS, *(len(o.choices) for o in options)]))
    numbers = [o for o in options if not o.choices]
    least = {o.name: spell(o.min) for o in numbers if o.min is not None and o.min != o.default}
    greatest = {o.name: spell(o.max) for o in numbers if o.max is not None and o.max != o.default}
    return [*(dict(changes[i::size]) for i in range(size)), *filter(None, (least, greatest))]


def is_hopeless(findings: Findings) -> bool:
    """Whether to stop playing. Each further sight of an overlong hand may take the whole step limit."""
    return findings.full or any(finding.code in ("endless", "too-large") for finding in findings)


def play(games: Games, path: str) -> Playouts:
    """`path` names the file in the commands that reproduce what is found."""
    rules, result = games.default.rules, Playouts()
    plan, causes = configurations(rules), dict[tuple[Span, str], Finding]()
    runs = [(bot, False) for bot in ("random", *rules.strategies)]
    runs += [(bot, True) for bot, _ in runs[:2] if rules.chips]
    engine = PYTHON
    for configuration in plan:
        try:
            game = games.get(configuration.players, configuration.options)
            runner = _Runner(game, configuration.command(path), engine)
        except RulesError as error:
            result.findings += (
                _watchable(finding, configuration.command(path)) for finding in error.findings
            )
            continue
        for bot, short in runs:
            run, before = (bot, short, len(plan) * len(runs)), len(result.findings)
            result.hands += runner.play(*run, result)
            again = partial(_again, configuration, run)
            for at, each in enumerate(result.findings[before:], before):
                cause = causes.get((each.span, each.code)) or blamed(rules.document, [each], again)[0]
                result.findings[at] = causes[each.span, each.code] = cause
            if is_hopeless(result.findings):
                return result
        engine = runner.engine if runner.has_long_hands else PYTHON
    if not result.hands and not result.findings:
        result.findings.add(_no_hand(rules))
    if not result.findings:
        _try_notes(games.default, plan[0].command(path), result.findings)
    return result


def _again(configuration: Configuration, run: tuple[str, bool, int], document: Document) -> Findings:
    game = CompiledGame(check(document, configuration.players, configuration.options))
    _Runner(game, []).play(*run, result := Playouts())
    return result.findings


def _watchable(finding: Finding, command: list[str]) -> Finding:
    cure = finding.hint.partition("\n")[0]
    return replace(finding, hint=f"{cure}\nto watch it happen: {for_shell(*command)}")


def _try_notes(game: CompiledGame, command: list[str], findings: Findings) -> None:
    """Play a few hands as `rules play` does, since only then are notes and sort keys worked out."""
    if not (game.program.place_notes or game.rules.move_notes or game.rules.sort_keys):
        return
    table, left = LiveTable(game, 1), _MOVES_FOR_NOTES
    try:
        while left > 0 and not table.over:
            hand, left = table.deal({}), left - 1
            while left > 0 and hand.actor is not None:
                hand.view(hand.actor)
                on_show(hand, hand.actor)
                _try_sorting(hand, findings)
                hand.play(hand.bot_move(RandomBot()))
                left -= 1
    except RulesError as error:
        (finding,) = error.findings
        if any(note.body.span.holds(finding.span) for note in game.rules.move_notes.values()):
            findings.append(finding)  # `rules run` shows no notes on moves.
        else:
            hands = str(table.hand.number if table.hand else 1)
            words = [*command, "--bots", "random", "--seed", "1", "--hands", hands]
            findings.append(_watchable(finding, words))


def _try_sorting(hand: LiveHand, findings: Findings) -> None:
    """In play, a key that fails only leaves the cards unsorted. So the file's own are reported here."""
    rules = hand.game.rules
    for _, zone, owner in hand.reader.locations(Zone):
        if any(key.body.span.source is rules.document.source for key in rules.sort_keys.get(zone, ())):
            with findings.collecting():
                keys_of(hand.reader, zone, owner)


def _no_hand(rules: Rules) -> RulesError:
    root = rules.document.root
    rule = root.section("players").scalar("dealt_in_when") or root.scalar("ends_when")
    hint = f"at the start, 'ends_when' must not hold and {rules.seats.min} or more must be dealt in"
    return problem("no-hand", (rule or root).span, "no hand can ever be dealt", hint)


class _Runner:
    """Plays one configuration. The engine that it starts with changes only how long that takes."""

    def __init__(self, game: CompiledGame, command: list[str], engine: Engine = PYTHON) -> None:
        self.game, self.command, self.has_long_hands = game, command, False
        self.program, self.metrics = game.program.with_routine(self._write_metrics)
        features = {NARRATION, UNHEARD, COVERAGE, *map(bot_feature, game.rules.strategies)}
        self.build = self.program.build(["new_table", "hand", "next_hand", self.metrics], features)
        self.engine, self.routines = engine, engine.compile(self.build)

    def _write_metrics(self, cx: Lowering) -> None:
        """Works out each metric, having noted which in case it fails."""
        self.metric_number = cx.layout.new()
        for number, metric in enumerate(cx.rules.metrics.values(), 1):
            value, condition = metric.value, metric.condition
            cx.b.set(self.metric_number[0], number)
            with cx.b.when(cx.value(condition) if condition else ONE):
                cx.value(value)
        cx.b.set(self.metric_number[0], 0)

    def play(self, bot: str, short: bool, runs: int, result: Playouts) -> int:
        """Plays one run's share of the hands, or as many as come before a failure. Gives how many."""
        hands, work = _HANDS / runs, _STEPS / runs
        played = self._play(bot, short, hands, work, result)
        if 0 < played * runs < _THIN and not result.findings and self._use_machine_code():
            self.has_long_hands = True
            played = self._play(bot, short, hands, _NATIVE_GAIN * work, result)
        return played

    def _use_machine_code(self) -> bool:
        """For so few hands, optimising it would take far longer than it saves."""
        if self.engine is PYTHON and (engine := engine_named(level=Optimisation.NONE)) is not PYTHON:
            self.engine, self.routines = engine, engine.compile(self.build)
        return self.engine is not PYTHON

    def _play(self, bot: str, short: bool, hands: float, work: float, result: Playouts) -> int:
        game, layout = self.game, self.game.layout
        stacks = self._short_stacks() if short else []
        played = steps = 0
        for seed in count(1):
            turn = (seed - 1) % game.players  # Each position has its turn at being the shortest.
            chips = stacks[turn:] + stacks[:turn] or None
            first = game.first_memory(seed, chips, [game.bot(bot)] * game.players)
            memory = self.engine.memory(self.program.memory_from(first))
            most = _SHORT_TABLES if short else _LATER_TABLES if seed > 1 else _FIRST_TABLE
            try:
                for _ in self._hands(memory, most):
                    played += 1
                    steps += memory[layout.steps.base]
                    if played >= _FEWEST_HANDS and (played >= hands or steps >= work):
                        return played
            except Failed:
                result.findings.append(self._failure(memory, seed, bot, chips))
                return played
            finally:
                result.reached |= reached(game, memory)
            if not played:
                break
        return played

    def _hands(self, memory: MutableSequence[int], most: int) -> Iterator[None]:
        """Stops after each hand. A table that is over starts again, as it does in `rules run`."""
        routines, playable = self.routines, 0
        for _ in range(most):
            if not playable and not routines["new_table"](memory, None):
                return
            routines["hand"](memory, None)
            routines[self.metrics](memory, None)
            yield
            playable = routines["next_hand"](memory, None)

    def _short_stacks(self) -> list[int]:
        """One full stack, and the others at or just over the least with which a player is dealt in."""
        game, full = self.game, self.game.rules.chips

        def enough(stack: int) -> bool:
            memory = game.first_memory(0, stack, [RandomBot()] * game.players)
            with suppress(Failed):
                return bool(self.routines["new_table"](self.engine.memory(memory), None))
            return True

        least = bisect_left(range(full), True, lo=1, key=enough)
        stacks = [min(full, least + seat * seat * (1 + least // 8)) for seat in range(game.players)]
        return [*stacks[:-1], full] if game.players > 1 else stacks

    def _failure(self, memory: MutableSequence[int], seed: int, bot: str, chips: list[int] | None) -> Finding:
        game, reader = self.game, Reader(self.program, memory)
        words = [*self.command, "--bots", bot]
        if chips:
            words += ["--chips", ",".join(map(str, chips))]
        if number := reader.get(self.metric_number):
            words += ["--until", list(game.rules.metrics)[number - 1]]
        words += ["--seed", str(seed)]
        if earlier := reader.get(game.layout.serial):
            words += ["--skip", str(earlier)]
        return _watchable(reader.failure(), [*words, "--hands", "1"])
