import pytest

import nukes_lab as nl
from nukes_lab._games.risk_legacy.widgets.map_view import Touch


def widgets_in(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def control(shown, label):
    return next(one for one in widgets_in(shown.widget) if getattr(one, "description", "") == label)


def click(view, territory=None, at=0j, dragged=None):
    message = {"territory": territory, "dragged": dragged, "x": at.real, "y": at.imag}
    view._heard(None, message, [])


@pytest.fixture
def editor():
    return nl.Designer("risk-world", autosave=None).editor


def test_a_map_is_drawn_from_nothing_and_undone(editor):
    view = editor._view
    control(editor, "Start from nothing").click()
    control(editor, "Add").click()
    for at in (4, 8, 8.5):
        click(view, at=complex(at))
    assert "would cover another" in editor._message.value
    control(editor, "New continent").click()
    control(editor, "Its name").value, control(editor, "Bonus").value = "Far East", 4
    control(editor, "Sea border").click()
    click(view, "Territory_2", dragged="Territory_1")
    control(editor, "One way").click()
    click(view, "Territory_2")
    click(view, "Territory_3")
    control(editor, "Choose").click()
    click(view, at=5j, dragged="Territory_1")
    board = editor.board
    assert (board.continents["Far_East"].territories, board.bonus("Far_East")) == (
        ("Territory_3",),
        4,
    )
    assert board.sea == board.borders == (("Territory_1", "Territory_2"),)
    assert (board.one_way, board.positions["Territory_1"]) == (
        (("Territory_2", "Territory_3"),),
        (0, 200),
    )
    assert "runs out of legal starts" in editor._check.value
    for _ in range(9):
        control(editor, "Undo").click()
    assert editor.setup == nl.load_setup("risk-world") and control(editor, "Undo").disabled
    view._heard(None, {"key": "ctrl+y"}, [])
    assert editor.board.territories == ("Territory_1",)


def test_a_real_campaign_is_copied_in(editor):
    control(editor, "Players").value = "Ann, Bo Peep, Cy"
    control(editor, "Wins").value = "Ann 2, Bo Peep: 1"
    click(editor._view, "Peru")
    for label, value in {"Scar": "ammo", "City": "major", "Founder": "Ann", "Fort": 7}.items():
        control(editor, label).value = value
    control(editor, "Named by").value, control(editor, "draft").value = "Bo_Peep", True
    control(editor, "Powers").value = "double six, stealthy"
    board = editor.board
    assert (editor.setup.players, board.wins) == (
        ("Ann", "Bo_Peep", "Cy"),
        {"Ann": 2, "Bo_Peep": 1},
    )
    assert (board.cities, board.forts) == ({"Peru": ("major", "Ann")}, {"Peru": 7})
    assert (board.named, board.packs) == ({"South_America": "Bo_Peep"}, ("draft",))
    assert board.factions["Die_Mechaniker"].choice == () and not editor.setup.validate().warnings


@pytest.mark.parametrize(
    ("label", "value", "cause"),
    [
        ("Territory", "peru", "already a territory"),
        ("Fort", 3, "fort but no city"),
        ("Players", "Ann", "from 3 to 5"),
        ("Wins", "<b>Ann</b>", "&lt;b&gt;"),
        ("Powers", "flight", "unknown power"),
    ],
)
def test_a_refused_value_is_explained_and_changes_nothing(editor, label, value, cause):
    before = control(editor, label).value
    control(editor, label).value = value
    assert cause in editor._message.value
    assert control(editor, label).value == before and control(editor, "Undo").disabled


def test_work_comes_back_with_its_undo_and_the_panel_follows(tmp_path):
    first = nl.Designer("risk-pinwheel", autosave=tmp_path / "work.json")
    control(first.editor, "Remove").click()
    gone = first.editor.board.territories[0]
    first.editor._touch(Touch(gone, 0j))
    assert first.panel.layout == first.setup and gone not in first.setup.board.territories
    assert nl.Designer(start="risk-world", autosave=tmp_path / "work.json").setup == first.setup
    again = nl.Designer("risk-world", autosave=tmp_path / "work.json")
    control(again.editor, "Undo").click()
    assert again.setup == first.setup
    control(again.editor, "Undo").click()
    assert again.setup == nl.load_setup("risk-pinwheel")


def test_a_bad_upload_keeps_the_map_and_a_good_one_offers_two_way(editor):
    files, text = editor._files, b"[Continents]\nA=1\n[Territories]\nx,0,0,A,y\ny,9,0,A"
    files._message.guard(files.upload)("bad.map", text + b",z")
    assert "Line 5" in files._message.value and len(editor.board.territories) == 42
    files.upload("good.map", text)
    control(editor, "Make them two-way").click()
    assert editor.board.borders == (("x", "y"),)
    assert files.download("Domination map")[0] == "good-domination.map"


def test_the_viewer_takes_clicks_on_the_map_and_hides_rivals_scar_cards():
    viewer = nl.GameViewer("risk-world")
    control(viewer, "Starter").value = 0
    control(viewer, "New game").click()
    viewer._job.wait()
    viewer._seat.play(viewer.game.legal_actions()[0])
    assert viewer._story.value.count("hidden") == 3 and "deal " not in viewer._story.value
    for territory in ("Peru", None):
        click(viewer._scene._view, territory)
        viewer._job.wait()
    for _ in range(8):
        if (legal := viewer.game.legal_actions()) and "expand Peru Brazil" in legal:
            break
        if "pass" in legal:
            viewer._seat.play("pass")
        click(viewer._scene._view, "Peru")
        viewer._job.wait()
    assert viewer.game.troops["Peru"][1] >= 11
    viewer._scene.forget_clicks()
    click(viewer._scene._view, "Peru")
    assert "From Peru" in viewer._seat._prompt.value
    click(viewer._scene._view, "Brazil")
    assert list(viewer.record)[-1] == "expand Peru Brazil"


def test_the_starts_panel_goes_stale_with_the_map():
    designer = nl.Designer("risk-world", autosave=None)
    panel = designer._starts
    panel._games.options, panel._games.value = [40], 40
    control(designer, "Measure the starts").click()
    panel._job.wait()
    assert "Share of the wins, by start" in panel._view.value
    click(designer.editor._view, at=-30j, dragged="Peru")
    assert not panel._stale.value
    control(designer, "Bonus").value = 9
    assert "have changed since" in panel._stale.value
