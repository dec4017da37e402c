"""Real servers, started by `nukes-lab open`, and a real Chromium."""

import os

import pytest
from browsing import NO_BROWSER, TOKEN, chromium, chromium_path, run_notebook, served
from playwright.sync_api import expect

# Long enough for a first run to compile the engine.
PATIENCE = 180_000


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        assert not os.environ.get("NUKES_LAB_NEEDS_BROWSER"), NO_BROWSER
        pytest.skip(NO_BROWSER)
    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched


@pytest.fixture(
    scope="module", params=["jupyterlab", pytest.param("voila", marks=pytest.mark.slow)]
)
def server(request, browser, tmp_path_factory):
    with served(request.param, tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture(scope="session")
def run_all():
    return run_notebook


@pytest.fixture(scope="module")
def page(browser, server, run_all):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.goto(f"{server.address}/?token={TOKEN}")
    if server.kind == "jupyterlab":
        run_all(page)
    expect(page.locator(".nl-editor .nl-check")).to_contain_text("Legal.")
    yield page
    context.close()
