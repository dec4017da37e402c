"""Which levels of play a search is judged at, and how many games each gets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.wording import quoted
from nukes_lab._design.hooks import DesignHooks
from nukes_lab._design.racing import cost_of, tier_cost

_LEAST_BUDGET, _MOST_BUDGET = 0.01, 100
_FEWEST_GAMES = 12
# A cheap level plays at most so many times the games of the dearest.
_MOST_TIMES = 4


@dataclass(frozen=True)
class Plan:
    """`levels` are weakest first. `budget` multiplies the work that the effort would do."""

    hooks: DesignHooks
    effort: Effort
    levels: tuple[Player, ...]
    budget: float

    @classmethod
    def checked(
        cls,
        hooks: DesignHooks,
        effort: Effort,
        levels: PolicyLike | Iterable[PolicyLike] | None,
        budget: object,
    ) -> "Plan":
        if not isinstance(budget, Real) or not _LEAST_BUDGET <= float(budget) <= _MOST_BUDGET:
            span = f"from {_LEAST_BUDGET} to {_MOST_BUDGET}"
            raise InputError(f"The budget must be a number {span}, not {quoted(budget)}.")
        asked = hooks.levels(effort) if levels is None else as_list(levels)
        players = tuple(dict.fromkeys(map(hooks.setup.player, asked)))
        if not players:
            raise InputError("Name at least one player as a level, or leave the levels out.")
        if len({player.name for player in players}) < len(players):
            raise InputError("Two of the levels have the same name: give each its own.")
        return cls(hooks, effort, players, float(budget))

    def cost(self, player: Player) -> float:
        """Say how many games without search on a usual set-up cost as much as one of its."""
        return cost_of(self.hooks.setup, player) * self.hooks.expense(player)

    @property
    def scale(self) -> float:
        """How much of the effort's work on dear games these levels leave room for."""
        dearest = max(map(self.hooks.setup.tier, self.levels))
        usual = tier_cost(Tier(max(dearest, Tier.JUDGING)))
        return self.budget * usual / sum(map(self.cost, self.levels))

    def games(self, player: Player, usual: float) -> int:
        """Give a level's games where the effort asks for so many, and more if they are cheap."""
        times = min(math.sqrt(max(map(self.cost, self.levels)) / self.cost(player)), _MOST_TIMES)
        games, a_round = usual * math.sqrt(self.scale) * times, 2 * self.hooks.setup.seats
        return a_round * round(max(games, _FEWEST_GAMES) / a_round)

    def confirming_games(self, player: Player, usual: float) -> int:
        """Give the same, but never stint games without search, which a search plays far more of."""
        is_cheap = self.hooks.setup.tier(player) < Tier.SEARCHING
        return max(self.games(player, usual), round(usual * math.sqrt(self.budget)) * is_cheap)

    def work(self, usual: float) -> int:
        """Count, as progress does, the work of giving every level its games."""
        return sum(cost_of(self.hooks.setup, one) * self.games(one, usual) for one in self.levels)
