"""Prices, sides, armies and the report, on catalogues whose truth is known."""

import copy
import dataclasses
import functools
import threading

import numpy as np
import pytest
from steampunk_tables import field, hexagon, sample

import nukes_lab as nl
from nukes_lab._core.resolved import hooks_for
from nukes_lab._games.steampunk.analyses.fair_prices import solved
from nukes_lab._games.steampunk.analyses.refitting import scaled
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.items import Item
from nukes_lab._report.hooks import ReportHooks

QUIET = {"progress": False, "workers": 1}


def catalogue(armies=(["soldier"] * 4, ["twin"] * 4), budget=None, **costs):
    """Three types with the same figures, a much better one, and a useful and a useless upgrade."""
    scenario, hexes = field(2, turns=6, name="Catalogue"), hexagon(2)
    soldier = scenario["types"]["soldier"]
    soldier["gunnery"] = {"slow": ["Load+Fire"]}
    scenario["homes"] = [hexes[-7:], hexes[:7]]
    scenario["types"] |= {name: copy.deepcopy(soldier) for name in ("twin", "triplet", "marksman")}
    scenario["types"]["marksman"]["traits"] = ["shot 2"]
    for name, kind in scenario["types"].items():
        kind["cost"] = {"mp": costs.get(name, 13 if name == "marksman" else 10)}
    scenario["equipment"] |= {
        "sight": {"cost": {"cp": 3}, "traits": ["shot 1"]},
        "banner": {"cost": {"cp": 4}, "traits": ["proud"]},
    }
    scenario["armies"] = [
        {"nation": nation, "budget": budget}
        | {"units": {f"{nation}{n}": {"type": kind} for n, kind in enumerate(kinds)}}
        for nation, kinds in zip(("red", "white"), armies, strict=True)
    ]
    return scenario


@functools.cache
def prices(**costs):
    return nl.steampunk.prices(catalogue(**costs), "greedy", 2_400, **QUIET)


@pytest.mark.parametrize(("cost", "verdict"), [(5, "too cheap"), (20, "too dear")])
def test_a_halved_or_doubled_price_is_found(cost, verdict):
    table = prices(twin=cost).table.set_index("item")
    assert table.loc["twin", "verdict"] == verdict
    assert table.loc["twin", "low"] < 10 < table.loc["twin", "high"]
    assert set(table.loc[["soldier", "triplet"], "verdict"]) == {"about right"}


def test_units_with_the_same_figures_get_the_same_price():
    table = prices(twin=20).table.set_index("item")
    alike = table.loc[["soldier", "twin", "triplet"]]
    assert alike["low"].max() < alike["high"].min() and np.ptp(alike["fair"]) < 1.5
    assert table.loc["marksman", "low"] > alike["high"].max()
    assert (
        table.loc["banner", "low"] < 0 < table.loc["banner", "high"]
        and table.loc["sight", "low"] > 0
    )
    assert table.loc["banner", "verdict"] == "too dear"


def test_the_intervals_of_prices_hold_as_often_as_they_claim():
    """The ledgers are made up, from a matrix whose leading eigenvector is known."""
    rng, truth = np.random.default_rng(0), np.array([10.0, 20, 30, 4])
    matrix = np.outer(truth, [1, 1, 1, 0]) / 20 - 0.5 * np.eye(4)
    held = []
    for _ in range(60):
        counts = rng.normal(2, 0.5, (400, 2, 4))
        scored = (counts[:, :1] - counts[:, 1:]) @ matrix + rng.normal(0.1, 1.5, (400, 2, 4))
        fair, error = solved(counts, scored, truth, truth > 5)
        held.append(np.abs(fair - truth)[3] <= 2.02 * error[3])
    assert 0.85 <= np.mean(held) < 1


def test_armies_that_never_fight_get_no_prices():
    scenario = catalogue()
    scenario["models"]["soldier"] = {}
    found = nl.steampunk.prices(scenario, "greedy", 60, **QUIET)
    assert found.table["fair"].isna().all() and set(found.table["verdict"]) == {"not yet known"}
    assert "No price could be measured" in repr(found)


