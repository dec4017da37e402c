"""One designer's afternoon, in JupyterLab and in Voila. Each test starts from a known board."""

import re
import socket
import sys
import time
import urllib.error
import urllib.request

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import as_region


def press(where, name):
    where.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def hexagon(where, region):
    return where.locator(f'[data-region="{region}"]')


def on_screen(where):
    pairs = where.locator("[data-region]").evaluate_all(
        "all => all.map(e => [e.dataset.region, e.dataset.biome])"
    )
    return {as_region(region): biome for region, biome in pairs}


def tab(page, name):
    page.locator(".nl .lm-TabBar-tab", has_text=name).click()


def unfold(where, title):
    header = where.locator(".jupyter-widget-Collapse-header", has_text=title)
    if "Collapse-open" not in header.locator("..").get_attribute("class"):
        header.click()


def download(page, where, name):
    with page.expect_download() as arriving:
        press(where, name)
    return arriving.value.path()


def paint(editor, biome, region):
    press(editor, re.compile(f"^{biome}"))
    hexagon(editor, region).click()
    expect(hexagon(editor, region)).to_have_attribute("data-biome", biome)


def kept(server, text):
    """Waits until an autosave holds that text."""
    for _ in range(600):
        if any(text in file.read_text() for file in server.folder.glob("designer-autosave*")):
            return
        time.sleep(0.1)
    raise AssertionError(f"no autosave holds {text}")


@pytest.fixture
def again(server, run_all):
    """Gives a page a new designer, as a reload or Run All does."""

    def renew(page):
        page.locator(".nl-editor").evaluate("editor => editor.classList.add('old')")
        page.reload() if server.kind == "voila" else run_all(page)
        expect(page.locator(".nl-editor:not(.old) [data-region]").first).to_be_attached()

    return renew


@pytest.fixture
def editor(page):
    tab(page, "Design")
    editor = page.locator(".nl-editor")
    unfold(editor, "Open and save")
    editor.get_by_label("Shipped").select_option("half-turn")
    press(editor, "Open shipped")
    for region, biome in nl.load_layout("half-turn").tiles.items():
        expect(hexagon(editor, f"{region[0]},{region[1]}")).to_have_attribute("data-biome", biome)
    expect(editor.locator(".nl-check")).to_contain_text("Legal.")
    return editor


def test_it_needs_the_token_and_listens_on_this_computer_only(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(f"{server.address}/api/kernels/00000000-0000-0000-0000-000000000000")
    # Had it taken every address, this other loopback one could not be bound at its port.
    if sys.platform == "linux":
        socket.create_server(("127.0.0.2", int(server.address.split(":")[-1]))).close()


def test_paint_see_the_fault_make_legal_and_export(page, editor):
    before = on_screen(editor)
    press(editor, re.compile("^desert"))
    hexagon(editor, "-1,1").hover()
    page.mouse.down()
    hexagon(editor, "1,1").hover()
    page.mouse.up()
    dragged = ["-1,1", "0,1", "1,1", "1,-1", "0,-1", "-1,-1"]
    for region in dragged:
        expect(hexagon(editor, region)).to_have_attribute("data-biome", "desert")
    expect(editor.locator(".nl-check")).to_contain_text(re.compile(r"\d deserts too many"))
    expect(hexagon(editor, "0,1")).to_have_attribute("data-marked", "true")
    painted = on_screen(editor)
    press(editor, "Undo")
    expect(editor.locator(".nl-check")).to_contain_text("Legal.")
    assert on_screen(editor) == before
    press(editor, "Redo")

    press(editor, "Make legal")
    expect(editor.locator(".nl-check")).to_contain_text("This would change")
    assert on_screen(editor) == painted
    press(editor, "Apply")
    expect(editor.locator(".nl-check")).to_contain_text("Legal.")

    unfold(editor, "Export for play")
    for form in ("json", "csv", "hexmaps-string"):
        exported = nl.load_layout(download(page, editor, form))
        assert exported.tiles == on_screen(editor) != before
        assert nl.validate(exported).ok
    assert download(page, editor, "sheet").read_bytes().startswith(b"%PDF")


def test_the_keyboard_and_an_overlay(page, editor):
    press(editor, "Lock")
    hexagon(editor, "0,0").click()
    for key in ("ArrowRight", "6", "Enter"):
        page.keyboard.press(key)
    expect(hexagon(editor, "-1,0")).to_have_attribute("data-biome", "city")
    page.keyboard.press("Control+z")
    expect(editor.locator(".nl-check")).to_contain_text("Legal.")
    hexagon(editor, "0,0").click()
    expect(editor).to_contain_text("is locked")
    editor.get_by_label("Overlay").select_option("who gets there first")
    expect(editor).to_contain_text("First to arrive")
    editor.get_by_label("Overlay").select_option("none")


def test_upload_a_map(page, editor, tmp_path):
    nl.export(nl.load_layout("third-turn"), "hexmaps-rings", tmp_path / "mine.json")
    with page.expect_file_chooser() as chooser:
        press(editor, re.compile("Upload a map"))
    chooser.value.set_files(tmp_path / "mine.json")
    expect(editor).to_contain_text("Opened mine.")
    assert on_screen(editor) == nl.load_layout("third-turn").tiles


def test_simulate_paint_meanwhile_cancel_and_watch(page, editor):
    panel = editor.locator(".nl-balance")
    result = panel.locator(".nl-result")
    panel.get_by_label("Players").select_option("greedy")
    panel.get_by_label("Effort").select_option("quick")
    press(panel, "Simulate")
    expect(result).to_contain_text("between beginners the starter wins 44% of 1,800 games")

    panel.get_by_label("Players").select_option("expert")
    panel.get_by_label("Effort").select_option("deep")
    press(panel, "Simulate")
    expect(result).to_contain_text(re.compile("So far.*expert"))
    press(editor, re.compile("^city"))
    hexagon(editor, "0,0").click()
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "city")
    expect(result).to_contain_text(re.compile("Stale.*So far"))
    press(panel, "Cancel")
    expect(result).to_contain_text("Cancelled.")

    press(panel, "Watch these games")
    viewer = page.locator(".nl-viewer")
    viewer.get_by_label("Go to").select_option("the shortest game")
    expect(viewer.locator(".nl-story")).to_contain_text("wins by")


