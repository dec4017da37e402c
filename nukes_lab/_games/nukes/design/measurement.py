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
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules, described
from nukes_lab._games.nukes.engine.setting import rules_for, with_known_rules
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._simulation import tallies


class Question(NamedTuple):
    """`board` carries its rules. `players` is None for the ladder."""

    board: Layout
    players: tuple[str, ...] | None
    effort: str

    @property
    def subject(self) -> tuple[Layout, Rules]:
        return subject_of(self.board)

    def same_as(self, other: "Question") -> bool:
        return (self.subject, *self[1:]) == (other.subject, *other[1:])


def subject_of(board: Layout) -> tuple[Layout, Rules]:
    """Return what decides games: tiles, homes and rules, without the name and notes."""
    return Layout(board.tiles, board.homes, edition=board.edition), rules_for(board, None)


def name_of(board: Layout) -> str:
    own = described(rules_for(board, None))
    return (board.name or "unnamed board") + (own and f" with {own}")


@dataclass(frozen=True, eq=False)
class Measurement:
    question: Question
    balance: Balance

    @property
    def label(self) -> str:
        found, (board, _, effort) = self.balance, self.question
        games = counted(len(found.results[found.leading]), f"{found.leading} game")
        state = "cancelled" if found.interrupted else found.verdict
        return f"{name_of(board)}: {state}, {games}, {effort} effort"

    def answers(self, question: Question) -> bool:
        return not self.balance.interrupted and self.question.same_as(question)

    @functools.cached_property
    def document(self) -> dict[str, Any]:
        found, (board, players, effort) = self.balance, self.question
        tried = found.challenge
        return {
            "board": layout_json.to_document(board),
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
    """A board that others are compared with, and its latest finished result."""

    board: Layout
    measured: Measurement | None = None

    @property
    def document(self) -> dict[str, Any]:
        result = self.measured and self.measured.document
        return {"board": layout_json.to_document(self.board), "result": result}

    def knowing(self, found: Measurement | None) -> "Pin":
        """Return the pin with this result, if it is a finished one of the pinned board."""
        fits = found and found.answers(found.question._replace(board=self.board))
        return self._replace(measured=found) if fits else self

    def obstacle(self, board: Layout) -> str:
        """Say why no run would compare this board with the pinned one, if none would."""
        if subject_of(board) == subject_of(self.board):
            return "This is the pinned board itself. Change it or its rules, and then Simulate."
        if board.edition != self.board.edition:
            return (
                f"There is no comparison: the pinned board is of the {self.board.edition} edition."
            )
        if board.seats != self.board.seats:
            seats = f"{counted(self.board.seats, 'seat')}, and this one has {board.seats}"
            return f"There is no comparison: the pinned board has {seats}."
        return ""

    def beside(self, question: Question) -> Balance | None:
        """Return the pinned board's result under the same players and effort, if there is one."""
        asked = question._replace(board=self.board)
        known = self.measured if not self.obstacle(question.board) else None
        return known.balance if known and known.answers(asked) else None

    def wanted(self, question: Question) -> Question | None:
        """Return what has yet to be measured before the two boards can be compared."""
        if self.obstacle(question.board) or self.beside(question):
            return None
        return question._replace(board=self.board)


def pin_from(document: Mapping[str, Any]) -> Pin:
    board, result = (
        with_known_rules(layout_json.from_document(document["board"])),
        document["result"],
    )
    return Pin(board).knowing(None if result is None else from_document(result))


@dataclass(frozen=True, repr=False, eq=False)
class _SavedChallenge(Challenge):
    """Its `net` is None, since a net is too large to write after every stroke."""

    words: str

    def __repr__(self) -> str:
        return self.words


def from_document(document: Mapping[str, Any]) -> Measurement:
    """Work the verdict out again from the saved counts, without playing any game."""
    players, tried = document["players"], document["challenge"]
    question = Question(
        layout_json.from_document(document["board"]),
        None if players is None else tuple(map(str, players)),
        one_of("effort", document["effort"], EFFORTS),
    )
    results = {
        str(name): tallies.from_document(one, NukesSetup(*question.subject))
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
