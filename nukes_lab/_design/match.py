"""A game in which a person holds one seat."""

from nukes_lab._core.record import GameRecord
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.players.base import Policy
from nukes_lab._simulation.seeds import child_seed

# The kinds of action that are played by clicking regions.
MODES: tuple[str, ...] = ("return", "infantry", "artillery", "airborne", "nuke", "capture")
MODES += ("support", "smother", "sacrifice")


def mode_of(action: Action) -> str:
    return MODES[action.tokens] if action.tokens else action.kind


def with_replies(record: GameRecord, seat: int, rival: Policy, seed: int) -> GameRecord:
    """The record, played on by `rival` until it is the person's turn or the game is over."""
    game, actions, rival = record.final, list(record), rival._in(record.start.edition)
    while game.result is None and game.to_move != seat:
        # One net for the whole game, and new chances for each decision.
        for action in rival._plan(game, child_seed(seed, len(actions)), seed):
            game = game.play(action)
            actions.append(action)
    return GameRecord(record.start, actions)


def taken_back(record: GameRecord, seat: int) -> GameRecord:
    """The record without the person's last action and what followed it."""
    own = [n for n, game in enumerate(record.positions[:-1]) if game.to_move == seat]
    return GameRecord(record.start, record[: own[-1]]) if own else record


def choices(game: Game, mode: str, origin: object) -> dict[object, Action | None]:
    """The regions to click in this mode, each with its action, or None if it picks an origin."""
    actions = [action for action in game.legal_actions() if mode_of(action) == mode]
    chosen = {a.target: a for a in actions if a.origin == origin or a.origin is None}
    origins: dict[object, Action | None] = {a.origin: None for a in actions if a.origin}
    return {origin: None} | chosen if origin in origins else origins | chosen
