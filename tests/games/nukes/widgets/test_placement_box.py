"""Placement rules in the editor."""

from clicking import words

import nukes_lab as nl

DRY = "no water beside a home"
WET = nl.generate(seed=0, locked={"2,0": "water"})


def test_a_broken_rule_is_named_mended_and_undone():
    editor = nl.Editor(WET)
    box = editor._placement.text
    for typed in ("no wa", f"{DRY} ", f"{DRY} \n"):
        box.value = typed
        assert box.value == typed
    assert f"'{DRY}' is broken at" in words(editor._check)
    assert (2, 0) in editor._bench.at_fault(editor._validation)
    editor._repair.click()
    editor._decide.children[0].click()
    assert nl.validate(editor.layout).ok
    editor._undo.click()
    assert (editor.layout.tiles, editor.layout.placement) == (WET.tiles, (DRY,))
    editor._undo.click()
    assert (editor.layout, box.value) == (WET, "")
    editor._redo.click()
    assert box.value == DRY


def test_a_mistake_is_marked_once_and_stops_generate():
    editor = nl.Editor(WET)
    editor._placement.text.value = "no watter beside a home"
    assert "did you mean 'water'" in words(editor._placement._notes)
    assert "watter" not in words(editor._check)
    assert editor._repair.disabled
    editor._generate.click()
    assert editor.layout.tiles == WET.tiles
    assert "not understood" in words(editor._message)


def test_generate_and_improve_obey_sentences_and_functions(monkeypatch):
    def lake(layout):
        return layout.tiles[0, 0] == "water"

    editor = nl.Editor(WET, placement=[DRY, lake])
    assert "'lake' refuses" in words(editor._check)
    for _ in range(3):
        editor._generate.click()
        assert nl.validate(editor.layout, placement=[DRY, lake]).ok
    asked = []

    def optimise(layout, placement, **_):
        asked.extend([*layout.placement, *placement])
        raise KeyboardInterrupt

    monkeypatch.setattr("nukes_lab._games.nukes.widgets.improve.optimise", optimise)
    editor._improve._buttons[0].click()
    editor._improve._job.wait()
    assert asked == [DRY, lake]


def test_the_rules_come_back_from_the_autosave(tmp_path):
    def anything(layout):
        return True

    path = tmp_path / "work.json"
    first = nl.Designer(autosave=path, placement=DRY)
    first.editor._placement.text.value += "\nno two des"
    again = nl.Designer(autosave=path, placement=[DRY, anything])
    assert again.editor._placement.text.value == f"{DRY}\nno two des"
    assert again.editor._bench.functions == (anything,)
    again.editor._undo.click()
    assert again.layout.placement == (DRY,)
