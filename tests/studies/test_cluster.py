"""A real `dask scheduler` and `dask worker` processes, on loopback."""

import contextlib
import json
import shutil
import subprocess
import sys
import time

import pytest
from distributed import Client
from helpers import ROOT

import nukes_lab as nl

QUIET = ["--host", "127.0.0.1", "--no-dashboard"]


@contextlib.contextmanager
def dask(folder, *words):
    line = [sys.executable, "-m", "dask", *map(str, words), *QUIET]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(folder, address):
    return dask(
        folder,
        "worker",
        address,
        "--nthreads",
        1,
        "--no-nanny",
        "--dashboard-address",
        "127.0.0.1:0",
    )


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scheduler")
    card = folder / "scheduler.json"
    with dask(
        folder,
        "scheduler",
        "--port",
        0,
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        card,
    ) as process:
        while not (card.exists() and card.read_text().endswith("}")) and process.poll() is None:
            time.sleep(0.1)
        with Client(json.loads(card.read_text())["address"], set_as_default=False) as client:
            yield client


def test_results_equal_the_local_ones_though_a_worker_dies(client, legal, tmp_path, run):
    address, players = client.scheduler.address, ["learned", "greedy"]
    local = nl.simulate(legal, players, 2_500, seed=2, first="rotate")
    with worker(tmp_path, address) as doomed, worker(tmp_path, address):
        client.wait_for_workers(2, timeout=60)
        seen = []

        def watch(done, total):
            seen.append(done)
            if done > 100:
                doomed.kill()

        remote = nl.simulate(
            legal, players, 2_500, seed=2, first="rotate", client=client, progress=watch
        )
        assert remote.games.equals(local.games)
        assert min(done for done in seen if done > 100) < 2_500

        words = ("simulate", "mirror", "--games", 300, "--json")
        assert run(*words, "--scheduler", address, "--out", tmp_path / "run")[1] == run(*words)[1]
        options = {"sample": 5, "effort": "quick", "rules": {"hostages": 2}}
        assert nl.census(client=client, **options).table.equals(nl.census(**options).table)


def test_a_worker_with_other_code_is_refused(client, legal, tmp_path):
    while client.nthreads():
        time.sleep(0.1)
    shutil.copytree(ROOT / "nukes_lab", tmp_path / "nukes_lab")
    (tmp_path / "nukes_lab" / "_version.py").write_text('__version__ = "0.0.1"')
    with (
        worker(tmp_path, client.scheduler.address),
        pytest.raises(ValueError, match=r"has Nukes Lab 0\.0\.1"),
    ):
        nl.simulate(legal, games=5, client=client)
