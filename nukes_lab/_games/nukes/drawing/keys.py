"""The editor's overlays: the marks of each, and the key that explains them."""

from typing import NamedTuple

from nukes_lab._core.marks import Mark, Shape
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.reachability import (
    Reachability,
    against_exposure,
    defenders,
    omissions,
    party_of,
)
from nukes_lab._games.nukes.analyses.tables import by_region, regions_of
from nukes_lab._games.nukes.board.hexes import CENTRE, label
from nukes_lab._games.nukes.board.rivers import sides_of
from nukes_lab._games.nukes.drawing import editing, scene
from nukes_lab._games.nukes.drawing.overlays import UNIT_LETTERS, arrow, route_marks
from nukes_lab._games.nukes.drawing.scene import at
from nukes_lab._plots import style

_CROSS = "\u00d7"
_UNMARKED: list[Mark] = []
_STANDING_STILL = (
    "No other token moves. If too few tokens stand at the start, one is added each turn, as a "
    "hostage or from a reserve, to make up the number."
)


class Keyed(NamedTuple):
    """`key` pairs a sample of each kind of mark, drawn at the centre, with its meaning."""

    marks: list[Mark]
    key: list[tuple[list[Mark], str]]
    findings: list[str]
    assumptions: list[str]


def reach_overlay(reach: Reachability, unit: str) -> Keyed:
    """Show how soon one kind of unit comes to each tile, from the one start that `reach` has."""
    [start], [seat] = reach.starts, reach.table["seat"].unique()
    turns = by_region(reach.table[reach.table["unit"] == unit], "turns")
    deed = "hit that tile with a nuke" if unit == "nuke" else f"move {unit} onto that tile"
    otherwise = "may not be nuked" if unit == "nuke" else "would destroy them"
    marks = editing.coins(turns) + editing.offers([start])
    key = [
        (
            editing.coins({CENTRE: 3}),
            f"Each number is how many turns seat {seat} needs to {deed}, if it sets out with "
            f"{counted(party_of(reach, unit), 'token')}.",
        ),
        (
            editing.offers([CENTRE]),
            f"They set out from {label(start)}. With Origin chosen, click a tile to start there.",
        ),
        (_UNMARKED, f"A blank tile is out of their reach, or {otherwise}."),
    ]
    for home, (rival, tokens) in defenders(reach, seat).items():
        if home not in turns:
            marks += scene.badge(at(home), rival, _CROSS, 0.37)
            held = f"Seat {rival} holds this home with {counted(tokens, 'token')}"
            sample = scene.badge(at(CENTRE), rival, _CROSS, 0.37)
            key.append((sample, f"{held}, and it is too strong or too far for them."))
    return Keyed(marks, key, [], [_STANDING_STILL, *omissions(reach), *against_exposure(reach)])


def race_overlay(reach: Reachability) -> Keyed:
    """Show which seat comes to each tile first, and where the ways over land are narrow."""
    tints = {r: style.SEAT_TINTS[seat] for r, seat in by_region(reach.regions, "first").items()}
    marks = editing.coins(by_region(reach.regions, "turns"), tints)
    marks += editing.offers(reach.chokepoints) + editing.dashes(reach.cuts)
    rivers = any(map(sides_of, reach.tiles.values()))
    seats = reach.table["seat"].unique().tolist()
    key = [
        (
            editing.coins({CENTRE: 2}, {CENTRE: style.SEAT_TINTS[seat]}),
            f"Seat {seat} gets there first."
            + " The number is how many of its own turns that takes." * (seat == seats[0]),
        )
        for seat in seats
    ]
    key += [
        (editing.coins({CENTRE: 2}), "Two or more seats tie for first."),
        (
            _UNMARKED,
            f"A blank tile is {'a river, or ' * rivers}dead: no token comes to stand there.",
        ),
        (
            editing.offers([CENTRE]),
            "This is a chokepoint: alone or with one other tile, it closes every way over land "
            "between two homes.",
        ),
        (editing.dashes([CENTRE]), "Losing this tile, to a nuke say, would split the land."),
    ]
    found = [line for line in reach.findings if line not in against_exposure(reach)]
    party = f"Each seat sets out from its home with {counted(party_of(reach), 'token')}."
    return Keyed(marks, key, found, [party, _STANDING_STILL])


def exposure_overlay(exposure: Exposure, seat: int) -> Keyed:
    """Show from where one home can be struck in a move, and the fastest attack on it."""
    rows, home = exposure.regions[exposure.regions["seat"] == seat], exposure.layout.homes[seat]
    letters = (
        "".join(letter for unit, letter in UNIT_LETTERS.items() if row[unit])
        for row in rows.to_dict("records")
    )
    words = {region: word for region, word in zip(regions_of(rows), letters, strict=True) if word}
    meanings = listed(f"{letter} is {unit}" for unit, letter in UNIT_LETTERS.items())
    key = [
        (editing.offers([CENTRE]), f"This is the home of seat {seat}."),
        (
            editing.coins({CENTRE: "IA"}),
            f"From this tile, these units come to the home in one move: {meanings}. The board is "
            "taken to be empty, but artillery and nukes may bring one token to jump over.",
        ),
        (_UNMARKED, "From a blank tile, no unit comes to the home in one move."),
    ]
    marks = editing.offers([home])
    attacks = exposure.table[(exposure.table["seat"] == seat) & (exposure.table["way"] == "attack")]
    for row in attacks.dropna().sort_values("turn").head(1).itertuples():
        marks += [mark for mark in route_marks(row.route, row.attacker) if isinstance(mark, Shape)]
        sample = [
            Shape(at(CENTRE, -0.95), shape.strokes, None, shape.line, shape.width)
            for shape in arrow(CENTRE, (1, 0), style.SEAT_COLOURS[row.attacker], 0.16)
            if isinstance(shape, Shape)
        ]
        fastest = f"The arrows are the moves of the fastest attack, by seat {row.attacker}."
        key.append((list(sample), fastest))
    lines = exposure.findings
    return Keyed(marks + editing.coins(words), key, [lines[seat]], [lines[-1]])
