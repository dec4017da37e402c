"""What is wrong or doubtful about a board, and about the room that it has for its armies."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.hexes import Hex, hex_text, reading_order
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS, is_closed, is_flying

# Each army's name and units, by seat.
Forces = Mapping[str, Sequence[BuiltUnit]]

_MOST_LISTED = 6
_PLACES = ("open", "building", "air")


def _at(code: str, message: str, hexes: Iterable[Hex]) -> Problem:
    """Make a problem whose message ends in a list of the hexes."""
    ordered = tuple(sorted(hexes, key=reading_order))
    names = [hex_text(at) for at in ordered[:_MOST_LISTED]]
    names += [f"{len(ordered) - _MOST_LISTED} more"] * (len(ordered) > _MOST_LISTED)
    return Problem(code, f"{message}: {'; '.join(names)}.", ordered)


def board_faults(board: Board) -> Iterator[Problem]:
    if both := set(board.homes[0]) & set(board.homes[1]):
        yield _at(
            "homes-overlap", f"The two homes share {counted(len(both), 'hex', 'hexes')}", both
        )


@lru_cache(maxsize=64)
def board_doubts(board: Board) -> tuple[Problem, ...]:
    import networkx as nx

    found = []
    pieces = sorted(nx.connected_components(board.graph), key=len, reverse=True)
    if len(pieces) > 1:
        message = f"The board is in {len(pieces)} pieces, and no unit can cross to"
        found.append(_at("pieces", message, set().union(*pieces[1:])))
    sizes = [len(home) for home in board.homes]
    if sizes[0] != sizes[1] and all(sizes):
        message = f"The homes differ in size: {listed(sizes)} hexes."
        found.append(Problem("homes-differ", message))
    middle = (at for at in board.terrain if board.home_of(at) is None)
    if blocking := [at for at in middle if TERRAINS[board.terrain[at]].blocks is not None]:
        message = "The standard board has nothing that blocks sight between the homes, but this has"
        found.append(_at("middle-blocks", message, blocking))
    return tuple(found)


def deployment_faults(board: Board, forces: Forces) -> Iterator[Problem]:
    for home, (title, units) in zip(board.homes, forces.items(), strict=True):
        if not units:
            yield Problem("no-units", f"The {title} army has no units.")
        elif not home:
            yield Problem("no-home", f"The {title} army has no home hexes to be placed in.")
        elif (most := most_placed(board, home, units)) < len(units):
            yield Problem(
                "no-room",
                f"The {title} home has room for only {most} of its army's "
                f"{counted(len(units), 'unit')}, and a unit that is never placed counts as "
                "destroyed.",
                home,
            )


def _places_for(unit: BuiltUnit) -> tuple[str, ...]:
    flying = {is_flying(speed) for speed, orders in unit.movement.items() if orders}
    walks = False in flying
    allowed = (walks, walks and "infantry" in unit.traits, True in flying)
    return tuple(place for place, may in zip(_PLACES, allowed, strict=True) if may)


def most_placed(board: Board, home: Collection[Hex], units: Sequence[BuiltUnit]) -> int:
    """Count the units that the best deployment finds room for."""
    closed = sum(is_closed(board.terrain[at], infantry=False) for at in home)
    room = {"open": len(home) - closed, "building": closed, "air": len(home)}
    if room["open"] >= len(units):
        return len(units)
    from scipy.optimize import LinearConstraint, milp

    kinds = Counter((unit.type.size, _places_for(unit)) for unit in units)
    # How many of a kind go to each sort of place. A place takes two halves, and one big unit.
    sent = [(kind, place) for kind in kinds for place in kind[1]]
    rows = [[int(one == kind) for one, _ in sent] for kind in kinds]
    limits = list(kinds.values())
    for place, number in room.items():
        sizes = [kind[0] if to == place else "" for kind, to in sent]
        rows += [[2 if size == "huge" else int(bool(size)) for size in sizes]]
        rows += [[int(size in ("large", "huge")) for size in sizes]]
        limits += [2 * number, number]
    best = milp([-1] * len(sent), constraints=LinearConstraint(rows, ub=limits), integrality=1)
    return round(-best.fun)


@lru_cache(maxsize=64)
def _is_walled(board: Board) -> bool:
    """Say whether buildings alone keep vehicles from going from one home to the other."""
    import networkx as nx

    def joins(graph: nx.Graph) -> bool:
        pieces = nx.connected_components(graph)
        return any(all(piece.intersection(home) for home in board.homes) for piece in pieces)

    roads = [at for at, kind in board.terrain.items() if not is_closed(kind, infantry=False)]
    return joins(board.graph) and not joins(board.graph.subgraph(roads))


def walled_in(board: Board, forces: Forces) -> Iterator[Problem]:
    units = (unit for units in forces.values() for unit in units)
    if _is_walled(board) and any(_places_for(unit) == ("open",) for unit in units):
        message = "Only infantry and fliers can get from one home to the other, past the buildings"
        yield _at("walled", message, (at for at, k in board.terrain.items() if k == "building"))
