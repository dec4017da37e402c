"""Rulings and set-ups, whichever edition they are for."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.options import typed
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import (
    DEFAULT_EDITION,
    EDITIONS,
    edition_name,
    how_to_choose,
    part_of,
)

# Rises whenever the same actions would lead to another game, so stored games can tell.
BEHAVIOUR_VERSION = 1

BySeat: TypeAlias = int | tuple[int, ...]

TOOLS = ("nothing", "nukes", "captures", "airborne")
MOST_HELD = 999

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """How the doubtful rules are read, and what each seat starts with.

    The options are keywords, and are attributes afterwards. They are the standard edition's
    unless `edition` or an option of the classic edition says otherwise.

    Standard: mountain_destroys, meltdown_spreads, support_per, capture_margin, nuke_spends_unit,
    nuke_support, convert_when, split_platoons, empty_city, home_tokens, isotopes, hostages, forbid.
    Classic: home_nuked_by, exploration, max_turns, tokens, home_tokens, nukes, hostages, forbid.

    A number of the set-up is one for all, or one a seat. `hostages` is how many a seat holds in
    all. `forbid` denies all seats, or each, one of "nukes", "captures", "airborne" or "nothing".
    """

    edition: str
    # Each ruling's values, the default first, and how each is said at the table.
    _rulings: ClassVar[Mapping[str, Mapping[Any, str]]]
    # The least and the most of each number of the set-up, and of each that is one for the game.
    _numbers: ClassVar[Mapping[str, tuple[int, int]]]
    _limits: ClassVar[Mapping[str, tuple[int, int]]] = {}
    # What a nuke is paid for with.
    _weapon: ClassVar[str]
    # Leads up to the number that `_stock` gives.
    _stock_words: ClassVar[str]

    def __new__(cls, **options: Any) -> Self:
        if cls is Rules:
            cls = part_of(edition_in(options) or _first_with(set(options)), "rules")
        rules = super().__new__(cls)
        # A value that is this edition's default must still hold when the rules go to another.
        vars(rules)["_given"] = set(options)
        return rules

    if TYPE_CHECKING:

        def __init__(self, **options: Any) -> None: ...

    def __post_init__(self) -> None:
        own = vars(type(self))["edition"]
        if edition_name(self.edition or own) != own:
            raise InputError("Rules go to another edition by their own method `replace`.")
        checked: dict[str, Any] = {
            "edition": own,
            "forbid": _tools(vars(self)["forbid"]),
        }
        for name, value in vars(self).items():
            if name in self._rulings:
                checked[name] = _ruling(name, value, list(self._rulings[name]))
            elif name in self._limits:
                checked[name] = whole_number(name, _read(value), *self._limits[name])
            elif name in self._numbers:
                checked[name] = self._checked_numbers(name, value)
        vars(self).update(checked)

    def _checked_numbers(self, name: str, value: object) -> Any:
        default, value = getattr(type(self), name), _read(value)
        if isinstance(default, str) and str(value).strip().lower() == default:
            return default
        if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
            return tuple(whole_number(name, number, *self._numbers[name]) for number in value)
        return whole_number(name, value, *self._numbers[name])

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> "Rules":
        """Rules from names and values, which may be text as it is typed: "true", "21,20"."""
        names = {_known(name) for name in _mapping(options)}
        return _rules_of(edition_in(options) or _first_with(names), options)

    def to_dict(self) -> dict[str, Any]:
        """What differs from the defaults."""
        other = {"edition": self.edition} if self.edition != DEFAULT_EDITION else {}
        return other | changed(self)

    def replace(self, **changes: Any) -> "Rules":
        return _rules_of(edition_in(changes) or self.edition, _chosen(self) | changes)

    def _set_up(self, layout: Layout) -> dict[str, tuple[int, ...]]:
        """By seat: the tokens at home, the weapons, and the hostages held, under their names."""
        return {name: by_seat(self, name, layout.seats) for name in self._numbers}

    def _stock(self, layout: Layout) -> tuple[int, ...]:
        """By seat: how many tokens of its colour there are."""
        raise NotImplementedError

    def _hostages(self, layout: Layout) -> list[list[int]]:
        """Dealt clockwise, so an odd one is the next seat's."""
        seats = layout.seats
        hostages = [[0] * seats for _ in range(seats)]
        for seat, number in enumerate(self._set_up(layout)["hostages"]):
            for dealt in range(number):
                hostages[seat][(seat + 1 + dealt % (seats - 1)) % seats] += 1
        return hostages

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"


