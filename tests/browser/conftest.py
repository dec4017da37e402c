"""Real servers, started by `nukes-lab open`, and a real Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

TOKEN = "for-the-tests"
# Long enough for a first run to compile the engine.
PATIENCE = 180_000
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("NUKES_LAB_BROWSER") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )
    if path is None:
        assert not os.environ.get("NUKES_LAB_NEEDS_BROWSER"), "no browser was found"
        pytest.skip("no Chromium was found: install it, or name it in NUKES_LAB_BROWSER")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture(scope="module", params=["jupyterlab", "voila"])
def server(request, browser, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    for name, settings in _SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    config = {"LabApp": {"expose_app_in_browser": True}}
    (home / "jupyter_lab_config.json").write_text(json.dumps(config))
    environment = os.environ | {
        "JUPYTER_TOKEN": TOKEN,
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["open", "--no-browser", "--port", str(port), "--folder", home / "work"]
    words += ["--app"] * (request.param == "voila")
    with (home / "log").open("w") as log:
        line = [sys.executable, "-m", "nukes_lab", *words]
        process = subprocess.Popen(line, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(1_200):
            found = re.search(r"http://127\.0\.0\.1:(\d+)", (home / "log").read_text())
            # A server prints its address a moment before it listens there.
            if found and listens(int(found[1])):
                break
            time.sleep(0.1)
        assert found, (home / "log").read_text()
        yield SimpleNamespace(
            kind=request.param, address=found[0], folder=home / "work", token=TOKEN, process=process
        )
    finally:
        process.terminate()
        process.wait(60)


@pytest.fixture(scope="session")
def run_all():
    """Runs the notebook that a page of JupyterLab shows, to its end."""

    def run(page):
        page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

    return run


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
