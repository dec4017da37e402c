"""What comes in the box: the words that a board may use, and how many there are of each thing."""

MOST_TERRITORIES = 255
FEWEST_SEATS, MOST_SEATS = 3, 5
MOST_COINS, FORT_CHARGES = 6, 10
CAMPAIGN_GAMES = 15

SCARS = ("bunker", "ammo", "biohazard", "mercenary")
POPULATION = {"minor": 1, "major": 2, "capital": 5}
PACKS = ("draft", "comeback", "homeland", "fallout")

# The two powers between which each faction of a new board chooses.
FACTION_POWERS = {
    "Die_Mechaniker": ("hq_fort", "double_six"),
    "Enclave_of_the_Bear": ("ambush", "triple"),
    "Imperial_Balkania": ("round_up", "settlers"),
    "Khan_Industries": ("hq_troops", "card_troop"),
    "Saharan_Republic": ("early_maneuver", "airlift"),
}
COMEBACK_POWERS = ("resourceful", "stealthy", "well_armed", "mobile", "convincing", "well_supplied")
MISSILE_POWERS = ("rally", "emp", "interference")
POWERS = (
    *(power for pair in FACTION_POWERS.values() for power in pair),
    *COMEBACK_POWERS,
    *MISSILE_POWERS,
)
SCAR_CARDS = (*SCARS, *MISSILE_POWERS)

MEASURES = (
    "territories",
    "cities",
    "population",
    "hqs",
    "continents",
    "bonus",
    "expansions",
    "conquests",
    "city_conquests",
    "sea_conquests",
)
EVENT_PLACES = ("all", "hq", "city", *POPULATION, *SCARS)

FULL_SUPPLY = {
    "first_coins": 12,
    "major": 5,
    "minor": 9,
    "fortify": 5,
    "cancel": 4,
    "raise": 1,
    "lower": 1,
    "upgrade": 41,
    **dict.fromkeys(SCAR_CARDS, 3),
}
