"""Whether quick and normal verdicts point as studied players do: ./lab benchmark agreement"""

import nukes_lab as nl
from nukes_lab._analysis.curve import telling_role
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.studying import study_board
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.running import RunOptions

METHODS, BOARDS, SEED = ("draft", "random", "half-turn"), 10, 1
# Each board gets one round of study, of this part of deep effort's. Each level plays so many games.
SCALE, GAMES = 1 / 3, 600


def way(row):
    return (row["share"] > 0.5 + MARGIN) - (row["share"] < 0.5 - MARGIN)


def compared(setup, run):
    """The studied players' least even share, and the same share at the top of each effort."""
    # No challenger gains this margin, so no second round follows.
    studied = study_board(setup, SEED, 0.499, run, SCALE)
    players = {effort: setup.levels(EFFORTS[effort])[-1] for effort in ("quick", "normal")}
    found = {
        name: nl.advantage(nl.simulate(setup, player, GAMES, SEED, first="rotate", progress=False))
        for name, player in (players | {"studied": studied.player}).items()
    }
    role = telling_role(found["studied"])
    rows = {name: role.row(one) for name, one in found.items()}
    return role.label(found["studied"]), rows, studied


def agreement(numbers=range(BOARDS)):
    print("| Board | Who | Quick | Normal | Studied | A challenger still gains |")
    print("|---" * 6 + "|")
    agreed = {"quick": 0, "normal": 0}
    for n in numbers:
        method, seed = METHODS[n % len(METHODS)], 9_100 + n
        with RunOptions(None, False, None) as run:
            who, rows, studied = compared(nl.load_setup(nl.generate(method, seed=seed)), run)
        for effort in agreed:
            agreed[effort] += way(rows[effort]) == way(rows["studied"])
        cells = [f"{method} {seed}", who, *(percent(rows[name]) for name in (*agreed, "studied"))]
        gain = "{:.0f} ({:.0f} to {:.0f})".format(
            *(100 * studied.gain[key] for key in ("share", "low", "high"))
        )
        print(f"| {' | '.join(cells)} | {gain} |", flush=True)
    print(*(f"\n{name} agrees on {count} of {len(numbers)}." for name, count in agreed.items()))
