"""Arguments that take one thing or several."""

from collections.abc import Iterable, Mapping
from typing import Any


def is_single(given: object) -> bool:
    """Say whether it is one thing, where a list of such things would do as well."""
    return isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable)


def as_list(given: Any) -> list[Any]:
    return [given] if is_single(given) else list(given)
