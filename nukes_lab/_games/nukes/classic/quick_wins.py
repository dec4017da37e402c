"""Warnings of boards on which the starter wins before there has been a game."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nukes_lab._core.validation import Problem
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.checks import problem
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.classic.kernel.quick_wins import FRAME, LONGEST_LINE, find_quick_win
from nukes_lab._games.nukes.classic.kernel.state import ENDINGS, RETURNING
from nukes_lab._games.nukes.engine.action import Action, action_of, code_of
from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.state import legal_codes
from nukes_lab._games.nukes.kernel.actions import NO_ACTION
from nukes_lab._games.nukes.kernel.entry import play_action
from nukes_lab._games.nukes.kernel.options import MOST_ACTIONS
from nukes_lab._games.nukes.kernel.tokens import PLAYING

_CODES = {1: "first-turn-win", 2: "second-turn-win"}


class QuickWin(NamedTuple):
    """A starter, and its one or two turns as they go if no rival answers, with the ending."""

    seat: int
    turns: tuple[tuple[Action, ...], ...]
    by: str


def quick_wins(layout: Layout, rules: Rules) -> tuple[QuickWin, ...]:
    """Find the quickest win of each seat that has one when it starts."""
    return _cached(Layout(layout.tiles, layout.homes, edition=layout.edition), rules)


@functools.lru_cache(maxsize=256)
def _cached(layout: Layout, rules: Rules) -> tuple[QuickWin, ...]:
    wins = (_quick_win(Game.new(layout, rules, first=seat)) for seat in range(layout.seats))
    return tuple(filter(None, wins))


def _quick_win(game: Game) -> QuickWin | None:
    frames, actions = np.zeros(LONGEST_LINE, FRAME), np.empty(MOST_ACTIONS, np.int32)
    frames["state"][0] = states_of(game)[0]
    for turns in _CODES:
        frames["turns"][0], lines = turns, np.empty((turns, LONGEST_LINE), np.int32)
        if find_quick_win(frames.view(np.recarray), actions, lines):
            played = tuple(tuple(map(action_of, row[row != NO_ACTION].tolist())) for row in lines)
            return QuickWin(game.to_move, played, _ending(game, played))
    return None


def _ending(game: Game, turns: tuple[tuple[Action, ...], ...]) -> str:
    """Play the starter's turns, and between them what idle rivals do."""
    states = states_of(game)
    state = states[0]
    for turn in turns:
        for action in turn:
            play_action(states, code_of(action))
        while state.ending == PLAYING and state.mover != game.to_move:
            returns = state.turns == 1 and state.stage == RETURNING
            play_action(states, legal_codes(states)[0] if returns else code_of(Action("pass")))
    return ENDINGS[state.ending]


def warnings(layout: Layout, rules: Rules) -> Iterator[Problem]:
    """Give one warning for the wins on a first turn, and one for those on a second."""
    found = quick_wins(layout, rules)
    for turns, code in _CODES.items():
        if wins := [win for win in found if len(win.turns) == turns]:
            actions = [action for turn in wins[0].turns for action in turn]
            regions = {r for a in actions for r in (a.origin, a.target) if r is not None}
            yield problem(code, f"{_how(wins)} {_advice(layout, rules, wins[0].by)}", regions)


def _how(wins: list[QuickWin]) -> str:
    (seat, turns, by), others = wins[0], [win.seat for win in wins[1:]]
    first, *second = (listed(f"'{action}'" for action in turn) for turn in turns)
    how = f"If seat {seat} starts, it wins by {by} on its first turn, with {first}."
    if second:
        # The rivals may be out before that turn comes.
        when = f" on its second turn, with {second[0]}" if second[0] else ""
        how = (
            f"If seat {seat} starts with {first}, it threatens to win by {by}{when}. "
            "No single move by a rival stops it from winning."
        )
    if len(others) == 1:
        return f"{how} Seat {others[0]} has such a start too."
    return f"{how} Seats {listed(others)} have such a start too." if others else how


def _advice(layout: Layout, rules: Rules, by: str) -> str:
    if by != "nuke":
        return "Change the set-up."
    if quick_wins(layout, rules.replace(home_nuked_by="direct")):
        return "Change the tiles on that route."
    return "Change the tiles on that route, or play with the rule home_nuked_by=direct."
