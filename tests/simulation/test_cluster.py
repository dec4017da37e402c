"""A real `dask scheduler` and `dask worker` processes, on loopback."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest
from distributed import Client
from helpers import ROOT

import nukes_lab as nl
from nukes_lab._simulation.cluster import _Task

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


@contextlib.contextmanager
def slow_link(address):
    """A relay of 1 Mbit/s to that address. It gives its own address, and a way to cut it."""
    ends = [socket.create_server(("127.0.0.1", 0))]

    def relay(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                time.sleep(len(data) / 125_000)
                sink.sendall(data)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                near = ends[0].accept()[0]
                far = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))
                ends.extend([near, far])
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=relay, args=pair, daemon=True).start()

    def cut():
        for end in ends:
            with contextlib.suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=accept, daemon=True).start()
    try:
        yield f"tcp://127.0.0.1:{ends[0].getsockname()[1]}", cut
    finally:
        cut()


@pytest.mark.slow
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


def test_a_slow_link_delivers_and_a_cut_one_is_named(client, legal, tmp_path):
    while client.nthreads():
        time.sleep(0.1)
    with (
        worker(tmp_path, client.scheduler.address),
        slow_link(client.scheduler.address) as (address, cut),
        Client(address, timeout=3, set_as_default=False) as far,
    ):
        far.wait_for_workers(1, timeout=60)
        # The download takes ten times as long as any one wait for it.
        task, delivered = _Task(far, far.submit(os.urandom, 125_000)), b""
        for _ in range(300):
            with contextlib.suppress(TimeoutError):
                delivered = task.result(0.1)
        assert len(delivered) == 125_000

        with pytest.raises(
            nl.InputError, match=r"^The connection to the scheduler was lost: .*\.$"
        ):
            nl.simulate(legal, games=10**6, client=far, progress=lambda done, _: done and cut())


def test_another_python_is_refused_before_any_bytecode_is_sent(client, legal, monkeypatch):
    versions = {"workers": {"tcp://127.0.0.1:1": {"host": {"python": "3.9.2.final.0"}}}}
    monkeypatch.setattr(client, "wait_for_workers", lambda *_, **__: None)
    monkeypatch.setattr(client, "get_versions", lambda: versions)
    for sending in ("run", "submit"):
        monkeypatch.setattr(client, sending, lambda *_, **__: pytest.fail("code was sent"))
    with pytest.raises(nl.InputError, match=r"has Python 3\.9 and this computer 3\.1\d"):
        nl.simulate(legal, games=5, client=client)
