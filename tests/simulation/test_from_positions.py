"""Runs that start from a position, and the table of turns."""

import json
from dataclasses import dataclass

import pytest
from examples import EXAMPLES
from helpers import SAMPLES
from small_games import Heap, Nim

import nukes_lab as nl
from nukes_lab._core.snapshots import key_of

ALL = [make for kinds in EXAMPLES.values() for make in kinds.values()]


def position(setup, step):
    return nl.simulate(setup, "random", 1, seed=3).replay(0).positions[step]


@pytest.mark.parametrize("make", ALL)
def test_games_go_on_from_a_position_in_memory_and_in_a_folder(make, tmp_path):
    setup = make()
    game = position(setup, 1)
    results = nl.simulate(game, "random", 12, workers=1)
    for row in results.games.itertuples():
        record = results.replay(row.game)
        assert key_of(record.start) == key_of(game)
        assert (len(record), record.result.by or row.ending) == (row.actions, row.ending)
    assert len(nl.advantage(results).by_home) == setup.seats
    assert "from one position" in repr(nl.advantage(results))
    assert len(nl.highlights(results)) and len(nl.qualities(results, skill_games=0))

    nl.simulate(game, "random", 5, workers=1, out=tmp_path)
    nl.simulate(game, "random", 12, workers=1, out=tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_text())["version"] == 3
    assert nl.load_results(tmp_path).games.equals(results.games)
    assert list(nl.load_results(tmp_path, setup=game).replay(7)) == list(results.replay(7))
    for other in (position(setup, 2), setup):
        with pytest.raises(nl.InputError, match="a different study"):
            nl.simulate(other, "random", 12, workers=1, out=tmp_path)


def test_the_opening_position_gives_the_games_of_its_board(legal):
    from_start = nl.simulate(nl.Game.new(legal, first=1), "greedy", 30, seed=4)
    assert from_start.games.equals(nl.simulate(legal, "greedy", 30, seed=4, first=1).games)


def test_a_won_position_is_won_on_processes_too():
    assert set(nl.simulate(Heap(1, 5, 2), "mcts-60", 8, workers=2).games["winner"]) == {1}


def test_a_seat_that_has_fallen_keeps_its_place(three_seats):
    whole = nl.Game.new(three_seats).to_dict()
    units = {place: unit for place, unit in whole["units"].items() if unit[0] != 1}
    homes, hostages = [whole["homes"][0], None, whole["homes"][2]], [[0, 0, 9], [0] * 3, [9, 0, 0]]
    game = nl.Game.from_dict(whole | {"units": units, "homes": homes, "hostages": hostages})
    shares = nl.advantage(nl.simulate(game, ["greedy"] * 3, 20, workers=1)).by_home["share"]
    assert (len(shares), shares[game.homes.index(None)]) == (3, 0)
    assert nl.analyse(game).win_chances[game.homes.index(None)] < 0.01


def test_what_makes_no_sense_from_a_position_is_refused(legal, tmp_path):
    game = position(legal, 4)
    with pytest.raises(nl.InputError, match="leave `first` out"):
        nl.simulate(game, first=1)
    with pytest.raises(nl.InputError, match="game is over"):
        nl.simulate(position(legal, -1))
    with pytest.raises(nl.InputError, match="began from a position"):
        nl.exposure(nl.simulate(game, games=2))
    nl.simulate(Heap(0, 7, 2), games=2, out=tmp_path)
    with pytest.raises(nl.InputError, match="pass that position"):
        nl.load_results(tmp_path).replay(0)
    with pytest.raises(nl.InputError, match="another"):
        nl.load_results(tmp_path, setup=Heap(0, 6, 2))


def test_results_3():
    results = nl.load_results(SAMPLES / "results-3")
    start = nl.load_record(SAMPLES / "record-1.txt").positions[4]
    for row in results.games.itertuples():
        record = results.replay(row.game)
        assert (record.start, len(record)) == (start, row.actions)


@pytest.mark.parametrize(
    "rules", [{}, {"pie": True}, {"variant": "fallout"}, {"edition": "classic"}]
)
def test_turns_has_a_row_a_turn_with_the_games_measures(rules):
    results = nl.simulate(nl.load_setup("half-turn", **rules), "random", 8, first="rotate")
    turns = results.turns
    assert turns.groupby("game")["turn"].max().tolist() == results.games["turns"].tolist()
    assert turns.groupby("game")["actions"].sum().tolist() == results.games["actions"].tolist()
    last, end = turns.iloc[-1], results.replay(7).final
    assert last["tokens"] == sum(n for seat, n in end.units.values() if seat == last["seat"])
    assert last["hostages"] == sum(end.hostages[last["seat"]])
    assert last["isotopes"] == end.isotopes[last["seat"]]


@dataclass(frozen=True)
class Counted(Heap):
    def play(self, taken):
        return Counted(**vars(super().play(taken)))

    def measures(self, seat):
        return {"left": self.left}


def test_a_game_of_ones_own_may_give_measures():
    assert list(nl.simulate(Nim(), games=3).turns) == ["game", "turn", "seat", "actions"]
    results = nl.simulate(Counted(0, 9, 2), games=1)
    assert results.turns["left"].tolist() == [game.left for game in results.replay(0).positions[1:]]


def test_too_many_turns_are_refused_at_once(legal, monkeypatch):
    monkeypatch.setattr("nukes_lab._simulation.results.MOST_TURNS", 100)
    with pytest.raises(nl.InputError, match="the table holds 100: simulate about"):
        len(nl.simulate(legal, games=50).turns)
