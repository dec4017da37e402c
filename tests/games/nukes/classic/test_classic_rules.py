"""A test for each rule and ruling. Seat 0 lives at 4,0, seat 1 at -4,0 and seat 2 at 0,-4."""

import pytest
from helpers import plain

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import coordinates

HOMES = ((4, 0), (-4, 0), (0, -4), (0, 4))


def position(units, tiles=None, seats=2, held=0, nukes=0, **rules):
    """Seat 0 to move, with a token on each home. Without `held`, its return is past."""
    board = plain(4, homes=HOMES[:seats])
    guards = {coordinates(home): [seat, 1] for seat, home in enumerate(board.homes)}
    places = {coordinates(region): biome for region, biome in board.tiles.items()}
    start = {
        "edition": "classic",
        "tiles": places | (tiles or {}),
        "homes": list(guards),
        "units": {place: unit for place, unit in (guards | units).items() if unit},
        "isotopes": [nukes] + [0] * (seats - 1),
        "hostages": [
            [0 if a == b else 5 if a else held for b in range(seats)] for a in range(seats)
        ],
        "to_move": 0,
        "rules": rules,
    }
    return nl.Game.from_dict(start if held else start | {"turn": {"mover": 0, "stage": "move"}})


def played(game, *actions):
    for action in actions:
        game = game.play(action)
    return game


def reach(game, start):
    return {a.split()[-1] for a in game.legal_actions() if a.startswith(f"{start} ")}


def at(game, place):
    return game.to_dict()["units"].get(place)


def corridor(*tiles):
    """Water all around a line of these tiles, which runs east from -3,1."""
    water = {coordinates(region): "water" for region in plain(4).tiles if region not in HOMES}
    return water | {f"{q},1": tile for q, tile in enumerate(tiles, start=-3)}


@pytest.mark.parametrize(("seats", "each"), list(enumerate([40, 20, 13, 10, 8, 6, 5], start=2)))
def test_fifty_tokens_are_set_up_as_in_the_rulebooks_table(seats, each):
    game = nl.Game.new(nl.generate("random", seats=seats, rings=6, seed=1, edition="classic"))
    assert sorted(game.units.values()) == [(seat, 9) for seat in range(seats)]
    assert game.isotopes == (1,) * seats
    assert {n for a, row in enumerate(game.hostages) for b, n in enumerate(row) if a != b} == {each}


@pytest.mark.parametrize(
    ("seats", "rings", "rules", "home", "held"),
    [
        (2, 2, {}, 3, (0, 16)),
        (2, 3, {}, 5, (0, 24)),
        (2, 4, {}, 7, (0, 32)),
        (3, 3, {}, 8, (0, 18, 18)),
        (3, 2, {}, 9, (0, 20, 20)),
        (3, 4, {"tokens": 60}, 9, (0, 25, 25)),
        (2, 3, {"tokens": "20,40"}, 3, (0, 32)),
        (3, 3, {"hostages": (5, 6, 7), "home_tokens": 2}, 2, (0, 3, 2)),
    ],
)
def test_the_tokens_follow_the_size_of_the_board(seats, rings, rules, home, held):
    game = nl.Game.new(nl.generate(seats=seats, rings=rings, seed=1, edition="classic"), rules)
    assert (game.units[game.homes[0]], game.hostages[0]) == ((0, home), held)


def test_one_hostage_goes_back_to_its_owners_tokens_and_never_to_a_home():
    game = position({"0,0": [1, 1], "1,1": [0, 1]}, held=2)
    assert game.legal_actions() == ["return 0,0"]
    game = game.play("return 0,0")
    assert (at(game, "0,0"), game.hostages[0]) == ([1, 2], (0, 1))
    assert {action.kind for action in game.legal_actions()} == {"move"}


@pytest.mark.parametrize("units", [{}, {"0,0": [1, 1], "-4,0": [1, 9]}, {"0,0": [1, 9]}])
def test_the_return_is_skipped_for_a_seat_at_home_or_with_a_base_of_nine(units):
    assert {action.kind for action in position(units, held=2).legal_actions()} == {"move"}


def test_a_move_is_compulsory_and_ends_the_turn():
    game = position({})
    with pytest.raises(ValueError, match="compulsory"):
        game.play("pass")
    assert game.play("move 1 4,0 3,0").to_move == 1


def test_a_seat_with_no_move_passes():
    game = position({}, corridor())
    assert game.legal_actions() == ["pass"]
    assert game.play("pass").to_move == 1


