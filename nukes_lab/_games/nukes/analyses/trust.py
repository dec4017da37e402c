"""What a verdict must say about the nets behind it."""

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._simulation.results import Results

ENOUGH_NETS = 3


def net_cautions(results: Results) -> list[str]:
    nets = {net for player in results.policies for net in player._nets()}
    if not nets:
        return []
    here, cautions = layout_json.to_document(results.layout), []
    tuned = [net.training for net in nets if "layout" in net.training]
    if any(
        (about["layout"]["tiles"], about["layout"]["homes"], about["rules"])
        != (here["tiles"], here["homes"], results.rules.to_dict())
        for about in tuned
    ):
        cautions.append(
            "A net was tuned to another board or to other rules, and may misjudge these."
        )
    strange = curriculum_of(results.layout.edition).outside_training(results.layout, results.rules)
    if strange and len(tuned) < len(nets):
        cautions.append(
            f"This lies outside what the nets were trained on ({listed(strange)}), so they may "
            "misjudge it: tune nets to it with `nukes-lab train`."
        )
    if len(nets) < ENOUGH_NETS:
        cautions.append(
            f"It rests on {counted(len(nets), 'net')}, too few to show how far nets from "
            "different seeds disagree."
        )
    return cautions
