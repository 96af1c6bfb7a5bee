"""A bot's decisions as columns of numbers: what its predictors read, and each move's probability."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ....engines import Optimisation
from ....frozen import Frozen
from ....program.bots.kinds import Bot
from ....program.bots.learned.agent import weights_of, write_agent
from ....program.bots.learned.extractors import write_extractor
from ....program.bots.learned.network import Network
from ....program.bots.learned.policy import Activations, Choice, buffer
from ....program.ir.instructions import LOWEST, Expr
from ..tables import Environment, Tables, alone_among, networks_of, spare
from .predictors import Numbers, Predictor, predictors

Shares = NDArray[np.float64]
_HANDS_A_DECISION, _CHOICES_A_DECISION = 20, 8
_DECISION, _WORD, _ODDS, _READINGS = range(4)
"""The cells of a choice's row."""


class Sample(Frozen):
    decisions: Numbers
    """For each choice, the decision that it belongs to. They count up from 0."""
    words: NDArray[np.str_]
    probabilities: Shares
    of_table: dict[Predictor, Numbers]
    """Each predictor's reading at each decision."""
    of_arguments: dict[Predictor, Numbers]
    """Each predictor's reading of each choice. Only those of the predictor's own move tell anything."""

    @cached_property
    def starts(self) -> Numbers:
        """Each decision's first choice."""
        return np.flatnonzero(np.diff(self.decisions, prepend=-1))

    def __len__(self) -> int:
        return len(self.starts)

    def total(self, of_choices: NDArray[np.float64 | np.bool_]) -> Shares:
        """Sums up the choices of each decision."""
        return np.bincount(self.decisions, of_choices).astype(np.float64, copy=False)

    def evenly(self, among: NDArray[np.bool_]) -> Shares:
        """Shares each decision out among those of its choices."""
        return among / np.maximum(1, self.total(among))[self.decisions]


def sample(env: Environment, network: Network, size: int, seed: int, among: Bot | None) -> Sample:
    """Up to `size` decisions, at tables of its own kind or else alone `among` another.

    A predictor that ever fails is left out, since a strategy that read it would fail too.
    """
    every = predictors(env.game.rules, network.features)
    of_table, of_arguments = ([p for p in every if bool(p.move) == about] for about in (False, True))
    cx, width = env.game.program.lowering.fork(), _READINGS + len(of_arguments)
    tables, layout, rivals = Tables(cx, env), cx.layout, networks_of(among)
    agent = write_agent(cx, network, len(weights_of(rivals)))
    first, taken, offered, cell = (layout.new()[0] for _ in range(4))
    room, choices_at = size * _CHOICES_A_DECISION, size * len(of_table)
    readers = {p: write_extractor(cx, p.extractor, lambda value: cx.b.set(spare(cell), value)) for p in every}

    def read(predictor: Predictor, at: Expr, me: Expr, argument: Expr | int) -> None:
        cx.b.set(cell, at)
        cx.b.set(spare(cell), LOWEST)
        cx.b.call(readers[predictor], me, argument, catching=True)

    with cx.routine(noting := cx.new_name(), 1) as (me,):
        b, activations = cx.b, cx.b.let(agent.activations)
        word, steps = b.call(agent.entry, me), b.let(layout.steps[0])
        with b.when((taken < size) & (offered + buffer(activations + Activations.CHOICES) <= room)):
            for index, predictor in enumerate(of_table):
                read(predictor, first + taken * len(of_table) + index, me, 0)
            with agent.policy.choices(activations) as choice:
                row, its_word = b.let(first + choices_at + offered * width), buffer(choice + Choice.WORD)
                for at, value in (_DECISION, taken), (_WORD, its_word), (_ODDS, buffer(choice + Choice.ODDS)):
                    b.set(spare(row + at), value)
                for index, predictor in enumerate(of_arguments, _READINGS):
                    with b.when(its_word.eq(layout.words.index(predictor.move))):
                        read(predictor, row + index, me, buffer(choice + Choice.ARGUMENT))
                b.bump(offered)
            b.set(layout.steps[0], steps)
        b.bump(taken, taken < size)
        b.give(word)
    tables.write_dispatch(noting, among)
    with cx.routine(entry := cx.new_name(), 1) as (start,):
        cx.b.set(first, start)
        with cx.b.counting(0, size * _HANDS_A_DECISION, None):
            cx.b.leave_unless(taken < size)
            with tables.turn():
                tables.play()
        cx.b.give(offered)

    cells = choices_at + room * width
    memory = tables.memory(seed, alone_among(env, among) if among else [(None,) * cx.players], cells)
    count = tables.compile(entry, level=Optimisation.NONE)(
        memory, weights_of([*rivals, network]), len(memory) - cells
    )
    written = np.frombuffer(memory, np.int64)[-cells:]
    choices = written[choices_at:].reshape(room, width)[:count]
    kept, decisions = np.unique(choices[:, _DECISION], return_inverse=True)
    return Sample(
        decisions,
        np.array(layout.words)[choices[:, _WORD]],
        choices[:, _ODDS] / np.bincount(decisions, choices[:, _ODDS])[decisions],
        _sound(of_table, written[:choices_at].reshape(size, len(of_table))[kept]),
        _sound(of_arguments, choices[:, _READINGS:]),
    )


def _sound(columns: Sequence[Predictor], rows: Numbers) -> dict[Predictor, Numbers]:
    return {p: column.copy() for p, column in zip(columns, rows.T, strict=True) if LOWEST not in column}
