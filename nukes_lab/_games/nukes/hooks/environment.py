"""Nukes in an environment: every action that its board and rules allow, and its positions."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.streams import Stream
from nukes_lab._environment.columns import Columns
from nukes_lab._environment.hooks import EnvironmentHooks
from nukes_lab._games.nukes.board.biomes import BIOHAZARD, BIOMES
from nukes_lab._games.nukes.board.hexes import NUMBER, coordinates
from nukes_lab._games.nukes.board.rivers import sides_of
from nukes_lab._games.nukes.editions import EDITIONS, module_of
from nukes_lab._games.nukes.engine.action import EXAMPLES, Action
from nukes_lab._games.nukes.setup import NukesSetup

# The kinds of action and the entries of a position that only an edition, a variant, a power or a
# house rule has. Every game has the rest.
_PARTS = {edition: module_of(edition, "environment") for edition in EDITIONS}
_ONLY_WITH = {
    need: words
    for edition, part in _PARTS.items()
    for need, words in ({edition: part.OWN} | part.ADDED_BY).items()
}
# The entries of a position, by what they hold.
_REGIONS = "harvested spreading turn.returned turn.moved turn.capture.at turn.convert turn.at "
_REGIONS += "turn.victims"
_SEATS = "to_move first result.winner turn.capture.of turn.mover turn.refused turn.falling"
_BY_SEAT = "isotopes reserve"
_NUMBERS = "turns taken turn.moves turn.tokens_moved turn.capture.left turn.swapped"
_STAGES = ("move", "smother", "sacrifice", "harvest")
_REQUESTS = ("move", "support", "smother", "sacrifice")
# These stay as the set-up has them.
_FIXED = ("edition", "rules", "cities")


class _NukesEnvironment(EnvironmentHooks):
    """An observation counts seats from the one that looks: "+0" is that, and "+1" the next."""

    most_actions = math.inf

    def __init__(self, setup: NukesSetup) -> None:
        super().__init__(setup)
        tiles, options = setup.layout.tiles, setup.options
        self._regions = sorted((r for r in tiles if not sides_of(tiles[r])), key=NUMBER.__getitem__)
        powers = options.get("powers", ())
        self._in_play = {setup.layout.edition, options.get("variant"), options.get("pie") and "pie"}
        self._in_play |= {powers} if isinstance(powers, str) else set(powers)
        self._can_join = _PARTS[setup.layout.edition].can_join
        self._numbers = {action: number for number, action in enumerate(self._actions())}
        self._columns = Columns(self._entries())

    def _those_in_play(self, names: str) -> Iterator[str]:
        for name in names.split():
            needs = {need for need, words in _ONLY_WITH.items() if name in words.split()}
            if not needs or needs & self._in_play:
                yield name

    def _actions(self) -> Iterator[str]:
        for kind in self._those_in_play(" ".join(EXAMPLES)):
            heads = [f"move {tokens}" for tokens in (1, 2, 3)] if kind == "move" else [kind]
            places = itertools.product(self._regions, repeat=EXAMPLES[kind].count(","))
            for regions, head in itertools.product(places, heads):
                if len(regions) < 2 or self._can_join(head, *regions):
                    yield " ".join([head, *map(coordinates, regions)])

    @property
    def action_names(self) -> Sequence[str]:
        return tuple(self._numbers)

    def numbered(self, game: Any) -> Mapping[int, Any]:
        return {self._numbers[action]: action for action in game.legal_actions()}

    def _entries(self) -> Iterator[str]:
        seats = [f"+{seat}" for seat in range(self.setup.seats)]
        has_requests = any(self._those_in_play("turn.pending"))
        planes = [*BIOMES, BIOHAZARD, *(f"{a} {b}" for a in ("tokens", "home") for b in seats)]
        planes += self._those_in_play(_REGIONS)
        planes += [f"pending {part}" for part in ("origin", *_REQUESTS)] * has_requests
        yield from (f"{plane} {coordinates(r)}" for plane in planes for r in self._regions)
        for name in self._those_in_play(f"{_SEATS} {_BY_SEAT}"):
            yield from (f"{name} {seat}" for seat in seats)
        yield from (f"hostages {a} {b}" for a, b in itertools.permutations(seats, 2))
        yield from self._those_in_play(_NUMBERS)
        if has_requests:
            yield from ("pending tokens", "pending accept", *(f"turn.stage {s}" for s in _STAGES))
        yield from (f"result.by {ending}" for ending in self.setup.endings)
        yield from (f"seat {seat} looks" for seat in range(len(seats)))

    @property
    def observation_names(self) -> Sequence[str]:
        return self._columns.names

    def observation(self, game: Any, seat: int, stream: Stream) -> NDArray[np.float32]:
        seats = [f"+{(other - seat) % game.seats}" for other in range(game.seats)]
        values = Counter({f"seat {seat} looks": 1})
        for name, entry in game.to_dict().items():
            for column, value in () if name in _FIXED else _values(name, entry, seats):
                values[column] += value
        return self._columns.array(+values)

    def agents_by_seat(self, game: Any) -> Sequence[int]:
        has_changed = "pie" in self._in_play and game.to_dict().get("taken")
        return (1, 0) if has_changed else range(game.seats)

    def text(self, game: Any) -> str:
        lines = [str(game.result or f"Seat {game.to_move} to move").capitalize()]
        position = game.to_dict()
        tiles, units = position.pop("tiles"), position.pop("units")
        for region, tile in tiles.items():
            held = ": {1} of seat {0}".format(*units[region]) if region in units else ""
            lines.append(f"{region} {tile}{held}")
        return "\n".join([*lines, *(f"{name}: {entry}" for name, entry in position.items())])


def _values(name: str, entry: Any, seats: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Turn one entry of a position into named numbers. `seats` has the looker's name for each."""
    if name == "tiles":
        yield from ((f"{tile} {at}", 1) for at, tile in entry.items() if not sides_of(tile))
    elif name == "units":
        yield from ((f"tokens {seats[seat]} {at}", tokens) for at, (seat, tokens) in entry.items())
    elif name == "homes":
        yield from ((f"home {seat} {at}", 1) for seat, at in zip(seats, entry, strict=True) if at)
    elif name == "hostages":
        for seat, row in zip(seats, entry, strict=True):
            yield from zip((f"hostages {seat} {other}" for other in seats), row, strict=True)
    elif name in _BY_SEAT.split():
        yield from zip((f"{name} {seat}" for seat in seats), entry, strict=True)
    elif isinstance(entry, dict):
        for key, part in entry.items():
            yield from _values(f"{name}.{key}", part, seats)
    elif isinstance(entry, list):
        for part in entry:
            yield from _values(name, part, seats)
    elif name == "turn.pending":
        yield from _request(Action(entry))
    elif isinstance(entry, str):
        yield f"{name} {entry}", 1
    elif entry is not None:
        yield (f"{name} {seats[entry]}", 1) if name in _SEATS.split() else (name, int(entry))


def _request(action: Action) -> Iterator[tuple[str, int]]:
    yield f"pending {action.kind}" + (f" {coordinates(action.target)}" if action.target else ""), 1
    if action.origin and action.tokens:
        yield f"pending origin {coordinates(action.origin)}", 1
        yield "pending tokens", action.tokens


HOOKS = _NukesEnvironment
