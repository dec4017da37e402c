import json
import pickle

import pytest
from helpers import plain, random_play, random_position
from reference import Reference

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import as_region, coordinates, disc
from nukes_lab._games.nukes.board.symmetry import MIRRORS, ROTATIONS
from nukes_lab._games.nukes.engine.game import longest_game


@pytest.mark.parametrize("batch", range(8))
def test_the_kernel_agrees_with_the_naive_reference(batch):
    for seed in range(50 * batch, 50 * batch + 50):
        position = random_position(seed)
        start = nl.Game.from_dict(position)
        reference = Reference(position, start.rules)
        for game, action in random_play(start, seed):
            assert set(game.legal_actions()) == reference.legal(), (seed, game.to_dict())
            assert (game.to_move, game.units, game.tiles) == (
                reference.seat,
                reference.units,
                reference.tiles,
            )
            assert list(game.isotopes) == reference.isotopes
            assert list(map(list, game.hostages)) == reference.hostages
            reference.play(action)
        assert game.play(action).result == nl.Result(*reference.result), seed


def tokens_of(game, seat):
    on_board = sum(count for owner, count in game.units.values() if owner == seat)
    return on_board + game.isotopes[seat] + sum(row[seat] for row in game.hostages)


@pytest.mark.parametrize("seed", range(40))
def test_tokens_are_only_lost_where_the_rules_destroy_them(seed):
    for game, action in random_play(nl.Game.from_dict(random_position(seed)), seed):
        after = game.play(action)
        change = [tokens_of(after, s) - tokens_of(game, s) for s in range(game.seats)]
        owner, tokens = game.units.get(action.target, (game.to_move, 0))
        if {s for s, _ in after.units.values()} != {s for s, _ in game.units.values()}:
            assert sum(change) < 0
        elif action.kind == "capture":
            assert (change[game.to_move], sum(change)) == (-1, 0)
        elif action.kind == "move" and owner != game.to_move:
            assert change[owner] == sum(change) == -tokens
        elif action.kind in ("nuke", "end") or (action.kind == "return" and tokens == 9):
            assert max(change) <= 0
        else:
            assert not any(change)


@pytest.mark.parametrize("number", range(1, 12))
def test_a_turned_or_mirrored_position_has_the_turned_or_mirrored_actions(number):
    image = [*ROTATIONS, *MIRRORS][number]

    def moved(text):
        return " ".join(coordinates(image[as_region(w)]) if "," in w else w for w in text.split())

    for seed in range(5 * number, 5 * number + 5):
        position = random_position(seed)
        twin = position | {"homes": [moved(home) for home in position["homes"]]}
        twin |= {key: {moved(k): v for k, v in position[key].items()} for key in ("tiles", "units")}
        twin = nl.Game.from_dict(twin)
        for game, action in random_play(nl.Game.from_dict(position), seed):
            assert set(twin.legal_actions()) == set(map(moved, game.legal_actions()))
            twin = twin.play(moved(action))
        assert twin.result == game.play(action).result


@pytest.mark.parametrize("seed", range(30))
def test_every_game_ends_and_every_position_reads_back(seed):
    start = nl.Game.from_dict(random_position(seed))
    for played, (game, action) in enumerate(random_play(start, seed)):
        assert played < longest_game(start)
        again = nl.Game.from_dict(json.loads(json.dumps(game.to_dict())))
        assert again.legal_actions() == game.legal_actions()
        assert again.play(action) == game.play(action)
    final = game.play(action)
    assert pickle.loads(pickle.dumps(final)).result == final.result
    assert final.legal_actions() == []


@pytest.mark.parametrize("seed", range(12))
def test_every_illegal_action_is_refused_with_a_reason(seed):
    for game, _ in list(random_play(nl.Game.from_dict(random_position(seed)), seed))[::7]:
        places = [coordinates(region) for region in list(game.units)[:5] + disc(1)]
        tried = ["end", "convert", *(f"{w} {p}" for w in ("return", "capture") for p in places)]
        kinds = ("move 1", "move 2", "move 3", "nuke")
        tried += [f"{kind} {a} {b}" for kind in kinds for a in places[:5] for b in places]
        for action in set(tried) - set(game.legal_actions()):
            with pytest.raises(ValueError, match=r"is illegal: \S.{10,}\.$"):
                game.play(action)


def test_a_board_of_nothing_but_cities_plays_out():
    board = plain(6, "city", [(6, 0), (-6, 0)])
    assert nl.simulate(board, "random", 20, seed=1).games["ending"].notna().all()


def test_perft_splits_by_first_action(published):
    game = nl.Game.new(published).play("return -3,0")
    by_hand = {a: len(game.play(a).legal_actions()) for a in game.legal_actions()}
    assert nl.perft_by_action(game, 2) == by_hand
    assert (nl.perft(game, 0), nl.perft(game, 2)) == (1, sum(by_hand.values()))
