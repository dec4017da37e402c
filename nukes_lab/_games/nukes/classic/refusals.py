"""Why an action that the kernel did not list is illegal."""

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import NUMBER, Region, coordinates
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.classic.kernel.queries import comes_to, support_on_hand
from nukes_lab._games.nukes.classic.kernel.state import (
    FLANKING,
    HARVESTING,
    MOVING,
    RETURNING,
    SMOTHERING,
    SUPPORTING,
)
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.game import Game, state_of, states_of
from nukes_lab._games.nukes.engine.narration import misplaced_return
from nukes_lab._games.nukes.engine.state import denies
from nukes_lab._games.nukes.kernel.actions import CAPTURE, KIND_SHIFT, NUKE, PASS
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE, ARTILLERY, BASE, FULL, INFANTRY

_NO_ROUTE = {
    INFANTRY: "infantry cannot come to {}: it spreads only through empty regions of one biome, "
    "empty cities, rivers and own airborne and bases, and then takes one step",
    ARTILLERY: "artillery cannot come to {}: it crosses a straight run of tokens and cities, and "
    "turns only at airborne, bases, cities and rivers",
    AIRBORNE: "airborne cannot come to {}: each leg is exactly two steps, clear of mountains and "
    "not over enemy artillery or bases",
    NUKE: "a general cannot come to {}: it travels as artillery does",
}
_DUE = {
    RETURNING: (("return",), "the turn opens with a return"),
    MOVING: (("move", "nuke", "pass"), "it is time to move"),
    SUPPORTING: (("support",), "the capture needs more support first"),
    SMOTHERING: (("smother", "pass"), "the mover must smother or pass"),
    FLANKING: (("sacrifice", "pass"), "the mover must sacrifice a far flank or pass"),
    HARVESTING: (("harvest", "pass"), "the mover must harvest or pass"),
}
_NOT_THERE = {
    "support": "support comes from a neighbour of the target, not the victim's, not called in "
    "already, and not of a seat that has refused",
    "smother": "only a rival beside the move can be smothered, when all its neighbours hold "
    "tokens of other seats that have not refused",
    "sacrifice": "only the far flank of a blind-side can be sacrificed, if its seat is willing",
    "pass": "a move is compulsory, and there is one",
}


def why_illegal(game: Game, action: Action) -> str:
    state, origin, target = state_of(game), action.origin, action.target
    if code_of(action) >> KIND_SHIFT > PASS:
        return "the classic edition has no such action"
    if state.asking:
        return f"seat {game.to_move} must accept or refuse first"
    kinds, due = _DUE[int(state.stage)]
    if action.kind not in kinds:
        return "a classic turn ends by itself" if action.kind == "end" else due
    if origin and target:
        kind = action.tokens or NUKE
        return _leaving(game, kind, origin) or _arriving(game, kind, origin, target)
    return _return(game, target) if action.kind == "return" and target else _NOT_THERE[action.kind]


def _return(game: Game, target: Region) -> str:
    seat, _ = game.units.get(target, (game.to_move, 0))
    if seat != game.to_move and (seat, FULL) in game.units.values():
        return f"seat {seat} has a base of nine, and so receives none"
    return misplaced_return(game, target) or "no hostage is returned to a home"


def _leaving(game: Game, kind: int, origin: Region) -> str | None:
    (seat, tokens), here = game.units.get(origin, (None, 0)), coordinates(origin)
    if seat != game.to_move:
        return f"seat {game.to_move} has no tokens at {here}"
    if denies(state_of(game), kind):
        return f"the house rule `forbid` denies seat {seat} that"
    if tokens < kind:
        return f"{here} holds only {tokens}" + ", and a general leaves a base" * (kind == NUKE)
    return f"seat {seat} has no nuke" if kind == NUKE and not game.isotopes[seat] else None


def _arriving(game: Game, kind: int, origin: Region, target: Region) -> str:
    there, biome = coordinates(target), biome_of(game.tiles[target])
    seat, tokens = game.units.get(target, (game.to_move, 0))
    move = (states_of(game), kind, NUMBER[origin], NUMBER[target])
    if biome not in BIOMES:
        return f"no move ends on {'a ' * (biome == 'river')}{biome}"
    if not comes_to(*move):
        return _NO_ROUTE[kind].format(there)
    hostile = seat != game.to_move
    if kind == NUKE:
        if hostile or (not tokens and biome in ("water", "desert")):
            return "a general ends on own tokens, or on an empty region that is not water or desert"
        return "no general may nuke its own home"
    standing = kind + tokens * (not hostile)
    if standing > FULL:
        return f"{there} would hold {standing} tokens, and {FULL} is the limit"
    if biome in {1: ("water", "desert"), 2: ("water",), 3: ("mountain",)}.get(standing, ()):
        return f"the {biome} would destroy {counted(standing, 'token')} at {there}"
    if hostile:
        if denies(state_of(game), CAPTURE):
            return f"the house rule `forbid` denies seat {game.to_move} that"
        if tokens >= BASE:
            return "a base cannot be captured by a move"
        if kind == ARTILLERY and "forest" in (biome, game.tiles[origin]):
            return "artillery cannot capture from forest or in it"
        if (most := kind + support_on_hand(*move)) <= tokens:
            return f"a strength of {most}, with all support, does not beat {tokens}"
    return f"it would be blind-sided at {there}"
