"""Seats, chances and turns in a designer's words."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import pandas as pd

from nukes_lab._analysis.phrases import whole_percent
from nukes_lab._core.game import notation
from nukes_lab._core.resolved import ResolvedSetup

SHARED_DRAWS = "A draw counts as shared."
FOR_WHOM = f"The chances suppose good play from here on. {SHARED_DRAWS}"


def seat_names(setup: ResolvedSetup, players: Sequence[str] = ()) -> tuple[str, ...]:
    """Name each seat, with its player if a record tells."""
    named = [*players, *[""] * setup.seats]
    return tuple(
        f"{named[seat]} (seat {seat})" if named[seat] else f"Seat {seat}"
        for seat in range(setup.seats)
    )


def turn_text(actions: Iterable[Any]) -> str:
    return "; ".join(map(notation, actions))


def flat_table(table: pd.DataFrame) -> pd.DataFrame:
    """Write each turn in a table as text, for a spreadsheet."""
    return table.map(lambda cell: turn_text(cell) if isinstance(cell, list) else cell)


def chances_text(names: Sequence[str], chances: Iterable[float]) -> str:
    pairs = zip(names, chances, strict=True)
    return ", ".join(f"{name} {whole_percent(chance)}" for name, chance in pairs)


def paragraphs(sentences: Iterable[str | None], style: str = "") -> str:
    return "".join(f'<p style="{style}">{escape(one)}</p>' for one in sentences if one)


def small_print(sentences: Iterable[str | None]) -> str:
    return paragraphs([" ".join(filter(None, sentences))], "opacity:0.7;font-size:90%")


def html_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        left = 'style="text-align:left"'
        return f"<tr>{''.join(f'<{tag} {left}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line('th', headings)}{''.join(line('td', row) for row in rows)}</table>"


def side_by_side(picture: str, text: str) -> str:
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:8px 20px;align-items:flex-start">'
        f'<div style="max-width:100%;overflow:auto">{picture}</div>'
        f'<div style="flex:1 1 320px">{text}</div></div>'
    )
