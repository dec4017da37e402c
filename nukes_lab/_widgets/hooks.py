"""What a game may add to the balance panel and the viewer, in its `hooks/widgets.py`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.errors import InputError
from nukes_lab._core.game import seen_by
from nukes_lab._core.options import typed
from nukes_lab._core.policy import Player, PolicyLike, entry_for
from nukes_lab._core.record import GameRecord, setup_of
from nukes_lab._core.record_text import load_record
from nukes_lab._core.registry import hooks_module
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._core.streams import Stream
from nukes_lab._core.wording import counted
from nukes_lab._players.roster import MCTS, RANDOM
from nukes_lab._simulation.faults import blamed
from nukes_lab._widgets import parts
from nukes_lab._widgets.scene import ButtonScene, Scene

_DRAWN_AGAIN = "What you cannot know is drawn at random in this picture, so do not rely on it."


class Field(NamedTuple):
    """An option in the form, with its value as text. Without `choices` it is typed."""

    text: str
    choices: tuple[str, ...] = ()
    meaning: str = ""
    # Why the value cannot be played, if it cannot.
    fault: str = ""
    # The heading that it is folded under, if the form has headings.
    group: str = ""
    # Whether it was moved from its default, or else the choice that moved the default.
    is_changed: bool = False
    set_by: str = ""
    # The choice without which it has no effect, while that is not made.
    needs: str = ""


class WidgetHooks:
    # What the panel calls a set-up, and what it asks a person to change in one.
    noun, changeable = "set-up", "its options"
    stale = "the options have changed"
    form_title, form_hint = "Options", "Press Enter after typing a value."
    starting = "Starting."
    scene: type[Scene] = ButtonScene
    # What `Designer` opens such a set-up in, if the game has an editor of its own.
    designer: Any = None

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    # Where set-ups come from.

    @classmethod
    def source(cls, given: object, edition: str | None) -> Any:
        """Give a `Source` that follows one of the game's own widgets, or None for anything else."""
        return None

    @classmethod
    def setup_for(cls, record: GameRecord) -> ResolvedSetup | None:
        """Find the set-up that a record is a game of, if the record tells."""
        return setup_of(record)

    def read(self, content: bytes) -> GameRecord:
        return load_record(content)

    # The form.

    def fields(self) -> Mapping[str, Field]:
        """Give the declared options, and any other that can be typed."""
        fields = {}
        for name, value in self.setup.options.items():
            option = self.setup.declared.get(name)
            choices = option.choices if option else (False, True) * isinstance(value, bool)
            if choices:
                fields[name] = Field(_text(value), tuple(map(_text, choices)))
            elif option:
                kind = "A whole number" if isinstance(option.low, int) else "A number"
                span = f"{kind} from {option.low:,} to {option.high:,}."
                fields[name] = Field(_text(value), meaning=span)
            elif _can_be_typed(value):
                fields[name] = Field(_text(value))
        return fields

    def with_option(self, name: str, text: str) -> ResolvedSetup:
        with blamed():
            return self.setup.with_rules({name: text})

    # Measuring.

    @property
    def subject(self) -> ResolvedSetup:
        """The set-up without what decides no game, such as its name."""
        return self.setup

    @property
    def label(self) -> str:
        return self.setup.name + self.setup.conditions.removeprefix(",")

    def top(self, effort: str) -> str:
        """Name its strongest level, whose budget may go by the length of its games."""
        return self.setup.levels(EFFORTS[effort])[-1].name

    def obstacle(self, pinned: ResolvedSetup) -> str:
        """Say why no run would compare it with a pinned set-up that differs, if none would."""
        if self.setup.seats == pinned.seats:
            return ""
        seats = f"{counted(pinned.seats, 'seat')}, and this one has {self.setup.seats}"
        return f"There is no comparison: the pinned {self.noun} has {seats}."

    def document(self) -> Any:
        """Write as plain data all that the panel's source can change."""
        return {name: field.text for name, field in self.fields().items()}

    def restored(self, document: Any) -> ResolvedSetup:
        now = self.document()
        return self.setup.with_rules({n: text for n, text in document.items() if text != now[n]})

    def picture(self) -> str:
        """Draw the set-up before play, as SVG or HTML."""
        try:
            with blamed():
                return self.setup.picture(self.opening().start)
        except InputError as error:
            return parts.note(error, "bad")

    # Playing.

    def players(self) -> Mapping[str, PolicyLike]:
        """Give the players that can be chosen, by name."""
        return {name: name for name in self.setup.roster.plans}

    @property
    def rival(self) -> str:
        """The player that a person faces unless they choose another."""
        return MCTS if MCTS in self.players() else RANDOM

    def known_rivals(self) -> list[str]:
        """Name the rivals that saved work may have, whichever set-up it was saved with."""
        return list(self.players())

    @property
    def file_stem(self) -> str:
        return self.setup.name

    def seats_in(self, record: GameRecord) -> int:
        return self.setup.seats

    @property
    def has_chances(self) -> bool:
        """Whether chance has a list of actions, from which people can enter what it did."""
        try:
            return hasattr(self.opening().start, "chances")
        except Exception:
            # Whatever is wrong with the game is said when it is started.
            return False

    def opening(self, starter: int | None = None) -> GameRecord:
        first: Any = self.setup.checked_first(starter)
        return self.setup.record(self.setup.start(first), [], first)

    def plan(self, player: Player, game: Any, seed: int, net_index: int) -> list[Any]:
        """Choose a rival's next actions, from what its seat can know."""
        stream = Stream(seed)
        return [player.act(seen_by(game, game.to_move, stream), stream, self.setup.seats)]

    def has_secrets(self, record: GameRecord) -> bool:
        return any(hasattr(game, "sample") for game in record.positions)

    def seen(self, game: Any, stream: Stream) -> tuple[str, str]:
        """Draw a position with secrets as its mover may see it, and say how to read that."""
        return self.setup.picture(seen_by(game, game.to_move, stream)), _DRAWN_AGAIN


def widget_hooks(setup: ResolvedSetup) -> WidgetHooks:
    return hooks_for(setup, "widgets", WidgetHooks)


def hooks_of_game(game: str) -> type[WidgetHooks]:
    module = hooks_module(game, "widgets")
    return module.HOOKS if module else WidgetHooks


def hooks_of_record(record: GameRecord, home: ResolvedSetup | None = None) -> WidgetHooks:
    """Give the hooks of a record's set-up. `home` stands in for one that it does not tell."""
    kind = hooks_of_game(entry_for(record.start).name)
    setup = kind.setup_for(record) or home
    if setup is None or type(hooks := widget_hooks(setup)) is not kind:
        raise InputError(
            "This record does not say which set-up it is of: use GameViewer(setup).show(record)."
        )
    return hooks


def _can_be_typed(value: object) -> bool:
    if isinstance(value, tuple):
        return len(set(map(type, value))) == 1 and isinstance(value[0], int | float | str)
    return isinstance(value, int | float | str)


def _text(value: object) -> str:
    """Write a value as it is typed. Users' words keep their capitals."""
    if isinstance(value, tuple | list):
        return ",".join(map(_text, value))
    return typed(value) if isinstance(value, bool) else str(value)
