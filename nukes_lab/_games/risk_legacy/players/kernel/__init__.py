"""The players, compiled."""
