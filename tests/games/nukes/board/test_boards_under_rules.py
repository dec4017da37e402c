import numpy as np
import pytest

import nukes_lab as nl
from nukes_lab._games.nukes.design.space import LegalBoards

CURRENT = {"rulebook": "0.9.8"}


def test_no_way_of_building_puts_a_barred_city_at_the_centre():
    assert "city" in nl.Draft.new(seed=0).legal_biomes()
    assert "city" not in nl.Draft.new(seed=0, rules=nl.Rules(**CURRENT)).legal_biomes()
    assert all(nl.validate(nl.generate("draft", seed=s, rules=CURRENT)).ok for s in range(4))
    with pytest.raises(ValueError, match="centre cannot be a city"):
        nl.generate(seed=0, locked={"0,0": "city"}, rules=CURRENT)
    board = nl.generate(seed=0, locked={"0,0": "city"}).replace(rules=CURRENT)
    assert not nl.validate(board).ok
    assert nl.validate(nl.make_legal(board)).ok
    space, rng = LegalBoards(board, []), np.random.default_rng(0)
    assert all(space.neighbour(space.start, rng).layout.tiles[0, 0] != "city" for _ in range(150))


@pytest.mark.parametrize("rules", [{"pie": True}, {"start_biohazard": ["3,0"]}])
def test_a_misfit_is_not_built_but_opens_from_a_file(rules, tmp_path):
    [name] = rules
    with pytest.raises(ValueError, match=name):
        nl.generate(seats=3, seed=0, rules=rules)
    path = nl.save_layout(nl.generate(seats=3, seed=0).replace(rules=rules), tmp_path / "a.json")
    board = nl.load_layout(path)
    assert [fault.code for fault in nl.validate(board).problems] == ["rules"]
    with pytest.raises(ValueError, match=name):
        nl.Game.new(board)


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("idle-rule", {"reserve": 5}),
        ("no-first-turn", {"variant": "siege", "reserve": 0}),
        ("home-cut-off", {"start_biohazard": ["2,0", "2,1", "3,-1"]}),
    ],
)
def test_rules_that_are_legal_but_odd_get_a_warning(code, rules):
    board = nl.load_layout("half-turn")
    assert code not in [warning.code for warning in nl.validate(board).warnings]
    check = nl.validate(board.replace(rules=rules))
    assert check.ok
    assert code in [warning.code for warning in check.warnings]
