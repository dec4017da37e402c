"""What the balance panel asked and what it found, and both as plain JSON data."""

import functools
import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.balance import Balance, anytime_levels, curve_of, studying_of
from nukes_lab._analysis.challenger import Challenge
from nukes_lab._analysis.explanation import Studying
from nukes_lab._analysis.worth import Worth
from nukes_lab._core.effort import EFFORTS, STUDIED
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.policy import Policy
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import counted
from nukes_lab._players.nets import nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation import tallies
from nukes_lab._widgets.hooks import WidgetHooks, widget_hooks

_MOST_NETS = 1_000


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
        level = curve_of(found).levels[found.leading]
        games = f"{counted(len(found.results[found.leading]), 'game')} {level.between}"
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
            "anytime": sorted(anytime_levels(found)),
            "worth": found.worth and found.worth._asdict(),
            "study": _study_document(found),
            "challenge": tried
            and {
                "first": tried.first,
                "seat": tried.seat,
                "table": tried.table.to_dict("list"),
                "survives": tried.survives,
                "words": repr(tried),
            },
        }


def _study_document(found: Balance) -> dict[str, Any] | None:
    """Write what is said of the studied players, whose nets are too large to keep."""
    studying = studying_of(found)
    if studying is None or STUDIED not in found.results:
        return None
    return {
        "games": studying.games,
        "rounds": studying.rounds,
        "gain": json.loads(pd.Series(studying.gain).to_json()),
        "nets": len(nets_of(found.results[STUDIED].policies[0])),
        "cautions": list(found.advantages[STUDIED].cautions),
    }


def _stand_in(question: Question, study: Mapping[str, Any]) -> Policy:
    """Make a player with the studied one's name and number of nets, to hang its counts on."""
    top = question.subject.levels(EFFORTS[question.effort])[-1]
    number = whole_number("The number of nets", study["nets"], 1, _MOST_NETS)
    nets = list(itertools.islice(itertools.cycle(nets_of(top)), number))
    return policy(top, name=STUDIED, nets=nets)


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
    known, study = dict(widget_hooks(question.setup).players()), document.get("study")
    known |= {STUDIED: _stand_in(question, study)} if study else {}
    results = {
        str(name): tallies.from_document(one, question.subject, known, replays=name != STUDIED)
        for name, one in document["results"]
    }
    if not results:
        raise InputError("A saved result has no games.")
    anytime, worth = frozenset(document.get("anytime", results)), document.get("worth")
    advantages = {name: advantage(one, anytime=name in anytime) for name, one in results.items()}
    if study:
        cautions = tuple(map(str, study["cautions"]))
        advantages[STUDIED] = replace(advantages[STUDIED], cautions=cautions)
    found = Balance(
        advantages,
        results,
        question.effort,
        tuple(map(str, document["missing"])),
        bool(document["interrupted"]),
        tried and _SavedChallenge(**{**tried, "net": None, "table": pd.DataFrame(tried["table"])}),
        worth=Worth(**worth) if worth else None,
        _studying=Studying(study["games"], study["rounds"], study["gain"]) if study else None,
        _anytime=anytime,
    )
    # Damage should be refused now, before it has replaced anything on screen.
    repr(found)
    return Measurement(question, found)
