"""A network's forward pass as routines of the program, in integers, so that it plays alike everywhere.

Each feature's reading picks a row of weights. Their sum is the embedding, which passes through one hidden
layer; a ReLU follows both. Each choice has rows too, for its word and for the readings of its argument, and
their sum times the hidden layer is its logit. The policy is the softmax of the logits.

The activations are left in memory, where training reads them.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from enum import IntEnum
from functools import cache
from itertools import pairwise

from ...ir import instructions as ir
from ...ir.instructions import HIGHEST, LAYER_CELLS, LOWEST, UNIT_BITS, Expr, lookup, op
from ...lower.chance import below
from ...lower.context import Lowering
from .choices import each_choice, most_choices
from .extractors import Extractor, write_extractor
from .network import BIAS_ROW, HIDDEN_ROWS, NO_ROW, WORD_ROWS, Feature, first_rows

_STEPS_A_UNIT, _BEST_ODDS = 64, 1_000_000
_PATIENCE, _LEAST_PATIENCE = 1000, 50
"""After so many moves in a hand, every choice gets a fair chance, since the best may be going round for ever.
The fewer are enough once half of the hand's steps are spent."""
_LONGEST_TABLE = 400
_MOST_ROWS, _ROWS_A_CHOICE = 4096, 24
"""Room for the rows of a decision, and on average for a choice's. Readings beyond that are left out,
but for a table's feature that has only one."""


class Activations(IntEnum):
    """The cells of a forward pass. After `ROWS` come so many rows, and then the choices."""

    CHOICES, FIRST_CHOICE, TOTAL_ODDS, EMBEDDING = range(4)
    HIDDEN = EMBEDDING + LAYER_CELLS
    ROWS = HIDDEN + LAYER_CELLS


class Choice(IntEnum):
    """The cells of a choice. After `ROWS` come so many rows, and then the next choice.

    `ODDS` is its probability before normalising. `REFERENCE_LOGIT` is filled in only by training.
    """

    WORD, ARGUMENT, LOGIT, ODDS, REFERENCE_LOGIT, ROWS = range(6)


def buffer(address: Expr) -> ir.Load:
    return ir.Load("activations", address)


