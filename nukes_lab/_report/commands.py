"""The commands that a report prints, to be run where the report was."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.files import PathLike, shipped

INSTALLED = "nukes-lab"


def launcher() -> str:
    """Name the program. A checkout has it on no path, and starts it through `lab`."""
    if Path("lab").resolve() != shipped("lab").resolve():
        return INSTALLED
    return "py -3 lab" if os.name == "nt" else "./lab"


def near(path: PathLike) -> str:
    """Write a path from the working folder if it lies there, so that the page can be shared."""
    whole = Path(path).resolve()
    text = (whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole).as_posix()
    return f"./{text}" if text.startswith("-") else text


class Commands(NamedTuple):
    """They are for a report in this `folder`, and judge by its `margin`."""

    folder: Path
    margin: float

    def path(self, name: str = "") -> str:
        return near(self.folder / name)

    def line(self, name: str, source: Sequence[str], out: str | None = None) -> str:
        """Write a command. One that judges fairness writes to `out`, in the report's folder."""
        words = [name, *source]
        if out is not None:
            words += ["-o", self.path(out), *["--margin", f"{self.margin:g}"] * self._has_margin]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return f"{launcher()} {join(words)}"

    def call(self, name: str, *arguments: str, judges: bool = True) -> str:
        """Write a line of Python, for a set-up that no command can name."""
        margin = [f"margin={self.margin:g}"] * (self._has_margin and judges)
        return f"nl.{name}({', '.join([*arguments, *margin])})"

    @property
    def _has_margin(self) -> bool:
        return self.margin != MARGIN
