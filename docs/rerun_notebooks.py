"""Run the shipped notebooks in JupyterLab, and store what a reader should see: ./lab rerun [N...]

Copies run in an empty folder, so nobody's autosave is read or written. Widgets and SVG become PNG,
since GitHub runs no widget, and JupyterLab shows no SVG in a notebook that somebody else ran.
"""

import base64
import re
import secrets
import sys
import tempfile
from pathlib import Path

import nbformat
from browsing import chromium, run_notebook, served
from playwright.sync_api import expect
from showing import NOTEBOOKS, small_png, unsupported_figures

WIDGET = "application/vnd.jupyter.widget-view+json"
PATIENCE = 1_800_000
# A notebook shows no figure wider than this.
FIGURE_WIDTH = 800
# Tall enough for the whole designer, since a screenshot holds only what the window shows.
WINDOW = {"width": 1280, "height": 2600}
STYLE = """
.jp-Cell, .jp-OutputArea-output { content-visibility: visible !important; }
.jp-RenderedSVG { width: fit-content !important; display: block !important; }
.still::before {
    content: "A still picture. To use it, choose Run \\25b8  Run All Cells.";
    display: block; padding: 6px 10px; margin-bottom: 6px; background: #fff3c4; font-size: 15px;
}
"""


def stored(output, shown):
    """Give the output as it is kept, or None for one that has gone, such as a progress bar."""
    if output.output_type == "error":
        sys.exit(f"{output.ename}: {output.evalue}")
    if output.output_type == "stream":
        if output.name == "stdout":
            return output
        if re.fullmatch("Compiling the engine.*\n", output.text):
            return None
        sys.exit(output.text)
    data, words = output.data, output.data.get("text/plain", "")
    if not words or (WIDGET in data and not shown.locator(".nl").count()):
        return None
    if WIDGET in data:
        shown.evaluate("element => element.classList.add('still')")
        said = shown.locator(".nl-result, .nl-card > :not(.nl-thumb)").all_inner_texts()
        words = "\n".join([words, *said]).strip()
    if "image/png" in data:
        picture = small_png(base64.b64decode(data["image/png"]), FIGURE_WIDTH)
    elif WIDGET in data or shown.locator("svg, img").count():
        picture = small_png(shown.screenshot())
    else:
        return output
    output.data = {"image/png": base64.b64encode(picture).decode(), "text/plain": words}
    return output


def outputs_of(page):
    run_notebook(page)
    page.add_style_tag(content=STYLE)
    # A widget draws itself after its cell has ended, and may go on working in the background.
    page.wait_for_timeout(3_000)
    expect(page.get_by_role("button", name="Cancel", exact=True)).to_have_count(0, timeout=PATIENCE)
    page.wait_for_timeout(1_000)
    text = page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.context.model.toJSON())")
    for place, cell in enumerate(nbformat.reads(text, 4).cells):
        shown = page.locator(".jp-Notebook .jp-Cell").nth(place).locator(".jp-OutputArea-output")
        kept = (stored(output, shown.nth(n)) for n, output in enumerate(cell.get("outputs", [])))
        yield list(filter(None, kept))
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def rerun(path, browser, server):
    before = path.read_bytes()
    (server.folder / path.name).write_bytes(before)
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(
            f"{server.address}/doc/workspaces/{path.stem}/tree/{path.name}?token={server.token}"
        )
        outputs = list(outputs_of(page))
    if path.read_bytes() != before:
        sys.exit(f"{path.name} was edited while it ran, so it is left as it is.")
    notebook, count = nbformat.read(path, 4), 0
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
    }
    for cell, kept in zip(notebook.cells, outputs, strict=True):
        if cell.cell_type == "code":
            cell.update(outputs=kept, execution_count=(count := count + 1), metadata={})
    nbformat.write(nbformat.from_dict(notebook), path)
    print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)
    for figure in unsupported_figures(notebook):
        print(f"  Rewrite the words: no output says {figure} now.", flush=True)


def main(numbers):
    numbered = {path.name.partition("-")[0]: path for path in NOTEBOOKS}
    if unknown := set(numbers) - set(numbered):
        sys.exit(f"No notebook has the number {min(unknown)}.")
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        served("jupyterlab", Path(home), secrets.token_hex(24)) as server,
    ):
        for number in numbers or sorted(numbered, key=int):
            rerun(numbered[number], browser, server)


if __name__ == "__main__":
    main(sys.argv[1:])
