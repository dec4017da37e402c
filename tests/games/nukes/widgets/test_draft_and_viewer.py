"""The draft table and the game viewer, without a browser."""

import json
import threading

import pytest
from helpers import SAMPLES

import nukes_lab as nl
from nukes_lab._core.record_text import record_text
from nukes_lab._design.match import Match
from nukes_lab._widgets.viewer import watch


def reloaded(widget, fresh):
    fresh._restore(json.loads(json.dumps(widget._saved())))
    return fresh


def lay(table, tiles=1):
    for _ in range(tiles):
        table._touch(table.draft.legal_places(table._biome)[0], "")


def play(viewer, actions=1):
    for _ in range(actions):
        viewer._seat.play(str(viewer.game.legal_actions()[0]))
        viewer._job.wait()


def new_game(viewer, seat=0, rival="greedy"):
    viewer._seat._place.value, viewer._seat.rival.value = seat, rival
    viewer._seat.starter.children[-1].click()
    viewer._job.wait()
    return viewer


@pytest.fixture(scope="module")
def results(legal):
    return nl.simulate(legal, "nuker", 12, seed=1)


@pytest.mark.parametrize("version", [1, 2])
def test_the_draft_and_the_game_of_an_older_autosave_open(version):
    saved = json.loads((SAMPLES / f"designer-{version}.json").read_text(encoding="utf-8"))
    table, viewer = nl.DraftTable(), nl.GameViewer(edition=saved["layout"].get("edition"))
    table._restore({"draft": saved["draft"]})
    game = {key: saved[key] for key in ("record", "seat", "rival")}
    viewer._restore(game)
    assert saved["draft"].items() <= table._saved()["draft"].items()
    assert game.items() <= viewer._saved().items()


def test_a_reload_keeps_who_sits_where_and_take_back():
    table = nl.DraftTable(seats=3, seed=4)
    table._who[2].value, table._who[1].value = "person", "random"
    lay(table, 3)
    again = reloaded(table, nl.DraftTable())
    assert [who.value for who in again._who[:3]] == ["person", "random", "person"]
    for one in (table, again):
        lay(one, 2)
    assert again.draft == table.draft
    while not table._back.disabled:
        table._back.click()
        again._back.click()
        assert again.draft == table.draft
    assert again._back.disabled


def test_new_draft_leaves_a_way_back_however_often_it_is_pressed():
    table = nl.DraftTable()
    lay(table, 2)
    mine = table.draft
    for _ in range(3):
        table._new.click()
    table = reloaded(table, nl.DraftTable())
    assert table.draft != mine
    assert len(table._shelf.choice.options) == 1
    table._shelf.button.click()
    assert (table.draft, table._back.disabled) == (mine, False)


def test_handing_the_last_seat_to_a_drafter_can_be_taken_back():
    table = nl.DraftTable()
    lay(table)
    mine = table.draft
    table._who[0].value = "random"
    assert table.draft.finished
    table._finish.click()
    table = reloaded(table, nl.DraftTable())
    table._back.click()
    assert (table.draft, table._who[0].value) == (mine, "person")


def test_a_finished_draft_is_said_to_be_in_the_editor_only_while_it_is(legal):
    editor = nl.Editor(legal.replace(name="Lake", rules={"hostages": 9}))
    table = nl.DraftTable(editor)
    table._finish.click()
    assert "in the editor" in table._status.value
    assert (editor.layout.name, editor.layout.rules) == ("Lake", {"hostages": 9})
    editor.layout = legal
    assert "in the editor" not in table._status.value
    table._send.click()
    assert editor.layout.tiles == table.layout.tiles


@pytest.mark.parametrize(
    ("widget", "saved"),
    [
        (nl.DraftTable, {"draft": {"seats": 2}}),
        (nl.DraftTable, {"draft": {"seats": 2, "laid": [["field", "3,3"]]}}),
        (nl.DraftTable, {"draft": {"seats": 2, "laid": []}, "back": [1]}),
        (nl.DraftTable, {"draft": {"seats": 2, "laid": []}, "who": ["nobody"]}),
        (nl.DraftTable, {"earlier": [3]}),
        (nl.GameViewer, {"record": 3}),
        (nl.GameViewer, {"record": "half a game"}),
        (nl.GameViewer, {"rival": "nobody"}),
        (nl.GameViewer, {"next": 3}),
    ],
)
def test_damage_is_refused_and_changes_nothing(widget, saved):
    shown = widget()
    before = shown._saved()
    with pytest.raises((KeyError, TypeError, ValueError)):
        shown._restore(saved)
    assert shown._saved() == before
    shown._restore({})
    assert shown._saved() == before


