"""The controls with which a person paints, deploys and writes orders."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.drawing.card import summary
from nukes_lab._games.steampunk.drawing.scene import Overlay
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.course import Course, followed, in_words
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, Hex, as_hex, hex_text
from nukes_lab._games.steampunk.scenario.orders import HOLD_FIRE, takes_heading
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._games.steampunk.widgets.panel import offer
from nukes_lab._plots.style import SEAT_COLOURS
from nukes_lab._widgets import parts
from nukes_lab._widgets.choices import Choices
from nukes_lab._widgets.parts import dropdown, note, row

_AT_ENEMY = "at the nearest enemy"
_WRITTEN, _SHADE = "#59606b", "#2a2e3655"


class OrderForm:
    """It reads nothing of a game but what the seat to move may know.

    `overlay` is what it adds to the board, and `open_hexes` are those that may be clicked.
    """

    def __init__(self, play: Callable[[Any], object], redraw: Callable[[], object]) -> None:
        self._play, self._redraw, self._is_showing = play, redraw, False
        self._game: Game | None = None
        self._actions: list[list[str]] = []
        self._seat: int | None = None
        self.overlay, self.open_hexes = Overlay(), set[Hex]()
        self._terrain = self._choice("Paint", [k for k in TERRAINS if k != "clear"] + ["clear"])
        self._unit, self._facing = self._choice("Place", []), self._choice("facing", DIRECTIONS)
        self._speed = self._choice("at speed", [])
        self._movement, self._gunnery = self._choice("Movement", []), self._choice("Gunnery", [])
        self._heading = self._choice("Turn freely", [_AT_ENEMY, *DIRECTIONS])
        self._rows = {
            "design": row(self._terrain),
            "deploy": row(self._unit, self._facing, self._speed),
            "orders": row(self._movement, self._heading, self._gunnery),
        }
        self._buttons, self._words = parts.styled(Choices(), "nl-actions"), w.HTML()
        self.widget = parts.stack(
            *self._rows.values(), self._buttons, self._words, name="nl-orders"
        )

    def _choice(self, label: str, options: Any) -> w.Dropdown:
        return dropdown(label, options, lambda: self._is_showing or self._redraw())

    def offer(self, game: Game | None) -> str:
        is_new, self._game = game is not self._game, game
        self.overlay, self.open_hexes, self._words.value = Overlay(), set(), ""
        for phase, controls in self._rows.items():
            parts.reveal(controls, game is not None and game.phase == phase)
        if game is None:
            # Nothing of one person's orders may be left for the next at the screen.
            self._buttons.show([])
            return ""
        self._is_showing = True
        try:
            if game.phase == "orders":
                return self._orders(game, is_new)
            if is_new:
                self._actions = [action.split() for action in game.legal_actions()]
                ends = [words[0] for words in self._actions if len(words) == 1]
                self._buttons.show(
                    (end.title(), functools.partial(self._play, end)) for end in ends
                )
            return self._design(game) if game.phase == "design" else self._deploy(game)
        finally:
            self._is_showing = False

    def touch(self, at: Hex) -> bool:
        """Paint or place there, and say whether the click was for that."""
        if self._game is None or at not in self.open_hexes:
            return False
        if self._game.phase == "design":
            self._play(f"paint {hex_text(at)} {self._terrain.value}")
        else:
            self._play(
                f"place {self._unit.value} {hex_text(at)} {self._facing.value} {self._speed.value}"
            )
        return True

    def _open(self, game: Game, hexes: set[Hex]) -> None:
        self.open_hexes = hexes
        self.overlay = Overlay(
            {at: _SHADE for at in game.scenario.board.terrain if at not in hexes}
        )

    def _design(self, game: Game) -> str:
        kind, seat = self._terrain.value, game.to_move
        self._open(game, {as_hex(words[1]) for words in self._actions if words[2:] == [kind]})
        left = game.scenario.design - len(game.view(seat)["designs"][seat])
        return (
            f"Click up to {counted(left, 'more hex', 'more hexes')} of your home, then press Done."
        )

    def _deploy(self, game: Game) -> str:
        scenario, placings = game.scenario, [words[1:] for words in self._actions if words[1:]]
        names = dict.fromkeys(name for name, *_ in placings)
        unit = offer(self._unit, ((f"{n}: {summary(scenario.units[n])}", n) for n in names))
        speeds = dict.fromkeys(speed for name, _, _, speed in placings if name == unit)
        speed = offer(self._speed, ((shown(one), one) for one in speeds))
        if self._seat != game.to_move:
            self._seat = game.to_move
            self._facing.value = scenario.board.ahead(game.to_move)
        self._open(game, {as_hex(p[1]) for p in placings if (p[0], p[3]) == (unit, speed)})
        return f"Click a bright hex to place {unit}" + (
            ", or pass." if ["pass"] in self._actions else "."
        )

    def _orders(self, game: Game, is_new: bool) -> str:
        name = game.writing_for
        assert name is not None
        unit, state = game.scenario.units[name], game.units[name]
        now = Course(
            (as_hex(state["at"]),),
            DIRECTIONS.index(state["facing"]),
            state["speed"],
            state["shaken"],
        )
        start = followed(unit, now, state["orders"])
        lists = sorted(unit.movement.items(), key=lambda entry: entry[0] != start.speed)
        moves: dict[str, str] = {}
        for speed, order in ((speed, order) for speed, orders in lists for order in orders):
            only = f" (at {shown(speed)})" * (speed != start.speed)
            moves.setdefault(order, f"{order}: {in_words(order)}{only}")
        drills = dict.fromkeys(
            [
                HOLD_FIRE,
                *unit.gunnery.get(start.speed, ()),
                *itertools.chain(*unit.gunnery.values()),
            ]
        )
        if is_new:
            self._heading.value = _AT_ENEMY
            self._buttons.show([("Write this order", self._write)])
        move = offer(
            self._movement,
            ((text, o) for o, text in moves.items()),
            next(iter(moves)) if is_new else None,
        )
        offer(self._gunnery, zip(drills, drills, strict=True), HOLD_FIRE if is_new else None)
        parts.reveal(self._heading, takes_heading(move))
        end = followed(unit, start, [self._order])
        hexes, written = game.scenario.board.terrain, len(start.path) - 1
        steps = itertools.takewhile(lambda step: step[1] in hexes, itertools.pairwise(end.path))
        colours = [_WRITTEN] * written + [SEAT_COLOURS[game.to_move]] * len(end.path)
        arrows = [(*step, colour) for step, colour in zip(steps, colours, strict=False)]
        self.overlay = Overlay(outlined=now.path, arrows=arrows)
        self._words.value = self._advice(game, name, start, end)
        turn = game.turn + len(state["orders"])
        return f"Write the order of {name}, {summary(unit)}, for turn {turn}."

    def _advice(self, game: Game, name: str, start: Course, end: Course) -> str:
        unit, state = game.scenario.units[name], game.units[name]
        held = [f"Turn {game.turn + n}: {order}." for n, order in enumerate(state["orders"])]
        said = f"It should then be at speed {shown(start.speed)}. It has {state['ammo']} ammo now."
        said += " The arrows show its way if nothing slows it." * (len(end.path) > 1)
        doubts = []
        if start.shaken:
            doubts.append("It will still be shaken, and so will ignore this order.")
        elif self._movement.value not in unit.movement.get(start.speed, ()):
            doubts.append(
                f"At speed {shown(start.speed)} it would take its default movement instead."
            )
        drill = self._gunnery.value
        for action, speed in zip(drill.split("+"), (start.speed, end.speed), strict=True):
            if action != "-" and drill not in unit.gunnery.get(speed, ()):
                doubts.append(
                    f"At speed {shown(speed)} it would not {action}: {drill} is not listed."
                )
        return "".join(note(doubt, "doubt") for doubt in doubts) + parts.faint(
            " ".join([*held, said])
        )

    @property
    def _order(self) -> str:
        move, heading = self._movement.value, self._heading.value
        has_heading = takes_heading(move) and heading != _AT_ENEMY
        return f"{move} {self._gunnery.value}" + f" {heading}" * has_heading

    def _write(self) -> None:
        if self._game is not None:
            self._play(f"order {self._game.writing_for} {self._order}")
