import random

import pytest
from helpers import plain, random_variant

import nukes_lab as nl
from nukes_lab._games.nukes.analyses.exposure import tiles_in_play
from nukes_lab._games.nukes.analyses.tables import by_region, regions_of
from nukes_lab._games.nukes.board.hexes import coordinates, disc, distance

FAR = ["0,-6", "2,-6", "4,-6", "6,-6", "-6,6", "-4,6"]
START = (1, 0)
SMALL = plain(2, "forest", homes=((2, 0), (-2, 0)))


def searched(game, last):
    """Play seat 0's turns in every way, for the first on which a token can stay in each region."""
    found, base = {START: 0}, game.to_dict()
    starts, seen = [game], set()
    for turn in range(1, last + 1):
        waiting, starts = starts, []
        for one in [g.play(f"return {FAR[0]}") for g in waiting]:
            for place in FAR[1 : min(turn + 1, game.rules.max_returns)]:
                one = one.play(f"return {place}")
            stack = [one]
            while stack:
                now = stack.pop()
                own = {r: n for r, (seat, n) in now.units.items() if seat == 0}
                key = repr((turn, own, now.to_dict()["turn"], now.isotopes))
                if key in seen or len(set(own) - {START}) > 2:
                    continue
                seen.add(key)
                for move in (a for a in now.legal_actions() if a.kind == "move"):
                    stack.append(after := now.play(move))
                    if move.target in after.play("end").units:
                        found.setdefault(move.target, turn)
                if own.keys() <= now.play("end").units.keys():
                    for grown in own if sum(own.values()) < 5 else [None]:
                        units = {coordinates(r): [0, n + (r == grown)] for r, n in own.items()}
                        units |= {place: base["units"][place] for place in FAR[:2]}
                        units |= {place: [1, 1] for place in FAR[2:]}
                        if (key := repr((turn, units))) not in seen:
                            seen.add(key)
                            starts.append(base | {"units": units})
        starts = [] if turn == last else [nl.Game.from_dict(position) for position in starts]
    return found


def small_game(seed):
    rng, rules = random.Random(seed), random_variant(seed)["rules"]
    rules |= {name: rules[name][:2] for name in ("powers", "forbid")}
    rules |= {"pie": False, "variant": rules["variant"].replace("siege", "standard")}
    biomes = ["field", "field", "forest", "mountain", "water", "desert", "city"]
    biomes += ["biohazard"] * (rules["variant"] != "fallout")
    tiles = {r: rng.choice(biomes) for r in disc(2) if rng.random() < 0.4}
    return nl.Game.from_dict(
        {
            "tiles": {coordinates(r): b for r, b in (tiles | {START: "city"}).items()}
            | dict.fromkeys(FAR, "field"),
            "homes": ["1,0", None],
            "units": {"1,0": [0, 5], FAR[0]: [1, 1]},
            "isotopes": [1, 1],
            "hostages": [[0, 20], [20, 0]],
            "to_move": 0,
            "rules": rules,
        }
    )


def two_turns_agree(seed):
    position = small_game(seed).to_dict()
    position["units"] |= {place: [1, 1] for place in FAR[:2]}
    game = nl.Game.from_dict(position)
    table = nl.reachability(game, start=START).table.query("unit == 'any' and turns <= 2")
    near = {r: turn for r, turn in by_region(table, "turns").items() if distance(r) <= 2}
    assert near == {r: turn for r, turn in searched(game, 2).items() if distance(r) <= 2}


@pytest.mark.parametrize("seed", range(6))
def test_two_turns_match_a_search_of_the_legal_actions(seed):
    two_turns_agree(seed)


def falls(rules, **options):
    table = nl.exposure(nl.load_layout("half-turn"), rules=rules, **options).table.query(
        "seat == 1"
    )
    return table.set_index("way")


def test_a_siege_is_paid_for_by_its_reserve():
    ways = falls({"variant": "siege"})
    assert ways["turn"].notna().tolist() == [True, True, True, False]
    assert "convert" in ways["route"]["nuke"]
    for short in ({"reserve": 1}, {"home_tokens": 9}, {"max_turns": 2}):
        assert falls({"variant": "siege"} | short)["turn"].isna().all()
    assert "hostages won in fights" in repr(nl.reachability(SMALL, rules={"variant": "siege"}))


@pytest.mark.parametrize("tokens", [1, 4])
def test_the_first_turn_of_a_siege_is_one_deployment_and_one_move(tokens):
    rules = {"variant": "siege", "home_tokens": tokens}
    deployed = nl.Game.new(SMALL, rules).play("deploy 2,0")
    table = nl.reachability(SMALL, rules=rules).table.query("seat == 0 and unit == 'any'")
    targets = {action.target for action in deployed.legal_actions() if action.kind == "move"}
    assert set(regions_of(table.query("turns == 1"))) == targets


def test_a_meltdown_follows_the_stack():
    assert falls({"meltdown_stack": 6})["turn"]["meltdown"] == 3
    with pytest.raises(ValueError, match="garrison"):
        falls({"meltdown_stack": 6}, garrison=7)


def test_threats_come_from_every_rival_and_never_from_biohazard(three_seats):
    exposed = nl.exposure(plain(), rules={"start_biohazard": ["2,0"]})
    assert tiles_in_play(exposed)[2, 0] == "biohazard"
    assert not by_region(exposed.regions.query("seat == 0"), "infantry")[2, 0]
    regions = nl.exposure(three_seats, rules={"forbid": ["nothing", "airborne", "nothing"]}).regions
    assert regions.query("seat == 0")["airborne"].any()
