"""A designer types placement rules, in JupyterLab and in Voila."""

import time

import pytest
from playwright.sync_api import expect

DRY = "no water beside a home"
FEW = "no field or forest beside a home"


def press(editor, name):
    editor.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_rules_are_typed_obeyed_and_kept(page, server, run_all):
    editor = page.locator(".nl-editor")
    box, check = editor.locator(".nl-placement textarea"), editor.locator(".nl-check")
    beside_home = editor.locator('[data-region="2,0"]')

    box.press_sequentially("no watter beside a home", delay=10)
    expect(editor.locator(".nl-placement")).to_contain_text("did you mean 'water'?")
    expect(box).to_have_value("no watter beside a home")

    box.fill(rules := f"{DRY}\n{FEW}")
    expect(check).to_contain_text(f"'{FEW}' is broken at")
    press(editor, "Make legal")
    press(editor, "Apply")
    expect(check).to_contain_text("Legal.")
    assert beside_home.get_attribute("data-biome") in ("mountain", "desert")
    press(editor, "Undo")
    expect(check).to_contain_text("is broken at")
    press(editor, "Generate")
    expect(check).to_contain_text("Legal.")
    assert beside_home.get_attribute("data-biome") in ("mountain", "desert")

    box.fill(rules := f"{rules}\nevery home touches water")
    press(editor, "Generate")
    expect(editor).to_contain_text(f"'{DRY}' and 'every home touches water' together")

    for _ in range(600):
        if any("every home" in f.read_text() for f in server.folder.glob("designer-autosave*")):
            break
        time.sleep(0.1)
    editor.evaluate("editor => editor.classList.add('old')")
    page.reload() if server.kind == "voila" else run_all(page)
    expect(page.locator(".nl-editor:not(.old) .nl-placement textarea")).to_have_value(rules)
