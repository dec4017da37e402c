"""Drafting a board, turn by turn."""

import functools
from collections.abc import Callable

import ipywidgets as w

from nukes_lab._core.errors import checked_seed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, TILE_KINDS
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.drafting import DRAFTERS, Draft
from nukes_lab._games.nukes.board.hexes import CENTRE, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import RIVER, cut_from
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._games.nukes.widgets.board import Board
from nukes_lab._games.nukes.widgets.editor import Editor
from nukes_lab._games.nukes.widgets.side_picker import SidePicker
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, note, row

_PERSON = "person"


class DraftTable(parts.Shown):
    """People or drafters lay tiles by the rulebook. The finished board goes to `editor`."""

    def __init__(
        self,
        editor: Editor | None = None,
        *,
        seats: int = 2,
        seed: int = 0,
        edition: str | None = None,
        rings: int | None = None,
    ) -> None:
        self._editor, self._seed, self._biome = editor, checked_seed(seed), ""
        edition = edition or (editor.layout.edition if editor else None)
        self._steps = [Draft.new(seats, seed=seed, edition=edition, rings=rings)]
        self._watchers: list[Callable[[], object]] = []
        self._message, self._status = parts.Message(), parts.styled(w.HTML(), "nl-status")
        pick = {biome: functools.partial(self._pick, biome) for biome in TILE_KINDS}
        self._board = Board(
            self._message.guard(self._touch),
            {str(n): pick[b] for n, b in enumerate(TILE_KINDS, start=1)},
        )
        self._hand = {
            b: parts.styled(button(b, pick[b]), "nl-biome", f"nl-{b}") for b in TILE_KINDS
        }
        self._sides = SidePicker(self._refresh)
        self._seats, self._rings = (
            dropdown("Seats", [seats], self._suit_rings),
            dropdown("Rings", [0]),
        )
        self._edition = dropdown("Edition", EDITIONS, self._suit_edition)
        self._show_size()
        self._who = [
            dropdown(
                f"Seat {seat}",
                [_PERSON, *DRAFTERS],
                self._go_on,
                value="self-interested" if seat else _PERSON,
            )
            for seat in range(MOST_SEATS)
        ]
        self._back = button("Take back", self._take_back)
        self._finish = button(
            "Finish for me",
            lambda: self._lay(self.draft.finish("self-interested", seed=self._seed)),
        )
        side = [
            row(self._edition, self._seats, self._rings, button("New draft", self._restart)),
            row(*self._who),
            self._status,
            row(*self._hand.values()),
            self._sides.widget,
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

    def _suit_edition(self) -> None:
        parts.offer(self._seats, board_rules_of(self._edition.value).seats)
        self._suit_rings()

    def _suit_rings(self) -> None:
        board_rules = board_rules_of(self._edition.value)
        parts.offer(self._rings, board_rules.rings, board_rules.usual_rings(self._seats.value or 2))
        parts.reveal(self._rings, len(board_rules.rings) > 1)

    def _show_size(self) -> None:
        self._edition.value = self.draft.edition
        self._suit_edition()
        self._seats.value = len(self.draft.homes)
        self._rings.value = self.draft.rings

    def _resume(self, draft: Draft) -> None:
        self._steps = [draft]
        self._show_size()
        self._refresh()

    def _restart(self) -> None:
        self._seed = (self._seed + 1) % 2**64
        self._steps = [
            Draft.new(
                self._seats.value,
                seed=self._seed,
                edition=self._edition.value,
                rings=self._rings.value,
            )
        ]
        self._go_on()

    def _pick(self, biome: str) -> None:
        self._biome = biome
        self._refresh()

    def _touch(self, region: Region, stroke: str) -> None:
        self._lay(self.draft.lay(self._sides.tile if self._biome == RIVER else self._biome, region))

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
        biomes, board = draft.legal_biomes(), hexes.disc(draft.rings)
        biomes += [RIVER] * ("water" in biomes and board_rules_of(draft.edition).has_rivers)
        self._biome = self._biome if self._biome in biomes else next(iter(biomes), "field")
        places = draft.legal_places(self._biome)
        parts.reveal(self._sides.widget, self._biome == RIVER)
        marks = editing.empty_places(board) + scene.board(draft.tiles, draft.homes)
        self._board.show(
            marks + editing.offers(places),
            dict.fromkeys(board, "") | draft.tiles,
            marked=places,
        )
        centre = places == [CENTRE]
        for biome, one in self._hand.items():
            one.description = (
                biome
                if centre
                else f"{biome} \u00d7{draft.hand(draft.to_move).get(cut_from(biome), 0)}"
            )
            parts.reveal(one, biome in biomes)
        parts.choose(self._hand, self._biome)
        for seat, who in enumerate(self._who):
            parts.reveal(who, seat in seats)
        self._back.disabled, self._finish.disabled = len(self._steps) == 1, draft.finished
        task = "picks the centre" if centre else "lays a tile"
        turn = note(f"Seat {draft.to_move} {task}: choose it below, and click an outlined place.")
        done = note(
            "The draft is finished" + ", and its board is in the editor" * bool(self._editor) + ".",
            "good",
        )
        held = [b for b in BIOMES if draft._allotment.hand[b] > (b == "city")]
        hands = ([f"Seat {s}", *(str(draft.hand(s).get(b, 0)) for b in held)] for s in seats)
        self._status.value = parts.table(["Left to lay", *held], hands) + (
            done if draft.finished else turn
        )
        for watcher in self._watchers:
            watcher()

    def _still(self) -> str:
        return self._board.still()
