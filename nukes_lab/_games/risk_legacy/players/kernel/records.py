"""The records of a player, of its thoughts, and of the odds that it goes by."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._games.risk_legacy.board.components import MOST_TERRITORIES

Style: TypeAlias = Any
Mind: TypeAlias = Any
Odds: TypeAlias = Any

AT_RANDOM, PLANNING, IN_PYTHON = range(3)
# The most territories that a plan takes one after another.
DEEPEST = 12

# Each is a value in troops, or a factor on one. The manual says what each means.
WEIGHTS = (
    *("territory", "city", "continent", "progress", "spoil", "hq", "leader", "third_star", "win"),
    *("card", "row", "knockout", "loss", "kill", "spare", "march", "front"),
    *("guard", "guard_hq", "guard_continent", "guard_last_star"),
    *("star", "hoard", "save", "urgency", "start_bonus", "start_small", "start_room"),
)

STYLE = np.dtype(
    [
        *((name, np.float64) for name in (*WEIGHTS, "noise")),
        *((name, np.int32) for name in ("kind", "depth")),
        *((name, np.bool_) for name in ("dealt_start", "dealt_reward")),
    ],
    align=True,
)

_LAND = (MOST_TERRITORIES + 1,)
# A plan is the last of a chain of steps. Each territory has two to begin with, and one a depth.
_STEPS = ((DEEPEST + 2) * _LAND[0],)

MIND = np.dtype(
    [
        # The mover's and its rivals' numbers of territories when the land was last surveyed.
        *((name, np.int64) for name in ("own_land", "rival_land")),
        # What taking a territory is worth, what losing it costs, and a spare troop's value there.
        *((name, np.float64, _LAND) for name in ("gain", "stake", "pull")),
        # The most troops with which a rival could attack it, and its place among the odds.
        *((name, np.int32, _LAND) for name in ("menace", "defences")),
        # By continent: how many territories the mover lacks, and the seat that has them all.
        *((name, np.int32, _LAND) for name in ("missing", "holder")),
        *((name, np.int32, _LAND) for name in ("distance", "force", "queue", "slot")),
        ("queued", np.int8, _LAND),
        # The mission that it plays for: its measure, how much of that it lacks, and its value.
        *((name, np.int64) for name in ("measure", "lacking")),
        ("prize", np.float64),
        ("steps", np.int64),
        # `done` is what the chain so far adds to that measure.
        *((name, np.int32, _STEPS) for name in ("at", "before", "stars", "done")),
        *((name, np.float64, _STEPS) for name in ("chance", "troops", "value", "rank")),
        ("conquered", np.int8, _STEPS),
        # The best plan: its value, its first two territories, and its chance to win the game.
        *((name, np.float64) for name in ("best", "wins")),
        *((name, np.int64) for name in ("origin", "target")),
        # What it has made up its mind to: more troops for one place, or an attack at these odds.
        *((name, np.int64) for name in ("placing", "placings", "attack")),
        ("attack_odds", np.float64),
    ],
    align=True,
)

# The odds are exact up to so many troops a side, and larger battles are scaled down to that.
MOST_TROOPS = 48
# A kind of battle adds these up, with SCARRED times one more than the scar's modifier.
FORTIFIED, AMBUSHED, ARMED, TRIPLED, SCARRED = 1, 2, 4, 8, 16
BATTLE_KINDS = 3 * SCARRED
_TABLE = (BATTLE_KINDS, MOST_TROOPS + 1, MOST_TROOPS + 1)
# By kind, attackers and defenders: the chance to conquer, and the mean attackers left if so.
ODDS = np.dtype([("win", np.float32, _TABLE), ("left", np.float32, _TABLE)])
