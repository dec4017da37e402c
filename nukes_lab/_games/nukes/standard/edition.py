"""The standard edition, as shared code finds it."""

from nukes_lab._games.nukes.board.hexes import NUMBER, Region, coordinates
from nukes_lab._games.nukes.engine.edition import Curriculum, Edition, Pace, Players
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import by_seat
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, BASE, FULL, INFANTRY
from nukes_lab._games.nukes.standard import curriculum, narration, scripts
from nukes_lab._games.nukes.standard.kernel import features
from nukes_lab._games.nukes.standard.kernel.score import FEATURES
from nukes_lab._games.nukes.standard.kernel.state import ENDINGS, STATE, TURN_LIMIT
from nukes_lab._games.nukes.standard.kernel.supplied import supply_protocol
from nukes_lab._games.nukes.standard.position import StandardNotation
from nukes_lab._games.nukes.standard.refusals import why_illegal


def _longest_game(game: Game) -> int:
    """A capture costs a token for good, which bounds the returns."""
    hostages = sum(map(sum, game.hostages))
    tokens = hostages + sum(count for _, count in game.units.values())
    # A return brings at most a move and an end; a token is given up at most once.
    return 3 * (hostages + tokens) + tokens + 4


def _pace(game: Game, seat: int, start: Region) -> Pace:
    held, state = game.hostages[seat], game._state
    places = sum(held[owner] > 0 for owner, _ in game.units.values())
    moves = max(1, min(TURN_LIMIT, places, sum(held)))
    pace = Pace(moves, min(TURN_LIMIT, moves + 1), TURN_LIMIT, last_turn=sum(held))
    if seat != game.to_move or not game.mid_turn:
        return pace
    return pace._replace(
        moves=int(state.returns - state.moves) if state.moves else moves,
        tokens_moved=int(state.tokens_moved),
        moved_here=int((state.moved_to == NUMBER[start]).sum()),
        last_turn=sum(held) + 1,
    )


def _meltdown(game: Game, attacker: int, defender: int) -> list[str] | None:
    """Every rival returns a hostage to the home each turn, and its opening tokens never leave."""
    needed = FULL + 1 - by_seat(game.rules, "home_tokens", game.seats)[defender]
    held, home = [row[defender] for row in game.hostages], game.homes[defender]
    for turn in range(1, held[attacker] + 1):
        if home and sum(min(turn, number) for number in held) >= needed:
            return [f"return {coordinates(home)}"] * turn
    return None


supply_protocol()

EDITION = Edition(
    name="standard",
    state=STATE,
    endings=ENDINGS,
    notation=StandardNotation(),
    players=Players(
        features=FEATURES,
        scripts=scripts.SCRIPTS,
        plans=scripts.PLANS,
        judgement=scripts.JUDGEMENT,
        nodes=3_500,
        view=features.VIEW,
        general_features=features.GENERAL_FEATURES,
        all_features=features.ALL_FEATURES,
        features_version=features.FEATURES_VERSION,
        weak_at=(3,),
    ),
    curriculum=Curriculum(
        curriculum.draw,
        curriculum.outside_training,
        games=240_000,
        tuning=40_000,
        sitting=12,
        remembered=200_000,
        repeats=4,
    ),
    ways=("attack", "occupation", "nuke", "meltdown"),
    survey_method="The first turn has the moves that the opening allows, "
    "and each later turn one more, up to three.",
    threat_method="A home is under threat when a rival, as its turn starts, "
    "could reach it with one return and one move.",
    mid_turn=lambda state: bool(state.returns),
    longest_game=_longest_game,
    cost=lambda layout: 1.0,
    why_illegal=why_illegal,
    sentences=narration.sentences,
    prompts={
        "return": "Click an outlined rival to give it a hostage. Each return allows one move.",
        "capture": "Click an outlined region to give up a token there, and take a hostage.",
        "end": "Nothing more can move: end your turn.",
    },
    pace=_pace,
    # Only a base can spare an escort if platoons stay whole.
    battery=lambda rules: ARTILLERY + INFANTRY if rules.split_platoons else BASE + INFANTRY,
    meltdown=_meltdown,
)
