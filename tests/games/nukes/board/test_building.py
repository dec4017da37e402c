import pytest

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import distance

WAYS = [("half-turn", 2), ("mirror", 2), ("third-turn", 3)]
WAYS += [(method, seats) for method in ("draft", "random") for seats in (2, 3)]


@pytest.mark.parametrize(("method", "seats"), WAYS)
def test_generators_are_seeded_legal_and_keep_locked_tiles(method, seats):
    locked = {(0, 0): "water", (1, 0): "desert", (0, 2): "mountain"}
    boards = [nl.generate(method, seats=seats, seed=seed, locked=locked) for seed in range(15)]
    assert len(set(boards)) == 15
    assert boards[3] == nl.generate(method, seats=seats, seed=3, locked=locked)
    for board in boards:
        assert nl.validate(board).ok
        assert board.seats == seats
        assert locked.items() <= board.tiles.items()
        assert method in (*board.symmetries, "draft", "random")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"method": "mirror", "seats": 3}, "use third-turn"),
        ({"method": "miror"}, "did you mean 'mirror'"),
        ({"seats": 4}, "Only the classic edition has boards with 4 seats"),
        ({"seats": 9}, "from 2 to 3"),
        ({"locked": {"1,0": "water", "-1,0": "field"}}, "to match"),
        ({"locked": {"1,0": "city"}}, "1 city too many"),
        ({"locked": {"3,0": "water"}}, "is a home"),
        ({"seats": 3, "locked": {"0,0": "city"}}, "centre cannot be a city"),
    ],
)
def test_what_cannot_be_legal_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        nl.generate(seed=1, **arguments)


@pytest.mark.parametrize(("seats", "each"), [(2, 17), (3, 11)])
def test_a_draft_goes_by_the_rulebook(seats, each):
    draft, order = nl.Draft.new(seats, seed=4), []
    assert (tuple(draft.tiles), draft.legal_places()) == (draft.homes, [(0, 0)])
    while not draft.finished:
        order.append(draft.to_move)
        biome, place = draft.suggest("random", seed=1)
        assert place == (0, 0) or any(distance(place, laid) == 1 for laid in draft.tiles)
        draft = draft.lay(biome, place)
    assert order == [(order[0] + turn) % seats for turn in range(1 + seats * each)]
    assert nl.validate(draft.layout).ok
    assert {nl.Draft.new(seats, seed=seed).to_move for seed in range(20)} == set(range(seats))


def test_a_draft_says_why_a_tile_cannot_be_laid():
    draft = nl.Draft.new(2, seed=1)
    with pytest.raises(ValueError, match="centre comes first"):
        draft.lay("field", "2,0")
    draft = draft.lay("water", "R0")
    for biome, place, cause in [("field", "0,3", "touches no"), ("city", "1,0", "none left")]:
        with pytest.raises(ValueError, match=cause):
            draft.lay(biome, place)


def test_the_self_interested_drafter_keeps_water_from_its_door():
    water = [0, 0]
    for seed in range(30):
        board = nl.Draft.new(2, seed=seed).finish(["self-interested", "random"], seed=seed).layout
        for seat, home in enumerate(board.homes):
            water[seat] += sum(board.tiles[r] in ("water", "desert") for r in board.graph[home])
    assert 2 * water[0] < water[1]
