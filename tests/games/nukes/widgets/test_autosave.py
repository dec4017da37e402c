"""The autosave between designers. A browser's tab names its earlier writers to `_shown`."""

import json

import pytest
from clicking import touch, use, words

import nukes_lab as nl
from nukes_lab._games.nukes.design.proposals import BOARDS, Proposal, Search


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.json"


def tab(path, reloading=None, **options):
    designer = nl.Designer(autosave=path, **options)
    designer._keeper._shown([reloading._keeper._file.writer] if reloading else [])
    return designer


def close(designer):
    designer._keeper._file._alive.release()


def files(path):
    return sorted(file.name for file in path.parent.glob("*.json"))


def test_everything_comes_back(path, three_seats):
    first = tab(path, seed=3)
    editor = first.editor
    editor._improve._add(
        Search(BOARDS, first.layout, (Proposal(three_seats, "Fair", ("a",), "b"),))
    )
    editor._improve._runs, editor._improve._effort.value = 4, "deep"
    editor._generate.click()
    use(editor, "Lock", "0,0")
    editor._files._fields["notes"].value = "half a wo"
    editor._files._pasted.value = "0,0:gra"
    use(editor, "city", "1,0")
    editor._undo.click()
    editor._more.selected_index = 2
    touch(first.table, first.table.draft.legal_places()[0])
    first._tabs.widget.selected_index = 1
    second = tab(path, first, seed=3)
    assert second._keeper._work() == first._keeper._work()
    assert (second.editor._bench.past, len(second.editor._bench.future)) == (editor._bench.past, 1)
    assert (second._tabs.widget.selected_index, second.editor._improve._runs) == (1, 4)
    dealt = second.layout.tiles
    second.editor._bench.undo(), second.editor._bench.undo()
    second.editor._generate.click()
    assert second.layout.tiles != dealt


def test_two_tabs_keep_their_own_work_and_each_gets_it_back(path):
    one = tab(path)
    two = tab(path)
    assert "Another tab has this work open" in words(two._message)
    use(two.editor, "city", "1,1")
    use(one.editor, "city", "1,0")
    assert one.layout != two.layout
    assert "work-tab-2.json" in words(two._message)
    for old in (two, one):
        new = tab(path, old)
        assert new.layout == old.layout
        use(new.editor, "desert", "0,0")
    assert files(path) == ["work-tab-2.json", "work.json"]


def test_the_work_of_a_closed_tab_goes_on_in_its_file_and_the_others_is_on_offer(path):
    one, two = tab(path), tab(path)
    use(one.editor, "city", "1,0")
    use(two.editor, "city", "1,1")
    close(one), close(two)
    later = tab(path)
    assert later.layout == two.layout
    for expected in (one, two):
        later._keeper.others.children[-1].click()
        assert later.layout == expected.layout
    assert files(path) == ["work-tab-2.json", "work.json"]


def test_a_kernel_that_a_reload_left_behind_writes_over_nothing(path):
    old = tab(path)
    use(old.editor, "city", "1,0")
    new = tab(path, old)
    kept = path.read_bytes()
    old.panel._effort.value = "deep"
    assert files(path) == ["work.json"]
    use(old.editor, "city", "1,1")
    assert (path.read_bytes(), len(files(path))) == (kept, 2)
    assert new.layout != old.layout


def test_a_cell_that_is_run_again_leaves_no_second_file(path):
    old = tab(path, start="published-standard")
    use(old.editor, "city", "1,0")
    new = nl.Designer(autosave=path, start="published-standard")
    new.panel._effort.value = "deep"
    new._keeper._shown([old._keeper._file.writer])
    assert (new.layout, new.panel._effort.value) == (old.layout, "deep")
    assert (files(path), new._message.value) == (["work.json"], "")


def test_a_given_layout_opens_over_the_work_and_says_so(path, three_seats):
    old = tab(path)
    use(old.editor, "city", "1,0")
    new = tab(path, old, layout=three_seats)
    assert (new.layout, "Undo brings back" in words(new.editor._news)) == (three_seats, True)
    new.editor._undo.click()
    assert new.layout == old.layout


@pytest.mark.parametrize(
    "text", ["{ half", "", "[]", '{"format": "nukes-lab-designer", "version": 99}']
)
def test_a_file_that_cannot_be_read_is_set_aside(path, text):
    path.write_text(text)
    assert "is kept as" in words(tab(path)._message)
    assert path.with_name("work-unreadable.json").read_text() == text


@pytest.mark.parametrize("part", ["improve", "panel", "table", "viewer", "playtests", "tabs"])
def test_a_damaged_part_costs_no_other(path, part):
    old = tab(path)
    use(old.editor, "city", "1,0")
    close(old)
    path.write_text(text := json.dumps(json.loads(path.read_text()) | {part: 7}))
    new = tab(path)
    assert (new.layout, "Part of your earlier work" in words(new._message)) == (old.layout, True)
    assert path.with_name("work-unreadable.json").read_text() == text


def test_it_says_while_the_work_cannot_be_kept(path):
    path.mkdir()
    designer = tab(path)
    use(designer.editor, "city", "1,0")
    assert "is not being kept" in words(designer._message)
    path.rmdir()
    use(designer.editor, "city", "1,1")
    assert "is not being kept" not in words(designer._message)
    assert tab(path).layout == designer.layout


def test_a_search_that_a_closing_kernel_broke_off_is_not_forgotten(path):
    def search(**how):
        raise RuntimeError("cannot schedule new futures after interpreter shutdown")

    old = tab(path)
    old.editor._improve._start(search)
    old.editor._improve._job.wait()
    assert "start it again" in words(tab(path, old).editor._improve._job.message)
