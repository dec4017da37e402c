"""Units and budgets as HTML."""

from html import escape

from nukes_lab._games.steampunk.drawing.card import KEY, card
from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.catalogue import CURRENCIES, Cost
from nukes_lab._widgets import parts


def card_html(unit: BuiltUnit) -> str:
    said = (f"<h5>{escape(heading)}</h5>{parts.bullets(lines)}" for heading, lines in card(unit))
    return f'<div class="nl-unit-card">{"".join(said)}{parts.faint(KEY)}</div>'


def budget_html(cost: Cost, budget: Cost | None) -> str:
    rows = []
    for key, name in CURRENCIES.items():
        spent = cost.parts[key]
        if budget is None:
            rows.append(f"<span>{name.title()}</span><span></span><span>{spent} {key}</span>")
            continue
        left = budget.parts[key] - spent
        share = 100 if left < 0 else max(0, 100 * spent // max(budget.parts[key], 1))
        mood, rest = ("over", f"{-left} over") if left < 0 else ("", f"{left} left")
        bar = f'<div class="nl-scale"><div class="band {mood}" style="width:{share}%"></div></div>'
        amount = f'<span class="{mood}">{spent} of {budget.parts[key]} {key}, {rest}</span>'
        rows.append(f"<span>{name.title()}</span>{bar}{amount}")
    return f'<div class="nl-budget">{"".join(rows)}</div>'
