"""Opening a game string, and refusing in one sentence the games that cannot be played here."""

import contextlib
import importlib
import logging
import os
import re
import tempfile
import threading
from collections.abc import Iterator
from typing import IO, Any

import pyspiel

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import one_line, quoted

_NAME = re.compile(r"(?:^|game=)([^(),=]*)(?=\(|$)")
_STANDARD_ERROR = 2
_redirecting = threading.RLock()


@contextlib.contextmanager
def quietly() -> Iterator[IO[bytes]]:
    """Divert standard error, where OpenSpiel's C++ prints every exception before it raises it."""
    with _redirecting, tempfile.TemporaryFile() as printed:
        kept = os.dup(_STANDARD_ERROR)
        os.dup2(printed.fileno(), _STANDARD_ERROR)
        try:
            yield printed
        finally:
            os.dup2(kept, _STANDARD_ERROR)
            os.close(kept)


def loaded(game_string: str) -> tuple[Any, bool]:
    """Give the game, and whether OpenSpiel warns of known issues in it."""
    game_string = re.sub(r"\s*([(),=;])\s*", r"\1", game_string)
    game_string = _NAME.sub(lambda name: name[0].replace(name[1], _known(name[1])), game_string)
    try:
        with quietly() as printed:
            game = pyspiel.load_game(game_string)
            printed.seek(0)
            return game, b"known issues" in printed.read()
    except Exception as error:
        raise InputError(f"OpenSpiel cannot load {quoted(game_string)}: {said(error)}.") from None


def _known(name: str) -> str:
    if name not in pyspiel.registered_names():
        # Those that are written in Python register themselves on import.
        with quietly():
            importlib.import_module("open_spiel.python.games")
    if name == "python_hangman":
        logging.getLogger("absl").addFilter(_is_news)
    return one_of("OpenSpiel game", name, pyspiel.registered_names())


def _is_news(record: logging.LogRecord) -> bool:
    """Drop what python_hangman logs each time that a position is copied."""
    return "No word list file" not in record.getMessage()


def said(error: Exception) -> str:
    """Put OpenSpiel's complaint into words that can end a sentence."""
    text = re.sub(r"\S+\.(?:cc|h):\d+ ", "", one_line(str(error)))
    if text == "map::at":
        return "it lacks a parameter"
    return text[:300].removesuffix(".").replace(". ", "; ")
