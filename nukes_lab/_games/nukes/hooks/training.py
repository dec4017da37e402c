"""Self-play of Nukes, for the shared training loop."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.rng import signed
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game, longest_game, states_of
from nukes_lab._games.nukes.players.compiled import StrongPolicy
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._games.nukes.players.kernel import master_selfplay
from nukes_lab._games.nukes.players.kernel.search import FEW_SEATS
from nukes_lab._games.nukes.players.kernel.selfplay import gather_samples, sample_dtype
from nukes_lab._games.nukes.players.master import MasterPolicy
from nukes_lab._games.nukes.players.seating import seating
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._players.nets import Net
from nukes_lab._training.hooks import Course, MasterCourse, Seat
from nukes_lab._training.kernel.policy_descent import example_dtype

# The most positions that are kept of one game.
_SAMPLES = 4_000
_NOISE, _EPSILON = 0.25, 0.02
_MASTER_NOISE = 0.2


class _NukesCourse(Course):
    def __init__(self, edition: str) -> None:
        self.edition, self._curriculum = edition, curriculum_of(edition)
        self.sample = sample_dtype(players_of(edition).features_dtype)
        for name in ("games", "tuning", "games_per_board", "remembered", "repeats"):
            setattr(self, name, getattr(self._curriculum, name))

    @property
    def for_master(self) -> MasterCourse:
        return _NukesMasterCourse(self.edition)

    @property
    def manifest(self) -> Mapping[str, Any]:
        named = None if self.edition == DEFAULT_EDITION else self.edition
        return {"rules_version": NukesSetup.behaviour_version, "edition": named}

    def draw(self, rng: np.random.Generator) -> ResolvedSetup:
        return NukesSetup(*self._curriculum.draw(rng))

    def self_play(
        self, openings: Sequence[Game], nets: Sequence[Net], learner: Net, seed: int, game: int
    ) -> NDArray[Any]:
        # The learner sits in once more at the front, which makes its net the table's first.
        players = [StrongPolicy("", self.edition, (net,), 0, _NOISE) for net in (learner, *nets)]
        records, weights, *_ = seating(players, self.edition, 0)
        samples = np.empty(len(openings) * min(longest_game(openings[0]), _SAMPLES), self.sample)
        arguments = (signed(seed), game, _EPSILON, samples.view(np.recarray))
        return samples[: gather_samples(states_of(*openings), records[1:], weights, *arguments)]


class _NukesMasterCourse(MasterCourse):
    def __init__(self, edition: str) -> None:
        self.edition, self._curriculum = edition, curriculum_of(edition)
        self.sample = master_selfplay.sample_dtype(edition_named(edition).state)
        self.example = example_dtype(players_of(edition).master_features_dtype)
        self.games, self.tuning, self.games_per_board = self._curriculum.master_games

    def draw(self, rng: np.random.Generator) -> ResolvedSetup:
        return NukesSetup(*self._curriculum.draw_for_master(rng))

    def self_play(
        self, openings: Sequence[Game], seats: Sequence[Seat], seed: int, game: int
    ) -> NDArray[Any]:
        # More games taught it more than deeper searches did.
        # So few nodes end the search with its own turn, unless it has only a question to answer.
        nodes = len(seats) - 1 if len(seats) > FEW_SEATS else 1
        players = [
            MasterPolicy("", self.edition, (seat.net,), nodes, _MASTER_NOISE) for seat in seats
        ]
        records, _, _, tree = seating(players, self.edition, 0)
        learning = np.array([seat.learns for seat in seats])
        samples = np.empty(len(openings) * min(longest_game(openings[0]), _SAMPLES), self.sample)
        arguments = (learning, tree, signed(seed), game, samples.view(np.recarray))
        return samples[: master_selfplay.gather_samples(states_of(*openings), records, *arguments)]

    def encode(self, samples: Any, order: NDArray[np.int64], is_tuned: bool, examples: Any) -> int:
        return master_selfplay.make_examples(samples.view(np.recarray), order, is_tuned, examples)


HOOKS = _NukesCourse