def test_terrain_acts_at_once_after_a_return():
    game = position({"0,0": [1, 2]}, {"0,0": "mountain"}, held=1).play("return 0,0")
    assert at(game, "0,0") is None


@pytest.mark.parametrize(("biome", "tokens"), [("water", 3), ("desert", 2), ("mountain", 4)])
def test_terrain_destroys_what_is_left_behind(biome, tokens):
    assert at(position({"0,0": [0, tokens]}, {"0,0": biome}).play("move 1 0,0 1,0"), "0,0") is None


def test_a_move_may_not_end_as_a_doomed_group_or_above_nine():
    tiles = {"1,0": "water", "0,1": "desert", "-1,0": "mountain", "0,-1": "water"}
    game = position({"0,0": [0, 1], "-1,0": [0, 2], "0,-1": [0, 3], "1,-1": [0, 9]}, tiles)
    assert reach(game, "move 1 0,0") & {*tiles, "1,-1"} == {"0,-1"}


def test_nothing_enters_or_crosses_biohazard():
    game = position({"0,0": [0, 3], "2,0": [1, 1]}, {"1,0": "biohazard"})
    assert not {"1,0", "2,0"} & (reach(game, "move 3 0,0") | reach(game, "move 2 0,0"))
    assert "1,0" not in reach(game, "move 1 0,0")


def test_infantry_spreads_through_its_own_biome_and_takes_one_more_step():
    game = position({"-3,1": [0, 1]}, corridor("forest", "forest", "field", "field"))
    assert reach(game, "move 1 -3,1") == {"-2,1", "-1,1"}


@pytest.mark.parametrize(
    ("tile", "unit", "passes"),
    [
        ("city", None, True),
        ("field", [0, 3], True),
        ("water", [0, 4], True),
        ("forest", [0, 2], False),
        ("city", [0, 1], False),
        ("city", [1, 3], False),
    ],
)
def test_empty_cities_and_own_airborne_and_bases_bridge_biomes(tile, unit, passes):
    game = position({"-3,1": [0, 1], "-2,1": unit}, corridor("forest", tile, "mountain", "field"))
    assert ("0,1" in reach(game, "move 1 -3,1")) == passes


@pytest.mark.parametrize(
    ("tile", "tokens", "afresh"), [("city", 1, True), ("field", 3, True), ("desert", 2, False)]
)
def test_an_origin_that_is_a_city_or_holds_three_is_a_bridge(tile, tokens, afresh):
    game = position({"-3,1": [0, tokens]}, corridor(tile, "forest", "forest"))
    assert ("-1,1" in reach(game, "move 1 -3,1")) == afresh


def test_artillery_crosses_at_least_one_region_of_anyones_in_a_straight_run():
    game = position({"-2,1": [0, 2], "-1,1": [1, 1], "0,1": [0, 1]})
    assert reach(game, "move 2 -2,1") == {"0,1", "1,1"}


@pytest.mark.parametrize(("tile", "unit"), [("city", None), ("field", [1, 3]), ("field", [0, 4])])
def test_artillery_turns_at_any_airborne_base_or_city_but_not_back(tile, unit):
    game = position({"-1,0": [0, 2], "0,0": unit}, {"0,0": tile})
    assert reach(game, "move 2 -1,0") == {"1,0", "0,1", "-1,1", "0,-1", "1,-1"}


@pytest.mark.parametrize("forest", ["-1,0", "1,0"])
def test_artillery_cannot_capture_from_forest_or_in_it(forest):
    units = {"-1,0": [0, 2], "0,0": [0, 1], "1,0": [1, 1]}
    assert "1,0" in reach(position(units), "move 2 -1,0")
    with pytest.raises(ValueError, match="forest"):
        position(units, {forest: "forest"}).play("move 2 -1,0 1,0")


def test_artillery_blind_sides_from_forest():
    game = position({"-1,0": [0, 3], "0,0": [1, 1]}, {"-1,0": "forest", "1,0": "forest"})
    assert at(played(game, "move 2 -1,0 1,0", "pass"), "0,0") is None


@pytest.mark.parametrize(
    ("tile", "unit", "passes"),
    [
        ("water", None, True),
        ("mountain", None, False),
        ("field", [1, 1], True),
        ("field", [1, 2], False),
        ("field", [1, 3], True),
        ("field", [1, 4], False),
        ("field", [0, 2], True),
        ("river nw-se", None, True),
    ],
)
def test_what_airborne_flies_over(tile, unit, passes):
    assert (
        "2,0" in reach(position({"0,0": [0, 3], "1,0": unit}, {"1,0": tile}), "move 3 0,0")
    ) == passes


