"""What each turn of a game gave away."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scipy import special

from nukes_lab._core.game import CHANCE, legal_actions, notation
from nukes_lab._players.examining import Chances
from nukes_lab._review.judge import FIRST_LOOK, SECOND_LOOKS, Judge, Worth, has_secrets

MISSED_WIN, ALLOWED_WIN = "missed a forced win", "allowed a forced win"
_REMARKS = {"blunder": 0.2, "mistake": 0.1}
# A smaller loss is beneath any judge's notice.
_LEAST_LOSS = 0.02
# With less of a chance than this, to allow a forced win is no mistake.
_HOPELESS = 0.1
# A loss counts if noise would show it in fewer turns than this share.
_ALPHA = 0.025


class Choice(NamedTuple):
    """Actions that a player chose in one go, against the best that were found in their place."""

    best: Sequence[Any]
    before: float
    after: float
    remark: str
    # The seats' chances once the actions are played.
    chances: Chances

    @property
    def lost(self) -> float:
        return self.before - self.after


def choices_in(judge: Judge, game: Any, actions: Sequence[Any]) -> Iterator[tuple[int, int]]:
    """Split a turn where chance or another player acts, and give the mover's spans of it."""
    seat, begin = game.to_move, 0
    for end, action in enumerate(actions, start=1):
        if game.to_move != seat:
            begin = end
        elif end == len(actions) or not judge.goes_on(game, action):
            yield begin, end
            begin = end
        game = judge.after(game, [action])


def weighed(judge: Judge, game: Any, played: Sequence[Any]) -> Choice:
    """Compare like with like: the same searches weigh where each of the two turns leads."""
    first = judge.worth(game, played, FIRST_LOOK)
    others = [] if _is_forced(judge, game, played) else judge.turns(game, 1)
    if judge.proof(game, game.to_move) and first.mean == 1:
        others = []
    best, top = played, first.mean + _LEAST_LOSS
    for turn in others:
        if not judge.are_alike(game, played, turn.actions):
            worth = judge.worth(game, turn.actions, FIRST_LOOK).mean
            if worth > top or (worth == 1 and judge.proof(game, game.to_move)):
                best, top = turn.actions, worth
    if best is played:
        return _faultless(played, first)
    better, own = (judge.worth(game, turn, SECOND_LOOKS) for turn in (best, played))
    proved = _proved(judge, game, played, better, own)
    if proved != MISSED_WIN and not _is_sure(better, own, proved):
        return _faultless(played, own)
    sizes = (name for name, least in _REMARKS.items() if better.mean - own.mean >= least)
    return Choice(best, better.mean, own.mean, proved or next(sizes, ""), own.by_seat.mean(axis=0))


def _faultless(played: Sequence[Any], worth: Worth) -> Choice:
    return Choice(played, worth.mean, worth.mean, "", worth.by_seat.mean(axis=0))


def _is_forced(judge: Judge, game: Any, played: Sequence[Any]) -> bool:
    for action in played:
        if list(map(notation, legal_actions(game))) != [notation(action)]:
            return False
        game = judge.after(game, [action])
    return True


def _proved(judge: Judge, game: Any, played: Sequence[Any], better: Worth, own: Worth) -> str:
    if has_secrets(game):
        return ""
    end = judge.after(game, played)
    if better.mean == 1 and own.mean < 1:
        return MISSED_WIN
    is_lost = own.mean == 0 and end.result is None and end.to_move != CHANCE
    return ALLOWED_WIN if is_lost and better.mean > _HOPELESS else ""


def _is_sure(better: Worth, own: Worth, proved: str) -> bool:
    """Student's test on the looks, in pairs. Beside a proof, the size of the loss is enough."""
    losses = better.own - own.own
    error = losses.std(ddof=1) / len(losses) ** 0.5
    margin = 0 if proved else special.stdtrit(len(losses) - 1, 1 - _ALPHA) * error
    return bool(losses.mean() >= _LEAST_LOSS and losses.mean() > margin)
