"""The controls with which a person plays a seat in the game viewer."""

import functools
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.record import GameRecord
from nukes_lab._design.match import MODES, choices, mode_of, taken_back, with_replies
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import narration_of
from nukes_lab._games.nukes.players.players import policies, policy
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, row

_PLAIN = {"convert": "Convert", "end": "End turn"}
_PLAIN |= {word: word.capitalize() for word in ("accept", "refuse", "harvest", "pass")}


class Seat:
    def __init__(self, viewer: Any, seed: int) -> None:
        self._viewer, self._seed, self._mode = viewer, seed, ""
        self.seat: int | None = None
        self._origin: Region | None = None
        guard = viewer._job.message.guard
        self._place, self.rival = (
            dropdown("Play seat", [0]),
            dropdown("against", ["greedy"]),
        )
        self.starter = row(
            self._place, self.rival, button("New game", guard(self._start), main=True)
        )
        self._modes = {
            mode: button(mode.capitalize(), functools.partial(self._pick, mode)) for mode in MODES
        }
        self._plain = {
            action: button(text, guard(functools.partial(self._play, action)))
            for action, text in _PLAIN.items()
        }
        self._prompt, self._back = w.HTML(), button("Take back", self._take_back)
        self.controls = parts.stack(
            self._prompt, row(*self._modes.values(), *self._plain.values(), self._back)
        )

    def resume(self, record: GameRecord, seat: int | None, rival: str) -> None:
        self.seat = seat
        parts.offer(self.rival, policies(edition=record.start.edition), rival)
        self._show(record)
        self._await_rivals(record)

    def leave(self) -> None:
        self.seat = None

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

    def refresh(self) -> list[Any]:
        """Bring the controls up to date, and say which regions can be clicked."""
        game, (layout, _) = self._turn(), self._viewer._setting()
        parts.offer(self._place, range(max(layout.seats, 1)))
        shown = layout if self.seat is None or self._viewer.game is None else self._viewer.game
        parts.offer(self.rival, policies(edition=shown.edition))
        parts.reveal(self.controls, self.seat is not None)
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
            parts.note(f"You are seat {self.seat}. {prompt}", "doubt") if game else ""
        )
        return list(choices(game, self._mode, self._origin)) if game else []

    def _turn(self) -> Game | None:
        """The position, if it is the latest and the person's to play."""
        game, record = self._viewer.game, self._viewer.record
        mine = game is not None and game is record.final and game.to_move == self.seat
        return game if mine and game.result is None else None

    def _pick(self, mode: str) -> None:
        self._mode, self._origin = mode, None
        self._viewer._refresh()

    def _start(self) -> None:
        layout, rules = self._viewer._setting()
        if self._viewer._job.running:
            raise InputError("The rival is still thinking.")
        self._seed = (self._seed + 1) % 2**64

        def begin() -> None:
            start = Game.new(layout, rules)
            self.seat = self._place.value
            self._reply(GameRecord(start, []))

        self._viewer._job.start(begin)

    def _play(self, action: str) -> None:
        if self._turn():
            record = GameRecord(self._viewer.record.start, [*self._viewer.record, action])
            self._show(record)
            self._await_rivals(record)

    def _await_rivals(self, record: GameRecord) -> None:
        if self.seat not in (None, record.final.to_move) and record.result is None:
            self._viewer._job.wait()
            self._viewer._job.start(lambda: self._reply(record))

    def _reply(self, record: GameRecord) -> None:
        assert self.seat is not None
        self._show(
            with_replies(record, self.seat, policy(self.rival.value or "greedy"), self._seed)
        )

    def _take_back(self) -> None:
        if self.seat is not None and not self._viewer._job.running:
            self._show(taken_back(self._viewer.record, self.seat))

    def _show(self, record: GameRecord) -> None:
        self._mode, self._origin = "", None
        self._viewer._set(record, len(record))
