"""Files as each version of each format stored them. They must open for good: never remake them."""

from helpers import SAMPLES

import nukes_lab as nl


def test_layout_1():
    layout = nl.load_layout(SAMPLES / "layout-1.json")
    assert (layout.name, layout.notes, layout.credit) == ("Île d'essai", "Two\nlines", "Nukes Lab")
    assert (layout.homes, layout.symmetry) == (((-3, 0), (3, 0)), "mirror")
    assert nl.validate(layout).ok


def test_results_1():
    results = nl.load_results(SAMPLES / "results-1")
    assert (len(results), results.players, results.first) == (12, "random vs raider", "rotate")
    assert results.rules == nl.Rules(support_per="unit", hostages=(8, 9))
    for row in results.games.itertuples():
        record = results.replay(row.game)
        assert (len(record), record.result) == (row.actions, nl.Result(row.winner, row.ending))
