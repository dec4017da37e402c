"""The board, reachability and exposure in a report."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from nukes_lab._analysis.balance import Balance
from nukes_lab._core.documents import parse_json, to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.analyses.exposure import exposure
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.analyses.reachability import reachability
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import RIVER, biome_of
from nukes_lab._games.nukes.drawing import svg
from nukes_lab._games.nukes.engine.meanings import choices_of, meaning_of, seat_choices_of
from nukes_lab._games.nukes.engine.rules import as_rules
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat, starting_biohazard
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.formats.layout_json import to_document
from nukes_lab._games.nukes.formats.layouts import layout_text, load_layout
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._report.folder import PAGE
from nukes_lab._report.hooks import Extras, ReportHooks, Run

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
    template, tables = Path(__file__).with_name("report.html"), _TABLES

    def __init__(self, setup: NukesSetup) -> None:
        self._layout = setup.as_layout()
        super().__init__(NukesSetup(self._layout))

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
        ruined = starting_biohazard(self.setup.rules)
        tiles = Counter(map(biome_of, layout.tiles.values()))
        context = {name: levels[found.leading] for name, levels in by_level.items()} | {
            "layout": layout,
            "board": Markup(svg.board_svg(self.setup.start(0) if ruined else layout)),
            "legend": [
                (Markup(svg.swatch(biome)), biome, tiles[biome])
                for biome in (*BIOMES, *[RIVER] * bool(layout.rivers))
            ],
            "surveying": surveying_of(layout.edition),
            "nodes": players_of(layout.edition).nodes,
            "dpi": 130 if layout.rings < 5 else 190,
        }
        return Extras(tables, shares, context | _rules_in_words(self.setup))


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
    own = [name for name in names if not (name == _LAYOUT and edited)]
    return Run(_subject_of(played), method[1], False, not stopped), own


def _board_in(folder: Path) -> Layout | None:
    try:
        return load_layout(folder / _LAYOUT)
    except InputError:
        return None
