"""A run in brief, for people and for programs."""

import json
from typing import Any

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.findings import seat_label
from nukes_lab._analysis.intervals import percent
from nukes_lab._core.documents import stamp
from nukes_lab._simulation.results import Results, study_of

_TABLES = ("by_home", "by_order", "by_start", "endings")


def run_text(results: Results) -> str:
    found = advantage(results)
    homes = [
        f"  {seat_label(row['seat'], found.pie)}, {player.name}: {row['wins']:,} wins, "
        f"{percent(row)}"
        for player, row in zip(results.policies, found.by_home.to_dict("records"), strict=True)
    ]
    endings = [f"  {r['ending']}: {percent(r)}" for r in found.endings.to_dict("records")]
    turns = f"Turns a game: {found.mean_turns}"
    title = "Wins by seat:" if found.pie is None else "Wins by player:"
    return "\n".join([repr(found), title, *homes, "Endings:", *endings, turns])


def run_document(results: Results) -> dict[str, Any]:
    found, setup = advantage(results), study_of(results).setup
    turns = {
        k: None if v in (float("inf"), -float("inf")) else v
        for k, v in vars(found.mean_turns).items()
    }
    tables = [*_TABLES, *["pie"] * setup.has_pie]
    return {
        **stamp("summary", 1),
        "layout": setup.name,
        "edition": getattr(results.layout, "edition", None),
        "notice": results.notice,
        "policies": [player.name for player in results.policies],
        "rules": setup.to_document().get("rules", dict(setup.changed)),
        "seed": results.seed,
        "first": results.first,
        "games": len(results),
        "distinct_games": found.distinct_games,
        "interrupted": results.interrupted,
        "wins": found.by_home["wins"].tolist(),
        "draws": len(results) - int(found.by_home["wins"].sum()) - found.unfinished,
        "unfinished": found.unfinished,
        "verdict": found.verdict,
        "margin": found.margin,
        "cautions": list(found.cautions),
        **{name: json.loads(getattr(found, name).to_json(orient="records")) for name in tables},
        "mean_turns": turns,
    }
