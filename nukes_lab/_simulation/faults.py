"""Turning what goes wrong in a user's game into a sentence that lets them reproduce it."""

import contextlib
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.game import GameFault, notation
from nukes_lab._core.running import Stopped
from nukes_lab._core.wording import one_line

_PACKAGE = Path(__file__).parent.parent
_MOST_LISTED = 500


def located(
    error: Exception, seed: int, number: int, first: int | None, actions: Sequence[Any]
) -> GameFault:
    """Say what went wrong in game `number` of a seed, and after which actions."""
    way = f"start({first or 0})" + (f" and play {_listed(actions)}" if actions else "")
    if searched := getattr(error, "searched", None):
        way += f", then play what the search was trying, {_listed(searched)}"
    message = f"{_cause(error)}. It is game {number} of seed {seed}: to see it, call {way}."
    return GameFault(message, error.code if isinstance(error, GameFault) else "exception")


@contextlib.contextmanager
def blamed() -> Iterator[None]:
    """Turn an exception in a game's code into a sentence, which names none of the actions."""
    try:
        yield
    except Stopped:
        raise
    except Exception as error:
        if isinstance(error, InputError) and not isinstance(error, GameFault):
            raise
        raise GameFault(f"{_cause(error)}.", getattr(error, "code", "exception")) from error


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error).removesuffix(".")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    said = one_line(f"{type(error).__name__}: {error}").removesuffix(".")
    if not theirs:
        return f"The game does not keep to the protocol ({said})"
    return f"The game's code raised {said} (in {theirs[-1].name}, at line {theirs[-1].lineno})"


def _listed(actions: Sequence[Any]) -> str:
    more = f" and {len(actions) - _MOST_LISTED:,} more" * (len(actions) > _MOST_LISTED)
    return f"[{'; '.join(map(notation, actions[:_MOST_LISTED]))}]{more}"
