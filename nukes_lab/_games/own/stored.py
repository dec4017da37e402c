"""A user's game as its results remember it: enough for the figures, and none of its code."""

from collections.abc import Mapping
from typing import Any, NoReturn

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.wording import one_line
from nukes_lab._games.own.setup import MOST_SEATS, deciding
from nukes_lab._simulation.python_setup import PythonSetup


class StoredSetup(PythonSetup):
    def __init__(self, about: Mapping[str, Any]) -> None:
        self._about, self._name = about, one_line(str(about["name"]))
        self._seats = whole_number("seats", about["seats"], 1, MOST_SEATS)
        self._changed = {name: about["options"][name] for name in about["changed"]}

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def name(self) -> str:
        return self._name

    @property
    def notice(self) -> None:
        return None

    @property
    def options(self) -> Mapping[str, Any]:
        return self._about["options"]

    @property
    def changed(self) -> Mapping[str, Any]:
        return self._changed

    def insist_on_playable(self) -> NoReturn:
        raise InputError(
            f"The code of {self.name} is not stored with its games: "
            "pass it again in load_results(..., setup=...)."
        )

    def start(self, first: int | None) -> NoReturn:
        self.insist_on_playable()

    def with_rules(self, *rules: Any, edition: str | None = None) -> NoReturn:
        self.insist_on_playable()

    def renamed(self, name: str) -> "StoredSetup":
        return StoredSetup({**self._about, "name": name})

    def to_document(self) -> dict[str, Any]:
        return {"game": "own", "setup": dict(self._about)}

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return deciding(document)

    def __repr__(self) -> str:
        return f"<{self.name}, as stored>"
