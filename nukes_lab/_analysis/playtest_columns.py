"""The header of a club's spreadsheet: which column holds what."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import CARDINALS, counted, folded, listed, one_line, quoted

MOST_SEATS = 12
# Of two headings in one header, the one in the earlier group is taken and the other is an extra.
_HEADINGS = {
    "board": ("board|board name|board played", "map|map name|layout", "setup|set up|scenario"),
    "first": (
        "first|first player|starter|who started|who starts|started by|start(ing)? player"
        "|(who )?(went|goes|moved|moves|played|plays) first"
        "|first (mover|to (move|play))|1st player",
        "started|starts|first (move|turn)",
        "start|opener",
    ),
    "winner": ("winner|who won|won by|winner name|winning player|victor", "won", "result|outcome"),
    "date": ("date|date played|played on", "datum|when|day"),
}
_PLAYER = re.compile(rf"(player|p|seat) ?(\d\d?|\b[a-l]|{'|'.join(CARDINALS[1:])})(?: name)?")
_NEEDED = "a header with the columns 'player 1', 'player 2' and 'winner'"


class Columns(NamedTuple):
    """The places of the players' columns by seat, of the known ones by name, and all headings."""

    players: list[int]
    known: dict[str, int]
    headings: list[str]


def _key(cell: Any) -> str:
    """Give a heading without its case, punctuation or remark in brackets."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", folded(str(cell)[:100]))))


def _players(keys: Sequence[str]) -> list[tuple[int, int]]:
    """Give the number and the place of each player's column."""
    found = [(one, place) for place, key in enumerate(keys) if (one := _PLAYER.fullmatch(key))]
    word = min((one[1] for one, _ in found), key=("player", "p", "seat").index, default="")

    def number(text: str) -> int:
        if text.isdecimal():
            return int(text)
        return CARDINALS.index(text) if text in CARDINALS else ord(text) - ord("a") + 1

    return sorted((number(one[2]), place) for one, place in found if one[1] == word)


def _places(name: str, keys: Sequence[str]) -> list[int]:
    groups = (
        [place for place, key in enumerate(keys) if re.fullmatch(group, key)]
        for group in _HEADINGS[name]
    )
    return next(filter(None, groups), [])


def is_header(cells: Sequence[Any]) -> bool:
    if len(cells) < 3 or not re.search("(?i)w[io]n|victor|result|outcome", str(cells)):
        return False
    keys = [*map(_key, cells)]
    return len(_players(keys)) > 1 and bool(_places("winner", keys))


def lack_in(cells: Sequence[Any]) -> str | None:
    """Say what a row lacks to be a header, if it is nearly one."""
    keys = [*map(_key, cells)]
    if len(_players(keys)) > 1:
        return "a column 'winner'"
    if _places("winner", keys) and (_places("board", keys) or _places("first", keys)):
        return "the columns 'player 1' and 'player 2'"
    return None


def no_header() -> InputError:
    return InputError(f"No row is {_NEEDED}.")


def columns_in(cells: Sequence[Any]) -> Columns:
    keys, headings = [*map(_key, cells)], [one_line(str(cell)) for cell in cells]
    numbers, players = zip(*_players(keys), strict=True)
    if numbers not in (tuple(range(len(numbers))), tuple(range(1, len(numbers) + 1))):
        names = listed(quoted(headings[place]) for place in players)
        raise InputError(f"The players' columns must count 1, 2, 3 and so on, unlike {names}.")
    if len(players) > MOST_SEATS:
        raise InputError(
            f"There are {counted(len(players), 'seat')}, and {MOST_SEATS} is the limit."
        )
    known: dict[str, int] = {}
    for name in _HEADINGS:
        places = _places(name, keys)
        if len(places) > 1 and name != "date":
            names = listed(quoted(headings[place]) for place in places)
            raise InputError(f"The columns {names} could each be '{name}': rename all but one.")
        known |= {name: places[0]} if places else {}
    return Columns(list(players), known, headings)
