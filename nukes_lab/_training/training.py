"""Training a net from nothing on varied boards, or tuning one to a single board."""

import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.rng import signed
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.engine.edition import Edition, edition_named
from nukes_lab._games.nukes.engine.game import Game, longest_game, states_of
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition, rules_for
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.players.base import seating
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._games.nukes.players.kernel.selfplay import gather_samples, sample_dtype
from nukes_lab._games.nukes.players.players import as_nets
from nukes_lab._games.nukes.players.strong import StrongPolicy
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.nets import Net, shipped_nets
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.workers import Crew, checked_workers
from nukes_lab._training.learner import Learner

# A sitting is a few games on one board, and the net learns after each round of sittings.
Sitting: TypeAlias = Callable[[np.random.Generator], tuple[Sequence[Game], Sequence[Net | None]]]

_SITTINGS = 10
# The most positions that are kept of one game.
_LESSONS = 4_000
_NOISE, _STRAYING = 0.25, 0.02
_RATE, _TUNING_RATE = 0.002, 0.0007
_SECONDS_BETWEEN_CHECKPOINTS = 5


def train(
    layout: Layout | None = None,
    *,
    rules: RulesLike = None,
    seed: int,
    games: int | None = None,
    start: Net | PathLike | None = None,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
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
        chosen = edition_named(edition or (begun.edition if begun else None))
        sitting, usual = _varied(chosen), curriculum_of(chosen.name).games
    else:
        layout = in_edition(layout, edition, rules)
        chosen, rules = edition_named(layout.edition), rules_for(layout, rules)
        nets = shipped_nets(chosen.name)
        begun, about = begun or nets[(seed - 1) % len(nets)], about | tuned_to(layout, rules)
        sitting, usual = on_board(layout, rules), curriculum_of(chosen.name).tuning
    if begun and begun.edition != chosen.name:
        raise InputError(f"This net is for the {begun.edition} edition, not for the {chosen.name}.")
    games = whole_number("The games", usual if games is None else games, 1)
    work = about | {"games": games, "start": begun and begun.digest}
    work["features"] = players_of(chosen.name).features_version
    work["edition"] = None if chosen.name == DEFAULT_EDITION else chosen.name
    with claimed(out, "training", work) as folder:
        checkpoint = folder and folder / "checkpoint.npz"
        return teach(
            chosen, sitting, begun, about, games, Crew(workers, stop=stop), progress, checkpoint
        )


def tuned_to(layout: Layout, rules: Rules) -> dict[str, Any]:
    return {"layout": layout_json.to_document(layout), "rules": rules.to_dict()}


def _openings(layout: Layout, rules: Rules) -> list[Game]:
    opening = Game.new(layout, rules)
    return [opening, *(Game.new(layout, rules, first=seat) for seat in range(1, opening.seats))]


def _varied(edition: Edition) -> Sitting:
    return lambda rng: on_board(*curriculum_of(edition.name).draw(rng))(rng)


def on_board(layout: Layout, rules: Rules) -> Sitting:
    openings = _openings(layout, rules)
    return lambda rng: (openings, [None] * layout.seats)


def teach(
    edition: Edition,
    sitting: Sitting,
    start: Net | None,
    about: Mapping[str, Any],
    games: int,
    crew: Crew,
    progress: Progress,
    checkpoint: Path | None = None,
) -> Net:
    """`sitting` gives openings, and the net in each seat, with None for the pupil."""
    each, lesson = (
        curriculum_of(edition.name).games_per_board,
        sample_dtype(players_of(edition.name).features_dtype),
    )
    seed, rounds = about["seed"], -(-whole_number("The games", games, 1) // (each * _SITTINGS))
    about = {**about, "start": start and start.digest}
    pupil = Learner(start, edition, "layout" in about, np.random.default_rng([seed]))
    resumed = pupil.restore(checkpoint) if checkpoint and checkpoint.exists() else 0
    net, total = (
        pupil.net(about | {"games": resumed * _SITTINGS * each}),
        rounds * _SITTINGS * each,
    )
    saved = time.monotonic()

    def play(number: int) -> Any:
        openings, nets = sitting(np.random.default_rng([seed, 1, number]))
        # The pupil sits in once more at the front, which makes its net the table's first.
        players = [
            StrongPolicy("", (own or net,), 0, _NOISE, _edition=edition.name)
            for own in (None, *nets)
        ]
        records, weights, _ = seating(players, 0)
        states = states_of(*(openings[game % len(openings)] for game in range(each)))
        lessons = np.empty(each * min(longest_game(openings[0]), _LESSONS), lesson)
        arguments = (signed(seed), number * each, _STRAYING, lessons.view(np.recarray))
        return lessons[: gather_samples(states, records[1:], weights, *arguments)]

    try:
        with (
            ThreadPoolExecutor(checked_workers(crew.workers)) as pool,
            watched(progress, total, "games", "Training") as report,
        ):
            for done in range(resumed, rounds):
                numbers = range(done * _SITTINGS, (done + 1) * _SITTINGS)
                rng = np.random.default_rng([seed, 2, done])
                rate = (_TUNING_RATE if start else _RATE) * (1.02 - done / rounds)
                parts = [part.view(np.uint8) for part in pool.map(play, numbers)]
                pupil.learn(np.concatenate(parts).view(lesson), rate, rng)
                net = pupil.net(about | {"games": numbers.stop * each})
                report(net.training["games"])
                last = done + 1 == rounds or bool(crew.stop and crew.stop.is_set())
                if checkpoint and (last or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS):
                    pupil.save(checkpoint, done + 1)
                    saved = time.monotonic()
                if last:
                    break
    except KeyboardInterrupt:
        print(f"Interrupted after {net.training['games']:,} of {total:,} games.", file=sys.stderr)
    return net
