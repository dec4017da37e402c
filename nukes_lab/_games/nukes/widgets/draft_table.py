"""Drafting a board, turn by turn."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import checked_seed, one_of, whole_number
from nukes_lab._games.nukes.board import draft_json, hexes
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
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.shelf import Shelf

_PERSON = "person"
_DRAFTERS = (_PERSON, *DRAFTERS)
_USUAL = (_PERSON, *["self-interested"] * (MOST_SEATS - 1))


class DraftTable(parts.Shown, Kept):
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
        self._syncing = False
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
            dropdown(f"Seat {seat}", _DRAFTERS, self._reseat, value=who)
            for seat, who in enumerate(_USUAL)
        ]
        self._shelf = Shelf("Earlier drafts", self._go_back, self._message)
        self._send = button("Put it in the editor", self._message.guard(self._hand_over))
        self._back = button("Take back", self._take_back)
        self._finish = button(
            "Finish for me",
            lambda: self._lay(self.draft.finish("self-interested", seed=self.draft._seed)),
        )
        self._new = button("New draft", self._message.guard(self._restart))
        side = [
            row(self._edition, self._seats, self._rings, self._new),
            row(*self._who),
            self._status,
            row(*self._hand.values()),
            self._sides.widget,
            row(self._back, self._finish, self._send),
            self._message,
            self._shelf.widget,
        ]
        self.widget = parts.stack(parts.columns([self._board], side), name="nl-draft")
        if editor:
            editor._watchers.append(self._describe)
        self._begin(self.draft)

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

    def _saved(self) -> dict[str, Any]:
        return self._work() | {"seed": self._seed, "earlier": self._shelf.saved()}

    def _restore(self, saved: Mapping[str, Any]) -> None:
        steps, who = self._read(saved) if "draft" in saved else (self._steps, list(_USUAL))
        self._seed = checked_seed(saved.get("seed", steps[-1]._seed))
        self._shelf.restore(saved.get("earlier", []))
        self._sit(steps, who)

    def _work(self) -> dict[str, Any]:
        return {
            "draft": draft_json.to_document(self.draft),
            "who": [who.value for who in self._who],
            # Where Take back stops, counted in tiles from the last.
            "back": [len(self.draft.tiles) - len(step.tiles) for step in self._steps[:-1]],
        }

    @staticmethod
    def _read(work: Mapping[str, Any]) -> tuple[list[Draft], list[str]]:
        *earlier, draft = draft_json.history(work["draft"])
        back = {whole_number("A step back", n, 1, len(earlier)) for n in work.get("back", [])}
        who = [one_of("drafter", name, _DRAFTERS) for name in work.get("who", [])]
        steps = [*(earlier[-n] for n in sorted(back, reverse=True)), draft]
        return steps, [*who, *_USUAL[len(who) :]]

    def _sit(self, steps: list[Draft], who: list[str]) -> None:
        """Show a draft as it was left: whoever is to lay a tile there is a person."""
        self._steps, self._syncing = steps, True
        for choice, name in zip(self._who, who, strict=False):
            choice.value = name
        if not self.draft.finished:
            self._who[self.draft.to_move].value = _PERSON
        self._syncing = False
        self._show_size()
        self._refresh()

    def _set_aside(self) -> bool:
        """Shelve the draft if a person has had a hand in it, and say whether they have."""
        draft, seats = self.draft, range(len(self.draft.homes))
        drafts = draft_json.history(draft_json.to_document(draft))
        people = {seat for seat in seats if self._who[seat].value == _PERSON}
        begun = len(self._steps) > 1 or any(step.to_move in people for step in drafts[:-1])
        if begun or draft.finished:
            size = f"{len(draft.tiles)} of {len(hexes.disc(draft.rings))} tiles"
            label = f"{draft.edition}, {len(seats)} seats, {size}"
            self._shelf.put(label, self._work(), minor=not begun)
        return begun or draft.finished

    def _go_back(self, work: Mapping[str, Any]) -> None:
        steps, who = self._read(work)
        self._set_aside()
        self._sit(steps, who)

    def _restart(self) -> None:
        seed = (self._seed + 1) % 2**64
        draft = Draft.new(
            self._seats.value, seed=seed, edition=self._edition.value, rings=self._rings.value
        )
        if self._set_aside():
            self._message.value = note("The last draft is kept under Earlier drafts.")
        self._seed = seed
        self._begin(draft)

    def _begin(self, draft: Draft) -> None:
        self._steps = []
        self._lay(draft)

    def _pick(self, biome: str) -> None:
        self._biome = biome
        self._refresh()

    def _touch(self, region: Region, stroke: str) -> None:
        self._lay(self.draft.lay(self._sides.tile if self._biome == RIVER else self._biome, region))

    def _take_back(self) -> None:
        if len(self._steps) > 1:
            self._message.value = ""
            self._sit(self._steps[:-1], [])

    def _reseat(self) -> None:
        if self._syncing:
            return
        if self._drafter(self.draft):
            self._lay(self.draft)
        else:
            self._refresh()

    def _drafter(self, draft: Draft) -> str | None:
        """Return the drafter that lays the next tile, if one does."""
        who = self._who[draft.to_move].value
        return None if draft.finished or who == _PERSON else who

    def _lay(self, draft: Draft) -> None:
        """Take one step: to this draft, and on to a person's turn."""
        while drafter := self._drafter(draft):
            draft = draft.lay(*draft.suggest(drafter, seed=draft._seed))
        if draft not in self._steps[-1:]:
            self._steps.append(draft)
        self._refresh()
        if draft.finished:
            self._hand_over()

    def _hand_over(self) -> None:
        if self._editor:
            self._editor._adopt(self.layout)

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
        self._describe()
        self._tell()

    def _describe(self) -> None:
        draft, editor = self.draft, self._editor
        there = editor and draft.finished and dict(editor.layout.tiles) == draft.tiles
        parts.reveal(self._send, editor and draft.finished and not there)
        task = "lays a tile" if CENTRE in draft.tiles else "picks the centre"
        turn = note(f"Seat {draft.to_move} {task}: choose it below, and click an outlined place.")
        done = note(
            f"The draft is finished{', and its board is in the editor' * bool(there)}.", "good"
        )
        held = [b for b in BIOMES if draft._allotment.hand[b] > (b == "city")]
        hands = (
            [f"Seat {seat}", *(str(draft.hand(seat).get(b, 0)) for b in held)]
            for seat in range(len(draft.homes))
        )
        self._status.value = parts.table(["Left to lay", *held], hands) + (
            done if draft.finished else turn
        )

    def _still(self) -> str:
        return self._board.still()