class Policy:
    """Each routine takes `net`, the first row of one of the nets that the weights hold."""

    def __init__(
        self,
        cx: Lowering,
        words: Sequence[str],
        features: Sequence[Feature],
        extractors: Sequence[Extractor | None],
    ) -> None:
        self.cx, most = cx, most_choices(cx)
        self.word_rows = tuple(WORD_ROWS + words.index(word) for word in cx.layout.words)
        self._choice_room = most * (len(Choice) + _ROWS_A_CHOICE)
        self.room = (
            Activations.ROWS + _MOST_ROWS + len(features) + 2 + self._choice_room + most * (len(Choice) + 2)
        )
        """The most cells that a forward pass can take."""
        self._next, self._limit = cx.layout.new()[0], cx.layout.new()[0]
        each = zip(features, extractors, first_rows(words, features), strict=False)
        self.readers = {f: self._reader(f, extractor, first) for f, extractor, first in each if extractor}
        """For each feature that this game has, the routine that notes its rows."""

    def _reader(self, feature: Feature, extractor: Extractor, first: int) -> str:
        def use(reading: Expr) -> None:
            b, at = self.cx.b, self.cx.b.let(self._next)
            row = b.let(_row(self.cx, feature, extractor, first, reading))
            b.set(buffer(at), row)
            after = at + row.ne(NO_ROW)
            is_one = not (extractor.several or feature.spec.move)
            b.set(self._next, after if is_one else op("min", after, op("max", at, self._limit)))

        return write_extractor(self.cx, extractor, use)

    def _note_rows(self, at: Expr, first: Expr | int, readers: Sequence[str], *args: Expr | int) -> Expr:
        """Leaves at `at` a count and then rows, and gives the address after them."""
        b = self.cx.b
        b.set(buffer(at + 1), first)
        b.set(self._next, at + 2)
        for reader in readers:
            b.call(reader, *args, catching=True)
        b.set(buffer(at), self._next - at - 1)
        return b.let(self._next)

    def write_hidden(self, features: Sequence[Feature], bias: int = BIAS_ROW) -> str:
        """A routine of `me`, an address and `net`, which writes the layers there and gives their end."""
        with self.cx.routine(name := self.cx.new_name(), 3) as (me, at, net):
            b, rows = self.cx.b, at + Activations.ROWS
            b.set(self._limit, rows + _MOST_ROWS)
            end = self._note_rows(rows, bias, [self.readers[f] for f in features], me, 0)
            self.layers(at, rows, net)
            b.set(buffer(at + Activations.CHOICES), 0)
            b.set(buffer(at + Activations.FIRST_CHOICE), end)
            b.give(end)
        return name

    def layers(self, at: Expr, rows: Expr, net: Expr) -> None:
        """Works out both layers of the activations at `at`, from the count and rows at `rows`."""
        embedding, hidden = at + Activations.EMBEDDING, at + Activations.HIDDEN
        self.cx.b.add(ir.Layer(embedding, net, rows + 1, buffer(rows)))
        self.cx.b.add(ir.Layer(hidden, net + HIDDEN_ROWS, embedding))

    def head(self, at: Expr, rows: Expr, net: Expr) -> Expr:
        """A logit or a value: the hidden layer at `at`, times the sum of the rows listed at `rows`."""
        output = self.cx.b.fresh()
        self.cx.b.add(ir.Dot(output, net, rows + 1, buffer(rows), at + Activations.HIDDEN))
        return output

    def write_forward(self, trim: Expr | int) -> str:
        """A routine like `write_hidden`'s, which also weighs the choices of the waiting question."""
        cx = self.cx
        hidden = self.write_hidden([feature for feature in self.readers if not feature.spec.move])
        with cx.routine(name := cx.new_name(), 3) as (me, at, net):
            b, steps = cx.b, cx.b.let(cx.layout.steps[0])
            b.set(cx.layout.steps[0], 0)  # A forward pass does not count toward the hand's limit.
            end, best = b.var(b.call(hidden, me, at, net)), b.var(LOWEST)
            b.set(self._limit, end + self._choice_room)

            def add(move: str, word: Expr, argument: Expr) -> None:
                choice = b.let(end)
                readers = [name for f, name in self.readers.items() if move and f.spec.move == move]
                row = lookup(self.word_rows, word)
                b.set(end, self._note_rows(choice + Choice.ROWS, row, readers, me, argument))
                logit = self.head(at, choice + Choice.ROWS, net)
                for field, value in ((Choice.WORD, word), (Choice.ARGUMENT, argument), (Choice.LOGIT, logit)):
                    b.set(buffer(choice + field), value)
                b.set(best, op("max", best, logit))
                b.bump(buffer(at + Activations.CHOICES))

            each_choice(cx, add)
            total, table = b.var(0), _odds()
            patience = op("select", steps > cx.layout.most_steps // 2, _LEAST_PATIENCE, _PATIENCE)
            least = b.let((cx.layout.move_number[0] > patience) * (_BEST_ODDS // 4))
            with self.choices(at) as choice:
                behind = ((best - buffer(choice + Choice.LOGIT)) * _STEPS_A_UNIT) >> UNIT_BITS
                odds = lookup(table, op("min", behind, len(table) - 1)) - trim * (_BEST_ODDS // 1000)
                b.set(buffer(choice + Choice.ODDS), op("max", odds, least))
                b.bump(total, buffer(choice + Choice.ODDS))
            b.set(buffer(at + Activations.TOTAL_ODDS), total)
            b.set(cx.layout.steps[0], steps)
            b.give(end)
        return name

    @contextmanager
    def choices(self, at: Expr) -> Iterator[Expr]:
        """Loops over the choices of the activations at `at`, giving the address of each."""
        b = self.cx.b
        choice = b.var(buffer(at + Activations.FIRST_CHOICE))
        with b.counting(0, buffer(at + Activations.CHOICES), None):
            yield choice
            b.bump(choice, buffer(choice + Choice.ROWS) + (Choice.ROWS + 1))

    def draw(self, at: Expr, me: Expr, evenly: Expr | int = 0) -> Expr:
        """The address of a choice, drawn from the player's own stream: by its odds, or else `evenly`."""
        b = self.cx.b
        total = op("select", evenly, buffer(at + Activations.CHOICES), buffer(at + Activations.TOTAL_ODDS))
        left, drawn = b.var(below(self.cx, total, me)), b.var(0)
        with self.choices(at) as choice:
            b.set(drawn, op("select", left >= 0, choice, drawn))
            b.set(left, left - op("select", evenly, 1, buffer(choice + Choice.ODDS)))
        return drawn

    def answer(self, choice: Expr) -> None:
        self.cx.b.set(self.cx.layout.argument[0], buffer(choice + Choice.ARGUMENT))
        self.cx.b.give(buffer(choice + Choice.WORD))


@cache
def _odds() -> tuple[int, ...]:
    """The exponential, by how far a logit is below the best. Decimals, unlike floats, are alike anywhere."""
    shrink, odds, table = (Decimal(-1) / _STEPS_A_UNIT).exp(), Decimal(_BEST_ODDS), []
    while (kept := int(odds)) > 0:
        table.append(kept)
        odds *= shrink
    return (*table, 0)


def _row(cx: Lowering, feature: Feature, extractor: Extractor, first: int, reading: Expr) -> Expr:
    def row(index: int | None) -> int:
        return NO_ROW if index is None or index == feature.usual else first + index

    if feature.labels:
        indices = {label: index for index, label in enumerate(feature.labels)}
        return lookup(tuple(row(indices.get(label)) for label in extractor.labels), reading)
    bounds = feature.keys or feature.cuts
    if feature.cuts and bounds[-1] - bounds[0] < _LONGEST_TABLE:
        low, high = bounds[0] - 1, bounds[-1]
        table = tuple(row(bisect_right(bounds, number)) for number in range(low, high + 1))
        return lookup(table, op("max", low, op("min", high, reading)) - low)
    # A binary search without branches. Keys are spread evenly, so their highest bits tell where to begin.
    bits = len(feature.keys).bit_length()
    starts = (*(bisect_left(feature.keys, high << 63 - bits) for high in range(1 << bits)), len(bounds))
    step = 1 << max(after - start for start, after in pairwise(starts)).bit_length()
    padded = (LOWEST, *bounds, *[HIGHEST] * step)
    reached = cx.b.var(lookup(starts, (reading & HIGHEST) >> 63 - bits) if bits else 0)
    while step := step // 2:
        cx.b.bump(reached, (lookup(padded, reached + step) <= reading) * step)
    reached_row = op("min", reached, len(bounds))
    if feature.keys:
        return lookup(padded, reached).eq(reading) * (reached_row + (first - 1))
    return lookup(tuple(map(row, range(len(bounds) + 1))), reached_row)
