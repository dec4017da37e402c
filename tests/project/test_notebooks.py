import base64
import io
import itertools
import re

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from PIL import Image
from showing import NOTEBOOKS, WIDEST, small_png, unsupported_figures

from nukes_lab._cli.opening import working_folder

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# Whether a notebook runs does not depend on how many games it plays.
FEW_GAMES = """
import dataclasses
from nukes_lab._core.effort import EFFORTS

EFFORTS["quick"] = dataclasses.replace(EFFORTS["quick"], games=(60,) * 4, replayed=12)
"""
CHEAPER = {
    r"games=[\d_]{3,}": "games=30",
    r"campaigns=\d+": "campaigns=4",
    'effort="normal"': 'effort="quick"',
    r"(nl\.(?:find_handicap|optimise|compare_formats)\([^,]+,)": r"\1 budget=0.01,",
}


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def kernel():
    """One serves all the notebooks, since loading the engines takes longer than most of them."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@each_notebook
def test_it_runs_to_its_answer_from_any_folder(path, tmp_path, kernel):
    notebook = nbformat.read(path, 4)
    for cell, (dear, cheap) in itertools.product(code_cells(notebook), CHEAPER.items()):
        cell.source = re.sub(dear, cheap, cell.source)
    afresh = f"%reset -f\nimport os\nos.chdir({str(tmp_path)!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(afresh + FEW_GAMES))
    client = NotebookClient(notebook, kernel, timeout=600)
    client.execute()
    client.kc.stop_channels()
    assert notebook.cells[-1].outputs[-1].output_type in ("execute_result", "stream")
    for cell in code_cells(notebook):
        if cell.source.splitlines()[-1].startswith("nl.plot"):
            assert "image/png" in cell.outputs[-1].data


@each_notebook
def test_it_asks_a_question_and_answers_in_words_that_its_outputs_bear_out(path):
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].source.splitlines()[0].endswith("?")
    heading, _, answer = notebook.cells[-2].source.partition("\n")
    assert heading == "## The answer" and len(answer.split()) > 20
    assert unsupported_figures(notebook) == []
    # Only the rules of a game are a notebook's own logic.
    defines = any("def " in cell.source for cell in notebook.cells)
    assert defines == any("(nl.Setup)" in cell.source for cell in notebook.cells)


@each_notebook
def test_it_is_stored_run_and_small_with_nothing_that_needs_a_kernel(path):
    """If this fails, `./lab rerun N` stores notebook N again."""
    cells = code_cells(nbformat.read(path, 4))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert all(cell.outputs for cell in cells if "class " not in cell.source)
    shown = [out.data for cell in cells for out in cell.outputs if out.get("name") != "stdout"]
    assert {kind for data in shown for kind in data} <= {"text/plain", "text/html", "image/png"}
    pictures = [base64.b64decode(data["image/png"]) for data in shown if "image/png" in data]
    assert max(Image.open(io.BytesIO(picture)).width for picture in pictures) <= WIDEST
    assert path.stat().st_size < 400_000


def test_a_figure_in_the_prose_must_stand_whole_in_an_output():
    printed = nbformat.v4.new_output("stream", text="It won 13% of 1,900 games (likely 9 to 18%).")
    cells = [
        nbformat.v4.new_markdown_cell("13% of 1,900 games, 9 to 18%; not 3% of 900 games."),
        nbformat.v4.new_code_cell(outputs=[printed]),
    ]
    assert unsupported_figures(nbformat.v4.new_notebook(cells=cells)) == ["3%", "900 games"]


def test_a_small_picture_keeps_a_pale_tile_apart_from_the_paper():
    picture = Image.merge("RGB", [Image.linear_gradient("L").rotate(90 * n) for n in range(3)])
    picture.paste((255, 255, 255), (0, 0, 40, 40))
    picture.paste((250, 251, 252), (40, 0, 80, 40))
    picture.save(buffer := io.BytesIO(), "png")
    small = Image.open(io.BytesIO(small_png(buffer.getvalue()))).convert("RGB")
    assert [small.getpixel((x, 9)) for x in (9, 49)] == [(255, 255, 255), (250, 251, 252)]


def test_opening_copies_the_notebooks_and_keeps_the_users_edits(tmp_path):
    edited = working_folder(tmp_path / "new") / NOTEBOOKS[0].name
    edited.write_text("mine")
    (edited.parent / NOTEBOOKS[1].name).unlink()
    copies = {path.name for path in working_folder(edited.parent).iterdir()}
    assert copies >= {path.name for path in NOTEBOOKS} and len(NOTEBOOKS) >= 8
    assert edited.read_text() == "mine"
