import dataclasses
import inspect
import re

import pytest
import typer
from helpers import ROOT, SAMPLES

import nukes_lab as nl
from nukes_lab._cli.main import app


def parameters(function):
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature([p for p in bare if not p.name.startswith("_")]))


def public():
    for name in nl.__all__:
        if inspect.ismodule(thing := getattr(nl, name)):
            yield from ((f"{name}.{inner}", getattr(thing, inner)) for inner in thing.__all__)
        else:
            yield name, thing


def interface():
    for name, thing in public():
        if not inspect.isclass(thing):
            yield name + parameters(thing)
            continue
        yield name
        # Rules() is the default edition's, with that edition's options.
        options = dataclasses.fields(nl.Rules()) if thing is nl.Rules else ()
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        for member in sorted({*vars(thing), *(field.name for field in fields + options)}):
            if not member.startswith("_"):
                value = getattr(thing, member, None)
                called = inspect.isfunction(value) or inspect.ismethod(value)
                yield f"{name}.{member}{parameters(value) if called else ''}"
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"nukes-lab {name} {flag}" for option in command.params for flag in option.opts)


def test_the_public_interface_changes_only_on_purpose():
    """Lines may be added or widened. One that is removed or narrowed breaks users' programs."""
    assert list(interface()) == (SAMPLES / "interface.txt").read_text().splitlines()


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/own-game.md",
        "docs/review.md",
        "docs/risk-maps.md",
        "docs/steampunk-scenarios.md",
    ],
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    names = {}
    exec("\n".join(examples), names)
    assert len(names["results"]) > 0


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("[a-z]*/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page, link)


if __name__ == "__main__":
    (SAMPLES / "interface.txt").write_text("\n".join(interface()) + "\n")
