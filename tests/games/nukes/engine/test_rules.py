"""A test for each rule and each ruling. Seat 0 moves; homes are at 3,0 and -3,0."""

import pytest
from helpers import plain
from playing import after, count, ends, refused

import nukes_lab as nl

FAR = ("0,-6", "2,-6", "4,-6")


def position(mine, theirs=None, tiles=None, *, biome="desert", returns=3, isotopes=1, **rules):
    """Seat 0 after its returns to far-off rivals. In the desert, infantry takes single steps."""
    start = nl.Game.new(plain(3, biome)).to_dict()
    start["tiles"] |= dict.fromkeys((*FAR, "0,6"), "field") | (tiles or {})
    start["units"] = {place: [1, 1] for place in FAR} | {"0,6": [0, 1]}
    start["units"] |= {place: [0, tokens] for place, tokens in mine.items()}
    start["units"] |= {place: [1, tokens] for place, tokens in (theirs or {}).items()}
    game = nl.Game.from_dict(start | {"rules": rules, "isotopes": [isotopes, 0]})
    return after(game, *(f"return {place}" for place in FAR[:returns]))


class TestSetUp:
    def test_two_seats(self, legal):
        game = nl.Game.new(legal)
        assert game.units == {(3, 0): (0, 4), (-3, 0): (1, 4)}
        assert (game.isotopes, game.hostages, game.to_move) == ((1, 1), ((0, 20), (20, 0)), 0)

    def test_three_seats_and_numbers_by_seat(self, three_seats):
        rules = nl.Rules(hostages=(21, 20, 2), home_tokens=[5, 4, 1], isotopes=0)
        game = nl.Game.new(three_seats, rules, first=2)
        assert game.hostages == ((0, 11, 10), (10, 0, 10), (1, 1, 0))
        assert ([game.units[home][1] for home in game.homes], game.to_move) == ([5, 4, 1], 2)

    def test_a_game_is_immutable(self, legal):
        game = nl.Game.new(legal)
        assert game.play("return R3D14") != game == nl.Game.new(legal)


class TestTurn:
    def test_it_opens_with_a_return_to_a_rivals_tokens(self):
        game = position({"0,0": 2}, returns=0)
        refused(game, "end", "opens with a return")
        refused(game, "return 0,0", "holds no rival's")
        game = game.play("return 0,-6")
        assert (count(game, 0, -6), game.hostages[0][1]) == (2, 19)
        refused(game, "return 0,-6", "had a return")

    def test_three_returns_at_most_and_none_after_a_move(self):
        refused(position({}, {"0,0": 2}), "return 0,0", "at most three")
        game = position({"0,0": 3}, returns=1).play("move 1 0,0 1,0")
        refused(game, "return 2,-6", "closes the returns")
        refused(game, "move 1 0,0 1,0", "each return allows one move")

    def test_three_tokens_move_and_each_only_once(self):
        game = after(position({"0,0": 9}), "move 1 0,0 1,0")
        refused(game, "move 3 0,0 2,0", "at most three tokens")
        refused(game, "move 1 1,0 2,0", "0 unmoved")

    def test_only_end_ends_it(self):
        game = after(position({"0,0": 3}), "move 3 0,0 2,0")
        assert (game.legal_actions(), game.to_move, game.play("end").to_move) == (["end"], 0, 1)

    def test_nine_is_the_limit_and_biohazard_is_barred(self):
        game = position({"0,0": 1, "1,0": 9, "0,1": 8}, tiles={"-1,0": "biohazard"})
        refused(game, "move 1 0,0 1,0", "9 is the limit")
        refused(game, "move 1 0,0 -1,0", "biohazard")
        assert count(game.play("move 1 0,0 0,1"), 0, 1) == 9

    @pytest.mark.parametrize(
        ("biome", "ruling", "fatal"),
        [
            ("water", "airborne", {1, 2}),
            ("desert", "airborne", {1}),
            ("forest", "both", set()),
            ("mountain", "airborne", {3}),
            ("mountain", "infantry", {1}),
            ("mountain", "both", {1, 3}),
        ],
    )
    def test_terrain_destroys_any_seats_tokens(self, biome, ruling, fatal):
        for tokens in range(1, 6):
            game = position({"0,0": tokens}, {"0,2": tokens}, biome=biome, mountain_destroys=ruling)
            left = 0 if tokens in fatal else tokens
            assert (count(game.play("end"), 0, 0), count(game.play("end"), 0, 2)) == (left, left)

    @pytest.mark.parametrize("spreads", [False, True])
    def test_a_meltdown(self, spreads):
        game = position({"1,0": 2}, {"0,0": 9}, returns=0, meltdown_spreads=spreads)
        game = game.play("return 0,0")
        assert (game.tiles[0, 0], game.tiles[1, 0], count(game, 0, 0)) == ("biohazard", "desert", 0)
        assert count(game, 1, 0) == (0 if spreads else 2)
        assert "end" in game.legal_actions()

    def test_platoons_that_may_not_split(self):
        game = position({"0,0": 3, "0,3": 4}, split_platoons=False)
        refused(game, "move 1 0,0 1,0", "whole or not at all")
        assert ends(game, "move 3 0,0")
        assert ends(game, "move 1 0,3")


