"""An unseen widget by which a designer learns whose place it takes in a browser's tab."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets


class BrowserTab(anywidget.AnyWidget):  # type: ignore[misc]
    """Calls `shown(predecessors)` each time it appears, with the writers that stood there."""

    _esm = Path(__file__).with_name("browser_tab.js").read_text(encoding="utf-8")
    file = traitlets.Unicode().tag(sync=True)
    writer = traitlets.Unicode().tag(sync=True)

    def __init__(self, file: Path, writer: str, shown: Callable[[list[str]], object]) -> None:
        super().__init__(file=str(file), writer=writer)
        self.on_msg(lambda _, message, buffers: shown(message["predecessors"]))
