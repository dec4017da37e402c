"""Learning the search's weights in self-play, on maps that are made for the purpose.

Every learning seat of every game plays with its own random change to the weights, and the weights
then move towards the changes that won: policy gradients with parameter-based exploration (Sehnke
and others, 2010). No weight speaks of any one map, so the player suits maps that it has not seen.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from nukes_lab._core.policy import Request
from nukes_lab._games.risk_legacy.board.generation import generate_board
from nukes_lab._games.risk_legacy.engine.game import states_of
from nukes_lab._games.risk_legacy.engine.memory import copied
from nukes_lab._games.risk_legacy.players.campaigns import play_campaigns
from nukes_lab._games.risk_legacy.players.kernel.records import WEIGHTS
from nukes_lab._games.risk_legacy.players.roster import RiskRoster
from nukes_lab._games.risk_legacy.players.seating import Table, styles_of
from nukes_lab._games.risk_legacy.players.styles import SCRIPTS, SEARCH
from nukes_lab._games.risk_legacy.setup import RiskSetup

_SPREAD, _RATE = 0.45, 3.5
# The share of seats that go to the players with hand-set weights, lest it learn only itself.
_SPARRING = 0.25
_SIZES, _LONGEST = (24, 36, 48, 60), 40


def practice_setups(count: int, seed: int) -> list[RiskSetup]:
    """Make maps of mixed sizes and seats. Every other one is worn by a part of a campaign."""
    rng, setups = np.random.default_rng(seed), []
    for number in range(count):
        method = "random" if number % 4 < 3 else "mirror"
        board = generate_board(method, int(rng.choice(_SIZES)), None, int(rng.integers(2**32)))
        setup = RiskSetup(board, int(rng.integers(3, 6))).with_rules({"max_rounds": _LONGEST})
        if number % 2:
            worn = play_campaigns(setup, "greedy", 1, seed, int(rng.integers(1, 15))).board(0)
            setup = setup.with_board(worn)
        setups.append(setup)
    return setups


def learn(
    setups: Sequence[RiskSetup], rounds: int, games: int, seed: int
) -> Iterator[dict[str, float]]:
    """Yield the weights after each round of so many games, starting from those of `search`."""
    rng, roster = np.random.default_rng(seed), RiskRoster()
    sparring = styles_of([roster.player(Request(name)) for name in ("search", *SCRIPTS)])
    openings = [states_of(setup.start()) for setup in setups]
    # Weights change by factors, so that each keeps its sign and all learn at one pace.
    logs = np.log([SEARCH[name] for name in WEIGHTS])
    for done in range(rounds):
        slope = np.zeros(len(WEIGHTS))
        for game in range(done * games, (done + 1) * games):
            setup, opening = setups[game % len(setups)], openings[game % len(setups)]
            learns = rng.random(setup.seats) >= _SPARRING
            changes = rng.standard_normal((setup.seats, len(WEIGHTS))) * learns[:, None]
            styles = sparring[rng.integers(len(sparring), size=setup.seats) * ~learns]
            weights = np.ndarray(changes.shape, float, styles, strides=(styles.itemsize, 8))
            weights[learns] = np.exp(logs + _SPREAD * changes[learns])
            room = copied(opening)
            winner = Table(setup.setting, styles, seed).play(room, [game])["winner"][0]
            slope += ((np.arange(setup.seats) == winner) - 1 / setup.seats) @ changes
        logs += _RATE * (1 - done / rounds) * slope / games
        yield dict(zip(WEIGHTS, np.exp(logs).tolist(), strict=True))
