"""Payments to clauses about the players who make or get them."""

from collections.abc import Iterable

from rich.text import Text

from ..table.events import Event
from .phrases import EACH, Clause, Turn, own_name, owner, place_name, spot


def is_stake(event: Event) -> bool:
    """A payment out of a player's own chips."""
    return event.kind == "pay" and owner(event.source) == event.source


def payee(event: Event) -> str | None:
    """The player whom a payment out of a pot is about, if any."""
    return owner(event.target) or owner(event.source) if event.kind == "pay" and not is_stake(event) else None


def staking(paid: Event) -> Clause:
    target = paid.target
    to = f"their {own_name(target)}" if owner(target) == paid.source else place_name(target)
    return Clause("pay", Text(f" {paid.amount}{EACH} {'to' if owner(target) == target else 'into'} {to}"))


def payouts(events: Iterable[Event], taking: str = "take") -> list[Turn]:
    """A stake that comes back with its winnings is told with them."""
    turns: list[Turn] = []
    for paid in events:
        name, clause = payee(paid) or "", _payout(paid, taking)
        if clause.verb == "take back" and turns and turns[-1][0] == name and turns[-1][1][0].verb == taking:
            clause = Clause(taking, Text.assemble(turns.pop()[1][0].rest, ", and", clause.rest))
        turns.append((name, [clause]))
    return turns


def _payout(paid: Event, taking: str) -> Clause:
    source, target, name = paid.source, paid.target, payee(paid)
    if owner(source) != name:
        into = "" if target == name else f" for their {own_name(target)}"
        return Clause(taking, Text(f" {paid.amount}{EACH} from {place_name(source)}{into}"))
    pot = own_name(source).removesuffix(f" {spot(source)}")
    theirs = f" their {pot} of {paid.amount}" + (f" on hand {spot(source)}" if spot(source) else "")
    if target == name:
        return Clause("take back", Text(theirs))
    return Clause("move" if owner(target) == name else "lose", Text(f"{theirs} to {place_name(target)}"))
