"""The designer's work in progress, as a file."""

from pathlib import Path
from typing import NamedTuple

from nukes_lab._core.documents import checked_version, parse_json, stamp, to_json
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.files import PathLike, decoded, explained, read_bytes, unused, write_whole
from nukes_lab._core.record import GameRecord
from nukes_lab._core.record_text import load_record, record_text
from nukes_lab._games.nukes.board.drafting import Draft
from nukes_lab._games.nukes.board.hexes import Region, as_region, coordinates, in_order
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.setting import with_known_rules
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._games.nukes.players.players import policies

# Version 2 adds the edition, the rings and the seed of the draft.
VERSION = 2


class Work(NamedTuple):
    layout: Layout
    locked: frozenset[Region]
    draft: Draft
    record: GameRecord | None
    # The person's seat in the record, if they are playing it, and the policy of the others.
    seat: int | None
    rival: str


def save_work(work: Work, path: PathLike) -> None:
    draft = work.draft
    start = {"seats": len(draft.homes), "first": draft._first, "seed": draft._seed}
    laid = [[biome, coordinates(region)] for region, biome in draft.tiles.items()][draft._given :]
    document = {
        **stamp("designer", VERSION),
        "layout": layout_json.to_document(work.layout),
        "locked": [coordinates(region) for region in in_order(work.locked)],
        "draft": {**start, "edition": draft.edition, "rings": draft.rings, "laid": laid},
        "record": None if work.record is None else record_text(work.record),
        "seat": work.seat,
        "rival": work.rival,
    }
    write_whole(path, to_json(document))


def load_work(path: PathLike) -> Work | None:
    """None if there is no such file. One that cannot be read is set aside, never written over."""
    path = Path(path).expanduser()
    if not path.exists():
        return None
    try:
        document = parse_json(decoded(read_bytes(path)))
        checked_version(document, "designer", VERSION)
        start, record, seat = {"seed": 0} | document["draft"], document["record"], document["seat"]
        laid, draft = start.pop("laid"), Draft.new(**start)
        for biome, region in laid:
            draft = draft.lay(biome, region)
        return Work(
            with_known_rules(layout_json.from_document(document["layout"])),
            frozenset(map(as_region, document["locked"])),
            draft,
            record and load_record(record.encode()),
            None if seat is None else whole_number("The seat", seat, 0, MOST_SEATS - 1),
            one_of(
                "policy",
                document["rival"],
                [name for e in EDITIONS for name in policies(edition=e)],
            ),
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        with explained("move", path):
            aside = path.rename(unused(path.with_stem(f"{path.stem}-unreadable")))
        cause = error if isinstance(error, InputError) else "It is damaged."
        raise InputError(
            f"Your earlier work could not be opened, and is kept as {aside}. {cause}"
        ) from None
