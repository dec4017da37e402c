"""What the two kinds of .map file share: sections of lines that list places and neighbours."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, folded, listed, quoted
from nukes_lab._games.risk_legacy.board.board import Board, guess
from nukes_lab._games.risk_legacy.board.components import MOST_TERRITORIES
from nukes_lab._games.risk_legacy.board.fields import MOST_COUNT, as_name, shown
from nukes_lab._games.risk_legacy.board.validation import in_pieces, one_way_borders
from nukes_lab._games.risk_legacy.formats.recognising import HEADING

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(\.0*)?")
_NUMBER = re.compile(r"[+-]?[0-9]{1,8}(\.[0-9]*)?")


class Line(NamedTuple):
    number: int
    text: str


def sections(text: str) -> dict[str, list[Line]]:
    """Give the lines under each heading, by its name in lower case. Those before any are ""'s."""
    found: dict[str, list[Line]] = {"": (lines := [])}
    for number, raw in enumerate(text.split("\n"), start=1):
        if heading := HEADING.match(line := raw.strip()):
            lines = found.setdefault(heading[1].lower(), [])
        elif line.strip(",") and not line.startswith(";"):
            lines.append(Line(number, line))
    return found


def section(found: Mapping[str, list[Line]], name: str) -> list[Line]:
    if name.lower() not in found:
        raise InputError(f"The map has no [{name}] section.")
    return found[name.lower()]


@contextlib.contextmanager
def blaming(line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Line {line.number}: {error}") from None


def whole(what: str, text: str) -> int:
    if not _WHOLE.fullmatch(text.strip()):
        raise InputError(f"{what} must be a whole number, not {quoted(text.strip())}.")
    return int(float(text))


def key(name: str) -> str:
    """Give what is the same in all spellings of a name."""
    return folded(shown(name))


@dataclass
class Listing:
    """A map as its lines are read. Names are matched whatever their case."""

    bonuses: dict[str, int] = field(default_factory=dict)
    continent_of: dict[str, str] = field(default_factory=dict)
    positions: dict[str, tuple[float, float]] = field(default_factory=dict)
    leads: set[tuple[str, str]] = field(default_factory=set)
    _spellings: dict[tuple[str, str], str] = field(default_factory=dict)

    def add_continent(self, name: str, bonus: str) -> str:
        name = self._defined("continent", name)
        self.bonuses[name] = whole(f"The bonus of {shown(name)}", bonus)
        if abs(self.bonuses[name]) > MOST_COUNT:
            raise InputError(f"The bonus of {shown(name)} is beyond {MOST_COUNT}.")
        return name

    def add_territory(self, name: str, continent: str, x: str, y: str) -> str:
        name = self._defined("territory", name)
        if len(self.continent_of) == MOST_TERRITORIES:
            raise InputError(f"A map has at most {MOST_TERRITORIES} territories, and this is more.")
        if not (_NUMBER.fullmatch(x) and _NUMBER.fullmatch(y)):
            raise InputError(
                f"The x and y of {shown(name)} must be numbers, not {quoted(x)} and {quoted(y)}."
            )
        self.continent_of[name] = self.known("continent", continent)
        self.positions[name] = (float(x), float(y))
        return name

    def _defined(self, what: str, text: str) -> str:
        name = as_name(text)
        if (what, key(name)) in self._spellings:
            raise InputError(f"The {what} {quoted(shown(name))} is defined twice.")
        return self._spellings.setdefault((what, key(name)), name)

    def known(self, what: str, text: str) -> str:
        if (what, key(text)) not in self._spellings:
            names = [shown(name) for (kind, _), name in self._spellings.items() if kind == what]
            word = "neighbour" if what == "territory" else what
            raise InputError(f"Unknown {word} {guess(text, names)}.")
        return self._spellings[what, key(text)]

    def finished(self) -> tuple[Board, list[str]]:
        """Give the board, and notices of what was dropped."""
        members: dict[str, list[str]] = {name: [] for name in self.bonuses}
        for territory, continent in self.continent_of.items():
            members[continent].append(territory)
        leads = {(start, end) for start, end in self.leads if start != end}
        board = Board.from_dict(
            {
                "continents": {
                    name: {"bonus": self.bonuses[name], "territories": territories}
                    for name, territories in members.items()
                    if territories
                },
                "borders": [pair for pair in leads if pair[::-1] in leads],
                "one_way": [pair for pair in leads if pair[::-1] not in leads],
                "positions": self.positions,
            }
        )
        notices = []
        if loops := sorted(shown(start) for start, _ in self.leads - leads):
            notices.append(f"A border with itself was dropped from {listed(loops)}.")
        if empty := [shown(name) for name, territories in members.items() if not territories]:
            dropped = counted(len(empty), "continent")
            notices.append(f"Dropped {dropped} with no territories: {listed(empty[:20])}.")
        return board, notices


def doubts(board: Board, one_way_is_meant: bool) -> list[str]:
    """Give the notices on what a .map file may hold by a slip."""
    offer = "" if one_way_is_meant else " If that is a slip, open the map with two_way=True."
    return [*(f"{one}{offer}" for one in one_way_borders(board)), *map(str, in_pieces(board))]


def losses(board: Board) -> list[str]:
    """Say what a .map file cannot hold."""
    bare = Board.from_dict({"continents": board.continents, "borders": board.borders})
    plain = bare.replace(one_way=board.one_way, sea=board.sea, positions=board.positions)
    lost = ["which borders cross water"] * bool(board.sea)
    lost += ["the marks and records of a campaign"] * (plain != board)
    return [f"A .map file leaves out {listed(lost)}: JSON holds everything."] * bool(lost)


def insist_on_distinct(names: Mapping[str, str]) -> None:
    """Refuse names that would be read back as one, given as each is to be written."""
    seen: dict[str, str] = {}
    for name, written in names.items():
        if (other := seen.setdefault(key(written), name)) != name:
            pair = f"{quoted(shown(other))} and {quoted(shown(name))}"
            raise InputError(f"A .map file cannot tell {pair} apart: rename one.")
