"""Editing, repairing and counting boards."""
