"""Open and save: a file gives way only to its own board, or after a question."""

import warnings

import pytest
from clicking import use, words

import nukes_lab as nl
from nukes_lab._core.errors import InputWarning
from nukes_lab._games.nukes.design import saved_boards


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return nl.Editor()


def paste(editor, text):
    editor._files._pasted.value = text
    editor._files._open_pasted.click()


def bare(name):
    return nl.export(nl.load_layout(name), "hexmaps-string").content


def asks(editor):
    editor._files._save.click()
    return editor._files._question.layout.display != "none"


def answer(editor, text):
    next(one for one in editor._files._question.children if one.description == text).click()


@pytest.mark.parametrize(
    ("choice", "files"),
    [
        ("Keep both", {"board-2.json": "third-turn", "board.json": "mirror"}),
        ("Replace it", {"board.json": "third-turn"}),
        ("Do not save", {"board.json": "mirror"}),
    ],
)
def test_a_second_pasted_map_asks_before_it_replaces_the_first(editor, choice, files):
    paste(editor, bare("mirror"))
    assert not asks(editor)
    paste(editor, bare("third-turn"))
    assert asks(editor)
    assert asks(editor)
    answer(editor, choice)
    assert editor._files._saved.options == tuple(files)
    assert all(nl.load_layout(f).tiles == nl.load_layout(b).tiles for f, b in files.items())
    assert editor._files._question.layout.display == "none"


def test_a_board_replaces_its_own_file_until_another_has_written_it(editor):
    assert not asks(editor)
    use(editor, "city", "1,0")
    assert not asks(editor)
    other = nl.Editor("half-turn.json")
    use(other, "city", "1,1")
    assert not asks(other)
    use(editor, "city", "0,1")
    assert asks(editor)
    use(editor, "city", "0,2")
    assert editor._files._question.layout.display == "none"
    assert nl.load_layout("half-turn.json") == other.layout


def test_a_new_deal_is_another_board_and_undo_leads_back_to_the_files_own(editor):
    editor._files._fields["name"].value = "Lake"
    assert not asks(editor)
    editor._generate.click()
    assert asks(editor)
    editor._undo.click()
    use(editor, "city", "1,0")
    assert not asks(editor)


def test_keep_both_numbers_even_a_very_long_name(editor):
    editor._files._fields["name"].value = "\u00e9" * 200
    for _ in range(3):
        editor._generate.click()
        if asks(editor):
            answer(editor, "Keep both")
    assert len(editor._files._saved.options) == 3


def test_the_list_holds_boards_only_and_opens_them(editor, tmp_path, three_seats):
    nl.save_layout(three_seats, "theirs.json")
    (tmp_path / "other.json").write_text("{}")
    (tmp_path / "folder.json").mkdir()
    use(nl.Designer().editor, "city", "1,0")
    editor._more.selected_index = 0
    assert editor._files._saved.options == ("theirs.json",)
    editor._files._open_saved.click()
    assert editor.layout == three_seats


@pytest.mark.parametrize(
    ("form", "edition"), [("json", "standard"), ("csv", "standard"), ("hexmaps-json", "classic")]
)
@pytest.mark.parametrize("way", ["pasted", "named", "uploaded"])
def test_only_a_form_without_editions_takes_the_editors(editor, legal, form, edition, way):
    made = nl.export(nl.Layout(legal.tiles), form, "map.txt")
    editor._edition.value = "classic"
    if way == "uploaded":
        editor._files._uploaded("map.txt", made.path.read_bytes())
    else:
        paste(editor, made.content if way == "pasted" else "map.txt")
    assert editor.layout.edition == edition
    assert ("names no edition" in words(editor._files._message)) == (edition == "classic")


def test_a_notice_from_reading_shows_every_time(editor, legal, monkeypatch):
    def load(source):
        warnings.warn("The board was recentred.", InputWarning, stacklevel=1)
        return legal

    monkeypatch.setattr(saved_boards, "load_layout", load)
    for _ in range(2):
        paste(editor, "anything")
        assert "recentred" in words(editor._files._message)
