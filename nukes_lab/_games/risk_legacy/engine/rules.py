"""The options of Risk Legacy."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.options import Option, as_typed
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.board.fields import MOST_COUNT

BEHAVIOUR_VERSION = 1

_SWITCH = Option(choices=(False, True))
_CHOICES = {
    "loot": Option(choices=("cards", "everything")),
    "population": Option(choices=("joint", "separate")),
    "minimum": Option(choices=("base", "total")),
    **dict.fromkeys(("advance_cap", "coin_discards", "scars_first"), _SWITCH),
    "named_bonus": Option(choices=("namer", "anyone")),
    **dict.fromkeys(("minor_starts", "minor_anywhere"), _SWITCH),
    "first_coin_cap": Option(choices=(3, 6)),
    "tactic_cards": _SWITCH,
    "strikes": Option(choices=("once", "always")),
    "strike_losses": Option(choices=("committed", "rolled")),
    "event_reshuffle": _SWITCH,
}
# The design tools try fewer numbers than are allowed.
DECLARED = _CHOICES | {
    "stars_to_win": Option(3, 8),
    "start_troops": Option(2, 20),
    "coin_cards": Option(5, 20),
}
_ALLOWED = DECLARED | {
    name: Option(least, MOST_COUNT)
    for name, least in (
        ("stars_to_win", 3),
        ("start_troops", 2),
        ("coin_cards", 5),
        ("max_rounds", 1),
    )
}
_TRADES = 9


@dataclass(frozen=True)
class Rules:
    """The defaults are the rulebook's. `max_rounds` stops a simulated game, and no other."""

    loot: str = "cards"
    population: str = "joint"
    minimum: str = "base"
    advance_cap: bool = False
    coin_discards: bool = True
    scars_first: bool = True
    named_bonus: str = "namer"
    minor_starts: bool = False
    minor_anywhere: bool = False
    first_coin_cap: int = 3
    tactic_cards: bool = False
    strikes: str = "once"
    strike_losses: str = "committed"
    event_reshuffle: bool = False
    stars_to_win: int = 4
    start_troops: int = 8
    coin_cards: int = 10
    trade_table: tuple[int, ...] = (2, 4, 7, 10, 13, 17, 21, 25, 30)
    max_rounds: int = 100

    def __post_init__(self) -> None:
        for name, allowed in _ALLOWED.items():
            object.__setattr__(self, name, allowed.checked(name, getattr(self, name)))
        table = as_typed("trade_table", self.trade_table, (0,))
        if not isinstance(table, tuple) or len(table) != _TRADES:
            raise InputError(
                f"trade_table must be {_TRADES} numbers, the troops for a worth of 2 to 10, "
                f"not {quoted(self.trade_table)}."
            )
        table = tuple(whole_number("Each of trade_table", n, 0, MOST_COUNT) for n in table)
        object.__setattr__(self, "trade_table", table)

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        """Lay options over these. Their values may be text as it is typed."""
        named = {one_of("rule", name, vars(self)): value for name, value in options.items()}
        return dataclasses.replace(self, **named)

    @property
    def changed(self) -> dict[str, Any]:
        usual = vars(_USUAL)
        return {name: value for name, value in vars(self).items() if value != usual[name]}

    def to_dict(self) -> dict[str, Any]:
        """Give a position's `rules`, which have the cap on rounds only if it was changed."""
        options = vars(self) | {"trade_table": list(self.trade_table)}
        if self.max_rounds == _USUAL.max_rounds:
            del options["max_rounds"]
        return options


_USUAL = Rules()
