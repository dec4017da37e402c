import io
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import nukes_lab as nl

DUEL = nl.load_setup("steampunk-tank-duel")


def pages(setup, to, **options):
    content = nl.export(setup, to, **options).content
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def test_cards_have_each_unit_and_go_on_when_they_are_too_long():
    notes = [
        {"key": f"special.Rule {n}", "text": "$1 <b>", "instead": "Left out."} for n in range(70)
    ]
    armies = [{"units": {"a1": {"type": "ironclad"}}}, {"units": {"b3": {"type": "picket_car"}}}]
    setup = DUEL.scenario.with_figure("types.picket_car.notes", notes).replace(armies=armies)
    text = " ".join(pages(setup, "cards"))
    assert "heavy gun: range 4, shots 1/0/0/0, AP 4, d6+2" in text and "9+: destroy" in text
    assert "b3: picket car* (Orange) (continued)" in text and "Rule 69 ($1 <b>)" in text


def test_no_order_sheet_has_both_armies():
    first, second = pages(DUEL, "orders", paper="letter")
    assert "a3: steam car" in first and "b3" not in first and "b3: picket car" in second


def test_the_map_on_a_sheet_and_at_playing_size():
    small = nl.steampunk.generate(seed=1, scenario=DUEL, rows=3, columns=3)
    [sheet] = pages(small, "sheet", rules={"turns": 7})
    assert "7 turns" in sheet and "Dwarf: 22 ip, with a budget of 24 ip" in sheet
    assert len(pages(small, "print")) == 2
    with pytest.raises(nl.InputError, match="smaller width"):
        nl.export(nl.steampunk.generate(seed=1, rows=31, columns=31), "print", tile_mm=150)


def test_a_picture_keeps_text_as_text_and_tells_of_a_fault():
    scenario = DUEL.scenario.replace(name="<b>&").with_figure("types.strider.cost.ip", 20)
    made = nl.export(DUEL.with_scenario(scenario), "svg")
    words = " ".join(ElementTree.fromstring(made.content).itertext())
    assert "<b>&" in words and "20 over its budget" in words and "20 over" in made.warnings[0]
