"""What a file holds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nukes_lab._core.fields import NOTHING
from nukes_lab._games.risk_legacy.board.board import Board


class MapFile(NamedTuple):
    """`options` may have `seats`, `players`, `campaign` and the names of rules."""

    board: Board
    name: str = ""
    notes: str = ""
    credit: str = ""
    options: Mapping[str, Any] = NOTHING


class Reading(NamedTuple):
    """`notices` say what was dropped, or is probably not meant."""

    map: MapFile
    notices: tuple[str, ...] = ()