RulesLike: TypeAlias = Rules | Mapping[str, Any] | None


def changed(rules: Rules) -> dict[str, Any]:
    """What differs from its edition's defaults."""
    values = {option: getattr(rules, option.name) for option in dataclasses.fields(rules)}
    return {
        option.name: list(value) if isinstance(value, tuple) else value
        for option, value in values.items()
        if value != option.default
    }


def as_rules(rules: RulesLike, edition: str) -> Rules:
    if isinstance(rules, Rules) and rules.edition != edition:
        rules = _chosen(rules)
    return rules if isinstance(rules, Rules) else _rules_of(edition, {} if rules is None else rules)


def _options(edition: str) -> list[str]:
    return [option.name for option in dataclasses.fields(part_of(edition, "rules"))]


def _first_with(names: set[str]) -> str:
    return next((e for e in EDITIONS if names <= set(_options(e))), DEFAULT_EDITION)


def _known(name: object) -> str:
    return one_of("rule", name, dict.fromkeys(n for edition in EDITIONS for n in _options(edition)))


def _mapping(options: object) -> Mapping[str, Any]:
    if not isinstance(options, Mapping):
        raise InputError(f"Rules must map names to values, which {quoted(options)} does not.")
    return options


def edition_in(rules: RulesLike) -> str | None:
    """Rules that could be any edition's, and name none, leave it open."""
    if isinstance(rules, Rules):
        return (rules.to_dict() | _chosen(rules)).get("edition")
    given = _mapping({} if rules is None else rules)
    named = [value for name, value in given.items() if str(name).strip().lower() == "edition"]
    return edition_name(named[0]) if named and named[0] is not None else None


def _rules_of(edition: str, options: object) -> Rules:
    given = {_known(name): value for name, value in _mapping(options).items()}
    for name in given:
        if name not in _options(edition):
            other = next(other for other in EDITIONS if name in _options(other))
            raise InputError(
                f"{name} is a rule of the {other} edition, not of the {edition}: "
                f"leave it out, or {how_to_choose(other).replace(' it ', ' that ')}."
            )
    rules = Rules(**given | {"edition": edition})
    vars(rules)["_given"] = set(given)
    return rules


def _chosen(rules: Rules) -> dict[str, Any]:
    """The options that were named, at their defaults or not."""
    names = {*changed(rules), *vars(rules).get("_given", ())}
    return {name: getattr(rules, name) for name in sorted(names)}


def _read(value: object) -> object:
    """Numbers from text such as "21,20"."""
    if not isinstance(value, str) or not re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})*\s*", value):
        return value
    parts = [int(part) for part in value.split(",")]
    return parts if len(parts) > 1 else parts[0]


def _ruling(name: str, value: object, values: list[Any]) -> Any:
    if isinstance(values[0], str):
        return one_of(f"value of {name}", value, values)
    truth = _TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return truth


def is_uneven(rules: Rules) -> bool:
    """Whether the seats start with different things, as under a handicap."""
    return any(isinstance(v, tuple) and len(set(v)) > 1 for v in dataclasses.astuple(rules))


def described(rules: Rules) -> str:
    """What differs from the defaults, as it is typed after --rule."""
    return " ".join(f"{name}={typed(value)}" for name, value in changed(rules).items())


def by_seat(rules: Rules, name: str, seats: int) -> tuple[Any, ...]:
    numbers = getattr(rules, name)
    if not isinstance(numbers, tuple):
        return (numbers,) * seats
    if len(numbers) != seats:
        given = counted(len(numbers), "tool" if name == "forbid" else "number")
        raise InputError(f"{name} gives {given} for {seats} seats.")
    return numbers


def _tools(value: object) -> str | tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    names = names if isinstance(names, list | tuple) else [names]
    tools = tuple(one_of("tool to forbid", name, TOOLS) for name in names)
    return tools[0] if len(tools) == 1 else tools
