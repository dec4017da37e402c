"""What a report found, as the sentences, bars and pictures of its page."""

import math
from collections.abc import Sequence
from functools import cached_property

from nukes_lab._analysis.balance import curve_of
from nukes_lab._analysis.causes import Outcome, Row, is_clear
from nukes_lab._analysis.curve import Role, home_role, rotates
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import level_of
from nukes_lab._analysis.links import EARLY
from nukes_lab._analysis.phrases import (
    fixed_starter,
    place_word,
    share_of_games,
    when,
    who,
    whole_percent,
    wins,
)
from nukes_lab._core.batch import ROTATE
from nukes_lab._core.game import CHANCE
from nukes_lab._core.wording import counted, listed
from nukes_lab._report.inquiry import Inquiry
from nukes_lab._report.pictures import Bar, Cause, Panel
from nukes_lab._review.words import SHARED_DRAWS

_MOST_LINKS, _MOST_ENDINGS = 5, 6


def _such(row: Row) -> str:
    return share_of_games(row).replace(" game", " such game", 1)


def _points(change: float, low: float, high: float, start: float = 0.0) -> str:
    """Give the size of a sure change from `start`, whose direction the sentence tells."""
    low, high = (low, high) if change >= 0 else (-high, -low)
    span = f"likely {math.floor(100 * low) or 'under 1'} to {math.ceil(100 * high)}"
    # A reader will take one rounded share from the other.
    size = abs(round(100 * (start + change)) - round(100 * start))
    return f"{counted(size, 'point')} ({span})"


def moved(change: Row) -> str:
    """Say how a share differs from what it was."""
    before = whole_percent(change["before"])
    if not is_clear(change):
        span = f"{math.floor(100 * change['low']):+} to {math.ceil(100 * change['high']):+}"
        return f"no clear change from {before} (likely {span} points)"
    way = "up" if change["change"] > 0 else "down"
    size = _points(*(change[key] for key in ("change", "low", "high", "before")))
    return f"{way} from {before} by {size}"


