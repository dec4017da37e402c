"""People in every seat, notes on a record, exploring, advice and reviews, in the viewer."""

import json

import pytest
from clicking import choices, words
from small_games import Auction, Nim, Pig

import nukes_lab as nl
from nukes_lab._design.match import PEOPLE, PEOPLE_WITH_DICE, Match
from nukes_lab._games.nukes.drawing.turns import ADVICE


def settled(viewer):
    jobs = viewer._job, viewer._advice.job, viewer._reviewing.job
    for job in jobs * 3:
        job.wait()
    assert not any(job.running or "bad" in job.message.value for job in jobs)
    return viewer


def new_game(setup, rival=PEOPLE, first="as usual"):
    viewer = nl.GameViewer(setup)
    viewer._seat.rival.value, viewer._seat._first.value = rival, first
    viewer._seat.starter.children[-1].click()
    return settled(viewer)


def press(viewer, *labels):
    for label in labels:
        choices(viewer._scene._buttons)[str(label)]()
        settled(viewer)


def reloaded(viewer):
    again = nl.GameViewer(viewer._source.setup)
    again._restore(json.loads(json.dumps(viewer._saved())))
    return settled(again)


def test_a_table_game_is_clicked_in_named_undone_and_saved(legal):
    played = nl.simulate(legal, "greedy", 1, first=1).replay(0)
    viewer = new_game(legal, first=1)
    for seat, name in enumerate(["<b>Ann ", "Bo"]):
        viewer._notes.names[seat].value = name
    for action in played[:7]:
        viewer._seat.play(action)
    viewer._notes.comment.value = "Bo was distracted."
    viewer._seat.play(played[7])
    viewer._seat._back.click()
    viewer._notes.resigner.value = 1
    viewer._notes.resign.click()
    assert viewer._notes.names[0].value == "<b>Ann "
    for shown in (viewer, reloaded(viewer)):
        record = nl.load_record(shown._files.download()[1])
        assert (record.start, record.actions) == (played.start, played[:7])
        assert (record.names, record.comments) == (("<b>Ann", "Bo"), {7: "Bo was distracted."})
        assert "<b>Ann (seat 0) wins by resignation" in words(shown._story)
        assert ("<b>" in shown._story.value, "distracted" in shown._story.value) == (False, True)
        shown._seat.play(played[7])
        shown._seat._back.click()
        assert (len(shown.record), shown.record.result) == (7, None)


def test_real_dice_are_entered_and_others_are_rolled():
    viewer = new_game(Pig(), PEOPLE_WITH_DICE)
    press(viewer, "roll", 6, "hold", "roll", 1)
    assert (list(viewer.record), viewer.game.scores) == (["roll", 6, "hold", "roll", 1], (6, 0))
    viewer = new_game(Pig())
    press(viewer, "roll")
    assert len(viewer.record) == 2
    assert PEOPLE_WITH_DICE not in nl.GameViewer(Nim())._seat.rival.options


def test_secrets_are_hidden_while_the_screen_changes_hands():
    viewer = new_game(Auction())
    for bid in (3, 1):
        assert (choices(viewer._scene._buttons), "hidden" in viewer._still()) == ({}, True)
        viewer._seat._look.click()
        assert "Seat 0: 3" not in viewer._story.value
        press(viewer, bid)
    viewer._exploring.explore()
    viewer._advice.switch.value = True
    viewer._reviewing.button.click()
    assert (viewer._is_exploring, viewer._advice.text.value) == (False, "")
    assert "shows the secrets" in viewer._job.message.value
    assert "hidden" in reloaded(viewer)._still()


def test_people_cannot_be_seated_to_see_a_rivals_secrets():
    viewer = new_game(Auction(), "random")
    viewer._seat._next_rival.value = PEOPLE
    viewer._seat._play_on()
    assert settled(viewer)._match.rival == "random"


def test_exploring_leaves_the_game_as_it_was_and_keeps_each_line():
    viewer = new_game(Nim(12), "random")
    press(viewer, 1, 1)
    game = viewer._match
    viewer._step.value = 1
    viewer._exploring.button.click()
    press(viewer, 3, 3)
    viewer._step.value = 2
    press(viewer, 2)
    for shown in (reloaded(viewer), viewer):
        assert list(map(str, shown.record)) == ["1", "3", "2"]
        shown._exploring.back.click()
        assert (shown._match, shown._step.value) == (game, 1)
        lines = [entry["work"]["record"] for entry in shown._shelf.saved()]
        lines = [list(map(str, nl.load_record(text, setup=Nim(12)))) for text in lines]
        assert lines == [["1", "3", "2"], ["1", "3", "3"]]


def test_a_game_that_is_left_while_exploring_is_shelved():
    viewer = new_game(Nim(12), "random")
    press(viewer, 1)
    game = viewer._match
    viewer._exploring.button.click()
    viewer._seat.starter.children[-1].click()
    settled(viewer)._shelf.button.click()
    assert (viewer._match, viewer._is_exploring) == (game, False)


def test_a_name_typed_while_the_rival_thinks_loses_neither():
    viewer = new_game(Nim(12), "random")
    viewer._set(before := viewer._match.after(1))
    viewer._notes.names[0].value = "Ann"
    viewer._advance(before, before.after(2))
    assert (list(viewer.record), viewer.record.names) == ([1, 2], ("Ann", ""))


def test_a_rival_with_nothing_to_say_leaves_the_buttons_as_they_are():
    """A click between the two would otherwise be taken for a late one."""
    viewer = new_game(Nim(12), "random")
    click = choices(viewer._scene._buttons)["2"]
    viewer._seat._reply(viewer._match, viewer._hooks)
    viewer._notes.comment.value = "Hm."
    click()
    assert settled(viewer).record[0] == 2


def test_the_best_turn_follows_the_position_and_can_be_tried(legal):
    viewer = nl.GameViewer(start := nl.Game.new(legal))
    viewer._advice.switch.value = True
    assert ADVICE in settled(viewer)._still()
    viewer._advice.trial.click()
    assert list(viewer.record) == nl.analyse(start).lines[0].actions
    assert "Seat 1 is to move" in settled(viewer)._advice.text.value
    viewer._advice.switch.value = False
    assert ADVICE not in settled(viewer)._still()


def test_a_review_jumps_to_its_turns_and_goes_with_its_game():
    setup = Nim(10)
    viewer = nl.GameViewer(setup)
    viewer.show(nl.GameRecord(setup.start(0), [2, 1, 1, 2, 3, 1]))
    review = viewer._reviewing
    review.button.click()
    settled(viewer)._exploring.button.click()
    choices(review.mistakes)["Turn 3: missed a forced win"]()
    assert (viewer._step.value, viewer._is_exploring, review.better) == (2, False, ["3"])
    assert "Better: 3" in review.text.value
    viewer.show(nl.GameRecord(setup.start(0), [1]))
    assert review.graph.picture == ""


@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_follows_its_person_through_a_change_of_seats(legal, seat):
    record = nl.GameRecord(nl.Game.new(legal, {"pie": True}), ["return -3,0", "end"])
    match = Match(record, seat, "greedy").after("take")
    assert (match.seat, match.seat_at(2), match.up_to(2).seat) == (1 - seat, seat, seat)
    assert match.own_steps() == [[0, 1], [2]][seat]
