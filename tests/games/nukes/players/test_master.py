import dataclasses
import threading

import pytest
from helpers import SAMPLES, plain, random_variant

import nukes_lab as nl
from nukes_lab._analysis import studying
from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import shipped_nets


def wins_from_every_seat(boards, player, rival, each):
    won = 0
    for board in boards:
        for seat in range(board.seats):
            table = [player if place == seat else rival for place in range(board.seats)]
            won += (nl.simulate(board, table, each, seed=seat).games["winner"] == seat).sum()
    return won / (each * len(boards) * boards[0].seats)


@pytest.mark.parametrize(("edition", "seats"), [("standard", 2), ("standard", 3), ("classic", 2)])
@pytest.mark.slow
def test_it_beats_expert_on_half_the_nodes(edition, seats):
    boards = [nl.generate("random", seats=seats, seed=n, edition=edition) for n in range(600, 610)]
    share = wins_from_every_seat(boards, "master-200", nl.policy("expert", nodes=400), 6)
    assert share > 1 / seats + 0.1


def test_its_nodes_go_in_its_name():
    assert nl.policy("Master 200") == nl.policy("master", nodes=200)
    assert nl.policy("master", nodes=200).name == "master-200"
    assert nl.policy("master-200", nodes=30).nodes == 30
    assert nl.policy("master").name == "master"
    assert nl.policy("varied-master", nodes=200) == nl.policy("Varied-master 200")
    assert nl.policy("varied-master-200").name == "varied-master-200"


def test_the_levels_of_a_verdict_hardly_repeat_a_game():
    board = nl.load_layout("fair-two-seats")
    plain, varied = (
        nl.simulate(board, player, 600, seed=1).games["fingerprint"].nunique()
        for player in ("master-50", "varied-master-50")
    )
    assert plain < 570 < varied


@pytest.mark.parametrize("edition", ["standard", "classic"])
def test_six_different_nets_ship(edition):
    assert len(set(shipped_nets(edition, "master"))) == 6


def test_a_net_serves_only_its_own_player():
    for player, own in (("master", "expert"), ("expert", "master"), ("learned", "master")):
        with pytest.raises(nl.InputError, match=f"for {own}, so {player} cannot"):
            nl.policy(player, nets=shipped_nets("standard", own)[0], edition="standard")
    with pytest.raises(nl.InputError, match="for expert, so master cannot"):
        nl.train(seed=1, player="master", start=shipped_nets("standard")[0])


def test_it_takes_a_win_that_is_there_with_the_least_budget():
    game = nl.Game.new(nl.load_layout("half-turn"), {"home_tokens": (4, 9)})
    assert game.play(nl.policy("master-1").choose(game, seed=1)).result.by == "meltdown"


def test_it_plays_legally_under_any_variant():
    for seed in range(24):
        game = nl.Game.from_dict(random_variant(seed))
        record = nl.simulate(game, "master-60", 1, seed=seed).replay(0)
        assert (
            nl.GameRecord(game, [str(action) for action in record.actions]).result == record.result
        )


def test_it_plays_eight_seats_and_more_actions_than_it_has_room_for():
    assert nl.simulate(nl.load_layout("classic-eight-seats"), "master-10", 1).replay(0).result
    position = nl.Game.new(plain(6, "city", [(6, 0), (-6, 0)])).to_dict()
    position["units"] |= {f"{q},{r}": [0, 4] for q in range(-2, 3) for r in (-3, 0, 3)}
    game = nl.Game.from_dict(position).play("return -6,0")
    assert len(game.legal_actions()) > 2_000
    assert nl.policy("master-60").choose(game, seed=1) in game.legal_actions()


@pytest.mark.parametrize(("hostages", "takes"), [((26, 12), True), ((12, 26), False)])
def test_under_the_pie_rule_it_takes_only_the_better_side(legal, hostages, takes):
    results = nl.simulate(legal, "master-100", 6, rules={"pie": True, "hostages": hostages})
    assert set(results.games["taken"]) == {takes}


def test_its_training_is_seeded_whatever_the_workers_and_goes_on_after_a_stop(legal, tmp_path):
    def train(**more):
        return nl.train(legal, **{"seed": 3, "games": 384, "player": "master"} | more)

    stop, whole = threading.Event(), train(workers=1)
    begun = train(out=tmp_path, stop=stop, progress=lambda *_: stop.set())
    assert (begun.training["games"], whole.training["games"]) == (128, 384)
    assert train(out=tmp_path, workers=2) == whole != train(seed=4)
    assert nl.load_net(whole.save(tmp_path / "net.npz")) == whole


@pytest.mark.slow
def test_a_net_that_is_tuned_to_a_board_beats_the_one_it_came_from(legal):
    start = shipped_nets("standard", "master")[0]
    tuned = nl.train(legal, seed=2, games=2_000, start=start)
    players = [nl.policy("master-1", nets=net) for net in (tuned, start)]
    assert wins_from_every_seat([legal], *players, 300) > 0.55


def test_the_command_trains_several_nets_together(run, tmp_path):
    words = ("train", "half-turn", "--player", "master", "--nets", 2, "--games", 1)
    assert run(*words, "-o", tmp_path / "a.npz")[0] == 0
    assert len({nl.load_net(tmp_path / f"a-{number}.npz") for number in (1, 2)}) == 2
    assert "Only nets for master" in run("train", "--nets", 2, "-o", tmp_path / "b.npz")[2]


def test_stored_games_bring_their_nets(legal, tmp_path):
    net = nl.load_net(SAMPLES / "net-2.npz")
    results = nl.simulate(legal, [nl.policy("master-60", nets=net), "learned"], 3, out=tmp_path)
    stored = nl.load_results(tmp_path)
    assert stored.policies == results.policies
    assert stored.replay(2) == results.replay(2)


@pytest.mark.slow
def test_studied_players_have_trained_on_the_board_and_met_a_challenger(legal):
    setup = nl.load_setup(legal)
    with RunOptions(None, False, None) as run:
        studied = studying.study_board(setup, 1, 0.45, run, scale=0.05)
    assert (studied.player.name, studied.rounds) == ("studied", 1)
    assert not set(studied.player.nets) & set(shipped_nets("standard", "master"))
    assert {net.training["games"] for net in studied.player.nets} == {studied.games}
    before, after = studied.challenge.table["share"]
    assert studied.gain["low"] < studied.gain["share"] == after - before < studied.gain["high"]
    assert "another board" not in " ".join(
        nl.advantage(nl.simulate(legal, studied.player, 6)).cautions
    )


def test_a_verdict_still_answers_for_learned(legal, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", dataclasses.replace(EFFORTS["quick"], games=(90,) * 4))
    found = nl.balance(legal, effort="quick")
    assert list(found.results) == ["random", "greedy", "varied-master-50"]
    alone = nl.simulate(legal, "learned", 90, first="rotate")
    assert found.results["learned"].games.equals(alone.games)
    assert found.advantages["learned"].table.equals(nl.advantage(alone).table)
    with pytest.raises(KeyError):
        found.advantages["nobody"]
