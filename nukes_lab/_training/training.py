"""Training nets on varied set-ups, or tuning them to a single set-up."""

import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import EXPERT, MASTER, Net, as_nets, nets_of, shape_for, shipped_nets
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.study import checked_games
from nukes_lab._training.fitting import fit
from nukes_lab._training.hooks import Course, Seat, course_for
from nukes_lab._training.league import League, drawn_from
from nukes_lab._training.rounds import train_for

# Gives the openings of one board's games, one for each seat that may start.
_Boards: TypeAlias = Callable[[np.random.Generator], Sequence[Any]]

_NET_FOR = {"learned": EXPERT, EXPERT: EXPERT, MASTER: MASTER}
_MOST_NETS = 12


def train(
    layout: Any = None,
    *,
    rules: Any = None,
    seed: int,
    games: int | None = None,
    start: Net | PathLike | None = None,
    player: str | None = None,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Net:
    """Train a net for `learned` and `expert`, or with `player="master"` for that player.

    Without a layout it learns on varied boards and rules: seeds 1, 2 and 3 give `expert`'s shipped
    nets. With one, it tunes `start`, or a shipped net, to that board and those rules. The same
    arguments give the same net on any number of workers. An interrupt, or setting `stop`, returns
    the net as far as it has come. With a folder `out` for checkpoints, the same call then goes on,
    and ends as if it had never stopped.
    """
    with RunOptions(workers, progress, stop) as run:
        return train_nets(layout, rules, edition, seed, games, start, player, 1, out, run)[0]


def train_nets(
    layout: Any,
    rules: Any,
    edition: str | None,
    seed: int,
    games: int | None,
    start: Net | PathLike | None,
    player: str | None,
    count: int,
    out: PathLike | None,
    run: RunOptions,
) -> tuple[Net, ...]:
    """Train as `train` does. Several nets for `master` take turns to play, and share the games."""
    seed, begun = checked_seed(seed), None if start is None else as_nets(start)[0]
    player, count = _checked_player(player, begun), whole_number("The nets", count, 1, _MOST_NETS)
    if count > 1 and player != MASTER:
        raise InputError("Only nets for master train together: train others one seed at a time.")
    if layout is None and rules is not None:
        raise InputError("Training for certain rules needs a layout to tune the net on.")
    setup = None if layout is None else resolve(layout, rules, edition)
    course = course_for(
        _edition_of(setup) if setup else edition or (begun.edition if begun else None)
    )
    if begun and begun.edition != course.edition:
        raise InputError(
            f"This net is for the {begun.edition} edition, not for the {course.edition}."
        )
    games = _planned(course, player, setup is not None, games)
    about, shape = (
        {"seed": seed, **(setup.to_document() if setup else {})},
        shape_for(course.edition),
    )
    starts = [_start(course, player, begun, setup is not None, seed + n) for n in range(count)]
    work = about | {"games": games, "start": " ".join(n.digest for s in starts for n in s) or None}
    work |= {"features": shape.version, **course.manifest}
    work |= {"player": player, "features": shape.master_version} if player == MASTER else {}
    boards = _boards(setup, course.for_master.draw if player == MASTER else course.draw)

    def against_itself(rng: np.random.Generator) -> tuple[Sequence[Any], list[None]]:
        return (openings := boards(rng)), [None] * len(openings)

    def among(rng: np.random.Generator, nets: Sequence[Net]) -> tuple[Sequence[Any], list[Seat]]:
        return (openings := boards(rng)), [Seat(drawn_from(nets, rng))] * len(openings)

    with claimed(out, "training", work, setup.deciding if setup else dict) as folder:
        checkpoint = folder and folder / "checkpoint.npz"
        if player == EXPERT:
            first = starts[0][0] if starts[0] else None
            return (fit(course, against_itself, first, about, games, run, checkpoint),)
        league = League(course.for_master, starts, about, among)
        train_for(league, games, run, checkpoint)
        return league.nets


def is_finished(net: Net, is_tuned: bool, games: int | None) -> bool:
    """Say whether `train` got through the `games` that it was given for this net."""
    return net.training["games"] >= _planned(course_for(net.edition), net.player, is_tuned, games)


def every_opening(setup: ResolvedSetup) -> list[Any]:
    return [setup.start(seat) for seat in range(setup.seats)]


def _checked_player(player: str | None, begun: Net | None) -> str:
    own = begun.player if begun else EXPERT
    named = own if player is None else _NET_FOR[one_of("player to train", player, _NET_FOR)]
    if begun and named != own:
        raise InputError(f"This net is for {own}, so {player} cannot go on from it.")
    return named


def _edition_of(setup: ResolvedSetup) -> str:
    if not (nets := nets_of(setup.usual_player(Tier.JUDGING))):
        raise InputError(
            f"{setup.name} has no player that learns with a net, so there is none to train."
        )
    return nets[0].edition


def _start(course: Course, player: str, begun: Net | None, is_tuned: bool, turn: int) -> list[Net]:
    """Give what a net starts from. A new net for `master` is two of `expert`'s, side by side."""
    if begun:
        return [begun]
    nets = shipped_nets(course.edition, player if is_tuned else EXPERT)
    number = 1 if is_tuned else 2 * (player == MASTER)
    return [nets[(turn - 1 + n) % len(nets)] for n in range(number)]


def _planned(course: Course, player: str, is_tuned: bool, games: int | None) -> int:
    own = course.for_master if player == MASTER else course
    return checked_games((own.tuning if is_tuned else own.games) if games is None else games)


def _boards(
    setup: ResolvedSetup | None, draw: Callable[[np.random.Generator], ResolvedSetup]
) -> _Boards:
    openings = every_opening(setup) if setup else None
    return lambda rng: openings or every_opening(draw(rng))
