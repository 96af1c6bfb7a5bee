"""The training loop: a game and a budget of decisions to a network.

Trainers work side by side, each at tables of its own, and now and then average their weights. Their number
does not depend on the workers, so a seed gives one bot. Self-play circles round an equilibrium instead of
settling, so the bot is the average of the weights over the later part of the run.
"""

from array import array
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from ....frozen import Frozen
from ....program.bots.kinds import Bot
from ....program.bots.learned.agent import weights_of
from ....program.bots.learned.fit import summary
from ....program.bots.learned.network import Network, first_rows
from ....program.ir.instructions import WIDTH
from ...measuring.estimates import Estimate, batch_means
from ..features.selection import Selection
from ..tables import MATCHUPS, Environment, Matchup, alone_among, networks_of
from .hyperparameters import hyperparameters_for
from .rollouts import EXTRA_ROWS, Rollouts
from .weights import UNIT, aligned, initial_weights, quantised

if TYPE_CHECKING:
    from .trainer import Trainer

DECISIONS, TRAINERS = 16_000_000, 2
_LEAST_UPDATES, _LEAST_BATCH, _ENOUGH_ROUNDS = 2000, 16, 250
_CHECKPOINTS, _TRIAL_SHARE, _TRIAL_PARTS, _TRIAL_BATCH, _LEAST_TRIAL = 16, 50, 16, 64, 4000
"""The trials that draw the learning curve make one decision for so many of the training."""


class Trained(Frozen):
    network: Network
    decisions: int
    curve: dict[int, Estimate]
    """After so many decisions, the bot's lead a hand among default bots, or those that it is to beat."""
    selection: Selection


