"""The classic edition's options, and its tables for setting up."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import by_seat, dealt_clockwise
from nukes_lab._games.nukes.engine.values import MOST_HELD, BySeat

AUTO = "auto"
# Recommended tokens a seat, by seats and rings.
_RECOMMENDED = {
    2: {2: 20, 3: 30, 4: 40, 5: 50},
    3: {3: 45, 4: 60, 5: 75},
    4: {4: 80, 5: 100, 6: 120},
    5: {5: 125, 6: 150},
    6: {6: 180},
}
# The rulebook's two tables agree up to this many.
_USUAL_TOKENS = 50


@dataclass(frozen=True, kw_only=True, repr=False)
class ClassicRules(Rules):
    """`tokens` is a seat's whole stock. What is "auto" follows from it, and it from the board."""

    edition: str = "classic"
    home_nuked_by: str = "blast"
    exploration: bool = False
    max_turns: int = 1_000
    tokens: BySeat | str = AUTO
    home_tokens: BySeat | str = AUTO
    nukes: BySeat = 1
    hostages: BySeat | str = AUTO
    forbid: str | tuple[str, ...] = "nothing"

    _rulings: ClassVar = {
        "home_nuked_by": {
            "blast": "a home is nuked anywhere in a blast",
            "direct": "a home is nuked by a direct hit only",
        },
        "exploration": {False: "no victory by exploration", True: "exploration wins too"},
    }
    _limits: ClassVar = {"max_turns": (1, 20_000)}
    _numbers: ClassVar = {
        "tokens": (10, MOST_HELD),
        "home_tokens": (1, 9),
        "nukes": (0, MOST_HELD),
        "hostages": (0, MOST_HELD),
    }
    _groups: ClassVar = {
        "Rulings": (*_rulings, *_limits),
        "Set-up": tuple(_numbers),
        "House rules": ("forbid",),
    }
    _meanings: ClassVar = {
        "home_nuked_by": {
            "blast": "A home falls when it lies anywhere in a nuke's blast.",
            "direct": "A home falls only when it is the very target of a nuke.",
        },
        "exploration": {
            False: "Nobody wins merely by collecting nukes.",
            True: "A seat also wins by holding more nukes than half the cities, the centre aside.",
        },
        "max_turns": "After this many turns of all seats together, a game stops unfinished.",
        "tokens": "A seat has this many tokens in all. Auto is the rulebook's advice, up to 50.",
        "home_tokens": "A seat starts with this many tokens on its home. Auto is a fifth of its "
        "tokens less one, up to 9.",
        "nukes": "A seat starts with this many nukes in hand.",
        "hostages": "A seat starts with this many hostages in all. Auto splits each seat's other "
        "tokens evenly among its rivals.",
        "forbid": "This house rule denies a seat nukes, captures or airborne moves, or several of "
        "them, as in nukes+captures.",
    }
    _weapon, _stock_words = "nuke", "its stock under the rule 'tokens' is"

    def _chosen(self, name: str, otherwise: Iterable[int], seats: int) -> tuple[int, ...]:
        return tuple(otherwise) if getattr(self, name) == AUTO else by_seat(self, name, seats)

    def _stock(self, layout: Layout) -> tuple[int, ...]:
        seats = layout.seats
        usual = min(_RECOMMENDED.get(seats, {}).get(layout.rings, _USUAL_TOKENS), _USUAL_TOKENS)
        return self._chosen("tokens", [usual] * seats, seats)

    def _split(self, layout: Layout) -> tuple[list[int], list[int]]:
        """By seat: the fifth of its stock that it keeps, and what each rival holds of the rest."""
        seats, tokens = layout.seats, self._stock(layout)
        fifths = [min(number, _USUAL_TOKENS) // 5 for number in tokens]
        return fifths, [(n - fifth) // (seats - 1) for n, fifth in zip(tokens, fifths, strict=True)]

    def _set_up(self, layout: Layout) -> dict[str, tuple[int, ...]]:
        seats, (fifths, each) = layout.seats, self._split(layout)
        return {
            "home_tokens": self._chosen("home_tokens", (fifth - 1 for fifth in fifths), seats),
            "nukes": by_seat(self, "nukes", seats),
            "hostages": self._chosen("hostages", (sum(each) - own for own in each), seats),
        }

    def _hostages(self, layout: Layout) -> list[list[int]]:
        if self.hostages != AUTO:
            return dealt_clockwise(by_seat(self, "hostages", layout.seats))
        _, each = self._split(layout)
        return [[n * (a != b) for b, n in enumerate(each)] for a in range(layout.seats)]


RULES = ClassicRules
