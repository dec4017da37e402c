"""The command that reads a club's spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.outputs import check_output, keeping_earlier
from nukes_lab._cli.studies import INTERRUPTED
from nukes_lab._core.files import write_whole
from nukes_lab._core.tables import frame_text


def playtests(
    file: Annotated[Path, typer.Argument(help="An .xlsx, .ods or .csv file, with a row a game.")],
    board: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=LAYOUT", help="What a name in the sheet stands for. Repeatable."
        ),
    ] = None,
    simulate: Annotated[bool, typer.Option(help="Put simulated levels beside your games.")] = True,
    effort: options.Effort = "quick",
    seed: options.Seed = 0,
    workers: options.Workers = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it, as PNG.")] = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="The shares, as CSV.")] = None,
) -> None:
    """Say what a club's games show, beside simulated ones. Ctrl-C gives the boards so far."""
    from nukes_lab._plots.canvas import png

    boards = options.pairs_from("--board", board, "island=my-island.json")
    for output in filter(None, [picture, table]):
        check_output(output)
    club = nl.load_playtests(file)
    if simulate:
        club = club.compare(boards, effort=effort, seed=seed, workers=workers)
    print(club)
    if table:
        with keeping_earlier(table):
            write_whole(table, frame_text(club.table))
    if picture:
        with keeping_earlier(picture):
            write_whole(picture, png(nl.plot(club)))
    raise typer.Exit(INTERRUPTED if club.interrupted else 0)