class Telling:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._hooks, self._curve = inquiry, inquiry.hooks, curve_of(inquiry.found)
        self._found = inquiry.found.advantages[self._curve.deciding]
        self.between = self._curve.levels[self._curve.deciding].between

    @property
    def judges(self) -> str:
        """Name the players of the experiments, as in "between casual players"."""
        return level_of(self._inquiry.baseline).between

    @property
    def basis(self) -> str:
        """Say whose games the causes are from, and who starts them."""
        said, place = f"These are games {self.between}.", place_word(self._found)
        if not rotates(self._found):
            # The causes that a game measures for itself name their own players.
            return said * self._found.has_starter
        chosen = self._inquiry.results.first == ROTATE
        how = "The seats take turns to start" if chosen else "The game decides who starts"
        return f"{said} {how}, so moving first and the {place} are measured apart."

    def _edge(self, role: Role, what: str) -> str:
        row, even = role.row(self._found), self._curve.even
        if not row["games"]:
            return "No game had a winner."
        edge = {end: row[end] - even for end in ("share", "low", "high")}
        figure = wins(role, self._found, plain=True)
        if edge["low"] <= 0 <= edge["high"]:
            is_vague = max(-edge["low"], edge["high"]) > 2 * self._found.margin
            verb = "may or may not give an edge" if is_vague else "gives no clear edge"
            return f"{what} {verb}: {figure}."
        verb = "gains" if edge["share"] > 0 else "costs"
        return f"{what} {verb} {_points(edge['share'], edge['low'], edge['high'], even)}: {figure}."

    @cached_property
    def causes(self) -> list[Cause]:
        found, order = self._found, self._inquiry.order
        if not found.has_starter:
            return [*self._hooks.causes(), self._endings()]
        place, places = place_word(found), found.by_order.to_dict("records")
        by_order = [Bar(f"Moves {row['order']}", row) for row in places]
        moving = f"Moving {places[order.place or 0]['order']}"
        if (first := fixed_starter(found)) is not None:
            lines = [
                self._edge(order, f"{moving}, with all that goes with that seat,"),
                f"Seat {first} always starts here, so the two cannot be measured apart.",
            ]
            both = Cause(f"Turn order and {place}", " ".join(lines), lines, by_order)
            return [both, self._endings()]
        home = home_role(found)
        homes = [
            Bar(f"Seat {row['seat']}" + f", at {row['home']}" * bool(row["home"]), row)
            for row in found.by_home.to_dict("records")
        ]
        having = f"Seat {home.seat}'s home" if place == "home" else f"Being seat {home.seat}"
        by_place, by_home = (
            self._edge(order, moving),
            self._edge(home, f"{having}, whoever starts,"),
        )
        return [
            Cause("Turn order", by_place, [by_place], by_order),
            Cause(f"Each {place}", by_home, [by_home], homes),
            *self._together(),
            self._endings(),
        ]

    def _together(self) -> list[Cause]:
        """Give the share that the verdict rests on, if that is one seat's under one starter."""
        role, found = self._curve.role, self._found
        if role.first is None:
            return []
        line = self._edge(role, f"Being seat {role.seat}{when(role)}")
        rows = found.by_start[found.by_start["seat"] == role.seat].to_dict("records")
        bars = [Bar(f"Seat {role.seat}, when seat {row['first']} starts", row) for row in rows]
        return [Cause("Both together", line, [line], bars)]

    def _endings(self) -> Cause:
        inquiry, subject = self._inquiry, who(self._inquiry.order, self._found)
        clock, endings = analysis_hooks(self._hooks.setup).clock, inquiry.endings[:_MOST_ENDINGS]
        if clock is None or not endings:
            if len(endings) < 2:
                return Cause("How games end", "", [], [])
            whose = f", {self.between}" * (not self._found.has_starter)
            lines = [
                f"Wins by {name} are {share_of_games(share)}{whose}, and {subject} takes "
                f"{_such(won)}."
                for name, share, won in endings
            ]
            bars = [Bar(f"Its share of wins by {name}", won) for name, _, won in endings]
            return Cause("How games end", lines[0], lines, bars)
        meaning = self._hooks.clock_meaning
        if (by_clock := next((one for one in inquiry.endings if one[0] == clock), None)) is None:
            line = f"{meaning} That decided none of these {self._found.games:,} games."
            return Cause("The clock", line, [line], [])
        decides = f"{meaning} That decides {share_of_games(by_clock[1])}"
        lines = [f"{decides}, and {subject} wins {_such(by_clock[2])}."]
        if not inquiry.clock:
            return Cause("The clock", f"{decides}.", lines, [])
        firsts = {first for _, first in inquiry.clock[0].experiment.cases}
        started = f", with seat {min(firsts)} starting" * (len(firsts) == 1)
        lines.append(
            f"To find the clock's part in the edge, the {self._hooks.setup.noun} was played again "
            f"with another clock, {self.judges}{started}."
        )
        lines += map(self.outcome, inquiry.clock)
        bars = [Bar("As it is", inquiry.clock[0].before)]
        bars += [Bar(one.experiment.title, one.after) for one in inquiry.clock]
        others = f", {self.judges}" * (self.judges != self.between)
        gist = f"{decides}. {self.outcome(inquiry.clock[0], others + started)}"
        return Cause("The clock", gist, lines, bars)

    def outcome(self, one: Outcome, conditions: str = "") -> str:
        title, subject = one.experiment.title, who(one.experiment.role, self._found)
        figure = f"{subject} wins {share_of_games(one.after)}: {moved(one.change)}"
        return f"{title}{conditions}, {figure}."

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
        starter = next((s for s, _ in typical.record.turns() if s != CHANCE), None)
        started = f", which seat {starter} started" * (
            starter is not None and self._found.has_starter
        )
        lead = (
            f"This is game {typical.number} {self.between}{started}. It is of middle length among "
            f"the {typical.alike:,} of {typical.among:,} games with the commonest kind of result."
        )
        return lead, self._hooks.moments(typical.record)

    def openings(self) -> tuple[list[str], list[Row]]:
        """Introduce the first turns, and give their rows."""
        played, rows = self._inquiry.openings, self._inquiry.usual_openings
        lead = "Look for a first turn far ahead of the rest, which would make games start alike."
        if played is not None:
            rows = played.table.to_dict("records")
            how = (
                f"Of {counted(played.turns, 'first turn')}, these did best when each was played on "
                f"{self.judges}. {SHARED_DRAWS}"
            )
            return [lead, how, *played.findings[1:2]], rows
        if not rows:
            return [], []
        how = (
            f"These are the ones that seat {rows[0]['seat']} chose most {self.between}, and how "
            "often it then won, a draw being no win. Turns that these players avoid were not tried."
        )
        return [lead, how], rows

    def opening_words(self, row: Row) -> tuple[str, str]:
        """Tell a first turn and its main reply."""
        return self._hooks.opening_words(row["seat"], row["actions"], row["reply"])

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
        """Say how many games stand behind each point of the curve."""
        rows, levels = self._curve.rows, self._curve.levels.items()
        return listed(f"{rows[key]['games']:,} {level.name}" for key, level in levels)

    def ending_bars(self) -> list[Bar]:
        endings = self._inquiry.found.advantages[self._curve.top].endings
        rows = endings[endings["share"] > 0].nlargest(2 * _MOST_ENDINGS, "share")
        return [Bar(str(row["ending"]).capitalize(), row) for row in rows.to_dict("records")]
