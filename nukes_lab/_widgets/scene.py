"""How the viewer shows a position and takes a person's action."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets as w

from nukes_lab._core.game import CHANCE, chances, legal_actions, notation
from nukes_lab._core.streams import Stream
from nukes_lab._design.match import Match
from nukes_lab._widgets import parts
from nukes_lab._widgets.choices import Choices
from nukes_lab._widgets.story import seat_name

_MOST_BUTTONS, _MOST_LISTED, _MOST_TOLD = 24, 200, 30


class Moment(NamedTuple):
    """A game after `step` actions. Its story begins at `since`. `hooks` are its set-up's."""

    hooks: Any
    match: Match
    step: int
    since: int
    # Whether the person must be kept from the game's secrets.
    is_secret: bool
    # The seat of the person at the screen, if it is one seat's.
    seat: int | None
    # The turn that a search would play here, if that is to be shown.
    advice: Sequence[str] = ()


class Scene(ABC):
    """It calls `play(action)` for the person, `redraw()`, and `skip(way)` to step."""

    picture: w.Widget
    controls: w.Widget

    def __init__(
        self,
        play: Callable[[Any], object],
        redraw: Callable[[], object],
        skip: Callable[[int], object],
    ) -> None:
        self.play, self.redraw, self.skip = play, redraw, skip

    @abstractmethod
    def forget_clicks(self) -> None:
        """Drop an action that is half chosen."""

    @abstractmethod
    def offer(self, game: Any) -> str:
        """Offer the actions of a position, or none if it is None, and say what to do."""

    @abstractmethod
    def show_setup(self, hooks: Any) -> None: ...

    @abstractmethod
    def show(self, moment: Moment) -> str:
        """Draw the position, and give its story as HTML."""

    @abstractmethod
    def still(self) -> str: ...


class ButtonScene(Scene):
    """The set-up's own picture, with a button for each action, or a list if they are many."""

    def __init__(self, *calls: Any) -> None:
        super().__init__(*calls)
        self.picture = parts.styled(w.HTML(), "nl-picture")
        self._offered: Any = None
        self._actions: Sequence[Any] = ()
        self._buttons, self._count = parts.styled(Choices(), "nl-actions"), w.HTML()
        self._search = w.Text(placeholder="Search the actions")
        self._search.observe(lambda _: self._list(), "value")
        self._found = w.Select(rows=8)
        self._confirm = parts.button("Play it", self._play_found, main=True)
        self._many = parts.stack(parts.row(self._search, self._confirm), self._found, self._count)
        self.controls = parts.stack(self._buttons, self._many)
        parts.reveal(self._many, False)

    def forget_clicks(self) -> None:
        self._search.value = ""

    def offer(self, game: Any) -> str:
        if game is not self._offered:
            self._actions, self._offered = () if game is None else _offered_in(game), game
            few = self._actions if len(self._actions) <= _MOST_BUTTONS else ()
            self._buttons.show((notation(a), functools.partial(self.play, a)) for a in few)
            parts.reveal(self._many, len(self._actions) > _MOST_BUTTONS)
            self._list()
        return "Choose an action."

    def _list(self) -> None:
        words = self._search.value.lower().split()
        found = [
            (text, place)
            for place, text in enumerate(map(notation, self._actions))
            if all(word in text.lower() for word in words)
        ]
        self._found.options = found[:_MOST_LISTED]
        self._found.index = 0 if len(found) == 1 else None
        self._count.value = parts.faint(
            f"{min(len(found), _MOST_LISTED):,} of {len(self._actions):,} actions are listed."
        )

    def _play_found(self) -> None:
        if self._found.value is not None:
            self.play(self._actions[self._found.value])

    def show_setup(self, hooks: Any) -> None:
        # An opening may hold secrets of the game that is about to be played.
        try:
            is_secret = hooks.has_secrets(hooks.opening())
        except Exception:
            is_secret = False
        self.picture.value = "" if is_secret else hooks.picture()

    def show(self, moment: Moment) -> str:
        # No picture of another position may stay if the game's code fails to draw this one.
        picture = ""
        try:
            picture = _picture(moment)
        finally:
            self.picture.value = picture
        match = moment.match
        has_ended = match.seat is not None and match.is_over and moment.step == len(match.record)
        # The end of a person's game with secrets tells what was hidden from them.
        since = 0 if has_ended and moment.hooks.has_secrets(match.record) else moment.since
        first = max(since, moment.step - _MOST_TOLD)
        return parts.bullets(_told(moment, step) for step in range(first, moment.step))

    def still(self) -> str:
        return self.picture.value


def _offered_in(game: Any) -> Sequence[Any]:
    if game.to_move != CHANCE:
        return legal_actions(game)
    return [action for action, odds in (chances(game) or {}).items() if odds > 0]


def _picture(moment: Moment) -> str:
    hooks, match, step = moment.hooks, moment.match, moment.step
    positions = match.record.positions
    if not moment.is_secret:
        return hooks.setup.picture(positions[step])
    if moment.seat is None:
        return parts.note("The position is hidden while the screen changes hands.")
    # A game need only be able to hide its secrets from the seat that is to move.
    own = next((n for n in range(step, -1, -1) if positions[n].to_move == moment.seat), None)
    if own is None:
        return parts.note("There is nothing for you to see before your first turn.")
    picture, caution = hooks.seen(positions[own], Stream(match.seed, own))
    earlier = " This is the position at your last turn." * (own != step)
    return parts.note(caution + earlier, "doubt") + picture


def _told(moment: Moment, step: int) -> str:
    record = moment.match.record
    mover = record.positions[step].to_move
    who = seat_name(record, step, mover)
    if moment.is_secret and mover != moment.seat:
        return f"{who}: hidden until the game is over"
    return f"{who}: {notation(record[step])}"
