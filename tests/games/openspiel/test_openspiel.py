"""OpenSpiel's games, one of each kind."""

import json

import pytest

import nukes_lab as nl
from nukes_lab._core.batch import ROTATE
from nukes_lab._simulation.python_batch import PythonBatch

pytest.importorskip("pyspiel", reason="It needs the extra 'openspiel'.")

SEARCHED = ["tic_tac_toe", "pig(winscore=8)", "kuhn_poker", "goofspiel(num_cards=3)", "catch"]
SEARCHED += ["misere(game=tic_tac_toe())", "python_iterated_prisoners_dilemma"]
UNSEARCHED = ["phantom_ttt", "negotiation", "tarok", "python_hangman"]


def spiel(name, **options):
    return nl.load_setup(f"openspiel:{name}", **options)


def played(name, player, games, **more):
    return nl.simulate(spiel(name), player, games, **{"workers": 1, "progress": False, **more})


@pytest.mark.parametrize("name", SEARCHED + UNSEARCHED)
def test_a_game_is_stored_resumed_written_and_read_in_silence(name, tmp_path, capfd):
    player = "mcts-3" if name in SEARCHED else "random"
    played(name, player, 2, out=tmp_path / "run")
    played(name, player, 4, out=tmp_path / "run")
    stored = nl.load_results(tmp_path / "run")
    assert list(stored.games["fingerprint"]) == list(played(name, player, 4).games["fingerprint"])
    record = stored.replay(3)
    assert nl.load_record(nl.record_text(record)).final.to_dict() == record.final.to_dict()
    for game in record.positions[:8]:
        back = nl.Game.from_dict(json.loads(json.dumps(game.to_dict())))
        assert (back.to_dict(), str(back)) == (game.to_dict(), str(game))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("name", "player"), [("kuhn_poker", "mcts-5"), ("negotiation", "random")])
def test_two_processes_play_the_same_games(name, player):
    one, two = (played(name, player, 12, workers=n).games for n in (1, 2))
    assert one.equals(two)


@pytest.mark.parametrize(
    ("name", "first"),
    [("connect_four", ROTATE), ("pig(winscore=9,players=3)", 2), ("backgammon", None)],
)
def test_the_quick_loop_plays_the_games_of_the_general_one(name, first):
    setup = spiel(name)
    players = [setup.player("random")] * setup.seats
    quick, general = setup.batch(players, 3, first), PythonBatch(setup, players, 3, first)
    assert type(quick) is not PythonBatch
    assert quick.play(0, 12).tolist() == general.play(0, 12).tolist()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("tic_tac_to", "did you mean 'tic_tac_toe'"),
        ("misere(game=tic_tac_to())", "did you mean 'tic_tac_toe'"),
        ("misere", "Missing parameter game"),
        ("pig(goal=3)", "Unknown parameter 'goal'"),
        ("mfg_garnet", "a game of a crowd"),
        ("crossword", "cannot list and play"),
        ("morpion_solitaire", "cannot copy"),
    ],
)
def test_a_game_that_cannot_work_gets_one_sentence(name, said, capfd):
    with pytest.raises(nl.InputError, match=said) as refusal:
        spiel(name)
    assert ". " not in str(refusal.value)
    assert capfd.readouterr().err == ""


def test_a_game_string_may_be_typed_loosely():
    assert spiel(" Pig ( winscore = 9, players = 3 )") == spiel("pig", players="3", winscore=9)


def test_without_resampling_there_is_no_search_and_the_verdict_says_so():
    assert "had no search" in repr(nl.balance(spiel("phantom_ttt"), effort="quick", workers=1))
    with pytest.raises(nl.InputError, match="mcts would see them"):
        played("phantom_ttt", "mcts", 1)


def test_partners_get_no_verdict_from_their_shared_wins():
    with pytest.raises(nl.InputError, match="No seat wins euchre alone"):
        nl.balance(spiel("euchre"), effort="quick")
    assert "can win euchre together" in nl.advantage(played("euchre", "random", 6)).notice


def test_openspiels_own_doubts_reach_the_results():
    assert "known issues" in nl.advantage(played("quoridor(board_size=3)", "random", 4)).notice


@pytest.mark.parametrize("name", ["matrix_rps", "goofspiel(num_cards=4)"])
def test_a_symmetric_simultaneous_game_favours_no_seat(name):
    winners = played(name, "mcts-12", 200).games["winner"]
    first, second = ((winners == seat).sum() for seat in (0, 1))
    assert first + second > 100
    assert abs(first - second) < 3 * (first + second) ** 0.5


def test_mcts_cannot_see_a_pending_move():
    start, player = spiel("matrix_rps").start(None), nl.policy("mcts", nodes=30)
    for seed in range(5):
        assert len({player.choose(start.play(move), seed=seed) for move in range(3)}) == 1
