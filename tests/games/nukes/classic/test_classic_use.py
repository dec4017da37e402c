"""Choosing the edition, and what is new with many seats."""

import json
import pickle

import pytest
from helpers import SAMPLES

import nukes_lab as nl
from nukes_lab._design.match import Match
from nukes_lab._games.nukes.board.hexes import coordinates


@pytest.fixture(scope="module")
def five():
    return nl.generate("random", seats=5, rings=3, seed=1, edition="classic")


def test_the_edition_is_the_one_asked_for_or_the_rules_or_the_layouts_or_standard(legal):
    own = legal.replace(edition="classic", rules={"max_turns": 7})
    assert nl.Game.new(legal).edition == nl.Game.new(own, edition="standard").edition == "standard"
    assert nl.Game.new(own, nl.Rules(edition="standard").replace(hostages=3)).edition == "standard"
    assert nl.Game.new(own, nl.Rules().replace(hostages=20)).hostages[0] == (0, 20)
    assert nl.Game.new(own, nl.Rules()).edition == "classic"
    assert nl.Game.new(own).rules == nl.Rules(max_turns=7)
    assert nl.Game.new(legal, nl.Rules(exploration=True)).edition == "classic"
    assert nl.Game.new(legal, {"Edition": "Classic"}).edition == "classic"
    assert legal.replace(rules=nl.Rules(max_turns=7).to_dict()) == own
    assert nl.Game.new(legal, nl.Rules(hostages=20), edition="classic").hostages[0] == (0, 20)
    assert nl.Game.new(nl.load_layout("fair-two-seats"), edition="classic").isotopes == (1, 1)


def test_rules_keep_their_edition():
    rules = nl.Rules(edition="classic", hostages="9,8")
    assert isinstance(rules, nl.Rules)
    for same in (
        nl.Rules.from_dict(rules.to_dict()),
        rules.replace(),
        pickle.loads(pickle.dumps(rules)),
    ):
        assert (same, same.edition, same.hostages) == (rules, "classic", (9, 8))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"edition": "clasic"}, "did you mean 'classic'"),
        ({"rules": {"max_turns": 5}}, "a rule of the classic edition"),
        ({"rules": nl.Rules(support_per="unit"), "edition": "classic"}, "a rule of the standard"),
        ({"rules": nl.Rules(max_turns=5), "edition": "standard"}, "for the classic edition"),
        ({"rules": {"tokens": 3}, "edition": "classic"}, "tokens must be a whole number from 10"),
        ({"policies": "harvester"}, "plays the classic edition only"),
        ({"policies": "meltdown", "edition": "classic"}, "plays the standard edition only"),
    ],
)
def test_a_mix_up_of_editions_is_named(legal, options, cause):
    with pytest.raises(ValueError, match=cause):
        nl.simulate(legal, games=1, **options)


def test_a_player_adapts_to_the_edition_but_a_net_does_not(legal):
    bold = nl.policy("greedy", weights={"siege": 9.0}, name="bold")
    [seated, _] = nl.simulate(legal, bold, 1, edition="classic").policies
    assert (seated.name, seated.weights["siege"], "danger" in seated.weights) == ("bold", 9, True)
    with pytest.raises(ValueError, match="net is for the standard edition"):
        nl.simulate(
            legal, nl.policy("learned", nets=nl.policy("learned").nets), 1, edition="classic"
        )


def test_unfinished_games_are_counted_apart_and_too_many_withhold_the_verdict(five):
    results = nl.simulate(five, "random", 400, first="rotate", rules={"max_turns": 25})
    found, cut = nl.advantage(results, margin=0.3), results.games.query("ending == 'unfinished'")
    assert (set(cut["turns"]), cut["winner"].isna().all()) == ({25}, True)
    assert found.unfinished == len(cut) > 80
    endings = found.endings.set_index("ending")["share"]
    assert (endings["unfinished"], endings["draw"]) == (len(cut) / 400, 0)
    assert found.by_home["games"].tolist() == [400 - len(cut)] * 5
    assert (found.verdict, "too many for a verdict" in repr(found)) == ("not yet known", True)


def test_advantage_goes_by_seat_and_by_order_for_any_number_of_seats(five):
    results = nl.simulate(five, "random", 500, first="rotate")
    found, games = nl.advantage(results), results.games.dropna()
    assert found.by_home["wins"].tolist() == games["winner"].value_counts().sort_index().tolist()
    places = ((games["winner"] - games["first"]) % 5).value_counts().sort_index()
    assert found.by_order["wins"].tolist() == places.tolist()
    assert (len(found.by_start), "classic edition" in found.basis) == (25, True)


