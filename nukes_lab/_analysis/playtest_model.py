"""What each seat would win between equal people, from games between unequal ones.

It is Luce's choice model, which for two seats is Bradley and Terry's: a player wins in proportion
to exp(own strength + place in the order of play + seat). Places and seats have terms on each board.
Strengths are shared by all boards, and shrunk by a spread that the games decide. The posterior is
Laplace's approximation at each of several spreads, mixed by their evidence.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, sparse, special

from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import share_interval

# A board's name and its number of seats.
Board: TypeAlias = tuple[str, int]
Array: TypeAlias = NDArray[Any]

# The priors' standard deviations, in log odds. They allow a seat to win 99 games in 100.
_SEAT_SD, _HABIT_SD, _SPREAD_SD = 1.75, 3.0, 1.25
_SPREADS = np.geomspace(0.1, 3.5, 9)
_DRAWS, _MOST_STEPS = 8_000, 50


class Share(NamedTuple):
    """A role's share between equal people.

    `worth` is how many games between equal people would have told as much. `kept` is the part of
    the games that is left to tell of the role, if nothing is assumed of anybody's strength.
    """

    share: float
    low: float
    high: float
    worth: float
    kept: float


class SeatModel:
    """Fitted to the games that have a winner. `seed` is for the draws from its posterior."""

    def __init__(self, games: pd.DataFrame, seed: int) -> None:
        games = games[games["winner"].notna()]
        self._seed, seats = seed, games["seats"].to_numpy()
        # The design has a row for each seat of each game.
        self._starts = np.cumsum(seats) - seats
        self._game = game = np.repeat(np.arange(len(games)), seats)
        seat = np.arange(len(game)) - self._starts[game]
        first = games["first"].to_numpy(int, na_value=-1)[game]
        place = np.where(first < 0, -1, (seat - first) % seats[game])
        self._won = seat == games["winner"].to_numpy(int)[game]
        self._even = 1 / seats[game]
        names = games[[f"player {n + 1}" for n in range(seats.max())]].to_numpy()[game, seat]
        person, self.people = pd.factorize(names)

        boards: list[Board] = list(zip(games["board"], seats.tolist(), strict=True))
        self._at, width = dict[Board, int](), 0
        for board in dict.fromkeys(boards):
            self._at[board], width = width, width + 2 * board[1]
        at = np.array([self._at[board] for board in boards])[game]
        terms = _ones(at + seat, width) + _ones(
            np.where(place < 0, -1, at + seats[game] + place), width
        )
        who = _ones(person, len(self.people))
        self._habits = np.hstack([self._habits_of(person, role) for role in (seat, place)])
        self._width = width
        self._design = sparse.hstack([terms, who, sparse.csr_array(who @ self._habits)]).tocsr()
        self._fit()

    def _habits_of(self, person: Array, role: Array) -> Array:
        """Give how much more often than by chance each person has each role.

        Shrinking strengths assumes that strong people sit anywhere. With these as terms, after
        Mundlak, it does not: a seat is judged by how the same people do in it and out of it.
        """
        known, habits = role >= 0, np.zeros((len(self.people), role.max() + 1))

        def total(values: Array) -> Array:
            return np.bincount(person[known], values[known], len(self.people))

        games = total(np.ones(len(role)))
        for one in range(habits.shape[1]):
            even = self._even * (one < 1 / self._even - 0.5)
            excess, luck = total((role == one) - even), total(even * (1 - even))
            habit = max((excess**2 - luck).sum(), 0) / max((games * (games - 1)).sum(), 1)
            habits[:, one] = excess * games * habit / np.maximum(games**2 * habit + luck, 1e-9)
        return habits

    def _precisions(self, spread: float) -> Array:
        sizes = self._width, len(self.people), self._habits.shape[1]
        return np.repeat([_SEAT_SD, spread, _HABIT_SD], sizes) ** -2.0

    def _log_chances(self, terms: Array) -> Array:
        utility = self._design @ terms
        return utility - np.logaddexp.reduceat(utility, self._starts)[self._game]

    def _information(self, chances: Array) -> Array:
        weighted = sparse.diags_array(chances) @ self._design
        by_game = _ones(self._game, len(self._starts)).T @ weighted
        return (self._design.T @ weighted - by_game.T @ by_game).toarray()

    def _mode(self, terms: Array, precisions: Array) -> tuple[Array, Any, float]:
        """Give the likeliest terms (Newton), the factor of their precision, and the evidence."""

        def height(terms: Array) -> float:
            return float(self._log_chances(terms)[self._won].sum() - precisions @ terms**2 / 2)

        for _ in range(_MOST_STEPS):
            chances = np.exp(self._log_chances(terms))
            factor = linalg.cho_factor(self._information(chances) + np.diag(precisions))
            step = linalg.cho_solve(
                factor, self._design.T @ (self._won - chances) - precisions * terms
            )
            while np.abs(step).max() > 1e-4 and height(terms + step) < height(terms):
                step /= 2
            terms = terms + step
            if np.abs(step).max() <= 1e-4:
                break
        volume = np.log(precisions).sum() / 2 - np.log(np.diag(factor[0])).sum()
        return terms, factor, height(terms) + volume

    def _fit(self) -> None:
        terms = np.zeros(self._design.shape[1])
        of_boards = np.eye(len(terms), self._width)
        modes, evidence = [], []
        self._covariances: list[dict[Board, Array]] = []
        for spread in _SPREADS:
            terms, factor, height = self._mode(terms, self._precisions(spread))
            self._covariances.append(self._blocks(linalg.cho_solve(factor, of_boards)))
            modes.append(terms)
            evidence.append(height + np.log(spread) - (spread / _SPREAD_SD) ** 2 / 2)
        self._modes, self._weights = np.array(modes), special.softmax(evidence)
        # How well the seating alone, whoever won, pins the boards' terms: with people and without.
        seating, slight = self._information(self._even), self._precisions(1.0)
        slight[: self._width] = slight[self._width + len(self.people) :] = 1e-4
        seating, own = seating + np.diag(slight), slice(self._width)
        self._with_people = self._blocks(linalg.solve(seating, of_boards, assume_a="pos"))
        self._without = self._blocks(linalg.inv(seating[own, own]))

    def _blocks(self, matrix: Array) -> dict[Board, Array]:
        return {board: matrix[self._own(board), self._own(board)].copy() for board in self._at}

    def _own(self, board: Board) -> slice:
        return slice(self._at[board], self._at[board] + 2 * board[1])

    @property
    def spread(self) -> float:
        """The standard deviation of people's strengths, in log odds."""
        return float(np.sqrt(self._weights @ _SPREADS**2))

    def share(self, board: Board, role: Role, starters: Sequence[int], alpha: float) -> Share:
        """Give a role's share if each of `starters`, which may be none, started equally often."""
        seats, rng = board[1], np.random.default_rng(self._seed)
        draws = np.vstack(
            [
                rng.multivariate_normal(
                    mode[self._own(board)], blocks[board], round(weight * _DRAWS), method="cholesky"
                )
                for mode, blocks, weight in zip(
                    self._modes, self._covariances, self._weights, strict=True
                )
            ]
        )
        shares, contrast, eye = [], np.zeros(2 * seats), np.eye(seats)
        for first in starters or [0]:
            terms = np.hstack([eye, np.roll(eye, first, axis=0) * bool(starters)])
            seat = role.seat_when(first, seats)
            shares.append(special.softmax(draws @ terms.T, axis=1)[:, seat])
            contrast += terms[seat] - terms.mean(axis=0)
        mean = np.mean(shares, axis=0).clip(1e-9, 1 - 1e-9)
        share, low, high = np.quantile(mean, [0.5, alpha / 2, 1 - alpha / 2]).tolist()
        worth = 1 / (share * (1 - share) * special.logit(mean).var())
        # Laplace's approximation is too short on the side of a share that is near none or all.
        exact_low, exact_high = map(float, share_interval(share * worth, worth, alpha))
        low, high = (min(low, exact_low), high) if share < 0.5 else (low, max(high, exact_high))
        alone, among = (
            contrast @ one[board] @ contrast for one in (self._without, self._with_people)
        )
        return Share(share, low, high, float(worth), float(alone / among))


def _ones(columns: Array, width: int) -> Any:
    """Make a sparse matrix with a 1 in each row's column, or none where that is below 0."""
    rows = np.flatnonzero(columns >= 0)
    return sparse.csr_array((np.ones(len(rows)), (rows, columns[rows])), (len(columns), width))
