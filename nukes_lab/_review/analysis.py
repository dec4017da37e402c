"""Who is winning a position, and the best turns from it."""

import threading
from dataclasses import dataclass, field
from typing import Any

from nukes_lab._analysis.phrases import sentence, whole_percent
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.game import CHANCE, notation
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted, quoted
from nukes_lab._review import words
from nukes_lab._review.hooks import ReviewHooks
from nukes_lab._review.judge import MOST_LINES, SECOND_LOOKS, Judge, Turn, Worth, has_secrets
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import is_position, setup_at

USUAL_LINES = 3
_SHOWN_ACTIONS = 8


@dataclass(frozen=True)
class Line:
    """A turn, and the play that is expected to follow it.

    `win_chance` is that of the player who makes it: the mean of a few searches, which ran from
    `low` to `high`. `win_chances` are those of the seats afterwards.
    """

    actions: list[str]
    win_chance: float
    low: float
    high: float
    win_chances: tuple[float, ...]
    continuation: list[str]


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """`win_chances` go by seat, with a draw shared, and `lines` are the mover's turns, best first.

    `proof` is that of a forced win, or None. `judge` names the player whose search this is.
    """

    game: Any
    win_chances: tuple[float, ...]
    lines: list[Line]
    proof: Any
    judge: str
    cautions: tuple[str, ...]
    notice: str | None
    _is_exact: bool = field(kw_only=True)
    _hooks: ReviewHooks = field(kw_only=True)

    @property
    def findings(self) -> list[str]:
        names, result = words.seat_names(self._hooks.setup), self.game.result
        if result is not None:
            return [f"The game is over. {sentence(str(result))}"]
        said = [f"Chances of winning: {words.chances_text(names, self.win_chances)}."]
        if self.proof:
            within = counted(self.proof.turns, "turn")
            said.append(f"{names[self.proof.seat]} can force a win in {within}, against any play.")
        if self.game.to_move == CHANCE:
            return [*said, "Chance is to move, so there is no turn to choose."]
        return [*said, f"{names[self.game.to_move]} is to move."]

    @property
    def basis(self) -> str:
        if self.game.result is not None:
            return ""
        if self.proof:
            return f"The win is proved. Any other turn is judged by {self.judge}."
        if self._is_exact:
            return f"Searched to the end by {self.judge}. {words.SHARED_DRAWS}"
        return (
            f"Judged by the computer player {self.judge}: each chance is the mean of "
            f"{len(SECOND_LOOKS)} searches, beside their range. {words.FOR_WHOM}"
        )

    def __repr__(self) -> str:
        lines = [
            f"  {place}. {turn}: {chance}" + f", then {then}" * bool(then)
            for place, (turn, chance, then) in enumerate(map(line_cells, self.lines), start=1)
        ]
        said = [self.notice, *self.findings, *lines, self.basis, *self.cautions]
        return "\n".join(filter(None, said))

    def _repr_html_(self) -> str:
        text = words.paragraphs([self.notice, *self.findings])
        if self.lines:
            headings = ["Best turns", "Its player's chance", "Likely to follow"]
            text += words.html_table(headings, map(line_cells, self.lines))
        with blamed():
            picture = self._hooks.picture(self.game, self.lines[0].actions if self.lines else [])
        return words.side_by_side(picture, text + words.small_print([self.basis, *self.cautions]))


def line_cells(line: Line) -> tuple[str, str, str]:
    """Give a line's turn, its chance and its continuation as text."""
    low, high = f"{100 * line.low:.0f}", f"{100 * line.high:.0f}"
    chance = whole_percent(line.win_chance) + f" ({low} to {high}%)" * (low != high)
    then = line.continuation[:_SHOWN_ACTIONS] + ["..."] * (len(line.continuation) > _SHOWN_ACTIONS)
    return words.turn_text(line.actions), chance, words.turn_text(then)


def analyse(
    game: Any,
    policy: PolicyLike | None = None,
    *,
    lines: int = USUAL_LINES,
    seed: int = 0,
    setup: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Analysis:
    """Give each seat's chance of winning a position of any game, and its best few turns.

    `policy` is the player that judges, by default the game's strongest search. In Nukes a forced
    win within two turns is proved, if 300,000 positions show it. `setup` is for a position of your
    own game that does not tell how many seats it has.
    """
    if not is_position(game):
        raise InputError(
            f"{quoted(game)} is not a position: take one from setup.start(0) or record.positions."
        )
    lines = whole_number("The number of lines", lines, 1, MOST_LINES)
    with RunOptions(None, progress, stop) as run:
        judge = Judge(setup_at(game) if setup is None else resolve(setup), policy, seed, run)
        return analysis_by(judge, game, lines, progress)


def analysis_by(
    judge: Judge, game: Any, lines: int = USUAL_LINES, progress: Progress = False
) -> Analysis:
    setup, found = judge.setup, list[Line]()
    with blamed():
        is_choice = game.result is None and game.to_move != CHANCE
        seats = sorted(range(setup.seats), key=lambda seat: seat != game.to_move)
        proof = next(filter(None, (judge.proof(game, seat) for seat in seats)), None)
        turns = _turns(judge, game, max(lines, USUAL_LINES)) if is_choice else []
        with watched(progress, len(turns), "turns", "Analysing") as report:
            for turn in turns:
                found.append(_line(turn, _worth(judge, game, turn, proof)))
                report(len(found))
        found.sort(key=lambda line: -line.win_chance)
        if found and not proof and not has_secrets(game):
            chances = found[0].win_chances
        else:
            by_look = judge.chances(game, SECOND_LOOKS, proof.seat if proof else CHANCE)
            chances = tuple(by_look.mean(axis=0).tolist())
        return Analysis(
            game,
            chances,
            found[:lines],
            proof,
            judge.player.name,
            judge.cautions([game]) if game.result is None else (),
            setup.notice,
            _is_exact=judge.search(game).is_exact,
            _hooks=judge.hooks,
        )


def _turns(judge: Judge, game: Any, most: int) -> list[Turn]:
    """Add each later search's best turn: to miss a good one would understate the chance."""
    turns = judge.turns(game, most)
    for look in () if judge.search(game).is_exact else SECOND_LOOKS:
        best = judge.turns(game, 1, look)[0]
        if not any(judge.are_alike(game, best.actions, other.actions) for other in turns):
            turns.append(best)
    return turns


def _worth(judge: Judge, game: Any, turn: Turn, proof: Any) -> Worth:
    if proof and proof.seat != game.to_move and not judge.may_exchange(game):
        by_seat = judge.chances(game, SECOND_LOOKS, proof.seat)
        return Worth(by_seat[:, game.to_move], by_seat)
    return judge.worth(game, turn.actions, SECOND_LOOKS)


def _line(turn: Turn, worth: Worth) -> Line:
    return Line(
        list(map(notation, turn.actions)),
        worth.mean,
        float(worth.own.min()),
        float(worth.own.max()),
        tuple(worth.by_seat.mean(axis=0).tolist()),
        list(map(notation, turn.continuation)),
    )
