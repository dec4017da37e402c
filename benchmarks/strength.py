"""How the players fare against each other on fresh boards: ./lab benchmark strength"""

import itertools

import pandas as pd

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent, shares

SCRIPTS = ["greedy", "rush", "nuker", "turtle", "raider", "meltdown"]
TWO_SEATS = [("expert", name, "95%") for name in SCRIPTS]
TWO_SEATS += [("expert", "search", "80%"), ("expert", "learned", "60%")]
TWO_SEATS += [("learned", "search", ""), ("learned", "greedy", ""), ("search", "greedy", "")]
LADDER = ["random", "greedy", "search", "learned", "expert"]


def fresh_boards(seats, number):
    methods = ["draft", "random", "half-turn" if seats == 2 else "third-turn"]
    return [nl.generate(methods[n % 3], seats=seats, seed=9_000 + n) for n in range(number)]


def met(boards, player, rival, games, rules=None):
    """The player's shares over all seats, and by seat."""
    found = nl.tournament(boards, [player, rival], games=games, seed=5, rules=rules, progress=False)
    return [table[table["player"] == player] for table in (found.payoffs, found.by_seat)]


def alone(boards, player, rival, each):
    """The share of all games that one player wins, from every seat, with the rival in the rest."""
    won = games = 0
    for number, board in enumerate(boards):
        for seat in range(board.seats):
            table = [player if place == seat else rival for place in range(board.seats)]
            played = nl.simulate(board, table, each, board.seats * number + seat, progress=False)
            won, games = won + (played.games["winner"] == seat).sum(), games + len(played)
    return percent(shares(won, games, ""))


def classic_strength():
    """480 games a cell, on legal boards of the usual size."""
    methods, sizes = ["terraform", "random", "symmetrical"], (2, 3, 5, 8)
    fields = [
        [
            nl.generate(methods[n % 3], seats=seats, seed=9_000 + n, edition="classic")
            for n in range(240 // seats)
        ]
        for seats in sizes
    ]
    print(
        f"| Against | {' | '.join(f'{seats} seats (even: {1 / seats:.1%})' for seats in sizes)} |"
    )
    print("|---" * (len(sizes) + 1) + "|")
    scripts = [name for name in nl.policies(edition="classic") if name not in LADDER]
    for rival, player in [*itertools.pairwise(LADDER), *(("random", name) for name in scripts)]:
        cells = [alone(boards, player, rival, 2) for boards in fields]
        print(f"| `{player}` against `{rival}` | {' | '.join(cells)} |", flush=True)


def strength():
    print("| Two seats | Wins | Moving first | Moving second | First seat holds 21 | Target |")
    print("|---|---|---|---|---|---|")
    boards = fresh_boards(2, 30)
    for player, rival, target in TWO_SEATS:
        whole, by_seat = met(boards, player, rival, 6)
        even = met(boards, player, rival, 3, {"hostages": (21, 20)})[0]
        cells = [percent(row) for row in pd.concat([whole, by_seat, even]).to_dict("records")]
        print(f"| `{player}` against `{rival}` | {' | '.join(cells)} | {target} |", flush=True)

    print("\n| Three seats | Wins | Target |\n|---|---|---|")
    boards = fresh_boards(3, 20)
    for rival, player in [*itertools.pairwise(LADDER), ("search", "expert")]:
        cell = alone(boards, player, rival, 6)
        print(f"| `{player}` against two `{rival}` | {cell} | all above 33.3% |", flush=True)
