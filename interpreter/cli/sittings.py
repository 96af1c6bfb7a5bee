"""What run, play and replay share: options for a record, and a sitting's title, standings and JSON."""

from collections.abc import Sequence

import click
from rich.console import Console
from rich.text import Text

from ..language.options import spell
from ..table.game import Game
from ..table.hand import Hand
from ..table.records import PERSON
from ..table.sitting import Sitting
from ..wording import capital, counted
from .phrases import place_name
from .terminal import heading, player, signed

record = click.option("--record", metavar="FILE", help="Write a record, move by move, for 'rules replay'.")
force = click.option("--force", is_flag=True, help="Let --record replace a file that exists.")


def print_title(console: Console, game: Game, last: str) -> None:
    changed = [f"{name}={spell(o.value)}" for name, o in game._rules.options.items() if o.value != o.default]
    details = [counted(game.players, "player"), *changed, last]
    console.print(Text.assemble((game.name, "bold"), f" ({', '.join(details)})"))


def print_standings(console: Console, sitting: Sitting) -> None:
    """Best first, after the last hand that was finished."""
    game, hands = sitting.game, [hand for hand in sitting.hands if hand.over]
    if not hands:
        return
    goal, layout = game._rules.goal, game._program.layout
    table = sitting.before if sitting.unfinished else sitting.table._reader
    totals = [sum(each) for each in zip(*(hand.payoffs for hand in hands), strict=True)]
    held = totals if goal == "wins" else table.by_seat(layout.chips if goal == "chips" else layout.score)
    names = [name.strip("()") if name == PERSON else name for name in sitting.seats]
    heading(console, f"Standings after {counted(len(hands), 'hand')}")
    for seat in sorted(range(game.players), key=lambda s: held[s] if goal == "low_score" else -held[s]):
        unit = {"wins": "win", "chips": "chip"}.get(goal, "point") + ("" if held[seat] == 1 else "s")
        figure = Text(f"{round(float(held[seat]), 2):>7.15g} {unit}")
        if goal == "chips":
            figure = Text.assemble(figure, "  ", signed(int(totals[seat])))
        gap = " " * (3 - len(str(seat + 1)))
        console.print(
            Text.assemble(player(seat), gap, (names[seat].ljust(max(map(len, names))), "dim"), figure)
        )
    houses = {name for name, place, _ in table.places("pot") if place.house}
    for pot, chips in table.pots().items():
        if chips:
            holds = (
                f"is {'up' if chips > 0 else 'down'} {abs(chips)}" if pot in houses else f"carries {chips}"
            )
            console.print(f"{capital(place_name(pot))} {holds}")
    if sitting.table.over:
        console.print("The game is over")


def as_data(sitting: Sitting, seats: Sequence[int] = ()) -> dict[str, object]:
    """With `seats`, only what they saw. That leaves out the seed, which would give every card away."""
    table = sitting.table
    return {
        "game": sitting.game.name,
        "seed": None if seats else table.seed,
        "hands": [_hand_data(hand, seats) for hand in sitting.hands],
        "chips": table.chips,
        "scores": table.scores,
        "pots": table.pots,
    }


def _hand_data(hand: Hand, seats: Sequence[int]) -> dict[str, object]:
    events = hand._seen_by(seats)
    return {
        "payoffs": hand.payoffs if hand.over else None,
        "winners": hand.winners if hand.over else None,
        # A seat cannot tell another's forced move from a decision, so it is given both.
        "moves": [event.move for event in events if event.kind == "move"] if seats else hand.moves,
        "events": [event.as_dict() for event in events],
    }
