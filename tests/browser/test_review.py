"""A game from the table is clicked in, reviewed and explored, across reloads."""

import re

import pytest
from playwright.sync_api import expect

import nukes_lab as nl
from nukes_lab._games.nukes.drawing.turns import ADVICE

pytestmark = pytest.mark.parametrize("server", ["voila"], indirect=True)

# As on a busy machine, the two seconds that anywidget allows for loading a widget run out.
SLOW_LOADING = """
    const wait = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (time) => wait(time === 2000 ? 0 : time);
"""


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def viewer_on(page):
    page.locator(".nl .lm-TabBar-tab", has_text="Watch and play").click()
    return page.locator(".nl-viewer")


@pytest.mark.slow
def test_people_click_in_a_game_which_outlives_a_reload(page):
    viewer = viewer_on(page)
    story = viewer.locator(".nl-story")
    viewer.get_by_label("against").select_option("people at this screen")
    viewer.get_by_label("Starter").select_option("1")
    press(viewer, "New game")
    expect(story).to_contain_text("Seat 1 to move")
    viewer.get_by_text("Names, comments and resigning").click()
    viewer.get_by_placeholder("Who began in seat 1").press_sequentially("Bo <b> Li")
    for home in ("3,0", "-3,0"):
        viewer.locator(f'[data-region="{home}"]').click()
        press(viewer, "End turn")
        expect(viewer.get_by_role("button", name="End turn")).to_be_hidden()
    expect(story).to_contain_text("Bo <b> Li (seat 1) to move")
    viewer.get_by_placeholder("A comment on the position").press_sequentially("Both sat still.")
    expect(story).to_contain_text("Both sat still.")

    page.reload()
    expect(story).to_contain_text("Both sat still.")
    viewer.get_by_text("Names, comments and resigning").click()
    press(viewer, "Resign")
    expect(story).to_contain_text("Bo <b> Li (seat 1) wins by resignation")
    viewer.get_by_text("Save and load games").click()
    with page.expect_download() as download:
        press(viewer, "Download this game")
    record = nl.load_record(download.value.path())
    assert (len(record), record.names, record.resigned) == (4, ("", "Bo <b> Li"), (0,))
    assert record.comments == {4: "Both sat still."}


@pytest.mark.slow
def test_a_game_is_reviewed_explored_and_returned_to_on_a_slow_page(page):
    record = nl.simulate(nl.load_setup("half-turn", hostages=8), "greedy", 1, seed=1).replay(0)
    page.add_init_script(SLOW_LOADING)
    page.reload()
    viewer = viewer_on(page)
    story, graph = viewer.locator(".nl-story"), viewer.locator(".nl-graph")
    arrows = viewer.locator(f'.nl-board [stroke="{ADVICE}"]')
    viewer.get_by_text("Save and load games").click()
    viewer.get_by_placeholder("Paste a game record").fill(nl.record_text(record))
    press(viewer, "Open pasted game")
    expect(story).not_to_contain_text("Bo")
    press(viewer, "Review this game")
    press(viewer, "Cancel")
    expect(viewer).to_contain_text("The review was stopped after")
    press(viewer, "Review this game")
    expect(graph.locator("[data-step]")).to_have_count(len(record.turns()) + 1)
    graph.locator("[data-step]").last.click()
    expect(story).to_contain_text("wins by")
    expect(arrows).to_have_count(0)
    viewer.get_by_role("button", name=re.compile(r"^Turn \d+: ")).first.click()
    expect(viewer.locator(".nl-review")).to_contain_text("Better: ")
    expect(arrows.first).to_be_attached()
    position = story.inner_text()

    viewer.get_by_label("Show the best turn").check()
    press(viewer, "Try the best turn")
    expect(story).to_contain_text("You are exploring")
    expect(viewer.locator(".nl-advice")).to_contain_text("Seat 1 is to move")
    page.set_viewport_size({"width": 390, "height": 800})
    assert graph.bounding_box()["width"] <= 390
    page.reload()
    press(viewer, "Back to the game")
    expect(story).to_have_text(position, use_inner_text=True)
    expect(viewer.get_by_label("Your earlier games")).to_contain_text("a line that you explored")
