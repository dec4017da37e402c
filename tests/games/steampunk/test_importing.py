"""The authors' files have no licence, so every army here is invented."""

import json
import re
import tomllib

import pytest
from helpers import shared

import nukes_lab as nl

CATALOGUE = """
[races.darkelf]
name = "Dark Elf"

[units.wardens]
name = "Wardens"
models = ["warden", "warden", "warden"]
size = "Medium"
cost = {mp = 20}
lore = "They keep the lamps."
shaken = {speed = "slow", movement_order = ["-", "-", "Flee"]}
orders.movement.still = [["-", "-", "-"], ["A", "F", "-"]]
orders.movement.slow = [["F", "B", "-"]]
orders.fire.still = [["Fire", "-"]]
damage_tables.Regular.rows = ["3+: Kill 1 model"]

[models.warden]
type = ["Infantry", "Bio", "Walking"]
equipment_limit = ["Hands:2", "Shared:1", "Independent:∞"]
equipment = ["carbine", "knife"]
[models.warden.assault]
strength = [1, 1, 1, 1]
strength_die = "5+"
deflection = [1, 0, 0, 0]
deflection_die = "N/A"
damage = "d6-1"
ap = "n.a."

[models.reeve]
replaces = "warden"
cost = {xp = 7, mp = -2}
type = ["Infantry", "Bio", "Elite"]
equipment_limit = ["Hands:2", "Shared:1", "Independent:∞"]
equipment = ["carbine"]
assault = {strength = [2, 2, 1, 1], strength_die = "4+", damage = "-", ap = "1"}

[equipment.carbine]
requires = [["Hands:2"], ["type:Infantry"]]
range = {range = 3, angle = [true, true, true, true], damage = "d6", ap = 0}

[equipment.knife]
requires = [["Independent:1"]]
assault = {ap.add = 1}

[equipment.buckler]
name = "Buckler"
cost.cp = 3
upgrade_all = true
requires = [["Hands:1"]]
assault = {deflection.add = [1, 1, 0, 0], deflection_die.replace = "6+"}

[equipment.flare]
cost.cp = 1
upgrade_all = false
requires = [["Independent:1"]]
orders_gained.fire.all = [["Load(3)", "-"]]

[equipment.swivel]
name = "Swivel"
cost.cp = 10
upgrade_all = true
requires = [["Shared:1"]]
range = {range = 0, angle = ["x3", true, "-", 0], damage = "d6 Psychic damage", ap = "N/A"}
"""


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


@pytest.fixture
def imported(tmp_path):
    """Imports one unit of wardens, after putting values at paths in the catalogue."""

    def unit(edits=None, models=None, times=1):
        catalogue = tomllib.loads(CATALOGUE)
        for path, value in (edits or {}).items():
            *steps, last = path.split(".")
            within = catalogue
            for step in steps:
                within = within.setdefault(step, {})
            within[last] = value
        text = "".join(f"{key} = {toml(value)}\n" for key, value in catalogue.items())
        (tmp_path / "darkelf.toml").write_text(text)
        listed = [{"name": name, "upgrades": list(items)} for name, *items in models or ()]
        army = {"race": "darkelf", "units": [{"name": "wardens", "models": listed}] * times}
        (tmp_path / "army.json").write_text(json.dumps(army))
        unit.found = nl.import_armies([tmp_path / "army.json"] * 2, races=tmp_path)
        return unit.found.setup.scenario.units["a1"]

    return unit


