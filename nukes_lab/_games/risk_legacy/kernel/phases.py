"""The steps of a game. In each of these somebody is asked, unless the rules skip it."""

PHASES = (
    *("new_powers", "new_coins", "reveal", "offer", "deal", "first", "draft", "faction", "start"),
    *("opening", "buying", "scar_window", "rejoin", "trade", "place"),
    *("war", "expanding", "maneuver_to", "maneuvering"),
    *("attack_dice", "defence_dice", "battle_window", "roll", "missile_window", "moving_in"),
    *("strike", "strike_dice"),
    *("claim", "interference_window", "event", "pick_power"),
    *("last_power", "reward", "naming_dice", "over"),
    # These pass with nobody asked, so a position has one only as the step to come back to.
    *("setup", "hand_out", "next_turn", "muster", "recruit", "after_move"),
    *("close", "after_scars", "after_claim", "settle"),
)

NEW_POWERS, NEW_COINS, REVEALING, OFFERING, DEALING, PICKING_FIRST = range(6)
DRAFTING, PICKING_FACTION, STARTING = range(6, 9)
OPENING, BUYING, SCAR_WINDOW, REJOINING, TRADING, PLACING = range(9, 15)
WAR, EXPANDING, MANEUVER_TO, MANEUVERING = range(15, 19)
ATTACK_DICE, DEFENCE_DICE, BATTLE_WINDOW, ROLLING, MISSILE_WINDOW, MOVING_IN = range(19, 25)
STRIKING, STRIKE_DICE = range(25, 27)
CLAIMING, INTERFERENCE_WINDOW, DRAWING_EVENT, PICKING_POWER = range(27, 31)
LAST_POWER, REWARDING, NAMING_DICE, OVER = range(31, 35)
SETUP, HAND_OUT, NEXT_TURN, MUSTER, RECRUIT, AFTER_MOVE = range(35, 41)
CLOSE, AFTER_SCARS, AFTER_CLAIM, SETTLE = range(41, len(PHASES))
