"""Seeds for the parts of a larger study."""

import numpy as np


def child_seed(seed: int, *path: int) -> int:
    """A seed that shares no games with its parent's, or with that of any other path."""
    return int(np.random.SeedSequence(seed, spawn_key=path).generate_state(1, np.uint64)[0])
