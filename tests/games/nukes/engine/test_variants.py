"""A test for each rule of the variants, the later rulebooks and the house rules."""

import pytest
from helpers import plain
from playing import after, count, ends, refused

import nukes_lab as nl
from nukes_lab._games.nukes.engine.narration import narrate

FAR = ("0,-6", "2,-6", "4,-6")
BOARD = plain(3, "desert")


def start(*sides, tiles=None, rules=None, **entries):
    """A turn's start with each seat's tokens. In the desert, infantry takes single steps."""
    seats = range(len(sides))
    position = nl.Game.new(BOARD).to_dict()
    position["tiles"] |= dict.fromkeys((*FAR, "0,6"), "field") | (tiles or {})
    position |= {
        "homes": ["3,0", "-3,0", "0,-3"][: len(sides)],
        "units": {place: [s, n] for s, side in enumerate(sides) for place, n in side.items()},
        "isotopes": [1 for _ in seats],
        "hostages": [[9 * (a != b) for b in seats] for a in seats],
        "rules": rules or {},
    }
    return nl.Game.from_dict(position | entries)


def moving(mine, theirs=None, tiles=None, *, isotopes=1, **rules):
    """Seat 0 after three returns to far-off rivals."""
    sides = mine | {"0,6": 1}, dict.fromkeys(FAR, 1) | (theirs or {})
    entries = {"reserve": [5, 5]} if rules.get("variant") == "siege" else {}
    game = start(*sides, tiles=tiles, rules=rules, isotopes=[isotopes, 0], **entries)
    return after(game, *(f"return {place}" for place in FAR))


def siege(mine, theirs, reserve=(5, 5), hostages=((0, 0), (0, 0)), **rules):
    rules |= {"variant": "siege"}
    return start(mine, theirs, rules=rules, reserve=reserve, hostages=hostages)


def fallout(*sides, ruins=("0,0",), tiles=None, rules=None, **entries):
    tiles = dict.fromkeys(ruins, "biohazard") | (tiles or {})
    return start(*sides, tiles=tiles, rules={"variant": "fallout"} | (rules or {}), **entries)


def told(game, action):
    return " ".join(narrate(game, nl.Action(action)).sentences)


