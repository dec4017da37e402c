"""The base of the editor's boxes, whose controls both follow the scenario and change it."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w

from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._widgets import parts

Change = Callable[[], Scenario | None]


class Panel:
    """What is wrong with a change is said in its own `message`, beside the control."""

    def __init__(self, editor: Any) -> None:
        self._editor, self.message = editor, parts.Message()

    @property
    def _scenario(self) -> Scenario:
        return self._editor.scenario

    def _act(self, change: Change) -> None:
        self._editor._attempt(change, self.message)

    def _on(self, control: Any, change: Callable[[Any], Scenario | None] = lambda _: None) -> Any:
        """Act on what a person chooses, and not on what `show` sets."""

        def chosen(event: Any) -> None:
            if not self._editor._is_showing:
                self._act(lambda: change(event["new"]))

        control.observe(chosen, "value")
        return control

    def _button(self, text: str, change: Change, hint: str = "") -> w.Button:
        return parts.button(text, lambda: self._act(change), hint)

    def _text(self, label: str, change: Callable[[str], Scenario | None]) -> w.Text:
        return self._on(w.Text(description=label, continuous_update=False), change)

    def show(self) -> None:
        raise NotImplementedError


def offer(choice: Any, options: Iterable[tuple[str, Any]], value: Any = None) -> Any:
    """Give a list labelled options. It keeps its choice if it can, which is returned."""
    options, wanted = tuple(options), choice.value if value is None else value
    if options != choice.options:
        choice.options = options
    values = [one for _, one in options]
    choice.index = values.index(wanted) if wanted in values else 0 if values else None
    return choice.value
