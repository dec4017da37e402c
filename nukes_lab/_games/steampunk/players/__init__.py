"""The players, and batches of their games."""
