"""Take the pictures in docs/pictures again: ./lab retake [editor] [primer] [report] [tutorial]

The tutorial's are taken by following it in the designer, which prints what it said at each step.
"""

import contextlib
import io
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from browsing import chromium, run_notebook, served
from helpers import ROOT
from playwright.sync_api import expect
from showing import WIDEST, small_png

import nukes_lab as nl

PATIENCE = 1_800_000
REPORT = ROOT / "reports" / "published-standard-normal" / "report.html"
PRIMER_GAME = """
board: half-turn
1. return -3,0; move 1 3,0 2,0
2. return 3,0; move 1 -3,0 -2,0
3. return -3,0; return -2,0; move 2 3,0 1,0
"""
CURVE_KEY = "A share is fair if"


def keep(name, content):
    (ROOT / "docs" / "pictures" / f"{name}.png").write_bytes(small_png(content))
    print(f"Took {name}.png", flush=True)


@contextlib.contextmanager
def designer():
    """Gives the page that `./lab` opens, after Run All, in a folder of its own."""
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        served("jupyterlab", Path(home), secrets.token_hex(24)) as server,
    ):
        page = browser.new_page(viewport={"width": WIDEST + 130, "height": 3000})
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page.goto(f"{server.address}/doc/tree/1-start-here.ipynb?token={server.token}")
        run_notebook(page)
        expect(page.locator(".nl-editor .nl-check")).to_contain_text("Legal.")
        wait_for_work(page)
        yield page


def wait_for_work(page):
    page.wait_for_timeout(3_000)
    expect(page.get_by_role("button", name="Cancel", exact=True)).to_have_count(0)
    page.wait_for_timeout(1_000)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).first.click()
    wait_for_work(where.page)


def unfold(editor, title):
    editor.locator(".jupyter-widget-Collapse-header", has_text=title).click()


def down_to(part, last_words):
    """Gives a picture of that part of the page, which ends under those words."""
    part.scroll_into_view_if_needed()
    box, last = part.bounding_box(), part.get_by_text(last_words).first.bounding_box()
    return part.page.screenshot(clip=box | {"height": last["y"] + last["height"] + 4 - box["y"]})


def editor():
    with designer() as page:
        whole, editor = page.locator(".nl .jupyter-widget-tab"), page.locator(".nl-editor")
        editor.locator('[data-region="0,1"]').click()
        expect(editor.locator(".nl-check")).to_contain_text("too many")
        press(editor, "Simulate")
        keep("editor", down_to(whole, CURVE_KEY))


def primer():
    record = nl.load_record(PRIMER_GAME)
    for name, game in {"opening": record.start, "three-turns": record.final}.items():
        nl.plot(game).savefig(buffer := io.BytesIO(), format="png", dpi=100)
        keep(f"primer-{name}", buffer.getvalue())


def report():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDEST, "height": 910})
        page.goto(REPORT.as_uri())
        keep("report", page.screenshot())


def tutorial():
    if not shutil.which("pdftoppm"):
        sys.exit("The picture of the sheet needs pdftoppm, which comes with Poppler.")
    text = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    with designer() as page:
        editor = page.locator(".nl-editor")
        result, improve = editor.locator(".nl-result"), editor.locator(".nl-improve")

        def step(where, button, answer):
            press(where, button)
            print(f"\n[{button}]", *answer.all_inner_texts(), sep="\n", flush=True)

        unfold(editor, "Open and save")
        editor.get_by_placeholder("Paste a map").fill(re.search(r"```text\n([^`]*)", text)[1])
        step(editor, "Open pasted", editor.locator(".nl-check"))
        editor.get_by_label("Name", exact=True).fill("lakeland")
        step(editor, "Make legal", editor.locator(".nl-check"))
        keep("tutorial-legal", down_to(editor, "Pick a biome"))
        step(editor, "Apply", editor.locator(".nl-check"))
        step(editor, "Simulate", result)
        unfold(editor, "Improve")
        step(improve, "Find a handicap", improve.locator(".nl-figures"))
        press(improve, "Use this")
        editor.locator(".nl-balance").get_by_label("Effort").select_option("normal")
        step(editor, "Simulate", result)
        keep("tutorial-verdict", down_to(result, CURVE_KEY))
        step(improve, "Compare formats", improve.locator(".nl-figures"))
        unfold(editor, "Export for play")
        editor.get_by_label("Sheet's format").select_option(re.search(r"\*(A match.*?)\*", text)[1])
        wait_for_work(page)
        with page.expect_download() as arriving:
            press(editor, "sheet")
        sheet = ["pdftoppm", "-png", "-singlefile", "-r", "90", arriving.value.path()]
        keep("tutorial-sheet", subprocess.check_output(sheet))
        unfold(editor, "Open and save")
        step(editor, "Save", editor.get_by_text("Saved as"))


def main(names):
    takers = {take.__name__: take for take in (editor, primer, report, tutorial)}
    if unknown := set(names) - set(takers):
        sys.exit(f"There are no pictures called {min(unknown)}: choose from {', '.join(takers)}.")
    for name in names or takers:
        takers[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
