"""`master` against `expert`, and each level of a verdict against the one below."""

import itertools
import time

from strength import alone, fresh_boards

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent, shares
from nukes_lab._core.effort import EFFORTS

VARIANTS = {
    "Siege": {"variant": "siege"},
    "Fallout": {"variant": "fallout"},
    "Powers": {"powers": ("covert-network", "airborne-corps")},
    "Rulebook 0.9.8": {"rulebook": "0.9.8"},
}


def boards_for(edition, seats, number):
    if edition == "standard":
        return fresh_boards(seats, number)
    methods = ["terraform", "random", "symmetrical"]
    return [
        nl.generate(methods[n % 3], seats=seats, seed=9_000 + n, edition=edition)
        for n in range(number)
    ]


def seconds_a_turn(boards, player):
    """Processor time, in games against itself. The first game loads the kernel."""
    nl.simulate(boards[0], player, 1, progress=False)
    began = time.process_time()
    played = [nl.simulate(board, player, 6, workers=1, progress=False) for board in boards]
    return (time.process_time() - began) / sum(one.games["turns"].sum() for one in played)


def against_expert(name, boards, budgets, each):
    timed = boards[: max(2, 20 // boards[0].seats ** 2)]
    expert = seconds_a_turn(timed, "expert")
    for player in budgets:
        wins, games = alone(boards, player, "expert", each)
        cells = [
            name,
            boards[0].seats,
            f"`{player}`",
            f"{seconds_a_turn(timed, player) / expert:.2f}",
        ]
        print(
            f"| {' | '.join(map(str, cells))} | {games} | {percent(shares(wins, games, ''))} |",
            flush=True,
        )


def master_strength():
    """One `master` from every seat, with `expert` in the others."""
    print("| Game | Seats | Player | Time, as a part of `expert`'s | Games | Wins |")
    print("|---" * 6 + "|")
    for edition in ("standard", "classic"):
        against_expert(edition.title(), boards_for(edition, 2, 36), ["master", "master-250"], 6)
    against_expert("Standard", boards_for("standard", 3, 20), ["master"], 6)
    for seats, number in ((5, 30), (8, 20)):
        against_expert("Classic", boards_for("classic", seats, number), ["master"], 1)
    for name, rules in VARIANTS.items():
        boards = [board.replace(rules=rules) for board in fresh_boards(2, 12)]
        against_expert(name, boards, ["master"], 6)


def level_strength():
    """One player of each level from every seat, with the level below in the others."""
    print("| Edition | Seats | Even | Games | Beginner | Casual | Strong |")
    print("|---" * 7 + "|")
    tables = [("standard", 2), ("standard", 3), *(("classic", seats) for seats in range(2, 9))]
    for edition, seats in tables:
        boards = boards_for(edition, seats, 240 // seats)
        levels = nl.load_setup(boards[0]).levels(EFFORTS["normal"])
        # A small even share takes more games to tell from a better one.
        each = 1 if seats < 7 else 5
        found = [alone(boards, upper, lower, each) for lower, upper in itertools.pairwise(levels)]
        cells = " | ".join(percent(shares(*counts, "")) for counts in found)
        print(
            f"| {edition.title()} | {seats} | {1 / seats:.1%} | {found[0][1]} | {cells} |",
            flush=True,
        )
