"""Choosing and playing variants on the served page, with reloads in between."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("server", ["voila"], indirect=True)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def tab(page, name, part):
    page.locator(".nl .lm-TabBar-tab", has_text=name).click()
    return page.locator(part)


def header(where, title):
    return where.locator(".jupyter-widget-Collapse-header", has_text=re.compile(f"^{title}"))


def field(page, group, name):
    panel = tab(page, "Design", ".nl-balance")
    for fold in (header(panel, "Rules and variants"), header(panel, group)):
        if "Collapse-open" not in fold.locator("..").get_attribute("class"):
            fold.click()
    return panel.get_by_label(name, exact=True)


def new_game(page, seat):
    viewer = tab(page, "Watch and play", ".nl-viewer")
    viewer.get_by_label("Play seat").select_option(seat)
    viewer.get_by_label("against").select_option("greedy")
    press(viewer, "New game")
    return viewer


def click_outlined(viewer, place=0):
    viewer.locator('[data-marked="true"]').nth(place).click()


@pytest.mark.slow
def test_siege_is_chosen_named_on_three_seats_and_kept(page):
    panel = page.locator(".nl-balance")
    expect(field(page, "Variants", "reserve")).to_be_disabled()
    field(page, "Variants", "variant").select_option("siege")
    expect(header(panel, "Set-up")).to_contain_text("hostages = 0 (from variant=siege)")
    field(page, "Asymmetric", "powers, seat 1").select_option("arms-industry")
    expect(panel).to_contain_text("Seat 1, with Arms Industry, gains")
    panel.get_by_label("Players").select_option("expert")
    panel.get_by_label("Effort").select_option("deep")
    press(panel, "Simulate")
    expect(panel.locator(".nl-result")).to_contain_text("So far")
    page.locator(".nl-editor").get_by_label("Seats").select_option("3")
    press(panel, "Cancel")
    expect(panel.locator(".nl-result")).to_contain_text("for half-turn with variant=siege")
    expect(header(panel, "Variants")).to_have_text("Variants: check variant")
    press(panel, "Simulate")
    expect(panel).to_contain_text("first: The rule variant=siege is for two seats, not for 3.")
    page.reload()
    expect(header(panel, "Rules and variants")).to_contain_text("check variant")
    page.locator(".nl-editor").get_by_label("Seats").select_option("2")
    expect(header(panel, "Rules and variants")).to_have_text(
        "Rules and variants: variant = siege; powers, seat 1 = arms-industry"
    )


@pytest.mark.slow
def test_a_person_takes_the_opening_of_siege_reloads_and_takes_it_back(page):
    field(page, "Variants", "variant").select_option("siege")
    field(page, "House rules", "pie").select_option("true")
    expect(page.locator(".nl-check")).to_contain_text("pie=true")
    viewer = new_game(page, "1")
    expect(viewer).to_contain_text("Or press Change seats")
    press(viewer, "Change seats")
    expect(viewer).to_contain_text("You are seat 0. Click an outlined region to add a token")
    page.reload()
    expect(viewer).to_contain_text("You began in seat 1")
    press(viewer, "Take back")
    expect(viewer).to_contain_text("You are seat 1")
    click_outlined(viewer)
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 1 deploys a token")
    expect(viewer.get_by_role("button", name="Change seats")).to_be_hidden()


@pytest.mark.slow
def test_a_spread_is_begun_dropped_and_finished_after_a_reload(page):
    field(page, "Variants", "variant").select_option("fallout")
    field(page, "House rules", "pie").select_option("false")
    field(page, "House rules", "start_biohazard").fill("0,0 + 1,-1")
    field(page, "House rules", "start_biohazard").press("Enter")
    expect(page.locator(".nl-check")).to_contain_text("start_biohazard=0,0+1,-1")
    viewer = new_game(page, "0")
    expect(viewer).to_contain_text("You are seat 0. Click an outlined rival")
    click_outlined(viewer)
    press(viewer, "End turn")
    for prompt in ("Click outlined biohazard", "Click the outlined neighbour"):
        expect(viewer).to_contain_text(prompt)
        viewer.locator('[data-biome="biohazard"][data-marked="true"]').first.click()
    expect(viewer).to_contain_text("Click outlined biohazard")
    click_outlined(viewer)
    expect(viewer).to_contain_text("Click the outlined neighbour")
    page.reload()
    expect(viewer).to_contain_text("Click outlined biohazard")
    click_outlined(viewer)
    viewer.locator('[data-marked="true"]:not([data-biome="biohazard"])').first.click()
    expect(viewer.locator(".nl-story")).to_contain_text("Seat 0 spreads the biohazard at")
    expect(viewer.locator('[data-biome="biohazard"]')).to_have_count(3)
