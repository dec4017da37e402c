"""Reading placement rules from plain sentences."""

import functools
import re
import unicodedata

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import ORDINALS, listed, quoted
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, as_biome
from nukes_lab._games.nukes.board.hexes import CENTRE, Region
from nukes_lab._games.nukes.board.placement_rule import ANY_NUMBER, EDGE, HOMES, PlacementRule

EXAMPLES = (
    "no water beside a home",
    "no two deserts touching",
    "no mountain within 2 of the centre",
    "at least one field beside each home",
    "at most 3 forests on the outer ring",
    "every desert touches water",
)
LONGEST = 200

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_NEXT_RULE = re.compile(
    r"(?:\.\s+|(?:,\s*(?:and\s+)?|\s+and\s+)(?=(?:no|at least|at most|exactly|every|each)\s))",
    re.IGNORECASE,
)
# In this order, they leave one way of saying each thing.
_REWORDINGS = (
    (r"^(?:[-*\u2022]|\d+[.)])\s|[\"`\u201c\u201d.!]|^['\u2018]|['\u2019]$", " "),
    (r"\b(?:cannot|never|\w+n['\u2019]t)\b", "not"),
    *((rf"\b{word}\b(?! another)", str(n)) for n, word in enumerate(_NUMBERS.split())),
    *(
        (rf"\b(?:{word}|{n}(?:st|nd|rd|th)) ring", f"ring {n}")
        for n, word in enumerate(ORDINALS, 1)
    ),
    (r"\binner(?:most)? ring", "ring 1"),
    (r"\b(?:outer(?:most)? (?:ring|edge)|edges?|rim)\b", "edge"),
    (r"\b(?:center|middle)\b", "centre"),
    (r"\b(?:home(?: base| city| citie)?|starting (?:city|citie))s?\b", "home"),
    (r"(?<=edge|ntre) of the (?:board|map)\b|\b(?:on the (?:board|map)|anywhere)\b", " "),
    (r"\b(?:not? more than|up to)\b", "at most"),
    (r"\bnot? (?:fewer|less) than\b", "at least"),
    (r"\b(\d+) or more\b", r"at least \1"),
    (r"\b(\d+) or (?:fewer|less)\b", r"at most \1"),
    (r"\b(?:each ?other|one another)\b", "itself"),
    (r"\b(?:next to|adjacent to|side by side|adjacent|together|besides|alongside)\b", "beside"),
    (r"\b(?:touch(?:es|ing)?|(?:adjoin|border|neighbou?r)(?:s|ing)?|around)\b", "beside"),
    (r"\b(?:in|at(?! least| most))\b", "on"),
    (r"\b(?:each|all)\b", "every"),
    (r"\b(?:have|needs?)\b", "has"),
    (r"\b(?:tiles?|hex(?:es)?|regions?|steps?|spaces?|directly|there|the|any|ever)\b", " "),
    (r"\b(?:is|are|be|must|should|shall|do|does|lies?|placed|put|place)\b", " "),
)
# "Water may touch a home" is no rule, but "no water may touch a home" is.
_PERMISSION = re.compile(r"\b(?:may|can|allowed(?: to)?)\b")
_OF_EACH, _DUTY = r"\b(?:each|every|all)\b", r"\b(?:must|should|shall|needs?|has|have)\b"
_AMOUNT = r"(?P<amount>no|an?|(?:at least|at most|exactly|more than|fewer than|less than) \d+)"
_BIOMES = r"[a-z]+(?:(?:,| or| nor|, or) (?:an? )?[a-z]+)*"
_NEAR = r"(?P<how>beside|within \d+(?: of)?)"
_WHERE = r"(?P<how>beside|on|within \d+ of) (?:an? |every |another )?(?P<what>.+)"
_EVERY = rf"(?:every |an? )?(?P<each>(?P<what>{_BIOMES}))"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"(?P<amount>no) (?:2 )?(?P<biomes>{_BIOMES}) {_NEAR}(?: itself| another)?",
        rf"(?P<amount>no) (?:2 )?(?P<how>beside) (?P<biomes>{_BIOMES})",
        rf"(?:2 )?(?P<biomes>{_BIOMES}) (?P<amount>not) {_NEAR}(?: itself)?",
        rf"{_AMOUNT} (?P<biomes>{_BIOMES}) {_WHERE}",
        rf"(?:an? )?(?P<biomes>{_BIOMES}) (?P<amount>not) {_WHERE}",
        rf"(?P<amount>not) (?P<biomes>{_BIOMES}) {_WHERE}",
        rf"{_EVERY} has {_AMOUNT} (?P<biomes>{_BIOMES}) {_NEAR}(?: it| them)?",
        rf"{_EVERY} (?P<how>beside|within \d+ of) (?:{_AMOUNT} )?(?P<biomes>{_BIOMES})",
        rf"(?P<what>centre) (?:(?P<amount>not) )?(?:an? )?(?P<biomes>{_BIOMES})",
        rf"{_AMOUNT} (?P<biomes>{_BIOMES})(?P<everywhere>)",
    )
)


