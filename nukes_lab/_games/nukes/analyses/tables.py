"""What tables by region share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from nukes_lab._games.nukes.board.hexes import Region, region_id


def region_columns(region: Region) -> dict[str, Any]:
    return {"region": region_id(region), "q": region[0], "r": region[1]}


def by_region(table: pd.DataFrame, column: str) -> dict[Region, Any]:
    """One column by region, without its missing values."""
    known = table[table[column].notna()]
    return dict(zip(regions_of(known), known[column].tolist(), strict=True))


def regions_of(table: pd.DataFrame) -> list[Region]:
    return list(zip(table["q"].tolist(), table["r"].tolist(), strict=True))


def frame(rows: Iterable[dict[str, Any]], *gappy: str) -> pd.DataFrame:
    """A table in which the named columns are whole numbers that may be missing."""
    return pd.DataFrame(list(rows)).astype(dict.fromkeys(gappy, "Int64"))
