"""Actions as text, and as the kernel's numbers."""

import hashlib
import re

from nukes_lab._core.errors import InputError, one_of, unknown, whole_number
from nukes_lab._core.game import notation
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.engine.setting import Setting
from nukes_lab._games.steampunk.kernel import actions as a
from nukes_lab._games.steampunk.kernel import words as k
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, as_hex, hex_text, retyped
from nukes_lab._games.steampunk.scenario.orders import as_gunnery, as_movement, as_speed

ANY_RESOLVE = "resolve 0"

_RESOLVE = re.compile(r"(?:(all|key) ?= ?)?([0-9]{1,100})", re.IGNORECASE)
_FORMS = {
    "paint": "paint HEX TERRAIN",
    "done": "done",
    "place": "place ID HEX FACING SPEED",
    "pass": "pass",
    "order": "order ID MOVEMENT GUNNERY",
    "resolve": "resolve SEED",
}


def code_of(verb: int, who: int = 0, way: int = 0, first: int = 0, second: int = 0) -> int:
    return getattr(a.action, "py_func", a.action)(verb, who, way, first, second)


def parts_of(code: int) -> tuple[int, ...]:
    """Give what `code_of` took."""
    readers = (a.verb_of, a.who_of, a.way_of, a.first_of, a.second_of)
    return tuple(getattr(reader, "py_func", reader)(code) for reader in readers)


def order_text(code: int, setting: Setting) -> str:
    _, rank, way, move, drill = parts_of(code)
    profile, heading = setting.profiles[rank], "" if way == k.NO_HEADING else f" {DIRECTIONS[way]}"
    return f"{profile.moves[move]} {profile.drills[drill]}{heading}"


def text_of(code: int, setting: Setting) -> str:
    verb, rank, way, first, second = parts_of(code)
    if verb <= a.RESOLVE_KEY:
        return f"resolve {('', 'all=', 'key=')[verb]}{code >> 3}"
    if verb == a.PAINT:
        return f"paint {setting.hexes[first]} {k.TERRAINS[second]}"
    if verb == a.PLACE:
        speed = setting.profiles[rank].speeds[second]
        return f"place {setting.ids[rank]} {setting.hexes[first]} {DIRECTIONS[way]} {speed}"
    if verb == a.ORDER:
        return f"order {setting.ids[rank]} {order_text(code, setting)}"
    return "done" if verb == a.DONE else "pass"


def read_hex(given: object, setting: Setting) -> int:
    if isinstance(given, str) and given in setting.hex_numbers:
        return setting.hex_numbers[given]
    if (name := hex_text(as_hex(given))) not in setting.hex_numbers:
        raise InputError(f"The hex {name} is not on the board.")
    return setting.hex_numbers[name]


def read_direction(given: object) -> int:
    return DIRECTIONS.index(one_of("direction", given, DIRECTIONS))


def read_rank(given: object, setting: Setting) -> int:
    if isinstance(given, str) and given in setting.ranks:
        return setting.ranks[given]
    alike = [name for name in setting.ids if notation(name).lower() == str(given).lower()]
    if len(alike) != 1:
        raise unknown("unit", given, setting.ids)
    return setting.ranks[alike[0]]


def read_order(text: object, rank: int, setting: Setting) -> int:
    """Read an order without its verb and unit, and refuse one that the unit cannot be given."""
    profile, name = setting.profiles[rank], setting.ids[rank]
    if not isinstance(text, str) or text not in profile.orders:
        words = re.sub(r" ?([+,]) ?", r"\1", retyped(text)).split() if isinstance(text, str) else []
        if len(words) not in (2, 3):
            raise InputError(f"An order is like 'L,A+F+- -+Fire', not {quoted(text)}.")
        movement, gunnery = as_movement(words[0]), as_gunnery(words[1])
        for order, known in ((movement, profile.moves), (gunnery, profile.drills)):
            if order not in known:
                raise InputError(f"{name} has no order {quoted(order)} in its lists.")
        text = " ".join([movement, gunnery, *(DIRECTIONS[read_direction(w)] for w in words[2:])])
        if text not in profile.orders:
            raise InputError(f"{quoted(movement)} takes no heading: it has no 360 before an F.")
    return code_of(a.ORDER, rank, *profile.orders[text])


def _read_resolve(text: str) -> int:
    if not (found := _RESOLVE.fullmatch(text)):
        raise InputError("Write 'resolve SEED', 'resolve all=N' or 'resolve key=K'.")
    kind, value = (found[1] or "").lower(), int(found[2])
    if kind == "all":
        return a.RESOLVE_ALL | min(whole_number("N", value, 1), 2**32) << 3
    if kind == "key":
        return a.RESOLVE_KEY | whole_number("The key", value, 0, 2**32 - 1) << 3
    if value > a.MOST_VALUE:
        digest = hashlib.blake2b(str(value).encode(), digest_size=7).digest()
        value = int.from_bytes(digest, "little")
    return a.RESOLVE | value << 3


def read_action(text: str, setting: Setting) -> int:
    """Read an action in any case and spacing. Whether it is legal is the game's to say."""
    first, _, rest = retyped(text).partition(" ")
    verb, words = one_of("action", first, _FORMS), re.sub(" ?, ?", ",", rest).split()
    if verb == "resolve":
        return _read_resolve(rest)
    if verb == "order" and len(words) > 1:
        name, _, order = rest.partition(" ")
        return read_order(order, read_rank(name, setting), setting)
    if len(words) != _FORMS[verb].count(" "):
        raise InputError(f"Write {_FORMS[verb]!r}.")
    if verb == "paint":
        terrain = k.TERRAINS.index(one_of("terrain", words[1], k.TERRAINS))
        return code_of(a.PAINT, first=read_hex(words[0], setting), second=terrain)
    if verb != "place":
        return a.DONE if verb == "done" else a.PASS
    rank, speed = read_rank(words[0], setting), as_speed(words[3])
    if speed not in setting.profiles[rank].placing_speeds:
        raise InputError(
            f"{setting.ids[rank]} has no movement orders at the speed {quoted(speed)}."
        )
    at, pace = read_hex(words[1], setting), setting.profiles[rank].speeds.index(speed)
    return code_of(a.PLACE, rank, read_direction(words[2]), at, pace)
