"""What a game may add to its report, in its `hooks/report.py`."""

import textwrap
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.causes import Experiment, Outcome
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.links import Links
from nukes_lab._core.documents import parse_json, to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE, notation
from nukes_lab._core.options import typed
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.suggestions import Candidate
from nukes_lab._report.commands import Commands
from nukes_lab._report.pictures import Cause, Panel
from nukes_lab._review.words import turn_text

_LONGEST_TURN = 300


@dataclass(frozen=True)
class Run:
    """What a report is about, and how far it went."""

    subject: dict[str, Any]
    effort: str
    until_known: bool
    finished: bool = True

    @property
    def depth(self) -> tuple[int, bool]:
        return list(EFFORTS).index(self.effort), self.until_known


@dataclass(frozen=True)
class Extras:
    """The outcome of a game's own analyses."""

    # By file name.
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    # By level: shares, each with its `measure`, for the table of all levels.
    shares: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    # What the game's template may use. `Report` takes those that it has a field for.
    context: Mapping[str, Any] = field(default_factory=dict)
    # By name: texts that are no tables, such as set-ups that the analyses made.
    files: Mapping[str, str] = field(default_factory=dict)


class Recipe(NamedTuple):
    """How to apply a change: a command or a line of Python, and the `files` that it needs."""

    command: str
    files: Mapping[str, str]


class ReportHooks:
    # A Jinja template that extends "report.html".
    template: Path | None = None
    # The files of `Extras` and of any `Recipe`, which must be known before the work.
    tables: Collection[str] = ()
    # False if no two games begin alike, so that first turns and early choices tell nothing.
    has_openings = True
    # Whether `candidates` come of games in `extras`, which quick effort does not play.
    plays_for_candidates = False
    # Whether `picture` marks turns.
    marks_turns = False
    # What the clock is, in a game that has one, and why no change might be there to try.
    clock_meaning = "A game may be ended by its clock."
    no_candidates = "This game declares no option that the report may vary, so none was changed."

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    @property
    def folder_name(self) -> str:
        return self.setup.name

    @property
    def subject(self) -> dict[str, Any]:
        """All that decides the games."""
        return parse_json(to_json(self.setup.deciding(self.setup.to_document())))

    @property
    def copies(self) -> Mapping[str, str]:
        """The files, by name, from which the set-up can be opened again."""
        return {}

    def is_copy(self, path: Path) -> bool:
        """Say whether a file that bears a name in `copies` holds this very set-up."""
        return False

    def unlisted(self, folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
        """Recognise a report that has no manifest, and say which of these files it wrote."""
        return None, ()

    def extras(self, found: Balance, replayed: int, run: RunOptions) -> Extras:
        return Extras()

    def sections(self, found: Balance) -> Mapping[str, object]:
        """Give further sections by title, each as text, a DataFrame or a matplotlib figure."""
        return {}

    @property
    def family(self) -> Any:
        """What set-ups share if they are of one game, so that their figures can be compared."""
        return type(self.setup.given)

    # Pictures.

    def thumbnail(self) -> Markup:
        return self.picture(self.setup.start(None))

    def picture(self, game: Any, *turns: tuple[int, Sequence[Any]]) -> Markup:
        """Draw a position, with these seats' turns marked on it if the game has a way."""
        return Markup(self.setup.picture(game))

    def standing(self, game: Any) -> str:
        """Say what a position's picture leaves out."""
        return ""

    def turn_words(self, game: Any, seat: Any, actions: Sequence[Any]) -> str:
        """Tell a turn that a seat, or chance, played from this position."""
        return f"{'Chance' if seat == CHANCE else f'Seat {seat}'} played {turn_text(actions)}."

    def moments(self, record: GameRecord) -> list[Panel]:
        """Draw a game early, midway, late and at its end."""
        turns, panels = record.turns(), []
        if len(turns) == 1 and turns[0][0] == CHANCE:
            turns = [(CHANCE, [action]) for action in record]
        step = "Turn" if any(seat != CHANCE for seat, _ in turns) else "Roll"
        for number in shown_of(len(turns)):
            seat, actions = turns[number - 1]
            end = sum(len(played) for _, played in turns[:number])
            game, marked = record.positions[end], [(seat, actions)] * (seat != CHANCE)
            text = self.turn_words(record.positions[end - len(actions)], seat, actions)
            text = textwrap.shorten(text, _LONGEST_TURN, placeholder="...")
            title = f"{step} {number}" + f": {record.result}" * (number == len(turns))
            panels.append(
                Panel(title, self.picture(game, *marked), f"{text} {self.standing(game)}")
            )
        return panels

    def opening_words(
        self, seat: int, turn: Sequence[str], reply: Sequence[str]
    ) -> tuple[str, str]:
        return turn_text(turn), turn_text(reply)

    # Causes. `firsts` are the seats that are to start an experiment's games.

    def causes(self) -> Sequence[Cause]:
        """Say where the edge comes from, in a game that has no order of play to blame."""
        return ()

    def clock_experiments(self, role: Role, firsts: Sequence[int]) -> Sequence[Experiment]:
        return ()

    def choices(self, action: Any) -> Iterable[Hashable]:
        """Say what an early action counts as, in the search for links with winning."""
        return [notation(action)]

    def choice_words(self, choice: Any) -> str:
        return f"played {choice}"

    def place_experiments(self, links: Links, firsts: Sequence[int]) -> Sequence[Experiment]:
        """Change the places that seem to matter, to see whether they do."""
        return ()

    def link_panels(self, links: Links, tried: Sequence[Outcome]) -> Sequence[Panel]:
        return ()

    # Changes.

    def candidates(self, seed: int) -> Sequence[Candidate]:
        hooks = design_hooks(self.setup)
        try:
            changes = list(hooks.changes(next(iter(hooks.kinds)), None))
        except InputError:
            return []
        return [
            Candidate(about.get("option", ""), f"Play with {about['what']}", setup, about["what"])
            for about, setup in changes
        ]

    def is_sound(self, setup: ResolvedSetup) -> bool:
        """Make the checks that are too slow for every candidate."""
        return setup.notice is None

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str] | None:
        """Give the words that open a set-up on the command line, if any do."""
        return None

    def recipe(self, candidate: Candidate, name: str, commands: Commands) -> Recipe:
        """Say how to get a report on the changed set-up, in a folder of that name."""
        if source := self.source(candidate.setup, commands):
            return Recipe(commands.line("report", source, name), {})
        options = candidate.setup.options.items()
        rules = {key: value for key, value in options if value != self.setup.options.get(key)}
        return Recipe(
            commands.call("report", "setup", repr(commands.path(name)), f"rules={rules!r}"), {}
        )

    def change_picture(self, setup: ResolvedSetup) -> Markup | None:
        return None


def shown_of(turns: int) -> list[int]:
    """Pick the turns, counted from 1, that tell a game's story."""
    return sorted({max(1, round(turns * part)) for part in (0.12, 0.4, 0.7, 1) if turns})


def rule_words(rules: Mapping[str, Any]) -> list[str]:
    return [word for name, value in rules.items() for word in ("--rule", f"{name}={typed(value)}")]
