"""Seats learned bots: a game's program to one that has a routine for each of them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ....frozen import Frozen
from ...ir.instructions import WIDTH, Expr, op
from ...ir.layout import Cells
from ...lower.context import Lowering
from ...program import Program
from .fit import fit
from .network import Network
from .policy import Activations, Choice, Policy

ALWAYS_ITS_BEST = 999
"""The `trim` of a bot that takes its favourite move, in thousandths of that move's odds."""


class Agent(Frozen):
    entry: str
    """The routine that takes the player who is asked, gives a move's word, and leaves its argument ready."""
    policy: Policy
    activations: int
    """Where in memory the last forward pass lies."""

    def odds(self, memory: Sequence[int]) -> Iterator[tuple[int, int, float]]:
        """The word, argument and probability of each choice in the last forward pass."""
        count, choice, total = memory[self.activations : self.activations + Activations.EMBEDDING]
        for _ in range(count):
            word, argument, _, odds, _, rows = memory[choice : choice + len(Choice)]
            yield word, argument, odds / total
            choice += len(Choice) + rows


def write_agent(cx: Lowering, network: Network, first_row: int = 0) -> Agent:
    """The network's own weights are not written in: they are to be among the rows from `first_row` on."""
    policy = Policy(cx, network.words, network.features, fit(cx.rules, network).extractors)
    trim = op("select", cx.layout.greedy[0], ALWAYS_ITS_BEST, network.trim)
    forward, activations = policy.write_forward(trim), cx.layout.new(policy.room)
    with cx.routine(name := cx.new_name(), 1) as (me,):
        cx.b.call(forward, me, activations.address(), first_row)
        policy.answer(policy.draw(activations.address(), me))
    return Agent(name, policy, activations.base)


def weights_of(networks: Sequence[Network]) -> NDArray[np.int16]:
    """The rows of one network after another."""
    joined = b"".join(network.weights for network in networks)
    return np.frombuffer(joined, "<i2").astype(np.int16, copy=False).reshape(-1, WIDTH)


def write_dispatch(cx: Lowering, routines: Mapping[Expr, str]) -> None:
    """Each routine answers, as an `Agent`'s does, for the seats that have its number."""
    with cx.routine("agent", 2) as (bot, me):
        for number, routine in routines.items():
            with cx.b.when(bot.eq(number)):
                cx.b.give(cx.b.call(routine, me))


class Seated(Frozen):
    """A program with learned bots in it. A build of it needs the features `AGENTS` and `HISTORY`."""

    program: Program
    agents: tuple[Agent, ...]
    numbers: Cells
    """The caller sets these: the `number` of each agent's network."""


def with_agents(program: Program, networks: Sequence[Network]) -> Seated:
    """Networks that differ only in their weights get the same program, and so are compiled once."""

    def write() -> Seated:
        cx, rows = program.lowering.fork(), accumulate((network.rows for network in networks), initial=0)
        agents, numbers = tuple(map(partial(write_agent, cx), networks, rows)), cx.layout.new(len(networks))
        write_dispatch(cx, {numbers[index]: agent.entry for index, agent in enumerate(agents)})
        return Seated(program.extended(cx), agents, numbers)

    return program.derived(("agents", *((each.words, each.features, each.trim) for each in networks)), write)
