"""What a user asks to have played, checked and made definite before any hand is dealt."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from ...engines import Failed
from ...engines.python import compile_python
from ...errors import SetupError, need_flags
from ...frozen import Frozen
from ...language.model.aims import SHORTEST_EVENING
from ...program.bots.kinds import LEARNED, Bot, LearnedBot, Learner, SearchBot
from ...program.program import Program
from ...program.simulation.simulator import Simulator, write_simulator
from ...program.simulation.table_statistics import STAGES
from ...strings import for_shell, listing
from ...table.compiled import (
    BotNames,
    Chips,
    CompiledGame,
    from_document,
    load_game,
    named_settings,
    pick_seed,
    warn_if_idle,
    whole_number,
)
from ...table.game import Game, behind
from ...table.live_table import LiveTable

if TYPE_CHECKING:
    from ...program.bots.learned.network import Network

GivenRules = Game | str | os.PathLike[str]

HANDS, SEARCHED_HANDS = 1_000_000, 2_000
_MOST_HANDS, MOST_WORKERS = 10**15, 1024
MOST_DECISIONS = 10**12
SEEDS = 6
"""How many times each set of rules is learned."""
_LEARNING_SEED = 1
"""The seed for learning where none is given. A new one each time would find nothing in the cache."""
_EVENINGS = (10, 30, 100)
_FEWEST_ROWS = 4000


@dataclass(frozen=True)
class Request:
    """The arguments that `simulate`, `compare` and `tune` share, as given."""

    hands: int | None = None
    players: int | None = None
    options: Mapping[str, object] | None = None
    seed: int | None = None
    chips: Chips = None
    bots: BotNames = None
    hands_per_table: int | None = None
    workers: int | None = None
    engine: str = "native"
    cluster: str | None = None
    skill: bool = False
    learn: bool = False
    decisions: int | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Self:
        """Picks a request out of a function's arguments, by their names."""
        return cls(**{field.name: arguments[field.name] for field in fields(cls) if field.name in arguments})

    def __post_init__(self) -> None:
        named_settings(self.options)
        need_flags(skill=self.skill, learn=self.learn)


class Lineup(Frozen):
    """A game, with a bot and a stack for each seat. `source` names its rules on a command line."""

    source: str
    game: CompiledGame
    seats: tuple[Bot, ...]
    chips: tuple[int, ...]
    saved: str = ""
    """The file of the bot that was learned for it, if one was."""
    also_compiled: tuple[Bot, ...] = ()
    """Bots that are compiled in though they may not play, so that lineups can share one compilation."""

    def seating(self, bot: Bot) -> Self:
        return replace(self, seats=(bot,) * len(self.seats))

    @property
    def learns(self) -> bool:
        """Whether a bot plays that learns these rules for the occasion, or has done so."""
        return any(
            isinstance(bot, Learner | LearnedBot) and not bot.name.startswith(LEARNED) for bot in self.seats
        )

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(map(str, self.seats))

    @property
    def played_by(self) -> str:
        """The bots as `--bots` takes them: the shortest list that repeats round the table."""
        bots = self.bots
        return ",".join(next(bots[:n] for n in range(1, len(bots) + 1) if bots[n:] == bots[:-n]))

    @property
    def searching(self) -> bool:
        return any(isinstance(bot, SearchBot) for bot in self.seats)

    @property
    def networks(self) -> "list[Network]":
        """The networks of the learned bots that are compiled in."""
        bots = (*self.also_compiled, *self.seats)
        return list({bot.network.number: bot.network for bot in bots if isinstance(bot, LearnedBot)}.values())

    @property
    def program(self) -> Program:
        """The game's program, with the learned bots in it if any play."""
        if not self.networks:
            return self.game.program
        from ...program.bots.learned.agent import with_agents

        return with_agents(self.game.program, self.networks).program

    @property
    def settings(self) -> list[str]:
        """The options that differ from the file's, as `name=value`."""
        return [f"{name}={value}" for name, value in self.game.rules.settings.items()]

    def replay(self, seed: int, table: int, hand: int) -> str:
        """The command that narrates a hand of a simulation, where `table` and `hand` count from 0."""
        words = ["rules", "run", self.source, "--players", str(self.game.players)]
        words += chain.from_iterable(("--set", setting) for setting in self.settings)
        if set(self.chips) != {self.game.rules.chips}:
            words += ["--chips", ",".join(map(str, self.chips))]
        new = [bot for bot in self.seats if isinstance(bot, LearnedBot) and not bot.name.startswith(LEARNED)]
        names = (f"{LEARNED}{self.saved}" if bot in new else str(bot) for bot in self.seats)
        words += ["--bots", ",".join(names) if self.saved else self.played_by]
        return f"{for_shell(*words)} --seed {seed} --table {table + 1} --skip {hand} --hands 1"


