"""Arguments and options that several commands take."""

import re
import sys
import warnings
from pathlib import Path
from typing import Annotated, Any

import typer

import nukes_lab as nl
from nukes_lab._core.entry import is_claimed, resolve
from nukes_lab._core.errors import InputError, InputWarning
from nukes_lab._core.files import MOST_BYTES
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.engine.setting import restated, with_readable_rules

Source = Annotated[
    str,
    typer.Argument(
        metavar="LAYOUT",
        help="A shipped name, a file, the map's text, - for standard input, "
        "my_game.py:Race for a game of your own, or openspiel:NAME.",
    ),
]
Homes = Annotated[
    str | None,
    typer.Option(metavar="REGIONS", help="The homes by seat, such as R3D5,R3D14 or '3,0 -3,0'."),
]
RuleTexts = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="An option, such as variant=siege, pie=true or hostages=21,20. Repeat for more.",
    ),
]
EditionName = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="standard or classic; by default the board's own, or standard."
    ),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Workers = Annotated[int | None, typer.Option(help="Cores to play on; all by default.")]
Effort = Annotated[str, typer.Option(help="quick, normal or deep.")]
Nets = Annotated[
    list[Path] | None,
    typer.Option(
        "--net", metavar="FILE", help="A net of your own for learned and expert. Repeatable."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A dask scheduler, whose workers play.")
]
Resume = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", help="Keep the work here; the same command goes on from it."
    ),
]
Margin = Annotated[float, typer.Option(help="How far from even a fair share may lie.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="A file in place of standard output."),
]

_REGION = re.compile(r"[^\s,;()R][^\s,;()]*\s*,\s*[^\s,;()]+|[^\s,;()]+", re.IGNORECASE)


def setup_from(
    source: str, homes: str | None, edition: str | None, shows_notes: bool = False
) -> Any:
    """Open any game's set-up."""
    if not is_claimed(source):
        return layout_from(source, homes, edition, shows_notes)
    if homes is not None:
        raise InputError("--homes is for boards of Nukes only.")
    return resolve(nl.load_setup(source), edition=edition).given


def layout_from(
    source: str, homes: str | None, edition: str | None, shows_notes: bool = False
) -> nl.Layout:
    """Open a board of Nukes, without notes that other homes or another edition have outdated."""
    if is_claimed(source):
        raise InputError(
            f"This is for boards of Nukes only, and does not apply to {quoted(source)}."
        )
    content = sys.stdin.buffer.read(MOST_BYTES + 1) if source == "-" else source
    read = nl.load_layout(content)
    layout, left_out = restated(
        read, nl.load_layout(read, homes=regions_from(homes), edition=edition)
    )
    for sentence in left_out * shows_notes:
        warnings.warn(sentence, InputWarning, stacklevel=2)
    return with_readable_rules(layout)


def policies_from(text: str | None, nets: list[Path] | None, usual: str = "") -> Any:
    """Give one player or a list, or None for the game's own choice. `nets` go to those with nets.

    `usual` names that choice, for when it is given nets.
    """
    from nukes_lab._players.nets import nets_of

    if text is None and not nets:
        return None
    names: list[Any] = (usual if text is None else text).split(",")
    if nets:
        players = [nl.policy(name) for name in names]
        if not any(map(nets_of, players)):
            raise InputError("--net is for the policies learned and expert.")
        names = [nl.policy(p, nets=nets, name=p.name) if nets_of(p) else p for p in players]
    return names if len(names) > 1 else names[0]


def regions_from(text: str | None) -> list[str] | None:
    return None if text is None else _REGION.findall(text)


def rules_from(texts: list[str] | None) -> dict[str, str]:
    return pairs_from("--rule", texts, "support_per=unit")


def pairs_from(option: str, texts: list[str] | None, example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts or []:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise InputError(f"{option} is written like {example}, not {quoted(text)}.")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{option} gives {quoted(name)} two different values.")
    return pairs
