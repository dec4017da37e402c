"""A game on the clickable board, with its narration."""

import functools
from collections.abc import Collection, Mapping
from html import escape
from typing import Any

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.drawing import editing
from nukes_lab._games.nukes.drawing.set_up import layout_marks
from nukes_lab._games.nukes.drawing.turns import turn_marks
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.meanings import seat_choices_of
from nukes_lab._games.nukes.engine.narration import hostages_in_words, narrate, narration_of
from nukes_lab._games.nukes.engine.stocks import by_seat, weapon_of
from nukes_lab._games.nukes.widgets.board import Board
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, row
from nukes_lab._widgets.scene import Moment, Scene
from nukes_lab._widgets.story import seat_name

# The kinds of action that are played by clicking regions, and those that have a button.
_MODES: tuple[str, ...] = ("return", "infantry", "artillery", "airborne", "nuke", "capture")
_MODES += ("support", "smother", "sacrifice", "deploy", "spread", "swap")
# The one that is chosen for the person is the first of these that is open.
_LIKELIEST = ("capture", *_MODES[1:-1], "return", "swap")
_PLAIN = {"convert": "Convert", "end": "End turn", "take": "Change seats"}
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
            self._mode = next((m for m in _LIKELIEST if m in open_now), "")
        parts.choose(self._modes, self._mode)
        return self._prompt(narration_of(game.edition).prompts, open_now) if game else ""

    def _prompt(self, prompts: Mapping[str, str], open_now: Collection[str]) -> str:
        if self._origin:
            return prompts.get(f"{self._mode} to", "Click where it goes.")
        step = f"Click the region that your {self._mode} starts from."
        due = [self._mode] if self._mode else [word for word in _PLAIN if word in open_now]
        prompt = next((prompts[kind] for kind in due if kind in prompts), step)
        return f"{prompt} {prompts['take']}" if "take" in open_now else prompt

    def show_setup(self, hooks: Any) -> None:
        layout = hooks.setup.merged().layout
        self._board.show(layout_marks(layout), layout.tiles)

    def show(self, moment: Moment) -> str:
        record = moment.match.record
        game, offered = record.positions[moment.step], list(self._choices())
        events = [narrate(record.positions[n], record[n]) for n in range(moment.since, moment.step)]
        marks = editing.game_marks(game, events) + editing.offers(offered)
        self._board.show(marks + turn_marks(moment.advice), game.tiles, marked=offered)
        told = parts.bullets(" ".join(event.sentences) for event in events)
        return _holdings(moment) + told

    def still(self) -> str:
        return self._board.still()

    def _choices(self) -> dict[Any, Action | None]:
        """Give the regions to click, each with its action, or with None if it picks an origin."""
        legal, origin = self._offered.legal_actions() if self._offered else [], self._origin
        actions = [action for action in legal if _mode_of(action) == self._mode]
        ways = [(a.origin, a.target, a) for a in actions]
        ways += [(a.target, a.origin, a) for a in actions if a.kind == "swap"]
        chosen = {end: action for start, end, action in ways if start in (origin, None)}
        origins: dict[Any, Action | None] = {start: None for start, _, _ in ways if start}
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


def _holdings(moment: Moment) -> str:
    record, step = moment.match.record, moment.step
    game = record.positions[step]
    seats, rules = range(game.seats), game.rules
    columns: dict[str, Any] = {
        "": [escape(seat_name(record, step, s)) + " (you)" * (s == moment.seat) for s in seats],
        "Tokens": [sum(n for owner, n in game.units.values() if owner == seat) for seat in seats],
        "Reserve": game.to_dict().get("reserve"),
        "Hostages held": [hostages_in_words(game, seat) for seat in seats],
        f"{weapon_of(rules).capitalize()}s": game.isotopes,
    }
    for name, phrases in seat_choices_of(rules).items():
        if set(values := by_seat(rules, name, game.seats)) != {next(iter(phrases))}:
            columns[name.capitalize()] = [phrases[value] for value in values]
    shown = {heading: cells for heading, cells in columns.items() if cells}
    return parts.table(shown, ([str(cells[seat]) for cells in shown.values()] for seat in seats))
