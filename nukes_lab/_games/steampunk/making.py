"""New scenarios: with generated terrain, or with the armies of the game's authors."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.wording import counted, one_line
from nukes_lab._games.steampunk.formats.authors.files import Library, as_source
from nukes_lab._games.steampunk.formats.authors.importing import OTHER_RULES, Line, imported
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.scenario.generation import DENSITY, METHODS, with_new_terrain
from nukes_lab._games.steampunk.setup import SteampunkSetup

if TYPE_CHECKING:
    import pandas as pd


def generate(
    method: str = "mirror",
    *,
    seed: int,
    scenario: Any = "steampunk-mirror",
    rows: int | None = None,
    columns: int | None = None,
    density: float = DENSITY,
    locked: Mapping[Any, str] | None = None,
) -> SteampunkSetup:
    """Give a scenario's armies new terrain, by "mirror", "half-turn" or "random".

    The first two are the same for both seats. The board keeps its outline, unless `rows` or
    `columns` is given or the outline lacks that symmetry. `density` is the share of a home that is
    not clear. `locked` maps hexes to the terrain that they must have.
    """
    method, old = one_of("method", method, METHODS), steampunk_setup(scenario).scenario
    made = with_new_terrain(
        old, method, seed, rows=rows, columns=columns, density=density, locked=locked
    )
    # Its old name and notes may speak of the terrain, but an import's notes still hold.
    notes = old.notes if any(unit.notes for unit in old.units.values()) else ""
    name = f"{' against '.join(old.army_names)}, {method} terrain {seed}"
    return SteampunkSetup(made.replace(name=name, notes=notes))


@dataclass(frozen=True, repr=False)
class ImportedArmies:
    """`setup` is the scenario. `notes` has a row for all that was not carried over exactly."""

    setup: SteampunkSetup
    _lines: Sequence[Line]

    @cached_property
    def notes(self) -> "pd.DataFrame":
        """The seat, the unit's id and name, the key, the file's own `text`, and `instead`."""
        import pandas as pd

        return pd.DataFrame(self._lines, columns=list(Line._fields))

    @property
    def _summary(self) -> list[str]:
        scenario, said = self.setup.scenario, []
        for seat, army in enumerate(scenario.armies):
            noted = sum(bool(scenario.units[name].notes) for name in army.units)
            said.append(
                f"{scenario.army_names[seat]}: {counted(len(army.units), 'unit')} for "
                f"{scenario.cost(seat)}; {noted or 'none'} not carried over exactly."
            )
            said += [line.instead for line in self._lines if line.seat == seat and not line.unit]
        return [*said, *filter(None, [scenario.validate().notice]), OTHER_RULES]

    def __repr__(self) -> str:
        listing = f"`.notes` lists {counted(len(self._lines), 'difference')}."
        return "\n".join([*self._summary, listing])

    def __str__(self) -> str:
        """Give every note, and those of units that are alike only once."""
        by_unit: dict[tuple[str, str], list[str]] = {}
        for line in self._lines:
            if line.unit:
                words = f"  {line.key}{f' = {line.text}' * bool(line.text)}\n    {line.instead}"
                by_unit.setdefault((line.unit, line.name), []).append(words)
        alike: dict[tuple[str, str], list[str]] = {}
        for (unit, name), notes in by_unit.items():
            alike.setdefault((name, "\n".join(notes)), []).append(unit)
        listing = (f"{', '.join(ids)}: {one_line(n)}\n{notes}" for (n, notes), ids in alike.items())
        return "\n".join([*listing, *self._summary])


def import_armies(
    armies: Any, races: Any = None, *, board: Any = None, seed: int = 0
) -> ImportedArmies:
    """Read two armies from the files of Steampunk Fantasy's authors, which you supply.

    Each is an army list (JSON), or a race's catalogue (TOML), whose units are then taken bare. One
    alone fights itself. `races` is the folder of catalogues, or the catalogues themselves; by
    default it is looked for near the lists. `board` is a scenario whose board and options to use.
    Without it the terrain is mirrored, from `seed`, and as wide as the armies need.
    """
    is_one = isinstance(armies, str | bytes | os.PathLike) or not isinstance(armies, Iterable)
    sources = list(map(as_source, [armies] if is_one else armies))
    if len(sources) not in (1, 2):
        raise InputError(f"A battle has two armies, not {len(sources)}.")
    onto = None if board is None else steampunk_setup(board).scenario
    lists = list(map(Library(races).army, sources))
    scenario, lines = imported([lists[0], lists[-1]], onto, checked_seed(seed))
    return ImportedArmies(SteampunkSetup(scenario), tuple(lines))
