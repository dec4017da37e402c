"""What an action did, in words."""

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.hexes import NUMBER, Region, label
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.engine.narration import PLATOONS, Narration
from nukes_lab._games.nukes.kernel.actions import NUKE
from nukes_lab._games.nukes.standard.kernel.queries import fight_at

_PROMPTS = {
    "return": "Click an outlined rival to give it a hostage. Each return allows one move.",
    "capture": "Click an outlined region to give up a token there, and take a hostage.",
    "end": "Nothing more can move: end your turn.",
}


class StandardNarration(Narration):
    prompts = _PROMPTS

    def sentences(self, game: Game, action: Action, after: Game) -> list[str]:
        seat, target = game.to_move, action.target
        lines = [f"Seat {seat} {_deed(game, after, action)}."]
        if action.origin and target and game.units.get(target, (seat,))[0] != seat:
            lines.append(_fight(game, after, action, action.origin, target))
        return lines + ["It melts down."] * (action.kind == "return" and target not in after.units)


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
    }[action.kind]


def _spent(game: Game, after: Game) -> int:
    return game.isotopes[game.to_move] - after.isotopes[game.to_move]


def _fight(game: Game, after: Game, action: Action, origin: Region, target: Region) -> str:
    kind = action.tokens or NUKE
    _, bonus, support, defence = fight_at(states_of(game), kind, NUMBER[origin], NUMBER[target])
    strength, defenders = action.tokens or 1 + _spent(game, after), game.units[target][1]
    return (
        f"Attack {strength + bonus + support} ({strength} + {bonus} bonus + {support} support) "
        f"beats defence {defence} ({defenders} + {defence - defenders} for bases)."
    )
