"""The updates of an advantage actor-critic, as machine code: each takes a rollout buffer to better weights.

With the policy p, the value V and the move a that was made, the loss is the sum over the buffer of

    - A log p(a)                        policy gradient, with the advantage A held constant
    + VALUE_COST (V - target)^2 / 2     value loss, with the target V + A held constant
    + UNIFORM_KL KL(uniform || p)       a log barrier, which stands in for an entropy bonus
    + REFERENCE_KL KL(p || reference)   the reference policy has a moving average of the weights
    - IMITATION log p(expert's move)    behaviour cloning of the file's default strategy

The state before a deal has only the value loss. Along one seat's states in one hand, the advantage is

    A = rho (V' + LAMBDA A' - V)        where ' marks the next state
    A = rho (r + DISCOUNT V'' - V)      at the last, where V'' is the value of the table after the hand

That is generalised advantage estimation (Schulman et al., arXiv:1506.02438) with importance weights, as in
V-trace (Espeholt et al., arXiv:1802.01561) but not clipped: rho is p(a) over the probability of a under
epsilon-uniform exploration. The reward r is the seat's lead over its running root mean square, so that one
set of hyperparameters serves chips, points and wins, plus GAME_REWARD times its lead in games won. Where all
gain together, the running mean is first taken from the lead: otherwise the value would spend the net on it.

Most entries teach little. One whose gradient at the outputs is under SMALL times the usual size is
backpropagated only with a chance in proportion to that, and weighted by the inverse of its chance: importance
sampling, as in Katharopoulos and Fleuret, arXiv:1803.00942.

The optimiser is RMSprop, with one mean square for each row of weights. Activations are those of the
quantised weights that played, and the gradient passes straight through their rounding and their upper limit.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum
from functools import cache

from msgspec.structs import replace

from .... import limits
from ....program.bots.learned.network import HIDDEN_ROWS, NO_ROW
from ....program.bots.learned.policy import Activations, Choice
from ....program.ir.instructions import LOWEST, WIDTH
from .rollouts import EXTRA_ROWS, MILLE, REFERENCE_SAMPLING, Entry
from .vectors import REAL, REALS, SHORTS, WHOLE, Kernel, Value
from .weights import UNIT

_VALUE_COST = 0.5
_REWARD_DECAY, _SIZE_DECAY, _RMSPROP_DECAY = 0.9999, 0.999, 0.99
_WARM_UP = 100
"""Updates over which the learning rate rises from nothing, while the size of the gradients is not known."""


class Scalar(IntEnum):
    """The learning rate, the loss's coefficients, 1 to centre the lead, and `SMALL`; then running sums."""

    RATE, UNIFORM_KL, REFERENCE_KL, IMITATION, LAMBDA, DISCOUNT, GAME_REWARD, CENTRED, SMALL = range(9)
    HANDS, LEADS, SQUARES, UPDATES, USUAL_SIZE, CHANCES = range(9, 15)


@cache
def compiled_updates() -> Callable[..., int]:
    """Plays a batch and learns from it, again and again. It gives what `Rollouts.run` last gave.

    It takes that routine's address and its four arguments, the cell that counts decisions, the count at which
    to stop, the value head's row, and the addresses of a trainer's arrays: its scalars, its weights, their
    gradients and their quantised copy; and each row's rate, mean square and mark of being touched. Those
    three are padded to a multiple of `WIDTH`.
    """
    return _Updates().kernel.compile()


