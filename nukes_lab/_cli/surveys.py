"""Commands that play on many boards."""

from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.outputs import check_output, keeping_earlier
from nukes_lab._cli.studies import INTERRUPTED
from nukes_lab._core.entry import resolve
from nukes_lab._core.files import write_whole
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.formats.layouts import layout_text


def sweep(
    sources: Annotated[
        list[str], typer.Argument(metavar="LAYOUT...", help="One board or several.")
    ],
    policies: Annotated[
        list[str] | None,
        typer.Option(help="One player for all seats, or one a seat. Repeat for more."),
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUES", help="Values to try, such as hostages=20/21,20. Repeatable."
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="For each combination.")] = 1_800,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    out: options.Resume = None,
    scheduler: options.Scheduler = None,
    edition: options.EditionName = None,
) -> None:
    """Play every combination of boards, players and rules, and print a CSV table."""
    from nukes_lab._analysis.sweep import told_apart
    from nukes_lab._simulation.cluster import connected

    tables = [text.split(",") if "," in text else text for text in policies or []]
    grid = {name: values.split("/") for name, values in options.rules_from(rule).items()}
    layouts = [resolve(options.setup_from(source, None, edition)) for source in sources]
    with connected(scheduler) as client:
        rows = nl.sweep(
            told_apart(layouts, sources),
            tables or None,
            rules=grid,
            games=games,
            seed=seed,
            out=out,
            workers=workers,
            client=client,
        )
    print(frame_text(rows.assign(layout=rows["layout"].map(one_line))), end="")
    raise typer.Exit(INTERRUPTED if rows["interrupted"].any() else 0)


def census(
    sample: Annotated[int | None, typer.Option(help="Race this many at random, not all.")] = None,
    effort: Annotated[str, typer.Option(help="quick or normal.")] = "normal",
    seed: options.Seed = 0,
    rule: options.RuleTexts = None,
    workers: options.Workers = None,
    out: options.Resume = None,
    scheduler: options.Scheduler = None,
    edition: options.EditionName = None,
) -> None:
    """Race the 207,900 three-seat boards with third-turn symmetry for the fairest."""
    from nukes_lab._simulation.cluster import connected

    if out:
        check_output(out / "heats.csv")
        check_output(out / "winners.csv")
    with connected(scheduler) as client:
        found = nl.census(
            sample=sample,
            effort=effort,
            edition=edition,
            rules=options.rules_from(rule),
            seed=seed,
            out=out,
            workers=workers,
            client=client,
        )
    print(found)
    if out:
        texts = {"heats.csv": frame_text(found.heats), "winners.csv": frame_text(found.table)}
        texts |= {f"{layout.name}.json": layout_text(layout) for layout in found.layouts}
        for name, text in texts.items():
            with keeping_earlier(out / name):
                write_whole(out / name, text)
