"""Results as their counts alone, which are small enough to keep in an autosave."""

import base64
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.results import TALLIED, Results, study_of, tally_of
from nukes_lab._simulation.stores import Store
from nukes_lab._simulation.study import Study

_MOST_BYTES = 50_000_000
# Looking for games to watch plays no more than this many again.
_REPLAYED = 600


@dataclass(frozen=True)
class _Replayed(Store):
    """Holds no game, and plays each again when it is asked for."""

    study: Study
    played: int

    def count(self, below: int) -> int:
        return min(self.played, below)

    def frames(self, wanted: range) -> Iterator[pd.DataFrame]:
        stop = self.count(wanted.stop)
        for start in range(wanted.start, stop, _REPLAYED):
            rows = self.study.play(start, min(_REPLAYED, stop - start))
            yield self.study.as_frame(rows, start)

    def sample_size(self, wanted: int) -> int:
        return min(wanted, _REPLAYED)


class _Lost(_Replayed):
    """Its players were not kept, so its games cannot be played again."""

    def frames(self, wanted: range) -> Iterator[pd.DataFrame]:
        raise InputError("Only the counts of these games were saved: simulate again to see them.")


def _columns(setup: ResolvedSetup) -> list[str]:
    return [name for name in (*TALLIED, "games") if name != "taken" or setup.has_pie]


def to_document(results: Results) -> dict[str, Any]:
    """Write the counts of games between players that their names bring back."""
    tally = tally_of(results)
    endings = tally["ending"].astype("category").cat
    columns = (
        tally.assign(ending=endings.codes)[_columns(study_of(results).setup)].to_numpy("<i4").T
    )
    return {
        "policies": [player.name for player in results.policies],
        "seed": results.seed,
        "first": results.first,
        "requested": results.requested,
        "distinct": results.distinct_games,
        "rules_version": results._behaviour,
        "endings": list(endings.categories),
        "tally": base64.b64encode(zlib.compress(columns.tobytes())).decode(),
    }


def has_games(results: Results) -> bool:
    return not isinstance(results._store, _Lost)


def from_document(
    document: Mapping[str, Any],
    setup: ResolvedSetup,
    players: Mapping[str, PolicyLike],
    replays: bool = True,
) -> Results:
    """Make results that give their figures from the counts. `players` are known by name.

    `replays` is False where they only stand in for those who played.
    """
    seated = [players.get(name, name) for name in document["policies"]]
    study = Study.checked(setup, seated, document["seed"], document["first"])
    unpacker, damaged = zlib.decompressobj(), InputError("The counts of its games are damaged.")
    try:
        data = unpacker.decompress(base64.b64decode(document["tally"]), _MOST_BYTES)
    except zlib.error:
        raise damaged from None
    if not unpacker.eof or not data:
        raise damaged
    names = _columns(setup)
    columns = np.frombuffer(data, "<i4").astype(np.int64).reshape(len(names), -1)
    tally = pd.DataFrame(dict(zip(names, columns, strict=True)))
    tally = tally.reindex(columns=[*TALLIED, "games"], fill_value=0)
    if not tally["taken"].isin((0, 1)).all():
        raise damaged
    seats_named = tally[["first", "winner"]].max(axis=None) + 1
    if tally["net_index"].max() >= study.batch.nets or seats_named > setup.seats:
        raise damaged
    endings = document.get("endings", setup.endings)
    tally["ending"] = pd.Categorical.from_codes(tally["ending"], endings)
    games = int(tally["games"].sum())
    results = Results(
        study,
        (_Replayed if replays else _Lost)(study, games),
        whole_number("The planned games", document["requested"], games),
        whole_number("The rules' version", document["rules_version"], 1),
    )
    results._tally = tally
    results.distinct_games = whole_number("The distinct games", document["distinct"], 1, games)
    return results
