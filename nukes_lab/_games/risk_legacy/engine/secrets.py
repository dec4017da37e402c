"""Dealing again the scar cards that a seat cannot see."""

import numpy as np

from nukes_lab._games.risk_legacy.engine.setting import Setting
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.records import State


def redraw(s: State, setting: Setting, seat: int, rng: np.random.Generator) -> None:
    """The new cards depend on nothing but what the seat knows.

    That includes that a rival who is being asked in a window has something to play there.
    """
    cards, asked = s["scar_card"], s["asked"]
    is_drafted, has_tactics = bool(s["packs"] & k.DRAFT), setting.rules.tactic_cards
    in_play = [
        True,
        True,
        is_drafted,
        bool(s["packs"] & k.COMEBACK),
        *[is_drafted and has_tactics] * 3,
    ]
    unseen = s["supply"][: k.SCAR_KINDS] * np.array(in_play, float)
    if cards[seat] != k.NONE:
        unseen[cards[seat]] -= 1
    holders = [rival for rival in range(setting.seats) if rival != seat and cards[rival] != k.NONE]
    for rival in sorted(holders, key=lambda rival: rival != asked):
        possible = np.zeros(k.SCAR_KINDS)
        possible[(_explaining(s) if rival == asked else None) or slice(None)] = 1
        weights = unseen.clip(0) * possible
        # A position that was written by hand may hold cards that the supply lacks.
        weights = weights if weights.any() else possible
        cards[rival] = rng.choice(k.SCAR_KINDS, p=weights / weights.sum())
        unseen[cards[rival]] -= 1


def _explaining(s: State) -> list[int]:
    """List the cards of which the seat that is asked must hold one, if it must."""
    seat, target = s["asked"], s["target"]
    powers = s["powers"][s["faction"][seat]] & ~s["banned"][seat]

    def needs_card(kind: int) -> bool:
        has_power = powers & k.RALLY_POWER << kind - k.RALLY
        return not (has_power and s["missiles"][seat] and not s["used"][seat])

    if s["phase"] == p.SCAR_WINDOW:
        return [k.BIOHAZARD, k.MERCENARY]
    if s["phase"] == p.INTERFERENCE_WINDOW and needs_card(k.INTERFERENCE):
        return [k.INTERFERENCE]
    if s["phase"] == p.BATTLE_WINDOW and (s["under_emp"][target] or needs_card(k.EMP)):
        scars = [k.BUNKER, k.AMMO] if s["scar"][target] == k.NONE else []
        return scars if s["under_emp"][target] else [*scars, k.EMP]
    return []
