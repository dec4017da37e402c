"""The sentences under a verdict's headline."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nukes_lab._analysis.challenger import Challenge
from nukes_lab._analysis.curve import Curve, home_role, order_role, telling_role
from nukes_lab._analysis.findings import pie_finding, seat_name
from nukes_lab._analysis.phrases import (
    draws_of,
    fixed_starter,
    place_word,
    sentence,
    share_of_games,
    wins,
)
from nukes_lab._analysis.verdicts import FAIR
from nukes_lab._core.batch import ROTATE
from nukes_lab._core.wording import counted, listed
from nukes_lab._simulation.results import study_of


class Studying(NamedTuple):
    """How long the studied players trained, and what a fresh challenger still gains on them."""

    games: int
    rounds: int
    gain: Mapping[str, Any]


def order_and_home(curve: Curve) -> list[str]:
    """Tell moving first apart from the home, at the strongest level."""
    found, between = curve.advantages[curve.top], curve.levels[curve.top].between
    place, draws, first = place_word(found), draws_of(found), fixed_starter(found)
    lines = [] if draws is None else [f"Most games are drawn {between}: {share_of_games(draws)}."]
    if not found.by_home["games"].any() or not found.has_starter:
        return lines
    if first is not None:
        lines.append(
            f"Seat {first} always moves first, so these figures are for the order of play and the "
            f"{place} together."
        )
    else:
        chosen = curve.results[curve.top].first == ROTATE
        how = "The seats take turns to start" if chosen else "The game decides who starts"
        lines.append(f"{how}, so moving first and the {place} are measured apart.")
        for title, role in (("Order of play", order_role(found)), (place, home_role(found))):
            figure = f"{between} {wins(role, found, plain=True)}"
            figure += " whoever starts" * (role.seat is not None)
            lines.append(sentence(f"{title}, {role.row(found)['verdict']}: {figure}"))
    return lines + ([] if found.pie is None else [pie_finding(found)])


def by_level(curve: Curve) -> list[str]:
    """Give the curve, a sentence a level."""
    lines = []
    for key, found in curve.advantages.items():
        level, other = curve.levels[key], other_share(curve, key)
        figures = wins(curve.role, found, plain=True) + f", and {other}" * bool(other)
        verdict = curve.verdicts.get(key, "not counted")
        player = f" ({key})" * (key != level.name)
        lines.append(sentence(f"{level.between}{player}, {verdict}: {figures}"))
    return lines


def other_share(curve: Curve, key: str) -> str:
    """Give the share on which a level's verdict rests, if the curve's share does not explain it."""
    found = curve.advantages[key]
    if key not in curve.verdicts or found.verdict in (FAIR, curve.rows[key]["verdict"]):
        return ""
    own = telling_role(found)
    return wins(own, found, plain=True) * (own != curve.role)


def terms(curve: Curve) -> list[str]:
    """Say what the levels, "fair" and "likely" mean."""
    found = curve.advantages[curve.top]
    conditions = study_of(curve.results[curve.top]).setup.conditions
    lines = [
        f"Fair means within {100 * found.margin:g} points of an even share, {curve.even:.0%}"
        f'{conditions}. A "likely" range holds the true share 95 times in 100.'
    ]
    if len(curve.levels) > 1:
        left_out = [level.name for key, level in curve.levels.items() if key not in curve.verdicts]
        lines.append(
            "Each level is a computer player meeting itself, and the worst level decides."
            + f" The verdict leaves out {listed(left_out)} play, which is no guide to people."
            * bool(left_out)
        )
    return lines


def study_finding(studying: Studying, margin: float) -> str:
    gain = studying.gain
    if gain["high"] < margin:
        meaning = "so they have little left to learn from more of the same"
    elif gain["low"] > margin:
        meaning = "so they have more to learn, and further study may move their share"
    else:
        meaning = "so they may have more to learn"
    share, low, high = (round(100 * gain[end]) for end in ("share", "low", "high"))
    return (
        f"The studied players practised here for {counted(studying.games, 'game')}, in "
        f"{counted(studying.rounds, 'round')}. A newcomer trained just to beat them gains "
        f"{counted(share, 'point')} (likely {low} to {high}; {counted(gain['games'], 'game')}, "
        f"{gain['players']}), {meaning}."
    )


def challenge_finding(challenge: Challenge, has_pie: bool) -> str:
    before, after = challenge.table.to_dict("records")
    return (
        f"With seat {challenge.first} starting, {seat_name(challenge.seat, has_pie)} won "
        f"{share_of_games(before)}. After it alone had practised here, it won "
        f"{share_of_games(after)}, {after['players']}. That shows what practice is worth against "
        "these players, and is no part of the verdict."
    )
