"""The board, reachability and exposure in a report."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.causes import Experiment, Outcome
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.links import Links
from nukes_lab._core.documents import parse_json, to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import listed
from nukes_lab._design.suggestions import MOST, Candidate
from nukes_lab._games.nukes.analyses import experiments
from nukes_lab._games.nukes.analyses.exposure import exposure
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.analyses.reachability import reachability
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.board.rivers import RIVER, biome_of
from nukes_lab._games.nukes.design.candidates import candidates, moved_tiles
from nukes_lab._games.nukes.drawing import page_maps, svg
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.meanings import choices_of, meaning_of, seat_choices_of
from nukes_lab._games.nukes.engine.narration import narrate
from nukes_lab._games.nukes.engine.rules import as_rules
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.formats.layout_json import to_document
from nukes_lab._games.nukes.formats.layouts import layout_text, load_layout
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._report.commands import Commands
from nukes_lab._report.folder import PAGE
from nukes_lab._report.hooks import Extras, Recipe, ReportHooks, Run
from nukes_lab._report.pictures import Panel

_LAYOUT = "layout.json"
# Each file's analysis and table. Those of play have every level, and the rest are alike for all.
_TABLES = {
    "reachability.csv": ("reachability", "table"),
    "reachability-regions.csv": ("reachability", "regions"),
    "reachability-in-play.csv": ("reachability", "in_play"),
    "exposure.csv": ("exposure", "table"),
    "exposure-regions.csv": ("exposure", "regions"),
    "exposure-in-play.csv": ("exposure", "in_play"),
    "exposure-by-turn.csv": ("exposure", "by_turn"),
    "exposure-sources.csv": ("exposure", "sources"),
}
_WITHOUT_PLAY = ("table", "regions")


class _NukesReport(ReportHooks):
    template, marks_turns = Path(__file__).with_name("report.html"), True
    tables = (*_TABLES, *(f"change-{number + 1}.json" for number in range(MOST)))
    no_candidates = "No legal board near this one fits one box, so none was tried: mend its faults."

    def __init__(self, setup: NukesSetup) -> None:
        self._layout = setup.as_layout()
        super().__init__(NukesSetup(self._layout))

    @property
    def clock_meaning(self) -> str:  # type: ignore[override]
        has_reserve = experiments.clock_of(self._layout)[0] == "reserve"
        spent = "tokens in reserve or hostages" if has_reserve else "hostages"
        return f"Turns use up {spent}, and a seat that runs out loses."

    @property
    def subject(self) -> dict[str, Any]:
        return _subject_of(self._layout)

    @property
    def copies(self) -> Mapping[str, str]:
        return {_LAYOUT: layout_text(self._layout)}

    def is_copy(self, path: Path) -> bool:
        return _board_in(path.parent) == self._layout

    def unlisted(self, folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
        return _from_page(folder, names)

    def extras(self, found: Balance, replayed: int, run: RunOptions) -> Extras:
        by_level: dict[str, dict[str, Any]] = {"reachability": {}, "exposure": {}}
        shares, layout = {}, self._layout
        for level, results in found.results.items():
            exposed = exposure(results, replayed=replayed, progress=run.progress)
            reach = reachability(results, replayed=replayed, progress=run.progress)
            by_level["exposure"][level], by_level["reachability"][level] = exposed, reach
            assert exposed.in_play is not None
            threats = exposed.in_play[exposed.in_play["way"] == ANY]
            shares[level] = threats.assign(
                measure=[f"home {s} under threat" for s in threats["seat"]]
            )
        tables = {
            name: pd.concat(
                getattr(by_level[analysis][level], table)
                for level in ([found.leading] if table in _WITHOUT_PLAY else found.results)
            )
            for name, (analysis, table) in _TABLES.items()
        }
        tiles = Counter(map(biome_of, layout.tiles.values()))
        context = {name: levels[found.leading] for name, levels in by_level.items()}
        context |= {
            "maps": page_maps.survey_panels(context["reachability"], context["exposure"]),
            "layout": layout,
            "board": page_maps.labelled(layout),
            "legend": [
                (Markup(svg.swatch(biome)), biome, tiles[biome])
                for biome in (*BIOMES, *[RIVER] * bool(layout.rivers))
            ],
            "surveying": surveying_of(layout.edition),
        }
        return Extras(tables, shares, context | _rules_in_words(self.setup))

    @property
    def family(self) -> Hashable:
        return self._layout.edition

    def thumbnail(self) -> Markup:
        return page_maps.thumbnail(self._layout)

    def picture(self, game: Any, *turns: tuple[int, Sequence[Any]]) -> Markup:
        return page_maps.position(game, turns)

    def standing(self, game: Any) -> str:
        held = (f"seat {seat} holds {sum(row)}" for seat, row in enumerate(game.hostages))
        return f"Hostages: {listed(held)}."

    def turn_words(self, game: Any, seat: Any, actions: Sequence[Any]) -> str:
        deeds: list[str] = []
        for action in map(Action, actions):
            deed, *more = narrate(game, action).sentences
            if action != "end" or not deeds:
                subject = f"Seat {seat} "
                deeds.append(deed.replace(subject, "It ", 1) if deeds else deed)
            if action != "end":
                deeds += [line for line in more if line.startswith(("Destroyed", "It melts"))]
            game = game.play(action)
        return " ".join(deeds)

    def opening_words(
        self, seat: int, turn: Sequence[str], reply: Sequence[str]
    ) -> tuple[str, str]:
        start = self.setup.start(seat)
        try:
            after = functools.reduce(Game.play, turn, start)
            return self.turn_words(start, seat, turn), self.turn_words(after, after.to_move, reply)
        except InputError:
            # A turn leaves out any rival's answer to a question in it, and then cannot be played.
            return super().opening_words(seat, turn, reply)

    def clock_experiments(self, role: Role, firsts: Sequence[int]) -> Sequence[Experiment]:
        return experiments.clock_experiments(self._layout, role, firsts)

    def choices(self, action: Any) -> Iterable[Hashable]:
        return experiments.moves_in(action)

    def choice_words(self, choice: Any) -> str:
        origin = f" from {label(choice[0])}" * (len(choice) > 1)
        return f"moved{origin} onto {label(choice[-1])}"

    def place_experiments(self, links: Links, firsts: Sequence[int]) -> Sequence[Experiment]:
        return experiments.tile_experiments(self._layout, links, firsts)

    def link_panels(self, links: Links, tried: Sequence[Outcome]) -> Sequence[Panel]:
        effects = {
            region: (one.experiment.role.seat or 0, one.change["change"])
            for one in tried
            if one.is_clear
            for region in moved_tiles(self._layout, one.experiment.cases[0][0].layout)
        }
        return page_maps.link_panels(self._layout, links, effects)

    def candidates(self, seed: int) -> Sequence[Candidate]:
        return candidates(self._layout, seed)

    def is_sound(self, setup: ResolvedSetup) -> bool:
        """Refuse a fault, a second box, or a new kind of warning such as a first-turn win."""
        check, known = setup.validate(), {one.code for one in self.setup.validate().warnings}
        is_new = any(one.code not in known for one in check.warnings)
        return check.ok and not is_new and not any(shortages(setup.layout))

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str]:
        return [commands.path(_LAYOUT)]

    def recipe(self, candidate: Candidate, name: str, commands: Commands) -> Recipe:
        board = derived(self._layout, candidate.setup.layout).replace(
            name=f"{self._layout.name or 'A Nukes board'}, {name.replace('-', ' ')}",
            notes=f"Made from the board that was reported on: {' '.join(candidate.steps)}",
        )
        file = f"{name}.json"
        return Recipe(
            commands.line("report", [commands.path(file)], name), {file: layout_text(board)}
        )

    def change_picture(self, setup: ResolvedSetup) -> Markup | None:
        moved = moved_tiles(self._layout, setup.layout)
        return page_maps.labelled(setup.layout, moved) if moved else None


HOOKS = _NukesReport


def _rules_in_words(setup: ResolvedSetup) -> dict[str, Any]:
    """Name what was played, and give a sentence for each option that was changed."""
    rules, changed, choices = setup.rules, setup.changed, choices_of(setup.rules)
    variant = choices["variant"][changed["variant"]] if "variant" in changed else ""
    game = f"{variant}, a variant of " * bool(variant) + f"the {rules.edition} edition"
    book = f", by {choices['rulebook'][rules.rulebook]}" if "rulebook" in choices else ""
    lines = [f"These are games of {game}{book}."]
    for name, phrases in seat_choices_of(rules).items():
        if name in changed:
            dealt = enumerate(by_seat(rules, name, setup.seats))
            lines.append(
                f"S{listed(f'seat {seat} has {phrases[one]}' for seat, one in dealt)[1:]}."
            )
    lines.append(f"Every option{' that is not listed here' * bool(changed)} has its default.")
    meanings = {name: meaning_of(rules, name) for name in changed}
    for name in meanings.keys() & setup.idle.keys():
        meanings[name] = f"It has no effect without {setup.idle[name]}."
    return {"variant": variant, "played": " ".join(lines), "meanings": meanings}


def _subject_of(layout: Layout) -> dict[str, Any]:
    """Give all that decides the games on a board."""
    document = to_document(with_rules(layout, None))
    subject = {key: document[key] for key in ("rules", "homes", "tiles")}
    return parse_json(to_json({"edition": layout.edition, **subject}))


def _from_page(folder: Path, names: Collection[str]) -> tuple[Run | None, Collection[str]]:
    """Release 0.1 wrote no manifest, and only its page has the rules that were played."""
    page, board = (folder / PAGE).read_text("utf-8"), _board_in(folder)
    method = re.search(rf"<p>Nukes Lab \S+, effort ({'|'.join(EFFORTS)}), seed ", page)
    if method is None or board is None:
        return None, ()
    rules = dict(re.findall(r"<td>(\w+)</td><td><b>([^<]*)</b> \(changed\)", page))
    stopped = re.search(r"<li>(The run was stopped|These are weaker players)", page)
    played = with_rules(board, as_rules(rules, board.edition))
    words = (board.name, board.notes, board.credit)
    edited = not all(escape(text.replace("\r\n", "\n")) in page for text in words)
    own = [name for name in names if name in (PAGE, _LAYOUT) or name.endswith(".csv")]
    own = [name for name in own if not (name == _LAYOUT and edited)]
    return Run(_subject_of(played), method[1], False, not stopped), own


def _board_in(folder: Path) -> Layout | None:
    try:
        return load_layout(folder / _LAYOUT)
    except InputError:
        return None
