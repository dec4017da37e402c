"""The graph of a review, to click on."""

from collections.abc import Callable
from pathlib import Path

import traitlets

from nukes_lab._widgets.scripted import Scripted, script


class ChanceGraph(Scripted):
    """Calls `jump(step)` with the end of the turn that was clicked."""

    _esm = script(Path(__file__).with_suffix(".js"))
    picture = traitlets.Unicode().tag(sync=True)

    def __init__(self, jump: Callable[[int], object]) -> None:
        super().__init__()
        self.add_class("nl-graph")
        self.on_msg(lambda _, message, buffers: jump(int(message["step"])))
