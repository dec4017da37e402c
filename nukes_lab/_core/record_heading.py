"""What a record says before its first turn: where the game starts, and who plays."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nukes_lab._core.documents import checked_version, parse_json, stamp, without_comments
from nukes_lab._core.entry import entry_in
from nukes_lab._core.errors import InputError, closest, unknown
from nukes_lab._core.game import CHANCE
from nukes_lab._core.named_setups import QUOTES, stored_setup
from nukes_lab._core.policy import entry_for
from nukes_lab._core.record import GameRecord, setup_of
from nukes_lab._core.record_lines import (
    COMMENT_LINE,
    Line,
    in_line,
    label_of,
    seat_named,
    turn_number,
)
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import counted, folded, quoted

VERSION = 2
_HEADER = re.compile(r"nukes lab game record(?:,? +version +([\d.]+))?", re.IGNORECASE)
_FIELD = re.compile(r" *+([^\W\d][\w -]{0,30}?) *+[:\uff1a] *+(.*)")
_KEYS = {
    **dict.fromkeys(("board", "layout", "map", "setup", "set-up", "game"), "board"),
    **dict.fromkeys(("rules", "options"), "rules"),
    **dict.fromkeys(("first", "starts", "started", "starter", "first player"), "first"),
    **dict.fromkeys(("players", "names"), "players"),
    **dict.fromkeys(("result", "winner"), "result"),
    **{key: key for key in ("position", "edition")},
}
_REMARKS = ("date", "event", "place", "site", "title", "note", "notes", "comment")
_PLAYER = re.compile(r"player ?([1-9]\d?)")
_RULE = re.compile(r"(?<![\w-])([^\W\d][\w-]*+) *+=")
# JSON's strings and braces, to find where a position ends: actions may have braces too.
_BRACES = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}]')


@dataclass(frozen=True)
class Heading:
    # A record of no actions.
    opening: GameRecord
    names: tuple[str, ...]
    comments: list[str]
    result: Line | None
    # The format's version if Nukes Lab wrote the record, and None if it was typed.
    saved: int | None


def read_heading(
    lines: Sequence[str], setup: ResolvedSetup | None, folder: Path
) -> tuple[Heading, list[Line]]:
    """Read the heading, and give the lines that follow it. Boards are looked for in `folder`."""
    version, rest = _after_header(lines)
    fields, comments, turns = _fields(rest, has_title=version is None, needs_start=setup is None)
    names = _names(fields)
    if "position" in fields:
        opening = _from_position(fields, setup)
    elif "board" in fields or setup:
        opening = _from_setup(_setup(fields, setup, folder), fields, names, turns)
    else:
        raise InputError(
            "The record has no 'board:' or 'position:' before its first turn."
            if version or fields
            else "It is not a game record, which starts 'Nukes Lab game record' or 'board:'."
        )
    if names:
        _check_names(names, opening, fields)
    saved = version if "position" in fields else None
    return Heading(opening, names, comments, fields.get("result"), saved), turns


def seats_of(opening: GameRecord) -> int:
    start = opening.start
    return max(entry_for(start).seats_left(start, setup_of(opening))) + 1


def _after_header(lines: Sequence[str]) -> tuple[int | None, list[Line]]:
    numbered = [Line(number, text) for number, text in enumerate(lines, 1) if text.strip()]
    for place, line in enumerate(numbered):
        if not COMMENT_LINE.match(line.text) and (header := _HEADER.search(line.text)):
            version = {"version": header[1] or VERSION}
            above = [line for line in numbered[:place] if COMMENT_LINE.match(line.text)]
            rest = above + numbered[place + 1 :]
            return checked_version(stamp("record", VERSION) | version, "record", VERSION), rest
    return None, numbered


def _fields(
    lines: list[Line], has_title: bool, needs_start: bool
) -> tuple[dict[str, Line], list[str], list[Line]]:
    """Give the heading's values by their keys, its comments, and the lines after it."""
    fields: dict[str, Line] = {}
    comments: list[str] = []
    place = 0
    while place < len(lines):
        number, text = lines[place]
        found = _FIELD.fullmatch(text)
        word = folded(found[1]) if found else ""
        key = _KEYS.get(word)
        if (player := _PLAYER.fullmatch(word)) and "players" not in fields:
            is_name = found and not re.search(r"\d,|;", found[2])
            key = f"player {player[1]}" if is_name else None
            key = None if key in fields else key
        if comment := COMMENT_LINE.match(text):
            comments.append(comment[1])
        elif word in _REMARKS:
            comments.append(text)
        elif found and key:
            value = found[2]
            if key == "position":
                value, place = _position(lines, place, value)
            elif key != "players" or not value.startswith("["):
                value, _, remark = value.partition(" # ")
                comments.append(remark)
            if key == "rules" and key in fields:
                value = f"{fields[key].text} {value}"
            elif key in fields:
                raise InputError(f"Line {number}: '{key}:' is given a second time.")
            fields[key] = Line(number, value.strip())
        elif found and closest(word, _KEYS) and label_of(text, _names(fields))[0] is None:
            with in_line(number):
                raise unknown("heading", found[1], _KEYS)
        elif (
            has_title and not fields and (needs_start or _names_start(lines[place + 1 : place + 9]))
        ):
            comments.append(text)
        else:
            break
        place += 1
    return fields, comments, lines[place:]


