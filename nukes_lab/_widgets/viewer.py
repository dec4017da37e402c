"""Stepping through a game, and playing one."""

import functools
from collections.abc import Callable

import ipywidgets as w

from nukes_lab._analysis.highlights import highlights
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.files import PathLike
from nukes_lab._core.record import GameRecord
from nukes_lab._core.record_text import load_record, record_text
from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.narration import hostages_in_words, narrate
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.widgets.board import Board, Downloads
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._games.nukes.widgets.seat import Seat
from nukes_lab._simulation.results import Results, checked_results
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, note, row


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
        self.record: GameRecord | None = None
        self._results: Results | None = None
        self._watchers: list[Callable[[], object]] = []
        self._home = (
            source
            if isinstance(source, Results | GameRecord | Editor)
            else load_layout(source, edition=edition)
        )
        if isinstance(source, Editor) and edition is not None:
            source._switch(edition)
        self._job, self._story = parts.Job(), parts.styled(w.HTML(), "nl-story")
        guard = self._job.message.guard
        self._seat = Seat(self, checked_seed(seed))
        keys = {",": functools.partial(self._skip, -1), ".": functools.partial(self._skip, 1)}
        self._board = Board(guard(self._touch), keys)
        self._step = w.IntSlider(max=0, description="Action")
        self._step.observe(lambda _: self._refresh(), "value")
        self._number = w.BoundedIntText(description="Game", max=0, layout={"width": "130px"})
        self._number.observe(lambda change: guard(self.show)(change.new), "value")
        self._picks = dropdown("Go to", [], guard(self._go_to))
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
                parts.upload(
                    "Upload a game", guard(lambda name, content: self.show(load_record(content)))
                ),
            ),
            row(
                pasted,
                button(
                    "Open pasted game", guard(lambda: self.show(load_record(pasted.value.encode())))
                ),
            ),
        )
        side = [
            self._chooser,
            self._seat.starter,
            self._seat.controls,
            self._job.message,
            self._story,
        ]
        self.widget = parts.stack(
            parts.columns([self._board, self._stepper], side),
            w.Accordion([files], titles=["Save and load games"]),
            name="nl-viewer",
        )
        if isinstance(source, Editor):
            source._watchers.append(
                lambda: self._refresh() if self.record is None else self._seat.refresh()
            )
        if isinstance(source, Results | GameRecord):
            self.show(source)
        self._refresh()

    @property
    def game(self) -> Game | None:
        return None if self.record is None else self.record.positions[self._step.value]

    def show(self, source: Results | GameRecord | int, step: int = 0) -> None:
        """Show results, a record, or the game of that number, after `step` actions."""
        if isinstance(source, Results):
            self._results, picks = checked_results(source), highlights(source)
            self._number.max = len(source) - 1
            choices = [(row.what, (row.game, row.step)) for row in picks.itertuples()]
            self._picks.options = [("choose a game", None), *choices]
            source = 0
        if not isinstance(source, GameRecord):
            if self._results is None:
                raise InputError("Games have numbers only in results: show some first.")
            record = self._results.replay(source)
            self._number.value, source = source, record
        self._seat.leave()
        self._set(source, step)

    def _set(self, record: GameRecord, step: int) -> None:
        record.positions  # noqa: B018  An illegal record is refused before anything changes.
        self._step.value, self.record = 0, record
        self._step.max = len(record)
        self._step.value = step
        self._refresh()
        for watcher in self._watchers:
            watcher()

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
        if self._picks.value:
            self.show(*self._picks.value)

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
        parts.reveal(self._chooser, self._results)
        parts.reveal(self._stepper, self.record is not None)
        offered = self._seat.refresh()
        if self.record is None or self.game is None:
            layout, _ = self._setting()
            self._board.show(scene.board(layout.tiles, layout.homes), layout.tiles)
            self._story.value = parts.faint(
                "Play this board yourself, or simulate it and watch the games."
            )
            return
        game, positions, step = self.game, self.record.positions, self._step.value
        # The turn so far; a person also sees all that the rivals did since their own.
        start = step
        while start and (
            start == step
            or positions[start].mid_turn
            or self._seat.missed(positions[start - 1], game)
        ):
            start -= 1
        events = [narrate(positions[n], self.record[n]) for n in range(start, step)]
        self._board.show(
            editing.game_marks(game, events) + editing.offers(offered), game.tiles, marked=offered
        )
        self._story.value = _standing(game) + parts.bullets(
            " ".join(event.sentences) for event in events
        )

    def _still(self) -> str:
        return self._board.still()


def _standing(game: Game) -> str:
    def cells(seat: int) -> list[str]:
        tokens = sum(n for owner, n in game.units.values() if owner == seat)
        return [
            f"Seat {seat}",
            str(tokens),
            hostages_in_words(game, seat),
            str(game.isotopes[seat]),
        ]

    state = (
        note(f"{game.result}.".capitalize(), "good")
        if game.result
        else note(f"Seat {game.to_move} to move.")
    )
    return state + parts.table(
        ["", "Tokens", "Hostages held", f"{game.rules._weapon.capitalize()}s"],
        map(cells, range(game.seats)),
    )
