"""A sitting's ledger to who owes whom."""

from ..language.model.goals import Goal
from ..records.history import History
from ..strings import counted, listing
from .styled import Paragraph, Passage, Styled, capitalised, strong, styled


def debts(history: History) -> list[Passage]:
    """Who pays whom, in a game of chips. The largest debt meets the largest claim, so payments are few."""
    if history.game.goal is not Goal.CHIPS:
        return []
    accounts = history.closed_ledger.accounts
    balances = {strong(name): int(each.earlier) + each.refunded for name, each in accounts.items()}
    balances[styled("the house")] = -sum(balances.values())
    lines = _refunded({name: each.refunded for name, each in accounts.items()})
    if not any(balances.values()):
        lines.append(styled("Nobody owes anything."))
    while any(balances.values()):
        debtor, creditor = min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)
        amount = min(-balances[debtor], balances[creditor])
        balances[debtor] += amount
        balances[creditor] -= amount
        who = debtor if debtor[0].style else capitalised(debtor)
        lines.append(styled(who, " owes ", strong(counted(amount, "chip")), " to ", creditor))
    return list(map(Paragraph, lines))


def _refunded(refunds: dict[str, int]) -> list[Styled]:
    if not any(refunds.values()):
        return []
    each = listing(f"{name} {chips:,}" for name, chips in refunds.items() if chips)
    if not (unwon := sum(refunds.values())):
        return [styled(f"First, chips that were taken over with a seat go back: {each}.")]
    what = f"those who put them in first take them back: {each}"
    if len(set(refunds.values())) == 1:
        what = f"everyone first takes back {counted(max(refunds.values()), 'chip')}"
    return [styled(f"Nobody won {counted(unwon, 'chip')}, so {what}.")]
