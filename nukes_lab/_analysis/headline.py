"""A verdict in a few sentences: who is favoured, by how much, and what skill does to it."""

from collections.abc import Sequence

from scipy.special import logit

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.counting import is_stalled
from nukes_lab._analysis.curve import FALLS, FLAT, WAVERS, Curve, Role, order_role
from nukes_lab._analysis.phrases import (
    draws_of,
    fixed_starter,
    sentence,
    share_of_games,
    who,
    wins,
)
from nukes_lab._analysis.verdicts import FAIR, UNFAIR, UNKNOWN
from nukes_lab._core.wording import listed, opening, ordinal

# An edge is big if it surely doubles or halves a seat's odds: with two seats, 2 games in 3.
_BIG = logit(2 / 3)
# An interval this wide would hide even a large trend.
_VAGUE = 0.25


def headline(curve: Curve, missing: Sequence[str]) -> str:
    if missing:
        top = curve.advantages[curve.top]
        return (
            "Not yet known: the strongest players have not played. "
            f"{sentence(f'{curve.levels[curve.top].between} {wins(curve.role, top)}')}"
        )
    words = {FAIR: _fair, UNFAIR: _unfair, UNKNOWN: _unknown}[curve.verdict](curve)
    return " ".join(filter(None, words))


def _fair(curve: Curve) -> list[str]:
    top = curve.advantages[curve.top]
    sure = [key for key, verdict in curve.verdicts.items() if verdict == FAIR]
    near = [key for key in curve.verdicts if key not in sure]
    lead = f"Fair {_between(curve, sure)}"
    lead += f", and close to fair {_between(curve, near)}" if near else ""
    draws = draws_of(top)
    figure = wins(order_role(top), top) if draws is None else _drawn(top)
    if len(curve.verdicts) == 1:
        return [f"{lead}: {figure}.", _trend(curve)]
    return [f"{lead}.", sentence(f"{curve.levels[curve.top].between} {figure}")]


def _unfair(curve: Curve) -> list[str]:
    found, between = curve.advantages[curve.deciding], curve.levels[curve.deciding].between
    fair = [key for key, verdict in curve.verdicts.items() if verdict == FAIR]
    lead = "Unfair."
    if fair or curve.deciding != curve.top:
        unfair = [key for key, verdict in curve.verdicts.items() if verdict == UNFAIR]
        though = f", though fair {_between(curve, fair)}" if fair else ""
        lead = f"Unfair {_between(curve, unfair)}{though}."
    return [lead, f"{_cause(curve)}: {between} {wins(curve.role, found)}.", _trend(curve)]


def _unknown(curve: Curve) -> list[str]:
    key = curve.deciding
    found, between, row = curve.advantages[key], curve.levels[key].between, curve.rows[key]
    if is_stalled(curve.results[key]):
        return [
            f"Not yet known: {between} {found.unfinished:,} of {found.games:,} games reached the "
            "turn limit without a result."
        ]
    if draws_of(found) is not None:
        return [f"Not yet known: {between} {_drawn(found)}.", sentence(wins(curve.role, found))]
    fair = [other for other, verdict in curve.verdicts.items() if verdict == FAIR]
    lead = f"Not yet known, though fair {_between(curve, fair)}." if fair else "Not yet known."
    figure = f"{between} {wins(curve.role, found)}"
    if row["low"] <= curve.even <= row["high"]:
        return [lead, f"Nobody is clearly favoured so far: {figure}.", _trend(curve)]
    return [lead, f"{_cause(curve)}, of a size still in doubt: {figure}.", _trend(curve)]


def _drawn(found: Advantage) -> str:
    return f"most games are drawn, {share_of_games(draws_of(found))}"


def _between(curve: Curve, keys: Sequence[str]) -> str:
    """Join levels as 'between casual and strong players'."""
    levels = [curve.levels[key] for key in keys]
    usual = [level.name for level in levels if level.between == f"between {level.name} players"]
    others = [level.between for level in levels if level.name not in usual]
    return listed([f"between {listed(usual)} players"] * bool(usual) + others)


def _cause(curve: Curve) -> str:
    """Say what gives the edge, and no more than the games can tell apart."""
    found, row, role = curve.advantages[curve.deciding], curve.rows[curve.deciding], curve.role
    seats, ahead = len(found.by_home), row["share"] > curve.even
    if len(set(curve.results[curve.deciding].policies)) > 1:
        return "The seats and their different players are not evenly matched"
    big = abs(logit(row["low" if ahead else "high"]) - logit(curve.even)) >= _BIG
    if seats == 2 and role.place is not None:
        role, ahead = Role(0 if ahead else 1), True
    edge = "advantage" if ahead else "disadvantage"
    edge = f"a big {edge}" if big else f"{'an' if ahead else 'a'} {edge}"
    if not found.has_starter:
        return f"{opening(who(role, found))} has {edge}"
    if role.first is not None:
        home = found.by_home["home"][role.seat]
        where = f"from the home at {home}" if home else f"in seat {role.seat}"
        return f"Going {ordinal(((role.seat or 0) - role.first) % seats)} {where} is {edge}"
    if role.seat is not None:
        home = found.by_home["home"][role.seat]
        what = f"The home at {home}" if home else f"Seat {role.seat}"
        return f"{what} is {edge}" if home else f"{what} has {edge}"
    place, first = ordinal(role.place or 0), fixed_starter(found)
    if first is not None:
        return f"Seat {role.seat_when(first, seats)}, which always goes {place}, has {edge}"
    return f"Going {place} is {edge}" + ", even with the pie rule" * (found.pie is not None)


def _trend(curve: Curve) -> str:
    if curve.trend is None:
        return ""
    way, weak, strong = curve.trend
    subject = who(curve.role, curve.advantages[strong])
    before, after = curve.rows[weak], curve.rows[strong]
    if way == FLAT:
        if max(row["high"] - row["low"] for row in (before, after)) > _VAGUE:
            return "These games cannot tell what skill does to that."
        return "These games show no clear change with skill."
    if way == WAVERS:
        return "It changes with skill, but not steadily."
    fate = "worse" if way == FALLS else "better"
    if weak not in curve.verdicts:
        return f"That is {fate} for {subject} than {curve.levels[weak].between}."
    sides = [(row["low"] > curve.even) - int(row["high"] < curve.even) for row in (before, after)]
    if sides[0] * sides[1] < 0:
        return f"Skill turns it round: the better the players, the {fate} it gets for {subject}."
    gaps = [
        abs(before["share"] - curve.even),
        max(after["high"] - curve.even, curve.even - after["low"]),
    ]
    if sides[0] == (1 if way == FALLS else -1) and (sides[0] == sides[1] or gaps[0] > gaps[1]):
        return "The better the players, the fairer it gets."
    return f"The better the players, the {fate} it gets for {subject}."
