"""A user's games in the balance panel and the viewer, in a notebook without a Nukes board."""

import nbformat
import pytest
from helpers import ROOT
from playwright.sync_api import expect
from small_games import Auction

import nukes_lab as nl

pytestmark = pytest.mark.parametrize("server", ["jupyterlab"], indirect=True)

CELLS = [
    "import nukes_lab as nl\nfrom small_games import Auction, Pig\nnl.BalancePanel(Pig())",
    "nl.GameViewer(Auction())",
]


@pytest.fixture(scope="module")
def page(browser, server, run_all):
    (server.folder / "small_games.py").write_text((ROOT / "tests" / "small_games.py").read_text())
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, server.folder / "own.ipynb")
    context = browser.new_context(viewport={"width": 1366, "height": 1600})
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.goto(f"{server.address}/lab/tree/own.ipynb?token={server.token}")
    run_all(page)
    yield page
    context.close()


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def enter(panel, name, value):
    panel.get_by_label(name, exact=True).fill(value)
    panel.get_by_label(name, exact=True).press("Enter")


@pytest.mark.slow
def test_a_game_with_secrets_is_played_across_a_reload(page):
    viewer = page.locator(".nl-viewer").last
    viewer.get_by_label("Play seat").select_option("1")
    press(viewer, "New game")
    expect(viewer.locator(".nl-picture")).to_contain_text("drawn at random")
    expect(viewer.locator(".nl-picture .nl-note")).to_have_css("border-left-width", "4px")
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 0: hidden")
    press(viewer, "3")
    expect(viewer.locator(".nl-actions button")).to_have_text(["1", "2", "4"])
    expect(viewer.get_by_role("button", name="Take back")).to_be_disabled()
    viewer.get_by_text("Save and load games").click()
    press(viewer, "Download this game")
    expect(viewer).to_contain_text("when the game is over.")

    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    for hand in ("124", "24", "4"):
        expect(viewer.locator(".nl-actions button")).to_have_text(list(hand))
        press(viewer, hand[0])
    expect(viewer.locator(".nl-story")).to_contain_text("by prizes")
    expect(viewer.locator(".nl-story .nl-note")).to_have_css("border-left-width", "4px")
    with page.expect_download() as download:
        press(viewer, "Download this game")
    assert nl.load_record(download.value.path(), setup=Auction())[1::2] == (3, 1, 2, 4)


@pytest.mark.slow
def test_a_dice_game_is_measured_compared_cancelled_and_watched(page):
    panel = page.locator(".nl-balance")
    result = panel.locator(".nl-result")
    press(panel, "Pin this set-up")
    panel.get_by_text("Options", exact=True).click()
    enter(panel, "goal", "99")
    expect(panel.locator(".nl-refused input")).to_have_css("border-top-color", "rgb(229, 52, 95)")
    press(panel, "Simulate")
    expect(panel).to_contain_text("Mend goal under Options first")
    enter(panel, "goal", "20")
    panel.get_by_label("Players").select_option("random")
    press(panel, "Simulate")
    expect(result).to_contain_text("Against the pinned set-up")
    finished = result.inner_text()

    panel.get_by_label("Players").select_option("weak to strong")
    panel.get_by_label("Effort").select_option("deep")
    press(panel, "Simulate")
    expect(result).to_contain_text("So far")
    press(panel, "Cancel")
    expect(result).to_contain_text("Cancelled.")
    press(panel.locator(".nl-shelf").first, "Go back to it")
    expect(result).to_have_text(finished, use_inner_text=True)

    press(panel, "Watch these games")
    panel.get_by_label("Go to").select_option("the shortest game")
    expect(panel.locator(".nl-story")).to_contain_text("wins by points")
    press(panel, "New game")
    expect(panel.locator(".nl-actions button")).to_have_text(["roll"])
    expect(panel.locator(".nl-picture")).to_contain_text("goal=20")
