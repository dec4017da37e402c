import re

from helpers import ROOT

import nukes_lab as nl

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text("utf-8")


def labels(widget):
    yield getattr(widget, "description", "")
    yield from getattr(widget, "titles", ())
    for child in getattr(widget, "children", ()):
        yield from labels(child)


def test_the_tutorials_map_has_the_fault_that_it_quotes_and_one_tile_mends_it():
    pasted = nl.load_layout(re.search(r"```text\n([^`]*)", TUTORIAL)[1])
    [fault] = nl.validate(pasted).problems
    assert re.search(r'"(1 field.*?)"', TUTORIAL)[1] in fault.message
    mended = nl.make_legal(pasted)
    assert sum(mended.tiles[region] != biome for region, biome in pasted.tiles.items()) == 1


def test_the_designer_has_every_control_that_the_tutorial_names():
    named = set(re.findall(r"\*\*(.+?)\*\*", " ".join(TUTORIAL.split())))
    # These are JupyterLab's, a heading, a button on a search's card, and two drawn by a script.
    others = {"Run ▸ Run All Cells", "Balance", "Use this", "sheet", "print"}
    assert named - set(labels(nl.Designer(autosave=None).widget)) == others


def test_links_to_a_heading_lead_to_one():
    for page in [ROOT / "README.md", *ROOT.glob("[a-z]*/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8")):
            text = (page.parent / file if file else page).read_text("utf-8").lower()
            headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, (page.name, file, anchor)
