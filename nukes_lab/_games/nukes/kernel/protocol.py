"""What an edition's kernel supplies. Players, training and surveys call nothing else of it.

Its state is one record, which starts with the fields of `tokens.shared_fields`.
"""

from typing import Any

from nukes_lab._compiled.dispatch import per_game, per_game_scratch
from nukes_lab._compiled.rng import Rng
from nukes_lab._games.nukes.kernel.options import Options
from nukes_lab._games.nukes.kernel.regions import Regions
from nukes_lab._games.nukes.kernel.tokens import State
from nukes_lab._players.kernel.features import Features, Reading

# mypy: disable-error-code="empty-body"

# The rules.


@per_game
def begin(state: State) -> None:
    """Carry out whatever follows at once from a position that has just been set out."""


@per_game
def list_options(state: State, options: Options) -> None:
    """The legal actions of `state.to_move`, of which there is at least one until the end."""


@per_game
def random_action(state: State, rng: Rng) -> int:
    """Uniform over the legal actions."""


@per_game
def apply(state: State, action: int) -> None:
    """Play an action that is known to be legal."""


@per_game
def turn_begins(state: State) -> bool:
    """Whether no action of this turn has been played."""


@per_game
def hostages_taken(state: State, action: int) -> int:
    """By the action that has just led to this state."""


@per_game
def leave_game(state: State, seat: int) -> None:
    """Take a seat out, with all that goes with it."""


# What players go by.


@per_game
def settle(state: State) -> None:
    """Play what has no alternative, so that such positions need no evaluating."""


@per_game
def foresee(state: State, after: State) -> bool:
    """If a move is half carried out, write how it will likely end, for evaluating in its place."""


@per_game
def quiet_targets(state: State, stem: int) -> Regions:
    """Where actions of this group are so alike that a sample tells what they are worth."""


@per_game
def pointless_targets(state: State, stem: int) -> Regions:
    """Where actions of this group need no evaluating."""


@per_game
def may_be_decisive(state: State) -> bool:
    """False if the next action is not worth searching for a win."""


@per_game
def position_key(state: State) -> int:
    """A hash of all that play can change, the same by whatever order of actions it came."""


@per_game
def action_score(state: State, action: int, after: State, weights: Any) -> float:
    """What a script with these weights thinks of the mover's action, which led to `after`."""


@per_game
def strength(state: State, seat: int, weights: Any) -> float:
    """A seat's standing by the hand-written judgement, which counts only against the others'."""


new_features = per_game_scratch("new_features")


@per_game
def encode_position(state: State, local: bool, features: Features) -> None:
    """Fill in a net's features of a game that is still going. `local` adds the regions by name."""


@per_game
def reading(features: Features, side: int) -> Reading:
    """How a net comes to this side's logit."""


# What surveys of a board go by.


@per_game
def doomed(state: State) -> Regions:
    """The regions whose tokens the terrain destroys by the end of the turn."""


@per_game
def lethal_ground(state: State, tokens: int) -> Regions:
    """Where that many tokens cannot stand even for a moment."""


@per_game
def receivers(state: State, seat: int) -> Regions:
    """The seat's regions that a returned hostage would add to."""


@per_game
def ready_to_move(state: State, tokens_moved: int) -> None:
    """Clear the turn so far, but for that many tokens having moved."""


@per_game
def free_targets(state: State, kind: int, origin: int) -> Regions:
    """Where a platoon or a nuke from the mover's `origin` may end, with no token given up."""


@per_game
def striking(state: State, home: int) -> Regions:
    """The targets at which a nuke counts as striking this home."""


@per_game
def note_threats(state: State, turn: int, survey: Any) -> None:
    """Called before each action of a game, to mark what the mover could do to rival homes."""
