import threading
from dataclasses import dataclass

import numpy as np
import pytest
from small_games import Race

import nukes_lab as nl
from nukes_lab._analysis import studying
from nukes_lab._core.effort import EFFORTS, Tier
from nukes_lab._core.entry import resolve
from nukes_lab._design.hooks import Bounds, design_hooks
from nukes_lab._design.racing import Track, Wins, wins_in
from nukes_lab._design.surrogate import Surrogate
from nukes_lab._games.nukes.design import proposals
from nukes_lab._games.nukes.design.repair import changes
from nukes_lab._players.nets import nets_of
from nukes_lab._simulation.study import Study

SMALL = {"effort": "quick", "budget": 0.05, "workers": 1, "progress": False}
SCRIPTED = SMALL | {"levels": "greedy"}


def tokens_by_colour(layout):
    game = nl.Game.new(layout)
    reserves = game.to_dict().get("reserve", [0] * game.seats)
    return [
        game.units[home][1] + game.isotopes[s] + reserves[s] + sum(row[s] for row in game.hostages)
        for s, home in enumerate(layout.homes)
    ]


def walk(space, steps, seed=0):
    """Steps that are aimed at helping seat 0, whatever that takes."""
    rng = np.random.default_rng(seed)
    setups, shares = [space.start, *space.openers(rng)], np.arange(space.start.seats) / 2
    for _ in range(steps):
        setups.append(space.step(setups[rng.integers(-3, 0)], shares, rng))
    return [setup.layout for setup in setups]


@pytest.mark.parametrize(
    ("name", "rules", "box"),
    [
        ("fair-two-seats", {}, 25),
        ("third-turn", {}, 25),
        ("mirror", {"variant": "siege"}, 25),
        ("classic-two-seats", {}, 40),
        ("classic-five-seats", {}, 50),
    ],
)
def test_no_candidate_leaves_the_box_or_breaks_a_rule(name, rules, box):
    hooks = design_hooks(resolve(nl.load_layout(name), rules))
    handicaps = walk(hooks.handicap_space(one_box=True), 15)
    boards = walk(hooks.space(Bounds([], None, None, True)), 25)
    assert {max(tokens_by_colour(layout)) <= box for layout in handicaps + boards} == {True}
    assert all(nl.validate(layout).ok for layout in boards[-25:])
    given = hooks.setup.layout
    assert all((one.tiles, one.homes) == (given.tiles, given.homes) for one in handicaps)


def test_the_box_may_be_left_on_request(legal):
    free = walk(design_hooks(resolve(legal)).handicap_space(one_box=False), 0)
    assert max(max(tokens_by_colour(layout)) for layout in free) > 25
    crowded = {"isotopes": 30}
    with pytest.raises(nl.InputError, match="needs more than one box"):
        nl.find_handicap(legal, rules=crowded, **SCRIPTED)
    assert "the box has 25" in repr(
        nl.find_handicap(legal, rules=crowded, one_box=False, **SCRIPTED)
    )


def test_each_part_of_a_board_varies_alone_and_locks_hold():
    board = nl.load_layout("shuffled-two-seats")
    hooks = design_hooks(resolve(board, {"forbid": "nukes,nothing"}))

    def walked(part, locked=()):
        return walk(hooks.space(Bounds(list(locked), None, [part], True)), 10)

    assert {one.homes for one in walked("tiles")} == {board.homes}
    assert all(one.rules == hooks.setup.layout.rules for one in walked("tiles") + walked("homes"))
    assert all(one.tiles == board.tiles for one in walked("tokens") + walked("starter"))
    assert {(one.homes, one.rules["forbid"]) for one in walked("starter")} == {
        (board.homes, ("nukes", "nothing")),
        (board.homes[::-1], ("nothing", "nukes")),
    }
    locked = [region for region in [(0, 3), (1, 2), (3, -1)] if region not in board.homes]
    moved = walked("homes", locked)
    assert len({one.homes for one in moved}) > 3
    assert all(set(locked).isdisjoint(changes(board, one)) for one in moved)


