"""Game records as text: a header, the opening position, and a line a turn."""

import json
import os
import re
import unicodedata
from pathlib import Path

from nukes_lab._core.documents import checked_version, parse_json, stamp, without_comments
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES, PathLike, decoded, read_bytes, write_whole
from nukes_lab._core.record import GameRecord
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.nukes.engine.game import Game

VERSION = 1
_HEADER = re.compile(r"nukes lab game record,?\s+version\s+([\d.]+).*", re.IGNORECASE)
_POSITION = re.compile(r"\s*position\s*:\s*(\{.*\})", re.IGNORECASE | re.DOTALL)
_TURN = re.compile(r"^\s*(\d+\s*\.\s*)?(seat\s*\d+\s*:)?", re.IGNORECASE)


def record_text(record: GameRecord) -> str:
    """A game as text, which `load_record` reads back."""
    if not isinstance(record, GameRecord):
        raise InputError(f"{quoted(record)} is not a game record: results.replay(n) gives one.")
    *turns, result = str(record).splitlines()
    head = [
        f"Nukes Lab game record, version {VERSION}",
        f"position: {json.dumps(record.start.to_dict())}",
    ]
    return "\n".join([*head, *turns, f"result: {result}", ""])


def save_record(record: GameRecord, path: PathLike) -> Path:
    """Write a game as text, and return the path."""
    return write_whole(path, record_text(record))


def load_record(source: PathLike | bytes) -> GameRecord:
    """A game from a file, or from its text. Every action is checked against the rules."""
    if not isinstance(source, str | bytes | os.PathLike):
        raise InputError(f"A game record comes from a path or text, not {quoted(source)}.")
    if isinstance(source, bytes) or (isinstance(source, str) and "\n" in source.strip()):
        return _parsed(source)
    data = read_bytes(source)
    try:
        return _parsed(data)
    except InputError as error:
        raise InputError(f"{one_line(str(source))}: {error}") from None


def _parsed(content: str | bytes) -> GameRecord:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any game.")
    text = decoded(content) if isinstance(content, bytes) else content
    text = without_comments(
        "\n".join(unicodedata.normalize("NFKC", text).replace("\x1a", "").splitlines())
    )
    header = _HEADER.search(text)
    if header is None:
        raise InputError("It is not a game record, which starts 'Nukes Lab game record'.")
    checked_version(stamp("record", VERSION) | {"version": header[1]}, "record", VERSION)
    position = _POSITION.match(text, header.end())
    if position is None:
        raise InputError("The record has no whole 'position:' after its first line.")
    start = game = Game.from_dict(parse_json(position[1]))
    actions: list[str] = []
    first = text.count("\n", 0, position.end()) + 1
    for number, line in enumerate(text[position.end() :].splitlines(), start=first):
        label, _, stated = line.lower().partition(":")
        if label.strip() == "result":
            if one_line(stated) != (reached := str(game.result or "unfinished")):
                raise InputError(
                    f"Line {number} says {quoted(stated.strip())}, but the actions end {reached!r}."
                )
            return GameRecord(start, actions)
        try:
            for action in filter(str.strip, _TURN.sub("", line).split(";")):
                game = game.play(action)
                actions.append(action)
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    raise InputError("The record is cut off: its last line, 'result: ...', is missing.")
