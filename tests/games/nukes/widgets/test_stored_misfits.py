"""Boards that carry an option of another edition, or one that lists regions."""

import pytest

import nukes_lab as nl
from nukes_lab._games.nukes.design.workbench import Workbench


def test_another_editions_option_is_a_fault_that_the_editor_sets_aside(run, tmp_path):
    board = nl.generate(edition="classic", seed=1).replace(rules={"variant": "fallout"})
    path = nl.save_layout(board, tmp_path / "board.json")
    status, output, _ = run("validate", path)
    assert (status, "variant is a rule of the standard edition" in output) == (1, True)
    status, _, error = run("simulate", path, "--games", 1)
    assert (status, "variant is a rule of the standard edition" in error) == (2, True)
    assert nl.Editor(path).layout == board.replace(rules={})
    bench = Workbench(nl.load_layout("mirror"))
    bench.load(board)
    assert "variant is set aside, since only the standard edition has it" in bench.news
    assert dict(bench.now.revised(nl.load_layout("mirror")).layout.rules) == {"variant": "fallout"}
    with pytest.raises(nl.InputError, match="variant"):
        nl.Editor(board.replace(rules={"variant": "sieeeeege"}))


@pytest.mark.parametrize("regions", ["0,0+1,0", ("0,0",), ("0,0", "1,0", "0,1", "1,-1")])
def test_starting_biohazard_is_not_taken_for_one_value_a_seat(regions):
    board = nl.load_layout("mirror").replace(rules={"start_biohazard": regions})
    assert nl.make_legal(board).rules == board.rules
    assert Workbench(board).now.revised(nl.generate(seats=3, seed=1)).layout.rules == board.rules
