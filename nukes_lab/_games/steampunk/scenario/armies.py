"""Army lists, as their owners write them."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, model_validator

from nukes_lab._core.errors import InputError
from nukes_lab._core.fields import NOTHING
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.fields import (
    FROZEN,
    Items,
    Name,
    Piece,
    as_name,
    at_most,
    keyed,
)
from nukes_lab._games.steampunk.scenario.limits import MOST_MODELS, MOST_UNITS
from nukes_lab._games.steampunk.scenario.words import plain

# By seniority. Any other nation comes after them.
NATIONS = ("spartan", "dark_elf", "ork", "dwarf", "elf")


def as_id(given: object) -> str:
    if " " in (name := as_name(given)):
        raise InputError(f"A unit's id has no spaces, unlike {quoted(name)}.")
    return name


def _as_nation(given: object) -> str:
    if isinstance(given, str) and not given.strip():
        return ""
    nation = plain("A nation", given)
    return "dark_elf" if nation in ("dark elf", "dark-elf") else nation


class Member(Piece):
    """One model of a unit, with the upgrades that it alone has."""

    model: Name
    upgrades: Items = ()

    @model_validator(mode="before")
    @classmethod
    def _by_name_alone(cls, given: Any) -> Any:
        return {"model": given} if isinstance(given, str) else given


class Unit(Piece):
    """With no `models`, it has its type's."""

    model_config = ConfigDict(title="unit")

    type: Name
    upgrades: Items = ()
    models: Annotated[tuple[Member, ...], at_most(MOST_MODELS, "models")] = ()


class Army(Piece):
    """With no `budget`, it may cost anything."""

    model_config = ConfigDict(title="army")

    nation: Annotated[str, BeforeValidator(_as_nation)] = ""
    budget: Cost | None = None
    units: Annotated[Mapping[str, Unit], keyed(as_id, MOST_UNITS, "units"), FROZEN]

    @property
    def seniority(self) -> int:
        """Lower is more senior."""
        return NATIONS.index(self.nation) if self.nation in NATIONS else len(NATIONS)


NO_ARMY = Army(units=NOTHING)
