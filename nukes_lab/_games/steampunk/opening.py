"""Turning what a user passes into a set-up of Steampunk Fantasy."""

import os
from typing import Any

from nukes_lab._core.entry import load_setup, resolve
from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.formats.scenarios import load_scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup


def steampunk_setup(source: Any, rules: Any = None) -> SteampunkSetup:
    """Take a set-up, a scenario, a shipped name, a path, or a scenario's text or dict."""
    if isinstance(source, dict):
        source = load_scenario(source)
    given = load_setup(source) if isinstance(source, str | bytes | os.PathLike) else source
    if not isinstance(setup := resolve(given), SteampunkSetup):
        raise InputError(f"This is for Steampunk Fantasy only, and does not apply to {setup.name}.")
    return setup if rules is None else setup.with_rules(rules)
