"""What a verdict must say about the nets behind it."""

from collections.abc import Collection

from nukes_lab._core.wording import counted, listed
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import Rules
from nukes_lab._games.nukes.formats import layout_json
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._players.nets import MASTER, Net

_ENOUGH_NETS = 3


def net_cautions(nets: Collection[Net], layout: Layout, rules: Rules) -> list[str]:
    if not nets:
        return []
    here, cautions = layout_json.to_document(layout), []
    tuned = [net.training for net in nets if "layout" in net.training]
    if any(
        (about["layout"]["tiles"], about["layout"]["homes"], about["rules"])
        != (here["tiles"], here["homes"], rules.to_dict())
        for about in tuned
    ):
        cautions.append(
            "A player was tuned to another board or to other rules, and may misjudge these."
        )
    masters = all(net.player == MASTER for net in nets)
    strange = curriculum_of(layout.edition).outside_training(layout, rules, masters)
    if strange and len(tuned) < len(nets):
        cautions.append(
            f"This lies outside what the players were trained on ({listed(strange)}), so they may "
            "misjudge it: tune them to it with `nukes-lab train`."
        )
    if len(nets) < _ENOUGH_NETS:
        cautions.append(
            f"It rests on {counted(len(nets), 'net')} (a net is a player's trained judgement), too "
            "few to show how far players that were trained separately disagree."
        )
    return cautions
