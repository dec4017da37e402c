"""Risk Legacy's numbering of actions, and what a seat sees, for an environment."""

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.streams import Stream
from nukes_lab._environment.hooks import EnvironmentHooks
from nukes_lab._games.risk_legacy.board.components import (
    COMEBACK_POWERS,
    MISSILE_POWERS,
    PACKS,
    POWERS,
    SCAR_CARDS,
    SCARS,
)
from nukes_lab._games.risk_legacy.engine.game import Game, states_of
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.phases import OVER, PHASES
from nukes_lab._games.risk_legacy.kernel.records import State
from nukes_lab._games.risk_legacy.setup import RiskSetup

# A move of more troops than this can only be of all that may go.
_MOST_NUMBERED, _ALL = 100, "troops: all that may go"
_ON_LAND = (
    *("start", "pay", "draw", "place", "maneuver", "to", "strike", "play biohazard"),
    *("play mercenary", "major", "fortify", "cancel", "destroy", "minor", "upgrade"),
)
_Part = tuple[str, Sequence[object], Any]


class _RiskEnvironment(EnvironmentHooks):
    """Seats are counted clockwise from the one that looks, which is +0."""

    setup: RiskSetup

    @functools.cached_property
    def action_names(self) -> Sequence[str]:
        board, seats = self.setup.board, self.setup.seats
        borders = [f"{a} {b}" for a in board.territories for b in board.leads_to[a]]
        ranks = range(1, seats + 1)
        drafted = (k.DRAFT_TROOPS[seats], k.DRAFT_COINS[seats], ranks, ranks)
        groups: list[tuple[Sequence[str], Sequence[object]]] = [
            (_ON_LAND, board.territories),
            (("attack", "expand", "mobile"), borders),
            (("pay", "draw"), ["coin"]),
            (("name", "raise", "lower"), sorted(board.continents)),
            (("faction",), sorted(board.factions)),
            (("power",), (*COMEBACK_POWERS, *MISSILE_POWERS)),
            (("play",), ("bunker", "ammo")),
            (("play", "use"), MISSILE_POWERS),
            (("dice",), range(1, 4)),
            (("missile attack", "missile defence"), range(1, 6)),
            (("troops",), range(1, _MOST_NUMBERED + 1)),
            *(
                ([f"take {kind}"], sorted(set(values)))
                for kind, values in zip(k.DRAFT_KINDS, drafted, strict=True)
            ),
        ]
        pairs = (pair for group in groups for pair in itertools.product(*group))
        return ["pass", "buy", "mission", "private", _ALL, *(f"{v} {what}" for v, what in pairs)]

    @functools.cached_property
    def _numbers(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.action_names)}

    def numbered(self, game: Game) -> Mapping[int, Any]:
        # Large moves share a number, which is left with the last and largest.
        return {self._numbers.get(one, self._numbers[_ALL]): one for one in game.legal_actions()}

    @functools.cached_property
    def observation_names(self) -> Sequence[str]:
        parts = self._parts(states_of(self.setup.start())[0], 0)
        return [f"{what}: {key}" for what, keys, _ in parts for key in keys]

    def observation(self, game: Game, seat: int, stream: Stream) -> NDArray[np.float32]:
        parts = self._parts(states_of(game)[0], seat)
        return np.concatenate([values[: len(keys)] for _, keys, values in parts], dtype=np.float32)

    def _parts(self, s: State, looking: int) -> Iterator[_Part]:
        """Give each part's name, its keys, and an array that starts with their values."""
        setting = self.setup.setting
        land, continents = setting.territories, setting.continents

        def marked(what: str, keys: Sequence[object], place: int) -> _Part:
            return what, keys, np.arange(len(keys)) == place

        def flags(what: str, keys: Sequence[object], bits: int) -> _Part:
            return what, keys, int(bits) >> np.arange(len(keys)) & 1

        for field in ("city", "fort", "worth", "under_emp", "shielded", "interfered"):
            yield field, land, s[field]
        yield from ((scar, land, s["scar"] == kind) for kind, scar in enumerate(SCARS))
        yield "card in the row", land, s["card"] == k.ROW
        yield "card discarded", land, s["card"] == k.DISCARDS
        yield "change", continents, s["change"]
        yield from (marked(field, land, s[field]) for field in ("origin", "target", "ground_zero"))
        yield marked("phase", PHASES[: OVER + 1], s["phase"])
        yield marked("mission", setting.missions, s["mission"])
        yield marked("own scar card", SCAR_CARDS, s["scar_card"][looking])
        yield flags("pack", PACKS, s["packs"])
        yield "supply", k.SUPPLY, s["supply"]
        yield "this turn", ("expansions", "conquests", "cities", "by sea"), s["deeds"]
        turn = ("reserve", "paid", "maneuvered", "fired", "least", "most", "pile_emptied")
        yield "now", turn, [s[field] for field in turn]
        yield "dice", ("attack", "defence"), s["dice"]
        yield "attack die", (1, 2, 3), s["faces"][0]
        yield "defence die", (1, 2), s["faces"][1]
        for steps in range(setting.seats):
            seat, who = (looking + steps) % setting.seats, f"+{steps}"
            yield f"{who} troops", land, s["troops"] * (s["owner"] == seat)
            yield from ((f"{who} {key}", land, s[key] == seat) for key in ("hq", "card", "founder"))
            yield f"{who} named", continents, s["namer"] == seat
            faction = s["faction"][seat]
            powers = 0 if faction == k.NONE else s["powers"][faction] & ~s["banned"][seat]
            yield marked(f"{who} faction", setting.factions, faction)
            yield flags(f"{who} power", POWERS, powers)
            own = {
                key: s[key][seat] for key in ("tokens", "missiles", "coins", "start_troops", "out")
            }
            own |= {key: s[key] == seat for key in ("mover", "asked")}
            own["has a scar card"] = s["scar_card"][seat] != k.NONE
            own["place in the order"] = s["order"].tolist().index(seat)
            yield who, list(own), list(own.values())


HOOKS = _RiskEnvironment
