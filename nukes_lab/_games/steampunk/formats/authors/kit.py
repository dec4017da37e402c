"""Which items a model ends up with, by its holders, and what a unit's upgrades cost."""

import itertools
import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nukes_lab._games.steampunk.formats.authors.entries import Entry, Notes, as_list, lowered
from nukes_lab._games.steampunk.formats.authors.figures import cost_of
from nukes_lab._games.steampunk.scenario.catalogue import FREE, Cost

SHARED = "shared"
_MOST_TRIES = 1_000

# A holder, and how much of it is taken. A group that a type meets takes none.
Claim = tuple[str, float]


class Held(NamedTuple):
    item: Entry
    is_shared: bool


def types_of(model: Entry) -> list[str]:
    return [lowered(name) for name in as_list(model.get("type"))]


def _pair(text: object) -> tuple[str, str]:
    holder, _, amount = lowered(text).rpartition(":")
    return holder.strip(), amount.strip()


def _amount(text: str) -> float | None:
    if text in ("\u221e", "inf", "infinite", "unlimited"):
        return math.inf
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def _capacities(model: Entry, notes: Notes) -> dict[str, float]:
    room: dict[str, float] = {}
    for text in as_list(model.get("equipment_limit")):
        holder, amount = _pair(text)
        if (size := _amount(amount)) is None or not holder:
            notes.add(model.at("equipment_limit"), text)
        else:
            room[holder] = room.get(holder, 0) + size
    return room


def _groups(item: Entry, model: Entry, notes: Notes) -> tuple[list[list[Claim]], bool]:
    """Give the claims that could meet each group, and say whether the model's type suits."""
    groups, suits, types = [], True, types_of(model)
    for group in as_list(item.get("requires")):
        pairs = [_pair(text) for text in as_list(group)]
        if not pairs or any(holder == "type" and name in types for holder, name in pairs):
            continue
        claims = [(h, n) for h, text in pairs if h != "type" and (n := _amount(text)) is not None]
        if claims:
            groups.append(claims)
        elif any(holder == "type" for holder, _ in pairs):
            suits = False
        else:
            notes.add(item.at("requires"), group)
    return groups, suits


def _fitted(groups: Sequence[Sequence[Claim]], room: dict[str, float]) -> Sequence[Claim] | None:
    """Give the first choice of a claim from each group for which there is room."""
    for claims in itertools.islice(itertools.product(*groups), _MOST_TRIES):
        if all(left >= 0 for left in _after(room, claims).values()):
            return claims
    return None


def _after(room: dict[str, float], claims: Iterable[Claim]) -> dict[str, float]:
    left = dict(room)
    for holder, amount in claims:
        left[holder] = left.get(holder, 0) - amount
    return left


def kit_of(
    model: Entry, standard: Sequence[Entry], upgrades: Sequence[Entry], notes: Notes
) -> list[Held]:
    """Give the standard items that still fit, and then the upgrades."""
    whole, wanted = _capacities(model, notes), [_groups(item, model, notes) for item in upgrades]
    groups = [group for own, _ in wanted for group in own]
    claims = _fitted(groups, whole)
    if claims is None:
        names = [item.key for item in upgrades]
        instead = "The model has no room for all these upgrades, but keeps them and pays."
        notes.add(model.at("equipment_limit"), names, instead)
        claims = [group[0] for group in groups]
    room = {holder: max(0, left) for holder, left in _after(whole, claims).items()}
    kit = []
    for item in standard:
        own = _groups(item, model, notes)[0]
        if (taken := _fitted(own, room)) is not None:
            room = _after(room, taken)
            kit.append(Held(item, SHARED in dict(taken)))
        elif not upgrades or _fitted(own, whole) is None:
            instead = "Left out: the model's own equipment_limit has no room for it."
            notes.add(model.at("equipment"), item.key, instead)
    remaining = iter(claims)
    for item, (own, suits) in zip(upgrades, wanted, strict=True):
        if not suits:
            instead = f"{model.title} is not of such a type, but keeps it and pays."
            notes.add(item.at("requires"), item.get("requires"), instead)
        kit.append(Held(item, SHARED in dict(itertools.islice(remaining, len(own)))))
    return kit


def is_for_all(item: Entry) -> bool:
    return lowered(item.get("upgrade_all", False)) in ("true", "yes", "1")


def upgrades_cost(by_model: Sequence[Sequence[Entry]], notes: Notes) -> Cost:
    """An upgrade for all is paid on the first model that lists one of its display name."""
    total, carried = FREE, set[str]()
    for upgrades in by_model:
        for item in upgrades:
            if not is_for_all(item) or lowered(item.title) not in carried:
                total += cost_of(item, notes)
        carried |= {lowered(item.title) for item in upgrades}
    return total
