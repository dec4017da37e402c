"""Saying what a step of editing changed, beyond the tiles."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from nukes_lab._core.options import typed
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.nukes.board.hexes import label, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import resembles
from nukes_lab._games.nukes.design.sketch import Sketch


def side_effects(before: Sketch, after: Sketch, asked: Collection[str] = ()) -> list[str]:
    """Give a sentence for each change, but for the parts that the user `asked` to change."""
    return [sentence for part, sentence in _changes(before, after) if part not in asked]


def reshaping(old: Layout, new: Layout) -> Iterator[str]:
    """Name what would change besides tiles, to follow the words "This would change"."""
    if old.rings != new.rings:
        yield f"the size from {old.rings} to {new.rings} rings"
    if old.seats != new.seats:
        yield f"the seats from {old.seats} to {new.seats}"
    elif old.homes != new.homes:
        yield "the places of the homes"
    if old.symmetry != new.symmetry:
        yield f"the symmetry to {new.symmetry or 'none'}"
    if dropped := {name: value for name, value in old.rules.items() if name not in new.rules}:
        yield f"the set-up, by leaving out {_rules(dropped)}"


def _changes(before: Sketch, after: Sketch) -> Iterator[tuple[str, str]]:
    old, new = before.layout, after.layout
    yield from _of_shape(old, new)
    if lost := before.locked - after.locked:
        yield "locked", f"The lock is gone from {labels(lost)}."
    gone = {name: value for name, value in old.rules.items() if new.rules.get(name) != value}
    waiting = {rule.name for rule in after.set_aside if gone.get(rule.name) == rule.value}
    if waiting:
        kept = _rules({name: value for name, value in gone.items() if name in waiting})
        again = f"has {counted(old.seats, 'seat')}"
        again = again if old.edition == new.edition else f"is {old.edition}"
        yield "rules", f"The set-up {kept} is put aside until the board {again} again."
    if dropped := {n: v for n, v in gone.items() if n not in waiting}:
        yield "rules", f"The set-up {_rules(dropped)} no longer holds."
    if come := {name: value for name, value in new.rules.items() if old.rules.get(name) != value}:
        yield "rules", f"The set-up {_rules(come)} now holds."
    yield from _of_words(old, new)


def _of_shape(old: Layout, new: Layout) -> Iterator[tuple[str, str]]:
    if old.edition != new.edition:
        yield "edition", f"The edition is now {new.edition}, not {old.edition}."
    if old.rings != new.rings:
        yield "rings", f"The board now has {counted(new.rings, 'ring')}, not {old.rings}."
    elif len(old.tiles) != len(new.tiles):
        yield "tiles", f"The board now has {len(new.tiles)} regions, not {len(old.tiles)}."
    if old.seats != new.seats:
        yield "seats", f"The board now has {counted(new.seats, 'seat')}, not {old.seats}."
    if new.homes and old.homes != new.homes:
        whose = "The home is" if new.seats == 1 else "The homes are"
        yield "homes", f"{whose} now at {listed(map(label, new.homes))}."
    if old.symmetry and not new.symmetry:
        yield "symmetry", f"The board no longer has to keep its {old.symmetry} symmetry."


def _of_words(old: Layout, new: Layout) -> Iterator[tuple[str, str]]:
    if old.name and old.name != new.name:
        yield "name", f"Its name is now {quoted(new.name)}, not {quoted(old.name)}."
    if old.notes and not new.notes:
        yield "notes", "The notes that came with the board spoke of it as it was, and are gone."
    elif old.notes and not resembles(old, new):
        yield "notes", "Your notes are kept: check that they still hold."
    if old.credit and not new.credit:
        yield "credit", "The credit is gone, since too little of its board is left."
    elif old.credit != new.credit:
        yield "credit", f"The credit now reads {quoted(new.credit, 200)}."


def _rules(rules: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={typed(value)}" for name, value in rules.items())
