import numpy as np
import pytest

import nukes_lab as nl
from nukes_lab._core.entry import resolve
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.racing import gap

SIEGE = {"variant": "siege"}


def changes(layout, kind, rules=None):
    hooks = design_hooks(resolve(layout, rules))
    return {about["what"]: setup for about, setup in hooks.changes(kind, None)}


def test_forbidding_a_tool_adds_to_those_already_forbidden(legal):
    found = changes(legal, "tools", {"forbid": "nukes,nothing"})
    assert "seat 0 without nukes" not in found
    assert found["seat 0 without captures"].rules.forbid == ("nukes+captures", "nothing")


def test_what_if_tries_what_fits_and_has_an_effect(legal, three_seats):
    usual = set(changes(legal, "rulings"))
    assert len(usual) == 10
    more = set(changes(legal, "rulings", SIEGE | {"powers": "none,arms-industry"})) - usual
    assert more == {"siege_capture=paid", "deploy_converts=true", "arms_spends_unit=false"}
    assert list(changes(three_seats, "variants")) == ["variant=fallout"]
    assert len(changes(legal, "powers")) == len(changes(three_seats, "powers")) == 6
    assert "rulebook=0.9.8" in changes(legal, "rulebook")
    two, three = (set(changes(board, "house rules")) for board in (legal, three_seats))
    assert two - three == {"pie=true"}
    with pytest.raises(nl.InputError, match="classic edition has no variants"):
        nl.what_if(nl.load_layout("classic-two-seats"), "variants")


def test_nets_are_doubted_once_under_an_option_that_they_have_not_learned(legal):
    found = nl.advantage(nl.simulate(legal, "learned", 2, rules={"flight_length": 3}))
    assert repr(found).count("trained on (flight_length=3)") == 1
    effects = nl.what_if(legal, "house-rules", games=1)
    assert sum("not trained for pie=true" in line for line in effects.cautions) == 1


def test_a_handicap_uses_the_reserve_in_siege_and_no_weapon_that_cannot_fire(legal):
    hooks = design_hooks(resolve(legal, SIEGE | {"forbid": "nukes"}))
    space, rng = hooks.handicap_space(one_box=True), np.random.default_rng(0)
    tried = [*space.openers(rng), *(space.step(space.start, np.ones(2), rng) for _ in range(30))]
    levers = {name for setup in tried for name in setup.changed}
    assert levers == {"variant", "forbid", "reserve", "home_tokens"}


def test_a_search_is_not_misled_by_a_pie_that_is_taken_at_random(legal):
    results = nl.simulate(legal, "random", 2_000, rules={"pie": True})
    side = nl.advantage(results).pie["share"][1]
    assert gap(results) == pytest.approx(0.5 - side)


def test_unfinished_games_of_siege_leave_the_verdict_open(legal):
    found = nl.advantage(nl.simulate(legal, "random", 50, rules=SIEGE | {"max_turns": 4}))
    assert (found.unfinished, found.verdict) == (50, "not yet known")
    assert "50 unfinished games" in repr(found)


def test_a_sweep_has_columns_for_options_in_effect_and_owns_up_to_an_idle_one(legal):
    rows = nl.sweep(legal, "random", rules={"variant": ["standard", "fallout"]}, games=2)
    assert "fallout_destroys" in rows
    assert "reserve" not in rows
    idle = nl.sweep(legal, "random", rules={"reserve": [5]}, games=2)
    assert "Nothing is changed by reserve without variant=siege." in idle["cautions"][0]


def test_a_report_names_the_variant_and_only_the_options_that_changed(legal, tmp_path, monkeypatch):
    monkeypatch.setattr(type(resolve(legal)), "levels", lambda self, _: [self.player("random")])
    rules = {"variant": "fallout", "start_biohazard": "0,0", "hostages": 3, "pie": True}
    page = nl.report(legal, tmp_path, effort="quick", rules=rules).path.read_text("utf-8")
    assert "games of Fallout, a variant of the standard edition, by rulebook 0.9.3." in page
    assert page.count("(changed)") == len(rules)
    assert "pie taken" in page
    assert "flight_length" not in page
