"""Steampunk Fantasy's numbering of actions, and what a seat sees, for an environment."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.streams import Stream
from nukes_lab._environment.hooks import EnvironmentHooks
from nukes_lab._games.steampunk.engine.game import Game, setting_of
from nukes_lab._games.steampunk.engine.reading import COUNTS, MARKER_LENGTHS
from nukes_lab._games.steampunk.engine.setting import Setting
from nukes_lab._games.steampunk.kernel.words import LAST_STAGE, MARKERS, PHASES, TERRAINS
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, as_hex
from nukes_lab._games.steampunk.setup import SteampunkSetup

_NUMBERS = ("models", "ammo", "hidden", *COUNTS)
_MARKER_PARTS = ("", " needs", " die")
_IN_A_HEX = {"aim": "aftermaths", "entering": "tokens"}


class _SteampunkEnvironment(EnvironmentHooks):
    """An observation is made from `game.view(seat)` alone. What that leaves out is 0."""

    setup: SteampunkSetup
    # The scenario's turns end every game.
    most_actions = float("inf")

    @property
    def _setting(self) -> Setting:
        return setting_of(self.setup.start())

    @functools.cached_property
    def action_names(self) -> Sequence[str]:
        setting, names = self._setting, ["done", "pass"]
        homes = [[setting.hexes[at] for at in home] for home in setting.homes]
        painted = dict.fromkeys(itertools.chain(*homes) if setting.scenario.design else ())
        names += [f"paint {at} {terrain}" for at in painted for terrain in TERRAINS]
        for name, seat, profile in zip(setting.ids, setting.seats, setting.profiles, strict=True):
            placings = itertools.product(homes[seat], DIRECTIONS, profile.placing_speeds)
            names += [" ".join(["place", name, *placing]) for placing in placings]
            names += [f"order {name} {order}" for order in profile.orders]
        return names

    @functools.cached_property
    def _numbers(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.action_names)}

    def numbered(self, game: Game) -> Mapping[int, Any]:
        return {self._numbers[action]: action for action in game.legal_actions()}

    @functools.cached_property
    def observation_names(self) -> Sequence[str]:
        setting = self._setting
        names = ["seat", "turn", "go left", "seat 0 passed", "seat 1 passed"]
        names += [f"phase {phase}" for phase in PHASES]
        names += [f"stage {stage + 1}" for stage in range(LAST_STAGE)]
        in_a_hex = [
            *TERRAINS,
            "tokens",
            *(f"painted {t}" for t in TERRAINS if setting.scenario.design),
        ]
        for kind, length in zip(MARKERS, MARKER_LENGTHS, strict=True):
            in_a_hex += [kind + part for part in _MARKER_PARTS[:length]]
        names += [f"{at}: {what}" for at in setting.hexes for what in in_a_hex]
        for name, profile in zip(setting.ids, setting.profiles, strict=True):
            own = ["seen", "to be ordered", "q", "r", *_NUMBERS, "poison", "bleeding"]
            own += [f"{key} {part}" for key, n in _IN_A_HEX.items() for part in ("q", "r", n)]
            own += [*(f"facing {w}" for w in DIRECTIONS), *(f"speed {s}" for s in profile.speeds)]
            parts = [*profile.moves, *profile.drills, *DIRECTIONS]
            own += [f"order {n + 1} {p}" for n in range(setting.scenario.delay + 1) for p in parts]
            names += [f"unit {name}: {what}" for what in own]
        return names

    @functools.cached_property
    def _entries(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.observation_names)}

    def observation(self, game: Game, seat: int, stream: Stream) -> NDArray[np.float32]:
        seen = np.zeros(len(self._entries), np.float32)
        for name, value in _facts(game.view(seat)):
            seen[self._entries[name]] = value
        seen[self._entries["seat"]] = seat
        if game.to_move == seat and game.writing_for:
            seen[self._entries[f"unit {game.writing_for}: to be ordered"]] = 1
        return seen


def _facts(view: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    yield from (("turn", view["turn"]), (f"phase {view['phase']}", 1))
    if deploy := view["deploy"]:
        yield from ((f"stage {deploy['stage']}", 1), ("go left", deploy["left"]))
        yield from ((f"seat {seat} passed", has) for seat, has in enumerate(deploy["passed"]))
    yield from ((f"{at}: {terrain}", 1) for at, terrain in view["terrain"].items())
    yield from ((f"{at}: painted {t}", 1) for paint in view["designs"] for at, t in paint.items())
    yield from ((f"{at}: tokens", count) for at, count in Counter(view["tokens"]).items())
    for at, kinds in view["markers"].items():
        for kind, numbers in kinds.items():
            yield from zip((f"{at}: {kind}{part}" for part in _MARKER_PARTS), numbers, strict=False)
    for name, unit in view["units"].items():
        yield from ((f"unit {name}: {what}", value) for what, value in _unit_facts(unit))


def _unit_facts(unit: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """A list of dice is told by the sum of their sides."""
    yield from ((key, 1) for key in ("seen", f"facing {unit['facing']}", f"speed {unit['speed']}"))
    yield from zip("qr", as_hex(unit["at"]), strict=True)
    yield from ((key, unit[key]) for key in _NUMBERS)
    yield from ((key, sum(unit[key])) for key in ("poison", "bleeding"))
    for key, count in _IN_A_HEX.items():
        if unit[key]:
            values = (*as_hex(unit[key][0]), unit[key][1])
            yield from zip((f"{key} {part}" for part in ("q", "r", count)), values, strict=True)
    for number, order in enumerate(unit["orders"], start=1):
        yield from ((f"order {number} {part}", 1) for part in order.split())


HOOKS = _SteampunkEnvironment
