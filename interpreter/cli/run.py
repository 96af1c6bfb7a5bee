"""`rules run`: bots play a few hands, narrated with every card shown."""

from collections import deque
from collections.abc import Sequence

import click
from rich.console import Console
from rich.text import Text

from ..errors import Error, IllegalMove
from ..lab.session import MetricTest, need_playable, next_hand, play_out, split_moves
from ..language.options import spell
from ..table.game import Game, load, pick_seed
from ..table.hand import Hand
from ..table.table import Table
from . import arguments
from .narration import Narration, print_standings
from .terminal import new_console

_A_FEW = 3
_LONGEST_WAIT = 20_000


@click.command("run")
@arguments.rules
@click.option(
    "--hands",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many hands to narrate; {_A_FEW} by default.",
)
@arguments.players
@arguments.settings
@arguments.seed
@arguments.chips
@arguments.bots
@click.option("--cards", metavar='"As Kd"', help="Fix the first cards dealt.")
@click.option("--moves", default="", metavar='"hit,stand"', help="Fix the first moves.")
@click.option("--until", metavar="METRIC", help="Skip to the first hand in which this metric holds.")
@click.option(
    "--table",
    "table_number",
    type=click.IntRange(1, 2**62),
    default=1,
    metavar="N",
    help="Play the Nth table of a simulation.",
)
@click.option(
    "--skip", type=click.IntRange(min=0), default=0, metavar="N", help="Play N hands in silence first."
)
@arguments.as_json
def command(
    rules: str,
    hands: int | None,
    players: int | None,
    options: dict[str, str],
    seed: int | None,
    chips: list[int] | None,
    bots: str | None,
    cards: str | None,
    moves: str,
    until: str | None,
    table_number: int,
    skip: int,
    as_json: bool,
) -> None:
    """Watch bots play a few hands, with every card shown."""
    game = load(rules, players, options)
    table, seats = game._new_table(pick_seed(seed), chips, table_number - 1), game._seat_bots(bots)
    need_playable(game, table)
    table._fixed({"": cards or ""})
    wanted = MetricTest(game, until) if until else None
    first_moves, played = deque(split_moves(moves)), list[Hand]()
    console = new_console()
    console.quiet = as_json
    narration = Narration(console, game)
    print_title(console, game, table.seed)

    def play(cards: str | None = None) -> Hand:
        try:
            play_out(hand := next_hand(table, cards), seats, first_moves)
        except Error:
            if table._hand:
                narrate(narration, table._hand)
            raise
        return hand

    for _ in range(skip):
        play()
    hand = play(cards)
    for _ in range(_LONGEST_WAIT):
        if not wanted or wanted(hand):
            break
        hand = play()
    else:
        raise Error(
            f"'{until}' did not hold in {_LONGEST_WAIT:,} hands; 'rules simulate' tells how rare it is"
        )
    while True:
        played.append(hand)
        narrate(narration, hand)
        if table.over or len(played) == (hands or (1 if until else _A_FEW)):
            break
        hand = play()
    if first_moves:
        raise IllegalMove(
            f"the hands were over before the move '{first_moves[0]}'; drop it, or ask for more --hands"
        )
    print_standings(console, game, table, seats, played)
    if as_json:
        arguments.echo_json(as_data(game, table, played))


def print_title(console: Console, game: Game, seed: int) -> None:
    changed = [f"{name}={spell(o.value)}" for name, o in game._rules.options.items() if o.value != o.default]
    details = [f"{game.players} player{'' if game.players == 1 else 's'}", *changed, f"seed {seed}"]
    console.print(Text.assemble((game.name, "bold"), f" ({', '.join(details)})"))


def narrate(narration: Narration, hand: Hand) -> None:
    if not narration.console.quiet:
        reader = hand._reader
        narration.begin(reader.get(hand._layout.serial) + 1, reader.seat(narration.game.players - 1))
        narration.tell(hand.events)
        if hand.over:
            narration.result(hand)


def as_data(game: Game, table: Table, hands: Sequence[Hand]) -> dict[str, object]:
    return {
        "game": game.name,
        "seed": table.seed,
        "hands": [
            {
                "payoffs": h.payoffs,
                "winners": h.winners,
                "moves": h.moves,
                "events": [e.as_dict() for e in h.events],
            }
            for h in hands
        ],
        "chips": table.chips,
        "scores": table.scores,
        "pots": table.pots,
    }
