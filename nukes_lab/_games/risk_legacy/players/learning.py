"""Learning the search's weights in self-play, on maps that are made for the purpose.

Every learning seat of every game plays with its own random change to the weights, and the weights
then move towards the changes that won: policy gradients with parameter-based exploration (Sehnke
and others, 2010). No weight speaks of any one map, so the player suits maps that it has not seen.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nukes_lab._core.policy import Request
from nukes_lab._games.risk_legacy.board.generation import generate_board
from nukes_lab._games.risk_legacy.engine.game import states_of
from nukes_lab._games.risk_legacy.engine.memory import copied
from nukes_lab._games.risk_legacy.players.campaigns import play_campaigns
from nukes_lab._games.risk_legacy.players.kernel.records import WEIGHTS
from nukes_lab._games.risk_legacy.players.roster import RiskRoster
from nukes_lab._games.risk_legacy.players.seating import Table, styles_of
from nukes_lab._games.risk_legacy.players.styles import LEARNED, SCRIPTS, SEARCH
from nukes_lab._games.risk_legacy.setup import RiskSetup

_SPREAD, _RATE = 0.45, 3.5
_LONGEST = 40


class Curriculum(NamedTuple):
    """A share of the seats, `sparring`, go to the `rivals`, lest it learn only to beat itself."""

    sizes: tuple[int, ...]
    start: Mapping[str, float]
    rivals: tuple[str, ...]
    sparring: float
    maps: int
    rounds: int
    games: int


SMALL_MAPS = Curriculum((24, 36, 48, 60), SEARCH, ("search", *SCRIPTS), 0.25, 48, 40, 1_000)
LARGE_MAPS = Curriculum((200, 230, 254), LEARNED, ("search",), 0.5, 16, 16, 480)


def practice_setups(course: Curriculum, seed: int) -> list[RiskSetup]:
    """Make maps of mixed sizes and seats. Every other one is worn by a part of a campaign."""
    rng, setups = np.random.default_rng(seed), []
    for number in range(course.maps):
        method = "random" if number % 4 < 3 else "mirror"
        board = generate_board(
            method, int(rng.choice(course.sizes)), None, int(rng.integers(2**32))
        )
        setup = RiskSetup(board, int(rng.integers(3, 6))).with_rules({"max_rounds": _LONGEST})
        if number % 2:
            worn = play_campaigns(setup, "greedy", 1, seed, int(rng.integers(1, 15))).board(0)
            setup = setup.with_board(worn)
        setups.append(setup)
    return setups


def learn(course: Curriculum, setups: Sequence[RiskSetup], seed: int) -> Iterator[dict[str, float]]:
    """Yield the weights after each round."""
    rng, rounds, games = np.random.default_rng(seed), course.rounds, course.games
    # The first of the rivals lends its depth to the learners.
    rivals = [RiskRoster().player(Request(name)) for name in course.rivals]
    sparring = styles_of(rivals, setups[0].setting)
    openings = [states_of(setup.start()) for setup in setups]
    # Weights change by factors, so that each keeps its sign and all learn at one pace.
    logs = np.log([course.start[name] for name in WEIGHTS])
    for done in range(rounds):
        slope = np.zeros(len(WEIGHTS))
        for game in range(done * games, (done + 1) * games):
            setup, opening = setups[game % len(setups)], openings[game % len(setups)]
            learns = rng.random(setup.seats) >= course.sparring
            changes = rng.standard_normal((setup.seats, len(WEIGHTS))) * learns[:, None]
            styles = sparring[rng.integers(len(sparring), size=setup.seats) * ~learns]
            weights = np.ndarray(changes.shape, float, styles, strides=(styles.itemsize, 8))
            weights[learns] = np.exp(logs + _SPREAD * changes[learns])
            room = copied(opening)
            winner = Table(setup.setting, styles, seed).play(room, [game])["winner"][0]
            slope += ((np.arange(setup.seats) == winner) - 1 / setup.seats) @ changes
        logs += _RATE * (1 - done / rounds) * slope / games
        yield dict(zip(WEIGHTS, np.exp(logs).tolist(), strict=True))
