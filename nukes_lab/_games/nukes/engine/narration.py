"""What an action did, in words and places."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.hexes import Region, coordinates, distance, label, neighbours
from nukes_lab._games.nukes.editions import part_of
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game, state_of

PLATOONS = {1: "infantry", 2: "artillery", 3: "airborne"}


@dataclass(frozen=True)
class Event:
    seat: int
    action: Action
    sentences: tuple[str, ...]
    # The regions that a blast swept, and those whose tokens left the board.
    blast: tuple[Region, ...]
    losses: tuple[Region, ...]


class Narration(ABC):
    """An edition's words for its actions."""

    # What a person is asked to do, by the kind of action that is open to them. That for a second
    # click is under the kind and " to".
    prompts: ClassVar[Mapping[str, str]]

    @abstractmethod
    def sentences(self, game: Game, action: Action, after: Game) -> list[str]:
        """Say what an action did, given the games before and after it."""


def narration_of(edition: str) -> Narration:
    return part_of(edition, "narration")


def narrate(game: Game, action: Action) -> Event:
    after = game.play(action)
    sentences = narration_of(game.edition).sentences(game, action, after)
    units, left = game.units, after.units
    # A platoon that waited for support leaves its origin on a later action.
    moved = left.keys() - units.keys() or {r for r in left if left[r][0] != units[r][0]}
    walked = action.origin if action.kind == "move" else _left_from(game) if moved else None
    spent = action.target if action.kind == "capture" else None
    losses = [region for region in units if region not in left and region not in (walked, spent)]
    tiles, target = game.tiles, action.target
    craters = [target] if target and after.tiles[target] != tiles[target] else []
    swept = action.kind == "nuke" or any(distance(r, c) == 1 for r in losses for c in craters)
    centres = [target] if action.kind == "nuke" and target else craters
    blast = [r for c in centres for r in [c, *neighbours(c) * swept] if r in tiles]
    if losses:
        lost = (f"{units[r][1]} of seat {units[r][0]} at {label(r)}" for r in losses)
        sentences.append(f"{'Destroyed' if blast or action == 'end' else 'Lost'}: {listed(lost)}.")
    if after.result:
        sentences.append(f"{str(after.result).capitalize()}.")
    else:
        gone = state_of(game).in_game > state_of(after).in_game
        sentences += [f"Seat {fallen} is out." for fallen in np.flatnonzero(gone)]
    return Event(game.to_move, action, tuple(sentences), tuple(blast), tuple(losses))


def _left_from(game: Game) -> Region | None:
    pending = game.to_dict().get("turn", {}).get("pending")
    return Action(pending[0]).origin if pending else None


def misplaced_return(game: Game, target: Region) -> str | None:
    """Say why no edition allows this return, or return None."""
    seat, _ = game.units.get(target, (game.to_move, 0))
    if seat == game.to_move:
        there = coordinates(target)
        return f"a hostage goes back to its owner's tokens, and {there} holds no rival's"
    held = game.hostages[game.to_move][seat]
    return None if held else f"seat {game.to_move} holds no hostage of seat {seat}"


def hostages_in_words(game: Game, seat: int) -> str:
    held = {other: n for other, n in enumerate(game.hostages[seat]) if n}
    if len(held) == game.seats - 1 > 2 and len(set(held.values())) == 1:
        return f"{max(held.values())} of each other seat"
    return listed(f"{n} of seat {other}" for other, n in held.items()) or "none"
