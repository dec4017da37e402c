"""Exact odds against the rules' known answers, and against the engine's own dice."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from steampunk_tables import field, sample, standing, wild

import nukes_lab as nl
from nukes_lab._games.steampunk.engine import survey

ROLLS = 500


@pytest.mark.parametrize(("skill", "chance"), [(0, 3), (-1, 6), (-2, 18), (-3, 54)])
def test_the_chance_to_hit(skill, chance):
    scenario = field(kind={"traits": [f"shot {skill}"]})
    assert nl.steampunk.shot(scenario, "a", "b").chances["it hits"] == Fraction(1, chance)


@pytest.mark.parametrize(("distance", "chance"), [(2, Fraction(1, 2)), (3, Fraction(10, 27))])
def test_armour_piercing_fades_with_distance(distance, chance):
    scenario = field(weapon={"ap": 3, "damage": "d6+1"}, kind={"armour": 4})
    totals = nl.steampunk.shot(scenario, "soldier", "soldier", distance=distance).totals
    assert sum(p for total, p in totals.items() if total >= 4) == chance


def test_a_tie_goes_to_the_senior_nation():
    scenario = field(assault={"dice": 4})
    assert nl.steampunk.assault(scenario, "a", "b").chances["the attacker wins"] == Fraction(1, 2)
    scenario["armies"][1]["nation"] = "ork"
    junior, senior = (nl.steampunk.assault(scenario, *ids).chances for ids in ("ab", "ba"))
    assert junior["the attacker wins"] == 1 - senior["the attacker wins"] == Fraction(2320, 6561)


def test_the_setting_of_a_shot_changes_the_roll():
    def hits(**setting):
        return nl.steampunk.shot(sample("foundry-and-grove"), "a1", "b1", **setting).chances

    assert hits(speed="still")["it hits"] == Fraction(2, 3)
    assert hits(speed="still", terrain="forest")["it hits"] == Fraction(1, 3)
    assert hits(speed="still", distance=4, aimed=True)["it hits"] == Fraction(5, 6)


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"distance": 7}, "beyond twice the range"),
        ({"distance": 0}, "distance"),
        ({"weapon": "gnu"}, "gun"),
        ({"side": "top"}, "rear side"),
        ({"speed": "fast"}, "slow"),
        ({"terrain": "building"}, "Only infantry"),
    ],
)
def test_a_shot_that_cannot_be_is_refused(setting, complaint):
    with pytest.raises(nl.InputError, match=complaint):
        nl.steampunk.shot(field(), "a", "b", **setting)


def duel(seed):
    """Two wild units that can only stand, step or fire, and whose conditions show in one step."""
    rng = random.Random(seed)
    scenario = wild(rng)
    for part in ("types", "models", "equipment"):
        for entry in scenario[part].values():
            entry["traits"] = [t for t in entry.get("traits", []) if "retreat" not in t]
            entry["traits"] += rng.sample(["fear d6", "cunning 2", "biological", "infantry"], 1)
            entry |= {"movement": {}, "gunnery": {}} if part == "equipment" else {}
            entry.get("weapon", {}).pop("leaves", None)
    for kind in scenario["types"].values():
        kind |= {"movement": {"slow": ["-+-+-", "F+-+-"]}, "gunnery": {"slow": ["Fire+-"]}}
        kind["magazine"] = 1
    for name, army in zip("ab", scenario["armies"], strict=True):
        army["units"] = {name: next(iter(army["units"].values()))}
    ground = {key: field()[key] for key in ("terrain", "homes")}
    return scenario | ground | {"delay": 0, "design": 0, "turns": 3, "apply_damage": "step"}


def fates(game, step, name):
    """Count what the engine does to a unit, up to the end of that step."""
    seen, before = Counter(), game.units[name]
    for seed in range(ROLLS):
        after = game.steps(f"resolve {seed}")[step][1]["units"].get(name)
        seen["is destroyed"] += after is None
        if after:
            seen["loses some of its models"] += after["models"] < before["models"]
            seen["is wounded"] += after["models"] == before["models"] and (
                after["wounds"] > before["wounds"]
            )
            for key, fate in (("shaken", "is shaken"), ("burning", "catches fire")):
                seen[fate] += bool(after[key])
            seen["is poisoned"] += bool(after["poison"])
            seen["stays"] += after["at"] == "1,0"
    return seen


def assert_alike(chance, count):
    assert (
        abs(count / ROLLS - chance)
        <= 4 * math.sqrt(chance * (1 - chance) / ROLLS) + 1e-9 + (0 < chance < 1) / ROLLS
    )


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 30))]
)
def test_the_odds_of_an_assault_are_the_engines(seed):
    facing, side = [("W", "front"), ("NW", "front side"), ("E", "rear")][seed % 3]
    units = {"a": standing("0,0", "E", "F+-+- -+-"), "b": standing("1,0", facing, "-+-+- -+-")}
    units["b"]["wounds"] = seed % 2
    game = nl.Game.from_dict(duel(seed) | {"units": units})
    odds = nl.steampunk.assault(game, "a", "b", side=side).chances
    for role, name in (("attacker", "a"), ("defender", "b")):
        for fate, count in fates(game, 1, name).items():
            if fate != "stays":
                assert_alike(odds.get(f"the {role} {fate}", 0), count)


@pytest.mark.parametrize("area", [0, 4])
def test_the_odds_of_a_shot_are_the_engines(area):
    weapon = {"damage": "d8", "ap": -1, "area": area, "effects": ["psychic d6", "poison d4"]}
    tables = {
        "regular": [[1, ["wound 2"]], [5, ["kill", "light d4"]], [9, ["destroy"]]],
        "light": [[3, ["burn"]]],
        "psychic": [[4, ["shaken"]]],
    }
    scenario = field(weapon=weapon, kind={"armour": 2, "traits": ["shot 2"]})
    scenario["types"]["squad"] = scenario["types"]["soldier"] | {
        "models": ["soldier"] * 3,
        "tables": tables,
        "traits": ["biological", "resist psychic 1"],
    }
    scenario["armies"][1]["units"]["b"]["type"] = "squad"
    units = {"a": standing("-1,0", "E", "-+-+- Fire+-"), "b": standing("1,0", "W", "-+-+- -+-")}
    units["b"] |= {"wounds": 2, "corroded": 1}
    game = nl.Game.from_dict(scenario | {"units": units})
    odds = nl.steampunk.shot(game, "a", "b").chances
    seen = fates(game, 0, "b")
    assert min(seen.values()) > 0
    for fate in seen.keys() - {"stays"}:
        assert_alike(odds[f"the target {fate}"], seen[fate])
    with pytest.raises(nl.InputError, match="leave `distance` out"):
        nl.steampunk.shot(game, "a", "b", distance=3)


def test_exposure_agrees_with_the_rolls_that_the_engine_asks_for():
    scenario = field(2, weapon={"range": 2}, kind={"traits": ["shot 1"]})
    scenario["terrain"] |= {"0,0": "forest", "1,-1": "hill", "-2,2": "forest"}
    found = nl.steampunk.exposure(scenario)
    for row in found.table.query("seat == 0").itertuples():
        hits = []
        for at in set(scenario["homes"][1]) - {row.hex}:
            units = {"b": standing(at), "a": standing(row.hex)}
            shots = survey.roll_needed(nl.Game.from_dict(scenario | {"units": units}), "b", "a")
            hits += [(7 - one.need) / 6 for one in shots.values()]
        assert row.hits == pytest.approx(sum(hits) / 2)
    assert found.table["hits"].nunique() > 4 and (found.table["seen"] == 0).any()


def test_the_front_row_of_a_home_is_the_nearest_to_the_enemy():
    found = nl.steampunk.exposure(sample("mirror"))
    rows = found.table.dropna().groupby(["seat", "row"])["hex"].agg(lambda some: some.iloc[0])
    assert [int(at.split(",")[1]) for at in rows] == [2, 3, 4, -2, -3, -4]
    mine, theirs = (rows["hits"].tolist() for _, rows in found.by_row.groupby("seat"))
    assert mine == pytest.approx(theirs) and mine[0] > mine[2]


def test_reach_counts_from_the_best_place_at_home():
    scenario = field(2)
    scenario["terrain"] |= {"0,0": "building", "2,0": "rough"}
    found = nl.steampunk.reachability(scenario)
    turns = found.table.query("unit == 'a'").set_index("hex")["turns"]
    assert turns[["0,2", "0,1", "1,1", "2,0"]].tolist() == [0, 1, 1, 3]
    assert turns.index[turns.isna()].tolist() == ["0,0"]
    assert found.by_unit["turns"].tolist() == [4, 4]
    assert "No unit can enter 1 hex in 12 turns: 0,0." in repr(found)
