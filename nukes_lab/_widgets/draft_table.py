"""Drafting a board, turn by turn."""

import functools
from collections.abc import Callable

import ipywidgets as w

from nukes_lab._board import box
from nukes_lab._board.biomes import BIOMES
from nukes_lab._board.drafting import DRAFTERS, Draft
from nukes_lab._board.hexes import CENTRE, Region
from nukes_lab._board.layout import Layout
from nukes_lab._errors import checked_seed
from nukes_lab._plots import editing, scene
from nukes_lab._widgets import parts
from nukes_lab._widgets.board import Board
from nukes_lab._widgets.editor import Editor
from nukes_lab._widgets.parts import button, dropdown, note, row

_PERSON = "person"


class DraftTable(parts.Shown):
    """People or drafters lay tiles by the rulebook. The finished board goes to `editor`."""

    def __init__(self, editor: Editor | None = None, *, seats: int = 2, seed: int = 0) -> None:
        self._editor, self._seed, self._biome = editor, checked_seed(seed), ""
        self._steps = [Draft.new(seats, seed=seed)]
        self._watchers: list[Callable[[], object]] = []
        self._message, self._status = parts.Message(), parts.styled(w.HTML(), "nl-status")
        pick = {biome: functools.partial(self._pick, biome) for biome in BIOMES}
        self._board = Board(
            self._message.guard(self._touch),
            {str(n): pick[b] for n, b in enumerate(BIOMES, start=1)},
        )
        self._hand = {b: parts.styled(button(b, pick[b]), "nl-biome", f"nl-{b}") for b in BIOMES}
        self._seats = dropdown("Seats", [2, 3], value=seats)
        self._who = [
            dropdown(
                f"Seat {seat}",
                [_PERSON, *DRAFTERS],
                self._go_on,
                value="self-interested" if seat else _PERSON,
            )
            for seat in range(3)
        ]
        self._back = button("Take back", self._take_back)
        self._finish = button(
            "Finish for me",
            lambda: self._lay(self.draft.finish("self-interested", seed=self._seed)),
        )
        side = [
            row(self._seats, button("New draft", self._restart)),
            row(*self._who),
            self._status,
            row(*self._hand.values()),
            row(self._back, self._finish),
            self._message,
        ]
        self.widget = parts.stack(parts.columns([self._board], side), name="nl-draft")
        self._go_on()

    @property
    def draft(self) -> Draft:
        return self._steps[-1]

    @property
    def layout(self) -> Layout:
        """The board as far as it has been laid."""
        return self.draft.layout

    def _restart(self) -> None:
        self._seed = (self._seed + 1) % 2**64
        self._steps = [Draft.new(self._seats.value, seed=self._seed)]
        self._go_on()

    def _pick(self, biome: str) -> None:
        self._biome = biome
        self._refresh()

    def _touch(self, region: Region, stroke: str) -> None:
        self._lay(self.draft.lay(self._biome, region))

    def _take_back(self) -> None:
        self._steps.pop()
        self._go_on()

    def _lay(self, draft: Draft) -> None:
        self._steps.append(draft)
        self._go_on(fresh=True)

    def _go_on(self, fresh: bool = False) -> None:
        while (
            not self.draft.finished and (drafter := self._who[self.draft.to_move].value) != _PERSON
        ):
            self._steps[-1], fresh = (
                self.draft.lay(*self.draft.suggest(drafter, seed=self._seed)),
                True,
            )
        if fresh and self.draft.finished and self._editor:
            self._editor.layout = self.layout
        self._refresh()

    def _refresh(self) -> None:
        draft, seats = self.draft, range(len(self.draft.homes))
        biomes, places = draft.legal_biomes(), draft.legal_places()
        self._biome = self._biome if self._biome in biomes else next(iter(biomes), "field")
        marks = editing.empty_places(box.BOARD) + scene.board(draft.tiles, draft.homes)
        self._board.show(
            marks + editing.offers(places),
            dict.fromkeys(box.BOARD, "") | draft.tiles,
            marked=places,
        )
        centre = places == [CENTRE]
        for biome, one in self._hand.items():
            one.description = (
                biome if centre else f"{biome} \u00d7{draft.hand(draft.to_move).get(biome, 0)}"
            )
            parts.reveal(one, biome in biomes)
        parts.choose(self._hand, self._biome)
        parts.reveal(self._who[2], len(seats) > 2)
        self._back.disabled, self._finish.disabled = len(self._steps) == 1, draft.finished
        task = "picks the centre" if centre else "lays a tile"
        turn = note(f"Seat {draft.to_move} {task}: choose it below, and click an outlined place.")
        done = note(
            "The draft is finished" + ", and its board is in the editor" * bool(self._editor) + ".",
            "good",
        )
        hands = ([f"Seat {s}", *(str(draft.hand(s).get(b, 0)) for b in BIOMES[:-1])] for s in seats)
        self._status.value = parts.table(["Left to lay", *BIOMES[:-1]], hands) + (
            done if draft.finished else turn
        )
        for watcher in self._watchers:
            watcher()

    def _still(self) -> str:
        return self._board.still()
