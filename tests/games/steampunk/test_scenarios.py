import json
import pickle
import shutil

import networkx as nx
import pytest
from helpers import SAMPLES, shared

import nukes_lab as nl
from nukes_lab._games.steampunk.formats.recognising import shipped_scenarios
from nukes_lab._games.steampunk.scenario.figure_text import FIGURES, text_of, with_text
from nukes_lab._games.steampunk.scenario.hexes import hex_text

Scenario = nl.steampunk.Scenario
FOUNDRY = nl.load_setup("steampunk-foundry-and-grove").scenario


def changed(*edits):
    """The foundry's document, with a value put at each path."""
    document = FOUNDRY.to_dict()
    for path, value in edits:
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        within = document
        for step in steps:
            within = within[step]
        within[last] = value
    return document


def codes(problems):
    return [problem.code for problem in problems]


@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_samples_are_legal_and_are_those_of_the_rules(name):
    scenario = nl.load_setup(name).scenario
    check = scenario.validate()
    assert (check.ok, check.warnings) == (True, ())
    assert (
        Scenario.from_dict(scenario.to_dict()) == scenario == pickle.loads(pickle.dumps(scenario))
    )
    given = json.loads(shared(f"maps/steampunk/{name.removeprefix('steampunk-')}.json").read_text())
    assert Scenario.from_dict(given) == scenario.replace(notes="")
    assert scenario.to_dict()["armies"] == given["armies"]


def test_the_board_is_a_frozen_graph():
    graph = FOUNDRY.graph
    assert (len(graph), graph.number_of_edges(), nx.is_frozen(graph)) == (63, 158, True)
    assert graph.nodes[5, -4] == {"terrain": "mountain", "height": 2, "home": 1}


def test_elites_and_upgrades_are_worked_in_and_paid_for():
    a2, a3, b2 = (FOUNDRY.units[name] for name in ("a2", "a3", "b2"))
    assert (str(a2.cost), a2.points, a2.unit_weapon.name) == ("8 mp, 9 cp, 6 xp", 23, "flame_lance")
    assert [model.kit for model in a2.models[:2]] == [("ember_sabre", "pistol"), ("rifle",)]
    assert a2.models[0].assault == ((2, 2, 2, 2), 4, (0, 0, 0, 0), 5, 0, "d6", ("burn",))
    assert a3.models[3].kit == ("tower_shields", "crowbars", "grenades")
    assert b2.movement["slow"][-1] == "A[slow_fly]+360,F+F" and "slow_fly" in b2.gunnery
    assert str(FOUNDRY.cost(0)) == "24 ip, 24 mp, 24 cp, 9 xp"


def test_of_traits_that_differ_in_their_numbers_one_counts():
    traits = ["retreat 5", "retreat 3", "terror 3 d6", "terror 1 d8", "shot -1", "Shot +1"]
    unit = FOUNDRY.with_figure("types.lancers.traits", traits).units["b4"]
    assert unit.traits == ("retreat 3", "terror 1 d8", "shot 1")


def test_an_elite_of_an_elite_finds_its_place_in_any_order():
    scenario = Scenario.from_dict(
        changed(
            ("models.captain", {"replaces": "sergeant", "cost": {"xp": 5}}),
            ("types.staff", FOUNDRY.types["riflemen"].replace(models=["rifleman", "sergeant"])),
        )
    )
    unit = scenario.build({"type": "staff", "models": ["sergeant", "captain"]})
    assert str(unit.cost) == "8 mp, 8 xp"


A3, A1 = "armies.0.units.a3", "armies.0.units.a1"


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (("armies.0.budget.ip", 23), "budget", "Dwarf army costs 24 ip (industry), 1 over"),
        (("armies.1.budget", {"ip": 24, "mp": 24, "cp": 24}), "budget", "16 over its budget of 0"),
        ((f"{A3}.upgrades", ["venom_arrows", "crowbars"]), "hands", "take 3 hands of 2"),
        ((f"{A3}.upgrades", ["flame_lance"]), "needs", "needs a model that is 'elite'"),
        (("armies.1.units.b5.upgrades", ["gas_masks"]), "needs", "every model to be 'infantry'"),
        ((f"{A1}.upgrades", ["pistol"]), "scope", "one model's upgrade"),
        (("armies.1.units.b3.upgrades", ["wall_gun", "spore_mortar"]), "unit-weapons", "only one"),
        ((f"{A3}.models", ["rifleman"] * 3), "models", "lists 3 models, but its type has 4"),
        ((f"{A3}.models", ["warden", *["rifleman"] * 3]), "elite", "replaces none"),
    ],
)
def test_a_broken_army_is_named_and_refused_in_a_position_but_opens(edit, code, words):
    document = changed(edit)
    with pytest.raises(ValueError) as refusal:
        nl.Game.from_dict(document)
    setup = nl.load_setup(json.dumps(document))
    assert codes(nl.validate(setup).problems) == [code]
    assert words in str(refusal.value) and words in setup.notice


