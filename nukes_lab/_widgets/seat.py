"""The controls with which people play in the game viewer."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._core.game import CHANCE
from nukes_lab._design.match import PEOPLE, PEOPLE_WITH_DICE, Match
from nukes_lab._simulation.faults import blamed
from nukes_lab._widgets import parts
from nukes_lab._widgets.hooks import WidgetHooks
from nukes_lab._widgets.parts import button, dropdown, row
from nukes_lab._widgets.story import seat_name

_NO_WAY_BACK = "This game has secrets, so an action cannot be taken back while it goes on."
_AS_USUAL = "as usual"


class Seat:
    """`seed` is that of the latest game begun. Each new game takes the next."""

    def __init__(self, viewer: Any, seed: int) -> None:
        self._viewer, self.seed = viewer, seed
        guard = viewer._job.message.guard
        self._place = dropdown("Play seat", [0], viewer._tell)
        self.rival = dropdown("against", [], viewer._tell)
        self._first = dropdown("Starter", [_AS_USUAL], viewer._tell)
        new_game = button("New game", guard(self._start), main=True)
        self.starter = row(self._place, self.rival, self._first, new_game)
        self._next_place, self._next_rival = dropdown("Take over seat", [0]), dropdown("facing", [])
        self.continuer = row(
            self._next_place,
            self._next_rival,
            button("Play on", guard(self._play_on), "Plays on from the position on screen"),
        )
        self._prompt, self._back = w.HTML(), button("Take back", guard(self._take_back))
        # Where people share a game with secrets: the seat that last asked to see its own.
        self._looking: int | None = None
        self._look = button("Show my position", self._show_secrets, main=True)
        self.actions = parts.stack()
        self.controls = parts.stack(self._prompt, self.actions, row(self._look, self._back))

    @property
    def seat(self) -> int | None:
        match: Match | None = self._viewer._match
        return None if match is None else match.seat

    def saved(self) -> dict[str, Any]:
        """Give the choices for the next game."""
        return {name: choice.value for name, choice in self._choices.items()} | {"seed": self.seed}

    def restore(self, saved: Mapping[str, Any]) -> None:
        for name, choice in self._choices.items():
            if saved.get(name) in choice.options:
                choice.value = saved[name]

    @property
    def _choices(self) -> dict[str, w.Dropdown]:
        return {"seat": self._place, "rival": self.rival, "first": self._first}

    def sit(self, match: Match, hooks: WidgetHooks) -> None:
        """Set the choices to those of a game that has just been opened."""
        seats, self._looking = range(hooks.seats_in(match.record)), None
        seat = match.record.final.to_move if match.seat is None else match.seat
        parts.offer(self._next_place, seats, seat if seat in seats else 0)
        rivals = _rivals(hooks)
        parts.offer(self._next_rival, rivals, match.rival if match.rival in rivals else hooks.rival)
        if (first_seat := match.seat_at(0)) in self._place.options:
            self._place.value = first_seat
        if match.seat is not None and match.rival in self.rival.options:
            self.rival.value = match.rival

    def move_to(self, seat: int | None) -> None:
        """Follow the person to another seat, so that Play on leaves them there."""
        self._next_place.value = seat

    def follow(self, home: WidgetHooks) -> None:
        """Offer the seats and the rivals of the set-up that a new game is played on."""
        seats, known = range(max(home.setup.seats, 1)), _rivals(home)
        parts.offer(self._place, seats)
        parts.offer(self._first, [_AS_USUAL, *(seats if home.setup.has_starter else ())])
        parts.reveal(self._first, home.setup.has_starter)
        parts.offer(
            self.rival, known, self.rival.value if self.rival.value in known else home.rival
        )

    def onlooker(self, match: Match, step: int) -> int | None:
        """Give the seat for which a position is shown, if it is shown for one."""
        if not match.is_shared:
            return match.seat_at(step)
        return self._looking if self._viewer._is_secret and not self._is_veiled else None

    def refresh(self) -> None:
        viewer, game = self._viewer, self._turn()
        match, shown, is_secret = viewer._match, viewer.game, viewer._is_secret
        parts.reveal(self.controls, self.seat is not None)
        parts.reveal(self.continuer, self._may_play_on(shown))
        parts.reveal(self._look, self._is_veiled and not match.awaits_reply)
        # Another seat would show its secrets, and an earlier position is played with hindsight.
        self._next_place.disabled = is_secret
        self._back.disabled = is_secret or not (
            match and (match.own_steps() or match.record.resigned)
        )
        prompt = viewer._scene.offer(game)
        self._prompt.value = (
            parts.note(f"{self._whose_turn(game)} {prompt}", "doubt")
            if game is not None
            else parts.note(self._why_not_your_turn())
        ) + parts.faint(_NO_WAY_BACK) * is_secret

    def play(self, action: Any) -> None:
        viewer = self._viewer
        if self._turn() is None:
            return
        if viewer._is_at_end:
            match = viewer._match
            viewer._advance(match, match.after(action))
            self.await_rivals()
        else:
            viewer._exploring.explore([action])

    def await_rivals(self) -> None:
        """Let the rival reply in the background. A reply to a game that has gone is dropped."""
        if self._viewer._match and self._viewer._match.awaits_reply:
            self._interrupt()
            match, hooks = self._viewer._match, self._viewer._hooks
            self._viewer._job.start(lambda: self._reply(match, hooks), hooks.starting)

    def _reply(self, match: Match, hooks: WidgetHooks) -> None:
        name = hooks.rival if match.is_shared else match.rival or hooks.rival
        plan = functools.partial(hooks.plan, hooks.setup.player(hooks.players()[name]))
        if match.awaits_reply:
            self._viewer._advance(match, match.with_replies(plan, self._viewer._job.stop))

    @property
    def _is_veiled(self) -> bool:
        """Whether the screen must pass to another person before it shows any more."""
        match = self._viewer._match
        is_passed = match is not None and match.is_shared and self._viewer._is_secret
        return is_passed and self._looking != match.record.final.to_move

    def _show_secrets(self) -> None:
        with self._viewer._changing:
            if self._is_veiled and not self._viewer._match.awaits_reply:
                self._looking = self._viewer.record.final.to_move
                self._viewer._set(self._viewer._match)

    def _whose_turn(self, game: Any) -> str:
        viewer = self._viewer
        if not viewer._match.is_shared:
            return f"You are seat {self.seat}."
        if game.to_move == CHANCE:
            return "Enter what chance did."
        return f"{seat_name(viewer.record, viewer._step.value, game.to_move)} moves."

    def _why_not_your_turn(self) -> str:
        viewer, match = self._viewer, self._viewer._match
        if self.seat is None or match.is_over:
            return ""
        if self._is_veiled and not match.awaits_reply:
            mover = seat_name(match.record, len(match.record), match.record.final.to_move)
            return f"{mover} is next: pass the screen, and let the others look away."
        if not viewer._is_at_end:
            other_way = ", or press Play on" * (not viewer._is_secret)
            return f"This is an earlier position. Step on to the last one{other_way}."
        if not viewer._job.running:
            return "Press Play on for the rival's move."
        return "Chance is moving." if match.is_shared else "The rival is thinking."

    def _interrupt(self) -> None:
        self._viewer._job.stop.set()
        self._viewer._job.wait()

    def _turn(self) -> Any:
        """Give the position on screen, if a person may play in it."""
        viewer, match, game = self._viewer, self._viewer._match, self._viewer.game
        if self.seat is None or game.result is not None or self._is_veiled:
            return None
        is_open = viewer._is_exploring or (viewer._is_at_end and not match.is_over)
        return game if is_open and match.is_by_hand(game, match.seat) else None

    def _may_play_on(self, game: Any) -> bool:
        viewer = self._viewer
        is_open = game is not None and game.result is None
        # A rival in place of the other people would be played against with their secrets.
        return is_open and (
            not viewer._is_secret
            or (viewer._is_at_end and (not viewer._match.is_shared or viewer._match.awaits_reply))
        )

    def _next_seed(self) -> int:
        self.seed = (self.seed + 1) % 2**64
        return self.seed

    def _start(self) -> None:
        viewer, hooks = self._viewer, self._viewer._home
        chosen = (self._place.value, self.rival.value, self._next_seed())
        first = None if self._first.value == _AS_USUAL else self._first.value

        # On the thread, since the first game of all may compile an engine.
        def begin() -> None:
            with blamed():
                hooks.setup.insist_on_playable()
                match = Match(hooks.opening(first), *chosen).checked()
            viewer._open(match, hooks=hooks)
            self._reply(match, hooks)

        self._interrupt()
        viewer._job.start(begin, hooks.starting)

    def _play_on(self) -> None:
        viewer = self._viewer
        if self._may_play_on(viewer.game):
            match, rival = viewer._match.up_to(viewer._step.value), self._next_rival.value
            seed = self._next_seed() if match.seat is None else match.seed
            seat = match.seat if viewer._is_secret else self._next_place.value
            if viewer._is_secret and (match.is_shared or rival in (PEOPLE, PEOPLE_WITH_DICE)):
                rival = match.rival
            viewer._open(replace(match, seat=seat, rival=rival, seed=seed), hooks=viewer._hooks)
            self.await_rivals()

    def _take_back(self) -> None:
        self._interrupt()
        viewer, match = self._viewer, self._viewer._match
        if match and not viewer._is_secret:
            steps = [len(match.record)] if match.record.resigned else match.own_steps()
            if steps:
                if any(place > steps[-1] for place in match.record.comments):
                    viewer._shelf.keep(match)
                viewer._advance(match, match.up_to(steps[-1]))
        self.await_rivals()


def _rivals(hooks: WidgetHooks) -> list[str]:
    return [*hooks.players(), PEOPLE, *[PEOPLE_WITH_DICE] * hooks.has_chances]
