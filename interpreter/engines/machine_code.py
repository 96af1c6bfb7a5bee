"""LLVM's text form to functions that can be called, by way of the user's cache."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

import llvmlite
import llvmlite.binding as llvm

from ..cache import cache_file, cached
from . import Optimisation

_INLINING = 1000
_Source = TypeVar("_Source")


class MachineCode:
    def __init__(self, source: _Source, assembly: Callable[[_Source], str], level: Optimisation) -> None:
        """It is kept under the `repr` of its source."""
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        try:
            host = {"cpu": llvm.get_host_cpu_name(), "features": llvm.get_host_cpu_features().flatten()}
        except RuntimeError:  # Not every processor tells what it has, and its name may promise too much.
            host = {}
        machine = llvm.Target.from_default_triple().create_target_machine(
            **host, opt=2 if level else 0, jit=True
        )
        made_by = llvmlite.__version__, llvm.llvm_version_info, machine.triple, host
        file = cache_file(".code", made_by, level, source)
        code = cached(file, lambda: _object_code(machine, assembly(source), level))
        self._engine = llvm.create_mcjit_compiler(_module(machine, ""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def address(self, name: str) -> int:
        return int(self._engine.get_function_address(name))

    def function(self, name: str, arity: int) -> Callable[..., int]:
        """It takes and gives integers of 64 bits, and runs without the GIL."""
        function = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arity)(self.address(name))
        vars(function)["code"] = self  # The machine code lives only as long as its engine.
        return function


def _module(machine: Any, assembly: str) -> Any:
    module = llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def _object_code(machine: Any, assembly: str, level: Optimisation) -> bytes:
    module, tuning = _module(machine, assembly), llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.inlining_threshold = _INLINING
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    if level >= Optimisation.BASIC:
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_jump_threading_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, llvm.create_pass_builder(machine, tuning))
    if level == Optimisation.FULL:
        builder = llvm.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
