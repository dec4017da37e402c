"""Risk Legacy's own tools. `load_setup` opens its maps, and all the shared functions take them."""

from nukes_lab._games.risk_legacy.analyses.asking import (
    campaigns,
    chokepoints,
    continents,
    exposure,
    generate,
    reachability,
    rewards,
    starts,
    what_if,
)
from nukes_lab._games.risk_legacy.analyses.battle import battle
from nukes_lab._games.risk_legacy.board.board import Board

__all__ = [
    "Board",
    "battle",
    "campaigns",
    "chokepoints",
    "continents",
    "exposure",
    "generate",
    "reachability",
    "rewards",
    "starts",
    "what_if",
]