class TestSiege:
    def test_it_starts_with_a_reserve_and_nothing_else(self):
        game = nl.Game.new(BOARD, {"variant": "siege"})
        assert (game.isotopes, game.hostages) == ((0, 0), ((0, 0), (0, 0)))
        assert (game.to_dict()["reserve"], game.legal_actions()) == ([21, 21], ["deploy 3,0"])
        refused(game, "end", "opens with a deployment")
        refused(nl.Game.new(BOARD), "deploy 3,0", "needs the rule variant=siege")

    def test_deployments_and_returns_mix_and_each_earns_a_move(self):
        game = siege({"0,0": 2, "3,0": 4, "1,1": 2}, {"-3,0": 4}, hostages=[[0, 1], [0, 0]])
        refused(game, "deploy -3,0", "has none at")
        game = game.play("deploy 0,0")
        refused(game, "deploy 0,0", "this turn already")
        game = after(game, "return -3,0", "deploy 3,0")
        refused(game, "deploy 1,1", "at most three tokens are returned or deployed")
        game = after(game, "move 1 0,0 1,0", "move 1 0,0 1,0", "move 1 0,0 1,0")
        assert (count(game, 1, 0), game.to_dict()["reserve"]) == (3, [3, 5])

    def test_a_deployed_token_can_complete_an_occupation(self):
        game = siege({"-3,0": 3}, {"0,0": 4}).play("deploy -3,0")
        assert game.result == nl.Result(0, "occupation")

    def test_a_deployment_converts_only_by_its_option_and_leaves_step_one_open(self):
        sides = {"3,0": 4, "0,0": 2}, {"-3,0": 4}
        refused(siege(*sides).play("deploy 3,0"), "convert", "only straight after a move")
        game = after(siege(*sides, deploy_converts=True), "deploy 3,0", "convert", "deploy 0,0")
        assert (count(game, 3, 0), game.isotopes[0]) == (4, 2)

    def test_a_full_region_takes_no_deployment_and_cannot_open_a_turn(self):
        refused(siege({"3,0": 9, "0,0": 2}, {"-3,0": 4}), "deploy 3,0", "the limit")
        assert siege({"3,0": 9}, {"-3,0": 4}).result == nl.Result(1, "attrition")

    @pytest.mark.parametrize(
        ("rules", "taken", "offered"),
        [
            ({}, 2, False),
            ({"capture_margin": "beyond-win"}, 1, False),
            ({"forbid": "captures"}, 0, False),
            ({"siege_capture": "paid"}, 0, True),
        ],
    )
    def test_a_fight_takes_its_margin_for_nothing(self, rules, taken, offered):
        game = siege({"0,0": 3, "3,0": 4}, {"2,0": 2, "-3,0": 4}, **rules).play("deploy 3,0")
        assert (f"It takes {taken} hostage" in told(game, "move 3 0,0 2,0")) == bool(taken)
        game = game.play("move 3 0,0 2,0")
        assert (game.hostages[0][1], count(game, 2, 0)) == (taken, 3)
        assert bool(ends(game, "capture")) == offered

    def test_without_a_fight_the_starter_runs_out_on_its_22nd_turn(self):
        game = nl.Game.new(BOARD, {"variant": "siege"})
        while game.result is None:
            home, desert = [("3,0", "2,0"), ("-3,0", "-2,0")][game.to_move]
            game = after(game, f"deploy {home}", f"move 1 {home} {desert}", "end")
        assert (game.result, game.to_dict()["turns"]) == (nl.Result(1, "attrition"), 42)

    def test_the_turn_limit_comes_before_attrition(self):
        game = siege({"3,0": 4}, {"-3,0": 4}, reserve=[1, 0], max_turns=1)
        assert after(game, "deploy 3,0", "end").result == nl.Result(None, "unfinished")


