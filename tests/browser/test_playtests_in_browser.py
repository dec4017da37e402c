import re

import pytest
from helpers import ROOT
from playwright.sync_api import expect

SAMPLE = (ROOT / "docs" / "simulated-playtests.csv").read_bytes()


def upload(panel, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    panel.locator("input[type=file]").set_input_files(file)


@pytest.mark.slow
def test_upload_a_spreadsheet_a_bad_one_and_reload(page, server):
    page.locator(".nl .lm-TabBar-tab", has_text="Real games").click()
    panel = page.locator(".nl-playtests")
    upload(panel, "club.csv", SAMPLE.replace(b"third-turn", b"<i>$x$</i>"))
    expect(panel).to_contain_text("The starter won 23 of 54 games")
    upload(panel, "bad.csv", b"board,player 1,player 2,first,winner\n\na,A,B,A,<b>C</b>")
    expect(panel).to_contain_text("bad.csv: Row 3: The winner '<b>C</b>' did not play")
    expect(panel).to_contain_text("The starter won 23 of 54 games")

    panel.get_by_role("button", name="Compare").click()
    expect(panel.get_by_role("button", name="Cancel")).to_be_visible()
    panel.evaluate("panel => panel.classList.add('old')")
    if server.kind == "jupyterlab":
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    panel = page.locator(".nl-playtests:not(.old)")
    expect(panel).to_contain_text("The starter won 23 of 54 games")
    if server.kind == "voila":
        expect(panel).to_contain_text(re.compile("was broken off|In simulated games"))
        panel.get_by_role("button", name="Compare").click()
    expect(panel).to_contain_text("In simulated games the starter wins")
    expect(panel.locator("img")).to_be_visible()

    panel.get_by_label("Board").select_option(index=1)
    expect(panel).to_contain_text("<i>$x$</i>, 3 seats: 18 games")
    panel.get_by_role("button", name="Compare").click()
    expect(panel).to_contain_text("There is no board '<i>$x$</i>' beside this file")
