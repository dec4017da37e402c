"""The nine rulings and the three numbers of the set-up."""

from dataclasses import dataclass
from typing import ClassVar

from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.engine.stocks import by_seat, dealt_clockwise
from nukes_lab._games.nukes.engine.values import MOST_HELD, BySeat

_TOKENS_OF_A_COLOUR = 25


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
    forbid: str | tuple[str, ...] = "nothing"

    _rulings: ClassVar = {
        "mountain_destroys": {
            who: f"mountains destroy {who}" for who in ("airborne", "infantry", "both")
        },
        "meltdown_spreads": {
            False: "a meltdown spares its neighbours",
            True: "a meltdown hits its neighbours",
        },
        "support_per": {"region": "support counts regions", "unit": "support counts tokens"},
        "capture_margin": {
            "difference": "capture up to the margin",
            "beyond-win": "capture one fewer than the margin",
        },
        "nuke_spends_unit": {True: "a nuke costs a token", False: "a nuke costs no token"},
        "nuke_support": {True: "a nuke has support", False: "a nuke has no support"},
        "convert_when": {
            "joining": "convert on joining a base",
            "forming": "convert on forming or joining a base",
        },
        "split_platoons": {True: "platoons may split", False: "platoons move whole"},
        "empty_city": {
            "anyone": "an empty city is open to all",
            "owner": "an empty city is open to its owner only",
        },
    }
    _numbers: ClassVar = {
        "home_tokens": (1, 9),
        "isotopes": (0, MOST_HELD),
        "hostages": (1, MOST_HELD),
    }
    _meanings: ClassVar = {
        "mountain_destroys": {
            "airborne": "A mountain destroys a group of exactly three tokens, as the cards say.",
            "infantry": "A mountain destroys a single token, as the section on biomes says.",
            "both": "A mountain destroys a single token, and a group of exactly three.",
        },
        "meltdown_spreads": {
            False: "A meltdown destroys only the tokens in its own region.",
            True: "A meltdown also destroys the tokens next door, as the reference card says.",
        },
        "support_per": {
            "region": "An attack gains one for each neighbouring region that the attacker holds.",
            "unit": "An attack gains one for each of the attacker's tokens next door.",
        },
        "capture_margin": {
            "difference": "An attack of 5 against 2 may take three hostages, as in the example.",
            "beyond-win": "An attack of 5 against 2 may take two hostages, as in the text.",
        },
        "nuke_spends_unit": {
            True: "A base loses one token when it fires a nuke.",
            False: "A base keeps all its tokens when it fires a nuke.",
        },
        "nuke_support": {
            True: "A nuke gains support from neighbouring regions, as other attacks do.",
            False: "A nuke gains no support from neighbouring regions.",
        },
        "convert_when": {
            "joining": "A token may become an isotope only by joining a base that already stands.",
            "forming": "A token may also become an isotope when its move forms a new base.",
        },
        "split_platoons": {
            True: "A region of two or three tokens may send just some of them.",
            False: "A region of two or three tokens must send them all together.",
        },
        "empty_city": {
            "anyone": "Every seat may use an empty city as a hub.",
            "owner": "Only the seat that lives in an empty city may use it as a hub.",
        },
        "home_tokens": "A seat starts with this many tokens on its home.",
        "isotopes": "A seat starts with this many isotopes, which pay for nukes.",
        "hostages": "A seat starts with this many hostages in all, split evenly among its rivals.",
        "forbid": "This house rule denies a seat nukes, captures or airborne moves, or nothing.",
    }
    _weapon, _stock_words = "isotope", "the box has"

    def _set_up(self, layout: Layout) -> dict[str, tuple[int, ...]]:
        return {name: by_seat(self, name, layout.seats) for name in self._numbers}

    def _hostages(self, layout: Layout) -> list[list[int]]:
        return dealt_clockwise(by_seat(self, "hostages", layout.seats))

    def _stock(self, layout: Layout) -> tuple[int, ...]:
        return (_TOKENS_OF_A_COLOUR,) * layout.seats


RULES = StandardRules
