"""The authors' lists of orders, with their choices and options written out."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.steampunk.formats.authors.entries import (
    Entry,
    Notes,
    as_list,
    is_nothing,
    lowered,
    split_outside_brackets,
)
from nukes_lab._games.steampunk.scenario import limits
from nukes_lab._games.steampunk.scenario.orders import STAND, STEPS, actions_of, speed_after

_EVERY = "all"
_MOVES = {"f": "F", "rev": "Rev", "chase": "Chase", "chs": "Chase", "flee": "Flee", "l": "L"}
_MOVES |= {"r": "R", "a": "A", "b": "B", "360": "360", "360\u00b0": "360", "reverse": "Rev"}
_SHORT_SPEEDS = {"f": "fast", "s": "slow", "flying": "fly"}
_NOT_GUNNERY = re.compile(r"(?:release|activate|lay|deploy|reveal|hide)")
_MOST_DEPTH = 4

T = TypeVar("T")
Lists = dict[str, list[str]]
# Gives the actions that a word stands for, which are several if it holds a choice.
Reader = Callable[[str], list[str]]


@dataclass(frozen=True)
class Orders:
    movement: Lists
    gunnery: Lists
    shaken: str | None
    magazine: int


def speed_named(text: object) -> str:
    words = [_SHORT_SPEEDS.get(word, word) for word in re.findall(r"[^\W_]+", lowered(text))]
    return "_".join(sorted(words, key=lambda word: word == "fly"))[:40]


def _listed_speed(text: object) -> str:
    speed = speed_named(text)
    return {"fly": "slow_fly", "": "still"}.get(speed, speed)


def orders_of(unit: Entry, kit: Sequence[Entry], notes: Notes) -> Orders:
    sources = [unit.table("orders"), *(item.table("orders_gained") for item in kit)]
    for source in sources:
        source.note_others(notes, "movement", "fire")
    moving, firing = ([source.table(key) for source in sources] for key in ("movement", "fire"))
    speeds = _speeds(moving)
    if not speeds:
        speeds = _speeds(firing) or ["still"]
    movement = _lists(moving, speeds, notes, lambda order: order.movement(speeds))
    if not any(movement.values()):
        notes.add(moving[0].place, "", f"It has no movement orders, so it is given {STAND}.")
        movement = {speed: [STAND] for speed in speeds}
    shaken = _shaken(unit.table("shaken"), speeds, notes)
    taken = [*itertools.chain(*movement.values()), shaken or STAND]
    named = [speed for order in taken for speed in re.findall(r"\[(.+?)\]", order)]
    every = list(dict.fromkeys([*speeds, *_speeds(firing), *named]))[: limits.MOST_SPEEDS]
    gunnery = _lists(firing, every, notes, _Order.gunnery)
    loads = re.findall(r"Load\[(\d+)", " ".join(itertools.chain(*gunnery.values())))
    return Orders(movement, gunnery, shaken, max([1, *map(int, loads)]))


def _speeds(tables: Sequence[Entry]) -> list[str]:
    speeds = (_listed_speed(k) for table in tables for k, orders in table.values.items() if orders)
    return [speed for speed in dict.fromkeys(speeds) if speed != _EVERY][: limits.MOST_SPEEDS]


def _lists(
    tables: Sequence[Entry],
    every: Sequence[str],
    notes: Notes,
    read: Callable[["_Order"], list[str]],
) -> Lists:
    lists: Lists = {}
    for table in tables:
        for key, given in table.values.items():
            place, named = f"{table.place}.{key}", _listed_speed(key)
            orders = as_list(given)
            # A list of words is one order that lacks its outer brackets.
            orders = [orders] if orders and all(isinstance(o, str) for o in orders) else orders
            if orders and named not in (_EVERY, *every):
                notes.add(place, given, f"Left out: {limits.MOST_SPEEDS} speeds is the limit.")
                continue
            speeds, most = every if named == _EVERY else [named], limits.MOST_ORDERS
            for order, speed in itertools.product(orders[: most + 1], speeds):
                known = lists.setdefault(speed, [])
                known += [o for o in read(_Order(order, place, speed, notes)) if o not in known]
                if max(len(known), len(orders)) > most:
                    del known[most:]
                    notes.add(place, "", f"Only the first {most} orders are kept.")
    return lists


def _shaken(shaken: Entry, speeds: Sequence[str], notes: Notes) -> str | None:
    shaken.note_others(notes, "speed", "movement_order", "fire_order")
    if not is_nothing(shaken.get("fire_order")):
        instead = "A shaken unit does no gunnery."
        notes.add(shaken.at("fire_order"), shaken.get("fire_order"), instead)
    given, moves = shaken.get("speed"), shaken.get("movement_order")
    speed = "" if is_nothing(given) else _listed_speed(given)
    if speed.removesuffix("_fly").count("_") and speed not in speeds:
        notes.add(shaken.at("speed"), given, "Left out: a shaken unit keeps its speed.")
        speed = ""
    if not speed and not moves:
        return None
    if speed and speed not in speeds:
        instead = "It has no orders at this speed, so once shaken it never moves again."
        notes.add(shaken.at("speed"), given, instead)
    place = shaken.at("movement_order")
    first, *others = _Order(moves or ["-"] * 3, place, speed or speeds[0], notes).movement(speeds)
    if others:
        notes.add(place, moves, f"A shaken unit has no choice, so it takes {first}.")
    slots = actions_of(first)
    if speed:
        slots[0] = [f"B[{speed}]", *(a for a in slots[0] if a != "-")][: limits.MOST_ACTIONS]
    return "+".join(map(",".join, slots))


class _Order:
    """One order of the file, listed for a speed."""

    def __init__(self, given: object, place: str, speed: str, notes: Notes) -> None:
        self._given, self._place, self._speed, self._notes = given, place, speed, notes
        self._slots = ["-" if is_nothing(slot) else lowered(slot) for slot in as_list(given)]
        self._unknown: list[str] = []

    def _note(self, instead: str) -> None:
        self._notes.add(self._place, self._given, instead)

    def movement(self, speeds: Sequence[str]) -> list[str]:
        ways = self._ways(3, lambda word: self._move(word, speeds))
        if len(self._slots) == 1 and self._unknown:
            self._note(f"Played as {STAND}.")
            return [STAND]
        self._note_changes(3)
        orders = (self._flying(list(map(self._one_step, way)), speeds) for way in ways)
        return list(dict.fromkeys("+".join(",".join(s) or "-" for s in way) for way in orders))

    def gunnery(self) -> list[str]:
        ways = self._ways(2, self._shot)
        self._note_changes(2)
        return list(dict.fromkeys("+".join(map(self._one_action, way)) for way in ways))

    def _note_changes(self, slots: int) -> None:
        if self._unknown:
            self._note(f"{listed(map(quoted, dict.fromkeys(self._unknown)))}: played as '-'.")
        if len(self._slots) != slots:
            self._note(
                f"An order has {slots} slots: any more are left out, and any missing are '-'."
            )

    def _ways(self, slots: int, read: Reader) -> list[tuple[list[str], ...]]:
        texts = (self._slots + ["-"] * slots)[:slots]
        choices = [list(self._few(_expanded(text, read))) for text in texts]
        return list(self._few(itertools.product(*choices)))

    def _few(self, ways: Iterator[T]) -> Iterator[T]:
        yield from itertools.islice(ways, limits.MOST_ORDERS)
        if next(ways, None) is not None:
            self._note(f"Only its first {limits.MOST_ORDERS} ways are kept.")

    def _move(self, word: str, speeds: Sequence[str]) -> list[str]:
        if (bare := word.replace(" ", "")) in _MOVES:
            return [_MOVES[bare]]
        if found := re.fullmatch(r"([ab]) ?[\[(]([\w ,/+-]+)[\])]?", word):
            named = list(filter(None, map(speed_named, found[2].split("/"))))
            if named and all(speed in speeds or len(speed) > 2 for speed in named):
                return [f"{found[1].upper()}[{speed}]" for speed in named]
        if found := re.match(r"(chase|chs|flee) ?[\[(]", word):
            self._note(f"{quoted(word)}: played as plain {_MOVES[found[1]]}.")
            return [_MOVES[found[1]]]
        self._unknown.append(word)
        return ["-"]

    def _flying(self, slots: list[list[str]], speeds: Sequence[str]) -> list[list[str]]:
        """Name the speed that a bare `fly` means."""
        speed, aloft = self._speed, [one for one in speeds if one.endswith("_fly")]
        for slot in slots:
            for place, action in enumerate(slot):
                if action[1:] == "[fly]":
                    same = f"{speed.removesuffix('_fly')}_fly"
                    meant = next((s for s in (same, "slow_fly", *aloft) if s in aloft), same)
                    if meant != same and len(aloft) > 1:
                        self._note(f"'fly' is taken as {meant}.")
                    slot[place] = f"{action[0]}[{meant}]"
                speed = speed_after(speed, slot[place])
        if speed not in speeds and any("[" in action for slot in slots for action in slot):
            self._note(f"The unit has no orders at {speed}, so there it never moves again.")
        return slots

    def _one_step(self, actions: list[str]) -> list[str]:
        steps = [place for place, action in enumerate(actions) if action in STEPS]
        kept = [a for place, a in enumerate(actions) if place not in steps[1:]]
        if len(steps) > 1:
            self._note("A slot takes one step, so only the first is kept.")
        if len(kept) > limits.MOST_ACTIONS:
            self._note(f"A slot takes {limits.MOST_ACTIONS} actions, so the rest are left out.")
        return kept[: limits.MOST_ACTIONS]

    def _shot(self, word: str) -> list[str]:
        if word in ("fire", "load", "aim", "spot"):
            return [word.title()]
        if found := re.fullmatch(r"load ?[\[(] ?([0-9]{1,2}(?: ?/ ?[0-9]{1,2})*) ?[\])]", word):
            return [f"Load[{int(count)}]" for count in found[1].split("/")]
        found = re.search(r"\b(?:re)?(fire|load|aim|spot|throw|breath)", word)
        if found and not _NOT_GUNNERY.match(word) and (len(self._slots) > 1 or not found.start()):
            action = "Fire" if found[1] in ("throw", "breath") else found[1].title()
            self._note(f"{quoted(word)}: played as plain {action}, which is for every weapon.")
            return [action]
        self._unknown.append(word)
        return ["-"]

    def _one_action(self, actions: list[str]) -> str:
        kept = "Fire" if "Fire" in actions else next(iter(actions), "-")
        if len(actions) > 1:
            self._note(f"A gunnery slot takes one action, so only {kept} is kept.")
        return kept


def _expanded(text: str, read: Reader, depth: int = 0) -> Iterator[list[str]]:
    """Give each list of actions that a slot may be. A choice binds more tightly than a join."""

    def ways(word: str) -> Iterator[list[str]]:
        if word.startswith("(") and word.endswith(")") and depth < _MOST_DEPTH:
            yield []
            yield from _expanded(word[1:-1], read, depth + 1)
        elif is_nothing(word):
            yield []
        else:
            yield from ([action] * (action != "-") for action in read(word))

    # In "F(+L)" the join is inside the option.
    joined = split_outside_brackets(re.sub(r"\( ?\+", "+(", text), "+,")
    parts = [
        [
            way
            for word in split_outside_brackets(part, "/")
            for way in itertools.islice(ways(word), limits.MOST_ORDERS + 1)
        ]
        for part in joined
    ]
    return (list(itertools.chain(*way)) for way in itertools.product(*parts))
