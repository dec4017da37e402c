"""Verdicts over levels of play, on tallies whose shares are chosen."""

import dataclasses
import importlib.util
import json
import threading

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from matplotlib.text import Text
from scipy import special
from small_games import Nim, Race

import nukes_lab as nl
from nukes_lab._analysis import balance, fairer, levels, studying, worth
from nukes_lab._core.effort import EFFORTS, Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.running import Stopped
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._players.nets import nets_of
from nukes_lab._simulation import workers
from nukes_lab._simulation.checkpoints import checkpoint
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.stores import InMemory
from nukes_lab._simulation.study import Study
from nukes_lab._widgets import balance_view, hooks, measurement


def tallied(layout, player, games, order, home=0.0, nets=(0.0,), first="rotate"):
    """Make results without playing. `order` is the share of each place, or the starter's alone."""
    study = Study.checked(resolve(layout), player, 0, first)
    seats, numbers = layout.seats, np.arange(games)
    starters = numbers % seats if first == "rotate" else np.full(games, first)
    order = np.array([order, 1 - order] if np.isscalar(order) else order)
    winners = np.zeros(games, int)
    for (starter, net), rows in pd.Series(numbers).groupby(
        [starters, study.batch.net_index(numbers)]
    ):
        edges = (
            np.roll(
                order + (np.eye(seats)[0] - np.eye(seats)[1]) * nets[net % len(nets)], starter
            ).cumsum()
            + home
        )
        winners[rows] = np.searchsorted(edges[:-1], (np.arange(len(rows)) + 0.5) / len(rows))
    frame = pd.DataFrame(
        {"game": numbers, "first": starters, "winner": pd.array(winners, "Int64")}
        | {"ending": "attrition", "turns": 9, "fingerprint": numbers}
    )
    return Results(study, InMemory(frame), games)


@pytest.fixture
def ladder(monkeypatch):
    """Gives every board four levels: beginner, casual, club and strong."""

    def four(setup, effort):
        searching = [nl.policy("expert", nodes=n, name=f"expert-{n}") for n in (40, 160)]
        chosen = [
            "greedy",
            "learned",
            *searching[: {"quick": 0, "normal": 2, "deep": 2}[effort.name]],
        ]
        return [*map(setup.player, chosen)]

    monkeypatch.setattr(NukesSetup, "levels", four)


def verdict_on(layout, *shares, games=7_200, **options):
    players = resolve(layout).levels(EFFORTS["normal"])
    runs = {
        player.name: tallied(layout, player, games, share, **options)
        for player, share in zip(players, shares, strict=False)
    }
    return nl.Balance({name: nl.advantage(run) for name, run in runs.items()}, runs, "normal")


pytestmark = pytest.mark.usefixtures("ladder")


def test_a_player_has_the_same_plain_name_at_every_effort(legal):
    found = verdict_on(legal, 0.5, 0.5, 0.5, 0.5)
    assert found.curve["level"].tolist() == ["beginner", "casual", "club", "strong"]
    assert found.curve["counts"].tolist() == [False, True, True, True]
    assert verdict_on(legal, 0.5, 0.5).curve["level"].tolist() == ["beginner", "casual"]
    assert levels.level_of(tallied(legal, "rush", 6, 0.5)).name == "rush"
    own = resolve(Race())
    names = [
        [levels.level_of(nl.simulate(Race(), p, 1, workers=1)).name for p in own.levels(effort)]
        for effort in (EFFORTS["quick"], EFFORTS["normal"])
    ]
    assert names == [["random", "beginner", "casual"], ["random", "casual", "strong"]]


@pytest.mark.parametrize(
    ("shares", "verdict", "words"),
    [
        ((0.9, 0.5, 0.5, 0.5), "fair", "Fair between casual, club and strong players."),
        ((0.5, 0.545, 0.5, 0.5), "fair", "and close to fair between casual players."),
        ((0.5, 0.56, 0.5, 0.5), "not yet known", "though fair between club and strong players"),
        ((0.5, 0.62, 0.5, 0.5), "unfair", "Unfair between casual players, though fair between"),
        ((0.5, 0.7, 0.62, 0.58), "unfair", "The better the players, the fairer it gets."),
        ((0.5, 0.4, 0.3, 0.125), "unfair", "the worse it gets for the starter."),
        ((0.5, 0.6, 0.7, 0.8), "unfair", "the better it gets for the starter."),
        ((0.5, 0.7, 0.5, 0.3), "unfair", "Skill turns it round"),
        ((0.5, 0.6, 0.8, 0.7), "unfair", "It changes with skill, but not steadily."),
        ((0.5, 0.6, 0.605, 0.61), "unfair", "These games show no clear change with skill."),
    ],
)
def test_the_worst_level_that_counts_decides_and_a_trend_needs_a_test(
    legal, shares, verdict, words
):
    found = verdict_on(legal, *shares)
    assert found.verdict == verdict
    assert words in found.headline
    assert not any(word in repr(found) for word in ("rung", "nets", "distinct"))


