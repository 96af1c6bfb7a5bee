"""What each player has won and lost, by name: wherever they sat, and over all the games of a sitting.

Chips that are still in a pot when a game ends go back to those who put them in. What goes into one of the
table's pots is put down to whoever paid it, and what leaves comes off everyone's part of that pot in
proportion. In dealer's choice, each of the games has a pool of pots of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import floor

from msgspec import field
from msgspec.structs import replace

from ..frozen import Frozen
from ..language.model.goals import Payoff
from ..table.events import Paid

Origins = Mapping[str, Mapping[int | str, float]]
"""For each of the table's pots after a hand: the chips from each seat, and the share of each earlier pot."""


def pot_origins(before: Mapping[str, int], payments: Iterable[Paid]) -> Origins:
    """`before` is what each of the table's pots began the hand with."""
    pots = {pot: defaultdict[int | str, float](float, {pot: chips}) for pot, chips in before.items()}
    for each in payments:
        if each.source.seat is None:
            source = pots[each.source.place]
            share = each.amount / max(sum(source.values()), each.amount)  # A house pays more than it holds.
            moved = {origin: chips * share for origin, chips in source.items()}
            source.update({origin: source[origin] - chips for origin, chips in moved.items()})
        else:
            moved = {each.source.seat: each.amount}
        for origin, chips in moved.items() if each.target.seat is None else ():
            pots[each.target.place][origin] += chips
    return {
        pot: {at: chips / before[at] if isinstance(at, str) else chips for at, chips in held.items() if chips}
        for pot, held in pots.items()
    }


class Entry(Frozen):
    """What one hand came to for one seat."""

    name: str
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
    pooled: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """What they have put in their own pots, and by game their part of each of the table's."""
    earlier: Payoff = 0
    """The payoffs of their hands in the games before it."""
    games_won: int = 0
    refunded: int = 0
    """What went back to them from the pots as those games ended."""

    def followed(self, game: int, origins: Origins, seat: int | None) -> "Account":
        """With their parts of the table's pots after a hand, which they played in `seat` if at all."""
        had = self.pooled.get(game, {})
        parts = {
            pot: sum(
                much * (had.get(at, 0) if isinstance(at, str) else at == seat) for at, much in of.items()
            )
            for pot, of in origins.items()
        }
        return replace(self, pooled={**self.pooled, game: parts})


class Ledger(Frozen):
    accounts: Mapping[str, Account] = field(default_factory=dict)
    totals: tuple[Payoff, ...] = ()
    """By seat, the payoffs of this game, which pass on with a place as a score does. Empty at its start."""
    hands: int = 0
    earlier_games: int = 0
    pools: Mapping[int, int] = field(default_factory=dict)

    def of(self, name: str) -> Account:
        return self.accounts.get(name, Account())

    def after_hand(self, entries: Sequence[Entry], game: int, origins: Origins) -> "Ledger":
        added, pool = -int(sum(each.payoff + each.saved for each in entries)), self.pools.get(game, 0)
        accounts = {name: each.followed(game, origins, None) for name, each in self.accounts.items()}
        for seat, each in enumerate(entries):
            had = self.of(each.name).followed(game, origins, seat)
            accounts[each.name] = replace(
                had,
                seat=seat,
                chips=each.chips,
                bought=had.bought + each.bought,
                won=had.won + each.payoff,
                saved=had.saved + each.saved,
            )
        before = zip(self.totals or [0] * len(entries), entries, strict=True)
        totals, pools = (
            tuple(total + each.payoff for total, each in before),
            {**self.pools, game: pool + added},
        )
        return Ledger(accounts, totals, self.hands + 1, self.earlier_games, pools)

    def after_game(self, winners: Collection[str], refunded_pools: Collection[int]) -> "Ledger":
        refunds = sum((Counter(self._refunds(game)) for game in refunded_pools), Counter[str]())
        accounts = {
            name: Account(
                earlier=each.earlier + each.won,
                games_won=each.games_won + (name in winners),
                refunded=each.refunded + each.saved + refunds[name],
            )
            for name, each in self.accounts.items()
        }
        return Ledger(accounts, (), self.hands, self.earlier_games + bool(self.totals))

    def _refunds(self, game: int) -> dict[str, int]:
        """The odd chips go to those whose parts were rounded down most."""
        parts = {name: sum(each.pooled.get(game, {}).values()) for name, each in self.accounts.items()}
        whole = {name: floor(part) for name, part in parts.items()}
        nearest = sorted(whole, key=lambda name: whole[name] - parts[name])
        odd = nearest[: max(0, self.pools.get(game, 0) - sum(whole.values()))]
        return {name: chips + (name in odd) for name, chips in whole.items()}

    def reseated(self, origins: Sequence[int | None]) -> "Ledger":
        totals = (0 if seat is None else self.totals[seat] for seat in origins)
        return replace(self, totals=tuple(totals)) if self.totals else self

    def renamed(self, names: Mapping[str, str]) -> "Ledger":
        return replace(self, accounts={names.get(name, name): each for name, each in self.accounts.items()})
