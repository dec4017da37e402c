"""What to keep in mind about a verdict, in the report and in the balance panel alike."""

import re

from nukes_lab._analysis import explanation
from nukes_lab._analysis.balance import Balance, curve_of

_NET = "A net is one computer player's trained judgement. Several take turns, and may disagree."


def cautions(found: Balance) -> list[str]:
    """Give the findings that are neither the curve, its terms nor its causes."""
    curve = curve_of(found)
    told = {*explanation.by_level(curve), *explanation.terms(curve)}
    told |= {line for line in explanation.order_and_home(curve) if not line.startswith("Most")}
    lines = [line for line in found.findings if line not in told]
    return [_NET] * any(re.search(r"\bnets?\b", line) for line in lines) + lines
