"""The blocks of a game: the world, which never changes, each unit's profile in it, and the state.

A place is twice its hex, plus 1 in the air. Units go by their rank among the ids.

Arguments of a compiled function may not overlap. One that takes both the state and a unit in it
must therefore reach each field that changes through only one of the two.
"""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.blocks import table

World: TypeAlias = Any
Profile: TypeAlias = Any
State: TypeAlias = Any
Unit: TypeAlias = Any
Row: TypeAlias = Any
# An array of one header, as Python hands it to a kernel.
Handed: TypeAlias = Any


def record(wide: str = "", whole: str = "", real: str = "", short: str = "") -> np.dtype[Any]:
    """Make a type of record from the names of its int64, int32, float64 and int16 fields."""
    kinds = ((wide, np.int64), (real, np.float64), (whole, np.int32), (short, np.int16))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


# A profile. Where a field stands for a list, it is where that list starts among the `numbers`.
PROFILE = record(
    wide="numbers traits speeds moves deeds drills models weapons effects tables rows",
    real="rate share",
    # `share` is one model's part of it, `armour` is by sector and `armour_at` by bearing. `layers`
    # has a bit for each layer in which it can be placed. The unit weapon's barrels come first.
    whole="points bulk model_count magazine armour armour_at layers speed_count move_count "
    "drill_count table_count unit_barrels barrels shaken_move light crippling lethal "
    "pace pivots reach",
)
# By living models, less one. `has` has a bit for each plain trait, `camouflage` for each terrain.
TRAITS = record(
    whole="has shot camouflage retreat fear terror terror_range "
    "resist_regular resist_fire resist_acid resist_poison"
)
# `moves` and `drills` flag the movement and gunnery orders that are listed. `cover` is by models.
# The players read `pace`, the most steps in a turn, and `rate`, the volleys that it can keep up.
SPEED = record(
    real="rate",
    whole="flying modifier faster slower stirred default moves drills cover listed pace reloads",
)
# `slots` has where each slot starts among the deeds, and where the last ends.
MOVE = record(whole="slots takes_heading chases")
DEED = record(whole="kind speed")
# One slot of a gunnery order. An order has two in a row.
DRILL = record(whole="kind ammo")
MODEL = record(whole="first_mount last_mount strike dice on deflect deflect_on cunning")
# A barrel, or a model's blow in an assault. `shots` is by bearing, `edges` has a bit for each
# bearing on the edge, and `carried` counts its bearers by living models.
WEAPON = record(
    whole="item_number range area ap sides bonus skill shots most_shots edges carried "
    "first_effect last_effect last_marker"
)
# Or a marker that a weapon leaves. `number` is wounds, a bonus, or what a cloud needs.
EFFECT = record(wide="table", whole="kind number sides")
TABLE = record(wide="name", whole="first_row last_row resist")
ROW = record(whole="least first_effect last_effect deadly")

number = table("numbers", np.int32)
traits = table("traits", TRAITS)
speed = table("speeds", SPEED)
move = table("moves", MOVE)
deed = table("deeds", DEED)
drill = table("drills", DRILL)
model = table("models", MODEL)
weapon = table("weapons", WEAPON)
effect = table("effects", EFFECT)
damage_table = table("tables", TABLE)
row = table("rows", ROW)

# `sights` only remembers answers. Each entry is one word that names its own question, so threads
# may share it. `depth` is the room for a unit's orders, and `faces` one more than the largest die
# of a condition. With `at_nearest`, weapons leave the doctrine and fire at the nearest target.
WORLD = record(
    wide="hexes neighbours homes profiles sights psychic_name light_name",
    whole="hex_count unit_count turns delay design marks_wait senior sight_mask depth faces "
    "at_nearest",
)
HEX = record(whole="x y")
WORD = record(wide="value")

hex_at = table("hexes", HEX)
neighbour = table("neighbours", np.int32)
# Where each seat's hexes start in this same table, and where the last end.
home = table("homes", np.int32)
profile = table("profiles", PROFILE, stride=1)
remembered = table("sights", WORD)

# `extent` is the bytes that a copy needs, and `lie` a hash of the terrain. `writer` is the unit
# that is short of orders. `passed` has a bit for each seat. A turn stops after the step `halt`.
STATE = record(
    wide="units cells markers sides doses orders lists extent list_room lie key",
    whole="phase turn to_move writer winner ending stage left passed "
    "dice step halt edge hand senior has_marks",
)
UNIT = record(
    real="life dealt taken",
    whole="rank seat profile bulk "
    # What a position holds. A unit that is not on the board has the place NONE.
    "place facing speed models ammo wounds shaken hidden aim aim_left entering tokens corroded "
    "acid minor_acid burning poisons bleedings held "
    # What follows from that.
    "x y has steadiness exposure "
    # The turn and the step so far.
    "lot rolled move fallback heading drill dead rattled revealed felt "
    "origin old_speed bound role reverses sector away "
    # For the account of what it did. `blame` is the last enemy to harm it.
    "blame shots hits assaults",
)
# `kinds` has a bit for each kind of marker, and `fresh` for those put in this step.
CELL = record(short="terrain kinds fresh laid_by")
MARKER = record(short="count on sides")
# For each place and seat: the bulk there, whether an enemy scout sees it, and the seat's paint.
SIDE = record(short="load watched paint")
# For each unit and die. `acting` is the count at the start of a step.
DOSE = record(short="poison bleeding acting")

unit = table("units", UNIT)
cell = table("cells", CELL)
marker = table("markers", MARKER)
side = table("sides", SIDE)
dose = table("doses", DOSE)
order = table("orders", WORD)
entry = table("lists", WORD)
