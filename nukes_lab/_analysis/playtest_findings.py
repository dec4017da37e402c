"""What a club's games on one board show, in a designer's words."""

import itertools
import math
from collections.abc import Iterator

import pandas as pd

from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.phrases import likely, sentence, whole_percent
from nukes_lab._analysis.playtest_shares import BoardShares
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, UNKNOWN
from nukes_lab._core.wording import counted, listed

# Beyond this, a forecast is no use to a club.
_MOST_GAMES = 2_000
_USEFUL_MARGIN = 0.1
# A plain count misleads if it is this far from the share between equals.
_MISLEADING = 0.07


def people_in(games: pd.DataFrame) -> int:
    return int(games.filter(regex=r"^player \d+$").stack().nunique())


def heading(found: BoardShares) -> str:
    draws = len(found.games) - len(found.decided)
    return (
        f"{found.board[0]}, {found.seats} seats: {counted(len(found.games), 'game')} among "
        f"{counted(people_in(found.games), 'player')}"
        + f", and the shares leave out {counted(draws, 'draw')}"
        * bool(draws)
    )


def findings(found: BoardShares) -> list[str]:
    if not found.roles:
        return ["No game had a winner, so there is no share to give."]
    lines = [_verdict(found), *(_share(found, role) for role in found.shown), *_starters(found)]
    notices = dict.fromkeys(level["notice"] for level in found.levels)
    return [*lines, *_levels(found), *_more_games(found), *filter(None, notices)]


def _verdict(found: BoardShares) -> str:
    band = f"within {100 * MARGIN:g} points of {1 / found.seats:.0%}"
    return {
        UNFAIR: f"Your games show that it is unfair: a share is surely not {band}.",
        FAIR: f"Your games show that it is fair: every share is surely {band}.",
        UNKNOWN: f"Your games cannot yet say whether it is fair, which means {band}.",
    }[found.verdict]


def _share(found: BoardShares, role: Role) -> str:
    row, who = found.club[role], found.who(role)
    count = f"{who} won {row['wins']:,} of {counted(row['games'], 'game')} ({row['counted']:.0%})"
    if not row["is_told"]:
        what = "that seat" if role.seat is not None else "that turn" if role.place else "the start"
        return sentence(
            f"{count}, but the same people nearly always had {what}, so these games cannot "
            f"separate the person from {what}: swap places from now on"
        )
    equal = f"{whole_percent(row['share'])} ({likely(row)})"
    if abs(row["share"] - row["counted"]) > _MISLEADING and row["games"] >= 20:
        return sentence(
            f"{count}, but that count overlooks who sat where: between equally strong people it "
            f"comes to {equal}"
        )
    return sentence(f"{count}; between equally strong people that comes to {equal}")


def _players(seats: list[int]) -> str:
    return listed((f"player {seat + 1}" for seat in seats), "or")


def _starters(found: BoardShares) -> Iterator[str]:
    if not found.has_starter:
        return
    if not found.starters:
        yield "Nothing says who started, so a seat's share may be the work of the order of play."
    elif found.starters != found.own_starters:
        yield (
            f"This counts only the games that {_players(found.starters)} started, as in the "
            "simulated games."
        )
    elif len(found.starters) < found.seats:
        yield (
            f"This counts the games that {_players(found.starters)} started. Other seats started "
            "too seldom to tell moving first apart from the home."
        )


def _levels(found: BoardShares) -> Iterator[str]:
    if found.why_alone:
        yield found.why_alone
    if found.levels and not found.is_comparable:
        yield (
            f"In the simulated games {_players(found.level_starters)} starts, and too few of yours "
            "are known to have begun so to compare them."
        )
    for role in found.shown:
        if rows := found.level_rows(role):
            shares = (
                f"{whole_percent(r['share'])} at the {r['level']} level "
                f"({likely(r)}, {counted(int(r['games']), 'game')})"
                for r in rows
            )
            yield f"In simulated games {found.who(role)} wins {listed(shares)}."
    fits = [level for level, agrees in found.agreement.items() if agrees]
    others = [level for level in found.agreement if level not in fits]
    if fits and others:
        yield f"Your games agree with {_named(fits)}, and differ from {_named(others)}."
    elif fits:
        yield "Your games agree with every level so far: they do not yet rule any out."
    elif others:
        yield "Your games differ from every level, so on this board trust your games."


def _named(levels: list[str]) -> str:
    return f"the {listed(levels)} level{'s' * (len(levels) > 1)}"


def _about(games: float) -> str:
    if games > _MOST_GAMES:
        return f"over {_MOST_GAMES:,} more games"
    step = 10 if games < 200 else 50
    return f"about {max(step * math.ceil(games / step), step):,} more games"


def _more_games(found: BoardShares) -> Iterator[str]:
    even = 1 / found.seats
    pairs = [
        (found.more_games(role, a["share"], b["share"]), a["level"], b["level"])
        for role in found.roles
        for a, b in itertools.combinations(found.level_rows(role), 2)
        if found.agreement.get(a["level"], True) and found.agreement.get(b["level"], True)
    ]
    if pairs and (nearest := min(pairs))[0] <= _MOST_GAMES:
        yield sentence(
            f"{_about(nearest[0])} would probably tell the {nearest[1]} level from the "
            f"{nearest[2]} level"
        )
    if found.verdict != UNKNOWN:
        return
    outside = [
        (found.more_games(role, row["share"], even + math.copysign(MARGIN, row["share"] - even)))
        for role, row in found.club.items()
        if abs(row["share"] - even) > MARGIN
    ]
    if outside and min(outside) <= _MOST_GAMES:
        yield f"If the shares stay as they are, {_about(min(outside))} would show it to be unfair."
    role = max(found.shown, key=lambda role: found.club[role]["high"] - found.club[role]["low"])
    is_rough = found.club[role]["high"] - found.club[role]["low"] > 2.5 * _USEFUL_MARGIN
    margin = _USEFUL_MARGIN if is_rough else MARGIN / 2
    yield (
        f"To know each share to within {100 * margin:g} points takes "
        f"{_about(found.more_games(role, even, even + margin, 0.5))}, with people taking turns at "
        "each seat and at starting."
    )
