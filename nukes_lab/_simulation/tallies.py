"""Results as their counts alone, which are small enough to keep in an autosave."""

import base64
import functools
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.study import Study

_COLUMNS = ("cast", "first", "winner", "ending", "turns", "games")
_MOST_BYTES = 50_000_000
# Looking for games to watch plays no more than this many again.
_REPLAYED = 600


class Tallied(Results):
    """Gives its figures from the counts, and plays a game again only when it is asked for."""

    def __init__(
        self, study: Study, tally: pd.DataFrame, distinct: int, requested: int, rules_version: int
    ) -> None:
        super().__init__(study, study.no_games(), requested, rules_version)
        self._tally, self.distinct_games = tally, distinct
        self._played = int(tally["games"].sum())

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        return pd.concat(self._chunks(), ignore_index=True)

    def __len__(self) -> int:
        return self._played

    def _chunks(self, wanted: range | None = None) -> Iterator[pd.DataFrame]:
        wanted = range(len(self)) if wanted is None else wanted
        stop = min(wanted.stop, len(self))
        for start in range(wanted.start, stop, _REPLAYED):
            yield self._study.as_frame(self._study.play(start, min(_REPLAYED, stop - start)), start)

    def _head(self, games: int) -> pd.DataFrame:
        return self._first_games.head(games)

    @functools.cached_property
    def _first_games(self) -> pd.DataFrame:
        return next(self._chunks())


def to_document(results: Results) -> dict[str, Any]:
    """The counts of games between shipped players, which their names bring back."""
    tally = results._tally.assign(ending=results._tally["ending"].cat.codes)
    columns = tally[list(_COLUMNS)].to_numpy("<i4").T
    return {
        "policies": [player.name for player in results.policies],
        "seed": results.seed,
        "first": results.first,
        "requested": results.requested,
        "distinct": results.distinct_games,
        "rules_version": results._rules_version,
        "tally": base64.b64encode(zlib.compress(columns.tobytes())).decode(),
    }


def from_document(document: Mapping[str, Any], layout: Layout, rules: Rules) -> Results:
    study = Study.checked(layout, rules, document["policies"], document["seed"], document["first"])
    unpacker, damaged = zlib.decompressobj(), InputError("The counts of its games are damaged.")
    try:
        data = unpacker.decompress(base64.b64decode(document["tally"]), _MOST_BYTES)
    except zlib.error:
        raise damaged from None
    if not unpacker.eof or not data:
        raise damaged
    columns = np.frombuffer(data, "<i4").astype(np.int64).reshape(len(_COLUMNS), -1)
    tally = pd.DataFrame(dict(zip(_COLUMNS, columns, strict=True)))
    seats_named = tally[["first", "winner"]].max(axis=None) + 1
    if tally["cast"].max() >= study.table.casts or seats_named > layout.seats:
        raise damaged
    endings = list(edition_named(layout.edition).endings)
    tally["ending"] = pd.Categorical.from_codes(tally["ending"], endings)
    games = int(tally["games"].sum())
    return Tallied(
        study,
        tally,
        whole_number("The distinct games", document["distinct"], 1, games),
        whole_number("The planned games", document["requested"], games),
        whole_number("The rules' version", document["rules_version"], 1),
    )