class TestInfantry:
    @pytest.mark.parametrize("biome", ["field", "forest", "mountain", "water", "desert"])
    def test_it_spreads_through_its_own_open_ground(self, biome):
        tiles = {"0,0": biome, "0,1": biome, "0,2": biome}
        spreads = biome in ("field", "forest", "mountain")
        assert ("0,3" in ends(position({"0,0": 1}, tiles=tiles), "move 1 0,0")) == spreads

    def test_small_platoons_block_and_hubs_carry(self):
        tiles = {"0,0": "field", "0,1": "field"}
        assert "0,2" not in ends(position({"0,0": 1, "0,1": 2}, tiles=tiles), "move 1 0,0")
        reach = ends(position({"0,0": 1, "0,1": 3}), "move 1 0,0")
        assert "0,2" in reach
        assert "0,0" not in reach

    def test_every_booster_that_it_could_pass_counts(self):
        game = position({"0,0": 1, "-1,0": 4, "-2,1": 4}, {"1,0": 2})
        assert "move 1 0,0 1,0" in game.legal_actions()
        refused(position({"0,0": 1, "-1,0": 4, "-2,1": 3}, {"1,0": 2}), "move 1 0,0 1,0", "1 bonus")

    @pytest.mark.parametrize(("ruling", "passes"), [("anyone", True), ("owner", False)])
    def test_an_empty_city(self, ruling, passes):
        game = position({"-2,0": 1, "2,0": 1}, empty_city=ruling)
        assert ("-3,1" in ends(position({"-2,-1": 1}, empty_city=ruling), "move 1 -2,-1")) == passes
        assert "2,1" in ends(position({"3,-1": 1}, empty_city=ruling), "move 1 3,-1")
        assert "-3,0" in ends(game, "move 1 -2,0")


class TestArtillery:
    def test_it_needs_a_stone_and_goes_straight(self):
        assert not ends(position({"0,0": 2}), "move 2 0,0")
        game = position({"0,-2": 2, "0,-1": 1}, {"0,0": 2})
        assert ends(game, "move 2 0,-2") == {"0,0", "0,1"}

    def test_what_is_no_stone(self):
        assert not ends(position({"0,0": 2}, {"0,1": 3}), "move 2 0,0")
        assert not ends(position({"0,0": 2, "0,1": 2}, tiles={"0,1": "water"}), "move 2 0,0")
        assert not ends(position({"0,0": 2}, {"0,1": 1}, {"0,1": "city"}), "move 2 0,0")

    def test_it_turns_or_stops_at_a_hub(self):
        reach = ends(position({"0,0": 2, "0,1": 3}), "move 2 0,0")
        assert reach == {"0,1", "1,1", "0,2", "-1,2", "-1,1", "1,0"}

    def test_it_cannot_attack_from_forest(self):
        game = position({"0,0": 2, "0,1": 1}, {"0,2": 1}, {"0,0": "forest"})
        refused(game, "move 2 0,0 0,2", "forest cannot attack")