class TestFallout:
    HOMES = {"3,0": 4}, {"-3,0": 4}
    ROUND = "return -3,0", "end", "return 3,0", "end"

    def test_the_first_seat_spreads_each_source_once_a_round(self):
        game = after(fallout(*self.HOMES), *self.ROUND[:3])
        assert "seat 0 spreads the biohazard" in told(game, "end")
        game = game.play("end")
        assert (game.to_move, game.to_dict()["spreading"]) == (0, ["0,0"])
        assert len(game.legal_actions()) == len(ends(game, "spread 0,0")) == 6
        refused(game, "end", "must spread the biohazard first")
        refused(game, "spread 0,0 2,0", "next to its source")
        game = game.play("spread 0,0 1,0")
        assert (game.legal_actions(), game.tiles[1, 0]) == (["return -3,0"], "biohazard")
        refused(game, "spread 1,0 2,0", "only between two rounds")
        assert after(game, *self.ROUND).to_dict()["spreading"] == ["0,0", "1,0"]

    def test_whoever_starts_is_the_first_seat(self):
        game = nl.Game.new(BOARD, {"variant": "fallout", "start_biohazard": "0,0"}, first=1)
        game = after(game, *self.ROUND[2:], *self.ROUND[:2])
        assert (game.to_move, game.to_dict()["spreading"]) == (1, ["0,0"])

    def test_cities_are_spared_and_a_source_with_nowhere_to_go_is_skipped(self):
        cities = {"2,1": "city", "3,-1": "city"}
        game = fallout(
            {"0,0": 4}, {"-3,0": 4}, ruins=["3,0", "1,0"], tiles=cities, spreading=["3,0", "1,0"]
        )
        assert ends(game, "spread 3,0") == {"2,0"}
        refused(game, "spread 3,0 2,1", "neither to a city")
        assert "spreading" not in game.play("spread 1,0 2,0").to_dict()

    def test_a_base_is_destroyed_at_once_and_the_next_seat_then_chooses(self):
        sides = {"1,0": 4}, {"-3,0": 4}, {"0,-3": 4, "0,1": 3}
        game = fallout(*sides, ruins=["0,0", "0,2"], spreading=["0,0", "0,2"])
        game = game.play("spread 0,0 1,0")
        assert (game.to_move, count(game, 1, 0)) == (1, 0)
        assert count(game.play("spread 0,2 0,1"), 0, 1) == 3

    def test_attrition_waits_for_the_spread(self):
        game = fallout(*self.HOMES, spreading=["0,0"], hostages=[[0, 0], [5, 0]])
        assert (game.result, game.play("spread 0,0 1,0").result) == (
            None,
            nl.Result(1, "attrition"),
        )

    @pytest.mark.parametrize(("when", "left"), [("any-turn", 0), ("own-turn", 2)])
    def test_biohazard_destroys_platoons_when_a_turn_ends(self, when, left):
        sides = {"3,0": 4, "1,0": 3}, {"-3,0": 4, "0,0": 2}
        game = fallout(*sides, ruins=["0,0", "1,0"], rules={"fallout_destroys": when})
        game = after(game, "return -3,0", "end")
        assert (count(game, 1, 0), count(game, 0, 0)) == (0, left)

    def test_no_base_forms_in_biohazard(self):
        ruins = {"1,0": "biohazard", "0,1": "biohazard"}
        game = moving({"0,0": 4, "1,0": 3}, None, ruins, variant="fallout")
        assert "0,1" in ends(game, "move 1 0,0")
        refused(game, "move 1 0,0 1,0", "3 is the limit in biohazard")
        game = fallout({"3,0": 4}, {"-3,0": 4, "0,0": 3})
        assert "cannot stand in biohazard" in told(game, "return 0,0")
        assert count(game.play("return 0,0"), 0, 0) == 0

    def test_only_infantry_that_starts_in_biohazard_spreads_through_it(self):
        ruins = dict.fromkeys(["0,0", "1,0"], "biohazard")
        assert "2,0" in ends(moving({"0,0": 1}, None, ruins, variant="fallout"), "move 1 0,0")
        assert "1,0" not in ends(moving({"-1,0": 1}, None, ruins, variant="fallout"), "move 1 -1,0")


class TestPowers:
    def test_the_covert_network_swaps_two_platoons_that_it_touches(self):
        theirs = {"1,0": 1, "-1,0": 2, "0,1": 2, "0,-1": 4, "2,0": 3}
        game = moving({"0,0": 2}, theirs, {"1,0": "field"}, powers=["covert-network", "none"])
        assert {a for a in game.legal_actions() if a.kind == "swap"} == {
            "swap -1,0 1,0",
            "swap 0,1 1,0",
        }
        refused(game, "swap -1,0 0,1", "two equal groups")
        refused(game, "swap 0,-1 1,0", "a base cannot")
        refused(game, "swap 1,0 2,0", "not next to")
        game = game.play("swap 1,0 -1,0")
        assert (game.legal_actions(), game.to_dict()["turn"]["swapped"]) == (["end"], True)
        assert (count(game, 1, 0), count(game.play("end"), -1, 0)) == (2, 0)
        refused(moving({"0,0": 2}, theirs), "swap -1,0 1,0", "does not have the power")

    @pytest.mark.parametrize(("spends", "left"), [(True, 3), (False, 4)])
    def test_the_arms_industry_gains_an_isotope_for_a_new_base(self, spends, left):
        game = moving({"0,0": 2, "1,0": 3}, powers="arms-industry", arms_spends_unit=spends)
        assert "arms industry" in told(game, "move 1 0,0 1,0")
        game = game.play("move 1 0,0 1,0")
        assert (count(game, 1, 0), game.isotopes[0]) == (left, 2)
        assert game.play("move 1 0,0 1,0").isotopes[0] == 2 + spends

    def test_a_new_base_may_convert_too_and_an_occupation_comes_first(self):
        game = moving({"0,0": 2, "1,0": 3}, powers="arms-industry", convert_when="forming")
        assert count(after(game, "move 1 0,0 1,0", "convert"), 1, 0) == 2
        game = moving({"-2,0": 2, "-3,0": 3}, powers="arms-industry")
        assert game.play("move 1 -2,0 -3,0").result == nl.Result(0, "occupation")

    def test_the_airborne_corps_flies_one_step_further(self):
        game = moving({"0,0": 3}, {"0,1": 1, "3,0": 1, "-3,0": 1}, powers="airborne-corps")
        assert {"2,1", "1,2"} <= ends(game, "move 3 0,0")
        refused(game, "move 3 0,0 0,3", "exactly three steps")
        refused(game, "move 3 0,0 0,-2", "exactly three steps")
        either = moving({"0,0": 3}, powers="airborne-corps", corps_range="two-or-three")
        assert {"0,2", "0,3"} <= ends(either, "move 3 0,0")


