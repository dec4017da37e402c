"""All that defines a battle before play."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from nukes_lab._core.errors import InputError, one_of, unknown
from nukes_lab._core.fields import NOTHING, FrozenDict, Whole, word
from nukes_lab._core.lists import as_list
from nukes_lab._core.validation import Problem, Validation
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._games.steampunk.scenario import army_checks, board_checks, doubts, limits, symmetry
from nukes_lab._games.steampunk.scenario.armies import Army, Unit
from nukes_lab._games.steampunk.scenario.board import Board, one_a_seat
from nukes_lab._games.steampunk.scenario.building import BuiltUnit, Force, build
from nukes_lab._games.steampunk.scenario.catalogue import FREE, Cost, Equipment, Model, UnitType
from nukes_lab._games.steampunk.scenario.fields import FROZEN, Piece, Text, as_data, as_name, keyed
from nukes_lab._games.steampunk.scenario.hexes import hex_text

if TYPE_CHECKING:
    import networkx as nx

GAME = "steampunk"
OPTIONS = ("turns", "delay", "design", "apply_damage")
PARTS = ("equipment", "models", "types")
# A position is a scenario with these keys too.
STATE_KEYS = ("phase", "turn", "to_move", "result", "designs", "deploy", "markers", "units")

_BOARD_KEYS = ("terrain", "homes")
_MOST_NAMED = 12
_ENTRIES = keyed(as_name, limits.MOST_ENTRIES, "entries")


class _Check(Validation):
    @property
    def notice(self) -> str | None:
        said = " ".join(map(str, self.problems[:_MOST_NAMED]))
        more = " There are more faults." * (len(self.problems) > _MOST_NAMED)
        return None if self.ok else f"This scenario breaks the building rules. {said}{more}"


class Scenario(Piece):
    """A board, a catalogue, two armies and the options. It cannot change: methods give copies.

    Every name in it is defined. Its armies may break the building rules or their budgets, which
    `validate` names, unless it came from `from_dict`.
    """

    name: Annotated[Text, AfterValidator(one_line)] = ""
    notes: Text = ""
    turns: Annotated[Whole, Field(ge=1, le=limits.MOST_TURNS)] = 12
    delay: Annotated[Whole, Field(ge=0, le=limits.MOST_DELAY)] = 1
    design: Annotated[Whole, Field(ge=0, le=limits.MOST_HEXES)] = 0
    apply_damage: Annotated[str, word("timing", ("step", "turn"))] = "step"
    board: Board
    equipment: Annotated[Mapping[str, Equipment], _ENTRIES, FROZEN] = NOTHING
    models: Annotated[Mapping[str, Model], _ENTRIES, FROZEN]
    types: Annotated[Mapping[str, UnitType], _ENTRIES, FROZEN]
    armies: Annotated[tuple[Army, Army], BeforeValidator(one_a_seat)]

    @model_validator(mode="after")
    def _names_are_defined(self) -> Self:
        gaps = list(itertools.islice(army_checks.catalogue_gaps(self), _MOST_NAMED + 1))
        if gaps:
            refuse(gaps)
        if gaps := list(itertools.islice(self._gaps(), _MOST_NAMED + 1)):
            refuse(itertools.chain(gaps, self._army_faults()))
        return self

    def _gaps(self) -> Iterator[Problem]:
        for at in itertools.chain(*self.board.homes):
            if at not in self.board.terrain:
                yield Problem("home", f"The home hex {hex_text(at)} is not in the 'terrain'.")
        for name in sorted(self.armies[0].units.keys() & self.armies[1].units.keys()):
            yield Problem("id", f"Both armies have a unit {quoted(name)}, but ids must differ.")
        for army in self.armies:
            for name, unit in army.units.items():
                yield from army_checks.unit_gaps(self, name, unit)

    def _army_faults(self) -> Iterator[Problem]:
        return army_checks.army_faults(self, self.armies)

    # Its notation.

    @classmethod
    def from_dict(cls, document: object, *, strict: bool = True) -> Self:
        """Read a scenario, or that of a position. Unless `strict`, armies may break the rules."""
        if not isinstance(document, Mapping):
            raise InputError(f"A scenario must be keys with values, not {quoted(document)}.")
        known = ["game", *_BOARD_KEYS, *(key for key in cls.model_fields if key != "board")]
        rest = {k: v for k, v in document.items() if k not in STATE_KEYS and v is not None}
        for key in rest:
            if key not in known:
                raise unknown("key", key, known)
        one_of("game", rest.pop("game", GAME), [GAME])
        board = Board.of({key: rest.pop(key) for key in _BOARD_KEYS if key in rest})
        scenario = cls.of({**rest, "board": board})
        if strict:
            refuse(scenario._army_faults())
        return scenario

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": GAME,
            **{key: getattr(self, key) for key in ("name", "notes") if getattr(self, key)},
            **self.options,
            **self.board.to_dict(),
            **{key: as_data(getattr(self, key)) for key in (*PARTS, "armies")},
        }

    # What follows from it.

    @property
    def options(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in OPTIONS}

    @property
    def graph(self) -> "nx.Graph":
        return self.board.graph

    @property
    def army_names(self) -> tuple[str, str]:
        return army_checks.army_names(self.armies)

    @cached_property
    def units(self) -> Mapping[str, BuiltUnit]:
        """Both armies' units, ready for battle, in the ASCII order of their ids."""
        listed = {**self.armies[0].units, **self.armies[1].units}
        return FrozenDict((name, build(self, listed[name])) for name in sorted(listed))

    @property
    def forces(self) -> list[Force]:
        return [Force({n: self.units[n] for n in one.units}, one.seniority) for one in self.armies]

    def seat_of(self, unit: str) -> int:
        if unit not in self.units:
            raise unknown("unit", unit, self.units)
        return int(unit in self.armies[1].units)

    def cost(self, seat: int) -> Cost:
        return sum((self.units[name].cost for name in self.armies[seat].units), FREE)

    def build(self, unit: Unit | Mapping[str, Any]) -> BuiltUnit:
        """Work out a unit that is in neither army, and refuse one that breaks the rules."""
        unit = Unit.of(unit)
        refuse(army_checks.unit_gaps(self, "to be built", unit))
        refuse(army_checks.unit_faults(self, "to be built", unit))
        return build(self, unit)

    def validate(self) -> Validation:  # type: ignore[override]
        """Name each fault in the board, the armies and their budgets."""
        return self._validation

    @cached_property
    def _validation(self) -> Validation:
        problems = (*board_checks.board_faults(self.board), *self._army_faults())
        sides = zip(self.army_names, self.forces, strict=True)
        forces = {title: list(force.units.values()) for title, force in sides}
        problems += tuple(board_checks.deployment_faults(self.board, forces))
        warnings = (*board_checks.board_doubts(self.board), *doubts.army_doubts(self, self.units))
        warnings += tuple(board_checks.walled_in(self.board, forces))
        return _Check(problems, warnings, tuple(symmetry.symmetries(self.board)))

    # Changed copies.

    def painted(self, terrain: Mapping[Any, str]) -> Self:
        return self.replace(board=self.board.painted(terrain))

    def with_army(self, seat: int, army: Army | Mapping[str, Any]) -> Self:
        return self.replace(armies=[army if n == seat else self.armies[n] for n in (0, 1)])

    def with_figure(self, path: str | Iterable[str], value: Any) -> Self:
        """Change one value in the catalogue, such as "equipment.rifle.weapon.range"."""
        steps = path.split(".") if isinstance(path, str) else as_list(path)
        if len(steps) < 3:
            raise InputError(f"A figure is named like 'types.lancers.cost.mp', not {quoted(path)}.")
        part = one_of("part of the catalogue", steps[0], PARTS)
        entries = getattr(self, part)
        if (name := steps[1]) not in entries:
            name = one_of(part.removesuffix("s"), name, entries)
        entry = within = entries[name].to_dict()
        for step in steps[2:-1]:
            if not isinstance(within := within.setdefault(step, {}), dict):
                raise InputError(f"{quoted(step)} is one figure, so give its whole value.")
        within[steps[-1]] = value
        return self.replace(**{part: {**entries, name: entry}})

    def __repr__(self) -> str:
        name = f" {quoted(self.name)}" if self.name else ""
        sizes = " against ".join(str(len(army.units)) for army in self.armies)
        return f"<Scenario{name}: {len(self.board.terrain):,} hexes, {sizes} units>"

    __str__ = __repr__


def refuse(problems: Iterable[Problem]) -> None:
    """Raise an error that names the problems, if there are any."""
    if found := list(itertools.islice(problems, _MOST_NAMED + 1)):
        more = " There are more faults." if len(found) > _MOST_NAMED else ""
        raise InputError(" ".join(map(str, found[:_MOST_NAMED])) + more)