def test_finish_a_draft(page):
    tab(page, "Draft")
    table = page.locator(".nl-draft")
    while (free := table.locator('[data-biome=""]').count()) > 0:
        table.locator('[data-marked="true"]').first.click()
        expect(table.locator('[data-biome=""]')).not_to_have_count(free)
    expect(table).to_contain_text("The draft is finished")
    tab(page, "Design")
    assert on_screen(page.locator(".nl-editor")) == on_screen(table)
    expect(page.locator(".nl-check")).to_contain_text("Legal.")


def test_play_a_turn_reload_and_go_on(page, server, editor):
    press(editor, re.compile("^city"))
    hexagon(editor, "0,0").click()
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "city")
    tab(page, "Watch and play")
    viewer = page.locator(".nl-viewer")
    press(viewer, "New game")
    expect(viewer).to_contain_text("Click an outlined rival")
    hexagon(viewer, "-3,0").click()
    expect(viewer).to_contain_text("your infantry starts from")
    hexagon(viewer, "3,0").click()
    expect(viewer).to_contain_text("Click where it goes")
    hexagon(viewer, "2,0").click()
    expect(viewer).to_contain_text("moves infantry from R3D5 (3,0) to R2D4 (2,0)")
    press(viewer, "End turn")
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 1 ends its turn")
    unfold(viewer, "Save and load games")
    record = nl.load_record(download(page, viewer, "Download this game"))
    assert record[:3] == ("return -3,0", "move 1 3,0 2,0", "end")

    if server.kind == "jupyterlab":
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    tab(page, "Watch and play")
    expect(viewer).to_contain_text("You are seat 0")
    viewer.locator('[data-marked="true"]').first.click()
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 0 returns a hostage")
    tab(page, "Design")
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "city")
    press(editor, re.compile("^forest"))
    hexagon(editor, "0,0").click()
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "forest")