def test_the_headline_keeps_moving_first_apart_from_the_home(legal):
    assert verdict_on(legal, 0.5, 0.125).headline.startswith(
        "Unfair. Going second is a big advantage: between casual players the starter wins about "
        "1 game in 8 (12% of 7,200 games, likely 11 to 14%)."
    )
    home = verdict_on(legal, 0.5, 0.5, home=-0.1)
    assert f"The home at {resolve(legal).homes[1]} is an advantage" in home.headline
    assert set(home.curve["who"]) == {"seat 1"}
    assert "The seats take turns to start" in repr(home)
    fixed = verdict_on(legal, 0.5, 0.3, first=0)
    assert "Seat 1, which always goes second, has a big advantage" in fixed.headline
    both = verdict_on(legal, 0.5, 0.535, home=0.035, games=36_000)
    assert f"Going first from the home at {resolve(legal).homes[0]} is an" in both.headline


@pytest.mark.parametrize("board", ["third-turn", "classic-eight-seats"])
def test_the_curve_follows_the_least_even_place_with_many_seats(board):
    layout = nl.load_layout(board)
    even = np.full(layout.seats, 1 / layout.seats)
    uneven = even + 0.11 / (layout.seats - 1) * (1 - layout.seats * np.eye(layout.seats)[2])
    found = verdict_on(layout, even, uneven)
    assert set(found.curve["who"]) == {"moves third"}
    assert found.curve["share"].tolist() == pytest.approx([even[2], uneven[2]], abs=0.005)
    assert "Going third is a" in found.headline
    assert "disadvantage" in found.headline
    figure = nl.plot(found)
    assert {"beginner", "casual", "fair"} <= {text.get_text() for text in figure.findobj(Text)}
    assert figure.axes[0].lines[1].get_ydata().tolist() == found.curve["share"].tolist()


