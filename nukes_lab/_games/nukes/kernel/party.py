"""A few tokens as one integer.

It has a sorted byte a token: the region, and in the lowest bit whether the token has moved.
"""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.geometry import OFF
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, only

# A base and one stone: the fewest tokens that can launch a nuke on an empty board.
LARGEST_PARTY = 5
_ABSENT = 255
NO_PARTY = (1 << 8 * LARGEST_PARTY) - 1


@inlined
def token_at(party: int, place: int) -> int:
    return party >> 8 * place & 255


@rule
def with_token(party: int, token: int) -> int:
    place = 0
    while token_at(party, place) < token:
        place += 1
    before = party & (1 << 8 * place) - 1
    return (before | token << 8 * place | (party ^ before) << 8) & NO_PARTY


@rule
def without(party: int, token: int) -> int:
    place = 0
    while token_at(party, place) != token:
        place += 1
    before = party & (1 << 8 * place) - 1
    return before | party >> 8 * (place + 1) << 8 * place | _ABSENT << 8 * (LARGEST_PARTY - 1)


@inlined
def number_of(party: int, token: int) -> int:
    number = 0
    for place in range(LARGEST_PARTY):
        number += token_at(party, place) == token
    return number


@inlined
def places_of(party: int) -> Regions:
    places = NOWHERE
    for place in range(LARGEST_PARTY):
        places |= only(token_at(party, place) >> 1)
    return places & ~only(OFF)


@rule
def rested(party: int) -> int:
    """Return the same party with no token marked as moved. That keeps it sorted."""
    for place in range(LARGEST_PARTY):
        if token_at(party, place) != _ABSENT:
            party &= ~(1 << 8 * place)
    return party


@inlined
def is_short(party: int, tokens: int) -> bool:
    return token_at(party, tokens - 1) == _ABSENT


@rule
def locked(party: int, region: int) -> int:
    """Return the same party with all its tokens in the region marked as moved."""
    for place in range(LARGEST_PARTY):
        if token_at(party, place) == 2 * region:
            party |= 1 << 8 * place
    return party


@rule
def giving_up(party: int, region: int) -> int:
    """Return the party less one of its tokens in the region, one that has moved if there is any."""
    return without(party, 2 * region + int(number_of(party, 2 * region + 1) > 0))
