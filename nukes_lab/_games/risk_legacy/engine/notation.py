"""Actions as text, and the rolls of a battle with their chances."""

import functools
import itertools
from collections import Counter
from collections.abc import Mapping, Sequence

from nukes_lab._games.risk_legacy.board.components import POWERS, SCAR_CARDS
from nukes_lab._games.risk_legacy.engine.setting import Setting
from nukes_lab._games.risk_legacy.kernel import actions as a
from nukes_lab._games.risk_legacy.kernel.words import BIOHAZARD, DRAFT_KINDS, MERCENARY

_SIDES = ("attack", "defence")
_FACE = 2**a.DIE_BITS - 1


def text_of(code: int, setting: Setting) -> str:
    verb, value = code & 63, code >> 6
    return " ".join([a.VERBS[verb], *map(str, _arguments(verb, value, setting))])


def _arguments(verb: int, value: int, setting: Setting) -> Sequence[object]:
    land, left, right = setting.territories, value & 255, value >> 8
    match verb:
        case a.PASS | a.BUY | a.MISSION | a.PRIVATE:
            return []
        case a.TROOPS | a.DICE | a.DIE | a.FIRST:
            return [value]
        case a.ATTACK | a.EXPAND | a.MOBILE_HQ:
            return [land[left], land[right]]
        case a.ROLL:
            return [_faces(value)]
        case a.PLAY | a.USE | a.DEAL:
            return [
                SCAR_CARDS[left],
                *[land[right]] * (verb == a.PLAY and left in (BIOHAZARD, MERCENARY)),
            ]
        case a.MISSILE:
            return [_SIDES[left], right]
        case a.TAKE:
            return [DRAFT_KINDS[left], right]
        case a.POWER:
            return [POWERS[value]]
        case a.FACTION:
            return [setting.factions[value]]
        case a.OFFER:
            return [setting.missions[value]]
        case a.EVENT:
            return [setting.events[value]]
        case a.NAME | a.RAISE | a.LOWER:
            return [setting.continents[value]]
    return ["coin" if value == a.COIN_CARD else land[value]]


@functools.cache
def _faces(natural: int) -> str:
    faces = [natural >> a.DIE_BITS * die & _FACE for die in range(6)]
    return "/".join(",".join(str(f) for f in side if f) for side in (faces[:3], faces[3:]))


@functools.cache
def throws(dice: int) -> Mapping[tuple[int, ...], int]:
    """Count the ways in which so many dice show each set of faces, from high to low."""
    rolled = itertools.product(range(1, 7), repeat=dice)
    return Counter(tuple(sorted(faces, reverse=True)) for faces in rolled)


@functools.cache
def rolls(attack: int, defence: int) -> tuple[dict[str, int], dict[str, float]]:
    """Give the code and the chance of each roll, by its text."""
    codes, chances = {}, {}
    for (own, ways), (other, more) in itertools.product(
        throws(attack).items(), throws(defence).items()
    ):
        faces = (*own, *[0] * (3 - attack), *other)
        natural = sum(face << a.DIE_BITS * die for die, face in enumerate(faces))
        text = f"roll {_faces(natural)}"
        codes[text], chances[text] = a.ROLL | natural << 6, ways * more / 6 ** (attack + defence)
    return codes, chances
