"""What the balance panel asked and what it found, and both as plain JSON data."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.challenger import Challenge
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import counted
from nukes_lab._simulation import tallies
from nukes_lab._widgets.hooks import WidgetHooks, widget_hooks


class Question(NamedTuple):
    """`players` is None for the set-up's own levels."""

    setup: ResolvedSetup
    players: tuple[str, ...] | None
    effort: str

    @property
    def subject(self) -> ResolvedSetup:
        return widget_hooks(self.setup).subject

    def same_as(self, other: "Question") -> bool:
        return (self.subject, *self[1:]) == (other.subject, *other[1:])


@dataclass(frozen=True, eq=False)
class Measurement:
    question: Question
    balance: Balance

    @property
    def label(self) -> str:
        found, (setup, _, effort) = self.balance, self.question
        games = counted(len(found.results[found.leading]), f"{found.leading} game")
        state = "cancelled" if found.interrupted else found.verdict
        return f"{widget_hooks(setup).label}: {state}, {games}, {effort} effort"

    def answers(self, question: Question) -> bool:
        return not self.balance.interrupted and self.question.same_as(question)

    @functools.cached_property
    def document(self) -> dict[str, Any]:
        found, (setup, players, effort) = self.balance, self.question
        tried = found.challenge
        return {
            "board": widget_hooks(setup).document(),
            "players": players and list(players),
            "effort": effort,
            "results": [[name, tallies.to_document(one)] for name, one in found.results.items()],
            "missing": list(found.missing),
            "interrupted": found.interrupted,
            "challenge": tried
            and {
                "first": tried.first,
                "seat": tried.seat,
                "table": tried.table.to_dict("list"),
                "survives": tried.survives,
                "words": repr(tried),
            },
        }


class Pin(NamedTuple):
    """A set-up that others are compared with, and its latest finished result."""

    setup: ResolvedSetup
    measured: Measurement | None = None

    @property
    def document(self) -> dict[str, Any]:
        result = self.measured and self.measured.document
        return {"board": widget_hooks(self.setup).document(), "result": result}

    def knowing(self, found: Measurement | None) -> "Pin":
        """Return the pin with this result, if it is a finished one of the pinned set-up."""
        fits = found and found.answers(found.question._replace(setup=self.setup))
        return self._replace(measured=found) if fits else self

    def obstacle(self, setup: ResolvedSetup) -> str:
        """Say why no run would compare this set-up with the pinned one, if none would."""
        hooks = widget_hooks(setup)
        if hooks.subject == widget_hooks(self.setup).subject:
            itself = f"This is the pinned {hooks.noun} itself."
            return f"{itself} Change {hooks.changeable}, and then Simulate."
        return hooks.obstacle(self.setup)

    def beside(self, found: Measurement) -> Balance | None:
        """Return the pinned result under the same players and effort, if there is one."""
        known, question = self.measured, found.question
        if known is None or self.obstacle(question.setup):
            return None
        return known.balance if known.answers(self._asked(question)) else None

    def wanted(self, found: Measurement) -> Question | None:
        """Return what has yet to be measured before the two can be compared."""
        if self.obstacle(found.question.setup) or self.beside(found):
            return None
        return self._asked(found.question)

    def _asked(self, question: Question) -> Question:
        """Put a question to the pinned set-up, for the very same strongest players."""
        asked = question._replace(setup=self.setup)
        if question.players is None:
            here, there = (widget_hooks(one.setup).top(one.effort) for one in (question, asked))
            if here != there:
                return asked._replace(players=(here,) * self.setup.seats)
        return asked


def pin_from(document: Mapping[str, Any], home: WidgetHooks) -> Pin:
    setup, result = home.restored(document["board"]), document["result"]
    return Pin(setup).knowing(None if result is None else from_document(result, home))


@dataclass(frozen=True, repr=False, eq=False)
class _SavedChallenge(Challenge):
    """Its `net` is None, since a net is too large to write after every stroke."""

    words: str

    def __repr__(self) -> str:
        return self.words


def from_document(document: Mapping[str, Any], home: WidgetHooks) -> Measurement:
    """Work the verdict out again from the saved counts, without playing any game."""
    players, tried = document["players"], document["challenge"]
    question = Question(
        home.restored(document["board"]),
        None if players is None else tuple(map(str, players)),
        one_of("effort", document["effort"], EFFORTS),
    )
    known = widget_hooks(question.setup).players()
    results = {
        str(name): tallies.from_document(one, question.subject, known)
        for name, one in document["results"]
    }
    if not results:
        raise InputError("A saved result has no games.")
    found = Balance(
        {name: advantage(one, anytime=True) for name, one in results.items()},
        results,
        question.effort,
        tuple(map(str, document["missing"])),
        bool(document["interrupted"]),
        tried and _SavedChallenge(**{**tried, "net": None, "table": pd.DataFrame(tried["table"])}),
    )
    return Measurement(question, found)
