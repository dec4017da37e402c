"""Sending a job to another process, with the user's own code in it."""

import functools
import os
import pickle
import site
import sys
import sysconfig
import threading
from pathlib import Path
from types import ModuleType

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import one_line
from nukes_lab._simulation.workers import Job

_registry = threading.Lock()


def packed(job: Job) -> bytes:
    """Pickle a job. The user's modules travel as code, since a worker may lack their files."""
    import cloudpickle

    with _registry:
        registered = cloudpickle.list_registry_pickle_by_value()
        own = [m for name, m in list(sys.modules.items()) if _is_own(name, m)]
        own = [module for module in own if module.__name__ not in registered]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(job)
        except (pickle.PicklingError, TypeError, RecursionError) as error:
            raise InputError(
                f"The game or a policy cannot be sent to another process ({one_line(str(error))}): "
                "pass workers=1, or leave that object out of it."
            ) from None
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)


@functools.lru_cache(maxsize=4)
def unpacked(job: bytes) -> Job:
    return pickle.loads(job)


def _is_own(name: str, module: object) -> bool:
    """Say whether a module is Python code that is neither ours nor installed."""
    if not isinstance(module, ModuleType) or vars(module).get("__name__") != name:
        return False
    file = vars(module).get("__file__")
    return isinstance(file, str) and file.endswith(".py") and not file.startswith(_installed())


@functools.cache
def _installed() -> tuple[str, ...]:
    places = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return (*places, f"{Path(__file__).parent.parent}{os.sep}")
