"""Actions in the rules' notation."""

import functools
import re
import unicodedata

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, as_region, coordinates
from nukes_lab._games.nukes.kernel import actions as codes

_KINDS = {
    "end": codes.END,
    "nuke": codes.NUKE,
    "return": codes.RETURN,
    "capture": codes.CAPTURE,
    "convert": codes.CONVERT,
    "support": codes.SUPPORT,
    "sacrifice": codes.SACRIFICE,
    "smother": codes.SMOTHER,
    "accept": codes.ACCEPT,
    "refuse": codes.REFUSE,
    "harvest": codes.HARVEST,
    "pass": codes.PASS,
    "deploy": codes.DEPLOY,
    "spread": codes.SPREAD,
    "swap": codes.SWAP,
    "take": codes.TAKE,
}
_WORDS = {code: word for word, code in _KINDS.items()}
EXAMPLES = {
    "return": "return 3,0",
    "move": "move 2 3,0 1,0",
    "nuke": "nuke 3,0 1,0",
    **{word: f"{word} 1,0" for word in ("capture", "support", "sacrifice", "smother")},
    **{word: word for word in ("convert", "end", "accept", "refuse", "harvest", "pass")},
    "deploy": "deploy 3,0",
    "spread": "spread 1,0 1,1",
    "swap": "swap -1,2 1,0",
    "take": "take",
}
_NEXT_ACTION = re.compile(rf"(?<=[\s,.])(?:(?:and|then) )?(?:{'|'.join(EXAMPLES)})\b", re.I)


class Action(str):
    """One action. It is its own notation, such as "move 2 3,0 1,0", with the parts as attributes.

    Regions may be typed as ids: Action("return R3D5") == "return 3,0".
    """

    __slots__ = ()

    def __new__(cls, notation: str) -> "Action":
        if not isinstance(notation, str) or not notation.strip():
            raise InputError(f"{quoted(notation)} is not an action such as 'return 3,0'.")
        word, *parts = re.sub(r" ?, ?", ",", " ".join(notation.split())).split()
        word = one_of("action", word, EXAMPLES)
        if len(parts) != EXAMPLES[word].count(" "):
            raise InputError(f"{quoted(notation)} must be written like {EXAMPLES[word]!r}.")
        words = [word]
        if word == "move":
            tokens = parts.pop(0)
            number = int(tokens) if re.fullmatch(r"\d{1,9}", tokens) else tokens
            words.append(str(whole_number("The tokens in a move", number, 1, 3)))
        regions = [as_region(part) for part in parts]
        regions = sorted(regions) if word == "swap" else regions
        return super().__new__(cls, " ".join([*words, *map(coordinates, regions)]))

    @property
    def kind(self) -> str:
        """Its first word, such as return, move or nuke."""
        return self.split()[0]

    @property
    def tokens(self) -> int | None:
        """How many tokens a move takes."""
        return int(self.split()[1]) if self.kind == "move" else None

    @property
    def origin(self) -> Region | None:
        """Where a move, a nuke or a spread comes from, or the first region of a swap."""
        return as_region(self.split()[-2]) if self.count(",") == 2 else None

    @property
    def target(self) -> Region | None:
        return as_region(self.split()[-1]) if " " in self else None


def first_typed(text: str) -> tuple[Action, int]:
    """Read the first action in a text, which runs to the next one's word, and give its length."""
    begin = joining.end() if (joining := re.match(r"(?:and|then) ", text, re.I)) else 0
    following = _NEXT_ACTION.search(text, begin + 1)
    length = following.start() if following else len(text)
    return Action(unicodedata.normalize("NFKC", text[begin:length]).rstrip(" ,.!?")), length


@functools.cache
def action_of(code: int) -> Action:
    kind = code >> codes.KIND_SHIFT
    origin = coordinates(REGIONS[code >> codes.ORIGIN_SHIFT & codes.REGION_BITS])
    target = coordinates(REGIONS[code & codes.REGION_BITS])
    if kind not in _WORDS:
        return Action(f"move {kind} {origin} {target}")
    places = [origin, target][2 - EXAMPLES[_WORDS[kind]].count(" ") :]
    return Action(" ".join([_WORDS[kind], *places]))


@functools.cache
def code_of(action: Action) -> int:
    kind = action.tokens or _KINDS[action.kind]
    origin, target = (NUMBER[region] if region else 0 for region in (action.origin, action.target))
    return kind << codes.KIND_SHIFT | origin << codes.ORIGIN_SHIFT | target
