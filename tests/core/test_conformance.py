"""What every game must do, so that all that is shared works on it. It knows no game."""

import pickle
import re

import pytest
from examples import EXAMPLES
from helpers import ROOT

import nukes_lab as nl
from nukes_lab._core.entry import resolve
from nukes_lab._core.registry import entries

SEARCH = nl.policy("mcts", nodes=4)
CASES = {f"{game}-{name}": make for game, some in EXAMPLES.items() for name, make in some.items()}


@pytest.fixture(scope="module", params=CASES)
def setup(request):
    return CASES[request.param]()


def test_every_game_has_examples():
    assert {entry.name for entry in entries()} == set(EXAMPLES)


def test_no_shared_layer_holds_a_games_name_as_a_value():
    names = "|".join(name for entry in entries() for name in (entry.name, *entry.editions))
    layers = [path for path in (ROOT / "nukes_lab").glob("_[a-z]*/") if path.name != "_games"]
    assert len(layers) > 9
    for path in (path for layer in layers for path in layer.rglob("*.py")):
        assert not re.search(rf"[\"']({names})[\"']", path.read_text("utf-8")), path


def test_its_code_keeps_the_protocol(setup):
    check = nl.check_game(setup, games=12)
    assert (check.problems, check.games) == ((), 12)
    assert isinstance(setup, nl.Setup)


@pytest.mark.parametrize("player", ["random", SEARCH], ids=["random", "mcts"])
def test_a_game_depends_on_its_seed_and_number_alone(setup, player):
    one, two = (nl.simulate(setup, player, n, 5, workers) for n, workers in ((8, 1), (11, 2)))
    assert one.games.equals(two.games.head(8))
    assert not one.games.equals(nl.simulate(setup, player, 8, 6, 1).games)


def test_a_replay_is_the_game_of_its_row(setup):
    results = nl.simulate(setup, SEARCH, 4, 1, 1)
    for row in results.games.itertuples():
        record = results.replay(row.game)
        winner = record.result.winner
        assert (len(record), winner) == (row.actions, None if winner is None else row.winner)
        assert nl.load_record(nl.record_text(record), setup=setup) == record
        assert nl.load_record(nl.record_text(record), setup=setup).result == record.result


def test_the_seats_take_turns_to_start_unless_nobody_does(setup):
    if not resolve(setup).has_starter:
        assert nl.simulate(setup, "random", 2, workers=1).games["first"].isna().all()
        with pytest.raises(ValueError, match="leave `first` out"):
            nl.simulate(setup, "random", 2, first="rotate", workers=1)
        return
    results = nl.simulate(setup, "random", 2 * setup.seats, first="rotate", workers=1)
    assert results.games["first"].tolist() == [*range(setup.seats)] * 2


def test_a_player_chooses_a_legal_action_and_the_same_again(setup):
    positions = nl.simulate(setup, "random", 1, workers=1).replay(0).positions[:-1]
    for game in [game for game in positions if game.to_move != "chance"][:4]:
        choice = SEARCH.choose(game, seed=3)
        assert choice in game.legal_actions()
        assert choice == SEARCH.choose(game, seed=3)


def test_a_stored_run_goes_on_as_if_it_had_never_stopped(setup, tmp_path):
    nl.simulate(setup, SEARCH, 3, workers=1, out=tmp_path)
    longer = nl.simulate(setup, SEARCH, 6, workers=1, out=tmp_path)
    unbroken, stored = nl.simulate(setup, SEARCH, 6, workers=1), nl.load_results(tmp_path)
    assert stored.games.equals(unbroken.games) and longer.games.equals(unbroken.games)
    assert repr(nl.advantage(stored)) == repr(nl.advantage(unbroken))
    assert nl.load_results(tmp_path, setup=setup).replay(4) == unbroken.replay(4)


def test_the_tables_of_a_verdict_count_its_games(setup):
    has_starter = resolve(setup).has_starter
    results = nl.simulate(setup, "random", 60, first="rotate" if has_starter else None, workers=1)
    found, winners = nl.advantage(results), results.games["winner"]
    assert found.by_home["wins"].tolist() == [(winners == s).sum() for s in range(setup.seats)]
    if has_starter:
        assert found.by_order["wins"][0] == (winners == results.games["first"]).sum()
    assert found.endings["share"].sum() == pytest.approx(1)
    assert pickle.loads(pickle.dumps(found.setup)) == setup
    *by_order, by_home = nl.plot(found).axes
    assert len(by_order) == has_starter != found.by_order.empty
    assert [label.get_text() for label in by_home.get_yticklabels()] == [
        f"seat {seat}" if has_starter else f"the {setup.homes[seat]} side"
        for seat in range(setup.seats)
    ]


def test_highlights_and_qualities_come_from_its_games(setup):
    results = nl.simulate(setup, "random", 30, workers=1)
    longest = nl.highlights(results).set_index("what").loc["the longest game", "game"]
    assert results.games["turns"][longest] == results.games["turns"].max()
    length = nl.qualities(results).set_index("measure").loc["length", "value"]
    assert length == pytest.approx(results.games["turns"].mean())


def test_a_tournament_resumes_and_a_sweep_has_its_rows(setup, tmp_path):
    run = {"games": 1, "workers": 1}
    stored = nl.tournament(setup, ["random", SEARCH], out=tmp_path, **run)
    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.parquet")}
    again = nl.tournament(setup, ["random", SEARCH], out=tmp_path, **run)
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.parquet")} != {}
    assert stored.payoffs.equals(again.payoffs)
    assert stored.payoffs.equals(nl.tournament(setup, ["random", SEARCH], **run).payoffs)
    rows = (1 + resolve(setup).has_starter) * setup.seats
    assert len(nl.sweep(setup, ["random"], games=4, workers=1)) == rows
