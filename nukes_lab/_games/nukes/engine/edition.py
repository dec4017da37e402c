"""What an edition supplies for play, beside its `BoardRules`, its `Rules` and its kernel."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import edition_name, part_of
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.kernel.tokens import State, States

if TYPE_CHECKING:
    from nukes_lab._games.nukes.engine.game import Game


class Pace(NamedTuple):
    """How a party that marches may move: on its first turn, its second, and at the most."""

    moves: int = 1
    next_moves: int = 1
    most_moves: int = 1
    # In a turn that has begun: the tokens that have moved, and those of them at the start.
    tokens_moved: int = 0
    moved_here: int = 0
    last_turn: int = 64


class Notation(ABC):
    """The entries of a position that only one edition has."""

    entries: tuple[str, ...]

    @abstractmethod
    def pack(
        self, states: States, position: Mapping[str, Any], tiles: Mapping[Region, str], rules: Rules
    ) -> None:
        """Fill in a record that has its terrain and seats, and set the tokens out."""

    @abstractmethod
    def unpack(self, state: State) -> dict[str, Any]: ...

    def sides(self, state: State) -> dict[int, str]:
        """The river tiles, by region number."""
        return {}


@dataclass(frozen=True, eq=False)
class Players:
    """The weights of the hand-written players, and what the nets see."""

    features: Collection[str]
    scripts: Mapping[str, Mapping[str, float]]
    plans: Mapping[str, str]
    judgement: Mapping[str, float]
    # Positions that `search` and `expert` judge in a turn.
    nodes: int
    view: np.dtype[Any]
    general_features: int
    all_features: int
    features_version: int
    # The numbers of seats at which `learned` has not been shown to beat `search`.
    weak_at: Collection[int]


@dataclass(frozen=True, eq=False)
class Curriculum:
    """For training, `draw` gives a board with its rules. `outside_training` says what lies beyond."""

    draw: Callable[[np.random.Generator], tuple[Layout, Rules]]
    outside_training: Callable[[Layout, Rules], list[str]]
    # Games from nothing, games to tune a net to a board, and games on each board that is drawn.
    games: int
    tuning: int
    sitting: int
    # How many of the latest lessons a pupil practises on, and about how often on each.
    remembered: int
    repeats: int


@dataclass(frozen=True, eq=False)
class Edition:
    name: str
    state: np.dtype[Any]
    endings: tuple[str, ...]
    notation: Notation
    players: Players
    curriculum: Curriculum
    # The ways in which a home can be harmed, and how the surveys of them work, for reports.
    ways: tuple[str, ...]
    survey_method: str
    threat_method: str
    mid_turn: Callable[[State], bool]
    # A bound on the actions left.
    longest_game: Callable[["Game"], int]
    # By how much the ladder cuts its games on a board, as each costs more.
    cost: Callable[[Layout], float]
    why_illegal: Callable[["Game", Action], str]
    # What an action did, given the games before and after it.
    sentences: Callable[["Game", Action, "Game"], list[str]]
    # For a person, by the kind of action that is open to them.
    prompts: Mapping[str, str]
    pace: Callable[["Game", int, Region], Pace]
    # The fewest tokens among which artillery has a stone to cross.
    battery: Callable[[Any], int]
    # The actions of each turn by which an attacker melts a defender's home down, if it can.
    meltdown: Callable[["Game", int, int], list[str] | None] = lambda game, attacker, defender: None


def edition_named(name: str | None) -> Edition:
    return part_of(edition_name(name), "edition")
