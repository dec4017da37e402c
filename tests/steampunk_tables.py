"""Small scenarios of Steampunk Fantasy, and wild ones that use every rule."""

import nukes_lab as nl

WAYS = ["E", "SE", "SW", "W", "NW", "NE"]
TERRAINS = ["clear", "swamp", "rough", "ruins", "forest", "building", "hill", "mountain"]
SAMPLES = ("foundry-and-grove", "iron-and-horde", "tank-duel", "mirror")


def sample(name, **options):
    return nl.load_setup(f"steampunk-{name}", **options)


def hexagon(rings):
    span = range(-rings, rings + 1)
    return [f"{q},{r}" for r in span for q in span if abs(q + r) <= rings]


def field(rings=2, weapon=None, kind=None, assault=None, **changes):
    """One soldier a side, `a` and `b`, on clear ground."""
    hexes = hexagon(rings)
    soldier = {
        "models": ["soldier"],
        "cost": {"mp": 4},
        "movement": {"slow": ["-+-+-", "F+-+-", "360+F+-", "Chase+-+-"]},
        "gunnery": {"slow": ["Fire+-", "Load+-"]},
        "tables": {"regular": [[2, ["wound 1"]], [4, ["kill"]]]},
    }
    return {
        "game": "steampunk",
        "name": "Field",
        "terrain": dict.fromkeys(hexes, "clear"),
        "homes": [hexes[-2:], hexes[:2]],
        "delay": 0,
        "equipment": {"gun": {"weapon": {"range": 3, "damage": "d6"} | (weapon or {})}},
        "models": {"soldier": {"equipment": ["gun"], "assault": assault or {"dice": 2}}},
        "types": {"soldier": soldier | (kind or {})},
        "armies": [{"units": {name: {"type": "soldier"}}} for name in "ab"],
    } | changes


def standing(at, facing="E", order=None, **more):
    return {"at": at, "facing": facing, "speed": "slow", "orders": [order] * bool(order)} | more


def skirmish():
    """A short game with paint, a hidden unit and orders written ahead."""
    scenario = field(1, turns=3, delay=1, design=1, name="Skirmish")
    scenario["types"]["lurker"] = scenario["types"]["soldier"] | {"traits": ["hidden"]}
    scenario["armies"][1]["units"]["b"]["type"] = "lurker"
    return nl.load_setup(scenario)


_SPEEDS = ["still", "slow", "fast", "crawl", "slow_fly", "still_fly", "fast_fly"]
_TRAITS = [
    *("infantry", "infantry", "vehicle", "tracked", "wheeled", "biological", "biological"),
    *("crewed", "scout", "hidden", "steady", "shot 1", "shot -1", "shot 2", "camouflage forest"),
    *("camouflage clear", "cover slow 1", "cover slow 2", "cover slow_fly 1", "retreat 2"),
    *("retreat 5", "fear d6", "fear d8", "terror 1 d8", "terror 3 d6", "cunning 1", "cunning 2"),
    *("resist regular 1", "resist regular -1", "resist psychic 2", "resist fire 1"),
    *("resist acid 2", "resist poison 1", "immune fire", "immune acid", "immune poison"),
    "immune poison_cloud",
]
_PLAIN = ["wound 1", "wound 2", "shaken", "kill", "burn", "acid", "minor_acid", "poison d6"]
_PLAIN += ["poison d12", "bleed d4", "bleed d20"]
_ROLLS = ["psychic d6", "light d4+1", "crew d8"]
_LEAVES = ["smoke", "fire", "acid_cloud 3", "major_acid_cloud 5", "poison_cloud 4 d8"]


