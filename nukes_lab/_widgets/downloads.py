"""Buttons that hand a file to the browser."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import traitlets

from nukes_lab._widgets.scripted import Scripted, script


class Downloads(Scripted):
    """A button for each choice. `make` gives a file's name and bytes, or None."""

    _esm = script(Path(__file__).with_suffix(".js"))
    choices = traitlets.List().tag(sync=True)

    def __init__(
        self, choices: Mapping[str, str], make: Callable[[str], tuple[str, bytes] | None]
    ) -> None:
        super().__init__(choices=list(choices.items()))

        def heard(_: object, message: dict[str, Any], buffers: object) -> None:
            if made := make(message["name"]):
                self.send({"view": message["view"], "file": made[0]}, [made[1]])

        self.on_msg(heard)
