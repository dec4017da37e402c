"""What a position adds in the middle of a turn or of setting up, so that it can be read back.

Kernels check no bounds, so every number is checked here before one sees it.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.engine.setting import Setting
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import MOST_MOVED
from nukes_lab._games.risk_legacy.kernel.records import ROW_CARDS, State

VERSION = 1

_SWITCHES = (
    *("maneuvered", "moved_hq", "sneaked", "entered_city", "changed_target", "in_opening"),
    *("is_triple", "used", "fallen", "starred", "under_emp", "shielded", "interfered"),
)
_RESUMED = (
    p.OPENING,
    p.OFFERING,
    p.REVEALING,
    p.NEXT_TURN,
    p.AFTER_MOVE,
    p.AFTER_SCARS,
    p.AFTER_CLAIM,
)


def _limits(setting: Setting) -> dict[str, tuple[int, int]]:
    """Give the least and the most that each field may hold."""
    return {
        **dict.fromkeys(_SWITCHES, (0, 1)),
        **dict.fromkeys(("mover", "first", "defender", "winner"), (k.NONE, setting.seats - 1)),
        **dict.fromkeys(("origin", "target", "first_target"), (k.NONE, len(setting.place) - 1)),
        **dict.fromkeys(("deeds", "paid", "reserve", "fired", "least", "most"), (0, MOST_MOVED)),
        "step": (0, 255),
        "resume": (0, len(p.PHASES) - 1),
        "ending": (k.NONE, k.BY_ELIMINATION),
        "drafted": (k.NONE, 10),
        "dice": (0, 3),
        "faces": (0, 6),
        "naming": (k.NONE, 999),
    }


def progress_of(s: State, setting: Setting) -> dict[str, Any]:
    """Give the fields that are in use. An array is its places and values, where those are."""
    progress: dict[str, Any] = {"version": VERSION}
    for field, (least, _) in _limits(setting).items():
        values, unused = np.ravel(s[field]).astype(int), 0 if field == "naming" else least
        if used := np.flatnonzero(values != unused).tolist():
            pairs = [[place, int(values[place])] for place in used]
            progress[field] = pairs if np.ndim(s[field]) else pairs[0][1]
    return progress


def read_progress(progress: Mapping[str, Any], s: State, setting: Setting) -> None:
    """Fill in a state that already has the rest of its position."""
    if whole_number("The version of 'progress'", progress.get("version"), 1) > VERSION:
        raise InputError("This position is from a later release: upgrade Nukes Lab.")
    limits = _limits(setting)
    for key, given in progress.items():
        if key == "version":
            continue
        field, what = one_of("key in 'progress'", key, limits), f"In 'progress', {quoted(key)}"
        if not np.ndim(s[field]):
            s[field] = whole_number(what, given, *limits[field])
            continue
        if not isinstance(given, list) or any(
            np.shape(np.array(one, object)) != (2,) for one in given
        ):
            raise InputError(f"{what} must be a list of pairs, not {quoted(given)}.")
        for place, value in given:
            place = whole_number(what, place, 0, s[field].size - 1)
            s[field].flat[place] = whole_number(what, value, *limits[field])
    s["begun"] = True
    if not (_fits_step(s, setting) and _fits_seats(s, setting) and _fits_move(s)):
        raise does_not_fit(s)


def does_not_fit(s: State) -> InputError:
    return InputError(
        f"This position cannot arise in the phase {p.PHASES[s['phase']]!r}: "
        "to edit a position, take one at the start of a turn."
    )


def _fits_step(s: State, setting: Setting) -> bool:
    seats, phase = setting.seats, s["phase"]
    steps = {
        **dict.fromkeys((p.DEALING, p.PICKING_FACTION, p.STARTING, p.STRIKING, p.REWARDING), seats),
        **dict.fromkeys((p.SCAR_WINDOW, p.BATTLE_WINDOW, p.MISSILE_WINDOW), seats + 1),
        p.INTERFERENCE_WINDOW: seats + 1,
        p.REVEALING: ROW_CARDS,
        p.DRAFTING: 5 * seats,
        p.STRIKE_DICE: len(setting.place),
        p.NAMING_DICE: len(setting.contenders),
    }
    can_resume = phase != p.PICKING_POWER or s["resume"] in _RESUMED
    return can_resume and s["step"] < steps.get(phase, 1)


def _fits_seats(s: State, setting: Setting) -> bool:
    seats, phase = setting.seats, s["phase"]
    drafted, factions = s["drafted"][:, :seats], s["faction"][:seats]
    if phase >= p.OPENING or s["mover"] != k.NONE:
        is_in_turn = phase >= p.OPENING or phase in (p.REVEALING, p.OFFERING)
        is_won = s["winner"] != k.NONE and s["ending"] != k.NONE
        is_seated = s["mover"] != k.NONE and (factions != k.NONE).all()
        return bool(is_in_turn and is_seated and is_won == (phase >= p.LAST_POWER))
    for taken, cards in zip(drafted, setting.worlds[0]["draft_cards"], strict=True):
        if Counter(taken[taken != k.NONE].tolist()) - Counter(cards[:seats].tolist()):
            return False
    if s["winner"] != k.NONE or (phase >= p.DRAFTING and s["first"] == k.NONE):
        return False
    picks = (drafted != k.NONE).sum(axis=0) + (factions != k.NONE)
    if phase < p.DRAFTING:
        return not picks.any()
    if not s["packs"] & k.DRAFT:
        picked = np.arange(seats) < s["step"] + (phase == p.STARTING)
        return phase != p.DRAFTING and bool((picks[s["order"][:seats]] == picked).all())
    rounds, more = divmod(s["step"], seats) if phase == p.DRAFTING else (5, 0)
    places = (np.arange(seats) - s["first"]) % seats
    due = rounds + ((seats - 1 - places if rounds % 2 else places) < more)
    return phase != p.PICKING_FACTION and bool((picks == due).all())


def _fits_move(s: State) -> bool:
    phase, mover, origin, target = s["phase"], s["mover"], s["origin"], s["target"]
    if phase == p.INTERFERENCE_WINDOW:
        return bool(target != k.NONE and s["card"][target] == k.ROW)
    if phase == p.STRIKE_DICE:
        return bool(s["ground_zero"] != k.NONE)
    if not p.EXPANDING <= phase <= p.STRIKING:
        return True
    spare = s["troops"][origin] - 1
    if origin == k.NONE or s["owner"][origin] != mover or spare < 1:
        return False
    if phase == p.MANEUVER_TO:
        return True
    if target in (k.NONE, origin) or (phase >= p.ATTACK_DICE and s["defender"] in (k.NONE, mover)):
        return False
    if phase in (p.EXPANDING, p.MANEUVERING, p.MOVING_IN):
        toll = (s["city"][target] + 2 * (s["fort"][target] > 0)) * (phase == p.EXPANDING)
        holder = mover if phase == p.MANEUVERING else k.NONE
        return bool(s["owner"][target] == holder and toll < s["least"] <= s["most"] <= spare)
    attack, defence = s["dice"]
    has_attack = phase == p.ATTACK_DICE or 1 <= attack <= spare
    has_defence = phase <= p.DEFENCE_DICE or 1 <= defence <= min(2, s["troops"][target])
    return bool(s["owner"][target] == s["defender"] and has_attack and has_defence)
