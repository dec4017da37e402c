import json
import re

import pytest
from helpers import SAMPLES, shared
from hypothesis import given
from hypothesis import strategies as st

import nukes_lab as nl
from nukes_lab._core.files import check_writable

MAP = "0,0:grass,1,0:base,-1,0:base,0,1:mount,0,-1:sand"


def test_the_publishers_three_forms():
    whole = nl.load_layout(shared("maps/hexmaps-3-rings-2-seats.json"))
    rings = nl.load_layout(shared("maps/hexmaps-3-rings-2-seats.rings.json"))
    assert (whole.tiles, whole.homes) == (rings.tiles, rings.homes)
    for name in ("published-standard", "published-three-seats"):
        read, shipped = nl.load_layout(shared(f"maps/{name}.txt").read_text()), nl.load_layout(name)
        assert (read.tiles, read.homes) == (shipped.tiles, shipped.homes)
    assert read.homes == ((3, 0), (-3, 3), (0, -3))


def test_every_id_is_the_publishers():
    for entry in json.loads(shared("maps/hexmaps-6-rings-4-seats.json").read_text())["hexes"]:
        assert nl.region_id((entry["q"], entry["r"])) == entry["id"]


def test_a_map_without_cities_opens_but_cannot_be_played():
    layout = nl.load_layout("0,0:grass,1,0:sand")
    with pytest.raises(ValueError, match="has 0 homes"):
        nl.Game.new(layout)
    assert nl.load_layout(layout, homes=["R0", "1,0"]).homes == ((0, 0), (1, 0))


@pytest.mark.parametrize(
    "text",
    [
        MAP.upper(),
        MAP.replace(":", " : ").replace("-", "\u2212") + ",",
        f'"{MAP}"',
        f"Try this:\r\n```text\r\n{MAP}\r\n```",
        f"name: mine\nsetup: '{MAP}'\n",
        "R0:Fields\n1,0:city\n-1,0:cities\n0,1:mountain\n0,-1:deserts\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_as_people_type_and_save_it(tmp_path, text, encoding):
    (tmp_path / "map.json").write_bytes(text.encode(encoding))
    assert nl.load_layout(text) == nl.load_layout(MAP)
    assert nl.load_layout(tmp_path / "map.json") == nl.load_layout(MAP).replace(name="map")


def test_json_as_people_edit_it():
    text = '// mine\n{"format": "nukes-lab-layout", "version": "1", "name": "a,} # b",\n'
    text += '"tiles": {"0,0": "field",},}'
    assert nl.load_layout(text) == nl.Layout({"R0": "field"}, name="a,} # b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("publshed-standard", "did you mean 'published-standard'"),
        (MAP + ",0,0:water", r"R0 \(0,0\) is given twice, as field and as water"),
        ("0,0:watr", "did you mean 'water'"),
        ("7,0:water", "7 steps from the centre"),
        (MAP + ",1,-1", "after '0,-1:sand'"),
        (" ", "empty"),
        ('{"hexes": [{"q": 0', "cut off"),
        ('{"game": "catan", "hexes": []}', "not for Nukes"),
        ('{"format": "nukes-lab-layout", "version": 99}', "upgrade"),
        pytest.param("[" * 100_000, "nested too deeply", id="nested"),
    ],
)
def test_bad_input_names_the_cause(text, cause):
    with pytest.raises(nl.InputError, match=cause):
        nl.load_layout(text)


@given(name=st.text(), notes=st.text(), seed=st.integers(0, 99))
def test_what_is_saved_reads_back(tmp_path_factory, name, notes, seed):
    layout = nl.generate(seed=seed).replace(name=name, notes=notes, homes=["-3,0", "3,0"])
    assert (
        nl.load_layout(nl.save_layout(layout, tmp_path_factory.getbasetemp() / "a.json")) == layout
    )


def test_a_save_that_fails_leaves_the_old_file(tmp_path, monkeypatch, legal, published):
    path = nl.save_layout(legal, tmp_path / "board.json")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ValueError, match="no space left"):
        nl.save_layout(published, path)
    assert (nl.load_layout(path), list(tmp_path.iterdir())) == (legal, [path])


@pytest.mark.parametrize("to", ["json", "csv"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "L\u2019\xeele \u6e56") for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        ("cp1252", "L\u2019\xeele \u20ac"),
        ("utf-16-le", "L'\xeele"),
        ("utf-16-be", "L'\xeele"),
    ],
)
def test_a_name_survives_its_encoding(legal, to, encoding, name):
    layout = legal.replace(name=name)
    assert nl.load_layout(nl.export(layout, to).content.encode(encoding)) == layout


def test_a_folder_that_denies_writing_is_tried_once(tmp_path, monkeypatch):
    check_writable(tmp_path / "new" / "report")
    assert list(tmp_path.iterdir()) == []
    tries = []

    def denied(*arguments):
        tries.append(arguments)
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(nl.InputError, match="permission denied"):
        patch.setattr("os.open", denied)
        check_writable(tmp_path)
    assert len(tries) == 1


@pytest.mark.parametrize("labels", [True, False])
def test_a_turn_without_its_end_is_ended(labels):
    lines = (SAMPLES / "record-1.txt").read_text().splitlines()
    lines = lines if labels else [re.sub(r"^ *\d+\. seat \d: ", "", line) for line in lines]
    ended = [place for place, line in enumerate(lines) if line.endswith("; end")]
    assert len(ended) == 14
    for place in ended:
        cut = [*lines[:place], lines[place].removesuffix("; end"), *lines[place + 1 :]]
        assert nl.load_record("\n".join(cut)) == nl.load_record(SAMPLES / "record-1.txt")


def test_a_turn_may_run_over_lines_and_an_illegal_action_is_still_blamed():
    text = (SAMPLES / "record-1.txt").read_text()
    assert nl.load_record(text.replace("; ", "\n")) == nl.load_record(text)
    with pytest.raises(nl.InputError, match="Line 3: 'return 3,0' is illegal"):
        nl.load_record(text.replace("return -3,0;", "return -3,0; return 3,0;", 1))
