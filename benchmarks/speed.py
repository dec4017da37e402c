"""Speed and memory, as ratios to OpenSpiel's breakthrough in the same run: ./lab benchmark"""

import argparse
import contextlib
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time

import pyspiel
from agreement import agreement
from any_game import against_openspiel, known_answers, overheads
from calibration import calibration
from findings import findings
from master import level_strength, master_strength
from strength import classic_strength, strength
from variants import variant_strength, variants

import nukes_lab as nl

ROUNDS = 7


@contextlib.contextmanager
def one_core():
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


class Peer:
    """Random breakthrough games, played inside C++ as the rollouts of a one-node search."""

    rollouts = 10_000

    def __init__(self):
        self.game = pyspiel.load_game("breakthrough")
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
        lengths = []
        for seed in range(5_000):
            state = self.game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            lengths.append(state.move_number())
        self.plies = statistics.mean(lengths)

    def plies_a_second(self):
        evaluator = pyspiel.RandomRolloutEvaluator(self.rollouts, 1)
        bot = pyspiel.MCTSBot(self.game, evaluator, 2.0, 1, 100, False, 1, False)
        state = self.game.new_initial_state()
        return self.rollouts * self.plies / seconds(lambda: bot.mcts_search(state))


def rates(layout, player, games, workers=1):
    """Games and actions a second, through `simulate`."""
    began = time.perf_counter()
    results = nl.simulate(layout, player, games, seed=1, workers=workers, progress=False)
    took = time.perf_counter() - began
    return games / took, results.games["actions"].sum() / took


def show(what, values, unit=""):
    middle = statistics.median(values)
    digits = 0 if middle >= 100 else 2
    spread = f"{min(values):,.{digits}f} to {max(values):,.{digits}f}" if len(values) > 1 else ""
    print(f"| {what} | {middle:,.{digits}f}{unit} | {spread} |", flush=True)


def play():
    board, peer = nl.load_layout("published-standard"), Peer()
    rates(board, "greedy", 10)
    # Each round times both sides back to back, so that a busy moment slows both.
    with one_core():
        rounds = [
            (peer.plies_a_second(), rates(board, "random", 25_000), rates(board, "greedy", 1_500))
            for _ in range(ROUNDS)
        ]
    show("Peer, plies a second", [plies for plies, _, _ in rounds])
    show("Random play, actions a second", [random[1] for _, random, _ in rounds])
    show("Random play against the peer", [r[1] / p for p, r, _ in rounds], "x")
    show("A greedy game against a random one", [r[0] / g[0] for _, r, g in rounds], "x")


def classic():
    """The same three-ring board in both editions, and the largest classic boards."""
    standard = nl.load_layout("published-standard")
    boards = {
        "three rings, two seats": (nl.load_layout(standard, edition="classic"), 8_000),
        "six rings, six seats": (nl.load_layout("classic-six-seats"), 800),
        "six rings, eight seats": (nl.load_layout("classic-eight-seats"), 1_000),
    }
    rates(standard, "random", 1)
    for name, (board, games) in boards.items():
        rates(board, "random", 1)
        with one_core():
            rounds = [
                (rates(standard, "random", 15_000)[1], rates(board, "random", games)[1])
                for _ in range(ROUNDS)
            ]
        show(f"Classic random play against standard: {name}", [c / s for s, c in rounds], "x")
    board = boards["six rings, six seats"][0]
    for player, games in (("greedy", 60), ("learned", 12), ("expert", 2)):
        with one_core():
            costs = [
                rates(board, "random", 300)[0] / rates(board, player, games)[0]
                for _ in range(ROUNDS)
            ]
        show(f"A classic game of `{player}` against a random one, six seats", costs, "x")


def players():
    board = nl.load_layout("published-standard")
    rates(board, ["expert", "master"], 1)
    for player, games in (
        ("varied-master-50", 90),
        ("varied-master-400", 18),
        ("master", 6),
        ("learned", 150),
        ("search", 6),
        ("expert", 6),
    ):
        with one_core():
            costs = [
                rates(board, "random", 20_000)[0] / rates(board, player, games)[0]
                for _ in range(ROUNDS)
            ]
        show(f"A game of `{player}` against a random one", costs, "x")


