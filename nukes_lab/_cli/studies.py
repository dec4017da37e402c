"""Commands that play games."""

from pathlib import Path
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._formats.documents import to_json

INTERRUPTED = 130


def simulate(
    source: options.Source,
    policies: Annotated[
        str, typer.Option(help="One player a seat, such as greedy,rush, or one for all.")
    ] = "greedy",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10_000,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    first: Annotated[str, typer.Option(help="The seat that moves first, or rotate.")] = "0",
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder to store the games in.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play many games, and say who won. Ctrl-C stops and reports the games so far."""
    from nukes_lab._analysis.summary import run_document, run_text

    names = [name.strip() for name in policies.split(",")]
    results = nl.simulate(
        options.layout_from(source, homes),
        names if len(names) > 1 else names[0],
        games,
        seed,
        workers,
        rules=options.rules_from(rule),
        first=int(first) if first.isdecimal() else first.lower(),
        out=out,
    )
    if len(results):
        print(to_json(run_document(results)).rstrip() if as_json else run_text(results))
    raise typer.Exit(INTERRUPTED if results.interrupted else 0)


def report(
    source: options.Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="By default, reports/<board's name>."),
    ] = None,
    effort: Annotated[str, typer.Option(help="quick, normal or deep.")] = "normal",
    seed: options.Seed = 0,
    margin: options.Margin = 0.05,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
) -> None:
    """Write a board's balance report, and print its verdict and its path."""
    layout, rules = options.layout_from(source, homes), options.rules_from(rule)
    written = nl.report(
        layout, output, effort=effort, rules=rules, seed=seed, margin=margin, workers=workers
    )
    print(written)
    raise typer.Exit(INTERRUPTED if written.balance.interrupted else 0)
