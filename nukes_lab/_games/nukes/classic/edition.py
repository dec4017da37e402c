"""The classic edition, as shared code finds it."""

from nukes_lab._games.nukes.classic import curriculum, narration, scripts
from nukes_lab._games.nukes.classic.kernel import features
from nukes_lab._games.nukes.classic.kernel.score import FEATURES
from nukes_lab._games.nukes.classic.kernel.state import ENDINGS, STATE
from nukes_lab._games.nukes.classic.kernel.supplied import supply_protocol
from nukes_lab._games.nukes.classic.position import ClassicNotation
from nukes_lab._games.nukes.classic.refusals import why_illegal
from nukes_lab._games.nukes.engine.edition import Curriculum, Edition, Pace, Players
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, INFANTRY

# A turn has a return, at most seven refused requests, and a move with all that can follow it.
_LONGEST_TURN = 1 + 7 * 8 + 7 + 3 * 6 + 6 * 2 + 3


def _longest_game(game: Game) -> int:
    """Rivers let one move blind-side more than six platoons, which the last term covers."""
    return _LONGEST_TURN * int(game._state.max_turns - game._state.turns) + 2 * len(game.tiles)


supply_protocol()

EDITION = Edition(
    name="classic",
    state=STATE,
    endings=ENDINGS,
    notation=ClassicNotation(),
    players=Players(
        features=FEATURES,
        scripts=scripts.SCRIPTS,
        plans=scripts.PLANS,
        judgement=scripts.JUDGEMENT,
        nodes=2_000,
        view=features.VIEW,
        general_features=features.GENERAL_FEATURES,
        all_features=features.ALL_FEATURES,
        features_version=features.FEATURES_VERSION,
        weak_at=range(5, 9),
    ),
    curriculum=Curriculum(
        curriculum.draw,
        curriculum.outside_training,
        games=120_000,
        tuning=10_000,
        sitting=3,
        remembered=120_000,
        repeats=6,
    ),
    ways=("attack", "occupation", "nuke"),
    survey_method="A turn has one move, and no route counts on support, "
    "a blind-side or smothering.",
    threat_method="A home is under threat when a rival, after its return, "
    "could reach it with its move or catch it with a nuke.",
    mid_turn=lambda state: bool(state.begun),
    longest_game=_longest_game,
    cost=lambda layout: max(1.0, len(layout.tiles) / 40),
    why_illegal=why_illegal,
    sentences=narration.sentences,
    prompts={
        "return": "Click an outlined rival to give it a hostage.",
        "support": "Click an outlined region to call it in. All its tokens are destroyed.",
        "smother": "Click an outlined rival to take it for the ring around it, or pass.",
        "sacrifice": "Click an outlined far flank to give it up and take hostages, or pass.",
        "accept": "The mover asks you to give up tokens, for a share of the hostages.",
        "harvest": "You may turn a token of this city into a nuke.",
        "pass": "You have no legal move.",
    },
    pace=lambda game, seat, start: Pace(),
    battery=lambda rules: ARTILLERY + INFANTRY,
)
