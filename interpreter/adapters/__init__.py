"""Games as environments for other libraries: `pettingzoo.env` and `openspiel.load`.

Each loads when it is first used, since each needs an extra that may not be installed.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["openspiel", "pettingzoo"]

if TYPE_CHECKING:
    from . import openspiel, pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f".{name}", __name__)
