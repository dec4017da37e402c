"""What an action did, in words."""

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.classic.kernel.state import SUPPORTING
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import PLATOONS


def sentences(game: Game, action: Action, after: Game) -> list[str]:
    origin, target = (label(region) if region else "" for region in (action.origin, action.target))
    moving = after._state.stage != SUPPORTING
    deed = {
        "return": f"returns a hostage to {target}",
        "move": f"{'moves' if moving else 'means to move'} {PLATOONS.get(action.tokens or 0)} "
        f"from {origin} to {target}",
        "nuke": f"sends a general from {origin} to {target}",
        "support": f"calls in {target} as support",
        "smother": f"smothers {target}",
        "sacrifice": f"calls for the sacrifice of {target}",
        "accept": "consents",
        "refuse": "refuses",
        "harvest": "harvests a nuke",
        "pass": "passes",
    }[action.kind]
    lines = [f"Seat {game.to_move} {deed}."]
    if after._state.asking:
        lines.append(f"Seat {after.to_move} is asked for its consent.")
    if taken := int(after._state.taken):
        lines.append(f"Taken: {counted(taken, 'hostage')}.")
    return lines
