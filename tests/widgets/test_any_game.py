"""The balance panel and the viewer on users' games, without a browser."""

import json
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest
from clicking import choices, words
from helpers import ROOT
from small_games import Auction, Heap, Nim, Pig, Race, ShellGame, TicTacToe

import nukes_lab as nl


@dataclass(frozen=True)
class Shout:
    """Whoever says the last word wins. The word "boom" breaks the game's code."""

    to_move: int
    vocabulary: tuple
    said: tuple = ()

    @property
    def result(self):
        return nl.Result(1 - self.to_move, "<i>Last</i> word") if len(self.said) == 5 else None

    def legal_actions(self):
        return list(self.vocabulary)

    def play(self, word):
        assert word != "boom", "<b>too loud"
        return replace(self, to_move=1 - self.to_move, said=(*self.said, word))


@dataclass(frozen=True)
class Shouting(nl.Setup):
    vocabulary: tuple = ("<b>hey", "ho")
    voice: str = nl.option("Soft", choices=["Soft", "<b>Loud"])
    seats, name = 2, "<b>Shouting"

    def start(self, first):
        return Shout(first, self.vocabulary)


def take_one(game):
    return 1


@dataclass(frozen=True)
class DrawnNim(Nim):
    def players(self):
        return [take_one]

    def draw(self, game):
        return f"<svg><text>{game.left} of {self.stones}, {1 / (game.left - 2):.0f}</text></svg>"


@dataclass(frozen=True)
class BudgetNim(Nim):
    """Its level depends on its options, as the usual ones do, and costs far less."""

    def players(self):
        return [f"mcts-{self.stones - 3}"]


def new_game(viewer, seat=0, rival="random"):
    viewer._seat._place.value, viewer._seat.rival.value = seat, rival
    viewer._seat.starter.children[-1].click()
    viewer._job.wait()
    return viewer


def buttons(viewer):
    return choices(viewer._scene._buttons)


def press(viewer, text=None):
    offered = buttons(viewer)
    offered[text or next(iter(offered))]()
    viewer._job.wait()


def play_on(viewer):
    viewer._seat.continuer.children[-1].click()
    viewer._job.wait()


def screen(viewer):
    parts = viewer._scene.picture, viewer._story, viewer._seat._prompt, viewer._job.message
    return " ".join(part.value for part in parts)


def simulated(panel, player=None):
    panel._players[0].value = player or panel._players[0].value
    panel._run.click()
    found = panel.wait()
    assert panel._job.message.value == ""
    return found


@pytest.mark.parametrize("setup", [TicTacToe(), Nim(seats=3), Pig(), Race(), Auction(), ShellGame])
def test_a_person_plays_a_whole_game_which_downloads_and_opens_again(setup):
    viewer = new_game(nl.GameViewer(setup), 1, "mcts")
    while viewer.game.result is None:
        press(viewer)
    played, (_, text) = viewer.record, viewer._files.download()
    assert viewer._job.message.value == ""
    assert str(played.result).lower() in viewer._story.value.lower()
    again = nl.GameViewer(setup)
    again._files.read(text)
    assert again.record == played


def test_chance_follows_the_seed_and_take_back_draws_nothing_new():
    def rolled(seed):
        viewer = new_game(nl.GameViewer(Pig(30), seed=seed))
        for _ in range(3):
            press(viewer, "roll")
        return viewer

    viewer = rolled(1)
    before = viewer.record
    assert before == rolled(1).record != rolled(2).record
    viewer._seat._back.click()
    assert len(viewer.record) < len(before)
    press(viewer, "roll")
    assert viewer.record == before


def test_nothing_on_screen_depends_on_a_secret():
    screens = set()
    for pea in range(3):
        viewer = nl.GameViewer(ShellGame())
        viewer.show(nl.GameRecord(ShellGame().start(0), [pea]), 1)
        play_on(viewer)
        seen = [screen(viewer), viewer._still()]
        viewer._skip(-1)
        screens.add((*seen, screen(viewer)))
    [(now, _, earlier)] = screens
    assert "drawn at random" in now
    assert "Chance: hidden" in now
    assert "nothing for you to see" in earlier


def test_a_secret_cannot_be_had_by_going_back_changing_seat_or_downloading():
    viewer = new_game(nl.GameViewer(Auction()), 1)
    press(viewer)
    mine, seat = viewer._match, viewer._seat
    seat._take_back()
    seat._next_place.value = 0
    play_on(viewer)
    viewer._step.value = 1
    play_on(viewer)
    assert viewer._match == mine
    with pytest.raises(nl.InputError, match="when the game is over"):
        viewer._files.download()
    new_game(viewer)
    viewer._shelf.button.click()
    assert "Seat 0: hidden" in screen(viewer)
    while viewer.game.result is None:
        press(viewer)
    assert all(f"Seat 0: {card}" in screen(viewer) for card in range(1, 5))


@pytest.mark.parametrize("game", ["kuhn_poker", "phantom_ttt", "matrix_rps"])
def test_an_openspiel_game_with_secrets_is_played_to_its_end(game):
    pytest.importorskip("pyspiel")
    viewer = new_game(nl.GameViewer(f"openspiel:{game}"), 1)
    assert "Seat 0: hidden" in screen(viewer)
    while viewer.game.result is None:
        assert "nl-note bad" not in screen(viewer)
        press(viewer)
    assert nl.GameViewer(nl.load_record(viewer._files.download()[1])).record == viewer.record


