"""The command that reads the army files of Steampunk Fantasy's authors."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.outputs import check_output, keeping_earlier
from nukes_lab._core.files import write_whole
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import one_line


def import_armies(
    armies: Annotated[
        list[Path],
        typer.Argument(
            metavar="ARMY...",
            help="Two army lists (JSON), or catalogues (TOML) to take bare. One fights itself.",
        ),
    ],
    races: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="The catalogues, v3/races; by default, near the lists."),
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="SCENARIO", help="Use this one's board and options.")
    ] = None,
    seed: options.Seed = 0,
    output: options.Output = None,
    notes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the notes as CSV too.")
    ] = None,
) -> None:
    """Make a scenario of Steampunk Fantasy from its authors' files, and list what is not exact."""
    for given in filter(None, (output, notes)):
        check_output(given)
    found = nl.import_armies(armies, races or None, board=board, seed=seed)
    text = nl.export(found.setup, "json").content
    # Without a file, standard output is the scenario alone.
    print(found, file=sys.stdout if output else sys.stderr)
    if output is None:
        print(text, end="")
    # Excel reads accents only after a byte-order mark.
    for file, content in ((output, text), (notes, "\ufeff" + frame_text(found.notes))):
        if file:
            with keeping_earlier(file):
                print(one_line(f"Written to {write_whole(file, content)}"), file=sys.stderr)
