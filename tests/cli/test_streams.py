"""Output that cannot be delivered, and warnings, on the command line."""

import os
import subprocess
import sys

import pytest

import nukes_lab as nl


def into(output, *words):
    line = [sys.executable, "-m", "nukes_lab", *words]
    done = subprocess.run(line, stdout=output, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


# Short output fails when it is flushed, and long output as it is printed.
@pytest.mark.parametrize("words", [["--version"], ["export", "mirror", "--to", "svg"]])
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")  # noqa: PTH110
def test_a_full_device_gets_one_sentence(words):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        status, error = into(full, *words)
    assert (status, error) == (2, "Cannot write to standard output: no space left on device.\n")


def test_a_closed_pipe_ends_it_quietly_and_not_as_an_illegal_board():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert into(pipe, "validate", "mirror") == (141, "")


def test_a_warning_about_input_is_one_plain_sentence(run):
    tiles = nl.load_layout("mirror").tiles
    text = ",".join(f"{q + 3},{r + 3}:{biome}" for (q, r), biome in tiles.items())
    status, out, error = run("validate", text)
    assert (status, out.splitlines()[0]) == (0, "Legal.")
    assert error == "The board was recentred, so its 3,3 is called 0,0 here.\n"


def test_a_name_may_start_with_a_tilde(run, tmp_path, monkeypatch, legal):
    monkeypatch.chdir(tmp_path)
    status, _, error = run("validate", "~draft.txt")
    assert (status, error[:16]) == (2, "There is no file")
    nl.save_layout(legal.replace(name="~Lake~"), "~draft.txt")
    assert run("export", "~draft.txt", "--to", "png")[:2] == (0, "~Lake~.png\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["~Lake~.png", "~draft.txt"]
