"""Game records as text: a heading, and a line a turn."""

import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES, PathLike, as_path, decoded, read_bytes, write_whole
from nukes_lab._core.game import CHANCE, notation
from nukes_lab._core.record import GameRecord, position_of
from nukes_lab._core.record_heading import VERSION, read_heading
from nukes_lab._core.record_turns import read_turns
from nukes_lab._core.wording import one_line, quoted


def record_text(record: GameRecord) -> str:
    """A game as text, which `load_record` reads back without any other file."""
    if not isinstance(record, GameRecord):
        raise InputError(f"{quoted(record)} is not a game record: results.replay(n) gives one.")
    if (position := position_of(record)) is None:
        raise InputError(
            "This game does not say how it began: results.replay(n) gives one that does."
        )
    version = VERSION if any(record.names) or record.comments or record.resigned else 1
    lines = [f"Nukes Lab game record, version {version}", f"position: {json.dumps(position)}"]
    if any(record.names):
        lines.append(f"players: {json.dumps(record.names, ensure_ascii=False)}")
    lines += _turn_lines(record)
    lines += [f"seat {seat} resigns" for seat in record.resigned]
    return "\n".join([*lines, f"result: {one_line(str(record.result or 'unfinished'))}", ""])


def _turn_lines(record: GameRecord) -> Iterator[str]:
    """Yield a line a turn, broken where a comment falls. No action can be taken for a comment."""

    def comment(place: int) -> list[str]:
        return [f"# {line}" for line in record.comments.get(place, "").splitlines()]

    yield from comment(0)
    played = 0
    for number, (seat, actions) in enumerate(record.turns(), start=1):
        label = f"{number:3}. {seat if seat == CHANCE else f'seat {seat}'}: "
        last = played + len(actions)
        breaks = [place for place in range(played + 1, last) if place in record.comments]
        for begin, end in itertools.pairwise([played, *breaks, last]):
            yield label + "; ".join(map(notation, record[begin:end]))
            yield from comment(end)
        played = last


def save_record(record: GameRecord, path: PathLike) -> Path:
    """Write a game as text, and return the path."""
    return write_whole(path, record_text(record))


def load_record(source: PathLike | bytes, *, setup: Any = None) -> GameRecord:
    """Read a saved or typed game from a file, or from its text, and check every action.

    A record runs no code, so one of your own game needs that game as `setup`.
    """
    if not isinstance(source, str | bytes | os.PathLike):
        raise InputError(f"A game record comes from a path or text, not {quoted(source)}.")
    if isinstance(source, bytes) or (
        isinstance(source, str) and re.search("[\r\n]", source.strip())
    ):
        return _parsed(source, setup, Path())
    data = read_bytes(source)
    try:
        return _parsed(data, setup, as_path(source).parent)
    except InputError as error:
        raise InputError(f"{one_line(str(source))}: {error}") from None


def _parsed(content: str | bytes, setup: Any, folder: Path) -> GameRecord:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any game.")
    text = decoded(content) if isinstance(content, bytes) else content
    text = re.sub("[\0\x1a\ufeff\u200b]", "", text)
    lines = re.sub(r"[^\S\n]", " ", "\n".join(text.splitlines())).split("\n")
    heading, turns = read_heading(lines, None if setup is None else resolve(setup), folder)
    return read_turns(heading, turns)
