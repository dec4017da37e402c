"""Placement rules of the user's own."""

import itertools
import json
from collections import Counter

import numpy as np
import pytest
from helpers import SAMPLES

import nukes_lab as nl
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.generation import dealt_anew
from nukes_lab._games.nukes.board.placement_reading import EXAMPLES, read_rules
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.design.repair import changes
from nukes_lab._games.nukes.design.space import LegalBoards

DRY, APART, FLAT, FED = RULES = EXAMPLES[:4]
BOARD = nl.load_layout("half-turn")


def beside(layout, region):
    tiles = layout.tiles
    return [
        tiles[r].replace("river", "water").split()[0]
        for r in hexes.neighbours(region)
        if r in tiles
    ]


def obeys(layout):
    """The four rules, written out."""
    return (
        all("water" not in beside(layout, h) and "field" in beside(layout, h) for h in layout.homes)
        and not any(t == "desert" and t in beside(layout, r) for r, t in layout.tiles.items())
        and all(layout.tiles[region] != "mountain" for region in hexes.disc(2)[:7])
    )


FOUR = [DRY, APART, "no mountain within 1 of the centre", FED]


def meaning(text):
    return [rule._replace(text="") for rule in read_rules(text)]


@pytest.mark.parametrize(
    ("usual", "others"),
    [
        (DRY, ["No water next to homes.", "- Water can\u2019t be adjacent to any home"]),
        (DRY, ["homes must not touch water", "no home beside water", "no water may touch a home"]),
        (APART, ["no adjacent deserts", "Sand tiles may not touch each other"]),
        (APART, ["no desert touches another desert", "1. no 2 deserts next to one another"]),
        (FLAT, ["no mounts within two steps of the center", "MOUNTAINS never within 2 of R0"]),
        (FED, ["each home has at least 1 grass tile next to it", "homes must touch a field"]),
        (FED, ["a field beside every home", "one or more fields adjacent to each home"]),
        ("no city on the outer ring", ["no cities at the edge of the board"]),
        ("at most 2 forests in ring 1", ["fewer than three trees on the first ring"]),
        ("every desert touches water", ["deserts must be next to water"]),
        ("no water or desert beside a home", ["no desert nor water beside a home"]),
        (f"{DRY}. {APART}", [f"{DRY} and {APART}", f"{DRY}, {APART}"]),
    ],
)
def test_a_rule_can_be_said_in_many_ways(usual, others):
    assert all(meaning(other) == meaning(usual) for other in others)


@pytest.mark.parametrize(
    "text",
    [
        "no water near a home",
        "two fields beside each home",
        "no two deserts beside a home",
        "water may touch a home",
        "every desert may touch water",
        "at least one desert must be beside water",
        "at most 2 deserts beside water",
        "no water and desert touching",
        "no river beside a home",
        "no biohazard beside a home",
        "no water on a forest",
    ],
)
def test_a_doubtful_sentence_is_refused_with_the_forms(text):
    with pytest.raises(nl.InputError, match=f"is not understood.*{FLAT}"):
        nl.generate(seed=0, placement=text)


@pytest.mark.parametrize(
    ("placement", "cause"),
    [
        ("no watter beside a home", "did you mean 'water'"),
        (7, "a sentence or a function"),
        ("no " * 100, "over 200 letters"),
        ([f"at most {n} water" for n in range(31)], "30 placement rules at most"),
        (lambda layout: None, "must return True or False"),
        (lambda layout: layout.tiles["x"], "raised KeyError"),
    ],
)
def test_bad_input_names_its_cause(placement, cause):
    with pytest.raises(nl.InputError, match=cause):
        nl.generate(seed=0, placement=placement)


@pytest.mark.parametrize(
    "how",
    [
        *({"method": m} for m in ("half-turn", "mirror", "third-turn", "draft", "random")),
        {"edition": "classic", "method": "sixth-turn", "rings": 5},
        {"edition": "classic", "method": "draft", "seats": 3},
        {"edition": "classic", "method": "mirror", "seats": 5, "rings": 6},
        {"edition": "classic", "seats": 2, "rings": 3, "locked": {"1,0": "river e-w"}},
        {"locked": {"1,1": "desert", "R0": "water"}},
    ],
)
def test_every_way_of_building_obeys(how):
    plain = nl.generate(seed=3, **how)
    locked = list(how.get("locked", ()))
    generated = nl.generate(seed=3, placement=FOUR, **how)
    mended = nl.make_legal(plain, locked=locked, placement=FOUR)
    assert generated == nl.generate(seed=3, placement=FOUR, **how)
    for board in (generated, mended, dealt_anew(mended, map(hexes.as_region, locked), 1)):
        assert obeys(board)
        assert notice_for(board) is None
        assert (board.placement, board.symmetry) == (tuple(FOUR), plain.symmetry)
        assert all(board.tiles[hexes.as_region(r)] == how["locked"][r] for r in locked)


def test_validation_agrees_with_the_rules_written_out():
    boards = [nl.generate(seed=seed) for seed in range(60)]
    verdicts = [nl.validate(board, placement=FOUR).ok for board in boards]
    assert verdicts == list(map(obeys, boards))
    assert len(set(verdicts)) == 2


def test_a_broken_rule_is_named_with_its_regions():
    board = nl.generate(seed=0, placement=DRY).with_tiles({"2,0": "water"})
    (fault,) = (one for one in nl.validate(board).problems if one.code == "placement")
    assert (DRY in fault.message, fault.regions) == (True, ((2, 0),))


def test_homes_are_cities_only_beside_a_biome():
    assert nl.validate(BOARD, placement="no city on the outer ring").ok
    wet = nl.generate(seed=0, locked={"2,0": "water"})
    assert not nl.validate(wet, placement="no city beside water").ok
    assert not nl.validate(wet, placement="no water beside a city").ok


