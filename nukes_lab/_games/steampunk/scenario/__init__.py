"""Scenarios: a board, a catalogue and two armies, their checks, and making new ones."""
