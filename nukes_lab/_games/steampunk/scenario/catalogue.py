"""What armies are built from: equipment, models and types of unit."""

import itertools
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from nukes_lab._core.errors import InputError
from nukes_lab._core.fields import NOTHING, Whole, word
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario import limits
from nukes_lab._games.steampunk.scenario.fields import (
    FROZEN,
    BySector,
    Effects,
    Figure,
    GunneryLists,
    Items,
    Markers,
    Movement,
    MovementLists,
    Name,
    Piece,
    Piercing,
    Roll,
    Text,
    Traits,
    TraitText,
    at_most,
    keyed,
)
from nukes_lab._games.steampunk.scenario.words import plain, read_effect

CURRENCIES = {"ip": "industry", "mp": "manpower", "cp": "craft", "xp": "experience"}
SIZES = ("small", "medium", "large", "huge")
SCOPES = ("model", "all", "unit")

_Amount = Annotated[Whole, Field(ge=-limits.MOST_COST, le=limits.MOST_COST)]


class Cost(Piece):
    """A cost or a budget, in industry, manpower, craft and experience."""

    model_config = ConfigDict(title="cost")

    ip: _Amount = 0
    mp: _Amount = 0
    cp: _Amount = 0
    xp: _Amount = 0

    @property
    def parts(self) -> dict[str, int]:
        return {"ip": self.ip, "mp": self.mp, "cp": self.cp, "xp": self.xp}

    @property
    def points(self) -> int:
        return 3 * self.ip + self.mp + self.cp + self.xp

    def __add__(self, other: "Cost") -> "Cost":
        # A sum may pass the limit of one price.
        sums: dict[str, Any] = {key: n + other.parts[key] for key, n in self.parts.items()}
        return Cost.model_construct(**sums)

    def __sub__(self, other: "Cost") -> "Cost":
        owed: dict[str, Any] = {key: -amount for key, amount in other.parts.items()}
        return self + Cost.model_construct(**owed)

    def over(self, budget: "Cost") -> dict[str, int]:
        """Give the amount by which each currency exceeds the budget, for those that do."""
        return {k: n - budget.parts[k] for k, n in self.parts.items() if n > budget.parts[k]}

    def __str__(self) -> str:
        return ", ".join(f"{n} {key}" for key, n in self.parts.items() if n) or "nothing"


FREE = Cost()


def _none_is_none(given: Any) -> Any:
    return None if isinstance(given, str) and given.strip().lower() in ("", "none") else given


class Weapon(Piece):
    model_config = ConfigDict(title="weapon")

    range: Figure
    arcs: BySector = (1, 1, 1, 1)
    fixed: bool = False
    area: Figure = 0
    ap: Piercing = 0
    damage: Annotated[Roll | None, BeforeValidator(_none_is_none)] = None
    effects: Effects = ()
    leaves: Markers = ()


class Assault(Piece):
    """The keys that a model or an item gives. The others are None."""

    model_config = ConfigDict(title="assault")

    dice: BySector | None = None
    on: Figure | None = None
    deflect: BySector | None = None
    deflect_on: Figure | None = None
    ap: Piercing | None = None
    damage: Roll | None = None
    effects: Effects | None = None


UNCHANGED = Assault()


class Equipment(Piece):
    model_config = ConfigDict(title="equipment")

    scope: Annotated[str, word("scope", SCOPES)] = "model"
    hands: Annotated[Whole, Field(ge=0, le=2)] = 0
    needs: TraitText | None = None
    cost: Cost = FREE
    weapon: Weapon | None = None
    assault: Assault = UNCHANGED
    traits: Traits = ()
    movement: MovementLists = NOTHING
    gunnery: GunneryLists = NOTHING


class Model(Piece):
    model_config = ConfigDict(title="model")

    replaces: Name | None = None
    cost: Cost = FREE
    equipment: Items = ()
    assault: Assault = UNCHANGED
    traits: Traits = ()


class Note(Piece):
    """Something that an import did not carry over exactly."""

    key: Text
    text: Text = ""
    instead: Text = ""

    def __str__(self) -> str:
        return f"{self.key}{f' ({self.text})' if self.text else ''}: {self.instead}"


def _a_row(given: Any) -> Any:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise InputError(f'A row is a total and effects, as [4, ["kill"]], not {quoted(given)}.')
    return given


def _rising(rows: tuple[tuple[int, Any], ...]) -> Any:
    for (before, _), (after, _) in itertools.pairwise(rows):
        if after <= before:
            raise InputError(f"The rows must rise, but {after} comes after {before}.")
    return rows


_Total = Annotated[Whole, Field(ge=-limits.MOST_FIGURE, le=limits.MOST_FIGURE)]
Table = Annotated[
    tuple[Annotated[tuple[_Total, Effects], BeforeValidator(_a_row)], ...],
    at_most(limits.MOST_ROWS, "rows"),
    AfterValidator(_rising),
]


def _table_name(given: object) -> str:
    return plain("A table's name", given).replace(" ", "_")


class UnitType(Piece):
    model_config = ConfigDict(title="type")

    models: Annotated[tuple[Name, ...], at_most(limits.MOST_MODELS, "models")]
    size: Annotated[str, word("size", SIZES)] = "medium"
    cost: Cost = FREE
    armour: BySector = (0, 0, 0, 0)
    magazine: Figure = 1
    traits: Traits = ()
    movement: MovementLists
    gunnery: GunneryLists = NOTHING
    shaken: Movement | None = None
    tables: Annotated[Mapping[str, Table], keyed(_table_name, limits.MOST_TABLES, "tables"), FROZEN]
    notes: tuple[Note, ...] = ()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.models:
            raise InputError("It has no models.")
        if not any(self.movement.values()):
            raise InputError("It has no movement order: give it at least '-+-+-' at one speed.")
        if "regular" not in self.tables:
            raise InputError("It has no 'regular' table.")
        for name, rows in self.tables.items():
            for effect in (effect for _, effects in rows for effect in effects):
                rolled = read_effect(effect).table
                if rolled and name != "regular":
                    raise InputError(
                        f"The table {quoted(name)} holds {effect!r}, but only 'regular' may roll "
                        "on another table."
                    )
                if rolled == "regular":
                    raise InputError(f"The table 'regular' holds {effect!r}, a roll on itself.")
        return self
