"""One worker of a training run, with its own tables and weights. Nearly all its time is in machine code."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....program.ir.instructions import LOWEST, WIDTH
from ..tables import Matchup
from .hyperparameters import Hyperparameters
from .rollouts import MILLE, Rollouts
from .update import Scalar, compiled_updates
from .weights import Rows, aligned


class Trainer:
    def __init__(
        self,
        rollouts: Rollouts,
        hyper: Hyperparameters,
        nets: NDArray[np.int16],
        first: int,
        weights: Rows,
        seed: int,
        matchups: Sequence[Matchup],
        rates: Rows,
    ) -> None:
        """It plays by the rows of `nets` from the `first`, which are its `weights` quantised. `rates` scale
        each row's learning rate."""
        self.rollouts, self.hyper, self.nets = rollouts, hyper, nets
        self.played = nets[first : first + len(rates)]
        self.weights, self.gradients = weights, aligned(weights.shape, np.float32)
        self.of_rows = np.zeros((3, len(rates) + WIDTH), np.float32)
        self.of_rows[0, : len(rates)] = rates
        self.scalars = np.zeros(len(Scalar), np.float32)
        self.scalars[Scalar.DISCOUNT] = hyper.discount
        self.scalars[Scalar.GAME_REWARD] = hyper.game_reward / rollouts.side_unit
        self.scalars[Scalar.SMALL] = hyper.small_gradient
        self.scalars[Scalar.CENTRED] = rollouts.is_one_team
        arrays = self.scalars, self.weights, self.gradients, self.played, *self.of_rows
        self.addresses = [array.ctypes.data for array in arrays]
        self.memory = rollouts.memory(first, seed, matchups)
        self.memory[rollouts.exploring_hands.base] = int(MILLE * hyper.exploring_hands)
        self.updates, self.decisions_a_hand = compiled_updates(), rollouts.selection.decisions_a_hand

    def train(self, until: int, batch: int, progress: float, reference: int | None) -> None:
        """Goes on until it has made so many decisions in all. `reference` is a first row."""
        rollouts, hyper, memory, scalars = self.rollouts, self.hyper, self.memory, self.scalars
        length = max(2.0, self.decisions_a_hand)
        memory[rollouts.epsilon.base] = int(MILLE * min(hyper.most_epsilon, hyper.exploring_moves / length))
        memory[rollouts.reference.base] = -1 if reference is None else reference
        scalars[Scalar.REFERENCE_KL] = 0 if reference is None else hyper.reference_kl_cost / length
        scalars[Scalar.IMITATION] = hyper.imitation_cost * max(0, 1 - progress / hyper.imitation_share) ** 2
        memory[rollouts.expert.base] = bool(scalars[Scalar.IMITATION] and rollouts.cx.rules.strategies)
        scalars[Scalar.LAMBDA] = max(hyper.gae_lambda[0], min(hyper.gae_lambda[1], 1 - 1 / length))
        scalars[Scalar.UNIFORM_KL] = hyper.uniform_kl_cost / length
        scalars[Scalar.RATE] = (
            hyper.learning_rate[0] * (hyper.learning_rate[1] / hyper.learning_rate[0]) ** progress
        )
        memory[rollouts.seats_played.base], first = 0, memory[rollouts.decisions.base]
        self.update(until, batch)
        if made := memory[rollouts.decisions.base] - first:
            self.decisions_a_hand = made / memory[rollouts.seats_played.base]

    def update(self, until: int, batch: int) -> int:
        """Gives the last entry of the last batch."""
        rollouts, memory = self.rollouts, self.memory
        play = (
            rollouts.run.routine.address,
            memory.buffer_info()[0],
            self.nets.ctypes.data,
            rollouts.buffer_in(memory),
            batch,
        )
        last = self.updates(*play, rollouts.decisions.base, until, rollouts.value_row, *self.addresses)
        if last == LOWEST:
            raise rollouts.run.failure(memory)
        return last
