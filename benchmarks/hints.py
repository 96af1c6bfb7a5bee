"""What a seat gains by always making the move that `hint` marks best, in the place of the default bot."""

from collections.abc import Iterator

from msgspec.structs import replace
from timing import Bench, Row, print_table

import cardrules
from cardrules.lab.learning.learned_bot import adviser
from cardrules.lab.running.dispatch import Watcher
from cardrules.program.bots.kinds import LearnedBot
from cardrules.program.bots.learned.agent import ALWAYS_ITS_BEST
from cardrules.program.bots.learned.saved import as_bytes
from cardrules.reading.bundle import bundled
from cardrules.table.game import behind


def gain(bench: Bench, game: cardrules.Game) -> str:
    """It has other cards than those by which the adviser was chosen, and default bots for partners."""
    bot = adviser(behind(game), behind(game).stacks(None), Watcher()).bot
    if not isinstance(bot, LearnedBot):
        return f"0: the hints are `{bot}`"
    (file := bench.folder / "follower.bot").write_bytes(as_bytes(replace(bot.network, trim=ALWAYS_ITS_BEST)))
    usual = [game.bots[0]] * game.players
    found = cardrules.compare(game, vary={"bots": [usual, [f"learned:{file}", *usual[1:]]]}, seed=2)
    figure = found["differences"][0]["seats"][0]["payoff"]
    return f"{figure['mean']:+.3f} ± {figure['ci95'][1] - figure['mean']:.3f}"


def rows(bench: Bench) -> Iterator[Row]:
    for name in ["kuhn_poker"] if bench.quick else bundled(""):
        if behind(game := cardrules.load(name)).questions:
            yield name, gain(bench, game)


def run(bench: Bench) -> None:
    print_table(("game", "the gain from following hints"), rows(bench))
