"""A player's weights, and the block that the players of one table think in."""

from typing import Any, TypeAlias

from nukes_lab._compiled.blocks import table
from nukes_lab._games.steampunk.kernel.records import STATE, WORD, record

Mind: TypeAlias = Any
Style: TypeAlias = Any

# What a script values, each against the points of harm that it expects its shots to do this turn.
WEIGHTS = (
    *("position", "ammo", "loading", "late_fire", "hope", "spotting"),
    *("approach", "closing", "charge", "chase"),
    *("caution", "wariness", "standoff", "stealth", "crowding", "stacking"),
    *("drift", "cover", "design"),
)
AT_RANDOM, SCRIPTED, SEARCHING, IN_PYTHON = range(4)
# A search tries `width` orders for each unit in `nodes` simulations, against so many `deals` of the
# enemy's secrets, and plays on for `ahead` turns, which is 0 or 1. The script's view of an order
# counts as `prior` simulations. Where one stops, the two armies' fire counts for `exchange` turns,
# and the script's view of the unit's position and its ammo has the weights `horizon` and `ready`.
STYLE = record(
    real=" ".join([*WEIGHTS, "noise prior exchange horizon ready"]),
    whole="kind nodes width deals ahead",
)
# After the two seats' styles come those that a search expects of its enemy.
SPREAD = 2

# `stride` is the bytes between states. `dice` is one more than the most armour dice told apart.
# A call plays `given` first, and stops after `most_actions`.
MIND = record(
    wide="states styles appraisals matches harms detours paths claims candidates "
    "stride seed given most_actions",
    real="usual_worth",
    whole="dice spread candidate_count is_listing is_appraised",
)
# The states: the game itself, what a seat knows of it, the script's picture of the coming turns, a
# search's plan and its trial of that, and then each deal.
LIVE, KNOWN, FORESEEN, PLAN, TRIAL, DEALS = range(6)

# `worth` is in points. What a wound or a condition costs a unit is a share of its life, and so is
# the harm that a simulation has `booked` against it. `firepower` is its usual volley, in points.
APPRAISAL = record(
    real="worth wound shaken burn poison bleed firepower booked", whole="first_weapon"
)
# For a unit, an enemy and that enemy's sector: the harm of a usual volley, with its main barrel,
# what it deals and takes in an assault on that sector, and the harm of its terror.
MATCH = record(real="fire deals takes terror", whole="barrel")
HARM = record(real="value")
# For a seat and a hex: how much further than the crow flies the enemy is, on foot and on wheels.
DETOUR = record(whole="walking driving")
# `merit` is the script's opinion, and `total` the sum of the simulations.
CANDIDATE = record(wide="code next_code", real="merit total")
MOST_CANDIDATES = 32

state_at = table("states", STATE, stride=1)
style_of = table("styles", STYLE)
appraisal = table("appraisals", APPRAISAL)
match = table("matches", MATCH)
known_harm = table("harms", HARM)
detour = table("detours", DETOUR)
# Each unit's place after each slot of the turn that is being planned.
path = table("paths", WORD)
# For a place and a slot: the bulk of the friends whose paths are there.
claimed = table("claims", WORD)
candidate = table("candidates", CANDIDATE)
