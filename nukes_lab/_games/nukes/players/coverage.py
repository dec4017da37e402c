"""What the curriculum of no edition covers."""

from collections.abc import Mapping

from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.seating import are_even, is_whole
from nukes_lab._games.nukes.engine.rules import Rules


def outside_any_training(
    layout: Layout, rules: Rules, set_ups: Mapping[str, tuple[int, int]], widest_gap: int
) -> list[str]:
    """`set_ups` has the least and the most of each number that the nets have met."""
    homes, numbers = layout.homes, rules._set_up(layout)
    stocks, inland = numbers["hostages"], hexes.distance(homes[0]) != layout.rings
    found = {
        "a board with gaps": not is_whole(layout.tiles),
        "homes that are inland or unevenly spaced": inland or not are_even(homes),
        "a home that is no city": any(layout.tiles[home] != "city" for home in homes),
        f"stocks of hostages over {widest_gap} apart": max(stocks) - min(stocks) > widest_gap,
    }
    for name, (least, most) in set_ups.items():
        found[f"{name} outside {least} to {most}"] = not set(numbers[name]) <= set(
            range(least, most + 1)
        )
    return [what for what, so in found.items() if so]
