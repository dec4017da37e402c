"""The word that a slow start puts in the notebook."""

import threading
from types import SimpleNamespace

from nukes_lab._widgets import waiting


def test_only_slow_work_is_announced_and_the_words_then_go(monkeypatch):
    texts, said = [], threading.Event()

    def display(bundle, **_):
        texts.append(bundle["text/plain"])
        said.set()
        return SimpleNamespace(update=display)

    monkeypatch.setattr(waiting, "get_ipython", object)
    monkeypatch.setattr(waiting, "display", display)
    for patience, words in ((600, "quick"), (0, "slow")):
        monkeypatch.setattr(waiting, "_PATIENCE", patience)
        with waiting.said_if_slow(words):
            assert patience or said.wait(60)
    assert texts == ["slow", ""]
