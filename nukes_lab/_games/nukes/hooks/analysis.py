"""What Nukes adds to verdicts, qualities and highlights."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from nukes_lab._analysis.hooks import AnalysisHooks, Highlight, Measure
from nukes_lab._core.batch import Line
from nukes_lab._core.effort import Tier
from nukes_lab._core.policy import Player
from nukes_lab._games.nukes.analyses.observation import observe
from nukes_lab._games.nukes.analyses.surveys import BY_THE_CLOCK, first_nuke, regions_entered
from nukes_lab._games.nukes.analyses.trust import net_cautions
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.players.compiled import StrongPolicy
from nukes_lab._games.nukes.players.kernel.evaluation import follow_game
from nukes_lab._games.nukes.players.seating import seating
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._players.general import MctsPlayer
from nukes_lab._players.nets import nets_of, shipped_nets
from nukes_lab._simulation.results import Results, lines_of, study_of

_LOOKED_AT = 600
# The yardsticks keep their places, whichever of them a verdict's levels use.
_WEAKER = {"expert": "learned", "learned": "greedy", "search": "greedy"}
_UNSTUDIED = (
    "These players have not studied this board, and players who know it may tip it far more. "
    "Deep effort tests that."
)
_SCRIPTS_ONLY = (
    "This holds for scripted play only. Scripts miss plans that people find, so a stronger player "
    "may reverse it."
)


class _NukesAnalysis(AnalysisHooks):
    setup: NukesSetup
    looks_into_games, yardsticks = True, ("learned", "expert")
    clock, outright = (
        BY_THE_CLOCK,
        "won outright, before a seat ran out of tokens to pay for its turn",
    )

    def cautions(self, players: Sequence[Player]) -> list[str]:
        nets = {net for player in players for net in nets_of(player)}
        return net_cautions(nets, self.setup.layout, self.setup.rules)

    def limits(self, players: Sequence[Player], practised: bool) -> list[str]:
        if all(isinstance(player, MctsPlayer) for player in players):
            return super().limits(players, practised)
        if not any(map(nets_of, players)):
            return [_SCRIPTS_ONLY]
        if any(player.tier is Tier.SEARCHING for player in players):
            return [_UNSTUDIED] * (not practised)
        return ["Stronger players, who come in at normal effort, may differ."]

    def weaker(self, player: Player) -> Player | None:
        name = _WEAKER.get(player.name)
        return self.setup.player(name) if name else super().weaker(player)

    def win_chances(self, games: Sequence[tuple[Game, Line]]) -> list[np.ndarray]:
        edition, found = self.setup.layout.edition, []
        judge = StrongPolicy("", edition, shipped_nets(edition)[:1], 0, 0)
        players, nets, *_ = seating([judge], edition, 0)
        for opening, line in games:
            odds = np.empty((len(line), opening.seats))
            found.append(expit(odds[: follow_game(states_of(opening), line, players, nets, odds)]))
        return found

    def measures(self, games: Sequence[tuple[Game, Line]]) -> dict[str, Measure]:
        tiles = len(self.setup.layout.tiles)
        used = [regions_entered(line) / tiles for _, line in games]
        meaning = "share of the regions in which a move ended, in one game"
        return {"board used": Measure(meaning, used, 1 / tiles)}

    def highlights(self, results: Results, games: pd.DataFrame) -> Iterator[Highlight]:
        nuked = games[games["nukes"] > 0].head(_LOOKED_AT)
        if steps := [first_nuke(line) + 1 for _, line in lines_of(results, nuked)]:
            yield "the fastest nuke", nuked["game"].iloc[steps.index(min(steps))], min(steps)
        for row in games[games["captures"] > 0].nlargest(1, "captures").itertuples():
            yield "the most captures", row.game, row.actions
        yield from super().highlights(results, games)
        if study_of(results).starts:
            return
        seen, anyhow, seats = observe(results, _LOOKED_AT, False), -1, self.setup.seats
        for seat in range(seats):
            if turn := seen.earliest[seat, anyhow]:
                game = int(seen.shown_by[seat, anyhow])
                turns = results.replay(game).turns()[: (turn - 1) * seats]
                step = sum(len(actions) for _, actions in turns)
                yield f"the round of the earliest threat to home {seat}", game, step


HOOKS = _NukesAnalysis
