"""The nukes-lab command."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer

import nukes_lab as nl
from nukes_lab._cli import armies, boards, opening, remedies, reviews, streams, studies, surveys
from nukes_lab._cli.playtests import playtests
from nukes_lab._core.errors import InputError

_MISTAKE = 2
# What a shell reports of any program whose reader has left.
_BROKEN_PIPE = 141

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
_COMMANDS: list[Any] = [
    opening.open_designer,
    boards.validate,
    boards.generate,
    boards.generate_risk,
    boards.generate_steampunk,
    boards.layouts,
    boards.export,
]
_COMMANDS += [studies.simulate, studies.report, studies.tournament, studies.solve, studies.train]
_COMMANDS += [remedies.handicap, remedies.what_if, remedies.optimise, remedies.formats]
_COMMANDS += [surveys.sweep, surveys.census, reviews.review, reviews.openings]
_COMMANDS += [playtests, armies.import_armies]
for command in _COMMANDS:
    app.command(command.__name__.removesuffix("_designer").replace("_", "-"))(command)


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Design boards and games, check them against the rules and measure their balance."""
    if version or context.invoked_subcommand is None:
        print(f"Nukes Lab {nl.__version__}" if version else context.get_help())
        raise typer.Exit


def main(words: Sequence[str] | None = None) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output is data, and a Windows code page could not hold every name.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        with streams.checked_output(), streams.plain_warnings():
            status = typer.main.get_command(app).main(words, "nukes-lab", standalone_mode=False)
    except streams.ReaderLeft:
        status = _BROKEN_PIPE
    except (InputError, typer.TyperException) as error:
        message = getattr(error, "format_message", error.__str__)()
        streams.say(message)
        status = _MISTAKE
    except (KeyboardInterrupt, typer.Abort):
        status = studies.INTERRUPTED
    sys.exit(status or 0)
