"""Questions about a position that overlays and exact odds ask of the rules."""

from nukes_lab._compiled.blocks import copy_block
from nukes_lab._compiled.jit import kernel
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.board import in_sight, locate
from nukes_lab._games.steampunk.kernel.damage import saves_on
from nukes_lab._games.steampunk.kernel.dice import take_dice
from nukes_lab._games.steampunk.kernel.gunnery import line_up, new_shot, take_all_stock
from nukes_lab._games.steampunk.kernel.records import UNIT, Handed, profile, unit, weapon
from nukes_lab._games.steampunk.kernel.slots import carry_out, take_order

_UNIT_BYTES = UNIT.itemsize


@kernel
def fill_sight(states: Handed, worlds: Handed, air: int, other_air: int, seen: Handed) -> None:
    s, w = states[0], worlds[0]
    for a in range(w.hex_count):
        for b in range(w.hex_count):
            seen[a, b] = in_sight(s, w, 2 * a + air, 2 * b + other_air)


@kernel
def fill_shots(states: Handed, worlds: Handed, rank: int, target: int, shots: Handed) -> None:
    """Give each barrel's shots at a target, the roll needed, the armour dice and their save."""
    s, w, shot = states[0], worlds[0], new_shot()
    take_all_stock(s, w)
    p = profile(w, unit(s, rank).profile)
    for barrel in range(p.barrels):
        if line_up(s, w, unit(s, rank), barrel, unit(s, target), shot):
            shots[barrel, 0], shots[barrel, 1] = shot.shots, shot.need
            shots[barrel, 2], shots[barrel, 3] = shot.dice, saves_on(weapon(p, barrel))


@kernel
def walk_alone(
    states: Handed, worlds: Handed, starts: Handed, codes: Handed, ends: Handed, paths: Handed
) -> None:
    """Carry out each order from each start, with the best of luck and nobody in the way."""
    s, w = states[0], worlds[0]
    take_dice(s, k.ALL_ALIKE, 6)
    s.hand = 1
    for index in range(len(ends)):
        u = ends[index]
        copy_block(u, starts[index // len(codes)], _UNIT_BYTES)
        take_order(w, u, codes[index % len(codes)])
        for slot in range(3):
            locate(w, u, carry_out(s, w, u, slot))
            paths[index, slot] = u.place >> 1
