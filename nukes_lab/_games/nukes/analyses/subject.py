"""An analysis takes a layout, or the results of games on one."""

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.layout import Layout, checked_layout
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition, rules_for
from nukes_lab._simulation.results import Results, checked_results, study_of


def subject_of(
    source: object, rules: RulesLike, edition: str | None
) -> tuple[Layout, Rules, Results | None]:
    if not isinstance(source, Results):
        layout = in_edition(checked_layout(source), edition, rules)
        return layout, rules_for(layout, rules), None
    checked_layout(source.setup)
    if study_of(source).starts:
        raise InputError("These games began from a position, and this counts from the first turn.")
    if in_edition(source.layout, edition) != source.layout:
        raise InputError(
            f"These games are of the {source.layout.edition} edition: leave `edition` out."
        )
    if rules is not None and rules_for(source.layout, rules) != source.rules:
        raise InputError("These games were played under other rules: leave `rules` out.")
    return source.layout, source.rules, checked_results(source)
