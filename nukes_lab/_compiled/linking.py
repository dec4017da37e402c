"""numba's compiler, cut down to what kernels need.

numba optimises every function and makes machine code of it, with all its callees, again at each
level of calls. Here a large function is optimised once, its callers see only its declaration, and
machine code is made for kernels alone. That makes compiling several times faster.
"""

import gc
import hashlib
from itertools import islice
from typing import Any

import llvmlite.binding as llvm
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes, WithLifting

# A function of more instructions than this gains nothing from being inlined.
_MOST_INLINED = 500
# They serve array expressions, closures and `with`, none of which a kernel has.
_NEEDLESS = (NopythonRewrites, InlineClosureLikes, WithLifting)

# numba names a record in symbols by a serial number. Two games' versions of a kernel, cached by
# different processes, could then share a name, and a process that loaded both would confuse them.
types.Record.mangling_args = property(
    lambda record: (f"Record{hashlib.sha256(record.name.encode()).hexdigest()[:16]}", ())
)


class _NeverRun:
    """A code generator that has no machine code to tell about a function's environment."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """One function's code, with that of the callees that may be inlined into it."""

    inlined = False

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        # The large functions below it, which are only declared here.
        self.apart: dict[_Library, None] = {}
        self.is_large = False

    def add_linking_library(self, library: Any) -> None:
        library._ensure_finalized()
        if isinstance(library, _Library):
            self.apart |= library.apart
            if library.is_large:
                self.apart[library] = None
                return
        super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        """Only tidy each function, since it is optimised in full with its callees."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.run(module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        """Optimise in one round. numba's first is for reference counts, which kernels lack."""
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)


class _InnerLibrary(_Library):
    @property
    def codegen(self) -> _NeverRun:
        return _NeverRun(self._codegen)

    def _optimize_final_module(self) -> None:
        if not self.inlined:
            super()._optimize_final_module()
            blocks = (
                block for function in self._final_module.functions for block in function.blocks
            )
            instructions = (one for block in blocks for one in block.instructions)
            self.is_large = any(islice(instructions, _MOST_INLINED, None))

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        super()._optimize_final_module()
        # Callers come first, since the linker takes only what has been declared.
        for library in reversed(self.apart):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        # Each of them has brought its own copy of the tables that it reads.
        passes = llvm.create_new_module_pass_manager()
        passes.add_constant_merge_pass()
        passes.run(self._final_module, self._codegen._pass_builder())


class _Compiler(Compiler):  # type: ignore[misc]
    library: type[_Library]

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = self.library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.inlined = state.flags.forceinline
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]


class InnerCompiler(_Compiler):
    library = _InnerLibrary

    def define_pipelines(self) -> Any:
        self.state.flags.noalias = True
        return super().define_pipelines()


class KernelCompiler(_Compiler):
    library = _KernelLibrary

    def define_pipelines(self) -> Any:
        pipelines = super().define_pipelines()
        self.state.library.enable_object_caching()
        return pipelines

    def compile_extra(self, function: Any) -> Any:
        # Compiling makes millions of objects that live on, and searching them frees little.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if collecting:
                gc.enable()
