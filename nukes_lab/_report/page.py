"""The report's one self-contained page."""

import base64
import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.qualities import quality_text
from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.reachability import Reachability
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.rivers import RIVER, biome_of
from nukes_lab._games.nukes.board.validation import validate
from nukes_lab._games.nukes.drawing import svg
from nukes_lab._games.nukes.engine.rules import changed, typed
from nukes_lab._games.nukes.engine.surveying import surveying_of
from nukes_lab._games.nukes.players.players import policies
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._plots.canvas import png
from nukes_lab._plots.dispatch import plot
from nukes_lab._version import __version__

PARTIAL = "This report is partial: its run was stopped before the end."


def page(
    found: Balance,
    ladder: pd.DataFrame,
    reach: Reachability,
    exposed: Exposure,
    tables: Sequence[str],
) -> str:
    results = found.results[found.leading]
    layout = results.layout
    tiles = Counter(map(biome_of, layout.tiles.values()))
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("nukes_lab._report", "."),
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
    }
    return environment.get_template("report.html").render(
        layout=layout,
        check=validate(layout),
        board=Markup(svg.board_svg(layout)),
        legend=[
            (Markup(svg.swatch(biome)), biome, tiles[biome])
            for biome in (*BIOMES, *[RIVER] * bool(layout.rivers))
        ],
        balance=found,
        partial=PARTIAL,
        ladder=[
            (measure, rows["meaning"].iloc[0], {r["rung"]: r for r in rows.to_dict("records")})
            for measure, rows in ladder.groupby("measure", sort=False)
        ],
        nets=[net.digest for net in results.policies[0]._nets()],
        surveying=surveying_of(layout.edition),
        nodes=players_of(layout.edition).nodes,
        rotated=results.first == "rotate",
        leading=found.advantages[found.leading],
        reach=reach,
        exposure=exposed,
        picture=functools.partial(_picture, dpi=130 if layout.rings < 5 else 190),
        plans=policies(edition=layout.edition),
        rules={name: typed(value) for name, value in asdict(results.rules).items()},
        changed=changed(results.rules),
        seed=results.seed,
        tables=tables,
        version=__version__,
    )


def _picture(subject: Any, figure: str, dpi: int) -> str:
    # The notice heads the page, and need not stand again under each figure.
    if isinstance(subject, Balance):
        quiet = {name: replace(one, notice=None) for name, one in subject.advantages.items()}
        subject = replace(subject, advantages=quiet)
    else:
        subject = replace(subject, notice=None)
    return f"data:image/png;base64,{base64.b64encode(png(plot(subject, figure), dpi)).decode()}"
