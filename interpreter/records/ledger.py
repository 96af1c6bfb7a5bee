"""What each player has won and lost, by name: wherever they sat, and over all the games of a sitting."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import field
from msgspec.structs import replace

from ..frozen import Frozen
from ..language.model.goals import Payoff


class Account(Frozen):
    chips: int | None = None
    """What the player had after their last hand of this game, if they have sat at one."""
    bought: int = 0
    won: Payoff = 0
    """The payoffs of their hands in this game."""
    earlier: Payoff = 0
    """The payoffs of their hands in the games before it."""
    games_won: int = 0
    share: int = 0
    """Their part of the chips that nobody won in those games."""


class Ledger(Frozen):
    accounts: Mapping[str, Account] = field(default_factory=dict)
    last_seated: tuple[str, ...] = ()
    """Who sat at the last hand of this game."""
    hands: int = 0
    earlier_games: int = 0

    def of(self, name: str) -> Account:
        return self.accounts.get(name, Account())

    def after_hand(
        self, names: Sequence[str], payoffs: Sequence[Payoff], chips: Sequence[int], bought: Sequence[int]
    ) -> "Ledger":
        accounts = dict(self.accounts)
        for name, payoff, stack, more in zip(names, payoffs, chips, bought, strict=True):
            had = accounts.get(name, Account())
            accounts[name] = replace(had, chips=stack, bought=had.bought + more, won=had.won + payoff)
        return replace(self, accounts=accounts, last_seated=tuple(names), hands=self.hands + 1)

    def after_game(self, winners: Collection[str], shares_pots: bool) -> "Ledger":
        """With `shares_pots`, chips that nobody won go equally to those who sat at the last hand.

        The odd chips go to those who lost most.
        """
        unwon = -int(sum(each.won for each in self.accounts.values())) * shares_pots
        sharers = sorted(self.last_seated, key=lambda name: self.accounts[name].won)
        share, odd = divmod(unwon, len(sharers) or 1)
        shares = {name: share + (place < odd) for place, name in enumerate(sharers)}
        accounts = {
            name: Account(
                earlier=each.earlier + each.won,
                games_won=each.games_won + (name in winners),
                share=each.share + shares.get(name, 0),
            )
            for name, each in self.accounts.items()
        }
        return Ledger(accounts, (), self.hands, self.earlier_games + bool(sharers))

    def renamed(self, names: Mapping[str, str]) -> "Ledger":
        accounts = {names.get(name, name): each for name, each in self.accounts.items()}
        seated = tuple(names.get(name, name) for name in self.last_seated)
        return replace(self, accounts=accounts, last_seated=seated)
