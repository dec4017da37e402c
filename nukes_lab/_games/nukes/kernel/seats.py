"""Hostages, and how seats go out."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.nukes.kernel.protocol import leave_game
from nukes_lab._games.nukes.kernel.regions import has
from nukes_lab._games.nukes.kernel.tokens import (
    BASE,
    BY_ANNIHILATION,
    BY_OCCUPATION,
    NOBODY,
    PLAYING,
    State,
    held,
    rival_homes,
    tokens_in,
)


@inlined
def win(state: State, seat: int, ending: int) -> None:
    state.winner = seat
    state.ending = ending


@inlined
def hostages_held(state: State, seat: int) -> int:
    total = 0
    for other in range(len(state.home)):
        total += int(state.hostages[seat, other])
    return total


@inlined
def strike_off(state: State, seat: int) -> None:
    """Mark the seat as out, and remove the hostages that it holds and those held of it."""
    state.in_game[seat] = False
    for other in range(len(state.home)):
        state.hostages[seat, other] = state.hostages[other, seat] = 0


@rule
def end_if_alone(state: State, ending: int) -> None:
    left, survivor = 0, NOBODY
    for seat in range(len(state.home)):
        if state.in_game[seat]:
            left, survivor = left + 1, seat
    if left <= 1:
        win(state, survivor, ending)


@rule
def remove_annihilated(state: State) -> None:
    anyone = False
    for seat in range(state.seats):
        if state.in_game[seat] and not held(state, seat):
            leave_game(state, seat)
            anyone = True
    if anyone:
        end_if_alone(state, BY_ANNIHILATION)


@inlined
def check_occupation(state: State, region: int) -> None:
    seat = int(state.owner[region])
    if tokens_in(state, region) >= BASE and has(rival_homes(state, seat), region):
        win(state, seat, BY_OCCUPATION)


@inlined
def check_homes(state: State) -> None:
    """End a game that was set out already decided."""
    for seat in range(state.seats):
        check_occupation(state, state.home[seat])
    if state.ending == PLAYING:
        end_if_alone(state, BY_ANNIHILATION)