def test_switch_to_the_classic_edition_paint_a_river_terraform_and_play(page, editor):

    editor.get_by_label("Edition").select_option("classic")
    editor.get_by_label("Seats").select_option("4")
    editor.get_by_label("Rings").select_option("4")
    expect(editor.locator("[data-region]")).to_have_count(61)
    press(editor, "river")
    press(editor, "\u2198 se")
    hexagon(editor, "1,0").click()
    expect(hexagon(editor, "1,0")).to_have_attribute("data-biome", "river e-se-w")

    tab(page, "Draft")
    table = page.locator(".nl-draft")
    table.get_by_label("Edition").select_option("classic")
    table.get_by_label("Seats").select_option("5")
    press(table, "New draft")
    expect(table.locator("[data-region]")).to_have_count(91)
    press(table, "Finish for me")
    expect(table.locator(".nl-status")).to_contain_text("its board is in the editor")

    tab(page, "Watch and play")
    viewer = page.locator(".nl-viewer")
    viewer.get_by_label("Play seat").select_option("0")
    press(viewer, "New game")
    expect(viewer.locator(".nl-story")).to_contain_text("10 of each other seat")
    hexagon(viewer, "5,0").click()
    expect(viewer).to_contain_text("Click where it goes")
    viewer.locator('[data-marked="true"]:not([data-region="5,0"])').first.click()
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 4 ")


def test_two_pasted_maps_are_both_saved_and_listed(server, editor):
    for name in ("mirror", "third-turn"):
        editor.get_by_placeholder("Paste a map").fill(
            nl.export(nl.load_layout(name), "hexmaps-string").content
        )
        press(editor, "Open pasted")
        expect(editor).to_contain_text("Opened the map.")
        press(editor, "Save")
        expect(editor).to_contain_text("Saved as" if name == "mirror" else "Not saved yet")
    press(editor, "Keep both")
    expect(editor.get_by_label("Name", exact=True)).to_have_value("board-2")
    editor.get_by_label("Saved").select_option("board.json")
    press(editor, "Open saved")
    expect(editor).to_contain_text("Opened board.")
    assert on_screen(editor) == nl.load_layout("mirror").tiles
    assert nl.load_layout(server.folder / "board-2.json").seats == 3


def test_a_huge_file_or_paste_is_refused_and_the_page_lives_on(page, editor, tmp_path):
    (tmp_path / "film.json").write_bytes(bytes(11 * 2**20))
    with page.expect_file_chooser() as chooser:
        press(editor, "Upload a map")
    chooser.value.set_files(tmp_path / "film.json")
    expect(editor).to_contain_text("film.json is over 2 MB")
    taken = editor.get_by_placeholder("Paste a map").evaluate(
        """box => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "x".repeat(11e6));
            const how = {clipboardData, bubbles: true, cancelable: true};
            return box.dispatchEvent(new ClipboardEvent("paste", how));
        }"""
    )
    assert not taken
    paint(editor, "city", "0,0")


def test_export_warnings_end_with_their_board(page, editor):
    paint(editor, "city", "1,0")
    unfold(editor, "Export for play")
    expect(editor.get_by_text("which Hexmaps cannot import")).to_be_visible()
    download(page, editor, "json")
    expect(editor.get_by_text("This board breaks the rules")).to_have_count(1)
    press(editor, "Make legal")
    press(editor, "Apply")
    expect(editor.get_by_text("This board breaks the rules")).to_have_count(0)


def test_improve_shows_its_progress_and_can_be_cancelled(editor):
    unfold(editor, "Improve")
    box = editor.locator(".nl-improve")
    press(box, "Improve")
    expect(box.locator(".progress")).to_be_visible()
    assert box.locator(".progress").bounding_box()["width"] > 100
    press(box, "Cancel")
    expect(box).to_contain_text("Cancelled.")


def test_a_new_kernel_or_run_all_keeps_undo_the_tab_and_notes_being_typed(
    page, server, editor, again
):
    start = on_screen(editor)
    paint(editor, "city", "1,0")
    notes = editor.get_by_label("Notes")
    notes.fill("")
    notes.press_sequentially("Half a sente")
    kept(server, '"notes": "Half a sente"')
    again(page)
    expect(notes).to_be_visible()
    expect(notes).to_have_value("Half a sente")
    tab(page, "Draft")
    kept(server, '"open": 1')
    again(page)
    expect(page.locator(".nl-draft")).to_be_visible()
    tab(page, "Design")
    press(editor, "Undo")
    expect(notes).to_have_value("")
    press(editor, "Undo")
    expect(editor.locator(".nl-check")).to_contain_text("Legal.")
    assert on_screen(editor) == start
    assert [file.name for file in server.folder.glob("designer-auto*")] == [
        "designer-autosave.json"
    ]


