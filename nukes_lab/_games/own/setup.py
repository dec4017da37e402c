"""A user's `Setup`, with a default for all that it leaves out."""

import dataclasses
import functools
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nukes_lab._core.batch import ROTATE, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.lists import as_list
from nukes_lab._core.options import Option, as_typed, declared_options
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.setup import Setup
from nukes_lab._core.snapshots import key_of, snapshot
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._simulation.faults import located
from nukes_lab._simulation.python_setup import PythonSetup

MOST_SEATS = 100


class OwnSetup(PythonSetup):
    def __init__(self, given: Setup, name: str | None = None) -> None:
        kind, own_name = type(given).__name__, getattr(given, "name", None)
        self._given, self._name = given, name or (own_name if isinstance(own_name, str) else kind)
        if not hasattr(given, "seats"):
            raise InputError(f"{kind} must say how many seats it has, as with seats = 2.")
        if type(given).start is Setup.start:
            raise InputError(f"{kind} needs a method start(self, first) that gives a game.")
        if not dataclasses.is_dataclass(given) and any(
            isinstance(value, dataclasses.Field) for value in vars(type(given)).values()
        ):
            raise InputError(f"{kind} has options, so it needs @dataclass(frozen=True) above it.")
        self._seats = whole_number(f"{kind}.seats", given.seats, 1, MOST_SEATS)

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def name(self) -> str:
        return self._name

    @property
    def given(self) -> Setup:
        return self._given

    def start(self, first: int | None) -> Any:
        return self._given.start(first or 0)

    def supplied(self, name: str) -> Any:
        """Give one of the optional parts of a Setup, or None. A field of that name is not one."""
        return None if name in self.options else getattr(self._given, name, None)

    @functools.cached_property
    def options(self) -> Mapping[str, Any]:
        return {field.name: getattr(self._given, field.name) for field in self._fields}

    @property
    def changed(self) -> Mapping[str, Any]:
        defaults = {field.name: field.default for field in self._fields}
        return {
            name: value
            for name, value in self.options.items()
            if _is_plain(value) and value != defaults[name]
        }

    @property
    def declared(self) -> Mapping[str, Option]:
        return declared_options(self._given)

    @property
    def _fields(self) -> list[dataclasses.Field[Any]]:
        given: Any = self._given
        return (
            [f for f in dataclasses.fields(given) if f.init]
            if dataclasses.is_dataclass(given)
            else []
        )

    def with_rules(self, *rules: Any, edition: str | None = None) -> "OwnSetup":
        if edition is not None:
            raise InputError(f"{self.name} has no editions: leave `edition` out.")
        changes = {}
        for options in filter(None, rules):
            if not isinstance(options, Mapping):
                raise InputError(
                    f"Rules must map names to values, which {quoted(options)} does not."
                )
            if not self.options:
                raise InputError(f"{self.name} has no options to set.")
            for key, value in options.items():
                name = one_of("option", key, self.options)
                changes[name] = self._checked(name, value)
        if not changes:
            return self
        given: Any = self._given
        try:
            return OwnSetup(dataclasses.replace(given, **changes))
        except (ValueError, AssertionError) as error:
            raise InputError(
                f"{self.name} refuses these options: {one_line(str(error))}"
            ) from error

    def _checked(self, name: str, value: object) -> Any:
        if name in self.declared:
            return self.declared[name].checked(name, value)
        return as_typed(name, value, self.options[name]) if isinstance(value, str | list) else value

    def renamed(self, name: str) -> "OwnSetup":
        return OwnSetup(self._given, name)

    def checked_first(self, first: First) -> First:
        return super().checked_first(first) if self._follows_first else None

    @property
    def usual_first(self) -> First:
        return ROTATE if self._follows_first else None

    @functools.cached_property
    def _follows_first(self) -> bool:
        """Whether `start` heeds its argument. If not, the game itself decides who starts."""
        openings = []
        for first in range(min(self.seats, 2)):
            try:
                openings.append(key_of(self.start(first)))
            except Exception as error:
                raise located(error, 0, first, first, []) from error
        return openings[0] != openings[-1]

    def levels(self, effort: Effort) -> Sequence[Player]:
        return self._own_players or super().levels(effort)

    def usual_player(self, tier: Tier) -> Player:
        own = self._own_players
        return own[-1] if own and tier >= Tier.JUDGING else super().usual_player(tier)

    @property
    def _own_players(self) -> list[Player]:
        players = self.supplied("players")
        players = players() if callable(players) else players
        return (
            []
            if players is None or isinstance(players, int)
            else [*map(self.player, as_list(players))]
        )

    def picture(self, game: Any) -> str:
        if not callable(draw := self.supplied("draw")):
            return super().picture(game)
        drawing = draw(game)
        if hasattr(drawing, "savefig"):
            figure, drawing = drawing, io.StringIO()
            figure.savefig(drawing, format="svg", bbox_inches="tight")
            drawing = drawing.getvalue()
        text = str(drawing)
        return text[text.index("<svg") :] if "<svg" in text else super().picture(text)

    def record(self, start: Any, actions: Iterable[Any], first: int | None) -> GameRecord:
        about = {"game": "own", "name": self.name, "options": self._stored_options}
        return GameRecord(start, actions, about | {"first": first or 0}, self)

    def to_document(self) -> dict[str, Any]:
        about = {"name": self.name, "seats": self.seats, "options": self._stored_options}
        more = {"changed": list(self.changed), "behaviour": self.trial.behaviour}
        return {"game": "own", "setup": about | more}

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return deciding(document)

    @property
    def _stored_options(self) -> dict[str, Any]:
        return {name: _listed(value) for name, value in self.options.items() if _is_plain(value)}

    @functools.cached_property
    def _key(self) -> Any:
        return type(self._given), snapshot(self.options or vars(self._given))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnSetup) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def deciding(document: Mapping[str, Any]) -> Mapping[str, Any]:
    """Name what differs in words that a designer knows. The game's name decides nothing."""
    about, rest = document.get("setup"), {k: v for k, v in document.items() if k != "setup"}
    if not isinstance(about, dict):
        return rest
    choice = {"choice of options": about.get("options")}
    return rest | choice | {"set of rules": (about.get("seats"), about.get("behaviour"))}


def _is_plain(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or type(value) in (int, float, str, bool)


def _listed(value: object) -> object:
    return [*map(_listed, value)] if isinstance(value, list | tuple) else value
