"""Results in a folder: a manifest, the players' nets, and the games as Parquet parts."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nukes_lab._core.documents import to_json
from nukes_lab._core.entry import entry_in, resolve
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.files import PathLike, as_path, file_name
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import listed, one_line
from nukes_lab._players.general import FunctionPlayer
from nukes_lab._players.nets import Net, load_net, nets_of
from nukes_lab._simulation.folders import MANIFEST, START, claimed, differences, read_manifest
from nukes_lab._simulation.hooks import is_position, setup_at, simulation_hooks
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.position_batch import NOT_STORED
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.study import Study, checked_first, seated


def described(study: Study) -> dict[str, Any]:
    return {
        **study.setup.to_document(),
        "policies": [{"name": player.name, **player.to_document()} for player in study.players],
        "seed": study.seed,
        "first": study.first,
        **_start(study.setup, study.starts),
    }


def _start(setup: ResolvedSetup, starts: Sequence[Any]) -> dict[str, Any]:
    return {START: simulation_hooks(setup).start_document(starts[0])} if starts else {}


def digest_of(description: Mapping[str, Any]) -> str:
    return hashlib.sha256(to_json(description).encode(errors="replace")).hexdigest()


def has_functions(study: Study) -> bool:
    return any(isinstance(player, FunctionPlayer) for player in study.players)


def _work(study: Study) -> dict[str, Any]:
    return {"rules_version": study.setup.behaviour_version, **described(study)}


class Shelf:
    """A folder of results folders, each found by its games, whatever its set-up is now called."""

    def __init__(self, folder: PathLike) -> None:
        self._folder, self._held = as_path(folder), {}
        for manifest in sorted(self._folder.glob(f"*-{'[0-9a-f]' * 12}/{MANIFEST}")):
            with contextlib.suppress(InputError):
                self._held[manifest.parent] = read_manifest(manifest.parent, "results")

    def folder_for(self, study: Study) -> Path:
        work, name = _work(study), file_name(study.setup.name)[:40]
        own = self._folder / f"{name}-{digest_of(described(study))[:12]}"
        same = (
            folder
            for folder, held in self._held.items()
            if not differences(held, work, study.setup.deciding)
        )
        return own if own.exists() else next(same, own)


@contextlib.contextmanager
def claimed_parts(folder: PathLike, study: Study, games: int) -> Iterator[Parts]:
    """Give the finished parts of this study, checked, for this process alone to add to."""
    path = as_path(folder)
    with claimed(path, "results", _work(study), study.setup.deciding, games):
        # The nets go with the games, which must replay when a later release ships others.
        for net in {net for player in study.players for net in nets_of(player)}:
            if not _net_file(path, net.digest).exists():
                net.save(_net_file(path, net.digest))
        parts = _parts(path, study)
        parts.check()
        yield parts


def load_results(
    folder: PathLike, *, policies: Iterable[PolicyLike] | None = None, setup: Any = None
) -> Results:
    """Open what `simulate(..., out=folder)` has written so far.

    The analyses read it a part at a time, and only `games` loads it whole. Python code is not
    stored: to replay games, pass the same functions as `policies`, or your own game as `setup`,
    which for games from a position is that position.
    """
    path = as_path(folder)
    manifest = read_manifest(path, "results")

    def find_net(digest: str) -> Net:
        return load_net(_net_file(path, digest))

    try:
        entry, starts = entry_in(manifest), tuple[Any, ...]()
        stored = entry.restore(manifest)
        if START in manifest and entry.runs_code:
            starts = (NOT_STORED,)
        elif START in manifest:
            starts = (entry.stored_position(manifest[START], None),)
            stored = setup_at(starts[0])
        players = tuple(stored.roster.restored(one, find_net) for one in manifest["policies"])
        if len(players) != stored.seats:
            raise InputError(f"It names {len(players)} policies for {stored.seats} seats.")
        seed, first = checked_seed(manifest["seed"]), checked_first(manifest["first"], stored.seats)
        requested = whole_number("games", manifest["games"], 1)
        behaviour = whole_number("rules_version", manifest["rules_version"], 1)
    except (KeyError, TypeError, AttributeError, InputError) as error:
        cause = f"It lacks {error}." if isinstance(error, KeyError) else error
        raise InputError(f"{one_line(str(path / MANIFEST))} cannot be used: {cause}") from None
    if setup is not None:
        starts = (setup,) if is_position(setup) else ()
        stored = setup_at(setup) if starts else resolve(setup)
        given = stored.to_document() | _start(stored, starts)
        if other := differences(manifest, given, stored.deciding):
            raise InputError(
                f"The games in {one_line(str(path))} are not of this {stored.noun}: they had "
                f"another {listed(other)}."
            )
    players = players if policies is None else seated(policies, stored)
    study = Study(stored, players, seed, first, starts)
    return Results(study, _parts(path, study), requested, behaviour)


def _parts(folder: Path, study: Study) -> Parts:
    return Parts(folder / "games", list(study.no_games()), folder / "actions")


def _net_file(folder: Path, digest: str) -> Path:
    return folder / "nets" / f"{file_name(digest)}.npz"