def test_new_prices_even_fresh_armies_and_the_scenario():
    armies = ["soldier"] * 3, ["twin"] * 6
    found = nl.steampunk.prices(catalogue(armies, {"mp": 40}, twin=5), "greedy", 1_200, **QUIET)
    new = nl.steampunk.reprice(found, "greedy", 500, **QUIET)
    twins = new.table.query("item == 'twin'").set_index("prices")
    assert (
        twins.loc["old", "low"] > 0.6 and twins.loc["new", "low"] < 0.5 < twins.loc["new", "high"]
    )
    assert new.setup.validate().ok and len({len(a.units) for a in new.setup.scenario.armies}) == 1
    assert "The White army leaves out" in repr(new)
    assert abs(new.sides.table["share"].iloc[0] - 0.5) < 0.1
    losing = new.table.assign(share=0.3, low=0.25, high=0.35)
    for points, advice in ((1, "needs better figures"), (2, "may hang on what it meets")):
        assert advice in dataclasses.replace(new, table=losing.assign(points=points)).finding("new")


@pytest.mark.parametrize(
    ("cost", "points", "new"),
    [
        ({"ip": 12}, 25.1, {"ip": 8}),
        ({"mp": 6, "xp": 2}, 11.2, {"mp": 8, "xp": 3}),
        ({"cp": 2}, -3, {"cp": 1}),
        ({"ip": 2}, 0.4, {"ip": 1}),
        ({}, 2.2, {"cp": 2}),
    ],
)
def test_a_new_price_keeps_its_currencies(cost, points, new):
    assert scaled(Item("upgrade", "x"), Cost.of(cost), points) == Cost.of(new)


def test_an_army_is_told_apart_from_its_home():
    def shares(scenario):
        found = nl.steampunk.sides(scenario, "greedy", 400, **QUIET)
        return found.table.set_index("measure"), repr(found)

    table, words = shares(catalogue((["soldier"] * 3, ["twin"] * 4)))
    assert table.loc["army", "high"] < 0.35 and "The White army is the stronger" in words
    assert "Neither home is clearly better" in words
    wooded = catalogue()
    wooded["terrain"] |= dict.fromkeys(wooded["homes"][0][:4], "forest")
    table, words = shares(wooded)
    assert table.loc["home", "low"] > 0.5 and "The Red home is the better ground" in words
    assert "Neither army is clearly stronger" in words


def test_the_before_and_after_of_a_figure():
    better = {"types.twin.traits": ["shot 2"]}
    found = nl.steampunk.what_if(catalogue(), "greedy", 200, figures=better, **QUIET)
    assert found.table["high"].iloc[0] < -0.1 and "hurts the Red side" in repr(found)
    with pytest.raises(nl.InputError, match="Nothing in this battle is changed"):
        nl.steampunk.what_if(catalogue(), figures={"types.marksman.armour": 3})


def test_armies_of_several_scenarios_keep_their_own_figures():
    other = catalogue()
    other["types"]["soldier"]["traits"] = ["shot 3"]
    grid = nl.steampunk.army_table([catalogue(), other], "greedy", 100, **QUIET).grid
    assert list(grid) == ["Red", "White", "Red (scenario 2)"]
    assert grid.loc["Red (scenario 2)", "Red"] > 0.7 and abs(grid.loc["Red", "White"] - 0.5) < 0.2


def test_a_bargain_makes_an_army_that_dominates():
    scenario = catalogue(budget={"mp": 40}, marksman=8)
    found = nl.steampunk.strongest_army(scenario, "greedy", 900, **QUIET)
    assert (found.mainstay, found.dominates) == ("marksman", "yes")
    assert [unit.type for unit in found.setup.scenario.armies[0].units.values()] == ["marksman"] * 5
    assert all(one.validate().ok for one in found.armies.values())
    with pytest.raises(nl.InputError, match="No unit can be bought for 3 mp"):
        nl.steampunk.strongest_army(scenario, budget="3 mp", **QUIET)