def test_every_fault_is_named_at_once(run, tmp_path):
    homes = FOUNDRY.to_dict()["homes"]
    edits = ("homes", [["0,0", "-1,2"], ["0,0", *homes[1]]]), ("armies.1.budget.xp", 1)
    (tmp_path / "bad.json").write_text(json.dumps(changed(*edits, ("terrain.1,0", "hill"))))
    status, out, _ = run("validate", tmp_path / "bad.json", "--json")
    found = json.loads(out)
    assert status == 1
    assert [p["code"] for p in found["problems"]] == ["homes-overlap", "budget", "no-room"]
    assert [p["code"] for p in found["warnings"]] == ["homes-differ", "middle-blocks"]
    # Two infantry in the building, two units in the open, and the gyrocopter in the air.
    assert "room for only 5 of its army's 6 units" in found["problems"][2]["message"]
    assert found["warnings"][1]["regions"][0] == "1,0"


@pytest.mark.parametrize(
    ("edits", "code"),
    [
        ([("types.lancers.traits", ["biologcal"])], "trait"),
        ([("types.lancers.traits", ["retreat 4+"])], "trait"),
        ([("types.lancers.movement.slow", ["B+-+-"])], "speed"),
        ([("types.strider.gunnery", {})], "never-fires"),
        ([("equipment.longbow.weapon.arcs", 0)], "idle-weapon"),
        ([("equipment.longbow.weapon.effects", ["psycic d6"])], "no-table"),
        ([("terrain.20,20", "clear")], "pieces"),
        ([(f"terrain.{q},2", "building") for q in range(-4, 3)], "walled"),
    ],
)
def test_what_is_probably_not_meant_is_a_warning(edits, code):
    check = Scenario.from_dict(changed(*edits)).validate()
    assert check.ok and codes(check.warnings) == [code]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("terrain.0,0", "forrest"), "'0,0': unknown terrain 'forrest': did you mean 'forest'"),
        (("terrain.north", "clear"), "a hex is two whole numbers"),
        (("homes.0.0", "9,9"), "home hex 9,9 is not in the 'terrain'"),
        (("homes", [[]]), "must be two, one for each seat"),
        ((f"{A3}.type", "riflemn"), "Unit a3 names the type 'riflemn'.*did you mean 'riflemen'"),
        (("armies.1.units.a1", {"type": "lancers"}), "Both armies have a unit 'a1'"),
        (("armies.1.units.b 9", {"type": "lancers"}), "id has no spaces"),
        (("types.lancers.armor", 1), "did you mean 'armour'"),
        (("types.lancers.armour", [1, 2]), "one number, or four"),
        (("types.lancers.cost.mp", 4.5), "a whole number, not 4.5"),
        (("types.lancers.movement.slow", ["F,F+-+-"]), "two steps in one slot"),
        (("types.lancers.movement.slow", ["F+-"]), "has 3 slots"),
        (("types.lancers.tables.regular", [[4, ["kill"]], [2, []]]), "rows must rise"),
        (("types.lancers.tables.psychic", [[4, ["light d6"]]]), "only 'regular' may"),
        (("types.lancers.tables.regular", [[4, ["regular d6"]]]), "a roll on itself"),
        (("equipment.rifle.weapon.ap", -4), "at least -3"),
        (("equipment.rifle.weapon.damage", "2d6"), "one die"),
        (("equipment.rifle.weapon.effects", ["poison d7"]), "d4, d6, d8, d10 or d12"),
        (("turns", 10**9), "at most 100"),
        (("terrain", {f"{n % 99},{n // 99}": "clear" for n in range(2_001)}), "2,000 is the limit"),
        (("armies.0.units", {f"u{n}": {} for n in range(201)}), "200 is the limit"),
        (("version", 2), "upgrade Nukes Lab"),
        (("units", {"a1": {}}), "a battle under way"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(edit, words):
    with pytest.raises(nl.InputError, match=words):
        nl.load_setup(json.dumps(changed(edit)))


def test_any_wrong_value_anywhere_is_read_or_refused_and_never_crashes():
    document = nl.load_setup(SAMPLES / "steampunk-scenario-1.json").to_dict()

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list) and key not in ("terrain", "homes"):
                yield from places(value[key])

    refused = 0
    for number, (within, key) in enumerate(list(places(document))):
        kept, within[key] = within[key], [None, -7, "x", [[]], {"a": 1}, True, 1e99][number % 7]
        try:
            Scenario.from_dict(document, strict=False).validate()
        except nl.InputError:
            refused += 1
        within[key] = kept
    assert refused > 50


