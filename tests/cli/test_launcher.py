"""The script `lab`, on the paths that other systems take."""

import os
import runpy
import signal
import subprocess
import sys

import pytest
from helpers import ROOT

SLOW_TO_STOP = """
import sys, time
try:
    print("ready", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("saved")
    sys.exit(130)
"""


@pytest.mark.skipif(os.name == "nt", reason="it sends Ctrl-C to a process group")
def test_after_ctrl_c_the_command_has_time_to_save():
    waiting = "import runpy, sys; sys.exit(runpy.run_path('lab')['wait_for'](sys.argv[1:]))"
    line = [sys.executable, "-c", waiting, sys.executable, "-c", SLOW_TO_STOP]
    with subprocess.Popen(
        line, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as lab:
        assert lab.stdout.readline() == "ready\n"
        os.killpg(lab.pid, signal.SIGINT)
        assert (lab.stdout.read(), lab.wait()) == ("saved\n", 130)


@pytest.mark.parametrize(
    ("system", "build", "machine", "cause"),
    [
        ("darwin", "macosx-10.9-universal2", "x86_64", "an Intel Mac.*no wheels"),
        ("win32", "win-arm64", "ARM64", "Windows on ARM.*no wheels"),
        ("darwin", "macosx-10.9-universal2", "arm64", "the reason above"),
        ("win32", "win-amd64", "ARM64", "the reason above"),
    ],
)
def test_a_failed_set_up_names_a_system_without_wheels(monkeypatch, system, build, machine, cause):
    def failing(_):
        raise subprocess.CalledProcessError(1, "uv")

    main = runpy.run_path(str(ROOT / "lab"))["main"]
    monkeypatch.setitem(main.__globals__, "set_up", failing)
    monkeypatch.setattr("sysconfig.get_platform", lambda: build)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("sys.platform", system)
    with pytest.raises(SystemExit, match=cause):
        main(["layouts"])
