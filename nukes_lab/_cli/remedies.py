"""Commands that look for a fairer game."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

import nukes_lab as nl
from nukes_lab._cli import options, streams
from nukes_lab._cli.boards import PlacementTexts
from nukes_lab._cli.outputs import beside, check_output, keeping_earlier
from nukes_lab._cli.studies import INTERRUPTED
from nukes_lab._core.errors import InputError
from nukes_lab._core.exports import exporter_of
from nukes_lab._core.files import as_path, check_writable, file_name, unused, write_whole
from nukes_lab._core.wording import one_line

OneBox = Annotated[
    bool, typer.Option("--one-box/--any-box", help="Whether to use no more tokens than a box has.")
]
Levels = Annotated[
    str | None,
    typer.Option(
        metavar="PLAYERS",
        help="The players to judge by, weakest first, such as learned,expert. By default the "
        "effort's.",
    ),
]
Studies = Annotated[
    bool | None,
    typer.Option(
        "--study/--no-study",
        help="Whether players train on each finalist, to try it. By default at deep effort.",
    ),
]
Budget = Annotated[float, typer.Option(help="Do this many times the effort's work.")]


def _words(text: str | None) -> list[str] | None:
    """Split at commas and spaces, but keep a hex such as 0,-2 whole."""
    return None if text is None else re.findall(r"-?\d+,-?\d+\b|[^,\s]+", text)


def handicap(
    source: options.Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the board with its handicap."),
    ] = None,
    out: options.Resume = None,
    effort: options.Effort = "normal",
    seed: options.Seed = 0,
    margin: options.Margin = 0.05,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    one_box: OneBox = True,
    levels: Levels = None,
    study: Studies = None,
    budget: Budget = 1.0,
) -> None:
    """Find the hostages, tokens or weapons by seat, or the options, that come closest to even."""
    layout, rules = options.setup_from(source, homes, edition), options.rules_from(rule)
    if output:
        if not _has_a_file(layout):
            raise InputError("This game has no file to save: leave -o out, and use --rule.")
        check_output(output, out)
    found = nl.find_handicap(
        layout,
        effort=effort,
        out=out,
        rules=rules,
        seed=seed,
        margin=margin,
        workers=workers,
        one_box=one_box,
        levels=_words(levels),
        study=study,
        budget=budget,
    )
    print(found)
    if output:
        with keeping_earlier(output):
            _save(found.layout, output)


def _has_a_file(layout: Any) -> bool:
    return isinstance(layout, nl.Layout) or exporter_of(layout) is not None


def _save(layout: Any, file: Path) -> None:
    is_board = isinstance(layout, nl.Layout)
    written = nl.save_layout(layout, file) if is_board else nl.export(layout, "json", file).path
    print(one_line(str(written)))


def what_if(
    source: options.Source,
    change: Annotated[
        str,
        typer.Option(
            help="tiles, rulings, tools, variants, powers, rulebook or house-rules. In Risk "
            "Legacy, bonuses, scars, cities or borders; in Steampunk Fantasy, units; and in any "
            "other game than Nukes, options."
        ),
    ] = "rulings",
    biome: Annotated[str | None, typer.Option(help="Try tiles as this biome alone.")] = None,
    policies: Annotated[
        str | None,
        typer.Option(help="One player a seat, or one for all. By default learned, or mcts."),
    ] = None,
    games: Annotated[int | None, typer.Option(help="For each change.")] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw it, as a PNG.")
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    net: options.Nets = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
) -> None:
    """Measure the effect of changing each tile or ruling, or of forbidding a seat a tool."""
    from nukes_lab._plots.canvas import png

    layout, players = (
        options.setup_from(source, homes, edition),
        options.policies_from(policies, net, "learned"),
    )
    if picture:
        check_output(picture)
    found = nl.what_if(
        layout,
        change,
        biome=biome,
        policies=players,
        games=games,
        rules=options.rules_from(rule),
        seed=seed,
        workers=workers,
    )
    print(found)
    if picture:
        file = beside(picture, "stopped") if found.interrupted else picture
        with keeping_earlier(file):
            print(one_line(str(write_whole(file, png(nl.plot(found))))))
    raise typer.Exit(INTERRUPTED if found.interrupted else 0)


def optimise(
    source: options.Source,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the boards.")
    ] = Path(),
    lock: Annotated[
        str | None,
        typer.Option(
            metavar="REGIONS",
            help="Tiles to keep, such as R0,R1D2; or options, continents, units or hexes.",
        ),
    ] = None,
    symmetry: Annotated[
        str | None,
        typer.Option(
            help="half-turn, mirror, third-turn, sixth-turn or none; by default the board's."
        ),
    ] = None,
    boards: Annotated[int, typer.Option(help="How many unlike boards to return.")] = 3,
    out: options.Resume = None,
    effort: options.Effort = "normal",
    seed: options.Seed = 0,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    placement: PlacementTexts = None,
    vary: Annotated[
        str | None,
        typer.Option(
            metavar="PARTS",
            help="Any of tiles,homes,tokens,starter, or in Steampunk Fantasy armies,terrain. "
            "By default all.",
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="What to call the boards.")] = None,
    margin: options.Margin = 0.05,
    one_box: OneBox = True,
    levels: Levels = None,
    study: Studies = None,
    budget: Budget = 1.0,
) -> None:
    """Search tiles, homes and tokens for boards that are fair at every level, and save them."""
    layout = options.setup_from(source, homes, edition)
    is_board = isinstance(layout, nl.Layout)
    if symmetry is not None:
        if not is_board:
            raise InputError("--symmetry is for boards of Nukes only.")
        layout = layout.replace(symmetry=None if symmetry.lower() == "none" else symmetry)
    check_writable(output)
    found = nl.optimise(
        layout,
        locked=(options.regions_from if is_board else _words)(lock) or (),
        effort=effort,
        out=out,
        boards=boards,
        rules=options.rules_from(rule),
        seed=seed,
        workers=workers,
        placement=placement or None,
        vary=_words(vary),
        name=name,
        margin=margin,
        one_box=one_box,
        levels=_words(levels),
        study=study,
        budget=budget,
    )
    print(found)
    for board in found.layouts if _has_a_file(layout) else ():
        _save(board, unused(as_path(output) / f"{file_name(board.name)}.json"))


def formats(
    source: options.Source,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save a set-up sheet with the format recommended."),
    ] = None,
    effort: options.Effort = "normal",
    seed: options.Seed = 0,
    margin: options.Margin = 0.05,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    levels: Levels = None,
    budget: Budget = 1.0,
) -> None:
    """Compare the pie rule, a list of handicaps and matches, which need no guess about skill."""
    layout, rules = options.setup_from(source, homes, edition), options.rules_from(rule)
    if sheet:
        if not isinstance(layout, nl.Layout):
            raise InputError("Only a board of Nukes has a set-up sheet: leave --sheet out.")
        check_output(sheet)
    found = nl.compare_formats(
        layout,
        effort=effort,
        rules=rules,
        seed=seed,
        margin=margin,
        workers=workers,
        levels=_words(levels),
        budget=budget,
    )
    print(found)
    if sheet and found.recommended is None:
        streams.say("No format is recommended, so no sheet is saved: export --play prints any.")
    elif sheet:
        with keeping_earlier(sheet):
            made = nl.export(layout, "sheet", sheet, rules=rules, play=found.recommended)
        for warning in made.warnings:
            streams.say(warning)
        print(one_line(str(made.path)))
