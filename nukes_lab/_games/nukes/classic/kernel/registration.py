"""Which of this edition's modules supply the protocols."""

from nukes_lab._compiled.dispatch import register_kernel
from nukes_lab._games.nukes.classic.kernel import (
    ending,
    evaluation,
    features,
    legal,
    master_features,
    outlook,
    score,
    state,
    surveying,
    turn,
)
from nukes_lab._games.nukes.kernel import protocol
from nukes_lab._players.kernel import features as net_protocol


def register() -> None:
    register_kernel(
        "nukes-classic",
        records=[state.STATE, features.FEATURES_DTYPE, master_features.MASTER_FEATURES_DTYPE],
        protocols=[protocol, net_protocol],
        modules=[
            ending,
            evaluation,
            features,
            legal,
            master_features,
            outlook,
            score,
            state,
            surveying,
            turn,
        ],
    )
