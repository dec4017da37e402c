"""Painting a board."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import checked_seed, one_of, whole_number
from nukes_lab._core.files import PathLike
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.biomes import BIOMES, TILE_KINDS
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.hexes import Region, RegionLike, as_region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import UNREADABLE, Placement, PlacementLike
from nukes_lab._games.nukes.board.rivers import RIVER
from nukes_lab._games.nukes.board.validation import validate_layout
from nukes_lab._games.nukes.design.history import restored_steps, saved_steps
from nukes_lab._games.nukes.design.repair import changes
from nukes_lab._games.nukes.design.side_effects import reshaping
from nukes_lab._games.nukes.design.workbench import Workbench, tile_budget
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.drawing.set_up import hazard_marks
from nukes_lab._games.nukes.editions import EDITIONS, edition_name
from nukes_lab._games.nukes.engine.rules import described
from nukes_lab._games.nukes.engine.setting import own_rules, with_readable_rules
from nukes_lab._games.nukes.formats.layouts import load_layout
from nukes_lab._games.nukes.widgets.board import Board
from nukes_lab._games.nukes.widgets.export_box import export_box
from nukes_lab._games.nukes.widgets.file_box import FileBox
from nukes_lab._games.nukes.widgets.improve import ImproveBox
from nukes_lab._games.nukes.widgets.overlay import Overlay
from nukes_lab._games.nukes.widgets.placement_box import PlacementBox
from nukes_lab._games.nukes.widgets.preview import Preview
from nukes_lab._games.nukes.widgets.side_picker import SidePicker
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._widgets import parts
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, dropdown, note, row
from nukes_lab._widgets.waiting import said_if_slow

_TOOLS = {
    "Home": (
        "h",
        "Click the outer ring to put seat 0 there. On a joined board, add or remove a home",
    ),
    "Lock": ("l", "Locked tiles survive painting, Generate, Make legal and Improve"),
    "Gap": ("g", "Take tiles away, to shape joined boards; paint a gap to fill it"),
    "Origin": ("o", "Click the region that the reach overlay starts from"),
}
_HELP = (
    "Pick a biome, then click or drag. Keys on the board: arrows and Enter, 1 to 7 for the tiles, "
    "H home, L lock, G gap, O origin, Ctrl+Z and Ctrl+Y."
)
_CHECKING = "Checking the board. An edition's very first check compiles, for up to half a minute."


class Editor(parts.Shown, Kept):
    """Paint a board and see it checked. `layout` is always the board on screen, and can be set.

    `seed` starts the boards that Generate deals. `preview` shows the board and its check in
    another cell, and follows them. `placement` adds to the board's placement rules.
    """

    def __init__(
        self,
        layout: Layout | PathLike = "half-turn",
        *,
        locked: Iterable[RegionLike] = (),
        seed: int = 0,
        edition: str | None = None,
        placement: PlacementLike = None,
    ) -> None:
        given = Placement.given(placement)
        board = given.added_to(with_readable_rules(load_layout(layout, edition=edition)))
        self._bench = Workbench(board, map(as_region, locked))
        self._bench.functions = given.functions
        self._tool = self._last_biome = "water"
        self._proposal: Layout | None = None
        self._checked: Layout | None = None
        self._syncing = False
        self._watchers: list[Callable[[], object]] = []
        self._seed, self._deals = checked_seed(seed), 0
        self._message, self._check = parts.Message(), parts.styled(w.HTML(), "nl-check")
        self._news, act = parts.styled(w.HTML(), "nl-news"), self._acting
        undo, redo = act(lambda: self._bench.undo()), act(lambda: self._bench.redo())

        def pick(tool: str) -> Callable[[], None]:
            return functools.partial(self._pick, tool)

        self._tools = {
            b: parts.styled(button(b, pick(b)), "nl-biome", f"nl-{b}") for b in TILE_KINDS
        }
        self._tools |= {tool: button(tool, pick(tool), hint) for tool, (_, hint) in _TOOLS.items()}
        keys: dict[str, Any] = {str(n): pick(biome) for n, biome in enumerate(TILE_KINDS, start=1)}
        keys |= {key: pick(tool) for tool, (key, _) in _TOOLS.items()}
        keys |= {"ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo}
        self._board = Board(act(self._touch), keys)
        self._overlay = Overlay(self, self._draw, pick("Origin"))
        self._overlay.choice.observe(lambda _: self._overlaid(), "value")
        self._undo, self._redo = button("Undo", undo), button("Redo", redo)
        self._repair = button(
            "Make legal", self._message.guard(self._propose), "Shows the fewest changes first", True
        )
        self._decide = row(
            button("Apply", act(self._accept), main=True), button("Keep mine", act(lambda: None))
        )
        self._generate = button(
            "Generate",
            act(lambda: self._bench.generate(self._next_seed())),
            "Deal the unlocked tiles anew",
        )
        self._seats = dropdown(
            "Seats", [0], self._chosen(lambda: self._bench.seat(self._seats.value))
        )
        self._symmetry = dropdown("Symmetry", ["none"], self._chosen(self._claim))
        self._edition = dropdown(
            "Edition", EDITIONS, self._chosen(lambda: self._bench.switch(self._edition.value))
        )
        self._rings = dropdown(
            "Rings",
            [0],
            self._chosen(lambda: self._bench.resize(self._rings.value, self._next_seed())),
        )
        self._sides = SidePicker(self._draw)
        self._improve, self._files = ImproveBox(self), FileBox(self)
        self._files.opened_from(layout)
        self._placement = PlacementBox(self)

        biomes, others = (
            list(self._tools.values())[: len(TILE_KINDS)],
            list(self._tools.values())[len(TILE_KINDS) :],
        )
        side = [
            row(*biomes),
            self._sides.widget,
            row(*others, self._undo, self._redo),
            row(self._edition, self._seats, self._rings, self._symmetry),
            row(self._overlay.choice),
            row(self._generate, self._repair),
            self._placement.widget,
            self._check,
            self._decide,
            self._message,
            self._news,
            self._overlay.caption,
        ]
        boxes = {
            "Open and save": self._files.widget,
            "Export for play": export_box(self),
            "Improve": self._improve.widget,
        }
        self._more = w.Accordion(list(boxes.values()), titles=list(boxes))
        self._more.observe(lambda _: self._unfolded(), "selected_index")
        top = parts.columns([self._board, w.HTML(parts.faint(_HELP))], side)
        self.widget = parts.stack(top, self._more, name="nl-editor")
        with said_if_slow(_CHECKING):
            self._refresh()
        self.preview = Preview(self)

    @property
    def layout(self) -> Layout:
        return self._bench.layout

    @layout.setter
    def layout(self, layout: Layout | PathLike) -> None:
        self._acting(self._bench.load)(with_readable_rules(load_layout(layout)))
        self._files.opened_from(layout)

    @property
    def locked(self) -> frozenset[Region]:
        return self._bench.now.locked

    def _edit(self, layout: Layout, stroke: object = None) -> None:
        """Take the board with other rules or words. Edits of one stroke are undone together."""
        self._acting(lambda: self._bench.edit(layout, stroke, asked=["rules"]))()

    def _adopt(
        self, layout: Layout, what: str = "The finished draft", *, keep_locks: bool = False
    ) -> None:
        """Take a board that was made elsewhere, and keep the name, rules and user's words."""
        self._bench.adopt(layout, f"{what} is now in the editor.", keep_locks=keep_locks)
        self._acting(lambda: None)()

    def _saved(self) -> dict[str, Any]:
        return saved_steps(self._bench) | {
            "deals": self._deals,
            "tool": self._tool,
            "sides": self._sides.tile,
            "overlay": self._overlay.choice.value,
            "origin": self._overlay._origin,
            "box": self._more.selected_index,
            "files": self._files.saved(),
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        bench = restored_steps(dict(saved))
        self._bench, bench.functions = bench, self._bench.functions
        self._acting(lambda: None)()
        self._deals = whole_number("The number of deals", saved.get("deals", 0), 0)
        self._files.restore(saved.get("files", {}))
        self._sides.tile = saved.get("sides", self._sides.tile)
        if saved.get("origin"):
            self._overlay.start_from(as_region(saved["origin"]))
        if saved.get("overlay") in self._overlay.choice.options:
            self._overlay.choice.value = saved["overlay"]
        box = saved.get("box")
        self._more.selected_index = box if box in range(len(self._more.children)) else None
        self._pick(one_of("tool", saved.get("tool", self._tool), self._tools))

    def _next_seed(self) -> int:
        self._deals += 1
        return child_seed(self._seed, self._deals - 1)

    def _switch(self, edition: str) -> None:
        self._acting(self._bench.switch)(edition_name(edition))

    @property
    def _brush(self) -> str | None:
        return (
            self._sides.tile
            if self._tool == RIVER
            else self._tool
            if self._tool in BIOMES
            else None
        )

    def _acting(self, action: Callable[..., object]) -> Callable[..., None]:
        def act(*arguments: object) -> None:
            self._message.guard(action)(*arguments)
            self._proposal = None
            self._refresh()

        return act

    def _chosen(self, action: Callable[[], object]) -> Callable[[], None]:
        """For a dropdown, which also changes when it is set to follow the board."""
        return lambda: None if self._syncing else self._acting(action)()

    def _pick(self, tool: str) -> None:
        self._tool = tool
        self._last_biome = tool if tool in BIOMES else self._last_biome
        self._refresh()

    def _overlaid(self) -> None:
        if self._syncing:
            return
        leaving = self._tool == "Origin" and not self._overlay.choice.value.startswith("reach")
        self._pick(self._last_biome if leaving else self._tool)

    def _unfolded(self) -> None:
        self._files.list_saved()
        self._tell()

    def _touch(self, region: Region, stroke: str) -> None:
        if self._tool == "Home":
            self._bench.place_homes(region)
        elif self._tool == "Lock":
            self._bench.lock(region, stroke)
        elif self._tool == "Origin":
            self._overlay.start_from(region)
        else:
            self._bench.paint(region, self._brush, stroke)

    def _claim(self) -> None:
        symmetry = self._symmetry.value
        claimed = self.layout.replace(symmetry=None if symmetry == "none" else symmetry)
        self._bench.edit(claimed, asked=["symmetry"])

    def _propose(self) -> None:
        self._proposal = self._bench.legal()
        self._refresh()

    def _accept(self) -> None:
        self._bench.edit(self._proposal or self.layout)

    def _refresh(self) -> None:
        layout, self._syncing = self.layout, True
        board_rules, board = (
            board_rules_of(layout.edition),
            layout.replace(name="", notes="", credit=""),
        )
        if board != self._checked:
            if self._checked and self._checked.edition != board.edition:
                self._check.value = note(_CHECKING)
            self._checked, self._validation = board, validate_layout(board, self._bench.functions)
        for tool, there in ((RIVER, board_rules.has_rivers), ("Gap", board_rules.has_gaps)):
            parts.reveal(self._tools[tool], there)
            self._tool = "water" if self._tool == tool and not there else self._tool
        parts.reveal(self._sides.widget, self._tool == RIVER)
        self._overlay.follow()
        self._draw()
        symmetry = layout.symmetry or "none"
        parts.offer(
            self._symmetry,
            dict.fromkeys(["none", *board_rules.suited(layout.seats), symmetry]),
            symmetry,
        )
        parts.offer(self._edition, EDITIONS, layout.edition)
        parts.offer(self._seats, board_rules.seats, layout.seats)
        parts.offer(self._rings, board_rules.rings, layout.rings)
        parts.reveal(self._rings, len(board_rules.rings) > 1)
        self._syncing = False
        for biome, (have, want) in tile_budget(layout).items():
            off = "" if want in (None, have) else " \u25b2" if have > (want or 0) else " \u25bc"
            self._tools[biome].description = f"{biome} {have}" + (f"/{want}{off}" if want else "")
        parts.choose(self._tools, self._tool)
        self._undo.disabled, self._redo.disabled = not self._bench.past, not self._bench.future
        self._repair.disabled = all(p.code == UNREADABLE for p in self._validation.problems)
        parts.reveal(self._decide, self._proposal)
        self._check.value, self._news.value = self._described(), note(self._bench.news)
        self._tell()

    def _described(self) -> str:
        if self._proposal is None:
            return self._verdict(UNREADABLE)
        tiles = changes(self.layout, self._proposal)
        what = listed([counted(len(tiles), "tile"), *reshaping(self.layout, self._proposal)])
        shown = " Each tile shows its new biome." * bool(tiles)
        return note(f"This would change {what}.{shown}", "doubt")

    def _verdict(self, *shown_elsewhere: str) -> str:
        check, layout = self._validation, self.layout
        legal = f"Legal. Symmetries: {listed(check.symmetries) or 'none'}." * check.ok
        own = described(own_rules(layout))
        faults = (fault for fault in check.problems if fault.code not in shown_elsewhere)
        notes = [note(legal, "good"), *(note(fault, "bad") for fault in faults)]
        notes += [note(warning, "doubt") for warning in check.warnings]
        return "".join(notes) + note(own and f"This board is meant to be played with {own}.")

    def _draw(self) -> None:
        with self._board._drawing:
            layout, proposal = self.layout, self._proposal
            faults = self._bench.at_fault(self._validation)
            marks = scene.board(layout.tiles, layout.homes, faults=() if proposal else faults)
            gaps = [region for region in self._bench.places if region not in layout.tiles]
            marks = editing.empty_places(gaps) + marks + hazard_marks(layout)
            marks += editing.proposed(layout, proposal) if proposal else self._overlay.marks
            cells = dict.fromkeys([*gaps, *(proposal.tiles if proposal else faults)], "")
            cells |= layout.tiles
            paints = self._bench.paintable(cells)
            self._board.show(
                marks + editing.locks(self.locked),
                cells,
                marked=changes(layout, proposal) if proposal else faults,
                brush=self._brush,
                paints=lambda region: paints.get(region, ()),
                drags=self._tool in (*TILE_KINDS, "Lock", "Gap"),
            )

    def _still(self) -> str:
        return self._board.still()