class TestLaterRulebooks:
    @pytest.mark.parametrize(
        ("option", "mine", "theirs", "tiles", "action"),
        [
            ({"water_stones": True}, {"0,0": 2, "1,0": 1}, {}, {"1,0": "water"}, "move 2 0,0 2,0"),
            ({"hub_origin": True}, {"0,0": 4}, {}, {"1,0": "forest"}, "move 1 0,0 2,0"),
            ({"hub_origin": True}, {"3,0": 1}, {}, {"2,0": "field"}, "move 1 3,0 1,0"),
            (
                {"mountain_landing": "joining"},
                *({"0,0": 3, "2,0": 1}, {}, {"2,0": "mountain"}, "move 3 0,0 2,0"),
            ),
        ],
    )
    def test_a_switch_opens_a_way(self, option, mine, theirs, tiles, action):
        refused(moving(mine, theirs, tiles), action, "cannot come to")
        assert action in moving(mine, theirs, tiles, **option).legal_actions()
        assert action in moving(mine, theirs, tiles, rulebook="0.9.8").legal_actions()

    def test_infantry_keeps_to_the_one_biome_that_it_picks(self):
        game = moving({"-1,0": 4}, None, {"0,0": "forest", "1,0": "field"}, hub_origin=True)
        assert ends(game, "move 1 -1,0") & {"1,0", "2,0"} == {"1,0"}

    def test_a_move_locks_its_whole_region_even_once_the_newcomer_is_gone(self):
        played = "move 1 0,0 1,0", "convert"
        assert ends(after(moving({"0,0": 2, "1,0": 4}), *played), "move 1 1,0")
        game = after(moving({"0,0": 2, "1,0": 4}, move_locks="region"), *played)
        refused(game, "move 1 1,0 2,0", "locks every token")
        assert ends(game, "move 1 0,0")

    def test_biohazard_is_no_target(self):
        position = {"0,0": 4, "1,0": 1}, None, {"2,0": "biohazard"}
        assert "2,0" in ends(moving(*position), "nuke 0,0")
        refused(moving(*position, nuke_biohazard=False), "nuke 0,0 2,0", "cannot strike biohazard")

    def test_a_city_at_the_centre_binds_building_and_not_play(self):
        board = nl.generate("half-turn", seed=1, locked={"R0": "city"})
        strict = board.replace(rules={"rulebook": "0.9.8"})
        assert nl.validate(board).ok
        assert [problem.code for problem in nl.validate(strict).problems] == ["centre"]
        assert nl.Game.new(strict).legal_actions()


