"""New maps, symmetrical or random: evenly spread territories, grown into continents."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import MOST_TERRITORIES
from nukes_lab._games.risk_legacy.board.geometry import SPACING, SYMMETRIES, Points, image

METHODS = (*SYMMETRIES, "random")
_FEWEST, _USUAL, _A_CONTINENT = 12, 42, 6.5
_SAMPLES, _RELAXATIONS = 30, 12
# How far territories draw together within a continent, and how often two continents meet twice.
_HUDDLE, _SECOND_CROSSING = 0.16, 0.35
_ONSETS = ("B", "Br", "C", "D", "Dr", "F", "G", "H", "K", "L", "M", "N", "P", "R", "S", "T", "V")
_MIDDLES = ("al", "an", "ar", "el", "en", "er", "il", "in", "ol", "or", "ul", "un")
_TERRITORY_ENDS = ("by", "dale", "den", "fell", "ford", "holm", "mere", "mont", "ton", "wick")
_CONTINENT_ENDS = ("avia", "ia", "ica", "ora")

Pair = tuple[int, int]


def generate_board(
    method: str, territories: int | None, continents: int | None, seed: int
) -> Board:
    method, rng = one_of("method", method, METHODS), np.random.default_rng(checked_seed(seed))
    copies = SYMMETRIES.get(method, 1)
    size = copies * round(_USUAL / copies) if territories is None else territories
    size = _multiple("territories", size, _FEWEST, MOST_TERRITORIES, method)
    usual = copies * max(1, round(size / _A_CONTINENT / copies))
    count = _multiple(
        "continents", usual if continents is None else continents, 1, size // 2, method
    )
    plan = _Plan(method, copies, size // copies, rng)
    points = plan.spread()
    near = _gabriel_graph(points)
    home = plan.continents(points, near, count // copies)
    borders, sea = plan.borders(near, home)
    middles = np.array([points[home == place].mean() for place in range(count)])
    points = (points + _HUDDLE * (middles[home] - points)) * SPACING / (1 - _HUDDLE)
    points -= complex(points.real.min(), points.imag.min()) - SPACING * (0.5 + 0.5j)
    names, lands = _names(size, _TERRITORY_ENDS, rng), _names(count, _CONTINENT_ENDS, rng)
    gates = {end for pair in borders if home[pair[0]] != home[pair[1]] for end in pair}
    members = [np.flatnonzero(home == place).tolist() for place in range(count)]
    return Board.from_dict(
        {
            "continents": {
                land: {
                    "bonus": usual_bonus(len(own), len(gates.intersection(own))),
                    "territories": [names[place] for place in own],
                }
                for land, own in zip(lands, members, strict=True)
            },
            "borders": [(names[a], names[b]) for a, b in borders],
            "sea": [(names[a], names[b]) for a, b in sea],
            "positions": {
                n: (round(p.real), round(p.imag)) for n, p in zip(names, points, strict=True)
            },
        }
    )


def usual_bonus(territories: int, gates: int) -> int:
    """A rule of thumb, which gives five of the world map's six bonuses."""
    return max(1, int((territories + gates) / 2.4 + 0.2))


def _multiple(what: str, value: int, least: int, most: int, method: str) -> int:
    copies = SYMMETRIES.get(method, 1)
    if (number := whole_number(f"The number of {what}", value, least, most)) % copies:
        raise InputError(f"The {what} of a {method} map come in {copies}s, so not {number}.")
    return number


@dataclass(frozen=True)
class _Plan:
    """Territory `copy * part + n` is territory n of the first part, turned `copy` times."""

    method: str
    copies: int
    part: int
    rng: np.random.Generator

    def twin(self, territory: int, times: int) -> int:
        return (territory + times * self.part) % (self.part * self.copies)

    def _whole(self, first: Points) -> Points:
        turned = (image(first, self.method, times) for times in range(1, self.copies))
        return np.concatenate([first, *turned])

    def spread(self) -> Points:
        """Spread points about one apart over a disc or an oblong, by Lloyd's relaxation."""
        size = self.part * self.copies
        u, v = self.rng.random((2, _SAMPLES * size))
        if self.method in ("random", "mirror", "half-turn"):
            ground = ((u - 0.5) * 1.25 + (v - 0.5) * 0.8j) * np.sqrt(size)
        else:
            ground = np.sqrt(u * size / np.pi) * np.exp(2j * np.pi * v)
        first, ground = ground[: self.part].copy(), self._whole(ground)
        for _ in range(_RELAXATIONS):
            nearest = abs(ground[:, None] - self._whole(first)).argmin(axis=1)
            for place in np.unique(nearest[nearest < self.part]):
                first[place] = ground[nearest == place].mean()
        return self._whole(first)

    def continents(self, points: Points, near: NDArray[np.bool_], count: int) -> NDArray[np.int64]:
        """Grow so many in each part, from seeds far apart and at unlike speeds."""
        home = np.full(len(points), -1)

        def give(territory: int, continent: int) -> None:
            for times in range(self.copies):
                home[self.twin(territory, times)] = continent + times * count

        give(int(self.rng.integers(self.part)), 0)
        for continent in range(1, count):
            give(int(abs(points[:, None] - points[home >= 0]).min(axis=1).argmax()), continent)
        speeds = self.rng.uniform(0.6, 1.5, count)
        while (home < 0).any():
            sizes = np.bincount(home[home >= 0])[:count]
            for continent in np.argsort(sizes / speeds).tolist():
                own = home == continent
                if len(free := np.flatnonzero(near[own].any(axis=0) & (home < 0))):
                    give(int(free[abs(points[free] - points[own].mean()).argmin()]), continent)
                    break
        return home

    def borders(
        self, near: NDArray[np.bool_], home: NDArray[np.int64]
    ) -> tuple[set[Pair], set[Pair]]:
        """Keep every border within a continent, and one or two between those that meet."""
        borders, sea, crossings = set[Pair](), set[Pair](), defaultdict(list)
        for a, b in np.argwhere(np.triu(near)).tolist():
            if home[a] == home[b]:
                borders |= set(self._images(a, b))
            else:
                meetings = (tuple(sorted(home[list(pair)])) for pair in self._images(a, b))
                crossings[min(meetings)].append((a, b))
        for pairs in crossings.values():
            by_sea, kept = self.rng.random() < 0.5, 1 + (self.rng.random() < _SECOND_CROSSING)
            for a, b in self.rng.permutation(pairs)[:kept].tolist():
                borders |= set(self._images(a, b))
                sea |= set(self._images(a, b)) if by_sea else set()
        return borders, sea

    def _images(self, a: int, b: int) -> Iterator[Pair]:
        return ((self.twin(a, times), self.twin(b, times)) for times in range(self.copies))


def _gabriel_graph(points: Points) -> NDArray[np.bool_]:
    """Join two points if no third lies in the circle across them: connected, and no two cross."""
    squares = abs(points[:, None] - points) ** 2
    others = squares + np.diag(np.full(len(points), np.inf))
    detours = np.array([(row + others).min(axis=1) for row in others])
    return (detours > squares + 1e-9) & ~np.eye(len(points), dtype=bool)


def _names(count: int, ends: tuple[str, ...], rng: np.random.Generator) -> list[str]:
    names = list(map("".join, itertools.product(_ONSETS, _MIDDLES, ends)))
    return [names[place] for place in rng.choice(len(names), count, replace=False)]
