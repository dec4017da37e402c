"""What Risk Legacy adds to its report: starts, continents, exposure and chokepoints."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.balance import Balance
from nukes_lab._core.effort import EFFORTS, Tier
from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import listed
from nukes_lab._design.suggestions import Candidate
from nukes_lab._games.risk_legacy.analyses.chokepoints import chokepoints_of
from nukes_lab._games.risk_legacy.analyses.continents import (
    BONUS_PLAYER,
    continents_of,
    other_levels,
)
from nukes_lab._games.risk_legacy.analyses.exposure import exposure_in
from nukes_lab._games.risk_legacy.analyses.reachability import reachability_of
from nukes_lab._games.risk_legacy.analyses.sample import USUAL_PLAYER, Trial, looked_into
from nukes_lab._games.risk_legacy.analyses.starts import (
    Starts,
    dealt_starts,
    legal_starts,
    starts_in,
)
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.drawing import answers
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.drawing.svg import position_scene
from nukes_lab._games.risk_legacy.formats import board_json
from nukes_lab._games.risk_legacy.formats.maps import read_map
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._report import pictures
from nukes_lab._report.commands import Commands
from nukes_lab._report.hooks import Extras, Recipe, ReportHooks, rule_words
from nukes_lab._simulation.results import study_of
from nukes_lab._simulation.seeds import child_seed

_COPY, _EVENED = "map.json", "evened.json"
_BY = ("order", "faction", "power", "continent", "start")
# The verdict's and the inquiry's seeds have other paths.
_PATH = 2_000
_FEWEST_GAMES = 200


class _RiskReport(ReportHooks):
    setup: RiskSetup
    template = Path(__file__).with_name("report.html")
    # The opening that matters is the start, which has a section of its own.
    has_openings = False
    tables = (
        *(f"starts-by-{name}.csv" for name in _BY),
        "continents-held.csv",
        "continents-worth.csv",
        "exposure-of-hqs.csv",
        "exposure-of-cities.csv",
        "chokepoints.csv",
        "reachability.csv",
        _EVENED,
    )
    _evened: RiskSetup | None = None

    @property
    def copies(self) -> Mapping[str, str]:
        return {_COPY: board_json.write(self.setup.to_file())}

    def is_copy(self, path: Path) -> bool:
        try:
            return RiskSetup.from_file(read_map(path).map) == self.setup
        except InputError:
            return False

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str]:
        if setup == self._evened:
            return [commands.path(_EVENED)]
        own = self.setup.options
        changed = {name: value for name, value in setup.options.items() if value != own[name]}
        return [commands.path(_COPY), *rule_words(changed)]

    def extras(self, found: Balance, replayed: int, run: RunOptions) -> Extras:
        setup, levels = self.setup, dict[str, Starts]()
        narrow = chokepoints_of(setup.board)
        reach = reachability_of(setup.board, legal_starts(setup), setup.options["start_troops"])
        context: dict[str, Any] = dict.fromkeys(("starts", "exposure", "continents"))
        tables = {"chokepoints.csv": narrow.table, "reachability.csv": reach.by_start}
        player = setup.player(USUAL_PLAYER)
        games = int(EFFORTS[found.effort].games[Tier.SCRIPTED] / setup.cost(player))
        seed = child_seed(next(iter(found.results.values())).seed, _PATH)
        trial = Trial(player, max(_FEWEST_GAMES, games), seed, run)
        with run.interruptible():
            run.insist_on_finishing()
            [played] = trial.play([setup], deal=True)
            context["starts"] = levels[player.name] = starts_in(setup, played, player.name)
            exposed = exposure_in(
                setup, looked_into(played, max(replayed, games // 2), run), player.name
            )
            context["exposure"] = exposed
            tables |= {"exposure-of-hqs.csv": exposed.hqs, "exposure-of-cities.csv": exposed.cities}
            for number, results in enumerate(found.results.values()):
                if (other := study_of(results).players[0]).tier > Tier.RANDOM and other != player:
                    again = trial._replace(player=other).part(10 + number, len(results))
                    levels[other.name] = dealt_starts(setup, again)
            bonuses = trial._replace(player=setup.player(BONUS_PLAYER)).part(1)
            lands = continents_of(setup, bonuses, other_levels(setup), levels.values())
            context["continents"], self._evened = lands, lands.evened if lands.after else None
            tables |= {"continents-held.csv": lands.held, "continents-worth.csv": lands.worth}
        for name in _BY if levels else ():
            rows = (getattr(one, f"by_{name}") for one in levels.values())
            tables[f"starts-by-{name}.csv"] = pd.concat(rows, ignore_index=True)
        context |= {"chokepoints": narrow, "reachability": reach, "levels": levels, "shown": shown}
        return Extras(tables, context=context)

    # Changes.

    def candidates(self, seed: int) -> Sequence[Candidate]:
        if self._evened is None:
            return super().candidates(seed)
        old, new = self.setup.board, self._evened.board
        steps = [
            f"Give {shown(name)} a bonus of {new.bonus(name)}, where it has {old.bonus(name)}."
            for name in old.continents
            if old.bonus(name) != new.bonus(name)
        ]
        return [
            Candidate("bonuses", "Even the bonuses", self._evened, "bonuses", steps),
            *super().candidates(seed),
        ]

    def recipe(self, candidate: Candidate, name: str, commands: Commands) -> Recipe:
        recipe = super().recipe(candidate, name, commands)
        if self._evened is None or candidate.setup != self._evened:
            return recipe
        return recipe._replace(files={_EVENED: board_json.write(self._evened.to_file())})

    # Pictures.

    def thumbnail(self) -> Markup:
        return pictures.scene(scene(self.setup.board), self.setup.name)

    def picture(self, game: Any, *turns: tuple[int, Sequence[Any]]) -> Markup:
        return pictures.scene(position_scene(game.to_dict()), "A moment of a game")

    def map_of(self, name: str, found: Any) -> Markup:
        return pictures.scene(getattr(answers, f"{name}_map")(found), f"A map of the {name}")

    def standing(self, game: Any) -> str:
        return f"Stars: {listed(f'seat {seat} has {n}' for seat, n in enumerate(game.stars))}."


HOOKS = _RiskReport
