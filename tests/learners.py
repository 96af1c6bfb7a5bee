"""A small game with no strategy, and a stand-in for the lab, so that few tests wait for a bot to learn."""

import tempfile
from functools import cache
from pathlib import Path
from threading import Event
from unittest.mock import patch

from cardrules.lab.learning.learned_bot import Adviser, learned_bot
from cardrules.lab.running.dispatch import Watcher
from cardrules.table.compiled import load_game

GIFTS = """
format: 1
name: Gifts
use: [standard_deck]
players: {min: 2, max: 4, default: 2}
chips: 1000
options: {gift: {default: 5}}
zones: {hand: {per: player}}
phases:
  play: |
    for p in players:
      deal 1 to p.hand
    for turn from 1 to 4:
      for p in players:
        ask p:
          give: pay gift from p to left_of(p)
          keep
          hold
"""
"""Only a fool would give, and the other two moves are as good as each other."""


@cache
def sharp():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "gifts.yaml")).write_text(GIFTS)
        game = load_game(path)
    with patch("cardrules.lab.learning.learned_bot.decisions_alone", return_value=200_000):
        return learned_bot(game, game.stacks(None), Watcher())


class Lab:
    """Once it is `ready`, it gives its `bot`, or raises it. `lessons` are the rules and chips asked for."""

    def __init__(self, monkeypatch):
        self.bot, self.gain, self.lessons, self.ready = None, "", [], Event()
        self.ready.set()
        for module in ("web.learning", "lab.learning.learned_bot"):
            monkeypatch.setattr(f"cardrules.{module}.learned_bot", self._learned_bot)
            monkeypatch.setattr(f"cardrules.{module}.adviser", self._adviser)

    def _learned_bot(self, game, chips, watcher):
        watcher.begin("Learning", 10)
        watcher.advance(4)
        self.lessons.append((game, chips))
        while not self.ready.wait(0.01):
            if watcher.stopped:
                raise KeyboardInterrupt
        watcher.close()
        if isinstance(self.bot, Exception):
            raise self.bot
        return self.bot

    def _adviser(self, game, chips, watcher):
        return Adviser(self._learned_bot(game, chips, watcher) or game.bot(), self.gain)
