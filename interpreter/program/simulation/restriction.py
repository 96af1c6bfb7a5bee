"""Restricted play: counts what each decision offers and what is chosen, and bars one player from a choice.

The bar is data, so one compilation serves every card and word. What it bars is taken out of a question's
offers before any bot sees them, unless that would leave no answer. A build of this needs `BARRING`.
A learned bot chooses freely, and if that is barred takes its favourite of the rest. Its odds among moves that
it has ruled out are nearly even, so drawing by them would blame the bar for a blunder.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from ... import limits
from ...language.model.rules import Rules
from ...language.model.types import CARD, CARDS, ArgumentsType
from ..ir.instructions import ONE, ZERO, Expr, op
from ..ir.layout import CARD_REGION, FACE_MASK, Cells, cell
from ..lower.context import AGENTS, Lowering
from ..lower.steps.combinations import parts
from ..lower.values.loops import entries
from .sums import Sums


def bars(rules: Rules) -> list[tuple[str, int]]:
    """Each word with face 0, which bars the word, and then with each face if it takes cards.
    Where several words do, "" comes last and stands for them all."""
    kinds = {word: getattr(move.argument, "parts", [move.argument]) for word, move in rules.moves.items()}
    faces = {word: len(rules.deck.faces) for word in kinds if {CARD, CARDS} & {*kinds[word]}}
    faces |= {"": len(rules.deck.faces)} if len(faces) > 1 else {}
    return [(word, face) for word in {**kinds, **faces} for face in range(faces.get(word, 1))]


def write_restriction(cx: Lowering, sums: Sums, searching: bool) -> Cells:
    """Gives the cells for the set of barred words and the face. Table `t` bars seat `t + seed`, modulo."""
    layout, n, every = cx.layout, cx.players, bars(cx.rules)
    offered, chosen = (sums.group([(kind, *each) for each in every]) for kind in ("offered", "chosen"))
    bar, counted_at, call, left = layout.new(2), layout.new(len(every)), layout.new()[0], layout.new()[0]
    # The hands that a search imagines have no search bot in them, and do not count.
    is_real = sum((layout.bots[i] < 0 for i in range(n)), ZERO).ne(0) if searching else ONE
    barred = (layout.table_number[0] + layout.seed[0] % n - layout.first_seat[0]) % n
    room = max(layout.room, limits.COMBINATIONS) + 2
    kept = {word: layout.new(1, room, CARD_REGION).address() for word in layout.words if (word, 1) in every}

    def count(counts: Cells, word: str, face: Expr | int = 0) -> None:
        """A card counts once in a decision, however many moves hold it."""
        for at in (face + every.index((each, 0)) for each in (word, "") if (each, 0) in every):
            cx.b.bump(counts[at], is_real & counted_at[at].ne(call))
            cx.b.set(counted_at[at], call)

    @contextmanager
    def narrowed(player: Expr, learned: bool, wanted: Expr = ONE) -> Iterator[None]:
        is_kind = (layout.bots[player] > len(cx.rules.strategies)).eq(learned)
        with cx.b.when(wanted & is_kind & player.eq(barred) & left.ne(0)):
            for word, others in kept.items():
                cx.b.set(layout.offers[word][0], others)
            yield

    with cx.routine("restrict", 2) as (player, legal):
        (b := cx.b).set(left, op("select", bar[1], legal, legal & (bar[0] ^ -1)))
        b.set(layout.greedy[0], 0)
        b.bump(call)
        for number, word in enumerate(layout.words):
            with b.when((legal >> number) & (bar[0].eq(0) | player.eq(barred))):  # Only free play is counted.
                count(offered, word)
                if others := kept.get(word):
                    b.set(cell(others), 0)
                    with entries(cx, layout.offers[word][0]) as entry:
                        holds = b.var(0)
                        for face in _faces(cx, word, b.let(entry)):
                            count(offered, word, face)
                            b.set(holds, holds | face.eq(bar[1]))
                        b.set(cell(others + cell(others) + 1), entry)
                        b.bump(cell(others), 1 - (holds & (bar[0] >> number)))
                    b.set(left, left & ((cell(others).eq(0) << number) ^ -1))
        with narrowed(player, False):
            b.give(left)
        b.give(legal)
    with cx.routine("review", 2) as (player, answer):
        b, holds = cx.b, cx.b.var(bar[1].eq(0))
        b.bump(call)
        for number, word in enumerate(layout.words):
            with b.when(answer.eq(number)):
                count(chosen, word)
                for face in _faces(cx, word, layout.argument[0]):
                    count(chosen, word, face)
                    b.set(holds, holds | face.eq(bar[1]))
        with b.only(AGENTS), narrowed(player, True, holds & (bar[0] >> answer)):
            b.set(layout.greedy[0], 1)
            b.set(layout.legal[0], left)
            b.give(b.call("agent", layout.bots[player], player))
        b.give(answer)
    return bar


def _faces(cx: Lowering, word: str, argument: Expr) -> Iterator[Expr]:
    """Yields each card of a move; those of a group, inside a loop."""
    type = cx.rules.moves[word].argument
    each = zip(type.parts, parts(type, argument), strict=True) if isinstance(type, ArgumentsType) else None
    for part, value in each or [(type, argument)]:
        if part == CARDS:
            with entries(cx, value) as entry:
                yield cx.b.let(entry & FACE_MASK)
        elif part == CARD:
            yield cx.b.let(value & FACE_MASK)
