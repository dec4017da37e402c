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
    "continents": {**GREEDY, "continent": 7, "progress": 7, "spoil": 3.5, "guard_continent": 3}
    | {"hq": 8, "march": 0.1, "start_bonus": 8},
    "raider": {**GREEDY, "hq": 30, "march": 1.2, "territory": 0.8, "progress": 0.5, "loss": 0.4}
    | {"guard_hq": 4, "star": 8, "hoard": 1.5, "start_room": -0.2},
    "collector": {**GREEDY, "card": 10, "knockout": 6, "star": 40, "hoard": 15, "hq": 8},
    "turtle": {**GREEDY, "guard_hq": 30, "guard_continent": 3, "guard": 0.6, "loss": 1.2}
    | {"march": 0.05, "start_small": 14, "start_room": 0.8},
}

SEARCH: Mapping[str, float] = {**GREEDY, "urgency": 0.5}
