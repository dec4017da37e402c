import datetime
import zipfile

import openpyxl
import pandas as pd
import pytest

import nukes_lab as nl

HEADER = ["Date", "Board", "Player 1", "Player 2", "Player 3", "Who started", "Winner", "Notes"]
ROWS = [
    ["2025-03-14", "half-turn", "Öst", "West", "", "West", "Öst", "=close, <b>$5"],
    ["2025-03-14", "half-turn", "West", "Öst", "", "West", "draw", ""],
    ["2025-04-02", "third-turn", "West", "North", "Öst", "North", "Öst", "two\nlines"],
]
KEPT = [
    ["Simulated games"],
    [],
    [f" {heading.upper()} " for heading in HEADER],
    ROWS[0],
    [],
    ["2025-03-14", " Half-Turn", "west ", "ÖST", "-", "WEST", "Draw", ""],
    ["April"],
    HEADER,
    ROWS[2],
    ["Total", "", 3, 3, 1, 3, 3],
]


def text(rows, between=","):
    return "".join(between.join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            cell.data_type = (
                "s" if cell.data_type == "f" and "close" in cell.value else cell.data_type
            )
    book.save(path)
    return book


def open_document(path, rows):
    def cell(value):
        words = str(value).replace("<", "&lt;").replace("\n", "</text:p><text:p>")
        inside = f"<text:p>{words}</text:p>"
        return f'<table:table-cell office:value-type="string">{inside}</table:table-cell>'

    body = "".join(
        f"<table:table-row>{''.join(map(cell, r or ['']))}</table:table-row>" for r in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet><table:table "
            f'table:name="Games">{body}</table:table></office:spreadsheet></office:body>'
            "</office:document-content>",
        )


SAVERS = {
    "a.csv": lambda path, rows: path.write_bytes(text(rows).encode("utf-8-sig")),
    "german.csv": lambda path, rows: path.write_bytes(text(rows, ";").encode("cp1252")),
    "hint.csv": lambda path, rows: path.write_bytes(f"sep=;\r\n{text(rows, ';')}".encode()),
    "unicode.tsv": lambda path, rows: path.write_bytes(text(rows, "\t").encode("utf-16")),
    "a.xlsx": lambda path, rows: workbook(path, Notes=[["Hello"]], Games=rows),
    "a.ods": open_document,
}


@pytest.fixture
def load(tmp_path):
    def saved(rows, name="a.csv"):
        SAVERS[name](tmp_path / name, rows)
        return nl.load_playtests(tmp_path / name)

    return saved


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAVERS)
def test_a_sheet_as_it_is_kept(load, name, legal):
    club = load(KEPT, name)
    games, simulated = club.games, nl.simulate(legal, "random", 1, workers=1).games
    assert games["board"].tolist() == ["half-turn", "half-turn", "third-turn"]
    assert (games["first"].tolist(), games["winner"].tolist()) == ([1, 0, 1], [0, pd.NA, 2])
    assert games.dtypes[["first", "winner"]].equals(simulated.dtypes[["first", "winner"]])
    assert (games["seats"].tolist(), games["row"].tolist()) == ([2, 2, 3], [4, 6, 9])
    assert games["player 2"].tolist() == ["West", "Öst", "North"]
    assert games["NOTES"].dropna().tolist() == ["=close, <b>$5", "two\nlines"]
    assert (games["date"][2], club.title) == (pd.Timestamp("2025-04-02"), "Simulated games")


