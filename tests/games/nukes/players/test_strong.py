import json
import threading

import numpy as np
import pandas as pd
import pytest
from helpers import plain, random_play, random_position

import nukes_lab as nl
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._games.nukes.board.hexes import as_region, coordinates
from nukes_lab._games.nukes.board.symmetry import MIRRORS
from nukes_lab._games.nukes.engine.action import code_of
from nukes_lab._players.nets import shipped_nets

SMALL = {"search": {"nodes": 600}, "expert": {"nodes": 600}, "master": {"nodes": 200}}


def player(name):
    return nl.policy(name, name=name, **SMALL.get(name, {}))


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(
    ("stronger", "weaker"), [("search", "greedy"), ("learned", "greedy"), ("expert", "learned")]
)
@pytest.mark.slow
def test_each_rung_beats_the_one_below_on_fresh_boards(seats, stronger, weaker):
    boards = [nl.generate("draft", seats=seats, seed=seed) for seed in range(500, 503)]
    found = nl.tournament(boards, [stronger, weaker], games=6, seed=1)
    assert found.payoffs["low"][0] > 1 / seats
    assert found.ratings["player"][0] == stronger


@pytest.mark.parametrize("name", ["search", "learned", "expert", "master"])
def test_games_repeat_exactly_and_differ_from_each_other(name, three_seats):
    def run(workers):
        return nl.simulate(three_seats, player(name), 9, seed=4, workers=workers, first="rotate")

    results = run(1)
    pd.testing.assert_frame_equal(results.games, run(3).games)
    assert results.distinct_games == 9
    assert results.replay(8).result.winner == results.games["winner"][8]


@pytest.mark.parametrize("name", ["search", "learned", "expert", "master"])
def test_they_play_legally_on_any_board_under_any_ruling(name):
    for seed in range(8):
        game = nl.Game.from_dict(random_position(seed))
        for step in range(60):
            if game.result is None:
                game = game.play(player(name).choose(game, seed=step))
    crowded = plain(6, "city", [(6, 0), (-6, 0)])
    results = nl.simulate(crowded, player(name), 1, rules={"hostages": 5})
    assert results.replay(0).result


def test_a_net_judges_a_mirrored_position_the_same():
    hooks, image = analysis_hooks(nl.load_setup("shuffled-three-seats")), MIRRORS[2]

    def judge(game, line):
        return hooks.win_chances([(game, line)])[0]

    for played in (
        nl.simulate(nl.load_layout("shuffled-three-seats"), "raider", 1).replay(0).positions[:-1]
    ):
        if played.mid_turn:
            continue
        position = played.to_dict()
        twin = position | {"homes": [image[as_region(home)] for home in position["homes"]]}
        for key in ("tiles", "units"):
            twin[key] = {coordinates(image[as_region(k)]): v for k, v in position[key].items()}
        games = [nl.Game.from_dict(position), nl.Game.from_dict(twin)]
        chances = [judge(g, np.array([code_of(g.legal_actions()[0])], np.int32)) for g in games]
        assert np.array_equal(*chances)


@pytest.mark.parametrize(
    ("tool", "stem"), [("nukes", "nuke"), ("captures", "capture"), ("airborne", "move 3")]
)
def test_a_forbidden_tool_is_denied_to_that_seat_alone(legal, tool, stem):
    results = nl.simulate(legal, "nuker", 30, seed=1, rules={"forbid": [tool, "nothing"]})
    turns = (turn for number in range(30) for turn in results.replay(number).turns())
    assert {seat for seat, actions in turns if any(a.startswith(stem) for a in actions)} == {1}


def test_training_is_seeded_whatever_the_workers_and_it_learns(legal, tmp_path):
    assert nl.train(seed=9, games=240, workers=1) == nl.train(seed=9, games=240, workers=2)
    assert nl.train(seed=8, games=120) != nl.train(seed=9, games=120)
    net = nl.load_net(nl.train(seed=9, games=4_000).save(tmp_path / "net.npz"))
    found = nl.tournament(legal, [nl.policy("learned", nets=net), "greedy"], games=100)
    assert found.payoffs["low"][0] > 0.6
    stop = threading.Event()
    assert nl.train(seed=1, stop=stop, progress=lambda *_: stop.set()).training["games"] == 120


