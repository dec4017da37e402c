"""The standard edition's options: rulings, set-up, variants, rulebooks and house rules."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from nukes_lab._core.errors import InputError
from nukes_lab._core.options import typed
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import by_seat, dealt_clockwise
from nukes_lab._games.nukes.engine.values import MOST_HELD, BySeat, Names
from nukes_lab._games.nukes.standard.meanings import MEANINGS, RULINGS, SEAT_CHOICES, SWITCHES

_TOKENS_OF_A_COLOUR = 25
_CURRENT_RULEBOOK = {
    "move_locks": "region",
    "centre_city": False,
    "convert_when": "forming",
    "nuke_biohazard": False,
    "nuke_support": False,
    "water_stones": True,
    "hub_origin": True,
    "mountain_landing": "joining",
}
# The options that mean something only under one variant or power.
_NEEDS = {
    ("variant", "siege"): ("reserve", "siege_capture", "deploy_converts", "max_turns"),
    ("variant", "fallout"): ("fallout_destroys",),
    ("powers", "arms-industry"): ("arms_spends_unit",),
    ("powers", "airborne-corps"): ("corps_range",),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class StandardRules(Rules):
    edition: str = "standard"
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
    forbid: Names = "nothing"

    variant: str = "standard"
    reserve: BySeat = 21
    siege_capture: str = "free"
    deploy_converts: bool = False
    max_turns: int = 1_000
    fallout_destroys: str = "any-turn"
    powers: Names = "none"
    arms_spends_unit: bool = True
    corps_range: str = "three"

    # It only moves other options' defaults, so rules that spell those out are equal.
    rulebook: str = field(default="0.9.3", compare=False)
    move_locks: str = "tokens"
    centre_city: bool = True
    nuke_biohazard: bool = True
    water_stones: bool = False
    hub_origin: bool = False
    mountain_landing: str = "base"

    pie: bool = False
    ties_won_by: str = "defender"
    max_returns: int = 3
    max_tokens_moved: int = 3
    meltdown_stack: int = 9
    flight_length: int = 2
    city_bonus: int = 1
    base_bonus: int = 1
    start_biohazard: tuple[str, ...] = ()

    _rulings, _switches, _seat_choices, _meanings = RULINGS, SWITCHES, SEAT_CHOICES, MEANINGS
    _regions = ("start_biohazard",)
    _borrowed: ClassVar = {"max_turns": ("variant", "siege")}
    _numbers: ClassVar = {
        "home_tokens": (1, 9),
        "isotopes": (0, MOST_HELD),
        "hostages": (1, MOST_HELD),
        "reserve": (0, MOST_HELD),
    }
    _limits: ClassVar = {
        "max_turns": (1, 20_000),
        "max_returns": (1, 6),
        "max_tokens_moved": (1, 6),
        "meltdown_stack": (5, 9),
        "flight_length": (1, 4),
        "city_bonus": (0, 3),
        "base_bonus": (0, 3),
    }
    _groups: ClassVar = {
        "Set-up": ("home_tokens", "isotopes", "hostages"),
        "Variants": ("variant", *_NEEDS["variant", "siege"], "fallout_destroys"),
        "Asymmetric powers": ("powers", "arms_spends_unit", "corps_range"),
        "Later rulebooks": ("rulebook", *(n for n in _CURRENT_RULEBOOK if n not in RULINGS)),
        "Rulings": tuple(RULINGS),
        "House rules": (
            "pie",
            "ties_won_by",
            "max_returns",
            "max_tokens_moved",
            "meltdown_stack",
            "flight_length",
            "city_bonus",
            "base_bonus",
            "start_biohazard",
            "forbid",
        ),
    }
    _weapon, _stock_words = "isotope", "the box has"

    def __post_init__(self) -> None:
        super().__post_init__()
        if (garrison := max(_each(self.home_tokens), default=0)) > self.meltdown_stack:
            raise InputError(
                f"home_tokens cannot be {garrison} with meltdown_stack={self.meltdown_stack}, "
                "which is the most that a region holds."
            )

    def _span(self, name: str) -> tuple[int, int]:
        # Only a reserve lets a seat without hostages open its first turn.
        return (
            (0, MOST_HELD) if (name, self.variant) == ("hostages", "siege") else self._numbers[name]
        )

    def _implied(self) -> dict[str, Any]:
        siege = {"isotopes": 0, "hostages": 0} if self.variant == "siege" else {}
        return siege | (_CURRENT_RULEBOOK if self.rulebook == "0.9.8" else {})

    def _idle(self) -> dict[str, str]:
        return {
            name: f"{choice}={value}"
            for (choice, value), names in _NEEDS.items()
            if value not in _each(getattr(self, choice))
            for name in names
        }

    def _misfits(self, seats: int) -> dict[str, str]:
        for_two = {"variant": self.variant == "siege", "pie": self.pie}
        return {
            name: f"The rule {name}={typed(getattr(self, name))} is for two seats, not for {seats}."
            for name, chosen in for_two.items()
            if chosen and seats != 2
        }

    def _set_up(self, layout: Layout) -> dict[str, tuple[int, ...]]:
        names = [name for name in self._numbers if name not in self._idle()]
        return {name: by_seat(self, name, layout.seats) for name in names}

    def _hostages(self, layout: Layout) -> list[list[int]]:
        return dealt_clockwise(by_seat(self, "hostages", layout.seats))

    def _stock(self, layout: Layout) -> tuple[int, ...]:
        return (_TOKENS_OF_A_COLOUR,) * layout.seats


def _each(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


RULES = StandardRules
