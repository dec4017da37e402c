"""Measuring, drafting and playing on the served page, where a reload starts a new kernel."""

import re

import pytest
from playwright.sync_api import expect

import nukes_lab as nl

pytestmark = pytest.mark.parametrize("server", ["voila"], indirect=True)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def tab(page, name, part):
    page.locator(".nl .lm-TabBar-tab", has_text=name).click()
    return page.locator(part)


def unfold(where, title):
    header = where.locator(".jupyter-widget-Collapse-header", has_text=re.compile(f"^{title}"))
    if "Collapse-open" not in header.locator("..").get_attribute("class"):
        header.click()


def enter(panel, name, value):
    panel.get_by_label(name, exact=True).fill(value)
    panel.get_by_label(name, exact=True).press("Enter")


def simulate(panel, players, effort="quick"):
    panel.get_by_label("Players").select_option(players)
    panel.get_by_label("Effort").select_option(effort)
    press(panel, "Simulate")


def test_the_key_of_an_overlay_explains_the_blank_home(page):
    editor = tab(page, "Design", ".nl-editor")
    editor.get_by_label("Overlay").select_option("reach of nuke")
    expect(editor.locator(".nl-key")).to_contain_text("how many turns seat 0 needs to hit that")
    expect(editor).to_contain_text("Exposure assumes that just one token")
    assert editor.locator(".nl-key svg").first.bounding_box()["width"] > 20
    editor.get_by_label("Overlay").select_option("exposure of home 1")
    expect(editor).to_contain_text("nuked on turn 6")
    expect(editor.locator(".nl-key")).to_contain_text("F is airborne")
    editor.get_by_label("Overlay").select_option("none")
    expect(editor.locator(".nl-key")).to_have_count(0)


def test_a_bad_value_stays_marked_through_a_run_and_a_cancel(page):
    panel = tab(page, "Design", ".nl-balance")
    unfold(panel, "Rules and variants")
    unfold(panel, "Set-up")
    simulate(panel, "expert", "deep")
    enter(panel, "hostages", "21,20,19")
    expect(panel.locator(".nl-result")).to_contain_text("So far")
    unfold(panel, "Rulings")
    panel.get_by_label("support_per").select_option("unit")
    expect(panel).to_contain_text("for each of the attacker's tokens")
    expect(page.locator(".nl-check")).to_contain_text("support_per=unit")
    press(panel, "Cancel")
    expect(panel.locator(".nl-result")).to_contain_text("Cancelled.")
    unfold(panel, "Set-up: check hostages")
    field = panel.locator(".nl-rule", has=page.locator(".nl-refused"))
    expect(field).to_contain_text("is for 3 seats, and the board has 2")
    expect(field.locator("input")).to_have_value("21,20,19")
    expect(field.locator("input")).to_have_css("border-top-color", "rgb(229, 52, 95)")
    enter(panel, "hostages", "20")
    unfold(panel, "Rulings")
    panel.get_by_label("support_per").select_option("region")
    expect(field).to_have_count(0)


def test_a_reload_in_mid_run_keeps_the_result_and_the_pin(page):
    panel = tab(page, "Design", ".nl-balance")
    result = panel.locator(".nl-result")
    press(panel, "Pin this board")
    expect(result).to_contain_text("Pinned: half-turn")
    unfold(panel, "Rules and variants")
    unfold(panel, "Set-up")
    enter(panel, "hostages", "5,20")
    simulate(panel, "greedy")
    expect(result).to_contain_text("Worse: this board is less fair")
    assert result.locator(".nl-thumb svg").bounding_box()["width"] > 100
    finished = result.inner_text()
    simulate(panel, "expert", "deep")
    expect(result).to_contain_text("So far")
    page.reload()
    expect(result).to_have_text(finished, use_inner_text=True)

    press(panel, "Simulate")
    expect(result).to_contain_text("So far")
    press(panel, "Cancel")
    expect(result).to_contain_text("Cancelled.")
    press(panel, "Go back to it")
    expect(result).to_have_text(finished, use_inner_text=True)


def test_the_curve_has_a_row_a_level_and_fits_a_phone(page):
    panel = tab(page, "Design", ".nl-balance")
    simulate(panel, "weak to strong")
    expect(panel.locator(".nl-result")).to_contain_text("the worst level decides")
    rows = panel.locator(".nl-level")
    expect(rows.first).to_contain_text("not counted")
    expect(rows.last).to_contain_text(re.compile(r"casual.*games \(likely \d+ to \d+%\): unfair"))
    size = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function(
        """() => [...document.querySelectorAll(".nl-level > *")].every(
            part => part.getBoundingClientRect().right <= 390)"""
    )
    page.set_viewport_size(size)


@pytest.mark.slow
def test_a_draft_and_a_game_outlive_what_replaces_them_and_a_reload(page):
    panel = tab(page, "Design", ".nl-balance")
    simulate(panel, "random")
    expect(panel.locator(".nl-result")).to_contain_text("in random play")

    table = tab(page, "Draft", ".nl-draft")
    table.get_by_label("Seat 1").select_option("person")
    free = table.locator('[data-biome=""]')
    left = free.count() - 1
    table.locator('[data-marked="true"]').first.click()
    expect(free).to_have_count(left)
    press(table, "New draft")
    expect(table).to_contain_text("kept under Earlier drafts")
    table.get_by_label("Seat 1").select_option("random")

    viewer = tab(page, "Watch and play", ".nl-viewer")
    viewer.get_by_label("Play seat").select_option("1")
    viewer.get_by_label("against").select_option("rush")
    press(viewer, "New game")
    expect(viewer).to_contain_text("You are seat 1")
    viewer.locator('[data-marked="true"]').first.click()
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 1 returns a hostage")
    press(tab(page, "Design", ".nl-balance"), "Watch these games")
    viewer.get_by_label("Go to").select_option("the shortest game")
    expect(viewer.locator(".nl-story")).to_contain_text("wins by")
    press(viewer, "\u2039 Back")
    expect(viewer.get_by_label("Go to")).to_have_value("choose a game")

    page.reload()
    press(tab(page, "Watch and play", ".nl-viewer"), "Go back to it")
    expect(viewer.locator(".nl-story")).to_contain_text("You play seat 1 against rush")
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 1 returns a hostage")
    press(tab(page, "Draft", ".nl-draft"), "Go back to it")
    expect(free).to_have_count(left)
    expect(table.get_by_label("Seat 1")).to_have_value("person")
    press(table, "Take back")
    expect(free).to_have_count(left + 1)


def test_an_unfinished_game_is_pasted_and_played_on(page, legal, tmp_path):
    whole = nl.simulate(legal, "greedy", 1, seed=1).replay(0)
    path = nl.save_record(nl.GameRecord(whole.start, whole[:4]), tmp_path / "game.txt")
    viewer = tab(page, "Watch and play", ".nl-viewer")
    unfold(viewer, "Save and load games")
    viewer.get_by_placeholder("Paste a game record").fill(path.read_text())
    press(viewer, "Open pasted game")
    expect(viewer.locator(".nl-story")).not_to_contain_text("You play")
    for seat in "01":
        viewer.get_by_label("Take over seat").select_option(seat)
        press(viewer, "Play on")
        expect(viewer).to_contain_text(re.compile(f"You are seat {seat}"))
