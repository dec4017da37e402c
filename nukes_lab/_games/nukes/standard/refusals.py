"""Why an action that the kernel did not list is illegal."""

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, coordinates, distance
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.game import Game, state_of, states_of
from nukes_lab._games.nukes.engine.narration import misplaced_return
from nukes_lab._games.nukes.engine.state import homes_in, units_in
from nukes_lab._games.nukes.kernel.actions import CONVERT, KIND_SHIFT, NUKE
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, BASE, FULL, State
from nukes_lab._games.nukes.standard.kernel.queries import fight_at
from nukes_lab._games.nukes.standard.kernel.state import TURN_LIMIT

_NO_ROUTE = {
    1: "infantry cannot come to {}: it spreads only through hubs and empty regions of its own "
    "field, forest or mountain, and then takes one step",
    2: "artillery cannot come to {}: it needs an unbroken run of stones, and turns only at hubs",
    3: "airborne cannot come to {}: each leg is exactly two steps, clear of mountains and not "
    "over enemy infantry or artillery",
    NUKE: "a nuke cannot come to {}: it needs an unbroken run of stones, and turns only at hubs",
}


def why_illegal(game: Game, action: Action) -> str:
    state, origin, target = state_of(game), action.origin, action.target
    if code_of(action) >> KIND_SHIFT > CONVERT:
        return "the standard edition has no such action"
    if action.kind == "return" and target:
        return _return(game, target)
    if not state.returns:
        return "a turn opens with a return"
    kind = code_of(action) >> KIND_SHIFT
    if kind == state.forbidden[state.to_move]:
        return f"the house rule `forbid` denies seat {state.to_move} that"
    if origin and target:
        return _leaving(state, kind, origin) or _arriving(game, kind, origin, target)
    if action.kind == "convert":
        return "a token is converted only straight after a move onto an own base, and only one"
    if not state.captures_left:
        return "no capture is on offer: it follows an attack at once, and its margin limits it"
    fight = coordinates(REGIONS[state.offer_at])
    return f"a capture costs an own token from {fight} or from a region next to it"


def _return(game: Game, target: Region) -> str:
    state = state_of(game)
    if state.moves:
        return "the first move or nuke closes the returns"
    if state.returns == TURN_LIMIT:
        return "at most three hostages are returned in a turn"
    if NUMBER[target] in state.returned_to:
        return f"{coordinates(target)} has had a return this turn already"
    return str(misplaced_return(game, target))


def _leaving(state: State, kind: int, origin: Region) -> str | None:
    seat, tokens = units_in(state).get(origin, (None, 0))
    free, here = tokens - int((state.moved_to == NUMBER[origin]).sum()), coordinates(origin)
    leaving = 1 if kind == NUKE else kind
    if state.moves >= state.returns:
        return f"each return allows one move, and this turn had {counted(state.returns, 'return')}"
    if state.tokens_moved + leaving > TURN_LIMIT:
        return f"at most three tokens move in a turn, and {state.tokens_moved} moved already"
    if seat != state.to_move:
        return f"seat {state.to_move} has no tokens at {here}"
    if kind == NUKE and tokens < BASE:
        return f"a nuke starts from a base, and {here} holds only {tokens}"
    if kind == NUKE and not state.isotopes[seat]:
        return f"seat {seat} has no isotope"
    if free < leaving:
        return f"{here} has only {counted(free, 'unmoved token')}"
    if not state.split_platoons and kind < tokens < BASE:
        return "with split_platoons off, a platoon moves whole or not at all"
    return None


def _arriving(game: Game, kind: int, origin: Region, target: Region) -> str:
    state, there = state_of(game), coordinates(target)
    tiles, (seat, tokens) = game.tiles, units_in(state).get(target, (None, 0))
    if kind == NUKE:
        if distance(origin, target) <= 1:
            return "a nuke cannot strike its base or a region next to it"
        if target == homes_in(state)[state.to_move]:
            return "a seat cannot nuke its own home"
        if tiles[target] == "water" and not tokens:
            return "a nuke cannot strike empty water"
    elif tiles[target] == BIOHAZARD:
        return "a move never ends in biohazard"
    reached, bonus, support, defence = fight_at(
        states_of(game), kind, NUMBER[origin], NUMBER[target]
    )
    if not reached:
        return _NO_ROUTE[kind].format(there)
    if seat == state.to_move:
        return f"{there} would hold {tokens + kind} tokens, and {FULL} is the limit"
    if kind == ARTILLERY and tiles[origin] == "forest":
        return "artillery that starts in forest cannot attack"
    strength = 1 + int(state.isotopes[state.to_move]) if kind == NUKE else kind
    return (
        f"an attack of {strength + bonus + support} ({strength} + {bonus} bonus + {support} "
        f"support) does not beat a defence of {defence}"
    )