def test_the_example_of_the_formats_page(tmp_path):
    page = shared("steampunk-formats.md").read_text("utf-8")
    for kind, name in (("toml", "mole.toml"), ("json", "night.json")):
        (tmp_path / name).write_text(re.search(f"```{kind}\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    found = nl.import_armies([tmp_path / "night.json"] * 2, races=tmp_path)
    unit = found.setup.scenario.units["a1"]
    first, second = unit.models
    assert (str(unit.cost), first.guns, first.assault.dice) == ("12 mp, 4 cp", (), (3, 2, 1, 1))
    gun = second.guns[0].weapon
    assert (first.assault.damage, gun.damage, gun.ap, gun.effects) == (
        "d6",
        "d4-1",
        2,
        ("psychic d6",),
    )
    assert unit.movement["still"] == ("-+-+-", "360,A+F+-", "360,A+F+L", "360,A+F+R")
    assert (unit.type.shaken, unit.type.magazine) == ("B[slow]+-+Flee", 2)
    assert unit.type.tables["regular"] == (
        (2, ("wound 1",)),
        (4, ("wound 1", "bleed d4")),
        (7, ("kill",)),
    )
    assert found.notes[["unit", "text"]].values.tolist() == [
        [name, "Tunnels under one hex a game"] for name in ("a1", "b1")
    ]


def test_a_plain_unit_comes_over_exactly(imported):
    unit, scenario = imported(), imported.found.setup.scenario
    assert imported.found.notes.empty and "2026" in repr(imported.found)
    assert (scenario.armies[0].nation, scenario.armies[0].budget.xp) == ("dark_elf", 96)
    assert unit.traits == ("infantry", "biological") and scenario.validate().ok
    # Deflection dice with no number to succeed on are no dice.
    assert unit.models[0].assault == ((1, 1, 1, 1), 5, (0, 0, 0, 0), 5, 1, "d6-1", ())


def test_kit_cost_and_the_order_of_models(imported):
    models = [["warden", "swivel"], ["warden", "buckler", "buckler", "flare", "flare", "swivel"]]
    unit = imported(models=[*models, ["reeve", "buckler", "flare", "swivel"]])
    # The swivel once, the bucklers of the first that has any, and every flare.
    assert (str(unit.cost), unit.notes) == ("18 mp, 19 cp, 7 xp", ())
    assert [(m.name, m.kit) for m in unit.models] == [
        ("reeve", ()),
        ("warden", ()),
        ("warden_2", ("carbine",)),
    ]
    assert (unit.models[0].assault.damage, unit.models[1].assault[2:4]) == (
        "d4-99",
        ((3, 2, 0, 0), 6),
    )
    assert unit.unit_weapon.weapon.to_dict() == {
        "range": 0,
        "arcs": [3, 1, 0, 0],
        "fixed": True,
        "effects": ["psychic d6"],
    }
    assert unit.gunnery == {"still": ("Fire+-", "Load[3]+-"), "slow": ("Load[3]+-",)}
    assert unit.type.magazine == 3


@pytest.mark.parametrize(
    ("given", "orders", "is_noted"),
    [
        (["L/R", " f ", "(360°)"], ["L+F+-", "L+F+360", "R+F+-", "R+F+360"], False),
        (["Chs, B", "(L)+F", "-/-"], ["Chase,B+F+-", "Chase,B+L,F+-"], False),
        (["A[fly]", "A[f,fly]", "B(fast, fly)"], ["A[slow_fly]+A[fast_fly]+B[fast_fly]"], False),
        (["Deplyo+B", "Hide[forest]", "Aim"], ["B+-+-"], True),
        (["Goes where its tractor goes, then F"], ["-+-+-"], True),
        (["F+F", "-", "-"], ["F+-+-"], True),
    ],
)
def test_movement_orders(imported, given, orders, is_noted):
    aloft = [["F", "-", "-"]]
    lists = {"slow": [given], "Slow_fly": aloft, "fast_fly": aloft}
    unit = imported({"units.wardens.orders.movement": lists, "units.wardens.orders.fire": {}})
    assert (list(unit.movement["slow"]), bool(unit.notes)) == (orders, is_noted)


@pytest.mark.parametrize(
    ("given", "orders", "is_noted"),
    [
        (["fire/aim", "load (2)"], ["Fire+Load[2]", "Aim+Load[2]"], False),
        (["Throw", "Breath(acid)"], ["Fire+Fire"], True),
        (["Load(hg)", "Aim slowly"], ["Load+Aim"], True),
        (["Release(fire)", "Lay Trap"], ["-+-"], True),
    ],
)
def test_gunnery_orders(imported, given, orders, is_noted):
    unit = imported({"units.wardens.orders.fire": {"still": [given]}})
    assert (list(unit.gunnery["still"]), bool(unit.notes)) == (orders, is_noted)


@pytest.mark.parametrize(
    ("given", "damage", "effects", "is_noted"),
    [
        ("D6 -2", "d6-2", [], False),
        ("d4-2 + d4 Crew damage", "d4-2", ["crew d4"], False),
        ("d8+1 psychic damage", None, ["psychic d8+1"], False),
        ("d6+3 if all armour is pierced", "d6", [], True),
        ("d6+1 + (d6 when it pierces)", "d6+1", [], True),
        ("2d6", "d6+3", [], True),
        ("See below", None, [], True),
    ],
)
def test_damage(imported, given, damage, effects, is_noted):
    unit = imported({"equipment.carbine.range.damage": given})
    weapon = unit.guns[0].weapon
    assert (weapon.damage, list(weapon.effects), bool(unit.notes)) == (damage, effects, is_noted)


@pytest.mark.parametrize(
    ("rows", "table", "notes"),
    [
        (
            [
                "1-3: +2 on future damage",
                "4: As below, Bleeding[6]",
                "5: as 1-3, Psychic damage[d8]",
            ],
            "1 wound 2; 4 wound 2, bleed d6; 5 wound 2, psychic d8",
            0,
        ),
        (["2\u20134: one model is killed", "5-6: Unit Killed."], "2 kill; 5 destroy", 0),
        (
            ["1-4: shaken", "4-5: Destroy 1 model", "8+: Destroy unit"],
            "1 shaken; 4 kill; 6 ; 8 destroy",
            2,
        ),
        (["1: Weapon destroyed, unit shaken", "2: if it moved, kill 1 model"], "1 shaken; 2 ", 2),
        (["1: +1 to future crew damage", "roll again", "2: +d6 to future damage"], "1 ; 2 ", 3),
    ],
)
def test_tables(imported, rows, table, notes):
    unit = imported({"units.wardens.damage_tables.Regular.rows": rows})
    read = "; ".join(f"{low} {', '.join(effects)}" for low, effects in unit.type.tables["regular"])
    assert (read, len(unit.notes)) == (table, notes)


@pytest.mark.parametrize(
    ("name", "text", "traits", "is_noted"),
    [
        ("Improved resistance", "Poison[2], Fire[1]", ["resist poison 2", "resist fire 1"], False),
        ("Resistance", "Acid[3] while at rest", ["resist acid 3"], True),
        (
            "Immunity",
            "Immune to acid and poison clouds",
            ["immune acid", "immune poison_cloud"],
            False,
        ),
        ("Take Cover", "[still, crawl][-2]", ["cover still 2", "cover crawl 2"], False),
        ("Camouflage", "[Forest][-1]", ["camouflage forest"], False),
        ("Camouflage", "[swamp][-2]", ["camouflage swamp"], True),
        ("Pre-Assault Retreat", "[3+]", ["retreat 3"], False),
        ("Terror", "[8][range=2]", ["terror 2 d8"], False),
        ("Fear", "[6]", ["fear d6"], False),
        ("Hidden", "Starts with a hidden token", ["hidden"], False),
        ("Steady", "+1 to hit and +1 to be hit", ["steady"], False),
        ("Steady", "When slow", [], True),
        ("To Hit (2)", "Bad shot: -1 to hit", ["shot -1"], False),
        ("To Hit", "If it has aimed, good shot", [], True),
        ("Cunning Assault", "[1 for 2", ["cunning 2"], True),
        ("Spawn", "lamp_moth: at the start", [], True),
    ],
)
def test_special_rules_of_a_unit(imported, name, text, traits, is_noted):
    unit = imported({f"units.wardens.special.{name}": text})
    assert list(unit.traits[2:]) == traits
    assert [(n.key, n.text) for n in unit.notes] == [
        (f"units.wardens.special.{name}", text)
    ] * is_noted


def test_special_rules_of_weapons_and_assaults(imported):
    gun = {"Extra Damage": "Poison[4], Minor Acid", "Area": "[5+]", "Multiple Shots": "2 shots"}
    unit = imported(
        {
            "equipment.carbine.range.special": gun | {"Cloud": "Poison Cloud[6] in target hex"},
            "models.warden.assault.special": {
                "Extra Damage": "Acid[1 for 1]",
                "Retreat": "Pre-assault 4+",
            },
            "equipment.knife.assault.special": {
                "extra damage": "Fire[1 for 1], Poison[6][1 for 3]"
            },
        }
    )
    weapon = unit.guns[0].weapon
    assert (weapon.effects, weapon.area, weapon.arcs[0]) == (("poison d4", "minor_acid"), 5, 2)
    assert (weapon.leaves, unit.models[0].assault.effects) == (("poison_cloud 4 d6",), ("burn",))
    assert "retreat 4" in unit.traits
    assert sorted(note.key.rpartition(".")[2] for note in unit.notes) == ["Cloud", "extra damage"]


def test_nothing_is_dropped_silently_and_the_notes_stay_on_the_unit(imported, tmp_path):
    edits = {
        "units.wardens.size": "Tiny",
        "units.wardens.cost.vpm": 2,
        "units.wardens.upkeep": 3,
        "units.wardens.shaken.comment": "=It sulks",
        "units.wardens.shaken.fire_order": "Normal",
        "units.wardens.damage_tables.Regular.notes": ["Halve it at night"],
        "units.wardens.orders.movement": {},
        "units.wardens.shaken.speed": "slow",
        "models.warden.type": ["Infantry", "Towed"],
    }
    unit = imported(edits)
    assert {note.key for note in unit.notes} == set(edits)
    assert (unit.type.size, unit.movement) == ("small", {"still": ("-+-+-",)})
    nl.export(imported.found.setup, "json", tmp_path / "kept.json")
    again = nl.load_setup(tmp_path / "kept.json")
    assert again.scenario.units["b1"].notes == unit.notes
    assert "imported" in [warning.code for warning in nl.validate(again).warnings]


def test_a_large_army_gets_a_board_that_holds_it_and_no_budget(imported):
    imported({"units.wardens.size": "Huge"}, times=40)
    scenario, notes = imported.found.setup.scenario, imported.found.notes
    assert scenario.validate().ok and scenario.armies[0].budget is None
    assert "mirror" in scenario.validate().symmetries
    assert notes["key"].tolist() == ["budget"] * 2 and "by 704 mp" in notes["instead"][0]


def test_the_command_and_what_it_refuses(run, tmp_path):
    races, armies = tmp_path / "v3" / "races", tmp_path / "v3" / "armies" / "club"
    races.mkdir(parents=True), armies.mkdir(parents=True)
    catalogue = CATALOGUE.replace("lore =", "special.Leap = '+1 hex'\nlore =")
    (races / "darkelf.toml").write_bytes(catalogue.replace("\n", "\r\n").encode("utf-8-sig"))
    army = armies / "a.json"
    army.write_text('{"race": "Dark Elf", "units": [{"name": " Wardens"},]}', "utf-16")
    out = ["-o", tmp_path / "out.json", "--notes", tmp_path / "notes.csv"]
    status, said, _ = run("import-armies", army, races / "darkelf.toml", *out)
    assert (status, said.count("2026"), said.count("+1 hex")) == (0, 1, 1)
    assert ",'+1 hex," in (tmp_path / "notes.csv").read_text("utf-8")
    assert list(nl.load_setup(tmp_path / "out.json").scenario.units) == ["a1", "b1"]
    assert "import-armies" in run("validate", army)[2]
    (tmp_path / "old.toml").write_text("[infantry]\nsize = 'medium'")
    assert "v3 folder" in run("import-armies", tmp_path / "old.toml")[2]
    assert "catalogue is not in" in run("import-armies", army, "--races", armies)[2]
    army.write_text('{"race": "darkelf", "units": [{"name": "wardns"}]}')
    assert re.search("unit 1.*did you mean 'wardens'", run("import-armies", army)[2])


def test_an_imported_catalogue_gets_prices_with_its_notes(imported):
    imported({"units.wardens.special": {"Berserk": "on a six"}}, times=3)
    found = nl.steampunk.prices(imported.found.setup, "greedy", 30, progress=False)
    assert found.table["kind"].tolist() == ["unit"] and "Berserk" in found.table["notes"][0]
    assert "ardens*" in repr(found) and "* Not imported exactly" in repr(found)
