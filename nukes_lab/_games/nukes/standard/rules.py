"""The nine rulings and the three numbers of the set-up."""

from dataclasses import dataclass
from typing import ClassVar

from nukes_lab._games.nukes.engine.rules import MOST_HELD, BySeat, Rules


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
    _weapon = "isotope"


RULES = StandardRules