def test_a_second_tab_and_the_first_each_get_their_own_work_back(page, server, editor, again):
    if server.kind != "voila":
        pytest.skip("two tabs on one notebook share its kernel")
    # Like a duplicated tab, this one starts with a copy of the first one's sessionStorage.
    with page.expect_popup() as opening:
        page.evaluate("void window.open(location.href)")
    second = opening.value
    theirs = second.locator(".nl-editor")
    paint(theirs, "city", "1,1")
    expect(second.get_by_text("designer-autosave-tab-2.json. Other tabs")).to_be_visible()
    mine, other = on_screen(editor), on_screen(theirs)
    assert mine[1, 1] != "city"
    again(page)
    expect(hexagon(editor, "1,1")).to_have_attribute("data-biome", mine[1, 1])
    paint(editor, "city", "0,1")
    again(second)
    expect(hexagon(theirs, "0,1")).to_have_attribute("data-biome", other[0, 1])
    assert on_screen(theirs) == other
    assert len(list(server.folder.glob("designer-autosave*"))) == 2
    second.close()


@pytest.mark.slow
def test_run_all_keeps_the_painting_of_notebook_2_and_its_answer_follows(
    page, server, run_all, again
):
    if server.kind != "jupyterlab":
        pytest.skip("the page has no notebooks")
    with page.context.new_page() as second:
        second.goto(f"{server.address}/lab/workspaces/two/tree/2-design-a-board.ipynb")
        run_all(second)
        editor, answer = second.locator(".nl-editor"), second.locator(".nl-preview")
        expect(answer).to_contain_text("too many")
        press(editor, "Make legal")
        press(editor, "Apply")
        expect(answer).to_contain_text("Legal.")
        legal = on_screen(editor)
        again(second)
        expect(answer).to_contain_text("Legal.")
        assert on_screen(editor) == legal


@pytest.mark.slow
def test_two_designers_in_one_notebook_each_keep_their_own_work(page, server, run_all):
    if server.kind != "jupyterlab":
        pytest.skip("the page has no notebooks")
    cell = "import nukes_lab as nl\nnl.Designer(autosave='both.json')"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    cells = [nbformat.v4.new_code_cell(cell) for _ in range(2)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), server.folder / "b.ipynb"
    )
    with page.context.new_page() as second:
        second.goto(f"{server.address}/lab/workspaces/both/tree/b.ipynb")
        run_all(second)
        editors, biomes = second.locator(".nl-editor"), ("city", "forest")
        expect(editors).to_have_count(2)
        for editor, biome in zip(editors.all(), biomes, strict=True):
            paint(editor, biome, "0,0")
        editors.evaluate_all("all => all.forEach(editor => editor.classList.add('old'))")
        run_all(second)
        expect(second.locator(".nl-editor:not(.old)")).to_have_count(2)
        for editor, biome in zip(editors.all(), biomes, strict=True):
            expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", biome)
    assert len(list(server.folder.glob("both*.json"))) == 2


def says_that_nothing_is_kept(page, editor):
    expect(editor.get_by_role("alert").first).to_contain_text("nothing that you do here is")
    expect(editor.locator(".nl-check")).to_be_hidden()
    hexagon(editor, "1,0").click(force=True)
    expect(editor.locator(".echoes > *")).to_have_count(0)


@pytest.mark.slow
def test_it_says_when_the_kernel_is_silent_or_dead_and_when_the_server_is_stopped(
    page, server, editor, again
):
    """This one ends the server, and so stays the last."""
    kernels = psutil.Process(server.process.pid).children()
    press(editor, re.compile("^city"))
    for kernel in kernels:
        kernel.suspend()
    try:
        hexagon(editor, "0,0").click()
        expect(editor.get_by_role("alert").first).to_contain_text("has not answered yet")
        expect(editor.locator(".nl-check")).to_be_hidden()
    finally:
        for kernel in kernels:
            kernel.resume()
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "city")
    expect(editor.locator(".nl-check")).to_be_visible()

    for kernel in kernels:
        kernel.kill()
    says_that_nothing_is_kept(page, editor)
    if server.kind == "jupyterlab":
        page.locator(".jp-Dialog button.jp-mod-accept").click()
    again(page)
    expect(hexagon(editor, "0,0")).to_have_attribute("data-biome", "city")
    paint(editor, "forest", "0,0")

    server.process.terminate()
    server.process.wait(60)
    says_that_nothing_is_kept(page, editor)
