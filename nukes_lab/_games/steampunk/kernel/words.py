"""The game's words, as the numbers that the kernel knows them by."""

NONE = -1

PHASES = ("design", "deploy", "orders", "over")
DESIGN, DEPLOY, ORDERS, OVER = range(4)
# Who is to move, after the two seats.
CHANCE = 2
ENDINGS = ("annihilation", "points")
ANNIHILATION, POINTS = range(2)

TERRAINS = ("clear", "swamp", "rough", "ruins", "forest", "building", "hill", "mountain")
CLEAR, SWAMP, ROUGH, RUINS, FOREST, BUILDING, HILL, MOUNTAIN = range(8)
TERRAIN_KINDS = len(TERRAINS)

MARKERS = ("smoke", "fire", "acid_cloud", "major_acid_cloud", "poison_cloud")
SMOKE, FLAMES, ACID_CLOUD, MAJOR_ACID_CLOUD, POISON_CLOUD = range(5)
MARKER_KINDS = len(MARKERS)

EFFECTS = ("wound", "kill", "destroy", "shaken", "burn", "acid", "minor_acid", "poison", "bleed")
EFFECTS_AND_ROLL = (*EFFECTS, "table")
WOUND, KILL, DESTROY, SHAKEN, BURN, ACID, MINOR_ACID, POISON, BLEED, ROLL = range(10)

TRAITS = (
    *("infantry", "vehicle", "tracked", "wheeled", "biological", "crewed", "scout", "hidden"),
    *("steady", "immune fire", "immune acid", "immune poison", "immune poison_cloud"),
)
INFANTRY, VEHICLE, TRACKED, WHEELED, BIOLOGICAL, CREWED, SCOUT, HIDDEN = (1 << n for n in range(8))
STEADY, FIREPROOF, ACIDPROOF, POISONPROOF, CLOUDPROOF = (1 << n for n in range(8, 13))

# A unit's bulk stands for its size. A place has room for a bulk of ROOM in all.
BULKS = {"small": 2, "medium": 2, "large": 3, "huge": 5}
LARGE, HUGE, ROOM = 3, 5, 5

# A 360 with an F somewhere after it is a HEADING.
FORWARD, REVERSE, CHASE, FLEE, LEFT, RIGHT, PIVOT, HEADING, FASTER, SLOWER, TAKE_SPEED = range(11)
HOLD, FIRE, LOAD, AIM, SPOT = range(5)
NO_HEADING = 6

# A bearing counts half sectors clockwise, so that an odd one is a boundary.
SAME_HEX, BEARINGS = 12, 13
FRONT, REAR = 0, 3

STAYING, MOVER, HELD, BOUNCING = range(4)
# Why a unit is off the board for the moment.
WITHDRAWN, DISPLACED, PUSHED = range(1, 4)

# The kinds of die, and the ways in which dice are had.
LOT, TOSS, TO_HIT, ROLL_ON, AREA, ARMOUR, DAMAGE, TYPED, STRIKE, DEFLECT = range(10)
NERVE, FEELING, AGONY = range(10, 13)
SEEDED, ALL_ALIKE, KEYED = range(3)

LAST_STAGE, LAST_STEP = 6, 10
# A table that feeds on itself could double a condition every turn.
MOST_COUNT, MOST_WOUNDS = 10_000, 1_000_000
