"""One folder a game. Each has an `entry.py`, by which the shared layers find it."""
