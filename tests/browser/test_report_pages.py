"""Reports in a real browser, on a phone and on a desk."""

from dataclasses import replace

import pytest
from small_games import Race

import nukes_lab as nl
from nukes_lab._core.effort import EFFORTS, Tier

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.data?.trim()))
    .map((e) => {
        const scale = e.getScreenCTM?.() ?? { a: 1, b: 0 };
        return parseFloat(getComputedStyle(e).fontSize) * Math.hypot(scale.a, scale.b);
    }))"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory, legal):
    folder, long = tmp_path_factory.mktemp("pages"), legal.replace(name="W" * 60)
    subjects = {
        "board": long.replace(rules={"hostages": 8}),
        "large": nl.load_layout("classic-two-seats"),
        "own": Race(),
        "several": [long, nl.load_layout("mirror").replace(rules={"hostages": 2}), Race()],
    }
    with pytest.MonkeyPatch.context() as patch:
        less = replace(EFFORTS["normal"], games=(60, 400, 900, 12), top=Tier.SCRIPTED, replayed=20)
        patch.setitem(EFFORTS, "normal", less)
        return {name: nl.report(one, folder / name, workers=1) for name, one in subjects.items()}


@pytest.mark.parametrize("width", [390, 1280])
def test_pages_are_readable_and_need_nothing_else(browser, pages, width):
    page, asked = browser.new_page(viewport={"width": width, "height": 844}), []
    page.on("request", lambda request: asked.append(request.url))
    for name, report in pages.items():
        page.goto(report.path.as_uri())
        if name != "several":
            chart = page.locator("#verdict .chart").bounding_box()
            assert chart["y"] + chart["height"] <= 844, name
        page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.evaluate(SMALLEST_TYPE) >= 11, name
    assert asked == [report.path.as_uri() for report in pages.values()]
    page.close()


def test_a_comparison_sorts_both_ways_with_blanks_last(browser, pages):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.goto(pages["several"].path.as_uri())

    def sorted_by(heading):
        page.get_by_role("button", name=heading).click()
        return [name[0] for name in page.locator("td:first-child > b").all_inner_texts()]

    assert sorted_by("Name") == ["m", "R", "W"]
    assert sorted_by("Board used") == ["m", "W", "R"]
    assert sorted_by("Board used") == ["W", "m", "R"]
    page.close()