def test_every_route_to_a_home_can_be_played():
    board = nl.generate(
        "random", seats=3, rings=3, seed=3, locked={"1,0": "river w-ne"}, edition="classic"
    )
    routes = nl.exposure(board).table.dropna()
    assert set(routes["way"]) == {"attack", "occupation", "nuke"}
    for row in routes.itertuples():
        home, position = board.homes[row.seat], nl.Game.new(board).to_dict()
        # A token elsewhere keeps the defender in the game when its garrison falls.
        far = next(
            r for r, t in board.tiles.items() if t == "water" and coordinates(r) not in row.route
        )
        position["units"] |= {coordinates(home): [row.seat, 1], coordinates(far): [row.seat, 3]}
        for action in row.route.split(" | "):
            turn = {"to_move": row.attacker, "turn": {"mover": row.attacker, "stage": "move"}}
            game = nl.Game.from_dict(position | turn).play(action)
            position = game.to_dict()
        if row.way == "attack":
            assert game.units[home][0] == row.attacker
        else:
            assert game.result == nl.Result(row.attacker, row.way)


def test_a_river_carries_infantry_and_is_never_dead():
    board = nl.load_layout(
        "0,0:water,-1,0:river w-e,-2,0:base,1,0:grass,2,0:base", edition="classic"
    )
    dry, wet = nl.reachability(board), nl.reachability(board.with_tiles({"0,0": "river w-e"}))
    seat = board.homes.index((-2, 0))
    turns = [
        r.table.query(f"seat == {seat} and unit == 'infantry' and q == 1")["turns"].item()
        for r in (dry, wet)
    ]
    assert (str(turns[0]), turns[1], wet.dead, wet.chokepoints) == ("<NA>", 1, [], [(1, 0)])


@pytest.mark.slow
def test_a_handicap_is_found_for_five_seats(five):
    found = nl.find_handicap(five, effort="quick", rules={"hostages": 2, "nukes": 0})
    assert (found.layout.edition, len(found.confirmed.by_home)) == ("classic", 5)
    assert nl.Game.new(found.layout).rules == found.rules


@pytest.mark.slow
def test_the_optimiser_keeps_rivers_and_legality():
    board = nl.generate(seats=3, rings=2, seed=1, locked={"1,0": "river nw-sw"}, edition="classic")
    found = nl.optimise(board, effort="quick", boards=1, rules={"hostages": 2, "home_tokens": 3})
    assert nl.validate(found.layouts[0]).ok
    assert (found.layouts[0].rivers, found.layouts[0].edition) == (board.rivers, "classic")


def test_the_command_line_takes_the_edition(run, tmp_path):
    path = tmp_path / "board.json"
    assert (
        run("generate", "--edition", "classic", "--seats", 5, "--method", "terraform", "-o", path)[
            0
        ]
        == 0
    )
    assert run("validate", path)[0] == 0
    status, _, error = run("simulate", path, "--edition", "standard")
    assert (status, "--edition classic" in error) == (2, True)
    words = ("--edition", "classic", "--games", 9, "--rule", "max_turns=2", "--json")
    summary = json.loads(run("simulate", "mirror", "--policies", "harvester,random", *words)[1])
    assert (summary["edition"], summary["unfinished"], summary["draws"]) == ("classic", 9, 0)


def test_the_editor_switches_edition_and_paints_rivers_and_gaps(tmp_path):
    designer = nl.Designer("half-turn", autosave=tmp_path / "work.json")
    editor = designer.editor
    editor._edition.value = "classic"
    editor._seats.value = 4
    editor._rings.value = 4
    assert editor.layout.tiles[1, 0] == nl.load_layout("half-turn").tiles[1, 0]
    editor._generate.click()
    assert (editor.layout.seats, editor.layout.rings, nl.validate(editor.layout).ok) == (4, 4, True)
    assert designer.panel._form.rules == nl.Rules(edition="classic")
    assert "harvester" in designer.panel._players[0].options
    editor._symmetry.value = "half-turn"
    editor._tools["river"].click()
    editor._sides._buttons[1].click()
    editor._board._touched((1, 0), "a")
    assert editor.layout.rivers == {(1, 0): ("e", "se", "w"), (-1, 0): ("e", "w", "nw")}
    editor._tools["Gap"].click()
    editor._board._touched((2, 0), "b")
    assert len(editor.layout.tiles) == 59
    editor._tools["Home"].click()
    editor._board._touched((0, 4), "c")
    assert (editor.layout.seats, editor.layout.tiles[0, 4]) == (5, "city")
    table = designer.table
    table._edition.value = "classic"
    table._seats.value = 8
    table._restart()
    table._finish.click()
    assert (editor.layout.seats, nl.validate(editor.layout).ok) == (8, True)
    again = nl.Designer(autosave=tmp_path / "work.json")
    assert (again.layout, again.table.draft) == (editor.layout, table.draft)


def test_a_person_is_asked_for_consent_in_the_viewer():
    record = nl.load_record(SAMPLES / "record-1-classic.txt")
    step = next(n for n, action in enumerate(record) if action in ("accept", "refuse"))
    viewer, asked = nl.GameViewer(record), record.positions[step]
    viewer._open(Match(nl.GameRecord(record.start, record[:step]), asked.to_move, "greedy"))
    assert "give up tokens" in viewer._seat._prompt.value
    assert "is asked for its consent" in viewer._story.value
    viewer._scene._plain["refuse"].click()
    viewer._job.wait()
    assert viewer.record[step] == "refuse"
