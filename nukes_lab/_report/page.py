"""The report's one self-contained page."""

import base64
import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.counting import starters_in
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._core.batch import ROTATE
from nukes_lab._core.options import typed
from nukes_lab._core.policy import Player, request_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._players.nets import nets_of
from nukes_lab._plots.canvas import png
from nukes_lab._plots.dispatch import plot
from nukes_lab._report.hooks import Extras, ReportHooks
from nukes_lab._simulation.results import study_of
from nukes_lab._version import __version__

PARTIAL = "This report is partial: its run was stopped before the end."


def page(
    hooks: ReportHooks, found: Balance, ladder: pd.DataFrame, extras: Extras, files: Sequence[str]
) -> str:
    setup, results = hooks.setup, found.results[found.leading]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": percent,
        "quality": quality_text,
        "rows": lambda table: table.to_dict("records"),
        "grouped": "{:,}".format,
        "typed": typed,
    }
    template = (
        environment.from_string(hooks.template.read_text("utf-8"))
        if hooks.template
        else environment.get_template("report.html")
    )
    return template.render(
        setup=setup,
        check=setup.validate(),
        balance=found,
        partial=PARTIAL,
        ladder=[
            (measure, rows["meaning"].iloc[0], {r["rung"]: r for r in rows.to_dict("records")})
            for measure, rows in ladder.groupby("measure", sort=False)
        ],
        nets=[net.digest for net in nets_of(results.policies[0])],
        rotated=results.first == ROTATE,
        starters=starters_in(results),
        leading=found.advantages[found.leading],
        picture=_picture,
        plans={n: _plan(setup, study_of(one).players[0]) for n, one in found.results.items()},
        sections={str(title): _section(body) for title, body in hooks.sections(found).items()},
        seed=results.seed,
        files=files,
        version=__version__,
        **extras.context,
    )


def _plan(setup: ResolvedSetup, player: Player) -> str:
    source = str(request_of(player).source).partition("-")[0]
    return setup.roster.plans.get(source, "a player of your own")


def _section(body: Any) -> Markup:
    if isinstance(body, pd.DataFrame):
        return Markup('<div class="wide">{}</div>').format(Markup(body.to_html(border=0)))
    if hasattr(body, "savefig"):
        body.savefig(buffer := io.BytesIO(), format="png", dpi=130, bbox_inches="tight")
        return Markup('<img src="{}" alt="">').format(_address(buffer.getvalue()))
    return Markup('<p class="notes">{}</p>').format(str(body))


def _picture(subject: Any, figure: str, dpi: int = 130) -> str:
    # The notice heads the page, and need not stand again under each figure.
    if isinstance(subject, Balance):
        quiet = {name: replace(one, notice=None) for name, one in subject.advantages.items()}
        subject = replace(subject, advantages=quiet)
    else:
        subject = replace(subject, notice=None)
    return _address(png(plot(subject, figure), dpi))


def _address(image: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(image).decode()}"
