"""A scenario's file: the rules' own notation, with a format and a version."""

import itertools
import json
from typing import Any

from nukes_lab._core.documents import checked_version, stamp
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.scenario import STATE_KEYS, Scenario

KIND, VERSION = "steampunk-scenario", 1
_LINE = 110


def to_document(scenario: Scenario) -> dict[str, Any]:
    return stamp(KIND, VERSION) | scenario.to_dict()


def from_document(document: object) -> Scenario:
    """Read our own file or a bare scenario, whose armies may break the building rules."""
    if not isinstance(document, dict):
        raise InputError(f"A scenario must be keys with values, not {quoted(document)}.")
    if "format" in document or "version" in document:
        checked_version(stamp(KIND, VERSION) | document, KIND, VERSION)
    state = {key: document.get(key) for key in STATE_KEYS}
    is_begun = state["phase"] in ("orders", "over") or state["turn"] not in (None, 1)
    is_painted = isinstance(state["designs"], list) and any(state["designs"])
    if is_begun or is_painted or state["units"] or state["markers"]:
        raise InputError("This is a battle under way, not a scenario: open it with Game.from_dict.")
    bare = {key: value for key, value in document.items() if key not in ("format", "version")}
    return Scenario.from_dict(bare, strict=False)


def write(scenario: Scenario) -> str:
    """Write a line for each row of hexes, and for all else that fits one, for editing by hand."""
    lines = []
    for key, value in to_document(scenario).items():
        if key == "terrain":
            rows = itertools.groupby(value.items(), lambda entry: entry[0].partition(",")[2])
            text = "{" + ",".join(f"\n    {_flat(dict(row))[1:-1]}" for _, row in rows) + "\n  }"
        else:
            text = _spread(value, 1, len(key))
        lines.append(f"  {_flat(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _flat(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _spread(value: Any, depth: int, used: int) -> str:
    flat, indent = _flat(value), "  " * depth
    if not isinstance(value, dict | list) or len(indent) + used + len(flat) <= _LINE:
        return flat
    if isinstance(value, dict):
        items = [f"{_flat(k)}: {_spread(item, depth + 1, len(k))}" for k, item in value.items()]
    elif all(isinstance(item, str) for item in value):
        return flat
    else:
        items = [_spread(item, depth + 1, 0) for item in value]
    inside = ",".join(f"\n{indent}  {item}" for item in items)
    return f"{flat[0]}{inside}\n{indent}{flat[-1]}"
