"""Risk Legacy: its speed and memory, and its players' strength.

`learn` and then `learn-large` train `learned` anew.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from speed import ROUNDS, Peer, one_core, show

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._games.risk_legacy.board.generation import generate_board
from nukes_lab._games.risk_legacy.players.learning import (
    LARGE_MAPS,
    SMALL_MAPS,
    learn,
    practice_setups,
)
from nukes_lab._games.risk_legacy.setup import RiskSetup

LEVELS = ("random", "greedy", "search", "learned")
SCRIPTS = ("continents", "raider", "collector", "turtle")
SEED = 7


def generated(territories, seats=4):
    board = generate_board("random", territories, None, SEED)
    return RiskSetup(board, seats, name=f"random, {territories}")


def cost(setup, player, games):
    """Give the processor's seconds for a game, and the games."""
    began = time.process_time()
    played = nl.simulate(setup, player, games, seed=1, workers=1, progress=False).games
    return (time.process_time() - began) / games, played


def speed():
    world, nukes, peer = nl.load_setup("risk-world"), nl.load_layout("published-standard"), Peer()
    cost(world, "greedy", 1), cost(nukes, "greedy", 1)
    against_peer, by_player = [], {player: [] for player in LEVELS[1:]}
    with one_core():
        for _ in range(ROUNDS):
            began = time.process_time()
            peer.plies_a_second()
            plies = peer.rollouts * peer.plies / (time.process_time() - began)
            seconds, games = cost(world, "random", 200)
            against_peer.append(games["actions"].mean() / seconds / plies)
            usual = cost(nukes, "greedy", 1_000)[0]
            for player, ratios in by_player.items():
                ratios.append(cost(world, player, 300 if player == "greedy" else 80)[0] / usual)
    show("Random play against the peer", against_peer, "x")
    for player, ratios in by_player.items():
        show(f"A game of `{player}` against a `greedy` game of Nukes", ratios, "x")


def growth():
    smallest = None
    for territories in (32, 64, 128, 255):
        setup = generated(territories)
        cost(setup, "greedy", 1)
        seconds, games = cost(setup, "greedy", 300)
        each = seconds / games["actions"].mean() / territories
        smallest = smallest or each
        what = f"`greedy` on {territories} territories"
        if territories > 32:
            show(
                f"{what}: time for an action and a territory, against 32",
                [each / smallest],
                "x",
            )
        show(f"{what}: games won, of 300", [100 * games["winner"].notna().mean()], "%")


def in_a_process(code, **environment):
    """Give the processor's seconds and the peak megabytes."""
    usage = (
        "import resource; u = resource.getrusage(0); print(u.ru_utime + u.ru_stime, u.ru_maxrss)"
    )
    command = [sys.executable, "-c", f"import nukes_lab as nl; {code}; {usage}"]
    ran = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    seconds, peak = map(float, ran.stdout.split()[-2:])
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def footprint():
    run = "nl.simulate(nl.load_setup('risk-world'), 'greedy', {}, workers=1, out={!r})"
    with tempfile.TemporaryDirectory() as folder:
        seconds = in_a_process(run.format(1, None), NUKES_LAB_CACHE=f"{folder}/cache")[0]
        show("Compiling, once", [seconds], " s")
        few, many = (in_a_process(run.format(n, f"{folder}/{n}"))[1] for n in (2_000, 20_000))
    show("Storing 20,000 games against 2,000, peak memory", [many / few], "x")


def share(setup, player, others, games):
    table = [player, *[others] * (setup.seats - 1)]
    played = nl.simulate(setup, table, games, seed=SEED, workers=1, progress=False).games
    wins = int((played["winner"] == 0).sum())
    low, high = share_interval(wins, games)
    return f"{100 * wins / games:.0f} ({100 * low:.0f} to {100 * high:.0f})"


def strength(games):
    world = nl.load_setup("risk-world")
    setups = [world, world.with_rules({"seats": 3}), world.with_rules({"seats": 5})]
    setups += [nl.load_setup(name, seats=4) for name in ("risk-pinwheel", "risk-marches")]
    pairs = list(zip(LEVELS[1:], LEVELS, strict=False))
    print("| Map | Seats | Even |", " | ".join(f"`{a}` among `{b}`" for a, b in pairs), "|")
    for setup in [*setups, generated(100), generated(255)]:
        shares = (share(setup, a, b, games // 5 if b == "random" else games) for a, b in pairs)
        print(
            f"| {setup.name} | {setup.seats} | {100 / setup.seats:.0f} |",
            " | ".join(shares),
            "|",
            flush=True,
        )
    for script in SCRIPTS:
        print(f"| `{script}` among `greedy` | {share(world, script, 'greedy', games)} |")


def train(course):
    *_, weights = learn(course, practice_setups(course, seed=1), seed=1)
    print({name: float(f"{weight:.3g}") for name, weight in weights.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "growth", "footprint", "strength"])
    parser.add_argument("--games", type=int, default=400, help="for each share of wins")
    given = parser.parse_args()
    parts = {"speed": speed, "growth": growth, "footprint": footprint}
    parts |= {"learn": lambda: train(SMALL_MAPS), "learn-large": lambda: train(LARGE_MAPS)}
    parts["strength"] = lambda: strength(given.games)
    for name in given.parts:
        parts[name]()
