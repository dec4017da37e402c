"""A record's turns as people type them, checked against the rules."""

import copy
import re
from collections.abc import Sequence
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE, notation
from nukes_lab._core.policy import entry_for
from nukes_lab._core.record import RESIGNATION, GameRecord, setup_of, with_actions, with_notes
from nukes_lab._core.record_heading import Heading, seats_of
from nukes_lab._core.record_lines import (
    COMMENT_LINE,
    Line,
    in_line,
    label_of,
    name_before,
    seat_called,
    seat_named,
    turn_number,
)
from nukes_lab._core.wording import folded, one_line, quoted

_END = "end"
# How far past an action its comment is looked for.
_LONGEST_COMMENT = 2_000
_MOST_TYPED, _LONGEST_TYPED_LINE = 250_000, 5_000
_RESULT = re.compile(r" *+(?:result|winner) *+:(.*)", re.IGNORECASE)
_BETWEEN = re.compile(r"[ ;]*+")
_PIECE = re.compile(r"[^;]*+")
_COMMENT = re.compile(
    r"(?<![^ ;])(?:#|//)(.*)|\{([^{}]*+)\}|(?<![^ ;])\((?=[^()]*?[^\W\d]{2})([^()]*+)\)"
)
_RESIGNS = re.compile(
    r"(.{0,200}?) ?\b(?:resign(?:s|ed)?|concede[sd]?|gives up|gave up)[.! ]*", re.I
)
_WINS = re.compile(r"(.+?)(?: (?:wins|won)(?: by (.+))?)?")
_LABEL = re.compile(r" *+([^\W\d][\w .'-]{0,40}):")
_BARE_NUMBER = re.compile(r" *+(\d{1,9}) ++(?=[^\W\d])")


class _Table:
    """The game so far. A line is tried on a copy, which holds only what that line adds."""

    def __init__(self, heading: Heading) -> None:
        self.opening, self.is_typed = heading.opening, heading.saved is None
        self.game, self.names = heading.opening.start, heading.names
        self.entry = entry_for(self.game)
        self.actions: list[Any] = []
        self.comments: list[tuple[int, str]] = []
        self.resigned: tuple[int, ...] = ()

    def branch(self) -> "_Table":
        other = copy.copy(self)
        other.actions, other.comments = [], []
        return other

    def seat(self, word: str) -> int:
        return seat_named(word, self.names, seats_of(self.opening))

    def called(self, seat: Any) -> str:
        name = self.names[seat] if seat in range(len(self.names)) else ""
        return f"{quoted(name)} (seat {seat})" if name else f"seat {seat}"

    @property
    def seats_left(self) -> list[int]:
        seats = self.entry.seats_left(self.game, setup_of(self.opening))
        return [seat for seat in seats if seat not in self.resigned]

    @property
    def can_end(self) -> bool:
        game = self.game
        if game.result or self.resigned or game.to_move == CHANCE:
            return False
        return getattr(game, "mid_turn", True) and _END in map(notation, game.legal_actions())

    def end(self) -> None:
        self.play(self.entry.action(self.game, _END))

    def play(self, action: Any) -> None:
        if self.resigned:
            raise InputError(
                f"Play cannot go on after {self.called(self.resigned[0])} resigns: "
                "a resignation ends the record."
            )
        try:
            self.game = self.game.play(action)
        except ValueError as error:
            # A roll of the dice is the game's own to read.
            said = one_line(str(error)).removesuffix(".")
            raise InputError(f"{quoted(notation(action))} is illegal: {said}.") from None
        self.actions.append(action)
        if self.entry.swaps_players(action):
            self.names = self.names[::-1]

    def resign(self, seat: Any) -> None:
        if self.game.result or (self.resigned and len(self.seats_left) < 2):
            raise InputError("Nobody can resign, since the game is over.")
        if seat == CHANCE:
            raise InputError("Say who resigns, as in 'seat 1 resigns'.")
        if seat not in self.seats_left:
            raise InputError(f"{self.called(seat)} is out of the game, and cannot resign.")
        self.resigned += (seat,)

    def read(self, text: str, label: Any) -> None:
        """Take the actions, comments and resignations in a text."""
        place = 0
        while (place := _end_of(_BETWEEN, text, place)) < len(text):
            piece = text[place : _end_of(_PIECE, text, place)].rstrip()
            if not self._is_action(piece):
                comment = _COMMENT.search(text, place, place + len(piece) + _LONGEST_COMMENT)
                if comment and comment.start() == place:
                    comment = _COMMENT.match(text, place) or comment
                    self.comments.append((len(self.actions), comment[comment.lastindex or 0]))
                    place = comment.end() + text.startswith(",", comment.end())
                    continue
                piece = piece[: comment.start() - place].rstrip() if comment else piece
                if resigns := _RESIGNS.fullmatch(piece):
                    mover = label if isinstance(label, int) else self.game.to_move
                    if not resigns[1] or not self._starts_with_action(resigns[1]):
                        self.resign(self.seat(resigns[1]) if resigns[1] else mover)
                        place += len(piece)
                        continue
                    piece = self._before_name(resigns[1])
            action, length = self.entry.typed_action(self.game, piece)
            self.play(action)
            place += length + text.startswith(",", place + length)

    def _is_action(self, piece: str) -> bool:
        """Say whether a piece is just an action, however like a comment it looks."""
        if self.game.to_move == CHANCE and not hasattr(self.game, "chances"):
            # Any text may be a roll.
            return not self.is_typed and not _RESIGNS.fullmatch(piece)
        try:
            self.entry.action(self.game, piece)
        except InputError:
            return False
        return True

    def _starts_with_action(self, text: str) -> bool:
        if seat_called(text, self.names) is not None:
            return False
        try:
            self.entry.typed_action(self.game, self._before_name(text))
        except InputError:
            return False
        return True

    def _before_name(self, text: str) -> str:
        """Cut off the name of a player that a text ends with."""
        starts = (space.end() for space in re.finditer(" ", text))
        named = (start for start in starts if seat_called(text[start:], self.names) is not None)
        return text[: next(named, len(text))].rstrip()


