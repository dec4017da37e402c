"""The scenario editor's work, with the steps that Undo and Redo lead to."""

import functools
import json
from dataclasses import dataclass

from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.scenario.catalogue import Equipment, Model, UnitType
from nukes_lab._games.steampunk.scenario.fields import Piece
from nukes_lab._games.steampunk.scenario.scenario import PARTS
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._widgets.history import Document, History

_KINDS: dict[str, type[Piece]] = {"equipment": Equipment, "models": Model, "types": UnitType}


@dataclass(frozen=True)
class Step:
    setup: SteampunkSetup

    @functools.cached_property
    def document(self) -> Document:
        """Each entry of the catalogue has a key of its own, so that a step stores little."""
        document = scenario_json.to_document(self.setup.scenario)
        for part in PARTS:
            document |= {f"{part}/{name}": entry for name, entry in document.pop(part).items()}
        return document


@functools.lru_cache(maxsize=1024)
def _piece(part: str, text: str) -> Piece:
    """Most entries are the same in every step, and so are read once."""
    return _KINDS[part].of(json.loads(text))


class Steps(History[Step]):
    @staticmethod
    def document(step: Step) -> Document:
        return step.document

    @staticmethod
    def step(document: Document) -> Step:
        whole: Document = {part: {} for part in PARTS}
        for key, value in document.items():
            part, slash, name = key.partition("/")
            if not slash:
                whole[key] = value
            elif value is not None:
                whole[part][name] = _piece(part, json.dumps(value))
        return Step(SteampunkSetup(scenario_json.from_document(whole)))
