"""Standard output and standard error, whose failures and warnings become sentences."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from typing import Any, TextIO

from nukes_lab._core.errors import InputWarning
from nukes_lab._core.files import explained
from nukes_lab._core.wording import one_line


class ReaderLeft(Exception):
    """The program that read our output has closed the pipe, as `head` does."""


class _Output:
    """Standard output, whose failures cannot be mistaken for those of another file."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._checked():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._checked():
            self._stream.flush()

    @contextlib.contextmanager
    def _checked(self) -> Iterator[None]:
        with explained("write to", "standard output"):
            try:
                yield
            except OSError as error:
                _discard(self._stream)
                if isinstance(error, BrokenPipeError):
                    raise ReaderLeft from None
                raise


def _discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, or Python would fail on it again as it exits."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


@contextlib.contextmanager
def checked_output() -> Iterator[None]:
    """Raise InputError or ReaderLeft if what is printed inside cannot be delivered."""
    if sys.stdout is None:
        yield
        return
    output: Any = _Output(sys.stdout)
    with contextlib.redirect_stdout(output):
        try:
            yield
        finally:
            output.flush()


def say(sentence: str) -> None:
    """Print a line on standard error, if that takes it."""
    try:
        print(one_line(sentence), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


@contextlib.contextmanager
def plain_warnings() -> Iterator[None]:
    """Print each InputWarning once, as its sentence alone."""
    show_other, said = warnings.showwarning, set()

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, InputWarning):
            show_other(message, category, *where, **more)
        elif str(message) not in said:
            said.add(str(message))
            say(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show
        yield
