"""What a step of editing keeps, and what it says of the rest."""

import json
import random

import pytest
from clicking import use, words
from helpers import plain

import nukes_lab as nl
from nukes_lab._games.nukes.design.history import restored_steps, saved_steps
from nukes_lab._games.nukes.design.proposals import BOARDS, HANDICAP, Proposal, Search
from nukes_lab._games.nukes.design.workbench import Workbench


def write(editor, field, text):
    for length in range(1, len(text) + 1):
        editor._files._fields[field].value = text[:length]


def found(editor, aim, *layouts):
    proposals = tuple(Proposal(layout, "Fair", (), "") for layout in layouts)
    editor._improve._add(Search(aim, editor.layout, proposals))
    return editor._improve._cards[0]


def test_a_shipped_boards_words_last_only_while_they_are_true(published):
    editor = nl.Editor(published)
    use(editor, "city", "1,0", "1,1")
    assert (editor.layout.notes, editor.layout.name) == ("", published.name)
    assert editor.layout.credit == f"Adapted. The original: {published.credit}"
    assert "notes that came with the board" in words(editor._news)
    editor._generate.click()
    assert (editor.layout.name, editor.layout.credit) == ("new-board", "")
    assert "credit is gone" in words(editor._news)
    editor._undo.click()
    editor._undo.click()
    assert (editor.layout, editor._news.value) == (published, "")


def test_the_credit_ends_when_single_strokes_add_up_to_another_board(published):
    editor = nl.Editor(published)
    for region in [r for r, biome in published.tiles.items() if biome not in ("city", "desert")]:
        use(editor, "desert", region)
    assert editor.layout.credit == ""


def test_the_users_words_outlive_strokes_deals_and_a_save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor, typed = (
        nl.Editor("published-standard"),
        {"name": "Lake", "notes": "Wet", "credit": "Jo"},
    )
    for field, text in typed.items():
        write(editor, field, text)
    assert len(editor._bench.past) == 3
    editor._files._save.click()
    editor._files._open_saved.click()
    use(editor, "water", "1,0", "0,0")
    editor._generate.click()
    assert {field: getattr(editor.layout, field) for field in typed} == typed
    assert "check that they still hold" in words(editor._news)


@pytest.mark.parametrize(("choice", "other"), [("_seats", 3), ("_edition", "classic")])
@pytest.mark.parametrize("paints", [False, True])
def test_there_and_back_restores_the_handicap(choice, other, paints):
    board = nl.load_layout("fair-two-seats")
    editor = nl.Editor(board)
    own, getattr(editor, choice).value = getattr(editor, choice).value, other
    assert "hostages" not in editor.layout.rules
    assert "is put aside until" in words(editor._news)
    if paints:
        use(editor, "city", "0,0")
    getattr(editor, choice).value = own
    assert editor.layout.rules == board.rules
    assert (editor.layout == board) != paints


@pytest.mark.parametrize("rings", [3, 5, 6])
def test_rings_keeps_the_painting_and_the_locks_that_fit(rings):
    editor = nl.Editor("classic-two-seats")
    use(editor, "desert", "1,0", "1,1")
    use(editor, "Lock", "1,0", "2,2")
    before, locked = editor.layout, editor.locked
    editor._rings.value = rings
    after = editor.layout
    shared = {*before.tiles} & {*after.tiles} - {*before.homes, *after.homes}
    assert all(after.tiles[region] == before.tiles[region] for region in shared)
    assert (after.rings, after.homes) == (rings, ((rings, 0), (-rings, 0)))
    assert after.symmetry in after.symmetries
    assert editor.locked == locked & {*after.tiles}
    assert ("lock is gone" in words(editor._news)) == (rings == 3)
    editor._rings.value = 4
    assert (editor.layout, editor.locked) == (before, locked)


def test_more_rings_leave_a_legal_board_legal():
    editor = nl.Editor("classic-two-seats")
    editor._rings.value = 5
    assert nl.validate(editor.layout).ok


def test_generate_and_make_legal_say_when_they_change_size_seats_or_homes():
    editor = nl.Editor("classic-five-seats", edition="standard")
    editor._repair.click()
    assert "size from 5 to 3 rings and the seats from 5 to 2" in words(editor._check)
    editor._generate.click()
    for said in ("3 rings, not 5", "2 seats, not 5", "homes are now at", "Undo brings back"):
        assert said in words(editor._news)


@pytest.mark.parametrize("homes", [[(3, 0), (-3, 0)], [(3, 0), (-3, 3), (0, -3)]])
def test_cities_on_the_outer_ring_give_a_bare_map_its_homes(homes):
    editor = nl.Editor(nl.Layout(dict.fromkeys(plain().tiles, "field")))
    assert "0 homes" in words(editor._check)
    use(editor, "city", "0,3")
    use(editor, "field", "0,3")
    for home in homes:
        use(editor, "city", home)
    assert editor.layout.homes == tuple(homes)
    assert not [p for p in nl.validate(editor.layout).problems if p.code.startswith(("se", "ho"))]
    use(editor, "field", homes[0])
    assert "is a home" in words(editor._message)


