import itertools

import pytest
from helpers import plain, random_play, random_position

import nukes_lab as nl
from nukes_lab._core.marks import Shape
from nukes_lab._games.nukes.analyses.tables import by_region, regions_of
from nukes_lab._games.nukes.board.hexes import distance
from nukes_lab._games.nukes.drawing import editing
from nukes_lab._games.nukes.drawing.keys import exposure_overlay, race_overlay, reach_overlay

FAR = ("0,-6", "2,-6", "4,-6")


def turns(reach, seat, unit):
    return by_region(reach.table.query("seat == @seat and unit == @unit"), "turns")


def walked(position, route):
    """Play a route for seat 0 by the real rules, with far-off rivals to take its returns."""
    position = position | {"tiles": position["tiles"] | dict.fromkeys(FAR, "field")}
    for number, turn in enumerate(route.split(" | ")):
        position["units"] = position["units"] | {place: [1, 1] for place in FAR}
        actions = [nl.Action(action) for action in turn.split("; ") if action != "wait"]
        if actions and actions[0].kind == "return":
            place = actions.pop(0).split()[1]
            position["units"][place] = [0, position["units"][place][1] + 1]
        assert len(actions) <= number + 1
        record = nl.GameRecord(nl.Game.from_dict(position), [f"return {p}" for p in FAR] + actions)
        game = record.final if record.result else record.final.play("end")
        position = game.to_dict() | {"to_move": 0, "hostages": [[0, 20], [20, 0]]}
    return game


@pytest.mark.parametrize("rules", [{}, {"split_platoons": False, "mountain_destroys": "both"}])
@pytest.mark.parametrize("name", ["published-standard", "drafted-two-seats"])
def test_every_route_can_be_played(name, rules):
    layout = nl.load_layout(name)
    opening = nl.Game.new(layout, rules).to_dict()
    table = nl.reachability(layout, rules=rules).table.query("seat == 0 and turns > 0")
    assert set(table["unit"]) == {"infantry", "artillery", "airborne", "nuke", "any"}
    for region, row in zip(regions_of(table), table.itertuples(), strict=True):
        game = walked(opening, row.route)
        assert row.route.count("|") + 1 == row.turns
        assert (
            game.tiles[region] == "biohazard" if row.unit == "nuke" else game.units[region][0] == 0
        )
    opening["units"]["-3,0"] = [1, 1]
    routes = nl.exposure(layout, rules=rules).table.query("seat == 1").set_index("way")["route"]
    assert walked(opening, routes["attack"]).units[-3, 0][0] == 0
    for way in ("occupation", "nuke"):
        assert walked(opening, routes[way]).result == nl.Result(0, way)


def test_known_distances_on_plain_boards():
    reach = nl.reachability(plain(3, "forest"))
    flights = turns(reach, 0, "airborne")
    assert all(
        flights[r] == (distance(r, (3, 0)) + 1) // 2 for r in flights if distance(r, (3, 0)) != 1
    )
    assert set(turns(reach, 0, "infantry").values()) == {0, 1, 2}
    assert turns(reach, 0, "nuke")[1, 0] == 2
    assert reach.regions["first"].value_counts().tolist() == [9, 9]
    mountains = nl.reachability(plain(3, "mountain"))
    assert turns(mountains, 0, "airborne") == {(3, 0): 0}
    assert turns(nl.reachability(plain(3, "water")), 0, "infantry") == {(3, 0): 0}


def test_dead_regions_cuts_and_chokepoints():
    wall = {f"0,{r}": "water" for r in (-3, -2, -1, 1, 2, 3)}
    reach = nl.reachability(plain(tiles=wall | {"0,6": "field"}))
    assert (reach.dead, reach.cuts, reach.chokepoints) == ([(0, 6)], [(0, 0)], [(0, 0)])
    assert by_region(reach.regions, "through")[0, 0] == pytest.approx(1)
    two_gaps = nl.reachability(plain(tiles=wall | {"0,2": "field"}))
    assert (two_gaps.cuts, two_gaps.chokepoints) == ([], [(0, 0), (0, 2)])
    assert nl.reachability(plain()).chokepoints == []


@pytest.mark.parametrize("seed", range(6))
def test_from_any_position_every_harmless_legal_move_is_one_turn(seed):
    played = random_play(nl.Game.from_dict(random_position(seed)), seed)
    for game in itertools.islice((g for g, a in played if a.kind == "move"), 3):
        moves = [action for action in game.legal_actions() if action.kind == "move"]
        reach = turns(nl.reachability(game, start=moves[0].origin), game.to_move, "any")
        for move in moves:
            if move.origin == moves[0].origin and game.tiles[move.target] in ("field", "forest"):
                assert reach[move.target] <= 1


def test_reach_from_a_chosen_region(legal):
    reach = nl.reachability(plain(), start="R0")
    assert (reach.starts, turns(reach, 0, "airborne")[2, 0]) == (((0, 0),), 1)
    with pytest.raises(ValueError, match="not on the board"):
        nl.reachability(legal, start="5,0")


