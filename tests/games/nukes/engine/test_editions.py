"""What every edition must do, so that all that is shared works on it."""

import io
import pickle
import re
from collections import Counter

import pypdf
import pytest
from helpers import ROOT, random_play
from scipy.stats import chisquare

import nukes_lab as nl
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import longest_game
from nukes_lab._games.nukes.engine.meanings import rulings_of
from nukes_lab._games.nukes.engine.narration import narrate
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._plots.canvas import png

SHORT = {"hostages": 5}


@pytest.fixture(scope="module", params=EDITIONS)
def boards(request):
    """Small boards for the fewest seats and for the most."""
    seats = board_rules_of(request.param).seats
    return [
        nl.generate("random", seats=number, rings=3, seed=1, edition=request.param)
        for number in (seats[0], seats[-1])
    ]


def test_no_shared_file_names_an_edition_but_to_tell_people():
    names = "|".join(EDITIONS)
    for path in (ROOT / "nukes_lab").rglob("*.py"):
        if not set(EDITIONS) & set(path.parts) and path.name != "editions.py":
            assert not re.search(rf"[\"']({names})[\"']", path.read_text("utf-8")), path


def test_positions_keep_the_protocol(boards):
    for seed, board in enumerate(boards * 2):
        assert nl.validate(board).ok
        start, played = nl.Game.new(board, SHORT), 0
        for played, (game, action) in enumerate(random_play(start, seed), start=1):  # noqa: B007
            legal, before = game.legal_actions(), game.to_dict()
            assert len(set(legal)) == len(legal) == nl.perft(game, 1) > 0
            assert narrate(game, action).sentences[0].startswith(f"Seat {game.to_move} ")
            assert game.to_dict() == before
            assert pickle.loads(pickle.dumps(game)).legal_actions() == legal
        final = game.play(action)
        assert (final.legal_actions(), final.result.by in edition_named(start.edition).endings) == (
            [],
            True,
        )
        assert played <= longest_game(start)
        assert nl.perft(start, 2) == sum(
            len(start.play(a).legal_actions()) for a in start.legal_actions()
        )


def test_random_play_is_uniform(boards):
    positions = [game for game, _ in random_play(nl.Game.new(boards[0]), 3)]
    game, player = (
        max(positions[:40], key=lambda game: len(game.legal_actions())),
        nl.policy("random"),
    )
    legal = game.legal_actions()
    drawn = Counter(player.choose(game, seed=seed) for seed in range(25 * len(legal)))
    assert set(drawn) == set(legal)
    assert chisquare(list(drawn.values())).pvalue > 1e-3


@pytest.mark.slow
def test_every_player_plays_legal_games_that_repeat(boards):
    for board in boards:
        for name in nl.policies(edition=board.edition):
            one, two = (
                nl.simulate(board, name, 3, 7, n, rules=SHORT, first="rotate") for n in (1, 2)
            )
            assert one.games.equals(two.games)
            record, row = one.replay(2), one.games.iloc[2]
            assert (record.result.by, len(record.turns())) == (row["ending"], row["turns"])
            assert nl.load_record(nl.record_text(record)) == record


def test_a_python_player_sits_with_the_rest(boards):
    table = [lambda game: game.legal_actions()[-1]] + ["random"] * (boards[1].seats - 1)
    assert nl.simulate(boards[1], table, 2, rules=SHORT).replay(1).result


@pytest.mark.parametrize(
    ("player", "rival", "games"),
    [
        ("greedy", "random", 30),
        ("search", "greedy", 10),
        ("learned", "greedy", 30),
        ("expert", "learned", 12),
    ],
)
def test_each_player_beats_a_weaker_one(boards, player, rival, games):
    payoffs = nl.tournament(boards[0], [player, rival], games=games).payoffs
    assert payoffs.set_index("player").loc[player, "low"] > 0.5


def test_a_forced_win_is_found(boards):
    results = nl.simulate(boards[0], ["nuker", "random"], 30)
    record = results.replay(results.games.query("ending == 'nuke' and winner == 0")["game"].iloc[0])
    proof = nl.solve(record.positions[-2], 1)
    assert (proof.forced, proof.line.result.winner) == (True, 0)


def test_a_net_is_tuned_and_stored_with_its_games(boards, tmp_path):
    board = boards[1]
    net = nl.train(board, rules=SHORT, seed=1, games=1)
    assert (nl.load_net(net.save(tmp_path / "net.npz")), net.edition) == (net, board.edition)
    run = {"policies": nl.policy("learned", nets=net), "rules": SHORT, "out": tmp_path / "run"}
    nl.simulate(board, games=3, **run)
    longer, stored = nl.simulate(board, games=6, **run), nl.load_results(tmp_path / "run")
    assert stored.games.equals(nl.simulate(board, games=6, **run | {"out": None}).games)
    assert (stored.layout, stored.replay(5)) == (board, longer.replay(5))


def test_a_challenger_trains_on_the_board(boards):
    results = nl.simulate(boards[0], "learned", 12, rules=SHORT)
    found = nl.challenge(results, seed=1, training_games=1, games=6)
    assert (found.net.edition, found.table["when"].tolist()) == (
        boards[0].edition,
        ["before", "after"],
    )


def test_every_analysis_and_export_takes_it(boards):
    board = boards[1]
    results = nl.simulate(board, "rush", 48, first="rotate")
    exposed = nl.exposure(results)
    assert set(exposed.in_play["way"]) == {*surveying_of(results.layout.edition).ways, "any"}
    assert exposed.in_play["share"].max() > 0
    assert nl.reachability(results).in_play["share"].max() > 0
    assert (len(nl.qualities(results, skill_games=8)), len(nl.highlights(results)) > 3) == (7, True)
    assert png(nl.plot(results)).startswith(b"\x89PNG")
    changed = nl.what_if(boards[0], "rulings", policies="random", games=5).table["what"]
    assert {what.split("=")[0] for what in changed} == set(rulings_of(results.rules))
    assert set(nl.sweep(boards, "random", games=8)["edition"]) == {board.edition}
    [sheet] = pypdf.PdfReader(io.BytesIO(nl.export(board, "sheet").content)).pages
    assert f"Seat {board.seats - 1}:" in sheet.extract_text()
