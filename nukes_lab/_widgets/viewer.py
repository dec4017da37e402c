"""Stepping through a game, and playing one."""

import functools
import itertools
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.highlights import highlights
from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.files import file_name
from nukes_lab._core.game import CHANCE
from nukes_lab._core.record import GameRecord, begins_turn
from nukes_lab._core.record_text import record_text
from nukes_lab._core.wording import counted
from nukes_lab._design.match import Match
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.results import Results, checked_results, study_of
from nukes_lab._widgets import parts, sides
from nukes_lab._widgets.downloads import Downloads
from nukes_lab._widgets.hooks import WidgetHooks, hooks_of_record, widget_hooks
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.scene import Moment, Scene
from nukes_lab._widgets.seat import Seat
from nukes_lab._widgets.shelf import Shelf
from nukes_lab._widgets.source import Source, source_of
from nukes_lab._widgets.style import Style

_CHOOSE = "choose a game"
_MOODS = {"won": "good", "lost": "bad"}


class GameViewer(parts.Shown, Kept):
    """Watch the games of results or a record, or play a seat of any set-up or an editor's board.

    `record` is the game on screen, and `game` the position, both with any secrets that the screen
    hides. `seed` is for chance and the rivals' play.
    """

    def __init__(
        self, source: Any = "half-turn", *, seed: int = 0, edition: str | None = None
    ) -> None:
        self._match: Match | None = None
        self._results: Results | None = None
        # The number in the results of the game on screen, and what a watched game is called.
        self._numbered: int | None = None
        self._caption = ""
        self._highlights: dict[str, tuple[int, int]] = {}
        self._searched = False
        # The rival's thread, the one that finds highlights and the person all change the page.
        self._changing, self._syncing = threading.RLock(), False
        self._watchers: list[Callable[[], object]] = []
        self._source = _source_of(source, edition)
        # Those of the game on screen, which need not be of the source's set-up.
        self._hooks = self._home
        self._scenes: dict[type[Scene], Scene] = {}
        # The records on the shelf, by their text, from which a rolled action comes back as text.
        self._shelved: dict[str, GameRecord] = {}
        self._job, self._story = parts.Job(self._refresh), parts.styled(w.HTML(), "nl-story")
        self._finding, guard = parts.Job(self._find_highlights), self._job.message.guard
        self._shelf = Shelf("Your earlier games", self._go_back, self._job.message)
        self._seat = Seat(self, checked_seed(seed))
        self._stage = parts.stack()
        self._step = w.IntSlider(max=0, description="Action")
        self._step.observe(self._chosen(self._changed), "value")
        self._number = w.BoundedIntText(description="Game", max=0, layout={"width": "130px"})
        self._number.observe(self._chosen(lambda: self.show(self._number.value)), "value")
        self._picks = dropdown("Go to", [_CHOOSE], self._chosen(self._go_to))
        self._chooser = row(self._number, self._picks)
        steps = {
            "\u00ab Turn": (-1, True),
            "\u2039 Back": (-1, False),
            "Next \u203a": (1, False),
            "Turn \u00bb": (1, True),
        }
        self._stepper = parts.stack(
            row(
                *(button(text, functools.partial(self._skip, *how)) for text, how in steps.items())
            ),
            row(self._step),
        )
        pasted = w.Textarea(placeholder="Paste a game record", rows=2, layout={"width": "60%"})
        files = parts.stack(
            row(
                Downloads({"Download this game": "As text"}, guard(self._download)),
                parts.upload("Upload a game", guard(lambda name, content: self._read(content))),
            ),
            row(
                pasted,
                button("Open pasted game", guard(lambda: self._read(pasted.value.encode()))),
            ),
        )
        side = [
            self._chooser,
            self._finding.message,
            self._seat.starter,
            self._shelf.widget,
            self._seat.controls,
            self._job.message,
            self._story,
        ]
        self.widget = parts.stack(
            parts.columns([self._stage, self._stepper, self._seat.continuer], side),
            w.Accordion([files], titles=["Save and load games"]),
            Style(),
            name="nl-viewer",
        )
        self._source.follow(self._follow_source)
        self._follow_source()
        for choice in (self._seat._place, self._seat.rival):
            choice.observe(lambda _: self._tell(), "value")
        if isinstance(source, Results | GameRecord):
            self.show(source)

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
            return
        if isinstance(source, Results):
            self._show_results(source, step)
            while self._finding.running:
                self._finding.wait()
            return
        if self._results is None:
            raise InputError("Games have numbers only in results: show some first.")
        match = Match(self._results.replay(source))
        self._open(match, step, _caption(self._results, source), source)

    def _show_results(self, results: Results, step: int) -> None:
        """Show the first game at once, while a thread finds those worth watching."""
        match = Match(checked_results(results).replay(0))
        with self._changing:
            if results is not self._results:
                self._results, self._highlights, self._searched = results, {}, False
            self._open(match, step, _caption(results, 0), 0)
        self._find_highlights()

    def _find_highlights(self) -> None:
        def find() -> None:
            self._finding.message.value = parts.faint("Finding the games worth watching...")
            found = {r.what: (int(r.game), int(r.step)) for r in highlights(results).itertuples()}
            with self._changing:
                if results is self._results:
                    self._highlights = found
                    self._show_choice()

        with self._changing:
            if self._results is not None and not self._searched and not self._finding.running:
                results, self._searched = self._results, True
                self._finding.start(find, "")

    def _read(self, content: bytes) -> None:
        record = self._home.read(content)
        # An unfinished game opens where it can be played on.
        self.show(record, 0 if record.result else len(record))

    def _saved(self) -> dict[str, Any]:
        # No lock: a watcher may ask while it holds another widget's.
        match, seat = self._match, self._seat
        none = {"record": None, "seat": None, "rival": seat.rival.value}
        return (match.document if match else none) | {
            "step": min(self._step.value, len(match.record)) if match else 0,
            "caption": self._caption,
            "next": {"seat": seat._place.value, "rival": seat.rival.value, "seed": seat.seed},
            "earlier": self._shelf.saved(),
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        seat, coming = self._seat, {"rival": saved.get("rival"), **saved.get("next", {})}
        match, seed = self._match_from(saved), checked_seed(coming.get("seed", seat.seed))
        hooks = hooks_of_record(match.record, self._source.setup) if match else self._home
        last = len(match.record) if match else 0
        step = whole_number("The action on screen", saved.get("step", last), 0, last)
        self._shelf.restore(saved.get("earlier", []))
        self._caption, self._numbered, seat.seed = str(saved.get("caption", "")), None, seed
        with self._changing:
            self._hooks = hooks
            self._set(match, step)
        if match:
            seat.sit(match, hooks)
        for choice, value in ((seat._place, coming.get("seat")), (seat.rival, coming["rival"])):
            if value in choice.options:
                choice.value = value
        seat.await_rivals()

    def _match_from(self, document: Mapping[str, Any]) -> Match | None:
        """Read `Match.document`. That of autosaves 1 and 2 has no seed."""
        text, seat, home = document.get("record"), document.get("seat"), self._home
        if text is not None and not isinstance(text, str):
            raise InputError("The saved game is not a game record.")
        record = self._shelved.get(text or "")
        if record is None and text is not None:
            record = home.read(text.encode())
        hooks = home if record is None else hooks_of_record(record, home.setup)
        rival = one_of("policy", document.get("rival", hooks.rival), hooks.known_rivals())
        if record is None:
            return None
        return Match(
            record,
            None if seat is None else whole_number("The seat", seat, 0, hooks.seats_in(record) - 1),
            rival if rival in hooks.players() else hooks.rival,
            checked_seed(document.get("seed", self._seat.seed)),
        )

    def _go_back(self, work: Mapping[str, Any]) -> None:
        self._open(self._match_from(work))
        self._seat.await_rivals()

    def _open(
        self,
        match: Match | None,
        step: int | None = None,
        caption: str = "",
        number: int | None = None,
        hooks: WidgetHooks | None = None,
    ) -> None:
        """Turn to another game, and shelve the one that a person was playing."""
        if match:
            hooks = hooks or hooks_of_record(match.checked().record, self._source.setup)
            match = match if match.rival else replace(match, rival=hooks.rival)
        with self._changing:
            old = self._match
            if old and old != match and sides.own_steps(self._hooks, old):
                turns = counted(len(old.record.turns()), "turn")
                label = f"seat {old.seat} against {old.rival}, {old.outcome} after {turns}"
                self._shelf.put(label, old.document, minor=old.record.result is not None)
                known = self._shelved | {old.document["record"]: old.record}
                texts = [entry["work"].get("record") for entry in self._shelf.saved()]
                self._shelved = {text: known[text] for text in known if text in texts}
            self._hooks = hooks or self._home
            self._caption, self._numbered = caption, number
            if match:
                self._seat.sit(match, self._hooks)
            self._set(match, step)

    def _advance(self, before: Match, after: Match) -> None:
        """Go on with the game, unless another has been opened meanwhile."""
        with self._changing:
            if self._match is before:
                if after.seat != before.seat:
                    self._seat.move_to(after.seat)
                self._set(after)

    def _set(self, match: Match | None, step: int | None = None) -> None:
        last = len(match.record) if match else 0
        with self._changing:
            self._match, self._syncing = match, True
            self._step.max = last
            self._step.value = last if step is None else step
            self._syncing = False
            self._scene.forget_clicks()
            self._changed()

    def _chosen(self, action: Callable[[], object]) -> Callable[..., None]:
        """For a control, which also changes when it is set to follow the game."""

        def act(*_: object) -> None:
            with self._changing:
                if not self._syncing:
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
    def _scene(self) -> Scene:
        if (kind := self._hooks.scene) not in self._scenes:
            play = self._job.message.guard(self._seat.play)
            self._scenes[kind] = kind(play, self._refresh, self._skip)
        return self._scenes[kind]

    @property
    def _is_at_end(self) -> bool:
        return self._match is not None and self._step.value == len(self._match.record)

    @property
    def _is_secret(self) -> bool:
        """Whether a person is playing a game whose secrets they must not see yet."""
        match = self._match
        if match is None or match.seat is None or match.record.result is not None:
            return False
        return self._hooks.has_secrets(match.record)

    def _follow_source(self) -> None:
        self._seat.follow(self._home)
        if self._match is None:
            self._refresh()

    def _go_to(self) -> None:
        if self._picks.value in self._highlights:
            self.show(*self._highlights[self._picks.value])

    def _show_choice(self) -> None:
        """The number and the highlight name the game on screen, or nothing."""
        parts.reveal(self._chooser, self._results)
        parts.reveal(self._number, self._numbered is not None)
        self._syncing, picked = True, self._picks.value
        if self._results is not None and self._numbered is not None:
            self._number.max = len(self._results) - 1
            self._number.value = self._numbered
        holds = self._highlights.get(picked) == (self._numbered, self._step.value)
        parts.offer(self._picks, [_CHOOSE, *self._highlights], picked if holds else _CHOOSE)
        self._syncing = False

    def _skip(self, way: int, whole_turn: bool = False) -> None:
        step = self._step.value + way
        if whole_turn and self.record:
            starts = _turn_starts(self.record)
            while 0 < step < len(self.record) and step not in starts:
                step += way
        self._step.value = step

    def _download(self, _: str) -> tuple[str, bytes]:
        if self.record is None:
            raise InputError("There is no game yet: play one, or watch a simulated one.")
        if self._is_secret:
            raise InputError("The record shows the secrets, so download it when the game is over.")
        return f"{file_name(self._hooks.file_stem)}-game.txt", record_text(self.record).encode()

    def _refresh(self) -> None:
        with self._changing:
            self._show_choice()
            self._draw()

    def _draw(self) -> None:
        match, step = self._match, self._step.value
        if match is None:
            self._hooks = self._home
        scene, story = self._scene, ""
        self._stage.children, self._seat.actions.children = [scene.picture], [scene.controls]
        parts.reveal(self._stepper, match is not None)
        try:
            with blamed():
                self._seat.refresh()
                if match is None:
                    noun = self._hooks.noun
                    story = parts.faint(
                        f"Play this {noun} yourself, or simulate it and watch the games."
                    )
                    scene.show_setup(self._hooks)
                else:
                    hooks = self._hooks
                    story = _standing(hooks, match, step, self._caption)
                    since, seat = (
                        _story_start(hooks, match, step),
                        sides.seat_at(hooks, match, step),
                    )
                    story += scene.show(Moment(hooks, match, step, since, self._is_secret, seat))
        except InputError as error:
            story += note(error, "bad")
        self._story.value = story

    def _still(self) -> str:
        return self._scene.still()


def watch(viewer: GameViewer, results: Results) -> None:
    """Show results without waiting for their highlights, and any fault on the viewer itself."""
    viewer._job.message.guard(viewer._show_results)(results, 0)


def _source_of(given: Any, edition: str | None) -> Source:
    if isinstance(given, Results):
        return Source(study_of(given).setup)
    if isinstance(given, GameRecord):
        return Source(hooks_of_record(given).setup)
    return source_of(given, edition)


def _caption(results: Results, number: int) -> str:
    return f"Simulated game {number}: {results.players}."


def _turn_starts(record: GameRecord) -> set[int]:
    """Give the steps at which a turn begins."""
    turns = record.turns()
    starts = {0, *itertools.accumulate(len(actions) for _, actions in turns[:-1])}
    return starts | {len(record)} if turns and begins_turn(record.final, turns[-1][0]) else starts


def _story_start(hooks: WidgetHooks, match: Match, step: int) -> int:
    """Go back over the turn so far. A person also sees all that was done since their own."""
    starts = _turn_starts(match.record)
    start = max((n for n in starts if n < step), default=0)
    if step in starts and match.record.positions[step].to_move == sides.seat_at(hooks, match, step):
        since_own = max((n + 1 for n in sides.own_steps(hooks, match) if n < step), default=0)
        return min(start, since_own)
    return start


def _standing(hooks: WidgetHooks, match: Match, step: int, caption: str) -> str:
    game, seat = match.record.positions[step], sides.seat_at(hooks, match, step)
    have_changed = sum(n < step for n in sides.exchanges(hooks, match)) % 2
    if seat is not None:
        caption = f"You play seat {seat} against {match.rival}."
        caption += f" You began in seat {1 - seat}, and the two of you changed." * have_changed
    elif have_changed:
        caption = f"{caption} The players have changed seats.".strip()
    state = parts.faint(caption) if caption else ""
    if game.result is None:
        mover = "Chance" if game.to_move == CHANCE else f"Seat {game.to_move}"
        return state + note(f"{mover} to move.")
    result = str(game.result)
    if seat is not None and match.outcome in _MOODS:
        return state + note(f"You {match.outcome}: {result}.", _MOODS[match.outcome])
    if have_changed and game.result.winner is not None:
        result += f". The winner is the player who began in seat {1 - game.result.winner}"
    return state + note(f"{result[0].upper()}{result[1:]}.")
