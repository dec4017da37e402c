"""Starting JupyterLab or Voila on the designer."""

import os
import secrets
from pathlib import Path
from typing import Annotated

import typer

from nukes_lab._core.errors import whole_number
from nukes_lab._core.files import as_path, explained, is_installed, read_bytes, shipped, write_whole

_THIS_COMPUTER = "127.0.0.1"


def open_designer(
    app: Annotated[bool, typer.Option("--app", help="Only the designer, as a page.")] = False,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the notebooks and your work are kept.")
    ] = None,
    port: Annotated[int, typer.Option(help="The first port to try.")] = 8888,
    browser: Annotated[bool, typer.Option(help="Open it in the browser.")] = True,
) -> None:
    """Open the notebooks in JupyterLab. It listens on this computer only, behind a token."""
    port = whole_number("The port", port, 1, 65535)
    folder = working_folder(folder)
    # A kernel called python3 from some other installation would lack this package.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Given outright, since a user's Jupyter settings might switch the token off.
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    flags = [f"--port={port}", *["--no-browser"] * (not browser)]
    (_serve_page if app else _serve_notebooks)(folder, token, flags)


def working_folder(folder: Path | None) -> Path:
    """A folder with the notebooks in it. One that is there already is never replaced."""
    originals = shipped("notebooks")
    usual = Path("nukes-lab-notebooks") if is_installed() else originals
    folder = as_path(folder or usual).absolute()
    with explained("write to", folder):
        for notebook in originals.glob("*.ipynb"):
            if not (folder / notebook.name).exists():
                write_whole(folder / notebook.name, read_bytes(notebook))
    return folder


def _serve_notebooks(folder: Path, token: str, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    first = min(shipped("notebooks").glob("*.ipynb")).name
    flags += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    os.chdir(folder)
    typer.echo(f"If the browser asks for a token, it is {token}", err=True)
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.ip={_THIS_COMPUTER}",
            f"--IdentityProvider.token={token}",
            f"--LabApp.default_url=/lab/tree/{first}",
            *flags,
        ]
    )


def _serve_page(folder: Path, token: str, flags: list[str]) -> None:
    from nukes_lab._cli import page

    page.serve(folder, [f"--Voila.ip={_THIS_COMPUTER}", f"--token={token}", *flags])
