"""Picks an engine. LLVM is loaded only when it is about to be used."""

import warnings
from array import array
from collections.abc import Callable, MutableSequence, Sequence
from functools import partial

from ..errors import SetupError
from ..frozen import Frozen
from ..program.program import Build
from . import Optimisation, Routines
from .python import compile_python


class Engine(Frozen):
    name: str
    compile: Callable[[Build], Routines]
    memory: Callable[[Sequence[int]], MutableSequence[int]]


PYTHON = Engine("python", compile_python, list)


def engine_named(name: str = "native", level: Optimisation = Optimisation.BASIC) -> Engine:
    """Where the native engine cannot load, this warns and gives the Python engine."""
    if name == "python":
        return PYTHON
    if name != "native":
        raise SetupError(f"there is no engine '{name}'; choose native or python")
    try:
        from .native import compile_native
    except (ImportError, OSError) as error:
        warnings.warn(
            f"llvmlite cannot be loaded, so the much slower Python engine is used ({error})", stacklevel=2
        )
        return PYTHON
    return Engine("native", partial(compile_native, level=level), partial(array, "q"))


def has_machine_code() -> bool:
    with warnings.catch_warnings(action="ignore"):
        return engine_named() is not PYTHON
