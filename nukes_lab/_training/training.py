"""Training a net from nothing on varied set-ups, or tuning one to a single set-up."""

import threading
from typing import Any

from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import Net, as_nets, nets_of, shape_for
from nukes_lab._simulation.folders import Deciding, claimed
from nukes_lab._simulation.study import checked_games
from nukes_lab._training.fitting import Matchup, fit
from nukes_lab._training.hooks import Course, course_for


def train(
    layout: Any = None,
    *,
    rules: Any = None,
    seed: int,
    games: int | None = None,
    start: Net | PathLike | None = None,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Net:
    """Train a net for `learned` and `expert`. The same arguments give it on any number of workers.

    Without a layout it learns from nothing, on varied boards and rules: seeds 1, 2 and 3 give the
    shipped nets. With one, it tunes `start`, or a shipped net, to that board and those rules.
    An interrupt, or setting `stop`, returns the net as far as it has come. With a folder `out` for
    checkpoints, the same call then goes on, and ends as if it had never stopped.
    """
    seed, begun = checked_seed(seed), None if start is None else as_nets(start)[0]
    about: dict[str, Any] = {"seed": seed}
    deciding: Deciding = dict
    if layout is None:
        if rules is not None:
            raise InputError("Training for certain rules needs a layout to tune the net on.")
        course = course_for(edition or (begun.edition if begun else None))
        matchup = _on_varied_setups(course)
    else:
        setup = resolve(layout, rules, edition)
        if not (nets := nets_of(setup.usual_player(Tier.JUDGING))):
            raise InputError(
                f"{setup.name} has no player that learns, so there is no net to train."
            )
        course, matchup, deciding = course_for(nets[0].edition), _on(setup), setup.deciding
        begun, about = begun or nets[(seed - 1) % len(nets)], about | setup.to_document()
    if begun and begun.edition != course.edition:
        raise InputError(
            f"This net is for the {begun.edition} edition, not for the {course.edition}."
        )
    games = _planned(course, layout is not None, games)
    work = about | {"games": games, "start": begun and begun.digest}
    work |= {"features": shape_for(course.edition).version, **course.manifest}
    with (
        RunOptions(workers, progress, stop) as run,
        claimed(out, "training", work, deciding) as folder,
    ):
        return fit(course, matchup, begun, about, games, run, folder and folder / "checkpoint.npz")


def is_finished(net: Net, is_tuned: bool, games: int | None) -> bool:
    """Say whether `train` got through the `games` that it was given for this net."""
    return net.training["games"] >= _planned(course_for(net.edition), is_tuned, games)


def _planned(course: Course, is_tuned: bool, games: int | None) -> int:
    return checked_games((course.tuning if is_tuned else course.games) if games is None else games)


def _on_varied_setups(course: Course) -> Matchup:
    return lambda rng: _on(course.draw(rng))(rng)


def _on(setup: ResolvedSetup) -> Matchup:
    openings = [setup.start(0), *map(setup.start, range(1, setup.seats))]
    return lambda rng: (openings, [None] * setup.seats)
