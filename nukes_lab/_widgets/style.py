"""The style sheet that all the widgets share."""

from pathlib import Path

import anywidget

STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")


class Style(anywidget.AnyWidget):  # type: ignore[misc]
    """An unseen widget that puts the sheet on the page."""

    _esm, _css = "export default { render() {} };", STYLE

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
