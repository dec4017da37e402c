import os
import shutil
import subprocess
import sys

from helpers import ROOT

GAMES = """
import nukes_lab as nl
board = nl.load_layout("third-turn")
players = ["learned", "nuker", nl.policy("search", nodes=1)]
results = nl.simulate(board, players, 1, 2**63 + 5, rules={"hostages": 4})
print(nl.simulate(board, "random", 2).games.to_csv())
small = nl.load_layout("0,0:grass,1,0:base,-1,0:base,0,1:grass,0,-1:sand,1,-1:grass")
print(results.games.to_csv(), nl.perft(nl.Game.new(board), 3))
print(nl.reachability(small).table.to_csv())
wet = {"R0": "river e-sw"}
four = nl.generate("random", seats=4, rings=2, seed=1, locked=wet, edition="classic")
print(nl.simulate(four, [*players, "random"], 1, rules={"max_turns": 5}).games.to_csv())
print(nl.simulate(four, "random", 3, rules={"hostages": 6, "nukes": 0}).games.to_csv())
"""


def python(code, folder=None, **environment):
    line = [sys.executable, "-c", code]
    done = subprocess.run(
        line, env=os.environ | environment, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_a_second_process_and_plain_python_play_the_same_games():
    first, second = python(GAMES), python(GAMES)
    assert "Compiling" not in second.stderr
    assert first.stdout == second.stdout == python(GAMES, NUMBA_DISABLE_JIT="1").stdout


RNG = """
import numpy as np
from nukes_lab._compiled.rng import RNG
from nukes_lab._games.nukes.players.kernel.playout import seed_games
dice = np.zeros(1, RNG).view(np.recarray)
seed_games(dice, 1, np.arange(1))
print(dice)
"""


def test_an_edit_to_a_callee_in_another_file_is_compiled_anew(tmp_path):
    shutil.copytree(ROOT / "nukes_lab", tmp_path / "nukes_lab")
    cache = str(tmp_path / "cache")
    before = python(RNG, tmp_path, NUKES_LAB_CACHE=cache)
    assert "happens once" in before.stderr
    callee = tmp_path / "nukes_lab" / "_compiled" / "chance.py"
    callee.write_text(callee.read_text().replace("value >> 31", "value >> 3"))
    assert python(RNG, tmp_path, NUKES_LAB_CACHE=cache).stdout != before.stdout


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    done = python(RNG, NUKES_LAB_CACHE=str(tmp_path / "file"))
    assert "on every start" in done.stderr
    assert done.stdout == python(RNG).stdout
