"""A layout with the rules that it is played under. The engine is imported only for play."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.batch import ROTATE, Batch, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player, Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.validation import Validation
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout, OnLayout
from nukes_lab._games.nukes.board.validation import notice_for, validate_layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.meanings import idle_options
from nukes_lab._games.nukes.engine.rules import BEHAVIOUR_VERSION, Rules, as_rules, changed
from nukes_lab._games.nukes.engine.setting import in_edition, own_rules, restated, rules_for
from nukes_lab._games.nukes.engine.stocks import is_uneven
from nukes_lab._games.nukes.formats.layout_json import to_document

# By tier: the levels of a verdict, and the players that a call has unless it names others.
_LEVELS = ("random", "greedy", "varied-master-50", "varied-master-400")
# With more seats than three, `master` judges by random rounds, which vary its games enough.
_LEVELS_FOR_MANY = ("random", "greedy", "master-50", "master-400")
_USUAL = ("random", "greedy", "learned", "expert")
# At this many nodes, a game of `master` costs about as much as one of `expert`.
_AS_EXPERT = 1_600


class NukesSetup(ResolvedSetup, OnLayout):
    """The layout keeps its own rules as they were given, since manifests are named by a hash."""

    behaviour_version, discounts_repeats, noun = BEHAVIOUR_VERSION, True, "board"

    def __init__(self, layout: Layout, rules: Rules | None = None) -> None:
        self._layout, self._rules = layout, rules

    @property
    def layout(self) -> Layout:
        return self._layout

    @functools.cached_property
    def rules(self) -> Rules:
        """They are read late, so that a layout whose own rules are faulty can be validated."""
        return self._rules or own_rules(self._layout)

    @property
    def seats(self) -> int:
        return self._layout.seats

    @property
    def name(self) -> str:
        return self._layout.name

    @property
    def homes(self) -> tuple[str, ...]:
        return tuple(map(label, self._layout.homes))

    @property
    def endings(self) -> tuple[str, ...]:
        from nukes_lab._games.nukes.engine.edition import edition_named

        return edition_named(self._layout.edition).endings_under(self.rules)

    @property
    def has_pie(self) -> bool:
        return bool(self.changed.get("pie"))

    @property
    def notice(self) -> str | None:
        return notice_for(self.as_layout())

    def as_layout(self) -> Layout:
        if self._rules is None:
            return self._layout
        return restated(self._layout, self.merged().layout)[0]

    def merged(self) -> "NukesSetup":
        """Give the same, with the rules as the layout's own."""
        return NukesSetup(self._layout.replace(rules=changed(self.rules)))

    def start(self, first: int | None = 0) -> Any:
        from nukes_lab._games.nukes.engine.game import Game

        return Game.new(self._layout, self.rules, first=first or 0)

    def validate(self) -> Validation:
        return validate_layout(self.as_layout())

    def insist_on_playable(self) -> None:
        self.start()

    def picture(self, game: Any) -> str:
        from nukes_lab._games.nukes.drawing.svg import board_svg

        return board_svg(game)

    @property
    def options(self) -> Mapping[str, Any]:
        return dataclasses.asdict(self.rules)

    @property
    def changed(self) -> Mapping[str, Any]:
        return changed(self.rules)

    @property
    def idle(self) -> Mapping[str, str]:
        return idle_options(self.rules)

    @property
    def conditions(self) -> str:
        edition = self._layout.edition
        return f", {edition} edition" * (edition != DEFAULT_EDITION) + super().conditions

    def with_rules(self, *rules: Any, edition: str | None = None) -> "NukesSetup":
        """Names and values are laid over its rules, which `Rules` replace."""
        layout, given = in_edition(self._layout, edition), [one for one in rules if one is not None]
        for one in given:
            if not isinstance(one, Rules | Mapping):
                raise InputError(f"{quoted(one)} is neither Rules nor a mapping of their options.")
            layout = in_edition(layout, edition, one)
        own = self._rules if layout.edition == self._layout.edition else None
        if not given:
            return NukesSetup(layout, own)
        if len(given) == 1 and isinstance(given[0], Rules):
            return NukesSetup(layout, as_rules(given[0], layout.edition))
        options: dict[str, Any] = {}
        for one in given:
            options |= changed(as_rules(one, layout.edition)) if isinstance(one, Rules) else one
        if any(isinstance(one, Rules) for one in given):
            return NukesSetup(layout, as_rules(options, layout.edition))
        return NukesSetup(
            layout, rules_for(layout.replace(rules=changed(own)) if own else layout, options)
        )

    def renamed(self, name: str) -> "NukesSetup":
        return NukesSetup(self._layout.replace(name=name), self._rules)

    @property
    def usual_first(self) -> First:
        """A handicap belongs to a seat that moves first or does not, so it cannot rotate."""
        return 0 if is_uneven(self.rules) else ROTATE

    @property
    def roster(self) -> Roster:
        from nukes_lab._games.nukes.players.roster import NukesRoster

        return NukesRoster(self._layout.edition)

    def levels(self, effort: Effort) -> Sequence[Player]:
        names = _LEVELS if self.seats <= 3 else _LEVELS_FOR_MANY
        return [self.player(name) for name in names[: effort.top + 1]]

    def usual_player(self, tier: Tier) -> Player:
        return self.player(_USUAL[tier])

    def cost(self, player: Player) -> float:
        from nukes_lab._games.nukes.players.master import MasterPolicy
        from nukes_lab._games.nukes.players.tuning import players_of

        if player.tier < Tier.JUDGING:
            return 1.0
        cost = players_of(self._layout.edition).cost(self._layout)
        if isinstance(player, MasterPolicy) and player.tier is Tier.SEARCHING:
            return cost * player.nodes / _AS_EXPERT * max(1.0, self.seats / 2) ** 2
        return cost

    @property
    def expense(self) -> float:
        return max(1.0, self.seats / 2)

    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch:
        from nukes_lab._games.nukes.players.batch import NukesBatch

        starters = range(self.seats) if first == ROTATE else [int(first or 0)]
        return NukesBatch([self.start(seat) for seat in starters], players, seed)

    def to_document(self) -> dict[str, Any]:
        return {"layout": to_document(self._layout), "rules": self.rules.to_dict()}

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        layout, rules = document.get("layout"), document.get("rules")
        if not isinstance(layout, dict) or not isinstance(rules, dict):
            return document
        return {
            **document,
            "layout": [layout.get(key) for key in ("tiles", "homes", "edition")],
            "rules": {name: value for name, value in rules.items() if name != "edition"},
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NukesSetup) and (self.layout, self.rules) == (
            other.layout,
            other.rules,
        )

    def __hash__(self) -> int:
        return hash(self._layout)

    def __repr__(self) -> str:
        return f"<Setup: Nukes on {self._layout.name or 'a board'}{self.conditions}>"

    def _repr_svg_(self) -> str:
        return self.picture(self._layout)