class _Updates:
    """Each gradient here is of minus the loss, so the optimiser adds it."""

    def __init__(self) -> None:
        types = REAL, REALS, REALS, SHORTS, REAL, REAL, REAL
        self.kernel = k = Kernel(8 + len(types))
        play, memory, nets, buffer, batch, decisions, until, self.value_row, *addresses = k.args
        self.scalars, self.weights, self.gradients, self.quantised, *of_rows = map(k.memory, addresses, types)
        self.rates, self.squares, self.touched = of_rows
        self.cells, self.layers = k.memory(memory, WHOLE), k.memory(memory, SHORTS, WHOLE)
        self.d_logits, self.d_embeddings = k.memory(memory, REAL, WHOLE), k.memory(memory, REALS, WHOLE)
        """Each takes the place of its logit, or of its entry's two layers, once those have been used."""
        self.returns = k.variable(REAL, 0.0, limits.PLAYERS)
        """For each seat, the return that follows the entry being read. The buffer is read backward."""
        last = k.variable(WHOLE, 0)
        with k.repeating(
            self.cells[decisions], lambda made: made < until, lambda _: self.cells[decisions]
        ) as made:
            last[0] = k.call(play, memory, nets, buffer, batch)
            with k.when(last[0].eq(LOWEST)):
                k.give(LOWEST)
            self._update(last[0])
            with k.when(self.cells[decisions].eq(made)):  # The bot has found a way never to be asked.
                k.give(last[0])
        k.give(last[0])

    def _update(self, last: Value) -> None:
        k = self.kernel
        with self._entries(last) as at:
            with k.when(self.cells[at + Entry.ENDS].ne(0)):
                self._reward(at)
            with k.when(self.cells[at + Entry.ENDS].eq(0)):
                self._sample(at, self._advantage(at))
        # In a pass of its own, since these rows would push the hidden layer's out of the processor's cache.
        with self._entries(last) as at, k.when(self.cells[at + Entry.ENDS].eq(0)):
            self._through_embedding(at + Entry.ACTIVATIONS)
        self._rmsprop()

    def _entries(self, last: Value) -> AbstractContextManager[Value]:
        return self.kernel.repeating(last, lambda at: at.ne(0), lambda at: self.cells[at + Entry.EARLIER])

    def _reward(self, at: Value) -> None:
        cells, scalars = self.cells, self.scalars
        lead, seat = cells[at + Entry.LEAD].real(), cells[at + Entry.SEAT]
        scalars[Scalar.HANDS] = scalars[Scalar.HANDS] * _REWARD_DECAY + 1
        scalars[Scalar.LEADS] = scalars[Scalar.LEADS] * _REWARD_DECAY + lead * scalars[Scalar.CENTRED]
        lead -= scalars[Scalar.LEADS] / scalars[Scalar.HANDS]
        scalars[Scalar.SQUARES] = scalars[Scalar.SQUARES] * _REWARD_DECAY + lead * lead + 1e-9
        reward = lead * (scalars[Scalar.HANDS] / scalars[Scalar.SQUARES]).sqrt()
        reward += scalars[Scalar.GAME_REWARD] * cells[at + Entry.GAME_LEAD]
        self.returns[seat] = reward + scalars[Scalar.DISCOUNT] * cells[at + Entry.VALUE] / UNIT

    def _advantage(self, at: Value) -> Value:
        k, cells, forward = self.kernel, self.cells, at + Entry.ACTIVATIONS
        seat, value = cells[at + Entry.SEAT], cells[at + Entry.VALUE].real() / UNIT
        advantage = k.variable(REAL, self.returns[seat] - value)
        with k.when((chosen := cells[at + Entry.CHOSEN]).ne(0)):
            p = cells[chosen + Choice.ODDS] / cells[forward + Activations.TOTAL_ODDS].real()
            epsilon = cells[at + Entry.EPSILON].real() / MILLE
            advantage[0] *= p / (p * (1 - epsilon) + epsilon / cells[forward + Activations.CHOICES])
        self.returns[seat] = value + self.scalars[Scalar.LAMBDA] * advantage[0]
        return advantage[0]

    def _sample(self, at: Value, advantage: Value) -> None:
        """An entry is taken whenever the chances so far add up to one. Any other loses its rows."""
        k, scalars, d_value = self.kernel, self.scalars, advantage * _VALUE_COST
        size = abs(d_value) + self._d_logits(at, advantage) + 1e-9
        scalars[Scalar.USUAL_SIZE] += (size - scalars[Scalar.USUAL_SIZE]) * (1 - _SIZE_DECAY)
        small = scalars[Scalar.USUAL_SIZE] * scalars[Scalar.SMALL]
        chance = (size < small).pick(size / small, 1.0)
        scalars[Scalar.CHANCES] = chances = scalars[Scalar.CHANCES] + chance
        with k.when(chances < 1.0):
            self.cells[at + Entry.ACTIVATIONS + Activations.ROWS] = 0
        with k.when(chances >= 1.0):
            scalars[Scalar.CHANCES] = chances - 1
            self._backward(at + Entry.ACTIVATIONS, d_value, 1 / chance)

    @contextmanager
    def _choices(self, forward: Value) -> Iterator[Value]:
        k, cells = self.kernel, self.cells
        choice = k.variable(WHOLE, cells[forward + Activations.FIRST_CHOICE])
        with k.counting(0, cells[forward + Activations.CHOICES]):
            yield choice[0]
            choice[0] += cells[choice[0] + Choice.ROWS] + len(Choice)

    def _d_logits(self, at: Value, advantage: Value) -> Value:
        """Leaves the gradient of each choice's logit in its place, and gives the sum of their sizes."""
        k, cells, scalars, forward = self.kernel, self.cells, self.scalars, at + Entry.ACTIVATIONS
        count, total = cells[forward + Activations.CHOICES], cells[forward + Activations.TOTAL_ODDS].real()

        def log_ratio(choice: Value) -> Value:
            return (cells[choice + Choice.LOGIT] - cells[choice + Choice.REFERENCE_LOGIT]).real() / UNIT

        imitation = (expert := cells[at + Entry.EXPERT]).ne(0).pick(scalars[Scalar.IMITATION], 0.0)
        reference_kl = scalars[Scalar.REFERENCE_KL] * (cells[at + Entry.HAS_REFERENCE] * REFERENCE_SAMPLING)
        mean, size, chosen = k.variable(REAL, 0.0), k.variable(REAL, 0.0), cells[at + Entry.CHOSEN]
        with self._choices(forward) as choice:
            mean[0] += cells[choice + Choice.ODDS] / total * log_ratio(choice)
        with self._choices(forward) as choice:
            p = cells[choice + Choice.ODDS] / total
            d_logit = advantage * (choice.eq(chosen).pick(1.0, 0.0) - p)
            d_logit += scalars[Scalar.UNIFORM_KL] * (1 - p * count) / count
            d_logit += reference_kl * p * (mean[0] - log_ratio(choice))
            d_logit += imitation * (choice.eq(expert).pick(1.0, 0.0) - p)
            self.d_logits[choice + Choice.LOGIT] = d_logit
            size[0] += abs(d_logit)
        return size[0]

    def _backward(self, forward: Value, d_value: Value, weight: Value) -> None:
        """Backpropagates one entry's loss through the value head and each choice's logit."""
        k, cells = self.kernel, self.cells
        hidden, d_hidden = self.layers[forward + Activations.HIDDEN].real() / UNIT, k.variable(REALS, 0.0)

        def through_head(row: Value, d_output: Value) -> None:
            d_hidden[0] += self.weights[row] * d_output
            self._accumulate(row, hidden * d_output)

        through_head(self.value_row, d_value * weight)
        with self._choices(forward) as choice:
            rows, d_logit = choice + len(Choice), self.d_logits[choice + Choice.LOGIT] * weight
            with k.counting(rows, rows + cells[rows - 1]) as row:
                through_head(cells[row], d_logit)
        self._through_hidden(forward, (hidden > 0.0).pick(d_hidden[0], 0.0))

    def _through_hidden(self, forward: Value, d_hidden: Value) -> None:
        k, at = self.kernel, forward + Activations.EMBEDDING
        embedding, d_embedding = k.variable(REALS, self.layers[at].real() / UNIT), k.variable(REALS, 0.0)
        units, d_units = (replace(row, type=REAL, step=REAL) for row in (embedding, d_embedding))
        self._accumulate(HIDDEN_ROWS + WIDTH, d_hidden)
        with k.each_true(embedding[0] > 0.0) as unit:
            d_units[unit] = (self.weights[unit + HIDDEN_ROWS] * d_hidden).sum()
            self._accumulate(unit + HIDDEN_ROWS, d_hidden * units[unit])
        self.d_embeddings[at] = d_embedding[0]

    def _through_embedding(self, forward: Value) -> None:
        rows, d_row = forward + Activations.ROWS + 1, self.d_embeddings[forward + Activations.EMBEDDING]
        with self.kernel.counting(rows, rows + self.cells[rows - 1]) as row:
            self._accumulate(self.cells[row], d_row)

    def _accumulate(self, row: Value | int, gradient: Value) -> None:
        self.gradients[row] += gradient
        self.touched[row] = 1.0

    def _rmsprop(self) -> None:
        """A row that is seldom touched has a small mean square, and so takes larger steps."""
        k, scalars = self.kernel, self.scalars
        scalars[Scalar.UPDATES] += (scalars[Scalar.UPDATES] < _WARM_UP).pick(1.0, 0.0)
        rate = scalars[Scalar.RATE] * scalars[Scalar.UPDATES] / _WARM_UP
        squares, touched = (replace(each, type=REALS) for each in (self.squares, self.touched))
        self.touched[NO_ROW] = 0.0
        with k.repeating(0, lambda row: row < self.value_row + EXTRA_ROWS, lambda row: row + WIDTH) as first:
            squares[first] = squares[first] * _RMSPROP_DECAY + 1e-12
            with k.each_true(touched[first] > 0.0) as offset:
                gradient = self.gradients[row := first + offset]
                self.squares[row] += (gradient * gradient).sum() * ((1 - _RMSPROP_DECAY) / WIDTH)
                self.weights[row] += gradient * (rate * self.rates[row] / (self.squares[row].sqrt() + 1e-4))
                self.quantised[row] = (self.weights[row] * UNIT).shorts()
                self.gradients[row] = 0.0
            touched[first] = 0.0
