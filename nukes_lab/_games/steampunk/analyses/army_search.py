"""Searching for the army within a budget that does best against some rivals.

Each round guesses what every item is worth (Thompson sampling), packs the budget for each guess,
and lets those armies fight. A regression on their scores improves the guesses. The best armies then
race by successive halving.
"""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize

from nukes_lab._games.steampunk.analyses.fair_prices import Values
from nukes_lab._games.steampunk.analyses.mixed_armies import Picks, Pool, forces_of, seated
from nukes_lab._games.steampunk.analyses.trials import Tactics, Trials
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.scenario.catalogue import Cost

_ROUNDS, _FIELD, _FINALISTS, _EACH = 4, 24, 16, 3
# The part of the games that goes to the race.
_RACING = 0.4
# Before any battle, an item is worth its price give or take this share of it and of a usual unit's.
_DOUBT = (0.5, 0.1)
# Guesses never agree more closely than this part of that, so that armies still differ.
_VARIETY = 0.25
# A lead in the score is about so many times a lead in worth. Luck moves it by most of an army.
_LEAD, _LUCK = 2.3, 0.9


class Packer:
    """Fills a budget with a pool's units. `budget` is a cost, or else a number of points."""

    def __init__(self, pool: Pool, budget: Cost | int) -> None:
        self.pool = pool
        if isinstance(budget, Cost):
            costs = np.array([[*unit.cost.parts.values()] for unit in pool.units]).T
            self.points, most = budget.points, [*budget.parts.values()]
        else:
            costs, self.points, most = np.array([[u.points for u in pool.units]]), budget, [budget]
        self._rows, self._most = np.r_[costs, [np.ones(len(pool.units))]], [*most, pool.room]
        self.affordable = (costs <= np.c_[most]).all(axis=0)

    def packed(self, values: Values, allowed: NDArray[np.bool_]) -> Picks:
        """Give the army of the allowed units that is worth most."""
        worths = self.pool.counts @ values
        kept = np.flatnonzero(allowed & self.affordable)
        # A unit is never taken while another of its type is worth more and costs no more.
        rows, kinds = self._rows[:, kept], self.pool.kinds[kept]
        is_beaten = (rows[:, :, None] >= rows[:, None]).all(axis=0) & (kinds[:, None] == kinds)
        kept = kept[~(is_beaten & (worths[kept, None] < worths[kept])).any(axis=1)]
        least = [-np.inf] * (len(self._most) - 1) + [1]
        found = optimize.milp(
            -worths[kept],
            constraints=optimize.LinearConstraint(self._rows[:, kept], least, self._most),
            integrality=1,
            options={"mip_rel_gap": 0.01},
        )
        return np.repeat(kept, found.x.round().astype(int))


class Entrant(NamedTuple):
    force: Force
    counts: Values


