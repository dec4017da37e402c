"""Turning what a user passes into a set-up of Risk Legacy."""

import os
from typing import Any

from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._games.risk_legacy.board.editing import named_among
from nukes_lab._games.risk_legacy.setup import RiskSetup


def risk_setup(source: Any, rules: Any = None) -> RiskSetup:
    """Take a set-up, a board, a shipped name, a path or a map's text."""
    given = load_setup(source) if isinstance(source, str | bytes | os.PathLike) else source
    if not isinstance(setup := resolve(given), RiskSetup):
        raise InputError(f"This is for Risk Legacy only, and does not apply to {setup.name}.")
    return setup if rules is None else setup.with_rules(rules)


def seat_of(setup: RiskSetup, player: str) -> int:
    return setup.players.index(named_among("player", player, setup.players))
