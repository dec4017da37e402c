import os
import shutil
import subprocess
import sys
import time

import numba
import pytest
from helpers import ROOT

import nukes_lab as nl
from nukes_lab._compiled.folders import clear_old_folders
from nukes_lab._games.nukes.players import batch
from nukes_lab._games.nukes.players.kernel.playout import play_games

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


# Two toy games follow one protocol, with records whose fields have the same names.
PROTOCOL = """
from nukes_lab._compiled.dispatch import per_game
from nukes_lab._compiled.jit import kernel

@per_game
def score(state): ...

@kernel
def first_score(states):
    return score(states[0])
"""
GAME = """
import sys
import numpy as np
from nukes_lab._compiled.dispatch import register_kernel
from nukes_lab._compiled.jit import rule
from toys import protocol
from . import (
    {name}_callee as callee,  # (in another file)
)

STATE = np.dtype([("points", np.{kind})])

@rule
def score(state):
    return state.points + callee.bonus()

register_kernel("{name}", [STATE], [protocol], [sys.modules[__name__]])

def play():
    return protocol.first_score(np.ones(1, STATE).view(np.recarray))
"""
CALLEE = """
from nukes_lab._compiled.jit import rule

@rule
def bonus():
    return {}
"""
BOTH = """
from toys import dice, cards, protocol
print(dice.play(), cards.play(), len(protocol.first_score.stats.cache_misses))
"""


@pytest.fixture
def toys(tmp_path):
    """Runs code beside the package `toys`, with a cache of its own."""
    files = {"__init__": "", "protocol": PROTOCOL}
    for name, kind, bonus in [("dice", "int64", 10), ("cards", "int32", 20), ("twin", "int64", 30)]:
        files |= {name: GAME.format(name=name, kind=kind), f"{name}_callee": CALLEE.format(bonus)}
    (tmp_path / "toys").mkdir()
    for name, text in files.items():
        (tmp_path / "toys" / f"{name}.py").write_text(text)
    usual = {"NUKES_LAB_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    return lambda code, **environment: python(code, tmp_path, **usual | environment)


def test_each_game_keeps_its_rules_and_an_edit_recompiles_it_alone(toys, tmp_path):
    old = code_folder(tmp_path / "cache", "0" * 16, days=30)
    for name in ("dice", "cards"):
        assert "happens once" in toys(f"from toys import {name}; {name}.play()").stderr
    assert not old.exists()
    assert toys(BOTH).stdout.split() == ["11", "21", "0"]
    (tmp_path / "toys" / "cards_callee.py").write_text(CALLEE.format(40))
    assert toys(BOTH).stdout.split() == ["11", "41", "1"]


@pytest.mark.parametrize("interpreted", ["0", "1"])
def test_a_record_that_another_game_owns_is_refused(toys, interpreted):
    code = """
from toys import dice, cards
try:
    from toys import twin
except TypeError as error:
    print(error)
print(dice.play(), cards.play())
"""
    refusal, scores = toys(code, NUMBA_DISABLE_JIT=interpreted).stdout.splitlines()
    assert refusal.startswith("twin has a record exactly like one of dice")
    assert scores == "11 21"


def test_a_game_supplies_its_own_protocols_and_no_others(toys):
    code = """
import numpy as np
from nukes_lab._compiled.dispatch import register_kernel
from nukes_lab._games.nukes.standard import edition
from toys import dice, protocol
print(dice.play())
try:
    register_kernel("lazy", [np.dtype([("x", np.int8)])], [protocol], [protocol])
except TypeError as error:
    print(error)
"""
    assert toys(code).stdout == "11\nlazy must supply one version of score, and has 0.\n"


def test_a_cache_that_cannot_be_written_is_done_without(toys, tmp_path):
    (tmp_path / "cache").touch()
    done = toys(BOTH)
    assert "on every start" in done.stderr
    assert done.stdout.split() == ["11", "21", "2"]
    assert not list(tmp_path.rglob("*.nb?"))


FOLDERS = """
import numba
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.players.kernel.playout import play_games
for name in ("standard", "classic"):
    states = numba.from_dtype(edition_named(name).state)[::1]
    print(play_games._cache.folder_for((states,)).name)
"""


def test_the_key_of_an_edition_covers_what_it_imports_and_no_more(tmp_path):
    package = shutil.copytree(ROOT / "nukes_lab", tmp_path / "nukes_lab")

    def keys():
        return python(FOLDERS, tmp_path, NUKES_LAB_CACHE=str(tmp_path / "cache")).stdout.split()

    before = keys()
    for files, changed in [
        (["_games/nukes/classic/kernel/rivers.py", "_core/errors.py"], [False, True]),
        (["_games/nukes/board/hexes.py"], [True, True]),
    ]:
        for file in files:
            with (package / file).open("a") as source:
                source.write("# An edit.\n")
        after = keys()
        assert [old != new for old, new in zip(before, after, strict=True)] == changed
        before = after


@pytest.mark.parametrize(
    ("player", "rules", "compiled"),
    [
        ("random", {}, set()),
        ("rush", {}, set()),
        ("learned", {"hostages": 2}, {"nets"}),
        ("expert", {"hostages": 1}, {"nets", "nodes"}),
    ],
)
def test_a_game_compiles_only_what_its_players_need(monkeypatch, legal, player, rules, compiled):
    """Reads the names in the machine code, so that a cached kernel tells as much as a new one."""
    calls = []
    monkeypatch.setattr(batch, "play_games", lambda *args: (calls.append(args), play_games(*args)))
    nl.simulate(legal, player, 1, rules=rules, workers=1)
    library = play_games.overloads[tuple(map(numba.typeof, calls[0]))].library
    code = str(library._get_module_for_linking())
    marks = {"nets": "15encode_position", "nodes": "10list_turns"}
    assert {part for part, mark in marks.items() if mark in code} == compiled


def code_folder(root, name, days, file="kernel_0a/playout.play_games-9.py311.nbi"):
    path = root / name / file
    path.parent.mkdir(parents=True)
    path.touch()
    for made in (path, root / name):
        os.utime(made, (time.time() - days * 86400,) * 2)
    return root / name


def test_only_our_own_unused_folders_are_cleared(tmp_path):
    def folder(series, number, days, **more):
        return code_folder(tmp_path, f"{series}{number:016x}", days, **more)

    kept = [
        *(folder("dice-play-", n, days=n) for n in range(4)),
        folder("cards-play-", 0, days=60),
        folder("", 0, days=2),
        folder("", 1, days=400, file="manifest.json"),
        code_folder(tmp_path, "notes", days=400),
    ]
    folder("dice-play-", 4, days=4)
    folder("cards-play-", 1, days=61)
    folder("gone-play-", 0, days=400)
    folder("", 2, days=8)
    clear_old_folders(tmp_path)
    assert set(tmp_path.iterdir()) == set(kept)
