"""What a verdict must say about the games behind it."""

from nukes_lab._analysis.counting import (
    drawn_in,
    is_mostly_drawn,
    is_stalled,
    starters_in,
    unfinished_in,
)
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._core.batch import ROTATE
from nukes_lab._core.wording import counted, listed
from nukes_lab._simulation.results import Results, study_of, variety_of

FIXED_STARTER = "fixed starter"


def cautions_for(results: Results) -> dict[str, str]:
    """Give each caution that applies, under a name by which it can be left out."""
    study, starters = study_of(results), starters_in(results)
    unfinished, drawn, found = unfinished_in(results), drawn_in(results), {}
    place = "home" if any(study.setup.homes) else "seat"
    if len(starters) == 1 and study.setup.usual_first == ROTATE and not study.starts:
        found[FIXED_STARTER] = (
            f"Seat {starters[0]} always moved first, so moving first and its {place} cannot be "
            "told apart: rotate the starter for that."
        )
    if len(set(study.players)) > 1:
        found["unlike players"] = (
            "The seats had different players, so a seat's share measures its player as well as "
            f"its {place}."
        )
    if variety_of(results) < 0.9:
        found["repeats"] = (
            "Many games repeat one another, so the intervals count each game only once."
        )
    if drawn:
        shared = ", and the verdict counts each of those as shared" * is_mostly_drawn(results)
        found["draws"] = f"The shares leave out {counted(drawn, 'game')} without a winner{shared}."
    if unfinished:
        found["unfinished"] = (
            f"The shares leave out {counted(unfinished, 'unfinished game')}, stopped at the turn "
            f"limit{': too many for a verdict' * is_stalled(results)}."
        )
    idle = study.setup.idle
    if unused := [f"{name} without {idle[name]}" for name in study.setup.changed if name in idle]:
        found["idle"] = f"Nothing is changed by {listed(unused, 'or')}."
    if len(results) < results.requested:
        found["stopped"] = f"The run was stopped before its {results.requested:,} games."
    return found | {text: text for text in analysis_hooks(study.setup).cautions(study.players)}