def _end_of(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


class _Reader:
    """Goes through the lines, and supplies each `end` that was plainly left out."""

    def __init__(self, heading: Heading, lines: Sequence[Line]) -> None:
        self.heading, self.table = heading, _Table(heading)
        self.actions: list[Any] = []
        self.comments = {0: list(heading.comments)}
        # The last line that held an action, and the number and the seat that its turn was given.
        self.last_line = 0
        self.turn: tuple[int | None, Any] = (None, None)
        self.omits_end = False
        self.spreads_turns = bool(heading.saved) or any(folded(t) == _END for _, t in lines)

    def keep(self, branch: _Table) -> None:
        for place, text in branch.comments:
            self.comments.setdefault(len(self.actions) + place, []).append(text)
        self.actions += branch.actions
        self.table = branch

    def end_turn(self) -> None:
        """Supply an `end`. What was said of the turn then follows it."""
        said, branch = self.comments.pop(len(self.actions), []), self.table.branch()
        branch.end()
        self.keep(branch)
        self.comments[len(self.actions)] = said
        self.omits_end = True

    def read(self, line: Line) -> None:
        if comment := COMMENT_LINE.match(line.text):
            self.comments.setdefault(len(self.actions), []).append(comment[1])
            return
        number, text = turn_number(line.text)
        bare = _BARE_NUMBER.match(text)
        if number is None and bare and isinstance(self._tried(text, None, False)[1], InputError):
            number, text = int(bare[1]), text[bare.end() :]
        label, text = label_of(text, self.table.names)
        if label is None and (resigns := _RESIGNS.fullmatch(text.strip())):
            label = seat_called(resigns[1], self.table.names)
        if label is None and (named := name_before(text, self.table.names)):
            branch, error = self._tried(text, None, False)
            label, text = named if error and not branch.actions else (None, text)
        if self._begins_turn(number, label, text):
            self.end_turn()
        branch, error = self._tried(text, label, False)
        if branch.actions or error:
            self._check_mover(number, label, text)
        if error:
            raise error
        self.keep(branch)
        if branch.actions:
            self.last_line = line.number
        if number is not None or label is not None:
            self.turn = number, label

    def _tried(self, text: str, label: Any, after_end: bool) -> tuple[_Table, InputError | None]:
        branch = self.table.branch()
        if after_end:
            branch.end()
            branch.actions.clear()
        try:
            branch.read(text, label)
        except InputError as error:
            return branch, error
        return branch, None

    def _begins_turn(self, number: int | None, label: Any, text: str) -> bool:
        """Say whether a line is the next turn, although the last has not ended."""
        if not self.actions or not self.table.can_end:
            return False
        is_numbered = number is not None and number != self.turn[0] and not self.heading.saved
        if isinstance(label, int):
            if label == self.table.game.to_move:
                return is_numbered and not self.spreads_turns
            ended, error = self._tried(text, label, True)
            # The turn that another's resignation follows may have been left unfinished.
            only_resigns = not ended.actions and not error
            return not only_resigns or (self.omits_end and self.heading.saved is None)
        (same, same_error), (ended, ended_error) = (
            self._tried(text, label, after_end) for after_end in (False, True)
        )
        goes_on = self.spreads_turns or self.turn != (None, None)
        if same_error and ended_error:
            further = len(ended.actions) - len(same.actions)
            return further > 0 or (further == 0 and (is_numbered or not goes_on))
        if same_error or ended_error:
            return bool(same_error)
        if not same.actions and same.resigned == ended.resigned:
            return False
        if is_numbered or (goes_on and (same.actions or self.spreads_turns)):
            return is_numbered
        raise InputError(
            f"This may be the turn of {self.table.called(self.table.game.to_move)} or the next: "
            "start each turn with its player, or close it with 'end'."
        )

    def _check_mover(self, number: int | None, label: Any, text: str) -> None:
        """Refuse a line that is given to another seat than the one to move."""
        table, game = self.table, self.table.game
        stranger = _LABEL.match(text)
        if label is None and stranger and not self._tried(text, label, False)[0].actions:
            table.seat(stranger[1])
        if not isinstance(label, int) or game.result or game.to_move in (label, CHANCE):
            return
        is_open = self.last_line and getattr(game, "mid_turn", False)
        if is_open and self.turn[1] in (game.to_move, None):
            raise InputError(
                f"Line {self.last_line}: the turn of {table.called(game.to_move)} lacks an action "
                f"such as '{notation(game.legal_actions()[0])}' to finish it."
            )
        # Version 1 never checked its labels.
        if (number, label) != self.turn and self.heading.saved != 1 and not table.resigned:
            raise InputError(
                f"It is the turn of {table.called(game.to_move)}, not of {table.called(label)}."
            )

    def close(self, result: Line | None) -> None:
        """End the last turn if that was left out, and hold the stated result to the actions."""
        stated = folded(result.text).rstrip(".!") if result else None
        if self.table.can_end and self.actions:
            ended = self._tried("", None, True)[0]
            if ended.game.result and stated is not None:
                is_left_out = self._agrees(ended, stated)
            else:
                is_left_out = self.omits_end and not self.heading.saved
            if is_left_out:
                self.end_turn()
        if result and stated is not None:
            with in_line(result.number):
                self._concede(stated)
            if not self._agrees(self.table, stated):
                reached = one_line(str(self.record().result or "unfinished")).lower()
                raise InputError(
                    f"Line {result.number} says {quoted(result.text.strip())}, but the actions end "
                    f"{reached!r}{': say who resigned, if anyone did' * (reached == 'unfinished')}."
                )

    def _concede(self, stated: str) -> None:
        """Take 'Ann wins by resignation' to say that her rivals resign."""
        table, wins = self.table, _WINS.fullmatch(stated)
        if table.game.result:
            return
        if resigns := _RESIGNS.fullmatch(stated):
            if (seat := table.seat(resigns[1])) not in table.resigned:
                table.resign(seat)
        elif wins and (wins[2] == RESIGNATION or (table.resigned and not wins[2])):
            winner = seat_called(wins[1], table.names)
            if winner in table.seats_left:
                table.resigned += tuple(seat for seat in table.seats_left if seat != winner)

    def _agrees(self, table: _Table, stated: str) -> bool:
        result, wins = table.game.result, _WINS.fullmatch(stated)
        if table.resigned:
            if _RESIGNS.fullmatch(stated):
                return True
            result = self.record().result
        if stated == folded(str(result or "unfinished")).rstrip(".!"):
            return True
        if result is None or result.winner is None:
            return result is not None and stated in ("draw", "drawn", "a draw", "tie")
        return bool(
            wins
            and seat_called(wins[1], table.names) == result.winner
            and wins[2] in (None, folded(result.by))
        )

    def record(self) -> GameRecord:
        names, opening = self.heading.names, self.heading.opening
        return with_notes(
            with_actions(opening, self.actions),
            names=names + ("",) * (seats_of(opening) - len(names)) if names else (),
            comments={place: "\n".join(texts) for place, texts in self.comments.items()},
            resigned=self.table.resigned,
        )


def read_turns(heading: Heading, lines: Sequence[Line]) -> GameRecord:
    """Play the lines from the heading's opening, and name the line of any mistake."""
    reader, result, is_closed = _Reader(heading, lines), heading.result, False
    if not heading.saved and sum(len(line.text) for line in lines) > _MOST_TYPED:
        raise InputError(f"Its turns have over {_MOST_TYPED:,} characters, the limit if typed.")
    for line in lines:
        if not heading.saved and len(line.text) > _LONGEST_TYPED_LINE:
            raise InputError(f"Line {line.number} has over {_LONGEST_TYPED_LINE:,} characters.")
        stated = _RESULT.match(line.text)
        if is_closed and heading.saved and not COMMENT_LINE.match(line.text):
            break
        with in_line(line.number):
            if not stated:
                reader.read(line)
            elif result:
                raise InputError("'result:' is given a second time.")
            else:
                text, _, remark = (
                    stated[1].partition(" # ") if not heading.saved else (stated[1], "", "")
                )
                reader.read(Line(line.number, f"# {remark}"))
                result, is_closed = Line(line.number, text), True
    if heading.saved and result is None:
        raise InputError("The record is cut off: its last line, 'result: ...', is missing.")
    reader.close(result)
    return reader.record()
