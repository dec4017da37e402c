"""Whatever is done to a file, it opens as what it says, or gets one sentence."""

import contextlib
import json
import shutil
from collections import Counter

import pytest
from helpers import SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

import nukes_lab as nl

pytestmark = pytest.mark.filterwarnings("ignore::nukes_lab._core.errors.InputWarning")

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("1,0"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


class Outcomes(Counter):
    @contextlib.contextmanager
    def of(self, reader):
        """Count whether what is inside opens, or is refused in one sentence."""
        try:
            yield
        except nl.InputError as error:
            assert "\n" not in str(error)
            assert len(str(error)) < 600
            self[reader, "refused"] += 1
        else:
            self[reader, "opened"] += 1

    def are_mixed(self):
        """A reader that refuses everything is as wrong as one that takes everything."""
        return self and all(self[r, "opened"] and self[r, "refused"] for r, _ in self)


def scratched(data, whole):
    start, length = (
        data.draw(st.integers(0, len(whole))),
        data.draw(st.sampled_from([0, 1, 3, 40, 10**6])),
    )
    junk = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"{", b"-", b"9" * 30, b";"])
    return whole[:start] + data.draw(junk) + whole[start + length :]


def with_junk(data, document):
    """The document with one value, at any depth, replaced: now and then by itself."""
    if not isinstance(document, dict | list) or not document or data.draw(st.integers(0, 4)) == 0:
        return data.draw(JUNK) if data.draw(st.integers(0, 7)) else document
    key = data.draw(
        st.sampled_from(list(document) if isinstance(document, dict) else range(len(document)))
    )
    document[key] = with_junk(data, document[key])
    return document


FORMS = ["json", "csv", "hexmaps-json", "hexmaps-rings", "hexmaps-string", "offset", "picture"]


def written(layout, form):
    tiles = sorted(layout.tiles.items(), key=lambda tile: tile[0][::-1])
    if form == "offset":
        return "col,row,biome\n" + "".join(f"{q + 5 + r // 2},{r + 4},{t}\n" for (q, r), t in tiles)
    if form == "picture":
        return "\n".join(" ".join(t for (_, r), t in tiles if r == row) for row in range(-3, 4))
    return nl.export(layout.replace(rules={"hostages": [9, 8]}), form).content


@pytest.mark.parametrize("form", FORMS)
def test_layouts(legal, form):
    text, outcomes = written(legal, form), Outcomes()

    @settings(max_examples=200)
    @given(data=st.data())
    def damage(data):
        with outcomes.of("bytes"):
            layout = nl.load_layout(scratched(data, text.encode()))
            # A scratch may lose regions or move one, but must leave the rest as they were.
            assert len(layout.tiles.items() - legal.tiles.items()) <= 1
            assert nl.Game.new(layout).legal_actions()
        if text[0] in "[{":
            with outcomes.of("values"):
                layout = nl.load_layout(json.dumps(with_junk(data, json.loads(text))).encode())
                assert nl.Game.new(layout).legal_actions()

    damage()
    assert outcomes.are_mixed(), outcomes


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=25)
@given(
    seed=st.integers(0, 99),
    case=st.sampled_from([str, str.title]),
    end=st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    before=st.sampled_from(["", "\n\n", "# my board\n"]),
    after=st.sampled_from(["", "\n\n", "\x1a"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_harmless_changes_leave_the_board(form, seed, case, end, before, after, encoding):
    board = nl.generate("random", seed=seed)
    text = written(board, form)
    for biome in ("field", "water", "grass", "base"):
        text = text.replace(biome, case(biome))
    layout = nl.load_layout(((before + text).replace("\n", end) + after).encode(encoding))
    assert (layout.tiles, layout.homes) == (board.tiles, board.homes)


def test_positions_and_records():
    text, outcomes = (SAMPLES / "record-1.txt").read_bytes(), Outcomes()
    record = nl.load_record(text)

    @settings(max_examples=400)
    @given(data=st.data())
    def damage(data):
        with outcomes.of("record"):
            assert nl.load_record(scratched(data, text)).result == record.result
        position = data.draw(st.sampled_from(record.positions)).to_dict()
        with outcomes.of("position"):
            game = nl.Game.from_dict(with_junk(data, position))
            assert game.result or game.play(game.legal_actions()[-1]).tiles

    damage()
    assert outcomes.are_mixed(), outcomes


def test_manifests_rules_and_players(tmp_path):
    shutil.copytree(SAMPLES / "results-1", tmp_path, dirs_exist_ok=True)
    text, outcomes = (tmp_path / "manifest.json").read_text("utf-8"), Outcomes()

    @given(data=st.data())
    def damage(data):
        (tmp_path / "manifest.json").write_text(json.dumps(with_junk(data, json.loads(text))))
        with outcomes.of("manifest"):
            assert len(nl.load_results(tmp_path).games) <= 12
        with outcomes.of("rules"):
            assert nl.Rules.from_dict(
                with_junk(data, {"hostages": [9, 8], "forbid": ["nukes"], "empty_city": "owner"})
            )
        with outcomes.of("player"):
            assert nl.policy(with_junk(data, {"tokens": 1})).name

    damage()
    assert outcomes.are_mixed(), outcomes


@pytest.mark.parametrize(
    "content",
    [
        b"0,0:grass," * 300_000,
        b'{"a":' * 40,
        b"q,r,biome\n" + b"0,0,field\n" * 6_000,
        b"0,0:grass," * 6_000,
    ],
    ids=["size", "depth", "rows", "entries"],
)
def test_what_exceeds_a_limit_is_refused(content):
    with pytest.raises(nl.InputError, match=r"over 2 MB|32 levels|over 5,000 (rows|entries)"):
        nl.load_layout(content)


def test_columns_past_the_limit_are_not_read():
    commas = "," * 900_000
    assert nl.load_layout(f"q,r,biome{commas}\n0,0,field{commas}") == nl.Layout({"R0": "field"})
    with pytest.raises(nl.InputError, match="It is not"):
        nl.load_layout(f"{commas}q,r,biome\n{commas}0,0,field")
