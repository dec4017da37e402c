"""What the variants and the later rulebook do to a two-seat game: ./lab benchmark findings"""

import itertools

import pandas as pd
from scipy import stats
from strength import fresh_boards
from variants import POWERS

import nukes_lab as nl

PLAYER, BOARDS, GAMES, GAMES_A_DEAL = "varied-master-400", 18, 48, 12
RULES = {
    "As in the box": {},
    "Siege": {"variant": "siege"},
    "Fallout": {"variant": "fallout"},
    "Rulebook 0.9.8": {"rulebook": "0.9.8"},
}


def played(rules, games):
    tables = [
        nl.simulate(board, PLAYER, games, n, rules=rules, first="rotate", progress=False).games
        for n, board in enumerate(fresh_boards(2, BOARDS))
    ]
    return pd.concat(tables, keys=range(BOARDS), names=["board", None])


def over_boards(values, scale=100, unit="%"):
    """Boards differ more than luck does, so the interval is Student's on their means."""
    means = values.astype(float).groupby("board").mean().dropna() * scale
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    return f"{means.mean():.1f}{unit} ({low:.1f} to {high:.1f})"


def findings():
    print("| Rules | Games | The starter wins | Won by the clock | Unfinished | Nukes | Turns |")
    print("|---" * 7 + "|")
    for name, rules in RULES.items():
        games = played(rules, GAMES)
        won = games[games["winner"].notna()]
        cells = [
            over_boards(won["winner"] == won["first"]),
            over_boards(games["ending"] == "attrition"),
            over_boards(games["ending"] == "unfinished"),
            over_boards(games["nukes"], 1, ""),
            over_boards(games["turns"], 1, ""),
        ]
        print(f"| {name} | {len(games)} | {' | '.join(cells)} |", flush=True)

    deals = {
        deal: played({"powers": deal}, GAMES_A_DEAL) for deal in itertools.permutations(POWERS, 2)
    }

    def wins(power, rivals):
        held = [(deal, games) for deal, games in deals.items() if {*deal} - {*rivals} == {power}]
        return pd.concat(games["winner"].dropna() == deal.index(power) for deal, games in held)

    print(f"\n| Power | Games | Wins | {' | '.join(f'Against `{one}`' for one in POWERS)} |")
    print("|---" * (3 + len(POWERS)) + "|")
    for power in POWERS:
        overall = wins(power, {*POWERS} - {power})
        cells = [over_boards(wins(power, [one])) if one != power else "" for one in POWERS]
        print(f"| `{power}` | {len(overall)} | {over_boards(overall)} | {' | '.join(cells)} |")
