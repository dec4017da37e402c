"""The base of the widgets that have a script of their own and must hear from Python."""

import uuid
from pathlib import Path
from typing import Any

import anywidget
import traitlets

# Gives a script `watchConnection`, which says when Python is gone.
CONNECTION = Path(__file__).with_name("connection.js")


def script(*files: Path) -> str:
    """Join a widget's files into one module, whose `render` should call `keepListening`."""
    files = (Path(__file__).with_suffix(".js"), *files)
    return "".join(file.read_text(encoding="utf-8") for file in files)


class Scripted(anywidget.AnyWidget):  # type: ignore[misc]
    own_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, **traits)
