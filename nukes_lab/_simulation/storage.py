"""Results in a folder: a manifest, and the games as Parquet parts."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from nukes_lab._errors import InputError, whole_number
from nukes_lab._files import PathLike, decoded, explained, file_name, read_bytes, write_whole
from nukes_lab._formats import layout_json
from nukes_lab._formats.documents import checked_version, parse_json, stamp, to_json
from nukes_lab._games.standard.rules import BEHAVIOUR_VERSION, as_rules
from nukes_lab._policies import players
from nukes_lab._policies.nets import Net, load_net
from nukes_lab._simulation.results import Results, as_frame
from nukes_lab._simulation.study import Study, seated
from nukes_lab._version import __version__

VERSION = 1
_MANIFEST = "manifest.json"


def claim(folder: PathLike, study: Study, games: int) -> None:
    """Write the manifest before any game is played, so that a bad folder costs nothing."""
    path = Path(folder).expanduser()
    manifest = {
        **stamp("results", VERSION),
        "written_by": __version__,
        "rules_version": BEHAVIOUR_VERSION,
        "layout": layout_json.to_document(study.layout),
        "rules": study.rules.to_dict(),
        "policies": [players.to_document(player) for player in study.policies],
        "seed": study.seed,
        "first": study.first,
        "games": games,
    }
    with explained("write", path):
        if any(path.glob("games/*.parquet")):
            raise InputError(f"{path} holds the games of a run already: name another folder.")
        if (path / _MANIFEST).exists():
            _manifest(path)
    # The nets go with the games, which must replay when a later release ships others.
    for net in {net for player in study.policies for net in player._nets()}:
        net.save(path / "nets" / f"{net.digest}.npz")
    write_whole(path / _MANIFEST, to_json(manifest))


def write_games(folder: PathLike, games: pd.DataFrame) -> None:
    if len(games):
        name = f"{games['game'].iloc[0]:012d}-{games['game'].iloc[-1]:012d}.parquet"
        write_whole(Path(folder) / "games" / name, games.to_parquet(index=False))


def load_results(
    folder: PathLike, *, policies: Iterable[players.PolicyLike] | None = None
) -> Results:
    """Open what `simulate(..., out=folder)` wrote.

    Python functions are not stored: to replay their games, pass the same `policies` again.
    """
    path = Path(folder).expanduser()
    manifest = _manifest(path)

    def find_net(digest: str) -> Net:
        return load_net(path / "nets" / f"{file_name(digest)}.npz")

    try:
        study = Study.checked(
            layout_json.from_document(manifest["layout"]),
            as_rules(manifest["rules"]),
            [players.from_document(player, find_net) for player in manifest["policies"]],
            manifest["seed"],
            manifest["first"],
        )
        requested = whole_number("games", manifest["games"], 1)
        rules_version = whole_number("rules_version", manifest["rules_version"], 1)
    except (KeyError, TypeError, InputError) as error:
        raise InputError(f"{path / _MANIFEST} is damaged: {error}") from None
    if policies is not None:
        study = replace(study, policies=seated(policies, study.layout.seats))
    parts = [_part(part) for part in sorted(path.glob("games/*.parquet"))]
    parts = parts or [as_frame(np.zeros(0, study.table.row), study.table.endings)]
    return Results(study, pd.concat(parts, ignore_index=True), requested, rules_version)


def _manifest(path: Path) -> dict[str, Any]:
    text = decoded(read_bytes(path / _MANIFEST))
    try:
        manifest = parse_json(text)
        checked_version(manifest, "results", VERSION)
    except InputError as error:
        raise InputError(f"{path / _MANIFEST}: {error}") from None
    return manifest


def _part(path: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(path)
    except (pa.ArrowException, OSError):
        raise InputError(f"{path} is damaged, and cannot be read as Parquet.") from None
