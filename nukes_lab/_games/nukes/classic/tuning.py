"""The classic edition's players: the scripts' weights, and the settings of the strong ones."""

from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.classic.kernel import features, master_features, score
from nukes_lab._games.nukes.players.tuning import Players

_GREEDY = {
    "tokens": 1.0,
    "rival_tokens": -1.0,
    "hostages": 2.5,
    "rival_hostages": -1.0,
    "nukes": 4.0,
    "bases": 0.8,
    "advance": 0.6,
    "intruders": -0.8,
    "garrison": 0.3,
    "siege": 2.0,
    "aim": 0.3,
    "cities": 0.2,
    "danger": -30.0,
}

_SCRIPTS: dict[str, dict[str, float]] = {
    "greedy": _GREEDY,
    "rush": _GREEDY | {"advance": 3.0, "siege": 6.0, "garrison": 0.0, "intruders": -0.2},
    "nuker": _GREEDY | {"aim": 2.5, "bases": 2.0, "nukes": 8.0, "advance": 1.2},
    "turtle": _GREEDY | {"advance": 0.0, "garrison": 1.5, "intruders": -2.5, "contact": -0.5},
    "raider": _GREEDY | {"hostages": 5.0, "rival_tokens": -1.5, "contact": 0.6, "regions": 0.3},
    "harvester": _GREEDY | {"cities": 1.5, "nukes": 12.0},
}

_PLANS = {
    "greedy": "keeps its tokens and hostages, takes what it can, and stops a win that it sees",
    "rush": "runs at the nearest rival home to occupy it",
    "nuker": "builds bases and works a general toward a rival's home",
    "turtle": "screens its home and lets the clock run",
    "raider": "seeks fights and captures all it can",
    "harvester": "fills cities and harvests nukes",
}

# What `search` evaluates by, in log-odds of winning, roughly. Set by hand.
_EVALUATION = {
    "clock": 0.5,  # turns before the seat runs out of hostages
    "tokens": 0.2,
    "nukes": 1.0,
    "bases": 0.3,
    "regions": 0.0,
    "advance": 0.02,  # steps that its tokens have come toward a rival's home
    "garrison": 0.1,
    "siege": 0.6,
    "cities": 0.05,  # tokens on cities that can be harvested
    "aim": 0.2,  # how near a general could come to a rival's home
    "threat": 1.0,  # it could win, but the others move first
    "captures": 0.6,  # the most that one move takes unaided
    "blast": 0.05,
    "mobility": 0.01,  # regions that its platoons come to
}


class ClassicPlayers(Players):
    def cost(self, layout: Layout) -> float:
        return max(1.0, len(layout.tiles) / 40)


PLAYERS = ClassicPlayers(
    weights=score.FEATURES,
    scripts=_SCRIPTS,
    plans=_PLANS,
    judgement=_EVALUATION,
    nodes=2_000,
    features_dtype=features.FEATURES_DTYPE,
    general_features=features.GENERAL_FEATURES,
    all_features=features.ALL_FEATURES,
    features_version=features.FEATURES_VERSION,
    master_features_dtype=master_features.MASTER_FEATURES_DTYPE,
    master_features=master_features.MASTER_FEATURES,
    master_nodes=1_500,
)
