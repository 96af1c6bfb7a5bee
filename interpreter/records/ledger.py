"""What each player has won and lost, by name: wherever they sat, and over all the games of a sitting.

Chips that are still in a pot when a game ends go back to those who put them in. What a hand adds to the
table's pots is put down equally to those who were dealt in, and what it takes out comes off everyone's part
in proportion.
"""

from collections.abc import Collection, Mapping, Sequence
from math import floor

from msgspec import field
from msgspec.structs import replace

from ..frozen import Frozen
from ..language.model.goals import Payoff


class Entry(Frozen):
    """What one hand came to for one seat."""

    name: str
    is_dealt_in: bool
    payoff: Payoff
    chips: int
    bought: int
    saved: int
    """What it added to the player's own pots, or took out of them."""


class Account(Frozen):
    seat: int | None = None
    chips: int | None = None
    """Where the player sat and what they had after their last hand of this game, if they have had one."""
    bought: int = 0
    won: Payoff = 0
    """The payoffs of their hands in this game."""
    saved: int = 0
    pooled: float = 0
    """What they have put in their own pots, and their part of the table's."""
    earlier: Payoff = 0
    """The payoffs of their hands in the games before it."""
    games_won: int = 0
    refunded: int = 0
    """What went back to them from the pots as those games ended."""


class Ledger(Frozen):
    accounts: Mapping[str, Account] = field(default_factory=dict)
    totals: tuple[Payoff, ...] = ()
    """By seat, the payoffs of this game, which pass on with a place as a score does. Empty at its start."""
    hands: int = 0
    earlier_games: int = 0

    def of(self, name: str) -> Account:
        return self.accounts.get(name, Account())

    @property
    def _pool(self) -> int:
        return -int(sum(each.won + each.saved for each in self.accounts.values()))

    def after_hand(self, entries: Sequence[Entry]) -> "Ledger":
        added, pool = -int(sum(each.payoff + each.saved for each in entries)), self._pool
        left = max(0, (pool + added) / pool) if added < 0 < pool else 1
        part = max(0, added) / max(1, sum(each.is_dealt_in for each in entries))
        accounts = {name: replace(each, pooled=each.pooled * left) for name, each in self.accounts.items()}
        for seat, each in enumerate(entries):
            had = accounts.get(each.name, Account())
            accounts[each.name] = replace(
                had,
                seat=seat,
                chips=each.chips,
                bought=had.bought + each.bought,
                won=had.won + each.payoff,
                saved=had.saved + each.saved,
                pooled=had.pooled + part * each.is_dealt_in,
            )
        totals = zip(self.totals or [0] * len(entries), entries, strict=True)
        return Ledger(
            accounts, tuple(total + each.payoff for total, each in totals), self.hands + 1, self.earlier_games
        )

    def after_game(self, winners: Collection[str], refunds_pool: bool) -> "Ledger":
        refunds = self._refunds() if refunds_pool else {}
        accounts = {
            name: Account(
                earlier=each.earlier + each.won,
                games_won=each.games_won + (name in winners),
                refunded=each.refunded + each.saved + refunds.get(name, 0),
            )
            for name, each in self.accounts.items()
        }
        return Ledger(accounts, (), self.hands, self.earlier_games + bool(self.totals))

    def _refunds(self) -> dict[str, int]:
        """The odd chips go to those whose parts were rounded down most."""
        whole = {name: floor(each.pooled) for name, each in self.accounts.items()}
        nearest = sorted(whole, key=lambda name: whole[name] - self.accounts[name].pooled)
        odd = nearest[: max(0, self._pool - sum(whole.values()))]
        return {name: chips + (name in odd) for name, chips in whole.items()}

    def reseated(self, origins: Sequence[int | None]) -> "Ledger":
        totals = (0 if seat is None else self.totals[seat] for seat in origins)
        return replace(self, totals=tuple(totals)) if self.totals else self

    def renamed(self, names: Mapping[str, str]) -> "Ledger":
        return replace(self, accounts={names.get(name, name): each for name, each in self.accounts.items()})
