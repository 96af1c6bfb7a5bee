"""What was paid into a pot to its main pot, its side pots, and the bet that nobody matched.

The rules know one pot and cut it as they pay it out, so these are worked out from the payments alone.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.declarations import Per
from ...language.model.expressions import within
from ...language.model.statements import Payment
from ...language.model.types import PotType
from ...table.compiled import CompiledGame
from ...table.events import HandEvent, Paid
from ...table.names import Location

UNMATCHED = "unmatched bet"
"""The place that a refund is told as coming from. No rule file can name one so, nor as these two."""
MAIN_POT, SIDE_POT = "main pot", "side pot"


class Layer(Frozen):
    name: Location
    chips: int
    above: int
    """Only a player who has staked more than this can win it."""


@lru_cache(maxsize=4)
def pots_in_layers(game: CompiledGame) -> list[Location]:
    """The table's pots that the rules may pay out in parts. One that goes whole has no side pots."""
    parts = (
        term for term in within(*game.rules.phases.values()) if isinstance(term, Payment) and term.amount
    )
    pots = {term.source.type.pot: None for term in parts if isinstance(term.source.type, PotType)}
    return [
        Location(pot.name) for pot in pots if pot.per == Per.TABLE and not (pot.carries_over or pot.house)
    ]


def staked_in(pot: Location, payments: Iterable[Paid]) -> Counter[int]:
    staked = Counter[int]()
    for paid in payments:
        if paid.target == pot and paid.source.seat is not None:
            staked[paid.source.seat] += paid.amount
    return staked


def layers(chips: int, staked: Counter[int], all_in: Iterable[int]) -> list[Layer]:
    """The main pot and the side pots, without what nobody matched. A pot that is not cut has none."""
    matched = sorted([0, 0, *staked.values()])[-2]
    levels = sorted({min(staked[seat], matched) for seat in all_in} | {matched})
    ends = [chips - sum(max(stake - level, 0) for stake in staked.values()) for level in levels]
    cut = [(end - start, above) for start, end, above in zip([0, *ends], ends, [-1, *levels], strict=False)]
    cut = [each for each in cut if each[0] > 0]
    sides = (Location(SIDE_POT, number=n if cut[2:] else 0) for n in range(1, len(cut)))
    named = zip([Location(MAIN_POT), *sides], cut, strict=False)
    return [Layer(name, *each) for name, each in named] if cut[1:] else []


def named_payouts(
    game: CompiledGame, events: Sequence[HandEvent], active: Sequence[int]
) -> dict[int, list[Paid]]:
    """By their places among a whole hand's events, the payouts as a table would name them."""
    payments = {at: each for at, each in enumerate(events) if isinstance(each, Paid)}
    named: dict[int, list[Paid]] = {}
    for pot in pots_in_layers(game):
        payouts = {at: paid for at, paid in payments.items() if paid.source == pot}
        if payouts and not any(paid.target == pot for at, paid in payments.items() if at > min(payouts)):
            named |= _named(payouts, staked_in(pot, payments.values()), active)
    return named


def _named(payouts: dict[int, Paid], staked: Counter[int], active: Sequence[int]) -> dict[int, list[Paid]]:
    cut = layers(sum(paid.amount for paid in payouts.values()), staked, active)
    at, last = max(payouts), payouts[max(payouts)]
    second, most = sorted([0, 0, *staked.values()])[-2:]
    is_refunded = not last.target.place and staked[last.target.seat or 0] == most
    refund = most - second if is_refunded and most - second <= last.amount else 0
    won = payouts | {at: replace(last, amount=last.amount - refund)}
    named = _by_layer(won, cut, staked) or {n: [paid] if paid.amount else [] for n, paid in won.items()}
    if refund:
        named[at].append(Paid(refund, Location(UNMATCHED, last.target.seat), last.target))
    return named


def _by_layer(won: dict[int, Paid], cut: list[Layer], staked: Counter[int]) -> dict[int, list[Paid]] | None:
    """`None` unless the layers were paid out from the main pot up, each to players who had a stake in it."""
    named: dict[int, list[Paid]] = {at: [] for at in won}
    ahead = cut[::-1]
    for at, paid in won.items():
        owed = paid.amount
        while owed:
            if not ahead or paid.target.seat is None or staked[paid.target.seat] <= ahead[-1].above:
                return None
            layer = ahead.pop()
            share = min(owed, layer.chips)
            named[at].append(Paid(share, layer.name, paid.target))
            ahead += [replace(layer, chips=layer.chips - share)] if share < layer.chips else []
            owed -= share
    return named
