import random
import subprocess
import sys
from collections import Counter

import pytest
from helpers import plain

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import disc, ring
from nukes_lab._games.nukes.classic.kernel.state import MOVING
from nukes_lab._games.nukes.classic.quick_wins import quick_wins
from nukes_lab._games.nukes.engine.action import Action, code_of
from nukes_lab._games.nukes.engine.game import states_of
from nukes_lab._games.nukes.kernel.entry import play_action


def warnings(layout):
    return {problem.code: problem for problem in nl.validate(layout).warnings}


def idle(game):
    states = states_of(game)
    play_action(states, code_of(Action("pass")))
    return nl.Game(states, game.rules)


def without_its_return(game):
    states = states_of(game)
    states["stage"] = MOVING
    return nl.Game(states, game.rules)


def turn_ends(game, alone=False):
    """Every position in which the turn can end. `alone` leaves out what needs consent."""
    for action in game.legal_actions():
        after = game.play(action)
        if after.result or not after.mid_turn:
            yield after
        elif not alone or after.to_move == game.to_move:
            yield from turn_ends(after, alone)


def wins_now(game, seat):
    return any(end.result and end.result.winner == seat for end in turn_ends(game, alone=True))


def still_wins(game, seat, answers):
    """By brute force, against any one rival's turn if one still `answers`."""
    if game.result:
        return game.result.winner == seat
    if all(owner != seat for owner, _ in game.units.values()):
        return False
    if game.to_move == seat:
        return wins_now(game, seat)
    first = game.legal_actions()[0] if answers else None
    if first and first.kind == "return" and game.to_dict()["turns"] == 1:
        return all(still_wins(game.play(a), seat, True) for a in game.legal_actions())
    if not still_wins(idle(game), seat, answers):
        return False
    starts = [game, without_its_return(game)] if answers else []
    return all(still_wins(end, seat, False) for start in starts for end in turn_ends(start))


def by_brute_force(board, seat):
    game = nl.Game.new(board, first=seat)
    if wins_now(game, seat):
        return 1
    return 2 * any(still_wins(end, seat, True) for end in turn_ends(game, alone=True))


def cramped(seed, rings=2):
    rng = random.Random(seed)
    kinds = ["field", "forest", "mountain", "water", "desert", "city", "river e-w"]
    weights = [3, 2, 2, 2, 1, rng.choice([0, 1, 2]), 0.5]
    tiles = {region: rng.choices(kinds, weights)[0] for region in disc(rings)}
    homes = rng.sample(ring(rings), rng.choice([2, 2, 3, 3, 4]))
    rules = {
        "home_nuked_by": rng.choice(["blast", "direct"]),
        "home_tokens": rng.choice([1, 3, 4, 7, 9, 9]),
        "exploration": rng.random() < 0.2,
        "hostages": rng.choice(["auto"] * 6 + [0, 1]),
        "nukes": rng.choice([0, 1, 1, 1, 2]),
    }
    return nl.Layout(tiles | dict.fromkeys(homes, "city"), homes, rules=rules, edition="classic")


def agrees(board):
    rules = nl.Game.new(board).rules
    found = {win.seat: len(win.turns) for win in quick_wins(board, rules)}
    turns = [by_brute_force(board, seat) for seat in range(board.seats)]
    assert [found.get(seat, 0) for seat in range(board.seats)] == turns
    return Counter(turns)


def test_the_search_agrees_with_brute_force():
    assert set(sum((agrees(cramped(seed)) for seed in [*range(1, 22), 30, 51]), Counter())) == {
        0,
        1,
        2,
    }


def test_between_two_seats_a_warning_is_a_forced_win():
    boards = [board for board in map(cramped, range(55)) if board.seats == 2]
    wins = [(board, win) for board in boards for win in quick_wins(board, nl.Game.new(board).rules)]
    assert {len(win.turns) for _, win in wins} == {1, 2}
    for board, win in wins:
        game = nl.GameRecord(nl.Game.new(board, first=win.seat), win.turns[0]).final
        if game.result is None:
            assert nl.solve(game, 1, seat=win.seat, progress=False).forced
        else:
            assert game.result.winner == win.seat


def test_a_win_at_once_says_who_and_how():
    board = nl.generate("random", seats=7, seed=5, edition="classic")
    warning = warnings(board)["first-turn-win"]
    assert "seat 2 starts, it wins by nuke on its first turn, with 'nuke -4,6 -5,2'" in str(warning)
    assert set(warning.regions) == {(-4, 6), (-5, 2)}
    assert nl.Game.new(board, first=2).play("nuke -4,6 -5,2").result == nl.Result(2, "nuke")
    assert nl.validate(board).ok


def test_a_threat_that_no_move_parries_is_found_under_the_boards_own_rules():
    board = nl.load_layout("classic-eight-seats")
    message = warnings(board)["second-turn-win"].message
    assert "If seat 1 starts with 'move 3 1,5 0,4'" in message and "Seat 5" in message
    assert "home_nuked_by=direct" in message
    for rules in ({"home_nuked_by": "direct"}, {"nukes": 0}, {"forbid": "nukes"}):
        assert not warnings(board.replace(rules=rules))


def test_a_rule_is_advised_only_if_it_cures_the_board():
    board = plain(homes=[(3, 0), (0, 3)], tiles={"2,1": "city", "1,2": "city"})
    board = board.replace(edition="classic")
    message = warnings(board)["first-turn-win"].message
    assert "by nuke" in message and "direct" not in message
    direct = board.replace(rules={"home_nuked_by": "direct"})
    assert "by annihilation" in warnings(direct)["first-turn-win"].message


@pytest.mark.parametrize(
    ("rules", "code", "by"),
    [
        ({"hostages": 0}, "first-turn-win", "attrition"),
        ({"hostages": 1}, "second-turn-win", "attrition"),
        ({"exploration": True, "nukes": 2}, "first-turn-win", "exploration"),
    ],
)
def test_a_win_that_the_set_up_gives_away_names_its_ending(rules, code, by):
    message = warnings(plain().replace(edition="classic", rules=rules))[code].message
    assert f"by {by}" in message and message.endswith("Change the set-up.")


@pytest.mark.parametrize(
    "change", [{"homes": []}, {"homes": ["6,0"]}, {"rules": {"nukes": [1, 2]}}]
)
def test_a_board_that_cannot_start_is_not_searched(change):
    check = nl.validate(nl.load_layout("classic-eight-seats").replace(**change))
    assert not check.ok
    assert not [warning for warning in check.warnings if warning.code.endswith("-win")]


def test_a_standard_board_is_checked_without_the_engine():
    code = "import sys, nukes_lab as nl; nl.validate(nl.load_layout('fair-two-seats'))"
    code += "; sys.exit(any('.kernel' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
