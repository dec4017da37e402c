"""What the viewer says of a game: whose it is, how it stands, and how far back its story goes."""

import itertools
from html import escape

from nukes_lab._core.game import CHANCE
from nukes_lab._core.record import GameRecord, begins_turn, names_at
from nukes_lab._core.wording import counted, listed
from nukes_lab._design.match import Match
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import note

_MOODS = {"won": "good", "lost": "bad"}


def turn_starts(record: GameRecord) -> set[int]:
    """Give the steps at which a turn begins."""
    turns = record.turns()
    starts = {0, *itertools.accumulate(len(actions) for _, actions in turns[:-1])}
    return starts | {len(record)} if turns and begins_turn(record.final, turns[-1][0]) else starts


def story_start(match: Match, step: int) -> int:
    """Go back over the turn so far. A person also sees all that was done since their own."""
    starts = turn_starts(match.record)
    start = max((n for n in starts if n < step), default=0)
    if step in starts and match.record.positions[step].to_move == match.seat_at(step):
        since_own = max((n + 1 for n in match.own_steps() if n < step), default=0)
        return min(start, since_own)
    return start


def seat_name(record: GameRecord, step: int, seat: int | str) -> str:
    """Name a seat to begin a sentence, with the player who holds it after so many actions."""
    if isinstance(seat, str):
        return CHANCE.capitalize()
    name = dict(enumerate(names_at(record, step))).get(seat)
    return f"{name} (seat {seat})" if name else f"Seat {seat}"


def shelf_label(match: Match) -> str:
    record, turns = match.record, counted(len(match.record.turns()), "turn")
    if match.seat is not None and not match.is_shared:
        return f"seat {match.seat} against {match.rival}, {match.outcome} after {turns}"
    who = " vs ".join(filter(None, record.names)) or (match.is_shared and match.rival) or "a game"
    return f"{who}, {record.result or 'unfinished'} after {turns}"


def standing(match: Match, step: int, caption: str) -> str:
    record, seat = match.record, None if match.is_shared else match.seat_at(step)
    have_changed = sum(n < step for n in match.exchanges()) % 2
    if seat is not None:
        caption = f"You play seat {seat} against {match.rival}."
        caption += f" You began in seat {1 - seat}, and the two of you changed." * have_changed
    else:
        caption = caption or "People play every seat." * match.is_shared
        caption = f"{caption}{' The players have changed seats.' * have_changed}".strip()
    said = parts.faint(caption) if caption else ""
    if step < len(record) or not match.is_over:
        said += note(f"{seat_name(record, step, record.positions[step].to_move)} to move.")
    else:
        said += _ending(match, seat is not None, bool(have_changed))
    comment = record.comments.get(step, "").splitlines()
    return said + "".join(f'<p class="nl-comment">{escape(line)}</p>' for line in comment)


def _ending(match: Match, is_own: bool, have_changed: bool) -> str:
    record, result = match.record, match.record.result
    if result is None:
        gone = listed(seat_name(record, len(record), seat) for seat in record.resigned)
        return note(f"{gone} resigned, which ends the record without a winner.")
    text = str(result)
    if is_own and match.outcome in _MOODS:
        return note(f"You {match.outcome}: {text}.", _MOODS[match.outcome])
    if result.winner is not None:
        text = text.replace(
            f"seat {result.winner}", seat_name(record, len(record), result.winner), 1
        )
        text += f". The winner is the player who began in seat {1 - result.winner}" * have_changed
        return note(f"{text}.")
    return note(f"{text[0].upper()}{text[1:]}.")
