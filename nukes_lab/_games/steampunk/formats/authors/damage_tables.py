"""The authors' damage tables, whose rows are a span of totals and effects in words."""

import itertools
import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.steampunk.formats.authors.entries import (
    CONDITION,
    Entry,
    Notes,
    as_list,
    is_nothing,
    left_over,
    lowered,
    split_outside_brackets,
)
from nukes_lab._games.steampunk.formats.authors.figures import rolled, typed_roll
from nukes_lab._games.steampunk.scenario import limits
from nukes_lab._games.steampunk.scenario.words import POISON_DICE

Table = list[tuple[int, list[str]]]

_SPAN = re.compile(r"(-?[0-9]{1,2}) ?(?:(?:-|to) ?(-?[0-9]{1,2}) ?)?(\+)? ?[:;]")
_REPEAT = re.compile(r"(?:same )?as (below|[0-9]{1,2})(?: ?- ?[0-9]{1,2}| ?\+(?! ?\w))?")
_WOUND = re.compile(
    r"\+? ?(?<![\w-])([0-9]{1,2}) ?(?:to |on |for )?(?:all )?future (?:regular )?damage"
)
_DEATH = re.compile(r"\b(?:kill|destroy)(?:s|ed)?\b")
_BLEED = re.compile(r"\bbleed(?:ing|s)? ?[\[(] ?d?([1-9][0-9]?) ?[\])]")
_POISON = re.compile(rf"\bpoison ?[\[(] ?d?({'|'.join(map(str, POISON_DICE))}) ?[\])]")
_SHAKEN = re.compile(r"\bshaken\b")
_BURN = re.compile(r"\b(?:set on|catch(?:es)?) fire\b")
# What can be destroyed or killed without the unit's end.
_PARTS = re.compile(
    r"\b(?:weapon|gun|cannon|turret|engine|track|wheel|leg|wing|armou?r|ammo|equipment|driver"
    r"|gunner|member|token|drone|shield|head|arm)s?\b"
)
_FILLERS: tuple[str, ...] = (
    "unit",
    "entire",
    "whole",
    "becomes",
    "roll",
    "rolls",
    "take",
    "takes",
    "damage",
    "s",
)
_FILLERS += ("table",)
_COUNTS = {"one": 1, "two": 2, "three": 3}


class _Row(NamedTuple):
    given: Any
    low: int
    high: int
    words: str


def table_name(key: object) -> str:
    return "_".join(re.findall(r"[^\W_]+", lowered(key)))[:40].removesuffix("_damage")


def tables_of(unit: Entry, names: Collection[str], notes: Notes) -> dict[str, Table]:
    """`names` are those of the typed tables that an effect may roll on."""
    given, tables = unit.table("damage_tables"), dict[str, Table]()
    for key, value in given.values.items():
        place, name = f"{given.place}.{key}", table_name(key)
        if not name or name in tables or len(tables) >= limits.MOST_TABLES - 1:
            notes.add(place, value)
            continue
        table = Entry({"rows": value} if isinstance(value, list) else value, place)
        table.note_others(notes, "rows", "notes")
        for remark in as_list(table.get("notes")):
            if not is_nothing(remark):
                notes.add(table.at("notes"), remark)
        tables[name] = _Table(name, table.at("rows"), names, notes).read(as_list(table.get("rows")))
    if not tables.setdefault("regular", []):
        notes.add(given.place, "", "It has no Regular rows, so no hit does it any damage.")
    return tables


