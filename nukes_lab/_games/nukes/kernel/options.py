"""Legal actions, listed as sets of targets so that counting them is cheap."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.kernel.actions import encode
from nukes_lab._games.nukes.kernel.geometry import SLOTS
from nukes_lab._games.nukes.kernel.regions import Regions, load, nth, size, store

Options: TypeAlias = Any


MOST_GROUPS = 4 * SLOTS + 4
MOST_ACTIONS = MOST_GROUPS * SLOTS
# Each group is an action without its target, and the set of its targets.
new_options = on_stack(
    np.dtype(
        [
            ("groups", np.int64),
            ("total", np.int64),
            ("stem", np.int64, (MOST_GROUPS,)),
            ("targets", np.uint64, (MOST_GROUPS, 2)),
        ]
    )
)


@inlined
def offer(options: Options, kind: int, origin: int, targets: Regions) -> None:
    group = options.groups
    options.stem[group] = encode(kind, origin, 0)
    store(options.targets, group, targets)
    options.total += size(targets)
    options.groups = group + int(bool(targets))


@inlined
def nth_option(options: Options, n: int) -> int:
    group = 0
    while n >= size(load(options.targets, group)):
        n -= size(load(options.targets, group))
        group += 1
    return options.stem[group] | nth(load(options.targets, group), n)
