"""What Steampunk Fantasy adds to its report: army against home, prices, armies and the ground."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.verdicts import FAIR
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted
from nukes_lab._design.suggestions import Candidate
from nukes_lab._games.steampunk.analyses import exposure, prices, reachability, strongest, words
from nukes_lab._games.steampunk.analyses.answers import Answers, answers_of
from nukes_lab._games.steampunk.analyses.sides import ARMY, HOME
from nukes_lab._games.steampunk.drawing import card, maps
from nukes_lab._games.steampunk.drawing.charts import prices_chart
from nukes_lab._games.steampunk.drawing.scene import scene
from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.formats.recognising import shipped_scenarios
from nukes_lab._games.steampunk.formats.scenarios import load_scenario
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.scenario.army_changes import changes_between
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._plots.canvas import NARROW
from nukes_lab._report import pictures
from nukes_lab._report.commands import Commands
from nukes_lab._report.hooks import Extras, Recipe, ReportHooks, shown_of
from nukes_lab._report.pictures import Bar, Cause, Panel
from nukes_lab._simulation.seeds import child_seed

_COPY, _REPRICED = "scenario.json", "repriced.json"
_STRONGEST = ("strongest-0.json", "strongest-1.json")
_CHANGES = tuple(f"change-{number}.json" for number in (1, 2, 3))
_TABLES = ("sides", "units", "prices", "prices-by-play", "fresh-armies", "armies")
_SURVEYS = ("reachability", "exposure", "exposure-by-row")
# The verdict's and the inquiry's seeds have other paths.
_PATH = 2_000


class _SteampunkReport(ReportHooks):
    setup: SteampunkSetup
    template = Path(__file__).with_name("report.html")
    has_openings, plays_for_candidates = False, True
    tables = (*(f"{name}.csv" for name in (*_TABLES, *_SURVEYS)), _REPRICED, *_STRONGEST, *_CHANGES)
    no_candidates = "Neither army has a unit or an extra to spare, so no change was tried."

    def __init__(self, setup: ResolvedSetup) -> None:
        super().__init__(setup)
        self._answers = Answers()

    @property
    def folder_name(self) -> str:
        """The shipped scenarios have long titles, and are known by the names that open them."""
        names = {load_scenario(path).name: name for name, path in shipped_scenarios().items()}
        return names.get(self.setup.name, self.setup.name)

    @property
    def copies(self) -> Mapping[str, str]:
        return {_COPY: scenario_json.write(self.setup.scenario)}

    def is_copy(self, path: Path) -> bool:
        try:
            return load_scenario(path) == self.setup.scenario
        except InputError:
            return False

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str]:
        return [commands.path(_COPY)]

    def extras(self, found: Balance, replayed: int, run: RunOptions) -> Extras:
        seed = child_seed(next(iter(found.results.values())).seed, _PATH)
        got = answers_of(self.setup, EFFORTS[found.effort], found.verdict == FAIR, seed, run)
        reach, exposed = reachability.reachability_of(self.setup), exposure.exposure_of(self.setup)
        armies = [one.matches.table.assign(seat=one.seat) for one in got.strongest]
        tables = (
            *(got.sides and got.sides.table, got.deeds),
            *(got.prices and got.prices.table, got.prices and got.prices.by_play),
            *(got.repricing and got.repricing.table, pd.concat(armies) if armies else None),
            *(reach.table, exposed.table, exposed.by_row),
        )
        named = zip((*_TABLES, *_SURVEYS), tables, strict=True)
        made = {_STRONGEST[one.seat]: one.setup for one in got.strongest}
        made |= {_REPRICED: got.repricing.setup} if got.repricing else {}
        self._answers = got
        return Extras(
            {f"{name}.csv": table for name, table in named if table is not None},
            context=vars(got) | {"reachability": reach, "exposure": exposed} | _WORDS,
            files={name: scenario_json.write(one.scenario) for name, one in made.items()},
        )

    # Causes and changes.

    def causes(self) -> Sequence[Cause]:
        if (sides := self._answers.sides) is None:
            return []
        found = []
        for title, measure in (("The armies", ARMY), ("The homes", HOME)):
            (side, rows), line = sides.rows(measure), sides.finding(measure)
            bars = [Bar(f"{side} {measure}, {words.under(row)}", row) for row in rows]
            found.append(Cause(title, sides.finding(measure, in_brief=True), [line], bars))
        if (priced := self._answers.prices) is not None:
            found.append(Cause("The prices", priced.headline, [], []))
        return found

    def candidates(self, seed: int) -> Sequence[Candidate]:
        own, got, found = self.setup.scenario, self._answers, []
        for scenario in got.remedies:
            is_ground = scenario.board != own.board
            what = "Give both homes the same terrain" if is_ground else "Change one army"
            setup = self.setup.with_scenario(scenario)
            found.append(Candidate(what, what, setup, steps=changes_between(own, scenario)))
        if got.repricing and got.repricing.setup != self.setup:
            steps = ["Use the report's fair prices.", *got.repricing.steps]
            found.append(Candidate("prices", "Reprice the units", got.repricing.setup, steps=steps))
        return found

    def is_sound(self, setup: ResolvedSetup) -> bool:
        return len(setup.validate().problems) <= len(self.setup.validate().problems)

    def recipe(self, candidate: Candidate, name: str, commands: Commands) -> Recipe:
        file, scenario = f"{name}.json", steampunk_setup(candidate.setup).scenario
        command = commands.line("report", [commands.path(file)], name)
        return Recipe(command, {file: scenario_json.write(scenario)})

    # Pictures.

    def thumbnail(self) -> Markup:
        return pictures.scene(scene(self.setup.scenario), self.setup.name)

    def picture(self, game: Any, *turns: tuple[int, Sequence[Any]]) -> Markup:
        return pictures.scene(scene(game.scenario, game.to_dict()), "A moment of a battle")

    def moments(self, record: GameRecord) -> list[Panel]:
        """Draw the deployment, and the ends of three turns."""
        games = record.positions
        turns = [
            n for n, game in enumerate(games) if (game.phase, game.to_move) == ("orders", CHANCE)
        ]
        shown = {f"After turn {n}": games[turns[n - 1] + 1] for n in shown_of(len(turns))[-3:]}
        shown = {"Deployed": games[turns[0]]} | shown if turns else {}
        return [
            Panel(title, self.picture(game), self.standing(game)) for title, game in shown.items()
        ]

    def standing(self, game: Any) -> str:
        sides, result = self.setup.homes, game.result
        left = Counter(map(self.setup.scenario.seat_of, game.units))
        said = [
            f"{side} has {counted(left[seat], 'unit')}, and scores {game.scores[seat]}."
            for seat, side in enumerate(sides)
        ]
        if result and result.winner is not None:
            said.append(f"{sides[result.winner]} wins by {result.by}.")
        return " ".join(said)

    def map_of(self, name: str, found: Any, seat: int) -> Markup:
        return pictures.scene(getattr(maps, f"{name}_map")(found, seat), f"A map of the {name}")

    def prices_chart(self, found: prices.Prices) -> Markup:
        return pictures.chart(prices_chart(found, False, NARROW), found.headline)


# What the template may say and call.
_WORDS = {
    **{"summary": card.summary, "price": card.price, "label": prices.label, "worth": prices.worth},
    **{
        "inexact": words.INEXACT,
        "ways": words.WAYS_OF_PLAYING,
        "search_caution": strongest.CAUTION,
        "under": words.under,
    },
    **{"reach_basis": reachability.BASIS, "exposure_basis": exposure.BASIS},
}

HOOKS = _SteampunkReport
