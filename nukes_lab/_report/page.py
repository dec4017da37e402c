"""The report's one self-contained page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis import explanation
from nukes_lab._analysis.balance import curve_of
from nukes_lab._analysis.findings import pie_finding
from nukes_lab._analysis.phrases import likely, share_of_games, whole_percent
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._core.options import typed
from nukes_lab._core.policy import Player, request_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._players.nets import nets_of
from nukes_lab._plots.charts import curve_chart
from nukes_lab._report import pictures
from nukes_lab._report.cautions import cautions
from nukes_lab._report.changes import Changes
from nukes_lab._report.hooks import Extras
from nukes_lab._report.inquiry import Inquiry
from nukes_lab._report.telling import Telling
from nukes_lab._simulation.results import study_of
from nukes_lab._version import __version__

PARTIAL = "This report is partial: its run was stopped before the end."


def environment() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters |= {
        "share": share_of_games,
        "percent": whole_percent,
        "likely": likely,
        "quality": quality_text,
        "rows": lambda table: table.to_dict("records"),
        "grouped": "{:,}".format,
        "typed": typed,
    }
    found.globals |= {"partial": PARTIAL, "version": __version__}
    return found


def page(
    inquiry: Inquiry,
    changes: Changes,
    ladder: pd.DataFrame,
    extras: Extras,
    files: Sequence[str],
) -> str:
    hooks, found, curve = inquiry.hooks, inquiry.found, curve_of(inquiry.found)
    setup, results, deciding = hooks.setup, inquiry.results, found.advantages[curve.deciding]
    template = (
        environment().from_string(hooks.template.read_text("utf-8"))
        if hooks.template
        else environment().get_template("report.html")
    )
    return template.render(
        setup=setup,
        hooks=hooks,
        check=setup.validate(),
        balance=found,
        curve=curve,
        chart=pictures.chart(curve_chart(found, small_print=False), found.headline),
        terms=explanation.terms(curve),
        by_level=explanation.by_level(curve),
        cautions=cautions(found),
        inquiry=inquiry,
        told=Telling(inquiry),
        changes=changes,
        pie=deciding.pie is not None and pie_finding(deciding),
        ladder=[
            (measure, rows["meaning"].iloc[0], {r["rung"]: r for r in rows.to_dict("records")})
            for measure, rows in ladder.groupby("measure", sort=False)
        ],
        nets=[net.digest for net in nets_of(found.results[found.leading].policies[0])],
        leading=found.advantages[found.leading],
        plans={n: _plan(setup, study_of(one).players[0]) for n, one in found.results.items()},
        sections={str(title): _section(body) for title, body in hooks.sections(found).items()},
        seed=results.seed,
        files=files,
        **extras.context,
    )


def _plan(setup: ResolvedSetup, player: Player) -> str:
    source = str(request_of(player).source).partition("-")[0]
    return setup.roster.plans.get(source, "a player of your own")


def _section(body: Any) -> Markup:
    if isinstance(body, pd.DataFrame):
        return Markup('<div class="wide">{}</div>').format(Markup(body.to_html(border=0)))
    if hasattr(body, "savefig"):
        return pictures.image(body)
    return Markup('<p class="notes">{}</p>').format(str(body))