def test_leaving_an_overlay_returns_to_painting(legal):
    editor = nl.Editor(legal)
    editor._tools["city"].click()
    editor._overlay.choice.index = 1
    assert editor._tool == "Origin"
    editor._overlay.choice.value = "none"
    assert editor._tool == "city"


def test_use_this_keeps_words_rules_and_tiles_locked_since(legal):
    mine = legal.replace(name="Lake", notes="Wet", rules={"hostages": (21, 20)})
    editor, other = nl.Editor(mine), nl.generate("half-turn", seed=9).replace(rules=mine.rules)
    cards = found(editor, BOARDS, other)
    assert not cards._stale.value
    use(editor, "city", "1,0")
    use(editor, "Lock", "1,0")
    editor._edit(editor.layout.replace(rules={"hostages": (22, 20)}))
    assert "Stale" in words(cards._stale)
    painted = editor.layout
    cards.buttons[0].click()
    now = editor.layout
    assert now.tiles == other.with_tiles({"1,0": "city", "-1,0": "city"}).tiles
    assert (now.name, now.notes, now.rules) == ("Lake", "Wet", painted.rules)
    assert "not quite the board that was measured" in words(cards._outcomes[0])
    editor._undo.click()
    assert (editor.layout, cards._outcomes[0].value) == (painted, "")


def test_a_handicap_sets_its_rules_and_leaves_the_improved_boards_on_offer(legal):
    editor = nl.Editor(legal.replace(rules={"hostages": (25, 20)}))
    found(editor, BOARDS, nl.generate("half-turn", seed=9))
    cards = found(editor, HANDICAP, legal.replace(rules={"isotopes": (1, 2)}))
    assert len(editor._improve._cards) == 2
    cards.buttons[0].click()
    assert nl.Game.new(editor.layout).rules == nl.Rules(isotopes=(1, 2))
    assert editor._bench.now.number == editor._bench.past[-1].number
    assert (cards._stale.value, cards.buttons[0].description) == ("", "In the editor")


def test_a_finished_draft_keeps_the_name_the_notes_and_the_rules(legal):
    mine = legal.replace(name="Lake", notes="Wet", rules={"hostages": (21, 20)})
    editor = nl.Editor(mine)
    table = nl.DraftTable(editor)
    table._finish.click()
    now = editor.layout
    assert now.tiles == table.layout.tiles
    assert (now.name, now.notes, now.rules, now.credit) == ("Lake", "Wet", mine.rules, "")
    assert "Undo brings back" in words(editor._news)


def test_the_preview_follows_the_board(legal):
    editor = nl.Editor(legal)
    editor.preview._repr_mimebundle_()
    assert "Legal." in words(editor.preview._words)
    use(editor, "city", "1,0")
    assert "too many" in words(editor.preview._words)


@pytest.mark.parametrize("seed", range(6))
def test_any_history_survives_being_stored_and_leads_back_to_its_start(seed):
    rng, start = random.Random(seed), nl.load_layout("fair-two-seats")
    bench = Workbench(start)
    steps = [
        lambda: bench.paint(rng.choice(list(bench.places)), rng.choice(["city", "water"])),
        lambda: bench.paint(rng.choice(list(bench.places)), "field"),
        lambda: bench.lock(rng.choice(list(bench.layout.tiles))),
        lambda: bench.switch(rng.choice(["standard", "classic"])),
        lambda: bench.seat(rng.choice([2, 3])),
        lambda: bench.layout.edition == "classic" and bench.resize(rng.randint(2, 5), 1),
        lambda: bench.edit(bench.layout.replace(notes=str(rng.random()))),
        lambda: bench.generate(1),
        bench.undo,
    ]
    for _ in range(30):
        before = bench.now
        try:
            rng.choice(steps)()
        except ValueError as error:
            assert (type(error).__name__, bench.now) == ("InputError", before)
    again = restored_steps(json.loads(json.dumps(saved_steps(bench))))
    assert (again.past, again.now, again.future) == (bench.past, bench.now, bench.future)
    assert [*again.past, again.now][0].layout == start


def test_a_card_says_what_it_changes_as_a_report_does(legal):
    cards = found(nl.Editor(legal), "A handicap", legal.replace(rules={"hostages": [20, 19]}))
    words = cards._bodies.children[0].children[1].children[0].value
    assert "Seat 0 always starts. Seat 1 gets 19 hostages in place of 20." in words