def train(
    env: Environment,
    found: Selection,
    decisions: int,
    seed: int,
    against: Bot | None = None,
    workers: int = 1,
    go_on: Callable[[int], bool] = lambda done: True,
    start: Network | None = None,
    trainers: int = TRAINERS,
    quick: bool = False,
) -> Trained:
    """`go_on` is told how many more decisions have been made, and may end the training early.

    Training can go on from the weights of a `start`, which has the same features. It then imitates nobody,
    unless all play as one team, whom the strategy brings back if they lose their way.
    A `quick` run draws no learning curve, and does not value tables that are all alike. That saves a small
    game a fifth of its time, but after a long run it was measured to be a little more exploitable.
    """
    run = _TrainingRun(env, found, seed, against, start, trainers, quick)
    batch = max(_LEAST_BATCH, min(run.hyper.batch, decisions // trainers // _LEAST_UPDATES))
    fewest, most = run.hyper.local_updates
    a_round = trainers * batch * max(fewest, min(most, decisions // trainers // batch // _ENOUGH_ROUNDS))
    curve, done, going = dict[int, Estimate](), 0, True
    with ThreadPoolExecutor(trainers) as threads:
        helpers = threads if workers > 1 else None
        while going and done < decisions:
            before, done = done, min(decisions, done + a_round)
            run.train(helpers, -(-done // trainers), batch, done / decisions, a_round / decisions)
            going = go_on(done - before)
            if not quick and (not going or _checkpoints(done / decisions) > _checkpoints(before / decisions)):
                curve[done] = run.trial(max(_LEAST_TRIAL, done // _TRIAL_SHARE // (len(curve) + 1)))
    weights, game = run.nets[run.average_row : -EXTRA_ROWS].astype("<i2").tobytes(), env.game
    rules = game.program.derived((summary, found.features), lambda: summary(game.rules, found.features))
    words = tuple(game.layout.words)
    network = Network(game.name, rules, words, run.hyper.trim, found.features, weights)
    return Trained(network, done, curve, found)


def _checkpoints(progress: float) -> int:
    """How many checkpoints have been passed. They are closer at first, when the bot changes fastest."""
    return int(_CHECKPOINTS * progress**0.5)


def _matchups(env: Environment, scripted_share: float) -> list[Matchup]:
    """Tables of self-play, with those against the file's strategies spread evenly among them."""
    scripted = [alone_among(env, env.game.bot(name)) for name in env.game.rules.strategies]
    count = round(MATCHUPS * scripted_share) if scripted else 0
    mixed = {i * MATCHUPS // count: scripted[i % len(scripted)][i % len(scripted[0])] for i in range(count)}
    return [mixed.get(index, (None,) * env.game.players) for index in range(MATCHUPS)]


def compiled_rollouts(env: Environment, found: Selection, against: Bot | None, quick: bool) -> Rollouts:
    key = "rollouts", env.chips, env.hands_per_table, found.features, against, quick
    return env.game.program.derived(key, lambda: Rollouts(env, found, against, quick))


class _TrainingRun:
    def __init__(
        self,
        env: Environment,
        found: Selection,
        seed: int,
        against: Bot | None,
        start: Network | None,
        trainers: int,
        quick: bool = False,
    ) -> None:
        from .averaging import compiled_averaging  # These load LLVM, which `rules --help` should not.
        from .trainer import Trainer

        sides = 1 if against or found.co_operative else len(env.game.rules.teams)
        self.hyper, self.rollouts = (
            hyperparameters_for(sides, found.small),
            compiled_rollouts(env, found, against, quick),
        )
        random, firsts = (
            np.random.default_rng(seed % 2**63),
            first_rows(env.game.layout.words, found.features),
        )
        initial, rates = initial_weights(found, firsts, random)
        if start:
            slower = replace(self.hyper, learning_rate=self.hyper.teams_later_rate)
            self.hyper = slower if self.rollouts.is_one_team else replace(self.hyper, imitation_cost=0)
            initial[:-EXTRA_ROWS] = weights_of([start]) / UNIT
        self.weights, self.averaged = aligned((trainers + 2, *initial.shape), np.float32), 0
        """Each trainer's, the reference and the average."""
        rivals, self.weights[:] = weights_of(networks_of(against)), initial
        self.nets = aligned((len(rivals) + len(self.weights) * len(initial), WIDTH), np.int16)
        """The rows of a learned rival, and then the same nets quantised."""
        self.nets[:] = np.concatenate([rivals, *[quantised(initial)] * len(self.weights)])
        *own, self.reference_row, self.average_row = range(len(rivals), len(self.nets), len(initial))
        self.averaging = compiled_averaging()
        matchups = alone_among(env, against) if against else _matchups(env, self.hyper.scripted_share)
        *seeds, self.trial_seed = random.integers(2**62, size=trainers + 1).tolist()
        self.trainers = [
            Trainer(self.rollouts, self.hyper, self.nets, *each, matchups, rates)
            for each in zip(own, self.weights, seeds, strict=False)
        ]
        self.tried = alone_among(env, against or env.game.bot())

    @cached_property
    def trials(self) -> "array[int]":
        memory = self.rollouts.memory(self.average_row, self.trial_seed, self.tried)
        memory[self.rollouts.trim.base] = self.hyper.trim
        return memory

    def train(self, helpers: Executor | None, until: int, batch: int, progress: float, stride: float) -> None:
        """Trains for one round, which is a `stride` of the budget and ends at `progress` through it."""
        averaging, trainers = progress > 1 - self.hyper.averaged_share, self.trainers
        reference = self.reference_row if averaging and self.hyper.reference_kl_cost else None

        def train(trainer: "Trainer") -> None:
            trainer.train(until, batch, progress, reference)

        others = helpers.map(train, trainers[1:]) if helpers else map(train, trainers[1:])
        train(trainers[0])  # This thread takes a share, since waking another each round is slow.
        list(others)
        self.averaged = self.averaged + 1 if averaging else 1
        shares = [1] * len(trainers) + [min(1, stride / self.hyper.reference_lag), 1 / self.averaged]
        count, rows, _ = self.weights.shape
        arrays = self.weights, self.nets[-count * rows :], np.array(shares, np.float32)
        self.averaging(*(each.ctypes.data for each in arrays), rows, count, len(trainers))

    def trial(self, decisions: int) -> Estimate:
        """The lead of the bot as it now stands."""
        rollouts, memory, leads = self.rollouts, self.trials, []
        for _ in range(_TRIAL_PARTS):
            memory[rollouts.leads.base] = memory[rollouts.seats_played.base] = 0
            for _ in range(1 + decisions // _TRIAL_PARTS // _TRIAL_BATCH):
                rollouts.run(memory, self.nets, rollouts.buffer_in(memory), _TRIAL_BATCH)
            leads.append(memory[rollouts.leads.base] / max(1, memory[rollouts.seats_played.base]))
        return batch_means([lead / (rollouts.side_unit * rollouts.tables.unit) for lead in leads])
