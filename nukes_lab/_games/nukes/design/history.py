"""A workbench's steps as JSON, each stored by how it differs from the one before."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nukes_lab._core.errors import whole_number
from nukes_lab._games.nukes.board.hexes import as_region, coordinates, in_order
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.sketch import Rule, Sketch
from nukes_lab._games.nukes.design.workbench import Workbench
from nukes_lab._games.nukes.engine.setting import with_known_rules
from nukes_lab._games.nukes.formats import layout_json

# How many steps of Undo, and of Redo, outlive the kernel.
MOST_STEPS = 200

Document = dict[str, Any]


def saved_steps(bench: Workbench) -> Document:
    return _document(bench.now) | {
        "undo": _differences(bench.now, bench.past),
        "redo": _differences(bench.now, bench.future),
        "last_number": bench.last_number,
    }


def restored_steps(saved: Document) -> Workbench:
    """Rebuild a workbench. Only `layout` and `locked` need be there, as in old autosaves."""
    now = _sketch(saved)
    bench = Workbench(now.layout)
    bench.now = now
    bench.past = list(_steps(saved, saved.get("undo", ())))[::-1]
    bench.future = list(_steps(saved, saved.get("redo", ())))[::-1]
    bench.last_number = whole_number("A board's number", saved.get("last_number", 0), 0)
    return bench


def _document(sketch: Sketch) -> Document:
    return {
        "layout": layout_json.to_document(sketch.layout),
        "source": layout_json.to_document(sketch.source),
        "locked": [coordinates(region) for region in in_order(sketch.locked)],
        "painted": [coordinates(region) for region in sketch.painted],
        "set_aside": sketch.set_aside,
        "number": sketch.number,
        "by_choice": sketch.by_choice,
    }


def _sketch(saved: Document) -> Sketch:
    layout = with_known_rules(layout_json.from_document(saved["layout"]))
    locked = frozenset(map(as_region, saved["locked"])) & set(layout.tiles)
    if "source" not in saved:
        return Sketch.opened(layout)._replace(locked=locked)
    return Sketch(
        layout,
        layout_json.from_document(saved["source"]),
        locked,
        tuple(map(as_region, saved["painted"])),
        tuple(_rule(layout, *rule) for rule in saved["set_aside"]),
        whole_number("A board's number", saved["number"], 0),
        bool(saved["by_choice"]),
    )


def _rule(layout: Layout, edition: str, name: str, value: object) -> Rule:
    ruled = with_known_rules(layout.replace(edition=edition, rules={name: value}))
    return Rule(ruled.edition, name, ruled.rules[name])


def _differences(now: Sketch, steps: Sequence[Sketch]) -> list[Document]:
    pairs = itertools.pairwise([now, *reversed(steps[-MOST_STEPS:])])
    return list(itertools.starmap(_difference, pairs))


@functools.lru_cache(4 * MOST_STEPS)
def _difference(one: Sketch, other: Sketch) -> Document:
    return _patch(_document(one), _document(other))


def _steps(saved: Document, patches: Iterable[Document]) -> Iterator[Sketch]:
    for patch in patches:
        saved = _patched(saved, patch)
        yield _sketch(saved)


def _patch(old: Document, new: Document) -> Document:
    """Give the JSON merge patch (RFC 7386) from one to the other."""
    return dict.fromkeys(key for key in old if key not in new) | {
        key: _patch(old[key], value) if isinstance(old.get(key), dict) else value
        for key, value in new.items()
        if old.get(key) != value
    }


def _patched(old: Document, patch: Document) -> Document:
    new = {k: _patched(old.get(k, {}), v) if isinstance(v, dict) else v for k, v in patch.items()}
    return {key: value for key, value in (old | new).items() if value is not None}
