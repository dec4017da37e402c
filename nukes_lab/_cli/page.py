"""The designer as a page of its own, served by Voila."""

import html
import os
import re
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler
from voila.voila_identity_provider import VoilaLoginHandler

from nukes_lab._core.documents import to_json
from nukes_lab._core.files import write_whole

_CODE = "import os, nukes_lab as nl\nos.chdir(os.environ['NUKES_LAB_FOLDER'])\nnl.Designer()"
_NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 4,
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}},
    "cells": [
        {"cell_type": "markdown", "source": "## Nukes Lab", "metadata": {}},
        {"cell_type": "code", "source": _CODE, "metadata": {}, "outputs": [], "execution_count": 0},
    ],
}
_OUTSIDE_STYLESHEET = re.compile(r'<link rel="stylesheet" href="https?://[^>]*>')
_UNCLAIMED = {"cull_idle_timeout": 120, "cull_interval": 30}


class _Designer(TornadoVoilaHandler):  # type: ignore[misc]
    def get(self, path: str | None = None) -> Any:
        # Reading it sets the cookie, without which a closing page may not stop its kernel.
        _ = self.xsrf_token
        return super().get(path)

    def write(self, chunk: str | bytes) -> None:
        super().write(_self_contained(chunk))


class _Login(VoilaLoginHandler):  # type: ignore[misc]
    def write(self, chunk: str | bytes) -> None:
        super().write(_self_contained(chunk))


def _self_contained(chunk: str | bytes) -> str | bytes:
    """Drop the links to other sites' icon fonts, which Voila's templates give no way to omit."""
    return _OUTSIDE_STYLESHEET.sub("", chunk) if isinstance(chunk, str) else chunk


class _Kernels(AsyncMappingKernelManager):  # type: ignore[misc]
    """Stops the kernel of a page that was closed while loading, and so never asked for that.

    A kernel that a page has reached is spared: its computer may only have been asleep.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._claimed: set[str] = set()

    def notify_connect(self, kernel_id: str) -> None:
        self._claimed.add(kernel_id)
        super().notify_connect(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self._claimed:
            await super().cull_kernel_if_idle(kernel_id)


class Server(Voila):  # type: ignore[misc]
    @property
    def display_url(self) -> str:
        # Voila leaves a given token out of the addresses that it prints and opens.
        return f"{self.connection_url}?token={self.token}"

    def init_handlers(self) -> list[Any]:
        ours = {TornadoVoilaHandler: _Designer, VoilaLoginHandler: _Login}
        return [(url, ours.get(kind, kind), *rest) for url, kind, *rest in super().init_handlers()]

    def launch_browser(self) -> None:
        # Through a private file, since other users can read a browser's command line.
        redirect = f'<meta http-equiv="refresh" content="0;url={html.escape(self.display_url)}">'
        address = write_whole(Path(self.connection_dir, "open.html"), redirect).as_uri()
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def serve(folder: Path, flags: list[str]) -> None:
    """Serve the designer, which keeps its work in that folder, until Ctrl-C."""
    os.environ["NUKES_LAB_FOLDER"] = str(folder)
    config = Config(
        VoilaConfiguration={"multi_kernel_manager_class": _Kernels}, MappingKernelManager=_UNCLAIMED
    )
    # Voila serves the files beside its notebook, so that gets a folder to itself.
    with tempfile.TemporaryDirectory() as scratch:
        notebook = write_whole(Path(scratch, "Nukes Lab.ipynb"), to_json(_NOTEBOOK))
        Server.launch_instance([str(notebook), *flags], config=config)
