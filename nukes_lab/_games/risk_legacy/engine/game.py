"""One position, and the way to the next."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.game import CHANCE, Result
from nukes_lab._core.wording import counted, folded, listed, quoted
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.engine import position
from nukes_lab._games.risk_legacy.engine.marks import board_in
from nukes_lab._games.risk_legacy.engine.memory import as_bytes, copied, listings
from nukes_lab._games.risk_legacy.engine.notation import rolls, text_of
from nukes_lab._games.risk_legacy.engine.progress import does_not_fit
from nukes_lab._games.risk_legacy.engine.rules import Rules
from nukes_lab._games.risk_legacy.engine.secrets import redraw
from nukes_lab._games.risk_legacy.engine.setting import Setting, name_of
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.actions import TROOPS
from nukes_lab._games.risk_legacy.kernel.rules import NO_ACTION, step

_MOST_OFFERED = 6


class Game:
    """An immutable position of Risk Legacy. Its actions, chance's too, are text."""

    def __init__(self, _states: NDArray[Any], _setting: Setting, _code: int = NO_ACTION) -> None:
        """It takes over the state, and plays that action in it."""
        self._states, self._setting, room = _states, _setting, listings()
        step(_states, _setting.worlds, room, _code)
        self._s, listing = _states[0], room[0]
        self._listed: list[int] = listing["codes"][: listing["count"]].tolist()
        self._asked = position.asked_in(self._s)

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Game":
        game = cls(*position.read_position(document))
        if game.result is None and not game._codes:
            raise does_not_fit(game._s)
        return game

    def to_dict(self) -> dict[str, Any]:
        """Give the position as plain JSON data, which `from_dict` reads back."""
        return position.write_position(self._s, self._setting, self.board)

    # Playing.

    @property
    def to_move(self) -> Any:
        """The seat that is asked, which need not be the mover; "chance"; or None at the end."""
        return self._asked

    @property
    def result(self) -> Result | None:
        if self._asked is not None:
            return None
        return Result(int(self._s["winner"]), k.ENDINGS[self._s["ending"]])

    @cached_property
    def _codes(self) -> Mapping[str, int]:
        s, codes = self._s, self._listed
        if s["phase"] == p.ROLLING:
            return rolls(*s["dice"].tolist())[0]
        if s["phase"] in (p.EXPANDING, p.MANEUVERING, p.MOVING_IN):
            codes = [TROOPS | troops << 6 for troops in range(s["least"], s["most"] + 1)]
        return {text_of(code, self._setting): code for code in codes}

    def legal_actions(self) -> list[str]:
        return list(self._codes)

    def chances(self) -> dict[str, float]:
        """Give each of chance's actions with its probability, or nothing if a seat is asked."""
        if self._asked != CHANCE:
            return {}
        if self._s["phase"] == p.ROLLING:
            return dict(rolls(*self._s["dice"].tolist())[1])
        copies = Counter(self._listed)
        return {text: copies[code] / len(self._listed) for text, code in self._codes.items()}

    def action(self, given: object) -> str:
        """Give the legal action that is meant, whatever its case and spacing, or refuse it."""
        if (text := str(given)) in self._codes:
            return text
        if self.result:
            raise InputError(f"{quoted(text)} is illegal: the game is over.")
        wanted = folded(shown(text))
        if len(meant := [one for one in self._codes if folded(shown(one)) == wanted]) == 1:
            return meant[0]
        verb = wanted.partition(" ")[0]
        alike = [one for one in self._codes if one.partition(" ")[0] == verb] or list(self._codes)
        offered = [*map(repr, alike[:_MOST_OFFERED])]
        offered += [f"{len(alike) - _MOST_OFFERED:,} more"] * (len(alike) > _MOST_OFFERED)
        who = CHANCE if self._asked == CHANCE else f"seat {self._asked}"
        raise InputError(f"{quoted(text)} is illegal: {who} may play {listed(offered, 'or')}.")

    def play(self, action: object) -> "Game":
        return Game(copied(self._states), self._setting, self._codes[self.action(action)])

    def sample(self, seat: int, rng: np.random.Generator) -> "Game":
        """Give a copy in which the other seats' scar cards have been dealt again."""
        seat, states = whole_number("The seat", seat, 0, self.seats - 1), copied(self._states)
        redraw(states[0], self._setting, seat, rng)
        return Game(states, self._setting)

    def information(self, seat: int) -> bytes:
        """Give a key that is the same for positions which the seat cannot tell apart."""
        states = copied(self._states)
        cards = states[0]["scar_card"]
        cards[(cards != k.NONE) & (np.arange(len(cards)) != seat)] = k.SCAR_KINDS
        return as_bytes(states).tobytes()

    # What is on the table.

    @cached_property
    def board(self) -> Board:
        """The board with its marks as they are now."""
        return board_in(self._s, self._setting)

    @property
    def rules(self) -> Rules:
        return self._setting.rules

    @property
    def campaign(self) -> bool:
        return self._setting.campaign

    @property
    def seats(self) -> int:
        return self._setting.seats

    @property
    def players(self) -> tuple[str, ...]:
        return self._setting.players

    @property
    def seats_left(self) -> list[int]:
        return [seat for seat in range(self.seats) if not self._s["out"][seat]]

    @property
    def phase(self) -> str:
        return position.phase_of(self._s)

    @property
    def mid_turn(self) -> bool:
        """Setting up counts as one turn, which is chance's."""
        return bool(self._s["begun"])

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is, or None before the first turn and at the end."""
        return None if self._s["mover"] == k.NONE or self.result else int(self._s["mover"])

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(self._s["order"][: self.seats].tolist())

    @property
    def factions(self) -> tuple[str | None, ...]:
        return tuple(name_of(n, self._setting.factions) for n in self._s["faction"][: self.seats])

    @property
    def stars(self) -> tuple[int, ...]:
        return tuple((self._s["tokens"] + self._s["hqs"])[: self.seats].tolist())

    @property
    def troops(self) -> dict[str, tuple[int, int]]:
        """The seat and the number of troops in each territory that has any."""
        return position.troops_in(self._s, self._setting)

    @property
    def hqs(self) -> dict[str, int]:
        """The seat that placed each HQ."""
        return position.hqs_in(self._s, self._setting)

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._asked, self._s["troops"].tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._states, self._setting)

    def __repr__(self) -> str:
        asked = CHANCE if self._asked == CHANCE else f"seat {self._asked}"
        return f"<Game of Risk Legacy: {self.result or f'{self.phase}, {asked} to move'}>"

    def _repr_svg_(self) -> str:
        from nukes_lab._games.risk_legacy.drawing.svg import position_svg

        return position_svg(self.to_dict())

    def __str__(self) -> str:
        """It shows no scar card, since those are secret."""
        lines, troops, hqs = [repr(self)[1:-1]], self.troops, self.hqs
        for seat, (faction, stars) in enumerate(zip(self.factions, self.stars, strict=True)):
            held = [
                f"{shown(name)} {count}{' (HQ)' * (name in hqs)}"
                for name, (owner, count) in troops.items()
                if owner == seat
            ]
            who = f"seat {seat}, {shown(faction or self.players[seat])}"
            lines.append(f"{who}, {counted(stars, 'star')}: {', '.join(held) or 'no troops'}")
        return "\n".join(lines)


def states_of(game: Game) -> NDArray[Any]:
    """Give a copy of its state, for a kernel to play on."""
    return copied(game._states)


def setting_of(game: Game) -> Setting:
    return game._setting


def code_of(game: Game, action: object) -> int:
    return game._codes[game.action(action)]