def test_exposure_of_a_plain_board():
    def earliest(layout, **options):
        return nl.exposure(layout, **options).table.query("seat == 0").groupby("way")["turn"].min()

    assert earliest(plain())[["attack", "meltdown"]].tolist() == [2, 6]
    assert earliest(plain(), garrison=9).isna().tolist() == [True, False, True, True]
    assert earliest(plain(), rules={"hostages": 5}).isna()["meltdown"]
    assert earliest(nl.load_layout("third-turn"))["meltdown"] == 3
    regions = nl.exposure(plain(3, "desert")).regions.query("seat == 0")
    assert {distance(r, (3, 0)) for r in regions_of(regions[regions["airborne"]])} == {2}
    assert not regions["infantry"].any()
    assert sorted(regions_of(regions[regions["nuke"]])) == [(1, 0), (1, 2), (3, -2)]


def test_what_was_seen_in_play_matches_a_count_by_hand(three_seats):
    results = nl.simulate(three_seats, "rush", 12, seed=2, first="rotate")
    visits, threats, earliest = 0, 0, []
    home, beside = three_seats.homes[1], (-1, 1)
    for number in range(12):
        record, taken, turns_seen = results.replay(number), [0, 0, 0], []
        steps = list(zip(record.positions, record, strict=False))
        visits += any(g.to_move == 0 and a.kind == "move" and a.target == beside for g, a in steps)
        for game in (g for g, _ in steps if not g.mid_turn):
            taken[game.to_move] += 1
            if game.to_move == 1 or all(seat != 1 for seat, _ in game.units.values()):
                continue
            owner, tokens = game.units.get(home, (1, 0))
            melts = tokens == 9 and f"return {home[0]},{home[1]}" in game.legal_actions()
            replies = (a for r in game.legal_actions() for a in game.play(r).legal_actions())
            if (
                melts
                or owner == game.to_move
                or any(a.origin and a.target == home for a in replies)
            ):
                turns_seen.append(taken[game.to_move])
        threats += bool(turns_seen)
        earliest += turns_seen[:1]
    went = nl.reachability(results).in_play.query("seat == 0 and unit == 'any'")
    assert 0 < visits == round(12 * by_region(went, "share")[beside])
    row = nl.exposure(results).in_play.set_index(["seat", "way"]).loc[1, "any"]
    assert 0 < threats == round(12 * row["share"])
    assert (row["earliest_turn"], row["games"], row["players"]) == (
        min(earliest),
        12,
        results.players,
    )


@pytest.mark.parametrize("name", ["half-turn", "published-standard"])
def test_reach_and_exposure_agree_on_a_home_with_the_same_garrison(name):
    layout, rules = nl.load_layout(name), {"home_tokens": [4, 1]}
    reach = nl.reachability(layout, rules=rules)
    falls = nl.exposure(layout, rules=rules).table.query("seat == 1").set_index("way")["turn"]
    for unit, way in (("nuke", "nuke"), ("any", "attack")):
        assert turns(reach, 0, unit)[layout.homes[1]] == falls[way]


def test_reach_and_exposure_each_say_why_they_differ(legal):
    reach, exposed = nl.reachability(legal), nl.exposure(legal)
    assert legal.homes[1] not in turns(reach, 0, "nuke")
    assert "nuked on turn 6" in exposed.findings[1]
    assert "keeps its 4 tokens" in reach.findings[-1]
    assert "just one token" in reach.findings[-1]
    assert "a garrison of 1 token" in exposed.findings[-1]
    assert "Exposure" not in repr(nl.reachability(legal, rules={"home_tokens": 1}))


def test_an_overlay_marks_the_chokepoints_and_cuts_that_it_lists(published):
    reach = nl.reachability(published)
    shown = race_overlay(reach)
    assert "Chokepoints between homes: R2D10 (-2,0)." in shown.findings
    others = [region for region in reach.tiles if region != (-2, 0)]
    for marked in (editing.offers, editing.dashes):
        assert all(mark in shown.marks for mark in marked([(-2, 0)]))
        assert not any(mark in shown.marks for mark in marked(others))


@pytest.mark.parametrize("name", ["published-standard", "third-turn"])
def test_the_key_of_an_overlay_has_every_colour_that_it_draws(name):
    def colours(marks):
        return {(mark.fill, mark.line) for mark in marks if isinstance(mark, Shape)}

    layout = nl.load_layout(name)
    from_home = nl.reachability(layout, start=layout.homes[0])
    for shown in (
        race_overlay(nl.reachability(layout)),
        reach_overlay(from_home, "nuke"),
        reach_overlay(from_home, "infantry"),
        exposure_overlay(nl.exposure(layout), 1),
    ):
        assert colours(shown.marks) <= colours(mark for sample, _ in shown.key for mark in sample)
        assert any(not sample and "blank" in words for sample, words in shown.key)
        assert shown.assumptions
