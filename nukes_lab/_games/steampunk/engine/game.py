"""One position, and the way to the next."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.blocks import Block, header_of
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.game import CHANCE, Result
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.steampunk.engine import notation, writing
from nukes_lab._games.steampunk.engine.reading import read_position
from nukes_lab._games.steampunk.engine.setting import Parts, Setting
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import rules
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.deployment import IN_SIGHT, SCOUTS
from nukes_lab._games.steampunk.kernel.records import STATE
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import is_flying

STEPS = (
    *("first gunnery", "first movement", "second movement", "third movement", "second gunnery"),
    *("terror", "acid's wounds", "acid", "fire and poison", "bleeding", "aftermath"),
)
_VERBS = {k.DESIGN: (a.PAINT, a.DONE), k.DEPLOY: (a.PLACE, a.PASS), k.ORDERS: (a.ORDER,)}
_ASKED = {k.DESIGN: "to paint or be done", k.DEPLOY: "to place a unit", k.ORDERS: "to order"}
_DUE = (
    *("huge units", "scouts", "ordinary units where an enemy scout has sight"),
    *("ordinary units where no enemy scout has sight", "scouts that are not hidden"),
    "hidden units",
)


class Game:
    """An immutable position of Steampunk Fantasy. Its actions, chance's too, are text."""

    seats = 2

    def __init__(self, _state: Block, _setting: Setting) -> None:
        self._state, self._setting = _state, _setting
        self._s = header_of(_state, STATE)[0]

    @classmethod
    def from_dict(cls, document: Mapping[str, Any], scenario: Scenario | None = None) -> "Game":
        """Read a position. With a `scenario`, whose armies may break the rules, only its state."""
        if scenario is None:
            scenario = Scenario.from_dict(document)
        elif (terrain := document.get("terrain")) not in (
            None,
            scenario.board.to_dict()["terrain"],
        ):
            scenario = scenario.replace(board=scenario.board.replace(terrain=terrain))
        game = cls(*read_position(document, scenario))
        if game._s["phase"] == k.DEPLOY and game.to_move != CHANCE and not game._places.any():
            raise InputError(f"Seat {game.to_move} is to move, and has nothing to place.")
        return game

    def to_dict(self) -> dict[str, Any]:
        """Give the position as plain JSON data, which `from_dict` reads back."""
        return json.loads(self._setting.scenario_text) | self._state_keys()

    def _state_keys(self) -> dict[str, Any]:
        return writing.state_keys(self._parts, self._setting)

    @property
    def _parts(self) -> Parts:
        return Parts(self._state, self._setting)

    # Playing.

    @property
    def to_move(self) -> Any:
        """A seat, "chance", or None at the end."""
        return writing.MOVERS[self._s["to_move"]]

    @property
    def result(self) -> Result | None:
        result = writing.result_in(self._s)
        return Result(**result) if result else None

    @cached_property
    def _places(self) -> NDArray[np.bool_]:
        """Where the mover may deploy, by unit and place."""
        legal = np.zeros((len(self._setting.ids), 2 * len(self._setting.hexes)), np.bool_)
        rules.list_places(header_of(self._state, STATE), self._setting.worlds, legal)
        return legal

    def _paints(self, seat: int) -> list[tuple[int, int]]:
        parts = self._parts
        paint, terrain = parts.sides["paint"][:, 0, seat], parts.cells["terrain"]
        if np.count_nonzero(paint != k.NONE) >= self._setting.scenario.design:
            return []
        bare = (at for at in self._setting.homes[seat] if paint[at] == k.NONE)
        return [(at, kind) for at in bare for kind in range(k.TERRAIN_KINDS) if kind != terrain[at]]

    def legal_actions(self) -> list[str]:
        """When chance moves, "resolve 0" stands for every way to resolve."""
        setting, phase, seat = self._setting, self._s["phase"], self.to_move
        if seat not in (0, 1):
            return [notation.ANY_RESOLVE] * (seat == CHANCE)
        if phase == k.ORDERS:
            start = f"order {self.writing_for} "
            return [start + order for order in setting.profiles[self._s["writer"]].orders]
        if phase == k.DESIGN:
            paints = self._paints(seat)
            return [*(f"paint {setting.hexes[at]} {k.TERRAINS[n]}" for at, n in paints), "done"]
        return [
            f"place {setting.ids[rank]} {setting.hexes[place >> 1]} {facing} {speed}"
            for rank, place in np.argwhere(self._places).tolist()
            for speed in setting.profiles[rank].placing_speeds
            if is_flying(speed) == place & 1
            for facing in DIRECTIONS
        ] + ["pass"] * self._may_pass

    @property
    def _may_pass(self) -> bool:
        return int(self._s["stage"]) in (SCOUTS, IN_SIGHT)

    def _objection(self, code: int) -> str:
        """Say why an action is illegal, if it is."""
        verb, rank, _, at, second = notation.parts_of(code)
        setting, phase, seat = self._setting, self._s["phase"], self.to_move
        if seat == CHANCE:
            return "" if verb <= a.RESOLVE_KEY else "chance is to move, as with 'resolve 7'."
        if verb not in _VERBS[phase] or (verb == a.ORDER and rank != self._s["writer"]):
            return f"seat {seat} is {_ASKED[phase]} {self.writing_for or ''}".strip() + "."
        if verb == a.PAINT and (at, second) not in self._paints(seat):
            most = counted(setting.scenario.design, "hex", "hexes")
            return f"seat {seat} may paint {most} of its home, once each, to another terrain."
        if verb == a.PASS and not self._may_pass:
            return "a seat may pass in stages 2 and 3 alone."
        if verb == a.PLACE:
            if not self._places[rank].any():
                due = _DUE[self._s["stage"] - 1]
                return f"seat {seat} is placing {due}, and cannot place {setting.ids[rank]} now."
            if not self._places[rank, 2 * at + is_flying(setting.profiles[rank].speeds[second])]:
                return f"{setting.ids[rank]} needs an open place with room in its home" + (
                    f": this stage is for {_DUE[self._s['stage'] - 1]}."
                )
        return ""

    def _code(self, given: object) -> int:
        try:
            if self._s["phase"] == k.OVER:
                raise InputError("the game is over.")
            code = notation.read_action(str(given), self._setting)
            if objection := self._objection(code):
                raise InputError(objection)
        except InputError as error:
            raise InputError(f"{quoted(str(given))} is illegal: {error}") from None
        return code

    def action(self, given: object) -> str:
        """Give the legal action that is meant, whatever its case and spacing, or refuse it."""
        return notation.text_of(self._code(given), self._setting)

    def play(self, action: object) -> "Game":
        return self._after(self._code(action))

    def _after(self, code: int, halt: int = 0) -> "Game":
        state = self._state.copy()
        header = header_of(state, STATE)
        if halt:
            header["halt"] = halt
        rules.play(header, self._setting.worlds, code)
        return Game(state, self._setting)

    def roll(self, rng: np.random.Generator) -> str:
        """Draw chance's action. Its seed stands for all the dice of the turn."""
        if self.to_move != CHANCE:
            raise InputError("Chance is not to move, so there is nothing to roll.")
        return f"resolve {rng.integers(a.SEEDS)}"

    def steps(self, action: object) -> list[tuple[str, dict[str, Any]]]:
        """Resolve a turn, and give each step's name with the position after it."""
        code = self._code(action)
        if self._s["phase"] != k.ORDERS or self.to_move != CHANCE:
            raise InputError(f"{quoted(str(action))} does not resolve a turn, so it has no steps.")
        return [(name, self._after(code, n).to_dict()) for n, name in enumerate(STEPS, start=1)]

    # Secrets.

    def _seen_by(self, seat: int) -> dict[str, Any]:
        seat, keys, tokens = whole_number("The seat", seat, 0, 1), self._state_keys(), []
        keys["designs"][1 - seat] = {}
        for name in self._setting.scenario.armies[1 - seat].units.keys() & keys["units"].keys():
            keys["units"][name]["orders"] = []
            if keys["units"][name]["hidden"]:
                tokens.append(keys["units"].pop(name)["at"])
        return keys | {"tokens": sorted(tokens)}

    def view(self, seat: int) -> dict[str, Any]:
        """Give `to_dict()` without the enemy's orders, paint and hidden units, but for `tokens`."""
        return json.loads(self._setting.scenario_text) | self._seen_by(seat)

    def information(self, seat: int) -> str:
        """Give a key that is the same for positions which the seat cannot tell apart."""
        return repr(self._seen_by(seat))

    def sample(self, seat: int, rng: np.random.Generator) -> "Game":
        """Give a game with the same view, in which the enemy's secrets have been drawn again."""
        seat, state, setting = (
            whole_number("The seat", seat, 0, 1),
            self._state.copy(),
            self._setting,
        )
        header, seed = header_of(state, STATE), int(rng.integers(a.SEEDS))
        rules.redraw(header, setting.worlds, seat, seed, self._orders_held(1 - seat))
        game = Game(state, setting)
        if self._s["phase"] == k.DESIGN and (seat, self.to_move) == (1, 1):
            for _ in range(setting.scenario.design):
                if paints := game._paints(0):
                    at, terrain = paints[rng.integers(len(paints))]
                    game._parts.sides["paint"][at, 0, 0] = terrain
        return game

    def _orders_held(self, seat: int) -> int:
        """Say how many orders the seat's units hold, as its enemy reckons from who is to move."""
        scenario, mover = self._setting.scenario, int(self._s["to_move"])
        if self._s["phase"] != k.ORDERS:
            return 0
        needed = min(scenario.delay + 1, scenario.turns - self.turn + 1)
        return (
            needed
            if seat < mover
            else min(needed - (seat == mover), scenario.delay) * (self.turn > 1)
        )

    # What is on the table.

    @cached_property
    def scenario(self) -> Scenario:
        """Its scenario, with the terrain as it is now."""
        scenario, now = self._setting.scenario, self._parts.cells["terrain"].tolist()
        terrain = zip(scenario.board.terrain.items(), now, strict=True)
        changed = {at: k.TERRAINS[n] for (at, kind), n in terrain if kind != k.TERRAINS[n]}
        return scenario.painted(changed) if changed else scenario

    @property
    def phase(self) -> str:
        return k.PHASES[self._s["phase"]]

    @property
    def turn(self) -> int:
        return int(self._s["turn"])

    @property
    def writing_for(self) -> str | None:
        """The unit that the mover must write an order for."""
        is_asked = self._s["phase"] == k.ORDERS and self._s["writer"] != k.NONE
        return self._setting.ids[self._s["writer"]] if is_asked else None

    @property
    def units(self) -> dict[str, dict[str, Any]]:
        """The units on the board, as `to_dict` has them."""
        return writing.units_in(self._parts, self._setting)

    @property
    def scores(self) -> tuple[int, int]:
        """What each seat would score if the game ended now."""
        header, worlds = header_of(self._state, STATE), self._setting.worlds
        return int(rules.score_of(header, worlds, 0)), int(rules.score_of(header, worlds, 1))

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.to_move, self.turn, self._parts.units["place"].tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._state, self._setting)

    def __repr__(self) -> str:
        asked = CHANCE if self.to_move == CHANCE else f"seat {self.to_move}"
        when = f"turn {self.turn}" if self.phase == "orders" else self.phase
        return f"<Game of Steampunk Fantasy: {self.result or f'{when}, {asked} to move'}>"

    def _repr_svg_(self) -> str:
        from nukes_lab._games.steampunk.drawing.svg import position_svg

        return position_svg(self.scenario, self._state_keys())

    def __str__(self) -> str:
        """It shows no orders, and only the hex of a hidden unit."""
        scenario, units, lines = self._setting.scenario, self.units, [repr(self)[1:-1]]
        for seat, army in enumerate(scenario.armies):
            own = {name: unit for name, unit in units.items() if name in army.units}
            shown = [
                f"{name} at {u['at']} facing {u['facing']}, {u['speed']}, "
                + counted(u["models"], "model")
                for name, u in own.items()
                if not u["hidden"]
            ]
            shown += sorted(f"a hidden unit at {u['at']}" for u in own.values() if u["hidden"])
            lines.append(f"seat {seat}, {scenario.army_names[seat]}: {'; '.join(shown) or 'none'}")
        return "\n".join(lines)


def state_of(game: Game) -> Block:
    """Give a copy of its state, for a kernel to play on."""
    return game._state.copy()


def setting_of(game: Game) -> Setting:
    return game._setting


def code_of(game: Game, action: object) -> int:
    return game._code(action)
