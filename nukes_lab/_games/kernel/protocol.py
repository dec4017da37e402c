"""What an edition's kernel supplies. Players, training and surveys call nothing else of it.

Its state is one record, which starts with the fields of `tokens.shared_fields`.
"""

from typing import Any

from nukes_lab._compiled.chance import Dice
from nukes_lab._compiled.regions import Regions
from nukes_lab._compiled.varying import varying, varying_scratch
from nukes_lab._games.kernel.options import Options
from nukes_lab._games.kernel.tokens import State
from nukes_lab._games.kernel.views import Reading, View

# mypy: disable-error-code="empty-body"

# The rules.


@varying
def begin(state: State) -> None:
    """Carry out whatever follows at once from a position that has just been set out."""


@varying
def list_options(state: State, options: Options) -> None:
    """The legal actions of `state.to_move`, of which there is at least one until the end."""


@varying
def random_action(state: State, dice: Dice) -> int:
    """Uniform over the legal actions."""


@varying
def apply(state: State, action: int) -> None:
    """Play an action that is known to be legal."""


@varying
def turn_begins(state: State) -> bool:
    """Whether no action of this turn has been played."""


@varying
def hostages_taken(state: State, action: int) -> int:
    """By the action that has just led to this state."""


@varying
def leave_game(state: State, seat: int) -> None:
    """Take a seat out, with all that goes with it."""


# What players go by.


@varying
def settle(state: State) -> None:
    """Play what has no alternative, so that such positions need no judging."""


@varying
def foresee(state: State, after: State) -> bool:
    """If a move is half carried out, write how it will likely end, for judging in its place."""


@varying
def quiet_targets(state: State, stem: int) -> Regions:
    """Where actions of this group are so alike that a sample tells what they are worth."""


@varying
def pointless_targets(state: State, stem: int) -> Regions:
    """Where actions of this group need no judging."""


@varying
def may_be_decisive(state: State) -> bool:
    """False if the next action is not worth searching for a win."""


@varying
def position_key(state: State) -> int:
    """A hash of all that play can change, the same by whatever order of actions it came."""


@varying
def action_score(state: State, action: int, after: State, weights: Any) -> float:
    """What a script with these weights thinks of the mover's action, which led to `after`."""


@varying
def strength(state: State, seat: int, weights: Any) -> float:
    """A seat's standing by the hand-written judgement, which counts only against the others'."""


new_view = varying_scratch("new_view")


@varying
def describe(state: State, local: bool, view: View) -> None:
    """Fill in a net's view of a game that is still going. `local` adds the regions by name."""


@varying
def reading(view: View, side: int) -> Reading:
    """How a net comes to this side's logit."""


# What surveys of a board go by.


@varying
def doomed(state: State) -> Regions:
    """The regions whose tokens the terrain destroys by the end of the turn."""


@varying
def lethal_ground(state: State, tokens: int) -> Regions:
    """Where that many tokens cannot stand even for a moment."""


@varying
def receivers(state: State, seat: int) -> Regions:
    """The seat's regions that a returned hostage would add to."""


@varying
def ready_to_move(state: State, tokens_moved: int) -> None:
    """Clear the turn so far, but for that many tokens having moved."""


@varying
def free_targets(state: State, kind: int, origin: int) -> Regions:
    """Where a platoon or a nuke from the mover's `origin` may end, with no token given up."""


@varying
def striking(state: State, home: int) -> Regions:
    """The targets at which a nuke counts as striking this home."""


@varying
def note_threats(state: State, turn: int, survey: Any) -> None:
    """Called before each action of a game, to mark what the mover could do to rival homes."""
