"""The map editor and the viewer of Risk Legacy, with a cancel and a reload midway."""

import nbformat
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("server", ["jupyterlab"], indirect=True)


@pytest.fixture(scope="module")
def page(browser, server, run_all):
    cell = nbformat.v4.new_code_cell('import nukes_lab as nl\nnl.Designer(start="risk-world")')
    notebook = nbformat.v4.new_notebook(cells=[cell])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, server.folder / "risk.ipynb")
    with browser.new_context(viewport={"width": 1366, "height": 1600}) as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(f"{server.address}/lab/tree/risk.ipynb?token={server.token}")
        run_all(page)
        yield page


def button(where, name):
    return where.get_by_role("button", name=name, exact=True)


def land(where, name):
    return where.locator(f'[data-territory="{name}"]')


@pytest.mark.slow
def test_a_map_is_edited_and_played_across_a_cancel_and_a_reload(page):
    editor, viewer = page.locator(".nl-map-editor"), page.locator(".nl-viewer")
    check = editor.locator(".nl-check")
    button(editor, "One way").click()
    expect(editor).to_contain_text("Again removes it.")
    land(editor, "Peru").drag_to(land(editor, "Egypt"))
    expect(check).to_contain_text("Peru")

    button(editor, "Find even bonuses").click()
    button(editor, "Cancel").click()
    expect(button(editor, "Measure the starts")).to_be_enabled()
    expect(button(editor, "Use these bonuses")).to_be_hidden()

    page.locator(".nl .lm-TabBar-tab", has_text="Watch and play").click()
    # Before there is a game, a click on the map does nothing.
    land(viewer, "Peru").click()
    viewer.get_by_label("Starter").select_option(index=1)
    button(viewer, "New game").click()
    button(viewer, "faction Khan_Industries").click()
    expect(viewer).to_contain_text("Click a territory")

    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    land(viewer, "Peru").click()
    expect(viewer.locator(".nl-story")).to_contain_text("start Peru")
    page.locator(".nl .lm-TabBar-tab", has_text="Design").click()
    expect(check).to_contain_text("Peru")
    button(editor, "Undo").click()
    expect(check).to_have_text("Legal.")
