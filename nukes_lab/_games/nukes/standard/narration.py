"""What an action did, in words."""

from collections.abc import Iterator

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import NUMBER, Region, label
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game, state_of, states_of
from nukes_lab._games.nukes.engine.narration import PLATOONS, Narration
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.kernel.tokens import AIRBORNE
from nukes_lab._games.nukes.standard.kernel.queries import fight_at

_PROMPTS = {
    "return": "Click an outlined rival to give it a hostage. Each return allows one move.",
    "capture": "Click an outlined region to give up a token there, and take a hostage.",
    "deploy": "Click an outlined region to add a token from your reserve. Each allows one move.",
    "spread": "The round is over, and biohazard spreads. Click outlined biohazard to spread it.",
    "spread to": "Click the outlined neighbour that turns into biohazard.",
    "swap": "You may swap two platoons of one rival, and then only end your turn. Click the first.",
    "swap to": "Click the platoon that it changes places with.",
    "take": "Or press Change seats: the opening becomes yours, and your rival plays this turn.",
    "end": "Nothing more can move: end your turn.",
}


class StandardNarration(Narration):
    prompts = _PROMPTS

    def sentences(self, game: Game, action: Action, after: Game) -> list[str]:
        seat, target = game.to_move, action.target
        lines = [f"Seat {seat} {_deed(game, after, action)}."]
        is_strike = action.kind in ("move", "nuke")
        if is_strike and action.origin and target and game.units.get(target, (seat,))[0] != seat:
            lines.append(_fight(game, after, action, action.origin, target))
        return lines + list(_consequences(game, after, action))


NARRATION = StandardNarration()


def _deed(game: Game, after: Game, action: Action) -> str:
    origin, target = (label(region) if region else "" for region in (action.origin, action.target))
    return {
        "return": f"returns a hostage to {target}",
        "move": f"moves {PLATOONS.get(action.tokens or 0)} from {origin} to {target}",
        "nuke": f"fires from {origin} at {target}, for {counted(_spent(game, after), 'isotope')}",
        "capture": f"takes a hostage, and gives up a token at {target}",
        "convert": "turns a token into an isotope",
        "end": "ends its turn",
        "deploy": f"deploys a token from its reserve to {target}",
        "spread": f"spreads the biohazard at {origin} to {target}",
        "swap": f"swaps the platoons at {origin} and {target}",
        "take": "takes the opening: the two players change seats, and the opener plays this turn",
    }[action.kind]


def _consequences(game: Game, after: Game, action: Action) -> Iterator[str]:
    state, target = state_of(after), action.target
    if action.kind == "return" and target:
        tokens = game.units[target][1]
        if tokens == state.meltdown_stack:
            yield "It melts down."
        elif tokens == AIRBORNE and game.tiles[target] == BIOHAZARD:
            yield "Four tokens cannot stand in biohazard."
    if action.kind == "move" and state.captured and after.result is None:
        yield f"It takes {counted(int(state.captured), 'hostage')}."
    if action.kind in ("move", "deploy") and _spent(game, after) < 0:
        yield "The new base gives its arms industry an isotope."
    if action.kind != "spread" and state.sources.any() and after.result is None:
        yield f"The round is over, and seat {after.to_move} spreads the biohazard."


def _spent(game: Game, after: Game) -> int:
    return game.isotopes[game.to_move] - after.isotopes[game.to_move]


def _fight(game: Game, after: Game, action: Action, origin: Region, target: Region) -> str:
    kind = action.tokens or NUKE
    _, bonus, support, defence = fight_at(states_of(game), kind, NUMBER[origin], NUMBER[target])
    strength, defenders = action.tokens or 1 + _spent(game, after), game.units[target][1]
    attack = strength + bonus + support
    outcome = "wins the tie with" if attack == defence else "beats"
    return (
        f"Attack {attack} ({strength} + {bonus} bonus + {support} support) "
        f"{outcome} defence {defence} ({defenders} + {defence - defenders} for bases)."
    )