def test_airborne_leaves_a_mountain_but_never_enters_one():
    game = position({"0,0": [0, 7], "2,0": [0, 4]}, {"0,0": "mountain", "2,0": "mountain"})
    assert len(reach(game, "move 3 0,0")) == 11


def test_airborne_slingshots_and_never_ends_on_its_origin():
    ends = reach(position({"-2,0": [0, 3], "0,0": [0, 3], "2,0": [0, 9]}), "move 3 -2,0")
    assert {"0,0", "1,1", "3,1"} <= ends
    assert not {"-2,0", "2,0"} & ends


def test_a_general_explodes_and_captures_nothing():
    game = position({"-2,0": [0, 4], "-1,0": [0, 1], "1,0": [1, 9]}, nukes=1).play("nuke -2,0 0,0")
    assert (game.tiles[0, 0], game.isotopes[0], game.hostages[0]) == ("biohazard", 0, (0, 0))
    assert [at(game, place) for place in ("-2,0", "-1,0", "1,0")] == [[0, 3], None, None]


@pytest.mark.parametrize(
    ("tile", "unit", "may"),
    [
        ("mountain", None, True),
        ("water", None, False),
        ("desert", None, False),
        ("water", [0, 9], True),
        ("field", [1, 1], False),
    ],
)
def test_where_a_general_may_end(tile, unit, may):
    game = position({"-2,0": [0, 4], "-1,0": [0, 1], "0,0": unit}, {"0,0": tile}, nukes=1)
    assert ("0,0" in reach(game, "nuke -2,0")) == may


@pytest.mark.parametrize(("tokens", "nukes"), [(3, 1), (4, 0)])
def test_a_general_needs_a_base_and_a_nuke(tokens, nukes):
    assert not reach(position({"-2,0": [0, tokens], "-1,0": [0, 1]}, nukes=nukes), "nuke")


def test_a_capture_needs_greater_strength_and_takes_all():
    game = position({"0,0": [0, 3], "2,0": [1, 2], "-2,0": [1, 3]})
    assert "-2,0" not in reach(game, "move 3 0,0")
    game = game.play("move 3 0,0 2,0")
    assert (at(game, "2,0"), game.hostages[0]) == ([0, 3], (0, 2))


def test_each_supporting_region_adds_one_and_is_destroyed_whole():
    game = position({"0,0": [0, 2], "1,0": [1, 2], "1,1": [0, 5], "2,-1": [0, 1]})
    game = game.play("move 1 0,0 1,0")
    assert sorted(game.legal_actions()) == ["support 0,0", "support 1,1", "support 2,-1"]
    game = played(game, "support 0,0", "support 1,1")
    assert [at(game, r) for r in ("0,0", "1,0", "1,1", "2,-1")] == [None, [0, 1], None, [0, 1]]
    assert game.hostages[0] == (0, 2)


def test_a_base_cannot_be_captured():
    helpers = {place: [0, 1] for place in ("2,1", "3,-1", "1,1")}
    with pytest.raises(ValueError, match="a base cannot"):
        position({"0,0": [0, 3], "2,0": [1, 4]} | helpers).play("move 3 0,0 2,0")


ASKING = {"0,0": [0, 1], "1,0": [1, 3], "1,1": [3, 1], "2,-1": [2, 2], "0,1": [0, 1]}
REQUEST = ("move 1 0,0 1,0", "support 1,1", "support 2,-1", "support 0,1")


def test_helpers_are_asked_clockwise_and_share_the_hostages():
    game = played(position(ASKING, seats=4), *REQUEST)
    assert (game.to_move, game.legal_actions()) == (2, ["accept", "refuse"])
    assert game.play("accept").to_move == 3
    assert [row[1] for row in played(game, "accept", "accept").hostages] == [1, 0, 6, 6]


def test_the_remainder_goes_to_the_mover():
    game = position({"-1,0": [0, 3], "1,0": [1, 3], "1,1": [2, 1]}, seats=3)
    game = played(game, "move 3 -1,0 1,0", "support 1,1", "accept")
    assert [row[1] for row in game.hostages] == [2, 0, 6]


def test_after_a_refusal_nothing_is_lost_and_that_seat_is_not_asked_again():
    start = position(ASKING, seats=4)
    game = played(start, *REQUEST, "accept", "refuse")
    assert (game.to_move, game.units) == (0, start.units)
    assert "1,0" not in reach(game, "move 1 0,0")


