"""The strongest army within a budget, and whether it dominates."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from nukes_lab._analysis.verdicts import MARGIN, UNKNOWN
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import opening
from nukes_lab._games.steampunk.analyses.army_search import ArmySearch, Packer
from nukes_lab._games.steampunk.analyses.army_table import ArmyTable, army_table_of, titled
from nukes_lab._games.steampunk.analyses.mixed_armies import Pool
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials, work_of
from nukes_lab._games.steampunk.analyses.words import DEPENDS, INEXACT, lines
from nukes_lab._games.steampunk.drawing.card import summary
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.items import UNIT, Item
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup

YES, NO = "yes", "no"
# As parts of the games of the first search: each search for an answer to it, and each last match.
_AN_ANSWER, _A_MATCH, _FEWEST = 1 / 2, 1 / 12, 24
_RICHNESS = 3


@dataclass(frozen=True, repr=False, eq=False)
class Strongest:
    """`setup` is the scenario with the strongest army that was found, in the seat asked for.

    `armies` has such a set-up for each army that the search made: the strongest, one built to beat
    it, and one built to beat it without its `mainstay`, the type that it spends most on.
    `matches` has them and the scenario's own armies in fresh games.
    """

    setup: SteampunkSetup
    armies: Mapping[str, SteampunkSetup]
    seat: int
    budget: Cost | int
    mainstay: str
    matches: ArmyTable

    @property
    def _name(self) -> str:
        return next(iter(self.armies))

    @property
    def dominates(self) -> str:
        """It is "yes", "no", "depends on play" or "not yet known".

        An army dominates if it beats the scenario's armies and the best answer without its
        mainstay, holds the best answer of all, and does no worse under another way of playing.
        """
        is_sure, is_disputed = len(self.matches.points) > 1, False
        for name in list(self.matches.points)[1:]:
            # The best answer may be its like, which it can only hold.
            is_answer, rows = name.startswith(_ANSWER), self.matches.rows(self._name, name)
            needed = 0.5 - MARGIN if is_answer else 0.5 + MARGIN
            if rows[0]["high"] < needed:
                return NO
            is_disputed |= any(row["high"] < needed for row in rows)
            is_sure &= rows[0]["share" if is_answer else "low"] >= needed
        return DEPENDS if is_disputed else YES if is_sure else UNKNOWN

    @property
    def headline(self) -> str:
        within = self.budget if isinstance(self.budget, Cost) else f"{self.budget} points"
        verdict = {
            YES: f"It dominates, so expect everyone to field {self.mainstay}.",
            NO: "It does not dominate: another army holds it or beats it.",
            DEPENDS: "It does not dominate under every way of playing.",
            UNKNOWN: "Whether it dominates is not yet known: more games may tell.",
        }[self.dominates]
        return f"The strongest army found within {within} is: {self.lists[self._name]}. {verdict}"

    @property
    def lists(self) -> dict[str, str]:
        """Each army's units in words."""
        return {n: army_list(one.scenario.forces[self.seat]) for n, one in self.armies.items()}

    @property
    def findings(self) -> list[str]:
        rivals = (name for name in self.matches.points if name != self._name)
        return [self.matches.finding(self._name, name) for name in rivals]

    def __repr__(self) -> str:
        answers = [f"{opening(name)}: {units}." for name, units in list(self.lists.items())[1:]]
        mark = INEXACT * any(name.endswith("*") for name in self.matches.points)
        return lines(self.matches.notice, self.headline, *self.findings, *answers, CAUTION, mark)


CAUTION = "A search can miss a stronger army. These matches had no part in it."
_STRONGEST, _ANSWER, _WITHOUT = "the strongest", "its best answer", "the best answer without"


def army_list(force: Force) -> str:
    alike = Counter(map(summary, force.units.values()))
    return "; ".join(f"{number} \u00d7 " * (number > 1) + unit for unit, number in alike.items())


def _matches(plan: Plan) -> Plan:
    return [(tactics, max(_FEWEST, round(_A_MATCH * games))) for tactics, games in plan]


def search_work(plan: Plan) -> float:
    matches = _matches(plan)
    return (
        (1 + 2 * _AN_ANSWER) * work_of(plan[:1]) + 6 * work_of(matches[:1]) + 4 * work_of(matches)
    )


def strongest_of(
    trials: Trials, plan: Plan, seat: int, budget: Cost | int | None, kinds: Collection[str] | None
) -> Strongest:
    """Without a budget it takes the seat's, or else the points of the seat's army."""
    setup, (tactics, games) = trials.setup, plan[0]
    scenario, army = setup.scenario, setup.scenario.armies[seat]
    within = budget or army.budget or scenario.cost(seat).points
    pool = Pool(scenario, np.random.default_rng(trials.seed), kinds, _RICHNESS)
    search = ArmySearch(Packer(pool, within), tactics, army.seniority)
    sides = zip(setup.homes, scenario.forces, strict=True)
    own = {titled(f"the {side} army", one): one for side, one in sides if one.units}
    if (best := search.strongest(trials.part(0), games, [*own.values()])) is None:
        amount = within if isinstance(within, Cost) else f"{within} points"
        raise InputError(f"No unit can be bought for {amount}: give a larger budget.")
    spent = Counter[str]()
    for unit in best.units.values():
        spent[unit.listed.type] += unit.points
    mainstay, fewer = max(spent, key=spent.__getitem__), round(_AN_ANSWER * games)
    called, number = shown(mainstay), pool.items.index(Item(UNIT, mainstay))
    found = {
        _ANSWER: search.answer(trials.part(1), fewer, best, None),
        f"{_WITHOUT} {called}": search.answer(trials.part(2), fewer, best, number),
    }
    forces = {titled(_STRONGEST, best): best}
    forces |= {titled(name, one): one for name, one in found.items() if one and one != best}
    rivals = forces | own
    matches = army_table_of(trials.part(3), rivals, _matches(plan), setup.notice, [*forces][:1])
    armies = {
        name: setup.with_scenario(_fielding(scenario, seat, one, budget))
        for name, one in forces.items()
    }
    return Strongest(next(iter(armies.values())), armies, seat, within, called, matches)


def _fielding(scenario: Scenario, seat: int, force: Force, budget: Cost | int | None) -> Scenario:
    army = scenario.armies[seat]
    kept = None if isinstance(budget, int) else budget or army.budget
    scenario = scenario.with_army(seat, army.replace(units={}, budget=kept))
    for unit in force.units.values():
        scenario = editing.with_unit(scenario, seat, editing.unused_id(scenario, seat), unit.listed)
    return scenario
