"""Stepping through a game, and playing one."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.match import PEOPLE_WITH_DICE, Match
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.hooks import is_position, setup_at
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._widgets import parts, story
from nukes_lab._widgets.advice import Advice
from nukes_lab._widgets.earlier_games import EarlierGames
from nukes_lab._widgets.exploring import Exploring
from nukes_lab._widgets.game_files import GameFiles
from nukes_lab._widgets.hooks import WidgetHooks, hooks_of_record, widget_hooks
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, note, row
from nukes_lab._widgets.record_notes import RecordNotes
from nukes_lab._widgets.reviewing import Reviewing
from nukes_lab._widgets.scene import Moment, Scene
from nukes_lab._widgets.seat import Seat
from nukes_lab._widgets.source import Source, source_of
from nukes_lab._widgets.style import Style
from nukes_lab._widgets.watching import Watching

_STEPS = {
    "\u00ab Turn": (-1, True),
    "\u2039 Back": (-1, False),
    "Next \u203a": (1, False),
    "Turn \u00bb": (1, True),
}


class GameViewer(parts.Shown, Kept):
    """Watch and review results, a record or a position, or play any set-up or an editor's board.

    `record` is the game on screen, and `game` the position, both with any secrets that the screen
    hides. `seed` is for chance and the rivals' play.
    """

    def __init__(
        self, source: Any = "half-turn", *, seed: int = 0, edition: str | None = None
    ) -> None:
        source = GameRecord(source, [], None, setup_at(source)) if is_position(source) else source
        self._match: Match | None = None
        # The number in the results of the game on screen, and what a watched game is called.
        self._numbered: int | None = None
        self._caption = ""
        # The person and several threads all change the page.
        self._changing, self._is_following = threading.RLock(), False
        self._watchers: list[Callable[[], object]] = []
        self._source = _source_of(source, edition)
        # Those of the game on screen, which need not be of the source's set-up.
        self._hooks = self._home
        self._scenes: dict[type[Scene], Scene] = {}
        self._job, self._story = parts.Job(self._refresh), parts.styled(w.HTML(), "nl-story")
        self._step = w.IntSlider(max=0, description="Action")
        self._step.observe(self._chosen(self._changed), "value")
        self._seat, self._shelf = Seat(self, checked_seed(seed)), EarlierGames(self)
        self._watching, self._exploring = Watching(self), Exploring(self)
        self._advice, self._reviewing = Advice(self), Reviewing(self)
        self._notes, self._files = RecordNotes(self), GameFiles(self)
        self.widget = self._laid_out()
        self._source.follow(self._follow_source)
        self._follow_source()
        if isinstance(source, Results | GameRecord):
            self.show(source)

    def _laid_out(self) -> w.Widget:
        seat, exploring, self._stage = self._seat, self._exploring, parts.stack()
        skips = (button(text, functools.partial(self._skip, *how)) for text, how in _STEPS.items())
        self._stepper = parts.stack(
            row(*skips),
            row(self._step),
            row(exploring.button, exploring.back, self._reviewing.button, self._advice.switch),
        )
        side = [self._watching.widget, self._watching.finding.message, seat.starter]
        side += [self._shelf.widget, seat.controls, self._job.message, self._story]
        # Under the board the graph keeps its place, however long the story is.
        main = [self._stage, self._stepper, seat.continuer, self._reviewing.widget]
        return parts.stack(
            parts.columns(main, [*side, self._advice.widget]),
            w.Accordion([self._notes.widget], titles=["Names, comments and resigning"]),
            w.Accordion([self._files.widget], titles=["Save and load games"]),
            Style(),
            name="nl-viewer",
        )

    @property
    def record(self) -> GameRecord | None:
        return None if self._match is None else self._match.record

    @record.setter
    def record(self, record: GameRecord | None) -> None:
        self._open(None if record is None else Match(record), 0)

    @property
    def game(self) -> Any:
        with self._changing:
            return None if self.record is None else self.record.positions[self._step.value]

    def show(self, source: Results | GameRecord | int, step: int = 0) -> None:
        """Show results, a record, or the game of that number, after `step` actions.

        A game that you were playing is kept under "Your earlier games".
        """
        if isinstance(source, GameRecord):
            self._open(Match(source), step)
        elif isinstance(source, Results):
            self._watching.show_results(source, step)
            while self._watching.finding.running:
                self._watching.finding.wait()
        else:
            self._watching.show_game(source, step)

    def _saved(self) -> dict[str, Any]:
        # No lock: a watcher may ask while it holds another widget's.
        match = self._match
        none = {"record": None, "seat": None, "rival": self._seat.rival.value}
        return (match.document if match else none) | {
            "step": min(self._step.value, len(match.record)) if match else 0,
            "caption": self._caption,
            "next": self._seat.saved(),
            "earlier": self._shelf.saved(),
            "left": self._exploring.saved(),
            "advice": self._advice.switch.value,
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        seat, coming = self._seat, {"rival": saved.get("rival"), **saved.get("next", {})}
        match, seed = self._shelf.match_from(saved), checked_seed(coming.get("seed", seat.seed))
        hooks = hooks_of_record(match.record, self._source.setup) if match else self._home
        last, left = len(match.record) if match else 0, self._exploring.read(saved.get("left"))
        step = whole_number("The action on screen", saved.get("step", last), 0, last)
        self._shelf.restore(saved.get("earlier", []))
        self._caption, self._numbered, seat.seed = str(saved.get("caption", "")), None, seed
        with self._changing:
            self._hooks, self._exploring.left = hooks, left if match else None
            with self._following():
                self._advice.switch.value = bool(saved.get("advice"))
            self._set(match, step)
        if match:
            seat.sit(left.match if left else match, hooks)
        seat.restore(coming)
        seat.await_rivals()

    def _open(
        self,
        match: Match | None,
        step: int | None = None,
        caption: str = "",
        number: int | None = None,
        hooks: WidgetHooks | None = None,
    ) -> None:
        """Turn to another game, and shelve the one that people were playing."""
        if match:
            hooks = hooks or hooks_of_record(match.checked().record, self._source.setup)
            match = match if match.rival else replace(match, rival=hooks.rival)
        with self._changing:
            old = left.match if (left := self._exploring.end()) else self._match
            if old and (match is None or old.document != match.document):
                self._shelf.keep(old)
            self._hooks = hooks or self._home
            self._caption, self._numbered = caption, number
            if match:
                self._seat.sit(match, self._hooks)
            self._set(match, step)

    def _advance(self, before: Match, after: Match) -> None:
        """Go on with the game, unless another has been opened meanwhile. New notes on it stay."""
        with self._changing:
            now = self._match
            if now is None or now.record.positions is not before.record.positions:
                return
            if after is not before and now == before:
                comments = {n: c for n, c in now.record.comments.items() if n <= len(after.record)}
                if after.seat != before.seat:
                    self._seat.move_to(after.seat)
                self._set(after.noted(names=now.record.names, comments=comments))

    def _set(self, match: Match | None, step: int | None = None) -> None:
        last = len(match.record) if match else 0
        with self._changing:
            with self._following():
                self._match, self._step.max = match, last
                self._step.value = last if step is None else step
            self._scene.forget_clicks()
            self._changed()

    @contextlib.contextmanager
    def _following(self) -> Iterator[None]:
        """Set controls to follow the game, which is not a person's choice."""
        was_following, self._is_following = self._is_following, True
        try:
            yield
        finally:
            self._is_following = was_following

    def _chosen(self, action: Callable[[], object]) -> Callable[..., None]:
        """For a control, which also changes when it is set to follow the game."""

        def act(*_: object) -> None:
            with self._changing:
                if not self._is_following:
                    self._job.message.guard(action)()

        return act

    def _changed(self) -> None:
        self._refresh()
        self._tell()

    @property
    def _home(self) -> WidgetHooks:
        """The hooks of the set-up that a new game is played on."""
        return widget_hooks(self._source.setup)

    @property
    def _judged(self) -> ResolvedSetup:
        """The set-up by which the game on screen is judged, with any seats that have fallen."""
        setup, record = self._hooks.setup, self.record
        assert record is not None
        return setup if setup.seats == self._hooks.seats_in(record) else setup_at(record.start)

    @property
    def _scene(self) -> Scene:
        if (kind := self._hooks.scene) not in self._scenes:
            play = self._job.message.guard(self._seat.play)
            self._scenes[kind] = kind(play, self._refresh, self._skip)
        return self._scenes[kind]

    @property
    def _is_at_end(self) -> bool:
        return self._match is not None and self._step.value == len(self._match.record)

    @property
    def _is_exploring(self) -> bool:
        return self._exploring.left is not None

    @property
    def _is_secret(self) -> bool:
        """Whether people are playing a game whose secrets they must not see yet."""
        match = self._match
        if match is None or match.seat is None or match.is_over or self._is_exploring:
            return False
        return match.rival != PEOPLE_WITH_DICE and self._hooks.has_secrets(match.record)

    def _follow_source(self) -> None:
        self._seat.follow(self._home)
        if self._match is None:
            self._refresh()

    def _skip(self, way: int, whole_turn: bool = False) -> None:
        step = self._step.value + way
        if whole_turn and self.record:
            starts = story.turn_starts(self.record)
            while 0 < step < len(self.record) and step not in starts:
                step += way
        self._step.value = step

    def _refresh(self) -> None:
        with self._changing:
            match = self._match
            if match is None:
                self._hooks = self._home
            scene, told = self._scene, ""
            self._stage.children, self._seat.actions.children = [scene.picture], [scene.controls]
            parts.reveal(self._stepper, match is not None)
            self._watching.refresh()
            try:
                with blamed():
                    for part in (self._seat, self._exploring, self._notes):
                        part.refresh()
                    self._advice.refresh()
                    self._reviewing.refresh()
                    if match is None:
                        told = parts.faint(
                            f"Play this {self._hooks.noun} yourself, or simulate it and watch the "
                            "games."
                        )
                        scene.show_setup(self._hooks)
                    else:
                        told = story.standing(match, self._step.value, self._caption)
                        told += scene.show(self._moment(match))
            except InputError as error:
                told += note(error, "bad")
            self._story.value = told

    def _moment(self, match: Match) -> Moment:
        step, advice = self._step.value, self._reviewing.better or self._advice.best
        since, seat = story.story_start(match, step), self._seat.onlooker(match, step)
        return Moment(self._hooks, match, step, since, self._is_secret, seat, advice)

    def _still(self) -> str:
        return self._scene.still()


def watch(viewer: GameViewer, results: Results) -> None:
    """Show results without waiting for their highlights, and any fault on the viewer itself."""
    viewer._job.message.guard(viewer._watching.show_results)(results)


def _source_of(given: Any, edition: str | None) -> Source:
    if isinstance(given, Results):
        return Source(study_of(given).setup)
    if isinstance(given, GameRecord):
        return Source(hooks_of_record(given).setup)
    return source_of(given, edition)
