"""Measuring a search's finalists on nets and seeds that had no part in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nukes_lab._analysis import explanation, studying
from nukes_lab._analysis.advantage import Advantage, advantage
from nukes_lab._analysis.curve import Curve, telling_role
from nukes_lab._analysis.headline import headline
from nukes_lab._analysis.levels import Level, level_of
from nukes_lab._analysis.phrases import fixed_starter, sentence, wins
from nukes_lab._analysis.verdicts import SEVERITY, UNFAIR
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted, quoted
from nukes_lab._design.plans import Plan
from nukes_lab._design.racing import Track, gap, split_nets
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._players.nets import nets_of
from nukes_lab._simulation.results import study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import unplayed
from nukes_lab._simulation.study import Study

# So many more finalists than are wanted wait in case those are ruled out.
SPARE = 2
# The first part of the path of every seed that confirms. A search has another.
_CONFIRMING = 1
# The set-up as it was gets this part of a finalist's games.
_BEFORE = 1 / 3


@dataclass(frozen=True)
class Confirmation(Curve):
    """A set-up's curve. `names` are those of the levels, whose players had only some nets."""

    names: Mapping[str, Level] = field(default_factory=dict)
    studying: explanation.Studying | None = None

    @cached_property
    def levels(self) -> dict[str, Level]:
        return {key: self.names[key] for key in self.advantages}

    @property
    def setup(self) -> ResolvedSetup:
        return study_of(self.results[self.top]).setup

    @property
    def worst(self) -> Advantage:
        """The figures of the level that decides the verdict."""
        return self.advantages[self.deciding]

    @property
    def gap(self) -> float:
        return max(map(gap, self.results.values()), default=0.0)

    @property
    def is_ruled_out(self) -> bool:
        return any(found.verdict == UNFAIR for found in self.advantages.values())

    @property
    def rank(self) -> tuple[int, float]:
        """The fairer, the lower."""
        return SEVERITY[self.verdict], self.gap

    @property
    def headline(self) -> str:
        return headline(self, ())

    @property
    def findings(self) -> list[str]:
        """A sentence a level, and one on any study."""
        margin = self.worst.margin
        studied = [explanation.study_finding(self.studying, margin)] if self.studying else []
        return [*explanation.by_level(self), *studied]

    @property
    def basis(self) -> str:
        """It leaves out the set-up's rules, so that it holds for its rivals too."""
        terms = " ".join(explanation.terms(self)).replace(self.setup.conditions, "", 1)
        return f"{terms} These games had no part in the search."

    @property
    def cautions(self) -> list[str]:
        """One that does not hold for every level says which it is about."""
        every = [found.cautions for found in self.advantages.values()]
        lines = [
            line
            if all(line in cautions for cautions in every)
            else sentence(f"{self.levels[key].between}, {line[0].lower()}{line[1:-1]}")
            for key, found in self.advantages.items()
            for line in found.cautions
        ]
        return list(dict.fromkeys(lines))

    @property
    def note(self) -> str:
        """Say who starts and how it measured, in words to keep with the set-up."""
        first, homes = fixed_starter(self.worst), self.setup.homes
        start = "The seats took turns to start. " * self.worst.has_starter
        if first is not None:
            start = f"Seat {first}" + f", at {homes[first]}," * bool(homes[first]) + " starts. "
        figures = "; ".join(
            f"with {key}, {wins(telling_role(found), found, plain=True)}"
            for key, found in self.advantages.items()
        )
        margin = f"{100 * self.worst.margin:g} points"
        return f"{start}Verdict, to within {margin}: {self.verdict}. {sentence(figures)}"


def checked_study(study: object, plan: Plan) -> bool:
    """Say whether finalists are to be studied, which by default they are at deep effort."""
    if study not in (None, True, False):
        raise InputError(f"study must be True, False or None, not {quoted(study)}.")
    learns = any(map(nets_of, plan.levels))
    if study and not learns:
        raise InputError("These players cannot learn, so they cannot study a set-up.")
    return bool(learns and plan.effort.challenges if study is None else study)


