"""The largest scenario that is read. Each limit is far beyond the book's own games."""

MOST_HEXES = 2_000
MOST_COORDINATE = 999
MOST_TURNS = 100
MOST_DELAY = 5
# In an army.
MOST_UNITS = 200
# In a unit.
MOST_MODELS = 24
# In each of the catalogue's three parts. An import gives every unit a type and models of its own.
MOST_ENTRIES = 2_000
# In a list of equipment or of upgrades.
MOST_ITEMS = 16
MOST_TRAITS = 64
# In a type or an item, and in each of its lists.
MOST_SPEEDS = 16
MOST_ORDERS = 200
# In a movement slot.
MOST_ACTIONS = 6
# In a type, in a table, and in a row or a hit.
MOST_TABLES = 12
MOST_ROWS = 32
MOST_EFFECTS = 16
# Of shots, armour, or assault dice in one sector.
MOST_DICE = 50
# Any other figure of a unit, such as a range or the sides of a die.
MOST_FIGURE = 100
MOST_COST = 100_000
MOST_LETTERS = 100
MOST_NOTE_LETTERS = 20_000
