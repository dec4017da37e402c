"""A club's spreadsheet as a table with a row a game."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from nukes_lab._analysis.playtest_columns import Columns, columns_in, is_header, lack_in, no_header
from nukes_lab._core.errors import InputError, closest
from nukes_lab._core.spreadsheets import MOST_ROWS, Sheet, sheets_in
from nukes_lab._core.wording import folded, listed, one_line, quoted

MOST_PEOPLE, MOST_BOARDS = 500, 100
_DRAW = re.compile(r"(a )?(draw|tie)|drawn|tied|stalemate|remis|unentschieden|(match )?nul|empate")
_UNFINISHED = re.compile("unfinished|not finished|abandoned|unplayed|not played|cancell?ed")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|count|average)\b.*")
_NO_NAME = re.compile(r"[-\u2013\u2014/.]*|n/?a|\(?(none|empty)\)?")
_NUMBER = re.compile(r"[-+]?[\d.,: ]+%?|=.*|#.*")
_DITTO = ("", '"', "\u201d", "''", "ditto", "same")
_DAY_FORMATS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d"),
    *("%d %B %Y", "%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%b %d, %Y"),
)
_OURS = re.compile(r"board|first|winner|seats|sheet|row|date|player \d+")
_MOST_LISTED = 6


class Reading(NamedTuple):
    """The games, what stood above the first header, and a sentence on each thing assumed."""

    games: pd.DataFrame
    title: str
    notices: tuple[str, ...]


class _Game(NamedTuple):
    board: str
    first: int | None
    winner: int | None
    players: tuple[str, ...]
    sheet: str
    row: int
    extras: dict[str, Any]


def read_games(data: bytes, name: str) -> Reading:
    """Read every sheet that has a header. `name` is the board of games that name none."""
    sheets, games, notices = sheets_in(data, is_header), [], []
    title: list[str] = []
    seen: dict[tuple[Any, ...], str] = {}
    lacks = []
    for sheet in sheets:
        where = f"sheet {quoted(sheet.title)}" if len(sheets) > 1 else ""
        top = next((number for number, cells in sheet.rows.items() if is_header(cells)), None)
        if top is None:
            near = ((number, lack_in(cells)) for number, cells in [*sheet.rows.items()][:50])
            lacks += [f"{_rows([n], where)} lacks {lack}" for n, lack in near if lack][:1]
        elif sheet.is_hidden:
            notices.append(f"The {where} is hidden, so its games are left out.")
        else:
            found = _games_in(sheet, top, where, sheet.title if where else name, notices)
            above = (cell for n, cells in sheet.rows.items() if n < top for cell in cells)
            title = title or [*dict.fromkeys(one_line(str(cell)) for cell in above)]
            same = seen.setdefault(tuple((*g[:4], g.extras.get("date")) for g in found), where)
            if same != where and len(found) > 2:
                notices.append(f"The {where} repeats {same}: delete one, if it is only a copy.")
            games += found
        if len(games) > MOST_ROWS:
            raise InputError(f"It has over {MOST_ROWS:,} games, which is the limit.")
    if not games:
        if seen or notices:
            raise InputError(" ".join(["It has a header, but no games.", *notices]))
        raise InputError(f"{lacks[0]}.") if lacks else no_header()
    notices += [f"{lack}, so that sheet is left out." for lack in lacks]
    return Reading(_frame(games), one_line(" ".join(title))[:200], tuple(notices))


def _rows(numbers: Sequence[int], where: str) -> str:
    more = len(numbers) - _MOST_LISTED
    named = listed([*numbers[:_MOST_LISTED], *[f"{more:,} more"] * (more > 0)])
    return f"Row{'s' * (len(numbers) > 1)} {named}{f' of {where}' * bool(where)}"


def _games_in(sheet: Sheet, top: int, where: str, board: str, notices: list[str]) -> list[_Game]:
    games: list[_Game] = []
    assumed: dict[str, list[int]] = defaultdict(list)
    columns, above = Columns([], {}, []), ""
    for number, cells in sheet.rows.items():
        if number < top:
            continue
        try:
            if is_header(cells):
                columns, above = columns_in(cells), ""
                continue
            row = _Row(cells, columns)
            if not row.is_game:
                if any(map(_is_name, row.players)) and not row.is_total and not row.is_banner:
                    assumed["left out, as no game stands there"].append(number)
                continue
            if row.is_unfinished:
                assumed["left out, as unfinished"].append(number)
                above = row.text("board") or above
                continue
            row.check_seats()
            winner, first = row.winner(), row.first()
            if "board" not in columns.known:
                above = board
                assumed[f"no column names the board, so it is called {quoted(board)}"].append(
                    number
                )
            elif folded(row.text("board")) not in _DITTO:
                above = row.text("board")
            elif above:
                assumed["the board is not named, so that of the row above is taken"].append(number)
            else:
                raise InputError("The board is not named.")
        except InputError as error:
            raise InputError(f"{_rows([number], where)}: {error}") from None
        if first is None:
            assumed["nothing says who started, which a column 'first' would"].append(number)
        games.append(_Game(above, first, winner, row.players, sheet.title, number, row.extras()))
    notices += [f"{_rows(numbers, where)}: {what}." for what, numbers in assumed.items()]
    return games


def _is_name(text: str) -> bool:
    return bool(text) and not _NUMBER.fullmatch(text)


class _Row:
    def __init__(self, cells: list[Any], columns: Columns) -> None:
        self.cells, self.columns = cells, columns
        names = [self._at(place) for place in columns.players]
        names = ["" if _NO_NAME.fullmatch(folded(name)) else name for name in names]
        while names and not names[-1]:
            names.pop()
        self.players, self._keys = tuple(names), [folded(name) for name in names]
        filled = [str(cell) for cell in cells if cell != ""]
        self.is_banner = len(filled) == 1
        self.is_total = any(_TOTAL.fullmatch(folded(text)) for text in filled[:2])

    def _at(self, place: int | None) -> str:
        return "" if place is None else one_line("".join(map(str, self.cells[place : place + 1])))

    def text(self, column: str) -> str:
        return self._at(self.columns.known.get(column))

    @property
    def is_game(self) -> bool:
        """Whether it is meant as a game, rightly filled in or not, unlike totals or a remark."""
        named, winner = sum(map(_is_name, self.players)), folded(self.text("winner"))
        if len(self.players) > 1 and winner and self._keys.count(winner) == 1:
            # Players may go by numbers, but totals can look just like them.
            return named > 0 or (not self.is_total and bool(self.text("first")) and self._starts)
        if self.is_banner or (self.is_total and named < 2):
            return False
        by_number = len(set(self._keys)) > 1 and self._starts
        return named > 1 or by_number or _is_name(winner) or _is_name(self.text("first"))

    @property
    def _starts(self) -> bool:
        first = folded(self.text("first"))
        return bool(first) and self._keys.count(first) == 1

    @property
    def is_unfinished(self) -> bool:
        winner = folded(self.text("winner"))
        return bool(_UNFINISHED.fullmatch(winner)) and winner not in self._keys

    def check_seats(self) -> None:
        if len(self.players) < 2 or "" in self.players:
            seat = [*self.players, ""].index("")
            raise InputError(
                f"{quoted(self.columns.headings[self.columns.players[seat]])} is empty."
            )

    def winner(self) -> int | None:
        text = self.text("winner")
        if not text:
            raise InputError(
                "The winner is empty: write a name, 'draw' or 'unfinished' (a formula counts only "
                "once a spreadsheet program has worked it out and saved it)."
            )
        if not _DRAW.fullmatch(folded(text).strip("().!")):
            return self._seat(text, "winner")
        if folded(text) in self._keys:
            raise InputError(f"The winner {quoted(text)} may be that player or a draw.")
        return None

    def first(self) -> int | None:
        text = self.text("first")
        if folded(text) not in self._keys and (_NO_NAME.fullmatch(folded(text)) or text == "?"):
            return None
        return self._seat(text, "starter")

    def _seat(self, text: str, role: str) -> int:
        key = folded(text)
        if self._keys.count(key) > 1:
            raise InputError(
                f"The {role} {quoted(text)} holds two seats: write 'player 1' or the like."
            )
        if key in self._keys:
            return self._keys.index(key)
        for seat, place in enumerate(self.columns.players[: len(self.players)]):
            if key.replace(" ", "") == folded(self.columns.headings[place]).replace(" ", ""):
                return seat
        close = closest(key, self._keys)
        hint = f": did you mean {quoted(self.players[self._keys.index(close)])}?" if close else "."
        players = listed(map(quoted, self.players))
        raise InputError(f"The {role} {quoted(text)} did not play in this game of {players}{hint}")

    def extras(self) -> dict[str, Any]:
        """Give the date and the other cells, by headings that are not ours and do not repeat."""
        known, headings = self.columns.known, self.columns.headings
        taken, found = {*self.columns.players, *known.values()}, {}
        for place in range(max(len(self.cells), len(headings))):
            cell = self.cells[place] if place < len(self.cells) else ""
            heading = headings[place] if place < len(headings) else ""
            if place == known.get("date"):
                found["date"] = cell
            elif place not in taken and (heading or cell != ""):
                is_free = heading and heading not in found and not _OURS.fullmatch(heading)
                found[heading if is_free else f"{heading} (column {place + 1})".strip()] = cell
        return found


def _spellings(names: Iterable[str], what: str, most: int) -> dict[str, str]:
    """Map each spelling of a name to its most common one."""
    counts, usual = Counter(names), dict[str, str]()
    for name, _ in counts.most_common():
        usual.setdefault(folded(name), name)
    if len(usual) > most:
        raise InputError(f"It names {len(usual):,} {what}, and {most} is the limit.")
    return {name: usual[folded(name)] for name in counts}


def _frame(games: list[_Game]) -> pd.DataFrame:
    boards = _spellings((game.board for game in games), "boards", MOST_BOARDS)
    people = _spellings((name for game in games for name in game.players), "people", MOST_PEOPLE)
    first = [game.first for game in games]
    columns: dict[str, Any] = {
        "board": [boards[game.board] for game in games],
        "first": pd.array(first, "Int64" if None in first else "int64"),
        "winner": pd.array([game.winner for game in games], "Int64"),
        "seats": [len(game.players) for game in games],
    }
    for seat in range(max(columns["seats"])):
        columns[f"player {seat + 1}"] = [
            people[game.players[seat]] if seat < len(game.players) else None for game in games
        ]
    headings: dict[str, str] = {}
    extras = [{headings.setdefault(folded(h), h): v for h, v in g.extras.items()} for g in games]
    for heading in dict.fromkeys([*headings.values(), *(h for cells in extras for h in cells)]):
        cells = [None if (cell := one.get(heading)) == "" else cell for one in extras]
        columns[heading] = _dates(cells) if heading == "date" else _numbers(cells)
    columns["sheet"], columns["row"] = [g.sheet for g in games], [g.row for g in games]
    return pd.DataFrame(columns).astype({} if None in first else {"first": "int64"})


def _numbers(cells: list[Any]) -> Any:
    """Give a column of whole numbers as such, and any other as it stands."""
    filled = [cell for cell in cells if cell is not None]
    if filled and all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", str(cell)) for cell in filled):
        return pd.array([None if cell is None else int(cell) for cell in cells], "Int64")
    return cells


def _dates(cells: list[Any]) -> Any:
    """Give dates if the column can be read in just one way, and else leave it as it was typed."""
    texts = {cell for cell in cells if cell is not None and not isinstance(cell, datetime.date)}
    readings = []
    for form in (None, *_DAY_FORMATS):
        try:
            reading = {text: _day(text, form) for text in texts}
        except (ValueError, TypeError):
            continue
        readings += [reading] * (reading not in readings)
    if len(readings) != 1:
        return cells
    days = [readings[0].get(cell, cell) for cell in cells]
    if all(day is None or 1900 < day.year < 2200 for day in days):
        return pd.to_datetime([day and day.isoformat()[:19] for day in days], format="ISO8601")
    return cells


def _day(text: str, form: str | None) -> datetime.datetime:
    if form is None or re.match(r"\d{4}-", text):
        return datetime.datetime.fromisoformat(text)
    return datetime.datetime.strptime(text, form)
