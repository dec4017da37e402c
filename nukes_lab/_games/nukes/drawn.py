"""Boards that draw themselves in a notebook."""

import importlib


class Drawn:
    """It has `tiles` and `homes`."""

    def _repr_svg_(self) -> str:
        # The drawing imports the boards, so it is found by name when a notebook asks.
        return importlib.import_module(f"{__package__}.drawing.svg").board_svg(self)
