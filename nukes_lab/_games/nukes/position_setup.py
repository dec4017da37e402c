"""The set-up of a game under way, as far as its position tells."""

from nukes_lab._games.nukes.board.biomes import BIOHAZARD
from nukes_lab._games.nukes.board.hexes import label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.setup import NukesSetup


class PositionSetup(NukesSetup):
    """It keeps every seat of the position, and play that has scarred a board breaks no rule."""

    def __init__(self, game: Game) -> None:
        # A position does not say what lay under biohazard, and no game from it depends on that.
        tiles = {r: "field" if tile == BIOHAZARD else tile for r, tile in game.tiles.items()}
        homes = [home for home in game.homes if home]
        super().__init__(Layout(tiles, homes, edition=game.edition), game.rules)
        self._game = game

    @property
    def seats(self) -> int:
        return self._game.seats

    @property
    def homes(self) -> tuple[str, ...]:
        return tuple(label(home) if home else "" for home in self._game.homes)

    @property
    def notice(self) -> str | None:
        is_whole = all(self._game.homes) and BIOHAZARD not in self._game.tiles.values()
        return super().notice if is_whole else None

    def insist_on_playable(self) -> None:
        """Any position can be played on."""
