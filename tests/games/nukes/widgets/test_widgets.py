"""The widgets without a browser: messages go in as the board would send them."""

import re

import pytest
from clicking import touch, use
from helpers import plain

import nukes_lab as nl
from nukes_lab._games.nukes.engine.narration import narrate


@pytest.mark.parametrize(
    ("name", "twins"),
    [
        ("half-turn", [(-1, 0)]),
        ("mirror", [(-1, 0)]),
        ("third-turn", [(-1, 1), (0, -1)]),
        ("drafted-two-seats", []),
    ],
)
def test_painting_follows_the_symmetry(name, twins):
    editor = nl.Editor(name)
    use(editor, "city", "1,0")
    cities = {region for region, biome in editor.layout.tiles.items() if biome == "city"}
    assert cities - set(editor.layout.homes) - {(0, 0)} == {(1, 0), *twins}


def test_locks_survive_painting_generating_and_making_legal(legal):
    editor = nl.Editor(legal)
    use(editor, "water", "1,0", "1,1")
    use(editor, "Lock", "1,0", "1,1")
    use(editor, "field", "1,0")
    editor._bench.generate(5)
    assert editor.locked == {(1, 0), (1, 1), (-1, 0), (-1, -1)}
    assert {editor.layout.tiles[region] for region in editor.locked} == {"water"}
    assert nl.validate(editor.layout).ok
    for _ in range(3):
        editor._undo.click()
    assert (editor.layout, editor.locked, editor._undo.disabled) == (legal, set(), True)


def test_making_legal_spares_the_last_stroke(legal):
    editor = nl.Editor(legal)
    use(editor, "water", "0,1")
    painted = editor.layout
    editor._repair.click()
    assert editor.layout == painted
    editor._decide.children[0].click()
    assert (nl.validate(editor.layout).ok, editor.layout.tiles[0, 1]) == (True, "water")


def test_moving_homes_keeps_the_board_legal_and_gives_homes_to_a_bare_map(legal):
    editor = nl.Editor(legal)
    use(editor, "Home", "0,3")
    assert (editor.layout.homes, nl.validate(editor.layout).ok) == (((0, 3), (0, -3)), True)
    use(editor, "Home", "1,0")
    assert "outer ring" in editor._message.value
    editor.layout = legal.with_tiles(dict.fromkeys(legal.homes, "field")).replace(homes=[])
    editor._seats.value = 3
    assert nl.Game.new(editor.layout).seats == 3


def test_the_panel_marks_a_stale_result_and_compares_with_the_pinned_board(published):
    editor = nl.Editor(published.replace(name="<script>"))
    panel = nl.BalancePanel(editor)
    panel._players[0].value = "greedy"
    panel._pin.click()
    panel.run()
    assert (panel.wait().leading, panel.stale) == ("greedy", False)
    panel._form._fields["hostages"].value = "25,20"
    assert panel.stale
    assert nl.Game.new(editor.layout).hostages[0][1] == 25
    panel.run()
    panel.wait()
    assert "Against the pinned board" in panel._view.value
    editor._undo.click()
    assert panel._form.rules == nl.Rules()
    panel._form._fields["hostages"].value = "many"
    panel._run.click()
    assert "must be a whole number" in panel._job.message.value


def test_the_viewer_goes_to_the_game_behind_a_figure(legal):
    results = nl.simulate(legal, "nuker", 60, seed=1)
    viewer = nl.GameViewer(results)
    viewer._watching.picks.label = "the fastest nuke"
    first_nukes = [
        [a.kind for a in results.replay(n)].index("nuke")
        for n in results.games.query("nukes > 0")["game"]
    ]
    assert viewer._step.value == min(first_nukes) + 1
    assert "fires from" in viewer._story.value


def test_every_fight_is_told_with_sums_that_win(legal):
    record, fights = nl.simulate(legal, "raider", 1, seed=1).replay(0), 0
    for game, action in zip(record.positions, record, strict=False):
        for sentence in narrate(game, action).sentences:
            if sentence.startswith("Attack"):
                words, fights = sentence.split(), fights + 1
                assert int(words[1]) > int(words[words.index("defence") + 1])
    assert fights > 3


def test_a_person_can_click_through_a_whole_game(three_seats):
    viewer = nl.GameViewer(three_seats)
    seat, scene = viewer._seat, viewer._scene
    seat._place.value, seat.rival.value = 1, "learned"
    seat.starter.children[-1].click()
    for _ in range(2_000):
        viewer._job.wait()
        if viewer.game.result:
            break
        marked = [cell["name"] for cell in scene._board.picture["cells"] if cell["marked"]]
        targets = [
            name
            for name in marked
            if scene._origin is None or name != "{},{}".format(*scene._origin)
        ]
        touch(scene, targets[0]) if targets else scene._plain["end"].click()
    assert viewer.game.result
    assert any(who == 1 and len(actions) > 2 for who, actions in viewer.record.turns())


def test_a_still_picture_stands_in_for_every_widget(legal):
    for shown in (
        nl.Editor(),
        nl.BalancePanel(legal),
        nl.DraftTable(),
        nl.GameViewer(),
        nl.Designer(autosave=None),
    ):
        bundle = shown._repr_mimebundle_()
        assert "R3D5" in bundle["image/svg+xml"]
        assert "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.parametrize(
    ("homes", "why"),
    [([], "needs two or three"), ([(6, 0), (0, 6), (-6, 0), (0, -6)], "only the classic edition")],
)
def test_a_map_that_cannot_be_played_opens_and_says_why(homes, why):
    designer = nl.Designer(plain(6, homes=homes), autosave=None)
    designer.panel._run.click()
    designer.viewer._seat.starter.children[-1].click()
    for part in (designer.panel, designer.viewer):
        part._job.wait()
        assert why in part._job.message.value
    with pytest.raises(ValueError, match="own rules"):
        designer.editor.layout = plain().replace(rules={"hostage": 3})


@pytest.mark.slow
def test_improve_offers_boards_for_the_editor_and_can_be_cancelled(legal):
    editor = nl.Editor(legal.replace(rules={"hostages": 2}), locked=["1,0"])
    box = editor._improve
    box._vary.label = "Tiles only"
    box._buttons[0].click()
    box._job.stop.set()
    box._job.wait()
    assert ("Cancelled" in box._job.message.value, box._found.children) == (True, ())
    box._buttons[0].click()
    box._job.wait()
    [cards] = box._cards
    proposals = cards.search.proposals
    ranks = [re.split("[,:]", proposal.title)[0] for proposal in proposals]
    assert ranks == ["Fairest", "Second fairest", "Third fairest", "Fourth fairest"]
    other = [proposal.layout.tiles == legal.tiles for proposal in proposals].index(False)
    cards.buttons[other].click()
    assert editor.layout.tiles == proposals[other].layout.tiles
    assert (editor.layout.name, editor.layout.rules) == (legal.name, {"hostages": 2})
    assert (editor.layout.tiles[1, 0], editor.locked) == (legal.tiles[1, 0], {(1, 0)})