def test_among_equals_no_army_dominates():
    scenario = catalogue(budget={"mp": 40})
    found = nl.steampunk.strongest_army(scenario, "greedy", 600, types=["twin", "triplet"], **QUIET)
    assert found.dominates != "yes" and found.mainstay in ("twin", "triplet")


def test_leaving_the_doctrine_changes_the_battles():
    from nukes_lab._games.steampunk.players.battles import battles

    usual, other = (
        battles(sample("mirror"), "greedy", 6, 1, at_nearest=choice) for choice in (False, True)
    )
    assert (usual.scores != other.scores).any()


def test_answers_do_not_depend_on_the_workers_and_can_be_stopped():
    one, two = (nl.steampunk.sides(catalogue(), "greedy", 200, workers=n).table for n in (1, 2))
    assert one.equals(two)
    stop = threading.Event()
    with pytest.raises(KeyboardInterrupt):
        nl.steampunk.prices(catalogue(), stop=stop, progress=lambda done, _: done and stop.set())


def test_a_verdict_speaks_of_sides_and_of_no_starter():
    setup = nl.load_setup(catalogue((["soldier"] * 3, ["twin"] * 4)))
    found = nl.balance(setup, effort="quick", policies="greedy", **QUIET)
    one = found.advantages["greedy"]
    assert "The White side has a big advantage" in found.headline
    assert one.by_order.empty and one.by_start["first"].isna().all()
    words = [repr(found), repr(one), *one.table["who"], *one.by_net["who"]]
    words += [*nl.highlights(found.results["greedy"])["what"]]
    assert not [line for line in words if "start" in line or "first" in line]
    for subject, name in ((found, "curve"), (found, "players"), (one, "shares")):
        assert len(nl.plot(subject, name).axes) == 1


def test_a_handicap_changes_the_armies_within_their_budgets():
    setup = nl.load_setup(catalogue((["soldier"] * 3, ["twin"] * 4), {"mp": 40}))
    found = nl.find_handicap(setup, effort="quick", levels="greedy", budget=0.1, **QUIET)
    assert len({len(army.units) for army in found.setup.scenario.armies}) == 1
    assert found.setup.validate().ok and "start" not in repr(found)
    assert "The Red army adds" in repr(found) or "The White army leaves out" in repr(found)


def test_a_report_marks_what_an_import_lost_and_keeps_text_as_text(tmp_path):
    scenario = catalogue((["soldier"] * 2, ["<b>$x^"] * 3))
    note = {"key": "Berserk", "instead": "left out"}
    scenario["types"]["<b>$x^"] = scenario["types"].pop("twin") | {"notes": [note]}
    scenario["turns"] = 3
    made = nl.report(nl.load_setup(scenario), tmp_path, effort="quick", **QUIET)
    page = made.path.read_text("utf-8")
    assert "&lt;b&gt;$x^*" in page and "<b>$x^" not in page and "Berserk: left out" in page
    assert "The White army* is the stronger" in page and "starter" not in page
    assert "Berserk" in (tmp_path / "prices.csv").read_text("utf-8")
    assert nl.load_setup(tmp_path / "scenario.json") == nl.load_setup(scenario)


def test_a_shipped_scenarios_report_goes_by_the_name_that_opens_it():
    setup = nl.load_setup("steampunk-tank-duel")
    renamed = setup.with_scenario(setup.scenario.replace(name="Mine"))
    names = [hooks_for(one, "report", ReportHooks).folder_name for one in (setup, renamed)]
    assert names == ["steampunk-tank-duel", "Mine"]


@pytest.mark.slow
def test_a_full_report_saves_the_changes_that_it_offers(tmp_path):
    setup = nl.load_setup(catalogue((["soldier"] * 3, ["twin"] * 4), {"mp": 40}))
    made = nl.report(setup, tmp_path, progress=False)
    assert made.verdict == "unfair" and "change-1.json" in repr(made)
    for name in ("change-1", "repriced", "strongest-0"):
        assert nl.load_setup(tmp_path / f"{name}.json").validate().ok