def workers():
    board = nl.load_layout("published-standard")
    gains = [
        rates(board, "random", 100_000, 2)[0] / rates(board, "random", 50_000, 1)[0]
        for _ in range(ROUNDS)
    ]
    show("Two workers against one", gains, "x")


def starts():
    with tempfile.TemporaryDirectory() as folder:

        def command(*words):
            line = [sys.executable, "-m", "nukes_lab", *words]
            environment = {**os.environ, "NUKES_LAB_CACHE": folder}
            return seconds(
                lambda: subprocess.run(
                    line, env=environment, cwd=folder, check=True, capture_output=True
                )
            )

        report = ("report", "published-standard", "--effort", "quick")
        cold, warm = command(*report), [command(*report) for _ in range(3)]
        show("Compiling, once", [cold - statistics.median(warm)], " s")
        one_game = ("simulate", "published-standard", "--games", "1")
        show("A later start, to one game", [command(*one_game) for _ in range(3)], " s")
        show("`report --effort quick`", warm, " s")


def peak_megabytes(code):
    """Peak resident memory of a new Python that runs `code`, as Linux counts it."""
    peak = "print(next(l.split()[1] for l in open('/proc/self/status') if 'VmHWM' in l))"
    line = [sys.executable, "-c", f"{code}\n{peak}"]
    return int(subprocess.run(line, check=True, capture_output=True).stdout.split()[-1]) / 1024


def memory():
    run = "import nukes_lab as nl; nl.simulate(nl.load_layout('published-standard'), 'random', {})"
    one, million = (peak_megabytes(run.format(games)) for games in (1, 1_000_000))
    show("A million games, peak memory", [million], " MB")
    show("A million games against one game, peak memory", [million / one], "x")


def stored():
    """Ten million games into a folder, and their analysis, against one million."""
    board = "import nukes_lab as nl; board = nl.load_layout('published-standard')\n"
    steps = {
        "Storing": "nl.simulate(board, 'random', {games}, out={folder!r}, progress=False)",
        "Analysing": "run = nl.load_results({folder!r}); nl.advantage(run); nl.exposure(run)",
    }
    found = {step: [] for step in steps}
    for games in (10**6, 10**7):
        with tempfile.TemporaryDirectory() as folder:
            for step, code in steps.items():
                began = time.perf_counter()
                peak = peak_megabytes(board + code.format(games=games, folder=folder))
                found[step].append((time.perf_counter() - began, peak))
    for step, (few, many) in found.items():
        show(f"{step} ten million games against one million, time", [many[0] / few[0]], "x")
        show(f"{step} ten million games against one million, peak memory", [many[1] / few[1]], "x")
        show(f"{step} ten million games, peak memory", [many[1]], " MB")


def any_game():
    for name, ratios in overheads():
        show(f"Random play of {name} against a bare loop", ratios, "x")


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (play, classic, players, workers, starts, memory, stored, any_game, variants)
}
# Each of these prints tables of its own.
ALONE = {
    "strength": strength,
    "classic-strength": classic_strength,
    "master-strength": master_strength,
    "level-strength": level_strength,
    "mcts-strength": against_openspiel,
    "variant-strength": variant_strength,
    "known-answers": known_answers,
    "calibration": calibration,
    "agreement": agreement,
    "findings": findings,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(PARTS)}; or one of {', '.join(ALONE)}"
    )
    names = parser.parse_args().parts or list(PARTS)
    if alone := ALONE.get(" ".join(names)):
        sys.exit(alone())
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Nukes Lab {nl.__version__}, {platform.platform()}, {os.cpu_count()} cores\n")
    print("| What | Median | Range |\n|---|---|---|")
    for name in names:
        PARTS[name]()
