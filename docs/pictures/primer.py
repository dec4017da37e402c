"""Draw the primer's pictures, beside this file."""

from pathlib import Path

import nukes_lab as nl

GAME = """
board: half-turn
1. return -3,0; move 1 3,0 2,0
2. return 3,0; move 1 -3,0 -2,0
3. return -3,0; return -2,0; move 2 3,0 1,0
"""

record = nl.load_record(GAME)
for name, game in {"opening": record.start, "three-turns": record.final}.items():
    nl.plot(game).savefig(Path(__file__).with_name(f"primer-{name}.png"), dpi=100)
