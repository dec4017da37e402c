"""The list of all its actions that a user's set-up may give to an environment."""

from collections.abc import Sequence

from nukes_lab._environment.features import lasting_text
from nukes_lab._environment.sampled import SampledHooks
from nukes_lab._games.own.setup import OwnSetup


class _OwnEnvironment(SampledHooks):
    setup: OwnSetup

    def known_actions(self) -> tuple[Sequence[str], int]:
        listed = self.setup.supplied("all_actions")
        actions = listed() if callable(listed) else listed
        if actions is None:
            return super().known_actions()
        names = list(map(lasting_text, actions))
        return sorted(names) if isinstance(actions, set | frozenset) else names, 0 if names else 1


HOOKS = _OwnEnvironment
