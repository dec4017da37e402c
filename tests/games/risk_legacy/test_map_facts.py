import pytest

import nukes_lab as nl
from nukes_lab._games.risk_legacy.analyses.battle import battle
from nukes_lab._games.risk_legacy.analyses.chokepoints import chokepoints_of
from nukes_lab._games.risk_legacy.analyses.reachability import reachability_of
from nukes_lab._games.risk_legacy.board import editing
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.formats.maps import load_map

WORLD = load_map("risk-world").board
LINE = Board.from_dict(
    {
        "continents": {"All": {"bonus": 1, "territories": list("ABCDE")}},
        "borders": [["A", "B"], ["B", "C"], ["C", "D"]],
        "one_way": [["D", "E"]],
        "cities": {"B": "capital"},
        "forts": {"B": 1},
    }
)


def test_australia_is_the_worlds_one_stronghold():
    found = chokepoints_of(WORLD)
    [(gate, behind, _, bonus)] = found.strongholds.itertuples(index=False)
    assert (gate, behind, bonus) == ("Southeast_Asia", WORLD.continents["Australia"].territories, 2)
    assert found.continents["gates"].tolist() == [3, 2, 4, 3, 5, 1]
    assert found.table.set_index("territory")["seals"]["Indonesia"] == 3


def test_a_way_out_does_not_open_a_stronghold_and_a_way_in_does():
    out, back = (WORLD.replace(one_way=[["New_Guinea", "Peru"][::way]]) for way in (1, -1))
    assert chokepoints_of(out).strongholds["gate"].tolist() == ["Southeast_Asia"]
    assert "No single territory" in repr(chokepoints_of(back))


def test_a_march_pays_tolls_and_leaves_a_troop_at_every_step():
    found = reachability_of(LINE, LINE.legal_starts(), 8)
    rows = found.table.set_index(["start", "territory"])
    assert rows.loc["A", ["steps", "troops", "turns"]].to_numpy().tolist() == [
        [1, 9, 1],
        [2, 10, 1],
        [3, 11, 1],
        [4, 12, 2],
    ]
    # Of 11 troops, one stays in A, the toll takes 7, and one stays in B.
    assert rows.loc[("A", "C"), "raid"] == pytest.approx(battle(2, 8).win)
    assert found.by_start["reached"].tolist() == [4, 4, 4, 0]
    assert "0 to 4 of the other 4" in repr(found)


def test_marks_are_paid_for_from_the_supply_and_given_back():
    marked = editing.with_entry(WORLD, "scars", "Peru", "bunker")
    for name in WORLD.territories[:3]:
        marked = editing.with_entry(marked, "coins", name, 6)
    assert [marked.supply[pile] for pile in ("bunker", "first_coins", "upgrade")] == [2, 0, 38]
    for name in ("Peru", *WORLD.territories[:3]):
        marked = editing.without_territory(marked, name)
    assert marked.supply == WORLD.supply


def test_renaming_and_removing_carry_everything_along():
    board = WORLD.replace(ground_zero="Peru", cities={"Peru": "minor"}, named={"Australia": "Ann"})
    renamed = editing.renamed_continent(
        editing.renamed_territory(board, "Peru", "In ca"), "Australia", "Oz"
    )
    assert (renamed.ground_zero, renamed.named, [*renamed.cities]) == (
        "In_ca",
        {"Oz": "Ann"},
        ["In_ca"],
    )
    assert renamed.touches["In_ca"] == board.touches["Peru"]
    for name in board.continents["Australia"].territories:
        renamed = editing.in_continent(renamed, name, "Asia")
    assert ("Oz" in renamed.continents, renamed.named) == (False, {})
    with pytest.raises(nl.InputError, match="already a territory called 'brazil'"):
        editing.renamed_territory(board, "Peru", "brazil")
