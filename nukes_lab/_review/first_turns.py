"""The first turns of a set-up, and the positions that they lead to."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nukes_lab._core.game import CHANCE, legal_actions, notation
from nukes_lab._core.record import begins_turn
from nukes_lab._core.snapshots import key_of
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._players.examining import dealt

# No more first turns than this are listed, and no turn is followed for more actions.
MOST_LISTED, _LONGEST = 2_000, 12


class FirstTurn(NamedTuple):
    """`ends` has the position after it: one for each deal that allows it, if chance goes first."""

    actions: list[str]
    seat: int
    ends: list[Any]


def first_turns(start: Any, deals: int, seed: int) -> tuple[list[FirstTurn], bool]:
    """List them, and say whether that is all. Turns that lead to one position count as one."""
    found: dict[tuple[Any, ...], FirstTurn] = {}
    is_dealt, is_all = start.to_move == CHANCE, True
    for number in range(deals if is_dealt else 1):
        game = dealt(start, Stream(seed, number, FOR_CHANCE))
        if game.result is not None:
            continue
        turns = list(itertools.islice(_turns(game), MOST_LISTED + 1))
        is_all &= len(turns) <= MOST_LISTED
        for actions, end in turns[:MOST_LISTED]:
            turn = FirstTurn(actions, game.to_move, [])
            found.setdefault((game.to_move, *actions), turn).ends.append(end)
    return list(found.values()), is_all


def _turns(start: Any) -> Iterator[tuple[list[str], Any]]:
    seen, waiting = set(), [(list[str](), start)]
    for actions, game in waiting:
        for action in legal_actions(game):
            line, after = [*actions, notation(action)], game.play(action)
            if (key := key_of(after)) in seen:
                continue
            seen.add(key)
            if _goes_on(game, after) and len(line) < _LONGEST:
                waiting.append((line, after))
            else:
                yield line, after


def _goes_on(game: Any, after: Any) -> bool:
    is_open = after.result is None and after.to_move == game.to_move
    return is_open and not begins_turn(after, game.to_move)


def reply_in(game: Any, actions: Sequence[Any], opener: int, exchange: str | None) -> list[str]:
    """Find the next seat's turn among the actions that followed a first turn, without its luck."""
    reply: list[str] = []
    for action in actions:
        after = game.play(action)
        if game.to_move not in (opener, CHANCE) and not (reply == [] and _is_answer(game)):
            reply.append(notation(action))
            if reply == [exchange] or not _goes_on(game, after):
                break
        game = after
    return reply


def _is_answer(game: Any) -> bool:
    """Say whether the mover only answers a question within another's turn."""
    return bool(getattr(game, "mid_turn", False))
