"""How the players fare against each other on fresh boards: ./lab benchmark strength"""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent, shares

SCRIPTS = ["greedy", "rush", "nuker", "turtle", "raider", "meltdown"]
TWO_SEATS = [("expert", name) for name in SCRIPTS]
TWO_SEATS += [("expert", "search"), ("expert", "learned")]
TWO_SEATS += [("learned", "search"), ("learned", "greedy"), ("search", "greedy")]
LADDER = ["random", "greedy", "search", "learned", "expert"]


def fresh_boards(seats, number):
    methods = ["draft", "random", "half-turn" if seats == 2 else "third-turn"]
    return [nl.generate(methods[n % 3], seats=seats, seed=9_000 + n) for n in range(number)]


def met(boards, player, rival, games, rules=None):
    """The player's shares over all seats, and by seat."""
    found = nl.tournament(boards, [player, rival], games=games, seed=5, rules=rules, progress=False)
    return [table[table["player"] == player] for table in (found.payoffs, found.by_seat)]


def alone(boards, player, rival, each):
    """The games that one player wins, from every seat with the rival in the rest, and all games."""

    def wins(number, seat):
        seats = boards[number].seats
        table = [player if place == seat else rival for place in range(seats)]
        played = nl.simulate(boards[number], table, each, seats * number + seat, 1, progress=False)
        return (played.games["winner"] == seat).sum()

    fixtures = list(itertools.product(range(len(boards)), range(boards[0].seats)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(pool.map(wins, *zip(*fixtures, strict=True))), each * len(fixtures)


def classic_strength():
    """On legal boards of the usual size. Games with many seats cost more, and so are fewer."""
    methods, rungs = ["terraform", "random", "symmetrical"], list(itertools.pairwise(LADDER))
    scripts = [name for name in nl.policies(edition="classic") if name not in LADDER]
    scripts = [name for name in scripts if "master" not in name]
    heads = [f"`{player}` against `{rival}`" for rival, player in rungs]
    print(f"| Seats | Games | Even | {' | '.join(heads)} | Weakest other script against `random` |")
    print("|---" * (len(rungs) + 4) + "|")
    for seats, games in {2: 480, 3: 360, 4: 240, 5: 240, 8: 120}.items():
        boards = [
            nl.generate(methods[n % 3], seats=seats, seed=9_000 + n, edition="classic")
            for n in range(120 // seats)
        ]
        found = [alone(boards, player, rival, games // 120) for rival, player in rungs]
        found.append(min(alone(boards, name, "random", games // 120) for name in scripts))
        cells = " | ".join(percent(shares(*counts, "")) for counts in found)
        print(f"| {seats} | {games} | {1 / seats:.1%} | {cells} |", flush=True)


def strength():
    print("| Two seats | Wins | Moving first | Moving second | First seat holds 21 |")
    print("|---|---|---|---|---|")
    boards = fresh_boards(2, 30)
    for player, rival in TWO_SEATS:
        whole, by_seat = met(boards, player, rival, 6)
        even = met(boards, player, rival, 3, {"hostages": (21, 20)})[0]
        cells = [percent(row) for row in pd.concat([whole, by_seat, even]).to_dict("records")]
        print(f"| `{player}` against `{rival}` | {' | '.join(cells)} |", flush=True)

    print("\n| Three seats | Wins |\n|---|---|")
    boards = fresh_boards(3, 20)
    for rival, player in [*itertools.pairwise(LADDER), ("search", "expert")]:
        cell = percent(shares(*alone(boards, player, rival, 6), ""))
        print(f"| `{player}` against two `{rival}` | {cell} |", flush=True)
