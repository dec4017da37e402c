"""Commands that look for a fairer game."""

from pathlib import Path
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.boards import PlacementTexts
from nukes_lab._cli.outputs import beside, check_output, keeping_earlier
from nukes_lab._cli.studies import INTERRUPTED
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import as_path, check_writable, file_name, unused, write_whole
from nukes_lab._core.wording import one_line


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
) -> None:
    """Find the hostages, tokens or weapons by seat, or the options, that come closest to even."""
    layout, rules = options.setup_from(source, homes, edition), options.rules_from(rule)
    if output:
        if not isinstance(layout, nl.Layout):
            raise InputError("Only a board of Nukes can be saved: leave -o out, and use --rule.")
        check_output(output, out)
    found = nl.find_handicap(
        layout, effort=effort, out=out, rules=rules, seed=seed, margin=margin, workers=workers
    )
    print(found)
    if output:
        with keeping_earlier(output):
            print(one_line(str(nl.save_layout(found.layout, output))))


def what_if(
    source: options.Source,
    change: Annotated[
        str,
        typer.Option(
            help="tiles, rulings, tools, variants, powers, rulebook or house-rules; in your own "
            "game, options."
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
        typer.Option(metavar="REGIONS", help="Tiles to keep, such as R0,R1D2, or options to keep."),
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
) -> None:
    """Search legal boards for fair ones that are good to play, and save them."""
    layout = options.setup_from(source, homes, edition)
    is_board = isinstance(layout, nl.Layout)
    if symmetry is not None:
        if not is_board:
            raise InputError("--symmetry is for boards of Nukes only.")
        layout = layout.replace(symmetry=None if symmetry.lower() == "none" else symmetry)
    check_writable(output)
    found = nl.optimise(
        layout,
        locked=options.regions_from(lock) or ()
        if is_board
        else (lock or "").replace(",", " ").split(),
        effort=effort,
        out=out,
        boards=boards,
        rules=options.rules_from(rule),
        seed=seed,
        workers=workers,
        placement=placement or None,
    )
    print(found)
    for board in found.layouts if is_board else ():
        file = unused(as_path(output) / f"{file_name(board.name)}.json")
        print(one_line(str(nl.save_layout(board, file))))
