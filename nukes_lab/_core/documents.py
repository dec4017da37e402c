"""What all our JSON documents share: strict parsing, and a format name and version."""

import itertools
import json
import re
from collections.abc import Mapping
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted

# The deepest real file has five levels.
MOST_DEPTH = 32
# Strings come first, so that what is inside them is left alone.
_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[\]}])')
_COMMENT_LINE = re.compile(r"^[ \t]*+(?://|#).*", re.MULTILINE)


def without_comments(text: str) -> str:
    return _COMMENT_LINE.sub("", text)


def parse_json(text: str) -> Any:
    """JSON as people edit it by hand: a trailing comma or a comment line does no harm."""
    text = _TRAILING_COMMA.sub(lambda found: found[1] or " ", without_comments(text))
    brackets = re.findall(r"[\[\]{}]", _TRAILING_COMMA.sub("", text))
    if max(itertools.accumulate(1 if b in "[{" else -1 for b in brackets), default=0) > MOST_DEPTH:
        raise InputError(f"The JSON is nested too deeply: {MOST_DEPTH} levels is the limit.")
    try:
        return json.loads(text, object_pairs_hook=_without_contradictions)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InputError(f"The JSON is cut off at line {error.lineno}.") from None
        raise InputError(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: "
            f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}."
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("The JSON holds a number of thousands of digits.") from None


def _without_contradictions(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if entries.setdefault(key, value) is not value and entries[key] != value:
            raise InputError(
                f"{quoted(key)} is given twice, as {quoted(entries[key])} and as {quoted(value)}."
            )
    return entries


def to_json(document: Mapping[str, Any]) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def stamp(kind: str, version: int) -> dict[str, Any]:
    return {"format": f"nukes-lab-{kind}", "version": version}


def checked_version(document: object, kind: str, newest: int) -> int:
    """The version of one of our documents, refusing another kind or a later release's."""
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(document, dict) or found != f"nukes-lab-{kind}":
        raise InputError(f"Its format is {quoted(found)}, not 'nukes-lab-{kind}'.")
    version = document.get("version")
    if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(version)):
        raise InputError(f"Its version must be a whole number from 1, not {quoted(version)}.")
    version = int(float(str(version)))
    if version > newest:
        raise InputError(
            f"It is in version {version} of the {kind} format and this Nukes Lab reads up to "
            f"{newest}: upgrade Nukes Lab."
        )
    return version
