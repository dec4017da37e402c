"""Game records as text: a header, the opening position, and a line a turn."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from nukes_lab._core.documents import checked_version, parse_json, stamp, without_comments
from nukes_lab._core.entry import entry_in, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES, PathLike, decoded, read_bytes, write_whole
from nukes_lab._core.policy import entry_for
from nukes_lab._core.record import GameRecord, position_of
from nukes_lab._core.wording import one_line, quoted

VERSION = 1
_HEADER = re.compile(r"nukes lab game record,?\s+version\s+([\d.]+).*", re.IGNORECASE)
_POSITION = re.compile(r"\s*position\s*:\s*(?=\{)", re.IGNORECASE)
# JSON's strings and braces, to find where a position ends: actions may have braces too.
_BRACES = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}]')
_TURN = re.compile(r"^\s*(?:\d+\s*\.\s*)?(?:(?:seat\s*(\d{1,9})|chance)\s*:)?", re.IGNORECASE)


def record_text(record: GameRecord) -> str:
    """A game as text, which `load_record` reads back."""
    if not isinstance(record, GameRecord):
        raise InputError(f"{quoted(record)} is not a game record: results.replay(n) gives one.")
    if (position := position_of(record)) is None:
        raise InputError(
            "This game does not say how it began: results.replay(n) gives one that does."
        )
    *turns, result = str(record).splitlines()
    head = [
        f"Nukes Lab game record, version {VERSION}",
        f"position: {json.dumps(position)}",
    ]
    return "\n".join([*head, *turns, f"result: {result}", ""])


def save_record(record: GameRecord, path: PathLike) -> Path:
    """Write a game as text, and return the path."""
    return write_whole(path, record_text(record))


def load_record(source: PathLike | bytes, *, setup: Any = None) -> GameRecord:
    """Read a game from a file, or from its text. Every action is checked against the rules.

    A record holds no code, so one of your own game needs that game as `setup`.
    """
    if not isinstance(source, str | bytes | os.PathLike):
        raise InputError(f"A game record comes from a path or text, not {quoted(source)}.")
    if isinstance(source, bytes) or (isinstance(source, str) and "\n" in source.strip()):
        return _parsed(source, setup)
    data = read_bytes(source)
    try:
        return _parsed(data, setup)
    except InputError as error:
        raise InputError(f"{one_line(str(source))}: {error}") from None


def _parsed(content: str | bytes, setup: Any) -> GameRecord:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any game.")
    text = decoded(content) if isinstance(content, bytes) else content
    text = unicodedata.normalize("NFKC", text).replace("\x1a", "").replace("\0", "")
    text = without_comments("\n".join(text.splitlines()))
    header = _HEADER.search(text)
    if header is None:
        raise InputError("It is not a game record, which starts 'Nukes Lab game record'.")
    checked_version(stamp("record", VERSION) | {"version": header[1]}, "record", VERSION)
    position = _POSITION.match(text, header.end())
    if position is None or (end := _closing(text, position.end())) is None:
        raise InputError("The record has no whole 'position:' after its first line.")
    document = parse_json(text[position.end() : end])
    entry = entry_in(document)
    setup = None if setup is None else resolve(setup)
    start = entry.position(document, setup)
    first = text.count("\n", 0, end) + 1
    actions = _actions(start, enumerate(text[end:].splitlines(), first))
    return GameRecord(start, actions, document if entry.takes_any_game else None, setup)


def _closing(text: str, start: int) -> int | None:
    """Give the place after the brace that closes the one at `start`."""
    depth = 0
    for found in _BRACES.finditer(text, start):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.end()
    return None


def _actions(game: Any, lines: Iterable[tuple[int, str]]) -> Iterator[Any]:
    """Yield the actions on the numbered lines, checking each, and at last the stated result."""
    last_line, last_seat = 0, None
    for number, line in lines:
        label, _, stated = line.lower().partition(":")
        if label.strip() == "result":
            if one_line(stated) == (reached := one_line(str(game.result or "unfinished")).lower()):
                return
            if (ended := _after(game, "end")) and str(ended.result) == one_line(stated):
                raise _unfinished(game, last_line)
            raise InputError(
                f"Line {number} says {quoted(stated.strip())}, but the actions end {reached!r}."
            )
        turn = _TURN.match(line)
        assert turn
        if turn[1]:
            seat = int(turn[1])
            # The next seat's actions might be legal for this one too, and make another game.
            if (
                last_line
                and getattr(game, "mid_turn", False)
                and not game.result
                and seat != game.to_move == last_seat
            ):
                raise _unfinished(game, last_line)
            last_seat = seat
        for typed in filter(str.strip, line[turn.end() :].split(";")):
            try:
                game = game.play(action := entry_for(game).action(game, typed))
            except InputError as error:
                may_start_turn = last_line != number or not turn[1]
                if last_line and may_start_turn and _after(game, "end", typed):
                    raise _unfinished(game, last_line) from None
                raise InputError(f"Line {number}: {error}") from None
            last_line = number
            yield action
    raise InputError("The record is cut off: its last line, 'result: ...', is missing.")


def _after(game: Any, *actions: str) -> Any:
    """Give the game after these actions, or None if one is illegal."""
    try:
        for action in actions:
            game = game.play(entry_for(game).action(game, action))
    except InputError:
        return None
    return game


def _unfinished(game: Any, line: int) -> InputError:
    legal = game.legal_actions()
    lack = "'end'" if "end" in legal else f"an action such as '{legal[0]}'"
    return InputError(f"Line {line}: the turn of seat {game.to_move} lacks {lack} to finish it.")
