"""The built wheel, away from the checkout, read-only, in a folder with spaces and accents."""

import os
import subprocess
import sys
import zipfile

from helpers import ROOT

import nukes_lab as nl

FIRST_RUN = """
import nukes_lab as nl
from nukes_lab._cli.opening import working_folder
assert "mes bibliothèques" in nl.__file__
print(len(list(working_folder(None).glob("*.ipynb"))), end=" ")
print(*(len(nl.policy("expert", edition=name).nets) for name in ("standard", "classic")))
print(*nl.shipped_layouts(), nl.Editor(), nl.Game.new(nl.load_layout("mirror")).legal_actions())
print(nl.load_setup("risk-world"))
"""


def test_two_first_runs_at_once(tmp_path):
    site, work = tmp_path / "mes bibliothèques", tmp_path / "où je joue"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = set(site.rglob("*"))
    for path in installed:
        path.chmod(0o555)
    work.mkdir()
    environment = os.environ | {
        "PYTHONPATH": str(site),
        "PYTHONDONTWRITEBYTECODE": "1",
        "NUKES_LAB_CACHE": str(tmp_path / "caché"),
    }
    line = [sys.executable, "-c", FIRST_RUN]
    runs = [
        subprocess.Popen(line, cwd=work, env=environment, stdout=subprocess.PIPE, text=True)
        for _ in "ab"
    ]
    outputs = [run.communicate()[0] for run in runs]
    outputs.append(subprocess.check_output(line, cwd=work, env=environment, text=True))
    notebooks, boards = len(list(ROOT.glob("notebooks/*.ipynb"))), " ".join(nl.shipped_layouts())
    world = nl.load_setup("risk-world")
    assert outputs == [f"{notebooks} 3 3\n{boards} <Editor> ['return -3,0']\n{world}\n"] * 3
    assert (site / "nukes_lab" / "_report" / "report.html") in installed == set(site.rglob("*"))