class Confirming:
    """`games` are those that the effort gives a finalist at one level."""

    def __init__(
        self, space: SearchSpace, plan: Plan, games: int, seed: int, margin: float, studies: bool
    ) -> None:
        self._space, self._plan, self._games = space, plan, games
        self._seed, self._margin, self._studies = seed, margin, studies

    def work(self, wanted: int) -> float:
        """Count the work as progress does, supposing that one finalist is ruled out."""
        return (wanted + 1 + _BEFORE) * self._plan.work(self._games)

    def best(
        self, track: Track, finalists: Sequence[ResolvedSetup], wanted: int, run: RunOptions
    ) -> tuple[list[Confirmation], int]:
        """Confirm so many, the fairest first, and count the finalists that were passed over.

        The search's order holds until a level rules a finalist out, since picking on these games
        would flatter the pick. Cheap levels go first, and study last.
        """
        steps = len(self._plan.levels) + self._studies
        found, done = [Confirmation({}, {})] * len(finalists), [0] * len(finalists)

        def place(n: int) -> tuple[bool, float]:
            return (True, found[n].gap) if found[n].is_ruled_out else (False, n)

        while True:
            chosen = sorted(range(len(finalists)), key=place)[:wanted]
            if (n := next((n for n in chosen if done[n] < steps), None)) is None:
                passed_over = sum(map(bool, done)) - len(chosen)
                return sorted((found[n] for n in chosen), key=lambda one: one.rank), passed_over
            found[n] = self._step(track, finalists[n], n + 1, found[n], done[n], run)
            done[n] += 1

    def before(self, track: Track, setup: ResolvedSetup) -> Confirmation:
        """Measure the set-up as it was, with fewer games and no study."""
        found = Confirmation({}, {})
        for player in self._plan.levels:
            found = self._with_level(track, setup, 0, found, player, _BEFORE)
        return found

    def _step(
        self,
        track: Track,
        setup: ResolvedSetup,
        number: int,
        found: Confirmation,
        step: int,
        run: RunOptions,
    ) -> Confirmation:
        by_cost = sorted(self._plan.levels, key=self._plan.cost)
        if step < len(by_cost):
            return self._with_level(track, setup, number, found, by_cost[step])
        seed = child_seed(self._seed, _CONFIRMING, number)
        studied = studying.study_board(setup, seed, self._margin, run)
        run.insist_on_finishing()
        if studied is None:
            return found
        found = self._with_level(track, setup, number, found, studied.player)
        work = explanation.Studying(studied.games, studied.rounds, studied.gain)
        return Confirmation(found.advantages, found.results, found.names, work)

    def _with_level(
        self,
        track: Track,
        setup: ResolvedSetup,
        number: int,
        found: Confirmation,
        player: Player,
        part: float = 1.0,
    ) -> Confirmation:
        levels, first = self._plan.levels, self._space.first(setup)
        order = list(dict.fromkeys(one.name for one in (*levels, player)))
        seed = child_seed(self._seed, _CONFIRMING, number, order.index(player.name))
        unseen = split_nets(setup, player)[1] if player in levels else player
        games = self._plan.confirming_games(player, self._games * part)
        played = track.results(Study.checked(setup, unseen, seed, first), games)
        results = {**found.results, player.name: played}
        advantages = {**found.advantages, player.name: advantage(played, margin=self._margin)}
        level = level_of(unplayed(Study.checked(setup, player, seed, first)))
        return Confirmation(
            {key: advantages[key] for key in order if key in results},
            {key: results[key] for key in order if key in results},
            # Whoever is asked to judge a remedy counts, be it a script.
            {**found.names, player.name: level._replace(guide=True)},
        )


def passed_over_finding(number: int) -> str:
    """Own up to the finalists that the confirming games ruled out."""
    others = counted(number, "other finalist")
    return f"These games ruled out {others}, so the best of them may flatter a little." * bool(
        number
    )
