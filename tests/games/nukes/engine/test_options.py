"""Typing, storing and refusing the options of the variants, rulebooks and house rules."""

import dataclasses
import json
import pickle
import re

import pytest

import nukes_lab as nl
from nukes_lab._core.options import typed
from nukes_lab._games.nukes.engine.meanings import groups_of
from nukes_lab._games.nukes.engine.stocks import is_uneven


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"variant": "siege"},
        {"variant": "siege", "hostages": 20, "isotopes": 1, "max_turns": 9},
        {"rulebook": "0.9.8", "hub_origin": False},
        {"edition": "standard", "max_turns": 9},
        {"powers": ["none", "arms-industry"], "start_biohazard": ["0,0", "1,-1"]},
        {"edition": "classic", "forbid": ["nukes+captures", "nothing"]},
    ],
)
def test_rules_state_what_was_chosen_and_read_back(options):
    rules = nl.Rules(**options)
    assert rules.to_dict() == options
    as_text = {name: typed(value) for name, value in dataclasses.asdict(rules).items()}
    for same in (
        nl.Rules.from_dict(options),
        nl.Rules(**as_text),
        pickle.loads(pickle.dumps(rules)),
    ):
        assert same == same.replace() == rules


def test_defaults_follow_the_variant_and_the_rulebook():
    siege = nl.Rules(variant="siege")
    assert (siege.hostages, siege.replace(variant="fallout").hostages) == (0, 20)
    assert nl.Rules(rulebook="0.9.8").replace(rulebook="0.9.3").to_dict() == {}
    assert nl.Rules(rulebook="0.9.8") == nl.Rules(
        move_locks="region",
        centre_city=False,
        convert_when="forming",
        nuke_biohazard=False,
        nuke_support=False,
        water_stones=True,
        hub_origin=True,
        mountain_landing="joining",
    )


def test_a_turn_limit_alone_is_the_classic_editions(legal):
    assert nl.Rules(max_turns=5).edition == nl.Rules(max_turns=5, hostages=3).edition == "classic"
    assert nl.Rules(max_turns=5, variant="siege").edition == "standard"
    besieged = legal.replace(rules={"variant": "siege"})
    assert nl.Game.new(besieged, {"max_turns": 5, "hostages": 0}).rules.max_turns == 5


@pytest.mark.parametrize(
    "value", ["0,0+1,-1", "R0 1, -1", "(0,0); (1,-1)", "0,0,1,-1", [(0, 0), "1,-1", "r0"]]
)
def test_regions_are_read_as_people_type_them(value):
    assert nl.Rules(start_biohazard=value).start_biohazard == ("0,0", "1,-1")


def test_tools_are_read_in_any_order():
    assert nl.Rules(forbid="Captures + nukes").forbid == "nukes+captures"
    assert nl.Rules(forbid=[["airborne", "nukes"], []]).forbid == ("nukes+airborne", "nothing")


def test_only_what_differs_by_seat_is_uneven():
    assert is_uneven(nl.Rules(powers="none,arms-industry"))
    assert not is_uneven(nl.Rules(start_biohazard="0,0+1,0", reserve=[1, 2]))


@pytest.mark.parametrize("edition", ["standard", "classic"])
def test_every_option_is_in_one_group(edition):
    rules = nl.Rules(edition=edition)
    grouped = [name for names in groups_of(rules).values() for name in names]
    assert sorted([*grouped, "edition"]) == sorted(dataclasses.asdict(rules))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variant": "seige"}, "did you mean 'siege'"),
        ({"powers": "none,spies"}, "value of powers 'spies'"),
        ({"powers": []}, "powers needs one value"),
        ({"forbid": "nukes+tanks"}, "tool to forbid 'tanks'"),
        ({"max_returns": 7}, "max_returns must be a whole number from 1 to 6"),
        ({"hostages": 0}, "hostages must be a whole number from 1"),
        ({"home_tokens": [4, 6], "meltdown_stack": 5}, "home_tokens cannot be 6"),
        ({"start_biohazard": "middle"}, "start_biohazard: 'middle' is not a region"),
        ({"start_biohazard": 3}, "start_biohazard must list regions"),
        ({"edition": "classic", "pie": True}, "pie is a rule of the standard edition"),
    ],
)
def test_a_bad_value_is_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        nl.Rules(**options)


@pytest.mark.parametrize(
    ("rules", "edition", "cause"),
    [
        ({"variant": "siege"}, "standard", "variant=siege is for two seats"),
        ({"pie": True}, "standard", "pie=true is for two seats"),
        ({"powers": ["none", "arms-industry"]}, "standard", "powers.* (2 powers|for 2 seats)"),
        ({"start_biohazard": ["3,0"]}, "standard", "start_biohazard lists .*a home"),
        ({"start_biohazard": ["4,0"]}, "standard", "start_biohazard lists .*not on the board"),
        ({"variant": "fallout"}, "classic", "variant is a rule of the standard edition"),
    ],
)
def test_a_stored_misfit_opens_is_a_fault_and_is_not_played(three_seats, rules, edition, cause):
    stored = nl.export(three_seats.replace(edition=edition), "json").content
    board = nl.load_layout(json.dumps(json.loads(stored) | {"rules": rules}))
    [fault] = [problem for problem in nl.validate(board).problems if problem.code == "rules"]
    assert re.search(cause, str(fault))
    for layout, given in ((board, None), (board.replace(rules={}), rules)):
        with pytest.raises(ValueError, match=cause):
            nl.simulate(layout, "random", 1, rules=given)


@pytest.mark.parametrize(
    ("rules", "entries", "cause"),
    [
        ({}, {"reserve": [1, 1]}, "only under the rule variant=siege"),
        ({"variant": "siege"}, {}, "needs 'reserve'"),
        ({"pie": True}, {"taken": "yes"}, "taken must be true or false"),
        ({"variant": "fallout"}, {"spreading": ["1,0"]}, "is not biohazard"),
        ({"variant": "fallout"}, {"spreading": ["0,0"], "first": 1}, "Seat 1 chooses"),
        ({"variant": "fallout"}, {"units": {"0,0": [0, 4]}}, "from 1 to 3"),
        ({"meltdown_stack": 6}, {"units": {"1,0": [0, 7]}}, "from 1 to 6"),
    ],
)
def test_a_position_that_breaks_its_rules_is_refused(legal, rules, entries, cause):
    position = nl.Game.new(legal, {"start_biohazard": "0,0"}).to_dict()
    with pytest.raises(ValueError, match=cause):
        nl.Game.from_dict(position | entries | {"rules": rules})


def test_a_reserve_counts_among_the_tokens_of_a_colour(legal):
    assert not nl.validate(legal.replace(rules={"variant": "siege"})).warnings
    [warning] = nl.validate(legal.replace(rules={"variant": "siege", "reserve": 22})).warnings
    assert "26 tokens of one colour (4 at home, 22 in reserve," in str(warning)


def test_the_classic_edition_denies_several_tools(legal):
    rules = {"edition": "classic", "forbid": "nukes+captures"}
    games = nl.simulate(legal, "nuker", 10, rules=rules).games
    assert games[["nukes", "captures"]].to_numpy().sum() == 0
