"""All that a report asks of a scenario."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import pandas as pd

from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.running import RunOptions
from nukes_lab._games.steampunk.analyses.deeds import deeds_of
from nukes_lab._games.steampunk.analyses.prices import Prices, prices_of
from nukes_lab._games.steampunk.analyses.pricing import pricing_work
from nukes_lab._games.steampunk.analyses.remedies import evenest
from nukes_lab._games.steampunk.analyses.repricing import Repricing, repricing_of, repricing_work
from nukes_lab._games.steampunk.analyses.sides import Sides, sides_of, sides_work
from nukes_lab._games.steampunk.analyses.strongest import Strongest, search_work, strongest_of
from nukes_lab._games.steampunk.analyses.trials import (
    USUAL_PLAYER,
    Plan,
    planned,
    trials_of,
    work_of,
)
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup

# Each question's games, as a part of those that the effort gives a script in the verdict.
_SIDES, _DEEDS, _PRICES, _REPRICING, _SEARCH, _REMEDIES = 1 / 5, 1 / 12, 2 / 3, 1 / 6, 1 / 3, 1 / 2
_FEWEST, _MOST_REMEDIES = 60, 3
# Mixed armies are never much larger than the samples', whatever the scenario's are.
_DEAREST_MIXED = 2.0


@dataclass
class Answers:
    """A stop leaves those that were finished. `refusals` say why any other is missing."""

    sides: Sides | None = None
    deeds: pd.DataFrame | None = None
    prices: Prices | None = None
    repricing: Repricing | None = None
    strongest: list[Strongest] = field(default_factory=list)
    remedies: Sequence[Scenario] = ()
    refusals: list[str] = field(default_factory=list)


def answers_of(
    setup: SteampunkSetup, effort: Effort, is_fair: bool, seed: int, run: RunOptions
) -> Answers:
    """Quick effort gives the sides, the deeds and the prices, for one way of playing."""
    found, is_quick = Answers(), effort.name == "quick"
    cost = setup.cost(setup.player(USUAL_PLAYER))

    def plan(part: float, cost: float = cost, alone: bool = is_quick) -> Plan:
        games = max(_FEWEST, round(part * effort.games[Tier.SCRIPTED] / cost))
        return planned(setup, USUAL_PLAYER if alone else None, games)

    sides, deeds = plan(_SIDES * (1 + is_quick)), plan(_DEEDS, alone=True)
    prices = plan(_PRICES * (1 + is_quick), min(cost, _DEAREST_MIXED))
    repricing, remedies = plan(_REPRICING), plan(_REMEDIES, alone=True)
    budgets = {
        army.budget or setup.scenario.cost(n).points: n
        for n, army in reversed([*enumerate(setup.scenario.armies)])
    }
    seats, search = (
        sorted(budgets.values()),
        plan(_SEARCH / len(budgets), min(cost, _DEAREST_MIXED)),
    )
    work = sides_work(sides) + work_of(deeds) + pricing_work(prices)
    if not is_quick:
        work += repricing_work(repricing) + len(seats) * search_work(search)
        work += work_of(remedies) * (not is_fair)

    @contextlib.contextmanager
    def refusable() -> Iterator[None]:
        try:
            yield
        except InputError as error:
            found.refusals.append(str(error))

    with run.interruptible(), trials_of(setup, seed, run, work, "Armies and prices") as trials:
        run.insist_on_finishing()
        found.sides = sides_of(trials.part(0), sides)
        found.deeds = deeds_of(trials.part(1), *deeds[0])
        with refusable():
            found.prices = prices_of(trials.part(2), prices)
        if is_quick:
            return found
        if found.prices and found.prices.table["fair"].notna().any():
            found.repricing = repricing_of(trials.part(3), found.prices, repricing)
        for seat in seats:
            with refusable():
                found.strongest.append(strongest_of(trials.part(4, seat), search, seat, None, None))
        if not is_fair:
            found.remedies = evenest(trials.part(5), *remedies[0], _MOST_REMEDIES)
    return found
