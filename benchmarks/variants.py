"""The variants' speed, and how the players fare in each."""

import itertools
import statistics
import time

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent, shares

ROUNDS, GAMES = 7, 15_000
POWERS = ["covert-network", "arms-industry", "airborne-corps"]
VARIANTS = {
    "Siege": {"variant": "siege"},
    "Fallout": {"variant": "fallout"},
    "Fallout from the centre": {"variant": "fallout", "start_biohazard": "0,0"},
    **{power.replace("-", " ").title(): {"powers": power} for power in POWERS},
    "Rulebook 0.9.8": {"rulebook": "0.9.8"},
    "The pie rule": {"pie": True},
}
# The player, its rival in every other seat, and the games from each seat on each board.
MATCHES = [("greedy", "random", 12), ("search", "greedy", 30), ("learned", "greedy", 6)]
# What the seat itself is worth, which a stronger player must exceed.
MATCHES += [("greedy", "greedy", 60)]
BOARDS = 18


def actions_a_second(board, rules, games=GAMES):
    began = time.process_time()
    results = nl.simulate(board, "random", games, seed=1, workers=1, rules=rules, progress=False)
    return results.games["actions"].sum() / (time.process_time() - began)


def variants():
    """Random play in each variant against the standard game's, as rows of the table of speeds."""
    board = nl.load_layout("published-standard")
    actions_a_second(board, None, 10)
    for name, rules in VARIANTS.items():
        ratios = [
            actions_a_second(board, rules) / actions_a_second(board, None) for _ in range(ROUNDS)
        ]
        cells = f"{statistics.median(ratios):.2f}x | {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| Random play against standard: {name} | {cells} |", flush=True)


def share_from(seat, boards, deals, player, rival, games):
    """The wins of the player who begins in that seat, with their interval."""
    table, wins = [player if s == seat else rival for s in range(boards[0].seats)], 0
    for seed, (board, rules) in enumerate(zip(boards, itertools.cycle(deals))):
        played = nl.simulate(board, table, games, seed, rules=rules, progress=False).games
        wins += ((played["winner"] == seat) ^ played.get("taken", False)).sum()
    return percent(shares(wins, games * len(boards), ""))


def variant_strength():
    heads = " | ".join(f"`{player}` against `{rival}`" for player, rival, _ in MATCHES)
    print(f"| Rules | Seat | {heads} |\n" + "|---" * (len(MATCHES) + 2) + "|")
    for seats in (2, 3):
        boards = [nl.generate("random", seats=seats, seed=9_000 + n) for n in range(BOARDS)]
        powers = [{"powers": deal} for deal in itertools.permutations(POWERS, seats)]
        games = {"Fallout": [VARIANTS["Fallout"]], "Asymmetric Powers": powers}
        if seats == 2:
            others = ("Fallout from the centre", "The pie rule")
            games = {"Siege": [VARIANTS["Siege"]]} | games | {n: [VARIANTS[n]] for n in others}
        for (name, deals), seat in itertools.product(games.items(), range(seats)):
            cells = " | ".join(share_from(seat, boards, deals, *match) for match in MATCHES)
            print(f"| {name} | {seat + 1} of {seats} | {cells} |", flush=True)