class TestHouseRules:
    def test_the_seats_are_taken_once_before_anything_else_in_the_second_turn(self):
        game = nl.Game.new(BOARD, {"pie": True})
        refused(game, "take", "second turn")
        game = after(game, "return -3,0", "end")
        refused(game.play("return 3,0"), "take", "first action")
        taken = game.play("take")
        assert taken.to_dict() == game.to_dict() | {"taken": True}
        assert taken.legal_actions() == ["return 3,0"]
        record = nl.GameRecord(game, ["take", "return 3,0", "end"])
        assert [seat for seat, _ in record.turns()] == [1]

    def test_a_tie_wins_and_captures_nothing(self):
        position = {"0,0": 1}, {"1,0": 1}
        refused(moving(*position), "move 1 0,0 1,0", "does not beat")
        game = moving(*position, ties_won_by="attacker")
        assert "wins the tie" in told(game, "move 1 0,0 1,0")
        assert not ends(game.play("move 1 0,0 1,0"), "capture")

    @pytest.mark.parametrize(("defenders", "price"), [(1, 1), (3, 2)])
    def test_a_tie_saves_an_isotope_but_never_the_last(self, defenders, price):
        rules = {"isotopes": 3, "ties_won_by": "attacker", "nuke_support": False}
        game = moving({"0,0": 4, "1,0": 1}, {"2,0": defenders}, **rules)
        assert game.play("nuke 0,0 2,0").isotopes[0] == 3 - price

    def test_the_limits_of_a_turn(self):
        game = moving({"0,0": 9}, {"-3,0": 2, "-2,2": 2}, max_returns=4, max_tokens_moved=6)
        game = game.play("return -3,0")
        refused(game, "return -2,2", "at most four hostages")
        game = after(game, "move 3 0,0 2,0", "move 1 0,0 1,0", "move 1 0,0 1,0", "move 1 0,0 1,0")
        assert count(game, 0, 0) == 3
        refused(moving({"0,0": 9}, max_tokens_moved=2), "move 3 0,0 2,0", "at most two tokens")

    def test_a_smaller_stack_fills_and_melts_down_sooner(self):
        game = moving({"0,0": 3, "2,0": 3}, meltdown_stack=5)
        refused(game, "move 3 0,0 2,0", "5 is the limit")
        game = start({"3,0": 4}, {"-3,0": 5}, rules={"meltdown_stack": 5})
        assert game.play("return -3,0").result == nl.Result(0, "meltdown")

    @pytest.mark.parametrize(("length", "landings"), [(1, 6), (2, 12), (3, 18)])
    def test_a_leg_has_the_chosen_length(self, length, landings):
        sides = {"0,0": 3}, {"3,0": 1, "-3,0": 1}
        assert len(ends(moving(*sides, flight_length=length), "move 3 0,0")) == landings

    @pytest.mark.parametrize(
        ("city", "base", "bonus"), [(1, 1, 3), (3, 0, 6), (0, 2, 4), (1, 3, 7)]
    )
    def test_a_booster_adds_its_greater_bonus(self, city, base, bonus):
        cities = {"-1,0": "city", "0,0": "city"}
        mine = {"-2,0": 2, "0,0": 4, "1,0": 4}
        game = moving(mine, {"2,0": 1, "-3,0": 1}, cities, city_bonus=city, base_bonus=base)
        for action in ("move 1 -2,0 2,0", "move 2 -2,0 2,0"):
            assert f"+ {bonus} bonus" in told(game, action)

    def test_biohazard_at_the_start_leaves_the_board_legal(self, legal):
        board = legal.replace(rules={"start_biohazard": ["0,0", "1,-1"]})
        ruins = {
            region for region, biome in nl.Game.new(board).tiles.items() if biome == "biohazard"
        }
        assert (ruins, nl.validate(board).ok) == ({(0, 0), (1, -1)}, True)

    def test_several_tools_are_forbidden_at_once(self):
        position = {"0,0": 7, "1,0": 1}, {"2,0": 1}
        game = moving(*position, forbid="nukes+captures,nothing")
        refused(game, "nuke 0,0 2,0", "forbid")
        refused(game.play("move 3 0,0 2,0"), "capture 2,0", "forbid")
        assert ends(moving(*position, forbid="nothing,nukes+captures"), "nuke 0,0")
