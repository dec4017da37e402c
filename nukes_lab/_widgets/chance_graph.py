"""The graph of a review, to click on."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets


class ChanceGraph(anywidget.AnyWidget):  # type: ignore[misc]
    """Calls `jump(step)` with the end of the turn that was clicked."""

    _esm = Path(__file__).with_name("chance_graph.js").read_text(encoding="utf-8")
    picture = traitlets.Unicode().tag(sync=True)

    def __init__(self, jump: Callable[[int], object]) -> None:
        super().__init__()
        self.add_class("nl-graph")
        self.on_msg(lambda _, message, buffers: jump(int(message["step"])))