class ArmySearch:
    """The armies that it makes have this `seniority`."""

    def __init__(self, packer: Packer, tactics: Tactics, seniority: int) -> None:
        self._packer, self._pool, self._tactics = packer, packer.pool, tactics
        self._seniority, listed = seniority, packer.pool.listed
        usual = max(1.0, listed[self._pool.is_type].mean())
        self._doubt = _DOUBT[0] * np.abs(listed) + _DOUBT[1] * usual
        self._weight = _EACH / (_LUCK / _LEAD * max(packer.points, usual)) ** 2
        # What the search for the strongest learns, the searches for an answer start from.
        self._values = listed.clip(0)

    def strongest(self, trials: Trials, games: int, known: Sequence[Force]) -> Force | None:
        """Find the best against the `known` armies and all that the search makes."""
        return self._best(trials, games, [*map(self._entrant, known)], None, True)

    def answer(self, trials: Trials, games: int, rival: Force, without: int | None) -> Force | None:
        """Find the best against one army, `without` the type of that number."""
        return self._best(trials, games, [self._entrant(rival)], without, False)

    def _entrant(self, force: Force) -> Entrant:
        return Entrant(force, self._pool.counted(force.units.values()))

    def _packed(self, values: Values, allowed: NDArray[np.bool_]) -> Entrant:
        [force] = forces_of(self._pool.units, self._packer.packed(values, allowed))
        return self._entrant(force._replace(seniority=self._seniority))

    def _best(
        self, trials: Trials, games: int, known: list[Entrant], without: int | None, grows: bool
    ) -> Force | None:
        allowed, rng = self._pool.kinds != without, np.random.default_rng(trials.seed)
        if not (allowed & self._packer.affordable).any():
            return None
        values, precision, tried = self._values, np.diag(self._doubt**-2.0), list[Entrant]()
        pairings = max(_FIELD, round((1 - _RACING) * games / _ROUNDS / _EACH))

        def rivals(number: int) -> list[Entrant]:
            # Armies that met only their own like would learn to beat nothing else.
            among = [known, tried, tried[-_FIELD:]] if grows else [known]
            some = itertools.islice(itertools.cycle(filter(None, among)), number)
            return [one[rng.integers(len(one))] for one in some]

        for number in range(_ROUNDS):
            spread = np.linalg.inv(precision) + np.diag((_VARIETY * self._doubt) ** 2)
            guesses = rng.multivariate_normal(values, spread, _FIELD, method="cholesky")
            tried += [self._packed(guess, allowed) for guess in guesses]
            own = [tried[-1 - n] for n in rng.integers(_FIELD, size=pairings)]
            others = rivals(pairings)
            leads, _ = self._fight(trials.part(number), own, others)
            # Each rival is taken as it comes, so only what the armies differ in says anything.
            rows = pd.DataFrame(np.c_[[one.counts for one in own], leads / _LEAD])
            rows -= rows.groupby([id(one) for one in others]).transform("mean")
            more, leads = rows.to_numpy()[:, :-1], rows.to_numpy()[:, -1]
            evidence = precision @ values + self._weight * more.T @ leads
            precision = precision + self._weight * more.T @ more
            values = np.linalg.solve(precision, evidence)
        self._values = values if grows else self._values
        unlike = {one.counts.tobytes(): one for one in [*tried, self._packed(values, allowed)]}
        field = sorted(unlike.values(), key=lambda one: -one.counts @ values)[:_FINALISTS]
        return self._race(trials.part(_ROUNDS), field, rivals, games).force

    def _race(
        self,
        trials: Trials,
        field: list[Entrant],
        rivals: Callable[[int], list[Entrant]],
        games: int,
    ) -> Entrant:
        heats, wins = (len(field) - 1).bit_length(), np.zeros(len(field))
        left = np.arange(len(field))
        for heat in range(heats):
            met = rivals(2 * max(1, round(_RACING * games / heats / len(left) / _EACH / 2)))
            own = [field[one] for one in left for _ in met]
            _, won = self._fight(trials.part(heat), own, met * len(left))
            wins[left] += won.reshape(len(left), len(met)).sum(axis=1)
            left = left[np.argsort(-wins[left], kind="stable")[: -(-len(left) // 2)]]
        return field[left[0]]

    def _fight(
        self, trials: Trials, own: Sequence[Entrant], others: Sequence[Entrant]
    ) -> tuple[Values, Values]:
        """Give each army's mean lead, and its wins less its losses. The homes are taken in turn."""
        signs = 1 - 2 * (np.arange(len(own)) % 2)
        forces = [
            [seated(one.force, seat) for seat, one in enumerate(pair[::sign])]
            for *pair, sign in zip(own, others, signs, strict=True)
        ]
        played = trials.each(self._tactics, forces, _EACH)
        leads = [(one.scores[:, 0] - one.scores[:, 1]).mean() for one in played]
        wins = [np.sum(one.winner == 0) - np.sum(one.winner == 1) for one in played]
        return signs * np.array(leads), signs * np.array(wins, float)
