import gc
import os

# Each core has a worker already, and idle threads of linear algebra spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest
from hypothesis import settings

import nukes_lab as nl

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["NO_COLOR"] = "1"
# A worker holds millions of numba's objects, which each full collection would walk.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def published():
    return nl.load_layout("published-standard")


@pytest.fixture(scope="session")
def legal():
    return nl.load_layout("half-turn")


@pytest.fixture(scope="session")
def three_seats():
    return nl.load_layout("third-turn")


@pytest.fixture
def run(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""
    from nukes_lab._cli.main import main

    def command(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code, *capsys.readouterr()

    return command
