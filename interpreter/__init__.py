"""A declarative rules engine for card games.

The names in `__all__`, and `cardrules.adapters`, are the public interface. Every other module, and
every name that starts with an underscore, is private and may change.
"""

from importlib import import_module

__version__ = "0.2.0"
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
    "compare",
    "learn",
    "load",
    "simulate",
    "tune",
    "validate",
]

TYPE_CHECKING = False  # Even `typing` is slow to import, and the command must be ready for Ctrl-C at once.
if TYPE_CHECKING:
    from . import adapters as adapters
    from .errors import Error, Finding, IllegalMove, RulesError, SetupError
    from .lab.learning.api import learn
    from .lab.studies import compare, simulate
    from .lab.tuning.api import tune
    from .table.game import Game, Hand, Table, load
    from .table.public_event import Event
    from .table.view import View
    from .validation.checking import validate
else:
    _MODULES = {
        **dict.fromkeys(["Error", "Finding", "IllegalMove", "RulesError", "SetupError"], ".errors"),
        **dict.fromkeys(["Game", "Hand", "Table", "load"], ".table.game"),
        **dict.fromkeys(["compare", "simulate"], ".lab.studies"),
        "Event": ".table.public_event",
        "View": ".table.view",
        "learn": ".lab.learning.api",
        "tune": ".lab.tuning.api",
        "validate": ".validation.checking",
    }

    def __getattr__(name: str) -> object:
        """Each part loads when it is first used."""
        if name == "adapters":
            return import_module(".adapters", __name__)
        if name not in _MODULES:
            raise AttributeError(f"module 'cardrules' has no attribute '{name}'")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULES]
