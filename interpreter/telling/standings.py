"""What a sitting opens and closes with: its title, who the bots are, and the standings."""

from ..frozen import Frozen
from ..language.model.declarations import Pot
from ..language.model.goals import Goal, Payoff
from ..program.bots.kinds import PERSON, Learner, Occupant, RandomBot, StrategyBot
from ..records.history import History
from ..strings import counted
from ..table.compiled import CompiledGame
from ..table.names import Player, team_name
from ..table.reader import Reader
from .seat.state import carried
from .seat.zones import place_name
from .styled import (
    Heading,
    Paragraph,
    Passage,
    Style,
    Styled,
    capitalised,
    faint,
    joined,
    listed,
    plain,
    signed,
    strong,
    styled,
)


def title(game: CompiledGame, last: str) -> Paragraph:
    changed = [f"{name}={value}" for name, value in game.rules.settings.items()]
    details = [counted(game.players, "player"), *changed, last]
    return Paragraph(styled(strong(game.name), f" ({', '.join(details)})"))


def played_by(history: History, bot: Occupant) -> Styled:
    """A sentence on how the seats of this bot are played. There is none if it has no seat or no decision."""
    players = [Player(seat) for seat, occupant in enumerate(history.seats) if occupant == bot]
    if not (players and history.game.questions):
        return ()
    s, are = ("", "are") if players[1:] else ("s", "is")
    match bot:
        case RandomBot():
            how = f"move{s} at random"
        case StrategyBot():
            how = f"follow{s} the strategy '{bot}'"
        case Learner():
            how = f"{are} played by a bot that learned these rules"
        case _:
            how = f"{are} played by the bot '{bot}'"
    return styled(listed(players), f" {how}.")


def opponents(history: History) -> list[Passage]:
    bots = dict.fromkeys(occupant for occupant in history.seats if occupant != PERSON)
    return [Paragraph(text) for bot in bots if (text := played_by(history, bot))]


class Standing(Frozen):
    """How a player, or a team of partners, stands."""

    team: tuple[int, ...]
    held: Payoff
    """Chips, points or wins."""
    earned: Payoff
    """What is held, less any chips that were bought."""
    gain: int | None
    """The chips won or lost, in a game of chips."""
    bought: int
    facts: Styled


def standings(history: History) -> list[Passage]:
    if not (rows := ranked(history)):
        return []
    names = history.names or ["person" if each == PERSON else str(each) for each in history.seats]
    labels = [styled(*team_name(row.team)) for row in rows]
    players = [", ".join(names[seat] for seat in row.team) for row in rows]
    lines = []
    for row, label, who in zip(rows, labels, players, strict=True):
        gap = " " * (max(4, *(len(plain(each)) + 1 for each in labels)) - len(plain(label)))
        name = faint(who.ljust(max(map(len, players))))
        figure = f"{round(float(row.held), 2):>7.15g} {history.game.goal.unit}{'' if row.held == 1 else 's'}"
        change = () if row.gain is None else styled("  ", signed(row.gain))
        buying = faint(f"  bought {row.bought}") if row.bought else ()
        lines.append(styled(strong(label), gap, name, figure, change, buying, row.facts and "   ", row.facts))
    return [heading(history), *map(Paragraph, [*lines, *remarks(history)])]


def heading(history: History) -> Heading:
    return Heading(styled(f"Standings after {counted(history.played, 'hand')}"))


def ranked(history: History) -> list[Standing]:
    """The standings after the last hand that was finished, best first."""
    goal, layout, table, totals = history.game.goal, history.game.layout, _settled(history), history.totals
    held = totals if goal is Goal.WINS else table.by_seat(layout.score if goal.by_score else layout.chips)
    rows, facts = [], carried(table)
    for team in history.game.rules.teams if history.played else ():
        holds, bought = goal.of_team(held, team), sum(table.by_seat(layout.bought)[seat] for seat in team)
        own = (
            styled(styled(fact.location.owner, "'s ") if team[1:] else "", fact.text)
            for fact in facts
            if fact.location.owner and fact.location.seat in team
        )
        gain = int(goal.of_team(totals, team)) if goal is Goal.CHIPS else None
        earned = holds - bought * (goal is Goal.CHIPS)
        rows.append(Standing(team, holds, earned, gain, bought, joined(own, "   ")))
    return [rows[i] for i in goal.best_first([row.earned for row in rows])]


def remarks(history: History) -> list[Styled]:
    """What the table itself carries, and who has won if the game is over."""
    table, rows = _settled(history), ranked(history)
    lines = [capitalised(fact.text) for fact in carried(table) if not fact.location.owner]
    for pot, place, owner in table.locations(Pot):
        if chips := table.held(place, owner):
            holds = f"is {'up' if chips > 0 else 'down'} {abs(chips)}" if place.house else f"carries {chips}"
            lines.append(styled(capitalised(place_name(pot)), f" {holds}"))
    if history.table.over:
        best = [row.team for row in rows if row.earned == rows[0].earned]
        all_lost = len(best) == len(rows) and not any(hand.winners for hand in history.finished[-1:])
        if rows[1:] and not all_lost:
            verb = " share" if best[1:] else " win" if best[0][1:] else " wins"
            winners = listed(styled(*team_name(team)) for team in best)
            lines.append(styled(winners, verb, " the game", style=Style.GOOD))
        lines.append(styled("The game is over"))
    return lines


def _settled(history: History) -> Reader:
    return history.before if history.unfinished else history.table.reader