class TestAirborne:
    def test_a_leg_is_exactly_two_steps(self):
        assert len(ends(position({"0,0": 3}), "move 3 0,0")) == 12

    @pytest.mark.parametrize(
        ("mine", "theirs", "tiles", "flies"),
        [
            ({}, {}, {"0,1": "mountain"}, False),
            ({}, {}, {"0,2": "mountain"}, False),
            ({"0,1": 4}, {}, {"0,1": "mountain"}, True),
            ({}, {"0,1": 2}, {}, False),
            ({}, {"0,1": 3}, {}, True),
            ({}, {"0,1": 1}, {"0,1": "city"}, True),
            ({}, {}, {"0,1": "biohazard"}, True),
        ],
    )
    def test_what_it_flies_over(self, mine, theirs, tiles, flies):
        assert ("0,2" in ends(position({"0,0": 3} | mine, theirs, tiles), "move 3 0,0")) == flies

    def test_a_slingshot_passes_a_full_base_and_may_come_back(self):
        reach = ends(position({"0,-2": 3, "0,0": 9}, {"0,2": 3}), "move 3 0,-2")
        assert {"0,2", "0,-2"} <= reach
        assert "0,0" not in reach


class TestFights:
    def test_the_attack_must_be_greater(self):
        refused(position({"0,0": 1}, {"0,1": 1}), "move 1 0,0 0,1", "attack of 1 .* defence of 1")
        game = position({"0,0": 2}, {"0,1": 1}).play("move 1 0,0 0,1")
        assert game.units[0, 1] == (0, 1)

    def test_a_neighbouring_base_defends(self):
        refused(position({"0,0": 3}, {"0,2": 2, "0,3": 4}), "move 3 0,0 0,2", "defence of 3")

    @pytest.mark.parametrize(("ruling", "wins"), [("region", False), ("unit", True)])
    def test_support(self, ruling, wins):
        game = position({"0,0": 1, "0,2": 2}, {"0,1": 2}, support_per=ruling)
        assert ("move 1 0,0 0,1" in game.legal_actions()) == wins

    @pytest.mark.parametrize(("ruling", "captures"), [("difference", 2), ("beyond-win", 1)])
    def test_captures(self, ruling, captures):
        game = position({"0,0": 3, "0,3": 2}, {"0,2": 2}, capture_margin=ruling)
        game = game.play("move 3 0,0 0,2")
        assert ends(game, "capture") == {"0,2", "0,3"}
        game = after(game, *["capture 0,2"] * captures)
        assert (count(game, 0, 2), game.hostages[0][1]) == (3 - captures, 17 + captures)
        refused(game, "capture 0,2", "no capture is on offer")

    def test_an_offer_lapses_and_a_moved_token_goes_first(self):
        game = position({"0,0": 4, "0,2": 1, "0,3": 1}, {"0,1": 1})
        game = after(game, "move 1 0,3 0,2", "move 1 0,0 0,1")
        assert "capture 0,1" not in game.play("move 1 0,0 1,0").legal_actions()
        assert "move 1 0,2 1,2" in game.play("capture 0,2").legal_actions()

    @pytest.mark.parametrize(
        ("ruling", "tokens", "converts"),
        [("joining", 4, True), ("joining", 3, False), ("forming", 3, True), ("forming", 2, False)],
    )
    def test_converting(self, ruling, tokens, converts):
        game = position({"0,0": 1, "0,1": tokens}, convert_when=ruling).play("move 1 0,0 0,1")
        assert ("convert" in game.legal_actions()) == converts
        if converts:
            game = game.play("convert")
            assert (count(game, 0, 1), game.isotopes[0]) == (tokens, 2)
            refused(game, "convert", "only one")


class TestNukes:
    @pytest.mark.parametrize(("spends", "left"), [(True, 3), (False, 4)])
    def test_the_blast(self, spends, left):
        game = position({"0,-1": 4, "0,0": 1}, {"1,1": 9}, nuke_spends_unit=spends)
        game = game.play("nuke 0,-1 0,1")
        assert (game.tiles[0, 1], game.tiles[1, 1]) == ("biohazard", "desert")
        assert (count(game, 0, -1), count(game, 0, 0), count(game, 1, 1)) == (left, 0, 0)
        assert game.isotopes[0] == 0
        assert not ends(game, "capture")

    def test_barred_targets(self):
        game = position({"1,0": 4, "2,0": 1, "1,1": 1, "0,0": 3}, tiles={"1,2": "water"})
        refused(game, "nuke 1,0 3,0", "own home")
        refused(game, "nuke 1,0 1,2", "empty water")
        refused(game, "nuke 1,0 0,0", "next to it")
        refused(position({"0,0": 4, "0,1": 1}, isotopes=0), "nuke 0,0 0,2", "no isotope")

    def test_enemy_infantry_is_a_stone_but_enemy_artillery_is_not(self):
        assert ends(position({"0,0": 4}, {"0,1": 1, "0,-1": 2}), "nuke 0,0") == {"0,2"}

    @pytest.mark.parametrize(("support", "spent"), [(True, 3), (False, 4)])
    def test_it_spends_the_fewest_isotopes_that_win(self, support, spent):
        board = ({"0,0": 4, "0,1": 1}, {"0,2": 4})
        game = position(*board, isotopes=5, nuke_support=support).play("nuke 0,0 0,2")
        assert game.isotopes[0] == 5 - spent
        refused(position(*board, isotopes=spent - 1, nuke_support=support), "nuke 0,0 0,2", "beat")


