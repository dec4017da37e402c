"""The standard edition's players: the scripts' weights, and the settings of the strong ones."""

from nukes_lab._games.nukes.players.tuning import Players
from nukes_lab._games.nukes.standard.kernel import features, master_features, score

_GREEDY = {
    "tokens": 1.0,
    "rival_tokens": -1.0,
    "hostages": 3.0,
    "isotopes": 0.5,
    "bases": 0.3,
    "advance": 0.5,
    "intruders": -0.8,
    "garrison": 0.4,
    "crowding": -3.0,
    "siege": 1.0,
}

_SCRIPTS: dict[str, dict[str, float]] = {
    "greedy": _GREEDY,
    "rush": _GREEDY
    | {
        "tokens": 3.5,
        "rival_tokens": -1.6,
        "regions": 1.1,
        "contact": -0.6,
        "advance": 4.0,
        "siege": 6.0,
        "garrison": -1.1,
        "intruders": -0.2,
        "crowding": -4.3,
    },
    "nuker": _GREEDY | {"isotopes": 1.6, "bases": 1.5, "aim": 0.7, "fallout": 3.0, "advance": 1.0},
    "turtle": _GREEDY
    | {
        "advance": 0.0,
        "garrison": 1.2,
        "intruders": -3.1,
        "contact": -0.4,
        "hostages": 3.5,
        "isotopes": 4.6,
        "regions": 1.8,
    },
    "raider": _GREEDY | {"hostages": 5.0, "rival_tokens": -1.5, "contact": 0.8, "regions": 0.3},
    "meltdown": _GREEDY | {"pile": 2.5, "advance": 0.0, "siege": 0.0},
}
_PLANS = {
    "greedy": "keeps its tokens and hostages, and takes what it can",
    "rush": "runs at the nearest rival home to occupy it",
    "nuker": "builds bases, makes isotopes and fires",
    "turtle": "screens its home, hoards isotopes and lets the clock run",
    "raider": "seeks fights and captures all it can",
    "meltdown": "piles returned hostages on a rival's home",
}

# What `search` evaluates by, in log-odds of winning, roughly. Set by matches between variants.
_EVALUATION = {
    "clock": 0.84,  # turns before the seat runs out of hostages, beyond the soonest to do so
    "tokens": 0.47,  # on the board, fading as the clock runs down
    "isotopes": 0.38,
    "bases": 0.19,
    "regions": -0.14,
    "advance": 0.09,  # steps that its tokens have come toward a rival's home
    "support": 0.05,  # own regions side by side
    "garrison": 0.01,
    "crowding": -0.58,
    "siege": 0.61,
    "captures": 1.05,  # that the mover's best attack allows
    "blast": 0.29,
    "tempo": 1.42,  # moves that the mover has paid for and not yet made
    "turn": 0.06,  # being the mover
}

PLAYERS = Players(
    weights=score.FEATURES,
    scripts=_SCRIPTS,
    plans=_PLANS,
    judgement=_EVALUATION,
    nodes=3_500,
    features_dtype=features.FEATURES_DTYPE,
    general_features=features.GENERAL_FEATURES,
    all_features=features.ALL_FEATURES,
    features_version=features.FEATURES_VERSION,
    master_features_dtype=master_features.MASTER_FEATURES_DTYPE,
    master_features=master_features.MASTER_FEATURES,
    master_nodes=2_000,
)