def wild(rng):
    """Make a crowded scenario at random. `rng` is a random.Random."""
    pick, number = rng.choice, rng.randint

    def some(choices, most):
        return [pick(choices) for _ in range(number(0, most))]

    def four(most):
        return [number(0, most) for _ in range(4)]

    def slot():
        turns = some(["L", "R", "360", "360", "A", "B", f"A[{pick(_SPEEDS)}]"], 2)
        actions = turns + some(["F", "F", "F", "Rev", "Chase", "Chase", "Flee"], 1)
        return ",".join(rng.sample(actions, len(actions))) or "-"

    def moves():
        return ["+".join(slot() for _ in range(3)) for _ in range(number(1, 2))]

    def drills():
        actions = ["Fire", "Fire", "Fire", "Load", "Load[2]", "Aim", "Spot", "-"]
        return [f"{pick(actions)}+{pick(actions)}" for _ in range(2)]

    def blow():
        effects = some([*_PLAIN, *_ROLLS, "regular d4"], 1)
        return {"ap": number(-3, 4), "damage": pick(["d4", "d6-2", "d8+1"]), "effects": effects}

    def gun():
        arcs = {"arcs": pick([1, four(2)]), "fixed": rng.random() < 0.25, "range": number(0, 3)}
        more = {"area": pick([0, 0, 4, 6]), "leaves": some(_LEAVES, 2) * number(0, 1)}
        return blow() | arcs | more | ({"damage": None} if rng.random() < 0.2 else {})

    def model():
        dice = {"dice": four(3), "deflect": four(1), "on": number(3, 6), "deflect_on": number(4, 6)}
        kit = some(["g0", "g1", "g2"], 2)
        return {"equipment": kit, "assault": blow() | dice, "traits": some(_TRAITS, 2)}

    def table(effects):
        return [[least, some(effects, 2)] for least in sorted(rng.sample(range(1, 9), 2))]

    def kind():
        speeds, shared, shooting = ["slow", *some(_SPEEDS, 4)], moves(), drills()
        tables = {name: table(_PLAIN) for name in some(["psychic", "light", "crew"], 3)}
        return {
            "models": [pick(["m0", "m1"]) for _ in range(number(1, 4))],
            "size": pick(["small", "medium", "medium", "large", "huge"]),
            **{"cost": {"mp": number(0, 3)}, "armour": four(4), "magazine": number(1, 3)},
            **{"traits": some(_TRAITS, 4), "shaken": pick([None, *moves()])},
            "movement": {speed: moves() + shared for speed in speeds},
            "gunnery": {speed: shooting + drills()[:1] for speed in speeds},
            "tables": tables | {"regular": [*table(_PLAIN + _ROLLS), [14, ["destroy"]]]},
        }

    def army(letters):
        names = [f"{pick(letters)}{n}" for n in range(number(2, 6))]
        units = {n: {"type": pick(["t0", "t1", "t2"]), "upgrades": upgrades()} for n in names}
        return {"nation": pick(["elf", "ork", "mole"]), "units": units}

    def upgrades():
        return some(["kit"], 1) + some(["big"], 1)

    hexes = [at for at in hexagon(pick([1, 1, 2, 2, 3])) if rng.random() < 0.9]
    mixed = rng.sample(hexes, len(hexes))
    kit = {"scope": "all", "hands": number(0, 2), "traits": some(_TRAITS, 1), "weapon": gun()}
    kit |= {"movement": {pick(_SPEEDS): moves()}, "assault": {"dice": 2}, "cost": {"ip": 1}}
    return {
        "game": "steampunk",
        "terrain": {at: pick(["clear"] * 6 + TERRAINS) for at in hexes},
        "homes": [mixed[:4], mixed[-4:]],
        **{"turns": 4, "delay": number(0, 2), "design": pick([0, 0, 2])},
        "apply_damage": pick(["step", "turn"]),
        "equipment": {f"g{n}": {"hands": number(0, 2), "weapon": gun()} for n in range(3)}
        | {"kit": kit, "big": {"scope": "unit", "weapon": gun()}},
        "models": {f"m{n}": model() for n in range(2)},
        "types": {f"t{n}": kind() for n in range(3)},
        "armies": [army("aZ"), army("bY")],
    }
