"""The sets of regions that an edition finds in encoding a position, to judge its actions by."""

from typing import Any

import numpy as np

# Where a rival's infantry, artillery, airborne and nukes could come; then the rivals' regions that
# the mover comes to, and those that it could take.
BY_INFANTRY, BY_ARTILLERY, BY_AIRBORNE, BY_NUKES, REACHED, BEATEN = range(6)
REACHES = 6
REACH_FIELD: tuple[str, Any, tuple[int, int]] = ("reach", np.uint64, (REACHES, 2))
