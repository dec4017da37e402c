"""The weights of the shipped players."""

from collections.abc import Mapping

GREEDY: Mapping[str, float] = {
    "territory": 1.2,
    "city": 1.0,
    "continent": 3.0,
    "progress": 2.0,
    "spoil": 1.5,
    "hq": 12.0,
    "leader": 8.0,
    "third_star": 4.0,
    "win": 80.0,
    "card": 4.0,
    "row": 0.7,
    "knockout": 2.5,
    "loss": 0.7,
    "kill": 0.4,
    "spare": 0.4,
    "march": 0.4,
    "front": 0.3,
    "guard": 0.3,
    "guard_hq": 8.0,
    "guard_continent": 1.0,
    "guard_last_star": 8.0,
    "star": 14.0,
    "hoard": 3.0,
    "save": 4.0,
    "urgency": 0.0,
    "start_bonus": 4.0,
    "start_small": 6.0,
    "start_room": 0.4,
}

SCRIPTS: Mapping[str, Mapping[str, float]] = {
    "greedy": GREEDY,
    "continents": {**GREEDY, "territory": 0.5, "continent": 8, "progress": 4, "spoil": 2.5}
    | {"guard_continent": 4, "guard_hq": 14, "hq": 8, "march": 0.1, "start_small": 20},
    "raider": {**GREEDY, "hq": 30, "march": 1.2, "territory": 0.8, "progress": 0.5, "loss": 0.4}
    | {"guard_hq": 4, "star": 8, "hoard": 1.5, "start_room": -0.2},
    "collector": {**GREEDY, "card": 10, "knockout": 6, "star": 40, "hoard": 15, "hq": 8},
    "turtle": {**GREEDY, "guard_hq": 30, "guard_continent": 3, "guard": 0.6, "loss": 1.2}
    | {"march": 0.05, "start_small": 14, "start_room": 0.8},
}

# Seeing further tempts a player to spread thin, so this one wants less and guards more.
SEARCH: Mapping[str, float] = {
    **GREEDY,
    **{"territory": 0.8, "continent": 2.0, "progress": 1.2, "spoil": 1.0, "hq": 10.0},
    **{"guard": 0.5, "guard_hq": 11.0, "leader": 12.0, "win": 120.0, "urgency": 0.5},
}

# As `benchmarks/risk.py learn` gives them.
LEARNED: Mapping[str, float] = {
    "territory": 0.466,
    "city": 0.513,
    "continent": 0.826,
    "progress": 0.886,
    "spoil": 0.415,
    "hq": 7.65,
    "leader": 24.6,
    "third_star": 4.66,
    "win": 294.0,
    "card": 16.5,
    "row": 0.639,
    "knockout": 2.66,
    "loss": 1.3,
    "kill": 0.299,
    "spare": 0.411,
    "march": 0.225,
    "front": 0.662,
    "guard": 1.53,
    "guard_hq": 14.9,
    "guard_continent": 0.572,
    "guard_last_star": 4.44,
    "star": 34.2,
    "hoard": 8.2,
    "save": 4.63,
    "urgency": 0.284,
    "start_bonus": 3.53,
    "start_small": 5.41,
    "start_room": 0.593,
}

# For the largest maps, as `benchmarks/risk.py learn-large` gives them.
LEARNED_LARGE: Mapping[str, float] = {
    "territory": 0.654,
    "city": 0.403,
    "continent": 2.0,
    "progress": 0.602,
    "spoil": 0.605,
    "hq": 8.25,
    "leader": 18.1,
    "third_star": 8.56,
    "win": 264.0,
    "card": 25.2,
    "row": 0.567,
    "knockout": 2.85,
    "loss": 0.838,
    "kill": 0.297,
    "spare": 0.401,
    "march": 0.179,
    "front": 0.228,
    "guard": 0.793,
    "guard_hq": 7.24,
    "guard_continent": 0.463,
    "guard_last_star": 3.99,
    "star": 36.3,
    "hoard": 9.47,
    "save": 6.07,
    "urgency": 0.329,
    "start_bonus": 3.37,
    "start_small": 11.1,
    "start_room": 0.665,
}
