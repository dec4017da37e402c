"""Positions and set-ups of Risk Legacy for tests."""

import itertools
import random

import nukes_lab as nl
from nukes_lab._games.risk_legacy.board import components as box
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.engine.rules import DECLARED
from nukes_lab._games.risk_legacy.setup import RiskSetup

PLAYERS = ("Ed", "Ann", "Di", "Cy", "Bo")


def ring(size=9, seats=3, **rules):
    """A ring of territories T0, T1 and so on, in continents of three."""
    land = [f"T{n}" for n in range(size)]
    continents = {f"C{n}": {"bonus": 1, "territories": land[n : n + 3]} for n in range(0, size, 3)}
    borders = list(itertools.pairwise([*land, land[0]]))
    board = Board.from_dict({"continents": continents, "borders": borders})
    return RiskSetup(board, seats, name="ring").with_rules(rules)


def sprint():
    """Whoever first holds three territories wins, so that even random games are short."""
    setup = ring(9, stars_to_win=3, start_troops=2)
    missions = {"Spread": {"measure": "territories", "at_least": 3}}
    return setup.with_board(setup.board.replace(missions=missions, supply={"first_coins": 1}))


def position(troops, hqs=(), powers=(), board=(), seats=({}, {}, {}), **keys):
    """Seat 0's turn on the ring. The factions are F0, F1 and F2, and `powers` goes by seat."""
    factions = {f"F{n}": {"powers": dict(powers).get(n, [])} for n in range(3)}
    return {
        "game": "risk-legacy",
        "phase": "turn",
        "board": ring().board.to_dict() | {"factions": factions} | dict(board),
        "seats": [
            {"player": PLAYERS[n], "faction": f"F{n}"} | seat for n, seat in enumerate(seats)
        ],
        "troops": troops,
        "hqs": dict(hqs),
        **keys,
    }


def after(game, *actions):
    game = nl.Game.from_dict(game) if isinstance(game, dict) else game
    for action in actions:
        game = game.play(action)
    return game


def random_setup(seed):
    """A small worn board, with any packs, powers, cards and options."""
    rng = random.Random(seed)
    land, players = [f"T{n}" for n in range(rng.randint(4, 13))], PLAYERS[: rng.randint(3, 5)]

    def some(names, share):
        return [name for name in names if rng.random() < share]

    def goal():
        return {"measure": rng.choice(box.MEASURES), "at_least": rng.randint(1, 4)}

    def event():
        card = {
            "most": rng.choice(box.MEASURES),
            "faction": rng.choice([*factions, "Nobody"]),
            "stars": 1,
            "missiles": 2,
            **{key: rng.choice(box.POWERS) for key in ("power", "ban")},
            "pack": rng.choice(box.PACKS),
        }
        troops = {"troops": rng.randint(-3, 2), "where": rng.choice(box.EVENT_PLACES)}
        return {key: card[key] for key in some(card, 0.25)} | troops

    homes = {t: f"C{rng.randrange(3)}" for t in land}
    continents = {
        name: {"bonus": rng.randint(0, 3), "territories": [t for t in land if homes[t] == name]}
        for name in sorted(set(homes.values()))
    }
    pairs = some(itertools.combinations(land, 2), 3 / len(land))
    cities = {t: [rng.choice(list(box.POPULATION)), rng.choice(PLAYERS)] for t in some(land, 0.25)}
    factions = {
        f"F{n}": {
            "powers": some(box.POWERS, rng.choice([0, 0.1, 0.4])),
            "choice": some(["ambush", "triple"], 0.3),
            "starts": dict.fromkeys(some(continents, 0.3), 1),
            "mission": goal() if rng.random() < 0.2 else None,
        }
        for n in range(5)
    }
    board = {
        "continents": continents,
        "borders": pairs[2:],
        "one_way": [pair[:: rng.choice([1, -1])] for pair in pairs[:2]],
        "sea": some(pairs, 0.3),
        "scars": {t: rng.choice(box.SCARS) for t in some(land, 0.25)},
        "cities": cities,
        "forts": {t: rng.randint(1, 3) for t in some(cities, 0.5)},
        "coins": {t: rng.randint(0, 6) for t in some(land, 0.6)},
        "named": {name: rng.choice(PLAYERS) for name in some(continents, 0.3)},
        "changed": {name: rng.choice([-1, 1]) for name in some(continents, 0.3)},
        "factions": factions,
        "supply": {key: rng.randint(0, 2) for key in some(box.FULL_SUPPLY, 0.4)},
        "wins": {player: rng.randint(2, 3) for player in some(PLAYERS, 0.7)},
        "games": rng.choice([0, 3, 14, 14, 15]),
        "packs": some(box.PACKS, 0.6),
        "missions": {
            f"M{n}": goal() | {"pack": rng.choice([None, *box.PACKS])} for n in some("12", 0.5)
        },
        "events": {f"E{n}": event() for n in some("1234", 0.6)},
    }
    rules = {
        name: rng.choice(option.choices) for name, option in DECLARED.items() if option.choices
    }
    rules |= {"stars_to_win": rng.randint(3, 5), "coin_cards": rng.randint(5, 7)}
    table = {"players": players, "campaign": rng.random() < 0.6}
    return RiskSetup(Board.from_dict(board)).with_rules(rules, table)


def tidied(value, key=None):
    """Make positions that mean the same equal: lists of names are in no order."""
    if key == "board":
        return Board.from_dict(value)
    if isinstance(value, dict):
        return {name: tidied(part, name) for name, part in value.items()}
    if key in ("cards", "banned", "discard", "missions_done", "events_done"):
        return sorted(value)
    return list(map(tidied, value)) if isinstance(value, list) else value
