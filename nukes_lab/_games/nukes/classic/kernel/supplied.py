"""This edition's side of the protocol."""

from nukes_lab._compiled.dispatch import register_kernel
from nukes_lab._games.nukes.classic.kernel import (
    ending,
    features,
    judgement,
    legal,
    outlook,
    score,
    state,
    surveying,
    turn,
)


def supply_protocol() -> None:
    modules = (ending, features, judgement, legal, outlook, score, state, surveying, turn)
    register_kernel([state.STATE, features.VIEW], *modules, new_features=features.VIEW)
