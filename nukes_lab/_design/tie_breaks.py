"""Who wins a match, in which everyone plays one game from every seat."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nukes_lab._design.format_rules import QUICKER
from nukes_lab._design.hooks import Score
from nukes_lab._simulation.results import Results, lines_of, study_of

NOBODY = -1


class Matches:
    """Match n is game n of every leg. In leg k, person p has the seat p + k, counted round."""

    def __init__(self, legs: Sequence[Results], score: Score | None) -> None:
        self.legs, self._score = legs, score
        sides = np.array([leg.games["winner"].fillna(NOBODY) for leg in legs], int)
        people = (sides - np.arange(len(legs))[:, None]) % len(legs)
        # By leg, match and person.
        self.won = (people[..., None] == np.arange(len(legs))) & (sides != NOBODY)[..., None]
        self._leading = _best(self.won.sum(axis=0), np.ones(self.won.shape[1:], bool))

    def winners(self, tie_breaks: Sequence[str]) -> NDArray[np.int64]:
        """Give the person who wins each match, or NOBODY."""
        leading = self._leading
        for name in tie_breaks:
            leading = _best(-self._turns if name == QUICKER else self._scores, leading)
        return np.where(leading.sum(axis=1) == 1, leading.argmax(axis=1), NOBODY)

    @cached_property
    def _turns(self) -> NDArray[np.float64]:
        turns = np.array([leg.games["turns"] for leg in self.legs], float)
        return np.asarray((self.won * turns[..., None]).sum(axis=0))

    @cached_property
    def _scores(self) -> NDArray[np.float64]:
        """Sum each person's score over the legs. Only level matches are played through again."""
        assert self._score
        scores, level = np.zeros(self._leading.shape), np.flatnonzero(self._leading.sum(axis=1) > 1)
        for number, leg in enumerate(self.legs):
            batch, lines = study_of(leg).batch, lines_of(leg, leg.games.iloc[level])
            for match, (_, line) in zip(level.tolist(), lines, strict=True):
                final = batch.record(match, line).final
                scores[match] += np.roll(self._score.by_seat(final), -number)
        return scores


def _best(values: NDArray[np.float64], among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    values = np.where(among, values, -np.inf)
    return np.asarray(values == values.max(axis=1, keepdims=True))
