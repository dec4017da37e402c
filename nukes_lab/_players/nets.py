"""Value nets, what they were trained on, and their files."""

import functools
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._core.documents import checked_version, parse_json, stamp
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike, decoded, shipped
from nukes_lab._core.wording import counted, one_line
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.edition import Edition, edition_named
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.kernel.net import HEADS, HIDDEN, PARTS, net_dtype

VERSION = 1
_MOST_BYTES = 20_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Net:
    """A value net for `learned` and `expert`. Get one from `train` or `load_net`.

    `training` says how it was made: its seed, its games, and the board if it was tuned to one.
    """

    _rows: NDArray[np.int16]
    _head: NDArray[np.int16]
    training: Mapping[str, Any]
    edition: str = DEFAULT_EDITION

    @functools.cached_property
    def digest(self) -> str:
        """A name for exactly these weights."""
        weights = self._rows.astype("<i2").tobytes() + self._head.astype("<i2").tobytes()
        return hashlib.sha256(weights).hexdigest()[:16]

    def save(self, path: PathLike) -> Path:
        """Write it as a .npz file of plain arrays."""
        about = {**stamp("net", VERSION), "edition": self.edition, "training": self.training}
        about["features"] = players_of(self.edition).features_version
        text = np.frombuffer(json.dumps(about).encode(), np.uint8)
        return write_arrays(path, {"about": text, "rows": self._rows, "head": self._head})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Net) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        games, tuned = counted(self.training["games"], "game"), self.training.get("layout")
        return f"<Net {self.digest}: {games} on {'one board' if tuned else 'varied boards'}>"


def load_net(path: PathLike) -> Net:
    """Open a net that `train` or `Net.save` wrote."""
    about, rows, head = read_arrays(path, ("about", "rows", "head"), "a Nukes Lab net", _MOST_BYTES)
    try:
        document = parse_json(decoded(about.tobytes()))
        checked_version(document, "net", VERSION)
        edition = edition_named(document.get("edition"))
        known = players_of(edition.name)
        shapes = [(PARTS, n, HIDDEN) for n in (known.general_features, known.all_features)]
        fits = rows.shape in shapes and head.shape == (PARTS, HEADS, HIDDEN)
        if (
            not fits
            or {rows.dtype, head.dtype} != {np.dtype("<i2")}
            or document.get("features") != known.features_version
        ):
            raise InputError("Its weights do not fit this release's features.")
        training = document.get("training")
        if not isinstance(training, dict) or not isinstance(training.get("games"), int):
            raise InputError("It does not say how it was trained.")
    except InputError as error:
        raise InputError(f"{one_line(str(path))}: {error}") from None
    return Net(rows, head, training, edition.name)


@functools.cache
def shipped_nets(edition: str) -> tuple[Net, ...]:
    return tuple(map(load_net, sorted(shipped("nets").glob(f"{edition}/*.npz"))))


@functools.lru_cache(maxsize=8)
def net_records(nets: tuple[Net, ...], edition: Edition) -> Any:
    records = np.zeros(len(nets), net_dtype(players_of(edition.name).all_features))
    for number, net in enumerate(nets):
        records["rows"][number, :, : net._rows.shape[1]] = net._rows
        records["head"][number] = net._head
        records["local"][number] = net._rows.shape[1] > players_of(edition.name).general_features
    return records.view(np.recarray)
