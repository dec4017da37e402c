"""Compile the engines side by side, by playing a game with each kind of player."""

from concurrent.futures import ProcessPoolExecutor

import nukes_lab as nl

PLAYERS = {
    "classic-two-seats": ["greedy", "learned", "search", "expert", "master-50"],
    "half-turn": ["greedy", "learned", "search", "expert", "master-50"],
    "steampunk-mirror": ["greedy", "search"],
    "risk-world": ["greedy"],
}


def play(name: str) -> None:
    for player in PLAYERS[name]:
        nl.simulate(nl.load_setup(name), player, 1, workers=1, progress=False)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(play, PLAYERS))
