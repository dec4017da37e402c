import threading

import pytest
from examples import openspiel
from small_games import Auction, Nim, Pig, TicTacToe

import nukes_lab as nl


def whole_turns(game):
    for action in game.legal_actions():
        after = game.play(action)
        yield from whole_turns(after) if after.mid_turn else [after]


@pytest.mark.parametrize("edition", ["standard", "classic"])
def test_every_first_turn_has_a_row_and_a_legal_reply(legal, edition):
    found = nl.openings(legal, "greedy", 20, workers=1, first=1, edition=edition)
    table, start = found.table, nl.Game.new(legal, first=1, edition=edition)
    assert list(table)[:5] == ["actions", "share", "low", "high", "games"]
    ends = [nl.GameRecord(start, actions).final for actions in table["actions"]]
    assert (set(ends), len(ends)) == (set(whole_turns(start)), found.turns)
    assert table["share"].is_monotonic_decreasing
    for row, end in zip(table.itertuples(), ends, strict=True):
        assert row.low <= row.share <= row.high
        assert (row.games, nl.GameRecord(end, row.reply).final.to_move) == (20, 1)
    assert len(nl.plot(found).axes) >= len(table)
    assert "<svg" in found._repr_html_()


def test_the_shares_are_those_of_perfect_nim():
    table = nl.openings(Nim(6), "mcts-200", 10, workers=1).table
    assert table[["actions", "share"]].to_numpy().tolist()[0] == [["2"], 1]
    assert dict(zip(map(tuple, table["actions"][1:]), table["reply"][1:], strict=True)) == {
        ("1",): ["1"],
        ("3",): ["3"],
    }
    assert table["share"][1:].tolist() == [0, 0]


def test_heats_find_the_centre_and_a_draw_is_shared():
    """At random the centre wins 69.3% of games and draws 11.4%."""
    found = nl.openings(TicTacToe(), "random", 2_000, workers=1, most=2)
    best = found.table.iloc[0]
    assert (len(found.table), found.turns, best["actions"]) == (2, 9, ["4"])
    assert best["low"] < 0.75 < best["high"] < best["low"] + 0.05
    assert "Of 9 first turns, 2 were" in repr(found)


def test_under_the_pie_rule_a_share_is_the_openers():
    board = nl.load_setup("half-turn", hostages="20,4")
    plain, pie = (
        nl.openings(board, "learned", 12, workers=1, rules={"pie": p}) for p in (False, True)
    )
    assert plain.table["share"].min() > 0.5 > pie.table["share"].max()
    assert pie.table["reply"][0] == ["take"]


def test_dice_deals_and_secrets():
    assert nl.openings(Pig(), "random", 10, workers=1).table["actions"].tolist() == [["roll"]]
    assert len(nl.plot(nl.openings(Auction(), "random", 10, workers=1)).axes[0].get_yticks()) == 4
    # Against random play a bet wins every fold and half of the calls.
    bet = nl.openings(openspiel("kuhn_poker"), "random", 600, workers=1).table.iloc[0]
    assert (bet["actions"], bet["low"] < 0.75 < bet["high"]) == (["Bet"], True)


def test_a_stopped_run_gives_what_it_has():
    stop = threading.Event()
    found = nl.openings(
        TicTacToe(),
        "random",
        50,
        workers=1,
        stop=stop,
        progress=lambda n, _: n >= 100 and stop.set(),
    )
    assert (found.interrupted, len(found.table)) == (True, 2)
    for most in (24, 2):
        assert nl.openings(TicTacToe(), "random", stop=stop, most=most).interrupted


def test_the_command(run, legal):
    words = ("openings", "half-turn", "--policies", "greedy", "--games", 6, "--workers", 1)
    assert run(*words)[:2] == (0, f"{nl.openings(legal, 'greedy', 6, workers=1)}\n")
    assert run(*words, "--csv")[1].startswith("actions,share,low,high,games,reply,")
    assert run(*words, "--first", 2)[0] == 2
