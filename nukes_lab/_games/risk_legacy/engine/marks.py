"""A board's marks in a state, and a board from a state's marks."""

from typing import Any

from numpy.typing import NDArray

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import PACKS, POPULATION, POWERS, SCARS
from nukes_lab._games.risk_legacy.engine.memory import zeroed
from nukes_lab._games.risk_legacy.engine.setting import (
    Setting,
    as_bits,
    from_bits,
    name_of,
    number_of,
)
from nukes_lab._games.risk_legacy.kernel.phases import SETUP
from nukes_lab._games.risk_legacy.kernel.records import MARK_BYTES, STATE, State
from nukes_lab._games.risk_legacy.kernel.words import NONE, SUPPLY

_AT_FIRST_NONE = (
    *("scar", "founder", "namer", "owner", "hq", "card", "faction", "scar_card", "mission"),
    *("mover", "winner", "ending", "first", "drafted", "first_target", "origin", "target"),
    "defender",
)
_CITIES = {population: kind for kind, population in POPULATION.items()}


def before_setup(setting: Setting) -> NDArray[Any]:
    """Give the state of a board on which nothing has happened yet."""
    states, board, place, people = zeroed(STATE), setting.board, setting.place, setting.people
    s = states[0]
    for field in _AT_FIRST_NONE:
        states[field] = NONE
    s["phase"], s["games"], s["packs"] = SETUP, board.games, as_bits(board.packs, PACKS)
    s["start_troops"], s["order"] = setting.rules.start_troops, range(len(s["order"]))
    s["ground_zero"] = number_of(board.ground_zero, setting.territories)
    s["world_namer"] = number_of(board.world_namer, people)
    s["supply"] = [board.supply[key] for key in SUPPLY]
    for name, t in place.items():
        s["scar"][t], s["fort"][t] = (
            number_of(board.scars.get(name), SCARS),
            board.forts.get(name, 0),
        )
        s["worth"][t], s["city"][t] = board.worth(name), board.population(name)
    for name, city in board.cities.items():
        s["founder"][place[name]] = number_of(city.founder, people)
    for n, name in enumerate(setting.continents):
        s["namer"][n] = number_of(board.named.get(name), people)
        s["change"][n] = board.changed.get(name, 0)
    for name, wins in board.wins.items():
        s["wins"][people.index(name)] = wins
    for n, faction in enumerate(board.factions[name] for name in setting.factions):
        s["powers"][n], s["choice"][n] = (
            as_bits(p, POWERS) for p in (faction.powers, faction.choice)
        )
        s["record"][n] = faction.record
        for name, starts in faction.starts.items():
            s["starts"][n, setting.continents.index(name)] = starts
    return states


def board_in(s: State, setting: Setting) -> Board:
    """Give the setting's map with a state's marks."""
    marks = s.tobytes()[:MARK_BYTES]
    # Checking a board takes long, and few actions change one.
    if (known := setting.last_board.get(marks)) is None:
        known = _board_in(s, setting)
        setting.last_board.clear()
        setting.last_board[marks] = known
    return known


def _board_in(s: State, setting: Setting) -> Board:
    board, people, land = setting.board, setting.people, setting.territories

    def by_name(names: Any, numbers: Any) -> dict[str, int]:
        return dict(zip(names, numbers.tolist(), strict=False))

    factions = {
        name: faction.to_dict()
        | {
            "powers": from_bits(s["powers"][n], POWERS),
            "choice": faction.choice if s["choice"][n] else (),
            "starts": by_name(setting.continents, s["starts"][n]),
            "record": s["record"][n].tolist(),
        }
        for name, faction in board.factions.items()
        for n in [setting.factions.index(name)]
    }
    founders, namers = by_name(land, s["founder"]), by_name(setting.continents, s["namer"])
    return board.replace(
        scars={t: SCARS[scar] for t, scar in by_name(land, s["scar"]).items() if scar != NONE},
        cities={
            t: (_CITIES[population], name_of(founders[t], people))
            for t, population in by_name(land, s["city"]).items()
            if population
        },
        forts=by_name(land, s["fort"]),
        coins=by_name(land, s["worth"]),
        named={continent: people[namer] for continent, namer in namers.items() if namer != NONE},
        changed=by_name(setting.continents, s["change"]),
        factions=factions,
        supply=by_name(SUPPLY, s["supply"]),
        wins=by_name(setting.contenders, s["wins"]),
        games=int(s["games"]),
        packs=from_bits(s["packs"], PACKS),
        ground_zero=name_of(s["ground_zero"], land),
        world_namer=name_of(s["world_namer"], people),
    )
