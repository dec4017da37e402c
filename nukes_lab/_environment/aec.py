"""Any set-up as a PettingZoo environment."""

import importlib.util
from typing import Any

from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, one_of


def pettingzoo_env(
    setup: Any, *, rules: Any = None, render_mode: str | None = "ansi", edition: str | None = None
) -> Any:
    """Make a PettingZoo AEC environment of a layout or any set-up, with an agent for each seat.

    An observation has an "observation" array and an "action_mask". Chance follows from
    `reset(seed=...)`, and `reset(options={"first": 1})` picks who starts. Rewards come at the end.
    `render()` returns the position as text, or prints it if `render_mode` is "human".
    """
    if importlib.util.find_spec("pettingzoo") is None:
        raise InputError(
            "An environment needs the extra 'pettingzoo': pip install '.[pettingzoo]'."
        )
    from nukes_lab._environment.environment import RENDER_MODES, Environment

    resolved = resolve(setup, rules, edition)
    resolved.insist_on_playable()
    mode = "ansi" if render_mode is None else one_of("render mode", render_mode, RENDER_MODES)
    return Environment(resolved, mode)