FLANKED = {"-1,0": [0, 2], "0,0": [1, 3], "2,0": [0, 1]}


def test_a_blind_side_destroys_and_a_sacrifice_takes_hostages_instead():
    game = position(FLANKED).play("move 1 2,0 1,0")
    assert game.legal_actions() == ["sacrifice -1,0", "pass"]
    for choice, flank, held in (("pass", [0, 2], 0), ("sacrifice -1,0", None, 3)):
        after = game.play(choice)
        assert (at(after, "0,0"), at(after, "-1,0"), after.hostages[0][1]) == (None, flank, held)


def test_another_seats_flank_blind_sides_unasked_and_is_sacrificed_only_by_consent():
    game = played(position(FLANKED | {"-1,0": [2, 9]}, seats=3), "move 1 2,0 1,0", "sacrifice -1,0")
    refused, accepted = game.play("refuse"), game.play("accept")
    assert (at(refused, "0,0"), at(refused, "-1,0"), refused.to_move) == (None, [2, 9], 1)
    assert (at(accepted, "-1,0"), [row[1] for row in accepted.hostages]) == (None, [2, 0, 6])


def test_a_base_is_not_blind_sided_nor_is_a_platoon_that_was_flanked_before():
    assert at(position(FLANKED | {"0,0": [1, 4]}).play("move 1 2,0 1,0"), "0,0") == [1, 4]
    assert at(position(FLANKED | {"1,0": [0, 1]}).play("move 1 2,0 3,0"), "0,0") == [1, 3]


def test_all_blind_sides_of_a_move_happen_together():
    game = position(FLANKED | {"1,1": [1, 1], "1,2": [0, 1]})
    game = played(game, "move 1 2,0 1,0", "sacrifice 1,2", "pass")
    assert (at(game, "0,0"), at(game, "1,1"), game.hostages[0][1]) == (None, None, 1)


@pytest.mark.parametrize(
    ("more", "may"), [({}, False), ({"0,0": [0, 3]}, True), ({"2,0": [0, 1]}, True)]
)
def test_a_platoon_may_not_end_between_foes_unless_it_makes_a_base_or_strikes_first(more, may):
    game = position({"-1,0": [1, 1], "1,0": [1, 1], "0,1": [0, 1]} | more)
    assert ("0,0" in reach(game, "move 1 0,1")) == may


def test_a_general_may_end_between_foes():
    game = position({"-1,0": [1, 1], "1,0": [1, 1], "0,1": [0, 1], "0,2": [0, 4]}, nukes=1)
    assert "0,0" in reach(game, "nuke 0,2")


CORNERED = {"-4,4": [1, 6], "-4,3": [0, 2], "-3,4": [0, 1], "-2,3": [0, 1]}


def test_smothering_takes_a_base_whole_for_the_rest_of_the_ring():
    game = position(CORNERED).play("move 1 -2,3 -3,3")
    assert game.legal_actions() == ["smother -4,4", "pass"]
    assert at(game.play("pass"), "-4,4") == [1, 6]
    game = game.play("smother -4,4")
    assert [at(game, r) for r in ("-4,4", "-4,3", "-3,4", "-3,3")] == [None, None, None, [0, 1]]
    assert game.hostages[0] == (0, 6)


@pytest.mark.parametrize(
    ("tile", "unit", "closed"),
    [
        ("biohazard", None, True),
        ("river e-se", None, True),
        ("water", None, False),
        ("field", [1, 4], False),
    ],
)
def test_only_holes_and_rivers_are_left_out_of_a_ring(tile, unit, closed):
    game = position(CORNERED | {"-4,3": unit}, {"-4,3": tile}).play("move 1 -2,3 -3,3")
    assert ("smother -4,4" in game.legal_actions()) == closed


def test_a_ring_of_several_seats_needs_consent():
    game = played(
        position(CORNERED | {"-4,3": [2, 2]}, seats=3), "move 1 -2,3 -3,3", "smother -4,4"
    )
    assert at(game.play("refuse"), "-4,4") == [1, 6]
    assert [row[1] for row in game.play("accept").hostages] == [3, 0, 8]


