"""Opening a scenario from a name, a file or pasted text."""

from nukes_lab._core.documents import parse_json
from nukes_lab._core.errors import InputError, closest
from nukes_lab._core.files import MOST_BYTES, read_bytes
from nukes_lab._core.sources import file_of, plain_text
from nukes_lab._core.wording import listed, one_line, quoted
from nukes_lab._games.steampunk.formats import scenario_json
from nukes_lab._games.steampunk.formats.recognising import (
    is_like_a_shipped_name,
    is_steampunk,
    is_the_authors,
    shipped_scenarios,
)
from nukes_lab._games.steampunk.scenario.scenario import Scenario


def load_scenario(source: object) -> Scenario:
    """Open a scenario. Armies that break the building rules are left for `validate` to name."""
    names = shipped_scenarios()
    if path := file_of(source, names):
        content = read_bytes(path)
        try:
            return parsed(content, path.stem)
        except InputError as error:
            raise InputError(f"{one_line(str(path))}: {error}") from None
    if isinstance(source, dict):
        return scenario_json.from_document(source)
    is_text = isinstance(source, str | bytes) and not is_like_a_shipped_name(source)
    if is_text and isinstance(source, str | bytes) and is_steampunk(source):
        return parsed(source)
    close = closest(source, names)
    advice = f"did you mean {close!r}?" if close else f"those that ship are {listed(names)}."
    raise InputError(f"There is no file or shipped scenario called {quoted(source, 200)}: {advice}")


def parsed(content: str | bytes, name: str = "") -> Scenario:
    """`name` is for a scenario that has none."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, far more than any scenario.")
    text = plain_text(content)
    if is_the_authors(text):
        raise InputError(
            "This is one of the game's authors' army files, not a scenario: read it with "
            "nl.import_armies, or 'nukes-lab import-armies'."
        )
    if not is_steampunk(text.encode(errors="replace")):
        raise InputError("It is not a scenario of Steampunk Fantasy.")
    scenario = scenario_json.from_document(parse_json(text))
    return scenario if scenario.name or not name else scenario.replace(name=name)
