"""The update's gradients, against finite differences of the loss that update.py writes out."""

from dataclasses import dataclass

import numpy as np
import pytest

import cardrules
from cardrules.lab.learning.features.selection import select_features
from cardrules.lab.learning.tables import Environment
from cardrules.lab.learning.training.loop import _TrainingRun
from cardrules.lab.learning.training.rollouts import MILLE, REFERENCE_SAMPLING, Entry
from cardrules.lab.learning.training.update import Scalar, _Updates
from cardrules.lab.learning.training.weights import UNIT, quantised
from cardrules.program.bots.learned.network import BIAS_ROW, HIDDEN_ROWS
from cardrules.program.bots.learned.policy import Activations, Choice
from cardrules.program.ir.instructions import WIDTH
from cardrules.table.game import behind

# Two decisions a seat, one of them with a card as its argument, so that every kind of row is used.
KEEP_ONE = """
    players: 2
    use: [standard_deck]
    zones: {hand: {per: player, seen_by: owner}, pile: {seen_by: everyone}}
    phases:
      play: |
        for p in players:
          deal 3 to p.hand
        for p in players:
          ask p:
            drop c in p.hand:
              move c from p.hand to pile
              p.score += 2 if c.suit == spades else 0
          ask p:
            take: p.score += 1
            leave: p.score += count(c for c in p.hand where c.suit == hearts)
    strategies: {greedy: [take, drop]}
"""
GAE_LAMBDA, DISCOUNT, VALUE_COST = 0.7, 0.9, 0.5


@dataclass
class Step:
    """An entry of the rollout buffer. Its `choices` map an address to rows of weights."""

    cells: dict
    rows: list
    choices: dict
    advantage: float = 0.0
    target: float = 0.0


def steps_in(memory, at):
    """Latest first."""

    def listed(start):
        return list(memory[start + 1 : start + 1 + memory[start]])

    while at:
        step = Step({part: memory[at + part] for part in Entry}, [], {})
        if not step.cells[Entry.ENDS]:
            forward = at + Entry.ACTIVATIONS
            step.rows, choice = listed(forward + Activations.ROWS), memory[forward + Activations.FIRST_CHOICE]
            for _ in range(memory[forward + Activations.CHOICES]):
                step.choices[choice] = listed(choice + Choice.ROWS)
                choice += len(Choice) + len(step.choices[choice])
        yield step
        at = step.cells[Entry.EARLIER]


def forward(weights, step):
    """The value, and the log of each choice's probability."""
    embedding = np.maximum(0, weights[step.rows].sum(0))
    hidden = embedding @ weights[HIDDEN_ROWS:][:WIDTH] + weights[HIDDEN_ROWS + WIDTH]
    hidden *= hidden >= 1 / UNIT  # Less than that is rounded down to 0 in play.
    logits = np.array([hidden @ weights[rows].sum(0) for rows in step.choices.values()])
    return hidden @ weights[-2], dict(zip(step.choices, logits - np.logaddexp.reduce(logits), strict=True))


def set_advantages(weights, steps):
    """The reward's running mean square has been set so that it stays at 1."""
    following = {}
    for step in steps:
        cells, seat = step.cells, step.cells[Entry.SEAT]
        if cells[Entry.ENDS]:
            following[seat] = cells[Entry.LEAD] + DISCOUNT * cells[Entry.VALUE] / UNIT
            continue
        (value, log_p), rho = forward(weights, step), 1
        if chosen := cells[Entry.CHOSEN]:
            p, epsilon = np.exp(log_p[chosen]), cells[Entry.EPSILON] / MILLE
            rho = p / ((1 - epsilon) * p + epsilon / len(log_p))
        step.advantage = rho * (following[seat] - value)
        step.target, following[seat] = value + step.advantage, value + GAE_LAMBDA * step.advantage


def loss(weights, reference, steps, costs):
    total = 0
    for step in steps:
        value, log_p = forward(weights, step)
        total += VALUE_COST * (value - step.target) ** 2 / 2
        if log_p:
            log_q, n = forward(reference, step)[1], len(log_p)
            total -= step.advantage * log_p[step.cells[Entry.CHOSEN]]
            total += costs[Scalar.UNIFORM_KL] * sum((-np.log(n) - x) / n for x in log_p.values())
            reference_kl = costs[Scalar.REFERENCE_KL] * REFERENCE_SAMPLING * step.cells[Entry.HAS_REFERENCE]
            total += reference_kl * sum(np.exp(x) * (x - log_q[a]) for a, x in log_p.items())
            total -= costs[Scalar.IMITATION] * log_p.get(step.cells[Entry.EXPERT], 0)
    return total


