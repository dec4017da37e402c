"""Placement rules on the command line, and for games that have no board."""

import pytest
from small_games import Nim

import nukes_lab as nl

RULES = ("no water beside a home", "no two deserts touching")


def test_generate_saves_the_rules_and_validate_checks_them(run, tmp_path):
    flags = [word for rule in RULES for word in ("--placement", rule)]
    file = tmp_path / "dry.json"
    assert run("generate", *flags, "-o", file)[0] == 0
    assert nl.load_layout(file) == nl.generate(seed=0, placement=RULES)
    assert run("validate", file)[0] == 0
    status, out, _ = run("validate", file, "--placement", "no field")
    assert (status, "'no field' is broken at" in out) == (1, True)


def test_optimise_refuses_before_it_plays(run, tmp_path):
    status, _, error = run("optimise", "half-turn", "--placement", "no water", "-o", tmp_path)
    assert (status, "can meet the placement rule 'no water'" in error) == (2, True)


@pytest.mark.parametrize("tool", ["optimise", "validate"])
def test_they_do_not_apply_to_a_game_of_ones_own(tool):
    with pytest.raises(nl.InputError, match="for boards of Nukes, and do not apply to Nim"):
        getattr(nl, tool)(Nim(), placement=RULES)