def test_a_verdict_says_when_its_nets_are_out_of_their_depth(legal, published, run, tmp_path):
    def said(layout, player="learned", **rules):
        return " ".join(nl.advantage(nl.simulate(layout, player, 3, rules=rules)).cautions)

    assert "net" not in said(published)
    assert "hostages outside" in said(legal, hostages=40)
    assert "5 rings" in said(plain(5, homes=[(5, 0), (-5, 0)]), hostages=5)
    words = (
        "train",
        "half-turn",
        "--games",
        120,
        "--rule",
        "hostages=40",
        "-o",
        tmp_path / "a.npz",
    )
    assert run(*words)[0] == 0
    tuned = nl.policy("learned", nets=tmp_path / "a.npz")
    assert "outside" not in said(legal, tuned, hostages=40)
    assert "1 net" in said(legal, tuned, hostages=40)
    assert "tuned to another board" in said(published, tuned, hostages=40)


def test_the_shipped_nets_come_from_three_seeds():
    assert [net.training["seed"] for net in shipped_nets("standard")] == [1, 2, 3]


def test_a_bad_net_is_refused_and_nothing_is_unpickled(tmp_path):
    path = tmp_path / "net.npz"
    arrays = dict(np.load(shipped_nets("standard")[0].save(path)))
    newer = json.dumps(json.loads(arrays["about"].tobytes()) | {"version": 9}).encode()
    for changes, cause in [
        ({"rows": arrays["rows"][:, :9]}, "do not fit"),
        ({"head": np.array([{}], object)}, "not a Nukes Lab net"),
        ({"about": np.frombuffer(newer, np.uint8)}, "upgrade"),
    ]:
        np.savez(path, **arrays | changes)
        with pytest.raises(nl.InputError, match=cause):
            nl.load_net(path)


def test_stored_games_of_strong_players_replay(legal, tmp_path):
    results = nl.simulate(legal, [player("expert"), "learned"], 4, seed=1, out=tmp_path)
    assert nl.load_results(tmp_path).replay(3) == results.replay(3)


def forced(game, seat, turns):
    """The solver, written the slow and obvious way."""
    if game.result or all(owner != seat for owner, _ in game.units.values()):
        return bool(game.result) and game.result.winner == seat
    turns -= game.to_move == seat and not game.mid_turn
    choose = any if game.to_move == seat else all
    return turns >= 0 and choose(forced(game.play(a), seat, turns) for a in game.legal_actions())


def test_the_solver_agrees_with_brute_force():
    outcomes = []
    for seed in range(40):
        homes = [(1, 0), (-1, 0)] if seed % 4 else [(1, 0), (-1, 1), (0, -1)]
        board = plain(1, ["desert", "field", "water"][seed % 3], homes)
        start = nl.Game.new(board, {"hostages": 2 + seed % 2, "home_tokens": 2})
        game = [g for g, _ in random_play(start, seed) if not g.mid_turn][-3:][0]
        proof = nl.solve(game, 2)
        assert proof.forced == forced(game, game.to_move, 2)
        outcomes.append((proof.forced, proof.turns))
        if proof.forced:
            assert proof.line.result.winner == game.to_move
            assert sum(seat == game.to_move for seat, _ in proof.line.turns()) <= proof.turns
            assert not forced(game, game.to_move, proof.turns - 1)
    assert set(outcomes) == {(True, 1), (True, 2), (False, 2)}


def test_the_solver_says_when_it_gives_out(legal, run):
    proof = nl.solve(nl.Game.new(legal), 9, nodes=1)
    assert (proof.forced, proof.line) == (None, None)
    assert "Not known" in repr(proof)
    out = run("solve", "half-turn", "--turns", 1, "--rule", "home_tokens=4,9")[1]
    assert "return -3,0\nseat 0 wins by meltdown" in out
