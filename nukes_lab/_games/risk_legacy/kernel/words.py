"""The numbers that stand for the game's words in compiled code."""

from nukes_lab._games.risk_legacy.board.components import (
    COMEBACK_POWERS,
    EVENT_PLACES,
    FULL_SUPPLY,
    MEASURES,
    MISSILE_POWERS,
    PACKS,
    POPULATION,
    POWERS,
    SCAR_CARDS,
)

# No seat, territory, scar, card or faction.
NONE = -1
# In place of the seat that is asked.
CHANCE, NOBODY = -2, -3
# Where a territory's card is, if no seat holds it.
DECK, ROW, DISCARDS = -1, -2, -3

# A scar has the number of its card.
BUNKER, AMMO, BIOHAZARD, MERCENARY, RALLY, EMP, INTERFERENCE = range(len(SCAR_CARDS))
SCAR_KINDS, POWER_KINDS = len(SCAR_CARDS), len(POWERS)

# A city is kept as its population.
MINOR_CITY, MAJOR_CITY, CAPITAL = POPULATION.values()

# Sets of packs and of powers are bits.
DRAFT, COMEBACK, HOMELAND, FALLOUT = (1 << place for place in range(len(PACKS)))
_POWER = {name: 1 << place for place, name in enumerate(POWERS)}
HQ_FORT, DOUBLE_SIX = _POWER["hq_fort"], _POWER["double_six"]
AMBUSH, TRIPLE = _POWER["ambush"], _POWER["triple"]
ROUND_UP, SETTLERS = _POWER["round_up"], _POWER["settlers"]
HQ_TROOPS, CARD_TROOP = _POWER["hq_troops"], _POWER["card_troop"]
EARLY_MANEUVER, AIRLIFT = _POWER["early_maneuver"], _POWER["airlift"]
RESOURCEFUL, STEALTHY = _POWER["resourceful"], _POWER["stealthy"]
WELL_ARMED, MOBILE = _POWER["well_armed"], _POWER["mobile"]
CONVINCING, WELL_SUPPLIED = _POWER["convincing"], _POWER["well_supplied"]
ANY_COMEBACK = sum(_POWER[name] for name in COMEBACK_POWERS)
ANY_MISSILE = sum(_POWER[name] for name in MISSILE_POWERS)
RALLY_POWER = _POWER["rally"]

# The supply has the scar cards first, so that a card's number is its place.
SUPPLY = (*SCAR_CARDS, *(key for key in FULL_SUPPLY if key not in SCAR_CARDS))
FIRST_COINS, MAJORS, MINORS, FORTS, CANCELS, RAISES, LOWERS, UPGRADES = map(
    SUPPLY.index,
    ("first_coins", "major", "minor", "fortify", "cancel", "raise", "lower", "upgrade"),
)

TERRITORIES, CITIES, PEOPLE, HQS, CONTINENTS, BONUS = range(6)
# The other measures count what the mover has done in this turn, in this order.
EXPANSIONS, CONQUESTS, CITY_CONQUESTS, SEA_CONQUESTS = range(len(MEASURES) - 6)
FIRST_DEED = MEASURES.index("expansions")

ON_ALL, ON_HQ, ON_CITY, ON_MINOR, ON_MAJOR, ON_CAPITAL = range(6)
ON_SCAR = EVENT_PLACES.index("bunker")

# The draft's cards, and for each number of seats the values on the table.
DRAFT_KINDS = ("troops", "coins", "place", "turn")
START_TROOPS, START_COINS, PLACE_CARD, TURN_CARD = range(len(DRAFT_KINDS))
DRAFT_TROOPS = {3: (6, 8, 10), 4: (6, 8, 8, 10), 5: (6, 8, 8, 10, 10)}
DRAFT_COINS = {3: (0, 1, 2), 4: (0, 0, 1, 2), 5: (0, 0, 1, 1, 2)}

ENDINGS = ("stars", "elimination", "unfinished")
BY_STARS, BY_ELIMINATION, UNFINISHED = range(len(ENDINGS))

WON, HELD_ON, FELL = range(3)
ATTACK_SIDE, DEFENCE_SIDE = range(2)
