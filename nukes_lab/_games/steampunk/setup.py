"""A scenario, as the shared layers play it. The engine is imported only for play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from nukes_lab._core.batch import Batch, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.options import Option, as_typed
from nukes_lab._core.policy import Player, Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.validation import Validation
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.kernel.words import ENDINGS
from nukes_lab._games.steampunk.scenario.scenario import OPTIONS, Scenario

BEHAVIOUR_VERSION = 1

# By tier. Random play is no level, since it seldom fires or meets the enemy.
_PLAYERS = ("random", "greedy", "search", "expert")
_DECLARED = {
    "turns": Option(4, 24),
    "delay": Option(0, 2),
    "design": Option(0, 12),
    "apply_damage": Option(choices=("step", "turn")),
}
_USUAL = {name: Scenario.model_fields[name].default for name in OPTIONS}
_USUAL_UNITS = 13
# By tier: with so many units, a search of so many nodes costs what is usual for its tier.
_USUAL_NODES = (1, 1, 16, 128)


@dataclass(frozen=True, repr=False)
class SteampunkSetup(ResolvedSetup):
    scenario: Scenario

    behaviour_version, noun, has_starter = BEHAVIOUR_VERSION, "scenario", False

    @property
    def seats(self) -> int:
        return 2

    @property
    def name(self) -> str:
        return self.scenario.name

    @property
    def homes(self) -> tuple[str, ...]:
        return self.scenario.army_names

    @property
    def endings(self) -> tuple[str, ...]:
        return ENDINGS

    def with_scenario(self, scenario: Scenario) -> Self:
        return type(self)(scenario)

    def renamed(self, name: str) -> Self:
        return self.with_scenario(self.scenario.replace(name=name))

    @cached_property
    def _opening(self) -> Any:
        from nukes_lab._games.steampunk.engine.game import Game
        from nukes_lab._games.steampunk.engine.reading import opening
        from nukes_lab._games.steampunk.engine.setting import Setting

        setting = Setting(self.scenario)
        return Game(opening(setting), setting)

    def start(self, first: None = None) -> Any:
        """Give the game before design and deployment."""
        self.checked_first(first)
        return self._opening

    def trial_start(self, number: int) -> Any:
        return self.start()

    def to_dict(self) -> dict[str, Any]:
        """Give the scenario, which is also the position at the start."""
        return self.scenario.to_dict()

    def validate(self) -> Validation:
        return self.scenario.validate()

    @property
    def notice(self) -> str | None:
        return self.validate().notice

    def insist_on_playable(self) -> None:
        for side, army in zip(self.homes, self.scenario.armies, strict=True):
            if not army.units:
                raise InputError(f"The {side} army has no units, so there is no battle to play.")
        if self.start().result is not None:
            raise InputError("No unit of this scenario can be placed, so there is no battle.")

    def picture(self, game: Any) -> str:
        return game._repr_svg_()

    def _repr_svg_(self) -> str:
        from nukes_lab._games.steampunk.drawing.svg import scenario_svg

        return scenario_svg(self.scenario)

    def __repr__(self) -> str:
        name = f" {quoted(self.name)}" if self.name else ""
        armies = zip(self.homes, self.scenario.armies, strict=True)
        sides = " against ".join(f"{side} ({len(army.units)})" for side, army in armies)
        return f"<Steampunk Fantasy{name}: {sides}{self.conditions}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    # Its options.

    @property
    def options(self) -> Mapping[str, Any]:
        return self.scenario.options

    @property
    def changed(self) -> Mapping[str, Any]:
        return {name: value for name, value in self.options.items() if value != _USUAL[name]}

    @property
    def declared(self) -> Mapping[str, Option]:
        return _DECLARED

    def with_rules(self, *rules: Any, edition: str | None = None) -> Self:
        if edition is not None:
            raise InputError("Steampunk Fantasy has no editions, so leave `edition` out.")
        options = {}
        for given in rules:
            if given is not None and not isinstance(given, Mapping):
                raise InputError(f"{quoted(given)} is not a mapping of Steampunk's options.")
            for key, value in (given or {}).items():
                name = one_of("rule", key, OPTIONS)
                options[name] = as_typed(name, value, _USUAL[name])
        return self.with_scenario(self.scenario.replace(**options)) if options else self

    # Who starts, and who plays.

    def checked_first(self, first: First) -> First:
        if first is not None:
            raise InputError(
                "Both sides move at once in this game and nobody starts, so leave `first` out."
            )
        return None

    @property
    def usual_first(self) -> First:
        return None

    @property
    def roster(self) -> Roster:
        from nukes_lab._games.steampunk.players.roster import SteampunkRoster

        return SteampunkRoster()

    def levels(self, effort: Effort) -> Sequence[Player]:
        # Below deep effort, `expert` could play too few games ever to show that a battle is fair.
        top = Tier.SEARCHING if effort.challenges else Tier.JUDGING
        return [self.player(name) for name in _PLAYERS[Tier.SCRIPTED : top + 1]]

    def usual_player(self, tier: Tier) -> Player:
        return self.player(_PLAYERS[tier])

    def cost(self, player: Player) -> float:
        size = len(self.scenario.units) / _USUAL_UNITS
        nodes = getattr(player, "nodes", 0) / _USUAL_NODES[player.tier]
        return max(1.0, size**2 * self.scenario.turns / _USUAL["turns"] * max(1.0, nodes))

    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch:
        from nukes_lab._games.steampunk.players.batch import SteampunkBatch

        return SteampunkBatch([self.start()], players, seed)

    # How it is stored.

    def to_document(self) -> dict[str, Any]:
        document = scenario_json.to_document(self.scenario)
        return {"game": document["game"], "setup": document}

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        def without(entries: Mapping[str, Any], *idle: str) -> dict[str, Any]:
            return {key: value for key, value in entries.items() if key not in idle}

        kept = without(document["setup"], "name", "notes")
        kept["types"] = {name: without(kind, "notes") for name, kind in kept["types"].items()}
        return {**document, "setup": kept}
