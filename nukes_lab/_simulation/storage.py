"""Results in a folder: a manifest, the players' nets, and the games as Parquet parts."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nukes_lab._core.documents import to_json
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.files import PathLike, as_path, file_name
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.engine.rules import BEHAVIOUR_VERSION, as_rules
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.players import players
from nukes_lab._players.nets import Net, load_net
from nukes_lab._simulation.folders import MANIFEST, claimed, differences, read_manifest
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.study import Study, seated


def described(study: Study) -> dict[str, Any]:
    return {
        "layout": layout_json.to_document(study.layout),
        "rules": study.rules.to_dict(),
        "policies": [players.to_document(player) for player in study.policies],
        "seed": study.seed,
        "first": study.first,
    }


def digest_of(study: Study) -> str:
    return hashlib.sha256(to_json(described(study)).encode(errors="replace")).hexdigest()


class Shelf:
    """A folder of results folders, each found by its games, whatever its board is now called."""

    def __init__(self, folder: PathLike) -> None:
        self._folder, self._held = as_path(folder), {}
        for manifest in sorted(self._folder.glob(f"*-{'[0-9a-f]' * 12}/{MANIFEST}")):
            with contextlib.suppress(InputError):
                self._held[manifest.parent] = read_manifest(manifest.parent, "results")

    def folder_for(self, study: Study) -> Path:
        own = self._folder / f"{file_name(study.layout.name)[:40]}-{digest_of(study)[:12]}"
        work = {"rules_version": BEHAVIOUR_VERSION, **described(study)}
        same = (folder for folder, held in self._held.items() if not differences(held, work))
        return own if own.exists() else next(same, own)


@contextlib.contextmanager
def claimed_parts(folder: PathLike, study: Study, games: int) -> Iterator[Parts]:
    """The finished parts of this study, checked, for this process alone to add to."""
    path = as_path(folder)
    with claimed(path, "results", described(study), games):
        # The nets go with the games, which must replay when a later release ships others.
        for net in {net for player in study.policies for net in player._nets()}:
            if not _net_file(path, net.digest).exists():
                net.save(_net_file(path, net.digest))
        parts = _parts(path, study)
        parts.check()
        yield parts


def load_results(
    folder: PathLike, *, policies: Iterable[players.PolicyLike] | None = None
) -> Results:
    """Open what `simulate(..., out=folder)` has written so far.

    The analyses read it a part at a time, and only `games` loads it whole. Python functions are
    not stored: to replay their games, pass the same `policies` again.
    """
    path = as_path(folder)
    manifest = read_manifest(path, "results")

    def find_net(digest: str) -> Net:
        return load_net(_net_file(path, digest))

    try:
        layout = layout_json.from_document(manifest["layout"])
        study = Study.checked(
            layout,
            as_rules(manifest["rules"], layout.edition),
            [
                players.from_document(player, find_net, layout.edition)
                for player in manifest["policies"]
            ],
            manifest["seed"],
            manifest["first"],
        )
        requested = whole_number("games", manifest["games"], 1)
        rules_version = whole_number("rules_version", manifest["rules_version"], 1)
    except (KeyError, TypeError, AttributeError, InputError) as error:
        cause = f"It lacks {error}." if isinstance(error, KeyError) else error
        raise InputError(f"{one_line(str(path / MANIFEST))} cannot be used: {cause}") from None
    if policies is not None:
        study = replace(study, policies=seated(policies, study.layout))
    return Results(study, _parts(path, study), requested, rules_version)


def _parts(folder: Path, study: Study) -> Parts:
    return Parts(folder / "games", list(study.no_games()))


def _net_file(folder: Path, digest: str) -> Path:
    return folder / "nets" / f"{file_name(digest)}.npz"
