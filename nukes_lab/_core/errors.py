"""The error for a user's mistake, and the checks that most often raise it."""

import difflib
from collections.abc import Collection
from numbers import Integral

from nukes_lab._core.wording import listed, quoted


class InputError(ValueError):
    """A mistake in what was passed in. The message is one sentence that names the cause."""


class InputWarning(UserWarning):
    """Input was taken, in a way that its owner should know of. The message is one sentence."""


def closest(value: object, choices: Collection[str]) -> str | None:
    return next(iter(difflib.get_close_matches(str(value).lower()[:100], list(choices))), None)


def unknown(what: str, value: object, choices: Collection[str]) -> InputError:
    close = closest(value, choices)
    advice = f"did you mean {close!r}?" if close else f"choose {listed(choices, 'or')}."
    return InputError(f"Unknown {what} {quoted(value)}: {advice}")


def one_of(what: str, value: object, choices: Collection[str]) -> str:
    """The choice that `value` names, whatever its case and its hyphens or underscores."""

    def plain(text: str) -> str:
        return text.strip().lower().replace("_", "-").replace(" ", "-")

    for choice in choices:
        if isinstance(value, str) and plain(value) == plain(choice):
            return choice
    raise unknown(what, value, choices)


def whole_number(what: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{what} must be a whole number {span}, not {quoted(value)}.")


def checked_seed(seed: object) -> int:
    return whole_number("The seed", seed, 0, 2**64 - 1)
