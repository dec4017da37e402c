import nbformat
import pytest
from helpers import ROOT
from nbclient import NotebookClient

from nukes_lab._cli.opening import working_folder

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_it_asks_a_question_and_runs_to_its_answer_from_any_folder(path, tmp_path):
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].source.splitlines()[0].endswith("?")
    # Only the rules of a game are a notebook's own logic.
    defines = any("def " in cell.source for cell in notebook.cells)
    assert defines == any("(nl.Setup)" in cell.source for cell in notebook.cells)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert notebook.cells[-2].source.startswith("## The answer")
    assert notebook.cells[-1].outputs[-1].output_type == "execute_result"
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.source.splitlines()[-1].startswith("nl.plot"):
            assert "image/png" in cell.outputs[-1].data


def test_opening_copies_the_notebooks_and_keeps_the_users_edits(tmp_path):
    edited = working_folder(tmp_path / "new") / NOTEBOOKS[0].name
    edited.write_text("mine")
    (edited.parent / NOTEBOOKS[1].name).unlink()
    assert len(list(working_folder(edited.parent).iterdir())) == len(NOTEBOOKS) >= 8
    assert edited.read_text() == "mine"
