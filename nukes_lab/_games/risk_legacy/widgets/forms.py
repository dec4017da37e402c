"""The editor's fields: for the chosen territory, a continent, and the state of a campaign."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.board import editing
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import (
    FORT_CHARGES,
    FULL_SUPPLY,
    MOST_COINS,
    PACKS,
    POPULATION,
    POWERS,
    SCARS,
)
from nukes_lab._games.risk_legacy.board.editing import with_entry
from nukes_lab._games.risk_legacy.board.fields import as_name, shown
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, row

Options = Callable[[], Iterable[tuple[str, Any]]]


class Desk(Protocol):
    """What the fields need of the editor."""

    _territory: str
    _continent: str

    @property
    def setup(self) -> RiskSetup: ...

    def _attempt(self, change: Callable[[], Board | RiskSetup | None]) -> None: ...


class Forms:
    """Each field reads its value from the editor's board, and a change to it is one step."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._is_filling, self._fillers = desk, False, list[Callable[[], None]]()
        self._faction = self._pile = ""
        self.territory, self.continent = self._territory_form(), self._continent_form()
        self.campaign = self._campaign_form()

    @property
    def _board(self) -> Board:
        return self._desk.setup.board

    def fill(self) -> None:
        if self._faction not in self._board.factions:
            self._faction = next(iter(self._board.factions), "")
        self._is_filling = True
        try:
            for filler in self._fillers:
                filler()
        finally:
            self._is_filling = False

    def _field(
        self,
        widget: Any,
        read: Callable[[], Any],
        write: Callable[[Any], Any],
        options: Options | None = None,
    ) -> Any:
        def fill() -> None:
            if options and (offered := tuple(options())) != widget.options:
                widget.options = offered
            widget.value = read()

        def changed(change: dict[str, Any]) -> None:
            if not self._is_filling:
                self._desk._attempt(lambda: write(change["new"]))

        self._fillers.append(fill)
        widget.observe(changed, "value")
        return widget

    def _text(self, label: str, read: Callable[[], str], write: Callable[[str], Any]) -> Any:
        return self._field(w.Text(description=label, continuous_update=False), read, write)

    def _number(self, label: str, read: Callable[[], int], write: Callable[[int], Any]) -> Any:
        return self._field(parts.styled(w.IntText(description=label), "nl-number"), read, write)

    def _choice(
        self, label: str, options: Options, read: Callable[[], Any], write: Callable[[Any], Any]
    ) -> Any:
        return self._field(w.Dropdown(description=label), read, write, options)

    def _people(self) -> list[tuple[str, str]]:
        board = self._board
        known = [*board.wins, *board.named.values(), *(c.founder for c in board.cities.values())]
        return _options(dict.fromkeys(filter(None, [*self._desk.setup.players, *known])), "nobody")

    def _territory_form(self) -> w.Widget:
        desk = self._desk

        def mark(key: str, value: Any) -> Board:
            return with_entry(self._board, key, desk._territory, value)

        def city() -> tuple[str, str]:
            kind, founder = self._board.cities.get(desk._territory) or ("", "")
            return kind, founder or ""

        def found(kind: str, founder: str) -> Board:
            if founder and not kind and not city()[0]:
                raise InputError("Choose a city first, and then its founder.")
            return mark("cities", [kind, founder or None] if kind else None)

        def rename(text: str) -> Board:
            board = editing.renamed_territory(self._board, desk._territory, text)
            desk._territory = as_name(text)
            return board

        return parts.stack(
            row(self._text("Territory", lambda: shown(desk._territory), rename)),
            row(
                self._choice(
                    "Scar",
                    lambda: _options(SCARS, "none"),
                    lambda: self._board.scars.get(desk._territory, ""),
                    lambda kind: mark("scars", kind or None),
                ),
                self._choice(
                    "Coins on its card",
                    lambda: [("no card", 0), *((str(n), n) for n in range(1, MOST_COINS + 1))],
                    lambda: self._board.worth(desk._territory),
                    lambda worth: mark("coins", worth),
                ),
            ),
            row(
                self._choice(
                    "City",
                    lambda: _options(POPULATION, "none"),
                    lambda: city()[0],
                    lambda kind: found(kind, city()[1]),
                ),
                self._choice(
                    "Founder", self._people, lambda: city()[1], lambda name: found(city()[0], name)
                ),
                self._choice(
                    "Fort",
                    lambda: [("none", 0), *((str(n), n) for n in range(1, FORT_CHARGES + 1))],
                    lambda: self._board.forts.get(desk._territory, 0),
                    lambda charges: mark("forts", charges),
                ),
            ),
        )

    def _continent_form(self) -> w.Widget:
        desk = self._desk

        def rename(text: str) -> Board:
            board = editing.renamed_continent(self._board, desk._continent, text)
            desk._continent = as_name(text)
            return board

        def begin() -> Board:
            desk._continent = editing.unused_name("Continent", self._board.continents)
            return editing.in_continent(self._board, desk._territory, desk._continent)

        return parts.stack(
            row(
                self._choice(
                    "Continent",
                    lambda: _options(self._board.continents),
                    lambda: desk._continent,
                    lambda name: setattr(desk, "_continent", name),
                ),
                button(
                    "New continent",
                    lambda: desk._attempt(begin),
                    "It begins with the chosen territory",
                ),
            ),
            row(self._text("Its name", lambda: shown(desk._continent), rename)),
            row(
                self._number(
                    "Bonus",
                    lambda: self._board.continents[desk._continent].bonus,
                    lambda bonus: editing.with_bonus(self._board, desk._continent, bonus),
                ),
                self._number(
                    "Changed by",
                    lambda: self._board.changed.get(desk._continent, 0),
                    lambda change: with_entry(self._board, "changed", desk._continent, change),
                ),
                self._choice(
                    "Named by",
                    self._people,
                    lambda: self._board.named.get(desk._continent, ""),
                    lambda name: with_entry(self._board, "named", desk._continent, name or None),
                ),
            ),
        )

    def _campaign_form(self) -> w.Widget:
        desk, self._pile = self._desk, next(iter(FULL_SUPPLY))

        def seat(text: str) -> RiskSetup:
            names = [name for name in text.split(",") if name.strip()]
            return desk.setup.with_rules(
                {"seats": len(names), "players": list(map(as_name, names))}
            )

        def pack(name: str) -> Any:
            return self._field(
                w.Checkbox(description=name, indent=False),
                lambda: name in self._board.packs,
                lambda _: self._board.replace(packs=[*{*self._board.packs} ^ {name}]),
            )

        players = self._text("Players", lambda: ", ".join(map(shown, desk.setup.players)), seat)
        wins = self._text(
            "Wins",
            lambda: _counts_text(self._board.wins),
            lambda text: self._board.replace(wins=_counts(text)),
        )
        wins.placeholder = "Ann 2, Bo 1"
        return parts.stack(
            w.HTML(
                parts.faint(
                    "Copy in your table here, and its marks with a click on each territory."
                )
            ),
            row(parts.styled(players, "nl-wide"), wins),
            row(
                self._number(
                    "Games played",
                    lambda: self._board.games,
                    lambda n: self._board.replace(games=n),
                ),
                *map(pack, PACKS),
                self._choice(
                    "Ground zero",
                    lambda: _options(self._board.territories, "none"),
                    lambda: self._board.ground_zero or "",
                    lambda name: self._board.replace(ground_zero=name or None),
                ),
            ),
            self._faction_form(),
            row(
                self._choice(
                    "Supply of",
                    lambda: _options(FULL_SUPPLY),
                    lambda: self._pile,
                    lambda pile: setattr(self, "_pile", pile),
                ),
                self._number(
                    "Left",
                    lambda: self._board.supply[self._pile],
                    lambda n: self._board.replace(supply={**self._board.supply, self._pile: n}),
                ),
            ),
        )

    def _faction_form(self) -> w.Widget:
        def now() -> dict[str, Any]:
            faction = self._board.factions.get(self._faction)
            return faction.to_dict() if faction else {"powers": [], "choice": [], "starts": {}}

        def change(**keys: Any) -> Board:
            return self._board.replace(
                factions={**self._board.factions, self._faction: now() | keys}
            )

        def empower(text: str) -> Board:
            powers = [word for word in text.split(",") if word.strip()]
            # A faction that was given its power has no choice left.
            return change(powers=powers, choice=[] if powers else now()["choice"])

        def start(text: str) -> Board:
            names = self._board.continents
            return change(
                starts={
                    editing.named_among("continent", n, names): c for n, c in _counts(text).items()
                }
            )

        powers = self._text("Powers", lambda: ", ".join(map(shown, now()["powers"])), empower)
        starts = self._text("Its starts", lambda: _counts_text(now()["starts"]), start)
        powers.tooltip, starts.placeholder = ", ".join(map(shown, POWERS)), "Asia 2, Africa 1"
        self._fillers.append(
            lambda: setattr(powers, "placeholder", " or ".join(map(shown, now()["choice"])))
        )
        return row(
            self._choice(
                "Faction",
                lambda: _options(self._board.factions) or [("none", "")],
                lambda: self._faction,
                lambda name: setattr(self, "_faction", name),
            ),
            powers,
            starts,
        )


def _options(names: Iterable[str], nothing: str = "") -> list[tuple[str, str]]:
    return [(nothing, "")] * bool(nothing) + [(shown(name), name) for name in names]


def _counts_text(counts: Any) -> str:
    return ", ".join(f"{shown(name)} {count}" for name, count in counts.items())


def _counts(text: str) -> dict[str, str]:
    counts = {}
    for item in filter(str.strip, text.split(",")):
        name, _, count = item.replace("=", " ").replace(":", " ").strip().rpartition(" ")
        if not (name.strip() and count.isdecimal()):
            raise InputError(f"Write a name and then its number, unlike {quoted(item.strip())}.")
        counts[name] = count
    return counts
