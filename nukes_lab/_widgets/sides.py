"""Which seat a person holds, in a game where an action makes its two players change seats.

`Match.seat` is the seat that they hold after the last action.
"""

import threading
from dataclasses import replace
from typing import Any

from nukes_lab._design.match import Match, Plan
from nukes_lab._widgets.hooks import WidgetHooks


def exchanges(hooks: WidgetHooks, match: Match) -> list[int]:
    """Give the numbers of the actions by which the players changed seats."""
    return [step for step, action in enumerate(match.record) if hooks.changes_seats(action)]


def seat_at(hooks: WidgetHooks, match: Match, step: int) -> int | None:
    """Give the person's seat after so many actions."""
    return _changed(match.seat, sum(later >= step for later in exchanges(hooks, match)))


def own_steps(hooks: WidgetHooks, match: Match) -> list[int]:
    """Give the numbers of the actions that the person took."""
    steps, seat, changes = [], seat_at(hooks, match, 0), exchanges(hooks, match)
    for step, game in enumerate(match.record.positions[:-1]):
        if game.to_move == seat:
            steps.append(step)
        seat = _changed(seat, step in changes)
    return steps


def up_to(hooks: WidgetHooks, match: Match, step: int) -> Match:
    return replace(match.up_to(step), seat=seat_at(hooks, match, step))


def after(hooks: WidgetHooks, match: Match, action: Any) -> Match:
    return replace(match.after(action), seat=_changed(match.seat, hooks.changes_seats(action)))


def with_replies(hooks: WidgetHooks, match: Match, plan: Plan, stop: threading.Event) -> Match:
    """Let the rival play. If it changes seats, the rest of its turn is the person's to play."""
    played = match.with_replies(plan, stop)
    for step in exchanges(hooks, played):
        if step >= len(match.record):
            return replace(played.up_to(step + 1), seat=_changed(match.seat, 1))
    return played


def _changed(seat: int | None, times: int) -> int | None:
    return None if seat is None else seat ^ times % 2
