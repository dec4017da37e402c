"""What a hex sees, and what a unit can reach and hit, as colours and figures on the board."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.drawing.scene import VEIL, Overlay, swatch
from nukes_lab._games.steampunk.engine import survey
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.hexes import Hex, as_hex, distance, hex_text
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import is_closed, is_flying

_SOON = ("#0072b266", "#0072b244", "#0072b222")
# By the roll that is needed: up to 4, 5, 6, and more.
_LIKELY = ("#d1003c55", "#d1003c3a", "#d1003c22", "#d1003c0d")


class Stance(NamedTuple):
    """A unit on the empty board."""

    unit: str
    at: Hex
    facing: str
    speed: str

    @property
    def units(self) -> dict[str, dict[str, Any]]:
        return {self.unit: {"at": hex_text(self.at), "facing": self.facing, "speed": self.speed}}


class Finding(NamedTuple):
    overlay: Overlay
    words: str


def _game(scenario: Scenario, units: Mapping[str, Any]) -> Game:
    return Game.from_dict({"units": units}, scenario)


def _may_stand(scenario: Scenario, stance: Stance) -> bool:
    infantry = "infantry" in scenario.units[stance.unit].traits
    return not is_closed(scenario.board.terrain[stance.at], infantry, is_flying(stance.speed))


def _insist_on_standing(scenario: Scenario, stance: Stance) -> None:
    if not _may_stand(scenario, stance):
        raise InputError(f"{stance.unit} is not infantry, so it cannot stand in a building.")


def _veiled(scenario: Scenario, fills: Mapping[Hex, str]) -> dict[Hex, str]:
    return {at: fill for at in scenario.board.terrain if (fill := fills.get(at, VEIL))}


@functools.lru_cache(maxsize=2)
def _sight(scenario: Scenario, flying: tuple[bool, bool]) -> Any:
    return survey.sight(_game(scenario, {}), flying)


def sight(scenario: Scenario, at: Hex, flying: tuple[bool, bool] = (False, False)) -> Finding:
    hexes = list(scenario.board.terrain)
    row = _sight(scenario, flying)[hexes.index(at)]
    seen = {other: "" for other, is_seen in zip(hexes, row, strict=True) if is_seen or other == at}
    who, what = "A flier over" if flying[0] else "A unit in", ("the ground", "a flier")[flying[1]]
    words = (
        f"{who} {hex_text(at)} sees {what} in {len(seen) - 1} of the {len(hexes) - 1} other hexes."
    )
    key = [swatch(VEIL, "out of sight")]
    return Finding(Overlay(_veiled(scenario, seen), outlined=[at], key=key), words)


def reach(scenario: Scenario, stance: Stance, turns: int) -> Finding:
    _insist_on_standing(scenario, stance)
    found = survey.reach(_game(scenario, stance.units), stance.unit, turns)
    soonest = {as_hex(text): turn for text, turn in found.items() if turn}
    fills = {at: _SOON[min(turn, len(_SOON)) - 1] for at, turn in soonest.items()}
    overlay = Overlay(
        _veiled(scenario, fills | {stance.at: ""}),
        {at: str(turn) for at, turn in soonest.items()},
        key=[swatch(VEIL, "out of reach")],
    )
    return Finding(
        overlay,
        f"{stance.unit} can enter {counted(len(soonest), 'hex', 'hexes')} within "
        f"{counted(turns, 'turn')}, if no unit is in its way and it never sticks in a swamp. Each "
        "number is the fewest turns that it needs.",
    )


def hits(scenario: Scenario, stance: Stance, target: str, speed: str, weapon: str = "") -> Finding:
    """Put the target in each hex in turn. Without a `weapon`, the easiest shot counts."""
    _insist_on_standing(scenario, stance)
    unit = scenario.units[stance.unit]
    guns = {name: one for name, one in unit.guns if weapon in ("", name)}
    if not guns:
        raise InputError(f"{stance.unit} has no weapon, so it can only assault.")
    farthest, fills, labels = 2 * max(one.range for one in guns.values()), {stance.at: ""}, {}
    for at in scenario.board.terrain:
        there = Stance(target, at, stance.facing, speed)
        if 0 < distance(stance.at, at) <= farthest and _may_stand(scenario, there):
            game = _game(scenario, stance.units | there.units)
            shots = survey.roll_needed(game, stance.unit, target)
            if needs := [shots[name].need for name in guns if name in shots]:
                fills[at] = _LIKELY[min(max(min(needs) - 4, 0), len(_LIKELY) - 1)]
                labels[at] = f"{max(min(needs), 1)}+"
    words = (
        f"Each number is the roll that {stance.unit} needs, without an aim, to hit {target} there. "
        "A 5+ hits 1 shot in 3, a 6+ 1 in 6, a 7+ 1 in 18, and an 8+ 1 in 54."
    )
    if not any("Fire" in order for order in unit.gunnery.get(stance.speed, ())):
        words = f"{stance.unit} has no order to fire at this speed. If it had: {words}"
    key = [swatch(VEIL, "cannot be hit")]
    return Finding(Overlay(_veiled(scenario, fills), labels, key=key), words)