@pytest.mark.slow
def test_the_handicap_finder_does_as_well_as_a_person_within_the_box(legal):
    board = legal.replace(notes="Unfair.", credit="Ann")
    found = nl.find_handicap(board, effort="quick", levels="learned", budget=0.5, seed=1)
    assert (found.layout.tiles, found.layout.credit) == (legal.tiles, "Ann")
    assert max(tokens_by_colour(found.layout)) <= 25
    assert nl.Game.new(found.layout).rules == found.rules
    [level] = found.curve.itertuples()
    assert found.layout.notes.startswith("Seat 0, at R3D5 (3,0), starts.")
    assert f"wins {level.share:.0%} of {level.games} games" in found.layout.notes
    ours, by_hand = (
        abs((nl.simulate(one, "learned", 900, seed=9).games["winner"] == 0).mean() - 0.5)
        for one in (found.layout, legal.replace(rules={"hostages": (18, 17), "isotopes": (0, 3)}))
    )
    assert ours <= by_hand
    assert [card.title for card in proposals.of_handicap(board, found).proposals][1:] == [
        "Second fairest, the board as it was: unfair"
    ]


def test_a_game_that_the_clock_alone_decides_has_no_handicap(legal):
    hopeless = nl.find_handicap(legal, rules={"hostages": 2}, **SMALL)
    assert not hopeless.fair
    assert hopeless.headline.startswith("No handicap that was tried makes this board fair")
    assert "2 other finalists" in repr(hopeless)


def test_the_optimiser_keeps_to_its_bounds(legal):
    locked, legal = [(0, 0), (1, 0), (2, 0)], legal.replace(notes="Unfair.", credit="Ann")
    how = SCRIPTED | {"budget": 0.5, "boards": 2, "rules": {"hostages": 5}}
    found = nl.optimise(legal, locked=locked, vary="tiles", **how)
    assert len(changes(*found.layouts)) >= 8
    for board in found.layouts:
        assert (nl.validate(board).ok, board.symmetry) == (True, "half-turn")
        assert (board.homes, board.rules) == (legal.homes, {"hostages": 5})
        assert ("Unfair." in board.notes, board.credit == "Ann") == (
            False,
            board.tiles == legal.tiles,
        )
        assert not set(locked) & set(changes(legal, board))
    assert list(found.curve["board"]) == [*(board.name for board in found.layouts), "start"]
    stop = threading.Event()
    with pytest.raises(KeyboardInterrupt):
        nl.optimise(legal, stop=stop, progress=lambda *_: stop.set())


def test_one_command_makes_a_named_board_from_one_box(run, tmp_path):
    flags = ["--effort", "quick", "--levels", "greedy,rush", "--budget", 0.1, "--boards", 1]
    for workers in (1, 2):
        more = ["--name", "club", "--workers", workers, "-o", tmp_path / str(workers)]
        assert run("optimise", "fair-two-seats", *flags, *more)[0] == 0
    board, again = (nl.load_layout(tmp_path / folder / "club.json") for folder in "12")
    assert (board, board.name, nl.validate(board).ok) == (again, "club", True)
    assert max(tokens_by_colour(board)) <= 25
    assert ("With greedy," in board.notes, "with rush," in board.notes) == (True, True)


def test_finalists_are_confirmed_on_other_nets_and_seeds(legal, monkeypatch):
    asked, rows = [], Track.rows
    monkeypatch.setattr(Track, "rows", lambda *call: asked.append(call[1]) or rows(*call))
    nl.find_handicap(legal, rules={"hostages": 3}, levels="learned", **SMALL)
    searching = [study for study in asked if study.seed == asked[0].seed]
    confirming = asked[len(searching) :]
    seen, unseen = (
        {net for study in studies for net in nets_of(study.players[0])}
        for studies in (searching, confirming)
    )
    assert seen.isdisjoint(unseen)
    assert seen | unseen == set(nets_of(resolve(legal).player("learned")))
    assert len({study.seed for study in [asked[0], *confirming]}) == 1 + len(confirming)


def wasteful_in_seat_0(game, rng):
    legal = game.legal_actions()
    liked = [a for a in legal if a.startswith("end" if game.to_move else "return")] or legal
    return liked[rng.integers(len(liked))]


