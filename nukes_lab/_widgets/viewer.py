"""Stepping through a game, and playing one."""

import functools
import threading
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.highlights import highlights
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.record import GameRecord
from nukes_lab._core.record_text import load_record, record_text
from nukes_lab._core.wording import counted
from nukes_lab._design.match import Match, match_from
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import hostages_in_words, narrate
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import weapon_of
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.widgets.board import Board, Downloads
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._games.nukes.widgets.seat import Seat
from nukes_lab._games.nukes.widgets.shelf import Shelf
from nukes_lab._simulation.results import Results, checked_results
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, note, row

_CHOOSE = "choose a game"
_MOODS = {"won": "good", "lost": "bad"}


class GameViewer(parts.Shown):
    """Watch the games of results or a record, or play a seat on a layout or an editor's board.

    `record` is the game on screen, and `game` the position. `seed` is for the rivals' play.
    """

    def __init__(
        self,
        source: Results | GameRecord | Editor | Layout | PathLike = "half-turn",
        *,
        seed: int = 0,
        edition: str | None = None,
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
        self._home = (
            source
            if isinstance(source, Results | GameRecord | Editor)
            else load_layout(source, edition=edition)
        )
        if isinstance(source, Editor) and edition is not None:
            source._switch(edition)
        self._job, self._story = parts.Job(self._refresh), parts.styled(w.HTML(), "nl-story")
        self._finding, guard = parts.Job(self._find_highlights), self._job.message.guard
        self._shelf = Shelf("Your earlier games", self._go_back, self._job.message)
        self._seat = Seat(self, checked_seed(seed))
        keys = {",": functools.partial(self._skip, -1), ".": functools.partial(self._skip, 1)}
        self._board = Board(guard(self._touch), keys)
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
            parts.columns([self._board, self._stepper, self._seat.continuer], side),
            w.Accordion([files], titles=["Save and load games"]),
            name="nl-viewer",
        )
        if isinstance(source, Editor):
            source._watchers.append(self._follow_board)
        self._follow_board()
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
    def game(self) -> Game | None:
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

    def _watch(self, results: Results) -> None:
        self._job.message.guard(self._show_results)(results, 0)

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
                self._finding.start(find)

    def _read(self, content: bytes) -> None:
        record = load_record(content)
        # An unfinished game opens where it can be played on.
        self.show(record, 0 if record.result else len(record))

    def _saved(self) -> dict[str, Any]:
        # No lock: a watcher may ask while it holds another widget's.
        match, seat = self._match, self._seat
        none = {"record": None, "seat": None, "rival": seat.rival.value or Match.rival}
        return (match.document if match else none) | {
            "step": min(self._step.value, len(match.record)) if match else 0,
            "caption": self._caption,
            "next": {"seat": seat._place.value, "rival": seat.rival.value, "seed": seat.seed},
            "earlier": self._shelf.saved(),
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        seat, coming = self._seat, {"rival": saved.get("rival"), **saved.get("next", {})}
        match, seed = match_from(saved, seat.seed), checked_seed(coming.get("seed", seat.seed))
        last = len(match.record) if match else 0
        step = whole_number("The action on screen", saved.get("step", last), 0, last)
        self._shelf.restore(saved.get("earlier", []))
        self._caption, self._numbered, seat.seed = str(saved.get("caption", "")), None, seed
        self._set(match, step)
        if match:
            seat.sit(match)
        for choice, value in ((seat._place, coming.get("seat")), (seat.rival, coming["rival"])):
            if value in choice.options:
                choice.value = value
        seat.await_rivals()

    def _go_back(self, work: Mapping[str, Any]) -> None:
        self._open(match_from(work, self._seat.seed))
        self._seat.await_rivals()

    def _open(
        self,
        match: Match | None,
        step: int | None = None,
        caption: str = "",
        number: int | None = None,
    ) -> None:
        """Turn to another game, and shelve the one that a person was playing."""
        if match:
            match.record.positions  # noqa: B018  An illegal record is refused before any change.
        with self._changing:
            old = self._match
            if old and old != match and old.own_steps():
                turns = counted(len(old.record.turns()), "turn")
                label = f"seat {old.seat} against {old.rival}, {old.outcome} after {turns}"
                self._shelf.put(label, old.document, minor=old.record.result is not None)
            self._caption, self._numbered = caption, number
            if match:
                self._seat.sit(match)
            self._set(match, step)

    def _advance(self, before: Match, after: Match) -> None:
        """Go on with the game, unless another has been opened meanwhile."""
        with self._changing:
            if self._match is before:
                self._set(after)

    def _set(self, match: Match | None, step: int | None = None) -> None:
        last = len(match.record) if match else 0
        with self._changing:
            self._match, self._syncing = match, True
            self._step.max = last
            self._step.value = last if step is None else step
            self._syncing = False
            self._seat.forget_clicks()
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

    def _tell(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _follow_board(self) -> None:
        self._seat.follow_board()
        if self._match is None:
            self._refresh()

    def _setting(self) -> tuple[Layout, Rules | None]:
        """The board and the rules that a new game is played on."""
        home = self._home
        if isinstance(home, GameRecord):
            tiles = {region: tile for region, tile in home.start.tiles.items() if tile != BIOHAZARD}
            homes = [region for region in home.start.homes if region and region in tiles]
            return Layout(tiles, homes, edition=home.start.edition), home.start.rules
        if isinstance(home, Results):
            return home.layout, home.rules
        return home.layout if isinstance(home, Editor) else home, None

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
        while (
            whole_turn
            and self.record
            and 0 < step < len(self.record)
            and self.record.positions[step].mid_turn
        ):
            step += way
        self._step.value = step

    def _touch(self, region: Region, stroke: str) -> None:
        self._seat.touch(region)

    def _download(self, _: str) -> tuple[str, bytes]:
        if self.record is None:
            raise InputError("There is no game yet: play one, or watch a simulated one.")
        return "nukes-game.txt", record_text(self.record).encode()

    def _refresh(self) -> None:
        with self._changing:
            self._show_choice()
            self._draw()

    def _draw(self) -> None:
        parts.reveal(self._stepper, self.record is not None)
        offered = self._seat.refresh()
        if self._match is None or self.game is None:
            layout, _ = self._setting()
            self._board.show(scene.board(layout.tiles, layout.homes), layout.tiles)
            self._story.value = parts.faint(
                "Play this board yourself, or simulate it and watch the games."
            )
            return
        game, positions, step = self.game, self._match.record.positions, self._step.value
        # The turn so far; a person also sees all that the rivals did since their own.
        start = step
        while start and (
            start == step
            or positions[start].mid_turn
            or self._seat.missed(positions[start - 1], game)
        ):
            start -= 1
        events = [narrate(positions[n], self._match.record[n]) for n in range(start, step)]
        self._board.show(
            editing.game_marks(game, events) + editing.offers(offered), game.tiles, marked=offered
        )
        self._story.value = _standing(game, self._match, self._caption) + parts.bullets(
            " ".join(event.sentences) for event in events
        )

    def _still(self) -> str:
        return self._board.still()


def _caption(results: Results, number: int) -> str:
    return f"Simulated game {number}: {results.players}."


def _standing(game: Game, match: Match, caption: str) -> str:
    def cells(seat: int) -> list[str]:
        tokens = sum(n for owner, n in game.units.values() if owner == seat)
        return [
            f"Seat {seat}" + " (you)" * (seat == match.seat),
            str(tokens),
            hostages_in_words(game, seat),
            str(game.isotopes[seat]),
        ]

    if match.seat is not None:
        caption = f"You play seat {match.seat} against {match.rival}."
    state = parts.faint(caption) if caption else ""
    if game.result is None:
        state += note(f"Seat {game.to_move} to move.")
    elif match.seat is None or match.outcome not in _MOODS:
        state += note(f"{game.result}.".capitalize())
    else:
        state += note(f"You {match.outcome}: {game.result}.", _MOODS[match.outcome])
    return state + parts.table(
        ["", "Tokens", "Hostages held", f"{weapon_of(game.rules).capitalize()}s"],
        map(cells, range(game.seats)),
    )
