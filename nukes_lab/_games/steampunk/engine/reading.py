"""A position's state keys into a state. The kernel checks no bounds, so every number is checked."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, ConfigDict, Field

from nukes_lab._compiled.blocks import Block, header_of
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.fields import NOTHING, Whole, word
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.steampunk.engine.notation import read_hex, read_order, read_rank
from nukes_lab._games.steampunk.engine.profiles import profile_of
from nukes_lab._games.steampunk.engine.setting import Parts, Setting
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.kernel.records import STATE
from nukes_lab._games.steampunk.kernel.rules import settle
from nukes_lab._games.steampunk.scenario.fields import Piece, at_most
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS
from nukes_lab._games.steampunk.scenario.limits import MOST_FIGURE
from nukes_lab._games.steampunk.scenario.orders import as_speed
from nukes_lab._games.steampunk.scenario.scenario import STATE_KEYS, Scenario
from nukes_lab._games.steampunk.scenario.terrain import is_flying
from nukes_lab._games.steampunk.scenario.words import POISON_DICE

# How many numbers a marker of each kind reads.
MARKER_LENGTHS = (1, 1, 2, 2, 3)
COUNTS = ("wounds", "shaken", "corroded", "acid", "minor_acid", "burning")

_Count = Annotated[Whole, Field(ge=0, le=k.MOST_COUNT)]
_Dice = Annotated[
    tuple[Annotated[Whole, Field(ge=1, le=MOST_FIGURE)], ...], at_most(k.MOST_COUNT, "dice")
]
_Seat = Annotated[Whole, Field(ge=0, le=1)]


class _Unit(Piece):
    model_config = ConfigDict(title="unit")

    at: Any
    facing: Annotated[str, word("direction", DIRECTIONS)]
    speed: Annotated[str, BeforeValidator(as_speed)]
    models: Whole | None = None
    ammo: Annotated[Whole, Field(ge=0, le=MOST_FIGURE)] | None = None
    wounds: Annotated[Whole, Field(ge=0, le=k.MOST_WOUNDS)] = 0
    shaken: _Count = 0
    hidden: bool = False
    aim: tuple[Any, Annotated[Whole, Field(ge=1, le=2)]] | None = None
    entering: tuple[Any, _Count] | None = None
    corroded: _Count = 0
    acid: _Count = 0
    minor_acid: _Count = 0
    burning: _Count = 0
    poison: _Dice = ()
    bleeding: _Dice = ()
    orders: tuple[str, ...] = ()


class _Deploy(Piece):
    model_config = ConfigDict(title="deploy")

    stage: Annotated[Whole, Field(ge=1, le=k.LAST_STAGE)]
    left: Annotated[Whole, Field(ge=0, le=2)] = 0
    passed: tuple[bool, bool] = (False, False)


class _Result(Piece):
    model_config = ConfigDict(title="result")

    winner: _Seat | None = None
    by: Annotated[str, word("ending", k.ENDINGS)]


class _Position(Piece):
    model_config = ConfigDict(title="position")

    phase: Annotated[str, word("phase", k.PHASES)] | None = None
    turn: Whole = 1
    to_move: Any = None
    result: _Result | None = None
    designs: tuple[Mapping[str, str], Mapping[str, str]] = (NOTHING, NOTHING)
    deploy: _Deploy | None = None
    markers: Mapping[str, Mapping[str, tuple[_Count, ...]]] = NOTHING
    units: Mapping[str, _Unit] | None = None


def opening(setting: Setting) -> Block:
    state = setting.blank()
    header = header_of(state, STATE)
    header["phase"] = k.DESIGN if setting.scenario.design else k.DEPLOY
    settle(header, setting.worlds)
    return state


def read_position(document: Mapping[str, Any], scenario: Scenario) -> tuple[Block, Setting]:
    """Read the state keys alone."""
    given = _Position.of({k: document[k] for k in STATE_KEYS if document.get(k) is not None})
    units = given.units or {}
    strange = {
        unit.speed
        for name, unit in units.items()
        if name in scenario.units and unit.speed not in profile_of(scenario.units[name], ()).speeds
    }
    dice = [sides for unit in units.values() for sides in (*unit.poison, *unit.bleeding)]
    clouds = [max(POISON_DICE)] * bool(given.markers)
    setting = Setting(scenario, strange, max([0, *dice, *clouds]))
    state = setting.blank()
    parts = Parts(state, setting)
    _read_phase(given, parts.header, scenario)
    for name, unit in units.items():
        try:
            _read_unit(unit, read_rank(name, setting), parts, setting)
        except InputError as error:
            raise InputError(f"The position's unit {quoted(name)}: {error}") from None
    _read_markers(given.markers, parts, setting)
    _read_designs(given.designs, parts, setting)
    _check_places(parts, setting)
    settle(header_of(state, STATE), setting.worlds)
    return state, setting


def _read_phase(given: _Position, s: Any, scenario: Scenario) -> None:
    start = "design" if scenario.design and not given.deploy else "deploy"
    phase = given.phase or ("over" if given.result else start if given.units is None else "orders")
    s["phase"] = k.PHASES.index(phase)
    s["turn"] = whole_number("The turn", given.turn, 1, scenario.turns)
    if (phase == "over") != bool(given.result):
        raise InputError("A position has a 'result' in the phase 'over', and in no other.")
    if given.result:
        winner = k.NONE if given.result.winner is None else given.result.winner
        s["to_move"], s["winner"], s["ending"] = k.NONE, winner, k.ENDINGS.index(given.result.by)
    elif phase == "design":
        if given.units:
            raise InputError("No unit can be on the board in the phase 'design'.")
        s["to_move"] = whole_number("In the phase 'design', 'to_move'", given.to_move or 0, 0, 1)
    elif phase == "deploy" and given.deploy:
        deploy = given.deploy
        s["stage"], s["left"] = deploy.stage, deploy.left
        s["passed"], s["to_move"] = deploy.passed[0] | deploy.passed[1] << 1, k.CHANCE
        if deploy.left:
            s["to_move"] = whole_number("While a go is left, 'to_move'", given.to_move, 0, 1)
        elif given.to_move not in (None, "chance"):
            raise InputError("With none of a go 'left', 'to_move' must be 'chance'.")


def _read_unit(given: _Unit, rank: int, parts: Parts, setting: Setting) -> None:
    u, scenario = parts.units[rank], setting.scenario
    if u["place"] != k.NONE:
        raise InputError("It is given twice.")
    u["place"] = 2 * read_hex(given.at, setting) + is_flying(given.speed)
    u["facing"], u["hidden"] = DIRECTIONS.index(given.facing), given.hidden
    u["speed"] = setting.profiles[rank].speeds.index(given.speed)
    for key, least in (("models", 1), ("ammo", 0)):
        if (value := getattr(given, key)) is not None:
            u[key] = whole_number(f"Its {key!r}", value, least, int(u[key]))
    for key in COUNTS:
        u[key] = getattr(given, key)
    for key, count in (("aim", "aim_left"), ("entering", "tokens")):
        if pair := getattr(given, key):
            u[key], u[count] = read_hex(pair[0], setting), pair[1]
    if not set(given.poison) <= set(POISON_DICE):
        raise InputError("A poison's die is 4, 6, 8, 10 or 12.")
    for key in ("poison", "bleeding"):
        u[f"{key}s"] = len(dice := getattr(given, key))
        parts.doses[key][rank] = np.bincount(np.array(dice, int), minlength=setting.faces)
    if len(given.orders) > scenario.delay + 1:
        raise InputError(f"It can hold {counted(scenario.delay + 1, 'order')} at most.")
    u["held"] = len(given.orders)
    parts.orders[rank, : u["held"]] = [read_order(text, rank, setting) for text in given.orders]


def _read_markers(given: Mapping[str, Any], parts: Parts, setting: Setting) -> None:
    for name, kinds in given.items():
        at = read_hex(name, setting)
        for text, numbers in kinds.items():
            kind = k.MARKERS.index(one_of("marker", text, k.MARKERS))
            length = MARKER_LENGTHS[kind]
            if len(numbers) != length or not set(numbers[2:]) <= set(POISON_DICE):
                form = ", ".join(["count", "N", "4, 6, 8, 10 or 12"][:length])
                raise InputError(f"The {text} in {name} must read [{form}], not {[*numbers]}.")
            if numbers[0]:
                parts.markers[at, kind] = (*numbers, 0, 0)[:3]
                parts.cells["kinds"][at] |= 1 << kind


def _read_designs(given: Any, parts: Parts, setting: Setting) -> None:
    most = setting.scenario.design * (parts.header["phase"] == k.DESIGN)
    for seat, paint in enumerate(given):
        if len(paint) > most:
            raise InputError(f"Seat {seat} can have {counted(most, 'hex', 'hexes')} painted here.")
        for name, terrain in paint.items():
            if (at := read_hex(name, setting)) not in setting.homes[seat]:
                raise InputError(f"Seat {seat} has painted {name}, which is not in its home.")
            kind = k.TERRAINS.index(one_of("terrain", terrain, k.TERRAINS))
            parts.sides["paint"][at, 0, seat] = kind


def _check_places(parts: Parts, setting: Setting) -> None:
    places = parts.units["place"]
    for place in np.flatnonzero(np.bincount(places[places != k.NONE]) > 1):
        there = parts.units[places == place]
        are_enemies = len(set(there["seat"].tolist())) > 1
        if are_enemies or there["bulk"].sum() > k.ROOM:
            names = " and ".join(setting.ids[rank] for rank in there["rank"])
            why = "are enemies" if are_enemies else "lack the room"
            raise InputError(f"{names} {why}, so they cannot share {setting.hexes[place >> 1]}.")
