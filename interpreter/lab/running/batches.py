"""A batch of tables to its totals: the work that a thread, a process or a cluster's worker is sent.

All the lineups of a plan play each batch in step, so that their tables can be paired on the spot.
"""

import pickle
import threading
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from importlib.metadata import version
from math import lcm
from typing import Any

from ...engines import Failed, Optimisation
from ...engines.choice import engine_named
from ...errors import Error, Finding
from ...frozen import Frozen
from ...program.ir.metering import BARRING
from ...program.lower.context import AGENTS, HISTORY, PAUSES, REMEMBERING, TALLIES, UNWATCHED, bot_feature
from ...program.simulation.restriction import bars
from ...table.reader import Reader
from .plan import HANDS, Lineup, Plan
from .totals import ROWS, Totals

_UNPACKING = threading.Lock()
"""A worker's threads compile a plan once between them."""


class Batch(Frozen):
    """Whole rows of tables from `table` on; or a piece of that table, so that no batch need take long."""

    table: int
    length: int
    """How many hands each table plays."""
    row: int
    """How many hands are added up in each row of sums."""
    hands: int
    played: int = 0
    saved: tuple[Sequence[int], ...] = ()
    """Each lineup's memory after the hands already `played` at the table."""


@dataclass(frozen=True, order=True)
class FailedHand:
    table: int
    hand: int
    lineup: int
    finding: Finding = field(compare=False)


class BatchResult(Frozen):
    totals: Totals
    saved: tuple[Sequence[int], ...] = ()
    """Each lineup's memory, if the table is not finished."""
    failure: FailedHand | None = None


class Barred(IntEnum):
    """`LOSS` is the mean loss in the barred player's team, times `team_unit`, and `ALL_LOSE` the table's."""

    ROWS, HANDS, TABLES, OFFERED, CHOSEN, LOSS, ALL_LOSE, FAILED = range(8)


class CompiledLineup:
    """One lineup, compiled. Many threads can play it at once, each in a memory of its own."""

    def __init__(self, plan: Plan, lineup: Lineup) -> None:
        simulator = plan.simulator(lineup)
        level = Optimisation.FULL if plan.hands >= HANDS and not plan.default_hands else Optimisation.BASIC
        self.program, self.engine = simulator.program, engine_named(plan.engine, level)
        imagined = lineup.game.bot_names[: lineup.searching]
        playing = {*lineup.bots, *map(str, lineup.also_compiled), *imagined}
        features = {TALLIES, REMEMBERING, *map(bot_feature, playing & set(self.program.rules.strategies))}
        features |= {PAUSES} if lineup.searching else set()
        features |= {AGENTS, HISTORY} if lineup.networks else set()
        features |= {BARRING} if plan.barring else set()
        if not (features & {PAUSES, AGENTS} or self.program.lowering.asks_who_knows):
            features.add(UNWATCHED)
        self.routine = self.program.derived(
            (self.engine.name, level, frozenset(features)),
            lambda: self.engine.compile(self.program.build([simulator.entry], features))[simulator.entry],
        )
        first = self.program.memory_from(lineup.game.first_memory(plan.seed, lineup.chips, lineup.seats))
        for cells, marks in (simulator.stages, plan.stages), (simulator.evenings, plan.evenings):
            first[cells.base : cells.base + len(marks)] = marks
        self.weights = None
        if networks := lineup.networks:
            from ...program.bots.learned.agent import weights_of, with_agents

            self.weights, cells = weights_of(networks), with_agents(lineup.game.program, networks).numbers
            first[cells.base : cells.base + cells.count] = [network.number for network in networks]
        self.first, self.width = self.engine.memory(first), len(simulator.columns)
        self.rows = len(first)
        """The address at which the rows of sums begin."""

    def new_memory(self, table: int, saved: Sequence[int] | None, rows: int) -> MutableSequence[int]:
        memory = self.first[:] if saved is None else self.engine.memory(saved)
        memory[self.program.layout.table_number.base] = table
        memory.extend(self.engine.memory([0]) * (rows * self.width))  # type: ignore[operator,arg-type]
        return memory

    def failure(self, lineup: int, memory: Sequence[int]) -> FailedHand:
        reader, layout = Reader(self.program, memory), self.program.layout
        return FailedHand(
            reader.get(layout.table_number), reader.get(layout.serial), lineup, reader.failure()
        )


