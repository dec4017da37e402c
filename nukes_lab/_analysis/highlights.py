"""From a figure to a game that shows it."""

import pandas as pd

from nukes_lab._games.nukes.analyses.observation import observe
from nukes_lab._games.nukes.analyses.surveys import first_nuke
from nukes_lab._simulation.results import Results, checked_results, lines_of

_SEARCHED, _LOOKED_AT = 200_000, 600


def highlights(results: Results) -> pd.DataFrame:
    """Games worth watching: `what` each shows, its number, and the `step` at which to look.

    It looks at the first 200,000 games, and for nukes and threats at 600 of them.
    """
    games, found = checked_results(results)._head(_SEARCHED), []

    def pick(what: str, among: pd.DataFrame) -> None:
        if len(among):
            found.append((what, among["game"].iloc[0], among["actions"].iloc[0]))

    nuked = games[games["nukes"] > 0].head(_LOOKED_AT)
    if steps := [first_nuke(line) + 1 for _, line in lines_of(results, nuked)]:
        found.append(("the fastest nuke", nuked["game"].iloc[steps.index(min(steps))], min(steps)))
    by_length = games.sort_values("turns", kind="stable")
    pick("the shortest game", by_length)
    pick("the longest game", by_length[::-1])
    pick("the most captures", games[games["captures"] > 0].nlargest(1, "captures"))
    for ending in games["ending"].cat.categories:
        pick(f"the fastest ending by {ending}", by_length[by_length["ending"] == ending])
    for (first, winner), among in games.groupby(["first", "winner"]):
        pick(f"a win for seat {winner} when seat {first} starts", among)
    seen, anyhow = observe(results, _LOOKED_AT, False), -1
    for seat in range(results.layout.seats):
        if turn := seen.earliest[seat, anyhow]:
            game = int(seen.shown_by[seat, anyhow])
            turns = results.replay(game).turns()[: (turn - 1) * results.layout.seats]
            step = sum(len(actions) for _, actions in turns)
            found.append((f"the round of the earliest threat to home {seat}", game, step))
    return pd.DataFrame(found, columns=["what", "game", "step"])