def test_a_city_of_five_yields_a_nuke_once_a_game():
    game = position({"0,0": [0, 4], "1,0": [0, 2]}, {"0,0": "city"}).play("move 1 1,0 0,0")
    assert game.legal_actions() == ["harvest", "pass"]
    assert at(game.play("pass"), "0,0") == [0, 5]
    game = game.play("harvest")
    assert (at(game, "0,0"), game.isotopes[0]) == ([0, 4], 1)
    again = nl.Game.from_dict(
        game.to_dict() | {"turn": {"mover": 0, "stage": "move"}, "to_move": 0}
    )
    assert again.play("move 1 1,0 0,0").to_move == 1


def test_neither_the_own_home_nor_a_return_yields():
    assert position({"4,0": [0, 4], "3,0": [0, 1]}).play("move 1 3,0 4,0").to_move == 1
    game = position({"0,0": [1, 4]}, {"0,0": "city"}, held=1).play("return 0,0")
    assert "harvest" not in game.legal_actions()


@pytest.mark.parametrize(
    ("exploration", "nukes", "wins"), [(True, 2, True), (True, 1, False), (False, 2, False)]
)
def test_exploration_takes_more_than_half_of_the_cities_but_the_centre(exploration, nukes, wins):
    cities = dict.fromkeys(["0,0", "0,2", "0,-2"], "city")
    game = position({"0,0": [0, 4], "1,0": [0, 1]}, cities, nukes=nukes, exploration=exploration)
    result = played(game, "move 1 1,0 0,0", "harvest").result
    assert result == (nl.Result(0, "exploration") if wins else None)


@pytest.mark.parametrize(
    ("seats", "rings", "needed"),
    [
        (2, 4, 5),
        (3, 4, 5),
        (4, 4, 5),
        (2, 5, 8),
        (3, 5, 8),
        (4, 5, 7),
        (5, 5, 8),
        (6, 5, 7),
        (4, 6, 9),
        (5, 6, 13),
        (6, 6, 10),
        (7, 6, 11),
        (8, 6, 9),
    ],
)
def test_exploration_gives_the_tables_figures(seats, rings, needed):
    board = nl.generate("random", seats=seats, rings=rings, seed=2, edition="classic")
    for nukes in (needed - 1, needed):
        game = nl.Game.new(board, {"exploration": True, "nukes": nukes})
        quiet = next(action for action in game.legal_actions() if action.tokens == 1)
        assert bool(game.play(quiet).result) == (nukes == needed)


def test_a_base_on_a_rivals_home_wins():
    game = position({"-4,0": [0, 3], "-3,0": [0, 1], "0,3": [1, 1]})
    assert game.play("move 1 -3,0 -4,0").result == nl.Result(0, "occupation")


@pytest.mark.parametrize(("ruling", "wins"), [("blast", True), ("direct", False)])
def test_a_home_is_nuked_anywhere_in_the_blast_or_only_by_a_direct_hit(ruling, wins):
    game = position({"-1,0": [0, 4], "-2,0": [0, 1], "0,3": [1, 1]}, nukes=1, home_nuked_by=ruling)
    assert game.play("nuke -1,0 -3,0").result == (nl.Result(0, "nuke") if wins else None)
    game = position({"1,0": [0, 4], "2,0": [0, 1]}, nukes=1, home_nuked_by=ruling)
    assert ("3,0" in reach(game, "nuke 1,0")) != wins


def test_a_seat_without_tokens_takes_its_hostages_and_its_home_out_of_the_game():
    game = position({"-4,0": None, "0,0": [0, 3], "2,0": [1, 1], "-3,0": [0, 5]}, seats=3)
    game = game.play("move 3 0,0 2,0")
    assert (game.to_move, game.hostages) == (2, ((0, 0, 0), (0, 0, 0), (5, 0, 0)))
    squatting = game.to_dict() | {"units": game.to_dict()["units"] | {"-4,0": [0, 4]}}
    assert "return -4,0" in nl.Game.from_dict(squatting).legal_actions()


def test_the_last_seat_wins_and_the_last_two_together_draw():
    game = position({"-4,0": None, "0,0": [0, 3], "2,0": [1, 1]})
    assert game.play("move 3 0,0 2,0").result == nl.Result(0, "annihilation")
    game = position({"4,0": None, "-4,0": None, "0,0": [0, 4], "1,0": [1, 3]}, nukes=1)
    assert game.play("nuke 0,0 0,1").result == nl.Result(None, "annihilation")


@pytest.mark.parametrize(
    ("units", "out"), [({"0,0": [1, 1]}, True), ({}, False), ({"0,0": [1, 9]}, False)]
)
def test_a_seat_without_hostages_is_out_only_if_a_rival_could_receive_one(units, out):
    game = nl.Game.from_dict(position(units).to_dict() | {"turn": None})
    assert game.result == (nl.Result(1, "attrition") if out else None)