def test_many_actions_are_searched_and_a_late_click_plays_nothing():
    viewer = new_game(nl.GameViewer(Shouting(tuple(f"word {n}" for n in range(500)))))
    scene = viewer._scene
    scene._confirm.click()
    assert (buttons(viewer), len(viewer.record)) == ({}, 0)
    scene._search.value = "499 WORD"
    scene._confirm.click()
    viewer._job.wait()
    scene._confirm.click()
    assert (viewer.record[0], len(viewer.record)) == ("word 499", 2)

    viewer = new_game(nl.GameViewer(Shouting()))
    old = buttons(viewer)["ho"]
    press(viewer, "ho")
    old()
    assert len(viewer.record) == 2


def test_an_exception_is_a_sentence_and_the_game_goes_on():
    viewer = nl.GameViewer(Shouting())
    viewer.show(nl.GameRecord(Shout(0, ("ho", "boom")), ["ho", "ho"]), 2)
    play_on(viewer)
    press(viewer, "boom")
    assert "raised AssertionError: &lt;b&gt;too loud" in viewer._job.message.value
    assert (len(viewer.record), list(buttons(viewer))) == (2, ["ho", "boom"])


def test_a_record_is_drawn_by_its_set_up_and_a_failed_drawing_stops_nothing():
    record = nl.simulate(DrawnNim(6), take_one, 1, seed=0, workers=1).replay(0)
    loaded = nl.load_record(nl.record_text(record), setup=DrawnNim())
    for viewer in map(nl.GameViewer, (record, loaded)):
        assert "6 of 6" in viewer._scene.picture.value
    viewer._step.value = 4
    assert (viewer._scene.picture.value, "ZeroDivisionError" in screen(viewer)) == ("", True)
    viewer._skip(1, True)
    assert "1 of 6" in screen(viewer)
    with pytest.raises(nl.InputError, match="which set-up"):
        nl.GameViewer(nl.GameRecord(Heap(0, 5, 2), []))


def test_one_viewer_shows_games_of_different_kinds_and_goes_back(legal):
    viewer = new_game(nl.GameViewer(Pig()))
    press(viewer)
    mine = viewer._match
    viewer.show(nl.GameRecord(nl.Game.new(legal), []))
    assert "Hostages held" in viewer._story.value
    viewer._shelf.button.click()
    assert (viewer._match, "PigTurn" in screen(viewer)) == (mine, True)


def test_users_text_stays_text():
    panel = nl.BalancePanel(Shouting())
    panel._form._fields["voice"].value = "<b>Loud"
    assert panel.layout.voice == "<b>Loud"
    panel._pin.click()
    simulated(panel, "random")
    panel._games.click()
    viewer = new_game(panel._viewer)
    while viewer.game.result is None:
        press(viewer, "<b>hey")
    shown = panel._view.value + screen(viewer)
    assert "&lt;i&gt;Last" in shown
    assert "<b>" not in shown
    assert "<i>" not in shown


def test_a_bad_value_is_marked_at_its_field_and_holds_up_the_run():
    panel = nl.BalancePanel(Race())
    form = panel._form
    assert "from 8 to 12" in form._notes["length"].value
    form._fields["length"].value, form._fields["head_start"].value = "99", "3"
    assert "The set-up keeps 8" in form._notes["length"].value
    assert panel.layout == Race(8, 3)
    panel._run.click()
    assert "Mend length under Options" in panel._job.message.value
    form._fields["length"].value = "9"
    assert (form.faults, panel.layout) == ({}, Race(9, 3))


def test_the_same_level_plays_both_set_ups_and_earlier_results_come_back():
    panel = nl.BalancePanel(BudgetNim(4))
    first = simulated(panel)
    panel._pin.click()
    panel._form._fields["stones"].value = "5"
    assert panel.stale
    second = simulated(panel)
    assert first.leading != second.leading == panel._pinned.measured.balance.leading
    assert "Against the pinned set-up" in panel._view.value
    panel._shelf.button.click()
    assert (repr(panel.result), panel.stale) == (repr(first), True)
    panel._form._fields["seats"].value = "3"
    assert "has 2 seats, and this one has 3" in panel._view.value
    assert len(panel._players) == 3


def test_a_result_of_the_users_own_players_comes_back_with_its_games():
    panel, again = nl.BalancePanel(DrawnNim()), nl.BalancePanel(DrawnNim())
    found = simulated(panel, "take_one")
    again._restore(json.loads(json.dumps(panel._saved())))
    again._games.click()
    again._viewer._watching.finding.wait()
    assert again._viewer.record == found.results["take_one"].replay(0)


def test_a_run_that_meets_an_exception_says_so_and_keeps_the_last_result():
    panel = nl.BalancePanel(Shouting())
    found = simulated(panel, "random")
    panel._form._fields["vocabulary"].value = "ho,boom"
    panel._run.click()
    assert panel.wait() is found
    assert "raised AssertionError" in words(panel._job.message)


def test_a_users_game_does_not_load_numba():
    code = (
        "import sys, nukes_lab as nl, small_games\n"
        "panel = nl.BalancePanel(small_games.Race())\n"
        "panel._players[0].value = 'random'\n"
        "panel.run()\n"
        "nl.GameViewer(panel.wait().results['random'])\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "tests", check=True, timeout=120)
