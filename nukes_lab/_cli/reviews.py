"""Commands that judge positions: of a game, and of a set-up's first turns."""

from pathlib import Path
from typing import Annotated, Any

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.outputs import check_output, keeping_earlier
from nukes_lab._cli.studies import INTERRUPTED
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.files import MOST_BYTES, write_whole
from nukes_lab._core.tables import frame_text

AsCsv = Annotated[bool, typer.Option("--csv", help="Print the whole table as CSV.")]
Figure = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, in a .png file.")]


def review(
    source: Annotated[
        str, typer.Argument(metavar="RECORD", help="A game record, or - for standard input.")
    ],
    after: Annotated[
        int | None, typer.Option(help="Analyse only the position after this many actions.")
    ] = None,
    policy: Annotated[
        str | None, typer.Option(help="The player that judges; by default the strongest search.")
    ] = None,
    setup: Annotated[
        str | None, typer.Option(metavar="FILE.py:CLASS", help="For a game of your own.")
    ] = None,
    seed: options.Seed = 0,
    as_csv: AsCsv = False,
    figure: Figure = None,
) -> None:
    """Show where a game was won and lost. Ctrl-C stops and reports the turns so far."""
    if after is not None and (as_csv or figure):
        raise InputError("--csv and --figure are for a whole game, so leave --after out.")
    _check_figure(figure)
    own = None if setup is None else nl.load_setup(setup)
    content = typer.get_binary_stream("stdin").read(MOST_BYTES + 1) if source == "-" else source
    record = nl.load_record(content, setup=own)
    if after is not None:
        game = record.positions[whole_number("--after", after, 0, len(record))]
        print(nl.analyse(game, policy, seed=seed, setup=own))
        return
    _show(nl.review(record, policy, seed=seed), as_csv, figure)


def openings(
    source: options.Source,
    policies: Annotated[
        str | None, typer.Option(help="Who plays on: one player for all seats, or one a seat.")
    ] = None,
    games: Annotated[int, typer.Option(help="For each first turn.")] = 300,
    most: Annotated[int, typer.Option(help="With more first turns, only the best.")] = 24,
    first: Annotated[int | None, typer.Option(help="The seat that opens. By default 0.")] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    as_csv: AsCsv = False,
    figure: Figure = None,
) -> None:
    """Play on from every first turn, and list each with its share of wins and its main reply."""
    _check_figure(figure)
    found = nl.openings(
        options.setup_from(source, homes, edition),
        options.policies_from(policies, None),
        games,
        seed,
        workers,
        most=most,
        first=first,
        rules=options.rules_from(rule),
    )
    _show(found, as_csv, figure)


def _check_figure(file: Path | None) -> None:
    if file is not None:
        if file.suffix.lower() != ".png":
            raise InputError("--figure draws a PNG, so its file must end in .png.")
        check_output(file)


def _show(found: Any, as_csv: bool, figure: Path | None) -> None:
    from nukes_lab._plots.canvas import png
    from nukes_lab._review.words import flat_table

    print(frame_text(flat_table(found.table)).rstrip("\n") if as_csv else found)
    if figure and len(found.table):
        with keeping_earlier(figure):
            write_whole(figure, png(nl.plot(found)))
    raise typer.Exit(INTERRUPTED if found.interrupted else 0)
