"""A club's spreadsheet in the designer: an upload, and its shares beside simulated ones."""

import base64
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as w

from nukes_lab._analysis.playtest_findings import findings, heading
from nukes_lab._analysis.playtest_shares import BoardShares
from nukes_lab._analysis.playtests import (
    Playtests,
    boards_of,
    compared,
    levels_of,
    playtests_in,
    with_levels,
)
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import one_of
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import one_line
from nukes_lab._widgets import parts
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, dropdown, faint, note, row
from nukes_lab._widgets.source import source_of

_INVITATION = (
    "Upload your club's spreadsheet (.xlsx, .ods or .csv) to see what real games say. It needs a "
    "row a game, under the headings board, player 1, player 2, first and winner. Write who started "
    "and who won by name, or draw."
)
_BY_NAME, _IN_HAND = "the board of that name", "the board under Design"


class PlaytestPanel(Kept):
    """`source` holds the board that may stand for one which the sheet names."""

    def __init__(self, source: Any, seed: int = 0) -> None:
        self._source, self._seed = source_of(source, None), seed
        self._watchers: list[Callable[[], object]] = []
        self.club: Playtests | None = None
        self._file = {"name": "", "content": ""}
        # What was simulated for each board, by its name in the list.
        self._simulated: dict[str, str] = {}
        # A closing kernel ends the job, but the result that was asked for is still to come.
        self._awaited = False
        self._job = parts.Job(self._show)
        self._board = dropdown("Board", [], self._show)
        self._with = dropdown("Simulate", [_BY_NAME, _IN_HAND])
        self._effort = dropdown("Effort", list(EFFORTS))
        self._run = button("Compare", self.compare, "Simulate, to put beside your games", main=True)
        self._choices = row(self._board, self._with, self._effort, self._run, self._job.controls)
        self._message, self._about = parts.Message(), w.HTML()
        self._picture, self._words = w.HTML(), w.HTML()
        self.widget = parts.stack(
            row(parts.upload("Upload a spreadsheet", self._message.guard(self.open))),
            self._message,
            self._about,
            self._choices,
            self._job.message,
            parts.columns([self._picture], [self._words]),
            name="nl-playtests",
        )
        self._show()

    def open(self, name: str, content: bytes) -> None:
        """Show a file. One that is refused leaves the last as it was."""
        club = playtests_in(content, name)
        self._job.stop.set()
        self._awaited, self._job.message.value = False, ""
        self._take(club, {"name": name, "content": base64.b64encode(content).decode()}, {})

    def _take(
        self, club: Playtests | None, file: dict[str, str], simulated: dict[str, str]
    ) -> None:
        names = [f"{b.board[0]}, {b.seats} seats" for b in boards_of(club)] if club else []
        self.club, self._board.options = None, names
        self._board.index = 0 if names else None
        self.club, self._file, self._simulated = club, file, simulated
        self._show()

    @property
    def _chosen(self) -> BoardShares | None:
        return boards_of(self.club)[self._board.index] if self.club else None

    def compare(self) -> None:
        """Simulate the chosen board in the background, as the Compare button does."""
        club, chosen, label = self.club, self._chosen, self._board.value
        if club is None or chosen is None:
            return
        setup = self._source.setup if self._with.value == _IN_HAND else None
        said = f"The levels played {_IN_HAND}, {setup.name}, as it was then." if setup else ""

        def work() -> None:
            with RunOptions(None, self._job.report, self._job.stop) as run:
                found = compared(club, {chosen.board: setup}, self._effort.value, self._seed, run)
                self._awaited = run.interrupted and not self._job.stop.is_set()
                run.insist_on_finishing()
            if isinstance(why := levels_of(found)[chosen.board], str):
                hint = f" Open it under Design, and simulate {_IN_HAND}." * (setup is None)
                self._message.value = note(why + hint, "bad")
            elif self.club is club:
                self.club, self._simulated = found, self._simulated | {label: said}

        self._message.value, self._awaited = "", True
        self._tell()
        self._job.start(work)

    def wait(self) -> Playtests | None:
        self._job.wait()
        return self.club

    def _show(self) -> None:
        club, chosen = self.club, self._chosen
        parts.reveal(self._choices, club)
        self._run.disabled = self._job.running
        if club is None or chosen is None:
            self._about.value, self._picture.value, self._words.value = faint(_INVITATION), "", ""
        else:
            about = faint(": ".join(filter(None, [one_line(self._file["name"]), club.title])))
            self._about.value = about + "".join(note(line, "doubt") for line in club.notices)
            lines = filter(None, [*findings(chosen), self._simulated.get(self._board.value)])
            self._words.value = parts.title(heading(chosen)) + parts.bullets(lines)
            self._picture.value = _image(club, chosen) if chosen.roles else ""
        self._tell()

    def _saved(self) -> dict[str, Any]:
        club = self.club
        levels = [[*board, one] for board, one in levels_of(club).items()] if club else []
        return {
            **self._file,
            "board": self._board.value,
            "effort": self._effort.value,
            "levels": levels,
            "simulated": self._simulated,
            "awaited": self._awaited,
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        file, club = {"name": str(saved["name"]), "content": str(saved["content"])}, None
        if file["content"]:
            club = playtests_in(base64.b64decode(file["content"]), file["name"])
            club = with_levels(club, {(name, seats): one for name, seats, one in saved["levels"]})
            # Damaged levels fail here, before anything is replaced.
            repr(club)
        self._effort.value = one_of("effort", saved["effort"], EFFORTS)
        self._awaited = bool(saved["awaited"])
        self._take(club, file, dict(saved["simulated"]))
        if saved["board"] in self._board.options:
            self._board.value = saved["board"]
        broken_off = "The simulation was broken off: press Compare to start it again."
        self._job.message.value = note(broken_off * self._awaited)


def _image(club: Playtests, chosen: BoardShares) -> str:
    from nukes_lab._plots.canvas import png
    from nukes_lab._plots.playtests import playtests_chart

    data = base64.b64encode(png(playtests_chart(club, [chosen]))).decode()
    about = escape(f"The shares of the wins on {chosen.board[0]}")
    return f'<img src="data:image/png;base64,{data}" alt="{about}" style="max-width: 100%">'
