"""Steampunk Fantasy: its speed and memory, and its players' strength."""

import argparse
import tempfile
import time

from risk import cost, in_a_process
from speed import ROUNDS, one_core, show

import nukes_lab as nl
from nukes_lab._analysis.intervals import share_interval
from nukes_lab._games.steampunk.players.battles import battles
from nukes_lab._games.steampunk.scenario.board import rectangle

SEED = 7
SCRIPTS = ("assault", "shoot", "evade")
# Each sample army, by its scenario and its seat.
ARMIES = {
    "Foundry": ("foundry-and-grove", 0),
    "Grove": ("foundry-and-grove", 1),
    "Iron": ("iron-and-horde", 0),
    "Horde": ("iron-and-horde", 1),
    "Mirror": ("mirror", 0),
    "Ironclad and cars": ("tank-duel", 0),
    "Striders": ("tank-duel", 1),
}


def sample(name):
    return nl.load_setup(f"steampunk-{name}")


def copies(army, times, letter):
    units = {f"{letter}{n}{name}": unit for name, unit in army.units.items() for n in range(times)}
    return army.replace(units=units, budget=None)


def widened(setup, times):
    """Lay the board and both armies side by side so many times."""
    scenario, board = setup.scenario, rectangle(9, 7 * times)
    kinds = list(scenario.board.terrain.values())
    rows = [kinds[start : start + 7] * times for start in range(0, len(kinds), 7)]
    terrain = dict(zip(board.terrain, (kind for row in rows for kind in row), strict=True))
    armies = [copies(army, times, "ab"[seat]) for seat, army in enumerate(scenario.armies)]
    return setup.with_scenario(scenario.replace(board=board.painted(terrain), armies=armies))


def mirror_match(name, seat):
    """Set an army against itself, with its own options, on a board that favours neither."""
    setup = sample(name)
    board = (setup if setup.scenario.design else sample("mirror")).scenario.board
    armies = [copies(setup.scenario.armies[seat], 1, letter) for letter in "ab"]
    return setup.with_scenario(setup.scenario.replace(board=board, armies=armies))


def speed():
    setup, nukes = sample("foundry-and-grove"), nl.load_layout("published-standard")
    large, games = widened(setup, 10), {"greedy": 200, "search": 4, "expert": 1}
    cost(setup, "greedy", 1), cost(setup, "search", 1), cost(nukes, "greedy", 1)
    by_player, growth, new_armies = {player: [] for player in games}, [], []
    with one_core():
        for _ in range(ROUNDS):
            usual = cost(nukes, "greedy", 1_000)[0]
            seconds = {player: cost(setup, player, games[player])[0] for player in games}
            for player, ratios in by_player.items():
                ratios.append(seconds[player] / usual)
            growth.append(cost(large, "greedy", 5)[0] / seconds["greedy"])
            fresh = [setup.scenario.replace(armies=setup.scenario.armies[::-1]) for _ in range(40)]
            began = time.process_time()
            for scenario in fresh:
                battles(setup.with_scenario(scenario), "greedy", 1, SEED)
            new_armies.append((time.process_time() - began) / len(fresh) / seconds["greedy"])
    for player, ratios in by_player.items():
        show(f"A battle of `{player}` against a `greedy` game of Nukes", ratios, "x")
    show("A `greedy` battle with ten times the units and hexes, against one", growth, "x")
    show("The first battle of a new pair of armies, against a later one", new_armies, "x")


def footprint():
    run = "nl.simulate(nl.load_setup('steampunk-foundry-and-grove'), {!r}, {}, workers=1, out={!r})"
    with tempfile.TemporaryDirectory() as folder:
        seconds = in_a_process(run.format("greedy", 1, None), NUKES_LAB_CACHE=f"{folder}/cache")[0]
        show("Compiling the rules and the scripts, once", [seconds], " s")
        runs = (run.format("random", n, f"{folder}/{n}") for n in (5_000, 50_000))
        few, many = (in_a_process(code)[1] for code in runs)
    # A process starts with its parent's peak, which would hide any growth below that.
    assert few > in_a_process("pass")[1], "Run footprint before the other parts."
    show("Storing 50,000 games against 5,000, peak memory", [many / few], "x")


def outcome(setup, players, games):
    """Count seat 0's wins, and the decided games."""
    winner = battles(setup, players, games, SEED).winner
    return int((winner == 0).sum()), int((winner >= 0).sum())


def share(wins, games):
    low, high = share_interval(wins, games)
    return f"{100 * wins / games:.0f} ({100 * low:.0f} to {100 * high:.0f})"


def table(pairs):
    """`pairs` has the games for each army, by the two players."""
    print("| Army |", " | ".join(f"`{a}` against `{b}`" for a, b in pairs), "|")
    rows = []
    for army, source in ARMIES.items():
        rows.append([outcome(mirror_match(*source), pair, games) for pair, games in pairs.items()])
        print(f"| {army} |", " | ".join(share(*cell) for cell in rows[-1]), "|", flush=True)
    totals = (map(sum, zip(*column, strict=True)) for column in zip(*rows, strict=True))
    print("| All |", " | ".join(share(*total) for total in totals), "|")


def strength(games):
    levels = {("greedy", "random"): games, ("search", "greedy"): games}
    table(levels | {("expert", "search"): games // 3})


def styles(games=100):
    table({(script, "greedy"): games for script in SCRIPTS})
    counts = dict.fromkeys(("random", "greedy", *SCRIPTS), 5 * games) | {"search": games}
    for player, count in (counts | {"expert": games // 5}).items():
        print(f"| `{player}` in seat 0 of the mirror, {count} games |", end=" ")
        print(share(*outcome(sample("mirror"), player, count)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["footprint", "speed", "strength", "styles"])
    parser.add_argument("--games", type=int, default=180, help="for each share of a level's wins")
    given = parser.parse_args()
    parts = {"speed": speed, "footprint": footprint}
    parts |= {"strength": lambda: strength(given.games), "styles": styles}
    for name in given.parts:
        parts[name]()