@pytest.mark.parametrize("term", [None, Scalar.UNIFORM_KL, Scalar.REFERENCE_KL, Scalar.IMITATION], ids=repr)
def test_gradients_are_those_of_the_loss(write, monkeypatch, term):
    """Each term in turn has a cost so high that its gradient outweighs the others'."""
    game, random = behind(cardrules.load(write(KEEP_ONE))), np.random.default_rng(1)
    env = Environment(game, tuple(game.stacks(None)), 5)
    training = _TrainingRun(env, select_features(env, 500), 1, None, None, 1)
    trainer, behind_it = training.trainers[0], training.nets[training.reference_row : training.average_row]
    rollouts, memory, costs = trainer.rollouts, trainer.memory, trainer.scalars
    for net in trainer.played, behind_it:
        net[:] = quantised(random.normal(0, 0.12, net.shape))
    weights, reference = trainer.played / UNIT, behind_it / UNIT
    weights[[BIAS_ROW, -1]] -= 1e-7  # A unit at exactly 0 is off, on both sides of a difference.
    trainer.weights[:] = weights
    memory[rollouts.epsilon.base], memory[rollouts.expert.base] = MILLE // 2, 1
    memory[rollouts.reference.base] = training.reference_row
    costs[[Scalar.LAMBDA, Scalar.DISCOUNT, Scalar.HANDS, Scalar.SQUARES]] = GAE_LAMBDA, DISCOUNT, 1e9, 1e9
    costs[Scalar.SMALL] = 0
    if term:
        costs[term] = 30

    monkeypatch.setattr(_Updates, "_rmsprop", lambda self: None)
    trainer.updates = _Updates().kernel.compile()
    last = trainer.update(until=1, batch=48)

    steps = list(steps_in(memory, last))
    set_advantages(weights, steps)
    steps = [step for step in steps if not step.cells[Entry.ENDS]]
    assert all(
        any(step.cells[part] for step in steps) for part in (Entry.EPSILON, Entry.EXPERT, Entry.HAS_REFERENCE)
    )
    groups = {
        "embedding": {row for step in steps for row in step.rows},
        "hidden layer": range(HIDDEN_ROWS, HIDDEN_ROWS + WIDTH + 1),
        "policy head": {row for step in steps for rows in step.choices.values() for row in rows},
        "value head": [rollouts.value_row],
    }
    for name, rows in groups.items():
        directions = np.zeros((8, *weights.shape))
        directions[:, sorted(rows)] = random.normal(size=(8, len(rows), WIDTH))
        claimed = -(directions * trainer.gradients).sum((1, 2))
        ahead, back = (
            np.array([loss(weights + h * d, reference, steps, costs.astype(float)) for d in directions])
            for h in (1e-9, -1e-9)
        )
        measured = (ahead - back) / 2e-9
        # The network plays in integers, and its exponential is a table with steps of 1/64.
        assert np.linalg.norm(claimed - measured) < 0.04 * np.linalg.norm(measured), name


def test_sampling_leaves_out_many_entries_and_keeps_the_gradient(write, monkeypatch):
    game = behind(cardrules.load(write(KEEP_ONE)))
    env = Environment(game, tuple(game.stacks(None)), 5)
    found = select_features(env, 500)
    monkeypatch.setattr(_Updates, "_rmsprop", lambda self: None)

    def learn(small):
        trainer = _TrainingRun(env, found, 1, None, None, 1).trainers[0]
        trainer.updates = _Updates().kernel.compile()
        trainer.scalars[[Scalar.LAMBDA, Scalar.SMALL]] = GAE_LAMBDA, small
        trainer.scalars[Scalar.IMITATION], trainer.memory[trainer.rollouts.expert.base] = 0.5, 1
        last = trainer.update(until=50_000, batch=500)
        return trainer.gradients, sum(bool(step.rows) for step in steps_in(trainer.memory, last))

    (whole, entries), (sampled, taken) = learn(0), learn(1.5)
    assert taken < 0.75 * entries
    assert np.linalg.norm(sampled - whole) < 0.05 * np.linalg.norm(whole)