def test_a_reload_keeps_the_seat_the_rival_and_its_chances(legal):
    viewer = new_game(nl.GameViewer(legal, seed=7), 1, "random")
    play(viewer, 3)
    viewer._seat.rival.value = "rush"
    again = reloaded(viewer, nl.GameViewer(legal))
    assert "You play seat 1 against random" in again._story.value
    for one in (viewer, again):
        play(one, 8)
    assert again.record == viewer.record
    assert new_game(again, 1, "random").record == new_game(viewer, 1, "random").record


def test_a_loss_never_reads_as_a_win(legal, results):
    record = results.replay(0)
    for seat in (0, 1):
        viewer = nl.GameViewer(legal)
        viewer._restore(Match(record, seat, "greedy").document)
        story, won = (
            reloaded(viewer, nl.GameViewer(legal))._story.value,
            record.result.winner == seat,
        )
        assert ("You won" in story, "good" in story, "You lost" in story) == (won, won, not won)


@pytest.mark.parametrize("way", ["new game", "watch", "open", "play on from the start"])
def test_a_game_in_progress_can_be_had_back(legal, results, way):
    viewer = new_game(nl.GameViewer(legal), 1, "rush")
    play(viewer, 4)
    mine = viewer._match
    for _ in range(2):
        if way == "new game":
            new_game(viewer)
        elif way == "watch":
            watch(viewer, results)
            viewer._watching.finding.wait()
        elif way == "open":
            viewer._files.read(record_text(results.replay(3)).encode())
        else:
            viewer._step.value = 0
            viewer._seat.continuer.children[-1].click()
            viewer._job.wait()
    assert viewer.record != mine.record
    viewer = reloaded(viewer, nl.GameViewer(legal))
    assert viewer._shelf.choice.value.startswith("1. seat 1 against rush, unfinished")
    viewer._shelf.button.click()
    assert viewer._match == mine
    assert "You are seat 1" in viewer._seat._prompt.value


@pytest.mark.parametrize("seat", [0, 1])
def test_a_saved_unfinished_game_is_played_on_from_either_seat(three_seats, results, seat):
    whole = results.replay(0)
    viewer = nl.GameViewer(three_seats)
    viewer._files.read(record_text(nl.GameRecord(whole.start, whole[:5])).encode())
    assert viewer._seat._next_place.options == (0, 1)
    viewer._seat._next_place.value = seat
    viewer._seat.continuer.children[-1].click()
    viewer._job.wait()
    assert (viewer.record[:5], viewer.game.to_move) == (whole[:5], seat)
    assert f"You are seat {seat}" in viewer._seat._prompt.value


def test_a_late_reply_does_not_replace_the_game_opened_meanwhile(legal, results, monkeypatch):
    viewer, opened, replies = nl.GameViewer(legal), threading.Event(), Match.with_replies
    monkeypatch.setattr(Match, "with_replies", lambda *given: opened.wait() and replies(*given))
    viewer._restore(Match(nl.GameRecord(nl.Game.new(legal), []), 1, "greedy").document)
    viewer.show(results.replay(2))
    opened.set()
    viewer._job.wait()
    assert viewer.record == results.replay(2)


def test_go_to_names_only_what_is_on_screen(results):
    viewer = nl.GameViewer(results)
    picks = viewer._watching.picks
    for leave in (viewer._watching.number.set_trait, viewer._step.set_trait):
        picks.value = "the longest game"
        assert (picks.value, viewer.game.result is None) == ("the longest game", False)
        assert viewer.record == results.replay(viewer._watching.number.value)
        leave("value", (viewer._watching.number.value + 1) % 12)
        assert picks.value == "choose a game"
    picks.value = "the longest game"
    new_game(viewer)
    assert (picks.value, viewer._watching.number.layout.display) == ("choose a game", "none")
