"""A button that sends a file from the browser."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from nukes_lab._core.files import MOST_BYTES


class Upload(anywidget.AnyWidget):  # type: ignore[misc]
    """Calls `opened(name, content)`. The browser refuses a file above `most_bytes`."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    text = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, text: str, opened: Callable[[str, bytes], object]) -> None:
        super().__init__(text=text)

        def heard(_: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
            opened(message["name"], b"".join(buffers))

        self.on_msg(heard)
