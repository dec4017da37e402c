import re

import pytest
from examples import EXAMPLES, openspiel
from helpers import ROOT, SAMPLES
from small_games import Nim, Pig, TicTacToe

import nukes_lab as nl
from nukes_lab._core.game import notation
from nukes_lab._core.record import names_at, with_actions

TYPED = re.search(r"```text\n(.*?)```", (ROOT / "docs/records.md").read_text("utf-8"), re.DOTALL)[1]
THREE = "board: third-turn\nplayers: A, B, C\n1. return -3,3\n2. return 3,0\n"


def notes(record):
    return record.start, record.actions, record.names, record.comments, record.result


def test_the_record_in_the_manual():
    record = nl.load_record(TYPED)
    assert record.start == nl.Game.new(nl.load_layout("fair-two-seats"), {"hostages": 10}, first=1)
    assert (len(record), record[:3]) == (19, ("return 3,0", "end", "return -3,0"))
    assert (record.names, record.comments) == (("East", "West"), {12: "Both have left home."})
    assert (record.resigned, record.result) == ((1,), nl.Result(0, "resignation"))
    assert notes(nl.load_record(SAMPLES / "record-2.txt")) == notes(record)
    assert nl.record_text(record) == (SAMPLES / "record-2.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("; ", ", "),
        ("; ", " "),
        ("; ", " then "),
        ("; ", "\n"),
        ("\n", "\r"),
        ("\n", " \r\n\r\n\t"),
        (" ", "\xa0"),
        (r"(?m)^\d\. ", ""),
        (r"(?m)^(\d)\. ", r"Turn \1: "),
        (r"(?m)^(\d)\. ", r"\1 "),
        (r"(East|West): ", ""),
        (r"(East|West): ", r"\1 "),
        (r"(East|West): ", r"\1 - "),
        (r"\d\. (East|West): ", ""),
        (r"(\d\. \w+: [^#\n]*)", r"\1; END "),
        (r"(\d,0)\n", r"\1.\n"),
        ("West resigns", "resign"),
        ("West resigns", "west: Resigns!"),
        ("9. West resigns", "Result: east wins by resignation"),
        ("9. West resigns", "result: West resigned"),
        ("West resigns", "West resigns\nresult: East won"),
        ("first: West\n", ""),
        ("first: West", "Starts: 1"),
        ("players: East, West", "Player 2: West\nPlayer 1: East"),
        ("East, West", "East vs. West"),
        ("board: fair-two-seats", "Nukes Lab game record, version 1\nBOARD : Fair two seats"),
        ("return 3,0", "RETURN R3D5"),
        ("-3", "\u22123"),
        ("# (.*)", r"{\1}"),
        ("# (.*)", r"(\1)"),
    ],
)
def test_a_record_as_people_type_it(old, new):
    assert (text := re.sub(old, new, TYPED)) != TYPED
    assert notes(nl.load_record(text)) == notes(nl.load_record(TYPED))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_is_found_beside_its_record_and_not_needed_again(tmp_path, encoding):
    board = nl.save_layout(nl.load_layout("fair-two-seats"), tmp_path / "boards" / "my board.json")
    text = TYPED.replace("fair-two-seats", r"boards\my board.json").replace("West", "Öst")
    (tmp_path / "game.txt").write_bytes(text.encode(encoding))
    record = nl.load_record(tmp_path / "game.txt")
    board.unlink()
    assert (record, record.names) == (nl.load_record(TYPED), ("East", "Öst"))
    assert notes(nl.load_record(nl.record_text(record))) == notes(record)
    with pytest.raises(nl.InputError, match=r"Line 1: There is no board .* beside this file"):
        nl.load_record(tmp_path / "game.txt")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("move 2 3,0 1,0", "move 2 3,0 9,0", "Line 13: "),
        ("East: return -2,0", "East: return 0,0", "Line 11: 'return 0,0' is illegal: a hostage"),
        ("East: return -2,0", "Eats: return -2,0", "Line 11: 'Eats' is not in this game"),
        ("1. West", "1. East", r"Line 6: It is the turn of 'West' \(seat 1\), not of 'East'"),
        ("6. East: return -2,0", "", "Line 12: It is the turn of 'East'"),
        ("Both", "a " * 3_000, "Line 10 has over 5,000 characters"),
        ("first: West", "first: North", "Line 4: 'North' is not in this game"),
        ("West resigns", "North resigns", "Line 14: 'North' is not in this game"),
        ("East, West", "East, West, North", "Line 3 names 3 players, but the game has 2 seats"),
        ("rules:", "rulse:", "Line 2: Unknown heading 'rulse': did you mean 'rules'"),
        ("hostages=10", "hostage=10", "Line 2: .*did you mean 'hostages'"),
        ("hostages=10", "hostages 10", "Line 2: Rules are written like"),
        ("fair-two-seats", "fair-too-seats", "Line 1: .*did you mean 'fair-two-seats'"),
        ("board: fair-two-seats", "", "no 'board:' or 'position:'"),
        ("West resigns", "West resigns\nreturn 3,0", "Line 15: Play cannot go on after 'West'"),
        ("West resigns", "West resigns\nEast resigns", "Line 15: Nobody can resign"),
        ("West resigns", "West resigns\nresult: West wins", "Line 15 says 'West wins', but"),
        ("9. West resigns", "result: East wins", "say who resigned"),
        ("9. West resigns", "resign", "Line 14: This may be the turn of 'East'"),
    ],
)
def test_a_mistake_is_refused_with_its_line(old, new, cause):
    with pytest.raises(nl.InputError, match=cause):
        nl.load_record(TYPED.replace(old, new))