def test_a_game_at_the_turn_limit_is_unfinished():
    game = position({}, corridor(), max_turns=3)
    assert played(game, "pass", "pass").result is None
    assert played(game, "pass", "pass", "pass").result == nl.Result(None, "unfinished")


@pytest.mark.parametrize("rings", [2, 3, 4, 5])
def test_the_rulebooks_answer_that_the_first_seat_wins_a_quiet_game(rings):
    game = nl.Game.new(plain(rings, homes=((rings, 0), (-rings, 0))), edition="classic")
    held, returns = game.hostages[0][1], [0, 0]

    def is_quiet(action):
        after = game.play(action)
        apart = all(region[0] * (1 - 2 * seat) > 0 for region, (seat, _) in after.units.items())
        left_home = action.kind == "return" or action.target not in game.homes
        return apart and left_home and after.units[action.target][1] < 9

    while game.result is None:
        actions = [action for action in game.legal_actions() if action.kind != "nuke"]
        actions.sort(key=lambda action: game.units.get(action.target, (0, 0))[1])
        returns[game.to_move] += actions[0].kind == "return"
        game = game.play(next(a for a in actions if game.play(a).result or is_quiet(a)))
    assert (game.result, returns) == (nl.Result(0, "attrition"), [held, held])


CANAL = corridor("forest", "river w-e", "river w-e", "field", "field", "field")


def test_infantry_passes_along_a_chain_of_rivers_as_through_a_city_and_never_ends_on_one():
    assert reach(position({"-3,1": [0, 1]}, CANAL), "move 1 -3,1") == {"0,1", "1,1", "2,1"}
    assert not reach(position({"-3,1": [0, 1]}, CANAL | {"-1,1": "river nw-e"}), "move 1 -3,1")


def test_artillery_turns_with_a_river_only_if_the_far_end_holds_tokens():
    bend = {"0,0": "river w-se"}
    assert not reach(position({"-1,0": [0, 2]}, bend | {"0,1": "city"}), "move 2 -1,0")
    assert reach(position({"-1,0": [0, 2], "0,1": [1, 1]}, bend), "move 2 -1,0") == {"0,2"}


def test_support_and_blind_sides_reach_along_a_river():
    bend = {"0,0": "river w-se"}
    game = position({"-1,0": [1, 1], "0,1": [0, 1], "-1,-1": [0, 1], "-3,0": [0, 1]}, bend)
    assert game.play("move 1 -1,-1 -1,0").legal_actions() == ["support 0,1"]
    assert game.play("move 1 -3,0 -2,0").legal_actions() == ["sacrifice 0,1", "pass"]


def test_a_blast_ignores_channels():
    units = {"-3,1": [0, 4], "-2,1": [0, 1], "2,1": [1, 1]}
    game = position(units, {"0,1": "river w-e", "1,1": "river w-e"}, nukes=1).play("nuke -3,1 -1,1")
    assert (at(game, "2,1"), game.tiles[0, 1]) == ([1, 1], "river e-w")


@pytest.mark.parametrize(
    ("tool", "action"),
    [("nukes", "nuke 0,0 2,0"), ("captures", "move 3 0,0 -2,0"), ("airborne", "move 3 0,0 0,2")],
)
def test_a_seat_can_be_denied_a_tool(tool, action):
    units = {"0,0": [0, 4], "1,0": [0, 1], "-2,0": [1, 1]}
    assert action in position(units, nukes=1, forbid=("nothing", tool)).legal_actions()
    with pytest.raises(ValueError, match="forbid"):
        position(units, nukes=1, forbid=(tool, "nothing")).play(action)


@pytest.mark.parametrize("player", ["greedy", "raider", "search", "learned", "expert"])
def test_players_consent_in_their_own_interest(player):
    def answer(ring, victim):
        units = CORNERED | {"-4,3": [2, ring], "-4,4": [1, victim], "0,-4": [2, 4], "0,-3": [2, 1]}
        game = position(units | {"-4,0": [1, 4], "4,0": [0, 4]}, seats=3, held=5)
        game = played(game, "return 0,-3", "move 1 -2,3 -3,3", "smother -4,4")
        return {nl.policy(player).choose(game, seed=seed) for seed in range(3)}

    assert (answer(1, 8), answer(8, 1)) == ({"accept"}, {"refuse"})
