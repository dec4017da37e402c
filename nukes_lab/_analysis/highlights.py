"""From a figure to a game that shows it."""

import pandas as pd

from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._simulation.results import Results, checked_results, first_games, study_of

_SEARCHED = 200_000


def highlights(results: Results) -> pd.DataFrame:
    """List games worth watching: `what` each shows, its number, and the `step` at which to look.

    It looks at the first 200,000 games, and for nukes and threats at 600 of them.
    """
    games = first_games(checked_results(results), _SEARCHED)
    found = analysis_hooks(study_of(results).setup).highlights(results, games)
    return pd.DataFrame(list(found), columns=["what", "game", "step"])