def test_an_open_verdict_names_the_run_that_would_settle_it_or_says_that_none_would(legal):
    call = 'nl.balance(board, effort="normal", until_known=True)'
    advice = verdict_on(legal, 0.5, 0.51, games=300).findings[0]
    assert advice.startswith(f"To settle it, run {call}")
    games = int(advice.partition("takes about ")[2].split()[0].replace(",", ""))
    for played, verdict in ((games // 2, "not yet known"), (games * 11 // 10, "fair")):
        results = tallied(legal, "learned", played, 0.51)
        assert nl.advantage(results, anytime=True).verdict == verdict
    assert "no run of sensible size will settle it, as the share lies too near 55%" in repr(
        verdict_on(legal, 0.5, 0.551)
    )
    quarrel = verdict_on(legal, 0.5, 0.5, nets=(-0.08, 0, 0.08))
    assert "copies of this player disagree (42% to 58%)" in quarrel.findings[0]


@pytest.mark.parametrize(
    ("player", "written"),
    [("master-400", '"master-400"'), (nl.policy("rush", noise=3, name="rush"), "...")],
)
def test_the_settling_run_names_a_chosen_player_if_its_name_gives_it(legal, player, written):
    run = tallied(legal, player, 300, 0.51)
    found = nl.Balance({"chosen": nl.advantage(run)}, {"chosen": run}, "normal")
    assert f"policies={written}, until_known=True)" in found.findings[0]


def test_a_fair_board_is_called_fair_on_six_nets_that_disagree(legal):
    six = nl.policy("learned", nets=nets_of(resolve(legal).player("learned")) * 2)
    apart = (-0.035, -0.02, 0, 0, 0.02, 0.035)
    assert nl.advantage(tallied(legal, six, 1_800, 0.5, nets=apart)).verdict == "fair"
    study = Study.checked(resolve(legal), six, 0, "rotate")
    assert levels.planned_games(study, dataclasses.replace(EFFORTS["quick"], games=(62,) * 4)) == 72


def test_verdicts_are_seldom_wrong_and_often_known():
    spec = importlib.util.spec_from_file_location("verdicts", ROOT / "benchmarks" / "verdicts.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    fair, edge, unfair = (module.rates(s, 6, 0.025, 1_800, 0, 2_000) for s in (0.5, 0.55, 0.62))
    assert fair["fair"] > 0.65
    assert unfair["unfair"] > 0.8
    assert max(fair["unfair"], unfair["fair"]) < 0.002
    assert max(edge["fair"], edge["unfair"]) < 0.055


def test_a_change_is_not_called_better_if_another_level_got_worse(legal):
    before, after = verdict_on(legal, 0.5, 0.5, 0.8), verdict_on(legal, 0.5, 0.8, 0.5)
    moved = fairer.change(before, after)
    assert (moved.verdict, "the reverse between casual players" in moved.why) == (
        "not yet known",
        True,
    )


def test_the_interval_of_what_an_edge_is_worth_holds():
    multiples, games, rng = (
        np.array([1, 2, 4, 8, 16]),
        [720, 45, 45, 45, 45],
        np.random.default_rng(1),
    )
    truth = special.expit(0.5 * np.log2(multiples / 5))
    fits = np.array(
        [worth.level_at(multiples, rng.binomial(games, truth), games, 0.5) for _ in range(40)]
    )
    assert np.median(fits[:, 0]) == pytest.approx(5, rel=0.15)
    assert ((fits[:, 1] <= 5) & (fits[:, 2] >= 5)).sum() >= 35
    assert worth.level_at(multiples, [72, 4, 5, 4, 5], games, 0.5)[1] > 16


@pytest.fixture
def brief(monkeypatch):
    """Makes every effort play few games."""
    for name, effort in EFFORTS.items():
        monkeypatch.setitem(EFFORTS, name, dataclasses.replace(effort, games=(96,) * 4))


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize("hostages", [(3, 6), (6, 3)])
def test_the_better_seat_thinks_less_in_a_quarter_of_the_games(legal, hostages, monkeypatch):
    tables, play = [], worth._InTurn.play

    def noted(job, start, count):
        tables[:] = [[player.nodes for player in study.players] for study in job.studies]
        return play(job, start, count)

    monkeypatch.setattr(worth._InTurn, "play", noted)
    player, rules = nl.policy("expert", nodes=32), {"hostages": hostages}
    found = nl.balance(legal, policies=player, rules=rules, workers=1)
    better = int(found.curve["share"][0] < 0.5)
    assert [(table[better], table[1 - better]) for table in tables] == [
        (n, 32) for n in (16, 8, 4, 2)
    ]
    assert (found.worth.games, found.worth.times, found.worth.most) == (24, None, 16)
    assert "must think more than 16 times as long as" in found.findings[0]


@pytest.fixture
def studied(legal, monkeypatch, brief, ladder):
    nets = nets_of(resolve(legal).player("learned"))
    player = resolve(legal).player(nl.policy("learned", nets=nets[::-1] * 2, name="studied"))
    gain = {"share": 0.12, "low": 0.07, "high": 0.17, "games": np.int64(600), "players": "a vs b"}
    board = studying.StudiedBoard(player, 90_000, 3, gain)
    monkeypatch.setattr(studying, "study_board", lambda *_: board)
    monkeypatch.setattr(NukesSetup, "levels", lambda setup, _: [setup.usual_player(Tier.JUDGING)])


@pytest.mark.usefixtures("studied")
def test_studied_players_are_the_top_level_and_a_challengers_gain_withholds_nothing(legal):
    seen = []
    found = nl.balance(legal, effort="deep", workers=1, watch=lambda so_far: seen.append(so_far))
    assert (found.leading, found.curve["level"].iloc[-1], found.verdict) == (
        "studied",
        "studied",
        "unfair",
    )
    assert "gains 12 points (likely 7 to 17; 600 games, a vs b), so they have more" in repr(found)
    assert seen[0].missing == ("studied",)

    saved = measurement.Measurement(measurement.Question(resolve(legal), None, "deep"), found)
    document = json.loads(json.dumps(saved.document))
    again = measurement.from_document(document, hooks.widget_hooks(resolve(legal)))
    assert (repr(again.balance), again.document) == (repr(found), document)
    assert "studied" in balance_view.balance_html(again.balance, False)
    with pytest.raises(nl.InputError, match="Only the counts"):
        again.balance.results["studied"].replay(0)


@pytest.mark.usefixtures("studied")
def test_a_study_that_is_stopped_leaves_the_levels_below_it(legal, monkeypatch):
    monkeypatch.setattr(studying, "study_board", lambda *given: given[-1].mark_interrupted())
    found = nl.balance(legal, effort="deep", workers=1)
    assert (found.verdict, found.missing, found.interrupted) == (
        "not yet known",
        ("studied",),
        True,
    )


def test_a_watched_run_that_finishes_has_the_intervals_of_one_that_is_not_watched(legal):
    plain, watched = (
        nl.balance(legal, effort="quick", policies="greedy", watch=watch) for watch in (None, id)
    )
    assert watched.table.equals(plain.table)


def test_running_until_known_plays_on_at_a_lower_level_that_stands_in_the_way(legal, monkeypatch):
    def extended(results, games, run):
        player = results.policies[0]
        return tallied(legal, player, games, 0.57 if player.name == "learned" else 0.5)

    monkeypatch.setattr(balance, "extended", extended)
    monkeypatch.setitem(
        EFFORTS, "normal", dataclasses.replace(EFFORTS["normal"], games=(1_800,) * 4)
    )
    assert nl.balance(legal).verdict == "not yet known"
    found = nl.balance(legal, until_known=True)
    assert (found.verdict, len(found.results["learned"]) > 1_800) == ("unfair", True)


def test_a_stop_is_heard_in_the_middle_of_a_game():
    stop, moves = threading.Event(), []

    def stopper(game):
        moves.append(stop.set())
        return game.legal_actions()[0]

    with pytest.raises(KeyboardInterrupt):
        nl.balance(Nim(9), policies=stopper, stop=stop, workers=1)
    assert len(moves) == 1


def test_threads_leave_their_games_when_nobody_waits_for_them():
    class Endless:
        begun = threading.Event()

        def play(self, start, count):
            while not self.begun.set():
                checkpoint()

    with workers.threads(job := Endless(), 1) as executor:
        future = executor.submit(0, 1)
        job.begun.wait()
    assert isinstance(future.exception(), Stopped)
