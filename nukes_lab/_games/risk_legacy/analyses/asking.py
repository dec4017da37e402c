"""The public questions about a map. Each takes a set-up, a board, a shipped name or a path."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._games.risk_legacy.analyses.campaigns import Campaigns, campaigns_of
from nukes_lab._games.risk_legacy.analyses.chokepoints import Chokepoints, chokepoints_of
from nukes_lab._games.risk_legacy.analyses.continents import (
    BONUS_PLAYER,
    Continents,
    continents_of,
    other_levels,
)
from nukes_lab._games.risk_legacy.analyses.exposure import Exposure, exposure_in
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup, seat_of
from nukes_lab._games.risk_legacy.analyses.reachability import Reachability, reachability_of
from nukes_lab._games.risk_legacy.analyses.rewards import Rewards, rewards_for
from nukes_lab._games.risk_legacy.analyses.sample import Trial, looked_into
from nukes_lab._games.risk_legacy.analyses.starts import Starts, dealt_starts, legal_starts
from nukes_lab._games.risk_legacy.analyses.what_if import Effect, changed_board, effect_of
from nukes_lab._games.risk_legacy.board.editing import named_among
from nukes_lab._games.risk_legacy.board.generation import generate_board
from nukes_lab._games.risk_legacy.formats.map_file import MapFile
from nukes_lab._games.risk_legacy.setup import RiskSetup

Stop = threading.Event | None
_MOST_CAMPAIGNS = 100_000


def generate(
    method: str = "random",
    *,
    seed: int,
    territories: int | None = None,
    continents: int | None = None,
) -> RiskSetup:
    """Make a map: "random", or the same under a "half-turn", "third-turn", "quarter-turn",
    "fifth-turn" or "mirror". By default it has about 42 territories, some six to a continent.
    """
    board = generate_board(method, territories, continents, seed)
    return RiskSetup.from_file(MapFile(board, f"{method}-{len(board.territories)}-{seed}"))


def chokepoints(source: Any) -> Chokepoints:
    """Find the territories that most routes cross, and the regions with a single entrance."""
    return chokepoints_of(risk_setup(source).board)


def reachability(source: Any, *, rules: Any = None) -> Reachability:
    """Count the troops and turns of a march from each legal start to every territory."""
    setup = risk_setup(source, rules)
    return reachability_of(setup.board, legal_starts(setup), setup.options["start_troops"])


def starts(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 10_000,
    *,
    player: str | None = None,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Starts:
    """Measure the advantage of each start, faction, power and place in the turn order.

    `policy` plays every seat, and is "search" by default. With `player`, only that player's wins
    count, which says where they should start.
    """
    setup = risk_setup(source, rules)
    seat = None if player is None else seat_of(setup, player)
    with RunOptions(workers, progress, stop) as run:
        return dealt_starts(setup, Trial.checked(setup, policy, games, seed, run), seat)


def exposure(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 4_000,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Exposure:
    """Measure how often, how soon and from where each start's HQ and each city falls."""
    setup = risk_setup(source, rules)
    with RunOptions(workers, progress, stop) as run:
        trial = Trial.checked(setup, policy, games, seed, run)
        [played] = trial.play([setup], deal=True)
        return exposure_in(setup, looked_into(played, games, run), trial.player.name)


def continents(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 6_000,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Continents:
    """Measure how often each continent is held, and find the bonuses that even the map.

    It plays about five times `games`. Unless a `policy` is named, "greedy" finds the bonuses, and
    the other levels of play try them too.
    """
    setup = risk_setup(source, rules)
    with RunOptions(workers, progress, stop) as run:
        trial = Trial.checked(setup, BONUS_PLAYER if policy is None else policy, games, seed, run)
        return continents_of(setup, trial, other_levels(setup) if policy is None else ())


def what_if(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 10_000,
    *,
    scars: Mapping[str, str | None] | None = None,
    cities: Mapping[str, Any] | None = None,
    forts: Mapping[str, int] | None = None,
    bonuses: Mapping[str, int] | None = None,
    borders: Iterable[Sequence[str]] = (),
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Effect:
    """Measure what some changes, made together, do to each start and to the turn order.

    A scar or a city of None is taken away. A pair in `borders` is joined, or parted if it was.
    """
    setup = risk_setup(source, rules)
    marks = {"scars": scars, "cities": cities, "forts": forts}
    if (board := changed_board(setup.board, marks, bonuses, borders)) == setup.board:
        raise InputError("Nothing is changed: give other scars, cities, forts, bonuses or borders.")
    with RunOptions(workers, progress, stop) as run:
        return effect_of(
            setup, setup.with_board(board), Trial.checked(setup, policy, games, seed, run)
        )


def campaigns(
    source: Any,
    policy: PolicyLike | None = None,
    campaigns: int = 1_000,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Campaigns:
    """Play whole campaigns from this board: three runs of so many, each to its fifteenth game."""
    setup = risk_setup(source, rules)
    count = whole_number("The number of campaigns", campaigns, 1, _MOST_CAMPAIGNS)
    with RunOptions(workers, progress, stop) as run:
        return campaigns_of(setup, Trial.checked(setup, policy, count, seed, run))


def rewards(
    source: Any,
    player: str,
    policy: PolicyLike | None = None,
    games: int = 3_000,
    *,
    holding: str | Iterable[str] | None = None,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Rewards:
    """Find the reward that does most for a player who has just won, with `games` for a finalist.

    For a player who held on, give the territories that they were `holding`.
    """
    setup = risk_setup(source, rules)
    names = setup.board.territories
    own = (
        None
        if holding is None
        else sorted({named_among("territory", n, names) for n in as_list(holding)})
    )
    with RunOptions(workers, progress, stop) as run:
        return rewards_for(
            setup, seat_of(setup, player), own, Trial.checked(setup, policy, games, seed, run)
        )
