"""Training a net from nothing on varied boards, or tuning one to a single board."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._board.layout import Layout
from nukes_lab._compiled.chance import signed
from nukes_lab._errors import InputError, checked_seed, whole_number
from nukes_lab._files import PathLike
from nukes_lab._formats import layout_json
from nukes_lab._games.standard import curriculum
from nukes_lab._games.standard.game import Game, longest_game, states_of
from nukes_lab._games.standard.kernel.features import FEATURES_VERSION
from nukes_lab._games.standard.rules import Rules, rules_for
from nukes_lab._policies.base import seating
from nukes_lab._policies.kernel.selfplay import LESSON, gather_lessons
from nukes_lab._policies.nets import Net, shipped_nets
from nukes_lab._policies.players import as_nets
from nukes_lab._policies.strong import StrongPolicy
from nukes_lab._progress import Progress, watched
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.workers import checked_workers
from nukes_lab._training.pupil import Pupil

# A sitting is a few games on one board, and the net learns after each round of sittings.
Sitting: TypeAlias = Callable[[np.random.Generator], tuple[Sequence[Game], Sequence[Net | None]]]

FULL_COURSE, TUNING = 240_000, 40_000
_GAMES, _SITTINGS = 12, 10
_NOISE, _STRAYING = 0.25, 0.02
_RATE, _TUNING_RATE = 0.002, 0.0007
_THREE_SEATS = 0.35
_SECONDS_BETWEEN_CHECKPOINTS = 5


def train(
    layout: Layout | None = None,
    *,
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int,
    games: int | None = None,
    start: Net | PathLike | None = None,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Net:
    """A net for `learned` and `expert`, the same for the same arguments on any number of workers.

    Without a layout it learns from nothing, on varied boards and rules: seeds 1, 2 and 3 give the
    shipped nets. With one, it tunes `start`, or a shipped net, to that board and those rules.
    An interrupt, or setting `stop`, returns the net as far as it has come. With a folder `out` for
    checkpoints, the same call then goes on, and ends as if it had never stopped.
    """
    seed, begun = checked_seed(seed), None if start is None else as_nets(start)[0]
    if layout is None and rules is not None:
        raise InputError("Training for certain rules needs a layout to tune the net on.")
    about: dict[str, Any] = {"seed": seed}
    if layout is None:
        sitting: Sitting = _varied
    else:
        begun = begun or shipped_nets()[(seed - 1) % len(shipped_nets())]
        sitting, about = (
            on_board(layout, rules_for(layout, rules)),
            about | tuned_to(layout, rules_for(layout, rules)),
        )
    games = (TUNING if layout else FULL_COURSE) if games is None else games
    games = whole_number("The games", games, 1)
    work = about | {"games": games, "start": begun and begun.digest, "features": FEATURES_VERSION}
    with contextlib.nullcontext() if out is None else claimed(out, "training", work) as folder:
        return teach(
            sitting,
            begun,
            about,
            games,
            workers,
            progress,
            stop,
            folder and folder / "checkpoint.npz",
        )


def tuned_to(layout: Layout, rules: Rules) -> dict[str, Any]:
    return {"layout": layout_json.to_document(layout), "rules": rules.to_dict()}


def _openings(layout: Layout, rules: Rules) -> list[Game]:
    opening = Game.new(layout, rules)
    return [opening, *(Game.new(layout, rules, first=seat) for seat in range(1, opening.seats))]


def _varied(rng: np.random.Generator) -> tuple[list[Game], list[None]]:
    seats = 3 if rng.random() < _THREE_SEATS else 2
    layout, rules = curriculum.random_board(seats, rng), curriculum.random_rules(seats, rng)
    return _openings(layout, rules), [None] * seats


def on_board(layout: Layout, rules: Rules) -> Sitting:
    openings = _openings(layout, rules)
    return lambda rng: (openings, [None] * layout.seats)


def teach(
    sitting: Sitting,
    start: Net | None,
    about: Mapping[str, Any],
    games: int,
    workers: int | None,
    progress: Progress,
    stop: threading.Event | None,
    checkpoint: Path | None = None,
) -> Net:
    """`sitting` gives openings, and the net in each seat, with None for the pupil."""
    seed, rounds = about["seed"], -(-whole_number("The games", games, 1) // (_GAMES * _SITTINGS))
    about = {**about, "start": start and start.digest}
    pupil = Pupil(start, "layout" in about, np.random.default_rng([seed]))
    resumed = pupil.restore(checkpoint) if checkpoint and checkpoint.exists() else 0
    net, total = (
        pupil.net(about | {"games": resumed * _SITTINGS * _GAMES}),
        rounds * _SITTINGS * _GAMES,
    )
    saved = time.monotonic()

    def play(number: int) -> Any:
        openings, nets = sitting(np.random.default_rng([seed, 1, number]))
        # The pupil sits in once more at the front, which makes its net the table's first.
        players = [StrongPolicy("", (own or net,), 0, _NOISE) for own in (None, *nets)]
        records, weights, _ = seating(players, 0)
        states = states_of(*(openings[game % len(openings)] for game in range(_GAMES)))
        lessons = np.empty(_GAMES * longest_game(openings[0]), LESSON)
        arguments = (signed(seed), number * _GAMES, _STRAYING, lessons.view(np.recarray))
        return lessons[: gather_lessons(states, records[1:], weights, *arguments)]

    try:
        with (
            ThreadPoolExecutor(checked_workers(workers)) as pool,
            watched(progress, total, "games", "Training") as report,
        ):
            for done in range(resumed, rounds):
                numbers = range(done * _SITTINGS, (done + 1) * _SITTINGS)
                rng = np.random.default_rng([seed, 2, done])
                rate = (_TUNING_RATE if start else _RATE) * (1.02 - done / rounds)
                parts = [part.view(np.uint8) for part in pool.map(play, numbers)]
                pupil.learn(np.concatenate(parts).view(LESSON), rate, rng)
                net = pupil.net(about | {"games": numbers.stop * _GAMES})
                report(net.training["games"])
                last = done + 1 == rounds or bool(stop and stop.is_set())
                if checkpoint and (last or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS):
                    pupil.save(checkpoint, done + 1)
                    saved = time.monotonic()
                if last:
                    break
    except KeyboardInterrupt:
        print(f"Interrupted after {net.training['games']:,} of {total:,} games.", file=sys.stderr)
    return net
