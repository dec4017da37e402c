"""Positions of every game, against proofs and against games whose answers are known."""

import threading

import pytest
from examples import EXAMPLES, openspiel
from helpers import SAMPLES
from small_games import Auction, Grid, Nim, Pig, TicTacToe

import nukes_lab as nl

ALL = [make for kinds in EXAMPLES.values() for make in kinds.values()]


def after(game, actions):
    return nl.GameRecord(game, actions).final


def first_where(setup, wanted, player="random", games=40):
    results = nl.simulate(setup, player, games, workers=1)
    positions = (game for n in range(games) for game in results.replay(n).positions[:-1])
    return next(filter(wanted, positions))


def holds_together(game, found):
    assert sum(found.win_chances) == pytest.approx(1)
    chances = [line.win_chance for line in found.lines]
    assert chances == sorted(chances, reverse=True)
    assert bool(found.lines) == (game.to_move != "chance")
    for line in found.lines:
        assert all(type(action) is str for action in line.actions)
        assert 0 <= line.low <= line.win_chance + 1e-9 <= line.high + 2e-9 <= 1 + 2e-9
        after(game, line.actions + line.continuation)
    assert found.judge in repr(found)
    assert found.judge in found._repr_html_()


@pytest.mark.parametrize("make", ALL)
def test_every_game_is_analysed_at_its_start_within_it_and_at_its_end(make):
    setup = make()
    record = nl.simulate(setup, "random", 1, seed=3).replay(0)
    judge = None if isinstance(record.start, nl.Game) else "mcts-30"
    for game in (record.start, record.positions[1], record.positions[-2]):
        found = nl.analyse(game, judge)
        holds_together(game, found)
        assert len(found.win_chances) == setup.seats
    end = nl.analyse(record.final, judge, setup=setup)
    assert (end.lines, "The game is over" in repr(end)) == ([], True)
    if record.result.winner is not None:
        assert end.win_chances[record.result.winner] == 1


@pytest.mark.parametrize("rules", [{"variant": "siege"}, {"variant": "fallout"}, {"pie": True}])
def test_a_line_is_a_whole_turn_under_the_variants(legal, rules):
    game = nl.Game.new(legal, rules)
    holds_together(game, found := nl.analyse(game))
    for line in found.lines:
        assert after(game, line.actions).to_move == 1
    assert nl.analyse(game).lines == found.lines


def test_turns_that_begin_alike_are_told_apart(legal):
    found = nl.analyse(nl.Game.new(legal), "mcts-30")
    assert [line.actions[0] for line in found.lines] == ["return -3,0"] * 3


def test_many_seats_each_have_a_chance():
    game = nl.Game.new(nl.generate("terraform", seats=5, seed=1, edition="classic"))
    holds_together(game, found := nl.analyse(game, lines=1))
    assert min(found.win_chances) > 0.01


def test_a_question_of_consent_is_answered_by_the_seat_that_is_asked():
    record = nl.load_record(SAMPLES / "record-1-classic.txt")
    game = next(game for game in record.positions if "accept" in game.legal_actions())
    holds_together(game, found := nl.analyse(game))
    assert sorted(line.actions for line in found.lines) == [["accept"], ["refuse"]]
    assert found.lines[0].win_chance == found.win_chances[game.to_move]


def test_a_proof_overrides_the_estimate(legal):
    def is_won_in_two(game):
        if game.mid_turn or nl.solve(game, 1, nodes=300_000).forced:
            return False
        return nl.solve(game, 2, nodes=300_000).forced

    game = first_where(nl.load_setup("half-turn", hostages=3), is_won_in_two)
    found, seat = nl.analyse(game), game.to_move
    assert (found.proof.seat, found.proof.turns, found.proof.line.result.winner) == (seat, 2, seat)
    assert found.win_chances[seat] == found.lines[0].win_chance == 1
    # The rival, now to move, is told that nothing helps.
    lost = nl.analyse(after(game, found.lines[0].actions))
    assert (lost.proof.seat, lost.win_chances[seat], lost.lines[0].win_chance) == (seat, 1, 0)
    assert nl.analyse(nl.Game.new(legal)).proof is None


def test_the_pie_rule_is_weighed_for_the_player():
    game = nl.load_setup("half-turn", pie=True, hostages="20,4").start(0)
    opening = nl.analyse(game, lines=1)
    assert opening.lines[0].win_chance < 0.5 < opening.win_chances[0]
    found = nl.analyse(after(game, opening.lines[0].actions))
    assert found.lines[0].actions == ["take"]
    assert found.lines[0].win_chance == found.win_chances[0] > 0.5


@pytest.mark.parametrize("stones", [5, 6, 7, 8])
def test_nim_is_solved(stones):
    found = nl.analyse(Nim(stones).start(0))
    assert found.win_chances == ((1, 0) if stones % 4 else (0, 1))
    assert not stones % 4 or found.lines[0].actions == [str(stones % 4)]


def test_a_draw_is_shared_and_a_block_is_found():
    found = nl.analyse(after(TicTacToe().start(0), [4, 0, 2]))
    assert (found.win_chances, found.lines[0].actions) == ((0.5, 0.5), ["6"])
    assert found.lines[1].win_chance == 0
    assert nl.analyse(Grid(0, result=nl.Result(None))).win_chances == (0.5, 0.5)


def test_dice_count_by_their_odds():
    """Both are one short, and five faces of six win: the mover's chance is 6 in 7."""
    game = type(Pig().start(0))(10, 0, (9, 9))
    assert nl.analyse(game).win_chances[0] == pytest.approx(6 / 7, abs=0.03)


def test_a_secret_changes_nothing():
    one, other = (nl.analyse(Auction().start(0).play(bid), "mcts-80") for bid in (1, 4))
    assert (one.win_chances, one.lines) == (other.win_chances, other.lines)
    assert "secrets" in repr(one)


def test_what_cannot_be_judged_is_refused(legal):
    with pytest.raises(nl.InputError, match="not a position"):
        nl.analyse(legal)
    with pytest.raises(nl.InputError, match="'greedy' gives no chances"):
        nl.analyse(nl.Game.new(legal), "greedy")
    with pytest.raises(nl.InputError, match="number of lines"):
        nl.analyse(nl.Game.new(legal), lines=0)
    (stop := threading.Event()).set()
    with pytest.raises(KeyboardInterrupt):
        nl.analyse(nl.Game.new(legal), stop=stop)
    with pytest.raises(nl.InputError, match="without seeing them"):
        nl.analyse(openspiel("phantom_ttt").start(None))
