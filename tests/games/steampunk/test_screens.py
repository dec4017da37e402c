import re

import pytest

import nukes_lab as nl
from nukes_lab._games.steampunk.widgets import overlay_panel, overlays
from nukes_lab._games.steampunk.widgets.overlays import Stance

FOUNDRY = nl.load_setup("steampunk-foundry-and-grove")
DUEL = nl.load_setup("steampunk-tank-duel")


def widgets_in(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def control(shown, label):
    return next(one for one in widgets_in(shown.widget) if getattr(one, "description", "") == label)


def touch(view, *hexes, stroke="one"):
    for at in hexes:
        view._heard(None, {"region": at, "stroke": stroke, "view": "test", "number": 0}, [])


def press(choices, label):
    choices.press(choices.offer["round"], choices.offer["labels"].index(label))


@pytest.fixture
def editor():
    return nl.Designer(FOUNDRY, autosave=None).editor


def test_a_stroke_paints_both_sides_and_is_undone_at_once(editor):
    control(editor, "hill").click()
    editor._both.value = True
    touch(editor._view, "0,2", "1,2")
    assert {editor.scenario.board.terrain[at] for at in [(0, 2), (1, 2), (2, -2), (3, -2)]} == {
        "hill"
    }
    control(editor, "Blue home").click()
    touch(editor._view, "0,1", stroke="two")
    assert [editor.scenario.board.home_of(at) for at in [(0, 1), (1, -1)]] == [0, 1]
    control(editor, "Remove hex").click()
    touch(editor._view, "0,1", "0,1", stroke="three")
    assert len(editor.scenario.graph) == 61
    for _ in range(3):
        control(editor, "Undo").click()
    assert editor.setup == FOUNDRY and control(editor, "Undo").disabled


def test_an_army_is_built_against_its_budget(editor):
    control(editor, "Add unit").click()
    assert "8 over its budget of 24" in editor._check.value
    control(editor, "Budget").value = "24 ip, 32 mp, 26 cp, 24 xp"
    control(editor, "Change").value = 1
    assert control(editor, "Upgrade").options == ()
    control(editor, "Model").value = "sergeant"
    control(editor, "Upgrade").value = "ember_sabre"
    control(editor, "Add upgrade").click()
    assert (
        str(editor.scenario.units["a7"].cost) == "8 mp, 2 cp, 3 xp"
        and "Legal." in editor._check.value
    )
    control(editor, "Model").value = "rifleman"
    assert "which is not &#x27;elite" in editor._check.value
    press(editor._armies._held, "Remove ember sabre")
    assert editor.scenario.armies[0].units["a7"].to_dict() == {"type": "riflemen"}
    for _ in range(7):
        control(editor, "Remove unit").click()
    assert "has no units" in editor._check.value


def test_a_figure_is_changed_and_a_bad_one_stays_to_be_mended(editor):
    control(editor, "Units").value = "a4"
    control(editor, "Armour").value = "6/4/3"
    assert "one number, or four" in editor._figures.message.value and editor.setup == FOUNDRY
    control(editor, "Armour").value += "/1"
    control(editor, "Figures of").value = "equipment"
    control(editor, "Range").value = "5"
    unit = editor.scenario.units["a4"]
    assert (unit.type.armour, unit.guns[0].weapon.range) == ((6, 4, 3, 1), 5)


def test_work_comes_back_with_its_undo_and_the_panel_follows(tmp_path):
    designer = nl.Designer(start=FOUNDRY, autosave=tmp_path / "work.json")
    designer.editor.setup = DUEL
    control(designer.panel, "turns").value = "3"
    touch(designer.editor._view, "0,2")
    again = nl.Designer(start=FOUNDRY, autosave=tmp_path / "work.json")
    assert (
        again.setup == designer.setup == designer.panel.layout and again.setup.scenario.turns == 3
    )
    for _ in range(3):
        control(again.editor, "Undo").click()
    assert again.setup == FOUNDRY


def test_overlays_give_the_known_answers(editor):
    wood = DUEL.scenario.painted({"-3,0": "hill", "-2,0": "forest"})
    veiled = overlays.sight(wood, (-3, 0)).overlay.fills
    assert [(q, 0) in veiled for q in range(-2, 2)] == [False, True, True, False]
    ironclad = Stance("a1", (-3, 0), "E", "still")
    assert overlays.reach(DUEL.scenario, ironclad, 1).overlay.labels == {(-2, 0): "1"}
    # Both are still, and the target is steady. The gun's range is 4, and it fires to the front.
    needs = overlays.hits(DUEL.scenario, ironclad, "b1", "still").overlay.labels
    assert [needs.get(at) for at in [(-2, 0), (1, 0), (2, 0), (-3, 1)]] == ["1+", "2+", "3+", None]
    control(editor, "Units").value, control(editor, "Show").value = "a4", overlay_panel.HITS
    editor._overlay._job.wait()
    touch(editor._view, "-1,2")
    assert "cannot stand in a building" in editor._overlay._words.value and editor.setup == FOUNDRY


def on_screen(viewer):
    return str(viewer._scene._view.picture) + viewer._story.value + viewer._scene._card.value


def test_a_person_plays_a_battle_and_never_sees_the_programs_secrets():
    # The stalkers lie still and unseen for as long as this battle lasts.
    scenario = FOUNDRY.scenario.with_figure("types.stalkers.traits", ["infantry", "hidden"])
    scenario = scenario.with_figure("types.stalkers.gunnery", {}).replace(turns=2, design=1)
    viewer = nl.GameViewer(FOUNDRY.with_scenario(scenario))
    control(viewer, "New game").click()
    viewer._job.wait()
    scene, form, tokens = viewer._scene, viewer._scene._form, 0
    while viewer.game.result is None:
        for step in [value for _, value in scene._step.options][::-1]:
            scene._step.value = step
            assert "b3" not in on_screen(viewer)
        tokens += "a hidden enemy" in on_screen(viewer)
        assert not re.search(r"<td>b\d[^<]*</td><td>[^<]*</td><td>[^<]", viewer._story.value)
        if form.open_hexes:
            touch(scene._view, "{},{}".format(*min(form.open_hexes)))
        else:
            press(form._buttons, form._buttons.offer["labels"][0])
        viewer._job.wait()
    assert tokens and "b3" in on_screen(viewer) and not viewer._job.message.value
    assert sum(str(action).startswith("order a") for action in viewer.record) == 12


def test_the_viewer_steps_through_every_turn_of_a_simulated_game():
    viewer = nl.GameViewer(nl.simulate(DUEL, "greedy", games=1, seed=1, workers=1).replay(0))
    seen = []
    while not seen or viewer._scene._step.value != -1:
        control(viewer, "Step \u203a").click()
        seen.append(viewer._scene._step.label)
    assert seen[0] == "turn 1, the start" and "turn 2, first movement" in seen
    assert viewer.game.result is not None
