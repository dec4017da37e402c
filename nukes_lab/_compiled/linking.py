"""Compiling inner functions only as part of the kernels that call them.

numba optimises every function and makes machine code of it, with all its callees, again at each
level of calls. Leaving that to the kernel on top makes compiling several times faster.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _NeverRun:
    """A code generator that has no machine code to tell about a function's environment."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> _NeverRun:
        return _NeverRun(self._codegen)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class InnerCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _ForLinking(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.noalias = True
        return super().define_pipelines()
