"""Value nets, what they were trained on, and their files."""

import functools
import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._core.documents import checked_version, parse_json, stamp
from nukes_lab._core.entry import entry_with, roster_named
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike, decoded, shipped
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import NetShape, Policy
from nukes_lab._core.wording import counted, one_line, quoted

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
    edition: str = field(default_factory=lambda: entry_with(None)[1])

    @functools.cached_property
    def digest(self) -> str:
        """A name for exactly these weights."""
        weights = self._rows.astype("<i2").tobytes() + self._head.astype("<i2").tobytes()
        return hashlib.sha256(weights).hexdigest()[:16]

    def save(self, path: PathLike) -> Path:
        """Write it as a .npz file of plain arrays."""
        about = {**stamp("net", VERSION), "edition": self.edition, "training": self.training}
        about["features"] = shape_for(self.edition).version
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
    from nukes_lab._players.kernel.net import HEADS, HIDDEN, PARTS

    about, rows, head = read_arrays(path, ("about", "rows", "head"), "a Nukes Lab net", _MOST_BYTES)
    try:
        document = parse_json(decoded(about.tobytes()))
        checked_version(document, "net", VERSION)
        edition = entry_with(document.get("edition"))[1]
        known = shape_for(edition)
        shapes = [(PARTS, n, HIDDEN) for n in (known.general, known.local)]
        fits = rows.shape in shapes and head.shape == (PARTS, HEADS, HIDDEN)
        if (
            not fits
            or {rows.dtype, head.dtype} != {np.dtype("<i2")}
            or document.get("features") != known.version
        ):
            raise InputError("Its weights do not fit this release's features.")
        training = document.get("training")
        if not isinstance(training, dict) or not isinstance(training.get("games"), int):
            raise InputError("It does not say how it was trained.")
    except InputError as error:
        raise InputError(f"{one_line(str(path))}: {error}") from None
    return Net(rows, head, training, edition)


@functools.cache
def shipped_nets(edition: str) -> tuple[Net, ...]:
    return tuple(map(load_net, sorted(shipped("nets").glob(f"{edition}/*.npz"))))


NetsLike: TypeAlias = Net | PathLike | Iterable[Net | PathLike]


def as_nets(nets: NetsLike) -> tuple[Net, ...]:
    sources = as_list(nets)
    if not sources or not all(isinstance(source, Net | str | os.PathLike) for source in sources):
        raise InputError(f"{quoted(nets)} is not a net, a net's file, or a list of them.")
    return tuple(source if isinstance(source, Net) else load_net(source) for source in sources)


def nets_of(player: Policy) -> tuple[Net, ...]:
    return getattr(player, "nets", ())


def weights_of(net: Net) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Give the rows of its hidden layer, and its head."""
    return net._rows, net._head


def shape_for(edition: str) -> NetShape:
    shape = roster_named(edition).net_shape
    if shape is None:
        raise InputError(f"No player of {edition} uses a net.")
    return shape
