"""The controls with which a person plays a seat in the game viewer."""

import functools
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._design.match import Match
from nukes_lab._simulation.faults import blamed
from nukes_lab._widgets import parts, sides
from nukes_lab._widgets.hooks import WidgetHooks, widget_hooks
from nukes_lab._widgets.parts import button, dropdown, row

_NO_WAY_BACK = "This game has secrets, so an action cannot be taken back while it goes on."


class Seat:
    """`seed` is that of the latest game begun. Each new game takes the next."""

    def __init__(self, viewer: Any, seed: int) -> None:
        self._viewer, self.seed = viewer, seed
        guard = viewer._job.message.guard
        self._place, self.rival = dropdown("Play seat", [0]), dropdown("against", [])
        self.starter = row(
            self._place, self.rival, button("New game", guard(self._start), main=True)
        )
        self._next_place, self._next_rival = dropdown("Take over seat", [0]), dropdown("facing", [])
        self.continuer = row(
            self._next_place,
            self._next_rival,
            button("Play on", guard(self._play_on), "Plays on from the position on screen"),
        )
        self._prompt, self._back = w.HTML(), button("Take back", guard(self._take_back))
        self.actions = parts.stack()
        self.controls = parts.stack(self._prompt, self.actions, row(self._back))

    @property
    def seat(self) -> int | None:
        match: Match | None = self._viewer._match
        return None if match is None else match.seat

    def sit(self, match: Match, hooks: WidgetHooks) -> None:
        """Set the choices to those of a game that has just been opened."""
        seats = range(hooks.seats_in(match.record))
        seat = match.record.final.to_move if match.seat is None else match.seat
        parts.offer(self._next_place, seats, seat if seat in seats else 0)
        parts.offer(self._next_rival, hooks.players(), match.rival or hooks.rival)
        if (first_seat := sides.seat_at(hooks, match, 0)) in self._place.options:
            self._place.value = first_seat
        if match.seat is not None and match.rival in self.rival.options:
            self.rival.value = match.rival

    def move_to(self, seat: int | None) -> None:
        """Follow the person to another seat, so that Play on leaves them there."""
        self._next_place.value = seat

    def follow(self, home: WidgetHooks) -> None:
        """Offer the seats and the rivals of the set-up that a new game is played on."""
        parts.offer(self._place, range(max(home.setup.seats, 1)))
        known = home.players()
        parts.offer(
            self.rival, known, self.rival.value if self.rival.value in known else home.rival
        )

    def refresh(self) -> None:
        viewer, game = self._viewer, self._turn()
        match, shown, is_secret = viewer._match, viewer.game, viewer._is_secret
        parts.reveal(self.controls, self.seat is not None)
        parts.reveal(self.continuer, self._may_play_on(shown))
        # Another seat would show its secrets, and an earlier position is played with hindsight.
        self._next_place.disabled = is_secret
        self._back.disabled = is_secret or not (match and sides.own_steps(viewer._hooks, match))
        prompt = viewer._scene.offer(game)
        self._prompt.value = (
            parts.note(f"You are seat {self.seat}. {prompt}", "doubt")
            if game is not None
            else parts.note(self._why_not_your_turn())
        ) + parts.faint(_NO_WAY_BACK) * is_secret

    def play(self, action: Any) -> None:
        if self._turn() is not None:
            match = self._viewer._match
            self._viewer._advance(match, sides.after(self._viewer._hooks, match, action))
            self.await_rivals()

    def await_rivals(self) -> None:
        """Let the rival reply in the background. A reply to a game that has gone is dropped."""
        match, hooks = self._viewer._match, self._viewer._hooks
        if match and match.awaits_reply:
            self._interrupt()
            self._viewer._job.start(lambda: self._reply(match, hooks), hooks.starting)

    def _reply(self, match: Match, hooks: WidgetHooks) -> None:
        rival = hooks.setup.player(hooks.players()[match.rival or hooks.rival])
        plan = functools.partial(hooks.plan, rival)
        self._viewer._advance(match, sides.with_replies(hooks, match, plan, self._viewer._job.stop))

    def _why_not_your_turn(self) -> str:
        viewer = self._viewer
        if self.seat is None or viewer.record.result:
            return ""
        if not viewer._is_at_end:
            other_way = ", or press Play on" * (not viewer._is_secret)
            return f"This is an earlier position. Step on to the last one{other_way}."
        return (
            "The rival is thinking."
            if viewer._job.running
            else "Press Play on for the rival's move."
        )

    def _interrupt(self) -> None:
        self._viewer._job.stop.set()
        self._viewer._job.wait()

    def _turn(self) -> Any:
        """Give the position, if it is the latest and the person's to play."""
        game = self._viewer.game
        mine = self._viewer._is_at_end and self.seat is not None and game.to_move == self.seat
        return game if mine and game.result is None else None

    def _may_play_on(self, game: Any) -> bool:
        viewer = self._viewer
        is_open = game is not None and game.result is None
        return is_open and (viewer._is_at_end or not viewer._is_secret)

    def _next_seed(self) -> int:
        self.seed = (self.seed + 1) % 2**64
        return self.seed

    def _start(self) -> None:
        viewer, hooks = self._viewer, widget_hooks(self._viewer._source.setup)
        chosen = (self._place.value, self.rival.value, self._next_seed())

        # On the thread, since the first game of all may compile an engine.
        def begin() -> None:
            with blamed():
                hooks.setup.insist_on_playable()
                match = Match(hooks.opening(), *chosen).checked()
            viewer._open(match, hooks=hooks)
            self._reply(match, hooks)

        self._interrupt()
        viewer._job.start(begin, hooks.starting)

    def _play_on(self) -> None:
        viewer = self._viewer
        if self._may_play_on(viewer.game):
            match = viewer._match.up_to(viewer._step.value)
            seed = self._next_seed() if match.seat is None else match.seed
            seat = match.seat if viewer._is_secret else self._next_place.value
            match = replace(match, seat=seat, rival=self._next_rival.value, seed=seed)
            viewer._open(match, hooks=viewer._hooks)
            self.await_rivals()

    def _take_back(self) -> None:
        self._interrupt()
        match, hooks = self._viewer._match, self._viewer._hooks
        if match and not self._viewer._is_secret and (own := sides.own_steps(hooks, match)):
            self._viewer._advance(match, sides.up_to(hooks, match, own[-1]))
        self.await_rivals()