class Variant(Frozen):
    label: str
    rules: tuple[int, ...]
    """A key that is the same for variants that differ in nothing but their bots."""
    against: int
    """The variant beside which this one's change shows: the first rules with these bots, else the first."""


class Plan(Frozen):
    """Every lineup plays the same tables with the same cards. The last table is short if need be."""

    lineups: tuple[Lineup, ...]
    pairs: tuple[tuple[int, int], ...]
    """The lineups that will be set against each other, the earlier first."""
    seed: int
    hands: int
    hands_per_table: int
    engine: str
    workers: int | None
    cluster: str | None
    skill: bool
    learn: bool = False
    """Whether bots are also to learn each set of rules, and play it."""
    decisions: int | None = None
    """The budget of each bot that learns, if one was given."""
    default_bots: bool = False
    """Whether no bots were named, so that learned ones play in place of those seated, if they can."""
    default_hands: bool = False
    """Whether `hands` is only the most, and fewer are played of a game that takes much work."""
    variants: tuple[Variant, ...] = ()
    """In a comparison, a variant for each lineup."""
    longest_run: int = 1000
    """The most hands that tables may have between them, to share a row of sums."""
    barring: bool = False
    """Whether the one lineup plays each table again under every bar of restricted play."""

    @property
    def stages(self) -> tuple[int, ...]:
        """The numbers of hands after which a table is looked at; none if it is too short for that."""
        length = min(self.hands, self.hands_per_table)
        stages = (length // 10, length // 4, length // 2, length)
        assert len(stages) == STAGES
        return stages if length >= SHORTEST_EVENING else ()

    @property
    def evenings(self) -> tuple[int, ...]:
        """The numbers of hands after which the players' results are looked at."""
        return tuple(sorted({min(n, length) for length in self.stages[-1:] for n in (*_EVENINGS, length)}))

    @property
    def tables_per_row(self) -> int:
        """Very short tables are added up in runs, or their statistics would cost more than their play.

        Runs are as independent as tables, and there are always enough of them to show how they vary.
        """
        most = 1 if self.stages else self.longest_run // self.hands_per_table
        return max(1, min(most, self.hands // self.hands_per_table // _FEWEST_ROWS))

    def apart_from_bots(self) -> Self:
        """This plan with one lineup for each set of rules."""
        firsts = [i for i in range(len(self.lineups)) if self.with_rules_of(self, i)[0] == i]
        variants = []
        for index in firsts if self.variants else ():
            parts = (part for part in self.variants[index].label.split(", ") if not part.startswith("bots="))
            label = ", ".join(parts) or self.lineups[index].game.name
            variants.append(Variant(label, self.variants[index].rules, 0))
        lineups, pairs = tuple(self.lineups[i] for i in firsts), tuple((0, i) for i in range(1, len(firsts)))
        return replace(self, lineups=lineups, pairs=pairs, variants=tuple(variants))

    def with_rules_of(self, other: Self, index: int) -> list[int]:
        """The lineups that differ from one of `other`'s in nothing but their bots."""
        return [i for i, each in enumerate(self.variants) if each.rules == other.variants[index].rules] or [0]

    def simulator(self, lineup: Lineup) -> Simulator:
        return write_simulator(lineup.program, lineup.searching, bool(self.stages), self.barring)


def plan_simulation(rules: GivenRules, request: Request) -> Plan:
    game = game_for(rules, request.players, request.options)
    return make_plan([line_up(rules, game, request.chips, request.bots)], [], request)


def plan_trial(plan: Plan, sides: Sequence[Sequence[Bot | None]], rival: str | None = None) -> Plan:
    """Each lineup twice: with the `rival` in every seat, and then with its side's bots in theirs.

    The rival is the default bot, unless it is named.
    """
    lineups = list[Lineup]()
    for lineup, side in zip(plan.lineups, sides, strict=True):
        usual = lineup.game.bot(rival)
        lineup = replace(lineup, also_compiled=(*filter(None, side), lineup.game.bot()))
        lineups += [lineup.seating(usual), replace(lineup, seats=tuple(bot or usual for bot in side))]
    groups = [*((i, i) for i in range(len(plan.lineups))), *plan.pairs]
    pairs = {p for a, b in groups for p in combinations(sorted({2 * a, 2 * a + 1, 2 * b, 2 * b + 1}), 2)}
    return replace(plan, lineups=tuple(lineups), pairs=tuple(pairs), variants=(), default_hands=False)


def round_down(number: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    power: int = 10 ** (len(str(int(number))) - 1)
    return max(step * power for step in (1, 2, 5) if step * power <= max(1, number))


def game_for(rules: GivenRules, players: int | None, options: Mapping[str, object] | None) -> CompiledGame:
    """A `Game` keeps its own players and options, apart from those given here."""
    if not isinstance(rules, Game | str | os.PathLike):
        raise SetupError(f"the rules must be a Game, a path or the name of a bundled game, not {rules!r}")
    if not isinstance(rules, Game):
        return load_game(rules, players, options)
    options = named_settings(options)
    if players is None and not options:
        return behind(rules)
    players = rules.players if players is None else players
    game = from_document(behind(rules).document, players, {**behind(rules).as_set, **options})
    warn_if_idle(game, options)
    return game


def source_of(rules: GivenRules, game: CompiledGame) -> str:
    return game.document.bundle.root if isinstance(rules, Game) else os.fspath(rules)


def line_up(rules: GivenRules, game: CompiledGame, chips: Chips, bots: BotNames) -> Lineup:
    return Lineup(source_of(rules, game), game, tuple(game.seat_bots(bots)), tuple(game.stacks(chips)))


def make_plan(
    lineups: list[Lineup], pairs: list[tuple[int, int]], request: Request, varies_bots: bool = False
) -> Plan:
    hands, workers, cluster, decisions = request.hands, request.workers, request.cluster, request.decisions
    default_bots = request.bots is None and not (varies_bots or request.learn)
    learns = default_bots or request.learn or request.skill or any(lineup.learns for lineup in lineups)
    if decisions is not None and not learns:
        raise SetupError(
            "'decisions' is the budget for learning, and these bots do not learn; drop it or add 'learn'"
        )
    seed = _LEARNING_SEED if learns and request.seed is None else pick_seed(request.seed)
    if hands is None:
        hands = SEARCHED_HANDS if any(lineup.searching for lineup in lineups) else HANDS
    if request.engine not in ("native", "python"):
        raise SetupError(f"there is no engine '{request.engine}'; choose native or python")
    if cluster is not None and not (isinstance(cluster, str) and cluster.strip()):
        raise SetupError("give the cluster as its scheduler's address, such as tcp://HOST:8786")
    if cluster and workers is not None:
        raise SetupError("a cluster brings its own workers, so give either 'workers' or 'cluster'")
    for lineup in lineups:
        _need_a_hand(lineup, seed)
    return Plan(
        tuple(lineups),
        tuple(pairs),
        seed,
        whole_number(hands, "hands", 1, _MOST_HANDS),
        _evening(lineups, request.hands_per_table),
        request.engine,
        None if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS),
        cluster,
        request.skill,
        request.learn,
        None if decisions is None else whole_number(decisions, "decisions", 1, MOST_DECISIONS),
        default_bots,
        request.hands is None,
    )


def _evening(lineups: list[Lineup], given: int | None) -> int:
    """A file that says nothing of it takes the evening of those that it is compared with."""
    if given is not None:
        return whole_number(given, "hands per table", 1, _MOST_HANDS)
    every = [lineup.game.rules for lineup in lineups]
    stated = sorted({rules.hands_per_table for rules in every if rules.entries.at("hands_per_table").text})
    if stated[1:]:
        raise SetupError(
            f"these files have evenings of {listing(stated)} hands; choose with --hands-per-table"
        )
    return stated[0] if stated else every[0].hands_per_table


def _need_a_hand(lineup: Lineup, seed: int) -> None:
    """Compiling one routine is far quicker than setting up a table, which is left to tell what is wrong."""
    game, program = lineup.game, lineup.game.program
    start = program.derived("start", lambda: compile_python(program.build(["new_table"], ()))["new_table"])
    with suppress(Failed):
        if start(game.first_memory(seed, lineup.chips, lineup.seats), None):
            return
    LiveTable(game, seed, lineup.chips).need_playable()


def nothing_to_learn(game: CompiledGame) -> SetupError:
    return SetupError(f"nobody has a decision in {game.name}, so there is nothing to learn")
