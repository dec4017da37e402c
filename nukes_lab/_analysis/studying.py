"""Studying one board: every seat trains on it against the others' current and earlier nets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nukes_lab._analysis.challenger import Challenge, challenged, gain_of
from nukes_lab._core.effort import EFFORTS, STUDIED
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import MASTER, Net, nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study
from nukes_lab._training.hooks import Seat, course_for

_MOST_ROUNDS = 3
# Each round adds the nets to the earlier ones this many times.
_SNAPSHOTS = 4
# How often one seat has an earlier net or a challenger, which does not learn.
_EARLIER = 0.3
# The games that measure a challenger's gain, for each seat that may start.
_TEST_GAMES = 720


@dataclass(frozen=True)
class StudiedBoard:
    """`player` is named "studied", and its nets trained for so many `games` in so many `rounds`.

    `gain` has `share`, `low`, `high`, `games` and `players`: what a fresh challenger, trained
    against those nets, still wins beyond their own share. A share of 0.03 is 3 points.
    """

    player: Player
    games: int
    rounds: int
    gain: Mapping[str, Any]
    challenge: Challenge | None = None


def study_board(
    setup: ResolvedSetup, seed: int, margin: float, run: RunOptions, scale: float = 1.0
) -> StudiedBoard | None:
    """Train the strongest level on this very set-up, until a challenger gains less than the margin.

    It gives None if those players cannot learn so. `scale` multiplies the games.
    """
    strongest = setup.levels(EFFORTS["deep"])[-1]
    if not (shipped := nets_of(strongest)) or shipped[0].player != MASTER:
        return None
    # Only here, so that a game which is played in Python never loads numba.
    from nukes_lab._training.league import League, drawn_from
    from nukes_lab._training.rounds import train_for
    from nukes_lab._training.training import every_opening

    course, openings, earlier = (
        course_for(shipped[0].edition).for_master,
        every_opening(setup),
        [*shipped],
    )

    def pairing(rng: np.random.Generator, nets: Sequence[Net]) -> tuple[list[Any], list[Seat]]:
        seats = [Seat(drawn_from(nets, rng)) for _ in openings]
        if rng.random() < _EARLIER:
            seats[rng.integers(len(seats))] = Seat(drawn_from(earlier, rng), learns=False)
        return openings, seats

    about = {"seed": child_seed(seed, 0), **setup.to_document()}
    league = League(course, [[net] for net in shipped], about, pairing)
    scale /= setup.expense
    for rounds in range(1, _MOST_ROUNDS + 1):
        for _ in range(_SNAPSHOTS):
            train_for(league, _scaled(course.tuning, scale / _SNAPSHOTS), run, None, "Studying")
            run.insist_on_finishing()
            earlier.append(league.nets[len(earlier) % len(shipped)])
        player = setup.player(policy(strongest, nets=league.nets, name=STUDIED))
        study = Study(setup, (player,) * setup.seats, child_seed(seed, rounds), setup.usual_first)
        games = _scaled(_TEST_GAMES, scale)
        results = run_study(study, games * setup.seats, run)
        run.insist_on_finishing()
        training = _scaled(course.tuning, scale / 2)
        tried = challenged(results, child_seed(seed, rounds, 1), margin, run, games, training)
        gain = gain_of(tried)
        if gain["share"] < margin:
            break
        earlier += [tried.net] * _SNAPSHOTS
    return StudiedBoard(player, league.nets[0].training["games"], rounds, gain, tried)


def _scaled(games: int, scale: float) -> int:
    return max(12, round(games * scale))
