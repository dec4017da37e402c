"""Changes to a board. Each gives a new one, whose supply has paid for the marks that it gained."""

import itertools
from collections.abc import Collection, Mapping
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import folded, quoted
from nukes_lab._games.risk_legacy.board.board import Board, guess
from nukes_lab._games.risk_legacy.board.components import FULL_SUPPLY
from nukes_lab._games.risk_legacy.board.fields import as_name, shown
from nukes_lab._games.risk_legacy.board.validation import marks_on

LAND, SEA, ONE_WAY = "land", "sea", "one way"
_BY_TERRITORY = ("positions", "scars", "cities", "forts", "coins")
_PAIRS = ("borders", "one_way", "sea")


def named_among(what: str, text: object, names: Collection[str]) -> str:
    """Find a name as people type it, in any case and with spaces."""
    if (name := as_name(text)) in names:
        return name
    for other in names:
        if folded(other) == folded(name):
            return other
    raise InputError(f"Unknown {what} {guess(shown(name), [*map(shown, names)])}.")


def unused_name(stem: str, names: Collection[str]) -> str:
    return next(name for n in itertools.count(1) if (name := f"{stem}_{n}") not in names)


# Marks.


def with_entry(board: Board, key: str, name: str, value: Any) -> Board:
    """Set one entry of `scars`, `cities`, `forts`, `coins`, `named` or `changed`, or clear it."""
    entries = {other: one for other, one in getattr(board, key).items() if other != name}
    keys = {key: entries if value is None else entries | {name: value}}
    if key == "cities" and value is None:
        keys["forts"] = {other: one for other, one in board.forts.items() if other != name}
    return _paid(board, board.replace(**keys))


def _paid(before: Board, after: Board) -> Board:
    supply, old, new = dict(after.supply), marks_on(before), marks_on(after)
    for kind in {*old, *new} - {"capital"}:
        owed = new[kind] - old[kind]
        # A new board's coins go on before any is earned.
        piles = ("first_coins", "upgrade")[:: 1 if owed > 0 else -1] if kind == "coins" else (kind,)
        for pile in piles:
            left = min(max(0, supply[pile] - owed), max(supply[pile], FULL_SUPPLY[pile]))
            owed, supply[pile] = owed - (supply[pile] - left), left
    return after.replace(supply=supply)


def with_bonus(board: Board, continent: str, bonus: int) -> Board:
    changed = {"bonus": bonus, "territories": board.continents[continent].territories}
    return board.replace(continents={**board.continents, continent: changed})


# Borders.


def border_between(board: Board, a: str, b: str) -> str | None:
    if b not in board.leads_to[a]:
        return None
    if a not in board.leads_to[b]:
        return ONE_WAY
    return SEA if (min(a, b), max(a, b)) in board.sea else LAND


def with_border(board: Board, a: str, b: str, kind: str | None) -> Board:
    """Put a border of that kind from A to B, in place of any between them."""
    pairs = {key: [p for p in getattr(board, key) if {*p} != {a, b}] for key in _PAIRS}
    for key in {LAND: ["borders"], SEA: ["borders", "sea"], ONE_WAY: ["one_way"], None: []}[kind]:
        pairs[key].append((a, b))
    return board.replace(**pairs)


# Territories and continents.


def in_continent(board: Board, territory: str, continent: str) -> Board:
    """Put a territory, old or new, in a continent, old or new. One that is left empty goes."""
    return _paid(
        board, board.replace(**_grouped(board, {**board.continent_of, territory: continent}))
    )


def without_territory(board: Board, territory: str) -> Board:
    if len(board.territories) == 1:
        raise InputError("A map needs at least one territory.")
    return _paid(board, _renaming(board, {n: n for n in board.territories if n != territory}))


def renamed_territory(board: Board, territory: str, text: str) -> Board:
    name = _fresh("territory", text, territory, board.territories)
    return _renaming(board, {n: name if n == territory else n for n in board.territories})


def renamed_continent(board: Board, continent: str, text: str) -> Board:
    name = _fresh("continent", text, continent, board.continents)
    names = {n: name if n == continent else n for n in board.continents}
    return board.replace(
        continents=_rekeyed(board.continents, names), **_by_continent(board, names)
    )


def _fresh(what: str, text: str, old: str, names: Collection[str]) -> str:
    name = as_name(text)
    if any(folded(other) == folded(name) for other in names if other != old):
        raise InputError(f"There is already a {what} called {quoted(shown(name))}.")
    return name


def _renaming(board: Board, names: Mapping[str, str]) -> Board:
    """Give the territories these names, and drop those that have none."""
    pairs = {
        key: [(names[a], names[b]) for a, b in getattr(board, key) if a in names and b in names]
        for key in _PAIRS
    }
    return board.replace(
        **_grouped(board, _rekeyed(board.continent_of, names)),
        **{key: _rekeyed(getattr(board, key), names) for key in _BY_TERRITORY},
        **pairs,
        ground_zero=names.get(board.ground_zero or ""),
    )


def _grouped(board: Board, continent_of: Mapping[str, str]) -> dict[str, Any]:
    bonuses = {name: one.bonus for name, one in board.continents.items()}
    continents = {
        name: {"bonus": bonuses.get(name, 1), "territories": members}
        for name in dict.fromkeys([*bonuses, *continent_of.values()])
        if (members := [territory for territory, home in continent_of.items() if home == name])
    }
    return {"continents": continents, **_by_continent(board, {name: name for name in continents})}


def _by_continent(board: Board, names: Mapping[str, str]) -> dict[str, Any]:
    factions = {
        name: one.to_dict() | {"starts": _rekeyed(one.starts, names)}
        for name, one in board.factions.items()
    }
    return {key: _rekeyed(getattr(board, key), names) for key in ("named", "changed")} | {
        "factions": factions
    }


def _rekeyed(entries: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {names[name]: value for name, value in entries.items() if name in names}
