"""A folder that belongs to one piece of long work, and to one writer at a time."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout

from nukes_lab._core.documents import checked_version, parse_json, stamp, to_json
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import (
    PathLike,
    as_path,
    check_writable,
    decoded,
    explained,
    read_bytes,
    write_whole,
)
from nukes_lab._core.wording import listed, one_line
from nukes_lab._version import __version__

MANIFEST = "manifest.json"
# Strips a manifest of what decides no game.
Deciding: TypeAlias = Callable[[Mapping[str, Any]], Mapping[str, Any]]
# The newest version of each kind of folder. Version 2 adds the entry "game", and a folder without
# it is still written as version 1. Version 3 is for results from a position, which have START.
VERSIONS = {"results": 3, "search": 2, "training": 1, "census": 1}
START = "start"


def read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    text = decoded(read_bytes(folder / MANIFEST))
    try:
        manifest = parse_json(text)
        checked_version(manifest, kind, VERSIONS[kind])
    except InputError as error:
        raise InputError(f"{one_line(str(folder / MANIFEST))}: {error}") from None
    return manifest


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and be its only writer."""
    name, lock = one_line(str(folder)), FileLock(folder / ".lock", timeout=0)
    with explained("write to", folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            # The system frees it when its holder dies, however that happens.
            lock.acquire()
        except Timeout:
            raise InputError(f"Another run is writing to {name}: wait for it to end.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def claimed(
    folder: PathLike | None,
    kind: str,
    work: Mapping[str, Any],
    deciding: Deciding = dict,
    games: int | None = None,
) -> Iterator[Path | None]:
    """Hold a folder, if one is named, that is new or holds this same `work`.

    It notes the most `games` that were ever asked of it.
    """
    if folder is None:
        yield None
        return
    path = as_path(folder)
    name = one_line(str(path))
    check_writable(path)
    with locked(path):
        if (path / MANIFEST).exists():
            stored = read_manifest(path, kind)
            if other := differences(stored, work, deciding):
                raise InputError(
                    f"{name} holds a different study, with another {listed(other)}: "
                    "name a new folder, or ask for the same again."
                )
        elif any(path.glob("*/*.parquet")):
            raise InputError(
                f"{name} holds tables but no {MANIFEST}: restore it, or name a new folder."
            )
        else:
            stored = {
                **stamp(
                    kind, min(VERSIONS[kind], 3 if START in work else 2 if "game" in work else 1)
                ),
                "written_by": __version__,
                **work,
            }
        asked = stored.get("games") if isinstance(stored.get("games"), int) else 0
        manifest = stored | ({"games": max(games, asked or 0)} if games else {})
        if manifest != stored or not (path / MANIFEST).exists():
            write_whole(path / MANIFEST, to_json(manifest))
        yield path


def differences(
    stored: Mapping[str, Any], work: Mapping[str, Any], deciding: Deciding
) -> list[str]:
    """List the entries in which a manifest is of other work."""
    old, new = deciding(stored), deciding(json.loads(to_json(work).encode(errors="replace")))
    return [key for key in new if old.get(key) != new[key]] + [START] * (START in old.keys() - new)
