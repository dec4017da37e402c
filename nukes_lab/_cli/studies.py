"""Commands that play games."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

import nukes_lab as nl
from nukes_lab._cli import options
from nukes_lab._cli.outputs import beside, check_output, keeping_earlier
from nukes_lab._core.documents import to_json
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.entry import is_claimed, resolve
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.editions import edition_name

INTERRUPTED = 130
_NUKES_PLAYERS = "greedy,search,learned,expert"


def simulate(
    source: options.Source,
    policies: Annotated[
        str | None,
        typer.Option(
            help="One player a seat, such as greedy,rush, or one for all. By default greedy, "
            "or random in a game without it."
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10_000,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    first: Annotated[
        str | None, typer.Option(help="The seat that moves first, or rotate. By default 0.")
    ] = None,
    net: options.Nets = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    out: options.Resume = None,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
    edition: options.EditionName = None,
) -> None:
    """Play many games, and say who won. Ctrl-C stops and reports the games so far."""
    from nukes_lab._analysis.summary import run_document, run_text
    from nukes_lab._simulation.cluster import connected

    players = options.policies_from(policies, net, "greedy")
    layout, rules = options.setup_from(source, homes, edition), options.rules_from(rule)
    with connected(scheduler) as client:
        results = nl.simulate(
            layout,
            players,
            games,
            seed,
            workers,
            rules=rules,
            first=first
            and (int(first) if first.isdecimal() and len(first) < 10 else first.lower()),
            out=out,
            client=client,
        )
    if len(results):
        print(to_json(run_document(results)).rstrip() if as_json else run_text(results))
    raise typer.Exit(INTERRUPTED if results.interrupted else 0)


def report(
    source: Annotated[
        list[str],
        typer.Argument(
            metavar="LAYOUT...",
            help="A shipped name, a file, the map's text, - for standard input, my_game.py:Race "
            "or openspiel:NAME. Several give one page that compares them.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="By default, reports/<board's name>, or reports/comparison.",
        ),
    ] = None,
    effort: options.Effort = "normal",
    seed: options.Seed = 0,
    margin: options.Margin = 0.05,
    until_known: Annotated[
        bool, typer.Option("--until-known", help="Play on until the verdict is known.")
    ] = False,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
) -> None:
    """Write a board's balance report, and print its verdict and its path."""
    from nukes_lab._report.comparison import naming

    setups, rules, is_alone = [], options.rules_from(rule), len(source) == 1
    for place, one in enumerate(source):
        with contextlib.nullcontext() if is_alone else naming(one, place):
            setups.append(options.setup_from(one, homes, edition))
    written = nl.report(
        setups[0] if is_alone else setups,
        output,
        effort=effort,
        rules=rules,
        seed=seed,
        margin=margin,
        until_known=until_known,
        workers=workers,
    )
    print(written)
    raise typer.Exit(INTERRUPTED if (written.balance if is_alone else written).interrupted else 0)


def tournament(
    sources: Annotated[
        list[str], typer.Argument(metavar="LAYOUT...", help="One board or several.")
    ],
    policies: Annotated[
        str | None, typer.Option(help=f"By default {_NUKES_PLAYERS}, or another game's levels.")
    ] = None,
    games: Annotated[int, typer.Option(help="For each board, pairing and seat.")] = 60,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    net: options.Nets = None,
    rule: options.RuleTexts = None,
    edition: options.EditionName = None,
    out: options.Resume = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Let every player meet every other from every seat, and rate them."""
    from nukes_lab._simulation.cluster import connected

    setups = [options.setup_from(source, None, edition) for source in sources]
    if policies is None and is_claimed(sources[0]):
        players = resolve(setups[0]).levels(EFFORTS["normal"])
    else:
        players = options.policies_from(policies or _NUKES_PLAYERS, net)
    with connected(scheduler) as client:
        found = nl.tournament(
            setups,
            players,
            games=games,
            seed=seed,
            rules=options.rules_from(rule),
            out=out,
            workers=workers,
            client=client,
        )
    print(found)
    raise typer.Exit(INTERRUPTED if found.interrupted else 0)


def solve(
    source: options.Source,
    turns: Annotated[int, typer.Option(help="The seat's own turns to win within.")] = 2,
    seat: Annotated[int | None, typer.Option(help="By default, the seat to move.")] = None,
    after: Annotated[
        int | None, typer.Option(help="LAYOUT is a game record: solve it after this many actions.")
    ] = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
) -> None:
    """Look for a forced win, from the opening or from a point in a game, and show the line."""
    from nukes_lab._games.nukes.players.proof import NODES

    if after is None:
        game = nl.Game.new(options.layout_from(source, homes, edition), options.rules_from(rule))
    else:
        record = nl.load_record(source)
        if edition and edition_name(edition) != record.start.edition:
            raise InputError(f"This is a game of the {record.start.edition} edition.")
        game = record.positions[whole_number("--after", after, 0, len(record))]
    print(proof := nl.solve(game, turns, seat=seat))
    raise typer.Exit(INTERRUPTED if proof.forced is None and proof.nodes < NODES else 0)


def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The net's .npz file.")
    ],
    source: Annotated[
        str | None, typer.Argument(metavar="[LAYOUT]", help="A board to tune a net to.")
    ] = None,
    seed: Annotated[int, typer.Option(help="1, 2 and 3 give the shipped nets of expert.")] = 1,
    games: Annotated[int | None, typer.Option(help="Games of self-play.")] = None,
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="A net to go on from.")] = None,
    out: options.Resume = None,
    workers: options.Workers = None,
    rule: options.RuleTexts = None,
    homes: options.Homes = None,
    edition: options.EditionName = None,
    player: Annotated[str | None, typer.Option(help="expert, or master.")] = None,
    nets: Annotated[
        int, typer.Option(help="How many nets for master train together, as NAME-1.npz and on.")
    ] = 1,
) -> None:
    """Train a net on varied boards, or tune one to yours. Ctrl-C keeps it as NAME-stopped.npz."""
    from nukes_lab._training.training import is_finished, train_nets

    layout = None if source is None else options.setup_from(source, homes, edition)
    check_output(output, out)
    rules = options.rules_from(rule) or None
    with RunOptions(workers, True, None) as run:
        trained = train_nets(layout, rules, edition, seed, games, start, player, nets, out, run)
    finished = is_finished(trained[0], layout is not None, games)
    for number, net in enumerate(trained if trained[0].training["games"] else (), 1):
        file = output if nets == 1 else beside(output, str(number))
        file = file if finished else beside(file, "stopped")
        with keeping_earlier(file):
            saved = net.save(file)
        print(f"{net}\n{one_line(str(saved))}")
    raise typer.Exit(0 if finished else INTERRUPTED)
