"""Batches of games: seeds, workers and storage."""
