"""Telling a scenario from any other set-up. Every `load_setup` asks, so this imports little."""

import re
from pathlib import Path

from nukes_lab._core.files import shipped
from nukes_lab._core.sources import content_of, file_of

_MARKED = re.compile(
    r"""(?<!\\)["'\u201c](?:game["'\u201d]\s*:\s*["'\u201c]\s*steampunk|armies["'\u201d]\s*:"""
    r"""|nukes-lab-steampunk-scenario")""",
    re.IGNORECASE,
)
_ARMY_LIST = re.compile(r'(?<!\\)"race"\s*:', re.IGNORECASE)
_CATALOGUE = re.compile(r"^[ \t]*+\[ *+(?:races|units)[.\]]", re.MULTILINE)
_SHIPPED_NAME = re.compile(r"steampunk-[\w-]{0,80}", re.IGNORECASE)


def shipped_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("layouts") / "steampunk").glob("*.json"))}


def is_the_authors(text: str) -> bool:
    """Say whether text is a catalogue or an army list of the game's authors."""
    return not _MARKED.search(text) and bool(_ARMY_LIST.search(text) or _CATALOGUE.search(text))


def is_like_a_shipped_name(source: object) -> bool:
    return isinstance(source, str) and bool(_SHIPPED_NAME.fullmatch(source.strip()))


def is_steampunk(source: object) -> bool:
    """Say whether a name, a path, text or bytes are of Steampunk Fantasy, by content alone."""
    shipped_ones = shipped_scenarios()
    if is_like_a_shipped_name(source) and not file_of(source, shipped_ones):
        # A misspelt name gets this game's advice, unless it may be a board's file without ".json".
        return not Path(f"{source}.json").exists()
    text = content_of(source, shipped_ones)
    return bool(_MARKED.search(text)) or is_the_authors(text)
