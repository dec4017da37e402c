"""What an action did, in words."""

from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.classic.kernel.state import SUPPORTING
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game, state_of
from nukes_lab._games.nukes.engine.narration import PLATOONS, Narration

_PROMPTS = {
    "return": "Click an outlined rival to give it a hostage.",
    "support": "Click an outlined region to call it in. All its tokens are destroyed.",
    "smother": "Click an outlined rival to take it for the ring around it, or pass.",
    "sacrifice": "Click an outlined far flank to give it up and take hostages, or pass.",
    "accept": "The mover asks you to give up tokens, for a share of the hostages.",
    "harvest": "You may turn a token of this city into a nuke.",
    "pass": "You have no legal move.",
}


class ClassicNarration(Narration):
    prompts = _PROMPTS

    def sentences(self, game: Game, action: Action, after: Game) -> list[str]:
        origin, target = (
            label(region) if region else "" for region in (action.origin, action.target)
        )
        moving = state_of(after).stage != SUPPORTING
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
        if state_of(after).asking:
            lines.append(f"Seat {after.to_move} is asked for its consent.")
        if taken := int(state_of(after).taken):
            lines.append(f"Taken: {counted(taken, 'hostage')}.")
        return lines


NARRATION = ClassicNarration()
