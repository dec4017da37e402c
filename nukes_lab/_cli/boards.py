"""Commands on boards alone."""

import sys
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._core.documents import to_json
from nukes_lab._core.entry import resolve
from nukes_lab._core.files import unused, write_whole
from nukes_lab._core.registry import game_of
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.export.exporting import FORMATS, TILE_MM
from nukes_lab._games.nukes.formats.layouts import layout_text
from nukes_lab._games.risk_legacy.formats.recognising import shipped_maps
from nukes_lab._games.steampunk.formats.recognising import shipped_scenarios

PlacementTexts = Annotated[
    list[str] | None,
    typer.Option(
        "--placement",
        metavar="SENTENCE",
        help="A rule for where tiles may lie, such as 'no water beside a home'. Repeatable.",
    ),
]


def validate(
    source: options.Source,
    homes: options.Homes = None,
    as_json: options.AsJson = False,
    edition: options.EditionName = None,
    rule: options.RuleTexts = None,
    placement: PlacementTexts = None,
) -> None:
    """Check a board or a game. Exits with 0 if legal, 1 if not, 2 if unreadable."""
    setup = options.setup_from(source, homes, edition)
    check = nl.validate(
        resolve(setup, options.rules_from(rule) or None), placement=placement or None
    )
    print(to_json(check.to_dict()).rstrip() if as_json else check)
    raise typer.Exit(0 if check.ok else 1)


def generate(
    seats: Annotated[
        int | None, typer.Option(help="2 or 3; in the classic edition up to 8.")
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            help="half-turn, mirror, third-turn, sixth-turn, draft (terraform) or random."
        ),
    ] = None,
    seed: options.Seed = 0,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="REGION=BIOME", help="A tile to keep, such as R0=water. Repeatable."),
    ] = None,
    homes: options.Homes = None,
    output: options.Output = None,
    edition: options.EditionName = None,
    rings: Annotated[int | None, typer.Option(help="3, or in the classic edition 2 to 6.")] = None,
    placement: PlacementTexts = None,
    rule: options.RuleTexts = None,
) -> None:
    """Make a legal board of Nukes."""
    locked = options.pairs_from("--lock", lock, "R0=water")
    layout = nl.generate(
        method,
        seats=seats,
        seed=seed,
        locked=locked,
        homes=options.regions_from(homes),
        edition=edition,
        rings=rings,
        placement=placement,
        rules=options.rules_from(rule),
    )
    if output is None:
        print(layout_text(layout), end="")
    else:
        print(one_line(str(nl.save_layout(layout, output))))


def generate_risk(
    method: Annotated[
        str, typer.Option(help="random, mirror, half-turn, third-turn, quarter-turn or fifth-turn.")
    ] = "random",
    territories: Annotated[
        int | None, typer.Option(help="12 to 255; about 42 if left out.")
    ] = None,
    continents: Annotated[
        int | None, typer.Option(help="One for each six or so territories if left out.")
    ] = None,
    seed: options.Seed = 0,
    output: options.Output = None,
) -> None:
    """Make a map for Risk Legacy, as JSON. The command export gives its other forms."""
    setup = nl.risk.generate(method, seed=seed, territories=territories, continents=continents)
    _deliver(nl.export(setup, "json", output))


def generate_steampunk(
    source: options.Source,
    method: Annotated[str, typer.Option(help="mirror, half-turn or random.")] = "mirror",
    rows: Annotated[int | None, typer.Option(help="For a new outline; 9 is standard.")] = None,
    columns: Annotated[int | None, typer.Option(help="For a new outline; 7 is standard.")] = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="HEX=TERRAIN", help="A hex to keep, such as 0,0=ruins. Repeatable."),
    ] = None,
    seed: options.Seed = 0,
    output: options.Output = None,
    rule: options.RuleTexts = None,
) -> None:
    """Give a scenario of Steampunk Fantasy new terrain, as JSON."""
    setup = nl.steampunk.generate(
        method,
        seed=seed,
        scenario=options.setup_from(source, None, None),
        locked=options.pairs_from("--lock", lock, "0,0=ruins"),
        rows=rows,
        columns=columns,
    )
    _deliver(nl.export(setup, "json", output, rules=options.rules_from(rule) or None))


def _deliver(made: nl.Export) -> None:
    for warning in made.warnings:
        print(warning, file=sys.stderr)
    if made.path is None and isinstance(made.content, str):
        print(made.content, end="")
    else:
        print(one_line(str(made.path or write_whole(unused(made.file_name), made.content))))


def layouts() -> None:
    """List the boards that come with Nukes Lab."""
    from nukes_lab._games.risk_legacy.formats.maps import load_map
    from nukes_lab._games.steampunk.formats.scenarios import load_scenario

    names = nl.shipped_layouts()
    width = max(map(len, [*names, *shipped_scenarios()])) + 2
    for name in names:
        layout = nl.load_layout(name)
        print(f"{name:{width}}{layout.edition:10}{layout.seats} seats  {layout.notes}")
    for name in shipped_maps():
        print(f"{name:{width}}{'risk':10}3 to 5   {load_map(name).notes}")
    for name in shipped_scenarios():
        scenario = load_scenario(name)
        print(f"{name:{width}}{game_of(scenario):10}2 seats  {scenario.notes}")


def export(
    source: options.Source,
    to: Annotated[
        str,
        typer.Option(
            metavar="FORMAT",
            help=f"{', '.join(FORMATS)}; for Risk, conquest and domination; for Steampunk "
            "Fantasy, cards and orders.",
        ),
    ],
    output: options.Output = None,
    paper: Annotated[str, typer.Option(help="a4 or letter, for a PDF.")] = "a4",
    tile_mm: Annotated[
        int, typer.Option(help="The width of a printed hex or territory.")
    ] = TILE_MM,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    play: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="For the sheet: pie, list, match, match-quicker, match-tokens or "
            "match-quicker-tokens.",
        ),
    ] = None,
) -> None:
    """Export a board for play. Without -o, text is printed, and a picture gets the board's name."""
    layout = options.setup_from(source, homes, edition, shows_notes=True)
    rules = options.rules_from(rule)
    _deliver(nl.export(layout, to, output, rules=rules, paper=paper, tile_mm=tile_mm, play=play))
