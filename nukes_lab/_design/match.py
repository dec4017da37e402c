"""A game in which a person holds one seat."""

import functools
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.game import UNFINISHED
from nukes_lab._core.policy import Request, roster_for
from nukes_lab._core.record import GameRecord
from nukes_lab._core.record_text import load_record, record_text
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._players.policies import policies
from nukes_lab._simulation.seeds import child_seed

# The kinds of action that are played by clicking regions.
MODES: tuple[str, ...] = ("return", "infantry", "artillery", "airborne", "nuke", "capture")
MODES += ("support", "smother", "sacrifice")


@dataclass(frozen=True)
class Match:
    """The person holds `seat`, or only watches if it is None. `rival` plays the other seats."""

    record: GameRecord
    seat: int | None = None
    rival: str = "greedy"
    seed: int = 0

    @functools.cached_property
    def document(self) -> dict[str, Any]:
        text = record_text(self.record)
        return {"record": text, "seat": self.seat, "rival": self.rival, "seed": self.seed}

    @property
    def rival_to_move(self) -> bool:
        return self.seat not in (None, self.record.final.to_move) and self.record.result is None

    @property
    def outcome(self) -> str:
        """How the game stands for the person: "won", "lost", "drawn" or "unfinished"."""
        result = self.record.result
        if result is None or result.by == UNFINISHED:
            return "unfinished"
        return "drawn" if result.winner is None else "won" if result.winner == self.seat else "lost"

    def after(self, action: str) -> "Match":
        return replace(self, record=GameRecord(self.record.start, [*self.record, action]))

    def up_to(self, step: int) -> "Match":
        return replace(self, record=GameRecord(self.record.start, self.record[:step]))

    def with_replies(self, stop: threading.Event) -> "Match":
        """Let the rival play until it is the person's turn, the game is over, or `stop` is set."""
        game, actions = self.record.final, list(self.record)
        rival = roster_for(game).player(Request(self.rival))
        while game.result is None and game.to_move != self.seat and not stop.is_set():
            # One net for the whole game, and new chances for each decision.
            for action in rival.plan(game, child_seed(self.seed, len(actions)), self.seed):
                game = game.play(action)
                actions.append(action)
        return replace(self, record=GameRecord(self.record.start, actions))

    def own_steps(self) -> list[int]:
        """Return the numbers of the actions that the person's seat took."""
        return [n for n, game in enumerate(self.record.positions[:-1]) if game.to_move == self.seat]


def match_from(document: Mapping[str, Any], seed: int) -> Match | None:
    """Read `Match.document`. `seed` stands in where it has none, as in autosaves 1 and 2."""
    text, seat = document.get("record"), document.get("seat")
    known = [name for edition in EDITIONS for name in policies(edition=edition)]
    rival = one_of("policy", document.get("rival", Match.rival), known)
    if text is None:
        return None
    if not isinstance(text, str):
        raise InputError("The saved game is not a game record.")
    record = load_record(text.encode())
    return Match(
        record,
        None if seat is None else whole_number("The seat", seat, 0, record.start.seats - 1),
        rival if rival in policies(edition=record.start.edition) else Match.rival,
        checked_seed(document.get("seed", seed)),
    )


def mode_of(action: Action) -> str:
    return MODES[action.tokens] if action.tokens else action.kind


def choices(game: Game, mode: str, origin: object) -> dict[object, Action | None]:
    """The regions to click in this mode, each with its action, or None if it picks an origin."""
    actions = [action for action in game.legal_actions() if mode_of(action) == mode]
    chosen = {a.target: a for a in actions if a.origin == origin or a.origin is None}
    origins: dict[object, Action | None] = {a.origin: None for a in actions if a.origin}
    return {origin: None} | chosen if origin in origins else origins | chosen
