"""This edition's side of the protocol."""

from nukes_lab._compiled.varying import supply
from nukes_lab._games.standard.kernel import (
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
    supply([state.STATE, features.VIEW], *modules, new_view=features.VIEW)