def test_a_line_that_either_seat_could_play_is_not_guessed():
    start = nl.load_record(THREE).start.to_dict() | {"units": {"3,0": [0, 4], "-3,3": [1, 4]}}
    start["units"] |= {"0,-3": [2, 4], "1,-3": [2, 1]}
    heading = f"position: {start}\n".replace("'", '"')
    with pytest.raises(nl.InputError, match="Line 3: This may be the turn of seat 0 or the next"):
        nl.load_record(heading + "return 0,-3\nreturn 1,-3")
    assert nl.load_record(heading + "1. return 0,-3\n2. return 1,-3")[1] == "end"
    assert nl.load_record(heading + "1. return 0,-3\nreturn 1,-3")[1] == "return 1,-3"


@pytest.mark.parametrize(
    ("ending", "resigned", "winner"),
    [
        ("C resigns", (2,), None),
        ("C resigns\nA resigns", (0, 2), 1),
        ("result: A wins by resignation", (1, 2), 0),
    ],
)
def test_of_three_seats_the_last_one_left_wins(ending, resigned, winner):
    record = nl.load_record(THREE + ending)
    assert (record.resigned, record.result and record.result.winner) == (resigned, winner)
    assert nl.load_record(nl.record_text(record)) == record


def test_a_seat_that_is_out_need_not_resign():
    record = nl.load_record("board: third-turn\nrules: hostages=2,6,6\n" + THREE.split("C\n")[1])
    game = record.final
    while any(seat == 0 for seat, _ in game.units.values()):
        game = game.play("end" if game.mid_turn else game.legal_actions()[0])
    assert nl.GameRecord(game, [], resigned=[1]).result == nl.Result(2, "resignation")
    with pytest.raises(nl.InputError, match="still in the game"):
        nl.GameRecord(game, [], resigned=[0])


def test_names_follow_the_players_who_change_seats():
    text = "board: half-turn\nrules: pie=true\nplayers: A, B\nA: return -3,0\nB: take\n"
    record = nl.load_record(text + "A: return 3,0\nB resigns")
    assert (names_at(record, 0), names_at(record, len(record))) == (("A", "B"), ("B", "A"))
    assert record.result.winner == 1
    assert notes(nl.load_record(nl.record_text(record))) == notes(record)


def test_a_record_never_runs_the_code_that_it_names(tmp_path):
    (tmp_path / "game.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for board in ("game.py:Nim", "game.py", "./game.py/", tmp_path / "game.py"):
        (tmp_path / "game.txt").write_text(f"board: {board}\nrules: stones=4\n1. 3\n2. 1\n")
        with pytest.raises(nl.InputError, match=r"^\S+ Line 1: "):
            nl.load_record(tmp_path / "game.txt")
    assert nl.load_record(tmp_path / "game.txt", setup=Nim()).result.winner == 1
    assert not (tmp_path / "ran").exists()


def test_other_games_are_typed_alike():
    pig = nl.load_record(
        "players: A, B\nB: Roll 3, roll, 1\nA: ROLL 6 # luck\nB resigns", setup=Pig()
    )
    assert (list(pig), pig.start.seat) == (["roll", 3, "roll", 1, "roll", 6], 1)
    assert (pig.comments, pig.result) == ({6: "luck"}, nl.Result(0, "resignation"))
    assert notes(nl.load_record(nl.record_text(pig), setup=Pig())) == notes(pig)
    assert list(nl.load_record("1. 4 0\n2. 8", setup=TicTacToe())) == [4, 0, 8]
    openspiel("tic_tac_toe")
    crosses = nl.load_record("game: openspiel:tic_tac_toe\n1. X(1,1) o(0,0) (a corner)\nresigns")
    assert (len(crosses), crosses.comments, crosses.result.winner) == (2, {2: "a corner"}, 1)


@pytest.mark.parametrize(
    "example", [make for examples in EXAMPLES.values() for make in examples.values()]
)
def test_any_game_keeps_its_notes_whatever_they_hold(example):
    setup = example()
    whole = nl.simulate(setup, "random", 1, seed=3, workers=1).replay(0)
    assert nl.record_text(whole).startswith("Nukes Lab game record, version 1\n")
    record = with_actions(whole, whole[:-1])
    record.names = tuple(f'seat {n + 1}: "#²", {{x}}; resigns' for n in range(setup.seats))
    record.comments = dict.fromkeys(range(len(whole)), "result: a; b # c\nposition: {")
    record.resigned = (whole.result.winner or 0,)
    again = nl.load_record(nl.record_text(record), setup=setup)
    assert (again, again.names, again.comments) == (record, record.names, record.comments)
    typed = "\n".join("; ".join(map(notation, turn)) for _, turn in whole.turns())
    position = nl.record_text(whole).splitlines()[1]
    assert nl.load_record(f"{position}\n{typed}", setup=setup) == whole


def test_taking_back_keeps_the_notes_that_still_hold():
    record = nl.load_record(TYPED)
    back, further = with_actions(record, record[:12]), with_actions(record, record[:11])
    assert (back.names, back.comments, back.result) == (record.names, record.comments, None)
    assert further.comments == {}
