"""The nine rulings and the three numbers of the set-up."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import checked_layout
from nukes_lab._errors import InputError, one_of, whole_number
from nukes_lab._wording import counted, quoted

# Rises whenever the same actions would lead to another game, so stored games can tell.
BEHAVIOUR_VERSION = 1

BySeat: TypeAlias = int | tuple[int, ...]

RULINGS: dict[str, tuple[Any, ...]] = {
    "mountain_destroys": ("airborne", "infantry", "both"),
    "meltdown_spreads": (False, True),
    "support_per": ("region", "unit"),
    "capture_margin": ("difference", "beyond-win"),
    "nuke_spends_unit": (True, False),
    "nuke_support": (True, False),
    "convert_when": ("joining", "forming"),
    "split_platoons": (True, False),
    "empty_city": ("anyone", "owner"),
}
TOOLS = ("nothing", "nukes", "captures", "airborne")
MOST_HELD = 999
SET_UP = {"home_tokens": (1, 9), "isotopes": (0, MOST_HELD), "hostages": (1, MOST_HELD)}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """How the doubtful rules are read, and what each seat starts with.

    `home_tokens`, `isotopes` and `hostages` are each one number, or one a seat.
    `hostages` is how many a seat holds in all. `forbid` is a house rule that denies all seats,
    or each seat, one tool: "nukes", "captures", "airborne" or "nothing".
    """

    mountain_destroys: str = "airborne"
    meltdown_spreads: bool = False
    support_per: str = "region"
    capture_margin: str = "difference"
    nuke_spends_unit: bool = True
    nuke_support: bool = True
    convert_when: str = "joining"
    split_platoons: bool = True
    empty_city: str = "anyone"
    home_tokens: BySeat = 4
    isotopes: BySeat = 1
    hostages: BySeat = 20
    forbid: str | tuple[str, ...] = "nothing"

    def __post_init__(self) -> None:
        for name in RULINGS:
            object.__setattr__(self, name, _ruling(name, getattr(self, name)))
        for name in SET_UP:
            object.__setattr__(self, name, _numbers(name, getattr(self, name)))
        object.__setattr__(self, "forbid", _tools(self.forbid))

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> "Rules":
        """Rules from names and values, which may be text as it is typed: "true", "21,20"."""
        if not isinstance(options, Mapping):
            raise InputError(f"Rules must map names to values, which {quoted(options)} does not.")
        names = [field.name for field in dataclasses.fields(cls)]
        return cls(**{one_of("rule", name, names): value for name, value in options.items()})

    def to_dict(self) -> dict[str, Any]:
        """What differs from the defaults."""
        values = {field: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {
            field.name: list(value) if isinstance(value, tuple) else value
            for field, value in values.items()
            if value != field.default
        }

    def replace(self, **changes: Any) -> "Rules":
        return self.from_dict(self.to_dict() | changes)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"


def as_rules(rules: Rules | Mapping[str, Any] | None) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.from_dict({} if rules is None else rules)


def rules_for(layout: Layout, rules: Rules | Mapping[str, Any] | None) -> Rules:
    """`Rules` stand as they are. Names and values are laid over the layout's own."""
    if isinstance(rules, Rules):
        return rules
    as_rules(rules)
    return Rules.from_dict(checked_layout(layout).rules).replace(**rules or {})


def with_known_rules(layout: Layout) -> Layout:
    """The layout, refused if the rules that it carries make no sense."""
    try:
        rules_for(layout, None)
    except InputError as error:
        raise InputError(f"The layout's own rules cannot be used. {error}") from None
    return layout


def is_uneven(rules: Rules) -> bool:
    """Whether the seats start with different things, as under a handicap."""
    return any(isinstance(v, tuple) and len(set(v)) > 1 for v in dataclasses.astuple(rules))


def described(rules: Rules) -> str:
    """What differs from the defaults, as it is typed after --rule."""
    return " ".join(f"{name}={typed(value)}" for name, value in rules.to_dict().items())


def typed(value: object) -> str:
    return ",".join(map(str, value if isinstance(value, list | tuple) else [value])).lower()


def by_seat(rules: Rules, name: str, seats: int) -> tuple[Any, ...]:
    numbers = getattr(rules, name)
    if not isinstance(numbers, tuple):
        return (numbers,) * seats
    if len(numbers) != seats:
        given = counted(len(numbers), "tool" if name == "forbid" else "number")
        raise InputError(f"{name} gives {given} for {seats} seats.")
    return numbers


def _ruling(name: str, value: object) -> object:
    if isinstance(RULINGS[name][0], str):
        return one_of(f"value of {name}", value, RULINGS[name])
    truth = _TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return truth


def _tools(value: object) -> str | tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    names = names if isinstance(names, list | tuple) else [names]
    tools = tuple(one_of("tool to forbid", name, TOOLS) for name in names)
    return tools[0] if len(tools) == 1 else tools


def _numbers(name: str, value: object) -> BySeat:
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}(\s*,\s*\d{1,9})*\s*", value):
        parts = [int(part) for part in value.split(",")]
        value = parts if len(parts) > 1 else parts[0]
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return tuple(whole_number(name, number, *SET_UP[name]) for number in value)
    return whole_number(name, value, *SET_UP[name])
