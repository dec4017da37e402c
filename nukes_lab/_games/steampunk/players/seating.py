"""The players that the kernel plays, and a table of them at work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.blocks import Block, header_of, packed, records, rows_in
from nukes_lab._compiled.rng import signed
from nukes_lab._core.effort import Tier
from nukes_lab._core.policy import Player
from nukes_lab._core.streams import Stream
from nukes_lab._games.steampunk.engine.game import Game, setting_of, state_of
from nukes_lab._games.steampunk.engine.notation import text_of
from nukes_lab._games.steampunk.engine.setting import Setting
from nukes_lab._games.steampunk.kernel.actions import NO_ACTION
from nukes_lab._games.steampunk.kernel.records import STATE, WORD
from nukes_lab._games.steampunk.players import styles
from nukes_lab._games.steampunk.players.kernel import playout, search
from nukes_lab._games.steampunk.players.kernel import records as r
from nukes_lab._players.general import RandomPlayer

_NO_LINE, _NO_DEEDS = np.zeros(0, np.int64), records(playout.DEEDS, 0)
# More armour dice than this are taken to be as good as this many.
_MOST_DICE = 15


@dataclass(frozen=True, repr=False)
class Commander(Player):
    """A script with these weights. With `nodes`, it searches among that script's best orders."""

    _weights: tuple[float, ...]
    noise: float
    nodes: int = 0

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(r.WEIGHTS, self._weights, strict=True))

    @property
    def script(self) -> "Commander":
        return replace(self, nodes=0)

    @property
    def tier(self) -> Tier:
        return Tier(Tier.SCRIPTED + (self.nodes > 0) + (self.nodes > styles.SEARCHES["search"]))

    def act(self, game: Game, stream: Stream, seats: int) -> str:
        line = np.zeros(1, np.int64)
        table = Table(setting_of(game), styles_of([self, self]), int(stream.random() * 2**53))
        table.play(state_of(game), outcomes_for([0]), line=line, most_actions=1)
        return text_of(int(line[0]), table.setting)

    def to_document(self) -> dict[str, Any]:
        own = {"weights": self.weights, "noise": self.noise}
        return (
            {"kind": "search", **own, "nodes": self.nodes}
            if self.nodes
            else {"kind": "script", **own}
        )


def is_compiled(player: Player) -> bool:
    return isinstance(player, Commander | RandomPlayer)


def _style(fields: Mapping[str, float]) -> tuple[float, ...]:
    return tuple(fields.get(name, 0) for name in r.STYLE.names or ())


_SPREAD = [
    _style({**styles.SCRIPTS[name], "noise": noise, "kind": r.SCRIPTED})
    for name, noise in styles.SPREAD
]


def styles_of(players: Sequence[Player]) -> NDArray[Any]:
    """Give the seats' styles, and then those that a search expects of its enemy."""

    def fields(player: Player) -> dict[str, float]:
        if not isinstance(player, Commander):
            return {"kind": r.AT_RANDOM if is_compiled(player) else r.IN_PYTHON}
        script = {**player.weights, "noise": player.noise, "kind": r.SCRIPTED}
        searching = {**styles.budget(player.nodes)._asdict(), "kind": r.SEARCHING}
        return script | searching if player.nodes else script

    return np.array([*(_style(fields(player)) for player in players), *_SPREAD], r.STYLE)


def outcomes_for(numbers: Any) -> NDArray[Any]:
    """Make room for the outcomes of the games of these numbers."""
    outcomes = records(playout.OUTCOME, len(numbers))
    outcomes["number"] = numbers
    return outcomes


class Table:
    """Two players and the memory that they think in. It serves one thread."""

    def __init__(self, setting: Setting, styles: NDArray[Any], seed: int) -> None:
        self.setting, count, hexes = setting, len(setting.ids), len(setting.hexes)
        self._stride = len(setting.blank())
        self._play = (search if (styles["kind"] == r.SEARCHING).any() else playout).play_games
        dice = 1 + min(_MOST_DICE, max((p.most_armour for p in setting.profiles), default=0))
        firsts = np.cumsum([0, *(profile.weapons for profile in setting.profiles)])
        appraisals = np.zeros(count, r.APPRAISAL)
        appraisals["first_weapon"] = firsts[:-1]
        self._mind = packed(
            r.MIND,
            {"stride": self._stride, "seed": signed(seed), "dice": dice, "spread": len(_SPREAD)},
            {
                "states": (r.DEALS + int(styles["deals"].max())) * self._stride,
                **{"styles": styles, "appraisals": appraisals},
                "matches": count * count * 4 * r.MATCH.itemsize,
                "harms": int(firsts[-1]) * count * dice * r.HARM.itemsize,
                "detours": 2 * hexes * r.DETOUR.itemsize,
                "paths": 3 * count * WORD.itemsize,
                "claims": 6 * hexes * WORD.itemsize,
                "candidates": (r.MOST_CANDIDATES + 1) * r.CANDIDATE.itemsize,
            },
        )
        self._minds = header_of(self._mind, r.MIND)

    def play(
        self,
        opening: Block,
        outcomes: NDArray[Any],
        *,
        deeds: NDArray[Any] = _NO_DEEDS,
        line: NDArray[np.int64] = _NO_LINE,
        given: int = NO_ACTION,
        most_actions: int = 2**62,
    ) -> NDArray[Any]:
        """Play the outcomes' games. One that waits for a player in Python goes on with `given`."""
        self._minds["given"], self._minds["most_actions"] = given, most_actions
        self._play(
            header_of(opening, STATE), self.setting.worlds, self._minds, outcomes, deeds, line
        )
        return outcomes

    def reordered(self, game: Game, seat: int, number: int) -> Game:
        """Give a game in which the seat's script has rewritten all the orders that it holds."""
        state = state_of(game)
        playout.reorder(header_of(state, STATE), self.setting.worlds, self._minds, seat, number)
        return Game(state, self.setting)

    @property
    def game(self) -> Game:
        """The game that it last played, as far as that has gone."""
        start = int(self._minds["states"][0]) + r.LIVE * self._stride
        return Game(
            rows_in(self._mind, start, np.dtype(np.uint8), self._stride).copy(), self.setting
        )
