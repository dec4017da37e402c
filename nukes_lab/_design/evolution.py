"""The search for the set-ups whose worst level of play is nearest to even.

Candidates are bred at the cheapest level. Now and then the best of them play at every level, which
corrects the aim of the breeding, and at the end those race by successive halving.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.plans import Plan
from nukes_lab._design.racing import Track, cost_of, split_nets, wins_in
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._design.surrogate import Surrogate
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.study import Study

_PARENTS, _CHILDREN = 6, 16
# The cheap games that the effort table means by a generation.
_A_GENERATION = 1_600
# How often the best so far play at every level.
_AUDITIONS = 3
# A parent plays on, lest one lucky sample keep it in, up to so many times a child's games.
_MOST_TIMES = 16
# Candidates whose positions are nearer than this tell little that the other does not.
_CLOSE = 0.6
# The first part of the path of every seed that a search uses. Confirming has another.
_SEARCHING = 0


class Evolution:
    """`games` are a candidate's in the first round of the race. `worth` rates its qualities."""

    def __init__(
        self,
        space: SearchSpace,
        plan: Plan,
        games: int,
        finalists: int,
        seed: int,
        worth: Callable[[Results], float] | None = None,
    ) -> None:
        self._space, self._plan, self._games, self._worth = space, plan, games, worth
        self._finalists, self._seed = finalists, seed
        start = space.start
        self._levels = sorted(plan.levels, key=plan.cost)
        self._players = [split_nets(start, player)[0] for player in self._levels]
        self._surrogate = Surrogate(len(self._levels), space.position)
        self._rng = np.random.default_rng(child_seed(seed, _SEARCHING))
        self._studies: dict[tuple[ResolvedSetup, int], Study] = {}
        self._played: dict[ResolvedSetup, int] = {}
        self._price = functools.cache(space.price)
        self._worths: dict[ResolvedSetup, float] = {}
        self._is_sound = functools.cache(space.is_sound)
        self._child_games = 8 * (start.seats + 1)
        games_in_all = plan.effort.generations * _A_GENERATION * plan.budget
        games_in_all /= math.sqrt(plan.cost(self._levels[0]))
        self._generations = max(1, round(games_in_all / self._generation_games))
        field = 2 * plan.hooks.finalists * math.sqrt(plan.scale)
        self._audition = math.ceil(max(field, 2 * finalists) / _AUDITIONS)

    @property
    def _generation_games(self) -> int:
        return (2 * _CHILDREN + 2 * _PARENTS) * self._child_games

    @property
    def work(self) -> float:
        """Count the work of `finalists` as progress does, roughly."""
        cost = cost_of(self._space.start, self._levels[0])
        breeding = cost * self._generation_games * (self._generations + 1)
        field = self._audition * _AUDITIONS
        halvings = max(0, int(math.log2(field / self._finalists)))
        return breeding + field * self._plan.work(self._games) * (1 + halvings / 2)

    def finalists(self, track: Track) -> list[ResolvedSetup]:
        """Give the best few that are unlike one another, best first, or raise Stopped."""
        space, field = self._space, list[ResolvedSetup]()
        pool = [space.start, *self._screened(track, space.openers(self._rng))]
        self._play(track, space.start, 0, 4 * self._child_games)
        for generations in np.array_split(range(self._generations), _AUDITIONS):
            for _ in generations:
                pool += self._screened(track, self._children(track, pool))
            called = self._best([one for one in pool if one not in field], self._audition)
            self._play_all(track, called, self._games)
            field += called
            # The aim has moved, so those that were dropped may be tried again.
            self._played = {one: self._played[one] for one in pool}
        # The set-up as it is races too, since a change must earn its place.
        return self._race(track, list(dict.fromkeys([*field, space.start])))

    def _children(self, track: Track, pool: list[ResolvedSetup]) -> list[ResolvedSetup]:
        parents = self._best(pool, _PARENTS)
        for one in parents:
            if self._played[one] < _MOST_TIMES * self._child_games:
                self._play(track, one, 0, self._played[one] + 2 * self._child_games)
        shares = list(map(self._surrogate.worst_shares, parents))
        children: dict[ResolvedSetup, None] = {}
        for attempt in range(4 * _CHILDREN):
            at = attempt % len(parents)
            child = self._space.step(parents[at], shares[at], self._rng)
            children |= {} if child in self._played else {child: None}
            if len(children) == _CHILDREN:
                break
        return list(children)

    def _screened(self, track: Track, setups: Iterable[ResolvedSetup]) -> list[ResolvedSetup]:
        """Give the best quarter of new candidates, by two halvings at the cheapest level."""
        field = tried = [one for one in dict.fromkeys(setups) if one != self._space.start]
        for times in (1, 2):
            for one in field:
                self._play(track, one, 0, times * self._child_games)
            field = sorted(field, key=self._unfairness)[: max(_PARENTS - 2, len(field) // 2)]
        for one in field:
            self._play(track, one, 0, 4 * self._child_games)
        dropped = set(tried) - set(field)
        track.forget(dropped)
        self._studies = {key: one for key, one in self._studies.items() if key[0] not in dropped}
        return field

    def _race(self, track: Track, field: list[ResolvedSetup]) -> list[ResolvedSetup]:
        games, entered = self._games, field
        while True:
            self._play_all(track, field, games)
            if len(field) < 2 * self._finalists:
                # One that dropped out may yet beat a survivor whose luck has turned.
                return self._unlike(self._ranked(filter(self._is_sound, entered)))
            field, games = self._best(field, len(field) // 2), 2 * games

    def _play_all(self, track: Track, setups: Iterable[ResolvedSetup], games: int) -> None:
        for setup in setups:
            for level, player in enumerate(self._levels):
                self._play(track, setup, level, self._plan.games(player, games))

    def _play(self, track: Track, setup: ResolvedSetup, level: int, games: int) -> None:
        if (setup, level) not in self._studies:
            # All candidates share a level's seed, so that less of a difference is chance.
            seed, first = child_seed(self._seed, _SEARCHING, level), self._space.first(setup)
            self._studies[setup, level] = Study.checked(setup, self._players[level], seed, first)
        study = self._studies[setup, level]
        rows = track.rows(study, games)
        self._surrogate.record(setup, level, wins_in(study, rows))
        if level == 0:
            self._played[setup] = len(rows)
            if self._worth and setup not in self._worths and games >= 4 * self._child_games:
                self._worths[setup] = self._worth(track.results(study, 4 * self._child_games))

    def _unfairness(self, setup: ResolvedSetup) -> float:
        return self._surrogate.expected_gap(setup) + self._price(setup)

    def _ranked(self, setups: Iterable[ResolvedSetup]) -> list[ResolvedSetup]:
        return sorted(setups, key=lambda one: self._unfairness(one) - self._worths.get(one, 0))

    def _best(self, setups: Iterable[ResolvedSetup], most: int) -> list[ResolvedSetup]:
        """Take the best, but first those that differ, since the levels disagree in unseen ways."""
        ranked, varied = self._ranked(setups), list[ResolvedSetup]()
        for setup in ranked:
            close = sum(self._surrogate.apart(setup, other) < _CLOSE for other in varied)
            alike = sum(not self._space.are_unlike(setup, other) for other in varied)
            if len(varied) < most and close < 2 and 3 * alike < most and self._is_sound(setup):
                varied.append(setup)
        others = (one for one in ranked if one not in varied and self._is_sound(one))
        return [*varied, *itertools.islice(others, most - len(varied))]

    def _unlike(self, ranked: Sequence[ResolvedSetup]) -> list[ResolvedSetup]:
        """Take the finalists, passing over each that is too like one that has been taken."""
        chosen: list[ResolvedSetup] = []
        for setup in ranked:
            if all(self._space.are_unlike(setup, other) for other in chosen):
                chosen.append(setup)
        return chosen[: self._finalists]