def play_batch(plan: Plan, lineups: Sequence[CompiledLineup], batch: Batch) -> BatchResult:
    if plan.barring:
        return _play_barred(plan, lineups[0], batch)
    totals, room = Totals(), min(ROWS, batch.hands // batch.row + 1)
    memories = [
        compiled.new_memory(batch.table, saved, room)
        for compiled, saved in zip(lineups, batch.saved or [None] * len(lineups), strict=True)
    ]
    for done in range(0, batch.hands, ROWS * batch.row):
        hands, failures, rows = min(batch.hands - done, ROWS * batch.row), [], []
        for lineup, (compiled, memory) in enumerate(zip(lineups, memories, strict=True)):
            try:
                filled = compiled.routine(
                    memory, compiled.weights, batch.length, batch.row, hands, compiled.rows
                )
                rows.append(memory[compiled.rows : compiled.rows + filled * compiled.width])
            except Failed:
                failures.append(compiled.failure(lineup, memory))
        if failures:
            return BatchResult(totals, failure=min(failures))
        if not filled:
            return BatchResult(totals, tuple(m[: c.rows] for c, m in zip(lineups, memories, strict=True)))
        totals.add(filled, rows, plan.pairs)
    return BatchResult(totals)


def team_unit(lineup: Lineup) -> int:
    return lcm(*map(len, lineup.game.rules.teams))


def _play_barred(plan: Plan, compiled: CompiledLineup, batch: Batch) -> BatchResult:
    """Plays whole tables freely, and then under each bar in turn. In the totals a bar stands for a lineup,
    with the few columns of `Barred`, so that they grow only in step with the deck."""
    import numpy as np  # Not before, as in totals.py.

    simulator, rules, count = (
        plan.simulator(plan.lineups[0]),
        compiled.program.rules,
        batch.hands // batch.row,
    )
    at, n = {column: place for place, column in enumerate(simulator.columns)}, rules.players
    payoffs, memory = [at["seats", seat, "payoff"] for seat in range(n)], compiled.first[:]
    teams = {seat: np.isin(range(n), team) for team in rules.teams for seat in team}
    sides = np.array([teams[(batch.table + row + plan.seed % 2**63) % n] for row in range(count)])
    weights, totals, rows = sides * team_unit(plan.lineups[0]) // sides.sum(1)[:, None], Totals(), list[Any]()

    def played(words: int, face: int) -> Any:
        memory[:] = compiled.new_memory(batch.table, None, count)
        memory[simulator.bar.at(0)], memory[simulator.bar.at(1)] = words, face
        compiled.routine(memory, compiled.weights, batch.length, batch.row, batch.hands, compiled.rows)
        return np.array(memory[compiled.rows :], np.int64).reshape(count, -1)

    try:
        free = played(0, 0)
    except Failed:
        return BatchResult(totals, failure=compiled.failure(0, memory))
    for word, face in bars(rules):
        rows.append(row := np.zeros((count, len(Barred)), np.int64))
        row[:, : Barred.LOSS] = free[:, [0, 1, 2, at["offered", word, face], at["chosen", word, face]]]
        if (word or face) and row[:, Barred.OFFERED].any():
            try:
                words = 1 << list(rules.moves).index(word) if word else -1
                lost = free[:, payoffs] - played(words, face)[:, payoffs]
                row[:, Barred.LOSS], row[:, Barred.ALL_LOSE] = (lost * weights).sum(1), lost.sum(1)
            except Failed:  # A player who may never stop can break rules that are sound.
                row[:, Barred.FAILED] = 1
    totals.add(count, rows, ())
    return BatchResult(totals)


def explained(plan: Plan, failure: FailedHand) -> Finding:
    """A failure as it is told, with the command that shows the hand."""
    command = plan.lineups[failure.lineup].replay(plan.seed, failure.table, failure.hand)
    occasion = f"this happened in hand {failure.hand + 1} at table {failure.table + 1}; to watch it:"
    return replace(failure.finding, hint=f"{failure.finding.hint}\n{occasion}\n  {command}".strip())


def pack(plan: Plan) -> tuple[str, bytes]:
    """A plan for another process, its rule files included."""
    return version("cardrules"), pickle.dumps(plan)


def play_packed(packed: tuple[str, bytes], batch: Batch) -> BatchResult:
    with _UNPACKING:
        prepared = _unpack(*packed)
    return play_batch(*prepared, batch)


@lru_cache(maxsize=4)
def _unpack(sender: str, packed: bytes) -> tuple[Plan, list[CompiledLineup]]:
    need_version(sender)
    plan: Plan = pickle.loads(packed)
    return plan, [CompiledLineup(plan, lineup) for lineup in plan.lineups]


def need_version(sender: str) -> None:
    if (own := version("cardrules")) != sender:
        raise Error(f"a worker has cardrules {own}; install {sender} there, as here")
