"""The scenario editor and a battle, in JupyterLab."""

import json

import pytest
from browsing import TOKEN, run_notebook, served
from playwright.sync_api import expect

CELL = "import nukes_lab as nl\nnl.Designer(start='steampunk-mirror')"


@pytest.fixture
def page(browser, tmp_path):
    cell = {
        "cell_type": "code",
        "source": CELL,
        "metadata": {},
        "outputs": [],
        "execution_count": 0,
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    (tmp_path / "work").mkdir()
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": [cell]}
    (tmp_path / "work" / "battle.ipynb").write_text(json.dumps(notebook))
    with served("jupyterlab", tmp_path) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 1000})
        page.set_default_timeout(180_000)
        page.goto(f"{server.address}/lab/tree/battle.ipynb?token={TOKEN}")
        run_notebook(page)
        yield page
        page.close()


@pytest.mark.slow
def test_terrain_is_painted_and_a_unit_is_placed_on_it(page):
    hexagon = page.locator('.nl-scenario-editor [data-region="0,2"]')
    page.get_by_role("button", name="hill", exact=True).click()
    hexagon.click()
    expect(hexagon).to_have_attribute("data-biome", "hill")
    page.get_by_role("tab", name="Watch and play").click()
    page.get_by_role("button", name="New game").click()
    expect(page.locator('.nl-viewer [data-region="0,2"]')).to_have_attribute("data-biome", "hill")
    page.locator('.nl-viewer [data-marked="true"]').first.click()
    expect(page.locator(".nl-viewer .nl-story")).to_contain_text("a6 picket car")
