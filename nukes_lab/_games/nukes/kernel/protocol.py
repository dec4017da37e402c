"""What an edition's kernel supplies. Players, training and surveys call nothing else of it.

Its state is one record, which starts with the fields of `tokens.shared_fields`.
An edition also supplies `reading`, which the shared nets declare.
"""

from typing import Any

from nukes_lab._compiled.dispatch import per_game, per_game_scratch
from nukes_lab._compiled.rng import Rng
from nukes_lab._games.nukes.kernel.distances import Distances
from nukes_lab._games.nukes.kernel.options import Options
from nukes_lab._games.nukes.kernel.regions import Regions
from nukes_lab._games.nukes.kernel.tokens import State
from nukes_lab._players.kernel.features import Features

# mypy: disable-error-code="empty-body"

# The rules.


@per_game
def begin(state: State) -> None:
    """Carry out whatever follows at once from a position that has just been set out."""


@per_game
def list_options(state: State, options: Options) -> None:
    """List the legal actions of `state.to_move`. There is at least one until the end."""


@per_game
def random_action(state: State, rng: Rng) -> int:
    """Draw uniformly from the legal actions."""


@per_game
def apply(state: State, action: int) -> None:
    """Play an action that is known to be legal."""


@per_game
def turn_begins(state: State) -> bool:
    """Tell whether no action of this turn has been played."""


@per_game
def may_take(state: State) -> bool:
    """Tell whether the mover may change seats with its rival, under the pie rule."""


@per_game
def hostages_taken(state: State, action: int) -> int:
    """Count the hostages taken by the action that has just led to this state."""


@per_game
def leave_game(state: State, seat: int) -> None:
    """Take a seat out, with all that goes with it."""


# What players go by.


@per_game
def settle(state: State) -> None:
    """Play what has no alternative, so that such positions need no evaluating."""


@per_game
def foresee(state: State, after: State) -> bool:
    """If a move or a spread is under way, write how it will likely end, to evaluate instead."""


@per_game
def quiet_targets(state: State, stem: int) -> Regions:
    """Return the targets of this group that are so alike that one of them stands for all."""


@per_game
def pointless_targets(state: State, stem: int) -> Regions:
    """Return the targets of this group that need no evaluating."""


@per_game
def may_be_decisive(state: State) -> bool:
    """Return False if there is no need to look for a win at the next action."""


@per_game
def position_key(state: State) -> int:
    """Hash all that play can change, whatever the order of the actions that led here."""


@per_game
def action_score(state: State, action: int, after: State, weights: Any) -> float:
    """Score the mover's action, which led to `after`, for a script with these weights."""


@per_game
def strength(state: State, seat: int, weights: Any) -> float:
    """Evaluate a seat by the hand-written weights. Only differences between seats count."""


new_features = per_game_scratch("FEATURES_DTYPE")


@per_game
def encode_position(state: State, local: bool, features: Features) -> None:
    """Fill in a net's features of a game that is still going. `local` adds the regions by name."""


new_master_features = per_game_scratch("MASTER_FEATURES_DTYPE")


@per_game
def encode_for_master(state: State, distances: Distances, local: bool, features: Features) -> None:
    """Fill in those features and more, with the sets of regions that `reaches` names."""


# What surveys of a board go by.


@per_game
def doomed(state: State) -> Regions:
    """Return the regions whose tokens the terrain destroys by the end of the turn."""


@per_game
def lethal_ground(state: State, tokens: int) -> Regions:
    """Return the regions where that many tokens cannot stand even for a moment."""


@per_game
def receivers(state: State, seat: int) -> Regions:
    """Return the seat's regions that a returned hostage would add to."""


@per_game
def ready_to_move(state: State, tokens_moved: int) -> None:
    """Clear the turn so far, but for that many tokens having moved."""


@per_game
def free_targets(state: State, kind: int, origin: int) -> Regions:
    """Return where a platoon or a nuke from the mover's `origin` may end without a sacrifice."""


@per_game
def striking(state: State, home: int) -> Regions:
    """Return the targets at which a nuke counts as striking this home."""


@per_game
def mark_threats(state: State, turn: int, survey: Any) -> None:
    """Mark what the mover could do to rival homes. It is called before each action of a game."""
