"""Finding and reading the authors' files: a catalogue for each race, and army lists."""

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nukes_lab._core.documents import parse_json
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES, as_path, read_bytes
from nukes_lab._core.sources import plain_text
from nukes_lab._core.wording import folded, listed, one_line, quoted
from nukes_lab._games.steampunk.formats.authors.damage_tables import table_name
from nukes_lab._games.steampunk.formats.authors.entries import Entry, words_of
from nukes_lab._games.steampunk.formats.authors.figures import TYPED_TABLES
from nukes_lab._games.steampunk.scenario.limits import MOST_UNITS

_PARTS = ("races", "units", "models", "equipment")
# These words name a condition, so a roll of that name is not one on a table.
_NOT_TABLES = (
    "",
    "regular",
    "poison",
    "bleed",
    "wound",
    "kill",
    "destroy",
    "shaken",
    "burn",
    "acid",
)


def race_key(name: object) -> str:
    return "".join(letter for letter in folded(str(name)) if letter.isalnum())


@dataclass(frozen=True)
class Catalogue:
    file: str
    races: Entry
    units: Entry
    models: Entry
    equipment: Entry

    @cached_property
    def tables(self) -> tuple[str, ...]:
        """The kinds of typed damage."""
        units = (unit for unit in self.units.values.values() if isinstance(unit, dict))
        given = (Entry(unit, "").get("damage_tables") for unit in units)
        names = (table_name(key) for one in given if isinstance(one, dict) for key in one)
        return tuple(n for n in dict.fromkeys([*TYPED_TABLES, *names]) if n not in _NOT_TABLES)

    def race(self, name: object) -> str | None:
        """Give its key for a race."""
        for key, about in self.races.values.items():
            names = [key, about.get("name", key) if isinstance(about, dict) else key]
            if race_key(name) in map(race_key, names):
                return key
        return None


@dataclass(frozen=True)
class ArmyList:
    file: str
    race: str
    nick: str
    units: list[Any]
    catalogue: Catalogue


@dataclass(frozen=True)
class Upload:
    """A file that is not on this computer's disk."""

    name: str
    content: bytes


def _text(source: Path | Upload) -> str:
    content = source.content if isinstance(source, Upload) else read_bytes(source)
    if len(content) > MOST_BYTES:
        raise InputError(
            f"{_name(source)} is over {MOST_BYTES // 10**6} MB, far more than any army."
        )
    return plain_text(content)


def _name(source: Path | Upload) -> str:
    return one_line(source.name if isinstance(source, Upload) else str(source))


def is_catalogue(source: Path | Upload) -> bool:
    """Tell the two forms apart by content: JSON opens with a brace, which TOML cannot."""
    lines = (line.strip() for line in _text(source).splitlines())
    first = next((line for line in lines if line and not line.startswith(("#", "//"))), "")
    return not first.startswith("{") and not source.name.lower().endswith(".json")


def read_catalogue(source: Path | Upload) -> Catalogue:
    name = _name(source)
    try:
        top = Entry(tomllib.loads(_text(source)), "")
    except InputError:
        raise
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a catalogue.") from None
    except ValueError as error:
        raise InputError(f"{name} is not TOML that can be read: {one_line(str(error))}.") from None
    if missing := [part for part in _PARTS if not isinstance(top.get(part), dict)]:
        raise InputError(
            f"{name} has no {listed(missing, 'or')}, so it is not a catalogue that can be read: "
            "take one from the authors' v3 folder, such as v3/races/elf.toml."
        )
    return Catalogue(name, *(Entry(top.get(part), part) for part in _PARTS))


def as_source(given: object) -> Path | Upload:
    if isinstance(given, Upload):
        return given
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"An army or a catalogue is given as a file's path, not {quoted(given)}.")
    return as_path(given)


class Library:
    """The catalogues that may be drawn on. `races` is a folder, a file, several, or None."""

    def __init__(self, races: Any) -> None:
        is_one = isinstance(races, str | os.PathLike | Upload) or not isinstance(races, Iterable)
        self._given = [] if races is None else list(map(as_source, [races] if is_one else races))
        self._read: dict[Path | Upload, Catalogue] = {}
        for source in self._given:
            if isinstance(source, Path) and not os.path.exists(source):  # noqa: PTH110
                raise InputError(f"There is no folder or catalogue called {_name(source)}.")

    def army(self, source: Path | Upload) -> ArmyList:
        """Read an army list, or take every unit of a catalogue bare."""
        name = _name(source)
        if is_catalogue(source):
            catalogue = self._catalogue(source)
            race = next(iter(catalogue.races.values), Path(source.name).stem)
            units: Any = [{"name": key} for key in catalogue.units.values]
            army = ArmyList(name, race, "", units, catalogue)
        else:
            army = self._listed(source)
        if not army.units or len(army.units) > MOST_UNITS:
            raise InputError(
                f"{name} has {len(army.units):,} units, and an army has from 1 to {MOST_UNITS}."
            )
        return army

    def _listed(self, source: Path | Upload) -> ArmyList:
        name, text = _name(source), _text(source)
        if not text.strip():
            raise InputError(f"{name} is empty.")
        try:
            top = Entry(parse_json(text), "An army list")
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        race, units = top.get("race"), top.get("units")
        if not isinstance(race, str) or not race_key(race) or not isinstance(units, list):
            raise InputError(
                f"{name} is not an army list, which has a 'race' and a list of 'units': take one "
                "from the authors' v3 folder, under v3/armies."
            )
        catalogue = self._catalogue_of(race, source)
        nick = one_line(words_of(top.get("nick") or ""))
        return ArmyList(name, catalogue.race(race) or race, nick, units, catalogue)

    def _catalogue(self, source: Path | Upload) -> Catalogue:
        if source not in self._read:
            self._read[source] = read_catalogue(source)
        return self._read[source]

    def _candidates(self, army: Path | Upload) -> list[Path | Upload]:
        places = self._given
        if not places and isinstance(army, Path):
            # The authors keep `races` beside `armies`.
            above = (folder / "races" for folder in list(army.absolute().parents)[:4])
            places = [army.parent, *filter(Path.is_dir, above)]
        files: list[Path | Upload] = []
        for place in places:
            if isinstance(place, Upload) or not place.is_dir():
                files.append(place)
                continue
            for folder in (place / "v3" / "races", place / "races", place):
                files += sorted(folder.glob("*.[tT][oO][mM][lL]"))
        return files

    def _catalogue_of(self, race: str, army: Path | Upload) -> Catalogue:
        files = self._candidates(army)
        for file in files:
            if race_key(Path(file.name).stem) == race_key(race):
                return self._catalogue(file)
        refusals = []
        for file in files:
            try:
                if self._catalogue(file).race(race):
                    return self._catalogue(file)
            except InputError as error:
                refusals.append(error)
        if refusals and len(refusals) == len(files) and self._given:
            raise refusals[0]
        where = listed(map(_name, self._given), "or") or "a folder 'races' near it"
        raise InputError(
            f"{_name(army)} is an army of {quoted(race)}, whose catalogue is not in {where}: give "
            "the authors' v3/races folder as the races."
        )
