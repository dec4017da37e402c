"""What a report found, as the sentences, bars and pictures of its page."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from nukes_lab._analysis import explanation
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.causes import Outcome, Row
from nukes_lab._analysis.curve import Role, home_role, rotates, telling_role
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import level_of
from nukes_lab._analysis.links import EARLY
from nukes_lab._analysis.phrases import (
    place_word,
    sentence,
    share_of_games,
    who,
    whole_percent,
    wins,
)
from nukes_lab._analysis.verdicts import FAIR, UNFAIR
from nukes_lab._core.game import CHANCE
from nukes_lab._core.wording import counted, listed
from nukes_lab._design.suggestions import Suggestion
from nukes_lab._report.hooks import Recipe
from nukes_lab._report.inquiry import Inquiry
from nukes_lab._report.pictures import Panel
from nukes_lab._review.words import turn_text

_MOST_LINKS, _MOST_ENDINGS, _LONGEST_TURN = 5, 6, 160
_NET = "A net is one computer player's trained judgement. Several take turns, and may disagree."


class Bar(NamedTuple):
    label: str
    row: Row


class Cause(NamedTuple):
    title: str
    sentences: list[str]
    bars: list[Bar]


class Card(NamedTuple):
    what: str
    steps: Sequence[str]
    sentences: list[str]
    bars: list[Bar]
    recipe: Recipe
    picture: Any


def cautions(found: Balance) -> list[str]:
    """Give the findings that no other part of the page has."""
    curve = curve_of(found)
    told = {*explanation.by_level(curve), *explanation.terms(curve)}
    told |= {line for line in explanation.order_and_home(curve) if not line.startswith("Most")}
    lines = [line for line in found.findings if line not in told]
    return [_NET] * any(re.search(r"\bnets?\b", line) for line in lines) + lines


def _points(change: float, low: float, high: float) -> str:
    """Give the size of a change, whose direction the sentence tells."""
    low, high = (low, high) if change >= 0 else (-high, -low)
    span = f"likely {math.floor(100 * low)} to {math.ceil(100 * high)}"
    return f"{counted(round(100 * abs(change)), 'point')} ({span})"


def _moved(change: Row) -> str:
    if change["low"] <= 0 <= change["high"]:
        span = f"{math.floor(100 * change['low']):+} to {math.ceil(100 * change['high']):+}"
        return f"no clear change (likely {span} points)"
    way = "up" if change["change"] > 0 else "down"
    return f"{way} {_points(change['change'], change['low'], change['high'])}"


class Telling:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._hooks, self._curve = inquiry, inquiry.hooks, curve_of(inquiry.found)
        self._found = inquiry.found.advantages[self._curve.deciding]
        self.between = self._curve.levels[self._curve.deciding].between

    @property
    def judges(self) -> str:
        """Name the players of the experiments, as in "between casual players (learned)"."""
        level, name = level_of(self._inquiry.baseline), self._inquiry.judge.name
        return level.between + f" ({name})" * (name != level.name)

    def _edge(self, role: Role, what: str) -> str:
        row, even = role.row(self._found), self._curve.even
        if not row["games"]:
            return "No game had a winner."
        edge = {end: row[end] - even for end in ("share", "low", "high")}
        figure = wins(role, self._found, plain=True)
        if edge["low"] <= 0 <= edge["high"]:
            return f"{what} gives no clear edge: {figure}."
        verb = "gains" if edge["share"] > 0 else "costs"
        return f"{what} {verb} {_points(*edge.values())}: {figure}."

    def causes(self) -> list[Cause]:
        found, order = self._found, self._inquiry.order
        place, places = place_word(found), found.by_order.to_dict("records")
        by_order = [Bar(f"Moves {row['order']}", row) for row in places]
        moving = f"Moving {places[order.place or 0]['order']}"
        if not rotates(found):
            first = found.by_start["first"].iloc[0]
            lines = [
                self._edge(order, f"{moving}, with all that goes with that seat,"),
                f"Seat {first} always starts here, so the two cannot be measured apart.",
            ]
            return [Cause(f"Turn order and {place}", lines, by_order), self._endings()]
        home = home_role(found)
        homes = [
            Bar(f"Seat {row['seat']}" + f", at {row['home']}" * bool(row["home"]), row)
            for row in found.by_home.to_dict("records")
        ]
        having = f"Seat {home.seat}'s home" if place == "home" else f"Being seat {home.seat}"
        return [
            Cause("Turn order", [self._edge(order, moving)], by_order),
            Cause(f"Each {place}", [self._edge(home, f"{having}, whoever starts,")], homes),
            self._endings(),
        ]

    def _endings(self) -> Cause:
        inquiry, subject = self._inquiry, who(self._inquiry.order, self._found)
        clock, endings = analysis_hooks(self._hooks.setup).clock, inquiry.endings[:_MOST_ENDINGS]
        if clock is None or not endings:
            lines = [
                f"Wins by {name} are {share_of_games(share)}, and {subject} takes "
                f"{whole_percent(won['share'])} of those."
                for name, share, won in endings
            ]
            if len(endings) < 2:
                return Cause(
                    "How games end", ["Every win came about in the same way."] * len(endings), []
                )
            bars = [Bar(f"Its share of wins by {name}", won) for name, _, won in endings]
            return Cause("How games end", lines, bars)
        by_clock = next((one for one in inquiry.endings if one[0] == clock), None)
        lines = [f"The clock decided none of these {self._found.games:,} games."]
        if by_clock:
            lines = [
                f"The clock decides {share_of_games(by_clock[1])}, and {subject} wins "
                f"{share_of_games(by_clock[2]).replace(' games', ' such games', 1)}."
            ]
        if not inquiry.clock:
            return Cause("The clock", lines, [])
        firsts = {first for _, first in inquiry.clock[0].experiment.cases}
        started = f", with seat {min(firsts)} starting" * (len(firsts) == 1)
        lines.append(f"The {self._hooks.setup.noun} was played again {self.judges}{started}.")
        lines[-1] += " What that changes is the clock's part in the effect of turn order."
        lines += map(self.outcome, inquiry.clock)
        bars = [Bar("As it is", inquiry.clock[0].before)]
        bars += [Bar(one.experiment.title, one.after) for one in inquiry.clock]
        return Cause("The clock", lines, bars)

    def outcome(self, one: Outcome) -> str:
        title, subject = one.experiment.title, who(one.experiment.role, self._found)
        return (
            f"{title}, {subject} wins {share_of_games(one.after)}: {_moved(one.change)} from "
            f"{whole_percent(one.before['share'])}."
        )

    def links(self) -> list[str]:
        links = self._inquiry.links
        if links is None or not links.usual:
            return []
        among = f"in {counted(links.games, 'game')} {self.between}"
        early = f"in a seat's first {EARLY} turns"
        if not links.tested:
            return [f"No choice {early} was both made and left out often enough to test, {among}."]
        if not links.clear:
            return [
                f"None of {counted(links.tested, 'common choice')} {early} goes with winning or "
                f"losing by more than luck could explain, {among}. Small effects would not show."
            ]
        lines = [
            f"Of {counted(links.tested, 'common choice')} {early}, {len(links.clear)} went with "
            f"winning or losing by more than luck could explain, {among}. That is a link, and not "
            "proof of a cause: a seat may make a move because it is already ahead or behind."
        ]
        return lines + [
            f"In the {counted(link.games, 'game')} in which seat {link.seat} "
            f"{self._hooks.choice_words(link.choice)} early, its share of the wins was "
            f"{'higher' if link.change > 0 else 'lower'} by "
            f"{_points(link.change, link.low, link.high)}."
            for link in links.clear[:_MOST_LINKS]
        ]

    def typical(self) -> tuple[str, list[Panel]]:
        """Introduce the typical game, and draw it early, midway, late and at its end."""
        if (typical := self._inquiry.typical) is None:
            return "", []
        record, turns, panels = typical.record, typical.record.turns(), []
        if len(turns) == 1 and turns[0][0] == CHANCE:
            turns = [(CHANCE, [action]) for action in record]
        step = "Turn" if any(seat != CHANCE for seat, _ in turns) else "Roll"
        shown = {max(1, round(len(turns) * part)) for part in (0.12, 0.4, 0.7, 1)}
        for number in sorted(shown) if turns else ():
            game = record.positions[sum(len(actions) for _, actions in turns[:number])]
            seat, actions = turns[number - 1]
            text = turn_text(actions)
            text = text if len(text) <= _LONGEST_TURN else f"{text[:_LONGEST_TURN]}..."
            mover, marked = (
                ("Chance", []) if seat == CHANCE else (f"Seat {seat}", [turns[number - 1]])
            )
            title = f"{step} {number}" + f": {record.result}" * (number == len(turns))
            caption = f"{mover} played {text}. {self._hooks.standing(game)}"
            panels.append(Panel(title, self._hooks.picture(game, *marked), caption))
        starter = next((f", which seat {s} started" for s, _ in turns if s != CHANCE), "")
        lead = (
            f"This is game {typical.number} {self.between}{starter}. It is of middle length among "
            f"the {typical.alike:,} of {typical.among:,} games with the commonest kind of result."
        )
        return lead, panels

    def cards(self) -> list[Card]:
        return [self._card(n, one) for n, one in enumerate(self._inquiry.changes, start=1)]

    def _card(self, number: int, one: Suggestion) -> Card:
        aim, found = self._inquiry.aim, one.found
        lines = [
            sentence(
                f"then {who(aim, found)} wins {share_of_games(one.after)} {self.judges}: "
                f"{_moved(one.change)} from {whole_percent(one.before['share'])}"
            )
        ]
        worst = telling_role(found)
        is_other = len(found.by_home) > 2 or rotates(found)
        lines.append(
            {
                FAIR: "That is fair for these players.",
                UNFAIR: "That is fairer, but still unfair for these players"
                + f": {wins(worst, found, plain=True)}" * (is_other and worst != aim)
                + ".",
            }.get(found.verdict, "That is fairer. These games cannot tell whether it is fair.")
        )
        bars = [Bar("As it is", one.before), Bar("With this change", one.after)]
        recipe = self._hooks.recipe(one.candidate, f"change-{number}")
        picture = self._hooks.change_picture(one.candidate.setup)
        return Card(one.candidate.what, one.candidate.steps, lines, bars, recipe, picture)

    def openings(self) -> tuple[list[str], list[Row]]:
        """Introduce the first turns, and give their rows."""
        played, rows = self._inquiry.openings, self._inquiry.usual_openings
        if played is not None:
            lead = "A first turn far ahead of the rest would make every game start alike."
            return [lead, *played.findings[:2], played.basis], played.table.to_dict("records")
        if not rows:
            return [], []
        lead = (
            f"These are the first turns that seat {rows[0]['seat']} chose most {self.between}, and "
            "how often it then won. Turns that these players avoid were not tried."
        )
        return [lead], rows

    def opening_panels(self, rows: Sequence[Row]) -> list[Panel]:
        """Draw the first rows on the board, in a game that can mark a turn."""
        setup, panels = self._hooks.setup, []
        for number, row in enumerate(rows[:3] if self._hooks.marks_turns else (), start=1):
            turns = ((row["seat"] + 1) % setup.seats, row["reply"]), (row["seat"], row["actions"])
            picture = self._hooks.picture(setup.start(row["seat"]), *turns)
            panels.append(Panel(f"First turn {number}, and its main reply", picture))
        return panels

    @property
    def levels(self) -> str:
        """Say who stood behind each point of the curve."""
        curve = self._curve
        return listed(
            f"{curve.rows[key]['games']:,} {level.name}" + f" ({key})" * (key != level.name)
            for key, level in curve.levels.items()
        )

    def ending_bars(self) -> list[Bar]:
        endings = self._inquiry.found.advantages[self._curve.top].endings
        rows = endings[endings["share"] > 0].nlargest(2 * _MOST_ENDINGS, "share")
        return [Bar(str(row["ending"]).capitalize(), row) for row in rows.to_dict("records")]
