"""Small pieces that all the widgets are built from."""

import functools
import threading
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._widgets.upload import Upload

COMPILING = "Starting. The very first run compiles the engine, for up to a minute."


class Shown:
    """It shows `widget` in a notebook, and a still picture where widgets cannot be shown.

    It is not a widget itself, since a widget's `layout` is its CSS, and ours is the board.
    """

    widget: w.Widget

    def _still(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        still = self._still()
        kind = "image/svg+xml" if is_svg(still) else "text/html"
        return self.widget._repr_mimebundle_() | {"text/plain": repr(self), kind: still}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def is_svg(picture: str) -> bool:
    return picture.startswith(("<svg", "<?xml"))


def styled(widget: w.Widget, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def row(*children: w.Widget) -> w.Box:
    return styled(w.Box(children), "nl-row")


def stack(*children: w.Widget, name: str = "nl-stack") -> w.VBox:
    return styled(w.VBox(children), "nl", name)


def columns(left: Iterable[w.Widget], right: Iterable[w.Widget]) -> w.Box:
    return styled(w.Box([w.VBox(list(left)), w.VBox(list(right))]), "nl-columns")


def button(text: str, action: Callable[[], object], hint: str = "", main: bool = False) -> w.Button:
    made = w.Button(description=text, tooltip=hint, button_style="primary" * main)
    made.on_click(lambda _: action())
    return made


def dropdown(
    name: str, options: Any, changed: Callable[[], object] | None = None, **more: Any
) -> w.Dropdown:
    made = w.Dropdown(description=name, options=options, **more)
    if changed:
        made.observe(lambda _: changed(), "value")
    return made


def offer(choice: w.Dropdown, options: Iterable[Any], value: object = None) -> None:
    """Other options for a dropdown, which shows `value`, or else keeps its own if it can."""
    options, wanted = tuple(options), choice.value if value is None else value
    if options != choice.options:
        choice.options = options
    choice.value = wanted if wanted in options else options[0] if value is None else None


def upload(text: str, opened: Callable[[str, bytes], object]) -> w.Widget:
    """Make a button that passes a file's name and bytes to `opened`, unless it is too large."""
    return Upload(text, opened)


def choose(buttons: dict[str, w.Button], chosen: str | None) -> None:
    for name, one in buttons.items():
        (one.add_class if name == chosen else one.remove_class)("nl-chosen")


def reveal(widget: w.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def note(text: object, mood: str = "") -> str:
    """`mood` is good, doubt, bad or nothing."""
    return f'<div class="nl-note {mood}">{escape(str(text))}</div>' if text else ""


def faint(text: object) -> str:
    return f'<p class="nl-faint">{escape(str(text))}</p>'


def title(text: object) -> str:
    return f'<p class="nl-title">{escape(str(text))}</p>'


def bullets(lines: Iterable[object]) -> str:
    return f"<ul>{''.join(f'<li>{escape(str(line))}</li>' for line in lines)}</ul>"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for cells in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


class Message(w.HTML):  # type: ignore[misc]
    """A line for what just happened, or went wrong."""

    def guard(self, action: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(action)
        def guarded(*arguments: Any) -> Any:
            self.value = ""
            try:
                return action(*arguments)
            except InputError as error:
                self.value = note(error, "bad")
                return None

        return guarded


class Job:
    """Work on a thread of its own, with a progress bar, Cancel and a message."""

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self.stop, self.running, self._changed = threading.Event(), False, changed
        self._thread: threading.Thread | None = None
        self.bar, self.message = w.FloatProgress(max=1), Message()
        self.controls = row(styled(self.bar, "nl-progress"), button("Cancel", self.stop.set))
        reveal(self.controls, False)

    def start(self, work: Callable[[], object], starting: str = COMPILING) -> None:
        if self.running:
            return
        self.stop.clear()
        self.bar.value = 0
        self.message.value = faint(starting)
        self._set_running(True)
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def report(self, done: int, total: int) -> None:
        self.bar.value, self.message.value = round(done / total, 2), ""

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
            self.message.value = ""
        except KeyboardInterrupt:
            self.message.value = note("Cancelled.")
        except Exception as error:
            # A thread's traceback would go where nobody looks.
            self.message.value = note(
                error if isinstance(error, InputError) else repr(error), "bad"
            )
        finally:
            self._set_running(False)

    def _set_running(self, running: bool) -> None:
        self.running = running
        reveal(self.controls, running)
        self._changed()
