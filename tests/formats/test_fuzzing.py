"""Whatever is done to a file, it opens or gets one sentence."""

import contextlib
import json
import shutil

import pytest
from helpers import SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

import nukes_lab as nl

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("1,0"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@contextlib.contextmanager
def opens_or_one_sentence():
    try:
        yield
    except nl.InputError as error:
        assert "\n" not in str(error)
        assert len(str(error)) < 600


def scratched(data, whole):
    start, length = (
        data.draw(st.integers(0, len(whole))),
        data.draw(st.sampled_from([0, 1, 3, 40, 10**6])),
    )
    junk = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"{", b"-", b"9" * 30, b";"])
    return whole[:start] + data.draw(junk) + whole[start + length :]


def with_junk(data, document):
    """The document with one value, at any depth, replaced."""
    if not isinstance(document, dict | list) or not document or data.draw(st.integers(0, 4)) == 0:
        return data.draw(JUNK)
    key = data.draw(
        st.sampled_from(list(document) if isinstance(document, dict) else range(len(document)))
    )
    document[key] = with_junk(data, document[key])
    return document


@pytest.mark.parametrize("form", ["json", "csv", "hexmaps-json", "hexmaps-rings", "hexmaps-string"])
@settings(max_examples=200)
@given(data=st.data())
def test_layouts(legal, form, data):
    text = nl.export(legal.replace(rules={"hostages": [9, 8]}), form).content
    damaged = [scratched(data, text.encode())]
    damaged += [json.dumps(with_junk(data, json.loads(text))).encode()] if text[0] in "[{" else []
    for content in damaged:
        with opens_or_one_sentence():
            assert nl.Game.new(nl.load_layout(content)).legal_actions()


@settings(max_examples=400)
@given(data=st.data())
def test_positions_and_records(data):
    text = (SAMPLES / "record-1.txt").read_bytes()
    with opens_or_one_sentence():
        assert nl.load_record(scratched(data, text)).final.tiles
    position = data.draw(st.sampled_from(nl.load_record(text).positions)).to_dict()
    with opens_or_one_sentence():
        game = nl.Game.from_dict(with_junk(data, position))
        assert game.result or game.play(game.legal_actions()[-1]).tiles


@given(data=st.data())
def test_manifests_rules_and_players(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp() / "fuzzed"
    shutil.copytree(SAMPLES / "results-1", folder, dirs_exist_ok=True)
    manifest = with_junk(data, json.loads((folder / "manifest.json").read_text("utf-8")))
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with opens_or_one_sentence():
        assert len(nl.load_results(folder).games) <= 12
    with opens_or_one_sentence():
        assert nl.Rules.from_dict(
            with_junk(data, {"hostages": [9, 8], "forbid": ["nukes"], "empty_city": "owner"})
        )
    with opens_or_one_sentence():
        assert nl.policy(with_junk(data, {"tokens": 1})).name


@pytest.mark.parametrize(
    "content",
    [b"0,0:grass," * 300_000, b'{"a":' * 40, b"q,r,biome\n" + b"0,0,field\n" * 6_000],
    ids=["size", "depth", "rows"],
)
def test_what_exceeds_a_limit_is_refused(content):
    with pytest.raises(nl.InputError, match=r"over 2 MB|32 levels|over 5,000 rows"):
        nl.load_layout(content)