class TestEndings:
    def test_nuke_on_the_home_but_not_beside_it(self):
        game = position({"-1,0": 4, "-2,0": 1, "-2,1": 1, "-1,-1": 1}, {"-3,0": 1})
        assert game.play("nuke -1,0 -3,0").result == nl.Result(0, "nuke")
        assert position({"0,0": 4, "-1,0": 1}, {"-3,0": 1}).play("nuke 0,0 -2,0").result is None

    def test_two_seats_that_only_pass_end_in_a_meltdown_on_turn_six(self, legal):
        turns = ["return -3,0", "end", "return 3,0", "end"] * 5
        final = after(nl.Game.new(legal), *turns, "return -3,0")
        assert final.result == nl.Result(0, "meltdown")
        refused(final, "end", "over")

    def test_occupation_by_a_move_or_by_a_returned_hostage(self):
        game = position({"-3,0": 3, "-2,0": 2})
        assert game.play("move 1 -2,0 -3,0").result == nl.Result(0, "occupation")
        assert after(game, "end", "return -3,0").result == nl.Result(0, "occupation")

    def test_annihilation_attrition_and_a_draw(self, legal):
        start = nl.Game.new(plain(3, "water")).to_dict()

        def ended(units, **changes):
            game = nl.Game.from_dict(start | {"units": units} | changes)
            return after(game, "return 0,1", "end").result

        assert ended({"0,0": [0, 3], "0,1": [1, 1]}) == nl.Result(0, "annihilation")
        assert ended({"0,0": [0, 1], "0,1": [1, 1]}) == nl.Result(None, "annihilation")
        units = {"0,0": [0, 3], "0,1": [1, 3]}
        assert ended(units, hostages=[[0, 1], [0, 0]]) == nl.Result(0, "attrition")

    def test_with_three_seats_a_fallen_seat_leaves_and_its_home_is_lost(self, three_seats):
        start = nl.Game.new(three_seats).to_dict() | {"hostages": [[0, 5, 5], [0, 0, 0], [5, 5, 0]]}
        game = after(nl.Game.from_dict(start), "return 0,-3", "end")
        assert (game.result, game.to_move, game.tiles[-3, 3]) == (None, 2, "biohazard")
        assert (game.hostages, game.isotopes) == (((0, 0, 4), (0, 0, 0), (5, 0, 0)), (1, 0, 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"suport_per": "unit"}, "did you mean 'support_per'"),
        ({"support_per": "units"}, "did you mean 'unit'"),
        ({"nuke_support": "perhaps"}, "true or false"),
        ({"home_tokens": 10}, "from 1 to 9"),
        ({"hostages": [20, 20, 20]}, "3 numbers for 2 seats"),
    ],
)
def test_bad_rules_name_the_cause(legal, options, cause):
    with pytest.raises(ValueError, match=cause):
        nl.Game.new(legal, options)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"units": {"3,0": [0, 10]}}, "from 1 to 9"),
        ({"units": {"5,0": [0, 1]}}, "not on the board"),
        ({"hostages": [[1, 20], [20, 0]]}, "its own tokens"),
        ({"to_move": 2}, "from 0 to 1"),
        ({"unit": {}}, "did you mean 'units'"),
    ],
)
def test_bad_positions_name_the_cause(legal, changes, cause):
    with pytest.raises(ValueError, match=cause):
        nl.Game.from_dict(nl.Game.new(legal).to_dict() | changes)
