"""Other players for a table between hands: whose place each takes, and with what chips."""

from collections.abc import Sequence

from ..errors import SetupError
from ..language.model.goals import Goal
from ..table.compiled import CompiledGame
from ..table.live_table import LiveTable
from ..table.succession import take_over
from .history import History


def need_fit(history: History, game: CompiledGame, names: list[str]) -> None:
    """An `Error` says why a hand could not be dealt next with these rules and players."""
    table = history.setup.new_table(game) if history.settled.over else successor(history, game, names)
    table.need_playable()


def successor(history: History, game: CompiledGame, names: list[str]) -> LiveTable:
    """Whoever comes back in the same game has the chips that they left with, and a newcomer the usual."""
    table, old, accounts = history.setup.new_table(game), history.settled, history.ledger.accounts
    stacks = {name: each.chips for name, each in accounts.items() if each.chips is not None}
    stacks |= zip(history.names, old.chips, strict=True)
    chips = [stacks.get(name, usual) for name, usual in zip(names, table.chips, strict=True)]
    sources = origins(history.names, names)
    _need_fair_scores(old, sources, history.names)
    take_over(table, old, sources, chips=chips)
    return table


def origins(before: Sequence[str], after: Sequence[str]) -> list[int | None]:
    """By seat, the old seat whose score and state it gets, or `None` for a seat that is added.

    Whoever stays keeps their own. A newcomer takes over from one who leaves, in the same seat if they can.
    """
    vacated = [seat for seat, name in enumerate(before) if name not in after]
    spare = iter(seat for seat in vacated if seat >= len(after) or after[seat] in before)
    return [
        before.index(name) if name in before else seat if seat in vacated else next(spare, None)
        for seat, name in enumerate(after)
    ]


def _need_fair_scores(table: LiveTable, sources: Sequence[int | None], names: Sequence[str]) -> None:
    """Refuses seats that would drop a score, or let someone start at 0 where that is the lead."""
    goal, scores = table.game.goal, table.scores
    for seat, name in enumerate(names):
        if goal.by_score and scores[seat] and seat not in sources:
            raise SetupError(
                f"{name}'s score would be lost with that seat; let a bot have it until this game ends"
            )
    if goal is Goal.LOW_SCORE and any(scores) and None in sources:
        raise SetupError("a new seat would start in the lead, with no points; add it once this game is over")