@pytest.mark.parametrize("name", SAVERS)
def test_a_winner_who_did_not_play_is_named_with_the_row(load, name):
    with pytest.raises(nl.InputError, match=r"Row 11\b.*: The winner 'North' did not play"):
        load([*KEPT, [*ROWS[0][:6], "North"]], name)


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        (5, "Wset", "Row 2: The starter 'Wset' did not play .* did you mean 'West'"),
        (6, "", "Row 2: The winner is empty"),
        (6, "-", "Row 2: The winner '-' did not play"),
        (6, "1", "Row 2: The winner '1' did not play"),
        (3, "öst", "Row 2: The winner 'Öst' holds two seats"),
        (2, "", "Row 2: 'Player 1' is empty"),
        (3, "", "Row 2: 'Player 2' is empty"),
        (1, "", "Row 2: The board is not named"),
    ],
)
def test_nothing_is_guessed(load, column, value, cause):
    with pytest.raises(nl.InputError, match=cause):
        load([HEADER, [*ROWS[0][:column], value, *ROWS[0][column + 1 :]]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No row is a header"),
        (b"board,player 1,player 2\na,b,c", "Row 1 lacks a column 'winner'"),
        (b"board,player 1,player 3,winner", "must count 1, 2, 3"),
        (b"player 1,player 2,winner,who won", "could each be 'winner'"),
        (b"player 1,player 2,winner\n", "no games"),
        (b"player 1,player 2,winner\nTie,b,tie", "may be that player or a draw"),
        (b'player 1,player 2,winner,note\na,b,a,"oh\na,b,b', "Row 2 opens a quotation mark"),
        (b"PK\x03\x04 cut off", "or is damaged"),
        (b"\xd0\xcf\x11\xe0 cut off", "or is damaged"),
        (b"x" * 2_000_001, "over 2 MB"),
        (b"player 1,player 2,winner\n" + b"a,b,a\n" * 20_000, "beyond row 20,000"),
        (
            b"player 1,player 2,winner\n" + b"".join(b"a,b%d,a\n" % n for n in range(500)),
            "501 people",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_refused(tmp_path, content, cause):
    (tmp_path / "club.csv").write_bytes(content)
    with pytest.raises(nl.InputError, match=cause):
        nl.load_playtests(tmp_path / "club.csv")


@pytest.mark.parametrize(
    ("column", "value", "notice", "games"),
    [
        (1, "", "Row 3: the board is not named, so that of the row above", 2),
        (5, "", "Row 3: nothing says who started", 2),
        (6, "Unfinished", "Row 3: left out, as unfinished", 1),
    ],
)
def test_what_is_assumed_is_said(load, column, value, notice, games):
    with pytest.warns(nl.InputWarning, match=notice):
        club = load([HEADER, ROWS[0], [*ROWS[0][:column], value, *ROWS[0][column + 1 :]]])
    assert club.games["board"].tolist() == ["half-turn"] * games
    assert len(club.table) > 0


def test_merged_cells_formulas_and_several_sheets(tmp_path):
    path, day = tmp_path / "club.xlsx", datetime.date(2025, 3, 14)
    spring = [
        ["Spring"],
        HEADER,
        [day, *ROWS[0][1:]],
        ["", "", *ROWS[1][2:]],
        ["", "", "=COUNTA(C3:C4)"],
    ]
    book = workbook(
        path, Spring=spring, Autumn=[HEADER[::-1], ROWS[2][::-1]], Old=[HEADER, ROWS[0]]
    )
    for cells in ("A1:H1", "A3:A4", "B3:B4"):
        book["Spring"].merge_cells(cells)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    with pytest.warns(nl.InputWarning, match="sheet 'Old' is hidden") as said:
        games = nl.load_playtests(path).games
    assert (len(said), games["sheet"].tolist()) == (1, ["Spring", "Spring", "Autumn"])
    assert (games["board"][1], games["date"][1].date()) == ("half-turn", day)
    book["Spring"]["G3"] = "=C3"
    book.save(path)
    with pytest.raises(nl.InputError, match=r"Row 3 of sheet 'Spring': .*a formula counts only"):
        nl.load_playtests(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "worked.xlsx", "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(
                b'<c r="G3"><f>C3</f><v />', b'<c r="G3" t="str"><f>C3</f><v>West</v>'
            )
            new.writestr(name, part)
    with pytest.warns(nl.InputWarning):
        assert nl.load_playtests(tmp_path / "worked.xlsx").games["winner"][0] == 1
    book["Spring"]["XFD1048576"] = "stray"
    book.save(path)
    with pytest.raises(nl.InputError, match="beyond row 20,000"):
        nl.load_playtests(path)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (["01/02/2025", "13/02/2025"], pd.Timestamp("2025-02-01")),
        (["01/02/2025", "01/13/2025"], pd.Timestamp("2025-01-02")),
        (["01.02.25", ""], pd.Timestamp("2025-02-01")),
        (["01/02/2025", "03/04/2025"], "01/02/2025"),
    ],
)
def test_a_date_that_can_be_read_two_ways_stays_as_typed(load, typed, read):
    assert load([HEADER, *([day, *ROWS[0][1:]] for day in typed)]).games["date"][0] == read


def test_players_may_go_by_numbers(load):
    rows = [["board", "P1", "P2", "first", "winner"], ["a", 7, 1, 7, 1], ["a", 1, 7, "P2", "draw"]]
    assert load([*rows, ["Total", 2, 2, 2, 2]]).games["first"].tolist() == [0, 1]
