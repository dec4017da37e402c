"""Files as each version of each format stored them. They must open for good: never remake them."""

import shutil
import zipfile

from helpers import SAMPLES
from small_games import Pig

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


def test_layout_table_1():
    assert nl.load_layout(SAMPLES / "layout-1.csv") == nl.load_layout(SAMPLES / "layout-1.json")


def test_record_1():
    assert nl.load_record(SAMPLES / "record-1.txt") == nl.load_results(
        SAMPLES / "results-1"
    ).replay(3)


def test_net_1_and_the_games_of_its_players():
    results = nl.load_results(SAMPLES / "results-1-strong")
    assert results.policies[0].nets[0].training == {"seed": 1, "start": None, "games": 240_000}
    assert [len(results.replay(n)) for n in range(4)] == results.games["actions"].tolist()


def test_designer_1(tmp_path):
    designer = nl.Designer(autosave=shutil.copy(SAMPLES / "designer-1.json", tmp_path))
    assert (designer.layout, designer.editor.locked) == (
        nl.load_layout(SAMPLES / "layout-1.json"),
        {(0, 0)},
    )
    assert designer.viewer.record == nl.load_record(SAMPLES / "record-1.txt")


def test_unfinished_work_1(tmp_path):
    """Folders of training, searching and the census, each stopped soon after it began."""
    board, quick = (
        nl.load_layout(SAMPLES / "layout-1.json"),
        {"effort": "quick", "rules": {"hostages": 2}},
    )
    for kind, finish in {
        "search": lambda out: nl.find_handicap(board, out=out, **quick).rules,
        "census": lambda out: nl.census(sample=4, out=out, **quick).layouts,
    }.items():
        assert finish(shutil.copytree(SAMPLES / f"{kind}-1", tmp_path / kind)) == finish(None)
    with zipfile.ZipFile(SAMPLES / "training-1.zip") as archive:
        archive.extractall(tmp_path / "training")
    assert nl.train(seed=4, games=240, out=tmp_path / "training") == nl.train(seed=4, games=240)


def test_layout_2_and_its_table():
    layout = nl.load_layout(SAMPLES / "layout-2.json")
    assert (layout.edition, layout.seats, dict(layout.rules)) == ("classic", 4, {"hostages": 6})
    assert layout.rivers == {(1, 0): ("w", "nw")}
    assert nl.load_layout(SAMPLES / "layout-2.csv") == layout


def test_results_record_and_net_1_of_the_classic_edition():
    results = nl.load_results(SAMPLES / "results-1-classic")
    assert results.layout == nl.load_layout(SAMPLES / "layout-2.json")
    assert results.policies[0].nets[0].edition == "classic"
    assert [len(results.replay(n)) for n in range(4)] == results.games["actions"].tolist()
    assert len(nl.load_record(SAMPLES / "record-1-classic.txt")) == 40


def test_designer_2(tmp_path):
    designer = nl.Designer(autosave=shutil.copy(SAMPLES / "designer-2.json", tmp_path))
    draft = designer.table.draft
    assert designer.layout == nl.load_layout(SAMPLES / "layout-2.json")
    assert (draft.edition, draft.rings, len(draft.tiles)) == ("classic", 5, 8)


def test_designer_3(tmp_path):
    designer = nl.Designer(autosave=shutil.copy(SAMPLES / "designer-3.json", tmp_path))
    editor, board = designer.editor, nl.load_layout(SAMPLES / "layout-1.json")
    assert not designer._message.value
    assert (editor.layout.notes, editor.locked) == ("Half a wo", {(0, 0)})
    assert (len(editor._bench.past), len(editor._bench.future), editor._deals) == (5, 1, 1)
    assert editor._bench.past[1].layout == board.replace(rules={"hostages": [3, 2]})
    assert editor._improve._cards[0].search.proposals[0].title == "unfair"
    assert (designer.panel.result.leading, designer.panel.stale) == ("greedy", True)
    assert (len(designer.table.draft.tiles), designer._tabs.widget.selected_index) == (5, 2)
    assert designer.viewer.game == nl.load_record(SAMPLES / "record-1.txt").positions[3]
    editor._edition.value = "standard"
    assert editor.layout.rules == {"hostages": (3, 2)}


def test_results_2_and_a_record_of_a_game_of_ones_own():
    stored = nl.load_results(SAMPLES / "results-2")
    assert (len(stored), stored.players, stored.rules) == (6, "mcts-20 vs random", {"goal": 12})
    record = nl.load_record(SAMPLES / "record-1-own.txt", setup=Pig())
    assert (record.start.goal, record.result) == (12, nl.Result(1, "points"))
    assert nl.load_results(SAMPLES / "results-2", setup=Pig(12)).replay(1) == record


def test_results_1_with_their_actions(monkeypatch):
    monkeypatch.setattr("nukes_lab._simulation.results.played_again", None)
    results = nl.load_results(SAMPLES / "results-1-actions")
    for row in results.games.itertuples():
        record = results.replay(row.game)
        assert (len(record), record.result) == (row.actions, nl.Result(row.winner, row.ending))
