"""Finding the games, which are the folders in `_games`, and their parts on first use."""

import functools
import importlib
import importlib.util
import pkgutil
from pathlib import Path
from typing import Any

_GAMES = "nukes_lab._games"


@functools.cache
def entries() -> tuple[Any, ...]:
    """Give each game's `Entry`, with the one that unmarked files belong to first."""
    folders = pkgutil.iter_modules([str(Path(__file__).parent.parent / "_games")])
    found = [importlib.import_module(f"{_GAMES}.{folder.name}.entry").ENTRY for folder in folders]
    return tuple(sorted(found, key=lambda entry: not entry.is_default))


def game_of(thing: object) -> str:
    """Name the folder of the game in which an object's class is defined."""
    return type(thing).__module__.removeprefix(f"{_GAMES}.").partition(".")[0]


@functools.cache
def hooks_module(game: str, layer: str) -> Any:
    """Import the module `hooks/<layer>.py` of a game, or give None if it has none."""
    for name in (f"{_GAMES}.{game}.hooks", f"{_GAMES}.{game}.hooks.{layer}"):
        if importlib.util.find_spec(name) is None:
            return None
    return importlib.import_module(name)
