"""Nets, what they were trained on, and their files."""

import contextlib
import functools
import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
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

# A net for `master` has the second, so that releases without that player refuse it plainly.
VERSION, _VALUE_NET_VERSION = 2, 1
_MOST_BYTES = 20_000_000
# The players that a net can be for. `learned` plays by those of `expert`.
EXPERT, MASTER = "expert", "master"
_KIND = "a Nukes Lab net"


@dataclass(frozen=True, repr=False, eq=False)
class Net:
    """A net for `learned` and `expert`, or for `master`. Get one from `train` or `load_net`.

    `training` says how it was made: its seed, its games, and the board if it was tuned to one.
    """

    _rows: NDArray[np.int16]
    _head: NDArray[np.int16]
    training: Mapping[str, Any]
    edition: str = field(default_factory=lambda: entry_with(None)[1])
    # The further layers of a net for `master`.
    _deeper: Mapping[str, NDArray[np.int16]] = field(default_factory=dict, kw_only=True)

    @property
    def player(self) -> str:
        """It is "master", or "expert" for a net that `learned` plays by too."""
        return MASTER if self._deeper else EXPERT

    @functools.cached_property
    def digest(self) -> str:
        """A name for exactly these weights."""
        weights = b"".join(layer.astype("<i2").tobytes() for layer in layers_of(self).values())
        return hashlib.sha256(weights).hexdigest()[:16]

    def save(self, path: PathLike) -> Path:
        """Write it as a .npz file of plain arrays."""
        shape = shape_for(self.edition)
        about = stamp("net", VERSION if self._deeper else _VALUE_NET_VERSION)
        about |= {"edition": self.edition, "training": self.training}
        about["features"] = shape.master_version if self._deeper else shape.version
        text = np.frombuffer(json.dumps(about).encode(), np.uint8)
        return write_arrays(path, {"about": text, **layers_of(self)})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Net) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        games, tuned = counted(self.training["games"], "game"), self.training.get("layout")
        return f"<Net {self.digest}: {games} on {'one board' if tuned else 'varied boards'}>"


def load_net(path: PathLike) -> Net:
    """Open a net that `train` or `Net.save` wrote."""
    (about,) = read_arrays(path, ["about"], _KIND, _MOST_BYTES)
    with _naming(path):
        document = parse_json(decoded(about.tobytes()))
        is_deep = checked_version(document, "net", VERSION) > _VALUE_NET_VERSION
        edition = entry_with(document.get("edition"))[1]
        known = shape_for(edition)
    allowed = _allowed_shapes(known, is_deep)
    arrays = read_arrays(path, list(allowed[0]), _KIND, _MOST_BYTES)
    layers, training = dict(zip(allowed[0], arrays, strict=True)), document.get("training")
    with _naming(path):
        if (
            {name: layer.shape for name, layer in layers.items()} not in allowed
            or {layer.dtype for layer in arrays} != {np.dtype("<i2")}
            or document.get("features") != (known.master_version if is_deep else known.version)
        ):
            raise InputError("Its weights do not fit this release's features.")
        if not isinstance(training, dict) or not isinstance(training.get("games"), int):
            raise InputError("It does not say how it was trained.")
    return net_of(layers, training, edition)


@contextlib.contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{one_line(str(path))}: {error}") from None


def _allowed_shapes(known: NetShape, is_deep: bool) -> list[dict[str, tuple[int, ...]]]:
    from nukes_lab._players.kernel.net import HEADS, HIDDEN, PARTS
    from nukes_lab._players.kernel.policy_net import layer_shapes

    if is_deep:
        return [layer_shapes(known.master, known.actions)]
    head = (PARTS, HEADS, HIDDEN)
    return [{"rows": (PARTS, rows, HIDDEN), "head": head} for rows in (known.general, known.local)]


def net_of(
    layers: Mapping[str, NDArray[np.int16]], training: Mapping[str, Any], edition: str
) -> Net:
    deeper = dict(layers)
    return Net(deeper.pop("rows"), deeper.pop("head"), training, edition, _deeper=deeper)


@functools.cache
def shipped_nets(edition: str, player: str = EXPERT) -> tuple[Net, ...]:
    pattern = "master-*.npz" if player == MASTER else "seed-*.npz"
    return tuple(map(load_net, sorted(shipped("nets").glob(f"{edition}/{pattern}"))))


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


def layers_of(net: Net) -> dict[str, NDArray[np.int16]]:
    return {"rows": net._rows, "head": net._head, **net._deeper}


def shape_for(edition: str) -> NetShape:
    shape = roster_named(edition).net_shape
    if shape is None:
        raise InputError(f"No player of {edition} uses a net.")
    return shape
