"""The numbers that suit the shipped players to an edition."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import edition_name, module_of


@dataclass(frozen=True, eq=False)
class Players:
    """The weights of the hand-written players, and what the nets see."""

    # The names of a script's weights, in the kernel's order.
    weights: Collection[str]
    scripts: Mapping[str, Mapping[str, float]]
    plans: Mapping[str, str]
    # The weights by which `search` evaluates a position.
    judgement: Mapping[str, float]
    # Positions that `search` and `expert` evaluate in a turn.
    nodes: int
    features_dtype: np.dtype[Any]
    general_features: int
    all_features: int
    features_version: int
    master_features_dtype: np.dtype[Any]
    master_features: int
    # Positions that `master` evaluates in a turn.
    master_nodes: int

    def cost(self, layout: Layout) -> float:
        """Return the factor by which studies cut their games on a board where each costs more."""
        return 1.0


def players_of(edition: str | None) -> Players:
    return module_of(edition_name(edition), "tuning").PLAYERS
