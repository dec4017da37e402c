"""Finding the class that a user names as my_game.py:Race."""

import hashlib
import re
import sys
import traceback
import types
from pathlib import Path

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.files import as_path, read_bytes
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import listed, one_line

CLASS_IN_FILE = re.compile(r"([^\n]*\.py)(?::(\w+))?")


def class_in(source: str) -> type[Setup]:
    """Run the file, and give the named subclass of Setup, or the only one if none is named."""
    found = CLASS_IN_FILE.fullmatch(source)
    assert found
    module, file = _run(as_path(found[1])), one_line(found[1])
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Setup) and value is not Setup
    }
    if not classes:
        raise InputError(f"{file} defines no subclass of nl.Setup.")
    if found[2] is None and len(classes) > 1:
        raise InputError(f"{file} defines {listed(classes)}: name one, as {file}:{min(classes)}.")
    name = found[2] or min(classes)
    return classes[name if name in classes else one_of(f"game in {file}", name, classes)]


def instance_of(kind: type[Setup]) -> Setup:
    try:
        return kind()
    except TypeError as error:
        raise InputError(f"{kind.__name__} needs a default for each field: {error}.") from error


def _run(path: Path) -> types.ModuleType:
    code, path = read_bytes(path), path.resolve()
    # The name changes with the code, so that an edited file is never mistaken for the old one.
    name = f"_game_{hashlib.sha256(bytes(path) + code).hexdigest()[:16]}"
    if name in sys.modules:
        return sys.modules[name]
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    # As when it is run as a script, it may import its neighbours.
    sys.path += [str(path.parent)] * (str(path.parent) not in sys.path)
    try:
        exec(compile(code, path, "exec"), vars(module))
    except Exception as error:
        del sys.modules[name]
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        where = f" at line {lines[-1]}" if lines else ""
        said = one_line(f"{type(error).__name__}: {error}").removesuffix(".")
        raise InputError(f"{one_line(path.name)} failed{where} with {said}.") from error
    return module
