"""A declarative rules engine for card games.

The names in `__all__`, and `cardrules.adapters`, are the public interface. Every other module, and
every name that starts with an underscore, is private and may change.
"""

from .errors import Error, Finding, IllegalMove, RulesError, SetupError
from .table.events import Event
from .table.game import Game, load
from .table.hand import Hand
from .table.table import Table
from .table.view import View

__version__ = "0.1.0"
__all__ = [
    "Error",
    "Event",
    "Finding",
    "Game",
    "Hand",
    "IllegalMove",
    "RulesError",
    "SetupError",
    "Table",
    "View",
    "load",
]
