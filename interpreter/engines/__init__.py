"""Two ways to run a build of the program. Neither knows anything of cards. Private."""

from collections.abc import Callable, Mapping
from enum import IntEnum

Routines = Mapping[str, Callable[..., int]]
"""Entry points by name. Each takes the memory, what lies outside it, and the routine's own arguments.

Outside lie the event recorder, for a build that narrates, or the rows of weights, for one with learned bots.
"""


class Optimisation(IntEnum):
    """Each level takes about three times as long to compile. The last makes some games a sixth faster."""

    NONE, BASIC, FULL = range(3)


class Failed(Exception):
    """The program reached a `Fail`. Its site and arguments are in the first cells of memory."""