def test_a_board_that_obeys_already_is_not_changed():
    assert (
        nl.generate(seed=5, placement="no city on the outer ring").tiles
        == nl.generate(seed=5).tiles
    )


def test_boards_are_spread_as_if_bad_ones_were_thrown_away():
    def water(boards):
        return np.mean([[tile == "water" for tile in b.tiles.values()] for b in boards], axis=0)

    boards = [nl.generate(seed=seed, placement=FOUR) for seed in range(100)]
    kept = filter(obeys, (nl.generate(seed=seed) for seed in itertools.count(100)))
    assert len({tuple(board.tiles.values()) for board in boards}) == 100
    assert np.abs(water(boards) - water(itertools.islice(kept, 200))).max() < 0.17


def test_mending_changes_the_fewest_tiles():
    good = nl.generate("random", seed=1, placement=DRY)
    water = next(region for region, tile in good.tiles.items() if tile == "water")
    bad = good.with_tiles({water: good.tiles[2, 0], (2, 0): "water"})
    assert len(changes(bad, nl.make_legal(bad))) == 2


def test_the_centre_changes_only_if_it_must():
    assert nl.generate(seed=2, placement=FOUR).tiles[0, 0] == "field"
    assert nl.generate(seed=2, placement="the centre is water").tiles[0, 0] == "water"


def test_only_the_rules_that_clash_are_named():
    with pytest.raises(nl.InputError, match="together") as refusal:
        nl.generate(seed=0, placement=[DRY, FED, APART, "no grass within 2 of a home"])
    assert [rule in str(refusal.value) for rule in (DRY, FED, APART)] == [False, True, False]


def test_a_refusal_says_when_locks_or_the_symmetry_are_to_blame():
    with pytest.raises(nl.InputError, match="loosen it or unlock some tiles"):
        nl.generate(seed=0, locked={"2,0": "water"}, placement=DRY)
    with pytest.raises(nl.InputError, match="loosen it or do without the symmetry"):
        nl.make_legal(BOARD, placement="exactly 1 water in ring 1")
    assert nl.generate("random", seed=0, placement="exactly 1 water in ring 1")


def test_the_solver_and_the_check_agree_on_every_filling_of_a_small_gap():
    board = nl.generate("random", seed=4)
    free = [(2, 0), (3, -1), (2, 1), (1, 0), (1, 1)]
    orders = set(itertools.permutations(board.tiles[region] for region in free))
    fillings = [board.with_tiles(dict(zip(free, order, strict=True))) for order in orders]
    locked, outcomes = [region for region in board.tiles if region not in free], Counter()
    forms = ("no {} beside a home", "no two {} touching", "every {} touches a field")
    forms += ("at most 1 {} within 2 of each mountain", "no {} beside a desert")
    for form, biome in itertools.product(forms, ("field", "forest", "water", "desert")):
        rule = form.format(biome)
        exists = any(not read_rules(rule)[0].breaches(one) for one in fillings)
        try:
            found = nl.validate(nl.make_legal(board, locked=locked, placement=rule)).ok
        except nl.InputError:
            found = False
        assert found == exists, rule
        outcomes[exists] += 1
    assert len(outcomes) == 2


def test_a_function_is_searched_for_beside_the_sentences():
    def lake(layout):
        return layout.tiles[0, 0] == layout.tiles[1, 0] == "water"

    made = nl.generate(seed=0, placement=[DRY, lake])
    for board in (made, nl.make_legal(BOARD, placement=[DRY, lake])):
        assert lake(board)
        assert nl.validate(board, placement=lake).ok
        assert board.placement == (DRY,)
    assert "'lake' refuses" in str(nl.validate(nl.generate(seed=0), placement=lake))


def test_a_fruitless_search_claims_no_proof(monkeypatch):
    monkeypatch.setattr("nukes_lab._games.nukes.board.placing.TRIES", 50)
    with pytest.raises(nl.InputError, match="found in 50 tries, though one may exist"):
        nl.generate(seed=0, placement=lambda layout: False)


def test_the_optimiser_meets_only_boards_that_obey():
    def wooded(layout):
        return "forest" in beside(layout, (0, 0))

    space, rng = LegalBoards(BOARD, [], [*FOUR, wooded]), np.random.default_rng(0)
    setups = [space.start, *map(space.drawn, range(4))]
    setups += [space.neighbour(setup, rng) for setup in setups * 3]
    assert all(obeys(setup.layout) and wooded(setup.layout) for setup in setups)
    assert len(set(setups)) > 12
    with pytest.raises(nl.InputError, match="can meet the placement rule 'no water'"):
        nl.optimise(BOARD, placement="no water")


def test_the_rules_travel_with_a_board_in_a_version_of_their_own():
    board = nl.load_layout(SAMPLES / "layout-3.json")
    assert board.placement == (DRY, APART)
    assert nl.load_layout(SAMPLES / "layout-3.csv") == board
    assert all(nl.load_layout(nl.export(board, to).content) == board for to in ("json", "csv"))
    assert json.loads(nl.export(board, "json").content)["version"] == 3
    plain = json.loads(nl.export(board.replace(placement=()), "json").content)
    assert (plain["version"], "placement" in plain) == (1, False)
    assert "placement rules" in " ".join(nl.export(board, "hexmaps-json").warnings)


def test_a_stored_sentence_that_is_not_understood_still_opens():
    board = nl.load_layout(nl.export(BOARD.replace(placement="be nice"), "json").content)
    assert [fault.code for fault in nl.validate(board).problems] == ["placement-unreadable"]
    with pytest.raises(nl.InputError, match="'be nice' is not understood"):
        nl.make_legal(board)
