"""Why an action that the kernel did not list is illegal."""

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import (
    NUMBER,
    REGIONS,
    Region,
    coordinates,
    distance,
    neighbours,
)
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.game import Game, state_of, states_of
from nukes_lab._games.nukes.engine.narration import misplaced_return
from nukes_lab._games.nukes.engine.state import denies, homes_in, regions_in, units_in
from nukes_lab._games.nukes.kernel.actions import CONVERT, DEPLOY, KIND_SHIFT, NUKE
from nukes_lab._games.nukes.kernel.regions import each, has, load
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, ARTILLERY, BASE, State
from nukes_lab._games.nukes.standard.kernel.queries import fight_at

_NO_ROUTE = {
    1: "infantry cannot come to {}: it spreads only through hubs and empty regions of {biome}, "
    "and then takes one step",
    2: "artillery cannot come to {}: it needs an unbroken run of stones, and turns only at hubs",
    3: "airborne cannot come to {}: each leg is exactly {leg}, clear of mountains and not "
    "over enemy infantry or artillery",
    NUKE: "a nuke cannot come to {}: it needs an unbroken run of stones, and turns only at hubs",
}
_NEEDS = {"deploy": "variant=siege", "spread": "variant=fallout", "take": "pie=true"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def why_illegal(game: Game, action: Action) -> str:
    state, origin, target = state_of(game), action.origin, action.target
    kind = code_of(action) >> KIND_SHIFT
    if CONVERT < kind < DEPLOY:
        return "the standard edition has no such action"
    if not {"deploy": state.siege, "spread": state.fallout, "take": state.pie}.get(
        action.kind, True
    ):
        return f"it needs the rule {_NEEDS[action.kind]}"
    if action.kind == "spread" and origin and target:
        return _spread(game, origin, target)
    if state.sources.any():
        return f"seat {game.to_move} must spread the biohazard first"
    if state.swapped:
        return "after a swap the turn can only end"
    if action.kind == "take":
        return "the seats can be taken only once, as the first action of the game's second turn"
    if action.kind in ("return", "deploy") and target:
        return _step_one(state, target) or _placing(game, action.kind, target)
    if action.kind == "swap" and not state.covert_network[state.to_move]:
        return f"seat {game.to_move} does not have the power covert-network"
    if not state.returns:
        return "a turn opens with a " + ("deployment or a return" if state.siege else "return")
    if action.kind == "swap" and origin and target:
        return _swap(game, origin, target)
    if denies(state, kind):
        return f"the house rule `forbid` denies seat {state.to_move} that"
    if origin and target:
        return _leaving(state, kind, origin) or _arriving(game, kind, origin, target)
    if action.kind == "convert":
        if state.siege and state.deploy_converts:
            return "a token is converted only straight after a move or a deployment onto a base"
        return "a token is converted only straight after a move onto an own base, and only one"
    if state.free_captures:
        return "in Siege the winner of a fight takes its hostages at once, without an action"
    if not state.captures_left:
        return "no capture is on offer: it follows an attack at once, and its margin limits it"
    fight = coordinates(REGIONS[state.offer_at])
    return f"a capture costs an own token from {fight} or from a region next to it"


def _in_words(number: int, noun: str) -> str:
    return f"{_NUMBERS[number]} {noun}{'s' * (int(number) != 1)}"


def _step_one(state: State, target: Region) -> str | None:
    """Say why no token can be returned or deployed to the region now, or return None."""
    placing = "return or deployment" if state.siege else "return"
    if state.moves:
        return f"the first move or nuke closes the returns{' and deployments' * bool(state.siege)}"
    if state.returns == state.max_returns:
        most = _in_words(state.max_returns, "token" if state.siege else "hostage")
        verb = "is" if state.max_returns == 1 else "are"
        return f"at most {most} {verb} returned{' or deployed' * bool(state.siege)} in a turn"
    if has(load(state.returned_to, 0), NUMBER[target]):
        return f"{coordinates(target)} has had a {placing} this turn already"
    return None


def _placing(game: Game, word: str, target: Region) -> str:
    if word == "return":
        return str(misplaced_return(game, target))
    (seat, tokens), there = game.units.get(target, (None, 0)), coordinates(target)
    if not state_of(game).reserve[game.to_move]:
        return f"seat {game.to_move} has no token left in its reserve"
    if seat != game.to_move:
        return f"a token is deployed to own tokens, and seat {game.to_move} has none at {there}"
    return f"{there} holds {tokens} tokens, which is the limit"


def _spread(game: Game, source: Region, target: Region) -> str:
    sources = regions_in(load(state_of(game).sources, 0))
    if not sources:
        return "biohazard spreads only between two rounds"
    if source not in sources:
        left = listed(map(coordinates, sorted(sources)), "or")
        return f"{coordinates(source)} is not a source that has yet to spread: choose {left}"
    if distance(source, target) != 1:
        return "biohazard spreads only to a region next to its source"
    return "biohazard spreads neither to a city nor to biohazard"


def _swap(game: Game, one: Region, other: Region) -> str:
    units, mover = game.units, game.to_move
    if one == other:
        return "a swap takes two different regions"
    for region in (one, other):
        (seat, tokens), there = units.get(region, (mover, 0)), coordinates(region)
        if seat == mover:
            return f"only a rival's tokens are swapped, and {there} holds none"
        if tokens >= BASE:
            return f"a base cannot be swapped, and {there} holds {tokens}"
        if not any(units.get(beside, (None,))[0] == mover for beside in neighbours(region)):
            return f"{there} is not next to any of seat {mover}'s tokens"
    if units[one][0] != units[other][0]:
        return "both platoons must belong to one rival"
    return "swapping two equal groups would change nothing"


def _leaving(state: State, kind: int, origin: Region) -> str | None:
    seat, tokens = units_in(state).get(origin, (None, 0))
    free, here = tokens - int(state.moved[NUMBER[origin]]), coordinates(origin)
    leaving = 1 if kind == NUKE else kind
    if state.moves >= state.returns:
        if state.siege:
            return f"each deployment or return allows one move, and this turn had {state.returns}"
        return f"each return allows one move, and this turn had {counted(state.returns, 'return')}"
    if state.tokens_moved + leaving > state.max_tokens_moved:
        most = _in_words(state.max_tokens_moved, "token")
        verb = "moves" if state.max_tokens_moved == 1 else "move"
        return f"at most {most} {verb} in a turn, and {state.tokens_moved} moved already"
    if seat != state.to_move:
        return f"seat {state.to_move} has no tokens at {here}"
    if kind == NUKE and tokens < BASE:
        return f"a nuke starts from a base, and {here} holds only {tokens}"
    if kind == NUKE and not state.isotopes[seat]:
        return f"seat {seat} has no isotope"
    if state.move_locks_region and not free:
        return f"a move has ended at {here}, which locks every token there for the turn"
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
        if tiles[target] == BIOHAZARD and not state.nuke_biohazard:
            return "with nuke_biohazard off, a nuke cannot strike biohazard"
    elif tiles[target] == BIOHAZARD and not state.fallout:
        return "a move never ends in biohazard"
    reached, bonus, support, defence = fight_at(
        states_of(game), kind, NUMBER[origin], NUMBER[target]
    )
    if not reached:
        return _no_route(state, kind, there)
    if seat == state.to_move:
        limit = f"{AIRBORNE} is the limit in biohazard"
        limit = limit if tiles[target] == BIOHAZARD else f"{state.meltdown_stack} is the limit"
        return f"{there} would hold {tokens + kind} tokens, and {limit}"
    if kind == ARTILLERY and tiles[origin] == "forest":
        return "artillery that starts in forest cannot attack"
    strength = 1 + int(state.isotopes[state.to_move]) if kind == NUKE else kind
    return (
        f"an attack of {strength + bonus + support} ({strength} + {bonus} bonus + {support} "
        f"support) does not {'beat' if state.winning_margin else 'reach'} a defence of {defence}"
    )


def _no_route(state: State, kind: int, there: str) -> str:
    *shorter, longest = each(int(state.leg_lengths[state.to_move]))
    leg = "".join(f"{_NUMBERS[steps]} or " for steps in shorter) + _in_words(longest, "step")
    biome = "its own field, forest" + (
        ", mountain or biohazard" if state.fallout else " or mountain"
    )
    if state.hub_origin:
        biome += " (from a city or a base, any one of field, forest and mountain)"
    return _NO_ROUTE[kind].format(there, leg=leg, biome=biome)
