"""Working the widgets without a browser: messages go in as the board would send them."""

import functools
import html
import itertools

_numbers = itertools.count(1)


def touch(widget, *regions):
    stroke = str(next(_numbers))
    for region in regions:
        message = {"region": region, "stroke": stroke, "view": "a", "number": next(_numbers)}
        widget._board._heard(None, message, [])


def use(editor, tool, *regions):
    editor._tools[tool].click()
    touch(editor, *regions)


def choices(row):
    """Give a click on each button of the row as it is now, by its label."""
    labels, offered = row.offer["labels"], row.offer["round"]
    return {label: functools.partial(row.press, offered, n) for n, label in enumerate(labels)}


def words(widget):
    return html.unescape(widget.value)
