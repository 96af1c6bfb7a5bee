"""A vectorised environment: many tables take turns to play a hand, so a batch's hands have little in common.

They live as a simulation's do: a game that is over starts again, until its table has played its hands.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING

from ...engines import Failed, Optimisation
from ...errors import Error, RulesError
from ...frozen import Frozen
from ...language.model.goals import Goal
from ...program.bots.kinds import Bot, LearnedBot, in_memory
from ...program.bots.learned.agent import write_agent, write_dispatch
from ...program.bots.learned.network import Network
from ...program.bots.search import WIN
from ...program.ir.instructions import Expr, Load, expr, op
from ...program.lower.between_hands import fill, payoff
from ...program.lower.context import AGENTS, HISTORY, REMEMBERING, Lowering, bot_feature
from ...program.lower.values.remembering import set_up
from ...program.program import Build, Program
from ...table.compiled import CompiledGame
from ...table.reader import Reader

if TYPE_CHECKING:
    from ...engines.native import EntryPoint

Matchup = tuple[Bot | None, ...]
"""A bot for each seat, where `None` is the one who learns."""
MATCHUPS = 60
"""Tables take so many matchups in turn."""
_TABLES, _MOST_CELLS = 64, 2**20
_CELLS_A_STAY, _LONGEST_STAY = 300, 10
"""A table that takes long to copy plays several hands in its turn."""


class Run(Frozen):
    """Runs a routine on a memory full of tables, with some weights. Each thread can have its own memory."""

    program: Program
    routine: "EntryPoint"

    def __call__(self, memory: "array[int]", weights: object, *args: int) -> int:
        try:
            return self.routine(memory, weights, *args)
        except Failed:
            raise self.failure(memory) from None

    def failure(self, memory: "array[int]") -> RulesError:
        occasion = "this happened while a bot was learning, which tries moves that strategies may not"
        return RulesError(Reader(self.program, memory).failure(occasion))


class Environment(Frozen):
    game: CompiledGame
    chips: tuple[int, ...]
    hands_per_table: int

    @property
    def learner(self) -> int:
        """What memory holds for a seat that the learner plays."""
        return len(self.game.rules.strategies) + 1


def alone_among(env: Environment, rival: Bot) -> list[Matchup]:
    """Matchups in which the learner plays for each team in turn, and `rival` for the rest."""
    seats = range(env.game.players)
    return [tuple(None if seat in team else rival for seat in seats) for team in env.game.rules.teams]


def networks_of(bot: Bot | None) -> list[Network]:
    return [bot.network] if isinstance(bot, LearnedBot) else []


class Tables:
    """The tables must be the first thing written on a fork, so that their cells lie next to the hand's."""

    def __init__(self, cx: Lowering, env: Environment) -> None:
        self.cx, self.env, layout = cx, env, cx.layout
        self.playable, self.won = layout.new()[0], layout.new(cx.players)
        """`won` has, by seat, the payoffs of the game so far."""
        self.size = len(layout.image)
        self.count = max(1, min(_TABLES, _MOST_CELLS // self.size))
        self.unit = WIN if cx.rules.goal == Goal.WINS else 1
        """What a payoff has been multiplied by."""
        self.payoffs, self.hands = layout.new(cx.players), layout.new()
        self._matchups = layout.new(MATCHUPS, cx.players)
        self._store, self._opened = layout.new(), layout.new()

    def seat(self, position: Expr | int) -> Expr:
        return (self.cx.layout.first_seat[0] + position) % self.cx.players

    def position(self, seat: Expr) -> Expr:
        return (seat - self.cx.layout.first_seat[0]) % self.cx.players

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The next table, ready for a hand, which the body is to `play`."""
        b, layout = self.cx.b, self.cx.layout
        stay = min(_LONGEST_STAY, 1 + self.size // _CELLS_A_STAY)
        kept = b.let(self._store[0] + self.hands[0] // stay % self.count * self.size)
        with b.when((self.hands[0] % stay).eq(0)):
            b.copy(0, kept, self.size)
        set_up(self.cx)
        with b.when(layout.serial[0] >= self.env.hands_per_table):
            b.set(layout.table_number[0], self._opened[0] + self.count)
            b.bump(self._opened[0])
            b.set(layout.serial[0], 0)
            b.set(self.playable, 0)
        with b.when(op("not", self.playable)):
            matchup = self._matchups.address(layout.table_number[0] % MATCHUPS)
            b.copy(layout.seat_bots.base, matchup, self.cx.players)
            fill(self.cx, self.won, 0)
            b.set(self.playable, b.call("new_table"))
        with b.when(self.playable):
            yield
        b.bump(self.hands[0])
        with b.when((self.hands[0] % stay).eq(0)):
            b.copy(kept, 0, self.size)

    def play(self) -> None:
        """Leaves the `payoffs` by seat, and the table ready for its next hand if that is `playable`."""
        cx, b = self.cx, self.cx.b
        b.call("hand")
        with b.counting(0, cx.players, None) as position:
            seat, winners = b.let(self.seat(position)), cx.layout.winners[0]
            share = ((winners >> position) & 1) * WIN // op("max", op("bit_count", winners), 1)
            b.set(self.payoffs[seat], share if cx.rules.goal == Goal.WINS else payoff(cx, position))
            b.bump(self.won[seat], self.payoffs[seat])
        b.set(self.playable, b.call("next_hand"))

    def write_dispatch(self, learner: str, rival: Bot | None) -> None:
        """`learner` is the routine that answers for the one who learns. A rival's rows are to come first."""
        routines = {expr(self.env.learner): learner}
        for network in networks_of(rival):
            routines[expr(network.number)] = write_agent(self.cx, network).entry
        write_dispatch(self.cx, routines)

    def compile(
        self, entry: str, altered: Callable[[Build], Build] = copy, level: Optimisation = Optimisation.BASIC
    ) -> Run:
        try:
            from ...engines.native import compile_native
        except (ImportError, OSError) as error:
            message = f"learning needs llvmlite, which cannot be loaded ({error}); install it again"
            raise Error(message) from None
        program = self.env.game.program.extended(self.cx)
        features = {
            AGENTS,
            HISTORY,
            *map(bot_feature, self.cx.rules.strategies),
            *[REMEMBERING] * bool(level),
        }
        build = program.build([entry], features)
        return Run(program, compile_native(altered(build), level)[entry])

    def memory(self, seed: int, matchups: Sequence[Matchup], spare: int) -> "array[int]":
        """A memory that ends in `spare` free cells. Tables start at all ages, so they never end together."""
        env, layout = self.env, self.cx.layout
        game, memory = env.game, array("q", layout.image)
        first = game.first_memory(seed, env.chips, [game.bot("random")] * game.players)
        memory[: len(first)] = array("q", first)
        for index in range(MATCHUPS):
            for seat, bot in enumerate(matchups[index % len(matchups)]):
                number = env.learner if bot is None else in_memory(bot, game.rules.strategies)
                memory[self._matchups.at(index) + seat] = number
        memory[self._store.base] = len(memory)
        for table in range(self.count):
            memory[layout.table_number.base] = table
            memory[layout.serial.base] = env.hands_per_table * table // self.count
            memory.extend(memory[: self.size])
        whole = array("q", [0]) * (len(memory) + spare)
        whole[: len(memory)] = memory
        return whole


def spare(address: Expr) -> Load:
    return Load("spare", address)
