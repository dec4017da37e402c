"""Studying one board: every seat trains on it against the others' current and earlier nets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions

STUDIED = "studied"


@dataclass(frozen=True)
class StudiedBoard:
    """`player` is named "studied", and its nets trained for so many `games` in so many `rounds`.

    `gain` has `share`, `low`, `high`, `games` and `players`: what a fresh challenger, trained
    against those nets, still wins beyond their own share. A share of 0.03 is 3 points.
    """

    player: Player
    games: int
    rounds: int
    gain: Mapping[str, Any]


def study_board(
    setup: ResolvedSetup, seed: int, margin: float, run: RunOptions
) -> StudiedBoard | None:
    """Train players on this very set-up, or give None if its players cannot learn."""
    return None
