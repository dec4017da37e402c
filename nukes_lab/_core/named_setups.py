"""Opening the set-up that a user's file names."""

import re
from pathlib import Path

from nukes_lab._core.entry import is_claimed, load_setup, names_code, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import explained
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import folded, quoted

QUOTES = " \"'\u201c\u201d"


def stored_setup(name: str, folder: Path, given: ResolvedSetup | None = None) -> ResolvedSetup:
    """Open the set-up that a file in `folder` names, without running any code.

    `given` stands for a user's own game, which a file can only name.
    """
    name = name.strip(QUOTES)
    if not name:
        raise InputError("The board's name is missing.")
    if names_code(name):
        if given is None:
            raise InputError(
                f"{quoted(name)} is code, which a stored file never runs: pass that game yourself."
            )
        return given
    if is_claimed(name):
        return resolve(load_setup(name))
    path = folder / name.replace("\\", "/")
    with explained("read", name[:200]):
        for beside in (path, Path(f"{path}.json")):
            if beside.is_file() and not names_code(beside):
                return resolve(load_setup(beside))
        is_elsewhere = Path(name).exists()
    if given and folded(name) == folded(given.name):
        return given
    shipped = re.sub("[ _]+", "-", name)
    if is_elsewhere or Path(shipped).is_file() or not re.fullmatch(r"[\w-]+", shipped):
        raise InputError(f"There is no board {quoted(name, 200)} beside this file.")
    return resolve(load_setup(shipped))