@functools.lru_cache(256)
def read_rules(line: str) -> tuple[PlacementRule, ...]:
    """Read a line, which may join several rules with 'and', commas or full stops."""
    if len(line) > LONGEST:
        raise InputError(f"The placement rule {quoted(line)} is over {LONGEST} letters long.")
    return tuple(map(_rule, _NEXT_RULE.split(re.sub(r"^\d+\.\s+", "", line))))


def _rule(text: str) -> PlacementRule:
    plain, cause = _reworded(text), None
    for form in _FORMS:
        if found := form.fullmatch(plain):
            try:
                if rule := _meaning(text.rstrip("."), found.groupdict()):
                    return rule
            except InputError as error:
                cause = cause or error
    start = f"The placement rule {quoted(text, LONGEST)} is not understood"
    forms = f"write it like {listed(map(repr, EXAMPLES), 'or')}."
    if cause:
        raise InputError(f"{start} ({str(cause)[0].lower()}{str(cause)[1:].rstrip('.')}): {forms}")
    raise InputError(f"{start}: {forms}")


def _reworded(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for pattern, wording in _REWORDINGS:
        text = " ".join(re.sub(pattern, wording, text).split())
    if re.search(r"\b(?:no|not|at most)\b", text):
        text = _PERMISSION.sub(" ", text)
    return " ".join(re.sub(r"\s*([,/])\s*", ", ", text).split())


def _meaning(text: str, said: dict[str, str | None]) -> PlacementRule | None:
    amount, biomes, how = said["amount"] or "a", said["biomes"] or "", said.get("how") or "on"
    least, most = _bounds(amount)
    what = said.get("what") or biomes
    # "Deserts beside water" may mean some of them, or all.
    is_of_all = re.search(_OF_EACH + ("|" + _DUTY) * ("each" in said), text, re.IGNORECASE)
    if least and "each" in said and not is_of_all:
        return None
    if most == 0 and biomes in ("home", "centre") and how != "on":
        biomes, what = what, biomes
    reach = re.search(r"\d+", how)
    steps = range(int(reach[0]) + 1) if reach else range(1, 2) if how == "beside" else range(1)
    rule = PlacementRule(text, _biomes(biomes), least, most, steps)
    place = hexes.REGIONS if "everywhere" in said else _place(what)
    if steps == range(1) and place in (None, HOMES):
        return None
    if place is not None:
        return rule._replace(place=place)
    near = _biomes(what)
    return rule._replace(near=near) if most == 0 or is_of_all else None


def _bounds(amount: str) -> tuple[int, int]:
    if amount in ("no", "not"):
        return 0, 0
    if amount in ("a", "an"):
        return 1, ANY_NUMBER
    words, _, digits = amount.rpartition(" ")
    number = min(int(digits), ANY_NUMBER + 1)
    return {
        "at least": (number, ANY_NUMBER),
        "more than": (number + 1, ANY_NUMBER),
        "at most": (0, number),
        "exactly": (number, number),
    }.get(words, (0, number - 1))


def _biomes(words: str) -> frozenset[str]:
    names = [name for name in re.findall(r"[^\s,]+", words) if name not in ("a", "an", "or", "nor")]
    if any(name.startswith("river") for name in names):
        raise InputError("A river counts as water")
    if not re.fullmatch(_BIOMES, words):
        raise InputError(f"{quoted(words)} is neither a biome nor a place")
    biomes = frozenset(map(as_biome, names))
    if not biomes <= set(BIOMES):
        raise InputError("Only play creates biohazard")
    return biomes


def _place(words: str) -> str | tuple[Region, ...] | None:
    if ring := re.fullmatch(r"ring ([0-6])", words):
        return tuple(hexes.ring(int(ring[1])))
    if re.fullmatch(r"r\d+(?:d\d+)?|\(?\S?\d+, \S?\d+\)?", words):
        return (hexes.as_region(words),)
    named: dict[str, str | tuple[Region, ...]] = {"home": HOMES, "edge": EDGE, "centre": (CENTRE,)}
    return named.get(words)