def test_a_file_as_people_save_or_type_it_is_the_same(tmp_path):
    text = nl.export(nl.load_setup("steampunk-foundry-and-grove"), "json").content
    typed = text.replace('"forest"', '"Forest "').replace('"0,-4"', '"0, \u22124"')
    typed = typed.replace('"d6-1"', '"D6 - 1"').replace("360,A+F+-", "360\u00b0, a + f + -")
    typed = typed.replace('"turns": 12,', '// a comment\n"turns": "12",').replace("]\n}", "],\n}")
    for content in (typed.encode("utf-16"), typed.replace("\n", "\r\n").encode("utf-8-sig")):
        (tmp_path / "saved.txt").write_bytes(content)
        assert nl.load_setup(tmp_path / "saved.txt").scenario == FOUNDRY
    assert nl.load_setup(f"```json\n{text}```").scenario == FOUNDRY
    with pytest.raises(nl.InputError, match="cut off"):
        nl.load_setup(text[:900])
    with pytest.raises(nl.InputError, match="did you mean 'steampunk-mirror'"):
        nl.load_setup("steampunk-miror")


def test_scenario_1_and_its_designer_1(tmp_path):
    scenario = nl.load_setup(SAMPLES / "steampunk-scenario-1.json").scenario
    assert (scenario.name, scenario.turns, scenario.board.terrain[0, 0]) == (
        "Île d'essai",
        4,
        "ruins",
    )
    assert (str(scenario.cost(0)), scenario.units["a1"].unit_weapon.name) == (
        "8 mp, 6 cp, 3 xp",
        "wall_gun",
    )
    assert str(scenario.units["b1"].notes[0]) == "special.Leap (Over one hex): Left out."
    kept = shutil.copy(SAMPLES / "steampunk-designer-1.json", tmp_path)
    designer = nl.Designer(start="steampunk-mirror", autosave=kept)
    assert not designer._message.value
    assert designer.setup.scenario == scenario.painted({"1,0": "swamp"})
    designer.editor._undo.click()
    assert designer.setup.scenario == scenario


@pytest.mark.parametrize("method", ["mirror", "half-turn"])
@pytest.mark.parametrize("size", [{}, {"rows": 5, "columns": 4}, {"rows": 13, "density": 0.8}])
def test_generated_terrain_is_legal_and_the_same_for_both_seats(method, size):
    made = [nl.steampunk.generate(method, seed=seed, **size).scenario for seed in (1, 1, 2)]
    assert made[0] == made[1] and made[0].board != made[2].board
    check, board = made[2].validate(), made[2].board
    assert (check.ok, check.warnings, method in check.symmetries) == (True, (), True)
    kinds = [sorted(board.terrain[at] for at in home) for home in board.homes]
    assert kinds[0] == kinds[1] and set(kinds[0]) != {"clear"}


def test_generate_on_the_command_line(run):
    words = ["generate-steampunk", "steampunk-foundry-and-grove", "--lock", "-4,2=mountain"]
    made = nl.load_setup(run(*words)[1]).scenario
    mountains = {hex_text(at) for at, kind in made.board.terrain.items() if kind == "mountain"}
    assert made.armies == FOUNDRY.armies and mountains >= {"-4,2", "-2,-2"}
    assert "are twins" in run(*words, "--lock", "-2,-2=hill")[2]
    assert "odd number of rows" in run(*words, "--rows", 8)[2]
    assert "steampunk-tank-duel" in run("layouts")[1]


def test_every_figure_reads_back_as_it_is_written():
    names = {"types": "stalkers", "models": "warden", "equipment": "vitriol_shell"}
    for part, name in names.items():
        for path in FIGURES[part]:
            text = text_of(FOUNDRY, part, name, path)
            assert with_text(FOUNDRY, part, name, path, text) == FOUNDRY, path
