from dataclasses import replace

import pytest

from nukes_lab._core.effort import EFFORTS, Tier


@pytest.fixture
def brief(tmp_path, monkeypatch):
    """Works in a folder of its own, with efforts that go no higher than the simplest players."""
    monkeypatch.chdir(tmp_path)
    for name in ("quick", "normal"):
        less = replace(EFFORTS[name], games=(120, 400, 1_200, 12), top=Tier.SCRIPTED, replayed=20)
        monkeypatch.setitem(EFFORTS, name, less)
