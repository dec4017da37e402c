"""The factions, missions and events of a board."""

from typing import Annotated, Any

from pydantic import AfterValidator

from nukes_lab._core.fields import NOTHING, Part, word
from nukes_lab._games.risk_legacy.board.components import EVENT_PLACES, MEASURES, PACKS, POWERS
from nukes_lab._games.risk_legacy.board.fields import ByName, Count, Name, Signed, in_order, without

Pack = Annotated[str, word("pack", PACKS)]
Power = Annotated[str, word("power", POWERS)]
Measure = Annotated[str, word("measure", MEASURES)]


class Goal(Part):
    """A faction's own mission."""

    measure: Measure
    at_least: Count

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class Mission(Goal):
    stars: Count = 1
    pack: Pack | None = None


class Event(Part):
    pack: Pack | None = None
    most: Measure | None = None
    faction: Name | None = None
    troops: Signed = 0
    where: Annotated[str, word("place", EVENT_PLACES)] = "all"
    stars: Count = 0
    missiles: Count = 0
    power: Power | None = None
    ban: Power | None = None

    def to_dict(self) -> dict[str, Any]:
        # The keys that were written stay, as a card is the user's own data.
        return self.model_dump(exclude_unset=True)


class Faction(Part):
    powers: Annotated[tuple[Power, ...], AfterValidator(in_order)] = ()
    choice: Annotated[tuple[Power, ...], AfterValidator(lambda c: tuple(dict.fromkeys(c)))] = ()
    starts: Annotated[ByName[Count], without(0)] = NOTHING
    # Games won, held on in, and fallen in.
    record: tuple[Count, Count, Count] = (0, 0, 0)
    pack: Pack | None = None
    mission: Goal | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "powers": list(self.powers),
            "choice": list(self.choice),
            "starts": dict(self.starts),
            "record": list(self.record),
            "pack": self.pack,
            "mission": self.mission and self.mission.to_dict(),
        }
