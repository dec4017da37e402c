"""Our own JSON form of a board, which carries everything."""

import json
from collections.abc import Mapping
from typing import Any

from nukes_lab._core.documents import checked_version, stamp
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.board.board import GAME, Board
from nukes_lab._games.risk_legacy.formats.map_file import MapFile

KIND, VERSION = "risk-board", 1
_TEXTS = ("name", "notes", "credit")
_TABLE = ("seats", "players", "campaign")


def to_document(file: MapFile) -> dict[str, Any]:
    rules = {name: value for name, value in file.options.items() if name not in _TABLE}
    return {
        **stamp(KIND, VERSION),
        "game": GAME,
        **{key: getattr(file, key) for key in _TEXTS},
        **{key: file.options[key] for key in _TABLE if key in file.options},
        **({"rules": rules} if rules else {}),
        **file.board.to_dict(),
    }


def write(file: MapFile) -> str:
    """Write a line for each border, territory and faction, so that people can edit them."""

    def plain(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def spread(value: Any) -> str:
        if value and isinstance(value, dict):
            items, ends = [f"{plain(key)}: {plain(item)}" for key, item in value.items()], "{}"
        elif value and isinstance(value, list) and isinstance(value[0], list):
            items, ends = list(map(plain, value)), "[]"
        else:
            return plain(value)
        return ends[0] + ",".join(f"\n    {item}" for item in items) + f"\n  {ends[1]}"

    entries = (f"  {plain(key)}: {spread(value)}" for key, value in to_document(file).items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def from_document(document: object, name: str = "") -> MapFile:
    """Read our own file, a bare board, or the board and table of a position."""
    if not isinstance(document, dict):
        raise InputError(f"A board must be keys with values, not {quoted(document)}.")
    if "format" in document or "version" in document:
        checked_version(stamp(KIND, VERSION) | document, KIND, VERSION)
    rest = {k: v for k, v in document.items() if k not in ("format", "version") and v is not None}
    texts = {key: _text(key, rest.pop(key, "")) for key in _TEXTS}
    options = {key: rest.pop(key) for key in _TABLE if key in rest}
    if not isinstance(rules := rest.pop("rules", {}), Mapping):
        raise InputError(f"The 'rules' must be names with values, not {quoted(rules)}.")
    if isinstance(seats := options.get("seats"), list):
        options["players"] = [one.get("player") if isinstance(one, dict) else one for one in seats]
        del options["seats"]
    if "board" in rest:
        one_of("game", rest.get("game", GAME), [GAME])
        if rest.get("phase", "setup") not in ("setup", "over"):
            raise InputError("This is a game under way, not a set-up: open it with Game.from_dict.")
    board = Board.from_dict(rest.get("board", rest))
    return MapFile(
        board, texts["name"] or name, texts["notes"], texts["credit"], {**rules, **options}
    )


def _text(key: str, value: object) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(f"The board's {key!r} must be text, not {quoted(value)}.")
    return str(value)
