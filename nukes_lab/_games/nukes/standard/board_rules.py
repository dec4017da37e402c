"""The tiles in the box, and what makes a standard board legal."""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board import checks, hexes
from nukes_lab._games.nukes.board.biomes import hand_of
from nukes_lab._games.nukes.board.board_rules import Allotment, BoardRules
from nukes_lab._games.nukes.board.checks import problem
from nukes_lab._games.nukes.board.hexes import Region, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.engine import set_up
from nukes_lab._games.nukes.engine.meanings import idle_options
from nukes_lab._games.nukes.engine.rules import as_rules, changed
from nukes_lab._games.nukes.engine.stocks import starting_biohazard, starting_numbers

RINGS = 3
_BOARD = tuple(hexes.disc(RINGS))
_BOX = hand_of(13, 9, 7, 7, 5, 3)
# One seat's tiles, its home among them, by the number of seats.
_SIDE = {2: hand_of(5, 4, 3, 3, 2, 1), 3: hand_of(4, 2, 2, 2, 1, 1)}


class _Standard(BoardRules):
    seats, rings = range(2, 4), range(RINGS, RINGS + 1)
    symmetries: ClassVar = {"half-turn": (2,), "mirror": (2,), "third-turn": (3,)}
    usual_centre, box = "field", _BOX

    def usual_rings(self, seats: int) -> int:
        return RINGS

    def allotment(self, seats: int, rings: int) -> Allotment:
        sides = Allotment(seats, RINGS, _SIDE[seats], 0, [])
        return sides._replace(centres=list(_BOX - sides.dealt))

    def binding(self, seats: int, regions: Collection[Region]) -> Allotment | None:
        return self.allotment(seats, RINGS) if seats in _SIDE else None

    def building_rules(self, rules: Mapping[str, Any]) -> dict[str, Any]:
        with contextlib.suppress(InputError):
            read: Any = as_rules(rules, "standard")
            return {} if read.centre_city else {"centre_city": False}
        return {}

    def narrowed(self, allotment: Allotment, rules: Mapping[str, Any]) -> Allotment:
        if not self.building_rules(rules):
            return allotment
        return allotment._replace(centres=[b for b in allotment.centres if b != "city"])

    def legal_regions(self, layout: Layout) -> Sequence[Region]:
        return _BOARD

    def faults(self, layout: Layout) -> Iterator[Problem]:
        allotment = self.binding(layout.seats, layout.tiles)
        yield from _shape(layout)
        yield from checks.seats(layout, self)
        yield from checks.homes(layout, lambda home: hexes.distance(home) == layout.rings)
        if allotment:
            yield from checks.spacing(layout)
            yield from checks.tile_counts(layout, allotment)
        yield from _one_box(layout)
        if allotment:
            yield from checks.centre(layout, allotment)
            yield from _centre_city(layout, allotment)
        yield from checks.claimed_symmetry(layout)
        yield from set_up.faults(layout)

    def warnings(self, layout: Layout) -> Iterator[Problem]:
        yield from checks.surroundings(layout)
        yield from set_up.shortages(layout)
        if rules := set_up.starting_rules(layout):
            yield from checks.cut_by_biohazard(layout, starting_biohazard(rules))
            yield from _unable_to_open(layout, rules)
            yield from _idle(rules)


BOARD_RULES = _Standard()


def _shape(layout: Layout) -> Iterator[Problem]:
    missing = [region for region in _BOARD if region not in layout.tiles]
    beyond = [region for region in layout.tiles if region not in _BOARD]
    if rivers := list(layout.rivers):
        yield problem("rivers", f"This edition has no rivers: replace {labels(rivers)}.", rivers)
    fixes = [f"add {labels(missing)}"] * bool(missing) + [f"remove {labels(beyond)}"] * bool(beyond)
    if fixes:
        shape = f"The board must be the {len(_BOARD)} regions within three steps of the centre"
        yield problem("shape", f"{shape}: {'; '.join(fixes)}.", missing + beyond)


def _centre_city(layout: Layout, allotment: Allotment) -> Iterator[Problem]:
    if "city" in allotment.centres and layout.tiles.get(hexes.CENTRE) == "city":
        rules: Any = set_up.starting_rules(layout)
        if rules and not rules.centre_city:
            others = listed((biome for biome in allotment.centres if biome != "city"), "or")
            why = "Under the rule centre_city=false the centre cannot be city"
            yield problem("centre", f"{why}: use {others}.", [hexes.CENTRE])


def _unable_to_open(layout: Layout, rules: Any) -> Iterator[Problem]:
    numbers = starting_numbers(rules, layout)
    for seat, home in enumerate(layout.homes):
        is_full = numbers["home_tokens"][seat] == rules.meltdown_stack
        if not numbers["hostages"][seat] and (is_full or not numbers["reserve"][seat]):
            why = "its home is full" if is_full else "it has no reserve"
            yield problem(
                "no-first-turn",
                f"Seat {seat} loses without a turn, since it holds no hostage and {why}: "
                "change the set-up.",
                [home],
            )


def _idle(rules: Any) -> Iterator[Problem]:
    for name, needed in idle_options(rules).items():
        if name in changed(rules):
            yield problem(
                "idle-rule",
                f"The rule {name}={typed(getattr(rules, name))} has no effect without {needed}: "
                "add that, or leave it out.",
            )


def _one_box(layout: Layout) -> Iterator[Problem]:
    if lacking := Counter(map(cut_from, layout.tiles.values())) - _BOX:
        yield problem(
            "box",
            f"One box of {_BOX.total()} tiles cannot build it: "
            f"replace {listed(checks.amounts(lacking))}.",
            (region for region, biome in layout.tiles.items() if biome in lacking),
        )