class _Table:
    def __init__(self, name: str, place: str, names: Collection[str], notes: Notes) -> None:
        self._name, self._place, self._notes, self._roll = name, place, notes, typed_roll(names)
        self._rows: list[_Row] = []
        self._effects: dict[int, list[str]] = {}

    def read(self, rows: Sequence[Any]) -> Table:
        for given in rows:
            text = lowered(given)
            # Each row may need an empty one after it.
            if (span := _SPAN.match(text)) and len(self._rows) < limits.MOST_ROWS // 2:
                low = int(span[1])
                high = limits.MOST_FIGURE if span[3] else max(low, int(span[2] or low))
                self._rows.append(_Row(given, low, high, text[span.end() :].strip()))
            elif not is_nothing(given):
                self._notes.add(self._place, given)
        effects = [self._effects_of(place) for place in range(len(self._rows))]
        return [(total, [] if at is None else effects[at]) for total, at in self._spans()]

    def _spans(self) -> list[tuple[int, int | None]]:
        """Give each total at which another row takes over, or none does."""
        rows, owners = self._rows, dict[int, int]()
        top = max((row.low for row in rows), default=0)
        for place, row in enumerate(rows):
            is_last = place == len(rows) - 1 and row.low == top
            totals = range(row.low, (limits.MOST_FIGURE if is_last else row.high) + 1)
            if any(total in owners for total in totals):
                self._note(row, "It overlaps an earlier row, and wins where it does.")
            owners |= dict.fromkeys(totals, place)
        spans, totals = [], range(min(owners, default=0), max(owners, default=-1) + 1)
        for owner, run in itertools.groupby(totals, owners.get):
            first, *rest = run
            spans.append((first, owner))
            if owner is None:
                gap = f"{first} to {rest[-1]}" if rest else first
                after = rows[owners[first + len(rest) + 1]]
                self._note(after, f"No row has {gap}, so an empty one comes before this.")
        return spans

    def _note(self, row: _Row, instead: str) -> None:
        self._notes.add(self._place, row.given, instead)

    def _effects_of(self, place: int) -> list[str]:
        if place not in self._effects:
            # A row that comes round to itself repeats nothing.
            self._effects[place] = []
            self._effects[place] = self._read(place)
        return self._effects[place]

    def _read(self, place: int) -> list[str]:
        row, effects, inexact, is_conditional = self._rows[place], [], [], False
        text = re.sub(r"(?<=[a-z\])])\. |(?<=[\w\])]) and | & ", ", ", row.words)
        for clause in split_outside_brackets(text, ",;"):
            if is_nothing(clause.strip(".")) or clause.strip(".") in ("no effect", "nothing"):
                continue
            # What follows "if ...," hangs on it.
            is_conditional |= bool(re.match(r"\(?(?:if|when|unless|at the|each|every)\b", clause))
            found, is_exact = ([], False) if is_conditional else self._clause(clause, place)
            effects += [one for one in found if one != "destroy" or one not in effects]
            inexact += [clause] * (not is_exact)
        if len(effects) > limits.MOST_EFFECTS:
            self._note(row, f"Only its first {limits.MOST_EFFECTS} effects are kept.")
        effects = effects[: limits.MOST_EFFECTS]
        if inexact:
            played = f"The row plays as {', '.join(effects)}" if effects else "The row does nothing"
            self._note(row, f"{played}, since the rules lack {listed(map(quoted, inexact))}.")
        return effects

    def _clause(self, clause: str, place: int) -> tuple[list[str], bool]:
        """Give the effects in some words, and say whether they are all that the words say."""
        found: list[tuple[int, list[str]]] = []
        condition = CONDITION.search(clause)
        rest, is_exact = clause, True

        def take(match: re.Match[str], effects: list[str]) -> None:
            nonlocal rest
            if condition is None or match.start() < condition.start():
                found.append((match.start(), effects))
                rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]

        for match in _REPEAT.finditer(rest):
            if (other := self._repeated(match[1], place)) is not None:
                take(match, self._effects_of(other))
        for pattern, effect in (
            (_WOUND, "wound {}"),
            (_BLEED, "bleed d{}"),
            (_POISON, "poison d{}"),
        ):
            for match in pattern.finditer(rest):
                take(match, [effect.format(int(match[1]))])
        for match in self._roll.finditer(rest):
            table, dice, is_plain = rolled(match)
            is_bonus = "future" in rest[match.end() :]
            if self._name == "regular" and table != "regular" and not is_bonus:
                take(match, [f"{table} {dice}"])
                is_exact &= is_plain
        for pattern, effect in ((_SHAKEN, "shaken"), (_BURN, "burn")):
            if word := pattern.search(rest):
                take(word, [effect])
        fillers = _FILLERS
        if (word := _DEATH.search(rest)) and (deaths := self._deaths(rest, bool(condition))):
            take(word, deaths)
            fillers += ("model", "models", "all", str(len(deaths)), *_COUNTS)
        is_exact &= bool(found) and not left_over(rest, *fillers)
        return [effect for _, effects in sorted(found) for effect in effects], is_exact

    def _repeated(self, which: str, place: int) -> int | None:
        if which == "below":
            return place - 1 if place else None
        others = [(n, row) for n, row in enumerate(self._rows) if n != place]
        starting = (n for n, row in others if row.low == int(which))
        holding = (n for n, row in others if row.low <= int(which) <= row.high)
        return next(itertools.chain(starting, holding), None)

    def _deaths(self, text: str, is_conditional: bool) -> list[str]:
        if re.search(r"\ball (?:\w+ )?models\b", text):
            return ["destroy"]
        if re.search(r"\bmodels?\b", text):
            count = re.search(r"\b([1-9]|two|three) models?\b", text)
            return ["kill"] * ((_COUNTS.get(count[1]) or int(count[1])) if count else 1)
        # Making certain what is rare would be the greater error.
        is_rare = is_conditional and self._name != "regular"
        return [] if is_rare or (_PARTS.search(text) and "unit" not in text) else ["destroy"]
