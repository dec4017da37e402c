"""A real server, started by `nukes-lab open`, and a real Chromium to look at it."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

TOKEN = "for-the-tests"
NO_BROWSER = "no Chromium was found: install it, or name it in NUKES_LAB_BROWSER"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def chromium_path():
    return os.environ.get("NUKES_LAB_BROWSER") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )


@contextlib.contextmanager
def chromium():
    if chromium_path() is None:
        sys.exit(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def served(kind, home, token=TOKEN):
    """Serves "jupyterlab" or "voila", with its settings and its working folder under `home`."""
    for name, settings in _SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    config = {"LabApp": {"expose_app_in_browser": True}}
    (home / "jupyter_lab_config.json").write_text(json.dumps(config))
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = ["open", "--no-browser", "--port", str(port), "--folder", home / "work"]
    words += ["--app"] * (kind == "voila")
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
            kind=kind, address=found[0], folder=home / "work", token=token, process=process
        )
    finally:
        process.terminate()
        process.wait(60)


def run_notebook(page):
    """Runs the notebook that a page of JupyterLab shows, to its end."""
    page.wait_for_function(
        """() => {
            const notebook = window.jupyterapp?.shell.currentWidget;
            const kernel = notebook?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }"""
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
