"""The bots that can take a seat. A page picks among their names, and so can never have a file opened."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import Error
from ..program.bots.kinds import LEARNED, PERSON, Bot, Occupant
from ..table.compiled import CompiledGame

_MOST_FILES = 20


class Bots:
    def __init__(self, named: Sequence[Occupant]) -> None:
        """The bots `named` mind the seats that nobody plays, in turn round the table."""
        self._named = named
        self._game: CompiledGame | None = None
        self._bots: dict[str, Bot] = {}

    def bots(self, game: CompiledGame) -> dict[str, Bot]:
        """The bots that were named, the game's own, and any saved in this folder that can play it."""
        if game is not self._game:
            saved = (f"{LEARNED}{path}" for path in sorted(Path().glob("*.bot"))[:_MOST_FILES])
            self._game, self._bots = game, {}
            for name in dict.fromkeys([*map(str, self._named), *game.bot_names, "learned", *saved]):
                with suppress(Error), warnings.catch_warnings(action="ignore"):
                    self._bots[name] = game.bot(name)
        return self._bots

    def fitting(self, game: CompiledGame, occupant: Occupant) -> Occupant:
        """A bot that cannot play this game gives way to the game's own."""
        if occupant == PERSON:
            return occupant
        return self.bots(game).get(str(occupant)) or game.bot(game.opponent)

    def stand_in(self, game: CompiledGame, seat: int) -> Occupant:
        return self.fitting(game, self._named[seat % len(self._named)])
