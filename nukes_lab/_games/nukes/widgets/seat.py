"""The controls with which a person plays a seat in the game viewer."""

import functools
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._core.record import GameRecord
from nukes_lab._design.match import MODES, Match, choices, mode_of
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import narration_of
from nukes_lab._players.policies import policies
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, row

_PLAIN = {"convert": "Convert", "end": "End turn"}
_PLAIN |= {word: word.capitalize() for word in ("accept", "refuse", "harvest", "pass")}


class Seat:
    """`seed` is that of the latest game begun. Each new game takes the next."""

    def __init__(self, viewer: Any, seed: int) -> None:
        self._viewer, self.seed, self._mode = viewer, seed, ""
        self._origin: Region | None = None
        guard = viewer._job.message.guard
        self._place, self.rival = dropdown("Play seat", [0]), dropdown("against", [Match.rival])
        self.starter = row(
            self._place, self.rival, button("New game", guard(self._start), main=True)
        )
        self._next_place = dropdown("Take over seat", [0])
        self._next_rival = dropdown("facing", [Match.rival])
        self.continuer = row(
            self._next_place,
            self._next_rival,
            button("Play on", guard(self._play_on), "Plays on from the position on screen"),
        )
        self._modes = {
            mode: button(mode.capitalize(), functools.partial(self._pick, mode)) for mode in MODES
        }
        self._plain = {
            action: button(text, guard(functools.partial(self._play, action)))
            for action, text in _PLAIN.items()
        }
        self._prompt, self._back = w.HTML(), button("Take back", guard(self._take_back))
        self.controls = parts.stack(
            self._prompt, row(*self._modes.values(), *self._plain.values(), self._back)
        )

    @property
    def seat(self) -> int | None:
        match: Match | None = self._viewer._match
        return None if match is None else match.seat

    def sit(self, match: Match) -> None:
        """Set the choices to those of a game that has just been opened."""
        start = match.record.start
        seat = match.record.final.to_move if match.seat is None else match.seat
        parts.offer(self._next_place, range(start.seats), seat)
        parts.offer(self._next_rival, policies(edition=start.edition), match.rival)
        if match.seat in self._place.options:
            self._place.value = match.seat
        if match.seat is not None and match.rival in self.rival.options:
            self.rival.value = match.rival

    def forget_clicks(self) -> None:
        self._mode, self._origin = "", None

    def missed(self, earlier: Game, now: Game) -> bool:
        """Whether the person, now to move, has yet to see what was done from `earlier`."""
        return self.seat == now.to_move != earlier.to_move and not now.mid_turn

    def touch(self, region: Region) -> None:
        if game := self._turn():
            offered = choices(game, self._mode, self._origin)
            if offered.get(region):
                self._play(str(offered[region]))
            else:
                self._origin = region if region in offered and region != self._origin else None
                self._viewer._refresh()

    def follow_board(self) -> None:
        """Offer the seats and the rivals of the board that a new game is played on."""
        layout, _ = self._viewer._setting()
        parts.offer(self._place, range(max(layout.seats, 1)))
        known = policies(edition=layout.edition)
        parts.offer(
            self.rival, known, self.rival.value if self.rival.value in known else Match.rival
        )

    def refresh(self) -> list[Any]:
        """Bring the controls up to date, and say which regions can be clicked."""
        game, match, shown = self._turn(), self._viewer._match, self._viewer.game
        parts.reveal(self.controls, self.seat is not None)
        parts.reveal(self.continuer, shown is not None and shown.result is None)
        self._back.disabled = not (match and match.own_steps())
        open_now = {mode_of(action) for action in game.legal_actions()} if game else set()
        for name, one in (self._modes | self._plain).items():
            parts.reveal(one, name in open_now)
        if self._mode not in open_now:
            self._mode = next((m for m in ("capture", *MODES[1:], "return") if m in open_now), "")
        parts.choose(self._modes, self._mode)
        step = (
            "Click where it goes."
            if self._origin
            else f"Click the region that your {self._mode} starts from."
        )
        prompts = narration_of(game.edition).prompts if game else {}
        due = [self._mode] if self._mode else [word for word in _PLAIN if word in open_now]
        prompt = next((prompts[kind] for kind in due if kind in prompts), step)
        self._prompt.value = (
            parts.note(f"You are seat {self.seat}. {prompt}", "doubt")
            if game
            else parts.note(self._why_not_your_turn())
        )
        return list(choices(game, self._mode, self._origin)) if game else []

    def await_rivals(self) -> None:
        """Let the rival reply in the background. A reply to a game that has gone is dropped."""
        viewer = self._viewer
        match, job = viewer._match, viewer._job

        def reply() -> None:
            viewer._advance(match, match.with_replies(job.stop))

        if match and match.rival_to_move:
            self._interrupt()
            job.start(reply)

    def _why_not_your_turn(self) -> str:
        viewer = self._viewer
        if self.seat is None or viewer.record.result:
            return ""
        if viewer.game is not viewer.record.final:
            return "This is an earlier position. Step on to the last one, or press Play on."
        return (
            "The rival is thinking."
            if viewer._job.running
            else "Press Play on for the rival's move."
        )

    def _interrupt(self) -> None:
        self._viewer._job.stop.set()
        self._viewer._job.wait()

    def _turn(self) -> Game | None:
        """The position, if it is the latest and the person's to play."""
        game, record = self._viewer.game, self._viewer.record
        mine = game is not None and game is record.final and game.to_move == self.seat
        return game if mine and game.result is None else None

    def _pick(self, mode: str) -> None:
        self._mode, self._origin = mode, None
        self._viewer._refresh()

    def _next_seed(self) -> int:
        self.seed = (self.seed + 1) % 2**64
        return self.seed

    def _start(self) -> None:
        viewer, (layout, rules) = self._viewer, self._viewer._setting()
        chosen = (self._place.value, self.rival.value, self._next_seed())

        # On the thread, since the first game of all compiles the engine.
        def begin() -> None:
            match = Match(GameRecord(Game.new(layout, rules), []), *chosen)
            viewer._open(match)
            viewer._advance(match, match.with_replies(viewer._job.stop))

        self._interrupt()
        viewer._job.start(begin)

    def _play_on(self) -> None:
        viewer = self._viewer
        if viewer.game is not None and viewer.game.result is None:
            match = viewer._match.up_to(viewer._step.value)
            seed = self._next_seed() if match.seat is None else match.seed
            seat, rival = self._next_place.value, self._next_rival.value
            viewer._open(replace(match, seat=seat, rival=rival, seed=seed))
            self.await_rivals()

    def _play(self, action: str) -> None:
        if self._turn():
            match = self._viewer._match
            self._viewer._advance(match, match.after(action))
            self.await_rivals()

    def _take_back(self) -> None:
        self._interrupt()
        match = self._viewer._match
        if match and (own := match.own_steps()):
            self._viewer._advance(match, match.up_to(own[-1]))
        self.await_rivals()