def _names_start(lines: Sequence[Line]) -> bool:
    """Say whether a heading is still to come in these lines."""
    fields = (_FIELD.fullmatch(line.text) for line in lines)
    return any(found and _KEYS.get(folded(found[1]), "result") != "result" for found in fields)


def _position(lines: list[Line], place: int, opened: str) -> tuple[str, int]:
    """Give the JSON that starts on a line, and the place of the line on which it ends."""
    text = without_comments("\n".join([opened, *(line.text for line in lines[place + 1 :])]))
    depth = 0
    for found in _BRACES.finditer(text) if text.lstrip().startswith("{") else ():
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            last = place + text.count("\n", 0, found.end())
            if after := text[found.end() :].partition("\n")[0].strip():
                lines.insert(last + 1, Line(lines[last].number, after))
            return unicodedata.normalize("NFKC", text[: found.end()]), last
    raise InputError(f"Line {lines[place].number}: the record has no whole 'position:'.")


def _names(fields: dict[str, Line]) -> tuple[str, ...]:
    if "players" not in fields:
        own = {int(key[7:]): line.text for key, line in fields.items() if _PLAYER.fullmatch(key)}
        return tuple(own.get(player + 1, "") for player in range(max(own, default=0)))
    number, text = fields["players"]
    with in_line(number):
        if text.startswith('["'):
            return tuple(map(str, parse_json(text)))
    for between in (";", r" (?:vs?\.?|versus|against) ", ", and |,", " (?:and|&|-) "):
        if len(names := re.split(between, text.rstrip(",;"), flags=re.IGNORECASE)) > 1:
            break
    if len(names) > 1 and between == ", and |,":
        names[-1:] = names[-1].split(" and ")
    return tuple(name.strip(QUOTES) for name in names) if text else ()


def _check_names(names: Sequence[str], opening: GameRecord, fields: dict[str, Line]) -> None:
    seats = seats_of(opening)
    for key, (number, text) in fields.items():
        if key == "players" and len(names) != seats:
            raise InputError(
                f"Line {number} names {counted(len(names), 'player')}, "
                f"but the game has {counted(seats, 'seat')}."
            )
        if _PLAYER.fullmatch(key) and (len(names) > seats or _is_action(opening.start, text)):
            raise InputError(
                f"Line {number}: name the {counted(seats, 'player')} as 'players: ..., ...', "
                "and number the turns."
            )


def _is_action(game: Any, text: str) -> bool:
    try:
        entry_for(game).typed_action(game, text)
    except InputError:
        return False
    return game.to_move != CHANCE


def _from_position(fields: dict[str, Line], setup: ResolvedSetup | None) -> GameRecord:
    for key in ("board", "rules", "edition", "first"):
        if key in fields:
            raise InputError(
                f"Line {fields[key].number}: a 'position:' holds its own board, rules and starter, "
                f"so leave out either it or '{key}:'."
            )
    document = parse_json(fields["position"].text)
    entry = entry_in(document)
    start = entry.stored_position(document, setup)
    return GameRecord(start, (), document if entry.takes_any_game else None, setup)


def _setup(fields: dict[str, Line], given: ResolvedSetup | None, folder: Path) -> ResolvedSetup:
    if "board" in fields:
        with in_line(fields["board"].number):
            given = stored_setup(fields["board"].text, folder, given)
    assert given
    if "edition" in fields:
        with in_line(fields["edition"].number):
            given = given.with_rules(edition=fields["edition"].text)
    if "rules" in fields:
        with in_line(fields["rules"].number):
            given = given.with_rules(dict(_rules(fields["rules"].text)))
    return given


def _rules(text: str) -> Iterator[tuple[str, str]]:
    if folded(text) in ("", "none", "default"):
        return
    before, *parts = _RULE.split(unicodedata.normalize("NFKC", text))
    if before.strip():
        raise InputError(f"Rules are written like hostages=10, not {quoted(before.strip())}.")
    seen: dict[str, str] = {}
    for name, typed in zip(parts[::2], parts[1::2], strict=True):
        value = re.sub(" *, *", ",", typed.strip(" ,;"))
        if seen.setdefault(name.lower(), value) != value:
            raise InputError(f"The rule {quoted(name)} is given two different values.")
        yield name, value


def _from_setup(
    setup: ResolvedSetup, fields: dict[str, Line], names: Sequence[str], turns: list[Line]
) -> GameRecord:
    """Start with the seat that the heading names, or else the first turn's label."""
    seat: int | None = None
    start = setup.start(setup.checked_first(None))
    if "first" in fields:
        number, text = fields["first"]
        with in_line(number):
            word = f"seat {text}" if text.isdecimal() and text not in names else text
            seat = seat_named(word.strip(QUOTES), names, setup.seats)
    elif turns and start.to_move != CHANCE:
        number, text = turns[0]
        label = label_of(turn_number(text)[1], names)[0]
        seat = label if isinstance(label, int) and 0 <= label < setup.seats else None
    if seat is not None and seat != start.to_move:
        with in_line(number):
            if setup.checked_first(seat) is None:
                raise InputError(f"{setup.name} decides for itself who starts.")
            return setup.record(setup.start(seat), (), seat)
    return setup.record(start, (), None)
