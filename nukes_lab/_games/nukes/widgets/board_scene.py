"""A game on the clickable board, with its narration."""

import functools
from typing import Any

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import hostages_in_words, narrate, narration_of
from nukes_lab._games.nukes.engine.stocks import weapon_of
from nukes_lab._games.nukes.widgets.board import Board
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, row
from nukes_lab._widgets.scene import Moment, Scene

# The kinds of action that are played by clicking regions, and those that have a button.
_MODES: tuple[str, ...] = ("return", "infantry", "artillery", "airborne", "nuke", "capture")
_MODES += ("support", "smother", "sacrifice")
_PLAIN = {"convert": "Convert", "end": "End turn"}
_PLAIN |= {word: word.capitalize() for word in ("accept", "refuse", "harvest", "pass")}


class BoardScene(Scene):
    def __init__(self, *calls: Any) -> None:
        super().__init__(*calls)
        self._mode = ""
        self._origin: Region | None = None
        self._offered: Game | None = None
        keys = {",": functools.partial(self.skip, -1), ".": functools.partial(self.skip, 1)}
        self.picture = self._board = Board(self._touch, keys)
        self._modes = {
            mode: button(mode.capitalize(), functools.partial(self._pick, mode)) for mode in _MODES
        }
        self._plain = {
            action: button(text, functools.partial(self.play, action))
            for action, text in _PLAIN.items()
        }
        self.controls = row(*self._modes.values(), *self._plain.values())

    def forget_clicks(self) -> None:
        self._mode, self._origin = "", None

    def offer(self, game: Game | None) -> str:
        self._offered = game
        open_now = {_mode_of(action) for action in game.legal_actions()} if game else set()
        for name, one in (self._modes | self._plain).items():
            parts.reveal(one, name in open_now)
        if self._mode not in open_now:
            self._mode = next((m for m in ("capture", *_MODES[1:], "return") if m in open_now), "")
        parts.choose(self._modes, self._mode)
        step = (
            "Click where it goes."
            if self._origin
            else f"Click the region that your {self._mode} starts from."
        )
        prompts = narration_of(game.edition).prompts if game else {}
        due = [self._mode] if self._mode else [word for word in _PLAIN if word in open_now]
        return next((prompts[kind] for kind in due if kind in prompts), step)

    def show_setup(self, hooks: Any) -> None:
        layout = hooks.setup.layout
        self._board.show(scene.board(layout.tiles, layout.homes), layout.tiles)

    def show(self, moment: Moment) -> str:
        record = moment.match.record
        game, offered = record.positions[moment.step], list(self._choices())
        events = [narrate(record.positions[n], record[n]) for n in range(moment.since, moment.step)]
        self._board.show(
            editing.game_marks(game, events) + editing.offers(offered), game.tiles, marked=offered
        )
        told = parts.bullets(" ".join(event.sentences) for event in events)
        return _holdings(game, moment.match.seat) + told

    def still(self) -> str:
        return self._board.still()

    def _choices(self) -> dict[Any, Action | None]:
        """Give the regions to click, each with its action, or with None if it picks an origin."""
        legal, origin = self._offered.legal_actions() if self._offered else [], self._origin
        actions = [action for action in legal if _mode_of(action) == self._mode]
        chosen = {a.target: a for a in actions if a.origin == origin or a.origin is None}
        origins: dict[Any, Action | None] = {a.origin: None for a in actions if a.origin}
        return {origin: None} | chosen if origin in origins else origins | chosen

    def _touch(self, region: Region, stroke: str) -> None:
        offered = self._choices()
        if action := offered.get(region):
            self.play(action)
        elif self._offered:
            self._origin = region if region in offered and region != self._origin else None
            self.redraw()

    def _pick(self, mode: str) -> None:
        self._mode, self._origin = mode, None
        self.redraw()


def _mode_of(action: Action) -> str:
    return _MODES[action.tokens] if action.tokens else action.kind


def _holdings(game: Game, own: int | None) -> str:
    def cells(seat: int) -> list[str]:
        tokens = sum(n for owner, n in game.units.values() if owner == seat)
        return [
            f"Seat {seat}" + " (you)" * (seat == own),
            str(tokens),
            hostages_in_words(game, seat),
            str(game.isotopes[seat]),
        ]

    header = ["", "Tokens", "Hostages held", f"{weapon_of(game.rules).capitalize()}s"]
    return parts.table(header, map(cells, range(game.seats)))