def test_a_finalist_that_study_rules_out_gives_way_to_the_next(legal, monkeypatch):
    studied = []

    def study_board(setup, seed, margin, run):
        studied.append(setup.rules)
        source = "learned" if len(studied) > 1 else wasteful_in_seat_0
        gain = {"share": 0.0, "low": -0.02, "high": 0.02, "games": 600, "players": "a newcomer"}
        return studying.StudiedBoard(setup.player(nl.policy(source, name="studied")), 900, 2, gain)

    monkeypatch.setattr(studying, "study_board", study_board)
    how = SMALL | {"levels": "learned", "margin": 0.3, "rules": {"hostages": 12}}
    nl.find_handicap(legal, **how)
    assert not studied
    found = nl.find_handicap(legal, study=True, **how)
    assert (len(studied), found.rules) == (2, studied[1])
    assert list(found.curve["level"])[-1] == "studied"
    assert "practised here for 900 games" in repr(found)


@dataclass(frozen=True)
class Bet:
    """Seat 0 says how well it plays, and a wheel of a hundred then decides."""

    odds: tuple
    to_move: object = 0
    chance: int = 0
    result: nl.Result | None = None

    def legal_actions(self):
        return [0, 1]

    def roll(self, rng):
        return int(rng.integers(100))

    def play(self, action):
        if self.to_move == 0:
            return Bet(self.odds, "chance", self.odds[action])
        return Bet(self.odds, result=nl.Result(int(int(action) >= self.chance), "the wheel"))


@dataclass(frozen=True)
class Wheel(nl.Setup):
    """Novices find 5 fair and veterans 1, and 3 is 16 points off for both."""

    lift: int = nl.option(7, low=0, high=8)
    seats = 2

    def start(self, first):
        return Bet((10 + 8 * self.lift, 42 + 8 * self.lift))


def test_the_worst_level_decides():
    novice = nl.policy(lambda game: 0, name="novice")
    veteran = nl.policy(lambda game: 1, name="veteran")
    lifts = [
        nl.find_handicap(Wheel(), levels=levels, **SMALL | {"budget": 0.5}).setup.lift
        for levels in ([novice], [veteran], [novice, veteran])
    ]
    assert lifts == [5, 1, 3]


def test_the_levels_are_those_that_stand_for_people_and_the_yardsticks(legal):
    setup = resolve(legal)
    for name, yardsticks in {"quick": {"learned"}, "normal": {"learned", "expert"}}.items():
        people = {one.name for one in setup.levels(EFFORTS[name]) if one.tier > Tier.SCRIPTED}
        levels = design_hooks(setup).levels(EFFORTS[name])
        assert sorted(one.name for one in levels) == sorted(people | yardsticks)


def test_a_dear_level_corrects_the_aim_at_candidates_that_it_has_not_played():
    setups = [resolve(Race(head_start=n)) for n in range(3)]
    surrogate = Surrogate(2, lambda setup: np.zeros(1))
    for setup, won in zip(setups, (500, 500, 400), strict=True):
        surrogate.record(setup, 0, Wins(np.array([[[won, 1_000 - won]]]), 0))
    assert surrogate.expected_gap(setups[1]) < surrogate.expected_gap(setups[2])
    surrogate.record(setups[0], 1, Wins(np.array([[[800, 200]]]), 0))
    assert surrogate.expected_gap(setups[1]) > surrogate.expected_gap(setups[2])


def test_under_the_pie_rule_the_sides_shares_give_the_direction(legal):
    setup = resolve(legal, {"pie": True, "hostages": (3, 2)})
    study = Study.checked(setup, "random", 0, 0)
    sides, players = wins_in(study, study.play(0, 400)).shares
    assert sides[0] > 0.9 > 0.7 > players[0]
    found = nl.find_handicap(legal, rules={"pie": True}, levels="learned", **SMALL)
    assert abs(found.confirmed.pie["share"][1] - 0.5) < 0.15


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"budget": float("nan")}, "The budget must be a number"),
        ({"levels": []}, "at least one player"),
        ({"levels": "greedy", "study": True}, "cannot learn"),
        ({"vary": ["tile"]}, "tiles"),
        ({"vary": "starter"}, "changes nothing on this board"),
        ({"name": " "}, "give another name"),
    ],
)
def test_a_search_refuses_bad_arguments_before_it_plays(legal, arguments, cause):
    with pytest.raises(nl.InputError, match=cause):
        nl.optimise(legal, **arguments)
