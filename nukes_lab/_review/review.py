"""Where a game was won and lost."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nukes_lab._analysis.phrases import sentence, whole_percent
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE, notation
from nukes_lab._core.policy import PolicyLike, entry_for
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.record import GameRecord, names_at, setup_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted, quoted
from nukes_lab._plots.canvas import Picture
from nukes_lab._plots.dispatch import register
from nukes_lab._review import graph, words
from nukes_lab._review.judge import FIRST_LOOK, Judge
from nukes_lab._review.losses import ALLOWED_WIN, MISSED_WIN, choices_in, weighed
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import setup_at

_COLUMNS = ["turn", "seat", "played", "best", "before", "after", "lost", "remark", "step"]
WORST = 5
_NO_MISTAKE = "No turn was found to lose as much as 10 points of its player's chance."
# A fall of this much stands out in the graph.
_SWING = 0.3


@dataclass(frozen=True, repr=False, eq=False)
class Review:
    """`table` has a row a turn, numbered as in the record, with the `step` at which it is judged.

    `before` is its player's chance with the `best` turn, `after` that with the turn `played`, and
    `lost` the difference. Where no turn was surely better, `best` is the one played. A turn with
    dice in it is judged by its worst choice, luck aside. `win_chances` has a row for the start and
    for the end of each turn, and a column a seat.
    """

    record: GameRecord
    table: pd.DataFrame
    win_chances: pd.DataFrame
    judge: str
    interrupted: bool
    cautions: tuple[str, ...]
    notice: str | None
    _setup: ResolvedSetup = field(kw_only=True)

    @property
    def mistakes(self) -> pd.DataFrame:
        """The rows that earned a remark, the greatest loss first."""
        remarked = self.table[self.table["remark"] != ""]
        return remarked.sort_values("lost", ascending=False, kind="stable")

    @property
    def findings(self) -> list[str]:
        """A sentence for each of the turns that lost most, and on what those do not explain."""
        worst = self.mistakes.head(WORST).itertuples()
        return [turn_sentence(self, row) for row in worst] + unexplained(self)

    @property
    def basis(self) -> str:
        return (
            f"Judged by the computer player {self.judge}. A loss counts only if further "
            f"searches bear it out. {words.FOR_WHOM}"
        )

    def __repr__(self) -> str:
        said = [self.notice, heading(self), graph.as_text(graph_of(self)), *self.findings]
        return "\n".join(filter(None, [*said, self.basis, *self.cautions]))

    def _repr_html_(self) -> str:
        return (
            words.paragraphs([self.notice, heading(self)])
            + graph.as_svg(graph_of(self))
            + words.paragraphs(self.findings)
            + words.small_print([self.basis, *self.cautions])
        )


def review(
    record: GameRecord,
    policy: PolicyLike | None = None,
    *,
    seed: int = 0,
    setup: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Review:
    """Follow each seat's chance through a game, and find the turns that lost most.

    `policy` and `setup` are as in `analyse`. An interrupt, or setting `stop`, gives the turns so
    far.
    """
    if not isinstance(record, GameRecord):
        raise InputError(
            f"{quoted(record)} is not a game record: load_record or results.replay(n) gives one."
        )
    setup = resolve(setup) if setup is not None else setup_of(record) or setup_at(record.start)
    with RunOptions(None, progress, stop) as run:
        return review_by(Judge(setup, policy, seed, run), record, run)


def review_by(judge: Judge, record: GameRecord, run: RunOptions) -> Review:
    rows, points = list[list[Any]](), list[list[Any]]()
    with blamed():
        turns = len(record.turns())
        with run.interruptible(), watched(run.progress, turns, "turns", "Reviewing") as report:
            for row, point in _turns(judge, record):
                rows += [row] if row else []
                points.append(point)
                report(point[0])
    seats = range(judge.setup.seats)
    return Review(
        record,
        pd.DataFrame(rows, columns=_COLUMNS),
        pd.DataFrame(points, columns=["turn", "step", *seats]).set_index(["turn", "step"]),
        judge.player.name,
        run.interrupted,
        judge.cautions(record.positions),
        judge.setup.notice,
        _setup=judge.setup,
    )


def _turns(judge: Judge, record: GameRecord) -> Iterator[tuple[list[Any] | None, list[Any]]]:
    """Give each turn's row, unless it is chance's, and the point of the graph that it ends at."""
    game, step, entry = record.start, 0, entry_for(record.start)
    yield None, [0, 0, *judge.chances(game, FIRST_LOOK)[0]]
    for number, (seat, given) in enumerate(record.turns(), start=1):
        actions = [
            entry.action(record.positions[step + place], action)
            for place, action in enumerate(given)
        ]
        end, row, chances = judge.after(game, actions), None, None
        if seat != CHANCE:
            spans = list(choices_in(judge, game, actions))
            doubtful = [
                (begin, end)
                for begin, end in spans
                if judge.may_be_a_mistake(judge.after(game, actions[:begin]), actions[begin])
            ]
            choices = {
                span: weighed(judge, judge.after(game, actions[: span[0]]), actions[slice(*span)])
                for span in doubtful or spans[:1]
            }
            (begin, _), worst = max(choices.items(), key=lambda pair: pair[1].lost)
            played = list(map(notation, actions))
            best = played[:begin] + list(map(notation, worst.best)) if worst.lost else [*played]
            amounts = [worst.before, worst.after, worst.lost]
            row = [number, seat, played, best, *amounts, worst.remark, step + begin]
            (_, last), latest = list(choices.items())[-1]
            chances = latest.chances if last == len(actions) and end.result is None else None
        game, step = end, step + len(actions)
        chances = judge.chances(end, FIRST_LOOK)[0] if chances is None else chances
        yield row, [number, step, *chances]


def turn_sentence(found: Review, row: Any, named: GameRecord | None = None) -> str:
    """Say what a row lost, and what was better. `named` is the game with newer names."""
    record = named or found.record
    who = words.seat_names(found._setup, names_at(record, row.step))[row.seat]
    did = row.remark if row.remark in (MISSED_WIN, ALLOWED_WIN) else f"made a {row.remark}"
    return (
        f"Turn {row.turn}: {who} {did}, and fell from {whole_percent(row.before)} to "
        f"{whole_percent(row.after)}. Played: {words.turn_text(row.played)}. "
        f"Better: {words.turn_text(row.best)}."
    )


def unexplained(found: Review) -> list[str]:
    """Say if no turn lost much, and name a fall that was luck, a rival's doing or seen late."""
    said = [_NO_MISTAKE] * found.mistakes.empty
    chances = found.win_chances.droplevel("step")
    falls = -chances.diff().drop(found.mistakes["turn"]).dropna().stack()
    if len(falls) and falls.max() >= _SWING:
        turn, seat = falls.idxmax()
        step = found.win_chances.index[turn - 1][1]
        who = words.seat_names(found._setup, names_at(found.record, step))[seat]
        before, after = (whole_percent(chances.loc[n, seat]) for n in (turn - 1, turn))
        said.append(
            f"The biggest fall with no mistake found in it came in turn {turn}: {who} went from "
            f"{before} to {after}. That is luck, a rival's doing, or what the judge saw late."
        )
    return said


def graph_of(found: Review, named: GameRecord | None = None) -> graph.Graph:
    record = named or found.record
    names = words.seat_names(found._setup, names_at(record, len(record)))
    marked = dict(zip(found.mistakes["turn"], found.mistakes["seat"], strict=True))
    return graph.Graph(found.win_chances, names, marked)


def heading(found: Review) -> str:
    turns, result = len(found.record.turns()), found.record.result
    if found.interrupted:
        done = max(len(found.win_chances) - 1, 0)
        return f"The review was stopped after {done:,} of {counted(turns, 'turn')}."
    return sentence(f"{result or 'unfinished'}, after {counted(turns, 'turn')}")


def _figure(found: Review) -> Picture:
    return graph.as_figure(graph_of(found), found.basis, found.notice)


register(Review, {"chances": _figure})
