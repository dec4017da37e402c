"""What an export gives, and the games that export their set-ups in a `hooks/export.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nukes_lab._core.registry import entries, game_of, hooks_module
from nukes_lab._core.wording import one_line


@dataclass(frozen=True, repr=False)
class Export:
    """`content` is text, or bytes for png and PDF.

    `warnings` say what is illegal or left out, and which tokens run short.
    """

    format: str
    content: str | bytes
    file_name: str
    warnings: tuple[str, ...]
    path: Path | None

    def __repr__(self) -> str:
        where = f"written to {one_line(str(self.path))}" if self.path else "not written"
        return "\n".join([f"<Export: {self.format}, {where}>", *self.warnings])


def exporter_of(source: object) -> Callable[..., Export] | None:
    """Give `export(setup, to, path, paper, tile_mm)` of the source's game, if that has one."""
    is_of_a_game = any(entry.name == game_of(source) for entry in entries())
    module = hooks_module(game_of(source), "export") if is_of_a_game else None
    return module.export if module else None
